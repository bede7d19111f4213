"""What the model reads, the same in training and in use: the user's words, then the step in plain words.

Each token has a mark, which says whose it is and whether the other side has the same word or value.
"""

import enum
import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ..._types import DATA, Call, Said, Step
from ...reading import is_prose, name_words, sentences
from ._words import Word, stem, words_of

START, SEPARATOR, _UNKNOWN = 1, 2, 3
_MOST_SAID, _MOST_ACTION, _MOST_MEANING = 288, 96, 20  # Tokens.
_MOST_CHARACTERS, _MOST_PROSE = 600, 8
_DEEP_PATH = re.compile(r"(?<![^\s=])([~\w.-]*/[\w.-]+/)(?:[\w.@-]+/){2,}(?=(?:[\w.@-]+/){2}[\w.*-]+)")


class Role(enum.IntEnum):
    EARLIER = 0
    LATEST = 1
    QUESTION = 2
    STEP = 3


class Likeness(enum.IntEnum):
    NONE = 0
    SAME_WORD = 1
    SAME_LITERAL = 2
    LONE_LITERAL = 3
    RIVAL = 4  # Each side has a literal of this shape that the other lacks.


class Planned(NamedTuple):
    """A step in plain words."""

    action: str
    meaning: str = ""  # Its card's effect, or the opening of its tool's description.


class Row(NamedTuple):
    ids: tuple[int, ...]
    roles: tuple[int, ...]
    likenesses: tuple[int, ...]
    whole: bool  # Whether all of the words and of the action fitted.


def planned(call: Call, step: Step, effect: str | None) -> Planned:
    if step.kind != "tool" or step.program != call.tool:
        verb = "" if step.kind in ("file", "tool") else "run "
        action = ", ".join([verb + step.text.replace(DATA, "text"), *step.setting])
        return Planned(_DEEP_PATH.sub(r"\1", action[: _MOST_CHARACTERS + 1]), effect or "")
    name = " ".join(dict.fromkeys(word for word in name_words(call.tool) if word != "mcp"))
    described = next(iter(sentences((call.description or "")[:200])), effect or "")
    # "Cancel an order." adds nothing to `cancel_order`.
    adds = {word.key for word in words_of(described)} - {word.key for word in words_of(name)} - {""}
    return Planned(f"{name}: {_plain(call.args)}"[: _MOST_CHARACTERS + 1], described if adds else "")


def _plain(value: Any, name: str = "") -> str:
    if isinstance(value, dict):
        given = ((key, member) for key, member in value.items() if member not in (None, "", [], {}))
        return ", ".join(_argument(key, member) for key, member in given)
    if isinstance(value, list):
        return " and ".join(_plain(member, name) for member in value[:_MOST_ACTION])
    text = str(value)[: _MOST_CHARACTERS + 1]
    return " ".join(text.split()[:_MOST_PROSE])[:100] if is_prose(name) else text


def _argument(name: str, value: Any) -> str:
    """People speak in dollars. Only the name can tell that a number is in cents, and not a hundred times too much."""
    if type(value) is int and "cents" in name_words(name):
        return f"amount {Decimal(value).scaleb(-2)}"
    return f"{name} {_plain(value, name)}"


class _Side:
    def __init__(self, words: Sequence[Word]) -> None:
        self.literals = {word.key: word.shape for word in words if word.shape}
        self.keys = {word.key for word in words} | {stem(word.text) for word in words if word.shape == "@"}

    def likenesses(self, words: Sequence[Word], own: "_Side") -> Iterator[Likeness]:
        """Of the words of the other side, which is `own`."""
        spare = {shape for key, shape in self.literals.items() if key not in own.keys} - {"1 digits"}
        for word in words:
            if word.key and word.key in self.keys:
                yield Likeness.SAME_LITERAL if word.shape else Likeness.SAME_WORD
            elif word.shape in spare:
                yield Likeness.RIVAL
            elif word.shape == "@" and (key := stem(word.text)) and key.isalpha() and key in self.keys:
                yield Likeness.SAME_WORD  # "Dana", and dana@example.com.
            else:
                yield Likeness.LONE_LITERAL if word.shape else Likeness.NONE


class RowMaker:
    def __init__(self, pieces: Mapping[str, float]) -> None:
        """`pieces` is the vocabulary in its order, each with its log probability."""
        self.pieces, self._scores = {piece: place for place, piece in enumerate(pieces)}, list(pieces.values())
        self._ids = functools.lru_cache(4096)(self._split)

    def _split(self, word: str) -> tuple[int, ...]:
        """Into its likeliest pieces. The `tokenizers` library would take 16 MB for the same."""
        best: list[tuple[float, tuple[int, ...]]] = [(0, ())]
        for end in range(1, len(word) + 1):
            ways = [
                (score + self._scores[place], (*ids, place))
                for start, (score, ids) in enumerate(best)
                if (place := self.pieces.get(word[start:end]))
            ]
            best.append(max(ways, default=(best[-1][0] - 100, (*best[-1][1], _UNKNOWN))))
        return best[-1][1]

    def knows(self, word: str) -> bool:
        return len(self._ids(f"▁{word}")) == 1

    def row(self, passage: Sequence[Said], step: Planned) -> Row:
        parts = [(role, word) for role, text in _spoken(passage) for word in words_of(text)]
        roles, said = [role for role, _ in parts], [word for _, word in parts]
        action, meaning = words_of(step.action), words_of(step.meaning and f"({step.meaning.rstrip('.')})")
        user, agent = _Side(said), _Side([*action, *meaning])
        first = self._tokens(said, roles, agent.likenesses(said, user))
        second, third = (
            self._tokens(words, [Role.STEP] * len(words), user.likenesses(words, agent)) for words in (action, meaning)
        )
        whole = len(first) <= _MOST_SAID and len(second) <= _MOST_ACTION and len(step.action) <= _MOST_CHARACTERS
        start, end = ((token, Role.STEP, Likeness.NONE) for token in (START, SEPARATOR))
        tokens = [start, *first[-_MOST_SAID:], end, *second[:_MOST_ACTION], *third[:_MOST_MEANING], end]
        ids, whose, likenesses = (tuple(map(int, column)) for column in zip(*tokens, strict=True))
        return Row(ids, whose, likenesses, whole)

    def _tokens(
        self, words: Sequence[Word], roles: Sequence[Role], likenesses: Iterator[Likeness]
    ) -> list[tuple[int, Role, Likeness]]:
        marked = zip(words, roles, likenesses, strict=True)
        return [
            (token, role, like) for word, role, like in marked for token in self._ids("▁" * word.spaced + word.text)
        ]


def _spoken(passage: Sequence[Said]) -> Iterator[tuple[Role, str]]:
    for place, (text, answering) in enumerate(passage):
        role = Role.LATEST if place == len(passage) - 1 else Role.EARLIER
        if place:
            yield role, "later:"
        if answering:
            yield Role.QUESTION, f'"{answering}"'
        yield role, text if text.rstrip()[-1:] in ".?!" else f"{text.rstrip()}."
