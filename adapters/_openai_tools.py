"""One guarded tool of the OpenAI Agents SDK, which asks through the SDK's own approval flow."""

import asyncio
import contextlib
import copy
import inspect
import json
import uuid
import weakref
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from agents import CustomTool, FunctionTool, RunContextWrapper, ToolGuardrailFunctionOutput, ToolInputGuardrail
from agents.agent_tool_state import get_agent_tool_state_scope, peek_agent_tool_run_result
from agents.function_schema import function_schema
from agents.tool_context import ToolContext

from guardrail import Approval, Blocked, Guard, GuardrailError, Permit

from ._schemas import authorize_strictest, readings
from ._shared import as_json, check_edit, with_notice

Context = Mapping[str, Any] | Callable[[RunContextWrapper[Any], str, dict[str, Any]], Mapping[str, Any]] | None
_VIA = "openai-agents"
_PATCH_HEADERS = {"create_file": "Add File", "update_file": "Update File", "delete_file": "Delete File"}


class Setup(NamedTuple):
    guard: Guard
    context: Context
    unguarded: Collection[str] = ()


class _Guarded:
    """What the two kinds of tool share. `tool` is the guarded copy."""

    def __init__(self, tool: Any, setup: Setup) -> None:
        self._inner, self._guard, self._context = copy.copy(tool), setup.guard, setup.context
        self._name: str = getattr(tool, "qualified_name", tool.name)
        self._pauses = setup.guard.approver is None
        self._entered: weakref.WeakKeyDictionary[Any, Permit] = weakref.WeakKeyDictionary()
        self.tool = copy.copy(tool)
        self.tool.__guarded_by__ = setup
        # Our own invoker also keeps the SDK from pausing by itself over an omitted default.
        self.tool.on_invoke_tool = self._invoke

    def _parsed(self, arguments: str) -> Any:
        return arguments

    def _readings(self, given: Any) -> list[Any]:
        return [{"input": given}]

    def _edited(self, permit: Permit) -> str:
        check_edit(permit, self._readings(text := str(permit.args.get("input")))[0])
        return text

    def _permit(self, ctx: RunContextWrapper[Any], given: Any, call_id: str) -> Permit:
        candidates, tool = self._readings(given), self._inner
        # The SDK has no id for a run, so the call itself keeps two runs with the same call id apart.
        key = json.dumps([_VIA, call_id, self._name, given], sort_keys=True)
        schema = getattr(tool, "params_json_schema", None)
        return authorize_strictest(
            self._guard,
            tool.name,
            candidates,
            {"call_id": call_id, "resume_key": key if self._pauses else None, "input_schema": schema},
            description=tool.description,
            context=self._context(ctx, tool.name, candidates[0]) if callable(self._context) else self._context,
            annotations=as_json(getattr(tool, "mcp_annotations", None)),
        )

    async def _escalates(self, ctx: RunContextWrapper[Any], given: Any, call_id: str) -> bool:
        return self._pauses and await asyncio.to_thread(self._permit(ctx, given, call_id).prepare) is not None

    async def _enter(self, ctx: ToolContext[Any], arguments: str) -> str | None:
        """Return the refusal, if there is one."""
        permit = self._permit(ctx, self._parsed(arguments), ctx.tool_call_id)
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
                    arguments = self._edited(permit)
                except Blocked as blocked:
                    permit.fail(str(blocked))
                    return str(blocked)
            result = await _value(self._inner.on_invoke_tool, ctx, arguments)
            nested = ctx.tool_call and peek_agent_tool_run_result(
                ctx.tool_call, scope_id=get_agent_tool_state_scope(ctx)
            )
            if getattr(nested, "interruptions", None):
                permit.pause()
            return with_notice(result, permit)

    async def record_rejections(self, ctx: RunContextWrapper[Any]) -> None:
        """Called at every turn, since a rejection reaches no hook."""
        # A standing rejection says the same of any id, and so of other runs' calls.
        if self._pauses and getattr(ctx, "_approvals", None) and self._status(ctx, uuid.uuid4().hex) is None:
            await asyncio.to_thread(self._record_rejections, ctx)

    def _record_rejections(self, ctx: RunContextWrapper[Any]) -> None:
        with contextlib.suppress(GuardrailError):  # The SDK stops the call either way.
            for request in self._guard.waiting():
                if request.tool == self._inner.name and request.call_id and self._status(ctx, request.call_id) is False:
                    note = ctx.get_rejection_message(self._name, request.call_id)
                    self._guard.answer(request.id, Approval(approved=False, note=note), via=_VIA)

    def _status(self, ctx: RunContextWrapper[Any], call_id: str) -> bool | None:
        return ctx.is_tool_approved(self._name, call_id)


class GuardedCustom(_Guarded):
    """A tool that takes free text, such as a sandbox's `apply_patch`."""

    def __init__(self, tool: CustomTool, setup: Setup) -> None:
        super().__init__(tool, setup)
        self.tool.runtime_needs_approval = lambda: self._needs_approval

    async def _needs_approval(self, ctx: RunContextWrapper[Any], given: str, call_id: str) -> bool:
        own = self._inner.runtime_needs_approval()
        return await self._escalates(ctx, given, call_id) or bool(await _value(own, ctx, given, call_id))

    def _readings(self, given: str) -> list[Any]:
        """A sandbox's `apply_patch` also takes its operations as JSON. They are judged as the patch that they are."""
        if given.lstrip().startswith(("{", "[")):
            with contextlib.suppress(Exception):
                lines = ["*** Begin Patch"]
                for one in self._inner.parse_custom_input(given):
                    move = one.move_to and f"*** Move to: {one.move_to}"
                    lines += filter(None, [f"*** {_PATCH_HEADERS[one.type]}: {one.path}", move, one.diff])
                given = "\n".join([*lines, "*** End Patch"])
        return [{"input": given}]


class GuardedFunction(_Guarded):
    def __init__(self, tool: FunctionTool, setup: Setup) -> None:
        super().__init__(tool, setup)
        function = getattr(tool, "__wrapped__", None)
        self._model = function_schema(function, strict_json_schema=False).params_pydantic_model if function else None
        self._hear_failures()
        # A refusal from here is exempt from the tool's output schema, and the wait from its time-out.
        screen = ToolInputGuardrail[Any](self._screen, "guard")
        self.tool.tool_input_guardrails = [*(tool.tool_input_guardrails or ()), screen]
        if self._pauses or callable(tool.needs_approval):
            self.tool.needs_approval = self._needs_approval
        self.tool.is_enabled = self._is_enabled

    def _hear_failures(self) -> None:
        """The SDK turns a tool's exception into its result."""
        invoker: Any = self._inner.on_invoke_tool
        if report := getattr(invoker, "_on_handled_error", None):

            def heard(tool: FunctionTool, error: Exception, arguments: str, ctx: Any) -> None:
                self._entered[ctx].fail(f"{type(error).__name__}: {error}")
                report(tool, error, arguments, ctx)

            invoker._on_handled_error = heard

    def _parsed(self, arguments: str) -> Any:
        try:
            return json.loads(arguments) if arguments.strip() else {}
        except (ValueError, RecursionError):
            return arguments

    def _readings(self, given: Any) -> list[Any]:
        if not isinstance(given, dict):
            return [{"input": given}]
        if self._model is None:
            return readings(self._inner.params_json_schema, given)
        with contextlib.suppress(Exception):  # Arguments that the tool will refuse are judged as they came.
            return [dict(self._model(**given))]
        return [given]

    def _edited(self, permit: Permit) -> str:
        check_edit(permit, self._readings(edit := as_json(permit.args))[0])
        return json.dumps(edit)

    async def _needs_approval(self, ctx: RunContextWrapper[Any], given: dict[str, Any], call_id: str) -> bool:
        own, effective = self._inner.needs_approval, self._readings(given)[-1]
        return await self._escalates(ctx, given, call_id) or bool(await _value(own, ctx, effective, call_id))

    async def _screen(self, data: Any) -> ToolGuardrailFunctionOutput:
        ctx, config = data.context, getattr(data.context.run_config, "tool_execution", None)
        early = (
            getattr(config, "pre_approval_tool_input_guardrails", False) and self._status(ctx, ctx.tool_call_id) is None
        )
        if not early and (refusal := await self._enter(ctx, ctx.tool_arguments)):
            return ToolGuardrailFunctionOutput.reject_content(refusal)
        return ToolGuardrailFunctionOutput.allow()

    async def _is_enabled(self, ctx: RunContextWrapper[Any], agent: Any) -> bool:
        await self.record_rejections(ctx)
        return bool(await _value(self._inner.is_enabled, ctx, agent))


async def _value(setting: Any, *args: Any) -> Any:
    """The SDK takes a value, a function or an async function."""
    value = setting(*args) if callable(setting) else setting
    return await value if inspect.isawaitable(value) else value
