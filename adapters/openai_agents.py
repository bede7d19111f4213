"""The OpenAI Agents SDK: finding every tool that an agent can reach."""

import functools
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from guardrail import Guard

from ._shared import extra

with extra("openai-agents", __name__):
    import agents
    from agents import CustomTool, FunctionTool, RunContextWrapper
    from agents.sandbox import SandboxAgent

    from ._openai_builtin import guard_for
    from ._openai_history import tell, watch_runs
    from ._openai_tools import Context, Guarded, GuardedCustom, GuardedFunction, Setup

__all__ = ["guard_agent", "guard_tools"]

_Agent = TypeVar("_Agent", bound=agents.AgentBase[Any])
# The provider runs these. They change nothing, or do so only by calling the agent's other tools.
_HARMLESS = (
    agents.FileSearchTool,
    agents.ImageGenerationTool,
    agents.ProgrammaticToolCallingTool,
    agents.ToolSearchTool,
    agents.WebSearchTool,
)


def guard_agent(agent: _Agent, guard: Guard, *, context: Context = None, unguarded: Collection[str] = ()) -> _Agent:
    """Guard all that this agent can call, and return it: its tools, MCP servers, sandbox, handoffs and sub-agents.

    The agents are changed in place, since they may refer to each other. What is guarded already keeps its own guard.
    `unguarded` names the tools out of the guard's reach, such as the provider's own, that may be used all the same.
    """
    watch_runs()
    _guard_agent(agent, Setup(guard, context, unguarded))
    return agent


def guard_tools(tools: Iterable[Any], guard: Guard, *, context: Context = None) -> list[Any]:
    """Return guarded copies of tools. An escalated call pauses the run, unless the guard has an approver.

    `context` is data for the policy's rules: a mapping, or a function of the run's context, the name and the arguments.
    """
    _watch_sandboxes()
    return [_guarded(tool, Setup(guard, context)).tool for tool in tools]


def _guard_agent(agent: Any, setup: Setup) -> None:
    base = type(agent)
    if hasattr(base, "__guarded_by__"):
        return

    async def get_all_tools(self: Any, run_context: RunContextWrapper[Any]) -> list[Any]:
        """The runner asks at every turn, so this sees what MCP servers and a sandbox add."""
        _follow(self, setup)
        await tell(setup.guard, run_context)
        return await _guard_the_rest(await base.get_all_tools(self, run_context), setup, run_context)

    # A resumed run and a computer's lifetime go by the very object, so the SDK's own kinds are not copied each turn.
    tools = [_guarded(one, setup).tool if _needs_guard(one, setup) and guard_for(one) else one for one in agent.tools]
    # A subclass, because the runner and `clone` make copies, which keep nothing else.
    members = {"get_all_tools": get_all_tools, "__guarded_by__": setup, "__module__": base.__module__}
    agent.__class__ = type(base.__name__, (base,), members)
    try:
        _follow(agent, setup)
    except TypeError:
        agent.__class__ = base
        raise
    if any(new is not old for new, old in zip(tools, agent.tools, strict=True)):
        agent.tools = tools


def _follow(agent: Any, setup: Setup) -> None:
    """Guard the agents to which this one can pass the run. A saved run may resume at any of them."""
    _refuse_memory(agent, setup)
    for tool in agent.tools:
        if inner := getattr(tool, "_agent_instance", None):
            _guard_agent(inner, setup)
    for handoff in agent.handoffs:
        if not isinstance(handoff, agents.Handoff):
            _guard_agent(handoff, setup)
        elif getattr(handoff.on_invoke_handoff, "func", None) is not _hand_off:
            if target := handoff._agent_ref and handoff._agent_ref():
                _guard_agent(target, setup)
            handoff.on_invoke_handoff = functools.partial(_hand_off, handoff.on_invoke_handoff, setup)


def _refuse_memory(agent: Any, setup: Setup) -> None:
    for capability in getattr(agent, "capabilities", ()):
        if capability.type == "memory" and getattr(capability, "generate", None) and not _excused("memory", setup):
            raise TypeError(
                "A sandbox's Memory is written by agents of the SDK's own, whose shell cannot be guarded. "
                'Use Memory(generate=None), or accept that with guard_agent(agent, guard, unguarded=["memory"]).'
            )


async def _hand_off(choose: Any, setup: Setup, *args: Any) -> Any:
    """A handoff may choose its agent as it runs."""
    _guard_agent(agent := await choose(*args), setup)
    return agent


@functools.cache
def _watch_sandboxes() -> None:
    """A sandbox's tools are made during the run, so nobody can hand them to `guard_tools`. They follow the others."""
    plain = SandboxAgent.get_all_tools

    async def get_all_tools(self: Any, run_context: RunContextWrapper[Any]) -> list[Any]:
        tools = await plain(self, run_context)
        if hasattr(self, "__guarded_by__") or not (guarded_one := next(filter(None, map(_guard_of, self.tools)), None)):
            return tools
        _refuse_memory(self, setup := guarded_one.setup)
        added = [tool for tool in tools if any(tool is one for one in self._sandbox_capability_tools or ())]
        guarded = dict(zip(map(id, added), await _guard_the_rest(added, setup, run_context), strict=True))
        return [guarded.get(id(tool), tool) for tool in tools]

    SandboxAgent.get_all_tools = get_all_tools  # type: ignore[method-assign]


async def _guard_the_rest(tools: list[Any], setup: Setup, ctx: RunContextWrapper[Any]) -> list[Any]:
    tools = list(tools)
    for place, tool in enumerate(tools):
        if guarded := _guarded(tool, setup) if _needs_guard(tool, setup) else _guard_of(tool):
            await guarded.begin_turn(ctx)
            tools[place] = tool if _guard_of(tool) else guarded.tool
    return tools


def _guard_of(tool: Any) -> Guarded | None:
    return getattr(tool, "__guarded_by__", None)


def _excused(name: str, setup: Setup) -> bool:
    return name in setup.unguarded or setup.guard.shadow


def _needs_guard(tool: Any, setup: Setup) -> bool:
    if isinstance(tool, FunctionTool | CustomTool) or (guard_for(tool) and tool.name not in setup.unguarded):
        return not _guard_of(tool)
    if isinstance(tool, _HARMLESS) or _excused(tool.name, setup):
        return False
    raise _out_of_reach(tool)


def _out_of_reach(tool: Any) -> TypeError:
    return TypeError(
        f"The guard cannot guard a {type(tool).__name__}. Use a function tool, mcp_servers or a SandboxAgent "
        f'in its place, or accept it with guard_agent(agent, guard, unguarded=["{getattr(tool, "name", "")}"]).'
    )


def _guarded(tool: Any, setup: Setup) -> Guarded:
    if builtin := guard_for(tool):
        return builtin(tool, setup)
    if not isinstance(tool, FunctionTool | CustomTool):
        raise _out_of_reach(tool)
    if inner := getattr(tool, "_agent_instance", None):
        _guard_agent(inner, setup)
    return GuardedFunction(tool, setup) if isinstance(tool, FunctionTool) else GuardedCustom(tool, setup)
