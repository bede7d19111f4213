"""A connection carried across a fork shares its socket, or believes that it holds locks which it does not."""

import os
import threading
import weakref
from typing import Protocol

from . import _location


class Connected(Protocol):
    turn: threading.Lock  # Held while its connection is in use.

    def disconnect(self) -> None: ...


_watched: "weakref.WeakSet[Connected]" = weakref.WeakSet()
_held: list[threading.Lock] = []
watch = _watched.add


def _before() -> None:
    for one in list(_watched):
        if one.turn.acquire(timeout=_location.BUSY_SECONDS * 2):
            _held.append(one.turn)
            one.disconnect()


def _in_parent() -> None:
    while _held:
        _held.pop().release()


def _in_child() -> None:
    _held.clear()
    for one in _watched:
        one.turn = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_in_parent, after_in_child=_in_child)
