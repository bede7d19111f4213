"""Where the store is."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from .._types import InputError, needs_extra

_POSTGRES = ("postgresql", "postgres", "postgresql+psycopg")


def guardrail_home() -> Path:
    return Path(os.environ.get("GUARDRAIL_HOME") or platformdirs.user_data_dir("guardrail")).expanduser().absolute()


@dataclass(frozen=True)
class Location:
    name: str  # For messages: it holds no password.
    path: Path | None = None  # None for PostgreSQL.
    url: str = field(default="", repr=False)
    chosen: bool = True  # False when nobody said where it is.


def locate(store: str | os.PathLike[str] | None) -> Location:
    store = store or os.environ.get("GUARDRAIL_STORE")
    name = os.fspath(store or guardrail_home() / "guardrail.db").removeprefix("sqlite:///")
    scheme, is_url, rest = name.partition("://")
    if is_url and scheme.lower() in _POSTGRES:
        return _postgres(f"postgresql://{rest}")
    if is_url or name in ("", ":memory:") or "password=" in name:
        raise InputError("store: expected a file's path, an sqlite:/// URL that names one, or a postgresql:// URL.")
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
        raise InputError("store: the URL is malformed. Percent-encode any @, / or % in its password.")
    return Location(f"postgresql://{host}{':' * bool(port)}{port}/{database}", url=url)
