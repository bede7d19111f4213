"""The network up to where experts come in, in int8 ONNX.

Always one row a pass: int8 scales by the batch, so neighbours would change a row's answer.
"""

import functools

import numpy as np

from ._graphs import Session
from ._row import Head, Row
from ._tail import Floats


class Trunk:
    """The lower layers read the head and the row apart, so a head is read once. The upper layers read them together."""

    def __init__(self, lower: Session, upper: Session, type_embeddings: Floats) -> None:
        self._lower, self._upper = lower, upper
        self._type_embeddings = type_embeddings
        self._read_head = functools.lru_cache(32)(self._read_head_afresh)

    def states(self, head: Head, row: Row) -> list[Floats]:
        """For the row's first token, and then each marker: the features or, from format 3 on, the whole last block."""
        hidden = np.concatenate([self._read_head(head), self._read(row)], axis=1)
        kept = np.array([len(head.ids), *head.markers], dtype=np.int64)
        return [output[0] for output in self._upper.run(None, {"hidden": hidden, "kept": kept})]

    def _read(self, ids: Row) -> Floats:
        return np.asarray(self._lower.run(None, {"ids": np.array([ids], dtype=np.int64)})[0])

    def _read_head_afresh(self, head: Head) -> Floats:
        hidden = self._read(head.ids)
        hidden[0, list(head.markers)] += self._type_embeddings[list(head.types)] + head.option_means() @ hidden[0]
        return hidden


class FirstFormatTrunk:
    """One graph, with the places of the step questions' markers built in."""

    def __init__(self, graph: Session) -> None:
        self._graph = graph

    def states(self, head: Head, row: Row) -> list[Floats]:
        return [self._graph.run(None, {"ids": np.array([head.ids + row[1:]], dtype=np.int64)})[0][0]]
