"""Read the store on the way of a call: with no SQLAlchemy, which is slow to import, and without leaving a file."""

import contextlib
import os
import sqlite3
from pathlib import Path
from typing import Any

from ._location import BUSY_SECONDS, check_version, failures

_LATEST = "SELECT version, (SELECT token FROM expert_changes ORDER BY sequence DESC LIMIT 1) FROM store_schema"


class Peek:
    def __init__(self, path: Path, *, chosen: bool) -> None:
        self._path, self._chosen = path, chosen
        self._uri = path.as_uri()
        self._logs = [f"{os.path.realpath(path)}{suffix}" for suffix in ("-wal", "-journal")]

    def token(self) -> str | None:
        """It changes whenever the experts do. None if the store never had any."""
        with failures(self._path, "read the experts"):
            try:
                if not self._path.exists():
                    return None
                ((version, token),) = self._read(_LATEST, {})
            except PermissionError:
                if self._chosen:
                    raise
                return None  # A service is often shut out of the home directory, and then has no store there.
            except sqlite3.OperationalError as error:
                if "no such table: store_schema" in str(error):
                    return None
                raise
        check_version(self._path, version)
        return None if token is None else str(token)

    def rows(self, query: str, **parameters: object) -> list[Any]:
        with failures(self._path, "read the experts"):
            return self._read(query, parameters)

    def _read(self, query: str, parameters: dict[str, object]) -> list[Any]:
        def read(mode: str) -> list[Any]:
            connection = sqlite3.connect(f"{self._uri}?{mode}", uri=True, timeout=BUSY_SECONDS)
            with contextlib.closing(connection):
                return connection.execute(query, parameters).fetchall()

        # An ordinary reader would have to create a write-ahead log. An immutable one is right unless a writer came by.
        while idle := self._idle():
            try:
                rows = read("immutable=1")
                if self._idle() == idle:
                    return rows
            except sqlite3.Error:
                if self._idle() == idle:
                    raise
        return read("mode=ro")

    def _idle(self) -> tuple[int, int] | None:
        if any(map(os.path.exists, self._logs)):
            return None
        status = self._path.stat()
        return status.st_mtime_ns, status.st_size
