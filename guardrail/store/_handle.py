"""One lasting SQLite connection, for the few statements on the way of every call. It needs no SQLAlchemy."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

from . import _forks, _location


class Handle:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self.turn = threading.Lock()
        _forks.watch(self)

    @contextlib.contextmanager
    def use(self) -> Iterator[sqlite3.Connection]:
        """It never creates the file. After any failure it connects afresh."""
        if not (turn := self.turn).acquire(timeout=_location.BUSY_SECONDS * 1.5):
            raise sqlite3.OperationalError("the database is locked")
        try:
            # An open connection to a file that was replaced would read the past and write into the void.
            if (inode := self._path.stat().st_ino) != self._inode or not self._connection:
                self.disconnect()
                self._inode, self._connection = inode, connect(f"{self._path.as_uri()}?mode=rw")
            yield self._connection
        except BaseException:
            self.disconnect()
            raise
        finally:
            turn.release()

    def disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def close(self) -> None:
        with self.turn:
            self.disconnect()

    __del__ = disconnect


def connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(uri, uri=True, timeout=_location.BUSY_SECONDS, isolation_level=None, check_same_thread=False)
