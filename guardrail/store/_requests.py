"""Requests for approval. Each change to one is written together with its event in the log."""

import contextlib
import json
import re
import time
from collections.abc import Callable, Collection, Iterator
from datetime import timedelta
from typing import Any, Literal, NamedTuple

from .._types import Approval, ApprovalRequest, Need
from ._database import Row, Transaction, stamp
from ._deliveries import announce, tell_answer, will_not_expire
from ._log import WHAT, Log
from ._review import Edit, Review, Sender, Unanswerable, Vote
from ._tokens import owner_of
from ._watcher import Watcher, is_held

_WHAT = "the approvals"
_OPEN = "state IN ('pending', 'approved')"
_WAITING = "FROM guardrail_requests WHERE state = 'pending' AND queued AND expires > :now"

# The last two are never stored: the deadline makes one, and the other is an allowed call going on after a pause.
State = Literal["pending", "approved", "paused", "rejected", "claimed", "closed", "expired", "resumed"]


class RequestSettings(NamedTuple):
    """How a call's request is kept, and found again."""

    binding: str  # A digest of the requester and all that was judged.
    key: str | None  # Under which another attempt at the same call finds it.
    resumable: bool  # The key outlives the request, so that a replay is refused.
    queued: bool  # It is offered to reviewers.
    timeout_s: float
    anew: bool = False  # An ended request under the key is an earlier call's.
    steady: str = ""  # The binding, less the counters and clocks of the context.
    receiver: str | None = None  # Of the webhook that is to tell of it.


class RequestStatus(NamedTuple):
    id: str
    state: State
    binding: str
    request: ApprovalRequest | None  # None once it is pruned, and for an allowed call that has paused.
    answer: Approval | None
    announced: bool  # Its webhook was delivered.
    review: Review = Review()
    created: str = ""
    gone: bool = False  # Its call has waited for it, and does so no longer.
    cut: bool = False  # It has ended, and has lost the ends of its long values.

    @property
    def lacking(self) -> list[Need]:
        """The approvals from particular people, or from several, that it has yet to get."""
        return self.review.lacking(self.review.standing(self.request).decision.needs) if self.request else []

    def expect_revision(self, seen: int) -> None:
        if seen != self.review.revision:
            raise Unanswerable("The call has been edited. Read it again, and answer that revision.", "changed")


class _Waiter:
    """Holds a request for as long as it is waited for."""


class Requests:
    def __init__(self, log: Log) -> None:
        self._log, self._database = log, log.database
        self._watcher = Watcher(log.database)

    def record(
        self,
        id_: str,
        body: dict[str, Any],
        settings: RequestSettings,
        request: ApprovalRequest | None,
        holder: object = None,
    ) -> RequestStatus | None:
        """Record a decision, with its request if it has one. If the call has a request already, return that instead.

        A call with no ids shares its key with every identical call, so it names a `holder`. While that object and its
        process live, the request is this call's alone.
        """
        with self._database.writing(WHAT) as transaction:
            found = self._take_up(transaction, settings, allowed=body["action"] == "allow")
            if not found:
                if request:
                    deadline = transaction.now + timedelta(seconds=settings.timeout_s)
                    request = request.model_copy(update={"expires_at": deadline})
                    body = {**body, "expires_at": stamp(deadline)}
                    row = _new_row(transaction, id_, "pending", settings)
                    row |= {} if holder is None else {"key": None, "retry_key": settings.key}
                    row["request"] = json.dumps(request.model_dump(mode="json"))
                    review = Review(owner=owner_of(transaction, request.requester))
                    transaction.insert("guardrail_requests", row | {"review": _stored(review)})
                    found = RequestStatus(id_, "pending", settings.binding, request, None, False, review)
                self._log.append(transaction, id_, "decision", body["action"], body)
            if found and holder is not None:
                self._watcher.hold(transaction, found.id, holder)
            if found and found.request and found.state == "pending" and settings.receiver and not found.announced:
                announce(transaction, settings.receiver, found.request)
        return found

    def _take_up(self, transaction: Transaction, settings: RequestSettings, *, allowed: bool) -> RequestStatus | None:
        """What an attempt continues from, or None if it is to be recorded as a new call."""
        for earlier in _earlier(transaction, settings):
            if _decides(earlier, settings):
                return earlier
            if earlier.state == "paused" and not earlier.answer:
                transaction.run("DELETE FROM guardrail_requests WHERE id = :id", id=earlier.id)
                if allowed and earlier.binding in (settings.binding, settings.steady):
                    self._log.append(transaction, earlier.id, "resume", "resumed", {})
                    return earlier._replace(state="resumed")
                failure = {"status": "failed", "error": "It changed while it was paused."}
                self._log.append(transaction, earlier.id, "outcome", "failed", failure)
            else:
                if earlier.state == "expired":
                    self._close(transaction, earlier, {"cause": "expired", "error": None})
                _update(transaction, earlier.id, key=None, retry_key=None)
        return None

    def continues(self, transaction: Transaction, settings: RequestSettings) -> bool:
        """Whether an attempt with these settings would find a request, which then decides."""
        return any(_decides(earlier, settings) for earlier in _earlier(transaction, settings))

    def paused(self, transaction: Transaction, settings: RequestSettings) -> str | None:
        """The id of the call that an attempt with these settings would go on with."""
        same = "SELECT id FROM guardrail_requests WHERE key = :key AND state = 'paused'"
        found: str | None = transaction.value(
            f"{same} AND (answer IS NOT NULL OR binding = :steady)", key=settings.key, steady=settings.steady
        )
        return found

    def get(self, typed: str) -> RequestStatus:
        """By its id, or by enough of its start."""
        # Ids are 32 hexadecimal digits, and a range can use their index.
        start, found = typed.strip().lower(), []
        with self._database.reading(_WHAT) as view:
            if view and re.fullmatch("[0-9a-f]+", start):
                between = "SELECT * FROM guardrail_requests WHERE id BETWEEN :first AND :last LIMIT 2"
                rows = view.rows(between, first=start.ljust(32, "0"), last=start.ljust(32, "f"))
                found = [_status(view, row) for row in rows]
        if len(found) != 1:
            raise Unanswerable(f"{typed:.40}: {'several requests start with that' if found else 'no such request'}.")
        return found[0]

    def pending(self) -> list[ApprovalRequest]:
        """Those that a reviewer can answer, oldest first, each with any edit that stands."""
        return [one.review.standing(one.request) for one in self.listed() if one.request]

    def listed(self, count: int = 2**31, also: Collection[str] = ()) -> list[RequestStatus]:
        """The oldest that wait, and those in `also` whatever has become of them. All are oldest first."""
        with self._database.reading(_WHAT) as view:
            if not view:
                return []
            oldest = f"SELECT id {_WAITING} ORDER BY created, id LIMIT {count:d}"
            both = f"SELECT * FROM ({oldest}) AS oldest UNION SELECT id FROM guardrail_requests WHERE id IN :also"
            chosen = f"SELECT * FROM guardrail_requests WHERE id IN ({both}) AND queued ORDER BY created, id"
            return [_status(view, row) for row in view.rows(chosen, now=stamp(view.now), also=list(also))]

    def count_pending(self) -> int:
        with self._database.reading(_WHAT) as view:
            return int(view.value(f"SELECT count(*) {_WAITING}", now=stamp(view.now))) if view else 0

    def wait(self, id_: str, timeout_s: float | None = None) -> RequestStatus:
        """The request, once it is no longer pending or the time is up. A wait that is given up leaves it open."""
        started, _waiter = time.monotonic(), self._attend(id_) if timeout_s is None else None
        while (found := self.get(id_)).state == "pending" and (left := _left(timeout_s, started)) != 0:
            with self._watcher.watching(found.id) as change, contextlib.suppress(TimeoutError):
                change.result(left)
        return found

    async def wait_async(self, id_: str, timeout_s: float | None = None) -> RequestStatus:
        """`wait`, with no thread taken up meanwhile."""
        import asyncio  # Late: a command that never awaits should not pay for it.

        started, _waiter = time.monotonic(), await asyncio.to_thread(self._attend, id_) if timeout_s is None else None
        while (found := await asyncio.to_thread(self.get, id_)).state == "pending" and (
            left := _left(timeout_s, started)
        ) != 0:
            with self._watcher.watching(found.id) as change, contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await asyncio.wrap_future(change)
        return found

    def _attend(self, id_: str) -> object:
        """Until the returned object or this process ends, reviewers see that the call waits."""
        with self._database.writing(_WHAT, durable=False) as transaction:
            waiter = self._watcher.holder(id_) or _Waiter()
            if _update(transaction, id_, "state = 'pending'", awaited=True):
                self._watcher.hold(transaction, id_, waiter)
        return waiter

    def expect(self, id_: str, within_s: float) -> None:
        """For a call that asks from elsewhere. It has gone unless it asks again within that time."""
        with self._database.writing(_WHAT, durable=False) as transaction:
            until = stamp(transaction.now + timedelta(seconds=within_s))
            _update(transaction, id_, _OPEN, awaited=True, holder="elsewhere", held_until=until)

    def leave(self, id_: str) -> None:
        """The call has stopped for now. Its next attempt takes the request up."""
        with self._database.writing(_WHAT, durable=False) as transaction:
            _update(transaction, id_, awaited=False, holder=None, held_until=None)

    def answer(
        self,
        id_: str,
        approval: Approval,
        via: str,
        sender: Sender = Sender(),  # noqa: B008 - a tuple
        edit: Edit | None = None,
        also: Callable[[Transaction, Approval], dict[str, Any]] | None = None,
    ) -> RequestStatus:
        """Count an answer. One rejection ends a request, and withdraws any approval that is not yet claimed.

        The answer is stored as it is given: `approvals.give_answer` checks and redacts it first. `also` makes a change
        that stands or falls with the answer that settles the request, and returns what the log says of it.
        """
        with self._database.writing(WHAT) as transaction:
            found = _find(transaction, id_, "queued" if sender.outside else "true")
            if not found or not found.request:
                raise Unanswerable(f"{id_:.40}: no such request is waiting for a reviewer.")
            if found.review.sent(approval.by, sender.key):
                return found
            _check(found, found.request, approval, sender, edit)
            given = approval.model_dump(include={"by", "approved", "note", "teach", "known"})
            given |= {"via": via, "time": stamp(transaction.now), "key": sender.key}
            given |= {"groups": sender.groups, "owner": sender.owner}
            vote = Vote(**given, edited=bool(edit))
            found = found._replace(review=found.review.with_vote(vote, edit))
            body: dict[str, Any] = {"via": via} | {name: given[name] for name in ("groups", "owner") if given[name]}
            _update(transaction, id_, review=_stored(found.review))
            if approval.approved and found.lacking:
                body |= approval.model_dump(mode="json") | {"partial": True}
                self._log.append(transaction, id_, "approval", "partial", body)
            else:
                agreed = found.review.agreed(approval) if approval.approved else approval
                found = self._settle(transaction, found, agreed, body | (also(transaction, agreed) if also else {}))
        self._watcher.wake(id_)
        return found

    def _settle(
        self, transaction: Transaction, found: RequestStatus, answer: Approval, body: dict[str, Any]
    ) -> RequestStatus:
        state: Literal["approved", "rejected"] = "approved" if answer.approved else "rejected"
        stored, approvers = answer.model_dump(mode="json"), found.review.approvers
        _update(transaction, found.id, state=state, answer=json.dumps(stored))
        named = {"approvers": approvers} if len(approvers) > 1 else {}
        self._log.append(transaction, found.id, "approval", state, stored | body | named)
        news = {name: stored[name] for name in ("approved", "by", "note")} | {"approvers": approvers}
        tell_answer(transaction, found.id, state, news | {"edited": answer.args is not None, "via": body["via"]})
        if not answer.approved:
            will_not_expire(transaction, found.id)
        return found._replace(state=state, answer=answer)

    def claim(self, id_: str, body: dict[str, Any]) -> RequestStatus | None:
        """Use up an approval. Return None if this caller got it, and else the request as it stands."""
        with self._database.writing(WHAT) as transaction:
            found = _find(transaction, id_)
            if found is None or found.state not in ("approved", "paused"):
                return found or RequestStatus(id_, "closed", "", None, None, True)
            self._end(transaction, id_, "claimed")
            will_not_expire(transaction, id_)
            if found.state == "paused":
                self._log.append(transaction, id_, "resume", "resumed", {})
            else:
                self._log.append(transaction, id_, "claim", "claimed", body)
        return None

    def pause(self, id_: str, settings: RequestSettings | None) -> None:
        """Record that a running call waits for its host. One later attempt with that key may go on with it."""
        with self._database.writing(WHAT) as transaction:
            if settings and settings.resumable:
                row = _new_row(transaction, id_, "paused", settings._replace(queued=False, binding=settings.steady))
                if not _update(
                    transaction, id_, **{name: row[name] for name in ("state", "key", "resumable", "expires")}
                ):
                    transaction.insert("guardrail_requests", row)
            self._log.append(transaction, id_, "pause", "paused", {})

    def close(self, id_: str, outcome: dict[str, Any]) -> None:
        """Record that a call with a request will not run, unless another attempt at it has settled that."""
        with self._database.writing(WHAT) as transaction:
            if (found := _find(transaction, id_)) and found.state not in ("claimed", "closed"):
                self._close(transaction, found, outcome)
        self._watcher.wake(id_)

    def _close(self, transaction: Transaction, found: RequestStatus, outcome: dict[str, Any]) -> None:
        self._end(transaction, found.id, "closed")
        _update(transaction, found.id, review=_stored(found.review.model_copy(update=outcome)))
        if outcome["cause"] != "expired":
            will_not_expire(transaction, found.id)
        self._log.append(transaction, found.id, "outcome", "stopped", {"status": "stopped", **outcome})

    def _end(self, transaction: Transaction, id_: str, state: State) -> None:
        transaction.run(
            """UPDATE guardrail_requests SET state = :state, key = CASE WHEN resumable THEN key END,
            retry_key = NULL, holder = NULL, held_until = NULL WHERE id = :id""",
            state=state,
            id=id_,
        )


def _earlier(transaction: Transaction, settings: RequestSettings) -> Iterator[RequestStatus]:
    """The requests under an attempt's key that no other call holds, oldest first."""
    same = "SELECT id, retry_key, holder, held_until FROM guardrail_requests WHERE key = :key OR retry_key = :key"
    for row in transaction.rows(f"{same} ORDER BY created", key=settings.key):
        if not (row["retry_key"] and is_held(transaction, row)) and (earlier := _find(transaction, row["id"])):
            yield earlier


def _decides(earlier: RequestStatus, settings: RequestSettings) -> bool:
    if earlier.state == "paused":
        return bool(earlier.answer)
    return earlier.state not in ("expired", "claimed", "closed") or (settings.resumable and not settings.anew)


def _check(
    found: RequestStatus, request: ApprovalRequest, approval: Approval, sender: Sender, edit: Edit | None
) -> None:
    if found.state != "pending" and (found.state != "approved" or approval.approved):
        by = f" by {found.answer.by}" if found.answer and found.answer.by else ""
        ran = f"was approved{by}, and has run"
        words = {"expired": "has expired", "closed": "is closed", "claimed": ran, "paused": ran}
        state = "rejected" if found.answer and not found.answer.approved else found.state
        raise Unanswerable(f"{found.id}: the request {words.get(state, f'was {state}{by} already')}.")
    if approval.approved:
        found.expect_revision(sender.revision)
        if objection := found.review.objection(request, approval.by, sender, edit):
            raise objection


def _stored(review: Review) -> str:
    return json.dumps(review.model_dump(mode="json"))


def _left(timeout_s: float | None, started: float) -> float | None:
    return None if timeout_s is None else max(0, started + timeout_s - time.monotonic())


def _new_row(transaction: Transaction, id_: str, state: State, settings: RequestSettings) -> Row:
    row: Row = {name: getattr(settings, name) for name in ("binding", "key", "resumable", "queued")}
    row |= {"id": id_, "state": state, "announced": False, "request": "{}", "created": stamp(transaction.now)}
    return row | {"expires": stamp(transaction.now + timedelta(seconds=settings.timeout_s))}


def _update(transaction: Transaction, id_: str, condition: str = "true", /, **columns: object) -> int:
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    return transaction.run(f"UPDATE guardrail_requests SET {changes} WHERE id = :id AND {condition}", id=id_, **columns)


def _find(transaction: Transaction, id_: str, condition: str = "true") -> RequestStatus | None:
    if not id_.isalnum():  # A driver would fail on a NUL or a lone surrogate.
        return None
    row = transaction.row(f"SELECT * FROM guardrail_requests WHERE id = :id AND {condition}", id=id_)
    return _status(transaction, row) if row else None


def _status(transaction: Transaction, row: Row) -> RequestStatus:
    is_open = row["state"] in ("pending", "approved") or (row["state"] == "paused" and row["answer"])
    state: State = "expired" if is_open and row["expires"] <= stamp(transaction.now) else row["state"]
    request = ApprovalRequest.model_validate(fields) if (fields := json.loads(row["request"])) else None
    answer = Approval.model_validate(json.loads(row["answer"])) if row["answer"] else None
    # The last release stored one answer, and no review of it.
    votes = (Vote(by=answer.by, approved=answer.approved, note=answer.note),) if answer else ()
    review = Review.model_validate(json.loads(row["review"])) if row.get("review") else Review(votes=votes)
    gone = state in ("pending", "approved") and bool(row.get("awaited")) and not is_held(transaction, row)
    cut = not row.get("whole", True) and "[cut: " in row["request"]
    rest = bool(row["announced"]), review, row["created"], gone, cut
    return RequestStatus(row["id"], state, row["binding"], request, answer, *rest)
