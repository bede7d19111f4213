"""The HTTP API, and the reviewers' inbox. All but the tokens need the `server` extra."""

from typing import TYPE_CHECKING

from .._types import needs_extra
from ._tokens import Caller, Role, Tokens

if TYPE_CHECKING:
    from ._app import create_app, host_names, listen, run

__all__ = ["Caller", "Role", "Tokens", "create_app", "host_names", "listen", "run"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with needs_extra("serve", "server"):
        from . import _app
    return getattr(_app, name)
