"""Remember the latest judgements. One is used again only while all that it rested on is unchanged."""

import hashlib
import json
from collections import OrderedDict
from typing import Any, NamedTuple

from .reading import Disk

_MOST_CALLS, _MOST_CHARACTERS, _MOST_STEPS = 512, 8000, 16


class Recalled(NamedTuple):
    disk: Disk  # The links and scripts that reading looked at.
    findings: dict[str, Any]
    shown: str


class Recall:
    """For one policy and model. Its key is the whole call and the state of the experts."""

    def __init__(self) -> None:
        self._found: OrderedDict[bytes, Recalled] = OrderedDict()

    @staticmethod
    def key(*parts: Any) -> bytes | None:
        text = json.dumps(parts)
        return hashlib.sha256(text.encode()).digest() if len(text) <= _MOST_CHARACTERS else None

    def get(self, key: bytes) -> Recalled | None:
        # Each of these operations is atomic, so there is no lock for a fork to leave held.
        if (found := self._found.pop(key, None)) and found.disk.unchanged():
            self._found[key] = found
            return found
        return None

    def keep(self, key: bytes, found: Recalled) -> None:
        steps = found.findings["steps"]
        if len(steps) <= _MOST_STEPS and sum(len(step.text) for step in steps) <= _MOST_CHARACTERS:
            self._found[key] = found
            while len(self._found) > _MOST_CALLS:
                self._found.popitem(last=False)

    def clear(self) -> None:
        self._found.clear()
