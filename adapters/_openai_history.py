"""The conversation of a run of the OpenAI Agents SDK.

A tool's context names neither its run nor its session, and in a sub-agent holds the parent's task as the user's
words. So the runner is wrapped, to see what the application gave it.
"""

import asyncio
import functools
import threading
import uuid
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from typing import Any

from agents import RunContextWrapper, RunState
from agents.run import AgentRunner

from guardrail import Guard

from ._history import NEARBY, Message, Nameless, Told, Transcript, hear, named, telling, trust
from ._shared import parsed

_CARRIED = "guardrail_conversation"


class _Run:
    """One that the application began, with all the agents that run inside it."""

    def __init__(self, agent: Any, given: Any, options: Mapping[str, Any]) -> None:
        self._instructions = agent.instructions if isinstance(agent.instructions, str) else ""
        self._id, self._options, self._session = uuid.uuid4().hex, options, options.get("session")
        self._resumed = isinstance(given, RunState)
        self._input = (
            [] if self._resumed else [{"role": "user", "content": given}] if isinstance(given, str) else [*given]
        )
        self._history: Sequence[Any] | None = None
        self._told, self._lock = set[Guard](), threading.Lock()
        self._chat: Nameless | None = None
        context = given._context if self._resumed else None
        if context and isinstance(context.tool_input, dict) and _CARRIED in context.tool_input:
            self._chat, context.tool_input = Nameless(context.tool_input[_CARRIED]), None

    async def tell(self, guard: Guard, ctx: RunContextWrapper[Any], *, nested: bool) -> Told:
        if self._chat and guard in self._told:
            return Told(self._chat.name)
        if self._history is None:
            self._history = await self._began_with(ctx, nested=nested)
        return await asyncio.to_thread(telling, guard, functools.partial(self._tell, guard, self._history))

    async def _began_with(self, ctx: RunContextWrapper[Any], *, nested: bool) -> Sequence[Any]:
        """After the first turn, a handoff's filter may have rewritten `turn_input`."""
        if not nested and self._resumed:
            return list(ctx.turn_input)
        if not self._session:
            return self._input
        if not nested and not ctx.usage.requests:
            return [*ctx.turn_input[: max(0, len(ctx.turn_input) - len(self._input))], *self._input]
        return [*await self._session.get_items(), *self._input]

    def _tell(self, guard: Guard, history: Sequence[Any]) -> str:
        with self._lock:
            self._chat = self._chat or self._choose_a_name(guard)
            if guard not in self._told:
                transcript = Transcript(len(history), lambda place: _message(history[place]))
                hear(chat := guard.conversation(self._chat.name), transcript, self._id, len(self._input))
                trust(chat, self._instructions)
                self._told.add(guard)
            return self._chat.name

    def _choose_a_name(self, guard: Guard) -> Nameless:
        options, session = self._options, self._session
        if id_ := getattr(session, "session_id", None):
            return Nameless(named(guard, id_, session if getattr(session, "db_path", None) == ":memory:" else None))
        if id_ := options.get("conversation_id") or _field(options.get("run_config"), "group_id"):
            return Nameless(named(guard, id_))
        ids = (_field(item, name) for item in reversed(self._input[-NEARBY:]) for name in ("id", "call_id"))
        return Nameless.after([options.get("previous_response_id"), *ids])

    def ended(self, result: Any) -> None:
        if not self._chat:
            return
        if result.interruptions and result.context_wrapper.tool_input is None:
            # A saved state has no other place for it. The field is unused outside a sub-agent, and emptied on resuming.
            result.context_wrapper.tool_input = {_CARRIED: self._chat.name}
        ids = (_field(item.raw_item, name) for item in result.new_items for name in ("id", "call_id"))
        self._chat.ends_with([*ids, result.last_response_id])


_running: ContextVar[tuple[_Run, bool] | None] = ContextVar(
    "running", default=None
)  # With whether this is nested in it.


async def tell(guard: Guard, ctx: RunContextWrapper[Any]) -> Told:
    """Bring the conversation of the current run up to date. Its own calls are left to their permits."""
    running = _running.get()
    return await running[0].tell(guard, ctx, nested=running[1]) if running else Told()


@functools.cache
def watch_runs() -> None:
    """Make every run note its input, where guarded tools find it. Nothing is stored here."""
    plain_run, plain_streamed = AgentRunner.run, AgentRunner.run_streamed

    def begin(agent: Any, given: Any, options: Mapping[str, Any]) -> tuple[_Run, bool]:
        return (outer[0], True) if (outer := _running.get()) else (_Run(agent, given, options), False)

    @functools.wraps(plain_run)
    async def run(self: Any, starting_agent: Any, input: Any, **options: Any) -> Any:
        ours, nested = running = begin(starting_agent, input, options)
        token = _running.set(running)
        try:
            result = await plain_run(self, starting_agent, input, **options)
        finally:
            _running.reset(token)
        if not nested:
            ours.ended(result)
        return result

    @functools.wraps(plain_streamed)
    def run_streamed(self: Any, starting_agent: Any, input: Any, **options: Any) -> Any:
        ours, nested = running = begin(starting_agent, input, options)
        token = _running.set(running)
        try:
            result = plain_streamed(self, starting_agent, input, **options)
        finally:
            _running.reset(token)
        if not nested and result.run_loop_task:
            result.run_loop_task.add_done_callback(lambda _: ours.ended(result))
        return result

    AgentRunner.run, AgentRunner.run_streamed = run, run_streamed  # type: ignore[method-assign]


def _field(item: Any, name: str) -> Any:
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)


def _message(item: Any) -> Message:
    kind, role, call_id = (_field(item, name) for name in ("type", "role", "call_id"))
    if role in ("user", "assistant"):
        content = _field(item, "content") or ""
        text = (
            content if isinstance(content, str) else "\n".join(filter(None, (_field(one, "text") for one in content)))
        )
        return Message(said=text) if role == "user" else Message(reply=text)
    if kind == "function_call":
        return Message(calls=[(call_id, _field(item, "name"), parsed(_field(item, "arguments") or ""))])
    if kind == "custom_tool_call":
        return Message(calls=[(call_id, _field(item, "name"), {"input": _field(item, "input")})])
    if kind == "shell_call":
        return Message(calls=[(call_id, "shell", {"commands": _field(_field(item, "action"), "commands")})])
    if str(kind).endswith("_call_output") and _field(item, "status") not in ("failed", "incomplete"):
        return Message(results=[(call_id, _field(item, "output"))])
    return Message()
