"""The page that `--html` names."""

from pathlib import Path

from .._types import InputError


def check_page(path: Path | None) -> None:
    if path and path.suffix.lower() not in (".html", ".htm"):  # A slip must not overwrite cases or a policy.
        raise InputError(f"--html: expected a name that ends in .html, not {path}.")


def write_page(path: Path, page: str) -> None:
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: cannot write the page: {error.strerror}.") from None
