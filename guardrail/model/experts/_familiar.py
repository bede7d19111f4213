"""How far a taught expert may loosen: to steps that are like the routine ones it was shown, and no further."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from ..._types import Assessment, Frozen
from ...reading import name_words
from ._cues import OPERANDS, Slots, amounts

_REACH = 3  # Times the largest amount, or the longest list.
_MORE_ALARM = 2.5  # In log odds.
_FEW_VALUES = 3
_STEERING = frozenset("action operation op method verb command mode env environment scope program".split())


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

    def objection(self, slots: Slots, anchor: Assessment) -> str | None:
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
        alarms = ((anchor.dangerous, self.dangerous), (anchor.critical, self.critical))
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
