"""What a call would spend of each budget, and the verdict on that. The counting is the store's."""

import contextlib
import hashlib
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from cel_expr_python import cel

from .._types import Action, Charge, JudgedStep, Reason, Use
from ..reading import Redactor
from ._decide import with_background
from ._policy import Budget, ConditionError, Policy, activate

_LONGEST_LABEL = 80
_UNKNOWN = "(unknown)"  # The account of the calls whose `per` has no value.


def charges_of(
    policy: Policy, names: Mapping[str, Any], steps: Sequence[JudgedStep], redactor: Redactor
) -> tuple[Charge, ...]:
    """One for each account that the call would spend from. `names` are those that every step of it shares."""
    activations = [activate(*with_background(names, step, step.background), step.assessment) for step in steps]
    found: dict[tuple[str, str], Charge] = {}
    for budget in policy.budgets:
        # Three pushes in one command line are three pushes, but a call's own argument is spent once.
        for charge in _charges(budget, activations, redactor):
            if earlier := found.get((budget.id, charge.key)):
                charge = earlier._replace(
                    calls=earlier.calls + budget.when.reads_a_step,
                    amount=earlier.amount + (charge.amount if budget.sum and budget.sum.reads_a_step else 0),
                    doubt=earlier.doubt or charge.doubt,
                    problem=earlier.problem or charge.problem,
                )
            found[budget.id, charge.key] = charge
    return tuple(found.values())


def _charges(budget: Budget, activations: Sequence[cel.Activation], redactor: Redactor) -> Iterator[Charge]:
    for activation in activations:
        doubt = problem = None
        try:
            if not budget.when.holds(activation):
                continue
        except ConditionError as error:
            doubt = f"its `when` fails: {error}"
        try:
            per = _account(budget.per.value(activation)) if budget.per else ""
        except ConditionError as error:
            per, problem = _UNKNOWN, f"its `per` fails: {error}"
        amount = Fraction(0)
        try:
            if budget.sum:
                amount, flaw = _amount(budget.sum.value(activation))
                problem = problem or (flaw and f"the amount `{budget.sum.source}` is {flaw}")
        except ConditionError as error:
            problem = problem or f"its `sum` fails: {error}"
        yield Charge(
            budget=budget.id,
            # Another spelling of a name or an address must not open another account.
            key=hashlib.sha256(per.strip().casefold().encode()).hexdigest()[:32],
            per=redactor.brief(per, _LONGEST_LABEL) or "",
            window=budget.window,
            calls=1,
            amount=amount,
            doubt=redactor.brief(doubt, 200),
            problem=redactor.brief(problem, 200),
        )


def _account(value: object) -> str:
    """7, 7.0 and "7" are one customer."""
    if value is None:
        raise ConditionError("its value is null")
    if isinstance(value, list):
        return ", ".join(map(_account, value))
    if isinstance(value, dict):
        return json.dumps(value, sort_keys=True, default=str)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _amount(value: object) -> tuple[Fraction, str | None]:
    """What is spent if the call runs, and what is wrong with the value. A tool may well take "900" for 900."""
    if isinstance(value, str):
        with contextlib.suppress(ValueError):
            amount, flaw = _amount(float(value))
            return amount, flaw or "text, not a number"
        return Fraction(0), "text, not a number"
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        return Fraction(0), "not a number"
    # As it is written, so that 0.1 and 0.2 make 0.3.
    return (Fraction(0), "negative") if value < 0 else (Fraction(repr(value)), None)


def budget_reasons(policy: Policy, charges: Sequence[Charge], uses: Sequence[Use]) -> list[Reason]:
    """`uses` has what the account of each charge has spent within its window."""
    budgets, reasons = {budget.id: budget for budget in policy.budgets}, []
    for charge, use in zip(charges, uses, strict=True):
        budget = budgets[charge.budget]
        if charge.doubt or charge.problem:
            message = f'The budget "{budget.id}" cannot count this call: {charge.doubt or charge.problem}.'
            remedy = "Test for a key with `has()` in the budget, and read an amount in text with `double()`."
            # A `when` that fails may fail on every tool, and so only asks.
            action = Action.ESCALATE if charge.doubt else budget.action
            reasons.append(_reason(budget, "budget_error", action, message, remedy))
        if overdraft := _overdraft(budget, charge, use):
            whose = f' for "{charge.per}"' if charge.per else ""
            message = f'This would go over the budget "{budget.id}"{whose}: {overdraft}. {budget.reason}'.rstrip()
            remedy = f'Wait for earlier calls to leave the window, or raise the limit of the budget "{budget.id}".'
            reasons.append(_reason(budget, "budget", budget.action, message, remedy))
    return reasons


def _overdraft(budget: Budget, charge: Charge, use: Use) -> str | None:
    lately = f"in the last {budget.window_text}"
    if budget.max_calls is not None and use.calls + charge.calls > budget.max_calls:
        more = f", and this makes {charge.calls:,} more" if charge.calls > 1 else ""
        return f"{use.calls:,} of {budget.max_calls:,} calls were made {lately}{more}"
    if budget.max_sum is not None and use.amount + charge.amount > budget.max_sum:
        spent, limit, more = (f"{as_number(one):,}" for one in (use.amount, budget.max_sum, charge.amount))
        return f"{spent} of {limit} was spent {lately}, and this adds {more}"
    return None


def fullness(budget: Budget, use: Use) -> Fraction:
    """From 1 up, the account is spent."""
    limits = (Fraction(use.calls), budget.max_calls), (use.amount, budget.max_sum)
    return max(used / limit if limit else Fraction(1) for used, limit in limits if limit is not None)


def as_number(amount: Fraction) -> int | float:
    return round(amount) if amount.denominator == 1 or amount > 2**53 else float(amount)


def _reason(budget: Budget, code: str, action: Action, message: str, remedy: str) -> Reason:
    return Reason(
        code=code,
        action=action,
        message=message,
        rule=budget.id,
        remedy=remedy,
        approvers=budget.approvers,
        approvals=budget.approvals,
    )
