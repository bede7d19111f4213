"""Count what the log holds."""

from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sql

from .._types import Action
from ..store._alchemy import Database
from ..store._location import stamp
from ..store._tables import EVENTS
from ._log import reading

_TOOLS = 10


def stats(database: Database, since: datetime | None = None, by: Literal["day", "hour"] = "day") -> dict[str, Any]:
    """Periods are in UTC, and only those with a call are listed."""
    window = [EVENTS.c.time >= stamp(since)] if since else []
    counts = [sql.func.count().filter(EVENTS.c.state == action.value).label(action.value) for action in Action]
    decisions = sql.select(*counts).where(EVENTS.c.event == "decision", *window)
    period = sql.func.substr(EVENTS.c.time, 1, 10 if by == "day" else 13).label("period")
    stopped = sql.func.count().filter(EVENTS.c.state != Action.ALLOW.value)
    tools = decisions.add_columns(EVENTS.c.tool).group_by(EVENTS.c.tool).having(stopped > 0)
    states = sql.select(EVENTS.c.event, EVENTS.c.state, sql.func.count()).where(*window)
    with reading(database) as connection:
        totals = connection.execute(states.group_by(EVENTS.c.event, EVENTS.c.state)).all()
        periods = (
            connection.execute(decisions.add_columns(period).group_by("period").order_by("period")).mappings().all()
        )
        worst = connection.execute(tools.order_by(stopped.desc(), EVENTS.c.tool).limit(_TOOLS)).mappings().all()
    return {
        **{
            f"{kind}s": {state: count for event, state, count in totals if event == kind}
            for kind in ("decision", "approval", "outcome")
        },
        "periods": list(map(dict, periods)),
        "tools": list(map(dict, worst)),
    }
