"""The network after its last attention: one feed-forward block and the shared scorer, on the marker rows alone."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def _gelu(x: Floats) -> Floats:
    # numpy has no erf. This is Abramowitz and Stegun's 7.1.25, good to 3e-5.
    t = 1 / (1 + 0.332673 * np.abs(x))
    lower = t * (0.1740121 + t * (-0.0479399 + t * 0.3739278)) * np.exp(-0.5 * x * x)
    return np.asarray(np.maximum(x, 0) - np.abs(x) * lower)


class Tail:
    def __init__(self, weights: Mapping[str, NDArray[np.floating]]) -> None:
        self._weights = {name: np.ascontiguousarray(array, dtype=np.float32) for name, array in weights.items()}

    def logits(self, features: Floats) -> Floats:
        """From the trunk's rows, CLS first, to one logit for each marker."""
        rows = features[1:]
        rows = self._norm("norm", rows + self._linear("down", _gelu(self._linear("up", rows))), 1e-12)
        rows = self._norm("scorer_norm", rows + self._weights["question"], 1e-5)
        return self._linear("scorer_out", _gelu(self._linear("scorer_in", rows)))[:, 0]

    def ngram_logits(self, buckets: NDArray[np.int64]) -> Floats:
        return np.asarray(self._weights["ngrams"][buckets].sum(axis=0) / np.float32(np.sqrt(len(buckets))))

    def _linear(self, name: str, rows: Floats) -> Floats:
        return np.asarray(rows @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])

    def _norm(self, name: str, rows: Floats, epsilon: float) -> Floats:
        centred = rows - rows.mean(axis=-1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + np.float32(epsilon))
        return np.asarray(scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])
