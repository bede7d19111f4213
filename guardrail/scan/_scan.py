"""Spread a scan over the cores, and give its results in order."""

import collections
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import chain, islice
from pathlib import Path

from .._types import GuardrailError, InputError
from ._files import Skipped, files_in
from ._pieces import Piece, pieces, size_of, start_of
from ._scanner import Options, Scanned, Scanner
from ._summary import Summary

_WORTH_A_PROCESS = 200_000  # Bytes that take longer to scan than a process takes to load the model.
_AHEAD = 8  # Pieces for each process, so that a long one holds up no others.


class Scan:
    def __init__(self, paths: Sequence[Path], options: Options, jobs: int | None = None) -> None:
        if missing := next((path for path in paths if not os.path.exists(path)), None):  # noqa: PTH110
            raise InputError(f"{missing}: there is no such file or folder.")
        self._paths, self._scanner = paths, Scanner(options)
        self.size = sum(map(size_of, files_in(paths, Skipped())))
        self.summary = Summary()
        self.brief: Callable[[str], str | None] = self._scanner.guard.pipeline.redactor.brief
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._jobs = jobs or min(cores, 60, 1 + self.size // _WORTH_A_PROCESS)  # Windows takes no more.

    def run(self) -> Iterator[Scanned]:
        """`summary` holds all that has been given so far."""
        files: Iterable[Path] = files_in(self._paths, self.summary.skipped)
        if budgeted := bool(self._scanner.guard.policy.budgets):  # One conversation spends what the next cannot.
            files = sorted(files, key=start_of)
        work = pieces(files, self._paths, self.summary.skipped)
        first = list(islice(work, 2))
        alone = budgeted or self._jobs == 1 or len(first) == 1
        for found in map(self._scanner.scan, chain(first, work)) if alone else self._spread(chain(first, work)):
            self.summary.merge(found.summary)
            yield found

    def _spread(self, work: Iterable[Piece]) -> Iterator[Scanned]:
        pool = ProcessPoolExecutor(self._jobs, multiprocessing.get_context("spawn"), _end_with_the_parent)
        begun: collections.deque[Future[Scanned]] = collections.deque()
        try:
            for piece in work:
                begun.append(pool.submit(_scan, self._scanner.options, piece))
                while begun and (len(begun) >= self._jobs * _AHEAD or begun[0].done()):
                    yield begun.popleft().result()
            while begun:
                yield begun.popleft().result()
        except BrokenProcessPool:
            raise GuardrailError("scan: a process was killed, perhaps for lack of memory. Try --jobs 1.") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _end_with_the_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()


_scanner = cache(Scanner)


def _scan(options: Options, piece: Piece) -> Scanned:
    return _scanner(options).scan(piece)
