"""A proxy that puts a guard in front of an MCP server. `guardrail mcp` runs it."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from guardrail import Guard, GuardrailError, InputError, QueueApprover

from ._mcp._peers import started
from ._mcp._relay import Relay

__all__ = ["proxy"]


async def proxy(
    guard: Guard,
    server: str | Sequence[str],
    *,
    headers: Mapping[str, str] | None = None,
    context: Mapping[str, Any] | None = None,
    conversation: str | None = None,
) -> None:
    """Serve on this process's stdin and stdout until the client leaves. `server` is a URL, or a command's words.

    What passes through is one conversation. Proxies that are given the same `conversation` share it.
    """
    chat = guard.conversation(f"mcp-{uuid.uuid4().hex}" if conversation is None else conversation)
    if not isinstance(guard.approver, QueueApprover):
        raise InputError("approver: the proxy needs a QueueApprover, for clients that cannot ask.")
    if isinstance(server, str):
        from ._mcp._remote import connected

        opening = connected(server, headers or {})
    else:
        opening = started(server)
    async with opening as upstream:
        client_left = await Relay(guard, upstream, context or {}, chat).run()
    if not client_left:
        raise GuardrailError("mcp: the server stopped.")
