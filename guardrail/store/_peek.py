"""Read the experts on the way of a call. For SQLite this leaves no file behind, and imports no SQLAlchemy."""

import contextlib
import os
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._errors import GuardrailError
from ._location import BUSY_SECONDS, Location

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
        if isinstance(self._reader, _ServerReader):
            self._reader.database.close()


class _ServerReader:
    def __init__(self, location: Location) -> None:
        from ._database import Database

        self.database, self._created = Database(location), False

    def latest(self) -> list[Any]:
        self._created = self._created or self.read("SELECT to_regclass('guardrail_schema') IS NOT NULL", {})[0][0]
        try:
            return self.read(_LATEST, {}) if self._created else []
        except GuardrailError:
            self._created = False
            raise

    def read(self, query: str, parameters: Mapping[str, object]) -> list[Any]:
        return self.database.query(_WHAT, query, parameters)


class _FileReader:
    def __init__(self, path: Path) -> None:
        self._path, self._uri = path, path.as_uri()
        self._logs = [f"{os.path.realpath(path)}{suffix}" for suffix in ("-wal", "-journal")]

    def latest(self) -> list[Any]:
        try:
            return self.read(_LATEST, {}) if self._path.exists() else []
        except sqlite3.OperationalError as error:
            if "no such table: guardrail_schema" in str(error):
                return []
            raise

    def read(self, query: str, parameters: Mapping[str, object]) -> list[Any]:
        def read(mode: str) -> list[Any]:
            connection = sqlite3.connect(f"{self._uri}?{mode}", uri=True, timeout=BUSY_SECONDS)
            with contextlib.closing(connection):
                return connection.execute(query, dict(parameters)).fetchall()

        # An ordinary reader would have to create a write-ahead log. An immutable one is right unless a writer came by.
        while idle := self._idle():
            try:
                rows = read("immutable=1")
                if self._idle() == idle:
                    return rows
            except sqlite3.Error:
                if self._idle() == idle:
                    raise
        return read("mode=rw" if os.path.exists(self._logs[1]) else "mode=ro")  # noqa: PTH110 - a crash left a journal

    def _idle(self) -> tuple[int, int] | None:
        if any(map(os.path.exists, self._logs)):
            return None
        status = self._path.stat()
        return status.st_mtime_ns, status.st_size
