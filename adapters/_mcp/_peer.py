"""One side of the proxy: JSON-RPC out, and the replies to what the proxy itself waits for."""

import asyncio
import json
import uuid
from collections.abc import Awaitable, Callable
from typing import Any

Message = dict[str, Any]
_OURS = "guardrail-"


class Peer:
    def __init__(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        self.write = write
        self._expected: dict[str, asyncio.Future[Message]] = {}

    async def send(self, message: Message) -> None:
        await self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    async def exchange(self, request: Message) -> Message:
        key = json.dumps(request["id"])
        self._expected[key] = reply = asyncio.Future[Message]()
        try:
            await self.send(request)
            return await reply
        finally:
            self._expected.pop(key, None)

    async def request(self, method: str, params: Message) -> Message:
        """One of the proxy's own."""
        id_ = f"{_OURS}{uuid.uuid4().hex}"
        try:
            return await self.exchange({"id": id_, "method": method, "params": params})
        except asyncio.CancelledError:
            await self.send({"method": "notifications/cancelled", "params": {"requestId": id_}})
            raise

    def takes(self, message: Message) -> bool:
        """Whether this is a reply that must not be relayed as it is."""
        if "method" in message:
            return False
        if (reply := self._expected.get(json.dumps(message.get("id")))) and not reply.done():
            reply.set_result(message)
        return reply is not None or str(message.get("id")).startswith(_OURS)


def parse(line: bytes) -> Any:
    """Two parsers may each believe another of two equal keys, so there may be only one."""

    def unique(pairs: list[tuple[str, Any]]) -> Message:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError("a key occurs twice")
        return found

    return json.loads(line, object_pairs_hook=unique)
