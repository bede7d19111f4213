"""Find calls in the audit log. Each query reads one table once, so none grows faster than the log."""

import contextlib
import enum
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from .._types import Action, InputError
from ..reading import clean
from ._database import Transaction, stamp
from ._index import END, reading_index
from ._log import LONGEST_TOOL, UNKNOWN, Log, folded, person
from ._records import Record, joined, reading_log
from ._review import AGENT_PREFIX

WHEN = "A date or time such as 2026-12-01, in UTC unless it says otherwise, or an age such as 30min, 12h, 30d or 2w."
LONGEST_SEARCH = 200
_MINUTES = {"min": 1, "h": 60, "d": 1440, "w": 10_080}
_PAGE = 500
_ID = re.compile("[0-9a-f]{6,}")  # Anything shorter would start some id by chance.
_STATUS = "CASE WHEN status IN ('waiting', 'approved') AND expires <= :now THEN 'expired' ELSE status END"
# A decision's event has these columns too, and there the hash covers them.
_OF_THE_EVENT = {
    "tool": "tool = :tool",
    "action": "state = :action",
    "run_id": "run_id = :run_id",
    "since": "time >= :since",
    "until": "time < :until",
}
_OF_THE_INDEX = {
    "conversation": "conversation = :conversation",
    "requester": f"requester IN (:requester, '{AGENT_PREFIX}' || :requester)",
    "approver": "approvers LIKE :approver ESCAPE '!'",
    "status": f"({_STATUS} = :status OR cause = :status AND cause != 'waiting')",
}


class Status(enum.StrEnum):
    """A call that was stopped also has the status that names its cause."""

    WAITING = "waiting"
    APPROVED = "approved"
    REJECTED = "rejected"
    EXPIRED = "expired"
    HALTED = "halted"
    STOPPED = "stopped"
    PAUSED = "paused"
    HANDED_OVER = "handed-over"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    UNKNOWN = "unknown"


_IN_A_RECORD = {Status.HANDED_OVER: "handed over", Status.UNKNOWN: UNKNOWN}


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which calls to read. None means any."""

    tool: str | None = None
    action: Action | None = None
    status: Status | None = None
    requester: str | None = None
    approver: str | None = None  # Anyone who answered, with a yes or a no.
    conversation: str | None = None
    run_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    search: str | None = None  # Every word of it, in any of the call's values.


class Page(NamedTuple):
    records: list[Record]  # Newest first.
    total: int  # Of the calls that match, on any page.
    newer: int  # How many of them are on earlier pages.
    previous: int | None  # The `before` of the page before. None if that is the first.


class _Query(NamedTuple):
    view: Transaction
    matches: str  # From FROM to the last condition.
    values: dict[str, str]

    def numbers(self, onwards: str, edge: int) -> list[int]:
        rows = self.view.rows(f"SELECT sequence {self.matches} AND {onwards}", **self.values, edge=edge)
        return [row["sequence"] for row in rows]

    def records(self, numbers: list[int]) -> list[Record]:
        """Oldest first."""
        decisions = "SELECT * FROM audit_events WHERE sequence IN :numbers AND event || '' = 'decision'"
        return joined(self.view, self.view.rows(f"{decisions} ORDER BY sequence", numbers=numbers))

    def latest(self, count: int, before: int) -> list[Record]:
        numbers = self.numbers(f"sequence < :edge ORDER BY sequence DESC LIMIT {count:d}", before)
        pages = (numbers[start : start + _PAGE] for start in range(0, len(numbers), _PAGE))
        return [record for page in pages for record in reversed(self.records(page))]


def all_records(log: Log, chosen: Filter) -> Iterator[Record]:
    """Oldest first, a page in memory at a time."""
    with _query(log, chosen) as query:
        # With a filter, a database may read the whole log for each page. So it is asked once.
        edge, limit = 0, f"LIMIT {_PAGE}" if chosen == Filter() else ""
        while numbers := query.numbers(f"sequence > :edge ORDER BY sequence {limit}", edge):
            for start in range(0, len(numbers), _PAGE):
                yield from query.records(numbers[start : start + _PAGE])
            edge = numbers[-1]


def latest_records(log: Log, chosen: Filter, count: int) -> list[Record]:
    """Newest first."""
    with _query(log, chosen) as query:
        return query.latest(count, END)


def page_of(log: Log, chosen: Filter, count: int, before: int | None = None, patience_s: float | None = None) -> Page:
    """`before` is the `sequence` of the last record of the page before, so new calls do not move a page.

    Raises `StillIndexing` if what an earlier release logged takes longer to index than `patience_s`.
    """
    edge = END if before is None else before
    with _query(log, chosen, patience_s) as query:
        counts = f"SELECT count(*) AS total, count(*) FILTER (WHERE sequence >= :edge) AS newer {query.matches}"
        (found,) = query.view.rows(counts, **query.values, edge=edge)
        total, newer = found["total"], found["newer"]
        records = query.latest(min(count, total - newer), edge)
        above = f"sequence >= :edge ORDER BY sequence LIMIT 1 OFFSET {count:d}"
        return Page(records, total, newer, query.numbers(above, edge)[0] if newer > count else None)


def moment_of(text: str, *, deleting: bool = False) -> datetime:
    """A small `m` is minutes, but not when `deleting`: whoever meant months would lose the log."""
    try:
        if not (age := re.fullmatch(r"(\d+) ?([A-Za-z]+)", text.strip())):
            moment = datetime.fromisoformat(text.strip())
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        count, unit = int(age[1]), "min" if age[2] == "m" and not deleting else age[2].lower()
        if unit == "m":
            raise InputError(f'"{age[0]:.40}" could be minutes or months. Write {count}min, or {count * 30}d.')
        return datetime.now(UTC) - timedelta(minutes=count * _MINUTES[unit])
    except (ValueError, OverflowError, KeyError):
        raise InputError(f'"{text:.40}" is not a time. Expected a{WHEN[1:]}') from None


@contextlib.contextmanager
def _query(log: Log, chosen: Filter, patience_s: float | None = None) -> Iterator[_Query]:
    values = _values(chosen)
    conditions = [condition for name, condition in (_OF_THE_EVENT | _OF_THE_INDEX).items() if name in values]
    words = _words(chosen.search or "")
    for number, word in enumerate(words):
        values |= {f"word{number}": word, f"within{number}": f"%{_literal(word)}%", f"start{number}": f"% {word}%"}
        by_id = f"OR ids LIKE :start{number}" if _ID.fullmatch(word) else ""
        conditions.append(f"(words LIKE :within{number} ESCAPE '!' OR :word{number} IN ({_STATUS}, cause) {by_id})")
    by_index = bool(words or values.keys() & _OF_THE_INDEX)
    source = "guardrail_calls WHERE TRUE" if by_index else "audit_events WHERE event = 'decision'"
    with reading_index(log, patience_s) if by_index else reading_log(log) as view:
        yield _Query(view, " AND ".join([f"FROM {source}", *conditions]), values | {"now": stamp(view.now)})


def _values(chosen: Filter) -> dict[str, str]:
    """As the store keeps them."""
    kept = {
        "tool": chosen.tool and chosen.tool[:LONGEST_TOOL],
        "status": chosen.status and _IN_A_RECORD.get(chosen.status, chosen.status),
        "requester": chosen.requester and person(chosen.requester),
        "approver": chosen.approver and f"%\n{_literal(person(chosen.approver))}\n%",
        "since": chosen.since and stamp(chosen.since),
        "until": chosen.until and stamp(chosen.until),
    }
    return {name: clean(str(value)) for name, value in (vars(chosen) | kept).items() if value}


def _words(search: str) -> list[str]:
    if len(search) > LONGEST_SEARCH:
        raise InputError(f"search: expected at most {LONGEST_SEARCH} characters.")
    return list(dict.fromkeys(word.strip("\"'“”") or word for word in folded(search).split()))


def _literal(text: str) -> str:
    return re.sub("[!%_]", r"!\g<0>", text)
