"""Keep the index of calls whole. Appending adds to it, so what it lacks is what an earlier release logged.

That is added newest first. So the index never has a gap, and its first row tells how far it has come.
"""

import contextlib
import math
import time
from collections.abc import Iterator

from .._types import StoreError
from ._database import Row, Transaction
from ._log import WHAT, Log, advanced, indexed
from ._records import body_of, later_events, reading_log
from ._schema import temporary_index

_BATCH = 500
END = 2**62  # Past every event's number.


class StillIndexing(Exception):
    """The time is up. What was indexed stays, so the next query goes on from there."""

    def __init__(self, left: int) -> None:
        self.left = left  # Of the calls.


@contextlib.contextmanager
def reading_index(log: Log, patience_s: float | None = None) -> Iterator[Transaction]:
    """A store of version 2 stays as it is, and an auditor may have no right to write. Then the index is temporary."""
    whole = _complete(log, math.inf if patience_s is None else time.monotonic() + patience_s)
    with reading_log(log) as view:
        if not whole:
            view.run(temporary_index(postgres=view.postgres))
            for entries in _all_entries(view):
                view.insert("guardrail_calls", *entries)
        yield view


def misindexed(log: Log) -> int | None:
    """A decision whose row in the index is gone, or does not follow from its events. No hash covers the index."""
    between = "SELECT * FROM guardrail_calls WHERE sequence BETWEEN :low AND :high"
    with reading_log(log) as view:
        if view.version < 3:
            return None
        first = _first_indexed(view)
        for entries in _all_entries(view):
            rows = view.rows(between, low=entries[-1]["sequence"], high=entries[0]["sequence"])
            kept = {row["sequence"]: row for row in rows}
            for entry in entries:
                if (number := int(entry["sequence"])) < first:
                    return None
                if entry != kept.get(number):
                    return number
    return None


def _complete(log: Log, deadline: float) -> bool:
    """A batch is worked out before the writers' lock is taken, so calls do not wait for it."""
    while True:
        with reading_log(log) as view:
            if view.version < 3:
                return False
            if not (entries := _entries(view, _first_indexed(view))):
                return True
            seen = view.value("SELECT max(sequence) FROM audit_events")
        try:
            with log.database.writing(WHAT, durable=False) as transaction:
                since = transaction.rows("SELECT call, event FROM audit_events WHERE sequence > :seen", seen=seen)
                calls = {entry["call"] for entry in entries}
                if not any(row["call"] in calls or row["event"] == "prune" for row in since):
                    transaction.insert("guardrail_calls", *entries, conflict="DO NOTHING")
        except StoreError:
            return False
        if time.monotonic() >= deadline:
            with reading_log(log) as view:
                earlier = "SELECT count(*) FROM audit_events WHERE event = 'decision' AND sequence < :edge"
                left = view.value(earlier, edge=_first_indexed(view))
            if left:
                raise StillIndexing(left)


def _first_indexed(view: Transaction) -> int:
    return view.value("SELECT min(sequence) FROM guardrail_calls") or END


def _all_entries(view: Transaction) -> Iterator[list[Row]]:
    edge = END
    while entries := _entries(view, edge):
        yield entries
        edge = entries[-1]["sequence"]


def _entries(view: Transaction, edge: int) -> list[Row]:
    """For the batch of calls before that event, newest first."""
    earlier = "SELECT * FROM audit_events WHERE event = 'decision' AND sequence < :edge ORDER BY sequence DESC"
    decisions = view.rows(f"{earlier} LIMIT {_BATCH}", edge=edge)
    found = {row["call"]: indexed(row, body_of(view, row)) for row in decisions}
    for row in later_events(view, list(found)):
        found[row["call"]] |= advanced(found[row["call"]], row, body_of(view, row))
    return list(found.values())
