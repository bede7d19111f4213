"""Cut the named files into pieces of work, each of which one process can scan alone."""

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from .._types import InputError
from ._claude import Claude
from ._codex import Codex
from ._conversations import is_conversation
from ._files import Record, Skipped, records
from ._gemini import Gemini
from ._transcripts import Transcript, moment

_HOSTS = (Gemini, Claude, Codex)
_MOST_UNKNOWN = 200  # Records that may come before the first one that tells a file's kind.
_BATCH = 30_000  # Characters of conversations.


class Piece(NamedTuple):
    path: Path
    size: int
    host: type[Transcript] | None = None  # None for our own kind of file.
    records: Sequence[Record] | None = None  # None where the whole file is to be read again.
    parent: Path | None = None  # Of a sub-agent's file, the session with the user's words.


def size_of(path: Path) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0  # noqa: PTH113, PTH202


def pieces(files: Iterable[Path], named: Iterable[Path], skipped: Skipped) -> Iterator[Piece]:
    """`named` are the files and folders that may be read."""
    allowed = set(map(_whole, named))
    for path in files:
        try:
            yield from _pieces(path, allowed, skipped)
        except InputError as error:
            skipped.add("file", str(error), str(path))
            yield Piece(path, size_of(path), records=())


def _whole(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 - a link stays where the user named it


def _pieces(path: Path, allowed: set[Path], skipped: Skipped) -> Iterator[Piece]:
    sizes: list[int] = []
    unread = Skipped()
    stream, opening = records(path, unread, sizes.append), []
    for record in itertools.islice(stream, _MOST_UNKNOWN):
        opening.append(record)
        if (host := next((one for one in _HOSTS if one.knows(record.fields)), None)) or is_conversation(record.fields):
            break
    else:
        cause = next((why for _, why in unread.counts), "it is empty")
        raise InputError("it holds no conversation, and is no transcript of a known host" if opening else cause)
    if host and path.is_file():
        parents = (one for one in host.parents(_whole(path), record.fields) if one != _whole(path))
        parent = next((one for one in parents if allowed & {one, *one.parents} and size_of(one)), None)
        yield Piece(path, size_of(path), host, parent=parent)
        return
    batch = []
    for record in itertools.chain(opening, stream):
        batch.append(record)
        if not host and (size := sum(sizes)) > _BATCH:
            yield Piece(path, size, records=batch)
            batch, sizes[:] = [], []
    skipped.merge(unread)
    yield Piece(path, sum(sizes), host, batch)


def start_of(path: Path) -> datetime:
    """When a transcript begins. Any other file comes after them all."""
    try:
        opening = itertools.islice(records(path, Skipped()), _MOST_UNKNOWN if size_of(path) else 0)
        times = (moment(fields.get("timestamp") or fields.get("startTime")) for _, fields in opening)
        found = next(filter(None, times), None)
    except InputError:  # It is told of when its turn comes.
        found = None
    return found or datetime.max.replace(tzinfo=UTC)
