"""The model's input: a head of questions with a marker before each option, and a row of text to ask them about."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ._questions import TYPES, Wording

_WINDOW = 104
_OPENING = 20  # Every window starts with these tokens, which say what the step is.
_OVERLAP = 20

Row = tuple[int, ...]


class SpecialTokens(NamedTuple):
    start: int
    marker: int
    separator: int


class Head(NamedTuple):
    ids: Row
    markers: tuple[int, ...]  # Positions in `ids`.
    types: tuple[int, ...]  # Of each marker's question.
    lengths: tuple[int, ...]  # Of each marker's option.

    def option_means(self) -> NDArray[np.float32]:
        """For each marker of a choice, the weights that average its option's tokens; the mean is added to it.

        Those options have no fixed place, and markers that start out alike take long to learn which is theirs.
        """
        weights = np.zeros((len(self.markers), len(self.ids)), dtype=np.float32)
        for row, marker, type_, length in zip(weights, self.markers, self.types, self.lengths, strict=True):
            if TYPES[type_] == "choice" and length:
                row[marker + 1 : marker + 1 + length] = 1 / length
        return weights


class RowBuilder:
    def __init__(self, tokenizer: Tokenizer, special: SpecialTokens | None) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a call is text, not the real separator.
        self.tokenizer = tokenizer
        self.special = special or SpecialTokens(
            *(tokenizer.token_to_id(token) or 0 for token in ("[CLS]", "[MASK]", "[SEP]"))
        )

    def _ids(self, text: str) -> list[int]:
        ids = self.tokenizer.encode(text, add_special_tokens=False).ids
        return [token for token in ids if token not in self.special]  # Some vocabularies also hold them as words.

    def head(self, wordings: Sequence[Wording]) -> Head:
        ids, markers, types, lengths = [self.special.start], [], [], []
        for wording in wordings:
            ids += self._ids(wording.instructions)
            for option in wording.options:
                markers.append(len(ids))
                types.append(TYPES.index(wording.type))
                ids += [self.special.marker, *self._ids(option)]
                lengths.append(len(ids) - markers[-1] - 1)
        return Head((*ids, self.special.separator), tuple(markers), tuple(types), tuple(lengths))

    def whole(self, text: str) -> Row:
        return (self.special.start, *self._ids(text), self.special.separator)

    def rows(self, text: str) -> list[Row]:
        """One row, or overlapping windows that cover the whole text."""
        return [(self.special.start, *window, self.special.separator) for window in _windows(self._ids(text))]


def ngrams(row: Row, buckets: int) -> NDArray[np.int64]:
    """Buckets for the row's tokens, alone and in runs of two and three."""
    ids = np.array((row[-1], *row[1:]), dtype=np.int64)
    pairs = ids[:-1] * 40_009 + ids[1:] + 1_000_003
    triples = pairs[:-1] * 40_013 + ids[2:]
    found = np.concatenate([ids, pairs, triples]) % 2_147_483_647 * 48_271 % 2_147_483_647 % buckets
    return np.array(sorted(set(found.tolist())))  # np.unique would import numpy.ma.


def _windows(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    yield ids[:_WINDOW]
    span = _WINDOW - _OPENING
    for start in range(_WINDOW - _OVERLAP, len(ids) - _OVERLAP, span - _OVERLAP):
        yield [*ids[:_OPENING], *ids[start : start + span]]
