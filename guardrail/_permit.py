"""Leave to run one call: record it, wait for its answer, run it, and record how it ended.

Every change of state is here. What it takes to answer and claim a request is in `_request.py`.
"""

import contextlib
import enum
import hashlib
import json
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from types import TracebackType
from typing import Any, NamedTuple, NoReturn, Self, TypeVar

from ._controls import budgeted, for_the_record, halted
from ._events import emit, trace_decision
from ._once import compared, with_reasons
from ._pipeline import Judgement, Pipeline
from ._request import Judging, Request, Stop, why_blocked
from ._threads import off_loop, off_loop_to_the_end
from ._types import (
    Action,
    Approval,
    ApprovalRequest,
    Approver,
    Blocked,
    Call,
    Cause,
    Decision,
    Reason,
    Situation,
    worded,
)
from .approvals import (
    BadEdit,
    Courier,
    Expired,
    QueueApprover,
    Schema,
    TerminalApprover,
    ask,
    ask_async,
    kept_schema,
)
from .conversation import History
from .grants import Likeness, answered_before
from .policy import Policy, steady
from .reading import as_stated
from .store import RequestSettings, RequestStatus, Store, Transaction

Result = TypeVar("Result")
_MOST_HELD = 100  # Of a stream's items, before they go to the conversation.


class State(enum.Enum):
    NEW = enum.auto()
    RECORDED = enum.auto()  # Its decision is in the log, and it needs nobody's answer.
    REQUESTED = enum.auto()  # It has a request, which decides from here on.
    RUNNING = enum.auto()
    STOPPED = enum.auto()  # It will not run.
    ENDED = enum.auto()  # It ran, or was left to its host or to another permit.


_NEXT = {
    State.NEW: {State.RECORDED, State.REQUESTED, State.STOPPED, State.ENDED},
    State.RECORDED: {State.RUNNING, State.STOPPED},
    State.REQUESTED: {State.RUNNING, State.STOPPED, State.NEW},  # NEW: there is more to ask about than was approved.
    State.RUNNING: {State.ENDED},
}


class Asking(NamedTuple):
    """What a guard does with an escalated call."""

    approver: Approver | QueueApprover | None
    courier: Courier | None
    timeout_s: float
    shadow: bool  # It asks nobody and stops nothing.


class Ids(NamedTuple):
    requester: str
    call_id: str | None = None
    run_id: str | None = None
    resume_key: str | None = None
    conversation: str | None = None

    def situation(self) -> Situation:
        return Situation(self.requester, self.conversation or "", datetime.now(UTC))


def controlled(
    policy: Policy, judgement: Judgement, ids: Ids, store: Store, transaction: Transaction | None, *, shadow: bool
) -> Judgement:
    """With what the store's budgets and halts say now. Only a writer's transaction makes that last."""
    if judgement.charges:
        judgement = budgeted(policy, judgement, store.budgets.used(judgement.charges, transaction, shadow=shadow))
    halts = store.log.halts(transaction)
    return halted(policy, judgement, halts, ids.requester, ids.conversation) if halts else judgement


class Permit:
    """Leave to run one call, once. Entering it raises `Blocked` unless the call may run."""

    _judgement: Judgement
    _pipeline: Pipeline  # The one that judged it last.
    _why_stopped: tuple[Cause, str]

    def __init__(
        self,
        call: Call,
        ids: Ids,
        latest: Callable[[], Pipeline],
        store: Store,
        asking: Asking,
        history: History | None = None,
        schema: Schema = None,
    ) -> None:
        self._id = os.urandom(16).hex()
        self._args = dict(call.args) if isinstance(call.args, Mapping) else {"input": call.args}
        self._call = call.model_copy(update={"args": self._args}) if isinstance(call.args, Mapping) else call
        self._ids, self._latest, self._store, self._asking = ids, latest, store, asking
        self._schema, self._host_asks = schema, False
        self._on_wait: Callable[[ApprovalRequest], object] = lambda _: None
        self._state = State.NEW
        self._lock = threading.RLock()  # Held over each change of state: a cancelled task's thread may still be at one.
        self._request: Request | None = None
        self._used = self._edited = self._resumed = self._paused = self._asked_again = self._failed = False
        self._error: str | None = None
        self._started = 0.0
        self._history = history
        self._results: list[object] | None = None  # Those given inside the block, until it is left.

    @property
    def id(self) -> str:
        """The call's id in the audit log. An attempt that finds an earlier request takes that one's."""
        return self._id

    @property
    def args(self) -> dict[str, Any]:
        """The arguments that were judged, with any edit. Run these."""
        return self._args

    @property
    def edited(self) -> bool:
        return self._edited

    @property
    def decision(self) -> Decision:
        return self._judgement.decision

    @property
    def answered(self) -> bool:
        """Whether its request had an answer when it was last seen."""
        return bool(self._request and self._request.status.answer)

    @property
    def resumed(self) -> bool:
        """Whether an earlier attempt made its request. If not, no person can have seen it yet."""
        return self._resumed

    def on_wait(self, tell: Callable[[ApprovalRequest], object]) -> None:
        """Have `tell` called if entering has to wait for a person, just before it does."""
        self._on_wait = tell

    def redact(self, text: str) -> str:
        """Replace the secrets in a text about this call, its own among them."""
        return self._judgement.redactor.brief(text) or ""

    def __enter__(self) -> Self:
        self._use()
        approver = self._asking.approver
        try:
            while request := self.open():
                self._tell(request)
                if isinstance(approver, QueueApprover):
                    with self._needing_the_store():
                        self._store.requests.wait(self._id)
                elif approver and not self.answered:
                    self._take_reply(ask(self._with_a_judge(approver), request))
                if self._start(may_ask_again=bool(approver)):
                    break
            else:
                self._start()
        except BaseException as error:
            self._give_up(error)
            raise
        self._results = []
        return self

    async def __aenter__(self) -> Self:
        self._use()
        self._results = []
        approver = self._asking.approver
        try:
            while request := await off_loop(self.open):
                self._tell(request)
                if isinstance(approver, QueueApprover):
                    with self._needing_the_store():
                        await self._store.requests.wait_async(self._id)
                elif approver and not self.answered:
                    await off_loop(self._take_reply, await ask_async(self._with_a_judge(approver), request))
                if await off_loop(lambda: self._start(may_ask_again=bool(approver))):
                    break
            else:
                self._start()
        except BaseException as error:
            await off_loop_to_the_end(self._give_up, error)
            raise
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        results, self._results = self._results or [], None
        if failure := self._error or (isinstance(error, Exception) and str(error)):  # The agent is shown that too.
            results.append({"error": failure})
        self._failed = bool(error or self._error)
        self._remember(*results, ran=not self._paused, ended=not self._paused)
        if self._paused:
            self._move(State.ENDED)
            with self._afterwards():
                self._store.requests.pause(self._id, None if self._asking.shadow else self._settings())
            return
        if error is not None and not isinstance(error, GeneratorExit):  # A generator's reader may stop early.
            self._error = f"{type(error).__name__}: {error}"
        details = {"error": self._judgement.redactor.brief(self._error)}
        elapsed_ms = round((time.perf_counter() - self._started) * 1000, 3)
        self._end("succeeded" if self._error is None else "failed", **details, elapsed_ms=elapsed_ms)

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await off_loop_to_the_end(self.__exit__, kind, error, trace)

    def open(self) -> ApprovalRequest | None:
        """Judge and record, but wait for nobody. Return the call's request if it has one, answered or not.

        For a host that pauses the run and asks in its own way. Raises `Blocked` like entering does.
        """
        with self._lock:
            if self._state is State.STOPPED:
                raise Blocked(self.decision, *self._why_stopped)
            if self._state is State.NEW:
                self._begin()
            elif self._state is State.RECORDED:
                self._heed_new_halts()
            return self._request.status.request if self._request else None

    def prepare(self) -> ApprovalRequest | None:
        """For a host that asks first and runs later, under another permit with the same `resume_key`.

        Make the call's request, if it needs one. Nothing else is recorded, and any refusal is left to that permit.
        """
        self._use()
        started_ns = time.time_ns()
        self._judgement = self._judge(self._args)
        may_ask = self.decision.action is Action.ESCALATE or self._judgement.charges
        if may_ask and self._queued and not self._asking.shadow:
            with contextlib.suppress(Blocked):
                self._record(only_to_ask=True)
                if self._request:
                    self._trace(started_ns)
                    return self._request.status.request
        return None

    def answer(self, approval: Approval, *, via: str) -> None:
        """Record a person's answer that came through the host. Entering the permit then acts on it.

        An approval does not count for the person's own call, or for one that names its approvers: see `answered`.
        """
        if self.open() and self._request:
            with self._needing_the_store():
                self._request.answer(self._judging, approval, via, self._args, self._judgement.redactor)

    def refuse(self, why: str) -> NoReturn:
        """Stop the call for a reason of the host's, instead of entering."""
        self.open()
        self._stop("error", why)

    def start(self) -> None:
        """Instead of entering, for a host that reports the outcome elsewhere. It waits for nobody."""
        self._use()
        self.open()
        self._start()
        self._remember(ran=True)

    def hand_over(self, ticket: str | None = None) -> None:
        """Instead of entering, for a host that runs the call and may never say how it ended.

        A request must have been approved, unedited. With no approver, an escalated call is the host's to ask about,
        unless it names its approvers: then it is left in the queue for its next attempt.
        `ticket` goes into the record, so that a later report in the same run can find it.
        """
        self._use()
        self._host_asks = True
        self.open()
        self._start(editable=False)
        asked = self.decision.action is Action.ESCALATE and not self._request and not self._asking.shadow
        run_id = self._pipeline.redactor.brief(self._ids.run_id, 400)
        self._end("handed over", error=None, **({"ticket": ticket, "asked": asked, "run_id": run_id} if ticket else {}))

    def pause(self, resume_key: str | None = None) -> None:
        """Record, in place of an outcome, that the tool waits for its host, which will run it again under that key."""
        self._paused, self._ids = True, self._ids._replace(resume_key=resume_key or self._ids.resume_key)

    def fail(self, error: str) -> None:
        """Record the outcome as a failure, for a tool that reports its errors without raising."""
        self._error = error

    def result(self, value: Result) -> Result:
        """Tell the conversation what the tool returned, so that later calls can be traced to it. Returns the value.

        Only digests of the values in it are kept. With no conversation, this does nothing.
        """
        if self._state not in (State.RUNNING, State.ENDED) or not hasattr(self, "_judgement"):
            raise RuntimeError("a permit has no result before its call has run")
        if self._results is None:
            self._remember(value, ran=False, ended=True)
        elif self._history and value is not None:  # Leaving the block keeps it, which is done off the event loop.
            self._results.append(value)
            if len(self._results) >= _MOST_HELD:
                held, self._results = self._results, []
                self._remember(*held, ran=False)
        return value

    # NEW -> RECORDED or REQUESTED

    def _begin(self) -> None:
        started_ns = time.time_ns()
        self._judgement = self._judge(self._args)
        try:
            self._record()
        finally:
            self._trace(started_ns)
        if self._is_halted():  # An operator's order is no verdict on trial, so it holds in shadow mode too.
            self._stop("halted")
        if not self._request and not self._asking.shadow:
            if self.decision.action is Action.BLOCK:
                self._stop(*why_blocked(self.decision))
            if self.decision.action is Action.ESCALATE and not self._host_asks:
                self._stop("no_approver")

    def _trace(self, started_ns: int) -> None:
        def about() -> dict[str, Any]:
            call_id, shadow = self._pipeline.redactor.brief(self._ids.call_id, 400), self._asking.shadow
            return {"tool": self._judgement.call.tool, "id": self._id, "call_id": call_id, "shadow": shadow}

        if not self._resumed:  # An earlier attempt has told of this decision.
            trace_decision(started_ns, self.decision, about)

    def _heed_new_halts(self) -> None:
        with self._recording():
            self._judgement = self._controlled(self._judgement._replace(charges=()), None, None)
        if self._is_halted():
            self._stop("halted")

    @property
    def _passed_on(self) -> bool:
        """Whether it goes to the queue only because whoever would be asked cannot speak for its approvers."""
        approver = self._asking.approver
        if self._ids.resume_key is not None or isinstance(approver, QueueApprover):
            return False
        return bool((approver or self._host_asks) and self.decision.action is Action.ESCALATE and self.decision.needs)

    @property
    def _queued(self) -> bool:
        return self._ids.resume_key is not None or isinstance(self._asking.approver, QueueApprover) or self._passed_on

    @property
    def _call_id(self) -> str | None:
        """By which its request is found. An agent that is told to make the call again gives it a new one."""
        return None if self._passed_on else self._ids.call_id

    @property
    def _judging(self) -> Judging:
        return Judging(self._judge, lambda: self._pipeline.policy, self._controlled, self._binding)

    def _judge(self, args: dict[str, Any]) -> Judgement:
        call = self._call if args is self._args else self._call.model_copy(update={"args": args})
        past = self._history.backgrounds if self._history else None
        self._pipeline = self._latest()
        return self._pipeline.judge(call, self._ids.situation(), past, for_the_record=True)

    def _record(self, *, only_to_ask: bool = False) -> None:
        """The budgets are read and spent in the record's own transaction, so no two calls can take the same room."""
        ids = {name: getattr(self._ids, name) for name in ("call_id", "run_id", "requester", "conversation")}
        ids = {name: self._pipeline.redactor.brief(value, 400) for name, value in ids.items()}
        call, shadow, status, likeness = self._judgement.call, self._asking.shadow, None, None
        settings = None if shadow else self._settings(anew=only_to_ask or self._asked_again)
        with self._recording():
            likeness = self._likeness() if self.decision.action is Action.ESCALATE else None
        with self._recording(), self._store.database.writing("the audit log") as transaction:
            if self._is_overtaken():
                self._judgement, likeness = self._judge(self._args), None
            paused = settings and self._judgement.charges and self._store.requests.paused(transaction, settings)
            self._judgement = self._controlled(self._judgement, transaction, paused or None)
            if settings and self._passed_on:  # A budget may just have named its approvers.
                settings = self._settings(anew=settings.anew)
            more = self._ask_once(transaction, likeness, settings) if self.decision.action is Action.ESCALATE else {}
            action = self.decision.action
            if only_to_ask and action is not Action.ESCALATE:
                return
            status = self._write(ids, settings, more)
            if likeness and not shadow and (grant := self.decision.reasons[0].grant):
                self._store.grants.count_use(transaction, grant)
            runs = not self._is_halted() if shadow else action <= (Action.ESCALATE if self._host_asks else Action.ALLOW)
            if runs and not status:
                if self._judgement.charges:
                    self._store.budgets.spend(transaction, self._id, self._judgement.charges, shadow=shadow)
                self._tell_start(counted=shadow or action is Action.ALLOW)
            if action is Action.ESCALATE and not shadow and (status.id == self._id if status else self._host_asks):
                self._tell_stop("unapproved")
        decision = self.decision
        if status and status.id != self._id:
            self._id, self._resumed = status.id, True
        else:
            told = {"action": str(decision.action), "codes": [reason.code for reason in decision.reasons]}
            emit(logging.INFO, "guardrail.decision", **told, id=self._id, tool=call.tool, shadow=shadow, **ids)
        if status and status.state != "resumed":
            self._take_up(status)
        else:
            self._move(State.RECORDED)

    def _likeness(self) -> Likeness:
        return compared(self._pipeline, self._judgement, self._ids.requester, self._ids.conversation)

    def _ask_once(
        self, transaction: Transaction, likeness: Likeness | None, settings: RequestSettings | None
    ) -> dict[str, Any]:
        """Heed a grant or a recent rejection, unless the call has its own request. Return what its record keeps."""
        likeness = with_reasons(likeness or self._likeness(), self._pipeline, self._judgement)
        if not (settings and self._store.requests.continues(transaction, settings)):
            decision = answered_before(self._store, self.decision, likeness, transaction, in_host=self._host_asks)
            self._judgement = self._judgement._replace(decision=decision)
        return {"likeness": likeness._asdict()} if self.decision.action is Action.ESCALATE else {}

    def _write(
        self, ids: dict[str, Any], settings: RequestSettings | None, more: dict[str, Any]
    ) -> RequestStatus | None:
        """With no settings, in shadow mode."""
        call, decision, request = self._judgement.call, self.decision, None
        shown: dict[str, Any] = call.model_dump() | ids | ({} if self._judgement.has_args else {"args": None})
        shown["cwd"] = as_stated(call.cwd)
        body = shown | {"shadow": settings is None} | decision.model_dump(mode="json")
        body |= ({"budgets": for_the_record(charges)} if (charges := self._judgement.charges) else {}) | more
        if settings and decision.action is Action.ESCALATE and (self._asking.approver or self._queued):
            shown["input_schema"] = kept_schema(self._schema, self._judgement.redactor)
            request = ApprovalRequest(id=self._id, decision=decision, expires_at=datetime.now(UTC), **shown)
        if not request and self._store.log.decision(self._id, body, unless_requested=settings and settings.key):
            return None
        assert settings
        holder = self if self._queued and self._call_id is None and self._ids.resume_key is None else None
        return self._store.requests.record(self._id, body, settings, request, holder)

    def _controlled(self, judgement: Judgement, transaction: Transaction | None, earlier: str | None) -> Judgement:
        """A call that goes on from an `earlier` attempt, after a pause, has spent already."""
        if judgement.charges and transaction and earlier and self._store.budgets.has_spent(transaction, earlier):
            judgement = judgement._replace(charges=())
        policy, shadow = self._pipeline.policy, self._asking.shadow
        return controlled(policy, judgement, self._ids, self._store, transaction, shadow=shadow)

    def _take_up(self, status: RequestStatus) -> None:
        """From here on the request decides, even if the call would now be allowed."""
        self._request = Request(self._store, status)
        self._move(State.REQUESTED)
        with self._needing_the_store():
            self._request.expect_to_cover(self._judging, self._judgement)
        if self._asking.courier:
            self._asking.courier.wake()

    def _settings(self, *, anew: bool = False) -> RequestSettings:
        ids, key, context = self._ids, None, self._judgement.call.context
        binding = lasting = self._binding(self._judgement, context)
        if context and (kept := steady(self._pipeline.policy, context)) != context:
            lasting = self._binding(self._judgement, kept)
        if ids.resume_key is not None:
            key = _digest(ids.requester, ids.resume_key)
        elif self._call_id is not None or self._queued:
            key = _digest(lasting, ids.run_id, self._call_id, self._queued)
        resumable, queued, courier = ids.resume_key is not None, self._queued, self._asking.courier
        receiver = courier.receiver if courier and queued else None
        return RequestSettings(binding, key, resumable, queued, self._asking.timeout_s, anew, lasting, receiver)

    def _binding(self, judgement: Judgement, context: Mapping[str, Any]) -> str:
        """What an approval covers. The paths are in it because a link may be moved."""
        steps = judgement.decision.steps
        paths = [[use.model_dump(include={"path", "zone", "access", "whole"}) for use in one.paths] for one in steps]
        return _digest(self._ids.requester, judgement.decision.digest, context, paths)

    # RECORDED or REQUESTED -> RUNNING -> ENDED, and REQUESTED -> NEW

    def _tell(self, request: ApprovalRequest) -> None:
        if self._asking.approver and not self.answered:
            self._on_wait(request)

    def _with_a_judge(self, approver: Approver) -> Approver:
        request, redactor = self._request, self._judgement.redactor
        return request.with_a_judge(self._judging, approver, redactor) if request else approver

    def _take_reply(self, approval: Approval | None) -> None:
        if approval:
            self.answer(approval, via="terminal" if isinstance(self._asking.approver, TerminalApprover) else "callback")

    def _start(self, *, editable: bool = True, may_ask_again: bool = False) -> bool:
        """False if it has become a new call instead, which is yet to be asked about."""
        with self._lock:
            if self._state is State.REQUESTED:
                assert self._request
                if unanswered := self._claim(self._request, editable=editable):
                    if not may_ask_again:
                        self._stop("outdated")
                    self._ask_again(self._request, unanswered)
                    return False
            self._move(State.RUNNING)
            self._started = time.perf_counter()
        return True

    def _claim(self, request: Request, *, editable: bool) -> list[Reason]:
        """Use the approval, unless there are reasons to ask that it did not answer. Return those."""
        with self._needing_the_store():
            conversation = self._pipeline.redactor.brief(self._ids.conversation, 400)
            claim = request.claim(self._judging, self._args, conversation, editable=editable)
        self._judgement = claim.judgement or self._judgement
        if not claim.unanswered:
            self._args, self._edited = claim.args, claim.edited
            with self._afterwards():
                self._tell_start(approved=True)
        return claim.unanswered

    def _ask_again(self, request: Request, unanswered: list[Reason]) -> None:
        with self._needing_the_store():
            request.close_as_outdated(unanswered, self._judgement.redactor)
        self._move(State.NEW)
        self._id, self._request, self._resumed, self._asked_again = os.urandom(16).hex(), None, False, True

    def _end(self, status: str, **details: Any) -> None:
        self._move(State.ENDED)
        with self._afterwards():
            self._store.log.outcome(self._id, status, details)

    # What its conversation hears

    def _remember(self, *results: object, ran: bool, ended: bool = False) -> None:
        if history := self._history:
            (call, decision, redactor, *_), id_ = self._judgement, self._ids.call_id
            with self._afterwards():
                entries = [history.of_call(call, decision, None, approved=self.answered)] if ran else []
                if ended:
                    result, failed = results[0] if results else None, self._failed or bool(self._error)
                    entries += history.before(self._judgement.deed).ended(result, failed=failed, approved=False)
                entries += [history.of_result(call, decision, result, None, redactor) for result in results]
                history.keep(*entries, *history.of_ids(id_, ran=ran, returned=bool(results)))

    def _is_overtaken(self) -> bool:
        """Whether parallel calls have filled its batch since it was judged. Under the writer's lock, that is exact."""
        steps = self.decision.steps
        counted = [step.background for step in steps if step.background and step.background.streak]
        if not (self._history and counted) or any("runaway" in one.facts for one in counted):
            return False
        return self._history.before(self._judgement.deed).runs_away()

    def _tell_start(self, *, counted: bool = True, approved: bool = False) -> None:
        if self._history:
            self._history.before(self._judgement.deed).begin(counted=counted, approved=approved)

    def _tell_stop(self, how: str) -> None:
        if self._history:
            self._history.stopped(self._judgement.deed, self.decision, how)

    # -> STOPPED

    def _is_halted(self) -> bool:
        return any(reason.code == "halted" for reason in self.decision.reasons)

    def _give_up(self, error: BaseException) -> None:
        """The way in was cut short. A request must not be left for someone to approve in vain."""
        cancelled = "The wait for approval was cancelled."
        with self._lock:
            if self._state is State.NEW:
                self._move(State.ENDED)
            elif self._state is State.RUNNING:
                self._end("stopped", cause="error", error=cancelled)
            elif self._state in _NEXT:
                if isinstance(error, Expired):
                    self._stop("expired")
                if isinstance(error, Exception):
                    self._stop("error", f"The approver failed: {self._told(error)}.")
                with contextlib.suppress(Blocked):
                    self._stop("error", cancelled)

    def _stop(self, cause: Cause, detail: str = "", *, record: bool = True) -> NoReturn:
        with self._lock:
            self._why_stopped = cause, detail
            if self._state not in (State.RUNNING, State.ENDED, State.STOPPED):
                self._move(State.STOPPED)
                error = self.redact(detail) if detail and cause != "rejected" else None
                with self._afterwards():
                    if record and self._request:
                        self._store.requests.close(self._id, {"cause": cause, "error": error})
                    elif record:
                        self._store.log.outcome(self._id, "stopped", {"cause": cause, "error": error})
                if cause in ("rejected", "policy"):
                    with self._afterwards():
                        self._tell_stop("rejected" if cause == "rejected" else "blocked")
            raise Blocked(self.decision, cause, detail) from None

    def _move(self, state: State) -> None:
        with self._lock:
            if state not in _NEXT.get(self._state, ()):
                raise RuntimeError(f"a permit that is {self._state.name} cannot become {state.name}")
            self._state = state

    def _use(self) -> None:
        with self._lock:
            if self._used:
                raise RuntimeError("a permit is for one call: call authorize() again")
            self._used = True

    @contextlib.contextmanager
    def _needing_the_store(self) -> Iterator[None]:
        """Act on a request's `Stop`. If the store fails, stop too, but leave the request for the next attempt."""
        try:
            yield
        except Stop as stop:
            self._judgement = stop.judgement or self._judgement
            self._stop(stop.cause, stop.detail, record=stop.record)
        except BadEdit as error:
            self._stop("error", self._told(error))
        except Exception as error:
            self._report(error)
            self._stop("error", self._told(error), record=False)

    def _recording(self) -> contextlib.AbstractContextManager[None]:
        """In shadow mode, not even a failing store stops a call."""
        return self._afterwards() if self._asking.shadow else self._needing_the_store()

    @contextlib.contextmanager
    def _afterwards(self) -> Iterator[None]:
        """For a record that can no longer stop the call. Raising would only lose the tool's result."""
        try:
            yield
        except Exception as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        tool, shadow = self._judgement.call.tool, self._asking.shadow
        emit(logging.ERROR, "guardrail.audit_failed", error=self._told(error), id=self._id, tool=tool, shadow=shadow)

    def _told(self, error: Exception) -> str:
        return self.redact(worded(error))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
