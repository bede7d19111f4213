"""Shell commands, read with tree-sitter and never run. The names here are what a `Runner` has to work with."""

from ._command import SILENT, Command, Origin, Redirect, Shell, Stream, Word, label, names, parse_options
from ._interpreters import output_of, run_code, run_script
from ._program import add_program, secret_variables
from ._walk import Walker, read_argv, read_shell

__all__ = [
    "SILENT",
    "Command",
    "Origin",
    "Redirect",
    "Shell",
    "Stream",
    "Walker",
    "Word",
    "add_program",
    "label",
    "names",
    "output_of",
    "parse_options",
    "read_argv",
    "read_shell",
    "run_code",
    "run_script",
    "secret_variables",
]
