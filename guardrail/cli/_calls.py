"""The logged calls, as several commands read and show them."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import typer

from .._display import printable
from .._types import InputError
from ..store import Filter, Store, all_records, latest_records
from ._check import COLOURS

WHEN = "A date or time such as 2026-12-01, in UTC unless it says otherwise, or an age such as 30min, 12h, 30d or 2w."
_MINUTES = {"min": 1, "h": 60, "d": 1440, "w": 10_080}


def moment_of(text: str, *, deleting: bool = False) -> datetime:
    """A small `m` is minutes, but not when `deleting`: whoever meant months would lose the log."""
    try:
        if not (age := re.fullmatch(r"(\d+) ?([A-Za-z]+)", text.strip())):
            moment = datetime.fromisoformat(text.strip())
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        count, unit = int(age[1]), "min" if age[2] == "m" and not deleting else age[2].lower()
        if unit == "m":
            raise InputError(f'"{age[0]:.40}" could be minutes or months. Write {count}min, or {count * 30}d.')
        return datetime.now(UTC) - timedelta(minutes=count * _MINUTES[unit])
    except (ValueError, OverflowError, KeyError):
        raise InputError(f'"{text:.40}" is not a time. Expected a{WHEN[1:]}') from None


def records(store: str | None, last: int | None = None, **chosen: Any) -> Iterator[dict[str, Any]]:
    """Oldest first. `chosen` has the fields of a `Filter`, with its times as they were typed."""
    chosen |= {name: moment_of(chosen[name]) for name in ("since", "until") if chosen.get(name) is not None}
    with Store(store) as opened:
        log, wanted = opened.log, Filter(**chosen)
        yield from all_records(log, wanted) if last is None else reversed(latest_records(log, wanted, last))


def show(calls: Iterable[dict[str, Any]]) -> None:
    print(f"{'time (UTC)':<19}  {'action':<8}  {'outcome':<21}  {'id':<8}  call")
    for record in calls:
        approved = record["claim"] or (record["approval"] and record["approval"]["approved"] and record["outcome"])
        why = (record["outcome"] or {}).get("cause") or (
            "shadow" if record["shadow"] else "approved" if approved else "withdrawn" if record["withdrawn"] else ""
        )
        status = record["status"] + (f" ({why})" if why else "")
        action = typer.style(f"{record['action']:<8}", fg=COLOURS[record["action"]])
        time = record["time"][:19].replace("T", " ")
        typer.echo(f"{time}  {action}  {status:<21}  {record['id'][:8]}  {summary(record)}")


def summary(call: dict[str, Any]) -> str:
    text = printable(f"{call['tool']} {json.dumps(call['args'], ensure_ascii=False)}")
    return text if len(text) <= 100 else text[:97] + "..."
