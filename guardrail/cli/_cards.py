"""`guardrail cards`."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from .._display import printable, suggestion
from .._guard import Guard
from .._types import InputError
from ..learning.bank import build_bank, build_expert, read_cards
from ..model import BANK, Shelf, program_name, shared_model
from ..model.experts import Package, Registry
from ..reading import name_words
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
def know(names: Annotated[list[str], typer.Argument(help="Programs' names.")], store: StoreOption = None) -> None:
    """Stop asking about these programs only because they have no card. The model still judges each call."""
    if odd := [name for name in names if not (name.isprintable() and program_name(name).strip() and len(name) <= 255)]:
        raise InputError(f"cards know: expected a program's name, not {odd[0]!r:.60}.")
    with Store(store) as opened:
        registry = Registry(opened.packages)
        installed = registry.install_absent(registry.marks_of_knowing(names))
    for name in installed:
        print(printable(f"Installed {name}. To undo it: guardrail experts remove {name}"))
    if len(installed) < len(set(map(program_name, names))):
        print(f"{'The others were' if installed else 'That was'} known already.")


@app.command()
def check(cards: _Cards) -> None:
    """Read cards, and name the first fault. Installs nothing."""
    for key, card in read_cards(cards).items():
        print(printable(f"card:{key} is sound, with {len(card.lines)} operation{'s' * (len(card.lines) > 1)}."))


@app.command()
def show(
    name: Annotated[list[str], typer.Argument(help="A program, a command group or a service.")],
    store: StoreOption = None,
    model: ModelOption = None,
) -> None:
    """Show the cards that speak of a program or a service, in the order in which they count. Exits 1 if unknown."""
    with Guard(store=store, model=model) as guard:
        setting, bank = guard.pipeline.setting(), guard.pipeline.assessor.bank
        if setting.error:
            raise InputError(setting.error)
        shelves = {"your team's": setting.experts and setting.experts.cards, "bundled": bank and bank.shelf}
        typed = " ".join(map(program_name, " ".join(name).split()))
        lines = [line for whose, shelf in shelves.items() if shelf for line in _described(shelf, typed, whose)]
        if not lines and setting.experts and f"program:{typed}" in setting.experts:
            lines = [f"{typed} has no card, and is known from what your team taught."]
    if not lines:
        names = [one for shelf in shelves.values() if shelf for one in (*shelf.programs, *shelf.services)]
        hint = suggestion(typed, names)
        print(printable(f"No card speaks of {typed}. {hint if hint.endswith('?') else ''}".strip()))
        raise typer.Exit(1)
    print("\n".join(map(printable, lines)).rstrip())


def _described(shelf: Shelf, name: str, whose: str) -> Iterator[str]:
    keys = [*shelf.programs.get(name, ()), *shelf.services.get("".join(name_words(name)), ())]
    for expert in map(shelf.load, keys):
        card = expert.card
        yield f"{expert.label} ({whose}), for the {card.kind} {card.name}: {card.about}"
        for field in ("aliases", "launchers", "options", "dry_run", "checked"):
            if value := getattr(card, field):
                yield f"{field}: {value if isinstance(value, str) else ', '.join(value)}"
        yield from (*(f"  {line}" for line in card.lines), "")
    if groups := sorted(one for one, cards in shelf.programs.items() if cards and one.startswith(f"{name} ")):
        yield f"Command groups with cards of their own ({whose}): {', '.join(groups)}"
    elif name in shelf.programs and not keys:
        yield f"{name} is known ({whose}), with no card: the model judges it."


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
