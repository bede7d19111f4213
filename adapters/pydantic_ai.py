"""Pydantic AI, through its deferred tool calls."""

import asyncio
import contextlib
import copy
import functools
import json
from collections.abc import AsyncIterator, Callable, Collection, Container, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from guardrail import Approval, ApprovalRequest, Blocked, Guard, GuardrailError, Permit

from ._history import Told, telling
from ._schemas import authorize_strictest, readings
from ._shared import as_json, check_edit, extra, refuse_edit, refuse_hosted, why, with_notice

with extra("pydantic-ai", __name__):
    from pydantic_ai import Agent, ApprovalRequired, CallDeferred, ModelRetry, RunContext, ToolFailed, WrapperToolset
    from pydantic_ai._run_context import get_current_run_context
    from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
    from pydantic_ai.messages import ToolCallPart, ToolReturnPart

    from ._pydantic_history import Run, results_in

__all__ = ["Guardrail"]

_Context = Mapping[str, Any] | Callable[[RunContext[Any], str, dict[str, Any]], Mapping[str, Any]] | None
_VIA = "pydantic-ai"
_running: ContextVar[ToolCallPart | None] = ContextVar("running", default=None)
_around: ContextVar["Guardrail | None"] = ContextVar("around", default=None)  # That of the call which this runs inside.
_outermost: ContextVar[RunContext[Any] | None] = ContextVar("outermost", default=None)  # Around a sub-agent.
_id_given = ContextVar("id_given", default=False)  # Whether the application named the outermost run's conversation.


class Guardrail(AbstractCapability[Any]):
    """Guards every tool of an agent and of those it delegates to.

    An escalated call is deferred, unless the guard has an approver.
    `context` is data for the policy's rules: a mapping, or a function of the run's context, the name and the arguments.
    `unguarded` names the provider's own tools, such as "code_execution", that may be used all the same.
    """

    def __init__(self, guard: Guard, *, context: _Context = None, unguarded: Collection[str] = ()) -> None:
        self._guard, self._context, self._unguarded = guard, context, unguarded
        self._defers = guard.approver is None
        self._run: Run | None = None
        _watch_delegation()

    async def for_run(self, ctx: RunContext[Any]) -> "Guardrail":
        own = copy.copy(self)
        own._run = None
        return own

    async def before_run(self, ctx: RunContext[Any]) -> None:
        """Before any history processor, and though the run may make no call."""
        await self._tell(ctx)

    async def _tell(self, ctx: RunContext[Any]) -> Told:
        run = self._run = self._run or Run(self._guard, _outermost.get() or ctx, id_given=_id_given.get())
        return await asyncio.to_thread(telling, self._guard, lambda: run.tell(ctx))

    @classmethod
    def get_serialization_name(cls) -> None:
        return None

    def get_ordering(self) -> CapabilityOrdering:
        return CapabilityOrdering(position="innermost")

    def get_wrapper_toolset(self, toolset: Any) -> Any:
        """A toolset sees the arguments after every hook that may rewrite them."""
        return _GuardedToolset(toolset, self)

    async def wrap_tool_execute(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: Any, args: Any, handler: Any
    ) -> Any:
        token = _running.set(call)
        try:
            return await handler(args)
        finally:
            _running.reset(token)

    async def after_tool_validate(self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: Any, args: Any) -> Any:
        """An external tool's call leaves the run from here, for the application to make."""
        if tool_def.kind == "external":
            candidates = readings(tool_def.parameters_json_schema, args)
            try:
                async with await self._permit(ctx, call.tool_name, candidates, tool_def) as permit:
                    refuse_edit(permit)
                    permit.pause()
            except Blocked as blocked:
                raise ToolFailed(str(blocked)) from None
        return args

    async def wrap_output_process(self, ctx: RunContext[Any], *, output_context: Any, output: Any, handler: Any) -> Any:
        """An output function is a tool that ends the run. One that only takes the final text is not judged."""
        if not (output_context.has_function and (shape := output_context.object_def)):
            return await handler(output)
        names, args = list(shape.json_schema.get("properties", ())), as_json(output)
        if not (isinstance(args, dict) and args.keys() <= set(names)):
            args = {names[0] if len(names) == 1 else "input": args}
        try:
            async with await self._permit(ctx, output_context.function_name or shape.name, [args], shape) as permit:
                refuse_edit(permit)
                with self._enclosing(ctx):
                    return await handler(output)
        except Blocked as blocked:
            raise ModelRetry(str(blocked)) from None

    async def prepare_model_request(self, ctx: RunContext[Any], request_context: Any) -> Any:
        kinds = [tool.kind for tool in request_context.model_request_parameters.native_tools]
        refuse_hosted(self._guard, kinds, self._unguarded)
        if self._run and not _outermost.get():  # A sub-agent's instructions may be its parent's words.
            await asyncio.to_thread(self._run.trust, ctx, request_context.model_request_parameters.instruction_parts)
        return request_context

    async def after_model_request(self, ctx: RunContext[Any], *, request_context: Any, response: Any) -> Any:
        if self._run:
            self._run.stamp(outer.messages[-1] if (outer := _outermost.get()) and outer.messages else response)
        return response

    async def _permit(
        self, ctx: RunContext[Any], name: str, candidates: list[dict[str, Any]], tool: Any, key: str | None = None
    ) -> Permit:
        local = (ref := ctx.workspace.ref) and ref.provider == "local"
        schema = getattr(tool, "parameters_json_schema", None)
        told = await self._tell(ctx)
        permit = authorize_strictest(
            self._guard,
            name,
            candidates,
            {"call_id": ctx.tool_call_id, "run_id": ctx.conversation_id, "resume_key": key, "input_schema": schema},
            description=tool.description,
            cwd=ref.id if ref and local else None,
            context=self._context(ctx, name, candidates[0]) if callable(self._context) else self._context,
            annotations=(getattr(tool, "metadata", None) or {}).get("annotations"),
            conversation=told.conversation,
        )
        if told.refusal:
            await asyncio.to_thread(permit.refuse, told.refusal)
        return permit

    @contextlib.contextmanager
    def _enclosing(self, ctx: RunContext[Any]) -> Iterator[None]:
        """An agent that runs inside a call inherits the guard. Nobody would resume it, so it cannot defer."""
        inherited = copy.copy(self)
        inherited._defers = False
        token, outer = _around.set(inherited), _outermost.set(_outermost.get() or ctx)
        try:
            yield
        finally:
            _around.reset(token)
            _outermost.reset(outer)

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
    capability: Guardrail

    async def call_tool(self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: Any) -> Any:
        pauses, calls = self.capability._defers, _calls_with_id(ctx)
        guard, original, edit = self.capability._guard, tool_args, None
        # With `override_args` the hook gets the edit, and the request is for the call in the history.
        overridden = bool(calls and (now := _running.get()) and now.args_as_dict() != calls[-1].args_as_dict())
        waiting = await asyncio.to_thread(_waiting, guard, ctx, {ctx.tool_call_id}) if overridden else []
        if waiting:
            original, edit = _validated(tool, ctx, calls[-1].args_as_dict()), tool_args
        key = json.dumps([_VIA, ctx.conversation_id, ctx.tool_call_id, len(calls)]) if pauses else None
        try:
            permit = await self.capability._permit(ctx, name, _readings(tool, original), tool.tool_def, key)
            if pauses:
                await asyncio.to_thread(_answer, permit, ctx, edit)
            async with permit:
                return await self._run(permit, name, original, ctx, tool)
        except Blocked as blocked:
            raise ToolFailed(str(blocked)) from None

    async def _run(self, permit: Permit, name: str, args: dict[str, Any], ctx: RunContext[Any], tool: Any) -> Any:
        if permit.edited:
            args = _validated(tool, ctx, as_json(permit.args))
            check_edit(permit, _readings(tool, args)[0])
        try:
            with self.capability._enclosing(ctx):
                result = await super().call_tool(name, args, ctx, tool)
        except (ApprovalRequired, CallDeferred):
            permit.pause()
            raise
        except (ModelRetry, ToolFailed) as error:  # The model reads these too.
            permit.result(str(error))
            raise
        for value in results_in(result):
            permit.result(value)
        return with_notice(result, permit)


@functools.cache
def _watch_delegation() -> None:
    """Make every run look for a guarded call around it, as a tool may run any agent. Outside one, nothing changes."""
    plain = Agent.iter

    @functools.wraps(plain)
    def inheriting(self: Any, *args: Any, **options: Any) -> Any:
        if around := _around.get():
            given, own = list(options.get("capabilities") or ()), list[Any]()
            for capability in (self.root_capability, *given):
                if isinstance(capability, AbstractCapability):
                    capability.apply(own.append)
            if not any(isinstance(one, Guardrail) for one in own):
                options["capabilities"] = [*given, around]
        caller = get_current_run_context()
        if caller and caller.tool_call_id and not _outermost.get():  # In a tool that has no guard.
            return _within(caller, plain(self, *args, **options))
        if not _outermost.get():  # Each such run sets it anew.
            _id_given.set(
                options.get("conversation_id") not in (None, "new") or options.get("conversation") is not None
            )
        return plain(self, *args, **options)

    Agent.iter = inheriting  # type: ignore[method-assign]


@contextlib.asynccontextmanager
async def _within(caller: RunContext[Any], run: contextlib.AbstractAsyncContextManager[Any]) -> AsyncIterator[Any]:
    token = _outermost.set(caller)
    try:
        async with run as running:
            yield running
    finally:
        _outermost.reset(token)


def _readings(tool: Any, args: dict[str, Any]) -> list[dict[str, Any]]:
    """A tool that is known only by its schema, as an MCP server's is, gets its arguments unvalidated."""
    unvalidated = getattr(tool.args_validator, "title", None) == "any"
    return readings(tool.tool_def.parameters_json_schema, args) if unvalidated else [args]


def _answer(permit: Permit, ctx: RunContext[Any], edit: dict[str, Any] | None) -> None:
    if request := permit.open():
        if approved := ctx.tool_call_approved and permit.resumed:
            by = getattr(ctx, "_answered_by", None) or (ctx.tool_call_metadata or {}).get("by")
            permit.answer(Approval(approved=True, by=by, args=as_json(edit)), via=_VIA)
        if not (approved and permit.answered):  # A resume cannot speak for a group.
            raise ApprovalRequired({"request_id": request.id, "reason": why(request), "args": request.args})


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
