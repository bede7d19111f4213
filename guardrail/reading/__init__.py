"""Split a call into steps and state facts on each. Nothing here runs the call."""

from ._calls import CASE_DIRECTORY, CallReader, ToolHints, as_stated, read_case, unplaced
from ._footprint import Footprint, Version
from ._generic import is_prose, language_of_prose, leaves
from ._operations import CHANGING_VERBS
from ._paths import REMOTE, Disk
from ._prose import is_prose_tool
from ._registry import BUILT_IN, COMMAND_ARGUMENTS, COMMAND_KINDS, STATEMENT_KINDS
from ._secrets import Redactor
from ._survey import Survey
from ._values import REDACTED, Limits, OverLimit, Remainder, clean, fields_of, set_order, to_plain
from ._words import name_words, sentences, snake, split_humps, unvouched_text

__all__ = [
    "BUILT_IN",
    "CASE_DIRECTORY",
    "CHANGING_VERBS",
    "COMMAND_ARGUMENTS",
    "COMMAND_KINDS",
    "REDACTED",
    "REMOTE",
    "STATEMENT_KINDS",
    "CallReader",
    "Disk",
    "Footprint",
    "Limits",
    "OverLimit",
    "Redactor",
    "Remainder",
    "Survey",
    "ToolHints",
    "Version",
    "as_stated",
    "clean",
    "fields_of",
    "is_prose",
    "is_prose_tool",
    "language_of_prose",
    "leaves",
    "name_words",
    "read_case",
    "sentences",
    "set_order",
    "snake",
    "split_humps",
    "to_plain",
    "unplaced",
    "unvouched_text",
]
