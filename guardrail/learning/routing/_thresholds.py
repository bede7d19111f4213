"""Give each head a temperature and an activation threshold, on held-out rows."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..._types import Frozen, GuardrailError
from ...model.experts import Doubles, RouterHeads
from ._banks import FeatureBank, UtilityLabels, partitions, utilities_for

_TEMPERATURES = np.geomspace(1e-4, 1e4, 801)
_NEVER = 1e30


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
        raise GuardrailError(f'the bank holds "{bank.specification}", but the heads read "{heads.specification}".')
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
        raise GuardrailError("false_activation_budget: expected a share from 0 to 1.")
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
