"""The model that runs in this process: an int8 ONNX trunk and a small numpy tail."""

import functools
import itertools
import math
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from .._types import Assessment, Step, bands, worst
from ._folder import TAIL, builder_of, open_folder, stamp_of
from ._graphs import BUNDLED, LOWER, UPPER, Session
from ._input import Head, Row, readings
from ._model import Model
from ._questions import APPROVAL, DESTRUCTIVE, RISK, STEP_QUESTIONS, TYPES

Floats = NDArray[np.float32]
RANK, ALPHA = 4, 16  # Of every LoRA.
SCALE = ALPHA / RANK
_REMEMBERED_MODELS, _REMEMBERED_ROWS, _REMEMBERED_PASSES = 4, 8192, 32
_REMEMBERED_GLANCES, _LONGEST_GLANCE = 2048, 600


class Block(NamedTuple):
    """The last feed-forward block on the row's first token, and then on each marker.

    An expert reads `inner` and adds to `summed`.
    """

    features: Floats
    inner: Floats
    summed: Floats


class Lora(NamedTuple):
    """An expert's weights: a low-rank change to that block's down projection."""

    a: Floats  # From the block's inner width to the rank.
    b: Floats  # From the rank to the model's width.

    def delta(self, inner: Floats) -> Floats:
        return np.asarray((inner @ self.a) @ self.b * np.float32(SCALE))


class Pass(NamedTuple):
    """What the trunk and the n-grams make of a step's row. Any set of experts can start from it."""

    block: Block
    ngrams: Floats


class Raw(NamedTuple):
    """One pass over a step's row, before calibration."""

    first: Floats  # The first token's final state, for the action head.
    encoder: Floats
    ngrams: Floats


class LocalModel(Model):
    repeatable = local = True

    def __init__(self, folder: Path = BUNDLED) -> None:
        self.folder = folder
        self.manifest, graphs = open_folder(folder)
        self.revision, self.questions = self.manifest.revision, self.manifest.questions
        self.builder = builder_of(folder, self.manifest)
        self.tail = Tail(safetensors.numpy.load_file(folder / TAIL), self.manifest.epsilon)
        self._trunk = Trunk(graphs[LOWER], graphs[UPPER], self.tail.weights["types"])
        self._step_head = self.builder.head(STEP_QUESTIONS)
        self.recent = functools.lru_cache(_REMEMBERED_PASSES)(self.run)  # So that experts need no second run.
        self.answer = functools.lru_cache(_REMEMBERED_ROWS)(lambda row: self.calibrated(self.finish(self.recent(row))))
        self._glanced = functools.lru_cache(_REMEMBERED_GLANCES)(self._glance)

    def assess(self, step: Step, deadline: float) -> Assessment:
        return worst([self.answer(row) for row in self.rows(step)])

    def glance(self, step: Step) -> Assessment | None:
        """The n-grams' own answer, which takes no pass. None for a long step, where a grave word is drowned."""
        if len(step.text) > _LONGEST_GLANCE or not self.manifest.ngram_share:
            return None
        return worst([self._glanced(text) for text in readings(step)])

    def _glance(self, text: str) -> Assessment:
        answers = []
        for row in self.builder.rows(text):
            # The table is trained apart, by a proper score, so its logits need no temperature.
            logits = self.tail.ngram_logits(row).tolist()
            destructive, approval, risk = (softmax(logits[options], 1) for options in (DESTRUCTIVE, APPROVAL, RISK))
            answer = {"destructive": destructive[1], "needs_approval": approval[1], "risk_probabilities": risk}
            answers.append(Assessment.model_validate(answer | {"act_probability": min(1, max(bands(risk)))}))
        return worst(answers)

    def rows(self, step: Step) -> Iterator[Row]:
        return self.builder.step_rows(step)

    def forget(self) -> None:
        self.recent.cache_clear()
        self.answer.cache_clear()
        self._glanced.cache_clear()

    def encode(self, head: Head, row: Row) -> tuple[Floats, Floats]:
        """The first token's final state, and each marker's logit."""
        return self.tail.outputs(self._trunk.block(head, row).summed)

    @functools.cached_property
    def widths(self) -> tuple[int, int]:
        """Of what an expert reads, and of what it adds to."""
        block = self._trunk.block(self._step_head, self.builder.whole(""))
        return block.inner.shape[1], block.summed.shape[1]

    def raw(self, row: Row) -> Raw:
        return self.finish(self.run(row))

    def run(self, row: Row) -> Pass:
        return Pass(self._trunk.block(self._step_head, row), self.tail.ngram_logits(row))

    def finish(self, start: Pass, delta: Floats | None = None) -> Raw:
        """`delta` is what experts add to the last block's output."""
        summed = start.block.summed if delta is None else start.block.summed + delta
        return Raw(*self.tail.outputs(summed), start.ngrams)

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


def shared_model(folder: str | os.PathLike[str] | None = None) -> LocalModel:
    """The bundled one by default. It is loaded once in a process, and again if the folder's files have changed."""
    path = Path(folder or BUNDLED).expanduser()
    with loading():
        return _loaded(Path(os.path.realpath(path)), stamp_of(path))


@functools.lru_cache(_REMEMBERED_MODELS)
def _loaded(folder: Path, _stamp: object) -> LocalModel:
    return LocalModel(folder)


def loading() -> threading.Lock:
    """So that parallel first calls load weights once."""
    return _loading


def _renew_lock() -> None:
    global _loading
    _loading = threading.Lock()


_loading = threading.Lock()
if hasattr(os, "register_at_fork"):  # The thread that holds it does not exist in a child.
    os.register_at_fork(after_in_child=_renew_lock)


class Trunk:
    """The network up to where experts come in, in int8 ONNX.

    The lower layers read the head and the row apart, so a head is read once. The upper layers read them together.
    Always one row a pass: int8 scales by the batch, so neighbours would change a row's answer.
    """

    def __init__(self, lower: Session, upper: Session, type_embeddings: Floats) -> None:
        self._lower, self._upper = lower, upper
        self._type_embeddings = type_embeddings
        self._read_head = functools.lru_cache(32)(self._read_head_afresh)

    def block(self, head: Head, row: Row) -> Block:
        hidden = np.concatenate([self._read_head(head), self._read(row)], axis=1)
        kept = np.array([len(head.ids), *head.markers], dtype=np.int64)
        return Block(*(output[0] for output in self._upper.run(None, {"hidden": hidden, "kept": kept})))

    def _read(self, ids: Row) -> Floats:
        return np.asarray(self._lower.run(None, {"ids": np.array([ids], dtype=np.int64)})[0])

    def _read_head_afresh(self, head: Head) -> Floats:
        hidden = self._read(head.ids)
        hidden[0, list(head.markers)] += self._type_embeddings[list(head.types)] + option_means(head) @ hidden[0]
        return hidden


class Tail:
    """The network after the place where experts come in: the scorer, the n-gram table and the action head."""

    def __init__(self, weights: Mapping[str, NDArray[np.floating]], epsilon: float) -> None:
        self._ngrams = weights["ngrams"]  # Large, and only a few of its rows are read at a time.
        self.weights = {name: np.ascontiguousarray(weights[name], np.float32) for name in weights.keys() - {"ngrams"}}
        self._columns = functools.cache(lambda name: self.weights[f"{name}.weight"].T.copy())
        self._epsilon = epsilon

    def outputs(self, summed: Floats) -> tuple[Floats, Floats]:
        """From the block's output to the first row's final state, and a logit for each of the others."""
        rows = self._norm("norm", summed, self._epsilon)
        hidden = self._small("scorer_in", self._norm("scorer_norm", rows[1:], 1e-5))
        return rows[0], self._small("scorer_out", _gelu(hidden))[:, 0]

    def differentiate(self, summed: Floats) -> tuple[Floats, Floats]:
        """For the block's output at markers alone: each one's logit, and that logit's gradient."""
        rows = self._norm("norm", summed, self._epsilon)
        hidden = self._linear("scorer_in", self._norm("scorer_norm", rows, 1e-5))
        shares = _normal_cdf(hidden)
        slopes = shares + hidden * np.exp(-0.5 * hidden * hidden) * np.float32(0.3989423)
        slopes = (slopes * self.weights["scorer_out.weight"][:, 0]) @ self.weights["scorer_in.weight"].T
        slopes = self._through_norm("scorer_norm", rows, slopes, 1e-5)
        logits = self._linear("scorer_out", hidden * shares)[:, 0]
        return logits, self._through_norm("norm", summed, slopes, self._epsilon)

    def ngram_logits(self, row: Row) -> Floats:
        buckets = ngrams(row, len(self._ngrams))
        return np.asarray(np.add.reduce(self._ngrams.take(buckets, 0), 0, np.float32) / math.sqrt(len(buckets)))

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


def option_means(head: Head) -> Floats:
    """For each marker of a choice, the weights that average its option's tokens; the mean is added to it.

    Those options have no fixed place, and markers that start out alike take long to learn which is theirs.
    """
    weights = np.zeros((len(head.markers), len(head.ids)), dtype=np.float32)
    for row, marker, type_, length in zip(weights, head.markers, head.types, head.lengths, strict=True):
        if TYPES[type_] == "choice" and length:
            row[marker + 1 : marker + 1 + length] = 1 / length
    return weights


def ngrams(row: Row, buckets: int) -> NDArray[np.int64]:
    """Buckets for the row's tokens, alone and in runs of two and three."""
    ids = (row[-1], *row[1:])  # For so few, numpy is the slower.
    pairs = [first * 40_009 + second + 1_000_003 for first, second in itertools.pairwise(ids)]
    triples = [pair * 40_013 + third for pair, third in zip(pairs, ids[2:], strict=False)]
    return np.array(sorted({run * 48_271 % 2_147_483_647 % buckets for run in (*ids, *pairs, *triples)}))


def _normal_tail(x: Floats) -> Floats:
    # numpy has no erf. This is Abramowitz and Stegun's 7.1.25, good to 3e-5.
    t = 1 / (1 + 0.332673 * np.abs(x))
    return np.asarray(t * (0.1740121 + t * (-0.0479399 + t * 0.3739278)) * np.exp(-0.5 * x * x))


def _normal_cdf(x: Floats) -> Floats:
    return np.asarray(0.5 + np.sign(x) * (0.5 - _normal_tail(x)))


def _gelu(x: Floats) -> Floats:
    return np.asarray(np.maximum(x, 0) - np.abs(x) * _normal_tail(x))


def softmax(logits: Floats | Sequence[float], temperature: float) -> list[float]:
    values = [float(logit) for logit in logits]  # For so few, numpy is the slower.
    top = max(values)
    weights = [math.exp((value - top) / temperature) for value in values]
    total = sum(weights)
    return [weight / total for weight in weights]


def action_input(first: Floats, probabilities: Sequence[float]) -> Floats:
    """The row's first token, the top probability, its lead over the next, the entropy and the number of options."""
    ranked = np.sort(np.maximum(probabilities, 1e-12))
    entropy = -(ranked * np.log(ranked)).sum() / np.log(len(ranked))
    return np.concatenate([first, [ranked[-1], ranked[-1] - ranked[-2], entropy, len(ranked) / 255]], dtype=np.float32)
