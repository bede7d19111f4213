"""The proxy's two sides: JSON-RPC with either, and the guarded server with what it says of its tools."""

import abc
import asyncio
import contextlib
import json
import os
import sys
import uuid
from collections.abc import AsyncIterator, Sequence
from typing import Any

from guardrail import InputError

from ._windows import batch_line, located

Message = dict[str, Any]
MOST_BYTES = 64 * 1024 * 1024
_OURS = "guardrail-"
_ON_WINDOWS = sys.platform == "win32"
_EXIT_SECONDS, _LIST_SECONDS, _MOST_PAGES = 2, 20, 1000


class Peer(abc.ABC):
    def __init__(self) -> None:
        self._expected: dict[str, asyncio.Future[Message]] = {}

    @abc.abstractmethod
    async def write(self, line: bytes) -> None: ...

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
        id_ = own_id()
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


def own_id() -> str:
    return f"{_OURS}{uuid.uuid4().hex}"


def parse(line: bytes) -> Any:
    """Two parsers may each believe another of two equal keys, so there may be only one."""

    def unique(pairs: list[tuple[str, Any]]) -> Message:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError("a key occurs twice")
        return found

    return json.loads(line, object_pairs_hook=unique)


class Unlisted(Exception):
    """The server's listing failed, was malformed or came too late. The message says which."""


class Server(Peer):
    def __init__(self) -> None:
        super().__init__()
        self.tools: dict[str, Message] = {}  # As last listed. Emptied when they may have changed.

    @abc.abstractmethod
    def lines(self) -> AsyncIterator[bytes]: ...

    def end_input(self) -> bool:
        """Whether the server will now end its output."""
        return False

    async def tool(self, name: str, meta: Message) -> Message:
        """A call may come before any listing, so the proxy lists for itself. Empty for a tool that is not listed."""
        if name not in self.tools:
            try:
                async with asyncio.timeout(_LIST_SECONDS):
                    self.tools = await self._list({key: meta[key] for key in meta if key != "progressToken"})
            except TimeoutError:
                raise Unlisted(f"It took more than {_LIST_SECONDS} seconds.") from None
            except (KeyError, TypeError):
                raise Unlisted("Its answer was malformed.") from None
        return self.tools.get(name, {})

    async def _list(self, meta: Message) -> dict[str, Message]:
        found, params, cursors = dict[str, Message](), {"_meta": meta} if meta else {}, list[Any]([None])
        while len(cursors) <= _MOST_PAGES:
            reply = await self.request("tools/list", params)
            if "error" in reply:
                raise Unlisted(f"It said: {reply['error']['message']!s:.300}")
            found |= {tool["name"]: tool for tool in reply["result"]["tools"]}
            # An empty cursor is a cursor. A server that means "no more" by it starts again, and so repeats itself.
            if (cursor := reply["result"].get("nextCursor")) in cursors:
                return found
            cursors.append(cursor)
            params = params | {"cursor": cursor}
        raise Unlisted(f"It has more than {_MOST_PAGES:,} pages.")


class _Child(Server):
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        super().__init__()
        assert process.stdin and process.stdout
        self._in, self._out = process.stdin, process.stdout

    async def write(self, line: bytes) -> None:
        with contextlib.suppress(ConnectionError):  # The end of its output ends the relay.
            self._in.write(line + b"\n")
            await self._in.drain()

    async def lines(self) -> AsyncIterator[bytes]:
        async for line in self._out:
            yield line.rstrip()

    def end_input(self) -> bool:
        self._in.close()
        return True


@contextlib.asynccontextmanager
async def started(command: Sequence[str]) -> AsyncIterator[Server]:
    # The store's address and the log's key are not the server's to know.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GUARDRAIL_")}
    pipe = asyncio.subprocess.PIPE
    options: dict[str, Any] = {"stdin": pipe, "stdout": pipe, "env": environment, "limit": MOST_BYTES}
    words = [located(command[0], environment), *command[1:]] if _ON_WINDOWS else list(command)
    try:
        if _ON_WINDOWS and (line := batch_line(words)):
            process = await asyncio.create_subprocess_shell(line, **options)
        else:
            process = await asyncio.create_subprocess_exec(*words, **options)
    except OSError as error:
        raise InputError(f"{command[0]}: cannot start the server: {error.strerror}.") from None
    try:
        yield _Child(process)
    finally:
        if process.stdin:  # Ending cmd.exe does not end the server that it started, but the end of its input does.
            process.stdin.close()
        for end in (process.terminate, process.kill):
            with contextlib.suppress(ProcessLookupError, TimeoutError):
                end()
                await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
