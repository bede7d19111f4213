"""How far a taught expert may loosen: to steps that are like its routine examples, and that hold no mark.

A mark is a value that was taught as "ask", found again however a step spells or embeds it. A cue cannot do that: it
compares whole values, so to it `HEAD:main` is one more branch that is not `main`.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple, Self
from urllib.parse import unquote

from ..._types import DATA, Assessment, Frozen, Step
from ...reading import name_words
from ._cues import FLAGS, OPERANDS, Slots, amounts, values_of

_REACH = 3  # Times the largest amount, or the longest list.
_MORE_ALARM = 2.5  # In log odds.
_FEW_VALUES = 3
_STEERING = frozenset("action operation op method verb command mode env environment scope program".split())
_LEAN = 0.25  # A value that both sides hold is a mark if this much more of the "ask" examples hold it.
_REMEMBERED_STEPS = 1024
_ATOM = re.compile(r"[^\W\d_]+|\d+")
_SEGMENT = re.compile(r"[\w.-]+")
_UNKNOWN = re.compile(r"[*?`]|\$[^\d\s]")  # A pattern or a variable may stand for any value.
_COMMON = frozenset({"true", "false", "null", "redacted", DATA.lower()})

_Atoms = tuple[str, ...]


def log_odds(probability: float) -> float:
    clipped = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(clipped / (1 - clipped))


class Familiar(Frozen):
    lengths: dict[str, int]  # Every slot of any example, with the most values that it had.
    values: dict[str, tuple[str, ...]]  # Of the slots that seem to be a choice among a few.
    opaque: tuple[str, ...]  # Slots of names or ids, where a number is chance and no amount.
    # The rest is of the routine examples alone.
    required: tuple[str, ...]
    ranges: dict[str, tuple[float, float]]
    units: dict[str, tuple[str, ...]]  # Of the slots that held nothing but amounts.
    dangerous: float  # The most that the anchor made of any of them.
    critical: float

    @classmethod
    def of(cls, every: Sequence[Slots], routine: Sequence[Slots], anchor: Sequence[Assessment]) -> Self:
        names = sorted({name for slots in every for name in slots})
        seen = {name: Counter(value for slots in every for value in slots.get(name, ())) for name in names}
        sizes = {name: [size for slots in routine for size in amounts(slots, name)] for name in names}
        counts = {name: sum(len(slots.get(name, ())) for slots in routine) for name in names}
        return cls(
            lengths={name: max(len(slots.get(name, ())) for slots in every) for name in names},
            values={name: tuple(sorted(seen[name])) for name in names if _is_choice(name, seen[name])},
            opaque=tuple(name for name in names if _is_opaque(name, seen[name])),
            required=tuple(name for name in names if all(name in slots for slots in routine)),
            ranges={name: (min(found), max(found)) for name, found in sizes.items() if found},
            units={name: tuple(sorted(_units(seen[name]))) for name in names if 0 < len(sizes[name]) == counts[name]},
            dangerous=max(answer.dangerous for answer in anchor),
            critical=max(answer.critical for answer in anchor),
        )

    def objection(self, slots: Slots, anchor: Assessment | None) -> str | None:
        """Why the step is unlike them, if it is."""
        if missing := next((name for name in self.required if name not in slots), None):
            return f"it lacks {missing}"
        for name, values in reversed(slots.items()):
            sizes = [] if name in self.opaque else amounts(slots, name)
            if name not in self.lengths:
                return f"none of them had {name}"
            if far := [size for size in sizes if not self._near(name, size)]:
                return f"{name} is {far[0]:,.12g}, far from theirs"
            if len(values) > _REACH * max(1, self.lengths[name]):
                return f"{name} has many more values"
            if name in self.units and (len(sizes) < len(values) or not _units(values) <= set(self.units[name])):
                return f"{name} is not a number in their unit"
            if name in self.values and not sizes and not set(values) <= set(self.values[name]):
                return f"{name} has a new value"
        alarms = ((anchor.dangerous, self.dangerous), (anchor.critical, self.critical)) if anchor else ()
        if any(now > 0.1 and log_odds(now) > log_odds(then) + _MORE_ALARM for now, then in alarms):
            return "it looks far riskier"
        return None

    def _near(self, name: str, size: float) -> bool:
        if name not in self.ranges:
            return False
        low, high = self.ranges[name]
        if low <= 0 <= high:
            return low * _REACH <= size <= high * _REACH
        least, most = sorted((abs(low), abs(high)))
        # Small can be dangerous too, as with days to keep. A wide spread suggests that it is not.
        return size * low > 0 and least * min(1 / _REACH, (least / most) ** 2) <= abs(size) <= most * _REACH


def _units(values: Iterable[str]) -> set[str]:
    return {value.strip("0123456789.,_+- ") for value in values}


def _is_opaque(name: str, seen: Counter[str]) -> bool:
    """An amount that is given by its place may move to another, so operands are never opaque."""
    return not name.startswith("operand") and len(seen) > _FEW_VALUES + 2 * len(amounts({name: list(seen)}, name))


def _is_choice(name: str, seen: Counter[str]) -> bool:
    if name == OPERANDS or not seen:
        return False
    if _STEERING.intersection(name_words(name)):
        return True
    if name == "operand 1" and len(seen) <= max(_FEW_VALUES, seen.total() / 2) and all(map(str.isalpha, seen)):
        return True
    return len(seen) <= _FEW_VALUES and min(seen.values()) > 1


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
        self._lengths = {len(atoms) for slot, atoms in self._marks if slot is None}
        self._named_in = lru_cache(_REMEMBERED_STEPS)(self._find_named)  # Each step of a call looks at all the others.

    def objection(self, step: Step, call: Sequence[Step] = ()) -> str | None:
        """Marked values are excused only by a routine example that holds them as written, with the same flags.

        The rest of the `call` counts too, as in `git checkout main && git push --force origin HEAD`.
        """
        if not self._marks:
            return None
        values = _values(step)
        marked = {value for value in values if self._is_marked(value) or _UNKNOWN.search(value.text)}
        switches = {value for value in values if value.slot == FLAGS or value.text == "true"}
        if not marked or any(marked | switches <= routine for routine in self._routine):
            # A lesson on running a script is not about the words inside it.
            beside = (value for other in call if other.script == step.script for value in self._named_in(other))
            own = {value.text for value in values}
            marked = {value for value in beside if value.text not in own}
        if not marked:
            return None
        new = min(sorted(marked), key=lambda value: sum(value in routine for routine in self._routine))
        return f'{new.text:.60} may be a value that was taught as "ask"'

    def _is_marked(self, value: _Value) -> bool:
        return (value.slot, _atoms(value.plain)) in self._marks or self._embeds_a_mark(value)

    def _embeds_a_mark(self, value: _Value) -> bool:
        return any((None, run) in self._marks for run in self._runs(value.plain))

    def _find_named(self, step: Step) -> list[_Value]:
        return [value for value in _values(step) if value.slot != FLAGS and self._embeds_a_mark(value)]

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
