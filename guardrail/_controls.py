"""Halts and budgets: the part of a verdict that turns on what the store holds at this moment, and is never cached."""

import collections
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from typing import Any

from ._pipeline import Judgement
from ._types import Action, Charge, Decision, Reason, Use
from .policy import Budget, Policy, as_number, budget_reasons, fullness, tightened
from .store import Scope, Store

_MOST_ACCOUNTS = 100


def halted(
    policy: Policy, judgement: Judgement, halts: list[dict[str, Any]], requester: str, conversation: str | None
) -> Judgement:
    """Blocked, if any of these halts covers the call."""

    def spellings(name: str | None) -> set[str | None]:
        """A halt's names are stored with their secrets replaced."""
        return {name, judgement.redactor.brief(name and name.strip(), 400)}

    tool = judgement.call.tool.strip().lower()
    # The server calls the holder of a token "agent:NAME".
    askers = {str(one).casefold() for name in (requester, requester.removeprefix("agent:")) for one in spellings(name)}
    reasons = [
        Reason(code="halted", action=Action.BLOCK, message=_told(scope, halt), remedy="`guardrail resume` lifts it.")
        for halt in halts
        if (scope := Scope.of(halt)).tool is None or tool == scope.tool.lower() or fnmatchcase(tool, scope.tool.lower())
        if scope.requester is None or scope.requester.casefold() in askers
        if scope.conversation is None or scope.conversation in spellings(conversation)
    ]
    return judgement._replace(decision=tightened(policy, judgement.decision, reasons))


def _told(scope: Scope, halt: dict[str, Any]) -> str:
    why = f": {halt['reason'].rstrip('.')}" if halt["reason"] else ""
    return f"Since {halt['time'][:16].replace('T', ' ')} UTC, {scope} are halted by {halt['by']}{why}."


def budgeted(policy: Policy, judgement: Judgement, uses: Sequence[Use]) -> Judgement:
    reasons = budget_reasons(policy, judgement.charges, uses)
    return judgement._replace(decision=tightened(policy, judgement.decision, reasons))


def unchecked(policy: Policy, judgement: Judgement, error: Exception) -> Decision:
    """For when the halts or the budgets cannot be read. The experts are in the same store, and may have said so."""
    decision = judgement.decision
    if any(reason.code == "expert_error" for reason in decision.reasons):
        return decision
    message = f"The halts and budgets could not be read: {judgement.redactor.brief(str(error), 200)}"
    reason = Reason(code="budget_error", action=Action.ESCALATE, message=message, **policy.gates.escalate.who)
    return tightened(policy, decision, [reason])


def for_the_record(charges: Sequence[Charge]) -> list[dict[str, Any]]:
    return [{"id": one.budget, "per": one.per, "calls": one.calls, "sum": as_number(one.amount)} for one in charges]


def budget_state(budget: Budget, store: Store, *, shadow: bool) -> dict[str, Any]:
    accounts = store.budgets.accounts(budget.id, budget.window, shadow=shadow)
    accounts.sort(key=lambda account: (-fullness(budget, account[1]), account[0]))
    return {
        "id": budget.id,
        "when": budget.when.source,
        "per": budget.per and budget.per.source,
        "window": budget.window_text,
        "max_calls": budget.max_calls,
        "sum": budget.sum and budget.sum.source,
        "max_sum": None if budget.max_sum is None else as_number(budget.max_sum),
        "action": budget.action.value,
        "total": len(accounts),
        "use": [
            {"per": per, "calls": use.calls, "sum": as_number(use.amount), "spent": fullness(budget, use) >= 1}
            for per, use in accounts[:_MOST_ACCOUNTS]
        ],
    }


class Rehearsal:
    """As `guard.rehearsal`, it stands in for the store in `check`: nothing is halted, and budgets count in memory.

    A checked call spends only once `ran` says so. Set `now` to the time of each call, where that is known.
    Unless the calls come `in_order` of time, what has left a window is kept, for when `now` goes back.
    """

    def __init__(self, *, in_order: bool = True) -> None:
        self.now, self._in_order = datetime.now(UTC), in_order
        self._accounts = collections.defaultdict[tuple[str, str], _Account](_Account)
        self._last: Sequence[Charge] = ()

    def decide(self, policy: Policy, judgement: Judgement) -> Decision:
        self._last = judgement.charges
        return budgeted(policy, judgement, [self._account(charge).use for charge in self._last]).decision

    def ran(self) -> None:
        """Count the call that was checked last."""
        for charge in self._last:
            account = self._account(charge)
            account.within.append((self.now, charge))
            account.count(charge, 1)
        self._last = ()

    def _account(self, charge: Charge) -> "_Account":
        account = self._accounts[charge.budget, charge.key]
        # Replicas' clocks differ a little, and that must not put a call in the future.
        latest = account.within[-1][0] if self._in_order and account.within else self.now
        account.move(max(self.now, latest), charge.window)
        if self._in_order:
            account.before.clear()
        return account


class _Account:
    """What was spent before a window, within it and after it, in the order of time."""

    def __init__(self) -> None:
        self.before, self.within, self.after = (collections.deque[tuple[datetime, Charge]]() for _ in range(3))
        self.use = Use()

    def move(self, end: datetime, window: timedelta) -> None:
        while self.after and self.after[0][0] <= end:
            self.within.append(self.after.popleft())
            self.count(self.within[-1][1], 1)
        while self.before and end - self.before[-1][0] < window:
            self.within.appendleft(self.before.pop())
            self.count(self.within[0][1], 1)
        while self.within and end - self.within[0][0] >= window:
            self.before.append(self.within.popleft())
            self.count(self.before[-1][1], -1)
        while self.within and self.within[-1][0] > end:
            self.after.appendleft(self.within.pop())
            self.count(self.after[0][1], -1)

    def count(self, charge: Charge, sign: int) -> None:
        self.use = Use(self.use.calls + sign * charge.calls, self.use.amount + sign * charge.amount)
