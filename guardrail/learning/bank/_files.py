"""Read cards from their YAML files, and name what is wrong with one."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml
from pydantic import ValidationError

from ..._files import read_text
from ..._types import InputError
from ...model import LINE, Card, Operation, Part

FORMAT = 1
_KINDS = ("program", "suite", "service")
_MOST_OPERATIONS, _MOST_PARTS, _LONGEST_EFFECT = 400, 24, 120
_BRACKETS = re.compile(r"[^\[\]<>]*(?:<[\w-]+>)?|\[[^\[\]<>]*(?:<[\w-]+>)?\]")


def card_files(paths: Iterable[Path]) -> list[Path]:
    """Each file, and the cards in each folder."""
    return [file for path in paths for file in (sorted(path.rglob("*.y*ml")) if path.is_dir() else [path])]


def read_card(path: Path) -> Card:
    text = read_text(path, InputError)
    try:
        # Every value is text: a program may be called `yes`, and a version `1.10`.
        given = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not YAML: {' '.join(str(error).split())}.") from None
    if not isinstance(given, dict):
        raise InputError(f"{path}: expected a card, with version, program, about and operations.")
    fields = {str(key).lower(): value for key, value in given.items()}
    if (version := fields.pop("version", None)) != str(FORMAT):
        raise InputError(f"{path}: expected `version: {FORMAT}`, not {version}. A later format needs an upgrade.")
    if len(kinds := [kind for kind in _KINDS if kind in fields]) != 1:
        raise InputError(f"{path}: expected one of `program`, `suite` and `service`, with its name.")
    if not isinstance(block := fields.pop("operations", None), str):
        raise InputError(f"{path}: expected `operations: |`, and then one operation a line.")
    lines = [" ".join(line.split()) for line in block.splitlines() if line.strip() and line.strip()[0] != "#"]
    if not 0 < len(lines) <= _MOST_OPERATIONS:
        raise InputError(f"{path}: expected 1 to {_MOST_OPERATIONS} operations. Give a command group its own card.")
    try:
        card = Card(kind=kinds[0], name=fields.pop(kinds[0]), lines=tuple(lines), **fields)  # type: ignore[arg-type]
    except (ValidationError, TypeError) as error:
        first = error.errors()[0] if isinstance(error, ValidationError) else {"loc": ["a field"], "msg": str(error)}
        raise InputError(f'{path}: "{first["loc"][0]}": {str(first["msg"]).lower()}.') from None
    if not re.fullmatch(r"[\w.+-]+(?: [\w.+-]+){0,2}", card.name):
        raise InputError(f"{path}: expected a name of one to three plain words, not {card.name!r}.")
    if stray := next((one for one in f"{card.options} {card.dry_run}".split() if not Part.parse(one).flags), None):
        raise InputError(f'{path}: "{stray}" is not a flag. Join a value to its flag, as in --name=<name>.')
    for line in lines:
        if problem := next(_problems(line, card), None):
            numbers = (n for n, written in enumerate(text.splitlines(), 1) if " ".join(written.split()) == line)
            raise InputError(f"{path}:{next(numbers, 1)}: {problem}.")
    return card


def _problems(line: str, card: Card) -> Iterator[str]:
    if not (found := LINE.fullmatch(line)):
        yield "expected a label, a usage and an effect, such as `3d drop <name>  # drops the table`"
        return
    operation, words = Operation.parse(line, service=card.kind == "service"), found["usage"].split()
    for word in words:
        if not _BRACKETS.fullmatch(word):
            yield f'cannot read "{word}". A bracket holds one word, and a <placeholder> ends its word'
    if len(words) > _MOST_PARTS:
        yield f"expected at most {_MOST_PARTS} words in a usage"
    if len(operation.effect) > _LONGEST_EFFECT:
        yield f"expected an effect of at most {_LONGEST_EFFECT} characters"
    if operation.risk < 2 and (operation.destructive or operation.needs_approval):
        yield "at levels 0 and 1 nothing is destructive or needs approval"
    named = operation.parts and not operation.parts[0].flags and "<" not in words[0] and "[" not in words[0]
    if card.kind != "program" and not named:
        yield f"expected the usage to start with the {'tool' if card.kind == 'service' else 'program'}'s name"
    if card.kind == "service" and not all(part.values for part in operation.parts):
        yield "expected each argument as name=value or name=<placeholder>"
