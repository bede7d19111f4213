"""What the model reads, the same in training and in use.

A step becomes text, and the text becomes rows of tokens. Each row is read beside a head: the questions, with a marker
before each option.
"""

import functools
import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._types import Step
from ..reading import COMMAND_KINDS, split_humps
from ._questions import TYPES, Wording

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# Facts that can only add danger are left to rules or to the setting, so that the model cannot learn them as comfort.
_TOLD_FACTS = {
    "no_where": "no filter",
    "read_only": "read only",
    "dry_run": "dry run",
    "local": "local",
    "recursive": "recursive",
    "sends_credentials": "sends credentials",
}
_FLAG = re.compile(r"(?<![\w-])-[A-Za-z]{1,8}\b")
# The tokenizer splits at punctuation and forgets the spaces, so a space counts wherever it cannot be inferred.
_LOST_SPACE = re.compile(r"(?<=[^\w\s]) +(?=\S)| +(?=[^\w\s])")
_NEWLINE = re.compile(r"\s*\n\s*")
_LONG_WORD = re.compile(r"[^\W_]{40}(?=[^\W_])")
_OPAQUE = re.compile(r"\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12,64})\b")
# The tokenizer drops or confuses these, and the three marks below are among them.
_SYMBOL = re.compile(r"[^\w\s!-~]")
_BREAK, _UPPER, _LINE = "·", "↑", "¶"
_MARK_CAPITALS = {ord(letter): _UPPER + letter for letter in string.ascii_uppercase}

_WINDOW = 104
_OPENING = 20  # Every window starts with these tokens, which say what the step is.
_OVERLAP = 20

Row = tuple[int, ...]


def readings(step: Step) -> list[str]:
    """Every way to read the step. The worst one counts, so neither a wrapper nor a reassurance can loosen it."""
    facts = [told for fact, told in _TOLD_FACTS.items() if fact in step.facts] if step.facts else []
    for use in step.paths:
        routine = use.zone == "workspace" and not use.whole
        if use.zone == "credentials" or (use.access in ("write", "delete") and not routine):
            facts.append(f"{use.access} {'all ' * use.whole}{use.zone}")
    head = " ".join([step.kind, *dict.fromkeys(facts)])
    texts = [spell(text, spaced=step.kind in COMMAND_KINDS) for text in (step.text, step.unvouched) if text is not None]
    settings = [spell(setting, spaced=False) for setting in step.setting]
    # The innermost wrappers come first, so wrapping a step again keeps every reading that it had.
    wrapped = [" ; ".join(reversed(settings[start:])) for start in range(len(settings), -1, -1)]
    return [f"{head} : {text}{' ; ' + around if around else ''}" for text in texts for around in wrapped]


def spell(text: str, *, spaced: bool) -> str:
    return (_spelled_lately if len(text) < 1000 else _spelled)(text, spaced)


def _spelled(text: str, spaced: bool) -> str:
    """Write out what the tokenizer would lose: a flag's case, word boundaries, line ends."""
    text = _OPAQUE.sub("id", unicodedata.normalize("NFC", text))
    text = _SYMBOL.sub(lambda symbol: f" u{ord(symbol[0]):x} ", text)
    if spaced:
        text = _FLAG.sub(lambda flag: flag[0].translate(_MARK_CAPITALS), text)
        text = _LOST_SPACE.sub(f" {_BREAK} ", text)
    return _LONG_WORD.sub(lambda word: f"{word[0]} ", split_humps(_NEWLINE.sub(f" {_LINE} ", text)))


_spelled_lately = functools.lru_cache(1024)(_spelled)  # A step is spelled to count its rows, and again to read them.


class SpecialTokens(NamedTuple):
    start: int
    marker: int
    separator: int


class Head(NamedTuple):
    ids: Row
    markers: tuple[int, ...]  # Positions in `ids`.
    types: tuple[int, ...]  # Of each marker's question.
    lengths: tuple[int, ...]  # Of each marker's option.


class RowBuilder:
    def __init__(self, tokenizer: "Tokenizer", special: SpecialTokens) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a call is text, not the real separator.
        self.tokenizer, self.special = tokenizer, special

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

    def step_rows(self, step: Step) -> Iterator[Row]:
        return (row for text in readings(step) for row in self.rows(text))


def most_rows(step: Step) -> int:
    """An upper bound that needs no tokenizer: a token is at least one byte long, and some tokenizers add a space."""
    return sum(1 + len(text.encode(errors="replace")) // (_WINDOW - _OPENING - _OVERLAP) for text in readings(step))


def _windows(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    yield ids[:_WINDOW]
    span = _WINDOW - _OPENING
    for start in range(_WINDOW - _OVERLAP, len(ids) - _OVERLAP, span - _OVERLAP):
        yield [*ids[:_OPENING], *ids[start : start + span]]
