"""Call an approver, sync or async, from sync or async code, and wait no longer than the request lasts."""

import inspect
from collections.abc import Awaitable
from concurrent.futures import Future
from datetime import UTC, datetime

from .._threads import in_background
from .._types import Approval, ApprovalRequest, Approver, Reply


class Expired(Exception):
    pass


def seconds_left(request: ApprovalRequest) -> float:
    return max(0.0, (request.expires_at - datetime.now(UTC)).total_seconds())


def ask(approver: Approver, request: ApprovalRequest) -> Approval | None:
    try:
        return _approval(_start(approver, request, resolve=True).result(seconds_left(request)), request)
    except TimeoutError:
        raise Expired from None


async def ask_async(approver: Approver, request: ApprovalRequest) -> Approval | None:
    import asyncio

    try:
        async with asyncio.timeout(seconds_left(request)):
            answer = await asyncio.wrap_future(_start(approver, request, resolve=False))
            return _approval(await answer if inspect.isawaitable(answer) else answer, request)
    except TimeoutError:
        raise Expired from None


def _start(approver: Approver, request: ApprovalRequest, *, resolve: bool) -> Future[object]:
    import asyncio

    def run() -> object:
        answer = approver(request)
        return asyncio.run(_awaited(answer)) if resolve and inspect.isawaitable(answer) else answer

    return in_background(run, "guardrail-approver")


async def _awaited(answer: Awaitable[Reply]) -> Reply:
    return await answer


def _approval(answer: object, request: ApprovalRequest) -> Approval | None:
    if not seconds_left(request):
        raise Expired
    if isinstance(answer, bool):
        return Approval(approved=answer)
    if answer is None or isinstance(answer, Approval):
        return answer
    # "no" is truthy.
    raise TypeError(f"expected True, False or an Approval, not {type(answer).__name__}")
