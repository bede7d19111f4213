"""`guardrail approvals`."""

import json
from typing import Annotated, Any

import typer

from .._display import printable, user_name
from .._types import Approval, InputError, Lesson
from ..approvals import described, give_answer, retyped, seconds_left
from ..policy import load_policy
from ..reading import Redactor
from ..store import Store
from ._options import JsonOption, PolicyOption, StoreOption

app = typer.Typer(help="Answer the calls that are waiting.", no_args_is_help=True)
_Id = Annotated[str, typer.Argument(metavar="ID", help="A request's id, or its start.")]
_By = Annotated[str | None, typer.Option(help="Your name, for the log. Default: your user name.")]
_Message = Annotated[str | None, typer.Option("--message", "-m", help="A note. The agent reads that of a rejection.")]
_AlwaysAsk = Annotated[bool, typer.Option("--always-ask", help="Teach: always ask about calls like this.")]


@app.command("list")
def list_requests(store: StoreOption = None, as_json: JsonOption = False) -> None:
    """Show each waiting call in full, oldest first."""
    with Store(store) as opened:
        waiting = opened.requests.pending()
    if as_json:
        print(json.dumps([request.model_dump(mode="json") for request in waiting]))
        return
    for request in waiting:
        left = f"{seconds_left(request) // 60:.0f} min {seconds_left(request) % 60 // 1:.0f} s left"
        lines = [f"{request.id}  from {request.requester}, {left}", *described(request, request.args), ""]
        print("\n".join(map(printable, lines)))
    if not waiting:
        print("Nothing is waiting.")


@app.command()
def approve(
    id_: _Id,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Edit an argument. May be repeated.")
    ] = None,
    message: _Message = None,
    always_ask: _AlwaysAsk = False,
    no_need_to_ask: Annotated[bool, typer.Option("--no-need-to-ask", help="Teach: calls like this may run.")] = False,
    known: Annotated[bool, typer.Option("--known", help="Stop asking only because its programs are unknown.")] = False,
    by: _By = None,
    policy: PolicyOption = "default",
    store: StoreOption = None,
) -> None:
    """Let one call run, once."""
    if no_need_to_ask and (always_ask or changes):
        raise InputError("--no-need-to-ask: it goes with neither --always-ask nor --set.")
    lesson: Lesson | None = "always_ask" if always_ask else "no_need_to_ask" if no_need_to_ask else None
    approval = Approval(approved=True, by=by or user_name(), note=message, teach=lesson, known=known)
    _answer(store, policy, id_, approval, changes)


@app.command()
def reject(
    id_: _Id,
    message: _Message = None,
    always_ask: _AlwaysAsk = False,
    by: _By = None,
    policy: PolicyOption = "default",
    store: StoreOption = None,
) -> None:
    """Stop one call, or withdraw an approval that has not been used."""
    lesson: Lesson | None = "always_ask" if always_ask else None
    _answer(store, policy, id_, Approval(approved=False, by=by or user_name(), note=message, teach=lesson), None)


def _answer(store: str | None, policy: str, typed: str, approval: Approval, changes: list[str] | None) -> None:
    with Store(store) as opened:
        found = opened.requests.get(typed)
        if changes and found.request:
            approval = approval.model_copy(update={"args": _edited(found.request.args, changes)})
        give_answer(opened, found.id, approval, "cli", Redactor(load_policy(policy).secret_patterns), as_reviewer=True)
    done = "Rejected" if not approval.approved else "Approved as edited, to be judged again:" if changes else "Approved"
    print(f"{done} {found.id}.")
    if approval.known and found.request:
        names = ", ".join(found.request.decision.unknown_programs)
        print(printable(f"From now on the model judges {names}." if names else "It has no unknown program."))


def _edited(args: dict[str, Any], changes: list[str]) -> dict[str, Any]:
    for change in changes:
        name, equals, text = change.partition("=")
        if not equals or name not in args:
            raise InputError(f"--set: expected NAME=VALUE, where the name is one of {', '.join(args)}.")
        args = {**args, name: retyped(name, text, args[name])}
    return args
