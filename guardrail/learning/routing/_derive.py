"""Publish fitted heads as new packages. Nothing here fits or installs anything, or touches its source."""

import os
from collections.abc import Sequence

from ..._types import GuardrailError
from ...model import write_new
from ...model.experts import MixtureHead, Package, Router, RouterHeads, head_tensors, specification
from ._banks import FeatureBank
from ._collect import open_domain
from ._refine import StabilityReport
from ._thresholds import RouterReport, features_for, heads_digest

PathLike = str | os.PathLike[str]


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
        raise GuardrailError(f"{source}: cannot derive a package: {problem}.")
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
        raise GuardrailError(f"{out}: expected experts of one anchor, and among them all that the router names.")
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
        raise GuardrailError(f"{package.label}: the heads read {heads.specification}, which is not its anchor's.")
