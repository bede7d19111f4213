"""Read the log as one record for each call."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sql

from .._types import Action, GuardrailError
from ..reading import clean
from ..store._alchemy import Database
from ..store._location import stamp
from ..store._tables import EVENTS
from ._chain import FORMAT
from ._log import reading

Record = dict[str, Any]
Outcome = Literal["succeeded", "failed", "stopped", "unknown"]
_PAGE = 500
_LATER = EVENTS.alias("later")


@dataclass(frozen=True, kw_only=True)
class Filter:
    tool: str | None = None
    action: Action | None = None
    run_id: str | None = None
    outcome: Outcome | None = None
    since: datetime | None = None
    until: datetime | None = None
    search: str | None = None  # In any of the call's events, in any letter case.

    def conditions(self) -> list[sql.ColumnElement[bool]]:
        equal = {"event": "decision", "tool": self.tool, "state": self.action, "run_id": self.run_id}
        found = [EVENTS.c[column] == clean(str(value)) for column, value in equal.items() if value]
        found += [EVENTS.c.time >= stamp(self.since)] if self.since else []
        found += [EVENTS.c.time < stamp(self.until)] if self.until else []
        if self.outcome == "unknown":
            # Since approvals are claimed, an escalated call with a deadline and no claim never ran.
            ran = ~_mentions(EVENTS, '"expires_at": "') | _has(_LATER.c.event == "claim")
            found += [~_has(_LATER.c.event == "outcome"), ran]
        elif self.outcome:
            found.append(_has(_LATER.c.event == "outcome", _LATER.c.state == self.outcome))
        if self.search:
            found.append(_has(_mentions(_LATER, json.dumps(self.search)[1:-1]) | (_LATER.c.call == clean(self.search))))
        return found


def _has(*conditions: sql.ColumnElement[bool]) -> sql.ColumnElement[bool]:
    return sql.exists().where(_LATER.c.call == EVENTS.c.call, *conditions)


def _mentions(table: sql.FromClause, text: str) -> sql.ColumnElement[bool]:
    return table.c.body.icontains(text, autoescape=True)


EVERYTHING = Filter()


def records(database: Database, chosen: Filter = EVERYTHING, *, last: int | None = None) -> Iterator[Record]:
    """Oldest first, a page in memory at a time."""
    with reading(database) as connection:
        now, after = database.now(connection), 0
        decisions = sql.select(EVENTS).where(*chosen.conditions())
        if last is not None:
            earlier = decisions.with_only_columns(EVENTS.c.sequence).order_by(EVENTS.c.sequence.desc())
            after = connection.scalar(earlier.offset(last).limit(1)) or 0
        ordered = decisions.order_by(EVENTS.c.sequence).limit(_PAGE)
        while page := connection.execute(ordered.where(EVENTS.c.sequence > after)).all():
            yield from _joined(database, connection, page, now)
            after = page[-1].sequence


def latest(database: Database, chosen: Filter, count: int, before: int | None = None) -> list[Record]:
    """Newest first. `before` is the `sequence` of the last record of the page before."""
    with reading(database) as connection:
        now = database.now(connection)
        query = sql.select(EVENTS).where(*chosen.conditions()).order_by(EVENTS.c.sequence.desc()).limit(count)
        page = connection.execute(query if before is None else query.where(EVENTS.c.sequence < before)).all()
        return _joined(database, connection, page, now)


def find(database: Database, start: str) -> Record | None:
    """By its id, or by enough of its start."""
    with reading(database) as connection:
        query = sql.select(EVENTS).where(starts_id(EVENTS.c.call, start))
        found = [row for row in connection.execute(query.limit(20)) if row.event == "decision"]
        if len(found) > 1:
            raise GuardrailError(f"{start}: several ids start with that. Give more of it.")
        return next(iter(_joined(database, connection, found, database.now(connection))), None)


def starts_id(column: sql.ColumnElement[str], typed: str) -> sql.ColumnElement[bool]:
    """Ids are 32 hexadecimal digits, and a range can use their index."""
    start = clean(typed.strip().lower())
    return (column >= start.ljust(32, "0")) & (column <= start.ljust(32, "f")) if start.isalnum() else sql.false()


def _joined(
    database: Database, connection: sql.Connection, page: Sequence[sql.Row[Any]], now: datetime
) -> list[Record]:
    def body(row: sql.Row[Any]) -> Record:
        place = f"{database.location.name}: event {row.sequence}"
        if row.format > FORMAT:
            raise GuardrailError(f"{place} has format {row.format}. Upgrade to read it.")
        try:
            return {"time": row.time, **json.loads(row.body)}
        except (ValueError, TypeError):
            raise GuardrailError(f"{place} is damaged. Compare it with a backup.") from None

    later = dict.fromkeys(("approval", "claim", "pause", "outcome"))
    found = {
        row.call: {"format": row.format, "id": row.call, **body(row), "sequence": row.sequence} | later for row in page
    }
    events = connection.execute(sql.select(EVENTS).where(EVENTS.c.call.in_(found), EVENTS.c.event != "decision"))
    for row in sorted(events, key=lambda row: row.sequence):
        found[row.call] |= {"pause": None} if row.event == "resume" else {row.event: body(row)}
    return [record | {"status": _status(record, stamp(now))} for record in found.values()]


def _status(record: Record, now: str) -> str:
    if record["outcome"]:
        return str(record["outcome"]["status"])
    if record["pause"]:
        return "paused"
    if record["claim"] or not record.get("expires_at"):
        return "outcome unknown"
    if record["approval"] and not record["approval"]["approved"]:
        return "rejected"
    return "expired" if record["expires_at"] <= now else "approved" if record["approval"] else "waiting"
