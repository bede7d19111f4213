"""The routes for agents: check, authorise, wait, and report the outcome."""

import asyncio
import collections
import contextlib
import json
import uuid
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field

from .._conversation import LONGEST_ID
from .._permit import Permit
from .._types import ApprovalRequest, Blocked, Call, Cause, Decision
from ..reading import REDACTED, unplaced
from ..store import Record, find_record
from ._context import Context, Json
from ._conversations import add_outcome, add_result, conversation_of, conversation_routes
from ._tokens import Caller, Role

_LONGEST_WAIT, _MOST_REMEMBERED = 60, 128
_AWAY_S = 30  # A client that has not asked again this long after a reply has gone.
_WITHHELD = "(Left out: it may quote the call's secrets, which this server no longer knows.)"
CallId = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]


class Check(Call):
    """An unknown field is refused: a misspelt `cwd` must not be judged as if it were absent."""

    tool: str = Field(min_length=1)
    context: dict[str, Any] | None = None  # type: ignore[assignment]
    conversation: str | None = Field(default=None, min_length=1, max_length=LONGEST_ID)

    def parameters(self) -> dict[str, Any]:
        """Its `cwd` is the client's, and never this server's."""
        return {name: value for name, value in self if name != "wait_s"} | {"cwd": unplaced(self.cwd)}


class Authorize(Check):
    input_schema: dict[str, Any] | None = Field(default=None, description="The tool's. A reviewer's edit must fit it.")
    call_id: str | None = Field(default=None, max_length=400)
    run_id: str | None = Field(default=None, max_length=400)
    resume_key: str | None = Field(
        default=None, min_length=1, max_length=400, description="Send a pending call again with its key to claim it."
    )
    wait_s: float = Field(default=0, ge=0, le=_LONGEST_WAIT, description="How long to wait for a person.")


class Authorization(BaseModel):
    status: Literal["run", "pending", "stopped"] = Field(description='Run the call only on "run".')
    id: str
    resume_key: str
    decision: Decision
    args: dict[str, Any] | None = Field(default=None, description="What to run, with any edit.")
    expires_at: datetime | None = None
    cause: Cause | None = None
    message: str | None = Field(default=None, description="For the agent: why it was stopped, and what to do.")


class Report(BaseModel):
    model_config = ConfigDict(extra="forbid")

    status: Literal["succeeded", "failed"]
    error: str | None = None
    elapsed_ms: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    result: Any = Field(default=None, description="What the tool returned, for its conversation. It is not stored.")


def agent_routes(context: Context) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["agents"])
    Agent = Annotated[Caller, Depends(context.needs(Role.AGENT))]
    # Of the latest calls that are running. Only a permit can find its call's secrets in the text of an error.
    running = collections.OrderedDict[str, Permit]()

    router.include_router(conversation_routes(context))

    async def still_waits(id_: str, wait_s: float) -> bool:
        """Reviewers see that the client is there, until it hangs up or stops asking."""
        requests = context.store.requests
        try:
            await asyncio.to_thread(requests.expect, id_, wait_s + _AWAY_S)
            return (await requests.wait_async(id_, wait_s)).state == "pending"
        except asyncio.CancelledError:
            await asyncio.to_thread(requests.expect, id_, 0)
            raise

    @router.post("/check", response_model=Decision)
    async def check(call: Check, caller: Agent) -> Json:
        """Judge a call. Nothing is recorded, and nobody is asked."""

        def check_it() -> Decision:
            if call.conversation:
                conversation_of(context, call.conversation, caller, claim=False)
            return context.guard.check(**call.parameters(), requester=caller.requester)

        decision = await context.work(check_it)
        context.metrics.judged("check", decision)
        return Json(decision.model_dump(mode="json"))

    @router.post("/authorize", response_model=Authorization)
    async def authorize(call: Authorize, caller: Agent) -> Json:
        """Judge and record a call. If it has been approved, claim that approval, which works once."""
        if conversation := call.conversation:
            await context.work(lambda: conversation_of(context, conversation, caller))
        key = call.resume_key or uuid.uuid4().hex
        fields: dict[str, Any] = call.parameters() | {"resume_key": key}
        permit = context.guard.authorize(**fields, requester=caller.requester)
        reply: dict[str, Any] = dict.fromkeys(Authorization.model_fields)
        begun = []

        def open_it() -> ApprovalRequest | None:
            begun.append(True)
            return permit.open()

        try:
            request = await context.work(open_it)
            if request and await still_waits(permit.id, call.wait_s):
                reply |= {"status": "pending", "expires_at": request.expires_at.isoformat()}
            else:
                if request or call.conversation:  # Else the record is all that it needs.
                    await context.work(permit.start)
                reply |= {"status": "run", "args": permit.args}
                running[permit.id] = permit
                if len(running) > _MOST_REMEMBERED:
                    running.popitem(last=False)
        except asyncio.CancelledError:
            # With a key of its own the client can come back. Without, an approval could never be claimed.
            # And an allowed call would have spent its budgets without running.
            with contextlib.suppress(Blocked):
                if begun and (not call.resume_key or await asyncio.to_thread(permit.open) is None):
                    await asyncio.to_thread(permit.refuse, "Its client left before the answer.")
            raise
        except Blocked as blocked:
            reply |= {"status": "stopped", "cause": blocked.cause, "message": str(blocked)}
        if not permit.resumed:
            context.metrics.judged("authorize", permit.decision)
        return Json(reply | {"id": permit.id, "resume_key": key, "decision": permit.decision.model_dump(mode="json")})

    def own(id_: str, caller: Caller) -> Record:
        record = find_record(context.store.log, id_)
        if record is None or record.get("requester") != caller.requester:
            raise HTTPException(404, "You have no such call.")
        return record

    @router.get("/calls/{id}")
    async def wait(id: CallId, caller: Agent, wait_s: Annotated[float, Query(ge=0, le=_LONGEST_WAIT)] = 0) -> Json:
        """The record of one of your calls, once its `status` is no longer "waiting" or the time is up.

        "approved" is no leave to run: authorize it again, with its key.
        """
        if (record := await asyncio.to_thread(own, id, caller))["status"] == "waiting":
            await still_waits(id, wait_s)
            record = await asyncio.to_thread(own, id, caller)
        return Json(record)

    @router.post("/calls/{id}/outcome", status_code=204)
    def report(id: CallId, outcome: Report, caller: Agent) -> None:
        """Record how a call ended, once."""
        record = own(id, caller)
        if not (record["action"] == "allow" or record["shadow"] or record["claim"]):
            raise HTTPException(409, "This call was not given leave to run.")
        if (error := outcome.error) and (permit := running.get(id)):
            error = permit.redact(error)
        elif error:
            error = _WITHHELD if REDACTED in json.dumps(record) else context.guard.pipeline.redactor.brief(error)
        result = {"error": error} if outcome.result is None and error else outcome.result
        if record.get("conversation") and not record["outcome"]:
            add_outcome(context, record, result, failed=outcome.status != "succeeded")
            if result is not None:
                add_result(context, record, result)
        fields = {"error": error, "elapsed_ms": outcome.elapsed_ms}
        if not context.store.log.outcome(id, outcome.status, fields, once=True):
            raise HTTPException(409, "This call has an outcome already.")
        running.pop(id, None)

    return router
