"""An append-only log in SQLite. A call has a decision event, perhaps an approval, and then an outcome."""

import contextlib
import json
import os
import sqlite3
import time
import weakref
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sql
from sqlalchemy.schema import CreateIndex, CreateTable

from .._errors import GuardrailError

FORMAT = 1
_BUSY_SECONDS = 30
_PAGE = 500

_EVENTS = sql.Table(
    "audit_events",
    sql.MetaData(),
    sql.Column("sequence", sql.Integer, primary_key=True),
    sql.Column("format", sql.Integer, nullable=False),
    sql.Column("time", sql.Text, nullable=False),
    sql.Column("call", sql.Text, nullable=False, index=True),
    sql.Column("event", sql.Text, nullable=False),
    sql.Column("body", sql.Text, nullable=False),
    sqlite_autoincrement=True,
)
_open_logs: "weakref.WeakSet[AuditLog]" = weakref.WeakSet()


class AuditLog:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = sql.create_engine(
            "sqlite://", creator=self._connect, poolclass=sql.QueuePool, hide_parameters=True
        )
        self._prepared = False
        _open_logs.add(self)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=_BUSY_SECONDS, check_same_thread=False)
        connection.execute("PRAGMA synchronous=FULL")
        return connection

    def append(self, call: str, event: Literal["decision", "approval", "outcome"], body: dict[str, Any]) -> None:
        """Return only once the event is on disk."""
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        with self._failures("write"):
            if not self._prepared or not self._path.exists():  # Else a removed log would swallow every record.
                self._prepare()
            with self._engine.begin() as connection:
                row = {"format": FORMAT, "time": now, "call": call, "event": event, "body": json.dumps(body)}
                connection.execute(_EVENTS.insert(), row)

    def _prepare(self) -> None:
        self._engine.dispose()
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.touch(mode=0o600)
        with self._engine.begin() as connection:
            # SQLite does not wait for this lock, and processes that start together all want it.
            for _ in range(50):
                with contextlib.suppress(sql.exc.OperationalError):
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                    break
                time.sleep(0.02)
            connection.execute(CreateTable(_EVENTS, if_not_exists=True))
            for index in _EVENTS.indexes:
                connection.execute(CreateIndex(index, if_not_exists=True))
        self._prepared = True

    def records(self, *, last: int | None = None) -> Iterator[dict[str, Any]]:
        """One record a call, oldest first. Its outcome is None if the call is still running or its process died."""
        if not self._path.exists():
            raise GuardrailError(f"{self._path}: no audit log here. It is made by the first guarded call.")
        decisions = sql.select(_EVENTS).where(_EVENTS.c.event == "decision")
        with self._failures("read"), self._engine.connect() as connection:
            after = 0
            if last is not None:
                before = connection.execute(decisions.order_by(_EVENTS.c.sequence.desc()).offset(last).limit(1)).first()
                after = before.sequence if before else 0
            ordered = decisions.order_by(_EVENTS.c.sequence).limit(_PAGE)
            while page := connection.execute(ordered.where(_EVENTS.c.sequence > after)).all():
                records = {
                    row.call: {"format": row.format, "id": row.call, "time": row.time, **self._body(row)}
                    for row in page
                }
                for record in records.values():
                    record |= {"approval": None, "outcome": None}
                later = sql.select(_EVENTS).where(_EVENTS.c.call.in_(records), _EVENTS.c.event != "decision")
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

    @contextlib.contextmanager
    def _failures(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, sql.exc.SQLAlchemyError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
            raise GuardrailError(f"{self._path}: cannot {verb} the audit log: {cause}.") from None

    def close(self) -> None:
        self._engine.dispose()


def _close_all() -> None:
    for log in list(_open_logs):
        log.close()


if hasattr(os, "register_at_fork"):
    # An SQLite connection carried across a fork believes it holds locks that it does not.
    os.register_at_fork(before=_close_all)
