"""The network up to its last attention, in int8 ONNX.

Always one row a pass: int8 scales by the batch, so neighbours would change a row's answer.
"""

import functools

import numpy as np
import onnxruntime

from ._row import Head, Row
from ._tail import Floats


def _session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # No thread pool: one would not survive a fork, and callers' own threads run in parallel anyway.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class Trunk:
    """The lower layers read the head and the row apart, so a head is read once. The upper layers read them together."""

    def __init__(self, lower: bytes, upper: bytes, type_embeddings: Floats) -> None:
        self._lower, self._upper = _session(lower), _session(upper)
        self._type_embeddings = type_embeddings
        self._read_head = functools.lru_cache(32)(self._read_head_afresh)

    def features(self, head: Head, row: Row) -> Floats:
        """For the row's first token, and then each marker."""
        hidden = np.concatenate([self._read_head(head), self._read(row)], axis=1)
        kept = np.array([len(head.ids), *head.markers], dtype=np.int64)
        return np.asarray(self._upper.run(None, {"hidden": hidden, "kept": kept})[0][0])

    def _read(self, ids: Row) -> Floats:
        return np.asarray(self._lower.run(None, {"ids": np.array([ids], dtype=np.int64)})[0])

    def _read_head_afresh(self, head: Head) -> Floats:
        hidden = self._read(head.ids)
        hidden[0, list(head.markers)] += self._type_embeddings[list(head.types)] + head.option_means() @ hidden[0]
        return hidden


class FirstFormatTrunk:
    """One graph, with the places of the step questions' markers built in."""

    def __init__(self, graph: bytes) -> None:
        self._graph = _session(graph)

    def features(self, head: Head, row: Row) -> Floats:
        return np.asarray(self._graph.run(None, {"ids": np.array([head.ids + row[1:]], dtype=np.int64)})[0][0])
