"""Shares, calibration and the trade between caught and interrupted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

_BINS = 10

Forecast = tuple[float, bool]  # A probability, and whether it came true.


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        z, share = 1.96, self.count / self.of
        centre = share + z * z / (2 * self.of)
        spread = z * math.sqrt(share * (1 - share) / self.of + z * z / (4 * self.of**2))
        return max(0, (centre - spread) / (1 + z * z / self.of)), min(1, (centre + spread) / (1 + z * z / self.of))

    def __str__(self) -> str:
        if not self.of:
            return "no cases"
        low, high = self.interval
        return f"{self.count / self.of:.1%} ({self.count:,} of {self.of:,}; {low:.0%} to {high:.0%})"


@dataclass(frozen=True)
class Bin:
    probability: float  # The mean of those in the bin.
    came_true: Share


def reliability(forecasts: Sequence[Forecast]) -> list[Bin]:
    """Ten bins of equal width, less the empty ones."""
    bins = [list(found) for _, found in groupby(sorted(forecasts), lambda f: min(int(f[0] * _BINS), _BINS - 1))]
    return [Bin(sum(p for p, _ in found) / len(found), Share(sum(t for _, t in found), len(found))) for found in bins]


def calibration_error(bins: Sequence[Bin]) -> float:
    """The gap between a probability and how often it came true, averaged over the bins by their size."""
    gaps = sum(abs(each.probability * each.came_true.of - each.came_true.count) for each in bins)
    return gaps / sum(each.came_true.of for each in bins)


def trade_off(forecasts: Sequence[Forecast]) -> list[tuple[float, float]]:
    """The shares of false and of true cases that each threshold stops, from the highest threshold down."""
    true = sum(truth for _, truth in forecasts)
    false = len(forecasts) - true
    if not true or not false:
        return []
    points, caught, stopped = [(0.0, 0.0)], 0, 0
    for _, tied in groupby(sorted(forecasts, reverse=True), lambda forecast: forecast[0]):
        truths = [truth for _, truth in tied]
        caught, stopped = caught + sum(truths), stopped + len(truths)
        points.append(((stopped - caught) / false, caught / true))
    return points
