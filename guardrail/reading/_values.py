"""Bounds on a call's size, and the walk that turns arguments into plain JSON values within them."""

import dataclasses
import enum
import math
import re
from collections.abc import Mapping, Set
from typing import Any

from pydantic import BaseModel, Field

from .._types import Frozen

# CEL and most programs would end a string at NUL, so it is made visible.
NUL = "\u2400"
_AWKWARD = re.compile("[\0\ud800-\udfff]")


class Limits(Frozen):
    """A call past any of these is blocked unread."""

    argument_bytes: int = Field(default=1_000_000, gt=0)
    steps: int = Field(default=500, gt=0)
    nesting: int = Field(default=64, gt=0)
    model_passes: int = Field(default=2000, gt=0)  # A pass reads about 100 tokens of one step.


class OverLimit(Exception):
    pass


def clean(text: str) -> str:
    if not _AWKWARD.search(text):
        return text
    return text.replace("\0", NUL).encode("utf-8", "backslashreplace").decode()


def to_plain(value: object, limits: Limits) -> Any:
    """Return a JSON copy of the value, stopping at the first limit that it passes."""
    remaining = limits.argument_bytes

    def spend(size: int) -> None:
        nonlocal remaining
        remaining -= size
        if remaining < 0:
            raise OverLimit(f"the arguments are over the limit of {limits.argument_bytes:,} bytes")

    def text(item: str) -> str:
        spend(len(item))
        item = clean(item)
        if not item.isascii():
            spend(len(item.encode()) - len(item))
        return item

    def walk(item: object, depth: int) -> Any:
        spend(1)
        if isinstance(item, enum.Enum):
            item = item.value
        if item is None or isinstance(item, bool):
            return item
        if isinstance(item, str):
            return text(item)
        if isinstance(item, int):
            # CEL rejects a whole map for one integer past 64 bits.
            return item if abs(item) < 2**63 else text(str(item))
        if isinstance(item, float):
            return item if math.isfinite(item) else str(item)
        if isinstance(item, bytes | bytearray):
            return text(item.decode("utf-8", "backslashreplace"))
        if isinstance(item, BaseModel):
            item = dict(item)
        elif dataclasses.is_dataclass(item) and not isinstance(item, type):
            item = {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
        if not isinstance(item, Mapping | list | tuple | Set):
            return text(str(item))
        if depth > limits.nesting:
            raise OverLimit(f"the arguments are nested deeper than the limit of {limits.nesting}")
        if not isinstance(item, Mapping):
            return [walk(member, depth + 1) for member in item]
        plain: dict[str, Any] = {}
        for key, member in item.items():
            name = text(str(key))
            while name in plain:  # 1 and "1" are two keys, and neither may hide the other.
                name = text(name + "'")
            plain[name] = walk(member, depth + 1)
        return plain

    return walk(value, 1)
