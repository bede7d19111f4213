"""One guarded LangChain tool call, with the arguments that the tool will see, wherever it is met."""

import asyncio
import contextlib
import copy
import functools
import inspect
import numbers
import sys
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args, get_type_hints
from uuid import UUID

from langchain_core.callbacks import dispatch_custom_event
from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.tools import BaseTool
from langchain_core.tools import tool as as_tool
from langchain_core.tools.base import FILTERED_ARGS, _get_runnable_config_param, get_all_basemodel_annotations
from pydantic import BaseModel, create_model

from guardrail import ApprovalRequest, Blocked, Guard, InputError, Permit

from ._history import Told, telling
from ._langchain_history import results_in, tell, tell_within, watch_graphs
from ._schemas import authorize_strictest, readings
from ._shared import check_edit, extra, why, with_notice

if TYPE_CHECKING:
    from ._langgraph import Asked, Pause

Input = str | dict[str, Any]
_GRAPHS_OWN = {"InjectedState", "InjectedToolCallId"}  # By name, since LangGraph may not be installed.
_DEEPEST = 64
_WAITING = "approval_waiting"
Context = Mapping[str, Any] | Callable[[ToolCall], Mapping[str, Any]] | None
InterruptMode = Literal["batched", "per_call"] | None
# With these, deepagents gives work to an agent in another process.
_REMOTE_AGENTS = {"start_async_task", "update_async_task"}


class Arguments:
    """`tool` is None for a name that the agent does not have. `raw` is for a model's call that no node has seen yet."""

    def __init__(self, tool: BaseTool | None, given: Input, call_id: str | None, *, raw: bool = False) -> None:
        self.tool, self.call_id, self._raw = tool, call_id, raw
        given = self._arriving(given)
        # What the caller changes while a person is asked must not reach the tool. Injected objects stay the caller's.
        self.given = given if isinstance(given, str) else given | _own_copy(self._visible(given))

    @property
    def as_given(self) -> Input:
        return self.given if isinstance(self.given, str) else self._visible(self.given)

    def readings(self) -> list[dict[str, Any]]:
        return self._readings(self.given)

    def approved(self, permit: Permit) -> Input:
        """The input with the reviewer's edit, provided that the tool makes of it exactly what was judged."""
        if not permit.edited:
            return self.given
        fields = getattr(self.tool and self.tool.args_schema, "model_fields", {})
        aliases = {name: field.alias for name, field in fields.items() if field.alias}
        edited = {aliases.get(name, name): value for name, value in permit.args.items()}
        if isinstance(self.given, dict):
            edited |= {name: self.given[name] for name in self.given.keys() - self._visible(self.given).keys()}
        check_edit(permit, self._readings(self._arriving(edited))[0])
        return edited

    def _arriving(self, given: Input) -> Input:
        """A node discards what the model puts under an injected name."""
        if not self._raw or (tool := self.tool) is None or isinstance(given, str):
            return given
        return {name: value for name, value in given.items() if name in FILTERED_ARGS or not _injected(tool, name)}

    def _readings(self, given: Input) -> list[dict[str, Any]]:
        """Apply aliases, defaults and coercion: a misspelt `dryrun=True` is dropped, so the call is real."""
        if (tool := self.tool) is None:
            return [{"input": given} if isinstance(given, str) else given]
        first = next(iter(getattr(tool.args_schema, "model_fields", None) or tool.args), "input")
        args = {first: given} if isinstance(given, str) else given
        with contextlib.suppress(Exception):  # Arguments that the tool will refuse are judged as they came.
            positional, named = _parser(tool)._to_args_and_kwargs(copy.copy(given), self.call_id)
            args = {first: positional[0]} if positional else named
        defaults, forwards = _signature(tool)
        args = self._visible(args | {name: value for name, value in defaults.items() if name not in args})
        # LangChain does nothing with a JSON schema, but what the function forwards its arguments to may.
        return readings(tool.args_schema, args) if forwards and isinstance(tool.args_schema, dict) else [args]

    def _visible(self, args: dict[str, Any]) -> dict[str, Any]:
        """Without the graph's state and objects such as a connection. Injected data is an argument like any other."""
        if (tool := self.tool) is None:
            return args
        return {
            name: value
            for name, value in args.items()
            if not _injected(tool, name) or (value is not None and not _graphs_own(tool, name) and _is_data(value))
        }


def working_directory(tool: BaseTool | None, args: dict[str, Any]) -> str | None:
    """Where a tool of deepagents or of `ShellToolMiddleware` works, and whether that is this machine's disk."""
    function = getattr(tool, "func", None)
    if not inspect.isfunction(function) or not function.__module__.startswith(("deepagents.", "langchain.")):
        return None
    owner = inspect.getclosurevars(function).nonlocals.get("self")
    if function.__module__ != "deepagents.middleware.filesystem":
        folder = getattr(owner, "_workspace_root", None)
        return str(folder) if isinstance(folder, PurePath) else None
    backend, path = getattr(owner, "backend", None), f"{args.get('file_path') or args.get('path')}/"
    routes = [routed for prefix, routed in getattr(backend, "sorted_routes", ()) if path.startswith(prefix)]
    backend = routes[0] if routes else getattr(backend, "default", backend)
    if {"StateBackend", "StoreBackend"} & {base.__name__ for base in type(backend).__mro__}:
        return "virtual:"
    if routes or not isinstance(folder := getattr(backend, "cwd", None), PurePath):
        return "remote:"  # A sandbox, or a folder under another name: real files that cannot be looked up here.
    confined = function.__name__ != "sync_execute" and getattr(backend, "virtual_mode", False)
    return f"virtual:{folder}" if confined else str(folder)


def _input_schema(tool: BaseTool) -> dict[str, Any]:
    schema: Any = tool.tool_call_schema
    return schema if isinstance(schema, dict) else dict(schema.model_json_schema(by_alias=False))


def _stream_that_it_waits(request: ApprovalRequest) -> None:
    """Else a front end sees a run that has gone silent. Outside a run there is no stream, and these raise."""
    event = {"type": _WAITING, "request_id": request.id, "tool_call_id": request.call_id, "name": request.tool}
    event |= {"description": why(request), **request.model_dump(mode="json", include={"args", "expires_at"})}
    with contextlib.suppress(RuntimeError):
        dispatch_custom_event(_WAITING, event)
    if graphs := sys.modules.get("langgraph.config"):
        with contextlib.suppress(RuntimeError, KeyError):
            graphs.get_stream_writer()(event)


def _function(tool: BaseTool) -> Any:
    return getattr(tool, "func", None) or getattr(tool, "coroutine", None) or tool._run


def _injected(tool: BaseTool, name: str) -> bool:
    return not tool._filter_injected_args({name: None})


def _graphs_own(tool: BaseTool, name: str) -> bool:
    hints: dict[str, Any] = {}
    with contextlib.suppress(Exception):
        hints |= get_type_hints(_function(tool), include_extras=True)
    if isinstance(tool.args_schema, type):
        hints |= get_all_basemodel_annotations(tool.args_schema)
    marks = (mark if isinstance(mark, type) else type(mark) for mark in get_args(hints.get(name))[1:])
    return any(base.__name__ in _GRAPHS_OWN for mark in marks for base in mark.__mro__)


def _parser(tool: BaseTool) -> BaseTool:
    """Middleware runs before state and runtime are injected, so their absence must not fail the validation."""
    schema = tool.args_schema
    if not (isinstance(schema, type) and issubclass(schema, BaseModel)):
        return tool
    optional: dict[str, Any] = {
        name: (field.annotation, None)
        for name, field in schema.model_fields.items()
        if field.is_required() and _injected(tool, name)
    }
    if not optional:
        return tool
    return tool.model_copy(update={"args_schema": create_model(schema.__name__, __base__=schema, **optional)})


def _signature(tool: BaseTool) -> tuple[dict[str, Any], bool]:
    """The function's own defaults, and whether it takes arguments that it does not name."""
    try:
        parameters = inspect.signature(function := _function(tool)).parameters.values()
    except ValueError:  # A built-in.
        return {}, False
    config = _get_runnable_config_param(function)
    defaults = {one.name: one.default for one in parameters if one.name != config and _is_data(one.default)}
    return defaults, any(one.kind is one.VAR_KEYWORD for one in parameters)


def _is_data(value: Any, depth: int = 0) -> bool:
    value = dict(value) if isinstance(value, BaseModel) else value
    if isinstance(value, dict | list | tuple | set | frozenset):
        members = value.values() if isinstance(value, dict) else value
        return depth > _DEEPEST or all(_is_data(member, depth + 1) for member in members)
    return isinstance(value, str | bytes | numbers.Number | PurePath | Enum | UUID | date | None)


def _own_copy(value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST or type(value) not in (dict, list):
        return value
    if isinstance(value, dict):
        return {key: _own_copy(member, depth + 1) for key, member in value.items()}
    return [_own_copy(member, depth + 1) for member in value]


@dataclass(frozen=True)
class Setup:
    guard: Guard
    context: Context
    interrupt_mode: InterruptMode
    unguarded: Collection[str] = ()

    def __post_init__(self) -> None:
        if self.interrupt_mode not in (None, "batched", "per_call"):
            raise InputError(f'interrupt_mode: expected "batched" or "per_call", not {self.interrupt_mode!r}.')
        if self.interrupt_mode:
            with extra("langchain", "interrupt_mode"):
                import langgraph  # noqa: F401
        _watch_sub_agents()
        watch_graphs()

    def covers(self, other: "Setup") -> bool:
        """Whether a call that is guarded like this need not be guarded like `other` too."""
        return self.guard is other.guard and other.context in (None, self.context)

    def tell(self, place: Mapping[str, Any], call_id: str | None = None) -> Told:
        """Bring the conversation up to date. Inside a guarded call, that is the call's own."""
        judged = [call_id] if call_id else []
        if outer := _running.get():
            return telling(self.guard, lambda: tell_within(self.guard, outer[-1].conversation, place, *judged))
        return telling(self.guard, lambda: tell(self.guard, place, *judged)) if place else Told()

    def authorize(self, name: str, arguments: Arguments, thread: Any, key: str | None, told: Told) -> Permit:
        tool, candidates, context = arguments.tool, arguments.readings(), self.context
        if callable(context):
            context = context(ToolCall(name=name, args=candidates[0], id=arguments.call_id))
        ids: dict[str, Any] = {"call_id": arguments.call_id, "run_id": thread, "resume_key": key}
        about: dict[str, Any] = {"cwd": working_directory(tool, candidates[0]), "context": context}
        about["conversation"] = told.conversation
        if tool:
            ids["input_schema"] = functools.partial(_input_schema, tool)
            about |= {"description": tool.description, "annotations": _annotations(tool.metadata or {})}
        if len(candidates) == 1:
            return self.guard.authorize(name, candidates[0], **ids, **about)
        return authorize_strictest(self.guard, name, candidates, ids, **about)

    def out_of_reach(self, name: str) -> str | None:
        """Why a tool is refused whatever its arguments."""
        if name not in _REMOTE_AGENTS or not _REMOTE_AGENTS.isdisjoint(self.unguarded) or self.guard.shadow:
            return None
        return (
            "An async sub-agent runs on a server, where this guard cannot see its calls. Give that agent a "
            'GuardrailMiddleware of its own, and give this one unguarded=["start_async_task"].'
        )


class _Running(NamedTuple):
    """A guarded call whose tool is running."""

    setup: Setup
    name: str
    call_id: str | None
    task: str | None  # Its place in the graph. A sub-agent's calls have another.
    conversation: str | None


_running = ContextVar[tuple[_Running, ...]]("running", default=())  # Outermost first.
# From the middleware to a wrapped tool that will judge the call itself.
handed_down: ContextVar[tuple[InterruptMode, "list[Asked]"]] = ContextVar("handed_down")


@dataclass(frozen=True)
class Stopped:
    """What stands in for the tool's result."""

    text: str
    status: Literal["error", "success"] = "error"

    def message(self, name: str, call_id: str) -> ToolMessage:
        return ToolMessage(self.text, tool_call_id=call_id, name=name, status=self.status)


class GuardedCall:
    _permit: Permit
    _chain: tuple[_Running, ...]

    def __init__(self, setup: Setup, name: str, arguments: Arguments, config: RunnableConfig | None) -> None:
        self._arguments, call_id = arguments, arguments.call_id
        self._pause: Pause | None = None
        self._leaving: BaseException | None = None
        self._refusal = setup.out_of_reach(name)
        (mode, asked), outer = handed_down.get((None, [])), _running.get()
        inherited = (one.setup.interrupt_mode for one in reversed(outer) if one.setup.guard is setup.guard)
        mode = setup.interrupt_mode or mode or next(inherited, None)
        if mode and call_id is not None:
            from . import _langgraph  # Late, as it needs LangGraph.

            self._pause = _langgraph.Pause(setup.guard, mode, name, arguments.as_given, call_id, asked, len(outer))
        self._setup, self._name, self._place = replace(setup, interrupt_mode=mode), name, place_of(config)

    def _authorize(self, told: Told) -> None:
        setup, name, place, key = self._setup, self._name, self._place, self._pause.key if self._pause else None
        running = _Running(setup, name, self._arguments.call_id, place.get("checkpoint_ns"), told.conversation)
        self._chain, self._refusal = (*_running.get(), running), self._refusal or told.refusal
        self._permit = setup.authorize(name, self._arguments, place.get("thread_id"), key, told)
        self._permit.on_wait(_stream_that_it_waits)

    def run(self, execute: Callable[[Input], Any]) -> Any:
        result = None
        self._authorize(self._setup.tell(self._place, self._arguments.call_id))
        try:
            self._ask()
            with self._permit, self._inside():
                result = self._noted(execute(self._arguments.approved(self._permit)))
        except Blocked as blocked:
            return self._stopped(blocked)
        return self._left(result)

    async def arun(self, execute: Callable[[Input], Awaitable[Any]]) -> Any:
        result = None
        self._authorize(await asyncio.to_thread(self._setup.tell, self._place, self._arguments.call_id))
        try:
            if self._pause or self._refusal:
                await asyncio.to_thread(self._ask)
            async with self._permit:
                with self._inside():
                    result = self._noted(await execute(self._arguments.approved(self._permit)))
        except Blocked as blocked:
            return self._stopped(blocked)
        return self._left(result)

    def _ask(self) -> None:
        if self._refusal:
            self._permit.refuse(self._refusal)
        if self._pause:
            self._pause.ask(self._permit)

    @contextlib.contextmanager
    def _inside(self) -> Iterator[None]:
        """A graph pauses and hands off by raising, and neither is the tool's failure."""
        token, outer = handed_down.set((None, [])), _running.set(self._chain)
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
            _running.reset(outer)

    def _left(self, result: Any) -> Any:
        if self._leaving:
            raise self._leaving
        return result

    def _noted(self, result: Any) -> Any:
        for value in results_in(result) if self._chain[-1].conversation else ():
            self._permit.result(value)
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
            raise InputError(f"A call needs approval and did not run, but the run cannot pause: {self._pause.obstacle}")
        return Stopped(str(blocked))


def guard_tools(
    tools: Iterable[BaseTool | Callable[..., Any]],
    guard: Guard,
    *,
    context: Context = None,
    interrupt_mode: InterruptMode = None,
) -> list[BaseTool]:
    """Return copies of the tools that run only when the guard lets them. A stopped call returns the reason.

    `context` is data for the policy's rules: a mapping, or a function of the tool call.
    `interrupt_mode` pauses the graph to ask, in that stock format, in place of the guard's approver.
    """
    if isinstance(tools, BaseTool):
        raise TypeError("guard_tools takes a list of tools: pass [tool]")
    tools = list(tools)
    if any(isinstance(tool, dict) for tool in tools):
        raise TypeError("guard_tools cannot guard a tool that is only a dict. Use GuardrailMiddleware, or a real tool")
    setup = Setup(guard, context, interrupt_mode)
    return [_guarded(tool if isinstance(tool, BaseTool) else as_tool(tool), setup) for tool in tools]


def setup_of(tool: BaseTool | None, wanted: Setup) -> Setup | None:
    """The tool's own, if it is guarded as wanted already."""
    own: Setup | None = getattr(type(tool), "__guarded_by__", None)
    return own if own and own.covers(wanted) else None


def _guarded(tool: BaseTool, setup: Setup) -> BaseTool:
    # A subclass keeps the schema, artifacts and injected arguments, which a rebuilt tool would lose.
    base: Any = type(tool)
    if own := setup_of(tool, setup):
        base, setup = base.__base__, replace(own, interrupt_mode=setup.interrupt_mode or own.interrupt_mode)
    members = _guarded_methods(base.run, base.arun, lambda *_: [setup])
    guarded = tool.model_copy()
    guarded.__class__ = type(base.__name__, (base,), members | {"__guarded_by__": setup, "__module__": base.__module__})
    return guarded


@functools.cache
def _watch_sub_agents() -> None:
    """Make every tool look for a guarded call around it. Outside one, nothing changes.

    A sub-agent is compiled out of our reach, and LangChain has no hook that it inherits and that can stop a call.
    """
    for name, method in _guarded_methods(BaseTool.run, BaseTool.arun, _owed).items():
        setattr(BaseTool, name, method)


def _owed(tool: BaseTool, options: dict[str, Any]) -> list[Setup]:
    """The guards of the calls around this one that have not judged it."""
    if not (running := _running.get()):
        return []
    call_id, task = options.get("tool_call_id"), place_of(options.get("config")).get("checkpoint_ns")
    # A tool whose own body invokes another with plain arguments was judged as a whole.
    same = (one for one in running if one.task == task)
    judged = [one.setup for one in same if call_id is None or (one.name, one.call_id) == (tool.name, call_id)]
    owed: list[Setup] = []
    for one in reversed(running):
        if not any(setup.covers(one.setup) for setup in judged + owed):
            owed.append(one.setup)
    return owed


def _guarded_methods(
    plain_run: Any, plain_arun: Any, setups: Callable[[BaseTool, dict[str, Any]], list[Setup]]
) -> dict[str, Any]:
    """A tool's `run` and `arun`, behind each of the guards that `setups` gives for the call."""

    def call(tool: BaseTool, setup: Setup, given: Input, options: dict[str, Any]) -> GuardedCall:
        return GuardedCall(setup, tool.name, Arguments(tool, given, options.get("tool_call_id")), options.get("config"))

    def told(tool: BaseTool, result: Any, options: dict[str, Any]) -> Any:
        if not isinstance(result, Stopped):
            return result
        return result.text if (call_id := options.get("tool_call_id")) is None else result.message(tool.name, call_id)

    @functools.wraps(plain_run)
    def run(self: BaseTool, tool_input: Input, *args: Any, **options: Any) -> Any:
        def behind(left: list[Setup], given: Input) -> Any:
            if not left:
                return plain_run(self, given, *args, **options)
            return told(self, call(self, left[0], given, options).run(functools.partial(behind, left[1:])), options)

        return behind(setups(self, options), tool_input)

    @functools.wraps(plain_arun)
    async def arun(self: BaseTool, tool_input: Input, *args: Any, **options: Any) -> Any:
        async def behind(left: list[Setup], given: Input) -> Any:
            if not left:
                return await plain_arun(self, given, *args, **options)
            result = await call(self, left[0], given, options).arun(functools.partial(behind, left[1:]))
            return told(self, result, options)

        return await behind(setups(self, options), tool_input)

    return {"run": run, "arun": arun}


def place_of(config: RunnableConfig | None) -> dict[str, Any]:
    return (config or ensure_config()).get("configurable", {})


def _annotations(metadata: dict[str, Any]) -> Mapping[str, Any]:
    """langchain-mcp-adapters puts them at the top, and langchain.mcp further down, under other names."""
    with contextlib.suppress(KeyError, TypeError):
        return {"destructiveHint": metadata["mcp"]["tool"]["annotations"]["destructive_hint"]}
    return metadata
