"""Walk the chain, and name the first event that does not belong in it."""

import itertools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sql

from .._types import GuardrailError
from ..store._alchemy import Database
from ..store._tables import EVENTS
from ._chain import KEY_VARIABLE, OLD_KEYS_VARIABLE, key_name, link
from ._log import HEAD, pages, reading


class Head(NamedTuple):
    sequence: int
    hash: str

    def __str__(self) -> str:
        return f"{self.sequence}:{self.hash}"

    @classmethod
    def parse(cls, text: str) -> "Head":
        sequence, _, hash_ = text.strip().lower().partition(":")
        if not sequence.isdecimal() or len(hash_.rpartition("-")[2]) != 64:
            raise GuardrailError("--head: expected NUMBER:HASH, as `guardrail audit head` prints it.")
        return cls(int(sequence), hash_)


@dataclass
class Verified:
    start: Head  # What pruning left in place of the events before the first.
    head: Head  # The last event that verifies.
    problem: str | None = None
    unchained: int = 0  # Events at the end, from a release that kept no chain.


def head_of(database: Database) -> Head:
    with reading(database) as connection:
        sequence, hash_ = connection.execute(HEAD).first() or (0, None)
    if hash_ is None:
        raise GuardrailError(f"{database.location.name}: the log has no head yet. Its next record gives it one.")
    return Head(sequence, hash_)


def verify(database: Database, keys: Mapping[str, bytes], saved: Head | None = None, keyed_from: int = 0) -> Verified:
    """With keys, every event from number `keyed_from` on must have been written with one."""
    with reading(database) as connection:
        start = _start(connection)
        found = Verified(start, start)
        for event in itertools.chain.from_iterable(pages(connection)):
            number, must_be_keyed = event["sequence"], bool(keys) and event["sequence"] >= keyed_from
            if event["hash"] is None and not must_be_keyed:
                found.unchained += 1
                continue
            if found.unchained:
                found.problem = f"record {found.head.sequence + 1} was changed: its hash is gone"
            else:
                found.problem = _problem(connection, event, found.head, keys, must_be_keyed=must_be_keyed)
            if not found.problem and saved and number == saved.sequence and event["hash"] != saved.hash:
                found.problem = f"record {number} is not the saved head, so it or one before it was rewritten"
                found.head = start
            if found.problem:
                return found
            found.head = Head(number, event["hash"])
    if saved and saved.sequence > found.head.sequence:
        found.problem = f"record {found.head.sequence + 1} was dropped: the saved head is record {saved.sequence}"
    elif saved and saved.sequence <= start.sequence and saved != start:
        found.problem = f"the saved head, record {saved.sequence}, was pruned, so it vouches for nothing"
    return found


def _start(connection: sql.Connection) -> Head:
    """The latest prune's own event is in the chain, so what it says here is verified in its turn."""
    latest = sql.select(EVENTS.c.body).where(EVENTS.c.event == "prune").order_by(EVENTS.c.sequence.desc()).limit(1)
    try:
        body = json.loads(connection.scalar(latest) or "")
        return Head(int(body["through"]), str(body["hash"]))
    except (ValueError, KeyError, TypeError):
        return Head(0, "")


def _problem(
    connection: sql.Connection,
    event: Mapping[Any, Any],
    before: Head,
    keys: Mapping[str, bytes],
    *,
    must_be_keyed: bool,
) -> str | None:
    number, hash_ = event["sequence"], str(event["hash"])
    if (name := key_name(hash_)) and not keys:
        raise GuardrailError(f"record {number} was written with a key. Set {KEY_VARIABLE} to verify it.")
    if name and name not in keys:
        return f"record {number} was changed, or written with another key. Retired keys go in {OLD_KEYS_VARIABLE}"
    if must_be_keyed and not name:
        return f"record {number} was written without the key. If the key came later, say when with --keyed-from"
    if link(before.hash, event, keys.get(name)) == hash_:
        return None
    if number > before.sequence + 1:
        return f"record {before.sequence + 1} was dropped, or moved: the next is record {number}"
    later = sql.select(EVENTS).where(EVENTS.c.sequence > number).order_by(EVENTS.c.sequence).limit(1000)
    for other in connection.execute(later).mappings():
        if link(before.hash, {**other, "sequence": number}, keys.get(key_name(str(other["hash"])))) == other["hash"]:
            return f"record {number} was reordered: it now stands at {other['sequence']}"
    return f"record {number} was changed"
