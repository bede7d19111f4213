"""Authorise every call of a function."""

import contextlib
import functools
import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from typing import Any

from pydantic import TypeAdapter

from ._permit import Permit
from ._types import Blocked

Authorize = Callable[[str, dict[str, Any], str | None], Permit]  # From a tool's name, arguments and description.


def schema_of(function: Any) -> dict[str, Any]:
    """From its annotations. Raises for those that have no JSON Schema."""
    return TypeAdapter(function).json_schema()


def protect(function: Callable[..., Any], authorize: Authorize) -> Callable[..., Any]:
    """The wrapper is of the function's own kind, and holds its permit for as long as the body runs."""
    signature = inspect.signature(function)
    name = getattr(function, "__name__", type(function).__name__)
    description = (inspect.getdoc(function) or "").partition("\n\n")[0] or None

    def plain(*args: Any, **kwargs: Any) -> Any:
        bound = _Arguments(signature, args, kwargs)
        with contextlib.ExitStack() as held:
            result = bound.run(function, permit := held.enter_context(authorize(name, bound.named, description)))
            # Under another decorator, a function of one of the kinds below looks like a plain one.
            for is_unfinished, finish in _FINISHERS:
                if is_unfinished(result):
                    return finish(result, permit, held.pop_all())
            return permit.result(result)

    async def coroutine(*args: Any, **kwargs: Any) -> Any:
        bound = _Arguments(signature, args, kwargs)
        async with authorize(name, bound.named, description) as permit:
            return permit.result(await bound.run(function, permit))

    def generator(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
        return (yield from plain(*args, **kwargs))

    async def async_generator(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, Any]:
        bound = _Arguments(signature, args, kwargs)
        async with authorize(name, bound.named, description) as permit:
            # There is no `yield from` here, so what is sent or thrown in is passed on by hand.
            inner = bound.run(function, permit)
            step = inner.asend(None)
            with contextlib.suppress(StopAsyncIteration):
                while True:
                    item = permit.result(await step)
                    try:
                        step = inner.asend((yield item))
                    except BaseException as thrown:
                        step = inner.athrow(thrown)

    for is_kind, wrapper in (
        (inspect.iscoroutinefunction, coroutine),
        (inspect.isgeneratorfunction, generator),
        (inspect.isasyncgenfunction, async_generator),
    ):
        if is_kind(function) or is_kind(type(function).__call__):
            return functools.wraps(function)(wrapper)
    return functools.wraps(function)(plain)


async def _awaited(result: Awaitable[Any], permit: Permit, held: contextlib.ExitStack) -> Any:
    with held:
        return permit.result(await result)


def _iterated(result: Generator[Any, Any, Any], permit: Permit, held: contextlib.ExitStack) -> Generator[Any, Any, Any]:
    with held:
        step = functools.partial(result.send, None)
        while True:  # As `yield from` does, but each item is a result.
            try:
                item = permit.result(step())
            except StopIteration as end:
                return end.value
            try:
                step = functools.partial(result.send, (yield item))
            except GeneratorExit:
                result.close()
                raise
            except BaseException as thrown:
                step = functools.partial(result.throw, thrown)


async def _streamed(
    result: AsyncGenerator[Any, Any], permit: Permit, held: contextlib.ExitStack
) -> AsyncGenerator[Any, Any]:
    with held:
        async with contextlib.aclosing(result):
            async for item in result:
                yield permit.result(item)


_FINISHERS: tuple[tuple[Callable[[Any], bool], Callable[[Any, Permit, contextlib.ExitStack], Any]], ...] = (
    (inspect.iscoroutine, _awaited),
    (inspect.isgenerator, _iterated),
    (inspect.isasyncgen, _streamed),
)


class _Arguments:
    """One call's arguments by name, with their defaults."""

    def __init__(self, signature: inspect.Signature, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self._given = args, kwargs
        self._bound = signature.bind(*args, **kwargs)
        self._bound.apply_defaults()
        self.named: dict[str, Any] = {}
        self._parameters: list[str] = []  # Those that are judged under their own names.
        self._spread = ""  # The ** parameter, if its members are judged beside them.
        for index, (key, value) in enumerate(self._bound.arguments.items()):
            if signature.parameters[key].kind is inspect.Parameter.VAR_KEYWORD and self.named.keys().isdisjoint(value):
                self.named |= value
                self._spread = key
            elif index or key not in ("self", "cls"):
                self.named[key] = value
                self._parameters.append(key)

    def run(self, function: Callable[..., Any], permit: Permit) -> Any:
        if not permit.edited:
            return function(*self._given[0], **self._given[1])
        others = {key: value for key, value in permit.args.items() if key not in self._parameters}
        # A default would run without having been judged.
        if len(permit.args) - len(others) < len(self._parameters) or (others and not self._spread):
            raise Blocked(permit.decision, "error", "The edit adds or removes a parameter of the function.")
        self._bound.arguments |= {key: permit.args[key] for key in self._parameters}
        self._bound.arguments |= {self._spread: others} if self._spread else {}
        return function(*self._bound.args, **self._bound.kwargs)
