"""Work that must not hold up its caller."""

import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")


def in_background(job: Callable[[], Result], name: str = "guardrail") -> Future[Result]:
    """In a daemon thread, so that it holds up neither the caller nor the exit."""
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True, name=name).start()
    return future


async def off_loop(job: Callable[..., Result], *args: Any) -> Result:
    import asyncio  # Late: a command that never awaits should not pay for it.

    return await asyncio.to_thread(job, *args)


async def off_loop_to_the_end(job: Callable[..., Result], *args: Any) -> Result:
    """Cancelling the caller does not cancel this."""
    import asyncio

    return await asyncio.shield(off_loop(job, *args))
