"""Split a call into steps and state facts on each. Nothing here runs the call."""

from ._disk import Disk
from ._dispatch import BUILT_IN
from ._limits import Limits, OverLimit, clean, to_plain
from ._names import name_words, snake, split_humps
from ._reader import CASE_DIRECTORY, CallReader, ToolHints, read_case
from ._secrets import REDACTED, Redactor
from ._vouching import unvouched_text

__all__ = [
    "BUILT_IN",
    "CASE_DIRECTORY",
    "REDACTED",
    "CallReader",
    "Disk",
    "Limits",
    "OverLimit",
    "Redactor",
    "ToolHints",
    "clean",
    "name_words",
    "read_case",
    "snake",
    "split_humps",
    "to_plain",
    "unvouched_text",
]
