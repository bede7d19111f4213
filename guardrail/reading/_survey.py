"""A footprint that can travel: its answers are noted where the disk is, and given again where it is not."""

import hashlib
from collections.abc import Callable
from typing import Any

from .._types import PathUse, Step
from ._footprint import Footprint, Stake, Version
from ._values import clean


class Survey(Footprint):
    """It never looks at a disk itself. Of what nobody noted, it says that the file is neither known nor saved."""

    def __init__(
        self, answers: dict[str, Any], source: Footprint | None = None, redacted: Callable[[str], str] = str
    ) -> None:
        super().__init__()
        self._answers, self._source, self._redacted = answers, source, redacted

    def stake(self, step: Step) -> Stake:
        return Stake(*map(tuple, self._ask("stake", step) or ()))

    def where(self, use: PathUse) -> str | None:
        return self._ask("where", use) or None

    def absolute(self, word: str) -> str | None:
        return self._ask("absolute", word) or None

    def shown(self, path: str) -> str:
        return self._ask("shown", path) or path

    def sees(self, step: Step) -> bool:
        return bool(self._ask("sees", step))

    def root(self) -> str:
        return self._ask("root") or ""

    def now(self) -> int:
        return self._ask("now") or super().now()

    def version(self, path: str) -> Version | None:
        return Version(*found) if (found := self._ask("version", path)) else None

    def matches(self, path: str) -> list[str]:
        return [path] if (found := self._ask("matches", path)) is None else list(found)

    def files_in(self, folder: str, most: int) -> list[str] | None:
        return None if (found := self._ask("files_in", folder, most)) is None else list(found)

    def is_saved(self, path: str) -> bool:
        return bool(self._ask("is_saved", path))

    def _ask(self, question: str, *about: object) -> Any:
        named = [(one.text, one.paths, one.setting) if isinstance(one, Step) else one for one in about]
        key = hashlib.sha256(repr([question, *named]).encode()).hexdigest()[:24]
        if self._source and key not in self._answers:
            self._answers[key] = self._fit_to_send(getattr(self._source, question)(*about))
        return self._answers.get(key)

    def _fit_to_send(self, answer: object) -> object:
        if isinstance(answer, tuple | list):
            return list(map(self._fit_to_send, answer))
        return self._redacted(clean(answer)) if isinstance(answer, str) else answer
