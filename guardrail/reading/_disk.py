"""All that reading one call asks of this machine. The answers are kept, to tell later whether they still hold."""

import hashlib
import os
from pathlib import Path

from ._git import is_committed


class Disk:
    def __init__(self) -> None:
        self._links: dict[str, str] = {}
        self._scripts: list[tuple[str, int, str | None]] = []
        self._committed: dict[tuple[str, str, bytes], bool] = {}

    def real(self, path: str) -> str:
        if path not in self._links:
            self._links[path] = os.path.realpath(path)
        return self._links[path]

    def script(self, path: str, most_bytes: int) -> bytes | None:
        body = _read(path, most_bytes)
        self._scripts.append((path, most_bytes, _digest(body)))
        return body

    def committed(self, folder: str, path: str, body: bytes) -> bool:
        if (question := (folder, path, body)) not in self._committed:
            self._committed[question] = is_committed(*question)
        return self._committed[question]

    def digests(self) -> list[tuple[str, str]]:
        """Each file that was read, with its true SHA-256. A file may hold a secret, so these are never shown."""
        return sorted({(path, digest) for path, _, digest in self._scripts if digest})

    def unchanged(self) -> bool:
        return (
            all(os.path.realpath(path) == real for path, real in self._links.items())
            and all(_digest(_read(path, most)) == digest for path, most, digest in self._scripts)
            and all(is_committed(*question) == answer for question, answer in self._committed.items())
        )


def _digest(body: bytes | None) -> str | None:
    return None if body is None else hashlib.sha256(body).hexdigest()


def _read(path: str, most_bytes: int) -> bytes | None:
    """Up to one byte more than the limit of a regular file, else None. A pipe would hang the reader."""
    try:
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError:
        return None
