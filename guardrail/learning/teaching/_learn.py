"""From the examples of one scope to an expert."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._types import Assessment
from ...model import APPROVAL, DESTRUCTIVE, MARKERS, RISK, Floats, LocalModel, Pass, worst
from ...model.experts import (
    Example,
    Familiar,
    Guess,
    Slots,
    TaughtExpert,
    Teaching,
    log_odds_of_asking,
    share_asking,
    slots_of,
)
from .._lora import Lesson, Schedule, fit_lora, targets_of
from ._guesses import weigh

_SCHEDULE = Schedule(steps=40, rate=0.015, penalty=0.0003)
_SCHEDULE_WITHOUT_CUES = Schedule(steps=120, rate=0.01, penalty=0.0003)


class Studied(NamedTuple):
    """An example, with what the trunk makes of it."""

    example: Example
    passes: list[Pass]
    slots: list[Slots]
    anchor: Assessment

    def untaught(self) -> Assessment | None:
        return self.anchor if self.example.step.language == "en" else None


def study(model: LocalModel, example: Example) -> Studied:
    passes = [model.recent(row) for row in model.rows(example.step)]
    anchor = worst([model.calibrated(model.finish(one)) for one in passes])
    return Studied(example, passes, slots_of(example.step), anchor)


def learn(model: LocalModel, studied: Sequence[Studied], *, cues: bool = True) -> TaughtExpert:
    guesses = weigh([one.slots[0] for one in studied], [one.example.asks for one in studied]) if cues else ()
    trusted = [one for one in studied if not goes_against(guesses, one)]
    odds = np.array([log_odds_of_asking(guesses, one.slots) for one in trusted], np.float32)
    lean = _lean([one.example for one in studied], [one.example for one in trusted]) * np.float32(cues)
    shift, lean = _offsets(model, trusted, odds, lean)
    lessons = [
        Lesson(one.passes, _targets(one.example), shift + lean * z) for one, z in zip(trusted, odds, strict=True)
    ]
    routine = [one for one in trusted if not one.example.asks]
    every = [one.slots[0] for one in studied]
    teaching = Teaching(
        examples=tuple(one.example for one in studied),
        guesses=guesses,
        shift=tuple(shift.tolist()),
        lean=tuple(lean.tolist()),
        familiar=Familiar.of(every, [r.slots[0] for r in routine], [r.anchor for r in routine]) if routine else None,
    )
    schedule = _SCHEDULE if cues else _SCHEDULE_WITHOUT_CUES
    schedule = schedule._replace(steps=max(schedule.steps, len(lessons) // 4))
    return TaughtExpert(teaching, fit_lora(model, lessons, schedule))


def goes_against(guesses: Sequence[Guess], one: Studied) -> bool:
    """Whether its label is more likely a slip than the guesses are wrong."""
    return bool(guesses) and abs(share_asking(guesses, one.slots[:1]) - one.example.asks) > 0.8


def _targets(example: Example) -> Floats:
    return targets_of(example.risk, example.destructive, example.asks)


def _offsets(model: LocalModel, trusted: Sequence[Studied], odds: Floats, lean: Floats) -> tuple[Floats, Floats]:
    """Make up on average for where the anchor stands. No LoRA reaches the n-gram part of its logits."""
    shift, lean = np.zeros(MARKERS, np.float32), lean.copy()
    targets = np.array([_targets(one.example) for one in trusted])
    anchor = np.array([model.logits(model.finish(one.passes[-1])) for one in trusted])
    for options, temperature in zip((DESTRUCTIVE, APPROVAL, RISK), model.manifest.temperatures, strict=True):
        if (given := targets[:, options].any(axis=1)).any():
            gaps, z = np.log(targets[given, options]) * temperature - anchor[given, options], odds[given]
            slope = (z - z.mean()) @ gaps / (len(z) * z.var() + 1)
            # Steeper where the anchor has it backwards.
            if (slope - slope.mean() - lean[options]) @ (lean[options] - lean[options].mean()) > 0:
                lean[options] = slope
            shift[options] = gaps.mean(axis=0) - lean[options] * z.mean()
    return shift, lean


def _lean(examples: Sequence[Example], trusted: Sequence[Example]) -> Floats:
    """Half the way from the logits of a routine example to those of one that asks."""
    lean = np.zeros(MARKERS, np.float32)
    sides = [
        [e for e in trusted if e.asks == side] or [e for e in examples if e.asks == side] for side in (False, True)
    ]
    if not all(sides):
        return lean
    routine, asking = (np.sum([_targets(example) for example in side], axis=0) for side in sides)
    for options in (DESTRUCTIVE, APPROVAL, RISK):
        if routine[options].any() and asking[options].any():
            lean[options] = (
                np.log(asking[options] / routine[options] * routine[options].sum() / asking[options].sum()) / 2
            )
    return lean
