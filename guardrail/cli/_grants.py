"""`guardrail grants` and `guardrail prompts`."""

import json
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

import typer

from .._display import printable, user_name
from ..grants import MOST_COUNTED, Prompt, frequent_prompts, offers
from ..policy import load_policy
from ..reading import Redactor
from ..store import Store
from ._options import JsonOption, PolicyOption, StoreOption

app = typer.Typer(help="See and revoke what reviewers have allowed, or have just rejected.", no_args_is_help=True)
_KINDS = {"always": "for good", "conversation": "for one conversation", "refusal": "refused"}


@app.command("list")
def list_grants(store: StoreOption = None, as_json: JsonOption = False) -> None:
    """Show the grants and refusals in force, and the latest grants and revocations in the log."""
    with Store(store) as opened:
        standing, history = [grant.shown() for grant in opened.grants.listed()], opened.grants.history()
    if as_json:
        print(json.dumps({"grants": standing, "history": history}))
        return
    lines = [line for grant in reversed(standing) for line in _described(grant)]
    lines = lines or [f"No grant or refusal is in force on {opened.location.name}.", ""]
    lines += ["Lately:", *map(_event_line, reversed(history[:20])), ""] if history else []
    _show(lines[:-1])


@app.command()
def preview(
    id_: Annotated[str, typer.Argument(metavar="ID", help="A request's id, or its start.")],
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what `guardrail approvals approve ID --grant` would cover. Nothing changes."""
    with Store(store) as opened:
        found = offers(opened, id_)
    if as_json:
        print(json.dumps({"offers": [offer.shown() for offer in found]}))
    else:
        _show([line for offer in found for line in ["", f"--grant {offer.grant}", *offer.lines()]][1:])


@app.command()
def revoke(
    id_: Annotated[str, typer.Argument(metavar="ID", help="A grant's or a refusal's id, or its start.")],
    reason: Annotated[str | None, typer.Option("--reason", "-m", help="For the log.")] = None,
    by: Annotated[str | None, typer.Option(help="Your name, for the log. Default: your user name.")] = None,
    store: StoreOption = None,
) -> None:
    """End a grant, or take back a rejection. Its calls are asked about again."""
    with Store(store) as opened:
        grant = opened.grants.revoke(id_, by or user_name(), reason, Redactor().brief)
    done = "Took back the rejection" if grant.kind == "refusal" else "Revoked"
    _show([f"{done} {grant.id}: {grant.tool} {grant.summary}"])


def prompts(
    days: Annotated[int, typer.Option(min=1, max=366, help="How far back to look.")] = 7,
    policy: PolicyOption = "default",
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the most frequent prompts, how they were answered, and what would settle each."""
    with Store(store) as opened:
        found = frequent_prompts(opened, load_policy(policy), datetime.now(UTC) - timedelta(days=days))
    if as_json:
        print(json.dumps(found.shown()))
        return
    counted = f"The latest {found.total:,}" if found.total >= MOST_COUNTED else f"{found.total:,}"
    lines = [f"{counted} prompt{'s' * (found.total != 1)} in the last {days} day{'s' * (days > 1)}."]
    _show(lines + [line for prompt in found.most_frequent() for line in _advised(prompt)])


def _advised(prompt: Prompt) -> list[str]:
    rate = "none answered" if prompt.approval_rate is None else f"{prompt.approval_rate:.0%} of the answers approved"
    advice = [text for one in prompt.advice for text in (one.text, _indented(one.command or one.rule or "")) if text]
    return [
        "",
        f"{prompt.count:,} x {prompt.name}: {rate}",
        *_indented("\n".join([prompt.reason, *advice])).split("\n"),
    ]


def _indented(text: str) -> str:
    return text and "  " + text.replace("\n", "\n  ")


def _described(grant: dict[str, Any]) -> list[str]:
    until = f" until {_minute(grant['expires'])} UTC" if grant["expires"] else ""
    used = f"used {grant['uses']:,} time{'s' * (grant['uses'] != 1)}"
    head = f"{grant['id']}  {_KINDS[grant['kind']]}{until}, by {grant['by'] or 'someone unnamed'}, {used}"
    where = [f"In the conversation {grant['conversation']}."] if grant["conversation"] else []
    said = [f"They said: {grant['note']}"] if grant["note"] else []
    return [
        head,
        *(f"  {line}" for line in [f"{grant['tool']}: {grant['summary']}", *where, *said, *grant["terms"]]),
        "",
    ]


def _event_line(event: dict[str, Any]) -> str:
    grant, why = event["grant"], f" ({event['reason']})" if event["reason"] else ""
    what = f"{grant['id']}, {_KINDS[grant['kind']]}: {grant['tool']} {grant['summary']:.80}"
    return f"{_minute(event['time'])}  {event['by'] or 'someone unnamed'} {event['event']} {what}{why}"


def _minute(time: str) -> str:
    return time[:16].replace("T", " ")


def _show(lines: list[str]) -> None:
    print("\n".join(map(printable, lines)))
