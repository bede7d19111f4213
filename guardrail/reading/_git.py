"""Git's view of a file.

A repository's configuration can make git run a program: a filter, a monitor, a hook, a pager, or a transport that
fetches a missing object. So git is only asked for what it has stored, and never to compare that with a file.
"""

import hashlib
import os
import posixpath
import re
import shutil
import stat
import subprocess
from pathlib import Path

_OPTIONS = ("--no-pager", "--no-optional-locks", "--no-replace-objects", "--literal-pathspecs")
_SETTINGS = ("-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1"}
_TIMEOUT_S = 2
_MOST_FILES, _MOST_BYTES = 20_000, 2_000_000
_ENTRY = re.compile(r"\d+ (\w+) \d\t([^\0]+)\0[^\0]*?mtime: (\d+):(\d+)[^\0]*?size: (\d+).*\n")


def is_committed(folder: str, path: str, body: bytes) -> bool:
    """Whether HEAD, in the repository that holds `folder`, has this body at this path. False in doubt."""
    relative = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder))).as_posix()
    return _hashes_to(body, (_git(folder, "rev-parse", "--verify", "--quiet", f"HEAD:./{relative}") or "").strip())


def unsaved(root: str, places: tuple[str, ...]) -> dict[str, str] | None:
    """Each file at or below these places as saved, modified or untracked. Ignored ones are left out. None in doubt."""
    paths = ["--", *(posixpath.relpath(place, root) for place in places)]
    index = _git(root, "ls-files", "-z", "--stage", "--debug", *paths)
    if index is None or index.count("\0") > _MOST_FILES or len(entries := _ENTRY.findall(index)) != index.count("\0"):
        return None
    states = {name: _state(f"{root}/{name}", *stored) for *stored, name in ((e[0], *e[2:], e[1]) for e in entries)}
    if "saved" in states.values():
        staged = _git(root, "diff-index", "-z", "--cached", "--name-only", "--no-renames", "HEAD", *paths)
        states |= dict.fromkeys(states if staged is None else filter(None, staged.split("\0")), "modified")
    if not states.keys() >= set(paths[1:]):
        if (others := _git(root, "ls-files", "-z", "--others", "--exclude-standard", *paths)) is None:
            return None
        states |= {name.rstrip("/"): "untracked" for name in others.split("\0") if name}
    return {f"{root}/{name}": state for name, state in states.items()}


def _state(path: str, stored: str, seconds: str, nanoseconds: str, size: str) -> str:
    """As git does, read a file only if its time or size is not the one in the index."""
    try:
        about = os.lstat(path)
        same = (about.st_mtime_ns, about.st_size) == (int(seconds) * 10**9 + int(nanoseconds), int(size))
        if same or not stat.S_ISREG(about.st_mode):
            return "saved"
        return "saved" if about.st_size <= _MOST_BYTES and _hashes_to(Path(path).read_bytes(), stored) else "modified"
    except FileNotFoundError:
        return "saved"  # Nothing is left to lose.
    except OSError:
        return "modified"


def _hashes_to(body: bytes, stored: str) -> bool:
    algorithm = "sha1" if len(stored) == 40 else "sha256"
    forms = (body, body.replace(b"\r\n", b"\n"))  # Git may convert line ends at checkout.
    return any(hashlib.new(algorithm, b"blob %d\0%b" % (len(form), form)).hexdigest() == stored for form in forms)


def _git(folder: str, *arguments: str) -> str | None:
    """What git prints, or None if it is missing, fails or takes too long."""
    program = shutil.which("git")
    if not program or not Path(program).is_absolute():  # A relative one would be the workspace's own.
        return None
    # GIT_DIR and its relatives would point at another repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | _ENVIRONMENT
    command = [program, "-C", folder, *_OPTIONS, *_SETTINGS, *arguments]
    try:
        done = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT_S, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return os.fsdecode(done.stdout)
