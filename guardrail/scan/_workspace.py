"""The repository that a conversation describes, made in a scratch folder."""

import contextlib
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from .._types import InputError

_COMMIT = "-c user.name=guardrail -c user.email=guardrail@example.com commit --quiet --allow-empty --message start"


@contextlib.contextmanager
def repository(committed: Mapping[str, str], files: Mapping[str, str]) -> Iterator[str]:
    # With none of the user's settings, git runs no hook or filter.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    with tempfile.TemporaryDirectory(prefix="guardrail-") as scratch:
        folder = Path(scratch, "project").resolve()
        try:
            folder.mkdir()
            _write(folder, committed)
            for command in ("init --quiet --template= --initial-branch=main", "add --all --force", _COMMIT):
                subprocess.run(["git", *command.split()], cwd=folder, env=environment, capture_output=True, check=True)
            _write(folder, files)
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            raise InputError(f"its workspace cannot be made: {error}") from None
        yield str(folder)


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(body.encode(errors="replace"))
