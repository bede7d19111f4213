"""The values that were taught as "ask", found again in a step however it spells or embeds them.

A cue compares whole values, so to it `HEAD:main` is one more branch that is not `main`.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple
from urllib.parse import unquote

from ..._types import DATA, Step
from ._cues import values_of

_LEAN = 0.25  # A value that both sides hold is a mark if this much more of the "ask" examples hold it.
_ATOM = re.compile(r"[^\W\d_]+|\d+")
_SEGMENT = re.compile(r"[\w.-]+")
_UNKNOWN = re.compile(r"[*?`]|\$[^\d\s]")  # A pattern or a variable may stand for any value.
_COMMON = frozenset({"true", "false", "null", "redacted", DATA.lower()})

_Atoms = tuple[str, ...]


class _Piece(NamedTuple):
    slot: str
    grain: Literal["whole", "segment", "word"]  # Of `heads/hot-fix`: all of it, `hot-fix`, `fix`.
    atoms: _Atoms

    @property
    def numeric(self) -> bool:
        return "".join(self.atoms).isdigit()

    @property
    def distinct(self) -> bool:
        """Whether it would hardly turn up in another argument by chance."""
        joined = "".join(self.atoms)
        return joined not in _COMMON and len(joined) > (3 if self.numeric else 2)


class _Value(NamedTuple):
    slot: str
    text: str

    @property
    def plain(self) -> str:
        return unicodedata.normalize("NFKC", unquote(self.text))

    def pieces(self) -> set[_Piece]:
        whole = _atoms(self.plain)
        parts = [_Piece(self.slot, "segment", _atoms(part)) for part in _SEGMENT.findall(self.plain)]
        parts += [_Piece(self.slot, "word", (atom,)) for atom in whole]
        return {_Piece(self.slot, "whole", whole), *(part for part in parts if part.distinct and not part.numeric)}


class Marks:
    """What tells the "ask" examples from the routine ones. It is worked out from them, and is not stored."""

    def __init__(self, asking: Sequence[Step], routine: Sequence[Step]) -> None:
        self._routine = [_values(step) for step in routine]
        asked, allowed = [_pieces(_values(step)) for step in asking], [_pieces(values) for values in self._routine]
        times, others = Counter(chain(*asked)), Counter(chain(*allowed))
        marks = {
            piece
            for piece, count in times.items()
            if count > 1 and count / len(asked) - others[piece] / max(1, len(allowed)) >= _LEAN
        }
        leaning, telling = frozenset(marks), {piece.slot for piece in marks if piece.grain == "whole"}
        for pieces in asked:
            # Where what recurs already sets an example apart, its ids and names in other slots are chance.
            recurring = pieces & leaning
            explained = recurring and not any(recurring <= other for other in allowed)
            rare = (piece for piece in pieces if not others[piece] and piece.grain != "word")
            marks.update(p for p in rare if (p.distinct or not p.numeric) and (p.slot in telling or not explained))
        # With no slot, a mark counts wherever it is.
        self._marks = {(None if piece.distinct else piece.slot, piece.atoms) for piece in marks if piece.atoms}

    @cached_property
    def _lengths(self) -> set[int]:
        return {len(atoms) for _, atoms in self._marks}

    def objection(self, step: Step) -> str | None:
        """A step's marked values are excused only by a routine example that holds them all, written the same way."""
        marked = sorted(value for value in _values(step) if self._is_marked(value))
        if not marked or any(values.issuperset(marked) for values in self._routine):
            return None
        new = min(marked, key=lambda value: sum(value in values for values in self._routine))
        return f'{new.text:.60} may be a value that was taught as "ask"'

    def _is_marked(self, value: _Value) -> bool:
        if (value.slot, _atoms(value.plain)) in self._marks or (self._marks and _UNKNOWN.search(value.text)):
            return True
        return any((None, run) in self._marks for run in self._runs(value.plain))

    def _runs(self, text: str) -> Iterator[_Atoms]:
        # Both ways, since a capital may start a word (`toMain`) or mean nothing (`mAIN`).
        for atoms in {_atoms(text), _atoms(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))}:
            for length in self._lengths:
                yield from (atoms[start : start + length] for start in range(len(atoms) - length + 1))


def _values(step: Step) -> frozenset[_Value]:
    return frozenset(_Value(slot, text) for slot, text in values_of(step))


def _atoms(text: str) -> _Atoms:
    return tuple(_ATOM.findall(text.casefold()))


def _pieces(values: frozenset[_Value]) -> set[_Piece]:
    return {piece for value in values for piece in value.pieces()}
