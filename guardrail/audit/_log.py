"""Append to the log. A call has a decision, perhaps an approval and its claim, and then an outcome."""

import contextlib
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sql

from .._types import GuardrailError
from ..store._database import Database
from ..store._tables import EVENTS
from ._chain import KEY_VARIABLE, WHAT, Event, key_name, link, next_event

HEAD = sql.select(EVENTS.c.sequence, EVENTS.c.hash).order_by(EVENTS.c.sequence.desc()).limit(1)
_INSERT = EVENTS.insert()
_PAGE = 1000


class Entry:
    """One transaction. Its events are on disk together with whatever else it changes, or not at all."""

    def __init__(self, log: "AuditLog", connection: sql.Connection) -> None:
        self.connection, self.now = connection, log.database.now(connection)
        self._log = log

    def append(self, call: str, event: Event, state: str, body: dict[str, Any]) -> None:
        sequence, previous = self.connection.execute(HEAD).first() or (0, "")
        if previous is None:
            previous = self._chain_older_events()
        if key_name(previous) and not self._log.key:
            raise GuardrailError(f"{self._log.database.location.name}: the log has a key. Set {KEY_VARIABLE}.")
        self.connection.execute(
            _INSERT, next_event((sequence, previous), self.now, call, event, state, body, self._log.key)
        )

    def _chain_older_events(self) -> str:
        """Those from before there was a chain. No key is used, since nobody can vouch for them."""
        after, previous = self.connection.execute(HEAD.where(EVENTS.c.hash.is_not(None))).first() or (0, "")
        update = EVENTS.update().where(EVENTS.c.sequence == sql.bindparam("at")).values(hash=sql.bindparam("link"))
        for page in pages(self.connection, after):
            links = [{"at": row["sequence"], "link": (previous := link(previous, row, None))} for row in page]
            self.connection.execute(update, links)
        return str(previous)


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
