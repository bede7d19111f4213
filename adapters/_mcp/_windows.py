"""Start a server on Windows, where `npx` and its kin are batch files."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from guardrail import InputError

_ENDINGS = (".com", ".exe", ".bat", ".cmd")


def located(program: str, environment: Mapping[str, str]) -> str:
    """Windows itself would try `.exe` alone. A bare name is not looked for in the folder where the agent writes."""
    listed = environment.get("PATHEXT", "").lower().split(";")
    endings = [""] if program.lower().endswith(_ENDINGS) else [one for one in listed if one in _ENDINGS] or _ENDINGS
    on_path = [Path(one.strip('"')) for one in environment.get("PATH", "").split(";")]
    folders = [Path.cwd()] if re.search(r"[\\/]", program) else filter(Path.is_absolute, on_path)
    files = (folder / f"{program}{ending}" for folder in folders for ending in endings)
    return str(next(filter(Path.is_file, files), program))


def batch_line(words: Sequence[str]) -> str | None:
    """For cmd.exe, if the program is a batch file. The usual quoting would let `&` start another command."""
    if not words[0].rstrip(". ").lower().endswith((".bat", ".cmd")):
        return None
    if any(re.search("[\r\n\0]", word) for word in words):
        raise InputError(f"{words[0]}: a batch file cannot be given an argument with a line break in it.")
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    word = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    # cmd.exe has no escape for a percent sign. An empty slice of a variable after it ends any name that it begins.
    return '"' + word.replace("%", "%%cd:~,%") + '"'
