"""Calls that were handed over to a host, which may tell later how they ended. That outcome then replaces the first."""

import json
from typing import Any, NamedTuple

from .._types import Approval
from ._database import Row, Transaction
from ._log import WHAT, Log

# The `|| ''` keeps the planner to the index of runs, and to that of calls.
_OPEN = """SELECT call, body FROM audit_events WHERE {run} AND state || '' = 'handed over' AND body LIKE :pattern
AND NOT EXISTS (SELECT 1 FROM audit_events AS later WHERE later.call = audit_events.call
AND later.event || '' = 'outcome' AND later.state || '' IN :endings) ORDER BY sequence DESC LIMIT {count:d}"""
_RAN = ["succeeded", "failed"]
_NO_RESULT = "The turn ended with no result: the host's prompt was declined, or the call was cancelled."


class Handed(NamedTuple):
    id: str
    approved: bool  # The host asked a person, and then ran the very call that was judged.
    reviewed: bool  # It was approved in the queue, and ran as it was judged.


def close_handed(
    log: Log, run_id: str | None, ticket: str, status: str, details: dict[str, Any], *, by: str, via: str
) -> Handed | None:
    """Record the outcome of the latest open call with this ticket, and the person's approval if the host asked.

    A ticket is two hexadecimal digests with a colon between: of the call, and of the host's id for it, if any. A call
    that is found by that id alone ran with other arguments than were judged.
    """
    host_id = ticket.partition(":")[2]
    with log.database.writing(WHAT, durable=False) as transaction:
        same = _open(transaction, run_id, f'"ticket": "{ticket}"', _RAN, 1)
        if not (rows := same or (host_id and _open(transaction, run_id, f':{host_id}", "asked"', _RAN, 1))):
            return None
        id_, asked = rows[0]["call"], json.loads(rows[0]["body"])["asked"] and status in _RAN
        if asked:
            log.append(
                transaction, id_, "approval", "approved", {**Approval(approved=True, by=by).model_dump(), "via": via}
            )
        notes = ({"approved": True} if asked else {}) | ({} if same else {"changed": True})
        log.append(transaction, id_, "outcome", status, {"status": status, **details, **notes})
        claim = "SELECT 1 FROM audit_events WHERE call = :call AND event || '' = 'claim'"
        return Handed(id_, asked and bool(same), bool(same and transaction.value(claim, call=id_)))


def close_declined(log: Log, run_id: str) -> None:
    """At the end of a turn: a host tells nothing of a prompt that was declined. A late result still replaces this."""
    outcome = {"status": "stopped", "cause": "rejected", "error": _NO_RESULT, "approved": False}
    with log.database.writing(WHAT, durable=False) as transaction:
        for row in _open(transaction, run_id, '"asked": true', [*_RAN, "stopped"], 100):
            log.append(transaction, row["call"], "outcome", "stopped", outcome)


def _open(transaction: Transaction, run_id: str | None, text: str, endings: list[str], count: int) -> list[Row]:
    recent = "run_id IS NULL AND sequence > (SELECT sequence - 1000 FROM guardrail_head)"
    statement = _OPEN.format(run="run_id = :run_id" if run_id else recent, count=count)
    return transaction.rows(statement, run_id=run_id, pattern=f"%{text}%", endings=endings)
