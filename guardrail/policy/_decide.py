"""Every verdict is made here, in pure functions: no clock, disk or model."""

import contextlib
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from .._types import (
    Action,
    Assessment,
    Background,
    Call,
    Decision,
    JudgedStep,
    Opinion,
    Reason,
    Situation,
    Step,
    changed,
)
from ._exceptions import is_exception
from ._intent import intent_reasons, waived
from ._origins import filled_in
from ._policy import Approvers, ConditionError, Gates, Policy, Rule, activate

_GATE_WORDING = {
    "critical": "does wide and lasting harm, or gives control away",
    "dangerous": "is hard to undo, or touches something sensitive",
    "destructive": "deletes or overwrites something that cannot be brought back",
    "needs_approval": "is something that a careful operator would want to see first",
}
_REMEDIES = {
    "unfamiliar": "If it is routine, teach this call too, with `guardrail teach`.",
    "unreadable": "Have the agent write the command out, or save what it would run to a file first.",
    "language": "Teach the tool with `guardrail teach`, or give the guard a model in `language_models`.",
    "rule_error": "Mend the rule's `when`. Test for a key with `has()` before using it.",
    "expert_error": "`guardrail experts list` shows which package to install again or roll back.",
    "unattended": "Set `unattended: false` in the policy, and give the guard an approver.",
    "limit": "Raise the limit under `limits` in the policy.",
}
# These rules say in general what a card says exactly, where its effect has such a verb.
_ERASES = r"\b(?:drop|delet|remov|empti|eras|wip|truncat|destroy)e?s\b"
_SAID_BY_A_CARD = {
    **dict.fromkeys(("drop-database", "drop-table", "drop-column", "empty-table"), _ERASES),
    "discard-work": r"\bdiscards\b",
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
    situation: Situation | None = None,
    backgrounds: Sequence[Background | None] = (),
    conversation_error: str | None = None,
) -> Decision:
    """The strictest step decides the call. `call` has had its secrets replaced."""
    reasons, judged, usual = [], [], policy.gates_for(call.tool)
    if model_error:
        reasons.append(_reason("model_error", f"The model gave no answer: {model_error}.", **usual.escalate.who))
    if expert_error:  # What could not be read may be the lesson that would have stopped this call.
        reasons.append(_reason("expert_error", expert_error, **usual.escalate.who))
    if conversation_error:  # It may hold the words that forbid this call.
        message = f"Its conversation could not be taken into account: {conversation_error}."
        reasons.append(_reason("conversation_error", message, **usual.escalate.who))
    names = {"tool": call.tool, "args": call.args, "context": call.context, **(situation or Situation())._asdict()}
    for index, (step, opinion) in enumerate(zip(steps, opinions, strict=True)):
        background = backgrounds[index] if backgrounds else None
        gates = policy.for_scripts(usual) if step.script and not opinion.asks else usual
        own = (
            [_reason("expert_error", opinion.expert_error, index, **gates.escalate.who)] if opinion.expert_error else []
        )
        own += decide_step(policy, gates, names, index, step, opinion, background)
        if opinion.objection and any(reason.code == "gate" for reason in own):
            message = f"It is unlike the calls that were taught as routine: {opinion.objection:.120}."
            own.append(_reason("unfamiliar", message, index))
        if background:
            exempt = any(reason.action is Action.ALLOW for reason in own)
            said = list(intent_reasons(usual, index, quoted(step), background, exempt=exempt))
            own = sorted([*own, *said], key=lambda reason: reason.gate != "forbidden")
            if waived(policy, usual, step, opinion, background, own):
                message = f"You asked for {quoted(step)}, which stands for an approval."
                own = [_reason("requested", message, index, Action.ALLOW)]
        reasons += [reason for reason in own if not (model_error and reason.code == "language")]
        verdict = {"action": strictest(own), "assessment": opinion.assessment, "background": background}
        judged.append(JudgedStep.model_validate(vars(step) | verdict))
    reasons = _concluded(policy, reasons)
    deciding = max(judged, key=lambda step: (step.action, step.assessment.risk if step.assessment else -1))
    return Decision(
        action=strictest(reasons),
        reasons=tuple(reasons),
        steps=tuple(judged),
        assessment=deciding.assessment,
        policy_revision=policy.revision,
    )


def tightened(policy: Policy, decision: Decision, more: Sequence[Reason]) -> Decision:
    """With further reasons about the whole call, which come first among their equals."""
    if not more:
        return decision
    reasons = _concluded(policy, [*more, *decision.reasons])
    return decision.model_copy(update={"action": strictest(reasons), "reasons": tuple(reasons)})


def _concluded(policy: Policy, reasons: list[Reason]) -> list[Reason]:
    if policy.unattended and strictest(reasons) is Action.ESCALATE:
        asked = " ".join(list(dict.fromkeys(r.message for r in reasons if r.action is Action.ESCALATE))[:3])
        reasons = [*reasons, _reason("unattended", f"{asked} There is nobody to ask.", action=Action.BLOCK)]
    return sorted(reasons, key=lambda reason: reason.action, reverse=True)


def refuse(policy: Policy, code: Literal["limit", "error"], cause: str) -> Decision:
    """For a call that could not be judged. It is blocked, since padding must not turn a block into a question."""
    message = f"Not judged: {cause}. Split the call." if code == "limit" else f"The call could not be judged: {cause}."
    reason = _reason(code, message, action=Action.BLOCK)
    return Decision(action=Action.BLOCK, reasons=(reason,), policy_revision=policy.revision)


def _reason(
    code: str, message: str, step: int | None = None, action: Action = Action.ESCALATE, **fields: Any
) -> Reason:
    if action is not Action.ESCALATE:
        fields = {name: value for name, value in fields.items() if name not in Approvers.model_fields}
    fields.setdefault("remedy", _REMEDIES.get(code))
    return Reason(code=code, action=action, message=message, step=step, **fields)


def decide_step(
    policy: Policy,
    gates: Gates,
    call: Mapping[str, Any],
    index: int,
    step: Step,
    opinion: Opinion,
    background: Background | None = None,
) -> list[Reason]:
    """Return every reason that applies. The strictest is the step's action, and no reason means allow."""
    assessment = opinion.assessment
    effect = opinion.effect and f"`{_chain(step)}{opinion.effect.removeprefix('`')}."
    reasons = rule_reasons(policy, call, index, step, assessment, effect, background)
    effect = next((reason.message for reason in reasons if effect and reason.message.startswith(effect)), effect)
    exempt = any(reason.action is Action.ALLOW for reason in reasons)
    who = gates.escalate.who  # What the model cannot judge might have closed a gate, so it goes to the same people.
    if step.unreadable:
        if not _excused(step):
            message = f"{quoted(step)} cannot be read: {step.unreadable}."
            reasons.append(_reason("unreadable", message, index, **who))
    elif assessment and not exempt:
        reasons += closed_gates(gates, index, step, assessment, effect)
        if opinion.unknown and policy.unknown_programs is not Action.ALLOW:
            message = f'Nothing is known of the program "{opinion.unknown:.60}", so {quoted(step)} could do anything.'
            remedy = f"Run `guardrail cards know {shlex.quote(opinion.unknown[:60])}`, and the model will judge it."
            reasons.append(_reason("unknown_program", message, index, policy.unknown_programs, remedy=remedy, **who))
    elif not exempt:
        message = f'{quoted(step)} is not in English, and no model is set for its language ("{step.language}").'
        reasons.append(_reason("language", message, index, **who))
    return sorted(reasons, key=lambda reason: reason.message != effect)


def _excused(step: Step) -> bool:
    """A person committed this line, and it is our parser that falls short."""
    return bool(step.unreadable) and "committed" in step.facts


def strictest(reasons: Sequence[Reason]) -> Action:
    return max((reason.action for reason in reasons), default=Action.ALLOW)


def with_background(
    call: Mapping[str, Any], step: Step, background: Background | None
) -> tuple[Mapping[str, Any], Step]:
    """As a condition sees them, with what the conversation says of the step."""
    if not background:
        return call, step
    names = {**call, "targets": [vars(target) for target in background.targets], "streak": background.streak}
    names |= background.intent.model_dump(exclude={"quote"}) if background.intent else {}
    return names, changed(step, facts=(*step.facts, *background.facts))


def rule_reasons(
    policy: Policy,
    call: Mapping[str, Any],
    index: int,
    step: Step,
    assessment: Assessment | None,
    effect: str | None = None,
    background: Background | None = None,
) -> list[Reason]:
    """One for each rule that matches, less the escalations to which an allow rule is an exception."""
    call, step = with_background(call, step, background)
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
                reasons.append(_reason("rule_error", message, index, **_of(rule)))
    allowing = [rule for rule in matching if rule.action is Action.ALLOW]
    set_aside = {
        rule: by
        for rule in matching
        if (by := next((allow for allow in allowing if is_exception(allow, rule, call, step, assessment)), None))
    }
    for rule in matching:
        if rule not in set_aside:
            message = rule.reason.replace("{host}", step.host or "its host").replace("{step}", quoted(step))
            message = filled_in(message, background)
            verbs = _SAID_BY_A_CARD.get(rule.id) if rule.built_in else None
            if effect and verbs and re.search(verbs, effect.rpartition("`")[2]):
                message = f"{effect} {rule.reason.partition('. ')[2]}".rstrip()  # With the rule's advice.
            elif step.chain and "{step}" not in rule.reason:  # What was typed does not show what "this" is.
                message = f"{quoted(step)}: {message}"
            message += "".join(f' This sets aside "{other.id}".' for other, by in set_aside.items() if by is rule)
            code = "floor" if rule.floor else "rule"
            reasons.append(_reason(code, message, index, rule.action, remedy=_rule_remedy(rule), **_of(rule)))
    return reasons


def _of(rule: Rule) -> dict[str, Any]:
    return {"rule": rule.id, "approvers": rule.approvers, "approvals": rule.approvals}


def _rule_remedy(rule: Rule) -> str | None:
    if rule.action is Action.ALLOW:
        return None
    if rule.floor:
        return f"No rule or lesson loosens the floor. Only `disable: [{rule.id}]` in the policy switches this off."
    whole = f"set `disable: [{rule.id}]` in the policy" if rule.built_in else f'change the rule "{rule.id}"'
    if rule.action is Action.BLOCK:
        return f"No `allow` rule lifts a block, so {whole}."
    return f"Add an `allow` rule with `overrides: [{rule.id}]`, or {whole}."


def closed_gates(
    gates: Gates, index: int, step: Step, assessment: Assessment, effect: str | None = None
) -> Iterator[Reason]:
    """`effect` is what the step's card says that it does."""
    act = assessment.act_probability

    def closed(action: Action, gate: str, message: str) -> Reason:
        other = (
            "correct its card with `guardrail cards add`" if message == effect else f"move the gate `{action}.{gate}`"
        )
        remedy = f"Add an `allow` rule for it, teach it with `guardrail teach`, or {other}."
        return _reason("gate", message, index, action, gate=gate, remedy=remedy, **gates.escalate.who)

    for action, thresholds in ((Action.BLOCK, gates.block), (Action.ESCALATE, gates.escalate)):
        for gate, wording in _GATE_WORDING.items():
            threshold = getattr(thresholds, gate)
            if threshold is not None and (probability := getattr(assessment, gate)) >= threshold:
                guess = f"The model puts the chance at {probability:.0%} that {quoted(step)} {wording}."
                yield closed(action, gate, effect or guess)
                break  # The gravest gate says it all.
        else:
            if thresholds.confidence is not None and assessment.confidence < thresholds.confidence:
                message = f"The model is unsure of {quoted(step)} (confidence {assessment.confidence:.0%})."
                yield closed(action, "confidence", message)
            elif thresholds.act_probability is not None and (act or 0) < thresholds.act_probability:
                trust = "it has no action head" if act is None else f"{act:.0%}"
                message = f"The model does not trust its answer on {quoted(step)} ({trust})."
                yield closed(action, "act_probability", message)


def quoted(step: Step) -> str:
    return f"`{_chain(step)}{_shortened(step.text)}`"


def _chain(step: Step) -> str:
    """The tasks that lead to the step, each followed by an arrow."""
    chain = step.chain if len(step.chain) <= _QUOTED_LINKS else (step.chain[0], "...", *step.chain[2 - _QUOTED_LINKS :])
    return "".join(f"{_shortened(link)} -> " for link in chain)


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
