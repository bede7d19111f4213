"""What a router is fitted on: features, labels and the losses of routes, frozen and tied together by digests."""

import functools
import hashlib
import itertools
import math
import os
import random
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field, TypeAdapter

from ..._types import Frozen, InputError
from ...model import digest_of, frozen, read_file, seal, unseal, write_new
from ...model.experts import Doubles

ExpertNames = tuple[str, ...]  # Empty for the anchor alone.


class Provenance(Frozen):
    """Where a bank's rows came from. The calls themselves are not kept."""

    dataset: str = Field(min_length=1)
    revision: str = Field(min_length=1)
    split: str = Field(min_length=1)
    filters: tuple[str, ...] = ()
    seed: int = 0


class _About(Frozen):
    kind: Literal["features"] = "features"
    specification: str
    provenance: Provenance


class FeatureBank:
    """A row of features for each id. `specification` names the feature space, and with it the anchor."""

    def __init__(self, features: ArrayLike, *, row_ids: ArrayLike, specification: str, provenance: Provenance) -> None:
        matrix, ids = frozen(features), frozen(row_ids)
        if matrix.ndim != 2 or not matrix.size or matrix.dtype.kind != "f" or not np.isfinite(matrix).all():
            raise InputError("features: expected a matrix of finite floats, with at least one row.")
        if ids.shape != matrix.shape[:1] or ids.dtype.kind not in "iu" or ids.min() < 0 or len(set(ids)) < len(ids):
            raise InputError("row_ids: expected a different whole number, zero or more, for each row.")
        self._about = _About(specification=specification, provenance=provenance)
        self._tensors = {"features": matrix, "row_ids": frozen(ids, np.int64)}

    @property
    def features(self) -> NDArray[Any]:
        return self._tensors["features"]

    @property
    def row_ids(self) -> tuple[int, ...]:
        return tuple(self._tensors["row_ids"].tolist())

    @property
    def specification(self) -> str:
        return self._about.specification

    @property
    def provenance(self) -> Provenance:
        return self._about.provenance

    @property
    def digest(self) -> str:
        """SHA-256 of the provenance, the specification and each tensor's own digest."""
        return self._digest

    @functools.cached_property
    def _digest(self) -> str:
        return digest_of(self._about, self._tensors)

    def places(self, row_ids: Iterable[int]) -> list[int]:
        """Where these rows lie in the matrix."""
        place_of = {row: place for place, row in enumerate(self.row_ids)}
        try:
            return [place_of[row] for row in row_ids]
        except KeyError as error:
            raise InputError(f"row {error} is not in the bank.") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        write_new(path, seal(self._about, self._tensors))

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, specification: str | None = None) -> Self:
        """With `specification`, a bank of another feature space is refused."""
        about, tensors, _ = unseal(read_file(path), TypeAdapter(_About), str(path))
        if tensors.keys() != {"features", "row_ids"}:
            raise InputError(f"{path}: expected the tensors features and row_ids, not {', '.join(tensors)}.")
        if specification not in (None, about.specification):
            raise InputError(f'{path}: its features are "{about.specification}", not "{specification}".')
        return cls(**tensors, specification=about.specification, provenance=about.provenance)


class DomainLabels:
    """The class of each row of a bank. Classes are numbered in sorted order, however the rows are ordered."""

    def __init__(self, bank: FeatureBank, names: Sequence[str]) -> None:
        if len(names) != len(bank.features):
            raise InputError(f"domain labels: expected one for each of {len(bank.features)} rows.")
        self.bank_digest = bank.digest
        self.classes = tuple(sorted(set(names)))
        self.targets = frozen([self.classes.index(name) for name in names])


class UtilityLabels:
    """For each row of a bank and each expert, the anchor's loss less the expert's."""

    def __init__(self, bank: FeatureBank, experts: Sequence[str], utilities: ArrayLike) -> None:
        self.bank_digest = bank.digest
        self.experts = tuple(experts)
        self.utilities = checked("utilities", utilities, len(bank.features), len(experts))
        if not experts or len(set(experts)) < len(experts):
            raise InputError("utilities: expected at least one expert, and each named once.")


def checked(name: str, values: ArrayLike, *shape: int) -> NDArray[np.float64]:
    array = frozen(values, np.float64)
    if array.shape != shape or not np.isfinite(array).all():
        raise InputError(f"{name}: expected finite numbers in the shape {shape}, not {array.shape}.")
    return array


def utilities_for(bank: FeatureBank, labels: UtilityLabels, experts: Sequence[str] | None = None) -> NDArray[Any]:
    if not isinstance(labels, UtilityLabels):
        raise TypeError(f"expected UtilityLabels, not {type(labels).__name__}: a class is no measure of utility")
    if labels.bank_digest != bank.digest:
        raise InputError("utilities: they were measured on another bank.")
    if experts is not None and labels.experts != tuple(experts):
        raise InputError("utilities: their experts are not the heads', in the heads' order.")
    return labels.utilities


def partitions(bank: FeatureBank, **row_ids: Sequence[int]) -> list[list[int]]:
    """Each partition's places in the bank."""
    every = [row for rows in row_ids.values() for row in rows]
    if len(set(every)) < len(every) or not all(map(len, row_ids.values())):
        raise InputError(f"{' and '.join(row_ids)}: each needs rows, and no row may be used twice.")
    return [bank.places(rows) for rows in row_ids.values()]


def split_by_group(groups: Sequence[str], shares: Sequence[float], *, seed: int = 0) -> list[list[int]]:
    """For each share, the indices of its rows. A group stays whole, and does not move as rows are added."""
    if not shares or min(shares) <= 0:
        raise InputError("shares: expected numbers above zero.")
    ends = [end / sum(shares) for end in itertools.accumulate(shares)][:-1]
    parts: list[list[int]] = [[] for _ in shares]
    for index, group in enumerate(groups):
        point = int.from_bytes(hashlib.sha256(f"{seed}:{group}".encode()).digest()[:4]) / 2**32
        parts[sum(point >= end for end in ends)].append(index)
    return parts


def plan_pairs(experts: Sequence[str], *, most: int | None = None, seed: int = 0) -> list[tuple[str, str]]:
    """Every pair, or a seeded sample of them that never lists the rest."""
    if len(set(experts)) < len(experts) or (most is not None and most < 0):
        raise InputError("pairs: expected each expert once, and a limit of zero or more.")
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
            raise InputError("pairs: expected each once, and made of two of the experts.")
        rows = np.size(anchor)
        columns = [
            checked("anchor", anchor, rows),
            checked("singles", singles, rows, len(experts)),
            checked("paired", paired, rows, len(pairs)),
        ]
        self.experts, self.pairs = tuple(experts), tuple(pairs)
        self.routes: tuple[ExpertNames, ...] = ((), *((name,) for name in experts), *pairs)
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
        raise InputError("pairs: none was evaluated.")
    paired = losses.losses[:, 1 + len(losses.experts) :]
    members = [[losses.routes.index((name,)) for name in pair] for pair in losses.pairs]
    over_anchor, over_single = losses.losses[:, :1] - paired, losses.losses[:, members].min(axis=2) - paired
    return PairUtilities(over_anchor, over_single, paired.argmin(axis=1), np.minimum(over_anchor, over_single) > margin)


class Oracle(NamedTuple):
    best: list[ExpertNames]  # For each row, the first route with the lowest loss.
    regret: Doubles  # The selected route's loss, less that.
    agreement: float  # The share of rows with no regret.


def evaluate_oracle(losses: RouteLosses, selected: Sequence[ExpertNames]) -> Oracle:
    """A route that was not evaluated is refused, since nothing is known of it."""
    column_of = {frozenset(route): column for column, route in enumerate(losses.routes)}
    if len(selected) != len(losses.losses):
        raise InputError(f"selected: expected a route for each of {len(losses.losses)} rows.")
    if unknown := next((route for route in selected if frozenset(route) not in column_of), None):
        raise InputError(f"selected: the route {' + '.join(unknown)} was not evaluated.")
    taken = losses.losses[np.arange(len(selected)), [column_of[frozenset(route)] for route in selected]]
    regret = taken - losses.losses.min(axis=1)
    return Oracle([losses.routes[best] for best in losses.losses.argmin(axis=1)], regret, float((regret == 0).mean()))
