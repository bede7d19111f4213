"""The routes for reading the log."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from .._types import Action
from ..store import Ending, Filter, count_records, latest_records
from ._context import Context, Json
from ._tokens import Role
from ._views import fields


def audit_routes(context: Context) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["reviewers"], dependencies=[Depends(context.needs(Role.REVIEWER))])

    @router.get("/audit")
    def audit(
        search: Annotated[str | None, Query(max_length=200)] = None,
        tool: str | None = None,
        action: Action | None = None,
        outcome: Ending | None = None,
        run_id: str | None = None,
        before: Annotated[int | None, Query(ge=0, lt=2**62, description="The last page's last `sequence`.")] = None,
        limit: Annotated[int, Query(ge=1, le=200)] = 50,
    ) -> Json:
        """A page of the log, newest first."""
        chosen = Filter(search=search, tool=tool, action=action, outcome=outcome, run_id=run_id)
        records = latest_records(context.store.log, chosen, limit, before)
        for record in records:
            record |= {"fields": fields(record["args"]), "edit": fields((record["approval"] or {}).get("args"))}
        return Json({"records": records})

    @router.get("/stats")
    def counts(days: Annotated[int, Query(ge=1, le=366)] = 7) -> Json:
        """Decisions by day, or for one day by hour, and the tools that interrupt most."""
        step = timedelta(hours=1) if days == 1 else timedelta(days=1)
        start = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(days=days) + step
        start = start if days == 1 else start.replace(hour=0)
        found = count_records(context.store.log, start, "hour" if days == 1 else "day")
        counted = {row["period"]: row for row in found["periods"]}
        names = ((start + step * n).isoformat()[: 13 if days == 1 else 10] for n in range(timedelta(days=days) // step))
        none = {action.value: 0 for action in Action}
        return Json(found | {"periods": [counted.get(name, {"period": name, **none}) for name in names]})

    return router
