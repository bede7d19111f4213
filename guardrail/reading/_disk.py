"""All that reading one call asks of this machine. The answers are kept, to tell later whether they still hold."""

import hashlib
import os
from pathlib import Path


class Disk:
    def __init__(self) -> None:
        self._links: dict[str, str] = {}
        self._scripts: list[tuple[str, int, bytes | None]] = []

    def real(self, path: str) -> str:
        if path not in self._links:
            self._links[path] = os.path.realpath(path)
        return self._links[path]

    def script(self, path: str, most_bytes: int) -> bytes | None:
        body = _read(path, most_bytes)
        self._scripts.append((path, most_bytes, _digest(body)))
        return body

    def unchanged(self) -> bool:
        links = all(os.path.realpath(path) == real for path, real in self._links.items())
        return links and all(_digest(_read(path, most)) == digest for path, most, digest in self._scripts)


def _digest(body: bytes | None) -> bytes | None:
    return None if body is None else hashlib.sha256(body).digest()


def _read(path: str, most_bytes: int) -> bytes | None:
    """Up to one byte more than the limit of a regular file, else None. A pipe would hang the reader."""
    try:
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError:
        return None
