"""Transactions on the store, and its creation and upgrade."""

import contextlib
import threading
from collections.abc import Iterator

import sqlalchemy as sql

from .._types import GuardrailError
from . import _database, _forks, _location
from ._engines import Postgres, Sqlite
from ._location import Location
from ._tables import EVENTS, SCHEMA

_VERSION = sql.select(SCHEMA.c.version)


class Database:
    def __init__(self, location: Location) -> None:
        self.location = location
        self._backend = Sqlite(location.path) if location.path else Postgres(location.url)
        self.now = self._backend.now
        self._prepared: int | None = None
        self.turn = threading.Lock()
        _forks.watch(self)

    @contextlib.contextmanager
    def writing(self, what: str) -> Iterator[sql.Connection]:
        """One writer at a time, across threads, processes and machines. All is on disk when the block ends."""
        # Threads queue here, since SQLite's own waiting is a sleep with no queue.
        if not (turn := self.turn).acquire(timeout=_location.BUSY_SECONDS * 1.5):
            raise GuardrailError(f"{self.location.name}: cannot write {what}: the database is locked.")
        try:
            with self.location.failures(f"write {what}", sql.exc.SQLAlchemyError):
                if self._prepared is None or self._prepared != self._backend.identity():
                    self._prepare()
                with self._backend.engine.begin() as connection:
                    self._backend.lock(connection)
                    self.location.check_version(connection.scalar(_VERSION))
                    yield connection
        except GuardrailError:
            self._prepared = None  # Its tables may be gone.
            raise
        finally:
            turn.release()

    @contextlib.contextmanager
    def reading(self, what: str, table: sql.Table) -> Iterator[sql.Connection | None]:
        """One unchanging view of the store, or None if it does not have that table yet."""
        with self.location.failures(f"read {what}", sql.exc.SQLAlchemyError):
            if (identity := self._backend.identity()) is None:
                yield None
                return
            if identity != self._prepared:
                self.close()
            with self._backend.engine.connect() as connection:
                self._backend.snapshot(connection)
                version = self._version(connection)
                yield connection if version else None

    def _version(self, connection: sql.Connection) -> int:
        """0 for an empty one."""
        tables = sql.inspect(connection)
        if self._prepared == self._backend.identity() or tables.has_table(SCHEMA.name):
            return self.location.check_version(connection.scalar(_VERSION))
        if (logged := tables.has_table(EVENTS.name)) and not self.location.path:
            raise GuardrailError(
                f"{self.location.name}: another program has a table {EVENTS.name} here. Use a new database."
            )
        return int(logged)

    def _prepare(self) -> None:
        self._prepared = None
        self.close()
        with contextlib.closing(_database.Database(self.location)) as plain, plain.writing("the audit log"):
            pass
        self._prepared = self._backend.identity()

    def close(self) -> None:
        self._backend.engine.dispose()

    disconnect = close
