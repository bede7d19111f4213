"""The guard."""

import asyncio
import contextlib
import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeVar, cast

from ._decision import Decision
from ._errors import GuardrailError
from ._judge import Request
from ._permit import Permit, Services
from ._setup import PathLike, make_judge
from .approvals._request import Approver
from .model._ask import ask
from .model._questions import Answer, Question
from .reading._step import Reader
from .store._location import store_path

if TYPE_CHECKING:
    from .audit._log import AuditLog

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
Args = Mapping[str, Any] | str
Data = Mapping[str, Any] | None


class Guard:
    """Judges an agent's tool calls. One guard may be shared by threads and survives a fork.

    policy: a preset's name or a YAML file.
    approver: asked about escalated calls. With none, they do not run.
    store: the audit log and what was taught, as a path or an `sqlite:///` URL.
    model: a folder written by `guardrail train`.
    workspace: the directory that the agent may change freely. By default, each call's own.
    shadow: record every decision, but stop nothing.
    readers: your own readers, by tool name or glob.
    language_models: models for tools named in other languages, by ISO 639-1 code, or "*" for all.
    """

    def __init__(
        self,
        *,
        policy: PathLike = "default",
        approver: Approver | None = None,
        store: PathLike | None = None,
        model: PathLike | None = None,
        workspace: PathLike | None = None,
        shadow: bool = False,
        approval_timeout_s: float = 900,
        readers: Mapping[str, Reader] | None = None,
        language_models: Mapping[str, PathLike] | None = None,
    ) -> None:
        if approver is not None and (not callable(approver) or inspect.isclass(approver)):
            raise GuardrailError("approver: expected a function or an instance, such as TerminalApprover().")
        if not 0 < approval_timeout_s <= 365 * 86_400:
            raise GuardrailError("approval_timeout_s: expected more than 0 seconds and at most a year.")
        if not isinstance(shadow, bool):  # "false", straight from the environment, would switch the guard off.
            raise GuardrailError(f"shadow: expected True or False, not {shadow!r}.")
        self._judge = make_judge(
            policy=policy,
            store=store,
            model=model,
            workspace=workspace,
            readers=readers,
            language_models=language_models,
        )
        self._store = store_path(store)
        self._log: AuditLog | None = None
        self._services = Services(self._judge, self._open_log, approver, approval_timeout_s, shadow)

    def check(
        self,
        tool: str,
        args: Args,
        *,
        description: str | None = None,
        cwd: PathLike | None = None,
        context: Data = None,
        annotations: Data = None,
    ) -> Decision:
        """Judge a call. Writes nothing, asks nobody and never raises.

        `context` is your own data for rules. `annotations` are an MCP tool's, and can only raise a verdict.
        """
        return self._judge.judge(Request(tool, args, description, _text(cwd), context, annotations)).decision

    async def acheck(
        self,
        tool: str,
        args: Args,
        *,
        description: str | None = None,
        cwd: PathLike | None = None,
        context: Data = None,
        annotations: Data = None,
    ) -> Decision:
        """`check`, off the event loop."""
        request = Request(tool, args, description, _text(cwd), context, annotations)
        return (await asyncio.to_thread(self._judge.judge, request)).decision

    def check_many(self, calls: Iterable[tuple[str, Args] | Mapping[str, Any]]) -> list[Decision]:
        """Judge calls in order. Each is a `(tool, args)` pair, or a mapping with `check`'s parameters as keys."""
        names = ("tool", "args", "description", "cwd", "context", "annotations")
        return [
            self.check(**{name: call[name] for name in names if name in call})
            if isinstance(call, Mapping)
            else self.check(*call)
            for call in calls
        ]

    def ask(self, state: str | Mapping[str, Any] | list[Any], questions: Mapping[str, Question]) -> dict[str, Answer]:
        """Put your own questions about a text, or JSON data, to the model. No policy applies and nothing is logged."""
        if not isinstance(questions, Mapping) or not all(isinstance(one, Question) for one in questions.values()):
            raise GuardrailError("questions: expected a mapping from names to Question objects.")
        return ask(self._judge.anchor, state, questions)

    def authorize(
        self,
        tool: str,
        args: Args,
        *,
        description: str | None = None,
        cwd: PathLike | None = None,
        context: Data = None,
        annotations: Data = None,
        call_id: str | None = None,
        run_id: str | None = None,
    ) -> Permit:
        """Use in `with` or `async with`: checks, records and asks on the way in, and records the outcome after."""
        with contextlib.suppress(RecursionError):  # The nesting limit will stop it.
            args = _snapshot(args)
        request = Request(tool, args, description, _text(cwd), context, annotations)
        return Permit(self._services, request, call_id, run_id)

    def protect(self, function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        """Authorise every call of a function, sync or async, under its name and the start of its docstring."""
        signature = inspect.signature(function)
        name = getattr(function, "__name__", type(function).__name__)
        description = (inspect.getdoc(function) or "").partition("\n\n")[0] or None

        def permit(*args: Any, **kwargs: Any) -> Permit:
            bound = signature.bind(*args, **kwargs)
            bound.apply_defaults()
            named: dict[str, Any] = {}
            for index, (key, value) in enumerate(bound.arguments.items()):
                if signature.parameters[key].kind is inspect.Parameter.VAR_KEYWORD and named.keys().isdisjoint(value):
                    named |= value
                elif index or key not in ("self", "cls"):
                    named[key] = value
            # No snapshot: the function must get the caller's own objects. A change while it waits is still noticed.
            return Permit(self._services, Request(name, named, description), None, None)

        @functools.wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            with permit(*args, **kwargs):
                return function(*args, **kwargs)

        @functools.wraps(function)
        async def guarded_async(*args: Any, **kwargs: Any) -> Any:
            async with permit(*args, **kwargs):
                return await cast(Any, function(*args, **kwargs))

        return cast(Callable[Parameters, Result], guarded_async if inspect.iscoroutinefunction(function) else guarded)

    def close(self) -> None:
        """Release the store's connections. A later call opens them again."""
        if self._log:
            self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_log(self) -> "AuditLog":
        if self._log is None:
            # Late: SQLAlchemy is slow to import, and `check` never needs it.
            from .audit._log import AuditLog
            from .store._database import Database

            self._log = AuditLog(Database(self._store))
        return self._log


def _text(path: PathLike | None) -> str | None:
    return None if path is None else str(path)


def _snapshot(value: Any) -> Any:
    """Copy the containers, so that the caller cannot change a call after it is judged."""
    if isinstance(value, Mapping):
        return {key: _snapshot(member) for key, member in value.items()}
    return [_snapshot(member) for member in value] if type(value) is list else value
