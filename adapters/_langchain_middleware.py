"""Middleware for LangChain's `create_agent`."""

import asyncio
import contextlib
import uuid
from collections.abc import Awaitable, Callable, Collection, Iterator
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse, ToolCallRequest
from langchain.agents.middleware.types import ExtendedModelResponse, PrivateStateAttr
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import ensure_config
from langchain_core.tools import BaseTool
from langgraph.types import Command

from guardrail import Guard

from ._langchain_calls import (
    Arguments,
    Context,
    GuardedCall,
    Input,
    InterruptMode,
    Setup,
    Stopped,
    handed_down,
    place_of,
    setup_of,
)
from ._langchain_history import note_reply
from ._langgraph import Asked, InTheQueue, ask_together, has_checkpointer, no_longer_waiting, shown, unless_settled
from ._shared import as_json, refuse_hosted

Result = ToolMessage | Command[Any]
_ASKED = "guardrail_asked"


class GuardrailMiddleware(AgentMiddleware[Any, Any]):
    """Guards every tool call of an agent and of its sub-agents.

    List it after middleware that rewrites calls, and before any that retries.
    `interrupt_mode` pauses the graph to ask, in that stock format, in place of the guard's approver.
    `unguarded` names the tools out of the guard's reach, such as the provider's own, that may be used all the same.
    """

    def __new__(cls, *_: Any, interrupt_mode: InterruptMode = None, **__: Any) -> "GuardrailMiddleware":
        # LangChain adds a node for each hook that a class has, which would use up an agent's recursion limit.
        return super().__new__(_Batching if interrupt_mode == "batched" and cls is GuardrailMiddleware else cls)

    def __init__(
        self,
        guard: Guard,
        *,
        context: Context = None,
        interrupt_mode: InterruptMode = None,
        unguarded: Collection[str] = (),
    ) -> None:
        super().__init__()
        self._setup = Setup(guard, context, interrupt_mode, unguarded)

    def wrap_model_call(self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Any]) -> Any:
        refuse_hosted(self._setup.guard, _provider_tools(request), self._setup.unguarded)
        self._setup.tell(place := place_of(None))  # Now, since this turn may have no call and be trimmed later.
        note_reply(place, (response := handler(request)).result)
        return response

    async def awrap_model_call(self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Any]) -> Any:
        refuse_hosted(self._setup.guard, _provider_tools(request), self._setup.unguarded)
        await asyncio.to_thread(self._setup.tell, place := place_of(None))
        note_reply(place, (response := await handler(request)).result)
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]) -> Result:
        with self._handing_down(request):
            if setup_of(request.tool, self._setup):
                return handler(request)
            return _told(request, self._call(request).run(lambda given: handler(_with(request, given))))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        with self._handing_down(request):
            if setup_of(request.tool, self._setup):
                return await handler(request)
            return _told(request, await self._call(request).arun(lambda given: handler(_with(request, given))))

    @contextlib.contextmanager
    def _handing_down(self, request: ToolCallRequest) -> Iterator[None]:
        asked = request.state.get(_ASKED, []) if isinstance(request.state, dict) else []
        token = handed_down.set((self._setup.interrupt_mode, asked))
        try:
            yield
        finally:
            handed_down.reset(token)

    def _call(self, request: ToolCallRequest) -> GuardedCall:
        call, config = request.tool_call, getattr(request.runtime, "config", None)
        return GuardedCall(
            self._setup, call["name"], Arguments(request.tool, call["args"], call["id"], raw=True), config
        )


class _State(AgentState[Any]):
    guardrail_asked: NotRequired[Annotated[list[Asked], PrivateStateAttr]]


class _Batching(GuardrailMiddleware):
    """One pause for all of a turn's calls.

    The requests are made in the model's step, which is not replayed, so an answer's place names the request it is for.
    """

    state_schema = _State

    @property
    def name(self) -> str:
        return "GuardrailMiddleware"

    def wrap_model_call(self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Any]) -> Any:
        return self._prepared(request, super().wrap_model_call(request, handler))

    async def awrap_model_call(self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Any]) -> Any:
        return await asyncio.to_thread(self._prepared, request, await super().awrap_model_call(request, handler))

    def _prepared(self, request: ModelRequest[Any], response: ModelResponse[Any]) -> ExtendedModelResponse[Any]:
        config, asked = ensure_config(), list[Asked]()
        tools = {tool.name: tool for tool in request.tools if isinstance(tool, BaseTool)}
        calls = [call for one in response.result if isinstance(one, AIMessage) for call in one.tool_calls]
        told = self._setup.tell(place_of(config))
        for call in calls if has_checkpointer(config) and not told.refusal else ():
            name, key, thread = call["name"], uuid.uuid4().hex, config["configurable"]["thread_id"]
            if (tool := tools.get(name)) and not self._setup.out_of_reach(name):
                arguments = Arguments(tool, call["args"], call["id"], raw=True)
                setup = setup_of(tool, self._setup) or self._setup
                if made := setup.authorize(name, arguments, thread, key, told).prepare():
                    seen = as_json({**call, "args": arguments.as_given})
                    asked.append(Asked(key=key, request_id=made.id, call=seen, shown=shown(name, made), answer=None))
        return ExtendedModelResponse(response, Command(update={_ASKED: asked}))

    def after_model(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        if not (asked := state.get(_ASKED)) or asked[0]["answer"]:
            return None
        actions, guard = [one["shown"] for one in asked], self._setup.guard
        given = unless_settled(lambda: ask_together(actions), lambda: no_longer_waiting(guard, asked))
        answers = [InTheQueue(type="queue")] * len(asked) if given is None else given
        return {_ASKED: [one | {"answer": answer} for one, answer in zip(asked, answers, strict=True)]}

    async def aafter_model(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        return await asyncio.to_thread(self.after_model, state, runtime) if state.get(_ASKED) else None


def _provider_tools(request: ModelRequest[Any]) -> Iterator[str]:
    if request.model_settings.get("mcp_servers") or getattr(request.model, "mcp_servers", None):
        yield "mcp_servers"
    for tool in request.tools:
        if isinstance(tool, dict):
            # Gemini's have no type: their key is their kind.
            kind = str(tool.get("type") or next(iter(tool), ""))
            hosted = kind == "shell" and (tool.get("environment") or {}).get("type", "local") != "local"
            yield "hosted_shell" if hosted else kind


def _with(request: ToolCallRequest, given: Input) -> ToolCallRequest:
    return request if isinstance(given, str) else request.override(tool_call={**request.tool_call, "args": given})


def _told(request: ToolCallRequest, result: Result | Stopped) -> Result:
    if not isinstance(result, Stopped):
        return result
    message = result.message(request.tool_call["name"], request.tool_call["id"] or "")
    if request.tool and request.tool.return_direct:  # Else the refusal would end the run as its answer.
        return Command(update={"messages": [message]}, goto="model")
    return message
