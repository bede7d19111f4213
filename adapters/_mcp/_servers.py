"""The guarded server, as a child process."""

import abc
import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Sequence

from guardrail import GuardrailError

from ._tools import Tools

MOST_BYTES = 64 * 1024 * 1024
_EXIT_SECONDS = 2


class Server(abc.ABC):
    tools: Tools

    @abc.abstractmethod
    async def write(self, line: bytes) -> None: ...

    @abc.abstractmethod
    def lines(self) -> AsyncIterator[bytes]: ...

    def end_input(self) -> bool:
        """Whether the server will now end its output."""
        return False


class _Child(Server):
    def __init__(self, process: asyncio.subprocess.Process) -> None:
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
    try:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, env=environment, limit=MOST_BYTES
        )
    except OSError as error:
        raise GuardrailError(f"{command[0]}: cannot start the server: {error.strerror}.") from None
    try:
        yield _Child(process)
    finally:
        for end in (process.terminate, process.kill):
            with contextlib.suppress(ProcessLookupError, TimeoutError):
                end()
                await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
