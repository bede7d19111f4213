"""Fit and calibrate a router for domain experts. docs/routing.md describes it. Nothing here installs anything."""

from ...model.experts import MixtureHead, RouterHeads
from ._banks import DomainLabels, FeatureBank, Provenance, UtilityLabels, split_by_group
from ._collect import collect
from ._derive import derive_package, write_router
from ._pairs import RouteLosses, evaluate_oracle, pair_utilities, plan_pairs
from ._refine import StabilityReport, recalibrate_globally, refine_margins
from ._ridge import fit_mixture, fit_ridge
from ._thresholds import RouterReport, calibrate_heads

__all__ = [
    "DomainLabels",
    "FeatureBank",
    "MixtureHead",
    "Provenance",
    "RouteLosses",
    "RouterHeads",
    "RouterReport",
    "StabilityReport",
    "UtilityLabels",
    "calibrate_heads",
    "collect",
    "derive_package",
    "evaluate_oracle",
    "fit_mixture",
    "fit_ridge",
    "pair_utilities",
    "plan_pairs",
    "recalibrate_globally",
    "refine_margins",
    "split_by_group",
    "write_router",
]
