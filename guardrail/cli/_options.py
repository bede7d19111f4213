"""Options that several commands share."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .._setup import LazyBook
from ..audit._chain import load_key
from ..store._location import locate

if TYPE_CHECKING:
    from ..approvals._book import Book
    from ..store._database import Database

PolicyOption = Annotated[str, typer.Option("--policy", help="A preset or a YAML file.")]
ModelOption = Annotated[Path | None, typer.Option("--model", help="A folder written by `guardrail train`.")]
StoreOption = Annotated[str | None, typer.Option("--store", help="A path, or an sqlite:/// or postgresql:// URL.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Report, but install nothing.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def open_store(store: str | None) -> "contextlib.closing[Database]":
    from ..store._database import Database

    return contextlib.closing(Database(locate(store)))


@contextlib.contextmanager
def open_book(store: str | None) -> Iterator["Book"]:
    with contextlib.closing(LazyBook(locate(store), load_key())) as lazy:
        yield lazy.get()
