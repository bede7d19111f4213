"""A user's own questions, in `questions.json`, and texts with their answers."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, StrictBool, StrictInt, TypeAdapter, ValidationError

from ..._files import read_text
from ..._types import GuardrailError, Probability
from ...model import SHORTLIST, Question, Row, RowBuilder, Scored, Wording, options_of, state_row, wording_of
from .._cases import invalid, read_lines
from ._sources import TEST, AnyLine
from ._split import part_of

Given = StrictBool | StrictInt | str | Probability | dict[str, Probability]


class _OwnQuestion(Question):
    rewordings: list[str] = Field(default=[])


class _Line(BaseModel):
    state: str | dict[str, Any] | list[Any]
    answers: dict[str, Given]
    group: str | None = None


class Asked(NamedTuple):
    """One question on one text."""

    name: str
    wordings: tuple[Wording, ...]
    row: Row
    targets: tuple[float, ...]
    group: str


def load_asked(folders: Sequence[Path], builder: RowBuilder) -> list[Asked]:
    questions: dict[str, _OwnQuestion] = {}
    for path in (path for folder in folders if (path := folder / "questions.json").exists()):
        try:
            questions |= TypeAdapter(dict[str, _OwnQuestion]).validate_json(read_text(path))
        except ValidationError as error:
            raise invalid(str(path), error) from None
    found: list[Asked] = []
    files = (path for top in folders for path in sorted(top.rglob("*.jsonl")) if top / TEST not in path.parents)
    for path in files:
        for number, line in read_lines(path, AnyLine):
            if {"state", "answers"} <= line.fields.keys():
                try:
                    found += _asked(_Line.model_validate(line.fields), questions, builder)
                except ValidationError as error:
                    raise invalid(f"{path}:{number}", error) from None
                except GuardrailError as error:
                    raise GuardrailError(f"{path}:{number}: {error}") from None
    return found


def _asked(line: _Line, questions: dict[str, _OwnQuestion], builder: RowBuilder) -> Iterator[Asked]:
    row = state_row(builder, line.state)
    for name, given in line.answers.items():
        if not (question := questions.get(name)):
            raise GuardrailError(f'"{name}" is not a question in any questions.json.')
        wording = wording_of(question)
        wordings = (wording, *(wording._replace(instructions=text) for text in question.rewordings))
        yield Asked(name, wordings, row, _targets(name, question, given), line.group or str(line.state))


def _targets(name: str, question: Question, given: Given) -> tuple[float, ...]:
    labels = list(options_of(question))
    places = {label.strip().casefold(): place for place, label in enumerate(labels)}
    if question.type == "noul":
        places |= {"no": 0, "yes": 1}
        if isinstance(given, int | float) and 0 <= given <= 1:
            return 1 - float(given), float(given)
    elif question.type == "score":
        places = {text.strip().casefold(): place for place, text in enumerate(question.criteria)} | places
    targets = [0.0] * len(labels)
    for label, share in (given if isinstance(given, dict) else {str(given): 1.0}).items():
        if (place := places.get(label.strip().casefold())) is None:
            raise GuardrailError(f'"{name}": "{label}" is not among its options: {", ".join(labels):.200}.')
        targets[place] += share
    if abs(sum(targets) - 1) > 0.02:
        raise GuardrailError(f'"{name}": the probabilities must add up to 1.')
    return tuple(share / sum(targets) for share in targets)


def split_asked(asked: Sequence[Asked]) -> tuple[list[Asked], list[Asked]]:
    """Those to train on, and those to calibrate on."""
    trained = [one for one in asked if part_of(one.group) == "train"]
    held_out = [one for one in asked if part_of(one.group) != "train"]
    if short := {one.name for one in trained} ^ {one.name for one in held_out}:
        raise GuardrailError(f'"{min(short)}": too few answers, or too few groups, to hold any out. Add more.')
    return trained, held_out


def held_out_scores(asked: Sequence[Asked], scored: Sequence[Scored]) -> Iterator[str]:
    for name in sorted({one.name for one in asked}):
        right = [is_right(one, answer) for one, answer in zip(asked, scored, strict=True) if one.name == name]
        yield f'"{name}": right on {sum(right):,} of {len(right):,} held-out answers'


def is_right(one: Asked, scored: Scored) -> bool:
    return one.targets[scored.options[int(scored.logits.argmax())]] == max(one.targets)


def posed(batch: Sequence[Asked], rng: random.Random) -> tuple[Wording, list[int]]:
    """A wording for a batch on one question, and the options to show: a choice's are shuffled, and shortlisted."""
    wording = rng.choice(batch[0].wordings)
    options = list(range(len(wording.options)))
    if wording.type == "choice":
        rng.shuffle(options)
        likeliest = {max(options, key=one.targets.__getitem__) for one in batch}
        options = sorted(options, key=lambda option: option not in likeliest)[:SHORTLIST]
        rng.shuffle(options)
    return wording.with_options(options), options
