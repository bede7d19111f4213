"""A tool node for hand-built graphs."""

from collections.abc import Callable, Iterable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from langgraph.config import get_config
from langgraph.func import task
from langgraph.prebuilt import ToolNode

from guardrail import Guard

from ._langchain_calls import Context, InterruptMode, guard_tools
from ._langgraph import has_checkpointer


class GuardedToolNode(ToolNode):
    """A `ToolNode` that guards its tools, and takes its other options.

    Each call is a task of its own, so a pause neither runs its siblings again nor takes their answers.
    """

    def __init__(
        self,
        tools: Iterable[BaseTool | Callable[..., Any]],
        guard: Guard,
        *,
        context: Context = None,
        interrupt_mode: InterruptMode = None,
        **options: Any,
    ) -> None:
        super().__init__(guard_tools(tools, guard, context=context, interrupt_mode=interrupt_mode), **options)

    def _func(self, input: Any, config: RunnableConfig, runtime: Any) -> Any:
        whole = super()._func
        if not has_checkpointer(config):
            return whole(input, config, runtime)

        def run(one: Any) -> Any:
            return whole(one, get_config(), runtime)

        # Started in order from one thread, since a task is known by its turn.
        started = [task(run)(one) for one in self._apart(input, config)]
        return self._together([future.result() for future in started], input)

    async def _afunc(self, input: Any, config: RunnableConfig, runtime: Any) -> Any:
        whole = super()._afunc
        if not has_checkpointer(config):
            return await whole(input, config, runtime)

        async def run(one: Any) -> Any:
            return await whole(one, get_config(), runtime)

        started = [task(run)(one) for one in self._apart(input, config)]
        return self._together([await future for future in started], input)

    def _apart(self, input: Any, config: RunnableConfig) -> list[dict[str, Any]]:
        state, (calls, _) = self._extract_state(input, config), self._parse_input(input)
        return [{"__type": "tool_call_with_context", "tool_call": call, "state": state} for call in calls]

    def _together(self, outputs: list[Any], input: Any) -> Any:
        updates = [update for output in outputs for update in (output if isinstance(output, list) else [output])]
        results = [
            one for update in updates for one in (update[self._messages_key] if isinstance(update, dict) else [update])
        ]
        return self._combine_tool_outputs(results, self._parse_input(input)[1])
