"""Fit the exported model's temperatures, and the n-gram scorer's share, on groups that training never saw."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from ..model._manifest import Manifest
from ..model._model import Model
from ._examples import Bag
from ._fit import owners_and_targets
from ._network import event_logits, worst_rows

_SHARES = [step / 10 for step in range(8)]
_TEMPERATURES = [round(0.4 * 1.05**step, 3) for step in range(45)]
_EVENTS_OF_QUESTION = (slice(0, 1), slice(1, 2), slice(2, 6))


def calibrate(model: Model, bags: Sequence[Bag]) -> Manifest:
    """Minimise the log loss of whole calls, since a call is what gets a verdict."""
    logits = torch.from_numpy(np.array([model.logits(row) for bag in bags for row in bag.rows]))
    owners, targets = owners_and_targets(bags)

    def losses(share: float, temperature: float) -> list[float]:
        events = event_logits((1 - share) * logits[:, 0] + share * logits[:, 1], [temperature] * 3)
        each = functional.binary_cross_entropy_with_logits(
            worst_rows(events, owners, len(bags)), targets, reduction="none"
        )
        return [float(each[:, question].sum()) for question in _EVENTS_OF_QUESTION]

    table = np.array([[losses(share, temperature) for temperature in _TEMPERATURES] for share in _SHARES])
    best = int(table.min(axis=1).sum(axis=1).argmin())
    temperatures = tuple(_TEMPERATURES[index] for index in table[best].argmin(axis=0))
    return model.manifest.model_copy(update={"ngram_share": _SHARES[best], "temperatures": temperatures})
