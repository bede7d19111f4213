"""A team's tests of its own policy: pytest examples/test_team_policy.py"""

from pathlib import Path

import pytest

from guardrail import Blocked, Guard
from guardrail.testing import FixedModel, ScriptedApprover, assert_allowed, assert_escalated

POLICY = Path(__file__).with_name("team.yaml")


def test_only_a_large_refund_goes_to_a_person(tmp_path):
    guard = Guard(policy=POLICY, model=FixedModel(), store=tmp_path / "guardrail.db")
    assert_allowed(guard, "refund", {"order_id": "A1", "cents": 500})
    assert_escalated(guard, "refund", {"order_id": "A1", "cents": 50_000})


def test_a_rejected_refund_is_not_paid(tmp_path):
    approver, paid = ScriptedApprover(False), []
    guard = Guard(policy=POLICY, model=FixedModel(), approver=approver, store=tmp_path / "guardrail.db")

    @guard.protect
    def refund(order_id, cents):
        paid.append(cents)

    with pytest.raises(Blocked, match="rejected"):
        refund("A1", 50_000)
    approver.assert_done()
    assert paid == []
