"""Connections to the store, and its creation and upgrade."""

import contextlib
import os
import sqlite3
import time
import weakref
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sql

from ._location import BUSY_SECONDS, SCHEMA_VERSION, check_version, failures
from ._tables import METADATA, SCHEMA

_open_databases: "weakref.WeakSet[Database]" = weakref.WeakSet()


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = sql.create_engine(
            "sqlite://", creator=self._connect, poolclass=sql.QueuePool, hide_parameters=True
        )
        self._prepared = False
        _open_databases.add(self)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, check_same_thread=False)
        connection.execute("PRAGMA synchronous=FULL")
        return connection

    @contextlib.contextmanager
    def writing(self, what: str) -> Iterator[sql.Connection]:
        """One writer at a time. What was written is on disk when the block ends."""
        with failures(self.path, f"write {what}", sql.exc.SQLAlchemyError):
            if not self._prepared or not self.path.exists():  # Else a removed store would swallow every record.
                self._prepare()
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    @contextlib.contextmanager
    def reading(self, what: str) -> Iterator[sql.Connection]:
        with failures(self.path, f"read {what}", sql.exc.SQLAlchemyError), self._engine.connect() as connection:
            self._version(connection)
            yield connection

    def _version(self, connection: sql.Connection) -> int:
        versioned = sql.inspect(connection).has_table(SCHEMA.name)
        return check_version(self.path, connection.scalar(sql.select(SCHEMA.c.version)) if versioned else 1)

    def _prepare(self) -> None:
        self._engine.dispose()
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        with self._engine.begin() as connection:
            self._version(connection)
            # SQLite does not wait for this lock, and processes that start together all want it.
            for _ in range(50):
                with contextlib.suppress(sql.exc.OperationalError):
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                    break
                time.sleep(0.02)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            if self._version(connection) < SCHEMA_VERSION:
                METADATA.create_all(connection)
                connection.execute(SCHEMA.delete())
                connection.execute(SCHEMA.insert(), {"version": SCHEMA_VERSION})
        self._prepared = True

    def close(self) -> None:
        self._engine.dispose()


def _close_all() -> None:
    for database in list(_open_databases):
        database.close()


if hasattr(os, "register_at_fork"):
    # An SQLite connection carried across a fork believes it holds locks that it does not.
    os.register_at_fork(before=_close_all)
