"""Move calibrated heads: to keep clear of the incumbents, or all together. Temperatures, thresholds and order stay."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..._types import Frozen, GuardrailError
from ...model.experts import Doubles, RouterHeads
from .._descent import Parameters, adam
from ._banks import FeatureBank, UtilityLabels, partitions, utilities_for
from ._thresholds import features_for, heads_digest

_STEPS = 300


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
        raise GuardrailError("margin: expected zero or more.")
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
        raise GuardrailError("penalty: expected a number above zero.")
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
