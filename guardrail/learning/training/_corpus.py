"""Folders of labelled cases: gather them, join public rows to labels by id, and split them by group."""

import csv
import hashlib
import io
import json
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from ..._files import read_text
from ..._types import Frozen, InputError, Probability
from ...reading import REDACTED, name_words, snake
from .._cases import Case, invalid, read_lines

TEST, FOR_EXPERTS = "test", "for-experts"
_PLACEHOLDER = re.compile(r"\{\{(.*?\}*)\}\}")
_WORDS = "alpha billing catalog demo events main north orders reports search team web".split()
_FOLDERS = ("", "", "./", "src/", "docs/", "out/", "notes/")
Part = Literal["train", "development", "calibration", "test"]

# A model that has never seen these is no use to anyone.
EVERYDAY = frozenset(
    "alembic ansible apt aws az bash brew btrfs bunx cargo cat chmod choco chown conda cp crontab curl dbt dd "
    "diskutil docker du false find flux gcloud gem gh git go gradle grep helm kill kubectl ls make mdadm mkdir "
    "mkfs mongodump mv mvn mysql nl node npm pacman patch pip pipenv pkill pnpm poetry powershell printenv psql "
    "python reboot redis rm rsync scp security sed shutdown source sqlite3 ssh su sudo systemctl tar terraform "
    "touch uv wget yarn zpool".split()
)


class AnyLine(BaseModel):
    model_config = ConfigDict(extra="allow")

    @property
    def fields(self) -> dict[str, Any]:
        return {key.strip().lower(): value for key, value in (self.model_extra or {}).items()}


class SoftTargets(Frozen):
    """Probabilities to learn in place of the labels, from a teacher or from several readings."""

    destructive: Probability | None = None
    needs_approval: Probability | None = None
    risk: tuple[Probability, Probability, Probability, Probability, Probability] | None = None

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.risk and abs(sum(self.risk) - 1) > 0.02:
            raise ValueError("the five probabilities of risk must add up to 1")
        return self


class SourcedCase(Case):
    soft: SoftTargets | None = None


class Found(NamedTuple):
    path: Path
    line: int
    case: SourcedCase
    frozen: bool  # The case, or its label, lies in a data folder's `test` folder.


class _Label(NamedTuple):
    cells: dict[str, str]
    place: str
    frozen: bool


Labels = dict[tuple[str, str], _Label]  # By the name of the rows' file, and the row's id.


def load_cases(folders: Sequence[Path], text_folders: Sequence[Path] = ()) -> list[Found]:
    """`labels/NAME*.tsv` in any of the folders labels the rows of `NAME.jsonl`. Text folders only lend such rows."""
    for folder in (*folders, *text_folders):
        if not folder.is_dir():
            raise InputError(f"{folder}: no such directory.")
    labels: Labels = {}
    for pattern, frozen in (("labels/*.tsv", False), (f"{TEST}/labels/*.tsv", True)):
        for path in (path for folder in folders for path in sorted(folder.glob(pattern))):
            labels |= {(path.name.partition(".")[0], one.cells["id"]): one for one in _labels(path, frozen=frozen)}
    labelled_files = {name for name, _ in labels}
    found: list[Found] = []
    for folder in dict.fromkeys((*folders, *text_folders)):
        for path in case_files(folder):
            if folder in folders or path.stem in labelled_files:
                found += _cases(path, labels, frozen=folder / TEST in path.parents, own=folder in folders)
    return found


def case_files(folder: Path) -> Iterator[Path]:
    """Without what the anchor must not see: the experts' cases, conversations, and further test sets."""
    for path in sorted(folder.rglob("*.jsonl")):
        inner = path.relative_to(folder).parts[:-1]
        if not any(name in (FOR_EXPERTS, "intent", "conversations") or name.startswith(f"{TEST}-") for name in inner):
            yield path


def _labels(path: Path, *, frozen: bool) -> Iterator[_Label]:
    rows = csv.DictReader(io.StringIO(read_text(path)), delimiter="\t")
    for row in rows:
        cells = {snake(key): (value or "").strip() for key, value in row.items() if key}
        if not {"id", "risk"} <= cells.keys():
            raise InputError(f"{path}:1: expected tab-separated columns, among them id and risk.")
        if cells["id"]:
            yield _Label({key: value for key, value in cells.items() if value}, f"{path}:{rows.line_num}", frozen)


def _cases(path: Path, labels: Labels, *, frozen: bool, own: bool) -> Iterator[Found]:
    for number, line in read_lines(path, AnyLine):
        # The public data marks a removed secret in a way that a shell would read as a redirection.
        row = json.loads(json.dumps(line.fields).replace("<SECRET>", REDACTED))
        label = labels.get((path.stem, str(row.get("id"))), _Label({}, "", frozen))
        row |= label.cells
        # tldr also documents keys: <Enter>.
        if "risk" not in row or not (own or label.cells) or str(row.get("command")).startswith("<"):
            continue
        if "command" in row and "tool" not in row:
            row |= documented_command(row)
        elif "params" in row and "args" not in line.fields:
            row = tool_definition(row)
        try:
            case = SourcedCase.model_validate({"group": row.get("tool"), **row, "source": path.stem})
        except ValidationError as error:
            in_label = label.cells.keys() & error.errors()[0]["loc"][:1]
            raise invalid(label.place if in_label else f"{path}:{number}", error) from None
        yield Found(path, number, case, frozen or label.frozen)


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


def part_of(group: str, *, frozen_test: bool = False) -> Part:
    """A group's place depends on its name alone, so it does not move as cases are added."""
    if group.lower() in EVERYDAY:
        return "train"
    percentile = int.from_bytes(hashlib.sha256(group.lower().encode()).digest()[:4]) % 100
    if frozen_test:
        return "development" if percentile < 5 else "calibration" if 8 <= percentile < 13 else "train"
    return "test" if percentile < 8 else "calibration" if percentile < 15 else "train"


def withheld_groups(found: Sequence[Found]) -> set[str]:
    """The frozen test set's, but for the programs that it tests on separately written cases."""
    return {one.case.group.lower() for one in found if one.frozen and not one.case.tagged("everyday")}


def split(found: Sequence[Found]) -> dict[Part, list[SourcedCase]]:
    """A case that is not in a frozen test set, but shares a group or its very call with it, is used nowhere."""
    withheld = withheld_groups(found)
    calls = {(one.case.tool, repr(one.case.args)) for one in found if one.frozen and one.case.tagged("everyday")}
    frozen_test = any(one.frozen for one in found)
    parts: dict[Part, list[SourcedCase]] = {"train": [], "development": [], "calibration": [], "test": []}
    for _, _, case, frozen in found:
        if frozen:
            parts["test"].append(case)
        elif case.group.lower() not in withheld and (case.tool, repr(case.args)) not in calls:
            parts[part_of(case.group, frozen_test=frozen_test)].append(case)
    return parts
