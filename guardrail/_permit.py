"""Leave to run one call, as a context manager, sync or async."""

import contextlib
import time
from collections.abc import Awaitable, Iterator
from types import TracebackType
from typing import Any, NoReturn, TypeVar

from ._attempt import Attempt
from ._threads import off_loop, off_loop_to_the_end
from ._types import Approval, ApprovalRequest, Blocked, Decision
from .approvals import Expired, QueueApprover, TerminalApprover, ask, ask_async

_Answer = TypeVar("_Answer")


class Permit:
    """Leave to run one call, once. Entering it raises `Blocked` unless the call may run."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._approver = attempt, attempt.services.approver
        self._unused = [True]
        self._opened = self._paused = False
        self._resume_key: str | None = None
        self._error: str | None = None
        self._started = 0.0

    @property
    def id(self) -> str:
        """The call's id in the audit log. An attempt that finds an earlier request takes that one's."""
        return self._attempt.id

    @property
    def args(self) -> dict[str, Any]:
        """The arguments that were judged, with any edit. Run these."""
        return self._attempt.args

    @property
    def edited(self) -> bool:
        return self._attempt.edited

    @property
    def decision(self) -> Decision:
        return self._attempt.decision

    @property
    def answered(self) -> bool:
        """Whether its request had an answer when it was last seen."""
        return bool(self._attempt.stored and self._attempt.stored.answer)

    @property
    def resumed(self) -> bool:
        """Whether an earlier attempt made its request. If not, no person can have seen it yet."""
        return self._attempt.resumed

    def prepare(self) -> ApprovalRequest | None:
        """For a host that asks first and runs later, under another permit with the same `resume_key`.

        Make the call's request, if it needs one. Nothing else is recorded, and any refusal is left to that permit.
        """
        self._use()
        with contextlib.suppress(Blocked):
            self._attempt.prepare()
            return self._request
        return None

    def open(self) -> ApprovalRequest | None:
        """Judge and record, but wait for nobody. Return the call's request if it has one, answered or not.

        For a host that pauses the run and asks in its own way. Raises `Blocked` like entering does.
        """
        if not self._opened:
            self._attempt.open()
            self._opened = True
        return self._request

    @property
    def _request(self) -> ApprovalRequest | None:
        return self._attempt.stored.request if self._attempt.stored else None

    def answer(self, approval: Approval, *, via: str) -> None:
        """Record a person's answer that came through the host. Entering the permit then acts on it."""
        if self.open():
            self._attempt.answer(approval, via)

    def refuse(self, why: str) -> NoReturn:
        """Stop the call for a reason of the host's, instead of entering."""
        self.open()
        self._attempt.stop("error", why)

    def hand_over(self) -> None:
        """Instead of entering, for a host that runs the call and never says how it ended.

        A request must have been approved, unedited. With no approver, an escalated call is the host's to ask about.
        """
        self._use()
        if not self._opened:
            self._attempt.open(host_asks=True)
        if self._attempt.stored:
            self._attempt.claim(editable=False)
        self._attempt.hand_over()

    def pause(self, resume_key: str | None = None) -> None:
        """Record, in place of an outcome, that the tool waits for its host, which will run it again under that key."""
        self._paused, self._resume_key = True, resume_key

    def fail(self, error: str) -> None:
        """Record the outcome as a failure, for a tool that reports its errors without raising."""
        self._error = error

    def __enter__(self) -> "Permit":
        self._use()
        if request := self.open():
            if isinstance(self._approver, QueueApprover):
                with self._asking():
                    self._attempt.wait()
            elif self._approver and not self.answered:
                with self._asking():
                    approval = ask(self._approver, request)
                self._note(approval)
            self._attempt.claim()
        self._started = time.perf_counter()
        return self

    async def __aenter__(self) -> "Permit":
        self._use()
        if request := await off_loop(self.open):
            if isinstance(self._approver, QueueApprover):
                await self._asking_async(self._attempt.wait_async())
            elif self._approver and not self.answered:
                await off_loop(self._note, await self._asking_async(ask_async(self._approver, request)))
            await off_loop(self._attempt.claim)
        self._started = time.perf_counter()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        if self._paused:
            self._attempt.pause(self._resume_key)
            return
        failed = error is not None and not isinstance(error, GeneratorExit)  # A reader may stop early.
        failure = f"{type(error).__name__}: {error}" if failed else self._error
        self._attempt.finish(failure, round((time.perf_counter() - self._started) * 1000, 3))

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await off_loop_to_the_end(self.__exit__, kind, error, trace)

    def _use(self) -> None:
        try:
            self._unused.pop()  # Atomic, so two threads cannot both enter.
        except IndexError:
            raise RuntimeError("a permit is for one call: call authorize() again") from None

    def _note(self, approval: Approval | None) -> None:
        if approval:
            self._attempt.answer(approval, "terminal" if isinstance(self._approver, TerminalApprover) else "callback")

    @contextlib.contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._give_up(error)
            raise

    async def _asking_async(self, answer: Awaitable[_Answer]) -> _Answer:
        try:
            return await answer
        except BaseException as error:
            await off_loop_to_the_end(self._give_up, error)
            raise

    def _give_up(self, error: BaseException) -> None:
        if isinstance(error, Blocked) and isinstance(self._approver, QueueApprover):
            return  # The store failed. The request is left for the next attempt.
        if isinstance(error, Expired):
            self._attempt.stop("expired")
        if isinstance(error, Exception):
            cause = self._attempt.services.judge.reader.redactor.brief(f"{type(error).__name__}: {error}")
            self._attempt.stop("error", f"The approver failed: {cause}.")
        self._attempt.abandon("error", "The wait for approval was cancelled.")
