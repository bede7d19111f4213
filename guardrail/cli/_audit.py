"""`guardrail audit`."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import typer

from .._display import printable
from ._check import COLOURS
from ._options import StoreOption, open_store

app = typer.Typer(help="Read the audit log.", no_args_is_help=True)


@app.command("list")
def list_calls(
    store: StoreOption = None, last: Annotated[int, typer.Option(min=1, help="How many calls to show.")] = 20
) -> None:
    """Show the latest calls, oldest first."""
    show(list(records(store, last)))


@app.command()
def export(store: StoreOption = None) -> None:
    """Print every call as JSON Lines."""
    for record in records(store):
        print(json.dumps(record))


def records(store: str | None, last: int | None = None) -> Iterator[dict[str, Any]]:
    from ..audit._log import AuditLog

    with open_store(store) as database:
        yield from AuditLog(database).records(last=last)


def show(calls: Iterable[dict[str, Any]]) -> None:
    print(f"{'time (UTC)':<19}  {'action':<8}  {'outcome':<21}  call")
    for record in calls:
        outcome = record["outcome"] or {"status": "unknown"}
        approved = record["approval"] and record["approval"]["approved"]
        why = outcome.get("cause") or ("shadow" if record["shadow"] else "approved" if approved else "")
        status = outcome["status"] + (f" ({why})" if why else "")
        action = typer.style(f"{record['action']:<8}", fg=COLOURS[record["action"]])
        typer.echo(f"{record['time'][:19].replace('T', ' ')}  {action}  {status:<21}  {summary(record)}")


def summary(call: dict[str, Any]) -> str:
    text = printable(f"{call['tool']} {json.dumps(call['args'], ensure_ascii=False)}")
    return text if len(text) <= 100 else text[:97] + "..."
