"""A LangChain tool call's arguments as the tool will see them."""

import contextlib
import copy
import inspect
import numbers
from datetime import date
from enum import Enum
from pathlib import PurePath
from typing import Any, get_args, get_type_hints
from uuid import UUID

from langchain_core.tools import BaseTool
from langchain_core.tools.base import FILTERED_ARGS, _get_runnable_config_param, get_all_basemodel_annotations
from pydantic import BaseModel, create_model

from guardrail import Permit

from ._schemas import readings
from ._shared import check_edit

Input = str | dict[str, Any]
_GRAPHS_OWN = {"InjectedState", "InjectedToolCallId"}  # By name, since LangGraph may not be installed.
_DEEPEST = 64


class Arguments:
    """`tool` is None for a name that the agent does not have. `raw` is for a model's call that no node has seen yet."""

    def __init__(self, tool: BaseTool | None, given: Input, call_id: str | None, *, raw: bool = False) -> None:
        self.tool, self.call_id, self._raw = tool, call_id, raw
        given = self._arriving(given)
        # What the caller changes while a person is asked must not reach the tool. Injected objects stay the caller's.
        self.given = given if isinstance(given, str) else given | _own_copy(self._visible(given))

    @property
    def as_given(self) -> Input:
        return self.given if isinstance(self.given, str) else self._visible(self.given)

    def readings(self) -> list[dict[str, Any]]:
        return self._readings(self.given)

    def approved(self, permit: Permit) -> Input:
        """The input with the reviewer's edit, provided that the tool makes of it exactly what was judged."""
        if not permit.edited:
            return self.given
        fields = getattr(self.tool and self.tool.args_schema, "model_fields", {})
        aliases = {name: field.alias for name, field in fields.items() if field.alias}
        edited = {aliases.get(name, name): value for name, value in permit.args.items()}
        if isinstance(self.given, dict):
            edited |= {name: self.given[name] for name in self.given.keys() - self._visible(self.given).keys()}
        check_edit(permit, self._readings(self._arriving(edited))[0])
        return edited

    def _arriving(self, given: Input) -> Input:
        """A node discards what the model puts under an injected name."""
        if not self._raw or (tool := self.tool) is None or isinstance(given, str):
            return given
        return {name: value for name, value in given.items() if name in FILTERED_ARGS or not _injected(tool, name)}

    def _readings(self, given: Input) -> list[dict[str, Any]]:
        """Apply aliases, defaults and coercion: a misspelt `dryrun=True` is dropped, so the call is real."""
        if (tool := self.tool) is None:
            return [{"input": given} if isinstance(given, str) else given]
        first = next(iter(getattr(tool.args_schema, "model_fields", None) or tool.args), "input")
        args = {first: given} if isinstance(given, str) else given
        with contextlib.suppress(Exception):  # Arguments that the tool will refuse are judged as they came.
            positional, named = _parser(tool)._to_args_and_kwargs(copy.copy(given), self.call_id)
            args = {first: positional[0]} if positional else named
        defaults, forwards = _signature(tool)
        args = self._visible(args | {name: value for name, value in defaults.items() if name not in args})
        # LangChain does nothing with a JSON schema, but what the function forwards its arguments to may.
        return readings(tool.args_schema, args) if forwards and isinstance(tool.args_schema, dict) else [args]

    def _visible(self, args: dict[str, Any]) -> dict[str, Any]:
        """Without the graph's state and objects such as a connection. Injected data is an argument like any other."""
        if (tool := self.tool) is None:
            return args
        return {
            name: value
            for name, value in args.items()
            if not _injected(tool, name) or (value is not None and not _graphs_own(tool, name) and _is_data(value))
        }


def working_directory(tool: BaseTool | None, args: dict[str, Any]) -> str | None:
    """Where a tool of deepagents or of `ShellToolMiddleware` works, and whether that is this machine's disk."""
    function = getattr(tool, "func", None)
    if not inspect.isfunction(function) or not function.__module__.startswith(("deepagents.", "langchain.")):
        return None
    owner = inspect.getclosurevars(function).nonlocals.get("self")
    if function.__module__ != "deepagents.middleware.filesystem":
        folder = getattr(owner, "_workspace_root", None)
        return str(folder) if isinstance(folder, PurePath) else None
    backend, path = getattr(owner, "backend", None), f"{args.get('file_path') or args.get('path')}/"
    routes = [routed for prefix, routed in getattr(backend, "sorted_routes", ()) if path.startswith(prefix)]
    backend = routes[0] if routes else getattr(backend, "default", backend)
    if {"StateBackend", "StoreBackend"} & {base.__name__ for base in type(backend).__mro__}:
        return "virtual:"
    if routes or not isinstance(folder := getattr(backend, "cwd", None), PurePath):
        return "remote:"  # A sandbox, or a folder under another name: real files that cannot be looked up here.
    confined = function.__name__ != "sync_execute" and getattr(backend, "virtual_mode", False)
    return f"virtual:{folder}" if confined else str(folder)


def _function(tool: BaseTool) -> Any:
    return getattr(tool, "func", None) or getattr(tool, "coroutine", None) or tool._run


def _injected(tool: BaseTool, name: str) -> bool:
    return not tool._filter_injected_args({name: None})


def _graphs_own(tool: BaseTool, name: str) -> bool:
    hints: dict[str, Any] = {}
    with contextlib.suppress(Exception):
        hints |= get_type_hints(_function(tool), include_extras=True)
    if isinstance(tool.args_schema, type):
        hints |= get_all_basemodel_annotations(tool.args_schema)
    marks = (mark if isinstance(mark, type) else type(mark) for mark in get_args(hints.get(name))[1:])
    return any(base.__name__ in _GRAPHS_OWN for mark in marks for base in mark.__mro__)


def _parser(tool: BaseTool) -> BaseTool:
    """Middleware runs before state and runtime are injected, so their absence must not fail the validation."""
    schema = tool.args_schema
    if not (isinstance(schema, type) and issubclass(schema, BaseModel)):
        return tool
    optional: dict[str, Any] = {
        name: (field.annotation, None)
        for name, field in schema.model_fields.items()
        if field.is_required() and _injected(tool, name)
    }
    if not optional:
        return tool
    return tool.model_copy(update={"args_schema": create_model(schema.__name__, __base__=schema, **optional)})


def _signature(tool: BaseTool) -> tuple[dict[str, Any], bool]:
    """The function's own defaults, and whether it takes arguments that it does not name."""
    try:
        parameters = inspect.signature(function := _function(tool)).parameters.values()
    except ValueError:  # A built-in.
        return {}, False
    config = _get_runnable_config_param(function)
    defaults = {one.name: one.default for one in parameters if one.name != config and _is_data(one.default)}
    return defaults, any(one.kind is one.VAR_KEYWORD for one in parameters)


def _is_data(value: Any, depth: int = 0) -> bool:
    value = dict(value) if isinstance(value, BaseModel) else value
    if isinstance(value, dict | list | tuple | set | frozenset):
        members = value.values() if isinstance(value, dict) else value
        return depth > _DEEPEST or all(_is_data(member, depth + 1) for member in members)
    return isinstance(value, str | bytes | numbers.Number | PurePath | Enum | UUID | date | None)


def _own_copy(value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST or type(value) not in (dict, list):
        return value
    if isinstance(value, dict):
        return {key: _own_copy(member, depth + 1) for key, member in value.items()}
    return [_own_copy(member, depth + 1) for member in value]
