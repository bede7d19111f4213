"""The routes for whoever runs the agents: halts, budgets and the policy in force. No agent's token reaches them."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel, ConfigDict, Field

from ._context import Context, Json
from ._tokens import Caller, Role


class Order(BaseModel):
    """For the calls that fit all that is given. An unknown field is refused: a misspelt one would mean every call."""

    model_config = ConfigDict(extra="forbid")

    tool: str | None = Field(default=None, description="A name, or a glob.")
    requester: str | None = Field(default=None, description="Such as the name of an agent's token.")
    conversation: str | None = None
    reason: str | None = Field(default=None, max_length=400, description="For the log. Agents read that of a halt.")


def control_routes(context: Context) -> APIRouter:
    router, guard = APIRouter(prefix="/v1", tags=["controls"]), context.guard
    Reviewer = Annotated[Caller, Depends(context.needs(Role.REVIEWER))]
    watchers = [Depends(context.needs(Role.REVIEWER, Role.MONITOR))]

    @router.get("/halts", dependencies=watchers)
    def halts() -> Json:
        """The halts in force, and the latest 100 halts and resumptions."""
        return Json({"halts": guard.halts(), "history": context.store.halts.history()})

    @router.post("/halt")
    def halt(caller: Reviewer, order: Order | None = None) -> Json:
        """Stop calls, from the next one on, on every replica. Answers as `GET /v1/halts` does."""
        guard.halt(**dict(order or Order()), by=caller.name)
        return halts()

    @router.post("/resume")
    def resume(caller: Reviewer, order: Order | None = None) -> Json:
        """Lift the halt that was made with the same tool, requester and conversation. Others stay."""
        guard.resume(**dict(order or Order()), by=caller.name)
        return halts()

    @router.get("/budgets", dependencies=[Depends(context.needs(Role.REVIEWER))])
    def budgets() -> Json:
        """Each budget of the policy, with its 100 fullest accounts."""
        return Json({"budgets": guard.budgets()})

    @router.get("/policy", dependencies=watchers)
    def policy() -> Json:
        """The policy in force. `error` says why its files, as they are now, are not."""
        error, loaded = guard.policy_error, guard.policy
        return Json({"revision": loaded.revision, "files": list(map(str, loaded.files)), "error": error})

    return router
