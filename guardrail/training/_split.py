"""Assign groups to training, tuning and test. A group's place depends on its name alone, so it never moves."""

import hashlib
from typing import Literal

Part = Literal["train", "calibration", "test"]

# A model that has never seen these is no use to anyone.
_ALWAYS_TRAINED = frozenset(
    "git rm ls cat cp mv find grep sed curl docker kubectl npm pip python aws gh terraform psql sudo chmod".split()
)


def part_of(group: str) -> Part:
    if group.lower() in _ALWAYS_TRAINED:
        return "train"
    percentile = int.from_bytes(hashlib.sha256(group.lower().encode()).digest()[:4]) % 100
    return "test" if percentile < 8 else "calibration" if percentile < 15 else "train"
