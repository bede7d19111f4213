"""Tools that type into a process that is already running, such as `write_stdin`."""

import re

from .._types import Call
from ._generic import read_generic
from ._reading import Reading
from ._registry import LANGUAGES
from ._words import name_words

_TYPES = frozenset("write send type interact".split())
_INTO = frozenset("stdin terminal process shell bash pty tty".split())
_ARGUMENTS = ("chars", "stdin", "keys", "input", "text", "data")
_INTERRUPTS = re.compile(r"[\x03\x04\x1a]")
_ANSWER = re.compile(r"(?i)y|yes|\d+")
_PYTHON = re.compile(r"(?:import \w|from [\w.]+ import |[\w.]+\((?!\)\s*\{)|\w+ = )")


def _typed(call: Call) -> list[str]:
    return [call.args[name] for name in _ARGUMENTS if isinstance(call.args.get(name), str)]


def is_typing_tool(call: Call) -> bool:
    words = name_words(call.tool.rpartition("__")[2])
    polls = "stdin" in words and all(call.args.get(name) is None for name in _ARGUMENTS)
    return bool(_TYPES.intersection(words) and _INTO.intersection(words) and (polls or _typed(call)))


def read_typing_tool(reading: Reading, call: Call) -> None:
    """The call does not say what is listening, so the text's own looks pick the language."""
    for typed in _typed(call):
        text = _INTERRUPTS.sub("\n", typed).replace("\r", "\n").strip()
        if re.search(r"[\x00-\x08\x0b-\x1f\x7f]", text):
            reading.unreadable("tool", call.tool, "it sends keys that edit the line or recall another")
        elif _ANSWER.fullmatch(text):
            read_generic(reading, call)
        elif text:
            looks = (name for name in ("sql", "mongo") if LANGUAGES[name].looks_like.match(text + " "))
            reading.code(next(looks, "python" if _PYTHON.match(text) else "shell"), text)
