"""Where the store is, and how its failures are told."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import platformdirs

from .._types import GuardrailError, needs_extra

SCHEMA_VERSION = 3
BUSY_SECONDS = 30
_POSTGRES = ("postgresql", "postgres", "postgresql+psycopg")


def stamp(moment: datetime) -> str:
    """As times are stored: they sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


def guardrail_home() -> Path:
    return Path(os.environ.get("GUARDRAIL_HOME") or platformdirs.user_data_dir("guardrail")).expanduser().absolute()


@dataclass(frozen=True)
class Location:
    name: str  # For messages: it holds no password.
    path: Path | None = None  # None for PostgreSQL.
    url: str = field(default="", repr=False)
    chosen: bool = True  # False when nobody said where it is.

    @contextlib.contextmanager
    def failures(self, attempt: str, *kinds: type[Exception]) -> Iterator[None]:
        caught: tuple[type[Exception], ...] = (OSError, sqlite3.Error, *kinds)
        try:
            yield
        except caught as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
            # PostgreSQL quotes the row on later lines.
            raise GuardrailError(f"{self.name}: cannot {attempt}: {str(cause).partition(chr(10))[0]}.") from None

    def check_version(self, version: int | None) -> int:
        if version is None or version > SCHEMA_VERSION:
            raise GuardrailError(
                f"{self.name}: a newer release wrote this store (version {version}). Upgrade to use it."
            )
        return version


def locate(store: str | os.PathLike[str] | None) -> Location:
    store = store or os.environ.get("GUARDRAIL_STORE")
    name = os.fspath(store or guardrail_home() / "guardrail.db").removeprefix("sqlite:///")
    scheme, is_url, rest = name.partition("://")
    if is_url and scheme.lower() in _POSTGRES:
        return _postgres(f"postgresql://{rest}")
    if is_url or name in ("", ":memory:") or "password=" in name:
        raise GuardrailError("store: expected a file's path, an sqlite:/// URL that names one, or a postgresql:// URL.")
    path = Path(name).expanduser().absolute()
    return Location(str(path), path, chosen=bool(store or os.environ.get("GUARDRAIL_HOME")))


def _postgres(url: str) -> Location:
    with needs_extra("store", "postgres"):
        import psycopg
    try:
        parts = {key: str(value) for key, value in psycopg.conninfo.conninfo_to_dict(url).items()}
    except psycopg.Error:
        parts = {"host": "@"}
    host, port, database = (parts.get(key, "") for key in ("host", "port", "dbname"))
    # Else a piece of the password would be taken for the host, and shown in errors.
    if "@" in host + port + database or port.strip("0123456789,"):
        raise GuardrailError("store: the URL is malformed. Percent-encode any @, / or % in its password.")
    return Location(f"postgresql://{host}{':' * bool(port)}{port}/{database}", url=url)
