"""`guardrail approvals`."""

import functools
import json
import sys
from typing import Annotated, Any

import typer

from .._display import printable, user_name
from .._types import Approval, Decision, InputError, Lasting, Lesson
from ..approvals import described, give_answer, receipt, seconds_left, told, typed_over
from ..grants import offers
from ..policy import load_policy
from ..reading import Redactor
from ..store import RequestStatus, Sender, Store, wanted
from ._options import JsonOption, PolicyOption, StoreOption

app = typer.Typer(help="Answer the calls that are waiting.", no_args_is_help=True)
_Id = Annotated[str, typer.Argument(metavar="ID", help="A request's id, or its start.")]
_By = Annotated[str | None, typer.Option(help="Your name, for the log. Default: your user name.")]
_Message = Annotated[str | None, typer.Option("--message", "-m", help="A note. The agent reads that of a rejection.")]
_Token = Annotated[
    str | None,
    typer.Option(envvar="GUARDRAIL_REVIEWER_TOKEN", help="Your reviewer's token, for a call that names its approvers."),
]
_AlwaysAsk = Annotated[bool, typer.Option("--always-ask", help="Teach: always ask about calls like this.")]


@app.command("list")
def list_requests(store: StoreOption = None, as_json: JsonOption = False) -> None:
    """Show each waiting call in full, oldest first."""
    with Store(store) as opened:
        waiting = [(one, one.review.standing(one.request)) for one in opened.requests.listed() if one.request]
    if as_json:
        print(json.dumps([request.model_dump(mode="json") for _, request in waiting]))
        return
    for found, request in waiting:
        left = f"{seconds_left(request) // 60:.0f} min {seconds_left(request) % 60 // 1:.0f} s left"
        lines = [f"{request.id}  from {request.requester}, {left}", *described(request, request.args)]
        lines += [told(found)] * bool(found.review.votes)
        lines += [f"This is revision {found.review.revision}."] * bool(found.review.revision)
        lines += ["Its agent has gone. An approval runs it only if the agent makes the call again."] * found.gone
        print("\n".join(map(printable, [*lines, ""])))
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
    no_need_to_ask: Annotated[
        bool, typer.Option("--no-need-to-ask", help="For a later `guardrail teach`. --grant takes effect at once.")
    ] = False,
    grant: Annotated[
        Lasting | None, typer.Option(help="Also allow the same step in its conversation, or calls like it for good.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Make the grant without being asked to confirm.")] = False,
    known: Annotated[bool, typer.Option("--known", help="Stop asking only because its programs are unknown.")] = False,
    revision: Annotated[int, typer.Option(help="Of a call that another reviewer has edited, as `list` shows it.")] = 0,
    by: _By = None,
    token: _Token = None,
    policy: PolicyOption = "default",
    store: StoreOption = None,
) -> None:
    """Let one call run. With --grant, later ones too."""
    if grant and (always_ask or changes):
        raise InputError("--grant: it goes with neither --always-ask nor --set.")
    if no_need_to_ask and (always_ask or changes):
        raise InputError("--no-need-to-ask: it goes with neither --always-ask nor --set.")
    lesson: Lesson | None = "always_ask" if always_ask else "no_need_to_ask" if no_need_to_ask else None
    approval = Approval(approved=True, by=by or user_name(), note=message, teach=lesson, known=known, grant=grant)
    if grant:
        _confirm(store, id_, grant, asks=not yes)
    _answer(store, policy, id_, approval, token, changes, revision)


@app.command()
def reject(
    id_: _Id,
    message: _Message = None,
    always_ask: _AlwaysAsk = False,
    by: _By = None,
    token: _Token = None,
    policy: PolicyOption = "default",
    store: StoreOption = None,
) -> None:
    """Stop one call, or withdraw an approval that has not been used."""
    lesson: Lesson | None = "always_ask" if always_ask else None
    _answer(store, policy, id_, Approval(approved=False, by=by or user_name(), note=message, teach=lesson), token)


def _confirm(store: str | None, typed: str, kind: Lasting, *, asks: bool) -> None:
    with Store(store) as opened:
        offer = next(one for one in offers(opened, opened.requests.get(typed).id) if one.grant == kind)
    if offer.why_not:
        raise InputError(f"--grant {kind}: {offer.why_not} Nothing was recorded.")
    print("\n".join(map(printable, offer.lines())))
    if asks and not (sys.stdin and sys.stdin.isatty()):
        raise InputError("--grant: nothing was recorded. With no terminal to confirm at, add --yes.")
    if asks and not typer.confirm("Allow that?"):
        raise InputError("Nothing was recorded.")


def _answer(
    store: str | None,
    policy: str,
    typed: str,
    approval: Approval,
    token: str | None,
    changes: list[str] | None = None,
    revision: int = 0,
) -> None:
    with Store(store) as opened:
        found, sender = opened.requests.get(typed), Sender()
        if token:
            name, sender = opened.tokens.reviewer(token)
            approval = approval.model_copy(update={"by": name})
        if found.state == "pending" and approval.approved and revision != found.review.revision:
            raise InputError("--revision: read the call with `guardrail approvals list`, and give the revision shown.")
        if changes and found.request:
            args = _edited(found.review.standing(found.request).args, changes)
            approval = approval.model_copy(update={"args": args})
        redactor, judge = Redactor(load_policy(policy).secret_patterns), functools.partial(_check, store, policy)
        found = give_answer(opened, found.id, approval, "cli", sender._replace(revision=revision), redactor, judge)
    print("\n".join(map(printable, _done(found, approval))))


def _done(found: RequestStatus, approval: Approval) -> list[str]:
    votes = found.review.votes
    if not approval.approved:
        return [f"Rejected {found.id}.", *[receipt(found, votes[-1])] * (len(votes) > 1)]
    lines = [f"{'Approved' if approval.args is None else 'Approved as edited, to be judged again:'} {found.id}."]
    if found.state == "pending":
        lines.append(f"It still needs {wanted(found.lacking)}.")
    else:
        lines.append("Until its agent uses the approval, a rejection withdraws it.")
    if found.answer and found.answer.known and found.request:
        names = ", ".join(found.request.decision.unknown_programs)
        lines.append(f"From now on the model judges {names}." if names else "It has no unknown program.")
    if approval.grant:
        lines.append("The grant is in force. `guardrail grants list` shows it, and `guardrail grants revoke` ends it.")
    return lines


def _check(store: str | None, policy: str, *call: Any, **about: Any) -> Decision:
    from .._guard import Guard  # Late, as only an edit needs the model.

    with Guard(policy=policy, store=store) as guard:
        return guard.check(*call, **about)


def _edited(args: dict[str, Any], changes: list[str]) -> dict[str, Any]:
    parts = [change.partition("=") for change in changes]
    if not all(equals and name in args for name, equals, _ in parts):
        raise InputError(f"--set: expected NAME=VALUE, where the name is one of {', '.join(args)}.")
    return typed_over(args, {name: text for name, _, text in parts})
