"""One guarded tool of the OpenAI Agents SDK, which asks through the SDK's own approval flow."""

import asyncio
import contextlib
import copy
import inspect
import json
import uuid
import weakref
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from agents import (
    CustomTool,
    FunctionTool,
    RunContextWrapper,
    ToolApprovalItem,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
)
from agents.agent_tool_state import get_agent_tool_state_scope, peek_agent_tool_run_result
from agents.function_schema import function_schema
from agents.tool_context import ToolContext

from guardrail import Approval, Blocked, Guard, GuardrailError, Permit, StoreError

from ._history import Told
from ._openai_history import tell, watch_runs
from ._schemas import authorize_strictest, readings
from ._shared import as_json, check_edit, parsed, with_notice

Context = Mapping[str, Any] | Callable[[RunContextWrapper[Any], str, dict[str, Any]], Mapping[str, Any]] | None
_VIA = "openai-agents"
_PATCH_HEADERS = {"create_file": "Add File", "update_file": "Update File", "delete_file": "Delete File"}


class Setup(NamedTuple):
    guard: Guard
    context: Context
    unguarded: Collection[str] = ()


class Guarded:
    """What every kind of tool shares. `tool` is the guarded copy."""

    def __init__(self, tool: Any, setup: Setup, *, can_pause: bool = True) -> None:
        self._inner, self._guard, self._context = copy.copy(tool), setup.guard, setup.context
        self._name: str = getattr(tool, "qualified_name", tool.name)
        self._pauses = can_pause and setup.guard.approver is None
        self._escalated: set[str] = set()  # The ids of the calls for which the SDK is about to ask.
        self.setup, self.tool = setup, copy.copy(tool)
        self.tool.__guarded_by__ = self
        watch_runs()

    def _readings(self, given: Any) -> list[Any]:
        return [given]

    def _about(self, given: Any) -> dict[str, Any]:
        tool = self._inner
        annotations = as_json(getattr(tool, "mcp_annotations", None))
        return {"name": tool.name, "description": getattr(tool, "description", None), "annotations": annotations}

    def _permit(self, ctx: RunContextWrapper[Any], given: Any, call_id: str | None, told: Told) -> Permit:
        candidates, about = self._readings(given), self._about(given)
        # The SDK has no id for a run, so the call itself keeps two runs with the same call id apart.
        key = json.dumps([_VIA, call_id, self._name, given], sort_keys=True) if self._pauses else None
        schema, name = getattr(self._inner, "params_json_schema", None), about.pop("name")
        return authorize_strictest(
            self._guard,
            name,
            candidates,
            {"call_id": call_id, "resume_key": key, "input_schema": schema},
            context=self._context(ctx, name, candidates[0]) if callable(self._context) else self._context,
            conversation=told.conversation,
            **about,
        )

    async def _escalates(self, ctx: RunContextWrapper[Any], given: Any, call_id: str) -> bool:
        if not self._pauses or (told := await tell(self._guard, ctx)).refusal:
            return False
        if not await asyncio.to_thread(self._permit(ctx, given, call_id, told).prepare):
            return False
        if told.conversation:  # Else a rejection's message would later be taken for its result.
            with contextlib.suppress(StoreError):
                await asyncio.to_thread(self._guard.conversation(told.conversation).mark, call_id)
        return True

    def _asking(self, own: Any, given: Callable[[Any], Any]) -> Any:
        """A `needs_approval` that adds the guard's escalations to the tool's `own`."""

        async def needs_approval(ctx: RunContextWrapper[Any], request: Any, call_id: str) -> bool:
            if await self._escalates(ctx, given(request), call_id):
                self._escalated.add(call_id)
                return True
            return bool(await value_of(own, ctx, request, call_id))

        return needs_approval

    def _answering(self, own: Any) -> Any:
        """An `on_approval` that leaves the guard's escalations to a person: the tool's `own` may say yes to all."""

        async def on_approval(ctx: RunContextWrapper[Any], item: ToolApprovalItem) -> Any:
            if item.call_id in self._escalated:
                self._escalated.discard(item.call_id)
                return None
            return await value_of(own, ctx, item)

        return on_approval

    async def _opened(self, ctx: RunContextWrapper[Any], given: Any, call_id: str | None) -> Permit:
        """Ready to be entered, with any answer that came through the SDK. Raises `Blocked`."""
        told = await tell(self._guard, ctx)
        permit = self._permit(ctx, given, call_id, told)
        if told.refusal:
            await asyncio.to_thread(permit.refuse, told.refusal)
        if await asyncio.to_thread(permit.open) and self._pauses and call_id and self._status(ctx, call_id):
            if not permit.resumed:
                await asyncio.to_thread(permit.refuse, "An approval is for one call, and nobody saw this one.")
            await asyncio.to_thread(permit.answer, Approval(approved=True), via=_VIA)
        return permit

    async def begin_turn(self, ctx: RunContextWrapper[Any]) -> None:
        """A rejection reaches no hook, and neither do the user's words in a run that makes no call."""
        await tell(self._guard, ctx)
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


class _Invoked(Guarded):
    """A tool that has an `on_invoke_tool`."""

    def __init__(self, tool: Any, setup: Setup) -> None:
        super().__init__(tool, setup)
        self._entered: weakref.WeakKeyDictionary[Any, Permit] = weakref.WeakKeyDictionary()
        # Our own invoker also keeps the SDK from pausing by itself over an omitted default.
        self.tool.on_invoke_tool = self._invoke

    def _parsed(self, arguments: str) -> Any:
        return arguments

    def _edited(self, permit: Permit) -> str:
        check_edit(permit, self._readings(text := str(permit.args.get("input")))[0])
        return text

    async def _enter(self, ctx: ToolContext[Any], arguments: str) -> str | None:
        """Return the refusal, if there is one."""
        try:
            permit = await self._opened(ctx, self._parsed(arguments), ctx.tool_call_id)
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
            result = await value_of(self._inner.on_invoke_tool, ctx, arguments)
            nested = ctx.tool_call and peek_agent_tool_run_result(
                ctx.tool_call, scope_id=get_agent_tool_state_scope(ctx)
            )
            if getattr(nested, "interruptions", None):
                permit.pause()
                return result
            return with_notice(permit.result(result), permit)


class GuardedCustom(_Invoked):
    """A tool that takes free text, such as a sandbox's `apply_patch`."""

    def __init__(self, tool: CustomTool, setup: Setup) -> None:
        super().__init__(tool, setup)
        self.tool.runtime_needs_approval = lambda: self._asking(self._inner.runtime_needs_approval(), str)
        self.tool.runtime_on_approval = lambda: self._answering(self._inner.runtime_on_approval())

    def _readings(self, given: str) -> list[Any]:
        """A sandbox's `apply_patch` also takes its operations as JSON. They are judged as the patch that they are."""
        if given.lstrip().startswith(("{", "[")):
            with contextlib.suppress(Exception):
                given = as_patch(self._inner.parse_custom_input(given))
        return [{"input": given}]


class GuardedFunction(_Invoked):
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
        return parsed(arguments)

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
        return await self._escalates(ctx, given, call_id) or bool(await value_of(own, ctx, effective, call_id))

    async def _screen(self, data: Any) -> ToolGuardrailFunctionOutput:
        ctx, config = data.context, getattr(data.context.run_config, "tool_execution", None)
        early = (
            getattr(config, "pre_approval_tool_input_guardrails", False) and self._status(ctx, ctx.tool_call_id) is None
        )
        if not early and (refusal := await self._enter(ctx, ctx.tool_arguments)):
            return ToolGuardrailFunctionOutput.reject_content(refusal)
        return ToolGuardrailFunctionOutput.allow()

    async def _is_enabled(self, ctx: RunContextWrapper[Any], agent: Any) -> bool:
        await self.begin_turn(ctx)
        return bool(await value_of(self._inner.is_enabled, ctx, agent))


def as_patch(operations: Iterable[Any]) -> str:
    lines = ["*** Begin Patch"]
    for one in operations:
        move = one.move_to and f"*** Move to: {one.move_to}"
        lines += filter(None, [f"*** {_PATCH_HEADERS[one.type]}: {one.path}", move, one.diff])
    return "\n".join([*lines, "*** End Patch"])


async def value_of(setting: Any, *args: Any) -> Any:
    """The SDK takes a value, a function or an async function."""
    value = setting(*args) if callable(setting) else setting
    return await value if inspect.isawaitable(value) else value
