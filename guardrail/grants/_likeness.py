"""The keys under which a later call finds the answer to this one. They are made where the call's files can be read."""

import hashlib
import json
import posixpath
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from .._types import Action, Call, Decision, JudgedStep, Step
from ..reading import COMMAND_ARGUMENTS, REDACTED, as_stated
from ._arguments import Leeway, leeway
from ._commands import essential, fed, folders, inputs, is_decided_late, runs_a_task, takes_output

Files = Sequence[tuple[str, str]]  # Each with its SHA-256.
_VERSION = 1
_SUMMARY, _MOST_LISTED, _MOST_FORESEEN = 300, 8, 100
# What a host's shell tool takes beside the command, with no bearing on what that does.
_LABELS = frozenset("description explanation justification timeout timeout_ms yield_time_ms max_output_tokens".split())
_STEP = set("kind text program words facts tables count host method setting chain paths script".split())


class Subject(NamedTuple):
    """A call that would be asked about."""

    call: Call  # With its secrets replaced, and without the counters and clocks of its context.
    decision: Decision
    requester: str
    conversation: str | None
    has_secrets: bool
    files: Files  # Those that were read to judge it.
    read: Callable[[dict[str, Any]], tuple[Sequence[JudgedStep], Files]]  # Its steps and files, had it these arguments.
    digest_of: (
        Callable[[str], str] | None
    )  # Of any file, and empty if it is too large. None where the tool's disk cannot be read.


class Likeness(NamedTuple):
    """It is kept in the call's record."""

    identical: str  # The key of a refusal.
    keys: dict[str, str]  # For each kind of grant that could cover the call.
    barred: dict[str, str]  # For each kind that cannot be made from it, why.
    summary: str
    is_command: bool
    files: list[str]  # That have to stay as they are.
    context: list[str]  # The names in its context that have to.
    leeway: list[str]  # How a call that is like it may differ.
    amounts: dict[str, float]
    reasons: list[str]
    risk: float = 0
    version: int = _VERSION

    @classmethod
    def of_record(cls, record: Mapping[str, Any]) -> "Likeness | None":
        kept = record.get("likeness")
        return cls(**kept) if kept and kept["version"] == _VERSION else None

    def barring(self, why: str) -> "Likeness":
        """No grant covers such a call, and none is made from it."""
        return self._replace(keys={}, barred=dict.fromkeys(("conversation", "always"), why))


def likeness_of(subject: Subject) -> Likeness:
    """Its reasons have yet to be `weighed`."""
    call, decision, files = subject.call, subject.decision, subject.files
    asked = [step for step in decision.steps if step.action is not Action.ALLOW]
    name, steps = _command_name(call, decision.steps), _described(asked)
    args = _unlabelled(call, name)
    # Two secrets look alike once they are replaced, and may be for two environments. The digest tells them apart.
    whose = [subject.requester, call.tool, call.cwd, call.context, subject.has_secrets and decision.digest]
    paths = [[use.path for use in step.paths] for step in decision.steps]
    identical = _key("refusal", whose, subject.conversation, args, files, paths)
    if name and asked and not subject.has_secrets and (core := essential(args[name])) != args[name]:
        left, fewer = subject.read(args | {name: core})
        if all(step in _described(left) for step in steps):  # Else what seemed harmless is asked about.
            args[name], files = core, fewer
    command = args[name] if name else ""
    named, unread = _named_files(subject, asked, files, command)
    bound = [*files, *named]
    loose = Leeway(args, {}, {}, [])
    if [step.kind for step in decision.steps] == ["tool"] and not subject.has_secrets and len(args) <= 2 * _MOST_LISTED:
        loose = leeway(call.tool, args)
    alike = [{**step, "text": "", "words": []} for step in steps] if loose.forms else steps
    keys = {"always": _key("always", whose, loose.fixed, loose.forms, bound, alike)}
    barred = {} if subject.conversation else {"conversation": "It belongs to no conversation."}
    if subject.conversation:
        keys["conversation"] = _key("conversation", whose, subject.conversation, args, bound, steps)
    listed = _listed([posixpath.basename(path) for path, _ in bound]), _listed(list(call.context))
    found = Likeness(identical, keys, barred, _summary(args), bool(name), *listed, loose.told, loose.amounts, [])
    if unread:
        return found.barring(f"The guard cannot read {unread:.80}, so it could not tell if that changed.")
    if any(map(is_decided_late, asked)) or takes_output(command):
        return found.barring("What it acts on is not known until it runs.")
    if REDACTED in json.dumps(call.context):
        return found.barring("Its context holds a secret, so the guard could not tell if that changed.")
    return found


def foreseen(call: Call, steps: Sequence[Step]) -> tuple[dict[str, Any] | None, list[str]]:
    """Whichever steps are asked about: the arguments that a subject may have to `read`, and the paths to digest."""
    name = _command_name(call, steps)
    commands = list(dict.fromkeys([call.args[name], essential(call.args[name])])) if name else [""]
    named = [*(one for step in steps for one in inputs(step)), *(one for command in commands for one in fed(command))]
    paths = (path for command in commands for path in _places(named, command, as_stated(call.cwd) or "/"))
    shortened = _unlabelled(call, name) | {name: commands[1]} if name and commands[1:] else None
    return shortened, list(dict.fromkeys(paths))[:_MOST_FORESEEN]


def _unlabelled(call: Call, command_name: str | None) -> dict[str, Any]:
    return {key: value for key, value in call.args.items() if not (command_name and key in _LABELS)}


def _places(names: Sequence[str], command: str, cwd: str) -> list[str]:
    return [posixpath.join(folder, posixpath.expanduser(name)) for name in names for folder in folders(command, cwd)]


def _described(steps: Sequence[JudgedStep]) -> list[dict[str, Any]]:
    return [step.model_dump(mode="json", include=_STEP) for step in steps]


def _command_name(call: Call, steps: Sequence[Step]) -> str | None:
    """The argument that holds a shell's command."""
    names = [name for name in (*COMMAND_ARGUMENTS.split(), "input") if isinstance(call.args.get(name), str)]
    in_shell = any(step.kind == "shell" or step.setting for step in steps)
    return names[0] if len(names) == 1 and in_shell and all(step.kind != "tool" for step in steps) else None


def _named_files(subject: Subject, asked: Sequence[JudgedStep], read: Files, command: str) -> tuple[Files, str | None]:
    """The inputs that no reader has opened, with their digests. And the first that cannot be opened here either."""
    opened = {posixpath.basename(path) for path, _ in read}
    named = dict.fromkeys([*(name for step in asked for name in inputs(step)), *fed(command)])
    wanted = [name for name in named if posixpath.basename(name) not in opened]
    cwd, digest_of = as_stated(subject.call.cwd), subject.digest_of
    if not digest_of or not cwd or len(wanted) > _MOST_LISTED:
        tasks = [f"what `{step.text:.50}` runs" for step in asked if runs_a_task(step) and not read]
        return [], next(iter([*wanted, *tasks]), None)
    digests = [(path, digest_of(path)) for path in _places(wanted, command, cwd)]
    return digests, next((posixpath.basename(path) for path, digest in digests if not digest), None)


def _summary(args: Mapping[str, Any]) -> str:
    texts = {name: one if isinstance(one, str) else json.dumps(one, ensure_ascii=False) for name, one in args.items()}
    text = (
        next(iter(texts.values())) if len(texts) == 1 else ", ".join(f"{n}={t:.{_SUMMARY}}" for n, t in texts.items())
    )
    return text if len(text) <= _SUMMARY else f"{text[: _SUMMARY - 1]}…"


def _listed(names: list[str]) -> list[str]:
    names = [f"{name:.60}" for name in dict.fromkeys(names)]
    return names if len(names) <= _MOST_LISTED else [*names[:_MOST_LISTED], f"{len(names) - _MOST_LISTED} more"]


def _key(*parts: object) -> str:
    return hashlib.sha256(json.dumps([_VERSION, *parts], sort_keys=True).encode()).hexdigest()[:40]
