"""Find the experts that a step with no card resembles: by entropy, then BM25, then their calibrated heads."""

import functools
import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

import numpy as np

from .._types import Assessment, ModelError, Step, worst
from ..reading import name_words
from ._cards import Card
from ._local import Floats, LocalModel, Lora, Pass
from ._sealed import read_file
from ._search import CANDIDATES, ENTROPY, Index, entropy, router_features, terms_of

TEXTS = "texts.json"
_NAME_WEIGHT = 3
_LONGEST_QUERY = 200  # A step starts with what it does. The rest is its data.


class Candidate(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def card(self) -> Card: ...
    @property
    def lora(self) -> Lora | None: ...
    @property
    def head(self) -> Floats | None: ...


class LookAlikes:
    def __init__(self, anchor: LocalModel, folder: Path, load: Callable[[str], Candidate]) -> None:
        self._anchor, self._file, self._load = anchor, folder / TEXTS, load
        self._index = functools.cache(self._read_index)

    def answer(self, step: Step, alone: Assessment) -> Assessment:
        """Never milder than `alone`: a resemblance does not vouch."""
        if entropy(alone) <= ENTROPY:
            return alone
        return worst([alone, *self._answers(step)])

    def candidates(self, step: Step) -> list[str]:
        index = self._index("services" if step.kind == "tool" else "programs")
        return index.top(step.text[:_LONGEST_QUERY], CANDIDATES)

    def helps(self, expert: Candidate, start: Pass) -> bool:
        """A head is its weights and then its intercept, with its temperature and threshold folded in."""
        head = expert.head
        return head is not None and bool(np.vecdot(router_features(start), head[:-1]) + head[-1] > 0)

    def _answers(self, step: Step) -> Iterator[Assessment]:
        anchor, experts = self._anchor, [self._load(key) for key in self.candidates(step)]
        start = anchor.recent(next(anchor.rows(step)))  # The step as it stands, as the heads were fitted.
        for expert in experts:
            if expert.lora and _lists_as_grave(expert.card, step) and self.helps(expert, start):
                answer = anchor.calibrated(anchor.finish(start, expert.lora.delta(start.block.inner)))
                yield answer.model_copy(update={"experts": (expert.label,)})

    def _read_index(self, shelf: str) -> Index:
        try:
            texts = json.loads(read_file(self._file))[shelf] if self._file.exists() else {}
            terms = {key: Counter(text.split()) for key, text in texts.items()}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ModelError(f"{self._file}: damaged. Install the package again.") from None
        lengths = {key: counts.total() for key, counts in terms.items()}
        return Index(lengths, lambda term: [(key, counts[term]) for key, counts in terms.items() if term in counts])


def _lists_as_grave(card: Card, step: Step) -> bool:
    """Shared words are too little: on tools that only have those, a LoRA stops more harmless calls than grave ones."""
    if step.kind != "tool":
        match = card.match(step.words[1:])
        return bool(match and match.words and match.operation.needs_approval)
    words = name_words(step.text[:_LONGEST_QUERY].partition("(")[0])
    endings = {"_".join(words[start:]) for start in range(len(words))}
    return any(one.needs_approval and not endings.isdisjoint(one.parts[0].values) for one in card.operations)


def text_of(card: Card) -> str:
    """The terms that BM25 finds a card by: its names, what it is about, and the words of its operations."""
    parts = [part for operation in card.operations for part in operation.parts if not part.flags]
    words = " ".join(value for part in parts for value in part.values if not value.startswith("<"))
    names = terms_of(" ".join([card.name, *card.aliases]))
    return " ".join([*names * _NAME_WEIGHT, *terms_of(card.about), *dict.fromkeys(terms_of(words))])
