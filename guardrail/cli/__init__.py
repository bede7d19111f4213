"""The `guardrail` command."""

import io
import os
import sys

from ..hook import run_briefly, supervise


def main() -> None:
    if sys.argv[1:2] == ["hook"]:  # Before any import that could fail.
        sys.exit(supervise(sys.argv[2:]))
    from ._commands import run

    run(sys.argv[1:])


def as_process() -> None:
    """`main`, for when the process is the command's own."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are small, and its idle threads spin.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a character that a call has.
    if sys.argv[1:2] == ["check"] and not any(word.startswith("--jsonl") for word in sys.argv):
        run_briefly(main)
    main()
