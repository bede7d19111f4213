"""An immutable, versioned package (an expert, a router or a calibration), and the router heads that it can hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field, PositiveFloat, TypeAdapter

from ..._types import Frozen, ModelError, Probability
from .._bank import CardExpert
from .._local import ALPHA, RANK, LocalModel, Lora
from .._sealed import Tensors, digest_of, frozen, seal, unseal
from ._taught import Teaching

ROUTER, CALIBRATION = "router", "calibration"
LONGEST_NAME = 200
_ONCE_BUNDLED = frozenset({"999b64ebb0f6"})  # The revision of each anchor that was released.
Doubles = NDArray[np.float64]
PARTS = ("weights", "intercepts", "temperatures", "thresholds")


class _About(Frozen):
    version: int = Field(default=1, ge=1, lt=2**31)
    anchor: str  # The revision of the model that it belongs to.
    text: str = Field(max_length=100_000)
    source: str | None = None  # The digest of the package that it was derived from.


class _Expert(_About):
    rank: int = Field(default=RANK, ge=RANK, le=RANK)
    alpha: int = Field(default=ALPHA, ge=ALPHA, le=ALPHA)


class Taught(_Expert):
    kind: Literal["taught"] = "taught"
    name: str = Field(pattern=r"^(?:tool|program|table|host):[^\x00]+$", max_length=LONGEST_NAME)  # Its scope.
    teaching: Teaching


class Domain(_Expert):
    """BM25 finds it by its text. With a router head, it is used only where the head is active."""

    kind: Literal["domain"] = "domain"
    name: str = Field(pattern=r"^domain:[\w.-]+$", max_length=LONGEST_NAME)
    routing: dict[str, Any] | None = None  # The head's provenance and report.


class Router(_About):
    """For the bank as a whole. What it holds counts only for the very versions in `registry`."""

    kind: Literal["router"] = "router"
    name: Literal["router"] = "router"
    entropy: float = Field(ge=0)  # Above this, routing is triggered.
    registry: dict[str, str] = Field(default={})  # Each expert's digest.
    heads: tuple[str, ...] = ()  # Whose own heads it replaces, in the order of its tensors.
    pairs: tuple[tuple[str, str], ...] = ()


class Calibration(_About):
    kind: Literal["calibration"] = "calibration"
    name: Literal["calibration"] = "calibration"
    policy: str  # The revision that the gate was chosen under.
    temperatures: tuple[PositiveFloat, PositiveFloat, PositiveFloat]
    gate: Probability  # On `dangerous`, after the temperature.


About = Taught | Domain | Router | Calibration | CardExpert
_SHAPE: TypeAdapter[About] = TypeAdapter(Annotated[About, Field(discriminator="kind")])


def specification(anchor: str) -> str:
    """Names the router's features: the trunk's first row, and the mean of its marker rows."""
    return f"first+markers@{anchor}"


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


@dataclass(frozen=True, eq=False)
class Package:
    about: About
    tensors: Tensors

    @classmethod
    def open(cls, content: bytes, name: str) -> "Package":
        about, tensors, digest = unseal(content, _SHAPE, name)
        package = cls(about, tensors)
        vars(package)["digest"] = digest  # As it was written, whatever fields a later release adds.
        return package

    @property
    def content(self) -> bytes:
        return seal(self.about, self.tensors)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.about, self.tensors)

    @property
    def label(self) -> str:
        return f"{self.about.name}@{self.about.version}"

    def derive(self, version: int, tensors: Tensors | None = None, **changes: Any) -> "Package":
        about = self.about.model_copy(update={"version": version, "source": self.digest, **changes})
        return Package(about, {**self.tensors, **(tensors or {})})

    def outlives_its_anchor(self, model: LocalModel) -> bool:
        """Whether it belongs to another anchor and is no fault: it is refitted, or counts in part, or rests."""
        about = self.about
        return about.anchor != model.revision and (about.kind in ("taught", "card") or about.anchor in _ONCE_BUNDLED)

    def check_fit(self, model: LocalModel, name: str) -> None:
        if isinstance(self.about, CardExpert) and (self.about.anchor != model.revision or not self.tensors):
            return  # Its card counts without its LoRA.
        if self.about.anchor != model.revision:
            raise ModelError(f"{name}: it belongs to the anchor {self.about.anchor}, not to {model.revision}.")
        if {key: tensor.shape for key, tensor in self.tensors.items()} != self._shapes(model):
            raise ModelError(f"{name}: damaged: its tensors do not fit the anchor.")

    def _shapes(self, model: LocalModel) -> dict[str, tuple[int, ...]]:
        inner, width = model.widths
        about, shapes = self.about, dict[str, tuple[int, ...]]()
        if isinstance(about, Taught | Domain | CardExpert):
            shapes = {"a": (inner, RANK), "b": (RANK, width)}
        if count := len(self._headed):
            shapes |= {f"heads.{part}": (count,) for part in PARTS} | {"heads.weights": (count, 2 * width)}
        if isinstance(about, Router) and (count := len(about.pairs)):
            shapes |= {"mixture.weights": (count, 2 * width), "mixture.intercepts": (count,)}
        return shapes

    @property
    def _headed(self) -> tuple[str, ...]:
        if isinstance(self.about, Domain) and self.about.routing:
            return (self.about.name,)
        return self.about.heads if isinstance(self.about, Router) else ()

    @property
    def lora(self) -> Lora:
        return Lora(self.tensors["a"], self.tensors["b"])

    @cached_property
    def heads(self) -> RouterHeads | None:
        if not self._headed:
            return None
        parts = {part: self.tensors[f"heads.{part}"] for part in PARTS}
        return RouterHeads(experts=self._headed, specification=specification(self.about.anchor), **parts)

    @cached_property
    def mixture(self) -> MixtureHead | None:
        if not isinstance(self.about, Router) or not self.about.pairs:
            return None
        weights, intercepts = self.tensors["mixture.weights"], self.tensors["mixture.intercepts"]
        return MixtureHead(pairs=self.about.pairs, weights=weights, intercepts=intercepts)


def open_stored(content: object, name: str, version: int, digest: str) -> Package:
    label = f"{name}@{version}"
    package = Package.open(content if isinstance(content, bytes) else b"", label)
    if (package.label, package.digest) != (label, digest):
        raise ModelError(f"{label}: damaged: it is not the package that was installed.")
    return package


def head_tensors(heads: RouterHeads) -> Tensors:
    return {f"heads.{part}": tensor for part, tensor in heads.tensors.items()}
