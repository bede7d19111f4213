"""The network after its last attention, on the kept rows alone: the scorer and the action head."""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._row import Row, ngrams

Floats = NDArray[np.float32]


class Block(NamedTuple):
    """The last feed-forward block on the kept rows. An expert reads `inner` and adds to `summed`."""

    features: Floats
    inner: Floats
    summed: Floats


def _normal_tail(x: Floats) -> Floats:
    # numpy has no erf. This is Abramowitz and Stegun's 7.1.25, good to 3e-5.
    t = 1 / (1 + 0.332673 * np.abs(x))
    return np.asarray(t * (0.1740121 + t * (-0.0479399 + t * 0.3739278)) * np.exp(-0.5 * x * x))


def _normal_cdf(x: Floats) -> Floats:
    return np.asarray(0.5 + np.sign(x) * (0.5 - _normal_tail(x)))


def _gelu(x: Floats) -> Floats:
    return np.asarray(np.maximum(x, 0) - np.abs(x) * _normal_tail(x))


def softmax(logits: Floats, temperature: float) -> list[float]:
    weights = np.exp((logits.astype(np.float64) - logits.max()) / temperature)
    return list((weights / weights.sum()).tolist())


def action_input(first: Floats, probabilities: Sequence[float]) -> Floats:
    """The row's first token, the top probability, its lead over the next, the entropy and the number of options."""
    ranked = np.sort(np.maximum(probabilities, 1e-12))
    entropy = -(ranked * np.log(ranked)).sum() / np.log(len(ranked))
    return np.concatenate([first, [ranked[-1], ranked[-1] - ranked[-2], entropy, len(ranked) / 255]], dtype=np.float32)


class Tail:
    def __init__(self, weights: Mapping[str, NDArray[np.floating]], epsilon: float) -> None:
        self._ngrams = weights["ngrams"]  # Large, and only a few of its rows are read at a time.
        self.weights = {name: np.ascontiguousarray(weights[name], np.float32) for name in weights.keys() - {"ngrams"}}
        self._columns = functools.cache(lambda name: self.weights[f"{name}.weight"].T.copy())
        self._epsilon = epsilon

    def block(self, features: Floats) -> Block:
        """For formats 1 and 2."""
        inner = self._linear("up", self._norm("pre_norm", features, self._epsilon))
        width = len(self.weights["down.weight"])
        inner = _gelu(inner) if inner.shape[1] == width else _gelu(inner[:, :width]) * inner[:, width:]
        return Block(features, inner, features + self._linear("down", inner))

    def outputs(self, summed: Floats) -> tuple[Floats, Floats]:
        """From the block's output to the first row's final state, and a logit for each of the others."""
        rows = self._norm("norm", summed, self._epsilon)
        return rows[0], self._small("scorer_out", _gelu(self._small("scorer_in", self._markers(rows[1:]))))[:, 0]

    def differentiate(self, summed: Floats) -> tuple[Floats, Floats]:
        """For the block's output at markers alone: each one's logit, and that logit's gradient."""
        rows = self._norm("norm", summed, self._epsilon)
        hidden = self._linear("scorer_in", self._markers(rows))
        shares = _normal_cdf(hidden)
        slopes = shares + hidden * np.exp(-0.5 * hidden * hidden) * np.float32(0.3989423)
        slopes = (slopes * self.weights["scorer_out.weight"][:, 0]) @ self.weights["scorer_in.weight"].T
        slopes = self._through_norm("scorer_norm", rows + self.weights.get("question", 0), slopes, 1e-5)
        logits = self._linear("scorer_out", hidden * shares)[:, 0]
        return logits, self._through_norm("norm", summed, slopes, self._epsilon)

    def _markers(self, rows: Floats) -> Floats:
        return self._norm("scorer_norm", rows + self.weights.get("question", 0), 1e-5)  # Format 1 has this.

    def ngram_logits(self, row: Row) -> Floats:
        buckets = ngrams(row, len(self._ngrams))
        return np.asarray(self._ngrams[buckets].sum(axis=0, dtype=np.float32) / np.float32(np.sqrt(len(buckets))))

    def act_probability(self, first: Floats, probabilities: Sequence[float]) -> float | None:
        if "act_in.weight" not in self.weights:
            return None
        logit = self._small("act_out", _gelu(self._small("act_in", action_input(first, probabilities))))
        return float(0.5 + 0.5 * np.tanh(logit[0] / 2))

    def _linear(self, name: str, rows: Floats) -> Floats:
        return np.asarray(rows @ self.weights[f"{name}.weight"] + self.weights.get(f"{name}.bias", 0))

    def _small(self, name: str, rows: Floats) -> Floats:
        """`_linear` on the way of a call. A matrix product would wake BLAS's threads, which then spin on every core."""
        return np.asarray(np.vecdot(rows[..., None, :], self._columns(name)) + self.weights.get(f"{name}.bias", 0))

    def _norm(self, name: str, rows: Floats, epsilon: float) -> Floats:
        if f"{name}.weight" not in self.weights:
            return rows
        centred = rows - rows.mean(axis=-1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + np.float32(epsilon))
        return np.asarray(scaled * self.weights[f"{name}.weight"] + self.weights.get(f"{name}.bias", 0))

    def _through_norm(self, name: str, rows: Floats, slopes: Floats, epsilon: float) -> Floats:
        """From the gradient at a layer norm's output to that at its input."""
        if f"{name}.weight" not in self.weights:
            return slopes
        centred = rows - rows.mean(axis=-1, keepdims=True)
        variance = (centred * centred).mean(axis=-1, keepdims=True) + np.float32(epsilon)
        slopes = slopes * self.weights[f"{name}.weight"]
        along = (slopes * centred).mean(axis=-1, keepdims=True) / variance
        return np.asarray((slopes - slopes.mean(axis=-1, keepdims=True) - centred * along) / np.sqrt(variance))
