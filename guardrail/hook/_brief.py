"""For the commands that judge one call and end, whose time is nearly all start-up."""

import gc
import os
import sys
from collections.abc import Callable
from typing import NoReturn


def run_briefly(command: Callable[[], None]) -> NoReturn:
    """Open the model while the rest is imported, and skip the tidying that an exit makes pointless."""
    gc.disable()
    code: int | str | None = 0
    try:
        from ..model import begin_bundled

        if not any(word.startswith("--model") for word in sys.argv):
            begin_bundled()
        command()
    except SystemExit as exit_:
        code = exit_.code
    except Exception:  # An ordinary exit would abort in the thread that opens the model, and hide the cause.
        sys.excepthook(*sys.exc_info())
        code = 1
    if isinstance(code, str):
        print(code, file=sys.stderr)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(1 if isinstance(code, str) else code or 0)
