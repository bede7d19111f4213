"""The way of one `tools/call` through the proxy."""

import asyncio
import contextlib
import json
import sys
import uuid
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from guardrail import Approval, ApprovalRequest, Blocked, Conversation, Guard, Permit

from .._schemas import authorize_strictest, readings
from .._shared import UNSEEN, as_json, check_edit, edit_notice, why
from ._peers import Message, Peer, Server, Unlisted

_CAPABILITIES = "io.modelcontextprotocol/clientCapabilities"
_ROUND = ("requestState", "inputResponses")
_OURS = "guardrail"
_FIELDS = {
    "approve": {"type": "boolean", "title": "Run it", "default": False},
    "message": {"type": "string", "title": "If not, a message to the agent"},
    "arguments": {"type": "string", "title": "To edit it, all its arguments as JSON"},
}


class State(NamedTuple):
    """Our `requestState`. It needs no signature: the store binds its random key to the call, and honours it once."""

    key: str
    asked: bool = False  # Whether the responses that come with it are for us.
    servers: str | None = None  # The server's own state.

    @classmethod
    def of(cls, text: Any) -> "State | None":
        with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
            return cls(*json.loads(text)[_OURS])
        return None

    def __str__(self) -> str:
        return json.dumps({_OURS: list(self)})


class Calls:
    def __init__(
        self, guard: Guard, client: Peer, server: Server, context: Mapping[str, Any], chat: Conversation
    ) -> None:
        self._guard, self._client, self._server, self._context = guard, client, server, context
        self._chat = chat
        self.capabilities: Any = None  # The client's, from the older protocol's handshake.

    async def reply(self, request: Message) -> Message:
        params = request.get("params")
        if not isinstance(params, dict) or not isinstance(params.get("name"), str):
            return {"error": {"code": -32602, "message": "tools/call: expected a tool's name."}}
        if not isinstance(params.get("arguments") or {}, dict):
            return {"error": {"code": -32602, "message": "tools/call: expected the arguments as an object."}}
        try:
            return await self._reply(request, params)
        except Blocked as blocked:
            return _refusal(str(blocked), params)
        except Exception as error:
            return _refusal(f"The guard failed on this call ({type(error).__name__}). Tell the user.", params)

    async def _reply(self, request: Message, params: Message) -> Message:
        meta = params.get("_meta") or {}
        modern, elicits = _CAPABILITIES in meta, _can_elicit(meta.get(_CAPABILITIES, self.capabilities))
        name, args, state = params["name"], params.get("arguments") or {}, State.of(params.get("requestState"))
        tool = await self._tool(name, args, meta)
        if elicits and not state:  # The client's user cannot speak for a group.
            reading, about = readings(tool.get("inputSchema"), args)[0], self._about(tool)
            elicits = not (await self._guard.acheck(name, reading, **about)).needs
        # With no key, a call that timed out and is made again takes up its request in the queue.
        key = str(state.key) if state else uuid.uuid4().hex if elicits else None
        permit = await asyncio.to_thread(self._permit, name, tool, args, key)
        asked = await asyncio.to_thread(permit.open)
        if state and state.asked:
            if not (asked and permit.resumed):
                await asyncio.to_thread(permit.refuse, UNSEEN)
            answer = _approval((params.get("inputResponses") or {}).get(_OURS))
            await asyncio.to_thread(permit.answer, answer, via="mcp")
            params = {name: value for name, value in params.items() if name not in _ROUND}
        elif asked and not permit.answered:
            if elicits and modern:
                question = {_OURS: {"method": "elicitation/create", "params": _form(asked)}}
                waits = {"inputRequests": question, "requestState": str(State(str(key), asked=True))}
                return {"result": {"resultType": "input_required", **waits}}
            await self._wait(permit, asked, elicit=elicits)
        if state and not state.asked:
            params = {name: value for name, value in params.items() if name != "requestState"}
            params |= {} if state.servers is None else {"requestState": state.servers}
        return await self._run(permit, request | {"params": params}, tool, key or uuid.uuid4().hex)

    async def _tool(self, name: str, args: Message, meta: Message) -> Message:
        try:
            return await self._server.tool(name, meta)
        except Unlisted as cause:
            if not self._guard.shadow:
                refused = self._permit(name, {}, args, uuid.uuid4().hex)
                why_not = f"The server did not list its tools, so this call cannot be judged. {cause}"
                await asyncio.to_thread(refused.refuse, why_not)
            return {}

    def _permit(self, name: str, tool: Message, args: Message, key: str | None) -> Permit:
        return authorize_strictest(
            self._guard,
            name,
            readings(tool.get("inputSchema"), args),
            {"resume_key": key, "input_schema": tool.get("inputSchema")},
            **self._about(tool),
        )

    def _about(self, tool: Message) -> dict[str, Any]:
        ours = {"context": self._context, "conversation": self._chat}
        return {name: tool.get(name) for name in ("description", "annotations")} | ours

    async def _wait(self, permit: Permit, asked: ApprovalRequest, *, elicit: bool) -> None:
        """For the form, unless a reviewer or the deadline is first. If it fails, entering waits for the queue."""
        queue = self._guard.store.requests
        if not elicit:
            print(f"guardrail: a call is waiting. See `guardrail approvals list`: {asked.id}", file=sys.stderr)
            await queue.wait_async(asked.id)  # Outside the permit, so that a client's time-out leaves the request open.
            return
        reply = asyncio.create_task(self._client.request("elicitation/create", _form(asked)))
        settled = asyncio.create_task(queue.wait_async(asked.id))
        try:
            await asyncio.wait([reply, settled], return_when=asyncio.FIRST_COMPLETED)
            if reply.done() and "result" in reply.result():
                await asyncio.to_thread(permit.answer, _approval(reply.result()["result"]), via="mcp")
        except asyncio.CancelledError:
            with contextlib.suppress(Blocked):  # Nothing else has its key, so an approval would be in vain.
                await asyncio.to_thread(permit.refuse, "The client cancelled it.")
            raise
        finally:
            reply.cancel()
            settled.cancel()

    async def _run(self, permit: Permit, request: Message, tool: Message, key: str) -> Message:
        async with permit:
            if permit.edited:
                check_edit(permit, readings(tool.get("inputSchema"), as_json(permit.args))[0])
                request = request | {"params": request["params"] | {"arguments": as_json(permit.args)}}
            reply = await self._server.exchange(request)
            result = reply.get("result") or {}
            if result.get("resultType") == "input_required":
                permit.pause(key)
                result["requestState"] = str(State(key, servers=result.get("requestState")))
                return reply
            for value in _read_by_the_model(reply, result):
                permit.result(value)
            if "error" in reply or result.get("isError"):
                permit.fail("\n".join(_texts(reply.get("error") or result.get("content"))))
            if permit.edited and isinstance(result.get("content"), list):
                result["content"].append({"type": "text", "text": edit_notice(permit)})
            return reply


def _read_by_the_model(reply: Message, result: Message) -> Iterator[Any]:
    yield from filter(None, [reply.get("error"), result.get("structuredContent")])
    if isinstance(blocks := result.get("content"), list):
        yield [one for one in blocks if not (isinstance(one, dict) and one.get("type") in ("image", "audio"))]


def _texts(value: Any) -> Iterator[str]:
    """As they are, since a secret that was escaped for JSON would not be recognised."""
    if isinstance(value, dict):
        value = [member for name, member in value.items() if name != "type"]
    if isinstance(value, list):
        for member in value:
            yield from _texts(member)
    elif value is not None:
        yield str(value)


def _refusal(text: str, params: Message) -> Message:
    """Without `isError`, a client would hold the text to the tool's output schema."""
    modern = isinstance(meta := params.get("_meta"), dict) and _CAPABILITIES in meta
    result = {"content": [{"type": "text", "text": text}], "isError": True}
    return {"result": result | ({"resultType": "complete"} if modern else {})}


def _can_elicit(capabilities: Any) -> bool:
    found = capabilities.get("elicitation") if isinstance(capabilities, dict) else None
    return isinstance(found, dict) and (not found or "form" in found)


def _form(request: ApprovalRequest) -> Message:
    # As JSON in ASCII, in which no character is invisible.
    call = f"{json.dumps(request.tool)} with {json.dumps(request.args, indent=2)}"
    return {
        "message": f"The agent wants to call {call}\n\n{json.dumps(why(request))[1:-1]}",
        "requestedSchema": {"type": "object", "properties": _FIELDS, "required": ["approve"]},
    }


def _approval(reply: Any) -> Approval:
    """An accepted form may still say no."""
    accepted = isinstance(reply, dict) and reply.get("action") == "accept" and isinstance(reply.get("content"), dict)
    content = reply["content"] if accepted else {}
    note = str(content.get("message") or "") or None
    if content.get("approve") is not True:
        return Approval(approved=False, note=note)
    try:
        text = str(content.get("arguments") or "").strip()
        return Approval(approved=True, note=note, args={**json.loads(text)} if text else None)
    except (ValueError, TypeError, RecursionError):
        return Approval(approved=False, note="The edit was not a JSON object.")
