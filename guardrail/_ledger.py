"""The store, as a call sees it. Most calls only append two events, and for SQLite that takes a short way."""

import contextlib
import sqlite3
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from ._types import ApprovalRequest
from .approvals._terms import Stored, Terms
from .audit._chain import COLUMNS, WHAT, Event, key_name, next_event
from .store._handle import Handle
from .store._location import SCHEMA_VERSION, Location

if TYPE_CHECKING:
    from .approvals._book import Book

_STATE = """SELECT version, sequence, hash, EXISTS (SELECT 1 FROM guardrail_requests WHERE key = ?)
FROM guardrail_schema, (SELECT sequence, hash FROM audit_events ORDER BY sequence DESC LIMIT 1)"""
_INSERT = f"INSERT INTO audit_events ({', '.join(COLUMNS)}) VALUES (:{', :'.join(COLUMNS)})"


class Ledger:
    def __init__(self, location: Location, key: bytes | None) -> None:
        self._location, self._key = location, key
        self._handle = Handle(location.path) if location.path else None
        self._made: list[Book] = []

    @property
    def book(self) -> "Book":
        if not self._made:
            # Late: SQLAlchemy takes longer to import than all the rest of a check.
            from .approvals._book import Book
            from .audit._log import AuditLog
            from .store._database import Database

            self._made.append(Book(AuditLog(Database(self._location), self._key)))
        return self._made[0]  # The same one for threads that came together.

    def record(
        self, id_: str, body: dict[str, Any], terms: Terms | None, asked: ApprovalRequest | None
    ) -> Stored | None:
        if not (terms and asked) and self._appended(id_, "decision", body["action"], body, terms and terms.key):
            return None
        return self.book.record(id_, body, terms, asked)

    def finish(self, id_: str, status: str, outcome: dict[str, Any]) -> None:
        if not self._appended(id_, "outcome", status, {"status": status, **outcome}, None):
            self.book.finish(id_, status, outcome)

    def _appended(self, id_: str, event: Event, state: str, body: dict[str, Any], request_key: str | None) -> bool:
        """False, with nothing written, if the store is new or other than usual, or has a request under that key."""
        if self._handle is None:
            return False
        with self._location.failures(f"write {WHAT}"), contextlib.suppress(FileNotFoundError, _Unusual):
            with self._handle.use() as connection:
                # An outcome reaches the disk with the next decision. A power cut before then leaves it unknown.
                connection.execute(f"PRAGMA synchronous={'NORMAL' if event == 'outcome' else 'FULL'}")
                connection.execute("BEGIN IMMEDIATE")
                head = self._head(connection, request_key)
                connection.execute(_INSERT, next_event(head, datetime.now(UTC), id_, event, state, body, self._key))
                connection.execute("COMMIT")
            return True
        return False

    def _head(self, connection: sqlite3.Connection, request_key: str | None) -> tuple[int, str]:
        with contextlib.suppress(sqlite3.OperationalError, TypeError):  # It has no such table, or no event, yet.
            version, sequence, hash_, requested = connection.execute(_STATE, [request_key]).fetchone()
            if version == SCHEMA_VERSION and hash_ and not requested and (self._key or not key_name(hash_)):
                return sequence, hash_
        raise _Unusual

    def close(self) -> None:
        if self._handle:
            self._handle.close()
        for book in self._made:
            book.log.database.close()


class _Unusual(Exception):
    pass
