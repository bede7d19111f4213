"""`guardrail hook`, for coding agents. Importing it loads only the standard library, so that nothing can fail first."""

from typing import Any

from ._brief import run_briefly
from ._supervisor import options, supervise

__all__ = ["options", "run_briefly", "supervise"]


def __getattr__(name: str) -> Any:
    """`answer` and `main` need the guard itself."""
    if name not in ("answer", "main"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import _judge

    return getattr(_judge, name)
