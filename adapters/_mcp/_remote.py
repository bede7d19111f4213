"""The guarded server, at a URL. The SDK's transport carries the messages."""

import contextlib
import json
import sys
from collections.abc import AsyncIterator, Mapping
from typing import Any

from .._shared import extra
from ._peer import Message
from ._servers import MOST_BYTES, Server

with extra("mcp", "mcp with a URL"):
    import httpx2
    from mcp.client.streamable_http import streamable_http_client
    from mcp.shared import inbound
    from mcp.shared.message import ClientMessageMetadata, SessionMessage
    from mcp_types import PROTOCOL_VERSION_META_KEY, jsonrpc_message_adapter


class _Remote(Server):
    def __init__(self, incoming: Any, outgoing: Any) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._handshake: Any = None
        self._version: str | None = None

    async def write(self, line: bytes) -> None:
        try:
            message = jsonrpc_message_adapter.validate_json(line, by_name=False)
        except ValueError:
            print("guardrail: dropped a message that is not JSON-RPC.", file=sys.stderr)
            return
        await self._outgoing.send(
            SessionMessage(message, ClientMessageMetadata(headers=self._headers(json.loads(line))))
        )

    def _headers(self, message: Message) -> dict[str, str]:
        """Over HTTP, the newer protocol repeats parts of each message in its headers."""
        method, params = message.get("method"), message.get("params") or {}
        if method == "initialize":
            self._handshake = message.get("id")
        if not (version := (params.get("_meta") or {}).get(PROTOCOL_VERSION_META_KEY)):
            return {inbound.MCP_PROTOCOL_VERSION_HEADER: self._version} if self._version else {}
        named = {inbound.MCP_PROTOCOL_VERSION_HEADER: version, inbound.MCP_METHOD_HEADER: method}
        if name := params.get(inbound.NAME_BEARING_METHODS.get(str(method))):
            named[inbound.MCP_NAME_HEADER] = name
        headers = {header: inbound.encode_header_value(str(value)) for header, value in named.items()}
        if method == "tools/call" and (tool := self.tools.known.get(str(name))):
            mirrored = inbound.x_mcp_header_map(tool.get("inputSchema"))
            headers |= inbound.mcp_param_headers(mirrored, params.get("arguments") or {})
        return headers

    async def lines(self) -> AsyncIterator[bytes]:
        async for received in self._incoming:
            if not isinstance(received, Exception):
                message = received.message.model_dump(by_alias=True, mode="json", exclude_unset=True)
                if "result" in message and message["id"] == self._handshake:
                    self._handshake, self._version = None, message["result"].get("protocolVersion")
                yield json.dumps(message).encode()


@contextlib.asynccontextmanager
async def connected(url: str, headers: Mapping[str, str]) -> AsyncIterator[Server]:
    async with (
        httpx2.AsyncClient(headers=headers, timeout=httpx2.Timeout(30, read=None)) as client,
        streamable_http_client(
            url, http_client=client, max_sse_event_size=MOST_BYTES, keep_open_on_network_error=True
        ) as streams,
    ):
        yield _Remote(*streams)
