"""Delete the oldest events, and leave a record from which the rest still verifies."""

from datetime import datetime

import sqlalchemy as sql

from .._types import GuardrailError
from ..store._location import stamp
from ..store._tables import EVENTS, REQUESTS
from ._chain import known_keys
from ._log import AuditLog, Entry
from ._verify import verify

_BATCH = 20_000  # So that calls do not wait long for the lock.


def prune(log: AuditLog, before: datetime, keyed_from: int = 0) -> int:
    """Return how many events were deleted."""
    found = verify(log.database, known_keys(), keyed_from=keyed_from)
    if found.problem:
        raise GuardrailError(f"{log.database.location.name}: not pruned, as that would hide this: {found.problem}.")
    if found.unchained:
        raise GuardrailError(f"{log.database.location.name}: the log has no chain yet. Its next record gives it one.")
    deleted = 0
    while True:
        with log.entry() as entry:
            if not (count := _prune_some(entry, before, found.head.sequence)):
                return deleted
        deleted += count


def _prune_some(entry: Entry, before: datetime, verified: int) -> int:
    connection, number = entry.connection, EVENTS.c.sequence
    first = connection.scalar(sql.select(sql.func.min(number))) or 0
    end = min(verified + 1, first + _BATCH)
    # A call that may yet run keeps its decision.
    waiting = sql.select(REQUESTS.c.id).where(REQUESTS.c.state.in_(("pending", "approved", "paused")))
    waiting = waiting.where(REQUESTS.c.expires > stamp(entry.now))
    kept = sql.select(sql.func.min(number)).where(
        number < end, (EVENTS.c.time >= stamp(before)) | EVENTS.c.call.in_(waiting)
    )
    old = number < (connection.scalar(kept) or end)
    last = connection.execute(sql.select(number, EVENTS.c.hash).where(old).order_by(number.desc()).limit(1)).first()
    if last is None:
        return 0
    entry.append("", "prune", "pruned", {"through": last.sequence, "hash": last.hash, "before": stamp(before)})
    theirs = REQUESTS.c.id.in_(sql.select(EVENTS.c.call).where(old, EVENTS.c.event == "decision"))
    connection.execute(REQUESTS.delete().where(theirs, sql.not_(REQUESTS.c.resumable)))
    # What is left of these is what stops an old checkpoint from running its call again.
    connection.execute(REQUESTS.update().where(theirs).values(request="{}", answer=None))
    return connection.execute(EVENTS.delete().where(old)).rowcount
