"""Keep the index of calls whole. Appending adds to it, so what it lacks is what an earlier release logged."""

import contextlib
from collections.abc import Iterator

from .._types import StoreError
from ._database import Row, Transaction
from ._log import WHAT, Log, advanced, indexed
from ._records import body_of, later_events, reading_log
from ._schema import temporary_index

_BATCH = 500
_DECISIONS = "SELECT sequence FROM audit_events WHERE event = 'decision' AND sequence > :edge"
_KNOWN = "SELECT 1 FROM guardrail_calls AS known WHERE known.sequence = audit_events.sequence"


@contextlib.contextmanager
def reading_index(log: Log) -> Iterator[Transaction]:
    """A store of version 2 stays as it is, and an auditor may have no right to write. Then the index is temporary."""
    whole = _complete(log)
    with reading_log(log) as view:
        if not whole:
            view.run(temporary_index(postgres=view.postgres))
            for entries in _all_entries(view):
                view.insert("guardrail_calls", *entries)
        yield view


def misindexed(log: Log) -> int | None:
    """The first decision whose row in the index does not follow from its events. No hash covers the index."""
    between = "SELECT * FROM guardrail_calls WHERE sequence BETWEEN :low AND :high ORDER BY sequence"
    with reading_log(log) as view:
        for entries in _all_entries(view) if view.version >= 3 else ():
            right = {entry["sequence"]: entry for entry in entries}
            for row in view.rows(between, low=min(right), high=max(right)):
                if row != right.get(row["sequence"]):
                    return int(row["sequence"])
    return None


def _complete(log: Log) -> bool:
    """A batch is worked out before the writers' lock is taken, so calls do not wait for it."""
    edge = 0
    while True:
        with reading_log(log) as view:
            if view.version < 3:
                return False
            if not (entries := _entries(view, edge, f"AND NOT EXISTS ({_KNOWN} AND known.sequence > :edge)")):
                return True
            seen = view.value("SELECT max(sequence) FROM audit_events")
        try:
            with log.database.writing(WHAT, durable=False) as transaction:
                since = transaction.rows("SELECT call, event FROM audit_events WHERE sequence > :seen", seen=seen)
                calls = {entry["call"] for entry in entries}
                if not any(row["call"] in calls or row["event"] == "prune" for row in since):
                    transaction.insert("guardrail_calls", *entries, conflict="DO NOTHING")
                    edge = entries[-1]["sequence"]
        except StoreError:
            return False


def _all_entries(view: Transaction) -> Iterator[list[Row]]:
    edge = 0
    while entries := _entries(view, edge):
        yield entries
        edge = entries[-1]["sequence"]


def _entries(view: Transaction, edge: int, condition: str = "") -> list[Row]:
    """For the next batch of calls, oldest first."""
    batch = f"{_DECISIONS} {condition} ORDER BY sequence LIMIT {_BATCH}"
    decisions = view.rows(f"SELECT * FROM audit_events WHERE sequence IN ({batch}) ORDER BY sequence", edge=edge)
    found = {row["call"]: indexed(row, body_of(view, row)) for row in decisions}
    for row in later_events(view, list(found)):
        found[row["call"]] |= advanced(found[row["call"]], row, body_of(view, row))
    return list(found.values())
