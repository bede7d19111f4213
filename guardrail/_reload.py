"""Follow a policy's files, so that a running guard takes up a change, and never half of one."""

import contextlib
import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from ._events import emit
from ._pipeline import Pipeline
from ._types import PolicyError
from .policy import Contents, Policy, content_of, load_policy

_SETTLE_S = 0.2  # A file has to lie still for this long, since the opening of a policy is often a policy too.
_COMPLAIN_EVERY_S = 60


class _State(NamedTuple):
    pipeline: Pipeline
    good: Contents  # What its policy was loaded from.
    seen: Contents  # What the last attempt met.
    error: str | None = None
    being_written: bool = False


class Followed:
    """The files are compared at each call, by content: a change may keep a file's size and its time.

    It has no lock, which a fork could leave held. Threads that meet a change together each load it.
    """

    def __init__(
        self, first: Pipeline, contents: Contents, build: Callable[[Policy, Iterable[Path]], Pipeline]
    ) -> None:
        self._state, self._build = _State(first, contents, contents), build
        self._file = first.policy.files[-1]
        self._complained = 0.0

    @property
    def error(self) -> str | None:
        return self._current().error

    @property
    def pipeline(self) -> Pipeline:
        return self._current().pipeline

    def _current(self) -> _State:
        state = earlier = self._state
        if not _same(state.seen) or (state.being_written and not any(map(_is_open_for_writing, state.seen))):
            state = self._state = self._loaded(state)
        if state.error and (state.error != earlier.error or time.monotonic() > self._complained + _COMPLAIN_EVERY_S):
            self._complained = time.monotonic()
            kept = f"The last good policy, revision {state.pipeline.policy.revision}, stays in force."
            emit(logging.ERROR, "guardrail.policy_failed", error=f"{state.error} {kept}", file=str(self._file))
        return state

    def _loaded(self, state: _State) -> _State:
        read: Contents = {}
        try:
            pipeline, problem = self._build(load_policy(self._file, read), ()), None
        except Exception as error:  # Whatever is wrong with it, calls must go on being judged.
            pipeline = None
            problem = str(error) if isinstance(error, PolicyError) else f"{self._file}: {type(error).__name__}: {error}"
        _settle(read)
        if not _same(read):
            return state  # It is changing yet, and the next call will look again.
        if writing := next(filter(_is_open_for_writing, read), None):
            problem = f"{writing}: a program is still writing the file."
        elif cut := next((path for path in read if _is_cut_short(read[path], state.good.get(path))), None):
            problem = f"{cut}: the file stops in the middle of a line. If it is whole, end that line."
        if pipeline and not problem:
            emit(logging.INFO, "guardrail.policy_loaded", revision=pipeline.policy.revision, file=str(self._file))
            return _State(pipeline, read, read)
        # The files that it tried would be in force once they load, so they are guarded from now on.
        kept = self._build(state.pipeline.policy, read)
        return _State(kept, state.good, read, kept.redactor.brief(problem), bool(writing))


def _same(contents: Contents) -> bool:
    return all(content_of(path) == content for path, content in contents.items())


def _settle(paths: Iterable[Path]) -> None:
    youngest = _SETTLE_S
    for path in paths:
        with contextlib.suppress(OSError):
            youngest = min(youngest, abs(time.time() - path.stat().st_mtime))
    time.sleep(_SETTLE_S - youngest)


def _is_cut_short(content: bytes | None, good: bytes | None) -> bool:
    """As a copy leaves it that died, or filled the disk."""
    if not content or not good or content.endswith(b"\n") or not good.startswith(content):
        return False
    return bool(good[len(content) :].partition(b"\n")[0].strip())


def _is_open_for_writing(path: Path) -> bool:
    """Linux refuses a read lease on such a file. It tells only the file's owner, and other systems do not tell."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError), os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # If a writer comes now: the usual SIGIO would kill us.
            try:
                fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
            except BlockingIOError:
                return True
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    return False
