"""The store, as a call sees it. Most calls only append two events, and for SQLite that takes a short way."""

from typing import TYPE_CHECKING, Any

from ._types import ApprovalRequest
from .approvals._terms import Stored, Terms
from .store import _database
from .store._location import Location
from .store._log import Log

if TYPE_CHECKING:
    from .approvals._book import Book


class Ledger:
    def __init__(self, location: Location, key: bytes | None) -> None:
        self._location, self._key = location, key
        self._log = Log(_database.Database(location), key)
        self._made: list[Book] = []

    @property
    def book(self) -> "Book":
        if not self._made:
            # Late: SQLAlchemy takes longer to import than all the rest of a check.
            from .approvals._book import Book
            from .audit._log import AuditLog
            from .store._alchemy import Database

            self._made.append(Book(AuditLog(Database(self._location), self._key)))
        return self._made[0]  # The same one for threads that came together.

    def record(
        self, id_: str, body: dict[str, Any], terms: Terms | None, asked: ApprovalRequest | None
    ) -> Stored | None:
        if not (terms and asked) and self._log.decision(id_, body, unless_requested=terms.key if terms else None):
            return None
        return self.book.record(id_, body, terms, asked)

    def finish(self, id_: str, status: str, outcome: dict[str, Any]) -> None:
        self._log.outcome(id_, status, outcome)

    def close(self) -> None:
        self._log.database.close()
        for book in self._made:
            book.log.database.close()
