"""The routes for reviewers: the waiting calls, their answers, and the log."""

import json
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from .._types import Action, Approval
from ..store import Ending, Filter, count_records, latest_records
from ._agents import CallId
from ._context import Context, Json
from ._tokens import Caller, Role

_SHOWN = 100


class Reply(Approval):
    by: None = Field(default=None, description="Who answers is the token's name, so it cannot be given.")


def _fields(args: dict[str, Any] | None) -> list[dict[str, Any]]:
    """As text, since a browser would round a long number and then show, or send back, another one."""
    return [
        {
            "name": name,
            "json": json.dumps(value),
            "text": value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False),
            "is_text": isinstance(value, str),
        }
        for name, value in (args or {}).items()
    ]


def reviewer_routes(context: Context) -> APIRouter:
    reviewer = context.needs(Role.REVIEWER)
    router = APIRouter(prefix="/v1", tags=["reviewers"], dependencies=[Depends(reviewer)])
    Reviewer = Annotated[Caller, Depends(reviewer)]

    @router.get("/approvals")
    def pending(caller: Reviewer, known: Annotated[str, Query(description="Ids to give by id alone.")] = "") -> Json:
        """The oldest 100 calls that are waiting."""
        requests = [
            {"id": one.id} if one.id in known else {**one.model_dump(mode="json"), "fields": _fields(one.args)}
            for one in context.store.requests.pending(_SHOWN)
        ]
        total = context.store.requests.count_pending() if len(requests) == _SHOWN else len(requests)
        return Json(
            {"reviewer": caller.name, "now": datetime.now(UTC).isoformat(), "total": total, "requests": requests}
        )

    @router.post("/approvals/{id}", status_code=204)
    def answer(id: CallId, given: Reply, caller: Reviewer, via: Literal["api", "inbox"] = "api") -> None:
        """Approve, reject, or approve with `args` as an edit. `known` makes the call's unknown programs known."""
        context.guard.answer(id, Approval.model_validate(dict(given) | {"by": caller.name}), via=via)
        context.metrics.answers.labels(
            "edited" if given.args is not None else "approved" if given.approved else "rejected"
        ).inc()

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
            record |= {"fields": _fields(record["args"]), "edit": _fields((record["approval"] or {}).get("args"))}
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
