"""The routes for reading the log."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Path, Query

from .._types import Action
from ..store import (
    LONGEST_SEARCH,
    WHEN,
    Filter,
    Record,
    Status,
    StillIndexing,
    count_records,
    edit_of,
    find_record,
    moment_of,
    page_of,
)
from ._context import Context, Json
from ._tokens import Role
from ._views import PROSE, fields, short, summary

_NAME = 80
_PATIENCE = "How long to index calls of an earlier release. If some are left, the reply is 202 with `unindexed`."
_When = Annotated[str | None, Query(description=WHEN)]


def audit_routes(context: Context) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["reviewers"], dependencies=[Depends(context.needs(Role.REVIEWER))])

    @router.get("/audit")
    def audit(
        search: Annotated[str | None, Query(max_length=LONGEST_SEARCH)] = None,
        tool: str | None = None,
        action: Action | None = None,
        status: Status | None = None,
        outcome: Annotated[Status | None, Query(description="Another name for `status`.")] = None,
        requester: str | None = None,
        approver: Annotated[str | None, Query(description="Anyone who approved or rejected the call.")] = None,
        conversation: str | None = None,
        run_id: str | None = None,
        since: _When = None,
        until: _When = None,
        before: Annotated[int | None, Query(ge=0, lt=2**62, description="The last page's last `sequence`.")] = None,
        limit: Annotated[int, Query(ge=1, le=200)] = 50,
        brief: Annotated[bool, Query(description="A line for each call, in place of its record.")] = False,
        wait_s: Annotated[float | None, Query(ge=0, le=60, description=_PATIENCE)] = None,
    ) -> Json:
        """A page of the log, newest first, with the `total` that match and how many of them are `newer`."""
        chosen = Filter(
            search=search,
            tool=tool,
            action=action,
            status=status or outcome,
            requester=requester,
            approver=approver,
            conversation=conversation,
            run_id=run_id,
            since=moment_of(since) if since else None,
            until=moment_of(until) if until else None,
        )
        try:
            page = page_of(context.store.log, chosen, limit, before, wait_s)
        except StillIndexing as busy:
            return Json({"unindexed": busy.left}, 202)
        times = {"since": chosen.since and chosen.since.isoformat(), "until": chosen.until and chosen.until.isoformat()}
        return Json(page._asdict() | times | {"records": list(map(_row if brief else _whole, page.records))})

    @router.get("/audit/{id}")
    def record(id_: Annotated[str, Path(alias="id", description="A call's id, or its start.")]) -> Json:
        """One call's whole record."""
        if (found := find_record(context.store.log, id_)) is None:
            raise HTTPException(404, "No such call is in the log. It may have been pruned.")
        return Json(_whole(found) | {"row": _row(found)})

    @router.get("/stats")
    def counts(days: Annotated[int, Query(ge=1, le=366)] = 7) -> Json:
        """What `guardrail audit stats` counts in so many times 24 hours: by day, or for one day by hour."""
        step, length = (timedelta(hours=1), 13) if days == 1 else (timedelta(days=1), 10)
        start = datetime.now(UTC) - timedelta(days=days)
        found = count_records(context.store.log, start, "hour" if days == 1 else "day")
        names = ((start + step * n).isoformat()[:length] for n in range(timedelta(days=days) // step + 1))
        periods = {name: {"period": name} | {action.value: 0 for action in Action} for name in names}
        periods |= {row["period"]: row for row in found["periods"]}
        return Json(found | {"since": start.isoformat(), "periods": list(periods.values())})

    return router


def _row(record: Record) -> dict[str, Any]:
    edit, outcome = edit_of(record), record["outcome"] or {}
    answered = dict.fromkeys(answer["by"] for answer in record["answers"] if answer.get("by"))
    return {name: record[name] for name in ("id", "sequence", "time", "action", "status", "shadow")} | {
        "tool": short(record["tool"], _NAME),
        "requester": short(record.get("requester") or "", _NAME),
        "answered_by": [short(name, _NAME) for name in answered],
        "summary": summary(record["args"] or {} if edit is None else edit),
        "is_code": any(step["kind"] not in PROSE for step in record["steps"]),
        "cause": outcome.get("cause"),
        "edited": edit is not None,
        "changed": bool(outcome.get("changed")),
    }


def _whole(record: Record) -> Record:
    answers = [answer | {"fields": fields(answer.get("args"))} for answer in record["answers"]]
    texts = {"fields": record["args"], "edit": edit_of(record), "context_fields": record.get("context")}
    return record | {name: fields(values) for name, values in texts.items()} | {"answers": answers}
