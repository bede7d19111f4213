"""What the server says of its tools, and what it may make of a call's arguments."""

import asyncio
import contextlib
import json
from typing import Any

from ._peer import Message, Peer

_LIST_SECONDS, _MOST_PAGES = 20, 1000
_YES, _NO = {"true", "1", "yes", "y", "t", "on"}, {"false", "0", "no", "n", "f", "off"}


class Unlisted(Exception):
    """The server's listing failed, was malformed or came too late."""


class Tools:
    def __init__(self, server: Peer) -> None:
        self._server = server
        self.known: dict[str, Message] = {}

    def forget(self) -> None:
        self.known = {}

    async def get(self, name: str, meta: Message) -> Message:
        """A call may come before any listing, so the proxy lists for itself. Empty for a tool that is not listed."""
        if name not in self.known:
            try:
                async with asyncio.timeout(_LIST_SECONDS):
                    self.known = await self._list({key: meta[key] for key in meta if key != "progressToken"})
            except (TimeoutError, KeyError, TypeError) as error:
                raise Unlisted from error
        return self.known.get(name, {})

    async def _list(self, meta: Message) -> dict[str, Message]:
        found, cursor = dict[str, Message](), dict[str, str]()
        for _ in range(_MOST_PAGES):
            reply = await self._server.request("tools/list", {**cursor, **({"_meta": meta} if meta else {})})
            found |= {tool["name"]: tool for tool in reply["result"]["tools"]}
            if not (cursor := {"cursor": reply["result"].get("nextCursor")})["cursor"]:
                break
        return found


def effective(tool: Message, args: Message) -> Message:
    """As most servers read them: defaults filled in, text turned into the declared type, and unknown keys dropped."""
    schema = tool.get("inputSchema") or {}
    if not (fields := schema.get("properties")):
        return args
    fields = {name: field if isinstance(field, dict) else {} for name, field in fields.items()}
    kept = {name: value for name, value in args.items() if name in fields or schema.get("additionalProperties")}
    defaults = {name: field["default"] for name, field in fields.items() if "default" in field and name not in kept}
    return {name: _coerced(value, fields.get(name, {"type": "string"})) for name, value in kept.items()} | defaults


def _coerced(value: Any, field: Message) -> Any:
    declared = (one.get("type", "object") for one in field.get("anyOf", [field]) if isinstance(one, dict))
    types = {name for one in declared for name in (one if isinstance(one, list) else [one])}
    if "boolean" in types and not types & {"string", "integer", "number"} and str(value).lower() in _YES | _NO:
        return str(value).lower() in _YES
    if isinstance(value, str) and "string" not in types:
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(value)
    return value
