"""The model's input: the three questions with a marker before each option, then the step."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

QUESTIONS = {
    "destructive": ("no", "yes"),
    "approval": ("no", "yes"),
    "risk": ("none", "low", "medium", "high", "critical"),
}
# Where each question's options lie among the markers.
DESTRUCTIVE, APPROVAL, RISK = slice(0, 2), slice(2, 4), slice(4, 9)
MARKERS = 9
NGRAM_BUCKETS = 2**17

_WINDOW = 104  # With the questions, a row of 128 tokens.
_HEAD = 20  # Every window starts with these, which say what the step is.
_OVERLAP = 20

Row = tuple[int, ...]


class RowBuilder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a call is text, not the real separator.
        self._tokenizer = tokenizer
        start, marker, self._separator = (tokenizer.token_to_id(token) or 0 for token in ("[CLS]", "[MASK]", "[SEP]"))
        prefix = [start]
        for question, options in QUESTIONS.items():
            prefix += self._ids(question)
            for option in options:
                prefix += [marker, *self._ids(option)]
        self.prefix: Row = (*prefix, self._separator)
        self.kept = [0, *(index for index, token in enumerate(prefix) if token == marker)]  # CLS, then the markers.

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def rows(self, text: str) -> list[Row]:
        """One row, or overlapping windows that cover the whole text."""
        return [(*self.prefix, *window, self._separator) for window in _windows(self._ids(text))]

    def ngrams(self, row: Row) -> NDArray[np.int64]:
        """Buckets for the step's tokens, alone and in runs of two and three."""
        ids = np.array(row[len(self.prefix) - 1 :], dtype=np.int64)
        pairs = ids[:-1] * 40_009 + ids[1:] + 1_000_003
        triples = pairs[:-1] * 40_013 + ids[2:]
        return np.unique(np.concatenate([ids, pairs, triples]) % 2_147_483_647 * 48_271 % 2_147_483_647 % NGRAM_BUCKETS)


def _windows(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    yield ids[:_WINDOW]
    span = _WINDOW - _HEAD
    for start in range(_WINDOW - _OVERLAP, len(ids) - _OVERLAP, span - _OVERLAP):
        yield [*ids[:_HEAD], *ids[start : start + span]]
