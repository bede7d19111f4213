"""Guarded copies of LangChain tools."""

from collections.abc import Callable, Iterable
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.tools import tool as as_tool

from guardrail import Guard

from ._langchain_args import own_input
from ._langchain_calls import Context, GuardedCall, Input, InterruptMode, Setup, Stopped


def guard_tools(
    tools: Iterable[BaseTool | Callable[..., Any]],
    guard: Guard,
    *,
    context: Context = None,
    interrupt_mode: InterruptMode = None,
) -> list[BaseTool]:
    """Return copies of the tools that run only when the guard lets them. A stopped call returns the reason.

    `context` is data for the policy's rules: a mapping, or a function of the tool call.
    `interrupt_mode` pauses the graph to ask, in that stock format, in place of the guard's approver.
    """
    if isinstance(tools, BaseTool):
        raise TypeError("guard_tools takes a list of tools: pass [tool]")
    setup = Setup(guard, context, interrupt_mode)
    return [_guarded(tool if isinstance(tool, BaseTool) else as_tool(tool), setup) for tool in tools]


def setup_of(tool: BaseTool | None, wanted: Setup) -> Setup | None:
    """The tool's own, if it is guarded as wanted already."""
    own: Setup | None = getattr(type(tool), "__guarded_by__", None)
    return own if own and own.covers(wanted) else None


def _guarded(tool: BaseTool, setup: Setup) -> BaseTool:
    # A subclass keeps the schema, artifacts and injected arguments, which a rebuilt tool would lose.
    base: Any = type(tool)
    if own := setup_of(tool, setup):
        base, setup = base.__base__, Setup(own.guard, own.context, setup.interrupt_mode or own.interrupt_mode)

    def call(self: BaseTool, given: Input, options: dict[str, Any]) -> GuardedCall:
        given = own_input(self, given)
        return GuardedCall(setup, self, self.name, given, options.get("tool_call_id"), options.get("config"))

    def told(self: BaseTool, result: Any, options: dict[str, Any]) -> Any:
        if not isinstance(result, Stopped):
            return result
        return result.text if (call_id := options.get("tool_call_id")) is None else result.message(self.name, call_id)

    def run(self: BaseTool, tool_input: Input, *args: Any, **options: Any) -> Any:
        result = call(self, tool_input, options).run(lambda given: base.run(self, given, *args, **options))
        return told(self, result, options)

    async def arun(self: BaseTool, tool_input: Input, *args: Any, **options: Any) -> Any:
        result = await call(self, tool_input, options).arun(lambda given: base.arun(self, given, *args, **options))
        return told(self, result, options)

    members = {"run": run, "arun": arun, "__guarded_by__": setup, "__module__": base.__module__}
    guarded = tool.model_copy()
    guarded.__class__ = type(base.__name__, (base,), members)
    return guarded
