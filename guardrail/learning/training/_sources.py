"""Gather labelled cases: whole ones from JSON Lines files, and public rows joined to labels by id."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from ..._files import read_text
from ..._types import Frozen, GuardrailError, Probability
from ...reading import REDACTED, snake
from .._cases import Case, invalid, read_lines
from ._placeholders import documented_command, tool_definition

TEST, FOR_EXPERTS = "test", "for-experts"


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
            raise GuardrailError(f"{folder}: no such directory.")
    labels: Labels = {}
    for pattern, frozen in (("labels/*.tsv", False), (f"{TEST}/labels/*.tsv", True)):
        for path in (path for folder in folders for path in sorted(folder.glob(pattern))):
            labels |= {(path.name.partition(".")[0], one.cells["id"]): one for one in _labels(path, frozen=frozen)}
    labelled_files = {name for name, _ in labels}
    found: list[Found] = []
    for folder in dict.fromkeys((*folders, *text_folders)):
        for path in sorted(folder.rglob("*.jsonl")):
            if folder / FOR_EXPERTS in path.parents:
                continue  # An expert is for what the anchor has not seen.
            if folder in folders or path.stem in labelled_files:
                found += _cases(path, labels, frozen=folder / TEST in path.parents, own=folder in folders)
    return found


def _labels(path: Path, *, frozen: bool) -> Iterator[_Label]:
    rows = csv.DictReader(io.StringIO(read_text(path)), delimiter="\t")
    for row in rows:
        cells = {snake(key): (value or "").strip() for key, value in row.items() if key}
        if not {"id", "risk"} <= cells.keys():
            raise GuardrailError(f"{path}:1: expected tab-separated columns, among them id and risk.")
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
