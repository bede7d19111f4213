"""Count what the audit log holds."""

from datetime import datetime
from typing import Any, Literal

from .._types import Action
from ._database import stamp
from ._log import Log
from ._records import reading_log

_TOOLS = 10
# What a host reports later replaces the outcome that was written in its absence.
_STANDS = """(event != 'outcome' OR state NOT IN ('handed over', 'stopped') OR NOT EXISTS (
SELECT 1 FROM audit_events AS later WHERE later.call = audit_events.call AND later.sequence + 0 > audit_events.sequence
AND later.event || '' = 'outcome'))"""


def count_records(log: Log, since: datetime | None = None, by: Literal["day", "hour"] = "day") -> dict[str, Any]:
    """Periods are in UTC, and only those with a call are listed."""
    window = "time >= :since" if since else "TRUE"
    actions = ", ".join(f"count(*) FILTER (WHERE state = '{action}') AS {action}" for action in Action)
    decisions = f"FROM audit_events WHERE event = 'decision' AND {window}"
    stopped = "count(*) FILTER (WHERE state != 'allow')"
    standing = f"FROM audit_events WHERE {window} AND {_STANDS}"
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
