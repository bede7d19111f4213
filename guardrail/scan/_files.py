"""The files that a user names, as a stream of JSON objects. What cannot be read is told of, and passed over."""

import collections
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from .._types import InputError

MOST_CHARACTERS = 64_000_000  # Of one JSON value.
_ENDINGS = (".jsonl", ".json", ".ndjson", ".jsonl.zst", ".jsonl.gz")
_UNDECODED = re.compile("[\udc80-\udcff]")
_MOST_CAUSES = 40
_OPENINGS = {
    (b"\xff\xfe", b"\xfe\xff"): "it is UTF-16. Save it as UTF-8",
    (b"\x28\xb5\x2f\xfd", b"\x1f\x8b", b"PK\x03\x04"): "it is compressed. Unpack it first",
}


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]


@dataclass
class Skipped:
    """How many files, lines or calls were passed over for each cause, and where the first was."""

    counts: collections.Counter[tuple[str, str]] = field(default_factory=collections.Counter)
    first: dict[tuple[str, str], str] = field(default_factory=dict)

    def add(self, what: str, why: str, place: str, count: int = 1) -> None:
        if (key := (what, why)) not in self.counts and len(self.counts) >= _MOST_CAUSES:
            key = what, "for other causes"
        self.counts[key] += count
        self.first.setdefault(key, place)

    def merge(self, other: "Skipped") -> None:
        for key, count in other.counts.items():
            self.add(*key, other.first[key], count)


def files_in(paths: Iterable[Path], skipped: Skipped) -> Iterator[Path]:
    """A folder gives its JSON files at any depth, by name. Links to folders inside it are not followed."""

    def unlisted(error: OSError) -> None:
        skipped.add("folder", str(error.strerror).lower(), str(error.filename))

    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112
            yield path
            continue
        for folder, inner, names in os.walk(path, onerror=unlisted):
            inner.sort()
            names.sort()
            found = (Path(folder, name) for name in names if name.lower().endswith(_ENDINGS))
            # Nobody named a pipe in here, and it would never end.
            yield from (file for file in found if os.path.isfile(file) or not os.path.exists(file))  # noqa: PTH110, PTH113


def records(path: Path, skipped: Skipped, passed: Callable[[int], object] = int) -> Iterator[Record]:
    """One a line, or else of a JSON document that is spread over many. `passed` is told the length of each.

    Raises `InputError` if the file is of no use.
    """
    try:
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            opening = file.buffer.peek(4)  # type: ignore[attr-defined]
            if why := next((why for marks, why in _OPENINGS.items() if opening.startswith(marks)), None):
                raise InputError(why)
            for number, text in _texts(file):
                passed(len(text))
                try:
                    yield from (Record(number, fields) for fields in _objects(text))
                except InputError as error:
                    skipped.add("line", str(error), f"{path}:{number}")
    except OSError as error:
        raise InputError(str(error.strerror).lower()) from None


def _texts(file: TextIO) -> Iterator[tuple[int, str]]:
    begun = False
    for number, text in enumerate(iter(lambda: file.readline(MOST_CHARACTERS + 1), ""), 1):
        rest = text
        while len(rest) > MOST_CHARACTERS and not rest.endswith("\n"):
            rest = file.readline(MOST_CHARACTERS + 1)
        if not begun and text.strip() in ("{", "["):
            yield number, text + file.read(MOST_CHARACTERS)
            return
        if not text.isspace():
            begun = True
            yield number, text


def _objects(text: str) -> list[dict[str, Any]]:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"it is longer than {MOST_CHARACTERS:,} characters")
    if not text.isascii() and _UNDECODED.search(text):
        raise InputError("it is not UTF-8 text")
    try:
        value = json.loads(text.lstrip("\ufeff"))  # Files that were joined keep their marks.
    except (ValueError, RecursionError):
        raise InputError("it is not JSON, or was cut short") from None
    if not all(isinstance(member, dict) for member in (value if isinstance(value, list) else [value])):
        raise InputError("it is not a JSON object")
    return value if isinstance(value, list) else [value]
