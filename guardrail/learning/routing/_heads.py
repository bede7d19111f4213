"""Fit a router's heads in closed form, calibrate them on held-out rows, and refine them."""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._types import Frozen, InputError
from ...model import frozen
from ...model.experts import Doubles, MixtureHead, Parameters, RouterHeads, adam
from ._banks import FeatureBank, UtilityLabels, checked, partitions, utilities_for

_TEMPERATURES = np.geomspace(1e-4, 1e4, 801)
_NEVER = 1e30
_STEPS = 300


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
        raise InputError("best_shares: expected at least one pair, and shares from 0 to 1.")
    weights, intercepts = _solve(bank, shares, penalty)
    return MixtureHead(pairs=tuple(pairs), weights=weights, intercepts=intercepts)


def _solve(bank: FeatureBank, targets: NDArray[np.float64], penalty: float) -> tuple[NDArray[Any], NDArray[Any]]:
    if not 0 < penalty < np.inf:
        raise InputError("penalty: expected a number above zero.")
    features = bank.features.astype(np.float64)
    mean, level = features.mean(axis=0), targets.mean(axis=0)
    centred = features - mean
    weights = np.linalg.solve(centred.T @ centred + penalty * np.eye(len(mean)), centred.T @ (targets - level))
    with np.errstate(over="ignore"):  # The heads refuse what overflows.
        return frozen(weights.T, bank.features.dtype), frozen(level - mean @ weights, bank.features.dtype)


class HeadReport(Frozen):
    temperature: float
    threshold: float
    log_loss_before: float
    log_loss_after: float
    # On the threshold rows. None where no row is of that class.
    false_activation_rate: float | None
    true_activation_rate: float | None
    fallbacks: tuple[str, ...]


class RouterReport(Frozen):
    bank_digest: str
    heads_digest: str
    temperature_rows: tuple[int, ...]
    threshold_rows: tuple[int, ...]
    false_activation_budget: float
    heads: dict[str, HeadReport]


def heads_digest(heads: RouterHeads) -> str:
    return hashlib.sha256(b"".join([repr(heads.experts).encode(), *map(bytes, heads.tensors.values())])).hexdigest()


def features_for(heads: RouterHeads, bank: FeatureBank) -> Doubles:
    if (bank.specification, bank.features.shape[1]) != (heads.specification, heads.weights.shape[1]):
        raise InputError(f'the bank holds "{bank.specification}", but the heads read "{heads.specification}".')
    return bank.features.astype(np.float64)


def calibrate_heads(
    heads: RouterHeads,
    bank: FeatureBank,
    labels: UtilityLabels,
    *,
    temperature_rows: Sequence[int],
    threshold_rows: Sequence[int],
    false_activation_budget: float,
) -> tuple[RouterHeads, RouterReport]:
    """The budget holds on the threshold rows. It is no promise about other rows."""
    if not 0 <= false_activation_budget <= 1:
        raise InputError("false_activation_budget: expected a share from 0 to 1.")
    helps = utilities_for(bank, labels, heads.experts) > 0
    scale, cut = partitions(bank, temperature_rows=temperature_rows, threshold_rows=threshold_rows)
    raw = replace(heads, temperatures=np.ones(len(heads.experts))).scores(features_for(heads, bank))
    found = [
        _calibrate(scores[scale], truth[scale], scores[cut], truth[cut], false_activation_budget)
        for scores, truth in zip(raw.T, helps.T, strict=True)
    ]
    calibrated = replace(
        heads,
        temperatures=np.array([head.temperature for head in found]),
        thresholds=np.array([head.threshold for head in found]),
    )
    return calibrated, RouterReport(
        bank_digest=bank.digest,
        heads_digest=heads_digest(calibrated),
        temperature_rows=tuple(temperature_rows),
        threshold_rows=tuple(threshold_rows),
        false_activation_budget=false_activation_budget,
        heads=dict(zip(heads.experts, found, strict=True)),
    )


def _calibrate(
    scale_scores: Doubles, scale_helps: NDArray[np.bool_], scores: Doubles, helps: NDArray[np.bool_], budget: float
) -> HeadReport:
    def log_loss(temperature: float) -> float:
        return float(np.logaddexp(0, np.where(scale_helps, -scale_scores, scale_scores) / temperature).mean())

    fallbacks, temperature = [], 1.0
    if scale_helps.all() or not scale_helps.any():
        fallbacks.append("temperature_one_class")
    else:
        temperature = float(min(_TEMPERATURES, key=log_loss))
    scores = scores / temperature
    if helps.all():
        fallbacks.append("threshold_always_helps")
        threshold = 0.0
    elif not helps.any():
        fallbacks.append("threshold_never_helps")
        threshold = _NEVER
    else:
        # Active means above the threshold, so it lies on the first useless row that the budget cannot pay for.
        useless = [*np.sort(scores[~helps])[::-1], scores.min() - 1]
        threshold = float(useless[math.floor(budget * (len(useless) - 1) + 1e-9)])
    false, true = (float((part > threshold).mean()) if len(part) else None for part in (scores[~helps], scores[helps]))
    return HeadReport(
        temperature=temperature,
        threshold=threshold,
        log_loss_before=log_loss(1),
        log_loss_after=log_loss(temperature),
        false_activation_rate=false,
        true_activation_rate=true,
        fallbacks=tuple(fallbacks),
    )


class StabilityReport(Frozen):
    """It replaces the calibration's figures, whose budget refinement does not keep."""

    source_digest: str
    heads_digest: str
    bank_digest: str
    stability_rows: tuple[int, ...]
    win_rows: tuple[int, ...]
    margin: float
    # Shares, before and after.
    displaced: tuple[float, float]  # Of the stability rows, those that a candidate takes from the incumbents or anchor.
    won: tuple[float, float]  # Of the times that a candidate helps on a win row, those where it beats them.


def refine_margins(
    candidates: RouterHeads,
    bank: FeatureBank,
    labels: UtilityLabels,
    *,
    stability_rows: Sequence[int],
    win_rows: Sequence[int],
    incumbents: RouterHeads | None = None,
    margin: float = 0.1,
    penalty: float = 0.01,
) -> tuple[RouterHeads, StabilityReport]:
    """Make new heads lose by `margin` on the stability rows, and win by it on the win rows where they help."""
    if not 0 <= margin < np.inf:
        raise InputError("margin: expected zero or more.")
    helps, features = utilities_for(bank, labels, candidates.experts) > 0, features_for(candidates, bank)
    stable, wins = partitions(bank, stability_rows=stability_rows, win_rows=win_rows)
    to_beat = np.zeros((len(features), 1))
    if incumbents:
        to_beat = incumbents.margins(features_for(incumbents, bank)).max(axis=1, keepdims=True, initial=0)

    def slopes(margins: Doubles) -> Doubles:
        lead, found = margins - to_beat, np.zeros_like(margins)
        found[stable] = (lead[stable] > -margin) / len(stable)
        found[wins] -= ((lead[wins] < margin) & helps[wins]) / np.maximum(1, helps[wins].sum(axis=0))
        return found

    refined = _move(candidates, features, slopes, penalty)
    before, after = (heads.margins(features) > to_beat for heads in (candidates, refined))
    chances = max(1, helps[wins].sum())
    return refined, StabilityReport(
        source_digest=heads_digest(candidates),
        heads_digest=heads_digest(refined),
        bank_digest=bank.digest,
        stability_rows=tuple(stability_rows),
        win_rows=tuple(win_rows),
        margin=margin,
        displaced=(before[stable].any(axis=1).mean(), after[stable].any(axis=1).mean()),
        won=((before & helps)[wins].sum() / chances, (after & helps)[wins].sum() / chances),
    )


def recalibrate_globally(
    heads: RouterHeads, bank: FeatureBank, labels: UtilityLabels, *, penalty: float = 0.01
) -> RouterHeads:
    """Refit all the heads together to pick each row's best route, which is the anchor unless an expert helps."""
    utilities = utilities_for(bank, labels, heads.experts)
    best = np.eye(1 + len(heads.experts))[np.pad(utilities, ((0, 0), (1, 0))).argmax(axis=1), 1:]

    def slopes(margins: Doubles) -> Doubles:
        total = np.logaddexp(0, np.logaddexp.reduce(margins, axis=1, keepdims=True))
        return np.asarray((np.exp(margins - total) - best) / len(best))

    return _move(heads, features_for(heads, bank), slopes, penalty)


def _move(heads: RouterHeads, features: Doubles, slopes: Callable[[Doubles], Doubles], penalty: float) -> RouterHeads:
    """Descend a loss on the margins, given its slopes, with a penalty on straying from the present weights."""
    if not 0 < penalty < np.inf:
        raise InputError("penalty: expected a number above zero.")
    start, mean = heads.margins(features), features.mean(axis=0)
    spread = float(np.sqrt(((features - mean) ** 2).sum(axis=1).mean())) or 1
    centred = (features - mean) / spread

    def gradients(change: Parameters) -> Parameters:
        found = slopes(start + centred @ change[0].T + change[1])
        return found.T @ centred + penalty * change[0], found.sum(axis=0)

    weights, shifts = adam([np.zeros(heads.weights.shape), np.zeros(len(start.T))], gradients, steps=_STEPS, rate=0.1)
    weights = weights / spread
    return replace(
        heads,
        weights=(heads.weights + weights * heads.temperatures[:, None]).astype(heads.weights.dtype),
        intercepts=(heads.intercepts + (shifts - weights @ mean) * heads.temperatures).astype(heads.weights.dtype),
    )
