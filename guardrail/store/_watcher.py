"""One thread for each store. It wakes the calls that wait, and renews the leases of the requests that they hold."""

import contextlib
import functools
import hashlib
import os
import threading
import time
import weakref
from collections.abc import Iterator
from concurrent.futures import Future, InvalidStateError
from datetime import datetime, timedelta
from pathlib import Path

from .._types import StoreError
from ._database import Database, Row, Transaction, stamp

_WHAT = "the approvals"
_LOOK_EVERY_S = 0.1
_LEASE, _RENEW_AFTER = timedelta(seconds=15), timedelta(seconds=4)

_PENDING = "FROM guardrail_requests WHERE state = 'pending' AND expires > :now"
# A request that stops waiting changes the count, unless a new one has come, which changes the other number.
_SUMMARY = f"""SELECT (SELECT count(*) {_PENDING}) AS pending,
(SELECT max(sequence) FROM audit_events WHERE state = 'escalate') AS latest"""

# What holds each request in this process, whichever of its guards made it.
_holders: "weakref.WeakValueDictionary[str, object]" = weakref.WeakValueDictionary()
_watchers: "weakref.WeakSet[Watcher]" = weakref.WeakSet()


class Watcher:
    """Its thread runs only while a call waits or holds a request."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._reset()
        _watchers.add(self)

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._waiters: dict[str, set[Future[None]]] = {}
        self._held: set[str] = set()
        self._running = self._newcomer = False
        self._summary: Row | None = None
        self._renewed: datetime | None = None

    @contextlib.contextmanager
    def watching(self, id_: str) -> Iterator[Future[None]]:
        """A future that is done when the request may have stopped waiting."""
        change: Future[None] = Future()
        try:
            with self._lock:
                self._waiters.setdefault(id_, set()).add(change)
                self._newcomer = True
                self._start()
            yield change
        finally:
            with self._lock:
                (waiters := self._waiters.get(id_, set())).discard(change)
                if not waiters:
                    self._waiters.pop(id_, None)

    def wake(self, id_: str) -> None:
        with self._lock:
            waiters = self._waiters.pop(id_, set())
        for change in waiters:
            with contextlib.suppress(InvalidStateError):  # It was cancelled.
                change.set_result(None)

    def hold(self, transaction: Transaction, id_: str, holder: object) -> None:
        """Keep identical calls from taking up a request, for as long as `holder` lives."""
        lease = "UPDATE guardrail_requests SET holder = :holder, held_until = :until WHERE id = :id"
        transaction.run(lease, holder=_this_process(), until=stamp(transaction.now + _LEASE), id=id_)
        _holders[id_] = holder
        with self._lock:
            if not self._held:
                self._renewed = transaction.now
            self._held.add(id_)
            self._start()

    def holder(self, id_: str) -> object:
        """What holds it in this process, or None."""
        return _holders.get(id_)

    def _start(self) -> None:
        if not self._running:
            threading.Thread(target=self._run, name="guardrail-watcher", daemon=True).start()
            self._running = True

    def _run(self) -> None:
        while True:
            time.sleep(_LOOK_EVERY_S)
            with self._lock:
                self._running = bool(self._waiters or self._held)
                if not self._running:
                    return
            try:
                self._look()
            except Exception:
                # Each waiter looks for itself, and so meets the error. A lease that is not renewed runs out.
                self._summary = None
                with self._lock:
                    waiting, self._held = list(self._waiters), self._held.intersection(_holders.copy())
                for id_ in waiting:
                    self.wake(id_)

    def _look(self) -> None:
        with self._lock:
            waiting, held, newcomer, self._newcomer = list(self._waiters), list(self._held), self._newcomer, False
        with self._database.reading(_WHAT) as view:
            if view is None:
                raise StoreError("there is no store")
            now, summary, ended = view.now, view.row(_SUMMARY, now=stamp(view.now)), []
            if newcomer or summary != self._summary:
                pending = {row["id"] for row in view.rows(f"SELECT id {_PENDING}", now=stamp(now))}
                ended = [id_ for id_ in waiting if id_ not in pending]
        self._summary = summary
        for id_ in ended:
            self.wake(id_)
        if held and (not self._renewed or abs(now - self._renewed) >= _RENEW_AFTER):
            self._renew(held)
            self._renewed = now

    def _renew(self, held: list[str]) -> None:
        lease = "UPDATE guardrail_requests SET held_until = :until WHERE id IN :ids AND holder = :me RETURNING id"
        alive, renewed = [id_ for id_ in held if id_ in _holders], set[str]()
        for start in range(0, len(alive), 500):
            with self._database.writing(_WHAT, durable=False) as transaction:
                until, ids = stamp(transaction.now + _LEASE), alive[start : start + 500]
                renewed |= {row["id"] for row in transaction.rows(lease, until=until, ids=ids, me=_this_process())}
        with self._lock:
            self._held -= set(held) - renewed


def is_held(transaction: Transaction, row: Row) -> bool:
    """On this machine a holder's end is seen at once. Elsewhere, its lease has to run out."""
    if row["holder"] == _this_process():
        return row["id"] in _holders
    if not row["holder"] or row["held_until"] <= stamp(transaction.now):
        return False
    machine, _, process = row["holder"].partition(":")
    if machine == _this_machine() and os.name == "posix":
        try:
            os.kill(int(process), 0)  # This sends nothing.
        except OSError as error:
            return not isinstance(error, ProcessLookupError)
    return True


def _this_process() -> str:
    return f"{_this_machine()}:{os.getpid()}"


@functools.cache
def _this_machine() -> str:
    """The same for processes that see the same process ids: one machine, one boot and one container."""
    import socket

    parts: list[object] = [socket.gethostname()]
    with contextlib.suppress(OSError):
        parts += [Path("/proc/sys/kernel/random/boot_id").read_text(), Path("/proc/self/ns/pid").stat().st_ino]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _in_child() -> None:
    """The parent's waiters, holders and thread are not this process's."""
    _holders.clear()
    for watcher in _watchers:
        watcher._reset()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_in_child)
