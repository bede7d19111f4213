"""`guardrail policy`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from .._display import printable
from .._guard import Guard
from .._types import Decision, GuardrailError
from ..learning import read_lines
from ..policy import PolicyFile, load_policy, policy_warnings
from ..reading import Redactor
from ..store import is_cut
from ._calls import records, summary
from ._check import LoggedLine
from ._options import JsonOption, ModelOrUrlOption, StoreOption
from ._replay import logged_action, replayed_cases, replayed_log

app = typer.Typer(help="Check and try out policies.", no_args_is_help=True)
_Policy = Annotated[str, typer.Argument(help="A preset or a YAML file.")]


@app.command()
def check(policy: _Policy) -> None:
    """Load a policy, and hold each rule to its examples, and warn of rules and budgets that can never take effect."""
    loaded = load_policy(policy)
    for warning in policy_warnings(policy):
        typer.echo(printable(warning), err=True)
    floor = sum(rule.floor for rule in loaded.rules)
    budgets = f" {count} budget{'s' * (count > 1)}." if (count := len(loaded.budgets)) else ""
    print(
        f"{policy}: valid. {len(loaded.rules)} rules, {floor} of them the floor.{budgets} Revision {loaded.revision}."
    )


@app.command()
def schema() -> None:
    """Print the JSON Schema of a policy file, for editors."""
    print(json.dumps(PolicyFile.model_json_schema(), indent=2))


@app.command()
def replay(
    policy: _Policy,
    cases: Annotated[Path | None, typer.Option(help="Replay this file's calls, not the audit log's.")] = None,
    against: Annotated[
        str | None, typer.Option(help="The policy to compare with. Else the logged decision, or for --cases, default.")
    ] = None,
    store: StoreOption = None,
    workspace: Annotated[Path | None, typer.Option(help="The guard's workspace, if it was given one.")] = None,
    model: ModelOrUrlOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the past or labelled calls that a policy would decide differently."""
    if cases and store:
        raise GuardrailError("replay: give --cases or --store, not both.")

    def guard(name: str) -> Guard:
        return Guard(policy=name, model=model, store=store, workspace=workspace)

    skipped = 0
    if cases:
        read = dict(read_lines(cases, LoggedLine))
        lines = {number: line for number, line in read.items() if not is_cut(dict(line))}
        cut = len(read) - len(lines)
        redact = Redactor(load_policy(policy).secret_patterns).value
        calls = [{"id": line.id or n, "tool": line.tool, "args": redact(line.args)} for n, line in lines.items()]
        before = [decision.action for decision in replayed_cases(guard(against or "default"), lines.values())]
        after = list(replayed_cases(guard(policy), lines.values()))
    else:
        logged = list(records(store))
        calls = [record for record in logged if record["args"] is not None and not is_cut(record)]
        cut = sum(map(is_cut, logged))
        skipped = len(logged) - len(calls) - cut
        before = [d.action for d in replayed_log(guard(against), calls)] if against else [*map(logged_action, calls)]
        after = list(replayed_log(guard(policy), calls))
    changed = [(call, old, new) for call, old, new in zip(calls, before, after, strict=True) if new.action != old]
    for call, old, new in changed:
        print(_change(call, old, new, as_json=as_json))
    looser = sum(new.action < old for _, old, new in changed)
    total = f"{len(changed):,} of {len(calls):,} calls change: {len(changed) - looser:,} stricter, {looser:,} looser."
    total += f" {skipped:,} more were logged without arguments." if skipped else ""
    total += f" {cut:,} more were not replayed, as the log keeps only their opening." if cut else ""
    typer.echo(total, err=as_json)


def _change(call: dict[str, Any], old: str, new: Decision, *, as_json: bool) -> str:
    if as_json:
        reasons = [reason.model_dump(mode="json") for reason in new.reasons]
        named = {name: call[name] for name in ("id", "tool", "args")}
        return json.dumps({**named, "before": old, "after": new.action, "reasons": reasons})
    why = next((f"  [{reason.rule or reason.gate or reason.code}]" for reason in new.reasons), "")
    return printable(f"{call['id']}: {old} -> {new.action}  {summary(call)}{why}")
