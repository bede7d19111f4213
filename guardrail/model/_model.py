"""Load a set of weights and answer the three questions on a step."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import safetensors.numpy
from tokenizers import Tokenizer

from .._types import Assessment, Step
from ._assessment import bands
from ._graphs import BUNDLED, LOWER, TRUNK, UPPER
from ._manifest import TAIL, TOKENIZER, load_files
from ._questions import APPROVAL, DESTRUCTIVE, RISK, STEP_QUESTIONS
from ._row import Head, Row, RowBuilder
from ._tail import Block, Floats, Tail, softmax
from ._text import readings
from ._trunk import FirstFormatTrunk, Trunk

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
        self.manifest, graphs = load_files(folder)
        self.revision = self.manifest.revision
        self.builder = RowBuilder(Tokenizer.from_file(str(folder / TOKENIZER)), self.manifest.special_tokens)
        self.tail = Tail(safetensors.numpy.load_file(folder / TAIL), self.manifest.epsilon)
        self._trunk = (
            FirstFormatTrunk(graphs[TRUNK])
            if self.manifest.format == 1
            else Trunk(graphs[LOWER], graphs[UPPER], self.tail.weights["types"])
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
        return self.tail.outputs(self._block(head, row).summed)

    def _block(self, head: Head, row: Row) -> Block:
        states = self._trunk.states(head, row)
        return Block(*states) if self.manifest.format >= 3 else self.tail.block(*states)

    @functools.cached_property
    def widths(self) -> tuple[int, int]:
        """Of what an expert reads, and of what it adds to."""
        block = self._block(self._step_head, self.builder.whole(""))
        return block.inner.shape[1], block.summed.shape[1]

    def raw(self, row: Row) -> Raw:
        return self.finish(self.run(row))

    def run(self, row: Row) -> Pass:
        return Pass(self._block(self._step_head, row), self.tail.ngram_logits(row))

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
