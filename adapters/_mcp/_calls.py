"""The way of one `tools/call` through the proxy."""

import asyncio
import contextlib
import json
import sys
import uuid
from collections.abc import Mapping
from typing import Any, NamedTuple

from guardrail import ApprovalRequest, Blocked, Guard, Permit

from .._shared import UNSEEN, as_json, check_edit, edit_notice
from ._form import approval, can_elicit, form
from ._peer import Message, Peer
from ._tools import Tools, Unlisted, effective

_CAPABILITIES = "io.modelcontextprotocol/clientCapabilities"
_ROUND = ("requestState", "inputResponses")
_OURS = "guardrail"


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
    def __init__(self, guard: Guard, client: Peer, server: Peer, tools: Tools, context: Mapping[str, Any]) -> None:
        self._guard, self._client, self._server, self._tools, self._context = guard, client, server, tools, context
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
        except Unlisted:
            return _refusal("The server did not list its tools, so this call cannot be judged. Tell the user.", params)
        except Exception as error:
            return _refusal(f"The guard failed on this call ({type(error).__name__}). Tell the user.", params)

    async def _reply(self, request: Message, params: Message) -> Message:
        meta = params.get("_meta") or {}
        modern, elicits = _CAPABILITIES in meta, can_elicit(meta.get(_CAPABILITIES, self.capabilities))
        tool, state = await self._tool(params["name"], meta), State.of(params.get("requestState"))
        # With no key, a call that timed out and is made again takes up its request in the queue.
        key = str(state.key) if state else uuid.uuid4().hex if elicits else None
        permit = await asyncio.to_thread(self._permit, params["name"], tool, params.get("arguments") or {}, key)
        asked = await asyncio.to_thread(permit.open)
        if state and state.asked:
            if not (asked and permit.resumed):
                await asyncio.to_thread(permit.refuse, UNSEEN)
            answer = approval((params.get("inputResponses") or {}).get(_OURS))
            await asyncio.to_thread(permit.answer, answer, via="mcp")
            params = {name: value for name, value in params.items() if name not in _ROUND}
        elif asked and not permit.answered:
            if elicits and modern:
                question = {_OURS: {"method": "elicitation/create", "params": form(asked)}}
                waits = {"inputRequests": question, "requestState": str(State(str(key), asked=True))}
                return {"result": {"resultType": "input_required", **waits}}
            await self._wait(permit, asked, elicit=elicits)
        if state and not state.asked:
            params = {name: value for name, value in params.items() if name != "requestState"}
            params |= {} if state.servers is None else {"requestState": state.servers}
        return await self._run(permit, request | {"params": params}, tool, key or uuid.uuid4().hex)

    async def _tool(self, name: str, meta: Message) -> Message:
        try:
            return await self._tools.get(name, meta)
        except Unlisted:
            if not self._guard.shadow:
                raise
            return {}

    def _permit(self, name: str, tool: Message, args: Message, key: str | None) -> Permit:
        """Only the server knows whether it reads the arguments as they came, so the worse reading is judged."""
        about: dict[str, Any] = {
            "description": tool.get("description"),
            "annotations": tool.get("annotations"),
            "context": self._context,
        }
        readings = [effective(tool, args), args]
        if {**readings[0], **args} != readings[0]:
            readings.sort(key=lambda reading: self._guard.check(name, reading, **about).action, reverse=True)
        return self._guard.authorize(name, readings[0], resume_key=key, **about)

    async def _wait(self, permit: Permit, asked: ApprovalRequest, *, elicit: bool) -> None:
        """For the form, unless a reviewer or the deadline is first. If it fails, entering waits for the queue."""
        if elicit:
            reply = asyncio.create_task(self._client.request("elicitation/create", form(asked)))
            try:
                while not reply.done() and any(
                    one.id == asked.id for one in await asyncio.to_thread(self._guard.waiting)
                ):
                    await asyncio.wait([reply], timeout=0.5)
                if reply.done() and "result" in reply.result():
                    await asyncio.to_thread(permit.answer, approval(reply.result()["result"]), via="mcp")
            finally:
                reply.cancel()
        else:
            print(f"guardrail: a call is waiting. See `guardrail approvals list`: {asked.id}", file=sys.stderr)

    async def _run(self, permit: Permit, request: Message, tool: Message, key: str) -> Message:
        async with permit:
            if permit.edited:
                check_edit(permit, effective(tool, as_json(permit.args)))
                request = request | {"params": request["params"] | {"arguments": as_json(permit.args)}}
            reply = await self._server.exchange(request)
            result = reply.get("result") or {}
            if result.get("resultType") == "input_required":
                permit.pause(key)
                result["requestState"] = str(State(key, servers=result.get("requestState")))
                return reply
            if "error" in reply or result.get("isError"):
                permit.fail(json.dumps(reply.get("error") or result.get("content")))
            if permit.edited and isinstance(result.get("content"), list):
                result["content"].append({"type": "text", "text": edit_notice(permit)})
            return reply


def _refusal(text: str, params: Message) -> Message:
    """Without `isError`, a client would hold the text to the tool's output schema."""
    modern = isinstance(meta := params.get("_meta"), dict) and _CAPABILITIES in meta
    result = {"content": [{"type": "text", "text": text}], "isError": True}
    return {"result": result | ({"resultType": "complete"} if modern else {})}
