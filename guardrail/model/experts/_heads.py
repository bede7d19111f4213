"""Router heads: one frozen affine score for each expert, against an anchor whose score is zero."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._types import ModelError
from .._sealed import Tensors, frozen

Doubles = NDArray[np.float64]
PARTS = ("weights", "intercepts", "temperatures", "thresholds")


@dataclass(frozen=True, kw_only=True, eq=False)
class RouterHeads:
    """Heads can be appended, which gives a new object. None can be changed or moved."""

    experts: tuple[str, ...]
    specification: str  # Of the features that they read.
    weights: NDArray[Any]  # A row for each expert.
    intercepts: NDArray[Any]
    temperatures: Doubles
    thresholds: Doubles

    def __post_init__(self) -> None:
        object.__setattr__(self, "experts", tuple(self.experts))
        for part in PARTS:
            object.__setattr__(self, part, values := frozen(getattr(self, part)))
            if values.ndim != 1 + (part == "weights") or len(values) != len(self.experts):
                raise ModelError(f"router heads: expected {part} for each of {len(self.experts)} experts.")
            if not np.isfinite(values).all():
                raise ModelError(f"router heads: the {part} are not finite as {values.dtype}.")
        if len(set(self.experts)) < len(self.experts) or (self.temperatures <= 0).any():
            raise ModelError("router heads: expected one head an expert, and temperatures above zero.")

    @property
    def tensors(self) -> Tensors:
        return {part: getattr(self, part) for part in PARTS}

    def append(self, other: Self) -> Self:
        if (other.specification, other.weights.shape[1]) != (self.specification, self.weights.shape[1]):
            raise ModelError("router heads: the new ones read other features.")
        joined = {part: np.concatenate([getattr(self, part), getattr(other, part)]) for part in PARTS}
        return type(self)(experts=self.experts + other.experts, specification=self.specification, **joined)

    def only(self, experts: Sequence[str]) -> Self:
        if missing := set(experts).difference(self.experts):
            raise ModelError(f'router heads: there is none for "{min(missing)}".')
        places = [self.experts.index(name) for name in experts]
        parts = {part: getattr(self, part)[places] for part in PARTS}
        return type(self)(experts=tuple(experts), specification=self.specification, **parts)

    def scores(self, features: ArrayLike) -> Doubles:
        """A column for each expert: the utility that its head predicts, over its temperature."""
        return np.asarray((np.asarray(features, np.float64) @ self.weights.T + self.intercepts) / self.temperatures)

    def margins(self, features: ArrayLike) -> Doubles:
        """Above zero where an expert is active."""
        return self.scores(features) - self.thresholds

    def select(self, features: ArrayLike, *, most: int = 1) -> list[tuple[str, ...]]:
        """For each row, the most active experts. A tie goes to the anchor, and then to the older head."""
        return [
            tuple(self.experts[place] for place in np.argsort(-row, kind="stable")[:most] if row[place] > 0)
            for row in np.atleast_2d(self.margins(features))
        ]


@dataclass(frozen=True, kw_only=True, eq=False)
class MixtureHead:
    """Says how much of a pair's delta comes from its first expert. It has no say in which pair is selected."""

    pairs: tuple[tuple[str, str], ...]
    weights: NDArray[Any]  # A row for each pair.
    intercepts: NDArray[Any]

    def shares(self, selected: Sequence[str], features: ArrayLike) -> list[float] | None:
        """In the order of `selected`, or None if it is not a pair that the head was fitted for."""
        for place, pair in enumerate(self.pairs):
            if sorted(pair) == sorted(selected):
                first = float(np.clip(np.asarray(features) @ self.weights[place] + self.intercepts[place], 0, 1))
                return [first if name == pair[0] else 1 - first for name in selected]
        return None
