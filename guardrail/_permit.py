"""The way of a call after its decision: record it, ask a person, let it run, record the outcome."""

import asyncio
import contextlib
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from types import TracebackType
from typing import TYPE_CHECKING, Any, NoReturn

from ._blocked import Blocked, Cause
from ._decision import Action, Decision
from ._errors import GuardrailError
from ._events import logger
from ._judge import Judge, Request
from .approvals._ask import Expired, ask, ask_async
from .approvals._request import Approval, ApprovalRequest, Approver
from .reading._limits import clean

if TYPE_CHECKING:
    from .audit._log import AuditLog


@dataclass(frozen=True)
class Services:
    judge: Judge
    log: Callable[[], "AuditLog"]
    approver: Approver | None
    approval_timeout_s: float
    shadow: bool


class Permit:
    """Leave to run one call, once. Entering it raises `Blocked` unless the call may run."""

    id: str  # The call's id in the audit log.
    args: dict[str, Any]  # The arguments that were judged. Run these.
    decision: Decision

    def __init__(self, services: Services, request: Request, call_id: str | None, run_id: str | None) -> None:
        self.id = uuid.uuid4().hex
        self.args = dict(request.args) if isinstance(request.args, Mapping) else {"input": request.args}
        self._services = services
        self._request = replace(request, args=self.args) if isinstance(request.args, Mapping) else request
        self._ids = {
            name: None if value is None else str(value) for name, value in (("call_id", call_id), ("run_id", run_id))
        }
        self._unused = [True]
        self._error: str | None = None
        self._started = 0.0

    def fail(self, error: str) -> None:
        """Record the outcome as a failure, for a tool that reports its errors without raising."""
        self._error = error

    def __enter__(self) -> "Permit":
        question = self._open()
        if question and self._services.approver:
            with self._asking():
                approval = ask(self._services.approver, question)
            self._settle(approval)
        self._started = time.perf_counter()
        return self

    async def __aenter__(self) -> "Permit":
        question = await asyncio.to_thread(self._open)
        if question and self._services.approver:
            with self._asking():
                approval = await ask_async(self._services.approver, question)
            await asyncio.to_thread(self._settle, approval)
        self._started = time.perf_counter()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        failure = f"{type(error).__name__}: {error}" if error is not None else self._error
        elapsed_ms = round((time.perf_counter() - self._started) * 1000, 3)
        self._outcome("succeeded" if failure is None else "failed", error=self._shown(failure), elapsed_ms=elapsed_ms)

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await asyncio.shield(asyncio.to_thread(self.__exit__, kind, error, trace))

    def _open(self) -> ApprovalRequest | None:
        """Judge and record. Return the question for a person, if there is one."""
        try:
            self._unused.pop()  # Atomic, so two threads cannot both enter.
        except IndexError:
            raise RuntimeError("a permit is for one call: call authorize() again") from None
        services = self._services
        judgement = services.judge.judge(self._request)
        self.decision = decision = judgement.decision
        event = {"id": self.id, "tool": judgement.call["tool"], "shadow": services.shadow, **self._ids}
        logger().info(
            "guardrail.decision", action=str(decision.action), codes=[r.code for r in decision.reasons], **event
        )
        body = {**judgement.call, **self._ids, "shadow": services.shadow, **decision.model_dump(mode="json")}
        try:
            services.log().append(self.id, "decision", body)
        except Exception as error:
            logger().error("guardrail.audit_failed", error=str(error), **event)
            if not services.shadow:
                raise Blocked(decision, "error", str(error)) from error
        if services.shadow or decision.action is Action.ALLOW:
            return None
        if decision.action is Action.BLOCK:
            self._stop("error" if decision.reasons[0].code == "error" else "policy")
        if services.approver is None:
            self._stop("no_approver")
        return ApprovalRequest(
            id=self.id,
            decision=decision,
            expires_at=datetime.now(UTC) + timedelta(seconds=services.approval_timeout_s),
            **{name: judgement.call[name] for name in ("tool", "args", "cwd", "context")},
        )

    @contextlib.contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except Expired:
            self._stop("expired")
        except Exception as error:
            self._stop("error", f"The approver failed: {self._shown(f'{type(error).__name__}: {error}')}.")
        except BaseException:
            self._outcome("stopped", cause="error", error="The wait for approval was cancelled.")
            raise

    def _settle(self, approval: Approval | None) -> None:
        if approval is None:
            self._stop("no_approver")
        note = self._shown(approval.note)
        try:
            self._services.log().append(self.id, "approval", {**approval.model_dump(), "note": note})
        except GuardrailError as error:
            self._stop("error", str(error))
        if not approval.approved:
            self._stop("rejected", f"They said: {note}" if note else "")
        # While the person thought, a script may have been rewritten or a link moved.
        now = self._services.judge.judge(self._request).decision
        if (now.digest, [s.paths for s in now.steps]) != (self.decision.digest, [s.paths for s in self.decision.steps]):
            self._stop("error", "The call, or a file that it uses, changed while it waited for approval.")

    def _stop(self, cause: Cause, detail: str = "") -> NoReturn:
        self._outcome("stopped", cause=cause, error=detail if cause == "error" else None)
        raise Blocked(self.decision, cause, detail)

    def _outcome(self, status: str, **fields: object) -> None:
        try:
            self._services.log().append(self.id, "outcome", {"status": status, **fields})
        except Exception as error:
            # The call is over either way, and raising would only lose its result.
            logger().error("guardrail.audit_failed", error=str(error), id=self.id)

    def _shown(self, text: str | None) -> str | None:
        return None if text is None else self._services.judge.reader.redactor.text(clean(text[:100_000]))[:1000]
