"""Shell commands, read with tree-sitter and never run."""

from ._walk import read_argv, read_shell

__all__ = ["read_argv", "read_shell"]
