"""Where a host's settings lie, and how they are read."""

import json
import os
import sys
import tomllib
from pathlib import Path
from typing import Any

from ..._types import InputError
from .._hosts import CLAUDE, COPILOT, Host
from ._jsonc import Document

_MOST_BYTES = 2 * 1024 * 1024


def user_file(host: Host) -> Path:
    home = os.environ.get(host.home_variable or "") or host.home
    return Path(home, host.user_file.removeprefix(f"{host.home}/")).expanduser().absolute()


def hook_files(host: Host, project: Path | None) -> list[Path]:
    """The user's files that may hold hooks, or a project's. The first is the one that `install` prefers."""
    first = project / host.project_file if project else user_file(host)
    others = []
    if host.user_file == COPILOT.user_file:
        others = sorted(first.parent.glob("*.json"))
    elif host is CLAUDE and project:
        others = [first.with_name("settings.json")]
    return list(dict.fromkeys([first, *others]))


def system_folder(linux: str, macos: str, windows: str) -> Path:
    """Where an administrator's settings lie."""
    return Path({"darwin": macos, "win32": windows}.get(sys.platform, linux))


def read(file: Path) -> str | None:
    """With its BOM and line ends as they are. None if there is no such file."""
    try:
        if not file.exists():
            return None
        if not file.is_file() or file.stat().st_size > _MOST_BYTES:
            raise InputError(f"{file}: expected a file of at most {_MOST_BYTES:,} bytes.")
        if "\0" not in (text := file.read_bytes().decode()):
            return text
    except OSError as error:
        raise InputError(f"{file}: cannot read the file: {error.strerror}.") from None
    except UnicodeDecodeError:
        pass
    raise InputError(f"{file}: the file is not UTF-8 text. Save it as UTF-8.")


def parse(file: Path, text: str | None) -> Document:
    try:
        document = Document(text if text and text.strip("\ufeff \t\r\n") else "{}\n")
    except json.JSONDecodeError as error:
        raise InputError(f"{file}:{error.lineno}:{error.colno}: not JSON: {error.msg}. Mend the file.") from None
    if not isinstance(document.value, dict):
        raise InputError(f"{file}: expected a JSON object.")
    return document


def content(file: Path) -> dict[str, Any]:
    """Of a JSON or TOML file, which may be absent."""
    if file.suffix != ".toml":
        return dict(parse(file, read(file)).value)
    try:
        return tomllib.loads((read(file) or "").removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{file}: not TOML: {error}. Mend the file.") from None


def setting(file: Path, *keys: str) -> Any:
    found: Any = content(file)
    for key in keys:
        found = found.get(key) if isinstance(found, dict) else None
    return found
