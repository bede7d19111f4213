"""Read the experts on the way of a call. For SQLite this leaves no file behind, and imports no SQLAlchemy."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from .._types import GuardrailError
from ._handle import Handle, connect
from ._location import Location

_WHAT = "the experts"
_LATEST = "SELECT version, (SELECT token FROM guardrail_changes ORDER BY sequence DESC LIMIT 1) FROM guardrail_schema"


class Peek:
    def __init__(self, location: Location) -> None:
        self._location = location
        self._reader = _FileReader(location.path) if location.path else _ServerReader(location)

    def token(self) -> str | None:
        """It changes whenever the experts do. None if the store never had any."""
        with self._location.failures(f"read {_WHAT}"):
            try:
                rows = self._reader.latest()
            except PermissionError:
                if self._location.chosen:
                    raise
                return None  # A service is often shut out of the home directory, and then has no store there.
        for version, token in rows:
            self._location.check_version(version)
            return None if token is None else str(token)
        return None

    def rows(self, query: str, **parameters: object) -> list[Any]:
        with self._location.failures(f"read {_WHAT}"):
            return self._reader.read(query, parameters)

    def close(self) -> None:
        self._reader.close()


class _ServerReader:
    def __init__(self, location: Location) -> None:
        from ._alchemy import Database

        self._database, self._created = Database(location), False
        self.close = self._database.close

    def latest(self) -> list[Any]:
        self._created = self._created or self.read("SELECT to_regclass('guardrail_schema') IS NOT NULL", {})[0][0]
        try:
            return self.read(_LATEST, {}) if self._created else []
        except GuardrailError:
            self._created = False
            raise

    def read(self, query: str, parameters: Mapping[str, object]) -> list[Any]:
        return self._database.query(_WHAT, query, parameters)


class _FileReader:
    def __init__(self, path: Path) -> None:
        self._path, self._handle = path, Handle(path)
        self._logs = [f"{os.path.realpath(path)}{suffix}" for suffix in ("-wal", "-journal")]
        self._settled: tuple[_Idle | None, list[Any]] = None, []
        self.close = self._handle.close

    def latest(self) -> list[Any]:
        try:
            known, rows = self._settled
            if (idle := self._idle()) and idle == known:
                return rows
            rows = self.read(_LATEST, {})
        except (FileNotFoundError, NotADirectoryError):
            return []
        except sqlite3.OperationalError as error:
            if "no such table: guardrail_schema" not in str(error):
                raise
            rows = []
        # A file's time is coarse, so only an old one is sure to change with the next write.
        if idle and time.time_ns() - idle.changed_ns > (10**8 if idle.changed_ns % 10**9 else 3 * 10**9):
            self._settled = idle, rows
        return rows

    def read(self, query: str, parameters: Mapping[str, object]) -> list[Any]:
        # An ordinary reader would have to create a write-ahead log. An immutable one is right unless a writer came by.
        while idle := self._idle():
            try:
                with contextlib.closing(connect(f"{self._path.as_uri()}?immutable=1")) as connection:
                    rows = connection.execute(query, dict(parameters)).fetchall()
                if self._idle() == idle:
                    return rows
            except sqlite3.Error:
                if self._idle() == idle:
                    raise
        with self._handle.use() as connection:
            return connection.execute(query, dict(parameters)).fetchall()

    def _idle(self) -> "_Idle | None":
        status = self._path.stat()
        if any(os.access(log, os.F_OK) for log in self._logs):
            return None
        return _Idle(status.st_ino, status.st_size, max(status.st_mtime_ns, status.st_ctime_ns))


class _Idle(NamedTuple):
    """A file that no writer has open."""

    inode: int
    size: int
    changed_ns: int
