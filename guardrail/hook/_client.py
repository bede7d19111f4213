"""The process that a host starts: it carries one event to the resident guard, and starts that guard if there is none.

Hosts' settings name this file, and run it with `python -I -S`. A host carries on when its hook crashes or is slow, so
whatever goes wrong here becomes a stop. Its time is nearly all start-up: it imports no part of the package, and takes
C modules where their wrappers (socket, hashlib, threading, pathlib) would cost more than all the rest.
"""

import _blake2
import _socket
import _thread
import marshal
import os
import sys
import time

TYPE_CHECKING = False  # Not from typing, which is slow to import.
if TYPE_CHECKING:
    from collections.abc import Callable

STOP = 2  # Every host takes this exit code for a block, and shows stderr to the agent.
DEADLINE_S = 20
MOST_BYTES = 64 * 1024 * 1024
# The events that come with no call to stop, where that exit code would erase a prompt or hide a result.
PASSIVE = """PostToolUse PostToolUseFailure UserPromptSubmit Stop SessionStart SessionEnd AfterTool BeforeAgent
AfterAgent postToolUse postToolUseFailure afterShellExecution afterMCPExecution beforeSubmitPrompt afterAgentResponse
stop sessionStart sessionEnd userPromptSubmitted agentStop tool.execute.after chat.message""".split()
# Copilot CLI's own format does not name the event. These fields tell those that are not a call.
UNNAMED = {"toolResult": "result", "error": "failure", "prompt": "prompt", "stopReason": "reply"}
CONVERSATION = ("conversation_id", "session_id", "sessionId", "sessionID")
_MISSED_KEPT_S = 30 * 86_400  # As long as the words would have been.

# A resident guard is given these variables and no others, and each set of values has a guard of its own.
_NAMES = """HOME USER LOGNAME LNAME USERNAME LANG LC_ALL LC_CTYPE TZ TMPDIR KUBECONFIG XDG_DATA_HOME XDG_CONFIG_HOME
DEVELOPER_DIR USERPROFILE HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA SYSTEMROOT WINDIR PATHEXT TEMP TMP""".split()
_PREFIXES = ("GUARDRAIL_", "PYTHON", "PG", "SSL_", "KRB5", "ORT_", "LD_", "DYLD_", "OMP_", "OPENBLAS_")
_DATABASES = "DATABASE DB DIRECT DATASOURCE POSTGRES PG MYSQL MARIADB MONGO TYPEORM FLYWAY GOOSE".split()
_ADDRESSES = ("URL", "URI", "DSN", "HOST", "HOSTNAME", "SERVER", "STRING", "_POOLING", "_UNPOOLED")

Reply = tuple[int, str, str]  # The exit code, stdout and stderr.


class Failure(Exception):
    """Its text is fit to show."""


class NoPlace(Exception):
    """No guard can reside here, as when the home directory is read-only."""


def folder() -> str:
    """Inside the guard's home, which the floor protects and a host's sandbox does not let the agent write."""
    if not (home := os.environ.get("GUARDRAIL_HOME")):
        if sys.platform == "win32":
            home = os.path.join(os.environ.get("LOCALAPPDATA") or "~/AppData/Local", "guardrail", "guardrail")
        elif os.path.isabs(data := os.environ.get("XDG_DATA_HOME", "")):
            home = f"{data}/guardrail"
        else:
            home = "~/Library/Application Support/guardrail" if sys.platform == "darwin" else "~/.local/share/guardrail"
    return os.path.abspath(os.path.join(os.path.expanduser(home), "resident"))


def is_passed_on(name: str) -> bool:
    database = name.endswith(_ADDRESSES) and any(word in name for word in _DATABASES)
    return database or name in _NAMES or name.startswith(_PREFIXES) or name.upper().endswith("_PROXY")


def _environment() -> dict[str, str]:
    found = {name: value for name, value in sorted(os.environ.items()) if is_passed_on(name)}
    if "GUARDRAIL_HOME" in found:
        found["GUARDRAIL_HOME"] = os.path.dirname(folder())
    # Git is all that it runs, and hosts add a folder to PATH for each session.
    git = "git.exe" if sys.platform == "win32" else "git"
    places = (place for place in os.get_exec_path() if os.path.isabs(place))
    return found | {"PATH": next((place for place in places if os.path.exists(f"{place}/{git}")), os.defpath)}


def _name(environment: dict[str, str]) -> str:
    """Machines and containers may share a home, but not their files and processes."""
    spaces = [os.readlink(link) for link in ("/proc/self/ns/mnt", "/proc/self/ns/pid") if os.path.exists(link)]
    identity = [os.path.dirname(sys.executable), os.path.realpath(__file__), _socket.gethostname(), spaces, environment]
    return f"guardrail-{_blake2.blake2b(ascii(identity).encode(), digest_size=12).hexdigest()}"


def take_lock(descriptor: int) -> bool:
    """Without waiting. It is held until the file is closed, or the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 4096, os.SEEK_SET)  # Past the content, since others cannot read a locked byte.
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def receive(connection: _socket.socket) -> bytes:
    return b"".join(iter(lambda: connection.recv(1 << 18), b""))


def _is_own(status: os.stat_result) -> bool:
    return sys.platform == "win32" or status.st_uid == os.geteuid()


class Resident:
    """A guard's two files: its socket, and a note that it keeps locked with its pid, its port and two passwords."""

    def __init__(self, place: str, name: str) -> None:
        self.place, self.name, self.path = place, name, os.path.join(place, name)
        self.note: list[bytes] = []  # Of the process that was last tried.

    def connect(self, patience_s: float) -> _socket.socket | None:
        """None if it is absent, dead or hung. Each side shows a password, since on Windows anyone can reach a port."""
        try:
            with open(f"{self.path}.note", "rb") as file:
                self.note = file.read().split() if _is_own(os.fstat(file.fileno())) else []
            _, port, ours, theirs = self.note
            connection = _socket.socket(_socket.AF_INET if int(port) else _socket.AF_UNIX)
        except (OSError, ValueError):
            return None
        try:
            connection.settimeout(patience_s)
            self._dial(connection, int(port))
            connection.sendall(ours)
            if connection.recv(len(theirs)) == theirs:
                connection.settimeout(None)
                return connection
        except TimeoutError:
            self.kill()
        except OSError:
            pass
        connection.close()
        return None

    def _dial(self, connection: _socket.socket, port: int) -> None:
        if port or len(os.fsencode(self.path)) < 95:
            connection.connect(("127.0.0.1", port) if port else f"{self.path}.sock")
            return
        here = os.open(".", os.O_RDONLY)  # A socket's path has room for about 100 bytes.
        try:
            os.chdir(self.place)
            connection.connect(f"{self.name}.sock")
        finally:
            os.chdir(here)
            os.close(here)

    def kill(self) -> None:
        """The lock shows that the pid is still the guard's, and not another program's by now."""
        try:
            with open(f"{self.path}.note", "rb") as file:
                if self.note and file.read().split() == self.note and not take_lock(file.fileno()):
                    os.kill(int(self.note[0]), 9)
                    for _ in range(50):
                        if not take_lock(file.fileno()):
                            time.sleep(0.02)
        except (OSError, ValueError):
            pass

    def remove(self) -> None:
        self.kill()
        for ending in (".sock", ".note"):
            try:
                os.unlink(self.path + ending)
            except FileNotFoundError:
                continue


class Errand:
    """One event's way to a guard and back."""

    def __init__(self, arguments: list[str], deadline_s: float) -> None:
        self.content = b""
        self.outcome: Reply | BaseException = Failure(f"no decision within {deadline_s:g} s.")
        self._arguments, self._patience_s = arguments, min(max(deadline_s / 4, 2), 10)
        self._abandon: Callable[[], None] = lambda: None  # Ends the process that it is waiting for.
        self._late = False

    def run(self, deadline_s: float) -> None:
        """In a thread, since no other way to time out a read of stdin works everywhere."""
        (done := _thread.allocate_lock()).acquire()
        _thread.start_new_thread(self._work, (done,))
        if not done.acquire(timeout=deadline_s):
            self._late = True
            self._abandon()

    def _work(self, done: _thread.LockType) -> None:
        outcome: Reply | BaseException
        try:
            outcome = self._deliver()
        except BaseException as error:
            outcome = error
        if not self._late:
            self.outcome = outcome
        done.release()

    def _deliver(self) -> Reply:
        with open(0, "rb", closefd=False) as stdin:
            self.content = stdin.read(MOST_BYTES + 1)
        try:
            directory = os.getcwd()
        except OSError:  # It was removed. The event names its own.
            directory = os.sep
        request = marshal.dumps((self._arguments, directory, dict(os.environ), self.content))
        self._environment = _environment()
        resident = Resident(folder(), _name(self._environment))
        for _ in range(3):  # A guard that is outdated or leaving hangs up.
            self._abandon = resident.kill
            try:
                connection = self._reach(resident)
            except NoPlace:
                return _reply(self._start("judge_once", request, None))
            self._abandon = resident.kill
            try:
                connection.sendall(request)
                connection.shutdown(_socket.SHUT_WR)
                return _reply(receive(connection))
            except (OSError, EOFError):
                continue
            finally:
                connection.close()
        raise Failure("it ended without an answer.")

    def _reach(self, resident: Resident) -> _socket.socket:
        """Of the hooks that find no guard, one starts it and the rest wait."""
        while not (connection := resident.connect(self._patience_s)):
            if self._late:
                raise TimeoutError
            try:
                os.makedirs(os.path.dirname(resident.place), 0o700, exist_ok=True)
                os.makedirs(resident.place, 0o700, exist_ok=True)
                if not _is_own(os.stat(resident.place)):
                    raise NoPlace
                os.chmod(resident.place, 0o700)
                with open(os.path.join(resident.place, "start.lock"), "ab") as turn:
                    if take_lock(turn.fileno()):
                        if connection := resident.connect(self._patience_s):
                            break
                        resident.remove()
                        self._start("reside", resident.name.encode(), resident.place)
                        if connection := resident.connect(self._patience_s):
                            break
                        resident.remove()
                        raise NoPlace
            except OSError:
                raise NoPlace from None
            time.sleep(0.02)
        return connection

    def _start(self, function: str, given: bytes, place: str | None) -> bytes:
        """Returns the line that the new process reports, in hexadecimal, among whatever else it prints."""
        import subprocess

        # -P, or a yaml.py in the agent's directory would be imported.
        command = [sys.executable, "-P", "-c", f"from guardrail.hook._resident import {function}; {function}()"]
        environment = {"OPENBLAS_NUM_THREADS": "1"} | self._environment
        flags = 0x08000200 if sys.platform == "win32" else 0  # With no window, and out of reach of Ctrl-C.
        pipe = subprocess.PIPE
        child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, cwd=place, env=environment,
            start_new_session=True, creationflags=flags,
        )  # fmt: skip
        self._abandon, last = child.kill, b""
        assert child.stdin and child.stdout
        try:
            with child.stdin:
                child.stdin.write(given)
        except OSError:  # It has ended, and its output says why.
            pass
        with child.stdout:
            for line in child.stdout:
                if line.startswith(b"report "):
                    return bytes.fromhex(line[7:].decode())
                last = line.strip() or last
        raise Failure(last.decode(errors="replace") or f"exit code {child.wait()}.")


def _reply(content: bytes) -> Reply:
    code, out, err = marshal.loads(content)
    if code:
        raise Failure(err)
    return 0, out, err


def unnamed_kind(event: dict[str, object]) -> str:
    """What might be a call is one, whatever other fields it has."""
    told = (kind for field, kind in UNNAMED.items() if event.get(field) is not None)
    kind = next(told, "call")
    return "call" if "tool_input" in event or (kind in ("prompt", "reply") and "toolName" in event) else kind


def _passive(content: bytes) -> dict[str, object] | None:
    """The event, if it has no call to stop."""
    import json

    try:
        event: dict[str, object] = json.loads(content)
        name = event.get("hook_event_name") or event.get("hookEventName")
        return event if (name in PASSIVE if name else unnamed_kind(event) != "call") else None
    except (ValueError, RecursionError, AttributeError):
        return None


def missed_file(conversation: object) -> str:
    """An empty file, while the latest prompt of this conversation is not stored. Its calls are stopped meanwhile."""
    name = _blake2.blake2b(ascii(str(conversation)).encode(), digest_size=12).hexdigest()
    return os.path.join(folder(), "missed", name)


def _note_missed(event: dict[str, object]) -> None:
    conversation = next((event[name] for name in CONVERSATION if event.get(name) not in (None, "")), None)
    if conversation is None or not event.get("prompt") or event.get("agent_id"):
        return
    place = os.path.dirname(path := missed_file(conversation))
    try:
        for one in (os.path.dirname(folder()), folder(), place):
            os.makedirs(one, 0o700, exist_ok=True)
        open(path, "wb").close()
        for old in os.scandir(place):
            if time.time() - old.stat().st_mtime > _MISSED_KEPT_S:
                os.unlink(old)
    except OSError:  # The warning is then all that there is.
        pass


def stop() -> int:
    """Have every guard under this home leave. Returns how many there were."""
    place, count = folder(), 0
    for file in os.listdir(place) if os.path.isdir(place) else ():
        if file.endswith(".note"):
            resident = Resident(place, file.removesuffix(".note"))
            if connection := resident.connect(2):
                count += 1
                try:
                    connection.settimeout(10)
                    connection.sendall(marshal.dumps(None))
                    connection.shutdown(_socket.SHUT_WR)
                    receive(connection)  # It is closed by the end of the process.
                except OSError:
                    pass
                connection.close()
            resident.remove()
    return count


def run(arguments: list[str]) -> int:
    """Answer the event on stdin. The guard checks the options: only two of them matter here."""
    arguments = arguments[: arguments.index(";")] if ";" in arguments else arguments  # cmd passes on PowerShell's part.
    words = [part for word in arguments for part in word.split("=", 1)]
    try:
        deadline_s = float(words[words.index("--deadline-s") + 1])
    except (ValueError, IndexError):
        deadline_s = DEADLINE_S
    deadline_s = deadline_s if 0 < deadline_s <= 3600 else DEADLINE_S
    errand = Errand(arguments, deadline_s)
    errand.run(deadline_s)
    if isinstance(outcome := errand.outcome, BaseException):
        # Another error's text may quote a secret.
        cause = f"{outcome if isinstance(outcome, Failure) else f'{type(outcome).__name__}.'!s:.500}"
        if "--shadow" in arguments:
            outcome = 0, "", f"The guard failed: {cause}\n"
        elif event := _passive(errand.content):
            import json

            _note_missed(event)
            warning = f"The guard could not take note of this event: {cause}"
            outcome = 0, json.dumps({"systemMessage": warning}) + "\n", f"{warning}\n"
        else:
            outcome = STOP, "", f"This call did not run: the guard failed: {cause} Tell the user about this error.\n"
    for stream, text in ((sys.stdout, outcome[1]), (sys.stderr, outcome[2])):
        if text:
            print(text, end="", file=stream, flush=True)
    return outcome[0]


if __name__ == "__main__":
    code = STOP
    try:
        code = run(sys.argv[1:])
    finally:
        os._exit(code)
