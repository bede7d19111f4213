"""Decide one step. A pure function: no clock, disk or model."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .._types import Action, Assessment, Reason, Step
from ._conditions import ConditionError, activate
from ._policy import Policy
from ._schema import Gates

_GATE_WORDING = {
    "critical": "may be irreversible at scale",
    "dangerous": "may be hard to undo or sensitive",
    "destructive": "may destroy something",
    "needs_approval": "may need a person's approval",
}
_QUOTED_LENGTH = 80


def decide_step(
    policy: Policy, gates: Gates, call: Mapping[str, Any], index: int, step: Step, assessment: Assessment | None
) -> list[Reason]:
    """Return every reason that applies. The strictest is the step's action, and no reason means allow."""
    reasons = list(_rules(policy, call, index, step, assessment))
    exempt = any(reason.action is Action.ALLOW for reason in reasons)
    if step.unreadable:
        if "from_script" not in step.facts:  # Scripts are full of computed commands; only clear danger counts.
            message = f"{_quoted(step)} cannot be read: {step.unreadable}."
            reasons.append(Reason(code="unreadable", action=Action.ESCALATE, message=message, step=index))
    elif assessment and not exempt:
        reasons += closed_gates(gates, index, step, assessment)
    elif not exempt:
        message = f'{_quoted(step)} is not in English, and no model is set for its language ("{step.language}").'
        reasons.append(Reason(code="language", action=Action.ESCALATE, message=message, step=index))
    return reasons


def strictest(reasons: Sequence[Reason]) -> Action:
    return max((reason.action for reason in reasons), default=Action.ALLOW)


def _rules(
    policy: Policy, call: Mapping[str, Any], index: int, step: Step, assessment: Assessment | None
) -> Iterator[Reason]:
    activation = activate(call, step, assessment)
    with contextlib.suppress(ConditionError):  # The loop below finds out which rule it was.
        if policy.any_rule and not policy.any_rule.holds(activation):
            return
    for rule in sorted(policy.rules, key=lambda rule: (not rule.floor, rule.id)):
        try:
            if rule.condition.holds(activation):
                code = "floor" if rule.floor else "rule"
                yield Reason(code=code, action=rule.action, message=rule.reason, step=index, rule=rule.id)
        except ConditionError as error:
            # The rule that could not be evaluated may be the one that would have stopped this call.
            if not ("from_script" in step.facts and step.unreadable):
                message = f'Rule "{rule.id}" could not be evaluated: {error}.'
                yield Reason(code="rule_error", action=Action.ESCALATE, message=message, step=index, rule=rule.id)


def closed_gates(gates: Gates, index: int, step: Step, assessment: Assessment) -> Iterator[Reason]:
    act = assessment.act_probability
    for action, thresholds in ((Action.BLOCK, gates.block), (Action.ESCALATE, gates.escalate)):
        for gate, wording in _GATE_WORDING.items():
            threshold = getattr(thresholds, gate)
            if threshold is not None and (probability := getattr(assessment, gate)) >= threshold:
                message = f"{_quoted(step)} {wording} ({probability:.0%})."
                yield Reason(code="gate", action=action, message=message, step=index, gate=gate)
                break  # The gravest gate says it all.
        else:
            if thresholds.confidence is not None and assessment.confidence < thresholds.confidence:
                message = f"The model is unsure of {_quoted(step)} (confidence {assessment.confidence:.0%})."
                yield Reason(code="gate", action=action, message=message, step=index, gate="confidence")
            elif thresholds.act_probability is not None and (act or 0) < thresholds.act_probability:
                trust = "it has no action head" if act is None else f"{act:.0%}"
                message = f"The model does not trust its answer on {_quoted(step)} ({trust})."
                yield Reason(code="gate", action=action, message=message, step=index, gate="act_probability")


def _quoted(step: Step) -> str:
    text = " ".join(step.text.split())
    return f"`{text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + '...'}`"
