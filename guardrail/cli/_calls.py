"""The logged calls, as several commands read and show them."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import typer

from .._display import printable
from .._types import GuardrailError
from ._check import COLOURS
from ._options import open_store

WHEN = "A date or time such as 2026-12-01, in UTC unless it says otherwise, or an age such as 12h or 30d."


def moment_of(text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        if age := re.fullmatch(r"(\d+) ?([mhdw])", text.strip().lower()):
            return datetime.now(UTC) - timedelta(
                minutes=int(age[1]) * {"m": 1, "h": 60, "d": 1440, "w": 10_080}[age[2]]
            )
        moment = datetime.fromisoformat(text.strip())
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise GuardrailError(f'"{text:.40}" is not a time. Expected a{WHEN[1:]}') from None


def records(store: str | None, last: int | None = None, **chosen: Any) -> Iterator[dict[str, Any]]:
    from ..audit import _records

    chosen |= {name: moment_of(chosen.get(name)) for name in ("since", "until")}
    with open_store(store) as database:
        yield from _records.records(database, _records.Filter(**chosen), last=last)


def show(calls: Iterable[dict[str, Any]]) -> None:
    print(f"{'time (UTC)':<19}  {'action':<8}  {'outcome':<21}  {'id':<8}  call")
    for record in calls:
        approved = record["claim"] or (record["approval"] and record["approval"]["approved"] and record["outcome"])
        why = (record["outcome"] or {}).get("cause") or (
            "shadow" if record["shadow"] else "approved" if approved else ""
        )
        status = record["status"] + (f" ({why})" if why else "")
        action = typer.style(f"{record['action']:<8}", fg=COLOURS[record["action"]])
        time = record["time"][:19].replace("T", " ")
        typer.echo(f"{time}  {action}  {status:<21}  {record['id'][:8]}  {summary(record)}")


def summary(call: dict[str, Any]) -> str:
    text = printable(f"{call['tool']} {json.dumps(call['args'], ensure_ascii=False)}")
    return text if len(text) <= 100 else text[:97] + "..."
