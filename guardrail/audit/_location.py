"""Where the store is."""

import os
from pathlib import Path

import platformdirs

_SQLITE = "sqlite:///"


def guardrail_home() -> Path:
    return Path(os.environ.get("GUARDRAIL_HOME") or platformdirs.user_data_dir("guardrail")).expanduser().absolute()


def store_path(store: str | os.PathLike[str] | None) -> Path | None:
    """The file that a store names, or None if it names something other than an SQLite file."""
    name = os.fspath(store or guardrail_home() / "guardrail.db").removeprefix(_SQLITE)
    return None if "://" in name or name in ("", ":memory:") else Path(name).expanduser().absolute()
