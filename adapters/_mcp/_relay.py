"""Relay JSON-RPC between a client on stdio and a server, stopping only at `tools/call`."""

import asyncio
import contextlib
import json
import sys
import threading
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

from guardrail import Conversation, Guard, StoreError

from ._calls import Calls
from ._peers import MOST_BYTES, Message, Peer, Server, parse

_GRACE_SECONDS = 5
_READS = {"resources/read": "read_resource_contents", "prompts/get": "get_prompt_contents"}  # As reasons name them.


class Relay:
    def __init__(self, guard: Guard, server: Server, context: Mapping[str, Any], chat: Conversation) -> None:
        self._client, self._server = _Stdio(), server
        self._calls = Calls(guard, self._client, server, context, chat)
        self._chat, self._reads = chat, dict[str, Message]()  # The client's requests for text, until they are answered.
        self._running: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> bool:
        """Until either side ends. True if the client was first."""
        sides = [asyncio.create_task(side) for side in (self._from_client(), self._from_server())]
        try:
            done, _ = await asyncio.wait(sides, return_when=asyncio.FIRST_COMPLETED)
            for side in done:
                side.result()
            if sides[0] in done:
                await self._finish(sides[1])
            return sides[0] in done
        finally:
            for task in (tasks := [*sides, *self._running.values()]):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _finish(self, replies: asyncio.Task[None]) -> None:
        """A client may close its end as soon as it has sent its last request."""
        if self._running:
            await asyncio.wait(self._running.values(), timeout=_GRACE_SECONDS)
        if self._server.end_input():
            await asyncio.wait([replies], timeout=_GRACE_SECONDS)

    async def _from_client(self) -> None:
        async for line in _lines():
            try:
                message = parse(line)
            except (ValueError, RecursionError):
                await self._refuse(
                    None, -32700, f"Expected a line of JSON, with no key twice, of {MOST_BYTES:,} bytes at most."
                )
                continue
            if not isinstance(message, dict):
                await self._refuse(None, -32600, "Expected one message. Batches are not relayed.")
            elif message.get("method") == "tools/call":
                await self._start(message)
            elif not self._client.takes(message):
                self._note(message)
                await self._server.write(line)

    def _note(self, message: Message) -> None:
        method, params = message.get("method"), message["params"] if isinstance(message.get("params"), dict) else {}
        if method == "initialize":
            self._calls.capabilities = params.get("capabilities")
        elif method == "tools/list":
            self._server.tools = {}  # The client may be about to see something new.
        elif method in _READS:
            self._reads[json.dumps(message.get("id"))] = {
                "tool": _READS[method],
                "name": params.get("uri", params.get("name")),
            }
        elif method == "notifications/cancelled":
            self._reads.pop(key := json.dumps(params.get("requestId")), None)
            if task := self._running.get(key):
                task.cancel()

    async def _start(self, request: Message) -> None:
        async def call() -> None:
            await self._client.send(await self._calls.reply(request) | {"id": request["id"]})

        if request.get("id") is None or (key := json.dumps(request["id"])) in self._running:
            await self._refuse(request.get("id"), -32600, "tools/call: expected an id that is not in use.")
        else:
            self._running[key] = task = asyncio.create_task(call())
            task.add_done_callback(lambda _: self._running.pop(key))

    async def _refuse(self, id_: Any, code: int, text: str) -> None:
        await self._client.send({"id": id_, "error": {"code": code, "message": text}})

    async def _from_server(self) -> None:
        async for line in self._server.lines():
            with contextlib.suppress(ValueError, RecursionError):
                if isinstance(message := json.loads(line), dict):
                    if self._server.takes(message):
                        continue
                    if message.get("method") == "notifications/tools/list_changed":
                        self._server.tools = {}
                    elif "method" not in message and (read := self._reads.pop(json.dumps(message.get("id")), None)):
                        await asyncio.to_thread(self._remember, read, message.get("result"))
            await self._client.write(line)

    def _remember(self, read: Message, result: Any) -> None:
        """A resource or a prompt is the server's text, whatever role it claims."""
        with contextlib.suppress(StoreError):  # The guard holds on to what the store did not take.
            self._chat.ran(read["tool"], {"name": read["name"]}, "\n".join(_texts(result)))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(value.get("text"), str):
        yield value["text"]
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _texts(member)


class _Stdio(Peer):
    async def write(self, line: bytes) -> None:
        sys.stdout.buffer.write(line + b"\n")
        sys.stdout.buffer.flush()


async def _lines() -> AsyncIterator[bytes]:
    """From a daemon thread: asyncio cannot watch every kind of stdin, and the exit must not wait for a line."""
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        with contextlib.suppress(RuntimeError), open(0, "rb", closefd=False) as stdin:
            while True:
                loop.call_soon_threadsafe(queue.put_nowait, line := stdin.readline(MOST_BYTES))
                if not line:
                    return
                while line and not line.endswith(b"\n"):  # The rest of a line that is too long.
                    line = stdin.readline(MOST_BYTES)

    threading.Thread(target=read, daemon=True).start()
    while line := await queue.get():
        if line := line.strip().removeprefix(b"\xef\xbb\xbf"):
            # A server may take a carriage return for the end of a line, and so see a message that was not judged.
            yield line.replace(b"\r", b" ")
