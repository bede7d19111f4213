import pytest

from guardrail import Blocked

REFUNDS = """
budgets:
  - id: refunds
    when: tool == "refund"
    per: context.customer
    window: 24h
    max_calls: 5
    sum: args.cents
    max_sum: 1000
"""


@pytest.fixture
def refunds():
    """A policy with one budget, and any more lines."""
    return lambda *more: REFUNDS + "\n".join(more)


@pytest.fixture
def refund():
    """Try a refund. Gives "ran", or the cause for which it did not."""

    def refund(guard, cents=1, customer="ann", **options):
        try:
            with guard.authorize("refund", {"cents": cents}, **{"context": {"customer": customer}} | options):
                return "ran"
        except Blocked as blocked:
            return blocked.cause

    return refund
