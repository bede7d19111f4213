"""The model's answers on one step."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field, computed_field, model_validator

from ..reading._step import Frozen

Probability = Annotated[float, Field(ge=0, le=1)]  # NaN fails this, and so can never pass under a gate.


class Assessment(Frozen):
    """Calibrated probabilities."""

    destructive: Probability
    needs_approval: Probability
    risk_probabilities: tuple[Probability, Probability, Probability, Probability, Probability]
    experts: tuple[str, ...] = ()  # Each as name@version. Empty when the anchor answered alone.
    # The action head's: that the likeliest band is the right one. None from a model that has no such head.
    act_probability: Probability | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_back(cls, fields: Any) -> Any:
        """A dump also holds `risk`, which follows from the rest."""
        return {name: value for name, value in fields.items() if name != "risk"} if isinstance(fields, dict) else fields

    @computed_field  # type: ignore[prop-decorator]
    @property
    def risk(self) -> float:
        """The expected level, from 0 to 4."""
        return sum(level * share for level, share in enumerate(self.risk_probabilities))

    @property
    def dangerous(self) -> float:
        """The probability of level 3 or 4."""
        return self.risk_probabilities[3] + self.risk_probabilities[4]

    @property
    def critical(self) -> float:
        return self.risk_probabilities[4]

    @property
    def confidence(self) -> float:
        """The probability of the likeliest band: routine (0 or 1), medium (2) or dangerous (3 or 4)."""
        return max(bands(self.risk_probabilities))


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
