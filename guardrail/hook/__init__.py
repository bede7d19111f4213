"""`guardrail hook`, for coding agents. Importing it loads only the standard library, so that nothing can fail first."""

import importlib
from typing import TYPE_CHECKING

from ._brief import run_briefly
from ._command import supervise
from ._hosts import HOSTS, Host
from ._options import options

if TYPE_CHECKING:
    from ._checkup import in_force_on_server
    from ._folders import is_within, joined
    from ._judge import answer
    from ._omitted import code_after_output
    from ._settings import command_words, settings
    from ._words import persons_words, written_for_an_agent

__all__ = [
    "HOSTS", "Host", "answer", "code_after_output", "command_words", "in_force_on_server", "is_within", "joined",
    "options", "persons_words", "run_briefly", "settings", "supervise", "written_for_an_agent",
]  # fmt: skip
_HOMES = {
    "answer": "._judge",
    "in_force_on_server": "._checkup",
    "command_words": "._settings",
    "code_after_output": "._omitted",
    "is_within": "._folders",
    "joined": "._folders",
    "persons_words": "._words",
    "written_for_an_agent": "._words",
    "settings": "._settings",
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_HOMES[name], __name__), name)
