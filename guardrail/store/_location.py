"""Where the store is, and how its failures are told."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from .._errors import GuardrailError

SCHEMA_VERSION = 2
BUSY_SECONDS = 30
_SQLITE = "sqlite:///"


def guardrail_home() -> Path:
    return Path(os.environ.get("GUARDRAIL_HOME") or platformdirs.user_data_dir("guardrail")).expanduser().absolute()


def store_path(store: str | os.PathLike[str] | None) -> Path:
    name = os.fspath(store or guardrail_home() / "guardrail.db").removeprefix(_SQLITE)
    if "://" in name or name in ("", ":memory:"):
        raise GuardrailError("store: expected a file's path or an sqlite:/// URL that names one.")
    return Path(name).expanduser().absolute()


def check_version(store: Path, version: int | None) -> int:
    if version is None or version > SCHEMA_VERSION:
        raise GuardrailError(f"{store}: a newer release wrote this store (version {version}). Upgrade to use it.")
    return version


@contextlib.contextmanager
def failures(store: Path, attempt: str, *kinds: type[Exception]) -> Iterator[None]:
    caught: tuple[type[Exception], ...] = (OSError, sqlite3.Error, *kinds)
    try:
        yield
    except caught as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise GuardrailError(f"{store}: cannot {attempt}: {cause}.") from None
