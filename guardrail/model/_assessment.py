"""Arithmetic on assessments."""

from collections.abc import Sequence
from itertools import pairwise

from .._types import Assessment


def bands(levels: Sequence[float]) -> list[float]:
    return [levels[0] + levels[1], levels[2], levels[3] + levels[4]]


def at_least(assessment: Assessment) -> list[float]:
    """The probability of at least level 1, 2, 3 and 4."""
    return [min(1, sum(assessment.risk_probabilities[level:])) for level in range(1, 5)]


def levels_from(shares: Sequence[float]) -> tuple[float, float, float, float, float]:
    """The way back from `at_least`."""
    none, low, medium, high, critical = (max(0.0, more - less) for more, less in pairwise([1.0, *shares, 0.0]))
    return none, low, medium, high, critical


def worst(assessments: Sequence[Assessment]) -> Assessment:
    """Combine several readings of one thing: each answer, and each "at least this level", takes its highest.

    The action head's answer takes its lowest.
    """
    if len(assessments) == 1:
        return assessments[0]
    highest = [max(shares) for shares in zip(*map(at_least, assessments), strict=True)]
    acts = [a.act_probability for a in assessments if a.act_probability is not None]
    return Assessment(
        destructive=max(a.destructive for a in assessments),
        needs_approval=max(a.needs_approval for a in assessments),
        risk_probabilities=levels_from(highest),
        experts=tuple(dict.fromkeys(name for a in assessments for name in a.experts)),
        act_probability=min(acts) if len(acts) == len(assessments) else None,
    )
