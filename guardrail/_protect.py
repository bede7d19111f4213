"""Authorise every call of a function."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from ._permit import Permit
from ._pipeline import as_given
from ._types import Blocked, Call


def protect(function: Callable[..., Any], permit_for: Callable[[Call], Permit]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    name = getattr(function, "__name__", type(function).__name__)
    description = (inspect.getdoc(function) or "").partition("\n\n")[0] or None

    @functools.wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        call = _Call(signature, args, kwargs)
        # No snapshot: the function must get the caller's own objects. A change while it waits is still noticed.
        with permit_for(as_given(name, call.named, description=description)) as permit:
            return call.run(function, permit)

    @functools.wraps(function)
    async def guarded_async(*args: Any, **kwargs: Any) -> Any:
        call = _Call(signature, args, kwargs)
        async with permit_for(as_given(name, call.named, description=description)) as permit:
            return await call.run(function, permit)

    return guarded_async if inspect.iscoroutinefunction(function) else guarded


class _Call:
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
