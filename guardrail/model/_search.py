"""What every router starts from: the anchor's doubt, its features, and BM25 over the experts' texts."""

import functools
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._types import Assessment, bands
from ..reading import split_humps
from ._input import Row
from ._local import Floats, LocalModel, Pass

CANDIDATES = 3
ENTROPY = 0.3  # The trigger, unless a router is installed.
_K1, _B = 1.5, 0.75
_TERM = re.compile(r"[a-z][a-z0-9]{1,39}")


def entropy(answer: Assessment) -> float:
    """Over the three bands, in nats: doubt between levels 0 and 1 changes no verdict."""
    return -sum(share * math.log(share) for share in bands(answer.risk_probabilities) if share > 0)


def query_of(model: LocalModel, row: Row) -> str:
    return str(model.builder.tokenizer.decode(list(row)))


def router_features(start: Pass) -> Floats:
    rows = start.block.features
    return np.concatenate([rows[0], rows[1:].mean(axis=0)])


def terms_of(text: str) -> list[str]:
    return _TERM.findall(split_humps(text).lower())


class Index:
    """BM25 over the experts' describing texts.

    It is read a term at a time, so that a large bank costs nothing at start-up and one more expert is one insert.
    """

    def __init__(self, lengths: Mapping[str, int], postings: Callable[[str], Iterable[tuple[str, int]]]) -> None:
        """`postings` gives each expert whose text has a term, and how often."""
        self._names = sorted(lengths)
        self._places = {name: place for place, name in enumerate(self._names)}
        sizes = np.array([lengths[name] for name in self._names], np.float32)
        self._damping = _K1 * (1 - _B + _B * sizes * len(sizes) / max(1, sizes.sum()))
        self._postings = postings
        self._weights = functools.lru_cache(4096)(self._weigh)

    def _weigh(self, term: str) -> tuple[NDArray[Any], NDArray[Any]]:
        found = [(self._places[name], times) for name, times in self._postings(term) if name in self._places]
        places, times = np.array(found, np.int32).reshape(-1, 2).T
        rarity = math.log(1 + (len(self._names) - len(found) + 0.5) / (len(found) + 0.5))
        return places.copy(), (rarity * times / (times + self._damping[places])).astype(np.float32)

    def top(self, query: str, count: int) -> list[str]:
        """The best matches first. An expert that shares no term is no match."""
        scores = np.zeros(len(self._names), np.float32)
        for places, weights in map(self._weights, dict.fromkeys(terms_of(query))):
            scores[places] += weights
        best: list[int] = []
        while len(best) < count and scores.any():
            best.append(place := int(scores.argmax()))
            scores[place] = 0
        return [self._names[place] for place in best]
