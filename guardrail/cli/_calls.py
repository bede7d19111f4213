"""The logged calls, as several commands read and show them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import typer

from .._display import printable
from ..store import Filter, Store, all_records, edit_of, moment_of
from ._check import COLOURS


def filter_of(*, since: str | None, until: str | None, **others: Any) -> Filter:
    """With its times as they were typed."""
    start, end = (None if text is None else moment_of(text) for text in (since, until))
    return Filter(since=start, until=end, **others)


def records(store: str | None, chosen: Filter | None = None) -> Iterator[dict[str, Any]]:
    """Oldest first."""
    with Store(store) as opened:
        yield from all_records(opened.log, chosen or Filter())


def show(calls: Iterable[dict[str, Any]]) -> None:
    print(f"{'time (UTC)':<19}  {'action':<8}  {'outcome':<21}  {'id':<8}  call")
    for record in calls:
        approved = record["claim"] or (record["approval"] and record["approval"]["approved"] and record["outcome"])
        edit, cause = edit_of(record), (record["outcome"] or {}).get("cause")
        answer = "approved" if approved and edit is None else "withdrawn" if record["withdrawn"] else ""
        marks = [cause or answer, "" if edit is None else "edited", "shadow" if record["shadow"] else ""]
        why = ", ".join(filter(None, marks))
        status = record["status"] + (f" ({why})" if why else "")
        action = typer.style(f"{record['action']:<8}", fg=COLOURS[record["action"]])
        time = record["time"][:19].replace("T", " ")
        call = record if edit is None else record | {"args": edit}
        typer.echo(f"{time}  {action}  {status:<21}  {record['id'][:8]}  {summary(call)}")


def summary(call: dict[str, Any]) -> str:
    tool = call["tool"] if len(call["tool"]) <= 50 else call["tool"][:47] + "..."
    text = printable(f"{tool} {json.dumps(call['args'], ensure_ascii=False)}")
    return text if len(text) <= 100 else text[:97] + "..."
