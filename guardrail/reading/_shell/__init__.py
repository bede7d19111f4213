"""Shell commands, read with tree-sitter and never run. The names here are what a `Runner` has to work with."""

from ._command import Command, Shell, Stream, Word, parse_options
from ._interpreters import output_of, run_code, run_script
from ._program import add_program
from ._walk import read_argv, read_shell

__all__ = [
    "Command",
    "Shell",
    "Stream",
    "Word",
    "add_program",
    "output_of",
    "parse_options",
    "read_argv",
    "read_shell",
    "run_code",
    "run_script",
]
