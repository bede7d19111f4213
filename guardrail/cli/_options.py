"""Options that several commands share."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..store._location import store_path

if TYPE_CHECKING:
    from ..store._database import Database

PolicyOption = Annotated[str, typer.Option("--policy", help="A preset or a YAML file.")]
ModelOption = Annotated[Path | None, typer.Option("--model", help="A folder written by `guardrail train`.")]
StoreOption = Annotated[
    str | None, typer.Option("--store", help="The log and the experts: a path or an sqlite:/// URL.")
]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Report, but install nothing.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def open_store(store: str | None) -> "contextlib.closing[Database]":
    from ..store._database import Database

    return contextlib.closing(Database(store_path(store)))
