"""The `guardrail` command."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"]:  # Before any import that could fail.
        from ._hook import hook

        sys.exit(hook(sys.argv[2:]))
    from ._commands import run

    run(sys.argv[1:])
