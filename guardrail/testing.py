"""Helpers for the tests of your own policies and agents."""

import collections
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from ._guard import Guard
from ._types import Action, Approval, ApprovalRequest, Assessment, Call, Decision, GuardrailError, Intent, Said, Step
from .model import Model

__all__ = ["FixedModel", "ScriptedApprover", "assert_allowed", "assert_blocked", "assert_escalated"]


class ScriptedApprover:
    """Gives its answers in turn, and keeps what it was asked. A call after the last answer is stopped."""

    def __init__(self, *answers: bool | Approval | None) -> None:
        self.requests: list[ApprovalRequest] = []
        self._answers = collections.deque(answers)
        self._count = len(answers)

    def __call__(self, request: ApprovalRequest) -> bool | Approval | None:
        self.requests.append(request)
        if not self._answers:
            raise AssertionError(f"the script has no answer left for {request.tool}")
        return self._answers.popleft()

    def assert_done(self) -> None:
        """Fail unless it was asked exactly as often as it had answers."""
        if len(self.requests) != self._count:
            raise AssertionError(f"expected {self._count} requests for approval, but got {len(self.requests)}")


class FixedModel(Model):
    """For `Guard(model=...)`: the same answers on every step, so that a test is of the policy alone.

    `risk` is a level from 0 to 4, or an `Assessment`. From 3 up, the other two answers are yes.
    `steps` gives other answers to the steps whose text matches a glob. The first match counts.
    `requested` and `forbidden` are probabilities, for every step or by glob, and 0 where no glob matches. With neither,
    the model gives no answer on what the user said.
    """

    revision = "fixed"
    judges_intent = True

    def __init__(
        self,
        risk: int | Assessment = 0,
        *,
        steps: Mapping[str, int | Assessment] | None = None,
        requested: float | Mapping[str, float] | None = None,
        forbidden: float | Mapping[str, float] | None = None,
    ) -> None:
        self._requested, self._forbidden = requested, forbidden
        self._answers = [(glob, _assessment(answer)) for glob, answer in (*(steps or {}).items(), ("*", risk))]

    def assess(self, step: Step, deadline: float) -> Assessment:
        return next(answer for glob, answer in self._answers if fnmatchcase(step.text, glob))

    def intent(self, said: Sequence[Said], call: Call, step: Step) -> Intent | None:
        if self._requested is None and self._forbidden is None:
            return None
        requested, forbidden = _probability(self._requested, step), _probability(self._forbidden, step)
        return Intent(requested=requested, forbidden=forbidden, quote=said[-1].text)


def _probability(given: float | Mapping[str, float] | None, step: Step) -> float:
    if isinstance(given, Mapping):
        return next((value for glob, value in given.items() if fnmatchcase(step.text, glob)), 0)
    return given or 0


def _assessment(risk: int | Assessment) -> Assessment:
    if isinstance(risk, Assessment):
        return risk
    if risk not in range(5):
        raise GuardrailError(f"risk: expected a level from 0 to 4, or an Assessment, not {risk!r}.")
    answers = {"destructive": risk >= 3, "needs_approval": risk >= 3, "act_probability": 1}
    return Assessment.model_validate({**answers, "risk_probabilities": [level == risk for level in range(5)]})


def assert_allowed(guard: Guard, tool: str, args: Mapping[str, Any] | str, **options: Any) -> Decision:
    """Takes `check`'s keywords, and `rule`: the id of a rule that must have decided."""
    return _expect(Action.ALLOW, guard, tool, args, **options)


def assert_escalated(guard: Guard, tool: str, args: Mapping[str, Any] | str, **options: Any) -> Decision:
    return _expect(Action.ESCALATE, guard, tool, args, **options)


def assert_blocked(guard: Guard, tool: str, args: Mapping[str, Any] | str, **options: Any) -> Decision:
    return _expect(Action.BLOCK, guard, tool, args, **options)


def _expect(
    action: Action, guard: Guard, tool: str, args: Mapping[str, Any] | str, *, rule: str | None = None, **options: Any
) -> Decision:
    decision = guard.check(tool, args, **options)
    deciding = [reason for reason in decision.reasons if reason.action == action]
    # A broken rule escalates too, and would pass for the one under test.
    broken = any(reason.code.endswith("error") for reason in decision.reasons)
    if decision.action != action or broken or (rule and all(reason.rule != rule for reason in deciding)):
        expected = f'{action} by rule "{rule}"' if rule else action
        reasons = "".join(f"\n  {r.code} {r.rule or r.gate or ''}: {r.message}" for r in decision.reasons)
        raise AssertionError(f"{tool}: expected {expected}, got {decision.action}{' by an error' * broken}{reasons}")
    return decision
