"""The routes for grants and for the prompts that keep coming back. No agent's token reaches them."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Query
from pydantic import Field

from .._types import ApprovalError, Frozen, InputError
from ..grants import MOST_COUNTED, frequent_prompts
from ._agents import CallId
from ._context import Context, Json
from ._tokens import Caller, Role


class Revocation(Frozen):
    reason: str | None = Field(default=None, max_length=400, description="For the log.")


def grant_routes(context: Context) -> APIRouter:
    reviewer, guard = context.needs(Role.REVIEWER), context.guard
    router = APIRouter(prefix="/v1", tags=["grants"], dependencies=[Depends(reviewer)])
    Reviewer = Annotated[Caller, Depends(reviewer)]

    @router.get("/requests/{id}/grants")
    def preview(id: CallId) -> Json:
        """What each kind of grant would cover, if an approval of this call made it. Nothing is recorded."""
        try:
            return Json({"offers": guard.preview_grants(id)})
        except ApprovalError:
            raise HTTPException(404, "There is no such request.") from None

    @router.get("/grants")
    def grants() -> Json:
        """The grants and refusals in force, and the latest 100 grants and revocations. Newest first."""
        return Json({"grants": guard.grants(), "history": context.store.grants.history()})

    @router.post("/grants/{id}/revoke")
    def revoke(
        id: Annotated[str, Path(pattern="^[0-9a-f]{12}$")], caller: Reviewer, given: Revocation | None = None
    ) -> Json:
        """End a grant, or take back a rejection, on every replica. Answers as `GET /v1/grants` does."""
        try:
            guard.revoke(id, by=caller.name, reason=given.reason if given else None)
        except InputError:
            raise HTTPException(404, "It is no longer in force.") from None
        return grants()

    @router.get("/prompts")
    def prompts(days: Annotated[int, Query(ge=1, le=366)] = 7) -> Json:
        """The 20 most frequent prompts, with their answers and what would settle each."""
        found = frequent_prompts(context.store, guard.policy, datetime.now(UTC) - timedelta(days=days))
        return Json(found.shown() | {"more": found.total >= MOST_COUNTED})

    return router
