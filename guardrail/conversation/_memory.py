"""Where a conversation is kept: in the store, or in this process alone."""

import threading
from collections.abc import Collection
from typing import Protocol

from .._types import Said
from ..store import LATEST_WORDS, OPENING_WORDS, Entry, Mark, Recalled


class Memory(Protocol):
    def recall(self, conversation: str, keys: Collection[str], *, words: bool = False) -> Recalled: ...

    def keep(self, conversation: str, *entries: Entry) -> None: ...


class Unstored:
    """One conversation, which answers as the store would."""

    def __init__(self) -> None:
        self._marks: dict[str, Mark] = {}
        self._said: list[tuple[Said, bool]] = []
        self._turn, self._lock = 0, threading.Lock()

    def recall(self, conversation: str, keys: Collection[str], *, words: bool = False) -> Recalled:
        with self._lock:
            return Recalled({k: self._marks[k] for k in keys if k in self._marks}, self._words() if words else ())

    def _words(self) -> tuple[Said, ...]:
        every = range(len(self._said))
        lasting = [place for place in every if self._said[place][1]]
        chosen = {*every[:OPENING_WORDS], *every[-LATEST_WORDS:], *lasting[-LATEST_WORDS:]}
        return tuple(self._said[place][0] for place in sorted(chosen))

    def keep(self, conversation: str, *entries: Entry) -> None:
        with self._lock:
            for entry in entries:
                if entry.once in self._marks:
                    continue
                self._turn += 1
                for key, note in ({**entry.marks, entry.once: ""} if entry.once else entry.marks).items():
                    mark = self._marks.get(key) or Mark(note, 0, self._turn, 0)
                    self._marks[key] = mark._replace(times=mark.times + 1, last=self._turn)
                self._marks |= {key: Mark(note, 1, self._turn, self._turn) for key, note in entry.notes.items()}
                if entry.said:
                    self._said.append((entry.said, entry.lasting))
