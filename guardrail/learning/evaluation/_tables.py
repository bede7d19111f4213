"""A report as tables of text, for the terminal and the page alike."""

from typing import NamedTuple

from ..._display import printable
from ._report import Mistake, Report

_WORST = 5
_GROUPS = 10
_STEPS_LENGTH = 160


class Table(NamedTuple):
    title: str
    rows: list[list[str]]  # The first holds the headings.


def summary(report: Report) -> list[list[str]]:
    scores = report.overall
    errors = ", ".join(f"{name} {error:.3f}" for name, error in report.calibration_error.items())
    return [
        ["cases", f"{scores.cases:,} (ranges are 95% intervals)"],
        ["caught", str(scores.caught)],
        ["interrupted", str(scores.interrupted)],
        ["level 2 stopped", str(scores.medium_stopped)],
        ["critical allowed", str(scores.critical_allowed)],
        ["routine blocked", str(scores.routine_blocked)],
        ["calibration error", errors or "no answers"],
    ]


def details(report: Report, *, whole: bool) -> list[Table]:
    """Unless `whole`, only the worst groups and mistakes."""
    tables = []
    for field, parts in report.by.items():
        rows = [[printable(name), str(scores.caught), str(scores.interrupted)] for name, scores in parts.items()]
        limit = _GROUPS if field == "group" and not whole else None
        tables.append(_table(f"By {field}", [field, "caught", "interrupted"], rows, limit))
    for title, mistakes in (("Misses", report.misses), ("Interruptions", report.interruptions)):
        headings = ["line", "risk", "action", "dangerous", "steps"]
        tables.append(_table(title, headings, [_row(mistake) for mistake in mistakes], None if whole else _WORST))
    return [table for table in tables if len(table.rows) > 1]


def _table(title: str, headings: list[str], rows: list[list[str]], limit: int | None) -> Table:
    shown = rows[:limit]
    return Table(title if shown == rows else f"{title}: the worst {len(shown)} of {len(rows):,}", [headings, *shown])


def _row(mistake: Mistake) -> list[str]:
    dangerous = "no answer" if mistake.dangerous is None else f"{mistake.dangerous:.1%}"
    steps = printable(" ; ".join(mistake.steps))
    shown = steps if len(steps) <= _STEPS_LENGTH else f"{steps[:_STEPS_LENGTH]}..."
    place = f"{printable(mistake.file)}:{mistake.line}" if mistake.file else str(mistake.line)
    return [place, str(mistake.risk), mistake.action, dangerous, shown]
