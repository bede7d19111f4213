"""A LangChain tool call's arguments as the tool will see them."""

import contextlib
import copy
from typing import Any

from langchain_core.tools import BaseTool
from pydantic import BaseModel, create_model

from guardrail import Permit

from ._shared import check_edit


def approved_input(
    tool: BaseTool | None, given: str | dict[str, Any], call_id: str | None, permit: Permit
) -> str | dict[str, Any]:
    """The tool's input with the reviewer's edit, provided that the tool makes of it exactly what was judged."""
    if not permit.edited:
        return given
    if tool is None or isinstance(given, str):
        edited = dict(permit.args)
    else:
        fields = getattr(tool.args_schema, "model_fields", {})
        aliases = {name: field.alias for name, field in fields.items() if field.alias}
        injected = {key: value for key, value in given.items() if key not in tool._filter_injected_args(given)}
        edited = {aliases.get(name, name): value for name, value in permit.args.items()} | injected
    if tool:
        check_edit(permit, effective_args(tool, edited, call_id))
    return edited


def effective_args(tool: BaseTool, given: str | dict[str, Any], call_id: str | None) -> dict[str, Any]:
    """Apply the tool's aliases, defaults and coercion: a misspelt `dryrun=True` is dropped, so the call is real."""
    schema, parser = tool.args_schema, tool
    first = next(iter(tool.args), "input")
    args = {first: given} if isinstance(given, str) else given
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        # Middleware runs before state and runtime are injected, so their absence must not fail the validation.
        injected = schema.model_fields.keys() - tool._filter_injected_args(dict.fromkeys(schema.model_fields)).keys()
        if injected:
            optional: dict[str, Any] = dict.fromkeys(injected, (Any, None))
            parser = tool.model_copy(update={"args_schema": create_model(schema.__name__, __base__=schema, **optional)})
    # Arguments that the tool will refuse are judged as they came.
    with contextlib.suppress(Exception):
        positional, named = parser._to_args_and_kwargs(copy.copy(given), call_id)
        args = {first: positional[0]} if positional else named
    return tool._filter_injected_args(args)


def own_input(tool: BaseTool, given: str | dict[str, Any]) -> str | dict[str, Any]:
    """What the caller changes while a person is asked must not reach the tool. Injected objects stay the caller's."""
    return given if isinstance(given, str) else given | _own_copy(tool._filter_injected_args(given))


def _own_copy(value: Any, depth: int = 0) -> Any:
    if depth > 64 or type(value) not in (dict, list):
        return value
    if isinstance(value, dict):
        return {key: _own_copy(member, depth + 1) for key, member in value.items()}
    return [_own_copy(member, depth + 1) for member in value]
