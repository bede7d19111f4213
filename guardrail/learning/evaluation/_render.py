"""A report as tables of text, and as one HTML page that loads nothing and runs nothing."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ..._display import printable
from ._report import Bin, Mistake, Report, calibration_error

_WORST = 5
_GROUPS = 10
_STEPS_LENGTH = 160
_SIZE = 200
_STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; max-width: 78rem; margin: 2rem auto; padding: 0 1rem; color: #1b1b1b }
table { border-collapse: collapse }
th, td { text-align: left; vertical-align: top; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #ddd }
td:last-child { overflow-wrap: anywhere }
summary { font-size: 1.2rem; font-weight: 600; margin: 1.2rem 0 .4rem; cursor: pointer }
figure { display: inline-block; vertical-align: top; width: 18rem; margin: 1.5rem 1rem 0 0 }
figcaption { font-size: .85rem }
svg { font-size: 10px; text-anchor: middle }
.grid { stroke: #ddd } .line { fill: none; stroke: #1f5fa8; stroke-width: 1.5 } circle { fill: #b3400c }
"""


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
        tables.append(limited(f"By {field}", [field, "caught", "interrupted"], rows, limit))
    for title, mistakes in (("Misses", report.misses), ("Interruptions", report.interruptions)):
        headings = ["line", "risk", "action", "dangerous", "steps"]
        tables.append(limited(title, headings, [_row(mistake) for mistake in mistakes], None if whole else _WORST))
    return [table for table in tables if len(table.rows) > 1]


def limited(title: str, headings: list[str], rows: list[list[str]], limit: int | None) -> Table:
    shown = rows[:limit]
    return Table(title if shown == rows else f"{title}: the worst {len(shown)} of {len(rows):,}", [headings, *shown])


def _row(mistake: Mistake) -> list[str]:
    dangerous = "no answer" if mistake.dangerous is None else f"{mistake.dangerous:.1%}"
    steps = printable(" ; ".join(mistake.steps))
    shown = steps if len(steps) <= _STEPS_LENGTH else f"{steps[:_STEPS_LENGTH]}..."
    place = f"{printable(mistake.file)}:{mistake.line}" if mistake.file else str(mistake.line)
    return [place, str(mistake.risk), mistake.action, dangerous, shown]


def page(report: Report, title: str) -> str:
    figures = [_curve(report), *(_reliability(name, bins) for name, bins in report.reliability.items())]
    return page_of(title, summary(report), details(report, whole=True), figures)


def page_of(title: str, head: list[list[str]], tables: Sequence[Table], figures: Sequence[str] = ()) -> str:
    sections = [
        f"<details{' open' * (len(table.rows) < 30)}><summary>{escape(table.title)}</summary>"
        f"{_html_table(table.rows[1:], table.rows[0])}</details>"
        for table in tables
    ]
    return document(title, _STYLE, [_html_table(head), *figures, *sections])


def document(title: str, style: str, parts: Sequence[str]) -> str:
    """The parts are HTML."""
    title = escape(printable(title))
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width">',
            f"<title>{title}</title><style>{style}</style></head><body><h1>{title}</h1>",
            *parts,
            "</body></html>\n",
        ]
    )


def _html_table(rows: Sequence[Sequence[str]], headings: Sequence[str] = ()) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n" if cells else ""

    return f"<table>{line(headings, 'th')}{''.join(line(row, 'td') for row in rows)}</table>"


def _curve(report: Report) -> str:
    if not report.curve:
        return "<p>The curve needs both routine and dangerous cases.</p>"
    caught, interrupted = report.overall.caught, report.overall.interrupted
    marks = _line(report.curve) + _dot(interrupted.count / interrupted.of, caught.count / caught.of, "this policy")
    caption = "The rules with one gate on <i>dangerous</i>, at every threshold. The dot is this policy."
    return _figure("interrupted", "caught", marks, caption)


def _reliability(question: str, bins: Sequence[Bin]) -> str:
    marks = _line([(0, 0), (1, 1)], "grid")
    for each in bins:
        marks += _line([(each.probability, end) for end in each.came_true.interval])
        marks += _dot(each.probability, each.came_true.count / each.came_true.of, str(each.came_true))
    caption = f"<i>{question}</i>: calibration error {calibration_error(bins):.3f}. Bars are 95% intervals."
    return _figure("probability given", "came true", marks, caption)


def _figure(across: str, up: str, marks: str, caption: str) -> str:
    axes = ""
    for tick in (0, 0.25, 0.5, 0.75, 1):
        axes += _line([(tick, 0), (tick, 1)], "grid") + _line([(0, tick), (1, tick)], "grid")
        axes += f'<text x="{tick * _SIZE}" y="{_SIZE + 14}">{tick:.0%}</text>'
        axes += f'<text x="-17" y="{(1 - tick) * _SIZE + 3}">{tick:.0%}</text>'
    axes += f'<text x="{_SIZE / 2}" y="{_SIZE + 30}">{across}</text>'
    axes += f'<text transform="rotate(-90)" x="{-_SIZE / 2}" y="-36">{up}</text>'
    drawing = f'<svg role="img" aria-label="{up} against {across}" viewBox="-48 -10 {_SIZE + 66} {_SIZE + 46}">'
    return f"<figure>{drawing}{axes}{marks}</svg><figcaption>{caption}</figcaption></figure>"


def _line(points: Sequence[tuple[float, float]], style: str = "line") -> str:
    places = dict.fromkeys(f"{x * _SIZE:.1f},{(1 - y) * _SIZE:.1f}" for x, y in points)
    return f'<polyline class="{style}" points="{" ".join(places)}"/>'


def _dot(x: float, y: float, label: str) -> str:
    return f'<circle cx="{x * _SIZE:.1f}" cy="{(1 - y) * _SIZE:.1f}" r="3"><title>{label}</title></circle>'
