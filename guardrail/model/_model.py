"""Load a set of weights and answer the three questions on a step."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import safetensors.numpy
from tokenizers import Tokenizer

from ..reading._step import Step
from ._assessment import Assessment, bands
from ._manifest import LOWER, TAIL, TOKENIZER, TRUNK, UPPER, load_files
from ._questions import APPROVAL, DESTRUCTIVE, RISK, STEP_QUESTIONS
from ._row import Head, Row, RowBuilder
from ._tail import Block, Floats, Tail, softmax
from ._text import readings
from ._trunk import FirstFormatTrunk, Trunk

BUNDLED = Path(__file__).parent / "weights"
_REMEMBERED_ROWS, _REMEMBERED_PASSES = 8192, 32


class Raw(NamedTuple):
    """One pass over a step's row, before calibration."""

    first: Floats  # The first token's final state, for the action head.
    encoder: Floats
    ngrams: Floats


class Pass(NamedTuple):
    """What the trunk and the n-grams make of a step's row. Any set of experts can start from it."""

    block: Block
    ngrams: Floats


class Model:
    def __init__(self, folder: Path = BUNDLED) -> None:
        self.manifest, files = load_files(folder)
        self.revision = self.manifest.revision
        self.builder = RowBuilder(Tokenizer.from_str(files[TOKENIZER].decode()), self.manifest.special_tokens)
        self.tail = Tail(safetensors.numpy.load(files[TAIL]), self.manifest.epsilon)
        self._trunk = (
            FirstFormatTrunk(files[TRUNK])
            if self.manifest.format == 1
            else Trunk(files[LOWER], files[UPPER], self.tail.weights["types"])
        )
        self._step_head = self.builder.head(STEP_QUESTIONS)
        self.recent = functools.lru_cache(_REMEMBERED_PASSES)(self.run)  # So that experts need no second run.
        self.answer = functools.lru_cache(_REMEMBERED_ROWS)(lambda row: self.calibrated(self.finish(self.recent(row))))

    def forget(self) -> None:
        self.recent.cache_clear()
        self.answer.cache_clear()

    def rows(self, step: Step) -> Iterator[Row]:
        return (row for text in readings(step) for row in self.builder.rows(text))

    def encode(self, head: Head, row: Row) -> tuple[Floats, Floats]:
        """The first token's final state, and each marker's logit."""
        return self.tail.outputs(self.tail.block(self._trunk.features(head, row)).summed)

    def raw(self, row: Row) -> Raw:
        return self.finish(self.run(row))

    def run(self, row: Row) -> Pass:
        return Pass(self.tail.block(self._trunk.features(self._step_head, row)), self.tail.ngram_logits(row))

    def finish(self, start: Pass, delta: Floats | None = None) -> Raw:
        """`delta` is what experts add to the last block's output."""
        return Raw(
            *self.tail.outputs(start.block.summed if delta is None else start.block.summed + delta), start.ngrams
        )

    def answer_afresh(self, row: Row) -> Assessment:
        return self.calibrated(self.raw(row))

    def logits(self, raw: Raw) -> Floats:
        share = self.manifest.ngram_share
        return (1 - share) * raw.encoder + share * raw.ngrams

    def calibrated(self, raw: Raw, offset: Floats | None = None) -> Assessment:
        logits = self.logits(raw)
        if offset is not None:
            logits += offset
        destructive, approval, risk = (
            softmax(logits[options], temperature)
            for options, temperature in zip((DESTRUCTIVE, APPROVAL, RISK), self.manifest.temperatures, strict=True)
        )
        return Assessment(
            destructive=destructive[1],
            needs_approval=approval[1],
            risk_probabilities=risk,  # type: ignore[arg-type]
            act_probability=self.tail.act_probability(raw.first, bands(risk)),
        )
