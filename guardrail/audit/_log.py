"""An append-only log in SQLite. A call has a decision event, perhaps an approval, and then an outcome."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sql

from .._errors import GuardrailError
from ..store._database import Database
from ..store._tables import EVENTS

FORMAT = 1
_PAGE = 500


class AuditLog:
    def __init__(self, database: Database) -> None:
        self._database, self._path = database, database.path

    def append(self, call: str, event: Literal["decision", "approval", "outcome"], body: dict[str, Any]) -> None:
        """Return only once the event is on disk."""
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        with self._database.writing("the audit log") as connection:
            row = {"format": FORMAT, "time": now, "call": call, "event": event, "body": json.dumps(body)}
            connection.execute(EVENTS.insert(), row)

    def records(self, *, last: int | None = None) -> Iterator[dict[str, Any]]:
        """One record a call, oldest first. Its outcome is None if the call is still running or its process died."""
        if not self._path.exists():
            raise GuardrailError(f"{self._path}: no audit log here. It is made by the first guarded call.")
        decisions = sql.select(EVENTS).where(EVENTS.c.event == "decision")
        with self._database.reading("the audit log") as connection:
            after = 0
            if last is not None:
                before = connection.execute(decisions.order_by(EVENTS.c.sequence.desc()).offset(last).limit(1)).first()
                after = before.sequence if before else 0
            ordered = decisions.order_by(EVENTS.c.sequence).limit(_PAGE)
            while page := connection.execute(ordered.where(EVENTS.c.sequence > after)).all():
                records = {
                    row.call: {"format": row.format, "id": row.call, "time": row.time, **self._body(row)}
                    for row in page
                }
                for record in records.values():
                    record |= {"approval": None, "outcome": None}
                later = sql.select(EVENTS).where(EVENTS.c.call.in_(records), EVENTS.c.event != "decision")
                for row in connection.execute(later):
                    records[row.call][row.event] = {"time": row.time, **self._body(row)}
                yield from records.values()
                after = page[-1].sequence

    def _body(self, row: sql.Row[Any]) -> dict[str, Any]:
        if row.format > FORMAT:
            raise GuardrailError(f"{self._path}: event {row.sequence} has format {row.format}. Upgrade to read it.")
        try:
            return dict(json.loads(row.body))
        except (ValueError, TypeError):
            raise GuardrailError(f"{self._path}: event {row.sequence} is damaged. Compare it with a backup.") from None

    def close(self) -> None:
        self._database.close()
