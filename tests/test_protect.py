"""`protect` holds a permit for as long as the function's body runs, whatever kind of function it is."""

import asyncio
import contextlib
import functools
import inspect

import pytest

from guardrail import Blocked
from guardrail.testing import FixedModel


@pytest.fixture
def guard(make_guard):
    return make_guard(model=FixedModel())


def decorated(function):
    return functools.wraps(function)(lambda *args: function(*args))


def rows(fail):
    yield 1
    if fail:
        raise ValueError("no second row")


async def streamed_rows(fail):
    for row in rows(fail):
        yield row


async def all_rows(fail):
    return list(rows(fail))


class Fetcher:
    async def __call__(self, fail):
        return list(rows(fail))


async def finish(result):
    if inspect.isasyncgen(result):
        return [row async for row in result]
    return await result if inspect.iscoroutine(result) else list(result)


KINDS = [rows, streamed_rows, all_rows]
each_kind = pytest.mark.parametrize("function", [*KINDS, *map(decorated, KINDS), Fetcher()])


@each_kind
def test_the_outcome_is_recorded_after_the_body_has_run(guard, logged, function):
    guard.authorize("bash", "ls").hand_over()
    result = guard.protect(function)(False)
    assert "succeeded" not in [record["status"] for record in logged()]
    assert asyncio.run(finish(result)) == [1]
    assert logged()[-1]["status"] == "succeeded"


@each_kind
def test_a_failure_in_the_body_is_the_outcome(guard, logged, function):
    with pytest.raises(ValueError, match="no second row"):
        asyncio.run(finish(guard.protect(function)(True)))
    assert logged()[-1]["outcome"]["error"] == "ValueError: no second row"


@each_kind
def test_a_stopped_body_does_not_start(make_guard, function):
    with pytest.raises(Blocked):
        asyncio.run(finish(make_guard(model=FixedModel(3)).protect(function)(True)))


def test_a_reader_that_stops_early_is_no_failure(guard, logged):
    found = guard.protect(rows)(True)
    next(found)
    found.close()
    assert logged()[-1]["status"] == "succeeded"


def test_what_is_sent_or_thrown_into_an_async_generator_reaches_it(guard, logged):
    seen = []

    @guard.protect
    async def session():
        with contextlib.suppress(KeyError):
            seen.append((yield "open"))
            yield "busy"
        try:
            yield "recovered"
        finally:
            seen.append("closed")

    async def use(stream):
        said = [await stream.asend(None), await stream.asend("hello"), await stream.athrow(KeyError())]
        await stream.aclose()
        return said

    assert asyncio.run(use(session())) == ["open", "busy", "recovered"]
    assert seen == ["hello", "closed"]
    assert logged()[-1]["status"] == "succeeded"
