"""Guarded copies of LangChain tools."""

from collections.abc import Callable, Iterable
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.tools import tool as as_tool

from guardrail import Blocked, Guard, Permit

from ._langchain_calls import Context, approved_input, authorize, note_failure, refusal


def guard_tools(
    tools: Iterable[BaseTool | Callable[..., Any]], guard: Guard, *, context: Context = None
) -> list[BaseTool]:
    """Return copies of the tools that run only when the guard lets them. A stopped call returns the reason.

    `context` is data for the policy's rules: a mapping, or a function of the tool call.
    """
    if isinstance(tools, BaseTool):
        raise TypeError("guard_tools takes a list of tools: pass [tool]")
    return [_guarded(tool if isinstance(tool, BaseTool) else as_tool(tool), guard, context) for tool in tools]


def is_guarded(tool: BaseTool | None, guard: Guard, context: Context) -> bool:
    guarding = getattr(type(tool), "__guarded_by__", None)
    return guarding is not None and guarding[0] is guard and (context is None or guarding[1] is context)


def _guarded(tool: BaseTool, guard: Guard, context: Context) -> BaseTool:
    if is_guarded(tool, guard, context):
        return tool
    # A subclass keeps the schema, artifacts and injected arguments, which a rebuilt tool would lose.
    base = type(tool)

    def permit_for(self: BaseTool, tool_input: str | dict[str, Any], options: dict[str, Any]) -> Permit:
        return authorize(
            guard, context, self, self.name, tool_input, options.get("tool_call_id"), options.get("config")
        )

    def stopped(self: BaseTool, blocked: Blocked, permit: Permit, options: dict[str, Any]) -> Any:
        if blocked.decision is not permit.decision:
            raise blocked  # From a guarded function inside the tool, which has run in part.
        call_id = options.get("tool_call_id")
        return refusal(blocked, self.name, call_id) if call_id is not None else str(blocked)

    def run(self: BaseTool, tool_input: str | dict[str, Any], *args: Any, **options: Any) -> Any:
        tool_input, permit = _own_input(self, tool_input), permit_for(self, tool_input, options)
        try:
            with permit:
                tool_input = approved_input(self, tool_input, options.get("tool_call_id"), permit)
                note_failure(permit, result := base.run(self, tool_input, *args, **options))
                return result
        except Blocked as blocked:
            return stopped(self, blocked, permit, options)

    async def arun(self: BaseTool, tool_input: str | dict[str, Any], *args: Any, **options: Any) -> Any:
        tool_input, permit = _own_input(self, tool_input), permit_for(self, tool_input, options)
        try:
            async with permit:
                tool_input = approved_input(self, tool_input, options.get("tool_call_id"), permit)
                note_failure(permit, result := await base.arun(self, tool_input, *args, **options))
                return result
        except Blocked as blocked:
            return stopped(self, blocked, permit, options)

    members = {"run": run, "arun": arun, "__guarded_by__": (guard, context), "__module__": base.__module__}
    guarded = tool.model_copy()
    guarded.__class__ = type(base.__name__, (base,), members)
    return guarded


def _own_input(tool: BaseTool, given: str | dict[str, Any]) -> str | dict[str, Any]:
    """What the caller changes while a person is asked must not reach the tool. Injected objects stay the caller's."""
    return given if isinstance(given, str) else given | _own_copy(tool._filter_injected_args(given))


def _own_copy(value: Any, depth: int = 0) -> Any:
    if depth > 64 or type(value) not in (dict, list):
        return value
    if isinstance(value, dict):
        return {key: _own_copy(member, depth + 1) for key, member in value.items()}
    return [_own_copy(member, depth + 1) for member in value]
