"""The guard."""

import contextlib
import copy
import functools
import importlib.util
import inspect
import os
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

from ._answering import answer
from ._controls import Rehearsal, budget_state, unchecked
from ._conversation import CURRENT, Conversation, checked_id, history_of
from ._display import user_name
from ._events import trace_decision
from ._once import compared, with_reasons
from ._permit import Asking, Ids, Permit, controlled
from ._pipeline import Pipeline, as_given
from ._protect import protect, schema_of
from ._reload import Followed
from ._threads import off_loop
from ._types import Action, Approval, ApprovalRequest, Approver, Call, Decision, InputError, Reader
from .approvals import Courier, QueueApprover, Schema, Webhook, give_answer
from .conversation import History, Unstored
from .grants import answered_before, offers
from .model import Answer, Assessor, Model, Question
from .policy import FOLDER, Contents, Policy, load_policy
from .reading import CallReader, Redactor
from .store import Scope, Sender, Store, guardrail_home

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
PathLike = str | os.PathLike[str]
Args = Mapping[str, Any] | str
Data = Mapping[str, Any] | None


class Guard:
    """Judges an agent's tool calls. One guard may be shared by threads and survives a fork.

    policy: a preset's name or a YAML file. A change to the file counts from the next call.
    approver: asked about escalated calls. With none, they do not run.
    store: the log, approvals and experts, as a path or an `sqlite:///` or `postgresql://` URL.
    model: a folder written by `guardrail train`, the URL of a /v1/systemone server, or a `testing.FixedModel`.
    workspace: the directory that the agent may change freely. By default, the repository that a call runs in.
    shadow: record every decision, but stop nothing.
    readers: your own readers, by tool name or glob.
    language_models: models for tools named in other languages, by ISO 639-1 code, or "*" for all.
    requester: who is asking, for approvals and the log. By default, the user that the process runs as.
    webhook: told of each request that waits for a reviewer, and of its answer or expiry.
    audit_key: signs the log. By default, $GUARDRAIL_AUDIT_KEY.
    local_files: whether the tools use this machine's disk. If not, scripts and links are not looked up on it.
    """

    def __init__(
        self,
        *,
        policy: PathLike = "default",
        approver: Approver | QueueApprover | None = None,
        store: PathLike | None = None,
        model: PathLike | Model | None = None,
        workspace: PathLike | None = None,
        shadow: bool = False,
        approval_timeout_s: float = 900,
        readers: Mapping[str, Reader] | None = None,
        language_models: Mapping[str, PathLike] | None = None,
        requester: str | None = None,
        webhook: Webhook | None = None,
        audit_key: str | None = None,
        local_files: bool = True,
    ) -> None:
        if not isinstance(approver, QueueApprover | None) and (not callable(approver) or inspect.isclass(approver)):
            raise InputError("approver: expected a function or an instance, such as TerminalApprover().")
        if not isinstance(webhook, Webhook | None):
            raise InputError("webhook: expected a Webhook, such as Webhook(url, secret=...).")
        if not 0 < approval_timeout_s <= 365 * 86_400:
            raise InputError("approval_timeout_s: expected more than 0 seconds and at most a year.")
        if not isinstance(shadow, bool):  # "false", straight from the environment, would switch the guard off.
            raise InputError(f"shadow: expected True or False, not {shadow!r}.")
        self.store = Store(store, audit_key)
        contents: Contents = {}
        first = load_policy(policy, contents)
        assessor = Assessor(model, language_models or {}, self.store.packages)
        database, digest_key = self.store.location.path, self.store.digest_key
        own_readers, folder = dict(readers or {}), str(_absolute(workspace)) if workspace else None

        def build(loaded: Policy, more_files: Iterable[Path]) -> Pipeline:
            """All that rests on a policy is made anew with it, the cache too."""
            reader = CallReader(
                limits=loaded.limits,
                redactor=Redactor(loaded.secret_patterns),
                readers=own_readers,
                workspace=folder,
                on_disk=local_files,
                guarded=own_files(database, *loaded.files, *more_files, *assessor.folders),
            )
            return Pipeline(policy=loaded, reader=reader, assessor=assessor, digest_key=digest_key)

        self._pipeline = Followed(build(first, ()), contents, build) if contents else build(first, ())
        self.rehearsal: Rehearsal | None = None
        courier = Courier(webhook, self.store.deliveries) if webhook else None
        self._asking = Asking(approver, courier, approval_timeout_s, shadow)
        self._requester = requester or user_name()

    @property
    def pipeline(self) -> Pipeline:
        """That of the policy in force. Ask again for each call."""
        return self._pipeline.pipeline if isinstance(self._pipeline, Followed) else self._pipeline

    @property
    def policy(self) -> Policy:
        return self.pipeline.policy

    @property
    def policy_error(self) -> str | None:
        """Why the policy's files, as they are now, are not in force. None when they are."""
        return self._pipeline.error if isinstance(self._pipeline, Followed) else None

    @property
    def approver(self) -> Approver | QueueApprover | None:
        return self._asking.approver

    @property
    def shadow(self) -> bool:
        return self._asking.shadow

    def conversation(self, id: str, *, stored: bool = True) -> Conversation:
        """Take up the conversation with this id, or begin it. Any process on the same store can do so.

        Unless `stored`, it is a new one that lives in the returned object alone.
        """
        memory = self.store.conversations if stored else Unstored()
        return Conversation(History(checked_id(id), memory), lambda: self.pipeline)

    def _history(self, conversation: Conversation | str | None) -> History | None:
        if conversation is None:
            return None
        return history_of(conversation if isinstance(conversation, Conversation) else self.conversation(conversation))

    def _check(self, call: Call, conversation: Conversation | str | None, requester: str | None) -> Decision:
        started_ns = time.time_ns()
        decision = self._decide(call, conversation, requester)
        trace_decision(started_ns, decision, lambda: {"tool": self.pipeline.redactor.brief(str(call.tool), 400)})
        return decision

    def _decide(self, call: Call, conversation: Conversation | str | None, requester: str | None) -> Decision:
        try:
            history = self._history(conversation)
        except InputError as error:
            return self.pipeline.refused(call, None, error).decision
        ids = Ids(str(requester or self._requester), conversation=history.id if history else None)
        pipeline = self.pipeline
        situation = ids.situation()._replace(now=self.rehearsal.now) if self.rehearsal else ids.situation()
        judgement = pipeline.judge(call, situation, history.backgrounds if history else None)
        if self.rehearsal:
            return self.rehearsal.decide(pipeline.policy, judgement)
        try:
            judgement = controlled(pipeline.policy, judgement, ids, self.store, None, shadow=self.shadow)
            if judgement.decision.action is not Action.ESCALATE:
                return judgement.decision
            likeness = compared(pipeline, judgement, ids.requester, ids.conversation)
            return answered_before(self.store, judgement.decision, with_reasons(likeness, pipeline, judgement), None)
        except Exception as error:
            return unchecked(pipeline.policy, judgement, error)

    def check(
        self,
        tool: str,
        args: Args,
        *,
        description: str | None = None,
        cwd: PathLike | None = None,
        context: Data = None,
        annotations: Data = None,
        conversation: Conversation | str | None = None,
        requester: str | None = None,
    ) -> Decision:
        """Judge a call. Writes nothing, asks nobody and never raises.

        `context` is your own data for rules. `annotations` are an MCP tool's, and can only raise a verdict.
        """
        call = as_given(tool, args, description=description, cwd=cwd, context=context, annotations=annotations)
        return self._check(call, conversation, requester)

    async def acheck(
        self,
        tool: str,
        args: Args,
        *,
        description: str | None = None,
        cwd: PathLike | None = None,
        context: Data = None,
        annotations: Data = None,
        conversation: Conversation | str | None = None,
        requester: str | None = None,
    ) -> Decision:
        """`check`, off the event loop."""
        call = as_given(tool, args, description=description, cwd=cwd, context=context, annotations=annotations)
        return await off_loop(self._check, call, conversation, requester)

    def check_many(self, calls: Iterable[tuple[str, Args] | Mapping[str, Any]]) -> list[Decision]:
        """Judge calls in order. Each is a `(tool, args)` pair, or a mapping with `check`'s parameters as keys."""
        names = ("tool", "args", "description", "cwd", "context", "annotations", "conversation", "requester")
        return [
            self.check(**{name: call[name] for name in names if name in call})
            if isinstance(call, Mapping)
            else self.check(*call)
            for call in calls
        ]

    def ask(self, state: str | Mapping[str, Any] | list[Any], questions: Mapping[str, Question]) -> dict[str, Answer]:
        """Put typed questions about a text, or JSON data, to the model. Nothing is logged."""
        if not isinstance(questions, Mapping) or not all(isinstance(one, Question) for one in questions.values()):
            raise InputError("questions: expected a mapping from names to Question objects.")
        return answer(self.pipeline, lambda call: self._check(call, None, None), state, questions)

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
        resume_key: str | None = None,
        requester: str | None = None,
        conversation: Conversation | str | None = None,
        input_schema: Schema = None,
    ) -> Permit:
        """Use in `with` or `async with`: checks, records and asks on the way in, and records the outcome after.

        `resume_key` names a call that its host may replay: it is asked about once, and approved to run once.
        `requester` is who asks for this call, if not the guard's own.
        `input_schema` is the tool's JSON Schema, or a function that gives it. A reviewer's edit has to fit it.
        """
        with contextlib.suppress(RecursionError):  # The nesting limit will stop it.
            args = _snapshot(args)
        call = as_given(tool, args, description=description, cwd=cwd, context=context, annotations=annotations)
        history = self._history(conversation)
        hosts = _text(call_id), _text(run_id), _text(resume_key), history.id if history else None
        ids = Ids(requester or self._requester, *hosts)
        return Permit(call, ids, lambda: self.pipeline, self.store, self._asking, history, input_schema)

    def protect(self, function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        """Authorise every call of a function or generator under its name and the start of its docstring."""

        def authorize(tool: str, args: dict[str, Any], description: str | None) -> Permit:
            # No snapshot: the function must get the caller's own objects. A change while it waits is still noticed.
            call = as_given(tool, args, description=description)
            history, schema = CURRENT.get(), functools.partial(schema_of, function)
            ids = Ids(self._requester, conversation=history.id if history else None)
            return Permit(call, ids, lambda: self.pipeline, self.store, self._asking, history, schema)

        return protect(function, authorize)

    def waiting(self) -> list[ApprovalRequest]:
        """The requests in the store that a reviewer can answer, oldest first."""
        return self.store.requests.pending()

    def answer(
        self, request_id: str, approval: Approval, *, via: str, token: str | None = None, revision: int = 0
    ) -> None:
        """Give a person's answer to one of those. Raises `ApprovalError` if it cannot be taken.

        A reviewer's `token` gives their name and groups. Without one, a call that names its approvers is not approved.
        `revision` is that of the request which the person saw. An approval of an earlier one is refused.
        """
        name, sender = (approval.by, Sender()) if token is None else self.store.tokens.reviewer(token)
        approval = approval.model_copy(update={"by": name})
        sender = sender._replace(revision=revision)
        give_answer(self.store, request_id, approval, via, sender, self.pipeline.redactor, self.check)

    def answer_to(self, request_id: str) -> Approval | None:
        """The answer that has settled a request, from whichever side. None while there is none."""
        return self.store.requests.get(request_id).answer

    def preview_grants(self, request_id: str) -> list[dict[str, Any]]:
        """What each `grant` of an `Approval` would cover for this request, or why it cannot be made."""
        return [offer.shown() for offer in offers(self.store, request_id)]

    def grants(self) -> list[dict[str, Any]]:
        """The grants in force, and the refusals that follow a rejection. Newest first."""
        return [grant.shown() for grant in self.store.grants.listed()]

    def revoke(self, id: str, *, by: str | None = None, reason: str | None = None) -> None:
        """End one of those, so that its calls are asked about again. Raises `InputError` if it is not in force."""
        self.store.grants.revoke(id, by or user_name(), reason, self.pipeline.redactor.brief)

    def halt(
        self,
        *,
        tool: str | None = None,
        requester: str | None = None,
        conversation: str | None = None,
        by: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Stop every call on the store, or those that fit all that is given, until `resume`. Agents read `reason`."""
        scope = Scope(tool, requester, conversation)
        self.store.halts.add(scope, by or user_name(), reason, self.pipeline.redactor.brief)

    def resume(
        self,
        *,
        tool: str | None = None,
        requester: str | None = None,
        conversation: str | None = None,
        by: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Lift the halt with exactly this scope. Raises `InputError` if there is none, but there are others."""
        scope = Scope(tool, requester, conversation)
        self.store.halts.lift(scope, by or user_name(), reason, self.pipeline.redactor.brief)

    def halts(self) -> list[dict[str, Any]]:
        """Those in force, oldest first."""
        return self.store.log.halts()

    def budgets(self) -> list[dict[str, Any]]:
        """Each budget of the policy, with its fullest accounts."""
        return [budget_state(budget, self.store, shadow=self.shadow) for budget in self.policy.budgets]

    def close(self) -> None:
        """Release the store's connections. A later call opens them again."""
        if self._asking.courier:
            self._asking.courier.close()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def with_approver(guard: Guard, approver: Approver | QueueApprover) -> Guard:
    """The same guard, with the same store and policy in force, that asks another way."""
    twin = copy.copy(guard)
    twin._asking = guard._asking._replace(approver=approver)
    return twin


def with_pipeline(guard: Guard, pipeline: Pipeline) -> Guard:
    """The same guard, with the same store, that judges another way."""
    twin = copy.copy(guard)
    twin._pipeline = pipeline
    return twin


def _absolute(path: PathLike) -> Path:
    return Path(path).expanduser().absolute()


def own_files(database: Path | None, *others: Path) -> tuple[str, ...]:
    """What a guarded tool must not change, as it is named and with links resolved."""
    files = [Path(__file__).parent, FOLDER, guardrail_home(), *others]
    if (adapters := importlib.util.find_spec("guardrail_adapters")) and adapters.origin:
        files.append(Path(adapters.origin).parent)
    files += [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal", ".key") if database]
    return tuple(dict.fromkeys(str(form) for file in files for form in (file, file.resolve())))


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _snapshot(value: Any) -> Any:
    """Copy the containers, so that the caller cannot change a call after it is judged."""
    if isinstance(value, Mapping):
        return {key: _snapshot(member) for key, member in value.items()}
    return [_snapshot(member) for member in value] if type(value) is list else value
