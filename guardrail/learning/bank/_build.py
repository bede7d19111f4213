"""Train an expert from a card, and keep a folder of them in step with a folder of cards."""

import hashlib
import json
import random
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from ..._files import read_text
from ..._types import InputError, ModelError
from ...model import (
    INDEX,
    INDEX_FORMAT,
    Card,
    CardExpert,
    Expert,
    LocalModel,
    Operation,
    Shelf,
    Tensors,
    index_of,
    program_name,
    read_file,
    seal,
    unseal,
)
from ...model.experts import Lesson, Schedule, fit_lora, targets_of
from ...reading import read_case
from ._files import card_files, read_card
from ._spellings import spell

KNOWN = "known.txt"
_RECIPE = 1  # Raise it when the way from a card to an expert changes, so that every expert is built again.
_SPELLINGS, _FEWEST_EACH, _MOST_EACH = 90, 2, 12
_FEARED = 0.4
_SHAPE = TypeAdapter(CardExpert)


def build_bank(model: LocalModel, folder: Path, out: Path, report: Callable[[str], None], workers: int = 1) -> None:
    """Only a card that has changed is built, and each is saved as it is done, so a run that is cut short resumes."""
    cards = read_cards([folder])
    known = _known_programs(folder / KNOWN) if (folder / KNOWN).exists() else []
    out.mkdir(parents=True, exist_ok=True)
    stale = [key for key, card in cards.items() if _source_of(out / f"{key}.safetensors") != _source(model, card)]

    def build(key: str) -> str:
        _replace(out / f"{key}.safetensors", seal(*build_expert(model, key, cards[key])))
        return key

    with ThreadPoolExecutor(workers) as pool:
        for done, key in enumerate(pool.map(build, stale), 1):
            report(f"{done} of {len(stale)}: {key}")
    for file in out.glob("*.safetensors"):
        if file.stem not in cards and _source_of(file):  # Never a file that is not an expert of ours.
            file.unlink()
    index = index_of(cards)
    index["programs"] = {name: [] for name in known} | index["programs"]
    _replace(out / INDEX, json.dumps({"format": INDEX_FORMAT, **index}, sort_keys=True, indent=0).encode())
    report(f"{len(cards):,} experts, of which {len(stale):,} were built. {len(index['programs']):,} names are known.")


def read_cards(paths: Iterable[Path]) -> dict[str, Card]:
    """By the name of each one's expert."""
    cards: dict[str, Card] = {}
    for file in card_files(paths):
        card = read_card(file)
        if (key := "-".join([*card.name.lower().split(), *["service"] * (card.kind == "service")])) in cards:
            raise InputError(f"{file}: another card is called {card.name} too.")
        cards[key] = card
    if not cards:
        raise InputError("cards: no .yaml file is there.")
    return cards


def build_expert(model: LocalModel, key: str, card: Card) -> tuple[CardExpert, Tensors]:
    """The same card and anchor always give the same expert, whatever other cards there are."""
    taught = list(_lessons(model, card))
    feared: dict[str, list[float]] = {}
    for label, lesson in taught:
        alone = max(model.calibrated(model.finish(one)).dangerous for one in lesson.passes)
        feared.setdefault("" if label.needs_approval else label.line, []).append(alone)
    about = CardExpert(
        name=f"card:{key}",
        anchor=model.revision,
        text=card.about,
        source=_source(model, card),
        card=card,
        misjudged=tuple(n for n, line in enumerate(card.lines) if np.median(feared.get(line, 0)) > _FEARED),
    )
    if not (lessons := [lesson for _, lesson in taught]):
        return about, {}
    schedule = Schedule(steps=min(160, 30 + len(lessons)), rate=5e-3, penalty=0.01, batch=16)
    return about, {name: part.astype(np.float16) for name, part in fit_lora(model, lessons, schedule)._asdict().items()}


def _lessons(model: LocalModel, card: Card) -> Iterator[tuple[Operation, Lesson]]:
    shelf, seen = Shelf.of([Expert("", card, None)]), set()
    each = min(_MOST_EACH, max(_FEWEST_EACH, _SPELLINGS // len(card.lines)))
    for line, operation in zip(card.lines, card.operations, strict=True):
        rng = random.Random(line)
        for turn in range(each + operation.production):
            call = spell(card, operation, rng, production=operation.production and turn % 3 == 1)
            for step in read_case(call):
                # A spelling may turn out to be another operation's, and a wrapper is a step too.
                route = next((route for route in shelf.routes(step, call) if route.match), None)
                if route and (rows := tuple(model.rows(step))) not in seen:
                    seen.add(rows)
                    label = route.label(step)
                    assert label
                    targets = targets_of(label.risk, label.destructive, label.needs_approval)
                    yield label, Lesson([model.run(row) for row in rows], targets)


def _source(model: LocalModel, card: Card) -> str:
    return hashlib.sha256(f"{_RECIPE} {model.revision} {card.model_dump_json()}".encode()).hexdigest()


def _source_of(file: Path) -> str | None:
    try:
        return unseal(read_file(file), _SHAPE, str(file)).about.source
    except ModelError:
        return None


def _known_programs(file: Path) -> list[str]:
    return [program_name(name) for line in read_text(file).splitlines() for name in line.partition("#")[0].split()]


def _replace(file: Path, content: bytes) -> None:
    (draft := file.with_suffix(".part")).write_bytes(content)
    draft.replace(file)
