"""What earlier answers make of a call that would be asked about. They are read each time, and never cached."""

from collections.abc import Mapping
from typing import Any

from .._types import Action, Decision, Reason
from ..store import Grant, Store, Transaction
from ._likeness import Likeness
from ._weighing import covers

ALLOWS = {"conversation": "this step for the rest of the conversation", "always": "calls like this for good"}


def answered_before(
    store: Store, decision: Decision, likeness: Likeness, transaction: Transaction | None, *, in_host: bool = False
) -> Decision:
    """Refused, allowed, or else as it was. `in_host` says that a host would do the asking."""
    found = store.grants.matching([likeness.identical, *likeness.keys.values()], transaction)
    if refusals := [one for one in found if one.kind == "refusal"]:
        return decision.model_copy(
            update={"action": Action.BLOCK, "reasons": (_refused(refusals[-1]), *decision.reasons)}
        )
    if grant := next((one for one in found if covers(one, likeness) and (in_host or not one.in_host)), None):
        return _allowed(decision, grant)
    return decision


def as_asked(reason: Mapping[str, Any]) -> Action:
    """The action of a logged reason, had nobody answered before."""
    return Action.ESCALATE if reason.get("grant") else Action(reason["action"])


def _refused(refusal: Grant) -> Reason:
    said = f" They said: {refusal.note}" if refusal.note else ""
    return Reason(
        code="rejected",
        action=Action.BLOCK,
        message=f"The same call was rejected at {refusal.created[11:16]} UTC, so nobody is asked again for now.{said}",
        grant=refusal.id,
        remedy=f"`guardrail grants revoke {refusal.id}` takes the rejection back.",
    )


def _allowed(decision: Decision, grant: Grant) -> Decision:
    granted = Reason(
        code="granted",
        action=Action.ALLOW,
        message=f"{grant.by or 'A reviewer'} allowed {ALLOWS[grant.kind]} (grant {grant.id}).",
        grant=grant.id,
        remedy=f"`guardrail grants revoke {grant.id}` has it asked about again.",
    )
    reasons = granted, *(reason for reason in decision.reasons if reason.action is Action.ALLOW)
    steps = tuple(step.model_copy(update={"action": Action.ALLOW}) for step in decision.steps)
    return decision.model_copy(update={"action": Action.ALLOW, "reasons": reasons, "steps": steps})
