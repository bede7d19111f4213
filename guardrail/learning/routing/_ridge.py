"""Heads that are fitted in closed form."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._types import GuardrailError
from ...model import frozen
from ...model.experts import MixtureHead, RouterHeads
from ._banks import FeatureBank, UtilityLabels, checked, utilities_for


def fit_ridge(bank: FeatureBank, labels: UtilityLabels, *, penalty: float) -> RouterHeads:
    """One float64 solve for all the experts. No head depends on another's column, and no intercept is penalised."""
    weights, intercepts = _solve(bank, utilities_for(bank, labels), penalty)
    return RouterHeads(
        experts=labels.experts,
        specification=bank.specification,
        weights=weights,
        intercepts=intercepts,
        temperatures=np.ones(len(weights)),
        thresholds=np.zeros(len(weights)),
    )


def fit_mixture(
    bank: FeatureBank, pairs: Sequence[tuple[str, str]], best_shares: ArrayLike, *, penalty: float
) -> MixtureHead:
    """`best_shares` holds, for each row and pair, the first expert's share that gave the lowest loss."""
    shares = checked("best_shares", best_shares, len(bank.features), len(pairs))
    if not pairs or shares.min() < 0 or shares.max() > 1:
        raise GuardrailError("best_shares: expected at least one pair, and shares from 0 to 1.")
    weights, intercepts = _solve(bank, shares, penalty)
    return MixtureHead(pairs=tuple(pairs), weights=weights, intercepts=intercepts)


def _solve(bank: FeatureBank, targets: NDArray[np.float64], penalty: float) -> tuple[NDArray[Any], NDArray[Any]]:
    if not 0 < penalty < np.inf:
        raise GuardrailError("penalty: expected a number above zero.")
    features = bank.features.astype(np.float64)
    mean, level = features.mean(axis=0), targets.mean(axis=0)
    centred = features - mean
    weights = np.linalg.solve(centred.T @ centred + penalty * np.eye(len(mean)), centred.T @ (targets - level))
    with np.errstate(over="ignore"):  # The heads refuse what overflows.
        return frozen(weights.T, bank.features.dtype), frozen(level - mean @ weights, bank.features.dtype)
