"""A call that a coding agent's host will run: what its hook answers, and the end of its record."""

from typing import Any, Literal, NamedTuple

from ._guard import Guard, with_approver
from ._types import Action, ApprovalRequest, Blocked, Call, Decision
from .approvals import QueueApprover
from .grants import after_host_approval
from .store import Handed, Store, close_handed, wanted

Word = Literal["allow", "ask", "deny"] | None


class Handing(NamedTuple):
    ticket: str
    conversation: str | None
    call_id: str | None
    asks: bool  # Whether the host would put an `ask` before a person.
    inbox: str  # Where a queued call is answered, as in "the inbox".
    command: str | None = None  # That approves one too, with ID for its request.
    requester: str | None = None


def hand_over(guard: Guard, call: Call, how: Handing) -> tuple[Word, str, Decision]:
    """Record the call. "allow" means that it is routine, and None that it may run."""
    # From the queue, it is a retry with another id that claims the answer.
    guard, call_id = (guard, how.call_id) if how.asks else (with_approver(guard, QueueApprover()), None)
    ids: dict[str, Any] = {"conversation": how.conversation, "run_id": how.conversation, "call_id": call_id}
    permit = guard.authorize(call.tool, call.args, cwd=call.cwd, requester=how.requester, **ids)
    try:
        if not how.asks and (request := permit.open()) and not permit.answered:
            return "deny", _how_to_approve(request, how), permit.decision
        permit.hand_over(how.ticket)  # It queues a call that names its approvers, whoever would ask.
    except Blocked as blocked:
        return "deny", str(blocked), blocked.decision
    decision = permit.decision
    if guard.shadow or permit.answered:
        return None, "", decision
    if decision.action is Action.ALLOW:
        why = next((reason.message for reason in decision.reasons if reason.grant), "The guard found it routine.")
        return "allow", why, decision
    return "ask" if how.asks else "deny", decision.explanation, decision


class Ending(NamedTuple):
    ticket: str
    host: str
    refused: bool  # The host itself did not let the call run.
    error: str | None  # With its secrets replaced.
    elapsed_ms: float | None
    interrupted: bool  # The person stopped it, which takes back their yes for the next time.


def close(store: Store, run_id: str | None, ending: Ending, by: str) -> Handed | None:
    """If the host had asked, it was `by` who approved."""
    status = "stopped" if ending.refused else "failed" if ending.error else "succeeded"
    details = {"error": ending.error, "elapsed_ms": ending.elapsed_ms}
    details |= {"cause": "rejected"} if ending.refused else {}
    handed = close_handed(store.log, run_id, ending.ticket, status, details, by=by, via=ending.host)
    if handed and ending.interrupted:
        return handed._replace(approved=False, reviewed=False)
    if handed and handed.approved:
        after_host_approval(store, handed.id, by, ending.host)
    return handed


def _how_to_approve(request: ApprovalRequest, how: Handing) -> str:
    start, id_ = f"This call did not run: it needs a person's approval. {request.decision.explanation}", request.id[:12]
    if needs := request.decision.needs:
        way = f"Tell the user that its request, {id_}, needs {wanted(needs)} in {how.inbox}."
    elif how.command:
        command = how.command.replace("ID", id_, 1)
        way = f"Ask the user to answer in {how.inbox}, or to run `{command}` in their own terminal."
    else:
        way = f"Tell the user that its request, {id_}, waits for a reviewer in {how.inbox}."
    return f"{start} {way} Then make the same call again."
