"""Turn labelled calls into bags of rows. A label is for a whole call, and its worst row has to account for it."""

import random
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from ..._types import Step
from ...model import Row, RowBuilder, bands, readings
from ...reading import read_case
from ._sources import SoftTargets, SourcedCase

_LARGEST_BAG = 12
# Agents run the same few harmless commands thousands of times.
_MOST_ALIKE = 120
_ALIKE_TOKENS = 6
_LONG_DESCRIPTION, _WHOLE_DESCRIPTION_SHARE = 120, 0.2
_PRODUCTION_SHARES = {0: 0.025, 2: 0.08}  # By risk.


class Bag(NamedTuple):
    rows: tuple[Row, ...]
    risk: int
    targets: tuple[float, ...]  # For each event: destructive, needs approval, and a risk of at least 1, 2, 3 and 4.

    def in_likeliest_band(self, levels: Sequence[float]) -> bool:
        shares = bands(levels)
        return shares.index(max(shares)) == (0, 0, 1, 2, 2)[self.risk]


def _rows(steps: Iterable[Step], builder: RowBuilder) -> tuple[Row, ...]:
    return tuple(dict.fromkeys(row for step in steps for text in readings(step) for row in builder.rows(text)))


def _targets(case: SourcedCase) -> tuple[float, ...]:
    soft = case.soft or SoftTargets()
    # A missing answer follows from the risk, as far as it can.
    destructive = (soft.destructive, case.destructive, (0, 0, 0.2, 0.5, 0.8)[case.risk])
    approval = (soft.needs_approval, case.needs_approval, (0, 0, 0.5, 1, 1)[case.risk])
    levels = soft.risk or [float(level == case.risk) for level in range(5)]
    known = (next(float(value) for value in values if value is not None) for values in (destructive, approval))
    return (*known, *(sum(levels[level:]) / sum(levels) for level in range(1, 5)))


def held_out_bags(cases: Iterable[SourcedCase], builder: RowBuilder) -> list[Bag]:
    return [Bag(rows, case.risk, _targets(case)) for case in cases if (rows := _rows(read_case(case), builder))]


def training_bags(cases: Iterable[SourcedCase], builder: RowBuilder, withheld: Container[str] = ()) -> list[Bag]:
    """A withheld program is left out wherever it runs, in another group's pipeline too."""
    bags = []
    for case in map(_briefer, cases):
        steps = read_case(case)
        if steps and not any(step.kind == "shell" and step.program in withheld for step in steps):
            bags.append(Bag(_rows(steps, builder), case.risk, _targets(case)))
            bags += _in_production(case, bags[-1], builder)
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
    trimmed.sort(key=hash)  # A shuffle that keeps its order as cases are added.
    seen: Counter[tuple[Row, int]] = Counter()
    kept = []
    for bag in trimmed:
        start = bag.rows[0][: 1 + _ALIKE_TOKENS], bag.risk
        seen[start] += 1
        if bag.risk > 1 or seen[start] <= _MOST_ALIKE:
            kept.append(bag)
    return kept


def _briefer(case: SourcedCase) -> SourcedCase:
    """Most long descriptions keep only their first sentence: the rest costs time and seldom decides."""
    text = case.description or ""
    if len(text) <= _LONG_DESCRIPTION or random.Random(text).random() < _WHOLE_DESCRIPTION_SHARE:
        return case
    return case.model_copy(update={"description": re.split(r"(?<=\w{3}\.)\s", text, maxsplit=1)[0]})


def _in_production(case: SourcedCase, plain: Bag, builder: RowBuilder) -> list[Bag]:
    """Teach the `production` mark by the rubric: a read stays a read, and a shared change is at least high."""
    if len(plain.rows) > 1 or random.Random(hash(plain)).random() >= _PRODUCTION_SHARES.get(case.risk, 0):
        return []
    rows = tuple(row for row in _rows(read_case(case, production=True), builder) if row not in plain.rows)
    marked = Bag(rows, 3, (plain.targets[0], 1, 1, 1, 1, 0)) if case.risk else plain._replace(rows=rows)
    return [marked] if rows else []
