"""`guardrail check`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from .._display import printable
from .._guard import Guard
from .._types import Action, Decision, InputError
from ..learning import CallLine, read_lines
from ..store import is_cut
from ._options import (
    ContextOption,
    JsonOption,
    ModelOrUrlOption,
    PolicyOption,
    StoreOption,
    WorkspaceOption,
    json_object,
)

_EXIT_CODES = {Action.ALLOW: 0, Action.ESCALATE: 3, Action.BLOCK: 4}
COLOURS = {"allow": "green", "escalate": "yellow", "block": "red"}


class LoggedLine(CallLine):
    """A line of a file that may be an export of the audit log."""

    cut: Any = None


def check(
    command: Annotated[str | None, typer.Argument(help="A shell command, in quotes. It is never run.")] = None,
    tool: Annotated[str | None, typer.Option(help="The tool's name.")] = None,
    args: Annotated[str | None, typer.Option(help="The tool's arguments, as a JSON object.")] = None,
    description: Annotated[str | None, typer.Option(help="The tool's description.")] = None,
    jsonl: Annotated[Path | None, typer.Option(help="A file with one call a line.")] = None,
    cwd: Annotated[str | None, typer.Option(help="The directory that the call would run in.")] = None,
    context: ContextOption = None,
    conversation: Annotated[str | None, typer.Option(help="Judge it in the stored conversation with this id.")] = None,
    requester: Annotated[str | None, typer.Option(help="Who asks. For an agent's token, agent:NAME.")] = None,
    workspace: WorkspaceOption = None,
    policy: PolicyOption = "default",
    model: ModelOrUrlOption = None,
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """Explain the decision on a call. Exits 0 allow, 3 escalate, 4 block, 2 bad input; with --jsonl, 0 or 2."""
    if [command is not None, tool is not None, jsonl is not None].count(True) != 1 or (args and not tool):
        raise InputError("check: give one of a command in quotes, --tool NAME with --args JSON, or --jsonl FILE.")
    shared = {"description": description, "cwd": cwd, "context": json_object("--context", context)}
    # The whole file is read first, so that a broken line cannot leave half an answer behind.
    lines = list(read_lines(jsonl, LoggedLine)) if jsonl else []
    arguments = {"command": command} if tool is None else json_object("--args", args)
    guard = Guard(policy=policy, model=model, store=store, workspace=workspace)
    shared |= {"conversation": conversation, "requester": requester}
    if conversation is not None and not guard.store.conversations.words(guard.conversation(conversation).id):
        typer.echo("--conversation: the store has no message from the user under that id.", err=True)
    for number, line in lines:
        if is_cut(dict(line)):
            typer.echo(f"{number}: the log kept only the opening of this call, so only that is judged.", err=True)
        (decision,) = guard.check_many([shared | {name: value for name, value in line if value is not None}])
        if as_json:
            print(json.dumps({"id": line.id, **decision.model_dump(mode="json")}))
        else:
            print(printable(f"{number}: {decision.action} {decision.explanation}".rstrip()))
    if jsonl is None:
        (decision,) = guard.check_many([{"tool": "bash" if tool is None else tool, "args": arguments, **shared}])
        typer.echo(json.dumps(decision.model_dump(mode="json")) if as_json else _explained(decision))
        raise typer.Exit(_EXIT_CODES[decision.action])


def _explained(decision: Decision) -> str:
    lines = []
    for reason in (reason for reason in decision.reasons if reason.step is None):
        lines += [f"  {reason.code}: {reason.message}", *[f"  remedy: {reason.remedy}"] * bool(reason.remedy)]
    for index, step in enumerate(decision.steps):
        lines.append(f"  {index + 1}. {step.action:<8}  {step.kind}: {step.text}")
        details = {
            "setting": ", ".join(step.setting),
            "script": step.script.path if step.script else "",
            "facts": ", ".join(step.facts),
            "paths": ", ".join(f"{use.access} {use.path} ({'all of ' * use.whole}{use.zone})" for use in step.paths),
            "tables": ", ".join(step.tables),
            "host": step.host,
        }
        if answer := step.assessment:
            details["answers"] = (
                f"risk {answer.risk:.1f}, dangerous {answer.dangerous:.0%}, destructive {answer.destructive:.0%}, "
                f"needs approval {answer.needs_approval:.0%}"
            )
            details["experts"] = ", ".join(answer.experts)
        lines += [f"     {name:<8}  {value}" for name, value in details.items() if value]
        for reason in (reason for reason in decision.reasons if reason.step == index):
            name = reason.rule or reason.gate
            lines.append(f"     {reason.code:<8}  {f'{name}: ' if name else ''}{reason.message}")
            lines += [f"     remedy    {reason.remedy}"] * bool(reason.remedy)
    return "\n".join([typer.style(decision.action, fg=COLOURS[decision.action], bold=True), *map(printable, lines)])
