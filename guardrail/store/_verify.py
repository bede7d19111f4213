"""Walk the audit log's chain to name the first event that does not belong in it, and prune the chain's old end."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from .._types import InputError, StoreError
from ._database import Row, Transaction, stamp
from ._log import KEY_VARIABLE, OLD_KEYS_VARIABLE, WHAT, Log, key_name, known_keys, link
from ._records import reading_log

_PAGE = 1000


class Head(NamedTuple):
    """An event's number and hash, which vouch for every event before it."""

    sequence: int
    hash: str

    def __str__(self) -> str:
        return f"{self.sequence}:{self.hash}"

    @classmethod
    def parse(cls, text: str) -> "Head":
        sequence, _, hash_ = text.strip().lower().partition(":")
        if not sequence.isdecimal() or len(hash_.rpartition("-")[2]) != 64:
            raise InputError("--head: expected NUMBER:HASH, as `guardrail audit head` prints it.")
        return cls(int(sequence), hash_)


@dataclass
class Verified:
    start: Head  # What pruning left in place of the events before the first.
    head: Head  # The last event that verifies.
    keyed: bool  # Keys were at hand, so the chain cannot have been computed again without one.
    problem: str | None = None


class Pruned(NamedTuple):
    deleted: int  # Events.
    notes: list[str]  # What was kept that the user may have expected to go, and why.


def head_of(log: Log) -> Head:
    with reading_log(log) as transaction:
        head = _kept_head(transaction)
    if not head or not head.hash:
        raise StoreError(f"{log.database.location.name}: the log has no head. It is empty, or else damaged.")
    return head


def verify_log(log: Log, saved: Head | None = None, keyed_from: int = 0) -> Verified:
    """With keys in the environment, every event from number `keyed_from` on must have been written with one."""
    keys = known_keys()
    with reading_log(log) as transaction:
        start, kept = _start(transaction), _kept_head(transaction)
        found = Verified(start, start, keyed=bool(keys))
        for event in _events(transaction):
            number = event["sequence"]
            found.problem = _problem(transaction, event, found.head, keys, keyed=bool(keys) and number >= keyed_from)
            if not found.problem and saved and number == saved.sequence and event["hash"] != saved.hash:
                found.problem = f"record {number} is not the saved head, so it or one before it was rewritten"
                found.head = start
            if found.problem:
                return found
            found.head = Head(number, event["hash"])
    last = found.head.sequence
    if saved and saved.sequence > last:
        found.problem = f"record {last + 1} was dropped: the saved head is record {saved.sequence}"
    elif saved and saved.sequence <= start.sequence and saved != start:
        found.problem = f"the saved head, record {saved.sequence}, was pruned, so it vouches for nothing"
    elif kept and kept.sequence > last:
        found.problem = f"record {last + 1} was dropped: the store's own head is record {kept.sequence}"
    elif kept != found.head:
        found.problem = f"the store's own head is not record {last}, so it or the end of the log was changed"
    return found


def _kept_head(transaction: Transaction) -> Head | None:
    """None if it was deleted. A store of version 2 has only its last event to go by, until it is next written."""
    if transaction.version < 3:
        last = transaction.row("SELECT sequence, hash FROM audit_events ORDER BY sequence DESC LIMIT 1")
        return Head(**last) if last else Head(0, "")
    row = transaction.row("SELECT sequence, hash FROM guardrail_head")
    return Head(**row) if row else None


def _start(transaction: Transaction) -> Head:
    """The latest prune's own event is in the chain, so what it says here is verified in its turn."""
    latest = "SELECT body FROM audit_events WHERE event = 'prune' ORDER BY sequence DESC LIMIT 1"
    try:
        body = json.loads(transaction.value(latest) or "")
        return Head(int(body["through"]), str(body["hash"]))
    except (ValueError, KeyError, TypeError):
        return Head(0, "")


def _events(transaction: Transaction) -> Iterator[Row]:
    page = transaction.rows(f"SELECT * FROM audit_events ORDER BY sequence LIMIT {_PAGE}")
    while page:
        yield from page
        page = _page_after(transaction, page[-1]["sequence"])


def _page_after(transaction: Transaction, number: int) -> list[Row]:
    return transaction.rows(f"SELECT * FROM audit_events WHERE sequence > :n ORDER BY sequence LIMIT {_PAGE}", n=number)


def _problem(
    transaction: Transaction, event: Row, before: Head, keys: Mapping[str, bytes], *, keyed: bool
) -> str | None:
    number, hash_ = event["sequence"], str(event["hash"])
    if not event["hash"]:
        return f"record {number} was changed: its hash is gone"
    if (name := key_name(hash_)) and not keys:
        raise InputError(f"record {number} was written with a key. Set {KEY_VARIABLE} to verify it.")
    if name and name not in keys:
        return f"record {number} was changed, or written with another key. Retired keys go in {OLD_KEYS_VARIABLE}"
    if keyed and not name:
        return f"record {number} was written without the key. If the key came later, say when with --keyed-from"
    if link(before.hash, event, keys.get(name)) == hash_:
        return None
    if number > before.sequence + 1:
        return f"record {before.sequence + 1} was dropped, or moved: the next is record {number}"
    for other in _page_after(transaction, number):
        if link(before.hash, {**other, "sequence": number}, keys.get(key_name(str(other["hash"])))) == other["hash"]:
            return f"record {number} was reordered: it now stands at {other['sequence']}"
    return f"record {number} was changed"


def prune_log(log: Log, before: datetime, keyed_from: int = 0, *, dry_run: bool = False, batch: int = 20_000) -> Pruned:
    """Delete the oldest events, and append one from which the rest still verifies. Only a chain's start can go.

    Each transaction deletes one `batch`, so that calls do not wait long for the lock.
    """
    found = verify_log(log, keyed_from=keyed_from)
    if found.problem:
        raise StoreError(f"{log.database.location.name}: not pruned, as that would hide this: {found.problem}.")
    with reading_log(log) as transaction:
        through, notes = _plan(transaction, stamp(before), found.head.sequence)
    if dry_run:
        return Pruned(max(0, through - found.start.sequence), notes)
    deleted = 0
    while count := _delete_some(log, stamp(before), through, batch):
        deleted += count
    return Pruned(deleted, notes)


def _plan(transaction: Transaction, before: str, verified: int) -> tuple[int, list[str]]:
    """The last event that may go. One dated in the future had a wrong clock, and goes if an old one follows it."""
    times = {"before": before, "now": stamp(transaction.now)}
    young = transaction.value("SELECT min(sequence) FROM audit_events WHERE time BETWEEN :before AND :now", **times)
    waiting = _first_waiting(transaction)
    end = min(number for number in (young, waiting, verified + 1) if number)
    old = "FROM audit_events WHERE time < :before"
    through = transaction.value(f"SELECT max(sequence) {old} AND sequence < :end", end=end, **times) or 0
    notes = []
    if left := transaction.value(
        f"SELECT count(*) {old} AND sequence BETWEEN :end AND :to", end=end, to=verified, **times
    ):
        why = "its call may still run" if end == waiting else "it is dated after the cut-off"
        notes.append(f"{left:,} older records stay, because record {end} has to: {why}.")
    ahead = "SELECT min(sequence) FROM audit_events WHERE time > :now AND sequence > :through"
    if number := transaction.value(ahead, through=through, **times):
        notes.append(f"Record {number} is dated in the future. It stays until a record after it is old enough to go.")
    return through, notes


def _first_waiting(transaction: Transaction) -> int | None:
    """A call that may yet run keeps its decision."""
    open_ = "SELECT id FROM guardrail_requests WHERE state IN ('pending', 'approved', 'paused') AND expires > :now"
    numbers = transaction.rows(f"SELECT sequence FROM audit_events WHERE call IN ({open_})", now=stamp(transaction.now))
    return min((row["sequence"] for row in numbers), default=None)


def _delete_some(log: Log, before: str, through: int, batch: int) -> int:
    with log.database.writing(WHAT) as transaction:
        first = transaction.value("SELECT min(sequence) FROM audit_events") or 0
        # A call may have paused since the plan was made.
        last = min(through, first + batch - 1, (_first_waiting(transaction) or through + 1) - 1)
        if not (hash_ := transaction.value("SELECT hash FROM audit_events WHERE sequence = :last", last=last)):
            return 0
        log.append(transaction, "", "prune", "pruned", {"through": last, "hash": hash_, "before": before})
        calls = "SELECT call FROM audit_events WHERE sequence <= :last AND event = 'decision'"
        theirs = f"id IN ({calls})"
        transaction.run(f"DELETE FROM guardrail_requests WHERE {theirs} AND NOT resumable", last=last)
        # What is left of these is what stops an old checkpoint from running its call again.
        emptied = "request = '{}', answer = NULL, review = NULL"
        transaction.run(f"UPDATE guardrail_requests SET {emptied} WHERE {theirs}", last=last)
        transaction.run(f"DELETE FROM guardrail_deliveries WHERE request IN ({calls})", last=last)
        transaction.run("DELETE FROM guardrail_spends WHERE expires <= :now", now=stamp(transaction.now))
        transaction.run("DELETE FROM guardrail_calls WHERE sequence <= :last", last=last)
        transaction.run("DELETE FROM guardrail_grants WHERE expires <= :now", now=stamp(transaction.now))
        return transaction.run("DELETE FROM audit_events WHERE sequence <= :last", last=last)
