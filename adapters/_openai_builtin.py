"""The OpenAI Agents SDK's own kinds of tool: shells, patches, a computer and a hosted MCP server.

Each is guarded where the SDK hands the call to the application: its executor, editor, computer or approval callback.
"""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any

from agents import (
    ApplyPatchOperation,
    ApplyPatchResult,
    ApplyPatchTool,
    AsyncComputer,
    ComputerProvider,
    ComputerTool,
    HostedMCPTool,
    LocalShellCommandRequest,
    LocalShellTool,
    MCPToolApprovalRequest,
    RunContextWrapper,
    ShellCallOutcome,
    ShellCommandOutput,
    ShellCommandRequest,
    ShellResult,
    ShellTool,
)

from guardrail import Blocked

from ._openai_tools import Guarded, Setup, as_patch, value_of
from ._shared import parsed, refuse_edit


class _Builtin(Guarded):
    async def _run(self, ctx: RunContextWrapper[Any], given: Any, call_id: str | None, job: Callable[[], Any]) -> Any:
        """Raises `Blocked`."""
        async with await self._opened(ctx, given, call_id) as permit:
            refuse_edit(permit)
            result = await value_of(job)
            if isinstance(result, ShellResult):
                permit.result("\n".join(text for one in result.output for text in (one.stdout, one.stderr) if text))
            elif isinstance(result, ApplyPatchResult) and result.status == "failed":
                permit.fail(result.output or "The patch failed.")
            elif isinstance(result, str):
                permit.result(result)
            return result


class _Shell(_Builtin):
    def __init__(self, tool: ShellTool, setup: Setup) -> None:
        super().__init__(tool, setup)
        self.tool.needs_approval = self._asking(tool.needs_approval, lambda action: action.commands)
        self.tool.on_approval, self.tool.executor = self._answering(tool.on_approval), self._execute

    def _about(self, given: list[str]) -> dict[str, Any]:
        return {"name": self._name, "description": "Run shell commands."}

    def _readings(self, given: list[str]) -> list[Any]:
        """An executor may give each command a shell of its own, in which an earlier `cd` no longer holds."""
        return [{"commands": list(given)}, {"commands": [f"(\n{one}\n)" for one in given]}][: len(given) or 1]

    async def _execute(self, request: ShellCommandRequest) -> Any:
        call, job = request.data, functools.partial(self._inner.executor, request)
        try:
            return await self._run(request.ctx_wrapper, call.action.commands, call.call_id, job)
        except Blocked as blocked:
            return ShellResult([ShellCommandOutput(stderr=str(blocked), outcome=ShellCallOutcome("exit", 1))])


class _LocalShell(_Builtin):
    def __init__(self, tool: LocalShellTool, setup: Setup) -> None:
        super().__init__(tool, setup, can_pause=False)
        self.tool.executor = self._execute

    async def _execute(self, request: LocalShellCommandRequest) -> Any:
        call, job = request.data, functools.partial(self._inner.executor, request)
        given = {name: value for name, value in call.action.model_dump(exclude={"type"}).items() if value}
        try:
            return await self._run(request.ctx_wrapper, given, call.call_id, job)
        except Blocked as blocked:
            return str(blocked)


class _Patch(_Builtin):
    """It is its own tool's editor."""

    def __init__(self, tool: ApplyPatchTool, setup: Setup) -> None:
        super().__init__(tool, setup)
        self.tool.needs_approval = self._asking(tool.needs_approval, _patch_of)
        self.tool.on_approval, self.tool.editor = self._answering(tool.on_approval), self

    async def _edit(self, operation: ApplyPatchOperation) -> Any:
        ctx, job = operation.ctx_wrapper, functools.partial(getattr(self._inner.editor, operation.type), operation)
        try:
            return await self._run(ctx or RunContextWrapper(None), _patch_of(operation), operation.call_id, job)
        except Blocked as blocked:
            return ApplyPatchResult("failed", str(blocked))

    create_file = update_file = delete_file = _edit


def _patch_of(operation: ApplyPatchOperation) -> dict[str, str]:
    return {"input": as_patch([operation])}


class _Computer(_Builtin):
    def __init__(self, tool: ComputerTool[Any], setup: Setup) -> None:
        super().__init__(tool, setup, can_pause=False)
        self.tool = dataclasses.replace(tool, computer=ComputerProvider(self._create, self._dispose))
        self.tool.__guarded_by__ = self

    def _about(self, given: Any) -> dict[str, Any]:
        return {"name": "computer"}

    async def _create(self, *, run_context: RunContextWrapper[Any]) -> "_Driver":
        given = self._inner.computer
        create = given.create if isinstance(given, ComputerProvider) else given
        computer = await value_of(functools.partial(create, run_context=run_context)) if callable(create) else given
        return _Driver(computer, lambda args, job: self._run(run_context, args, None, job))

    async def _dispose(self, *, run_context: RunContextWrapper[Any], computer: "_Driver") -> None:
        if isinstance(given := self._inner.computer, ComputerProvider) and given.dispose:
            await value_of(functools.partial(given.dispose, run_context=run_context, computer=computer.inner))


def _action(name: str, *judged: str) -> Any:
    """One with no `judged` arguments only looks, waits or points."""

    async def act(self: "_Driver", *args: Any, **options: Any) -> Any:
        method = getattr(self.inner, name)
        takes = inspect.signature(method).parameters  # The SDK drops the held keys for a driver that has none.
        takes_all = any(one.kind is one.VAR_KEYWORD for one in takes.values())
        options = {key: value for key, value in options.items() if takes_all or key in takes}
        job = functools.partial(method, *args, **options)
        if not judged:
            return await value_of(job)
        return await self.run({"action": name, **dict(zip(judged, args, strict=False)), **options}, job)

    return act


class _Driver(AsyncComputer):
    """A stopped action raises `Blocked`: the only result that the model can be given is a screenshot."""

    def __init__(self, inner: Any, run: Callable[[dict[str, Any], Callable[[], Any]], Any]) -> None:
        self.inner, self.run = inner, run

    @property
    def environment(self) -> Any:
        return self.inner.environment

    @property
    def dimensions(self) -> Any:
        return self.inner.dimensions

    screenshot, wait, move, scroll = _action("screenshot"), _action("wait"), _action("move"), _action("scroll")
    click, double_click = _action("click", "x", "y", "button"), _action("double_click", "x", "y")
    type, keypress, drag = _action("type", "text"), _action("keypress", "keys"), _action("drag", "path")


class _HostedMCP(Guarded):
    """The provider is made to ask about every call, and the guard answers."""

    def __init__(self, tool: HostedMCPTool, setup: Setup) -> None:
        super().__init__(tool, setup, can_pause=False)
        self.tool.tool_config = {**tool.tool_config, "require_approval": "always"}
        self.tool.on_approval_request = self._answer

    def _readings(self, given: tuple[str, str]) -> list[Any]:
        return [args if isinstance(args := parsed(given[1]), dict) else {"input": args}]

    def _about(self, given: tuple[str, str]) -> dict[str, Any]:
        return {"name": given[0]}

    async def _answer(self, request: MCPToolApprovalRequest) -> Any:
        call, own = request.data, self._inner.on_approval_request
        try:
            permit = await self._opened(request.ctx_wrapper, (call.name, call.arguments), call.id)
            async with permit:
                refuse_edit(permit)
                answer = {"approve": True} if _never_asks(self._inner) else await value_of(own, request)
                if answer["approve"]:
                    permit.pause()  # The provider runs it, and does not say how it ended.
                else:
                    permit.fail("The tool's own callback refused it.")
                return answer
        except Blocked as blocked:
            return {"approve": False, "reason": str(blocked)}


def _never_asks(tool: HostedMCPTool) -> bool:
    return tool.tool_config.get("require_approval") == "never"


def guard_for(tool: Any) -> Callable[[Any, Setup], Guarded] | None:
    """None for a shell that the provider runs, and for an MCP server whose approvals the application gives by hand."""
    if isinstance(tool, ShellTool):
        return _Shell if tool.executor else None
    if isinstance(tool, HostedMCPTool):
        return _HostedMCP if tool.on_approval_request or _never_asks(tool) else None
    kinds: dict[type, Any] = {LocalShellTool: _LocalShell, ApplyPatchTool: _Patch, ComputerTool: _Computer}
    return next((guard for kind, guard in kinds.items() if isinstance(tool, kind)), None)
