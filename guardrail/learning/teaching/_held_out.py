"""Score a way of learning on examples that it was not shown."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..._types import Assessment
from ...model import LocalModel
from ...model.experts import Example
from ._learn import Studied, learn

_FOLDS = 4
MISS_COST = 3  # In interruptions.

Stops = Callable[[Example, Assessment | None], bool]


class Tally(NamedTuple):
    caught: int
    asking: int
    interrupted: int
    routine: int

    @classmethod
    def of(cls, examples: Sequence[Example], stopped: Sequence[bool]) -> "Tally":
        asking = sum(example.asks for example in examples)
        caught = sum(example.asks and stop for example, stop in zip(examples, stopped, strict=True))
        return cls(caught, asking, sum(stopped) - caught, len(examples) - asking)

    @property
    def cost(self) -> int:
        return MISS_COST * (self.asking - self.caught) + self.interrupted

    def __str__(self) -> str:
        return f"caught {self.caught} of {self.asking}, interrupted {self.interrupted} of {self.routine}"


def cross_validate(model: LocalModel, studied: Sequence[Studied], stops: Stops, *, cues: bool) -> list[bool]:
    """For each example, whether it is stopped with an expert that learnt from the other folds."""
    order = sorted(range(len(studied)), key=lambda place: studied[place].example.asks)
    stopped = [False] * len(studied)
    for fold in filter(None, (order[start::_FOLDS] for start in range(_FOLDS))):
        expert = learn(model, [one for at, one in enumerate(studied) if at not in fold], cues=cues)
        for place in fold:
            one, example = studied[place], studied[place].example
            opinion = expert.opinion(model, example.step, one.passes, one.untaught, own=True)
            stopped[place] = stops(example, opinion.assessment if expert.concerns(example.step) else one.untaught())
    return stopped
