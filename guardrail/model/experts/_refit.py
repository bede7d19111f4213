"""Fit a taught expert of another anchor, or of older readers, again from its examples. The store is never changed."""

import contextlib
import functools
import hashlib
import os
import tempfile
import threading
from pathlib import Path

from ..._types import GuardrailError, ModelError
from ...store import guardrail_home
from .._local import LocalModel
from .._sealed import read_file
from ._fit import learn, study
from ._package import Package, Taught
from ._taught import READERS, Example, TaughtExpert

# A call waits for the refit, so the trunk reads a bounded sample. The rules are still weighed on every example.
_MOST_OF_A_LABEL, _MOST_ROWS = 64, 8
_REMEMBERED = 256


class Refit:
    """One package under one anchor. Nothing in the fit is left to chance, so replicas agree without talking."""

    def __init__(self, digest: str, revision: str) -> None:
        self._name = hashlib.sha256(f"{digest} {revision} {READERS}".encode()).hexdigest()[:32]
        self._lock = threading.Lock()
        self._package: Package | None = None
        self._unsaved = False

    @property
    def _file(self) -> Path:
        return guardrail_home() / "refits" / f"{self._name}.safetensors"  # The floor guards this folder.

    def expert(self, model: LocalModel, stored: Package, examples: tuple[Example, ...]) -> TaughtExpert:
        with self._lock:
            package = self._package = self._package or self._saved(model, stored) or self._fit(model, stored, examples)
        assert isinstance(package.about, Taught)
        return TaughtExpert(package.about.teaching, package.lora)

    def save(self) -> None:
        """For the next process. Where that cannot be done, it fits again."""
        if not (self._unsaved and self._package):
            return
        self._unsaved = False
        with contextlib.suppress(OSError):
            for folder in (guardrail_home(), self._file.parent):
                folder.mkdir(0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._file.parent) as scratch:
                (whole := Path(scratch, "refit")).write_bytes(self._package.content)
                whole.replace(self._file)

    def _saved(self, model: LocalModel, stored: Package) -> Package | None:
        try:
            package = Package.open(read_file(self._file), stored.label)
            package.check_fit(model, stored.label)
        except GuardrailError:
            return None
        return package if package.about.source == stored.digest else None

    def _fit(self, model: LocalModel, stored: Package, examples: tuple[Example, ...]) -> Package:
        assert isinstance(stored.about, Taught)
        try:
            sides = [[example for example in examples if example.asks == side] for side in (False, True)]
            sample = [example for side in sides for example in side[:: len(side) // _MOST_OF_A_LABEL + 1]]
            studied = [study(model, example, _MOST_ROWS) for example in sample]
            expert = learn(model, studied, cues=bool(stored.about.teaching.guesses), among=examples)
            fitted = stored.derive(
                stored.about.version, expert.lora._asdict(), anchor=model.revision, teaching=expert.teaching
            )
            fitted = Package.open(fitted.content, "the result")  # Checked, and just what a later process would read.
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            raise ModelError(f"{stored.label}: it could not be refitted: {cause:.200}") from error
        self._unsaved = True
        return fitted


def refit_of(package: Package, model: LocalModel) -> Refit:
    """The same for every guard and thread of a process."""
    with _finding:
        return _shared(package.digest, model.revision, guardrail_home())


@functools.lru_cache(_REMEMBERED)
def _shared(digest: str, revision: str, _home: Path) -> Refit:
    return Refit(digest, revision)


def _renew_locks() -> None:
    global _finding
    _finding = threading.Lock()
    _shared.cache_clear()


_finding = threading.Lock()
if hasattr(os, "register_at_fork"):  # A thread that was fitting does not exist in a child.
    os.register_at_fork(after_in_child=_renew_locks)
