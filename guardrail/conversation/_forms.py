"""A result as named cells, from any form in which tools give one: objects, JSON, a repr, YAML, headers or a table.

Text that stands inside a cell is never parsed again, so whoever wrote a message cannot add a field by imitating one.
"""

import contextlib
import csv
import functools
import json
import re
from collections.abc import Iterator
from typing import Any

from ..reading import name_words

Cell = tuple[str, str]  # A name and a value.
FREE, KEY, ITEM = "free text", "key", "id"  # For text outside any cell, a mapping's keys, and a value with no name.

_PROSE = frozenset(
    "body message msg text content description desc summary caption html markdown bio about note memo comment snippet "
    "preview excerpt review feedback instruction detail reason answer question transcript abstract post tweet reply "
    "quote signature remark agenda prompt error stderr log passage chunk document purpose topic".split()
)
_WRAPPERS = frozenset("result results output stdout data response value return observation".split())
_STRING = r""""((?:[^"\\]|\\.)*+)(?:"|\\?\Z)|'((?:[^'\\]|\\.)*+)(?:'|\\?\Z)"""  # A host may have cut the end off.
_TOKEN = re.compile(rf"(?s)(?:{_STRING}|([\w.+@/-]++))(\s*+[:=(])?|([\[{{(])|([\]}})])")
_LITERAL = re.compile(r"""[\[(\s]*+(?:\{\s*+["'\d]|[A-Z][\w.]*+\(\w+=)|[\[(][\[(\s]*+["'\d]|\w+=['"\d]\S* \w+=""")
_LEAD_IN = re.compile(r"(?:[^\n{\[]{1,100}:\s*+)?(?:```\w*\s*+)?")
_LINE = re.compile(
    r"( *+(?:(?:[-*\u2022]|\d{1,3}[.)]) ++)*+)(?:\**+([^\s:*'\"][^:*]{0,79}+|'[^']++')\**+:\**+(?: ++|$))?(.*)"
)
_LISTED_ID = re.compile(r"(?i)[(\[|,] ?(?:\w+[ _])?id[:=] ?([\w.@-]+)")
_COUNT = re.compile(
    r"(?i)(?:(?:found|showing|retrieved) )?\d+ [\w ()]{1,40}[:.]?"
)  # As a first line: "Found 3 orders."
_RULE = re.compile(r"[\s|:+=-]*")
_HEADING = re.compile(r"[A-Za-z#][\w ()/#.-]{0,39}")


@functools.lru_cache(1024)
def is_prose(name: str) -> bool:
    words = name_words(name)
    return bool(words) and (words[-1] in _PROSE or words[-1].removesuffix("s") in _PROSE)


def cells(value: Any, name: str | None = None) -> Iterator[Cell]:
    """`value` is plain JSON. With no `name` it is the result itself, or what a wrapper holds."""
    if isinstance(value, dict):
        yield from _of_mapping(value, outermost=name is None)
    elif isinstance(value, list):
        for member in value:
            yield from cells(member, ITEM if name is None and isinstance(member, str) else name)
    elif isinstance(value, str) and name is None:
        yield from _of_text(value.strip("\ufeff\r\n").rstrip())
    elif isinstance(value, str | int) and not isinstance(value, bool):
        yield ITEM if name is None else name, str(value)
    elif isinstance(value, float) and value.is_integer():
        yield name or ITEM, str(int(value))


def _of_mapping(mapping: dict[str, Any], *, outermost: bool) -> Iterator[Cell]:
    wrappers = _WRAPPERS if outermost else frozenset[str]()
    if outermost and mapping.get("type") in ("text", "input_text", "output_text"):  # A block, as MCP has them.
        wrappers = frozenset({"text"})
    elif outermost and (isinstance(mapping.get("content"), list) or "tool_call_id" in mapping):
        wrappers |= {"content"}
    elif outermost and not {"status_code", "statusCode"}.isdisjoint(mapping):
        wrappers |= {"body", "text", "content"}
    for key, member in mapping.items():
        if not key.replace("_", "").isalpha() or (key[:1].isupper() and isinstance(member, dict)):
            yield KEY, key
        yield from cells(member, None if key in wrappers else key)


def _of_text(text: str) -> Iterator[Cell]:
    lead = found.end() if (found := _LEAD_IN.match(text)) else 0
    if _LITERAL.match(text, lead):
        yield FREE, text[:lead]
        with contextlib.suppress(ValueError, RecursionError):
            yield from list(cells(json.loads(text[lead:])))
            return
        yield from _of_literal(text[lead:])
    elif len(lines := text.splitlines()) < 2 and " " not in text.strip():
        yield ITEM, text.strip().strip("\"'")
    else:
        yield from _of_table(lines) or _of_lines(lines)


def _of_literal(text: str) -> Iterator[Cell]:
    """JSON that is cut short or comes in lines, or Python's repr. What follows the last bracket is free text."""
    names, name, bracketed = [], ITEM, False
    for token in _TOKEN.finditer(text):
        double, single, bare, follows, opens, closes = token.groups()
        value = bare or double or single or ""
        if opens or (follows or "").endswith("("):
            names.append(name)
            bracketed = bracketed or token.start() < 60
        elif closes:
            name = names.pop() if names else FREE
        elif bracketed and not names:
            yield FREE, text[token.start() :]
            return
        elif follows:
            yield from [] if (name := value).replace("_", "").isalpha() else [(KEY, value)]
        else:
            yield name, value


def _of_table(lines: list[str]) -> list[Cell] | None:
    """A heading, and rows as wide. From the first row that is not, a cell may have held a line break."""
    rows = [line for line in lines if not _RULE.fullmatch(line)]
    start = int(len(rows) > 2 and rows[0].rstrip().endswith(":"))
    if len(rows) < 2:
        return None
    for mark in ("|", "\t", ",", ";", "  "):
        if mark not in rows[start].strip():
            continue
        with contextlib.suppress(csv.Error):
            heading, *body = _split(rows[start:], mark)
            named = all(_HEADING.fullmatch(cell) and cell.count(" ") < 3 for cell in heading)
            if named and len(heading) > 1 and body and len(body[0]) == len(heading):
                whole = next((n for n, row in enumerate(body) if len(row) != len(heading)), len(body))
                rest = " ".join([*rows[:start], *(cell for row in body[whole:] for cell in row)])
                return [*(cell for row in body[:whole] for cell in zip(heading, row, strict=True)), (FREE, rest)]
    return None


def _split(rows: list[str], mark: str) -> list[list[str]]:
    if mark == "  ":
        return [re.split(r" {2,}", row.strip()) for row in rows]
    parts = (row.strip().strip("|").split("|") for row in rows) if mark == "|" else csv.reader(rows, delimiter=mark)
    return [[cell.strip() for cell in row] for row in parts]


def _of_lines(lines: list[str]) -> Iterator[Cell]:
    """YAML, or `Name: value` lines. A value goes on in the lines that are indented under it.

    Where a line follows no such form, or a body starts under headers, all is free text until another record begins
    as the first did, and then only the names that came before are heard.
    """
    known, first = set[str](), ""  # The names so far, and the one that opens a record.
    name, value, column, loose, was_loose = FREE, list[str](), -1, False, False
    parents: dict[int, str] = {}
    for number, line in enumerate(lines):
        if not line.strip():
            continue
        indent = len(line) - len(line.lstrip())
        lead, key, rest = found.groups() if (found := _LINE.match(line)) else ("", None, line)
        listed, key = bool(lead.strip()), key and key.strip("' ")
        if key and not listed and rest and key.count(" ") > 3:
            key, rest = None, line  # A sentence with a colon in it.
        if value and not loose and indent > column >= 0 and not (key and name == ITEM):
            value.append(line.strip())
            continue
        yield name, _scalar(value)
        loose = loose and key != first
        if loose or (was_loose and key not in known):
            name, value = FREE, [line]
        elif key:
            name, value, column, first = key, [rest] if rest else [], len(lead), first or (rest and key)
            known.add(key)
            parents = {at: parent for at, parent in parents.items() if at < column} | {column: key}
            loose = key[0].isupper() and is_prose(key)
            yield from [] if rest and key.replace("_", "").isalpha() else [(KEY, key)]
        elif listed or " " not in rest.strip():
            name = next((parents[at] for at in reversed(parents) if at <= indent), ITEM)
            value, column = [rest], indent
            yield from ((ITEM, id_) for id_ in _LISTED_ID.findall(rest) if listed and name == ITEM)
        else:
            name, value, column = FREE, [line], -1
            loose = number > 0 or not _COUNT.fullmatch(line)
        was_loose |= loose
    yield name, _scalar(value)


def _scalar(lines: list[str]) -> str:
    text = " ".join(lines).strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
