"""One attempt to run a call: record it, find or file its request, claim the approval, record the outcome."""

import contextlib
import hashlib
import json
import logging
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NoReturn

from ._events import emit
from ._pipeline import Judgement, Pipeline
from ._types import Action, Approval, ApprovalRequest, Approver, Blocked, Call, Cause, Decision, GuardrailError
from .approvals import BadEdit, QueueApprover, Webhook, apply_edit, as_shown, give_answer
from .store import RequestSettings, RequestStatus, Store, Unanswerable

_CHANGED = "The call, or a file that it uses, changed while it waited for approval."
_USED = "Its approval was used by an earlier attempt, which may have run. It is not run again."


@dataclass(frozen=True, kw_only=True)
class Services:
    judge: Pipeline
    store: Store
    approver: Approver | QueueApprover | None
    webhook: Webhook | None
    requester: str
    approval_timeout_s: float
    shadow: bool


@dataclass(frozen=True)
class Ids:
    call_id: str | None = None
    run_id: str | None = None
    resume_key: str | None = None


class Attempt:
    """Its methods raise `Blocked` once it is known that the call will not run."""

    decision: Decision
    _judgement: Judgement

    def __init__(self, services: Services, request: Call, ids: Ids) -> None:
        self.id = os.urandom(16).hex()
        self.args = dict(request.args) if isinstance(request.args, Mapping) else {"input": request.args}
        self.edited = self.resumed = False
        self.stored: RequestStatus | None = None  # Its request, as last seen. None if it needs no approval.
        self.services, self._ids = services, ids
        self._request = request.model_copy(update={"args": self.args}) if isinstance(request.args, Mapping) else request
        self._redactor = services.judge.reader.redactor
        self._queued = ids.resume_key is not None or isinstance(services.approver, QueueApprover)

    def open(self, *, host_asks: bool = False) -> None:
        """With `host_asks`, an escalated call that has no approver is not stopped."""
        self._record(self._judge())
        if not self.stored and not self.services.shadow:
            self._stop_if_blocked()
            if self.decision.action is Action.ESCALATE and not host_asks:
                self.stop("no_approver")

    def prepare(self) -> None:
        judgement = self._judge()
        if self.decision.action is Action.ESCALATE and self._queued and not self.services.shadow:
            self._record(judgement, anew=True)

    def _judge(self) -> Judgement:
        self._judgement = self.services.judge.judge(self._request, for_the_record=True)
        self.decision = self._judgement.decision
        return self._judgement

    def _record(self, judgement: Judgement, *, anew: bool = False) -> None:
        services, decision = self.services, judgement.decision
        named = {"call_id": self._ids.call_id, "run_id": self._ids.run_id, "requester": services.requester}
        named = {name: self._redactor.brief(value, 400) for name, value in named.items()}
        event = {"tool": judgement.call.tool, "shadow": services.shadow, **named}
        call = judgement.call.model_dump() | ({} if judgement.has_args else {"args": None})
        body = {**call, **event, **decision.model_dump(mode="json")}
        terms, asked = None if services.shadow else self._terms(judgement)._replace(anew=anew), None
        if decision.action is Action.ESCALATE and (services.approver or self._queued):
            shown = {name: body[name] for name in ApprovalRequest.model_fields if name in body}
            asked = ApprovalRequest(id=self.id, decision=decision, expires_at=datetime.now(UTC), **shown)
        try:
            stored = self._write(body, terms, asked)
        except Exception as error:
            emit(logging.ERROR, "guardrail.audit_failed", error=self._told(error), id=self.id, **event)
            if services.shadow:
                return
            raise Blocked(decision, "error", self._told(error)) from None
        if stored and stored.id != self.id:
            self.id, self.resumed = stored.id, True
        else:
            codes = [reason.code for reason in decision.reasons]
            emit(logging.INFO, "guardrail.decision", action=str(decision.action), codes=codes, id=self.id, **event)
        if stored and terms and stored.state != "resumed":
            self.stored = stored
            self._take_up(stored, terms.binding)

    def _write(
        self, body: dict[str, Any], terms: RequestSettings | None, asked: ApprovalRequest | None
    ) -> RequestStatus | None:
        store = self.services.store
        if not terms:
            store.log.decision(self.id, body)
        elif asked or not store.log.decision(self.id, body, unless_requested=terms.key):
            has_no_id = self._queued and self._ids.call_id is None and self._ids.resume_key is None
            return store.requests.record(self.id, body, terms, asked, holder=self if has_no_id else None)
        return None

    def _terms(self, judgement: Judgement) -> RequestSettings:
        services, ids, binding = self.services, self._ids, self._binding(judgement)
        key = None
        if ids.resume_key is not None:
            key = digest(services.requester, ids.resume_key)
        elif ids.call_id is not None or self._queued:
            key = digest(binding, ids.run_id, ids.call_id, self._queued)
        return RequestSettings(binding, key, ids.resume_key is not None, self._queued, services.approval_timeout_s)

    def _binding(self, judgement: Judgement) -> str:
        paths = [[vars(use) for use in step.paths] for step in judgement.decision.steps]  # A link may be moved.
        return digest(self.services.requester, judgement.decision.digest, judgement.call.context, paths)

    def _take_up(self, stored: RequestStatus, binding: str) -> None:
        """From here on the request decides, even if the call would now be allowed."""
        self._stop_if_ended(stored)
        self._stop_if_blocked()
        if stored.binding != binding:
            self.stop("error", _CHANGED)
        webhook = self.services.webhook
        if webhook and self._queued and stored.request and stored.state == "pending" and not stored.announced:
            webhook.announce(stored.request, lambda: self.services.store.requests.mark_announced(stored.id))

    def wait(self, timeout_s: float | None = None) -> bool:
        """False if the request still waits for an answer when the time is up."""
        with self._store_failures():
            self.stored = self.services.store.requests.wait(self.id, timeout_s)
        return self.stored.state != "pending"

    async def wait_async(self, timeout_s: float | None = None) -> bool:
        with self._store_failures():
            self.stored = await self.services.store.requests.wait_async(self.id, timeout_s)
        return self.stored.state != "pending"

    def answer(self, approval: Approval, via: str) -> None:
        # If someone else was first, or it is too late, the claim finds that out.
        with self._store_failures(), contextlib.suppress(Unanswerable):
            if approval.args is not None and self.stored and self.stored.request:
                edit = as_shown(self.args, self.stored.request.args, approval.args, self._redactor)
                approval = approval.model_copy(update={"args": edit})
            give_answer(self.services.store.requests, self.id, approval, via, self._redactor)
        self.wait(0)

    def claim(self, *, editable: bool = True) -> None:
        self.wait(0)
        assert self.stored
        self._stop_if_ended(stored := self.stored)
        if not stored.answer or not stored.request:
            self.stop("no_approver")
        # While the person thought, a script may have been rewritten.
        judgement = self.services.judge.judge(self._request, for_the_record=True)
        if self._binding(judgement) != stored.binding:
            self.stop("error", _CHANGED)
        args, body = self.args, dict[str, Any]()
        if stored.answer.args is not None:
            if not editable:
                wanted = json.dumps(stored.answer.args)
                self.stop("error", f"The reviewer changed its arguments to {wanted}, which cannot be applied here.")
            with self._store_failures():
                args = apply_edit(self.args, stored.request.args, stored.answer.args)
            judgement = self.services.judge.judge(self._request.model_copy(update={"args": args}), for_the_record=True)
            body = {"args": judgement.call.args, **judgement.decision.model_dump(mode="json")}
        if body or judgement.decision.action is Action.BLOCK:
            self.decision = judgement.decision
            self._stop_if_blocked("It was judged again as edited." if body else "")
        with self._store_failures():
            lost = self.services.store.requests.claim(self.id, body)
        if lost:
            self._stop_if_ended(lost)
            self.stop("error", _USED)
        self.args, self.edited = args, bool(body)

    def _stop_if_blocked(self, detail: str = "") -> None:
        if self.decision.action is Action.BLOCK:
            self.stop("error" if self.decision.reasons[0].code == "error" else "policy", detail)

    def _stop_if_ended(self, stored: RequestStatus) -> None:
        if stored.answer and not stored.answer.approved:
            self.stop("rejected", f"They said: {stored.answer.note}" if stored.answer.note else "")
        if stored.state == "expired":
            self.stop("expired")
        if stored.state in ("claimed", "closed"):
            late = stored.request and stored.request.expires_at <= datetime.now(UTC)
            if stored.state == "closed" and late:
                self.stop("expired")
            self.stop("error", _USED if stored.state == "claimed" else "An earlier attempt at it was stopped.")

    @contextlib.contextmanager
    def _store_failures(self) -> Iterator[None]:
        try:
            yield
        except BadEdit as error:
            self.stop("error", self._told(error))
        except Exception as error:
            # The request is left as it is, for the next attempt.
            emit(logging.ERROR, "guardrail.audit_failed", error=self._told(error), id=self.id)
            raise Blocked(self.decision, "error", self._told(error)) from None

    def stop(self, cause: Cause, detail: str = "") -> NoReturn:
        self.abandon(cause, detail)
        raise Blocked(self.decision, cause, detail) from None

    def abandon(self, cause: Cause, detail: str) -> None:
        outcome: dict[str, Any] = {"cause": cause, "error": detail if detail and cause != "rejected" else None}
        if self.stored:
            self._afterwards(lambda store: store.requests.close(self.id, outcome))
        else:
            self._afterwards(lambda store: store.log.outcome(self.id, "stopped", outcome))

    def finish(self, failure: str | None, elapsed_ms: float) -> None:
        outcome = {"error": self._judgement.redactor.brief(failure), "elapsed_ms": elapsed_ms}
        self._afterwards(
            lambda store: store.log.outcome(self.id, "succeeded" if failure is None else "failed", outcome)
        )

    def pause(self, resume_key: str | None) -> None:
        self._ids = replace(self._ids, resume_key=resume_key or self._ids.resume_key)
        self._afterwards(
            lambda store: store.requests.pause(self.id, None if self.services.shadow else self._terms(self._judgement))
        )

    def hand_over(self) -> None:
        self._afterwards(lambda store: store.log.outcome(self.id, "handed over", {"error": None}))

    def _afterwards(self, write: Callable[[Store], object]) -> None:
        try:
            write(self.services.store)
        except Exception as error:
            # The call is over either way, and raising would only lose its result.
            emit(logging.ERROR, "guardrail.audit_failed", error=self._told(error), id=self.id)

    def _told(self, error: Exception) -> str:
        text = str(error) if isinstance(error, GuardrailError) else f"{type(error).__name__}: {error}"
        return self._redactor.brief(text) or ""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
