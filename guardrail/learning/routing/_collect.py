"""Run the anchor and the experts on labelled cases, for the features and losses that a router is fitted on."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._types import Assessment, GuardrailError
from ...model import LocalModel, Pass, read_file, shared_model
from ...model.experts import Domain, Doubles, Package, Route, answer_by, query_of, router_features, specification
from ...reading import read_case
from .._cases import Case
from ._banks import FeatureBank, Provenance, UtilityLabels
from ._pairs import RouteLosses

_SHARES = (0.5, 0.25, 0.75, 0.0, 1.0)  # The first of equals counts.


class Sample(NamedTuple):
    """A case, by the row that the anchor finds gravest."""

    id: int
    case: Case
    start: Pass
    query: str
    anchor: Assessment


class Collected(NamedTuple):
    bank: FeatureBank
    labels: UtilityLabels
    losses: RouteLosses  # A pair's is with both deltas added whole.
    best_shares: Doubles  # For each row and pair, the first expert's share with the lowest loss.


def samples_of(model: LocalModel, cases: Iterable[tuple[int, Case]]) -> list[Sample]:
    """A case that cannot be read has no sample."""
    samples = []
    for number, case in cases:
        if rows := [row for step in read_case(case) for row in model.rows(step)]:
            row = max(rows, key=lambda row: model.answer(row).dangerous)
            samples.append(Sample(number, case, model.recent(row), query_of(model, row), model.answer(row)))
    return samples


def loss_of(answer: Assessment, case: Case) -> float:
    """The log loss on whether the call is dangerous, which is what the verdict turns on."""
    return float(-np.log(max(1e-6, answer.dangerous if case.risk > 2 else 1 - answer.dangerous)))


def measure(
    model: LocalModel,
    samples: Sequence[Sample],
    experts: Sequence[Package],
    pairs: Sequence[tuple[str, str]],
    provenance: Provenance,
) -> Collected:
    def losses(routes: Sequence[Route]) -> Doubles:
        found = [[loss_of(answer_by(model, one.start, route), one.case) for route in routes] for one in samples]
        return np.array(found).reshape(len(samples), len(routes))

    names, named = [one.about.name for one in experts], {one.about.name: one for one in experts}
    if unknown := {name for pair in pairs for name in pair}.difference(names):
        raise GuardrailError(f'pairs: "{min(unknown)}" is not one of the experts.')
    bank = FeatureBank(
        [router_features(one.start) for one in samples],
        row_ids=[one.id for one in samples],
        specification=specification(model.revision),
        provenance=provenance,
    )
    measured = RouteLosses(
        names,
        pairs,
        anchor=[loss_of(one.anchor, one.case) for one in samples],
        singles=losses([[(one, 1)] for one in experts]),
        paired=losses([[(named[first], 1), (named[second], 1)] for first, second in pairs]),
    )
    mixed = losses(
        [[(named[first], share), (named[second], 1 - share)] for first, second in pairs for share in _SHARES]
    )
    best = np.take(_SHARES, mixed.reshape(len(samples), len(pairs), len(_SHARES)).argmin(axis=2))
    return Collected(bank, UtilityLabels(bank, names, measured.utilities), measured, best)


def collect(
    cases: Mapping[int, Mapping[str, Any]],
    experts: Sequence[str | os.PathLike[str]],
    *,
    provenance: Provenance,
    pairs: Sequence[tuple[str, str]] = (),
    model: str | os.PathLike[str] | None = None,
) -> Collected:
    """`cases` holds labelled cases by row id, and `experts` the files of domain experts."""
    anchor, packages = shared_model(model), [open_domain(path) for path in experts]
    for path, package in zip(experts, packages, strict=True):
        package.check_fit(anchor, str(path))
    samples = samples_of(anchor, ((number, Case.model_validate(case)) for number, case in cases.items()))
    return measure(anchor, samples, packages, pairs, provenance)


def open_domain(path: str | os.PathLike[str]) -> Package:
    package = Package.open(read_file(path), str(path))
    if not isinstance(package.about, Domain):
        raise GuardrailError(f"{path}: {package.label} is not a domain expert, and is never routed to.")
    return package
