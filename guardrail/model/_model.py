"""Load a set of weights and answer the three questions."""

import functools
from pathlib import Path

import numpy as np
import onnxruntime
import safetensors.numpy
from tokenizers import Tokenizer

from ._assessment import Assessment
from ._manifest import TAIL, TOKENIZER, TRUNK, load_files
from ._row import APPROVAL, DESTRUCTIVE, RISK, Row, RowBuilder
from ._tail import Floats, Tail

BUNDLED = Path(__file__).parent / "weights"
_REMEMBERED_ROWS = 8192


class Model:
    def __init__(self, folder: Path = BUNDLED) -> None:
        self.manifest, files = load_files(folder)
        self.revision = self.manifest.revision
        self.builder = RowBuilder(Tokenizer.from_str(files[TOKENIZER].decode()))
        options = onnxruntime.SessionOptions()
        # No thread pool: one would not survive a fork, and callers' own threads run in parallel anyway.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._trunk = onnxruntime.InferenceSession(files[TRUNK], options, providers=["CPUExecutionProvider"])
        self._tail = Tail(safetensors.numpy.load(files[TAIL]))
        self.answer = functools.lru_cache(_REMEMBERED_ROWS)(self.answer_afresh)

    def logits(self, row: Row) -> tuple[Floats, Floats]:
        """The encoder's logits and the n-gram scorer's."""
        # Always one row a pass: int8 scales by the batch, so neighbours would change a row's answer.
        features = self._trunk.run(None, {"ids": np.array([row], dtype=np.int64)})[0][0]
        return self._tail.logits(features), self._tail.ngram_logits(self.builder.ngrams(row))

    def answer_afresh(self, row: Row) -> Assessment:
        return self.calibrated(*self.logits(row))

    def calibrated(self, encoder: Floats, ngrams: Floats) -> Assessment:
        share = self.manifest.ngram_share
        logits = ((1 - share) * encoder + share * ngrams).astype(np.float64)
        answers = []
        for options, temperature in zip((DESTRUCTIVE, APPROVAL, RISK), self.manifest.temperatures, strict=True):
            weights = np.exp((logits[options] - logits[options].max()) / temperature)
            answers.append((weights / weights.sum()).tolist())
        return Assessment(destructive=answers[0][1], needs_approval=answers[1][1], risk_probabilities=answers[2])
