"""The OpenAI Agents SDK, through its own approval flow."""

import asyncio
import contextlib
import copy
import inspect
import json
import uuid
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from guardrail import Approval, Blocked, Guard, GuardrailError, Permit

from ._shared import as_json, check_edit, extra, with_notice

with extra("openai-agents", __name__):
    from agents import FunctionTool, RunContextWrapper, ToolGuardrailFunctionOutput, ToolInputGuardrail
    from agents.agent_tool_state import get_agent_tool_state_scope, peek_agent_tool_run_result
    from agents.function_schema import function_schema
    from agents.tool_context import ToolContext

__all__ = ["guard_tools"]

_Context = Mapping[str, Any] | Callable[[RunContextWrapper[Any], str, dict[str, Any]], Mapping[str, Any]] | None
_VIA = "openai-agents"


def guard_tools(tools: Iterable[Any], guard: Guard, *, context: _Context = None) -> list[Any]:
    """Return guarded copies of function tools. An escalated call pauses the run, unless the guard has an approver.

    `context` is data for the policy's rules: a mapping, or a function of the run's context, the name and the arguments.
    """
    return [_Guarded(tool, guard, context).tool for tool in tools]


class _Guarded:
    def __init__(self, tool: FunctionTool, guard: Guard, context: _Context) -> None:
        if not isinstance(tool, FunctionTool):
            raise TypeError(f"guard_tools takes function tools, and cannot guard a {type(tool).__name__}")
        self._inner, self._guard, self._context = copy.copy(tool), guard, context
        self._pauses = guard.approver is None
        function = getattr(tool, "__wrapped__", None)
        self._schema = function_schema(function, strict_json_schema=False).params_pydantic_model if function else None
        self._entered: weakref.WeakKeyDictionary[Any, Permit] = weakref.WeakKeyDictionary()
        self._hear_failures()
        self.tool = copy.copy(tool)
        # Our own invoker also keeps the SDK from pausing by itself over an omitted default.
        self.tool.on_invoke_tool = self._invoke
        # A refusal from here is exempt from the tool's output schema, and the wait from its time-out.
        self.tool.tool_input_guardrails = [
            *(tool.tool_input_guardrails or ()),
            ToolInputGuardrail(self._screen, "guard"),
        ]
        if self._pauses or callable(tool.needs_approval):
            self.tool.needs_approval = self._needs_approval if self._pauses else self._own_approval
        self.tool.is_enabled = self._is_enabled

    def _hear_failures(self) -> None:
        """The SDK turns a tool's exception into its result."""
        invoker: Any = self._inner.on_invoke_tool
        if report := getattr(invoker, "_on_handled_error", None):

            def heard(tool: FunctionTool, error: Exception, arguments: str, ctx: Any) -> None:
                self._entered[ctx].fail(f"{type(error).__name__}: {error}")
                report(tool, error, arguments, ctx)

            invoker._on_handled_error = heard

    def _effective(self, given: Any) -> Any:
        """Arguments that the tool will refuse are judged as they came."""
        with contextlib.suppress(Exception):
            return dict(self._schema(**given)) if self._schema else given
        return given

    def _permit(self, ctx: RunContextWrapper[Any], given: Any, call_id: str) -> Permit:
        args, tool = self._effective(given), self._inner
        # The SDK has no id for a run, so the call itself keeps two runs with the same call id apart.
        key = json.dumps([_VIA, call_id, tool.qualified_name, given], sort_keys=True)
        return self._guard.authorize(
            tool.name,
            args if isinstance(args, dict | str) else {"input": args},
            description=tool.description,
            context=self._context(ctx, tool.name, args) if callable(self._context) else self._context,
            annotations=as_json(getattr(tool, "mcp_annotations", None)),
            call_id=call_id,
            resume_key=key if self._pauses else None,
        )

    async def _needs_approval(self, ctx: RunContextWrapper[Any], given: dict[str, Any], call_id: str) -> bool:
        request = await asyncio.to_thread(self._permit(ctx, given, call_id).prepare)
        return request is not None or await self._own_approval(ctx, given, call_id)

    async def _own_approval(self, ctx: RunContextWrapper[Any], given: dict[str, Any], call_id: str) -> bool:
        return await _setting(self._inner.needs_approval, ctx, self._effective(given), call_id)

    async def _screen(self, data: Any) -> ToolGuardrailFunctionOutput:
        ctx, config = data.context, getattr(data.context.run_config, "tool_execution", None)
        early = (
            getattr(config, "pre_approval_tool_input_guardrails", False) and self._status(ctx, ctx.tool_call_id) is None
        )
        if not early and (refusal := await self._enter(ctx, ctx.tool_arguments)):
            return ToolGuardrailFunctionOutput.reject_content(refusal)
        return ToolGuardrailFunctionOutput.allow()

    async def _enter(self, ctx: ToolContext[Any], arguments: str) -> str | None:
        """Return the refusal, if there is one."""
        permit = self._permit(ctx, _parsed(arguments), ctx.tool_call_id)
        try:
            request = await asyncio.to_thread(permit.open)
            if request and self._pauses and self._status(ctx, ctx.tool_call_id):
                if not permit.resumed:
                    await asyncio.to_thread(permit.refuse, "An approval is for one call, and nobody saw this one.")
                await asyncio.to_thread(permit.answer, Approval(approved=True), via=_VIA)
            self._entered[ctx] = await permit.__aenter__()
        except Blocked as blocked:
            return str(blocked)
        return None

    async def _invoke(self, ctx: ToolContext[Any], arguments: str) -> Any:
        if ctx not in self._entered and (refusal := await self._enter(ctx, arguments)):
            return refusal
        async with contextlib.AsyncExitStack() as stack:
            permit = stack.push_async_exit(self._entered[ctx])
            stack.callback(self._entered.pop, ctx)
            if permit.edited:
                try:
                    check_edit(permit, self._effective(as_json(permit.args)))
                except Blocked as blocked:
                    permit.fail(str(blocked))
                    return str(blocked)
                arguments = json.dumps(as_json(permit.args))
            result = await self._inner.on_invoke_tool(ctx, arguments)
            nested = ctx.tool_call and peek_agent_tool_run_result(
                ctx.tool_call, scope_id=get_agent_tool_state_scope(ctx)
            )
            if getattr(nested, "interruptions", None):
                permit.pause()
            return with_notice(result, permit)

    async def _is_enabled(self, ctx: RunContextWrapper[Any], agent: Any) -> bool:
        """Asked at every turn. A rejection reaches no other hook."""
        # A standing rejection says the same of any id, and so of other runs' calls.
        if self._pauses and getattr(ctx, "_approvals", None) and self._status(ctx, uuid.uuid4().hex) is None:
            await asyncio.to_thread(self._record_rejections, ctx)
        return await _setting(self._inner.is_enabled, ctx, agent)

    def _record_rejections(self, ctx: RunContextWrapper[Any]) -> None:
        with contextlib.suppress(GuardrailError):  # The SDK stops the call either way.
            for request in self._guard.waiting():
                if request.tool == self._inner.name and request.call_id and self._status(ctx, request.call_id) is False:
                    note = ctx.get_rejection_message(self._inner.qualified_name, request.call_id)
                    self._guard.answer(request.id, Approval(approved=False, note=note), via=_VIA)

    def _status(self, ctx: RunContextWrapper[Any], call_id: str) -> bool | None:
        return ctx.is_tool_approved(self._inner.qualified_name, call_id)


def _parsed(arguments: str) -> Any:
    try:
        return json.loads(arguments) if arguments.strip() else {}
    except (ValueError, RecursionError):
        return arguments


async def _setting(setting: Any, *args: Any) -> bool:
    value = setting(*args) if callable(setting) else setting
    return bool(await value if inspect.isawaitable(value) else value)
