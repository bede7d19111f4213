"""`guardrail halt`, `resume`, `halts` and `budgets`."""

import json
import shlex
from typing import Annotated, Any

import typer

from .._controls import budget_state
from .._display import aligned, printable, user_name
from .._types import InputError
from ..policy import load_policy
from ..reading import Redactor
from ..store import Scope, Store
from ._options import JsonOption, PolicyOption, StoreOption

_Tool = Annotated[str | None, typer.Option(help="Only this tool. A glob will do.")]
_Requester = Annotated[str | None, typer.Option(help="Only this requester, or the agent with this token's name.")]
_Conversation = Annotated[str | None, typer.Option(help="Only the conversation with this id.")]
_Reason = Annotated[str | None, typer.Option("--reason", "-m", help="For the log. Agents read that of a halt.")]
_By = Annotated[str | None, typer.Option(help="Your name, for the log. Default: your user name.")]


def halt(
    tool: _Tool = None,
    requester: _Requester = None,
    conversation: _Conversation = None,
    reason: _Reason = None,
    by: _By = None,
    store: StoreOption = None,
) -> None:
    """Stop every call on the store, or those that fit all that is given, until `guardrail resume`."""
    with Store(store) as opened:
        with opened.database.reading("the halts") as view:
            is_new = view is None
        scope = opened.halts.add(Scope(tool, requester, conversation), by or user_name(), reason, Redactor().brief)
    print(printable(f"Halted {scope} on {opened.location.name}. To lift it: {_resuming(scope, store)}"))
    if is_new:
        typer.echo("Warning: no guard has written to this store. If yours use another, name it with --store.", err=True)


def resume(
    tool: _Tool = None,
    requester: _Requester = None,
    conversation: _Conversation = None,
    every: Annotated[bool, typer.Option("--all", help="Lift every halt.")] = False,
    reason: _Reason = None,
    by: _By = None,
    store: StoreOption = None,
) -> None:
    """Lift the halt that was made with the same options. Others stay."""
    scope = Scope(tool, requester, conversation)
    if every and scope != Scope():
        raise InputError("--all: it goes with none of --tool, --requester and --conversation.")
    with Store(store) as opened:
        lifted = opened.halts.lift(None if every else scope, by or user_name(), reason, Redactor().brief)
        lines = [f"Lifted the halt of {one}." for one in lifted] or [f"Nothing is halted on {opened.location.name}."]
        standing = map(Scope.of, opened.log.halts())
        lines += [f"Still halted: {one}. To lift it: {_resuming(one, store)}" for one in standing]
    print("\n".join(map(printable, lines)))


def halts(store: StoreOption = None, as_json: JsonOption = False) -> None:
    """Show the halts in force, and the latest halts and resumptions in the log."""
    with Store(store) as opened:
        standing, history = opened.log.halts(), opened.halts.history()
    if as_json:
        print(json.dumps({"halts": standing, "history": history}))
        return
    print("In force:" if standing else printable(f"Nothing is halted on {opened.location.name}."))
    lines = [halt_line({"event": "halted", **one}) for one in standing]
    lines += ["", "Lately:", *map(halt_line, reversed(history[:20]))] if history else []
    print(*lines, sep="\n", end="\n" * bool(lines))


def halt_line(event: dict[str, Any]) -> str:
    why = f": {event['reason']}" if event["reason"] else ""
    return printable(f"{event['time'][:19].replace('T', ' ')}  {event['by']} {event['event']} {Scope.of(event)}{why}")


def budgets(
    policy: PolicyOption = "default",
    store: StoreOption = None,
    shadow: Annotated[bool, typer.Option("--shadow", help="Show what guards in shadow mode have counted.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Show how much of each of a policy's budgets is used."""
    with Store(store) as opened:
        states = [budget_state(budget, opened, shadow=shadow) for budget in load_policy(policy).budgets]
    if as_json:
        print(json.dumps({"budgets": states}))
        return
    rows = [["budget", "window", "per", "calls", "sum", ""]]
    for state in states:
        for use in state["use"] or [{"per": "", "calls": 0, "sum": 0, "spent": False}]:
            amounts = [_of(use["calls"], state["max_calls"]), _of(use["sum"], state["max_sum"]) if state["sum"] else ""]
            rows.append([state["id"], state["window"], use["per"], *amounts, "spent" * use["spent"]])
        if more := state["total"] - len(state["use"]):
            rows.append([state["id"], state["window"], f"and {more:,} more", "", "", ""])
    none = f"{policy} has no budgets. Name your policy with --policy."
    print(aligned([list(map(printable, row)) for row in rows]) if states else printable(none))


def _of(used: float, limit: float | None) -> str:
    return f"{used:,}" if limit is None else f"{used:,} of {limit:,}"


def _resuming(scope: Scope, store: str | None) -> str:
    where = store and ("URL" if "://" in store else store)  # A URL may hold a password.
    options = {**scope._asdict(), "store": where}
    return shlex.join(["guardrail", "resume", *(f"--{name}={value}" for name, value in options.items() if value)])
