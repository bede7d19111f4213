"""The guarded server, at a URL. The SDK's transport carries the messages."""

import asyncio
import contextlib
import json
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from typing import Any

from .._shared import extra
from ._peers import MOST_BYTES, Message, Server, own_id

with extra("mcp", "mcp with a URL"):
    import httpx2
    from mcp.client.streamable_http import streamable_http_client
    from mcp.shared import inbound
    from mcp.shared.message import ClientMessageMetadata, SessionMessage
    from mcp_types import PROTOCOL_VERSION_META_KEY, jsonrpc_message_adapter

_SESSION = "mcp-session-id"
_INITIALIZED = "notifications/initialized"
_TROUBLES = {
    401: "The MCP server answered 401 Unauthorized: it wants a valid token. Set $GUARDRAIL_MCP_TOKEN to one.",
    403: "The MCP server answered 403 Forbidden: the token in $GUARDRAIL_MCP_TOKEN may not do this.",
    404: "The MCP server answered 404: its session ended. This was not sent again. The next request starts a new one.",
}


class _Remote(Server, httpx2.Auth):
    """It is also the HTTP client's `auth`, the one place from which the transport's requests can be sent again."""

    incoming: Any
    outgoing: Any

    def __init__(self) -> None:
        super().__init__()
        self._handshake: Message = {}  # The client's `initialize`.
        self._version: str | None = None
        self._session: str | None = None  # In place of the transport's, which keeps its first for ever.
        self._renewing, self._initialized = asyncio.Lock(), asyncio.Event()
        self._troubles: dict[str, str] = {}  # By the request's id.

    async def async_auth_flow(self, request: httpx2.Request) -> AsyncGenerator[httpx2.Request, httpx2.Response]:
        message = json.loads(request.content) if request.method == "POST" else {}
        method, asks = message.get("method"), "id" in message and "method" in message
        if method == "initialize":
            self._session = None
            request.headers.pop(_SESSION, None)
        in_session = _SESSION in request.headers
        if in_session and asks:
            async with self._renewing:
                session = self._stamp(request)
            # A call is never sent twice, so a ping finds out first whether its session still stands.
            response = yield _beside(request, {"method": "ping"}) if method == "tools/call" else request
            if lost := response.status_code == 404:
                async with self._renewing:
                    if self._stamp(request) == session:
                        response = yield _beside(request, self._handshake)
                        if not response.is_success:
                            self._note(message, response)
                            return
                        await self._begin(response)
            if lost or method == "tools/call":
                self._stamp(request)
                response = yield request
        else:
            self._stamp(request)
            try:
                response = yield request
            finally:
                if method == _INITIALIZED:
                    self._initialized.set()
        self._note(message, response)

    def _stamp(self, request: httpx2.Request) -> str | None:
        if self._session and _SESSION in request.headers:
            request.headers[_SESSION] = self._session
        return self._session

    async def _begin(self, handshake: httpx2.Response) -> None:
        await handshake.aread()
        self._session, self.tools = handshake.headers.get(_SESSION), {}
        self._initialized.clear()
        await self.send({"method": _INITIALIZED})  # Through the transport, which then listens for notices again.
        await self._initialized.wait()

    def _note(self, message: Message, response: httpx2.Response) -> None:
        status = response.status_code
        if status in _TROUBLES and "id" in message and (status != 404 or _SESSION in response.request.headers):
            self._troubles[json.dumps(message["id"])] = _TROUBLES[status]
            print(f"guardrail: {_TROUBLES[status]}", file=sys.stderr)

    async def write(self, line: bytes) -> None:
        try:
            message = jsonrpc_message_adapter.validate_json(line, by_name=False)
        except ValueError:
            print("guardrail: dropped a message that is not JSON-RPC.", file=sys.stderr)
            return
        await self.outgoing.send(
            SessionMessage(message, ClientMessageMetadata(headers=self._headers(json.loads(line))))
        )

    def _headers(self, message: Message) -> dict[str, str]:
        """Over HTTP, the newer protocol repeats parts of each message in its headers."""
        method, params = message.get("method"), message.get("params") or {}
        if method == "initialize":
            self._handshake, self._version = message, None
        if not (version := (params.get("_meta") or {}).get(PROTOCOL_VERSION_META_KEY)):
            return {inbound.MCP_PROTOCOL_VERSION_HEADER: self._version} if self._version else {}
        named = {inbound.MCP_PROTOCOL_VERSION_HEADER: version, inbound.MCP_METHOD_HEADER: method}
        if name := params.get(inbound.NAME_BEARING_METHODS.get(str(method))):
            named[inbound.MCP_NAME_HEADER] = name
        headers = {header: inbound.encode_header_value(str(value)) for header, value in named.items()}
        if method == "tools/call" and (tool := self.tools.get(str(name))):
            mirrored = inbound.x_mcp_header_map(tool.get("inputSchema"))
            headers |= inbound.mcp_param_headers(mirrored, params.get("arguments") or {})
        return headers

    async def lines(self) -> AsyncIterator[bytes]:
        async for received in self.incoming:
            if not isinstance(received, Exception):
                message = received.message.model_dump(by_alias=True, mode="json", exclude_unset=True)
                if "result" in message and not self._version and message["id"] == self._handshake.get("id"):
                    self._version = message["result"].get("protocolVersion")
                if "error" in message and (trouble := self._troubles.pop(json.dumps(message.get("id")), None)):
                    message["error"]["message"] = trouble
                yield json.dumps(message).encode()


def _beside(request: httpx2.Request, message: Message) -> httpx2.Request:
    """A request of the proxy's own, to the same place."""
    left_out = {"content-length", _SESSION} if message["method"] == "initialize" else {"content-length"}
    headers = {name: value for name, value in request.headers.items() if name not in left_out}
    body = message | {"jsonrpc": "2.0", "id": own_id()}
    return httpx2.Request("POST", request.url, headers=headers, json=body, extensions=request.extensions)


@contextlib.asynccontextmanager
async def connected(url: str, headers: Mapping[str, str]) -> AsyncIterator[Server]:
    remote = _Remote()
    async with (
        httpx2.AsyncClient(auth=remote, headers=headers, timeout=httpx2.Timeout(30, read=None)) as client,
        streamable_http_client(
            url, http_client=client, max_sse_event_size=MOST_BYTES, keep_open_on_network_error=True
        ) as (remote.incoming, remote.outgoing),
    ):
        yield remote
