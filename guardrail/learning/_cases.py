"""Calls and labelled cases, from JSON Lines or from CSV as a spreadsheet saves it."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from .._files import read_text
from .._types import Call, InputError
from ..reading import snake

SHEETS = (".csv", ".tsv")
_LEVELS = {name: level for level, name in enumerate(("none", "low", "medium", "high", "critical"))}
_ARGUMENT = re.compile(r"(?i)args?\.(.+)")
_SEPARATOR = re.compile(r"[,;\t|]")
# 1,5 and 1 500. With semicolons, which come from the countries that put a point between thousands, 1.500 too.
_AMBIGUOUS = re.compile(r"-?\d[\d.]*,[\d,.]+|-?[1-9]\d{0,2}(?:[\s'’]\d{3})+(?:[.,]\d+)?")
_POINTED = re.compile(r"-?[1-9]\d{0,2}(?:\.\d{3}){1,2}")
_LONGEST_CELL, _MOST_TITLE_LINES = 1_000_000, 20

Line = TypeVar("Line", bound=BaseModel)


class CallLine(Call):
    """A call as a file holds it."""

    model_config = ConfigDict(extra="ignore")

    id: str | int | None = None
    tool: str = Field(min_length=1)
    unread: tuple[str, ...] = Field(default=(), exclude=True)  # The names of its unknown fields.

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, line: Any) -> Any:
        if not isinstance(line, dict):
            return line
        lowered = {key.strip().lower(): value for key, value in line.items()}
        if len(lowered) < len(line):
            raise ValueError("two fields differ only in letter case")
        if not isinstance(lowered.get("annotations"), dict):  # A sheet's remarks, and no MCP tool's.
            lowered.pop("annotations", None)
        unread = [name for name in lowered if name and name not in cls.model_fields]
        return lowered | {"unread": unread} | ({"context": {}} if lowered.get("context") is None else {})

    @field_validator("args", mode="before")
    @classmethod
    def _encoded_arguments(cls, args: Any) -> Any:
        """Chat APIs give the arguments as a string of JSON."""
        return json.loads(args) if isinstance(args, str) else args


class Case(CallLine):
    """A call with its labels. None stands for an answer that was not given."""

    risk: int = Field(ge=0, le=4)
    destructive: bool | None = None
    needs_approval: bool | None = None
    group: str = ""  # The program, service or trajectory. Training keeps a group on one side of each split.
    # These only name parts of the report.
    source: Any = None
    tags: Any = None
    pair: Any = None  # The same for calls that differ in the one thing that decides.

    def tagged(self, tag: str) -> bool:
        return isinstance(self.tags, list) and tag in self.tags


def read_cases(path: Path) -> list[tuple[int, Case]]:
    """Each with its line. The file's ending says which kind it is."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: a workbook cannot be read. Save the sheet as CSV in UTF-8.")
    cases = list(_sheet(path) if path.suffix.lower() in SHEETS else read_lines(path, Case))
    if not cases:
        raise InputError(f"{path}: no cases in the file.")
    return cases


def read_lines(path: Path, shape: type[Line]) -> Iterator[tuple[int, Line]]:
    """Yield each line that is not blank, with its number."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield number, shape.model_validate(json.loads(line))
        except ValidationError as error:
            raise invalid(f"{path}:{number}", error) from None
        except (ValueError, RecursionError) as error:
            what = str(error)
            if isinstance(error, json.JSONDecodeError):
                what = f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
            raise InputError(f"{path}:{number}: not JSON: {what}. Expected one JSON object a line.") from None


def invalid(place: str, error: ValidationError) -> InputError:
    problem = error.errors()[0]
    field = f'"{".".join(map(str, problem["loc"]))}": ' if problem["loc"] else ""
    what = "expected one JSON object a line" if problem["type"] == "model_type" and not field else problem["msg"]
    what = what.removeprefix("Value error, ")
    return InputError(f"{place}: {field}{what[0].lower()}{what[1:]}.")


def _sheet(path: Path) -> Iterator[tuple[int, Case]]:
    lines = [f"{line}\n" for line in read_text(path).split("\n")]
    if not any(map(str.strip, lines)):
        return
    above, separator = _find_header(path, lines)
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    rows = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        names = _columns(next(rows), f"{path}:{line}")
        line += rows.line_num
        for cells in rows:
            if any(map(str.strip, cells)):
                yield line, _case(names, cells, separator, f"{path}:{line}")
            line = above + rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}:{line}: not CSV: {error}. Double each quotation mark in a quoted cell.") from None


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """How many lines lie above it, such as a title, and its separator."""
    for above, line in enumerate(lines):
        cells = {snake(cell) for cell in _SEPARATOR.split(line)}
        if "risk" in cells and not cells.isdisjoint({"tool", "command"}):
            return above, max(",;\t|", key=line.count)
        # A case above the header, as in a sheet that was sorted whole, must not be dropped for a title.
        if above > _MOST_TITLE_LINES or (len(cells - {""}) > 1 and not cells.isdisjoint([*"01234", *_LEVELS])):
            break
    raise InputError(f"{path}:1: expected a header above the cases, with risk, and with tool and args or with command.")


def _columns(cells: list[str], place: str) -> list[str]:
    names = [f"args.{found[1]}" if (found := _ARGUMENT.match(cell.strip())) else snake(cell) for cell in cells]
    names = ["args" if name == "arguments" else name for name in names]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError(f'{place}: there are two columns called "{twice}".')
    if not any(name in ("args", "command") or name.startswith("args.") for name in names):
        raise InputError(f"{place}: no column holds the arguments. Add args, or one such as args.amount for each.")
    return names


def _case(names: list[str], cells: list[str], separator: str, place: str) -> Case:
    if any(map(str.strip, cells[len(names) :])):
        raise InputError(f"{place}: more cells than the header has. Quote a cell that holds the separator.")
    row: dict[str, Any] = {name: cell.strip() for name, cell in zip(names, cells, strict=False) if cell.strip()}
    for name in {"args", "context"}.intersection(row):
        try:
            row[name] = json.loads(text := row[name])
        except (ValueError, RecursionError):
            hint = "Use straight quotation marks" if "“" in text else 'Expected an object such as {"id": 7}, quoted'
            raise InputError(f'{place}: "{name}" is not JSON. {hint}.') from None
    apart = {name[5:]: _value(row.pop(name), separator, place) for name in list(row) if name.startswith("args.")}
    if "command" in row:
        apart, row = {"command": row.pop("command"), **apart}, {"tool": "bash", **row}
    if isinstance(args := row.get("args", {}), dict):
        row["args"] = args | apart
    if "risk" in row:
        row["risk"] = _LEVELS.get(row["risk"].lower(), row["risk"].replace(",", "."))
    try:
        return Case.model_validate(row)
    except ValidationError as error:
        raise invalid(place, error) from None


def _value(cell: str, separator: str, place: str) -> Any:
    if _AMBIGUOUS.fullmatch(cell) or (separator == ";" and _POINTED.fullmatch(cell)):
        raise InputError(f"{place}: the mark in {cell:.40} could mean decimals or thousands. Write it as 1234.5.")
    try:
        return json.loads(cell.lower() if cell.lower() in ("true", "false") else cell)
    except (ValueError, RecursionError):
        return cell
