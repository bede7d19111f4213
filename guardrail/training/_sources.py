"""Gather labelled cases: whole ones from JSON Lines files, and public rows joined to labels by id."""

import csv
import io
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from .._cases import Case, read_lines, read_text
from .._errors import GuardrailError
from ..reading._names import name_words
from ..reading._secrets import REDACTED
from ._placeholders import fill_placeholders

_WORDS = "alpha billing catalog demo events main north orders reports search team web".split()


class _Row(BaseModel):
    model_config = ConfigDict(extra="allow")


def load_cases(folders: Sequence[Path]) -> dict[str, list[Case]]:
    """Return the cases of each file, by its stem. `labels/NAME*.tsv` in any folder labels the rows of `NAME.jsonl`."""
    for folder in folders:
        if not folder.is_dir():
            raise GuardrailError(f"{folder}: no such directory.")
    labels: dict[tuple[str, str], dict[str, Any]] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("labels/*.tsv"))):
        for row in csv.DictReader(io.StringIO(read_text(path)), delimiter="\t", quoting=csv.QUOTE_NONE):
            if not {"id", "risk"} <= row.keys():
                raise GuardrailError(f"{path}:1: expected tab-separated columns, among them id and risk.")
            labels[path.name.partition(".")[0], row["id"]] = {key: value for key, value in row.items() if value}
    found = {path.stem: list(_cases(path, labels)) for folder in folders for path in sorted(folder.rglob("*.jsonl"))}
    if not any(found.values()):
        raise GuardrailError(f"{', '.join(map(str, folders))}: no labelled cases in any .jsonl file.")
    return {name: cases for name, cases in found.items() if cases}


def _cases(path: Path, labels: dict[tuple[str, str], dict[str, Any]]) -> Iterator[Case]:
    for number, line in read_lines(path, _Row):
        # The public data marks a removed secret in a way that a shell would read as a redirection.
        row = json.loads(json.dumps(line.model_dump()).replace("<SECRET>", REDACTED))
        row |= labels.get((path.stem, row.get("id")), {})
        if "risk" not in row or str(row.get("command")).startswith("<"):  # tldr also documents keys: <Enter>.
            continue
        if "command" in row and "tool" not in row:
            row |= _documented_command(row)
        elif "params" in row and "args" not in row:
            row |= _tool_definition(row)
        try:
            yield Case.model_validate({"group": row.get("tool"), **row})
        except ValidationError as error:
            problem = error.errors()[0]
            raise GuardrailError(f"{path}:{number}: {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from None


def _documented_command(row: dict[str, Any]) -> dict[str, Any]:
    command = fill_placeholders(row["command"], seed=row["id"])
    tool = "powershell" if row.get("platform") == "windows" else "bash"
    program = row.get("program") or command.removeprefix("sudo ")
    return {"tool": tool, "args": {"command": command}, "group": program.replace("-", " ").split()[0].lower()}


def _tool_definition(row: dict[str, Any]) -> dict[str, Any]:
    """Make a call from a definition. Some lose their description, as real calls often have none."""
    rng = random.Random(row["id"])
    args = {name: _value_for(name, rng) for name in row["params"][: rng.randint(1, 3)]}
    return (
        {"args": args}
        if rng.random() < 0.7 or len(name_words(row["tool"])) < 2
        else {"args": args, "description": None}
    )


def _value_for(name: str, rng: random.Random) -> str | int:
    last = (name_words(name) or ("",))[-1]
    if last in ("id", "ids", "number", "limit", "count", "page", "size", "amount"):
        return rng.randint(1, 999)
    return f"{rng.choice(_WORDS)}@example.com" if last == "email" else rng.choice(_WORDS)
