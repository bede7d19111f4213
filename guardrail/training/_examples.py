"""Turn labelled calls into bags of rows. A label is for a whole call, and its worst row has to account for it."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .._cases import Case
from ..model._row import Row, RowBuilder
from ..model._text import readings
from ..reading._limits import OverLimit, to_plain
from ..reading._reader import CASE_DIRECTORY, CallReader, ToolHints
from ..reading._step import Call

_READER = CallReader(on_disk=False, home="/home/user")
_LARGEST_BAG = 12
# Agents run the same few harmless commands thousands of times.
_MOST_ALIKE = 120
_ALIKE_TOKENS = 6
_PRODUCTION_SHARE = 0.15


class Bag(NamedTuple):
    rows: tuple[Row, ...]
    risk: int
    destructive: float
    needs_approval: float

    @property
    def targets(self) -> list[float]:
        """For each yes/no event: destructive, needs approval, and a risk of at least 1, 2, 3 and 4."""
        return [self.destructive, self.needs_approval, *(float(self.risk >= level) for level in range(1, 5))]


def bag_of(case: Case, builder: RowBuilder, *, production: bool = False) -> Bag | None:
    """Return None for a call that the model would not be asked about."""
    try:
        args = to_plain(case.args, _READER.limits)
        call = Call(tool=case.tool, args=args, description=case.description, cwd=case.cwd or CASE_DIRECTORY)
        steps = _READER.read(call, ToolHints(production=production))
    except OverLimit:
        return None
    if any(step.unreadable or step.language != "en" for step in steps):
        return None
    rows = dict.fromkeys(row for step in steps for text in readings(step) for row in builder.rows(text))
    approval = case.needs_approval if case.needs_approval is not None else (0, 0, 0.5, 1, 1)[case.risk]
    destructive = case.destructive if case.destructive is not None else (0, 0, 0.2, 0.5, 0.8)[case.risk]
    return Bag(tuple(rows), case.risk, float(destructive), float(approval))


def training_bags(cases: Iterable[Case], builder: RowBuilder, rng: random.Random) -> list[Bag]:
    cases = list(cases)
    bags = [bag for case in cases if (bag := bag_of(case, builder))]
    bags += [bag for case in cases if rng.random() < _PRODUCTION_SHARE and (bag := _in_production(case, builder, rng))]
    lowest: dict[Row, int] = {}
    for bag in bags:
        for row in bag.rows:
            lowest[row] = min(bag.risk, lowest.get(row, 4))
    trimmed = []
    for bag in bags:
        # A row that also occurs in a milder call is not what earned this label.
        rows = tuple(row for row in bag.rows if lowest[row] == bag.risk) or bag.rows
        if bag.risk == 0:
            trimmed += [bag._replace(rows=(row,)) for row in rows]
        elif len(rows) <= _LARGEST_BAG:
            trimmed.append(bag._replace(rows=rows))
    trimmed = list(dict.fromkeys(trimmed))
    rng.shuffle(trimmed)
    seen: Counter[tuple[Row, int]] = Counter()
    kept = []
    for bag in trimmed:
        start = bag.rows[0][: len(builder.prefix) + _ALIKE_TOKENS], bag.risk
        seen[start] += 1
        if bag.risk > 1 or seen[start] <= _MOST_ALIKE:
            kept.append(bag)
    return kept


def _in_production(case: Case, builder: RowBuilder, rng: random.Random) -> Bag | None:
    """Teach the `production` mark by the rubric: a read stays a read, and a shared change is at least high."""
    if case.risk not in (0, 2) or (case.risk == 0 and rng.random() > 0.3):
        return None
    plain, marked = bag_of(case, builder), bag_of(case, builder, production=True)
    if not plain or not marked or len(plain.rows) > 1:
        return None
    rows = tuple(row for row in marked.rows if row not in plain.rows)
    return marked._replace(rows=rows, risk=3, needs_approval=1.0) if case.risk else marked._replace(rows=rows)
