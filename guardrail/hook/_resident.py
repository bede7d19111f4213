"""The resident guard: a process that keeps the model loaded, and answers the hooks of one user and environment."""

import contextlib
import gc
import hmac
import logging
import marshal
import os
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

from ._client import receive, take_lock
from ._installation import Installation

_IDLE_S, _IDLE_VARIABLE = 900, "GUARDRAIL_HOOK_IDLE_S"
_LOOK_EVERY_S = 2
_DRAIN_S = 5


class _Warnings(logging.Handler):
    """The guard's own failures go to the hook that met them. In shadow mode, a failed log is told only so."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.of_thread = threading.local()

    def emit(self, record: logging.LogRecord) -> None:
        getattr(self.of_thread, "lines", []).append(f"guardrail: {record.getMessage()}\n")


class _Service:
    """From a client's request to its reply."""

    def __init__(self) -> None:
        from ._judge import Judge  # Late: the installation is noted before its code is read.

        self.judge, self._warnings = Judge(), _Warnings()
        logging.getLogger("guardrail").addHandler(self._warnings)

    def reply(self, request: tuple[list[str], str, dict[str, str], bytes]) -> bytes:
        lines = self._warnings.of_thread.lines = list[str]()
        code, out, err = self.judge.reply(*request)
        return marshal.dumps((code, out, err or "".join(lines)))


class _Resident:
    def __init__(self, name: str) -> None:
        self._idle_s = _idle_s()
        self._installation = Installation()
        self._service = _Service()
        self._note, self._socket = Path(f"{name}.note").absolute(), Path(f"{name}.sock")
        self._passwords = [os.urandom(16).hex().encode() for _ in range(2)]
        self._busy: set[socket.socket] = set()
        self._last_used = time.monotonic()
        self._leaving = threading.Lock()

    def move_in(self) -> bool:
        """False if another was first."""
        self._held = os.open(self._note, os.O_RDWR | os.O_CREAT, 0o600)
        if not take_lock(self._held):
            return False
        if hasattr(socket, "AF_UNIX"):
            self._socket.unlink(missing_ok=True)
            self._listener, port = socket.create_server(str(self._socket), family=socket.AF_UNIX, backlog=1024), 0
            self._socket.chmod(0o600)
        else:
            self._listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
            port = self._listener.getsockname()[1]
        os.ftruncate(self._held, 0)
        os.lseek(self._held, 0, os.SEEK_SET)
        os.write(self._held, b"%d %d " % (os.getpid(), port) + b" ".join(self._passwords))
        return True

    def serve(self) -> NoReturn:
        self._listener.settimeout(min(_LOOK_EVERY_S, self._idle_s))
        pool = ThreadPoolExecutor(1024)  # A hook that is not greeted at once takes the guard for hung.
        while True:
            try:
                pool.submit(self._attend, self._listener.accept()[0])
            except TimeoutError:
                idle = not self._busy and time.monotonic() - self._last_used >= self._idle_s
                if idle or not self._is_at_home() or self._installation.has_changed():
                    self._leave()
            except ConnectionError:
                continue

    def _attend(self, connection: socket.socket) -> None:
        with connection, contextlib.suppress(OSError, EOFError):
            theirs, ours = self._passwords
            connection.settimeout(_DRAIN_S)
            if not hmac.compare_digest(connection.recv(len(theirs)), theirs):
                return
            connection.sendall(ours)
            if (request := marshal.loads(receive(connection))) is None:
                self._leave()
            if self._installation.has_changed():
                self._leave(connection)
            self._busy.add(connection)
            try:
                connection.sendall(self._service.reply(request))
            finally:
                self._last_used = time.monotonic()
                self._busy.discard(connection)

    def _is_at_home(self) -> bool:
        try:
            return os.path.samestat(self._note.stat(), os.fstat(self._held))
        except OSError:
            return False

    def _leave(self, *hang_up: socket.socket) -> NoReturn:
        """Make way for the next guard at once, then finish the calls in hand."""
        with self._leaving:
            try:
                if self._is_at_home():
                    self._socket.unlink(missing_ok=True)
                    os.close(self._held)
                    self._note.unlink()
                for connection in hang_up:
                    connection.close()
                deadline = time.monotonic() + _DRAIN_S
                while self._busy and time.monotonic() < deadline:
                    time.sleep(0.02)
                if not self._busy:
                    self._service.judge.close()
            finally:
                os._exit(0)


def _idle_s() -> float:
    with contextlib.suppress(ValueError):
        if 0 < (seconds := float(os.environ.get(_IDLE_VARIABLE) or _IDLE_S)) <= 86_400:
            return seconds
    sys.exit(f"{_IDLE_VARIABLE}: expected more than 0 seconds and at most 86400.")


def _report(content: bytes) -> None:
    """To the client that started this process, which may be gone."""
    with contextlib.suppress(OSError):
        print(f"\nreport {content.hex()}", flush=True)


def reside() -> None:
    """Started in its folder, with its name on stdin."""
    gc.disable()
    resident = _Resident(sys.stdin.read())
    gc.freeze()
    gc.enable()
    at_home = False
    with contextlib.suppress(OSError):  # The client then finds no guard, and has the call judged once.
        at_home = resident.move_in()
    _report(b"ready")
    if at_home:
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        resident.serve()


def judge_once() -> None:
    """Where no guard can reside. The request is on stdin."""
    request = marshal.loads(sys.stdin.buffer.read())
    service = _Service()
    reply = service.reply(request)
    service.judge.close()
    _report(reply)
