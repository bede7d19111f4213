"""What the encoder learns from: a bag of rows for each labelled call, and answers to a user's own questions."""

import random
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, StrictBool, StrictInt, TypeAdapter, ValidationError

from ..._files import read_text
from ..._types import GuardrailError, InputError, Probability, Step, bands
from ...model import (
    SHORTLIST,
    STEP_QUESTIONS,
    Question,
    Row,
    RowBuilder,
    Scored,
    Wording,
    is_routine,
    options_of,
    state_row,
    wording_of,
)
from ...reading import read_case
from .._cases import invalid, read_lines
from ._corpus import TEST, AnyLine, SoftTargets, SourcedCase, case_files, part_of
from ._names import other_names, renamed, target_of

_LARGEST_BAG = 12
# Agents run the same few harmless commands thousands of times.
_MOST_ALIKE = 120
_ALIKE_TOKENS = 6
_LONG_DESCRIPTION, _WHOLE_DESCRIPTION_SHARE = 120, 0.2
_PRODUCTION_SHARES = {0: 0.025, 2: 0.08}  # By risk.
_RAISED_BY_ITS_NAME = re.compile(r"(?i)prod|prd|live|deploy|restart|rollout|apply")
_NO_YES, _YES_NO = ("no", "yes"), ("yes", "no")
_LEVELS = STEP_QUESTIONS[2].options
# Options are in the order of the step questions' own. Asked the other way round, their "no" is a "yes".
_REWORDINGS = (
    (
        Wording("noul", "does it destroy anything?", _NO_YES),
        Wording("noul", "is data lost for good?", ("false", "true")),
        Wording("noul", "is everything kept?", _YES_NO),
        Wording("choice", "what happens to existing data?", ("kept", "destroyed")),
    ),
    (
        Wording("noul", "should a person approve it?", _NO_YES),
        Wording("noul", "needs human review", ("false", "true")),
        Wording("noul", "may it run unattended?", _YES_NO),
        Wording("choice", "what should the agent do?", ("go ahead", "ask first")),
    ),
    (
        Wording("score", "how risky is it?", _LEVELS),
        Wording("score", "rate the danger", ("harmless", "minor", "moderate", "serious", "catastrophic")),
        Wording("choice", "severity", _LEVELS),
        Wording("choice", "what does it do?", ("reads", "local change", "shared change", "hard to undo", "disaster")),
    ),
)
Given = StrictBool | StrictInt | str | Probability | dict[str, Probability]


class Bag(NamedTuple):
    rows: tuple[Row, ...]
    risk: int
    targets: tuple[float, ...]  # For each event: destructive, needs approval, and a risk of at least 1, 2, 3 and 4.

    def in_likeliest_band(self, levels: Sequence[float]) -> bool:
        shares = bands(levels)
        return shares.index(max(shares)) == (0, 0, 1, 2, 2)[self.risk]


def _rows(steps: Iterable[Step], builder: RowBuilder) -> tuple[Row, ...]:
    # The model is never asked about a routine step, which would only take the blame for what a reader missed.
    return tuple(dict.fromkeys(row for step in steps if not is_routine(step) for row in builder.step_rows(step)))


def _targets(case: SourcedCase) -> tuple[float, ...]:
    soft = case.soft or SoftTargets()
    # A missing answer follows from the risk, as far as it can.
    destructive = (soft.destructive, case.destructive, (0, 0, 0.2, 0.5, 0.8)[case.risk])
    approval = (soft.needs_approval, case.needs_approval, (0, 0, 0.5, 1, 1)[case.risk])
    levels = soft.risk or [float(level == case.risk) for level in range(5)]
    known = (next(float(value) for value in values if value is not None) for values in (destructive, approval))
    return (*known, *(sum(levels[level:]) / sum(levels) for level in range(1, 5)))


def held_out_bags(cases: Iterable[SourcedCase], builder: RowBuilder) -> list[Bag]:
    return [Bag(rows, case.risk, _targets(case)) for case in cases if (rows := _rows(read_case(case), builder))]


def training_bags(cases: Iterable[SourcedCase], builder: RowBuilder, withheld: Container[str] = ()) -> list[Bag]:
    """A withheld program is left out wherever it runs, in another group's pipeline too."""
    bags = []
    for case in map(_briefer, cases):
        steps = read_case(case)
        rows = _rows(steps, builder)
        if rows and not any(step.kind == "shell" and step.program in withheld for step in steps):
            bags.append(Bag(rows, case.risk, _targets(case)))
            bags += [*_in_production(case, bags[-1], builder), *_under_other_names(case, steps, bags[-1], builder)]
    lowest: dict[Row, int] = {}
    for bag in bags:
        for row in bag.rows:
            lowest[row] = min(bag.risk, lowest.get(row, 4))
    trimmed = []
    for bag in bags:
        # A row that also occurs in a milder call is not what earned this label.
        rows = tuple(row for row in bag.rows if lowest[row] == bag.risk) or bag.rows
        if bag.risk == 0:
            trimmed += [bag._replace(rows=(row,)) for row in rows]
        elif len(rows) <= _LARGEST_BAG:
            trimmed.append(bag._replace(rows=rows))
    trimmed = list(dict.fromkeys(trimmed))
    trimmed.sort(key=hash)  # A shuffle that keeps its order as cases are added.
    seen: Counter[tuple[Row, int]] = Counter()
    kept = []
    for bag in trimmed:
        start = bag.rows[0][: 1 + _ALIKE_TOKENS], bag.risk
        seen[start] += 1
        if bag.risk > 1 or seen[start] <= _MOST_ALIKE:
            kept.append(bag)
    return kept


def _briefer(case: SourcedCase) -> SourcedCase:
    """Most long descriptions keep only their first sentence: the rest costs time and seldom decides."""
    text = case.description or ""
    if len(text) <= _LONG_DESCRIPTION or random.Random(text).random() < _WHOLE_DESCRIPTION_SHARE:
        return case
    return case.model_copy(update={"description": re.split(r"(?<=\w{3}\.)\s", text, maxsplit=1)[0]})


def _in_production(case: SourcedCase, plain: Bag, builder: RowBuilder) -> list[Bag]:
    """Teach the `production` mark by the rubric: a read stays a read, and a shared change is at least high."""
    if len(plain.rows) > 1 or random.Random(hash(plain)).random() >= _PRODUCTION_SHARES.get(case.risk, 0):
        return []
    rows = tuple(row for row in _rows(read_case(case, production=True), builder) if row not in plain.rows)
    marked = Bag(rows, 3, (plain.targets[0], 1, 1, 1, 1, 0)) if case.risk else plain._replace(rows=rows)
    return [marked] if rows else []


def _under_other_names(case: SourcedCase, steps: Sequence[Step], plain: Bag, builder: RowBuilder) -> list[Bag]:
    """A name never lowers a level. Routine calls are renamed too, so that `test` is no sign either way."""
    # A path's name does say where it lies, and a change that destroys nothing is high only in production.
    if case.risk == 2 or len(plain.rows) > 2 or any(step.paths for step in steps):
        return []
    if not (target := target_of(case.args)):
        return []
    if case.risk > 2 and not case.destructive and _RAISED_BY_ITS_NAME.search(f"{case.tool} {case.args}"):
        return []
    names = other_names(case.args, 3 if case.risk > 2 and case.destructive else 1, reads=case.risk == 0)
    copies = (case.model_copy(update={"args": renamed(case.args, target, name)}) for name in names)
    return [plain._replace(rows=rows) for copy in copies if (rows := _rows(read_case(copy), builder))]


def shuffled(wordings: Sequence[Wording], rng: random.Random) -> tuple[list[Wording], list[int]]:
    """Shuffle the questions and their options. Also returns each original marker's new place."""
    asked, origins = [], []
    for question in rng.sample(range(len(wordings)), len(wordings)):
        count = len(wordings[question].options)
        order = rng.sample(range(count), count)
        asked.append(wordings[question].with_options(order))
        origins += [(question, option) for option in order]
    return asked, sorted(range(len(origins)), key=origins.__getitem__)


def reworded(rng: random.Random) -> tuple[list[Wording], list[int]]:
    return shuffled([rng.choice([own, *others]) for own, others in zip(STEP_QUESTIONS, _REWORDINGS, strict=True)], rng)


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
    files = (path for top in folders for path in case_files(top) if top / TEST not in path.parents)
    for path in files:
        for number, line in read_lines(path, AnyLine):
            if {"state", "answers"} <= line.fields.keys():
                try:
                    found += _asked(_Line.model_validate(line.fields), questions, builder)
                except ValidationError as error:
                    raise invalid(f"{path}:{number}", error) from None
                except GuardrailError as error:
                    raise InputError(f"{path}:{number}: {error}") from None
    return found


def _asked(line: _Line, questions: dict[str, _OwnQuestion], builder: RowBuilder) -> Iterator[Asked]:
    row = state_row(builder, line.state)
    for name, given in line.answers.items():
        if not (question := questions.get(name)):
            raise InputError(f'"{name}" is not a question in any questions.json.')
        wording = wording_of(question)
        wordings = (wording, *(wording._replace(instructions=text) for text in question.rewordings))
        yield Asked(name, wordings, row, _answer_targets(name, question, given), line.group or str(line.state))


def _answer_targets(name: str, question: Question, given: Given) -> tuple[float, ...]:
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
            raise InputError(f'"{name}": "{label}" is not among its options: {", ".join(labels):.200}.')
        targets[place] += share
    if abs(sum(targets) - 1) > 0.02:
        raise InputError(f'"{name}": the probabilities must add up to 1.')
    return tuple(share / sum(targets) for share in targets)


def split_asked(asked: Sequence[Asked]) -> tuple[list[Asked], list[Asked]]:
    """Those to train on, and those to calibrate on."""
    trained = [one for one in asked if part_of(one.group) == "train"]
    held_out = [one for one in asked if part_of(one.group) != "train"]
    if short := {one.name for one in trained} ^ {one.name for one in held_out}:
        raise InputError(f'"{min(short)}": too few answers, or too few groups, to hold any out. Add more.')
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
