"""Read the audit log as one record for each call, and count what it holds."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from .._types import Action, InputError, StoreError
from ..reading import REDACTED, clean
from ._database import Row, Transaction, stamp
from ._log import FORMAT, WHAT, Log

Record = dict[str, Any]
Ending = Literal["succeeded", "failed", "stopped", "unknown"]

_PAGE = 500
_TOOLS = 10
_OF_THE_CALL = "SELECT 1 FROM audit_events AS other WHERE other.call = audit_events.call"
# What a host reports later replaces the outcome that was written in its absence.
_STANDS = """({0}.event != 'outcome' OR {0}.state NOT IN ('handed over', 'stopped') OR NOT EXISTS (
SELECT 1 FROM audit_events AS later WHERE later.call = {0}.call AND later.sequence + 0 > {0}.sequence
AND later.event || '' = 'outcome'))"""
_CONDITIONS = {
    "tool": "tool = :tool",
    "action": "state = :action",
    "run_id": "run_id = :run_id",
    "since": "time >= :since",
    "until": "time < :until",
    "outcome": f"EXISTS ({_OF_THE_CALL} AND other.event = 'outcome' AND other.state = :outcome "
    f"AND {_STANDS.format('other')})",
    "unfinished": f"NOT EXISTS ({_OF_THE_CALL} AND other.event = 'outcome')",
    "search": f"EXISTS ({_OF_THE_CALL} AND (lower(other.body) LIKE :pattern ESCAPE '!' OR other.call = :search))",
}


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which calls to read. None means any."""

    tool: str | None = None
    action: Action | None = None
    run_id: str | None = None
    outcome: Ending | None = None
    since: datetime | None = None
    until: datetime | None = None
    search: str | None = None  # In any of the call's events, in any letter case.


def all_records(log: Log, chosen: Filter) -> Iterator[Record]:
    """Oldest first, a page in memory at a time."""
    with reading_log(log) as transaction:
        yield from _walk(transaction, chosen, "sequence > :edge ORDER BY sequence", 0, _PAGE)


def latest_records(log: Log, chosen: Filter, count: int, before: int | None = None) -> list[Record]:
    """Newest first. `before` is the `sequence` of the last record of the page before."""
    edge, page = 2**62 if before is None else before, _PAGE if chosen.outcome == "unknown" else min(count, _PAGE)
    with reading_log(log) as transaction:
        found = _walk(transaction, chosen, "sequence < :edge ORDER BY sequence DESC", edge, page)
        return list(itertools.islice(found, count))


def find_record(log: Log, typed: str) -> Record | None:
    """By its id, or by enough of its start."""
    start = typed.strip().lower()
    with reading_log(log) as transaction:
        if not re.fullmatch("[0-9a-f]+", start):
            return None
        # Ids are 32 hexadecimal digits, and a range can use their index.
        events = "SELECT * FROM audit_events WHERE call BETWEEN :low AND :high LIMIT 100"
        rows = transaction.rows(events, low=start.ljust(32, "0"), high=start.ljust(32, "f"))
        if len({row["call"] for row in rows}) > 1:
            raise InputError(f"{start}: several ids start with that. Give more of it.")
        return next(iter(_joined(transaction, [row for row in rows if row["event"] == "decision"])), None)


def calls_before(log: Log, id_: str, count: int) -> list[Record]:
    """The last calls before this one in its conversation, or else in its requester's run. Oldest first."""
    with reading_log(log) as transaction:
        own = transaction.row("SELECT * FROM audit_events WHERE call = :id AND event || '' = 'decision'", id=id_)
        if not own or not (column := next((name for name in ("conversation", "run_id") if own.get(name)), None)):
            return []
        if REDACTED in own[column]:  # Unrelated ids are shown alike.
            return []
        earlier = f"{column} = :same AND sequence < :sequence AND event || '' = 'decision' ORDER BY sequence DESC"
        statement = f"SELECT * FROM audit_events WHERE {earlier} LIMIT {count:d}"
        rows = transaction.rows(statement, same=own[column], sequence=own["sequence"])
        *records, last = _joined(transaction, [*reversed(rows), own])
        return [one for one in records if column == "conversation" or one["requester"] == last["requester"]]


def count_records(log: Log, since: datetime | None = None, by: Literal["day", "hour"] = "day") -> dict[str, Any]:
    """Periods are in UTC, and only those with a call are listed."""
    window = "time >= :since" if since else "TRUE"
    actions = ", ".join(f"count(*) FILTER (WHERE state = '{action}') AS {action}" for action in Action)
    decisions = f"FROM audit_events WHERE event = 'decision' AND {window}"
    stopped = "count(*) FILTER (WHERE state != 'allow')"
    standing = f"FROM audit_events WHERE {window} AND {_STANDS.format('audit_events')}"
    statements = (
        f"SELECT event, state, count(*) AS count {standing} GROUP BY event, state",
        f"SELECT {actions}, substr(time, 1, {10 if by == 'day' else 13}) AS period {decisions} GROUP BY 4 ORDER BY 4",
        f"SELECT {actions}, tool {decisions} GROUP BY 4 HAVING {stopped} > 0 ORDER BY {stopped} DESC, 4 LIMIT {_TOOLS}",
    )
    with reading_log(log) as transaction:
        totals, periods, tools = (transaction.rows(one, since=since and stamp(since)) for one in statements)
    counts = {
        f"{event}s": {row["state"]: row["count"] for row in totals if row["event"] == event}
        for event in ("decision", "approval", "outcome")
    }
    return {**counts, "periods": periods, "tools": tools}


@contextlib.contextmanager
def reading_log(log: Log) -> Iterator[Transaction]:
    with log.database.reading(WHAT) as transaction:
        if transaction is None:
            raise StoreError(f"{log.database.location.name}: no audit log here. It is made by the first guarded call.")
        yield transaction


def _walk(transaction: Transaction, chosen: Filter, onwards: str, edge: int, page: int) -> Iterator[Record]:
    given = {
        name: stamp(value) if isinstance(value, datetime) else clean(str(value))
        for name, value in vars(chosen).items()
        if value
    }
    # A call with no outcome may also be waiting, or have been refused. Only its status tells.
    if unknown := chosen.outcome == "unknown":
        given["unfinished"] = given.pop("outcome")
    where = " AND ".join(["event = 'decision'", *(_CONDITIONS[name] for name in given), onwards])
    pattern = "%" + re.sub("[!%_]", r"!\g<0>", json.dumps(chosen.search or "")[1:-1].lower()) + "%"
    statement = f"SELECT * FROM audit_events WHERE {where} LIMIT {page}"
    while decisions := transaction.rows(statement, **given, pattern=pattern, edge=edge):
        yield from (one for one in _joined(transaction, decisions) if not unknown or one["status"] == "outcome unknown")
        edge = decisions[-1]["sequence"]


def _joined(transaction: Transaction, decisions: list[Row]) -> list[Record]:
    def body(row: Row) -> Record:
        place = f"{transaction.database.location.name}: event {row['sequence']}"
        try:
            if row["format"] > FORMAT:
                raise StoreError(f"{place} has format {row['format']}. Upgrade to read it.")
            return {"time": row["time"], **json.loads(row["body"])}
        except (ValueError, TypeError):
            raise StoreError(f"{place} is damaged. Compare it with a backup.") from None

    later: Record = dict.fromkeys(("approval", "withdrawn", "claim", "pause", "outcome")) | {"answers": []}
    found = {
        row["call"]: {"format": row["format"], "id": row["call"], **body(row), "sequence": row["sequence"], **later}
        for row in decisions
    }
    events = "SELECT * FROM audit_events WHERE call IN :calls AND event != 'decision'"
    for row in sorted(transaction.rows(events, calls=list(found)), key=lambda row: row["sequence"]):
        record, event = found[row["call"]], row["event"]
        if event == "approval":
            record["answers"] = [*record["answers"], body(row)]
            if row["state"] == "partial":  # More people had to approve.
                continue
            record["withdrawn"] = record["approval"]  # The only second answer is one that withdraws an approval.
        record |= {"pause": None} if event == "resume" else {event: body(row)}
    now = stamp(transaction.now)
    return [record | {"status": _status(record, now)} for record in found.values()]


def _status(record: Record, now: str) -> str:
    if record["outcome"]:
        return str(record["outcome"]["status"])
    if record["pause"]:
        return "paused"
    if record["claim"] or not record.get("expires_at"):
        return "outcome unknown"
    if record["approval"] and not record["approval"]["approved"]:
        return "rejected"
    return "expired" if record["expires_at"] <= now else "approved" if record["approval"] else "waiting"
