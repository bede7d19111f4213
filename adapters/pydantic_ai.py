"""Pydantic AI, through its deferred tool calls."""

import asyncio
import contextlib
import json
from collections.abc import Callable, Container, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from guardrail import Approval, ApprovalRequest, Blocked, Guard, GuardrailError, Permit

from ._shared import as_json, check_edit, extra, why, with_notice

with extra("pydantic-ai", __name__):
    from pydantic_ai import ApprovalRequired, CallDeferred, RunContext, ToolFailed, WrapperToolset
    from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
    from pydantic_ai.messages import ToolCallPart, ToolReturnPart

__all__ = ["Guardrail"]

_Context = Mapping[str, Any] | Callable[[RunContext[Any], str, dict[str, Any]], Mapping[str, Any]] | None
_VIA = "pydantic-ai"
_running: ContextVar[ToolCallPart | None] = ContextVar("running", default=None)


class Guardrail(AbstractCapability[Any]):
    """Guards every tool of an agent. An escalated call is deferred, unless the guard has an approver.

    `context` is data for the policy's rules: a mapping, or a function of the run's context, the name and the arguments.
    """

    def __init__(self, guard: Guard, *, context: _Context = None) -> None:
        self._guard, self._context = guard, context

    @classmethod
    def get_serialization_name(cls) -> None:
        return None

    def get_ordering(self) -> CapabilityOrdering:
        return CapabilityOrdering(position="innermost")

    def get_wrapper_toolset(self, toolset: Any) -> Any:
        """A toolset sees the arguments after every hook that may rewrite them."""
        return _GuardedToolset(toolset, self._guard, self._context)

    async def wrap_tool_execute(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: Any, args: Any, handler: Any
    ) -> Any:
        token = _running.set(call)
        try:
            return await handler(args)
        finally:
            _running.reset(token)

    async def before_model_request(self, ctx: RunContext[Any], request_context: Any) -> Any:
        """A denial reaches no tool hook."""
        parts = request_context.messages[-1].parts if request_context.messages else ()
        denied = {p.tool_call_id: p for p in parts if isinstance(p, ToolReturnPart) and p.outcome == "denied"}
        if denied:
            await asyncio.to_thread(self._record_denials, ctx, denied)
        return request_context

    def _record_denials(self, ctx: RunContext[Any], denied: Mapping[str, ToolReturnPart]) -> None:
        for request in _waiting(self._guard, ctx, denied):
            part = denied[request.call_id or ""]
            denial = Approval(approved=False, by=getattr(part, "answered_by", None), note=str(part.content))
            with contextlib.suppress(GuardrailError):  # The call is stopped either way.
                self._guard.answer(request.id, denial, via=_VIA)


@dataclass
class _GuardedToolset(WrapperToolset[Any]):
    guard: Guard
    context: _Context

    async def call_tool(self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: Any) -> Any:
        pauses, calls = self.guard.approver is None, _calls_with_id(ctx)
        original, edit = tool_args, None
        # With `override_args` the hook gets the edit, and the request is for the call in the history.
        overridden = bool(calls and (now := _running.get()) and now.args_as_dict() != calls[-1].args_as_dict())
        waiting = await asyncio.to_thread(_waiting, self.guard, ctx, {ctx.tool_call_id}) if overridden else []
        if waiting:
            original, edit = _validated(tool, ctx, calls[-1].args_as_dict()), tool_args
        permit = self.guard.authorize(
            name,
            original,
            description=tool.tool_def.description,
            context=self.context(ctx, name, original) if callable(self.context) else self.context,
            annotations=(tool.tool_def.metadata or {}).get("annotations"),
            call_id=ctx.tool_call_id,
            run_id=ctx.conversation_id,
            resume_key=json.dumps([_VIA, ctx.conversation_id, ctx.tool_call_id, len(calls)]) if pauses else None,
        )
        try:
            if pauses:
                await asyncio.to_thread(_answer, permit, ctx, edit)
            async with permit:
                return await self._run(permit, name, original, ctx, tool)
        except Blocked as blocked:
            raise ToolFailed(str(blocked)) from None

    async def _run(self, permit: Permit, name: str, args: dict[str, Any], ctx: RunContext[Any], tool: Any) -> Any:
        if permit.edited:
            check_edit(permit, args := _validated(tool, ctx, as_json(permit.args)))
        try:
            return with_notice(await super().call_tool(name, args, ctx, tool), permit)
        except (ApprovalRequired, CallDeferred):
            permit.pause()
            raise


def _answer(permit: Permit, ctx: RunContext[Any], edit: dict[str, Any] | None) -> None:
    if request := permit.open():
        if not (ctx.tool_call_approved and permit.resumed):
            raise ApprovalRequired({"request_id": request.id, "reason": why(request), "args": request.args})
        by = getattr(ctx, "_answered_by", None) or (ctx.tool_call_metadata or {}).get("by")
        permit.answer(Approval(approved=True, by=by, args=as_json(edit)), via=_VIA)


def _waiting(guard: Guard, ctx: RunContext[Any], call_ids: Container[str | None]) -> list[ApprovalRequest]:
    with contextlib.suppress(GuardrailError):  # The next write fails too, and stops its call.
        return [one for one in guard.waiting() if one.run_id == ctx.conversation_id and one.call_id in call_ids]
    return []


def _calls_with_id(ctx: RunContext[Any]) -> list[ToolCallPart]:
    """Some providers give the same id at every turn."""
    parts = (part for message in ctx.messages for part in message.parts)
    return [part for part in parts if isinstance(part, ToolCallPart) and part.tool_call_id == ctx.tool_call_id]


def _validated(tool: Any, ctx: RunContext[Any], args: dict[str, Any]) -> dict[str, Any]:
    try:
        return dict(tool.args_validator.validate_python(args, context=ctx.validation_context))
    except ValueError:
        raise ToolFailed("This call did not run: its arguments are not valid for the tool.") from None
