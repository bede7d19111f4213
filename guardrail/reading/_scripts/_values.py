"""What an expression is known to be: a string (with `$name` for an unknown part), a list, a dict, or one of these."""

import re
from collections import ChainMap
from dataclasses import dataclass
from typing import Any

from tree_sitter import Node

from ..._types import DATA

_NAME = re.compile(r"[A-Za-z_]\w*")
_MOST_MEMBERS = 12


@dataclass(frozen=True, slots=True)
class Thing:
    """An object, a function of a library, or any other value that is known only by where it came from."""

    name: str = ""  # Dotted, with aliases resolved, and `()` for each call on the way.
    text: str = "value"  # As the model reads it.
    foreign: bool = False  # It comes from a package, or from the host that runs the code.
    due: bool = False  # A call that is owed a step, once the end of its chain is known.
    decoded: bool = False


@dataclass(eq=False, slots=True)
class Function:
    name: str
    parameters: list[Node]
    body: Node | None
    scope: ChainMap[str, Any]
    called: bool = False


UNKNOWN = Thing()
ROWS = Thing("response", "rows")  # Of a statement that has been read.
UNSET = Thing()  # Declared, with no value yet.


def size(value: Any) -> int:
    if isinstance(value, list):
        return sum(1 + len(member) if isinstance(member, str | list) else 1 for member in value)
    return len(value) if isinstance(value, str | dict) else 0


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return " ".join(as_text(UNKNOWN if isinstance(member, list) else member) for member in value)
    if isinstance(value, Thing) and value.text.isdigit():
        return value.text
    names = _NAME.findall(value.text.partition("(")[0]) if isinstance(value, Thing) else []
    return f"${names[-1] if names else 'value'}"


def as_data(value: Any, depth: int = 3) -> Any:
    """A request's body. A value may hold itself, so only its top is taken."""
    if isinstance(value, dict) and depth:
        return {key: as_data(value[key], depth - 1) for key in list(value)[: _MOST_MEMBERS * 2]}
    if isinstance(value, list):
        return [as_data(member, depth - 1) for member in value[:_MOST_MEMBERS]] if depth else []
    return value.text if isinstance(value, Thing) and value.text in ("true", "false") else as_text(value)


def shown(value: Any, *, prose: bool = False, depth: int = 3) -> str:
    """Source for the model. A string of four words or more is data, unless `prose` is to be kept."""
    if isinstance(value, str):
        words = value.split(maxsplit=-1 if prose else 4)
        return repr(DATA if len(words) > 3 and not prose else " ".join(words) if prose else value[:200])
    if isinstance(value, list | dict) and value and not depth:
        return "..."
    if isinstance(value, list):
        return f"[{', '.join(shown(member, prose=prose, depth=depth - 1) for member in value[:_MOST_MEMBERS])}]"
    if isinstance(value, dict):
        pairs = (f"{key}: {shown(value[key], prose=prose, depth=depth - 1)}" for key in list(value)[:_MOST_MEMBERS])
        return f"{{{', '.join(pairs)}}}"
    return value.text if isinstance(value, Thing) else "function"


def is_set(options: Any, key: str) -> bool:
    return isinstance(options, dict) and key in options and shown(options[key]) not in ("false", "0")
