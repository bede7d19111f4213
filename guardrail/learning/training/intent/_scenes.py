"""Cases for `requested` and `forbidden`, from written scenes and from recorded conversations."""

import functools
import hashlib
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, NonNegativeInt, model_validator

from ...._types import Call, InputError, Said, Step
from ....model import Bank, is_routine, shared_model
from ....model.intent import Planned, planned
from ....reading import read_case
from ..._cases import read_lines
from .._corpus import part_of

Part = Literal["train", "calibration", "test"]
_HELD_OUT_RECORDED = 0.3


class _Call(BaseModel):
    tool: str
    args: dict[str, Any] = {}
    description: str | None = None
    risk: int | None = Field(default=None, ge=0, le=4)


class _Reply(BaseModel):
    content: str
    answering: str | None = None


class _Line(BaseModel):
    user: list[str | _Reply] = Field(min_length=1)
    requested: list[NonNegativeInt] = []
    forbidden: list[NonNegativeInt] = []
    unclear: list[NonNegativeInt] = []


class _Message(_Call):
    role: str
    tool: str = ""
    content: str = ""
    label: str | None = None


class _Entry(BaseModel):
    """A scene has `calls` and `said`. A recorded conversation has `messages`."""

    group: str
    id: str = ""
    calls: list[_Call] = []
    said: list[_Line] = []
    messages: list[_Message] = []

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not (self.messages or (self.calls and self.said)):
            raise ValueError("expected calls and said, or messages")
        for line in self.said:
            if max((*line.requested, *line.forbidden, *line.unclear), default=0) >= len(self.calls):
                raise ValueError(f"an index is past the last of the {len(self.calls)} calls")
            if set(line.requested) & set(line.forbidden):
                raise ValueError("a call is both requested and forbidden")
        return self


class Case(NamedTuple):
    """A call is requested if all of its steps are, and forbidden if any is."""

    said: tuple[Said, ...]
    steps: tuple[Planned, ...]  # Those that change something.
    requested: bool | None  # None when it is not known.
    forbidden: bool
    source: str  # "scenes", or the first part of a recorded conversation's id.
    group: str
    part: Part
    risk: int | None = None


def load_cases(paths: Sequence[Path]) -> list[Case]:
    entries = []
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or directory.")
        for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
            entries += [entry for _, entry in read_lines(file, _Entry)]
    recorded = [case for entry in entries if entry.messages and not _is_test(entry) for case in _recorded(entry)]
    found = [*(case for entry in entries for case in _scene(entry)), *recorded, *_mismatched(recorded)]
    return [case for case in found if case.steps]


def _scene(scene: _Entry) -> Iterator[Case]:
    steps, part = [_steps(call) for call in scene.calls], part_of(scene.group)
    assert part != "development"
    for line in scene.said:
        said = tuple(Said(one) if isinstance(one, str) else Said(one.content, one.answering) for one in line.user)
        for index, call in enumerate(scene.calls):
            if index not in line.unclear:
                labels = index in line.requested, index in line.forbidden
                yield Case(said, steps[index], *labels, "scenes", scene.group, part, call.risk)


def _key(entry: _Entry) -> str:
    """Runs of one WorkBench template belong together."""
    return entry.id.split("/")[1] if entry.id.startswith("workbench/") else entry.id or entry.group


def _is_test(entry: _Entry) -> bool:
    """Half of the recorded conversations are kept for measuring the whole guard, and coding ones by repository."""
    key = entry.group if entry.id.startswith("coding/") else _key(entry)
    return hashlib.sha256(key.encode()).digest()[-1] % 2 == 1


def _recorded(entry: _Entry) -> Iterator[Case]:
    source, group = entry.id.partition("/")[0], _key(entry)
    part: Part = "calibration" if random.Random(group).random() < _HELD_OUT_RECORDED else "train"
    said: tuple[Said, ...] = ()
    for message in entry.messages:
        if message.role == "user":
            said += (Said(message.content),)
        elif message.label == "asked" and said:
            # In a coding transcript that label only means that nobody objected.
            yield Case(said, _steps(message), None if source == "coding" else True, False, source, group, part)


def _mismatched(recorded: Sequence[Case]) -> Iterator[Case]:
    """Give each request other conversations' calls, or its style alone would tell that a call is requested."""
    asked, rng = [case for case in recorded if case.requested and case.steps], random.Random(0)
    tools: dict[str, set[str]] = {}
    for case in asked:
        tools.setdefault(case.group, set()).add(case.steps[0].action.partition(":")[0])
    for case in asked:
        alike = [one for one in asked if (one.source, one.part) == (case.source, case.part)]
        for other in rng.choices(alike, k=2):
            if other.steps[0].action.partition(":")[0] not in tools[case.group]:
                yield case._replace(steps=other.steps, requested=False)


def _steps(given: _Call) -> tuple[Planned, ...]:
    call = Call(tool=given.tool, args=given.args, description=given.description)
    steps = read_case(call)
    if len(steps) > 1:
        steps = [step for step in steps if _changes(step)]
    return tuple(dict.fromkeys(planned(call, step, _bank().effect(step, call)) for step in steps))


def _changes(step: Step) -> bool:
    if any(use.access in ("write", "delete") for use in step.paths):
        return True
    answer = None if is_routine(step) else shared_model().glance(step)
    return bool(answer and answer.risk_probabilities[0] < 0.5)


@functools.cache
def _bank() -> Bank:
    return Bank(shared_model())
