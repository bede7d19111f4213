"""Which reasons to ask a grant can answer. A reason that is not named here is one that it cannot."""

import re
from collections.abc import Sequence

from .._types import ERASING, Action, Decision, JudgedStep, Opinion, Reason
from ..policy import Policy
from ..store import Grant
from ._likeness import Likeness

_CRITICAL = 0.25  # The chance of level 4 from which a step counts as critical.
_GRAVER_BY = 0.25  # Of a level of risk. The model's answer moves a little with an id or an amount.
# These are asked about whatever was granted. The call's other reasons can still be answered, for when they are gone.
WARNING, BUDGET, UNREQUESTED = "warning", "budget", "unrequested"
_UNANSWERED = {"conversation": {WARNING, BUDGET}, "always": {WARNING, BUDGET, UNREQUESTED}}
_WHY = {
    WARNING: "Its conversation warns of it, and a warning is always put to a person.",
    BUDGET: "It is past a budget, which no grant loosens.",
    UNREQUESTED: "The user did not ask for it, and no grant for good answers that.",
}


def weighed(likeness: Likeness, policy: Policy, decision: Decision, opinions: Sequence[Opinion] = ()) -> Likeness:
    """With the reasons of the call's final decision, budgets and all."""
    asking = [reason for reason in decision.reasons if reason.action is not Action.ALLOW]
    answers = [step.assessment for step in decision.steps if step.action is not Action.ALLOW and step.assessment]
    reasons = sorted({kind_of(policy, decision, reason) for reason in asking})
    likeness = likeness._replace(reasons=reasons, risk=round(max((one.risk for one in answers), default=0), 3))
    taught = any(opinions[reason.step].asks for reason in asking if opinions and reason.step is not None)
    if why := bar_of(decision) or (taught and "The team has taught the guard to ask about it."):
        return likeness.barring(why)
    barred = {kind: _WHY[reasons[-1]] for kind in _UNANSWERED if not answerable(likeness, kind)}
    if WARNING in reasons:  # What may have been steered is no model for other calls.
        barred["always"] = _WHY[WARNING]
    return likeness._replace(barred=barred | likeness.barred)


def bar_of(decision: Decision) -> str | None:
    """Why a person has to see each call like this one, if they do."""
    asking = [reason for reason in decision.reasons if reason.action is not Action.ALLOW]
    asked = [step for step in decision.steps if step.action is not Action.ALLOW]
    if decision.action is Action.BLOCK:
        return "It is blocked, which no grant loosens."
    if any(reason.code == "floor" for reason in asking):
        return "The floor asks about it, which no grant loosens."
    if decision.needs:
        return "The policy names who must approve it, each time."
    if any(reason.gate == "forbidden" for reason in asking):
        return "It goes against what the user said."
    if any(reason.code not in ("gate", "unfamiliar", "rule", "unknown_program", "budget") for reason in asking):
        return "The guard could not read or judge all of it."
    if any(reason.gate == "critical" for reason in asking) or any(
        not step.assessment or is_critical(step) for step in asked
    ):
        return "It may do wide and lasting harm, so it is asked about each time."
    return None


def is_critical(step: JudgedStep) -> bool:
    """By what was parsed, or by the model's answer."""
    return not ERASING.isdisjoint(step.facts) or bool(step.assessment and step.assessment.critical >= _CRITICAL)


def kind_of(policy: Policy, decision: Decision, reason: Reason) -> str:
    """Reasons of one kind are one question. Which of the model's gates closed is told by the risk."""
    if reason.code in ("gate", "unfamiliar"):
        return {"requested": UNREQUESTED, "forbidden": WARNING}.get(reason.gate or "", "gate")
    if reason.code != "rule" or reason.step is None:
        return reason.code
    background = decision.steps[reason.step].background
    # A rule warns if it rests on something that only the conversation knows.
    known = {*background.facts, "targets", "streak", "requested", "forbidden"} - {"outward"} if background else set()
    words = {
        word for rule in policy.rules if rule.id == reason.rule for word in re.findall(r"\w+", rule.condition.source)
    }
    return WARNING if known & words else f"rule {reason.rule}"


def answerable(likeness: Likeness, kind: str) -> list[str]:
    return [reason for reason in likeness.reasons if reason not in _UNANSWERED[kind]]


def covers(grant: Grant, likeness: Likeness) -> bool:
    """It is the same question, or a milder one."""
    return (
        likeness.keys.get(grant.kind) == grant.key
        and set(likeness.reasons) <= set(grant.reasons)
        and likeness.risk <= grant.risk + _GRAVER_BY
        and all(amount <= grant.amounts[name] for name, amount in likeness.amounts.items())
    )
