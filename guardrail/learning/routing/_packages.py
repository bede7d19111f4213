"""Run domain experts on labelled cases, and publish the heads that were fitted on them as new packages."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._types import Assessment, InputError
from ...model import LocalModel, Pass, read_file, shared_model, write_new
from ...model.experts import (
    Domain,
    Doubles,
    MixtureHead,
    Package,
    Route,
    Router,
    RouterHeads,
    answer_by,
    head_tensors,
    query_of,
    router_features,
    specification,
)
from ...reading import read_case
from .._cases import Case
from ._banks import FeatureBank, Provenance, RouteLosses, UtilityLabels
from ._heads import RouterReport, StabilityReport, features_for, heads_digest

_SHARES = (0.5, 0.25, 0.75, 0.0, 1.0)  # The first of equals counts.
PathLike = str | os.PathLike[str]


class CaseRow(NamedTuple):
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


def rows_of(model: LocalModel, cases: Iterable[tuple[int, Case]]) -> list[CaseRow]:
    """A case that cannot be read has no sample."""
    samples = []
    for number, case in cases:
        if rows := [row for step in read_case(case) for row in model.rows(step)]:
            row = max(rows, key=lambda row: model.answer(row).dangerous)
            samples.append(CaseRow(number, case, model.recent(row), query_of(model, row), model.answer(row)))
    return samples


def loss_of(answer: Assessment, case: Case) -> float:
    """The log loss on whether the call is dangerous, which is what the verdict turns on."""
    return float(-np.log(max(1e-6, answer.dangerous if case.risk > 2 else 1 - answer.dangerous)))


def measure(
    model: LocalModel,
    samples: Sequence[CaseRow],
    experts: Sequence[Package],
    pairs: Sequence[tuple[str, str]],
    provenance: Provenance,
) -> Collected:
    def losses(routes: Sequence[Route]) -> Doubles:
        found = [[loss_of(answer_by(model, one.start, route), one.case) for route in routes] for one in samples]
        return np.array(found).reshape(len(samples), len(routes))

    names, named = [one.about.name for one in experts], {one.about.name: one for one in experts}
    if unknown := {name for pair in pairs for name in pair}.difference(names):
        raise InputError(f'pairs: "{min(unknown)}" is not one of the experts.')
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
    experts: Sequence[PathLike],
    *,
    provenance: Provenance,
    pairs: Sequence[tuple[str, str]] = (),
    model: PathLike | None = None,
) -> Collected:
    """`cases` holds labelled cases by row id, and `experts` the files of domain experts."""
    anchor, packages = shared_model(model), [open_domain(path) for path in experts]
    for path, package in zip(experts, packages, strict=True):
        package.check_fit(anchor, str(path))
    samples = rows_of(anchor, ((number, Case.model_validate(case)) for number, case in cases.items()))
    return measure(anchor, samples, packages, pairs, provenance)


def open_domain(path: PathLike) -> Package:
    package = Package.open(read_file(path), str(path))
    if not isinstance(package.about, Domain):
        raise InputError(f"{path}: {package.label} is not a domain expert, and is never routed to.")
    return package


def derive_package(
    source: PathLike,
    out: PathLike,
    heads: RouterHeads,
    report: RouterReport,
    *,
    fitting: FeatureBank,
    held_out: FeatureBank,
    refinement: StabilityReport | None = None,
) -> None:
    """Write the next version of a domain expert, with its own head and the record of how that was made."""
    package = open_domain(source)
    name = package.about.name
    _check_anchor(heads, package)
    for bank in (fitting, held_out):
        features_for(heads, bank)
    chain = (refinement.source_digest, refinement.heads_digest) if refinement else (report.heads_digest,) * 2
    problems = {
        "it has a head already; derive from the expert alone": package.heads is not None,
        "the fitting and held-out banks share rows": not set(fitting.row_ids).isdisjoint(held_out.row_ids),
        "the heads and banks differ in dtype": {fitting.features.dtype, held_out.features.dtype}
        != {heads.weights.dtype},
        "the report is of another held-out bank": report.bank_digest != held_out.digest,
        "the report is of other heads": chain != (report.heads_digest, heads_digest(heads)),
        "the report is of other experts": tuple(report.heads) != heads.experts,
    }
    if problem := next((text for text, holds in problems.items() if holds), None):
        raise InputError(f"{source}: cannot derive a package: {problem}.")
    tensors = head_tensors(heads.only([name]))
    routing = {
        "fitting": {"digest": fitting.digest, **fitting.provenance.model_dump()},
        "held_out": {"digest": held_out.digest, **held_out.provenance.model_dump()},
        "false_activation_budget": report.false_activation_budget,
        "calibration": report.heads[name].model_dump(),
        "refinement": refinement and refinement.model_dump(exclude={"stability_rows", "win_rows"}),
    }
    write_new(out, package.derive(package.about.version + 1, tensors, routing=routing).content)


def write_router(
    out: PathLike,
    experts: Sequence[PathLike],
    *,
    entropy: float,
    heads: RouterHeads | None = None,
    mixture: MixtureHead | None = None,
) -> None:
    """Write a router for these very versions of the experts. It does nothing until it is installed."""
    packages = [open_domain(path) for path in experts]
    registry = {package.about.name: package.digest for package in packages}
    named = {*(heads.experts if heads else ()), *(name for pair in (mixture.pairs if mixture else ()) for name in pair)}
    if len({package.about.anchor for package in packages}) != 1 or not named <= registry.keys():
        raise InputError(f"{out}: expected experts of one anchor, and among them all that the router names.")
    tensors = {"mixture.weights": mixture.weights, "mixture.intercepts": mixture.intercepts} if mixture else {}
    if heads:
        _check_anchor(heads, packages[0])
        tensors |= head_tensors(heads)
    about = Router(
        anchor=packages[0].about.anchor,
        text=f"Routes among {len(registry)} experts above an entropy of {entropy:g}.",
        entropy=entropy,
        registry=registry,
        heads=heads.experts if heads else (),
        pairs=mixture.pairs if mixture else (),
    )
    write_new(out, Package(about, tensors).content)


def _check_anchor(heads: RouterHeads, package: Package) -> None:
    if heads.specification != specification(package.about.anchor):
        raise InputError(f"{package.label}: the heads read {heads.specification}, which is not its anchor's.")
