"""Labelled cases from JSON Lines, or from CSV as a spreadsheet saves it."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from .._files import read_text
from .._types import GuardrailError
from ..reading import snake
from ._cases import Case, invalid, read_lines

_LEVELS = {name: level for level, name in enumerate(("none", "low", "medium", "high", "critical"))}
_ARGUMENT = re.compile(r"(?i)args?\.(.+)")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[\s'’]\d{3})+(?:[.,]\d+)?")
_POINTED = re.compile(r"-?[1-9]\d{0,2}(?:\.\d{3}){1,2}")
_LONGEST_CELL = 1_000_000


def read_cases(path: Path) -> list[tuple[int, Case]]:
    """Each with its line. The file's ending says which kind it is."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise GuardrailError(f"{path}: a workbook cannot be read. Save the sheet as CSV in UTF-8.")
    cases = list(_sheet(path) if path.suffix.lower() in (".csv", ".tsv") else read_lines(path, Case))
    if not cases:
        raise GuardrailError(f"{path}: no cases in the file.")
    return cases


def _sheet(path: Path) -> Iterator[tuple[int, Case]]:
    text = re.sub(r"(?i)\Asep=.(?=\n)", "", read_text(path))
    header = next((line for line in text.split("\n") if re.search(r"\w", line)), "")
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    separator = max(",;\t|", key=header.count)
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    names: list[str] = []
    line = 1
    try:
        for cells in rows:
            if any(map(str.strip, cells)):
                if names:
                    yield line, _case(names, cells, separator, f"{path}:{line}")
                else:
                    names = _columns(cells, f"{path}:{line}")
            line = rows.line_num + 1
    except csv.Error as error:
        raise GuardrailError(f"{path}:{line}: not CSV: {error}. Double each quotation mark in a quoted cell.") from None


def _columns(cells: list[str], place: str) -> list[str]:
    names = [f"args.{found[1]}" if (found := _ARGUMENT.match(cell.strip())) else snake(cell) for cell in cells]
    names = ["args" if name == "arguments" else name for name in names]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise GuardrailError(f'{place}: there are two columns called "{twice}".')
    if "risk" not in names or not {"tool", "command"}.intersection(names):
        raise GuardrailError(f"{place}: expected a header with risk, and with tool and args or with command.")
    if not any(name in ("args", "command") or name.startswith("args.") for name in names):
        raise GuardrailError(f"{place}: no column holds the arguments. Add args, or one such as args.amount for each.")
    return names


def _case(names: list[str], cells: list[str], separator: str, place: str) -> Case:
    if any(map(str.strip, cells[len(names) :])):
        raise GuardrailError(f"{place}: more cells than the header has. Quote a cell that holds the separator.")
    row: dict[str, Any] = {name: cell.strip() for name, cell in zip(names, cells, strict=False) if cell.strip()}
    for name in {"args", "context"}.intersection(row):
        try:
            row[name] = json.loads(text := row[name])
        except (ValueError, RecursionError):
            hint = "Use straight quotation marks" if "“" in text else 'Expected an object such as {"id": 7}, quoted'
            raise GuardrailError(f'{place}: "{name}" is not JSON. {hint}.') from None
    apart = {name[5:]: _value(cell, separator, place) for name, cell in row.items() if name.startswith("args.")}
    if "command" in row:
        row, apart = {"tool": "bash", **row}, {"command": row["command"], **apart}
    if isinstance(args := row.get("args", {}), dict):
        row["args"] = args | apart
    if "risk" in row:
        row["risk"] = _LEVELS.get(row["risk"].lower(), row["risk"].replace(",", "."))
    try:
        return Case.model_validate(row)
    except ValidationError as error:
        raise invalid(place, error) from None


def _value(cell: str, separator: str, place: str) -> Any:
    if re.fullmatch(r"-?\d[\d.]*,[\d,.]+", cell):
        raise GuardrailError(f"{place}: the comma in {cell:.40} could mean decimals or thousands. Write it as 1234.5.")
    # Semicolons come from the countries that put a point between thousands.
    if _GROUPED.fullmatch(cell) or (separator == ";" and _POINTED.fullmatch(cell)):
        raise GuardrailError(f"{place}: {cell:.40} may have a mark between thousands. Write it as 1500, or as 1.5.")
    try:
        return json.loads(cell.lower() if cell.lower() in ("true", "false") else cell)
    except (ValueError, RecursionError):
        return cell
