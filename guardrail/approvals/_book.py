"""Requests for approval, in the store. Each change to one is written together with its event in the log."""

import json
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sql

from .._types import Approval, ApprovalRequest
from ..audit._log import AuditLog, Entry
from ..audit._records import starts_id
from ..reading import Limits, OverLimit, Redactor, to_plain
from ..store._location import stamp
from ..store._tables import EVENTS, REQUESTS
from ._edit import BadEdit, check_edit
from ._terms import State, Stored, Terms, Unanswerable

_WHAT = "the approvals"


class Book:
    def __init__(self, log: AuditLog) -> None:
        self.log = log

    def record(
        self, id_: str, body: dict[str, Any], terms: Terms | None, asked: ApprovalRequest | None
    ) -> Stored | None:
        """Record a decision, with its request if it has one. If the call has a request already, return that instead."""
        with self.log.entry() as entry:
            if terms and terms.key and (earlier := _take_up(entry, terms, allowed=body["action"] == "allow")):
                return earlier
            if terms and asked:
                asked = asked.model_copy(update={"expires_at": entry.now + timedelta(seconds=terms.timeout_s)})
                body = {**body, "expires_at": stamp(asked.expires_at)}
                row = {name: getattr(terms, name) for name in ("binding", "key", "resumable", "queued")}
                row |= {"id": id_, "state": "pending", "created": stamp(entry.now), "expires": body["expires_at"]}
                entry.connection.execute(
                    REQUESTS.insert(), {**row, "request": json.dumps(asked.model_dump(mode="json"))}
                )
            entry.append(id_, "decision", body["action"], body)
        return Stored(id_, "pending", terms.binding, asked, None, False) if terms and asked else None

    def get(self, typed: str) -> Stored:
        """By its id, or by enough of its start."""
        found = self._select(lambda _: starts_id(REQUESTS.c.id, typed), 2)
        if len(found) != 1:
            raise Unanswerable(f"{typed:.40}: {'several requests start with that' if found else 'no such request'}.")
        return found[0]

    def pending(self, count: int | None = None) -> list[ApprovalRequest]:
        """Those that a reviewer can answer, oldest first."""
        found = self._select(_waiting, count)
        return [one.request for one in found if one.request]

    def count_pending(self) -> int:
        with self.log.database.reading(_WHAT, REQUESTS) as connection:
            if connection is None:
                return 0
            return (
                connection.scalar(sql.select(sql.func.count()).where(_waiting(self.log.database.now(connection)))) or 0
            )

    def _select(self, at: Callable[[datetime], sql.ColumnElement[bool]], count: int | None) -> list[Stored]:
        with self.log.database.reading(_WHAT, REQUESTS) as connection:
            if connection is None:
                return []
            now = self.log.database.now(connection)
            query = sql.select(REQUESTS).where(at(now))
            return [_stored(row, now) for row in connection.execute(query.order_by(REQUESTS.c.created).limit(count))]

    def answer(self, id_: str, approval: Approval, via: str, redactor: Redactor, *, as_reviewer: bool = False) -> None:
        """The first answer counts, except that a rejection withdraws an approval that is not yet claimed."""
        approval = _storable(approval, redactor)
        with self.log.entry() as entry:
            found = _one(
                entry.connection, entry.now, REQUESTS.c.id == id_, *([REQUESTS.c.queued] if as_reviewer else [])
            )
            if not found or not found.request:
                raise Unanswerable(f"{id_:.40}: no such request is waiting for a reviewer.")
            if found.state != "pending" and (found.state != "approved" or approval.approved):
                by = f" by {found.answer.by}" if found.answer and found.answer.by else ""
                words = {"expired": "has expired", "closed": "is closed", "claimed": f"was approved{by}, and has run"}
                raise Unanswerable(f"{id_}: the request {words.get(found.state, f'was {found.state}{by} already')}.")
            if approval.args is not None:
                check_edit(found.request.args, approval.args)
            state, answer = "approved" if approval.approved else "rejected", approval.model_dump(mode="json")
            entry.connection.execute(REQUESTS.update().filter_by(id=id_).values(state=state, answer=json.dumps(answer)))
            entry.append(id_, "approval", state, {**answer, "via": via})

    def claim(self, id_: str, body: dict[str, Any]) -> Stored | None:
        """Use up an approval. Return None if this caller got it, and else the request as it stands."""
        with self.log.entry() as entry:
            found = _one(entry.connection, entry.now, REQUESTS.c.id == id_)
            if found is None or found.state not in ("approved", "paused"):
                return found or Stored(id_, "closed", "", None, None, True)
            _end(entry, id_, "claimed")
            if found.state == "paused":
                entry.append(id_, "resume", "resumed", {})
            else:
                entry.append(id_, "claim", "claimed", body)
        return None

    def pause(self, id_: str, terms: Terms | None) -> None:
        """Record that a running call waits for its host. One later attempt with that key may go on with it."""
        with self.log.entry() as entry:
            if terms and terms.resumable:
                deadline = stamp(entry.now + timedelta(seconds=terms.timeout_s))
                row = {"state": "paused", "key": terms.key, "resumable": True, "expires": deadline}
                if not entry.connection.execute(REQUESTS.update().filter_by(id=id_).values(row)).rowcount:
                    row |= {"id": id_, "binding": terms.binding, "queued": False, "created": stamp(entry.now)}
                    entry.connection.execute(REQUESTS.insert(), {**row, "request": "{}"})
            entry.append(id_, "pause", "paused", {})

    def close(self, id_: str, outcome: dict[str, Any]) -> None:
        """Record that a call with a request will not run, unless another attempt at it has settled that."""
        with self.log.entry() as entry:
            found = _one(entry.connection, entry.now, REQUESTS.c.id == id_)
            if found and found.state not in ("claimed", "closed"):
                _close(entry, id_, outcome)

    def finish(self, id_: str, status: str, outcome: dict[str, Any], *, once: bool = False) -> bool:
        with self.log.entry() as entry:
            events = sql.select(EVENTS.c.event).filter_by(call=id_)
            if once and "outcome" in entry.connection.scalars(events):
                return False
            entry.append(id_, "outcome", status, {"status": status, **outcome})
        return True

    def mark_announced(self, id_: str) -> None:
        with self.log.database.writing(_WHAT) as connection:
            connection.execute(REQUESTS.update().filter_by(id=id_).values(announced=True))


def _take_up(entry: Entry, terms: Terms, *, allowed: bool) -> Stored | None:
    """What an attempt continues from, or None if it is to be recorded as a new call."""
    if not (earlier := _one(entry.connection, entry.now, REQUESTS.c.key == terms.key)):
        return None
    if earlier.state == "paused" and not earlier.answer:
        entry.connection.execute(REQUESTS.delete().filter_by(id=earlier.id))
        if allowed and earlier.binding == terms.binding:
            entry.append(earlier.id, "resume", "resumed", {})
            return earlier._replace(state="resumed")
        entry.append(earlier.id, "outcome", "failed", {"status": "failed", "error": "It changed while it was paused."})
        return None
    if earlier.state not in ("expired", "claimed", "closed") or (terms.resumable and not terms.anew):
        return earlier
    if earlier.state == "expired":
        _close(entry, earlier.id, {"cause": "expired", "error": None})
    entry.connection.execute(REQUESTS.update().filter_by(id=earlier.id).values(key=None))
    return None


def _waiting(now: datetime) -> sql.ColumnElement[bool]:
    return (REQUESTS.c.state == "pending") & REQUESTS.c.queued & (REQUESTS.c.expires > stamp(now))


def _one(connection: sql.Connection, now: datetime, *conditions: sql.ColumnElement[bool]) -> Stored | None:
    rows: Sequence[sql.Row[Any]] = connection.execute(sql.select(REQUESTS).where(*conditions)).all()
    return _stored(rows[0], now) if rows else None


def _stored(row: sql.Row[Any], now: datetime) -> Stored:
    open_ = row.state in ("pending", "approved") or (row.state == "paused" and row.answer)
    late = open_ and row.expires <= stamp(now)
    fields = json.loads(row.request)
    request = ApprovalRequest.model_validate(fields) if fields else None
    answer = Approval.model_validate(json.loads(row.answer)) if row.answer else None
    return Stored(row.id, "expired" if late else row.state, row.binding, request, answer, row.announced)


def _end(entry: Entry, id_: str, state: State) -> None:
    key = sql.case((REQUESTS.c.resumable, REQUESTS.c.key), else_=None)
    entry.connection.execute(REQUESTS.update().filter_by(id=id_).values(state=state, key=key))


def _close(entry: Entry, id_: str, outcome: dict[str, Any]) -> None:
    _end(entry, id_, "closed")
    entry.append(id_, "outcome", "stopped", {"status": "stopped", **outcome})


def _storable(approval: Approval, redactor: Redactor) -> Approval:
    try:
        args = to_plain(approval.args, Limits())
    except OverLimit as error:
        raise BadEdit(f"The edit cannot be used: {error}.") from None
    if redactor.value(args) != args:
        raise BadEdit("The edit holds a secret, which would be stored. Leave REDACTED where it stands.")
    texts = {name: getattr(approval, name) for name in ("by", "note")}
    return approval.model_copy(update={"args": args, **{name: redactor.brief(text) for name, text in texts.items()}})
