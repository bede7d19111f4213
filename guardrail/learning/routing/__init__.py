"""Fit and calibrate a router for domain experts. docs/routing.md describes it. Nothing here installs anything."""

from ...model.experts import MixtureHead, RouterHeads
from ._banks import (
    DomainLabels,
    FeatureBank,
    Provenance,
    RouteLosses,
    UtilityLabels,
    evaluate_oracle,
    pair_utilities,
    plan_pairs,
    split_by_group,
)
from ._build import build as build  # For the command. It is no documented name.
from ._heads import (
    RouterReport,
    StabilityReport,
    calibrate_heads,
    fit_mixture,
    fit_ridge,
    recalibrate_globally,
    refine_margins,
)
from ._packages import collect, derive_package, write_router

__all__ = [
    "DomainLabels", "FeatureBank", "MixtureHead", "Provenance", "RouteLosses", "RouterHeads", "RouterReport",
    "StabilityReport", "UtilityLabels", "calibrate_heads", "collect", "derive_package", "evaluate_oracle",
    "fit_mixture", "fit_ridge", "pair_utilities", "plan_pairs", "recalibrate_globally", "refine_margins",
    "split_by_group", "write_router",
]  # fmt: skip
