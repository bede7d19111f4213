"""Train an expert from a card, and keep a folder of them in step with a folder of cards."""

import contextlib
import hashlib
import json
import multiprocessing
import os
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, TypeAdapter, ValidationError

from ..._files import read_text
from ..._types import Frozen, InputError, ModelError
from ...model import (
    INDEX,
    INDEX_FORMAT,
    TEXTS,
    Card,
    CardExpert,
    Expert,
    LocalModel,
    Lora,
    Operation,
    Shelf,
    Tensors,
    index_of,
    program_name,
    read_file,
    seal,
    shared_model,
    text_of,
    unseal,
)
from ...model.experts import Lesson, Schedule, fit_lora, targets_of
from ...reading import read_case
from ._documented import Documented, programs_of
from ._files import card_files, read_card
from ._heads import fit_head
from ._spellings import spell

KNOWN, LEARNED = "known.txt", "learned.json"
_RECIPE = 3  # Raise it when the way from a card to an expert changes, so that every expert is built again.
_SPELLINGS, _FEWEST_EACH, _MOST_EACH = 90, 2, 12
_FEARED = 0.4
_CARD_STEPS, _LEARNED_STEPS = 160, 70
_SHAPE = TypeAdapter(CardExpert)
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_MOST_WORKERS = 16  # Each holds a copy of the anchor.


class _Learned(Frozen):
    """The programs that have no card, and were covered from labelled commands."""

    anchor: str = ""
    known: tuple[str, ...] = ()
    experts: dict[str, str] = Field(default_factory=dict)  # Each program's key.


def build_bank(
    model: LocalModel,
    folder: Path,
    out: Path,
    report: Callable[[str], None],
    workers: int = 1,
    data: Sequence[Path] = (),
) -> None:
    """Only what has changed is built, and each expert is saved as it is done, so a run that is cut short resumes.

    Without `data`, what an earlier run learned from labelled commands stays as it is.
    """
    cards = read_cards([folder])
    index = index_of(cards)
    known = _known_programs(folder / KNOWN) if (folder / KNOWN).exists() else []
    index["programs"] = {name: [] for name in known} | index["programs"]
    if missing := next((one for one in data if not one.is_dir()), None):
        raise InputError(f"{missing}: no such directory.")
    learned = None if data else _learned_before(out / LEARNED)
    out.mkdir(parents=True, exist_ok=True)
    with _processes(workers) as pool:

        def start(subjects: Mapping[str, Card | Documented]) -> list[Future[str]]:
            stale = [key for key, one in subjects.items() if _source_of(_file(out, key)) != _source(model, one)]
            return [pool.submit(_build, model.folder, out, key, subjects[key]) for key in stale]

        jobs = start(cards)
        if learned is None:  # The cards are being built meanwhile.
            harmless, documented = programs_of(data, index["programs"].keys())
            experts = {one.name: f"{one.name}-learned" for one in documented}
            learned = _Learned(anchor=model.revision, known=harmless, experts=experts)
            jobs += start({experts[one.name]: one for one in documented})
        for done, job in enumerate(jobs, 1):
            report(f"{done} of {len(jobs)}: {job.result()}")
    uncarded = {name: [key] for name, key in learned.experts.items()}
    index["programs"] = {name: [] for name in learned.known} | uncarded | index["programs"]
    texts = {
        shelf: {key: text_of(card) for key, card in cards.items() if (card.kind == "service") == (shelf == "services")}
        for shelf in ("programs", "services")
    }
    for name, content in ((LEARNED, learned.model_dump()), (TEXTS, texts), (INDEX, {"format": INDEX_FORMAT, **index})):
        _replace(out / name, json.dumps(content, sort_keys=True, indent=0).encode())
    kept = {*cards, *learned.experts.values()}
    for file in out.glob("*.safetensors"):
        if file.stem not in kept and _source_of(file):  # Never a file that is not an expert of ours.
            file.unlink()
    if learned.experts and learned.anchor != model.revision:
        report(f"{len(learned.experts):,} learned experts belong to another anchor, and are idle. Build with --data.")
    report(f"{len(kept):,} experts, of which {len(jobs):,} were built. {len(index['programs']):,} names are known.")


@contextlib.contextmanager
def _processes(workers: int) -> Iterator[ProcessPoolExecutor]:
    """Threads would wait for the GIL. Each process gets one BLAS thread, so its sums do not depend on the others."""
    before = {name: os.environ[name] for name in _ONE_THREAD if name in os.environ}
    os.environ.update(dict.fromkeys(_ONE_THREAD, "1"))
    pool = ProcessPoolExecutor(min(workers, _MOST_WORKERS), multiprocessing.get_context("spawn"))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        for name in _ONE_THREAD:
            del os.environ[name]
        os.environ.update(before)


def _build(anchor: Path, out: Path, key: str, subject: Card | Documented) -> str:
    model = shared_model(anchor)
    if isinstance(subject, Card):
        about, tensors = build_expert(model, key, subject, with_head=True)
    else:  # A card with no operations: the program's name leads to the LoRA, which can only tighten.
        card = Card(kind="program", name=subject.name, about="", lines=())
        source = _source(model, subject)
        about = CardExpert(name=f"card:{key}", anchor=model.revision, text=card.name, source=source, card=card)
        tensors = _fitted(model, list(subject.lessons(model)), most_steps=_LEARNED_STEPS)
    _replace(_file(out, key), seal(about, tensors))
    return key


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


def build_expert(model: LocalModel, key: str, card: Card, *, with_head: bool = False) -> tuple[CardExpert, Tensors]:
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
    tensors = _fitted(model, [lesson for _, lesson in taught], most_steps=_CARD_STEPS)
    if with_head and tensors:
        lora = Lora(*(tensors[name].astype(np.float32) for name in Lora._fields))
        tensors |= fit_head(model, card, lora, [(one.passes[0], label.needs_approval) for label, one in taught])
    return about, tensors


def _fitted(model: LocalModel, lessons: Sequence[Lesson], *, most_steps: int) -> dict[str, NDArray[Any]]:
    if not lessons:
        return {}
    schedule = Schedule(steps=min(most_steps, 30 + len(lessons)), rate=5e-3, penalty=0.01, batch=16)
    return {name: part.astype(np.float16) for name, part in fit_lora(model, lessons, schedule)._asdict().items()}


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


def _source(model: LocalModel, subject: Card | Documented) -> str:
    return hashlib.sha256(f"{_RECIPE} {model.revision} {subject.model_dump_json()}".encode()).hexdigest()


def _file(out: Path, key: str) -> Path:
    return out / f"{key}.safetensors"


def _learned_before(file: Path) -> _Learned:
    try:
        return _Learned.model_validate_json(read_text(file)) if file.exists() else _Learned()
    except ValidationError:
        raise InputError(f"{file}: damaged. Restore it, or build with --data.") from None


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
