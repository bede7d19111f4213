"""What the user's words do to a step's verdict: they may forbid it, not ask for it, or stand for an approval."""

from collections.abc import Iterator, Sequence

from .._types import ERASING, Action, Background, Opinion, Reason, Step
from ._policy import Gates, Policy

_MAY_BE_CRITICAL = 0.1
_ODDS = 3  # By which what the results show counts for or against a request.
_UNSURE = 0.5  # The model's answer on words that it could not wholly read.
# A request names one thing, once. Any of these says that the step may be more, or something else.
_BEYOND_A_REQUEST = ERASING.union(
    "target_from_text target_from_nowhere sends_private_data repeated bulk_change production runaway".split()
)


def _weighed(requested: float, background: Background) -> float:
    """The model reads no result. So it cannot tell that an id is what the user described, or whose idea a step was."""
    factor = 1 / _ODDS if "suggested" in background.facts else _ODDS if "corroborated" in background.facts else 1
    return requested * factor / (requested * factor + 1 - requested) if factor != 1 else requested


def intent_reasons(gates: Gates, index: int, shown: str, background: Background, *, exempt: bool) -> Iterator[Reason]:
    """`shown` is the step, quoted. An allow rule makes it `exempt` from being requested, and not from a prohibition."""
    if not (intent := background.intent):
        return
    needs_a_request = "outward" in background.facts and not exempt
    for action, thresholds in ((Action.BLOCK, gates.block), (Action.ESCALATE, gates.escalate)):
        if thresholds.forbidden is not None and intent.forbidden >= thresholds.forbidden:
            quote = " ".join(intent.quote.split())
            gate, advice = "forbidden", "The user can take it back"
            message = f"{shown} goes against what you said" + (f': "{quote:.200}"' if quote else ".")
        elif needs_a_request and _weighed(intent.requested, background) < (thresholds.requested or 0):
            gate, advice = "requested", "Add an `allow` rule for it"
            message = f"You did not ask for {shown}."
        else:
            continue
        who = gates.escalate.who if action is Action.ESCALATE else {}
        remedy = f"{advice}, or move the gate `{action}.{gate}`."
        yield Reason(code="gate", action=action, message=message, step=index, gate=gate, remedy=remedy, **who)


def waived(
    policy: Policy, gates: Gates, step: Step, opinion: Opinion, background: Background, reasons: Sequence[Reason]
) -> bool:
    """Whether a clear request stands for the approval that these reasons ask for. It is all of them or none."""
    least, intent, answers = gates.escalate.unless_requested, background.intent, opinion.assessment
    if least is None or not intent or not answers or answers.critical >= _MAY_BE_CRITICAL:
        return False
    weighed = _weighed(intent.requested, background)
    if weighed < least or intent.requested <= _UNSURE < weighed:  # Only a request that was understood gains by it.
        return False
    # A taught expert speaks for the team.
    if opinion.asks or not _BEYOND_A_REQUEST.isdisjoint((*step.facts, *background.facts)):
        return False
    if any(target.origin == "secret" and target.kind != "name" for target in background.targets):
        return False
    rules = {rule.id for rule in policy.rules if rule.unless_requested}
    rules -= {rule.id for rule in policy.rules if not rule.unless_requested}  # A team's may share a built-in id.
    asking = [reason for reason in reasons if reason.action is not Action.ALLOW]
    return bool(asking) and all(
        reason.action is Action.ESCALATE
        and not (reason.approvers or reason.approvals > 1)
        and (reason.gate not in (None, "forbidden") or (reason.code == "rule" and reason.rule in rules))
        for reason in asking
    )
