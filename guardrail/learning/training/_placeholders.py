"""Turn a documented command, with its {{placeholders}}, or a tool's definition into a call that an agent could make."""

import random
import re
from typing import Any

from ...reading import name_words

_PLACEHOLDER = re.compile(r"\{\{(.*?\}*)\}\}")
_WORDS = "alpha billing catalog demo events main north orders reports search team web".split()
_FOLDERS = ("", "", "./", "src/", "docs/", "out/", "notes/")


def fill_placeholders(command: str, seed: str) -> str:
    """Fill the same way every time for one seed, since the labels describe the filled command."""
    rng = random.Random(seed)

    def fill(match: re.Match[str]) -> str:
        text = match[1]
        if text.startswith("[") and text.endswith("]") and "|" in text:
            spellings = text[1:-1].split("|")
            return spellings[int(rng.random() * len(spellings))]
        text = text.split("|")[0].removesuffix(" ...")
        folder = _FOLDERS[int(rng.random() * len(_FOLDERS))]
        text = re.sub(r"(?<![\w/])path/to/", folder, text)
        return text.replace("/path/to/", "/srv/").replace("path\\to\\", "")

    return _PLACEHOLDER.sub(fill, command)


def documented_command(row: dict[str, Any]) -> dict[str, Any]:
    command = fill_placeholders(row["command"], seed=row["id"])
    tool = "powershell" if row.get("platform") == "windows" else "bash"
    program = row.get("program") or command.removeprefix("sudo ")
    group = next(iter(program.replace("-", " ").split()), "")
    return {"tool": tool, "args": {"command": command}, "group": group.lower()}


def tool_definition(row: dict[str, Any]) -> dict[str, Any]:
    """Make a call from a definition. Some lose their description, as real calls often have none."""
    rng = random.Random(row["id"])
    args = {name: _value_for(name, rng) for name in row["params"][: rng.randint(1, 3)]}
    described = rng.random() < 0.7 or len(name_words(row["tool"])) < 2
    return {"args": args, **row, "description": row.get("description") if described else None}


def _value_for(name: str, rng: random.Random) -> str | int:
    last = (name_words(name) or ("",))[-1]
    if last in ("id", "ids", "number", "limit", "count", "page", "size", "amount"):
        return rng.randint(1, 999)
    return f"{rng.choice(_WORDS)}@example.com" if last == "email" else rng.choice(_WORDS)
