"""Where one project's events are judged and recorded: here, by a guard of its own."""

import argparse
import hashlib
import json
import shlex
from pathlib import Path
from typing import Any, Protocol

from .. import Action, ApprovalRequest, Blocked, Decision, Guard, QueueApprover
from .._display import user_name
from .._guard import with_approver
from .._pipeline import as_given
from .._types import PolicyError
from ..grants import after_host_approval
from ..store import close_declined, close_handed, find_record, wanted
from ._checkup import of_guard
from ._event import Event
from ._hosts import Verdict
from ._installation import Files


class Desk(Protocol):
    def judge(self, event: Event) -> Verdict:
        """Record a call, and say what becomes of it. "allow" means that it is routine, and None that it may run."""

    def finish(self, event: Event) -> None:
        """Close a call's record, and give its result to the conversation."""

    def hear(self, conversation: str, words: str, answering: str | None) -> None: ...

    def end_turn(self, conversation: str) -> None:
        """The prompts that are still open were not approved."""

    def probe(self, event: Event) -> str:
        """For `doctor`: judge a call that must be stopped, and write nothing. Raise, or say what is in force."""

    def warning(self) -> str | None:
        """What the user has to hear of, though calls are still judged."""

    def is_outdated(self) -> bool: ...

    def close(self) -> None: ...


class LocalDesk:
    def __init__(self, chosen: argparse.Namespace) -> None:
        self._given = {name: getattr(chosen, name) for name in ("policy", "model", "store", "workspace", "shadow")}
        self._guard = Guard(**self._given)
        self._queueing = with_approver(self._guard, QueueApprover())
        self._files = Files([Path(chosen.model, "model.json")] if isinstance(chosen.model, str) else [])

    def judge(self, event: Event) -> Verdict:
        # From the queue, it is a retry with another id that claims the answer.
        guard, call_id = (self._guard, event.call_id) if event.asks else (self._queueing, None)
        ids: dict[str, Any] = {"conversation": event.conversation, "run_id": event.conversation, "call_id": call_id}
        permit = guard.authorize(event.tool, event.args, cwd=event.cwd, **ids)
        try:
            if not event.asks and (request := permit.open()) and not permit.answered:
                return Verdict("deny", how_to_approve(request, self._given["store"]))
            permit.hand_over(self._ticket(event))  # It queues a call that names its approvers, whoever would ask.
        except Blocked as blocked:
            return Verdict("deny", str(blocked))
        if guard.shadow or permit.answered:
            return Verdict(None)
        if permit.decision.action is Action.ALLOW:
            return Verdict("allow", _why_allowed(permit.decision))
        return Verdict("ask" if event.asks else "deny", permit.decision.explanation)

    def finish(self, event: Event) -> None:
        guard, details = self._guard, dict[str, object](error=None, elapsed_ms=event.elapsed_ms)
        if event.error:  # It may quote the call's own secrets.
            judgement = guard.pipeline.judge(as_given(event.tool, event.args, cwd=event.cwd))
            details["error"] = judgement.redactor.brief(event.error)
        status = "stopped" if event.refused else "failed" if event.error else "succeeded"
        details |= {"cause": "rejected"} if event.refused else {}
        run_id, ticket = self._run_id(event.conversation), self._ticket(event)
        handed = close_handed(guard.store.log, run_id, ticket, status, details, by=user_name(), via=event.host.name)
        if handed and handed.approved:
            after_host_approval(guard.store, handed.id, user_name(), event.host.name)
        if event.conversation and not event.refused:
            chat, approved = (
                guard.conversation(event.conversation),
                bool(handed and (handed.approved or handed.reviewed)),
            )
            result = event.error if event.result is None else event.result
            # A command that changes its folder leaves the host in the new one.
            record = handed and find_record(guard.store.log, handed.id)
            cwd, id_ = (record and record["cwd"]) or event.cwd, handed and handed.id
            chat.ran(event.tool, event.args, result, id=id_, cwd=cwd, approved=approved, failed=bool(event.error))

    def hear(self, conversation: str, words: str, answering: str | None) -> None:
        self._guard.conversation(conversation).user(words, answering=answering)

    def end_turn(self, conversation: str) -> None:
        close_declined(self._guard.store.log, self._run_id(conversation) or "")

    def probe(self, event: Event) -> str:
        in_force = of_guard(self._guard)
        if self._guard.check(event.tool, event.args, cwd=event.cwd).action is Action.ALLOW:
            raise PolicyError("the policy lets an agent remove the hook. Take reach-the-hook out of its `disable`.")
        return in_force

    def warning(self) -> str | None:
        if error := self._guard.policy_error:
            return f"The guard's policy does not load: {error} The last good one stays in force for now."
        return None

    def is_outdated(self) -> bool:
        return self._files.has_changed()

    def close(self) -> None:
        self._guard.close()

    def _run_id(self, conversation: str | None) -> str | None:
        return self._guard.pipeline.redactor.brief(conversation, 400)

    def _ticket(self, event: Event) -> str:
        """Keyed, since a bare hash of a call would let anyone test a guess at a secret in it."""
        call = self._guard.store.digest_key.sign(_digest([event.tool, event.args]), keep=True)
        return f"{call[:24]}:{_digest(event.call_id)[:24] if event.call_id else ''}"


def _why_allowed(decision: Decision) -> str:
    return next((reason.message for reason in decision.reasons if reason.grant), "The guard found it routine.")


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def how_to_approve(request: ApprovalRequest, store: str | None) -> str:
    start = f"This call did not run: it needs a person's approval. {request.decision.explanation}"
    if needs := request.decision.needs:
        way = f"Tell the user that its request, {request.id[:12]}, needs {wanted(needs)} in the inbox."
    else:
        # A URL may hold a password.
        where = f" --store {'URL' if '://' in store else shlex.quote(store)}" if store else ""
        command = f"guardrail approvals approve {request.id[:12]}{where}"
        way = f"Ask the user to answer in the inbox, or to run `{command}` in their own terminal."
    return f"{start} {way} Then make the same call again."
