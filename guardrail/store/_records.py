"""Read the audit log as one record for each call."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any

from .._types import InputError, StoreError
from ..reading import REDACTED
from ._database import Row, Transaction, stamp
from ._log import FORMAT, WHAT, Log, first_status, next_status

Record = dict[str, Any]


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
        return next(iter(joined(transaction, [row for row in rows if row["event"] == "decision"])), None)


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
        *records, last = joined(transaction, [*reversed(rows), own])
        return [one for one in records if column == "conversation" or one["requester"] == last["requester"]]


@contextlib.contextmanager
def reading_log(log: Log) -> Iterator[Transaction]:
    with log.database.reading(WHAT) as transaction:
        if transaction is None:
            raise StoreError(f"{log.database.location.name}: no audit log here. It is made by the first guarded call.")
        yield transaction


def joined(transaction: Transaction, decisions: list[Row]) -> list[Record]:
    later: Record = dict.fromkeys(("approval", "withdrawn", "claim", "pause", "outcome")) | {"answers": []}
    found = {}
    for row in decisions:
        body = body_of(transaction, row)
        place = {"sequence": row["sequence"], **later, "status": first_status(body)}
        found[row["call"]] = {"format": row["format"], "id": row["call"], **body, **place}
    for row in later_events(transaction, list(found)):
        record, event, body = found[row["call"]], row["event"], body_of(transaction, row)
        record["status"] = next_status(record["status"], row, body)
        if event == "approval":
            record["answers"] = [*record["answers"], body]
            if row["state"] == "partial":  # More people had to approve.
                continue
            record["withdrawn"] = record["approval"]  # The only second answer is one that withdraws an approval.
        record |= {"pause": None} if event == "resume" else {event: body}
    now = stamp(transaction.now)
    for record in found.values():
        if record["status"] in ("waiting", "approved") and record["expires_at"] <= now:
            record["status"] = "expired"
    return list(found.values())


def later_events(transaction: Transaction, calls: list[str]) -> list[Row]:
    """Those that follow the calls' decisions, oldest first."""
    events = "SELECT * FROM audit_events WHERE call IN :calls AND event || '' != 'decision'"
    return sorted(transaction.rows(events, calls=calls), key=lambda row: row["sequence"]) if calls else []


def body_of(transaction: Transaction, row: Row) -> Record:
    try:
        if row["format"] <= FORMAT:
            return {"time": row["time"], **json.loads(row["body"])}
        problem = f"has format {row['format']}. Upgrade to read it."
    except (ValueError, TypeError):
        problem = "is damaged. Compare it with a backup."
    raise StoreError(f"{transaction.database.location.name}: event {row['sequence']} {problem}")


def edit_of(record: Record) -> dict[str, Any] | None:
    """The arguments that took the place of the agent's: those that ran, or else those that were approved."""
    edits = ((record[name] or {}).get("args") for name in ("claim", "approval"))
    return next((args for args in edits if args is not None), None)
