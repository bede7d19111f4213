"""Append to the log. A call has a decision, perhaps an approval and its claim, and then an outcome."""

import contextlib
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sql

from .._types import GuardrailError
from ..store._alchemy import Database
from ..store._tables import EVENTS
from ._chain import KEY_VARIABLE, WHAT, Event, key_name, next_event

HEAD = sql.select(EVENTS.c.sequence, EVENTS.c.hash).order_by(EVENTS.c.sequence.desc()).limit(1)
_INSERT = EVENTS.insert()
_PAGE = 1000


class Entry:
    """One transaction. Its events are on disk together with whatever else it changes, or not at all."""

    def __init__(self, log: "AuditLog", connection: sql.Connection) -> None:
        self.connection, self.now = connection, log.database.now(connection)
        self._log = log

    def append(self, call: str, event: Event, state: str, body: dict[str, Any]) -> None:
        sequence, previous = self.connection.exec_driver_sql("SELECT sequence, hash FROM guardrail_head").one()
        if key_name(previous) and not self._log.key:
            raise GuardrailError(f"{self._log.database.location.name}: the log has a key. Set {KEY_VARIABLE}.")
        row = next_event((sequence, previous), self.now, call, event, state, body, self._log.key)
        self.connection.execute(_INSERT, row)
        self.connection.execute(sql.text("UPDATE guardrail_head SET sequence = :sequence, hash = :hash"), row)


class AuditLog:
    def __init__(self, database: Database, key: bytes | None) -> None:
        self.database, self.key = database, key

    @contextlib.contextmanager
    def entry(self) -> Iterator[Entry]:
        with self.database.writing(WHAT) as connection:
            yield Entry(self, connection)


@contextlib.contextmanager
def reading(database: Database) -> Iterator[sql.Connection]:
    with database.reading(WHAT, EVENTS) as connection:
        if connection is None:
            raise GuardrailError(f"{database.location.name}: no audit log here. It is made by the first guarded call.")
        yield connection


def pages(connection: sql.Connection, after: int | None = None) -> Iterator[list[sql.RowMapping]]:
    """Every event in order, a page in memory at a time."""
    ordered = sql.select(EVENTS).order_by(EVENTS.c.sequence).limit(_PAGE)
    while page := list(
        connection.execute(ordered if after is None else ordered.where(EVENTS.c.sequence > after)).mappings()
    ):
        yield page
        after = page[-1]["sequence"]
