"""One guarded LangChain tool call, whichever of the wrapper, the middleware and the node meets it."""

import asyncio
import contextlib
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.tools import BaseTool

from guardrail import Blocked, Guard, GuardrailError, Permit

from ._langchain_args import approved_input, effective_args
from ._shared import extra, with_notice

if TYPE_CHECKING:
    from ._langgraph_pause import Asked, Pause

Context = Mapping[str, Any] | Callable[[ToolCall], Mapping[str, Any]] | None
InterruptMode = Literal["batched", "per_call"] | None
Input = str | dict[str, Any]


@dataclass(frozen=True)
class Setup:
    guard: Guard
    context: Context
    interrupt_mode: InterruptMode

    def __post_init__(self) -> None:
        if self.interrupt_mode not in (None, "batched", "per_call"):
            raise GuardrailError(f'interrupt_mode: expected "batched" or "per_call", not {self.interrupt_mode!r}.')
        if self.interrupt_mode:
            with extra("langchain", "interrupt_mode"):
                import langgraph  # noqa: F401

    def covers(self, other: "Setup") -> bool:
        """Whether a call that is guarded like this need not be guarded like `other` too."""
        return self.guard is other.guard and (other.context is None or self.context is other.context)

    def authorize(
        self, tool: BaseTool | None, name: str, given: Input, call_id: str | None, thread: Any, key: str | None
    ) -> Permit:
        args = effective_args(tool, given, call_id) if tool else given
        args = {"input": args} if isinstance(args, str) else args
        context = self.context(ToolCall(name=name, args=args, id=call_id)) if callable(self.context) else self.context
        return self.guard.authorize(
            name,
            args,
            description=tool.description if tool else None,
            context=context,
            annotations=_annotations(tool.metadata or {}) if tool else None,
            call_id=call_id,
            run_id=thread,
            resume_key=key,
        )


# From the middleware to a wrapped tool that will judge the call itself.
handed_down: ContextVar[tuple[InterruptMode, "list[Asked]"]] = ContextVar("handed_down")
_depth = ContextVar("depth", default=0)  # How many guarded calls this one runs inside.


@dataclass(frozen=True)
class Stopped:
    """What stands in for the tool's result."""

    text: str
    status: Literal["error", "success"] = "error"

    def message(self, name: str, call_id: str) -> ToolMessage:
        return ToolMessage(self.text, tool_call_id=call_id, name=name, status=self.status)


class GuardedCall:
    def __init__(
        self,
        setup: Setup,
        tool: BaseTool | None,
        name: str,
        given: Input,
        call_id: str | None,
        config: RunnableConfig | None,
    ) -> None:
        self._tool, self._given, self._id = tool, given, call_id
        self._pause: Pause | None = None
        self._leaving: BaseException | None = None
        mode, asked = handed_down.get((None, []))
        if (mode := setup.interrupt_mode or mode) and call_id is not None:
            from . import _langgraph_pause  # Late, as it needs LangGraph.

            visible = tool._filter_injected_args(given) if tool and isinstance(given, dict) else given
            self._pause = _langgraph_pause.Pause(setup.guard, mode, name, visible, call_id, asked, _depth.get())
        thread = (config or ensure_config()).get("configurable", {}).get("thread_id")
        self._permit = setup.authorize(tool, name, given, call_id, thread, self._pause.key if self._pause else None)

    def run(self, execute: Callable[[Input], Any]) -> Any:
        result = None
        try:
            if self._pause:
                self._pause.ask(self._permit)
            with self._permit, self._running():
                result = self._noted(execute(self._input()))
        except Blocked as blocked:
            return self._stopped(blocked)
        return self._left(result)

    async def arun(self, execute: Callable[[Input], Awaitable[Any]]) -> Any:
        result = None
        try:
            if self._pause:
                await asyncio.to_thread(self._pause.ask, self._permit)
            async with self._permit:
                with self._running():
                    result = self._noted(await execute(self._input()))
        except Blocked as blocked:
            return self._stopped(blocked)
        return self._left(result)

    def _input(self) -> Input:
        return approved_input(self._tool, self._given, self._id, self._permit)

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        """A graph pauses and hands off by raising, and neither is the tool's failure."""
        token, outer = handed_down.set((None, [])), _depth.set(_depth.get() + 1)
        try:
            yield
        except Exception as error:
            errors = sys.modules.get("langgraph.errors")
            if errors is None or not isinstance(error, errors.GraphBubbleUp):
                raise
            if isinstance(error, errors.GraphInterrupt):
                self._permit.pause()
            self._leaving = error
        finally:
            handed_down.reset(token)
            _depth.reset(outer)

    def _left(self, result: Any) -> Any:
        if self._leaving:
            raise self._leaving
        return result

    def _noted(self, result: Any) -> Any:
        if isinstance(result, ToolMessage):
            if result.status == "error":
                self._permit.fail(result.text)
            if self._permit.edited:
                return result.model_copy(update={"content": with_notice(result.content, self._permit)})
        return result

    def _stopped(self, blocked: Blocked) -> Stopped:
        if blocked.decision is not self._permit.decision:
            raise blocked  # From a guarded function inside the tool, which has run in part.
        if self._pause and self._pause.response is not None and blocked.cause == "rejected":
            return Stopped(self._pause.response, "success")
        if self._pause and self._pause.obstacle and blocked.cause == "no_approver":
            raise GuardrailError(
                f"A call needs approval and did not run, but the run cannot pause: {self._pause.obstacle}"
            )
        return Stopped(str(blocked))


def _annotations(metadata: dict[str, Any]) -> Mapping[str, Any]:
    """langchain-mcp-adapters puts them at the top, and langchain.mcp further down, under other names."""
    with contextlib.suppress(KeyError, TypeError):
        return {"destructiveHint": metadata["mcp"]["tool"]["annotations"]["destructive_hint"]}
    return metadata
