"""What the LangChain wrapper and middleware share: the call as the tool will see it, and the refusal."""

import contextlib
import copy
from collections.abc import Callable, Mapping
from typing import Any

from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from pydantic import BaseModel, create_model
from pydantic_core import to_jsonable_python

from guardrail import Blocked, Guard, Permit

Context = Mapping[str, Any] | Callable[[ToolCall], Mapping[str, Any]] | None


def authorize(
    guard: Guard,
    context: Context,
    tool: BaseTool | None,
    name: str,
    given: str | dict[str, Any],
    call_id: str | None,
    config: RunnableConfig | None,
) -> Permit:
    args = _effective_args(tool, given, call_id) if tool else given
    args = {"input": args} if isinstance(args, str) else args
    return guard.authorize(
        name,
        args,
        description=tool.description if tool else None,
        context=context(ToolCall(name=name, args=args, id=call_id)) if callable(context) else context,
        annotations=tool.metadata if tool else None,  # Where LangChain's MCP adapter puts them.
        call_id=call_id,
        run_id=(config or {}).get("configurable", {}).get("thread_id"),
    )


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
    if tool and _as_json(_effective_args(tool, edited, call_id)) != _as_json(permit.args):
        raise Blocked(permit.decision, "error", "The tool would not run the reviewer's edit as it was written.")
    return edited


def _as_json(args: dict[str, Any]) -> Any:
    return to_jsonable_python(args, fallback=str, bytes_mode="base64")


def _effective_args(tool: BaseTool, given: str | dict[str, Any], call_id: str | None) -> dict[str, Any]:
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


def refusal(blocked: Blocked, name: str, call_id: str) -> ToolMessage:
    return ToolMessage(str(blocked), tool_call_id=call_id, name=name, status="error")


def note_failure(permit: Permit, result: object) -> None:
    if isinstance(result, ToolMessage) and result.status == "error":
        permit.fail(result.text)
