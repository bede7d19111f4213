"""The routes for `guardrail hook --server`, which reads each call on its own machine."""

import hashlib
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, HTTPException
from pydantic import Field

from .._conversation import LONGEST_ID, history_of
from .._guard import Guard, with_pipeline
from .._handing import Ending, Handing, close, hand_over
from .._relay import OUTDATED, VERSION, VERSION_HEADER, About, Closed, Ended, Judged, Planned, Relayed, Sent, Terms
from .._types import Frozen
from ..hook import in_force_on_server
from ..store import Entry, Mark, close_declined
from ._context import Context, Json
from ._conversations import conversation_of
from ._tokens import Caller, Role

Veiled = Annotated[str, Field(pattern="^#[0-9a-f]{32}$")]
Note = Annotated[str, Field(max_length=400)]


class Turn(Frozen):
    conversation: str = Field(min_length=1, max_length=LONGEST_ID)


class Recall(Turn):
    keys: list[Veiled] = Field(max_length=100_000)


class Left(Frozen):
    marks: dict[Veiled, Note] = Field(max_length=50_000)
    once: Veiled | None
    notes: dict[Veiled, Note] = Field(max_length=50_000)


class Keep(Turn):
    entries: list[Left] = Field(max_length=5000)


def _same_version(version: Annotated[str, Header(alias=VERSION_HEADER)] = "none") -> None:
    if version != VERSION:
        raise HTTPException(
            409, f"It has version {VERSION}, and the hook has {version:.60}. Install the same version on both."
        )


def hook_routes(context: Context) -> APIRouter:
    agent = Depends(context.needs(Role.AGENT))
    router = APIRouter(prefix="/v1/hook", tags=["hooks"], dependencies=[agent, Depends(_same_version)])
    Agent = Annotated[Caller, agent]
    store = context.store

    def guard_for(
        about: About, caller: Caller, shortened: Sent | None = None, inputs: Mapping[str, str] | None = None
    ) -> Guard:
        """With one policy for the whole request: the one that the call was read under."""
        own = context.guard.pipeline
        if about.terms != Terms.of(own.policy).revision:
            raise HTTPException(OUTDATED, "The policy has changed since the call was read.")
        if about.conversation:
            conversation_of(context, about.conversation, caller)
        sent = [about.read, *filter(None, [shortened])]
        parts: dict[str, Any] = vars(own) | {"inputs": inputs or {}}
        return with_pipeline(context.guard, Relayed(**parts, sent=sent, survey=about.survey))

    @router.get("/terms")
    def terms() -> Terms:
        """What a hook needs of the policy to read a call."""
        return Terms.of(context.guard.policy)

    @router.post("/call")
    async def call(planned: Planned, caller: Agent) -> Judged:
        """Judge and record a call, and say what its host is to do."""
        about = planned.conversation, planned.call_id, planned.asks, f"the inbox at {planned.server}"
        how = Handing(_own(planned.ticket, caller), *about, requester=caller.requester)

        def judge() -> Judged:
            guard = guard_for(planned, caller, planned.shortened, planned.inputs)
            word, reason, decision = hand_over(guard, planned.read.call, how)
            context.metrics.judged("hook", decision)
            return Judged(word=word, reason=reason, policy_loads=not context.guard.policy_error)

        return await context.work(judge)

    @router.post("/outcome", response_model=Closed)
    async def outcome(ended: Ended, caller: Agent) -> Json:
        """Close a call's record. The hook needs the decision to make marks of the result, which stays with it."""

        def close_it() -> Closed:
            guard = guard_for(ended, caller)
            error = guard.pipeline.redactor.brief(ended.error)
            ticket = _own(ended.ticket, caller)
            ending = Ending(ticket, ended.host, ended.refused, error, ended.elapsed_ms, ended.interrupted)
            handed = close(store, ended.conversation, ending, caller.requester)
            approved = bool(handed and (handed.approved or handed.reviewed))
            if not ended.conversation or ended.refused:
                return Closed(approved=approved, decision=None)
            past = history_of(guard.conversation(ended.conversation)).backgrounds if approved else None
            return Closed(approved=approved, decision=guard.pipeline.judge(ended.read.call, past=past).decision)

        return Json((await context.work(close_it)).model_dump(mode="json"))

    @router.post("/recall")
    def recall(asked: Recall, caller: Agent) -> dict[str, Mark]:
        """Those of these marks that the conversation has. Each key is a digest."""
        conversation_of(context, asked.conversation, caller, claim=False)
        return store.conversations.recall(asked.conversation, asked.keys).marks

    @router.post("/keep", status_code=204)
    def keep(given: Keep, caller: Agent) -> None:
        """Add the marks of a call that ran, and of its result."""
        conversation_of(context, given.conversation, caller)
        store.conversations.keep(given.conversation, *(Entry(**dict(entry)) for entry in given.entries))

    @router.post("/turn", status_code=204)
    def end_turn(turn: Turn, caller: Agent) -> None:
        """The host's prompts that are still open were not approved."""
        conversation_of(context, turn.conversation, caller)
        close_declined(store.log, turn.conversation)

    @router.post("/probe")
    async def probe(about: About, caller: Agent) -> str:
        """For `guardrail doctor`: judge a call that must be stopped, and say what is in force. Nothing is recorded."""

        def try_it() -> str:
            call, requester = about.read.call, caller.requester
            decision = guard_for(about, caller).check(call.tool, call.args, cwd=call.cwd, requester=requester)
            return f"Its token: {caller.name}\n{in_force_on_server(context.guard, decision)}"

        return await context.work(try_it)

    return router


def _own(ticket: str, caller: Caller) -> str:
    """So that no token can close another's record."""
    halves = ticket.split(":")
    return ":".join(half and hashlib.sha256(f"{caller.name}\n{half}".encode()).hexdigest()[:24] for half in halves)
