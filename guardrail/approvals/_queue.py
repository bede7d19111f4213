"""The approver that is whoever answers in the store."""

import itertools
import time
from collections.abc import Callable, Iterator


class QueueApprover:
    """Waits for an answer from `guardrail approvals` or the inbox. The request outlives this process."""


def _pauses() -> Iterator[float]:
    return itertools.chain([0.05] * 20, itertools.repeat(0.25))


def wait(settled: Callable[[], bool]) -> None:
    for pause in _pauses():
        if settled():
            return
        time.sleep(pause)


async def wait_async(settled: Callable[[], bool]) -> None:
    import asyncio

    for pause in _pauses():
        if await asyncio.to_thread(settled):
            return
        await asyncio.sleep(pause)
