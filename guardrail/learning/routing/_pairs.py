"""Compare routes by their measured losses. Nothing here runs an expert."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._types import GuardrailError
from ...model.experts import Doubles
from ._banks import checked

Route = tuple[str, ...]  # Empty for the anchor alone.


def plan_pairs(experts: Sequence[str], *, most: int | None = None, seed: int = 0) -> list[tuple[str, str]]:
    """Every pair, or a seeded sample of them that never lists the rest."""
    if len(set(experts)) < len(experts) or (most is not None and most < 0):
        raise GuardrailError("pairs: expected each expert once, and a limit of zero or more.")
    numbers = range(math.comb(len(experts), 2))
    chosen = numbers if most is None or most >= len(numbers) else random.Random(seed).sample(numbers, most)
    # Pair number n is the (n - C(j, 2))th of those whose second expert is j.
    seconds = ((number, (1 + math.isqrt(1 + 8 * number)) // 2) for number in chosen)
    return [(experts[i], experts[j]) for i, j in sorted((number - math.comb(j, 2), j) for number, j in seconds)]


class RouteLosses:
    """A column for each route: the anchor, then each expert, then each pair that was evaluated."""

    def __init__(
        self,
        experts: Sequence[str],
        pairs: Sequence[tuple[str, str]],
        *,
        anchor: ArrayLike,
        singles: ArrayLike,
        paired: ArrayLike,
    ) -> None:
        if len(set(map(frozenset, pairs))) < len(pairs) or any(len({*pair} & {*experts}) != 2 for pair in pairs):
            raise GuardrailError("pairs: expected each once, and made of two of the experts.")
        rows = np.size(anchor)
        columns = [
            checked("anchor", anchor, rows),
            checked("singles", singles, rows, len(experts)),
            checked("paired", paired, rows, len(pairs)),
        ]
        self.experts, self.pairs = tuple(experts), tuple(pairs)
        self.routes: tuple[Route, ...] = ((), *((name,) for name in experts), *pairs)
        self.losses = checked("losses", np.column_stack(columns), rows, len(self.routes))

    @property
    def utilities(self) -> Doubles:
        """Of each single expert."""
        return self.losses[:, :1] - self.losses[:, 1 : 1 + len(self.experts)]


class PairUtilities(NamedTuple):
    over_anchor: Doubles  # A column for each pair.
    over_best_single: Doubles  # Over the better of the pair's own two experts.
    best_pair: NDArray[np.intp]  # For each row; the first of equals.
    improves: NDArray[np.bool_]  # Where a pair beats the anchor and both of its experts by more than the margin.


def pair_utilities(losses: RouteLosses, *, margin: float = 0) -> PairUtilities:
    if not losses.pairs:
        raise GuardrailError("pairs: none was evaluated.")
    paired = losses.losses[:, 1 + len(losses.experts) :]
    members = [[losses.routes.index((name,)) for name in pair] for pair in losses.pairs]
    over_anchor, over_single = losses.losses[:, :1] - paired, losses.losses[:, members].min(axis=2) - paired
    return PairUtilities(over_anchor, over_single, paired.argmin(axis=1), np.minimum(over_anchor, over_single) > margin)


class Oracle(NamedTuple):
    best: list[Route]  # For each row, the first route with the lowest loss.
    regret: Doubles  # The selected route's loss, less that.
    agreement: float  # The share of rows with no regret.


def evaluate_oracle(losses: RouteLosses, selected: Sequence[Route]) -> Oracle:
    """A route that was not evaluated is refused, since nothing is known of it."""
    column_of = {frozenset(route): column for column, route in enumerate(losses.routes)}
    if len(selected) != len(losses.losses):
        raise GuardrailError(f"selected: expected a route for each of {len(losses.losses)} rows.")
    if unknown := next((route for route in selected if frozenset(route) not in column_of), None):
        raise GuardrailError(f"selected: the route {' + '.join(unknown)} was not evaluated.")
    taken = losses.losses[np.arange(len(selected)), [column_of[frozenset(route)] for route in selected]]
    regret = taken - losses.losses.min(axis=1)
    return Oracle([losses.routes[best] for best in losses.losses.argmin(axis=1)], regret, float((regret == 0).mean()))
