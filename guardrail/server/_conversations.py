"""The routes by which an agent's host tells the guard of a conversation."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Path
from pydantic import BaseModel, ConfigDict, Field

from .._conversation import LONGEST_ID, Conversation, history_of
from .._pipeline import as_given
from .._types import Call, Decision
from ..reading import unplaced
from ..store import Record, is_cut
from ._context import Context
from ._tokens import Caller, Role

ConversationId = Annotated[str, Path(min_length=1, max_length=LONGEST_ID)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class UserMessage(_Body):
    text: str = Field(description="What a person wrote. Never a tool's result, a summary or another agent's words.")
    id: str | None = Field(default=None, max_length=400, description="A message whose id is known already is dropped.")
    answering: str | None = Field(default=None, description="The agent's message that this one replies to.")


class Ran(_Body):
    tool: str = Field(min_length=1)
    args: dict[str, Any]
    result: Any = None
    id: str | None = Field(default=None, max_length=400, description="The host's own, under which it counts once.")
    description: str | None = None
    cwd: str | None = None
    failed: bool = False


class Trusted(_Body):
    values: Any = Field(description="A text, or JSON data, of your own.")


def conversation_of(context: Context, id_: str, caller: Caller, *, claim: bool = True) -> Conversation:
    """The first token that writes to a conversation owns it, so one agent cannot put words in another's."""
    if context.guard.pipeline.redactor.brief(id_) != id_:
        raise HTTPException(422, "The conversation's id looks like a secret, and the log shows it. Use another.")
    if not context.store.conversations.belongs_to(id_, caller.name, claim=claim):
        raise HTTPException(403, "Another token began this conversation. Use another id.")
    return context.guard.conversation(id_)


def add_result(context: Context, record: Record, result: object) -> None:
    """For a call that any replica may have authorised."""
    history = history_of(context.guard.conversation(record["conversation"]))
    call = Call(tool=record["tool"], args=record["args"] or {})
    decision = Decision.model_validate({name: record[name] for name in ("action", "reasons", "steps")})
    if is_cut(record):  # A field may only repeat an argument that the log has left out.
        result = {"text": json.dumps(result, ensure_ascii=False)}
    entry = history.of_result(call, decision, result, record["id"], context.guard.pipeline.redactor)
    history.keep(entry, *history.of_ids(record["call_id"], ran=False, returned=True))


def add_outcome(context: Context, record: Record, result: object, *, failed: bool) -> None:
    """What the call read or made. It comes before its result, in which an id is then no longer new."""
    if record["args"] is not None and not is_cut(record):
        args = (record["claim"] or {}).get("args") or record["args"]
        given = as_given(record["tool"], args, cwd=unplaced(record["cwd"]), context=record["context"])
        history = history_of(context.guard.conversation(record["conversation"]))
        before = history.before(context.guard.pipeline.judge(given).deed)
        history.keep(*before.ended(result, failed=failed, approved=False))


def conversation_routes(context: Context) -> APIRouter:
    router = APIRouter(prefix="/conversations")
    Agent = Annotated[Caller, Depends(context.needs(Role.AGENT))]

    @router.post("/{id:path}/user", status_code=204)
    async def user(id: ConversationId, message: UserMessage, caller: Agent) -> None:
        """Add a message from the user. The first begins the conversation."""
        await context.work(lambda: conversation_of(context, id, caller).user(**dict(message)))

    @router.post("/{id:path}/ran", status_code=204)
    async def ran(id: ConversationId, call: Ran, caller: Agent) -> None:
        """Add a call that ran without being authorised here, as from a run's history. Nothing is logged."""
        await context.work(lambda: conversation_of(context, id, caller).ran(**dict(call)))

    @router.post("/{id:path}/trust", status_code=204)
    async def trust(id: ConversationId, given: Trusted, caller: Agent) -> None:
        """Vouch for the addresses, accounts and ids in data of your own, such as a system prompt."""
        await context.work(lambda: conversation_of(context, id, caller).trust(given.values))

    return router
