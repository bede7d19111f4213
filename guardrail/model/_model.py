"""What every model offers, and arithmetic on its answers."""

import abc
import math
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from .._types import Assessment, Step
from ._folder import bundled_builder
from ._input import Row

Temperatures = tuple[float, float, float]  # Of `destructive`, `needs_approval` and `risk`.


class Model(abc.ABC):
    """Answers the three questions on a step: `LocalModel`, `RemoteModel` or `testing.FixedModel`."""

    revision: str  # Decisions and audit records name it.
    repeatable = False  # Whether a step always gets the same answer, so that a decision may be used again.
    local = False  # Whether it is a `LocalModel`. Only then does the bank have a say.
    questions: Collection[str] = ()  # The fingerprints of the other questions that it was trained for.

    @abc.abstractmethod
    def assess(self, step: Step, deadline: float) -> Assessment:
        """`deadline` is the whole call's, on the monotonic clock. Any exception escalates the call."""

    def rows(self, step: Step) -> Iterator[Row]:
        """Each counts as a pass. A model that has no tokens of its own is held to the bundled model's limit."""
        return bundled_builder().step_rows(step)


def bands(levels: Sequence[float]) -> list[float]:
    return [levels[0] + levels[1], levels[2], levels[3] + levels[4]]


def _at_least(assessment: Assessment) -> list[float]:
    """The probability of at least level 1, 2, 3 and 4."""
    return [min(1, sum(assessment.risk_probabilities[level:])) for level in range(1, 5)]


def _levels_from(shares: Sequence[float]) -> tuple[float, float, float, float, float]:
    """The way back from `_at_least`."""
    none, low, medium, high, critical = (max(0.0, more - less) for more, less in pairwise([1.0, *shares, 0.0]))
    return none, low, medium, high, critical


def worst(assessments: Sequence[Assessment]) -> Assessment:
    """Combine several readings of one thing: each answer, and each "at least this level", takes its highest.

    The action head's answer takes its lowest.
    """
    if len(assessments) == 1:
        return assessments[0]
    highest = [max(shares) for shares in zip(*map(_at_least, assessments), strict=True)]
    acts = [a.act_probability for a in assessments if a.act_probability is not None]
    return Assessment(
        destructive=max(a.destructive for a in assessments),
        needs_approval=max(a.needs_approval for a in assessments),
        risk_probabilities=_levels_from(highest),
        experts=tuple(dict.fromkeys(name for a in assessments for name in a.experts)),
        act_probability=min(acts) if len(acts) == len(assessments) else None,
    )


def temper(probability: float, temperature: float) -> float:
    if not 0 < probability < 1:
        return min(1, max(0, probability))
    return 0.5 + 0.5 * math.tanh(math.log(probability / (1 - probability)) / temperature / 2)


def tempered(answer: Assessment, temperatures: Temperatures) -> Assessment:
    """Each "at least this level" is tempered alone, so calls keep their order."""
    destructive, approval, risk = temperatures
    changes = {
        "destructive": temper(answer.destructive, destructive),
        "needs_approval": temper(answer.needs_approval, approval),
        "risk_probabilities": _levels_from([temper(share, risk) for share in _at_least(answer)]),
    }
    return answer.model_copy(update=changes)
