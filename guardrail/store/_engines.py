"""What differs between SQLite and PostgreSQL."""

import contextlib
import sqlite3
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from . import _location

_OPTIONS: dict[str, Any] = {"poolclass": sql.QueuePool, "hide_parameters": True}
_WRITERS_LOCK = 0x6775617264  # Any number that other programs in the database are unlikely to use.


class Sqlite:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.engine = sql.create_engine("sqlite://", creator=self._connect, **_OPTIONS)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=_location.BUSY_SECONDS, check_same_thread=False)
        connection.text_factory = lambda text: text.decode(errors="replace")  # Damage is for `verify` to name.
        connection.execute("PRAGMA synchronous=FULL")
        return connection

    def identity(self) -> int | None:
        """It changes if the file is removed or replaced, when open connections would write into the void."""
        return self._path.stat().st_ino if self._path.exists() else None

    def create(self) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing a second handle on the file would drop the locks of this process's connections.
        with contextlib.suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)

    def tune(self, connection: sql.Connection) -> None:
        # SQLite does not wait for this lock, and processes that start together all want it.
        for _ in range(50):
            with contextlib.suppress(sql.exc.OperationalError):
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                break
            time.sleep(0.02)

    def lock(self, connection: sql.Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def snapshot(self, connection: sql.Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def now(self, _: sql.Connection) -> datetime:
        return datetime.now(UTC)


class Postgres:
    def __init__(self, url: str) -> None:
        self._url = url
        self.engine = sql.create_engine("postgresql+psycopg://", creator=self._connect, pool_pre_ping=True, **_OPTIONS)

    def _connect(self) -> Any:
        import psycopg

        # A server that vanishes without a word must stop a call, not hang it.
        patience = {"connect_timeout": 10, "tcp_user_timeout": 30_000, "keepalives_idle": 10, "keepalives_interval": 5}
        settings: dict[str, Any] = patience | psycopg.conninfo.conninfo_to_dict(self._url)
        return psycopg.connect(**settings, prepare_threshold=None)

    def identity(self) -> int | None:
        return 0

    def create(self) -> None:
        """The database has to exist. Its tables need not."""

    def tune(self, connection: sql.Connection) -> None:
        """Its settings are its administrator's."""

    def lock(self, connection: sql.Connection) -> None:
        wait = int(_location.BUSY_SECONDS * 1000)
        connection.exec_driver_sql(
            f"SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {wait};"
            f" SET LOCAL idle_in_transaction_session_timeout = 20000; SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
        )

    def snapshot(self, connection: sql.Connection) -> None:
        wait = int(_location.BUSY_SECONDS * 1000)
        connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL lock_timeout = {wait}")

    def now(self, connection: sql.Connection) -> datetime:
        """The server's, so that machines agree on a deadline."""
        moment: datetime = connection.exec_driver_sql("SELECT clock_timestamp()").scalar_one()
        return moment.astimezone(UTC)
