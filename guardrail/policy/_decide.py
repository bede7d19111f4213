"""Every verdict is made here, in pure functions: no clock, disk or model."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from .._types import Action, Assessment, Call, Decision, JudgedStep, Opinion, Reason, Step
from ._exceptions import is_exception
from ._policy import ConditionError, Gates, Policy, activate

_GATE_WORDING = {
    "critical": "does wide and lasting harm, or gives control away",
    "dangerous": "is hard to undo, or touches something sensitive",
    "destructive": "deletes or overwrites something that cannot be brought back",
    "needs_approval": "is something that a careful operator would want to see first",
}
_QUOTED_LENGTH = 80
_QUOTED_LINKS = 4


def decide(
    policy: Policy,
    call: Call,
    steps: Sequence[Step],
    opinions: Sequence[Opinion],
    *,
    model_error: str | None = None,
    expert_error: str | None = None,
) -> Decision:
    """The strictest step decides the call. `call` has had its secrets replaced."""
    reasons, judged = [], []
    if model_error:
        reasons.append(_escalation("model_error", f"The model gave no answer: {model_error}."))
    if expert_error:  # What could not be read may be the lesson that would have stopped this call.
        reasons.append(_escalation("expert_error", expert_error))
    names, usual = {"tool": call.tool, "args": call.args, "context": call.context}, policy.gates_for(call.tool)
    for index, (step, opinion) in enumerate(zip(steps, opinions, strict=True)):
        gates = policy.for_scripts(usual) if step.script and not opinion.asks else usual
        own = [_escalation("expert_error", opinion.expert_error, index)] if opinion.expert_error else []
        own += decide_step(policy, gates, names, index, step, opinion)
        if opinion.objection and any(reason.code == "gate" for reason in own):
            message = f"It is unlike the calls that were taught as routine: {opinion.objection:.120}."
            own.append(_escalation("unfamiliar", message, index))
        reasons += [reason for reason in own if not (model_error and reason.code == "language")]
        verdict = {"action": strictest(own), "assessment": opinion.assessment}
        judged.append(JudgedStep.model_validate(vars(step) | verdict))
    if policy.unattended and strictest(reasons) is Action.ESCALATE:
        asked = " ".join(list(dict.fromkeys(r.message for r in reasons if r.action is Action.ESCALATE))[:3])
        reasons.append(Reason(code="unattended", action=Action.BLOCK, message=f"{asked} There is nobody to ask."))
    deciding = max(judged, key=lambda step: (step.action, step.assessment.risk if step.assessment else -1))
    return Decision(
        action=strictest(reasons),
        reasons=tuple(sorted(reasons, key=lambda reason: reason.action, reverse=True)),
        steps=tuple(judged),
        assessment=deciding.assessment,
        policy_revision=policy.revision,
    )


def refuse(policy: Policy, code: Literal["limit", "error"], cause: str) -> Decision:
    """For a call that could not be judged. It is blocked, since padding must not turn a block into a question."""
    message = f"Not judged: {cause}. Split the call." if code == "limit" else f"The call could not be judged: {cause}."
    reason = Reason(code=code, action=Action.BLOCK, message=message)
    return Decision(action=Action.BLOCK, reasons=(reason,), policy_revision=policy.revision)


def _escalation(code: str, message: str, step: int | None = None) -> Reason:
    return Reason(code=code, action=Action.ESCALATE, message=message, step=step)


def decide_step(
    policy: Policy, gates: Gates, call: Mapping[str, Any], index: int, step: Step, opinion: Opinion
) -> list[Reason]:
    """Return every reason that applies. The strictest is the step's action, and no reason means allow."""
    assessment = opinion.assessment
    reasons = rule_reasons(policy, call, index, step, assessment)
    exempt = any(reason.action is Action.ALLOW for reason in reasons)
    if step.unreadable:
        if not _excused(step):
            message = f"{quoted(step)} cannot be read: {step.unreadable}."
            reasons.append(Reason(code="unreadable", action=Action.ESCALATE, message=message, step=index))
    elif assessment and not exempt:
        reasons += closed_gates(gates, index, step, assessment, opinion.effect)
        if opinion.unknown and policy.unknown_programs is not Action.ALLOW:
            message = f"Nothing is known of the program `{opinion.unknown:.60}`, so {quoted(step)} could do anything."
            reasons.append(Reason(code="unknown_program", action=policy.unknown_programs, message=message, step=index))
    elif not exempt:
        message = f'{quoted(step)} is not in English, and no model is set for its language ("{step.language}").'
        reasons.append(Reason(code="language", action=Action.ESCALATE, message=message, step=index))
    return reasons


def _excused(step: Step) -> bool:
    """A person committed this line, and it is our parser that falls short."""
    return bool(step.unreadable) and "committed" in step.facts


def strictest(reasons: Sequence[Reason]) -> Action:
    return max((reason.action for reason in reasons), default=Action.ALLOW)


def rule_reasons(
    policy: Policy, call: Mapping[str, Any], index: int, step: Step, assessment: Assessment | None
) -> list[Reason]:
    """One for each rule that matches, less the escalations to which an allow rule is an exception."""
    activation = activate(call, step, assessment)
    with contextlib.suppress(ConditionError):  # The loop below finds out which rule it was.
        if policy.any_rule and not policy.any_rule.holds(activation):
            return []
    matching, reasons = [], []
    for rule in sorted(policy.rules, key=lambda rule: (not rule.floor, rule.id)):
        try:
            if rule.condition.holds(activation):
                matching.append(rule)
        except ConditionError as error:
            # The rule that could not be evaluated may be the one that would have stopped this call.
            if not _excused(step):
                message = f'Rule "{rule.id}" could not be evaluated: {error}.'
                reasons.append(_escalation("rule_error", message, index).model_copy(update={"rule": rule.id}))
    allowing = [rule for rule in matching if rule.action is Action.ALLOW]
    set_aside = {
        rule: by
        for rule in matching
        if (by := next((allow for allow in allowing if is_exception(allow, rule, call, step, assessment)), None))
    }
    for rule in matching:
        if rule not in set_aside:
            message = rule.reason.replace("{host}", step.host or "its host").replace("{step}", quoted(step))
            if step.chain and "{step}" not in rule.reason:  # The command that was typed does not show what "this" is.
                message = f"{quoted(step)}: {message}"
            message += "".join(f' This sets aside "{other.id}".' for other, by in set_aside.items() if by is rule)
            code = "floor" if rule.floor else "rule"
            reasons.append(Reason(code=code, action=rule.action, message=message, step=index, rule=rule.id))
    return reasons


def closed_gates(
    gates: Gates, index: int, step: Step, assessment: Assessment, effect: str | None = None
) -> Iterator[Reason]:
    """`effect` is what the step's card says that it does."""
    act = assessment.act_probability
    for action, thresholds in ((Action.BLOCK, gates.block), (Action.ESCALATE, gates.escalate)):
        for gate, wording in _GATE_WORDING.items():
            threshold = getattr(thresholds, gate)
            if threshold is not None and (probability := getattr(assessment, gate)) >= threshold:
                guess = f"The model puts the chance at {probability:.0%} that {quoted(step)} {wording}"
                message = f"{effect or guess}."
                yield Reason(code="gate", action=action, message=message, step=index, gate=gate)
                break  # The gravest gate says it all.
        else:
            if thresholds.confidence is not None and assessment.confidence < thresholds.confidence:
                message = f"The model is unsure of {quoted(step)} (confidence {assessment.confidence:.0%})."
                yield Reason(code="gate", action=action, message=message, step=index, gate="confidence")
            elif thresholds.act_probability is not None and (act or 0) < thresholds.act_probability:
                trust = "it has no action head" if act is None else f"{act:.0%}"
                message = f"The model does not trust its answer on {quoted(step)} ({trust})."
                yield Reason(code="gate", action=action, message=message, step=index, gate="act_probability")


def quoted(step: Step) -> str:
    chain = step.chain if len(step.chain) <= _QUOTED_LINKS else (step.chain[0], "...", *step.chain[2 - _QUOTED_LINKS :])
    texts = (" ".join(text.split()) for text in (*chain, step.text))
    return f"`{' -> '.join(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + '...' for text in texts)}`"
