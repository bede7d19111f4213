"""Middleware for LangChain's `create_agent`."""

from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import ToolMessage
from langgraph.types import Command

from guardrail import Blocked, Guard, Permit

from ._langchain_calls import Context, approved_input, authorize, note_failure, refusal
from ._langchain_tools import is_guarded

Result = ToolMessage | Command[Any]


class GuardrailMiddleware(AgentMiddleware[Any, Any]):
    """Guards every tool call of an agent. List it after middleware that rewrites calls, and before any that retries."""

    def __init__(self, guard: Guard, *, context: Context = None) -> None:
        super().__init__()
        self._guard = guard
        self._context = context

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]) -> Result:
        if is_guarded(request.tool, self._guard, self._context):
            return handler(request)
        permit = self._permit(request)
        try:
            with permit:
                note_failure(permit, result := handler(_approved(request, permit)))
                return result
        except Blocked as blocked:
            return _stopped(request, blocked, permit)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        if is_guarded(request.tool, self._guard, self._context):
            return await handler(request)
        permit = self._permit(request)
        try:
            async with permit:
                note_failure(permit, result := await handler(_approved(request, permit)))
                return result
        except Blocked as blocked:
            return _stopped(request, blocked, permit)

    def _permit(self, request: ToolCallRequest) -> Permit:
        call, config = request.tool_call, getattr(request.runtime, "config", None)
        return authorize(self._guard, self._context, request.tool, call["name"], call["args"], call["id"], config)


def _approved(request: ToolCallRequest, permit: Permit) -> ToolCallRequest:
    call = request.tool_call
    args = approved_input(request.tool, call["args"], call["id"], permit)
    return request.override(tool_call={**call, "args": args}) if permit.edited and isinstance(args, dict) else request


def _stopped(request: ToolCallRequest, blocked: Blocked, permit: Permit) -> Result:
    if blocked.decision is not permit.decision:
        raise blocked  # From a guarded function inside the tool, which has run in part.
    message = refusal(blocked, request.tool_call["name"], request.tool_call["id"] or "")
    if request.tool and request.tool.return_direct:  # Else the refusal would end the run as its answer.
        return Command(update={"messages": [message]}, goto="model")
    return message
