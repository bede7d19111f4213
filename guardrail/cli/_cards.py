"""`guardrail cards`."""

import functools
import os
from pathlib import Path
from typing import Annotated

import typer

from .._display import printable
from .._types import InputError
from ..learning.bank import build_bank, build_expert, read_cards
from ..model import BANK, shared_model
from ..model.experts import Package, Registry
from ..store import Store
from ._options import ModelOption, StoreOption

app = typer.Typer(help="Tell the guard what a program or service does.", no_args_is_help=True)
_Cards = Annotated[list[Path], typer.Argument(help="Cards, or folders of them.")]


@app.command()
def add(cards: _Cards, store: StoreOption = None, model: ModelOption = None) -> None:
    """Build the experts of your own cards, and install them in the store."""
    anchor = shared_model(model)
    packages = [Package(*build_expert(anchor, key, card)) for key, card in read_cards(cards).items()]
    with Store(store) as opened:
        for package in Registry(opened.packages).install(packages):
            print(printable(f"Installed {package.label}."))


@app.command()
def build(
    cards: Annotated[Path, typer.Argument(help="The folder of cards.")],
    out: Annotated[Path | None, typer.Option(help="The bank's folder. Default: the package's own.")] = None,
    data: Annotated[
        list[Path] | None,
        typer.Option(help="A folder of cases and labels, to cover programs with no card. May be given more than once."),
    ] = None,
    model: ModelOption = None,
) -> None:
    """Bring the bundled bank into line with its cards. It builds only what has changed, and resumes."""
    report = functools.partial(print, flush=True)
    try:
        build_bank(shared_model(model), cards, out or BANK, report, os.cpu_count() or 1, data or ())
    except OSError as error:
        raise InputError(f"{out or BANK}: {error.strerror}.") from None
