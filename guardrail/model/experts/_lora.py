"""Fit a LoRA on cached trunk features. It is done in numpy, so that teaching and routing need no torch."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._local import RANK, SCALE, Floats, LocalModel, Lora, Pass
from .._questions import APPROVAL, DESTRUCTIVE, MARKERS, RISK

Parameters = Sequence[NDArray[Any]]
_SMOOTHING = 0.02


def adam(start: Parameters, gradients: Callable[[Parameters], Parameters], *, steps: int, rate: float) -> Parameters:
    """The rate falls to zero in a straight line."""
    values = [np.array(value) for value in start]
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    for step in range(1, steps + 1):
        size = rate * (1 - (step - 1) / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.8**step)
        for value, mean, square, gradient in zip(values, means, squares, gradients(values), strict=True):
            mean += 0.2 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            value -= size * mean / (np.sqrt(square) + 1e-8)
    return values


class Lesson(NamedTuple):
    """A label, and the rows of which the gravest has to account for it."""

    passes: Sequence[Pass]
    targets: Floats  # For each marker. A question's add up to its weight in the loss.
    offset: Floats | float = 0  # Added to the logits, as it will be in use.


class Schedule(NamedTuple):
    steps: int
    rate: float
    penalty: float  # On the delta's size, so that the expert strays no further than it must.
    batch: int = 32


def targets_of(risk: int | None, destructive: bool | None, needs_approval: bool | None) -> Floats:
    """An answer that is not given follows from the risk where the rubric says so, and is otherwise not taught."""
    targets = np.zeros(MARKERS, np.float32)
    if destructive is None and risk in (0, 1):
        destructive = False
    if needs_approval is None and risk not in (None, 2):
        needs_approval = risk in (3, 4)
    for options, answer in ((DESTRUCTIVE, destructive), (APPROVAL, needs_approval), (RISK, risk)):
        if answer is not None:
            targets[options] = _SMOOTHING / len(targets[options])
            targets[options.start + answer] += 1 - _SMOOTHING
    return targets


def fit_lora(model: LocalModel, lessons: Sequence[Lesson], schedule: Schedule) -> Lora:
    random = np.random.default_rng(0)
    share = model.manifest.ngram_share
    scales = 1 / np.repeat(np.array(model.manifest.temperatures, np.float32), (2, 2, 5))
    inner_width, width = model.widths

    def gradients(values: Parameters) -> Parameters:
        a, b = values
        batch = [lessons[place] for place in random.permutation(len(lessons))[: schedule.batch]]
        passes = [one for lesson in batch for one in lesson.passes]
        inner = np.concatenate([one.block.inner[1:] for one in passes])
        low = inner @ a
        delta = low @ b * np.float32(SCALE)
        logits, slopes = model.tail.differentiate(np.concatenate([one.block.summed[1:] for one in passes]) + delta)
        rest = np.array([share * one.ngrams + lesson.offset for lesson in batch for one in lesson.passes])
        errors = _errors(((1 - share) * logits.reshape(-1, MARKERS) + rest) * scales, batch)
        slopes *= (errors * scales * np.float32((1 - share) / len(batch))).reshape(-1, 1)
        slopes = (slopes + delta * np.float32(schedule.penalty / len(delta))) * np.float32(SCALE)
        return inner.T @ (slopes @ b.T), low.T @ slopes

    start = random.normal(0, inner_width**-0.5, (inner_width, RANK)).astype(np.float32), np.zeros((RANK, width), "f")
    return Lora(*adam(start, gradients, steps=schedule.steps, rate=schedule.rate))


def _errors(logits: Floats, lessons: Sequence[Lesson]) -> Floats:
    """The cross-entropy's gradient at the logits, for each question on each lesson's gravest row."""
    errors = np.zeros_like(logits)
    ends = np.cumsum([len(lesson.passes) for lesson in lessons])
    for options in (DESTRUCTIVE, APPROVAL, RISK):
        shares = np.exp(logits[:, options] - logits[:, options].max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        levels = shares @ np.arange(shares.shape[1])
        gravest = [end - len(part) + part.argmax() for end, part in zip(ends, np.split(levels, ends[:-1]), strict=True)]
        targets = np.array([lesson.targets[options] for lesson in lessons])
        errors[gravest, options] = shares[gravest] * targets.sum(axis=1, keepdims=True) - targets
    return errors
