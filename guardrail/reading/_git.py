"""Git's view of a file.

A repository's configuration can make git run a program: a filter, a monitor, a hook, a pager, or a transport that
fetches a missing object. So git is only asked for what it has stored, and never to compare that with a file.
"""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

_OPTIONS = ("--no-pager", "--no-optional-locks", "--no-replace-objects", "--literal-pathspecs")
_SETTINGS = ("-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1"}
_TIMEOUT_S = 2


def is_committed(folder: str, path: str, body: bytes) -> bool:
    """Whether HEAD, in the repository that holds `folder`, has this body at this path. False in doubt."""
    relative = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder))).as_posix()
    stored = _git(folder, "rev-parse", "--verify", "--quiet", f"HEAD:./{relative}")
    algorithm = "sha1" if len(stored) == 40 else "sha256"
    forms = (body, body.replace(b"\r\n", b"\n"))  # Git may convert line ends at checkout.
    return any(hashlib.new(algorithm, b"blob %d\0%b" % (len(form), form)).hexdigest() == stored for form in forms)


def _git(folder: str, *arguments: str) -> str:
    """What git prints, or nothing if it is missing, fails or takes too long."""
    program = shutil.which("git")
    if not program or not Path(program).is_absolute():  # A relative one would be the workspace's own.
        return ""
    # GIT_DIR and its relatives would point at another repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | _ENVIRONMENT
    command = [program, "-C", folder, *_OPTIONS, *_SETTINGS, *arguments]
    try:
        done = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT_S, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return os.fsdecode(done.stdout).strip()
