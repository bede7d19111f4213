"""Features and labels, frozen and tied to each other by row ids and digests."""

import functools
import hashlib
import itertools
import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field, TypeAdapter

from ..._types import Frozen, GuardrailError
from ...model import digest_of, frozen, read_file, seal, unseal, write_new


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
            raise GuardrailError("features: expected a matrix of finite floats, with at least one row.")
        if ids.shape != matrix.shape[:1] or ids.dtype.kind not in "iu" or ids.min() < 0 or len(set(ids)) < len(ids):
            raise GuardrailError("row_ids: expected a different whole number, zero or more, for each row.")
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
            raise GuardrailError(f"row {error} is not in the bank.") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        write_new(path, seal(self._about, self._tensors))

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, specification: str | None = None) -> Self:
        """With `specification`, a bank of another feature space is refused."""
        about, tensors, _ = unseal(read_file(path), TypeAdapter(_About), str(path))
        if tensors.keys() != {"features", "row_ids"}:
            raise GuardrailError(f"{path}: expected the tensors features and row_ids, not {', '.join(tensors)}.")
        if specification not in (None, about.specification):
            raise GuardrailError(f'{path}: its features are "{about.specification}", not "{specification}".')
        return cls(**tensors, specification=about.specification, provenance=about.provenance)


class DomainLabels:
    """The class of each row of a bank. Classes are numbered in sorted order, however the rows are ordered."""

    def __init__(self, bank: FeatureBank, names: Sequence[str]) -> None:
        if len(names) != len(bank.features):
            raise GuardrailError(f"domain labels: expected one for each of {len(bank.features)} rows.")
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
            raise GuardrailError("utilities: expected at least one expert, and each named once.")


def checked(name: str, values: ArrayLike, *shape: int) -> NDArray[np.float64]:
    array = frozen(values, np.float64)
    if array.shape != shape or not np.isfinite(array).all():
        raise GuardrailError(f"{name}: expected finite numbers in the shape {shape}, not {array.shape}.")
    return array


def utilities_for(bank: FeatureBank, labels: UtilityLabels, experts: Sequence[str] | None = None) -> NDArray[Any]:
    if not isinstance(labels, UtilityLabels):
        raise TypeError(f"expected UtilityLabels, not {type(labels).__name__}: a class is no measure of utility")
    if labels.bank_digest != bank.digest:
        raise GuardrailError("utilities: they were measured on another bank.")
    if experts is not None and labels.experts != tuple(experts):
        raise GuardrailError("utilities: their experts are not the heads', in the heads' order.")
    return labels.utilities


def partitions(bank: FeatureBank, **row_ids: Sequence[int]) -> list[list[int]]:
    """Each partition's places in the bank."""
    every = [row for rows in row_ids.values() for row in rows]
    if len(set(every)) < len(every) or not all(map(len, row_ids.values())):
        raise GuardrailError(f"{' and '.join(row_ids)}: each needs rows, and no row may be used twice.")
    return [bank.places(rows) for rows in row_ids.values()]


def split_by_group(groups: Sequence[str], shares: Sequence[float], *, seed: int = 0) -> list[list[int]]:
    """For each share, the indices of its rows. A group stays whole, and does not move as rows are added."""
    if not shares or min(shares) <= 0:
        raise GuardrailError("shares: expected numbers above zero.")
    ends = [end / sum(shares) for end in itertools.accumulate(shares)][:-1]
    parts: list[list[int]] = [[] for _ in shares]
    for index, group in enumerate(groups):
        point = int.from_bytes(hashlib.sha256(f"{seed}:{group}".encode()).digest()[:4]) / 2**32
        parts[sum(point >= end for end in ends)].append(index)
    return parts
