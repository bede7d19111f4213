"""Teach one scope: merge its examples, check an expert on held-out ones, and install it if it is better."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..._pipeline import Pipeline
from ..._types import Assessment, GuardrailError, tempered
from ...model import LocalModel
from ...model.experts import (
    LONGEST_NAME,
    Example,
    Package,
    Registry,
    Studied,
    Taught,
    TaughtExpert,
    Teaching,
    goes_against,
    learn,
    reread,
    study,
)
from ...policy import closed_gates

_FOLDS = 4
MISS_COST = 3  # In interruptions.

Stops = Callable[[Example, Assessment | None], bool]
FEWEST, MOST = 3, 2000
_REPEATS = 3  # More copies of one example add nothing but weight.
_MOST_CONTRADICTED = 0.25
_COST, _ADVICE = f"with a miss counted as {MISS_COST} interruptions", "Add examples that differ only in what decides"


class Tally(NamedTuple):
    caught: int
    asking: int
    interrupted: int
    routine: int

    @classmethod
    def of(cls, examples: Sequence[Example], stopped: Sequence[bool]) -> "Tally":
        asking = sum(example.asks for example in examples)
        caught = sum(example.asks and stop for example, stop in zip(examples, stopped, strict=True))
        return cls(caught, asking, sum(stopped) - caught, len(examples) - asking)

    @property
    def cost(self) -> int:
        return MISS_COST * (self.asking - self.caught) + self.interrupted

    def __str__(self) -> str:
        return f"caught {self.caught} of {self.asking}, interrupted {self.interrupted} of {self.routine}"


def cross_validate(model: LocalModel, studied: Sequence[Studied], stops: Stops, *, cues: bool) -> list[bool]:
    """For each example, whether it is stopped with an expert that learnt from the other folds."""
    order = sorted(range(len(studied)), key=lambda place: studied[place].example.asks)
    stopped = [False] * len(studied)
    for fold in filter(None, (order[start::_FOLDS] for start in range(_FOLDS))):
        expert = learn(model, [one for at, one in enumerate(studied) if at not in fold], cues=cues)
        for place in fold:
            one, example = studied[place], studied[place].example
            opinion = expert.opinion(model, example.step, one.passes, one.untaught, own=True)
            stopped[place] = stops(example, opinion.assessment if expert.concerns(example.step) else one.untaught())
    return stopped


@dataclass
class TeachingResult:
    scope: str
    examples: int
    verdict: str = ""
    installed: Package | None = None
    before: Tally | None = None
    after: Tally | None = None
    notes: list[str] = field(default_factory=list)


def places(origins: Sequence[str]) -> str:
    listed = list(dict.fromkeys(origins))
    return ", ".join(listed[:4]) + (f" and {len(listed) - 4} more" if len(listed) > 4 else "")


class Teacher:
    def __init__(self, pipeline: Pipeline, registry: Registry) -> None:
        self._model, self._registry = pipeline.assessor.anchor, registry
        self._setting = pipeline.setting()
        self._policy = pipeline.policy.with_gate(self._setting.gate)

    @property
    def calibrated(self) -> bool:
        return self._setting.calibration is not None

    def incumbent(self, scope: str) -> Teaching | None:
        """Whatever its anchor. None too if it is damaged."""
        version = self._registry.version_of(scope)
        try:
            about = self._registry.stored(scope, version)[0].about if version else None
        except GuardrailError:
            return None
        return about.teaching if isinstance(about, Taught) else None

    def teach(self, scope: str, new: Sequence[Example], *, install: bool = True) -> TeachingResult:
        """With no new examples, this refits the old ones to the present anchor."""
        version, earlier = self._registry.version_of(scope), self.incumbent(scope)
        result = TeachingResult(scope, len(new))
        answers = [*(earlier.answers if earlier else ()), *(e.origin for e in new if e.origin.startswith("audit:"))]
        if version and not earlier:
            result.notes.append(f"Version {version} is damaged, so its examples could not be used.")
        replaced = {example.reading for example in new}
        old = [example for example in reread(earlier.examples if earlier else ()) if example.reading not in replaced]
        result.examples = len(old) + len(new)
        new, disputed = _settle(new)
        if len(disputed) > _MOST_CONTRADICTED * result.examples:
            result.verdict = (
                f"not taught: contradictory labels on calls that read the same ({places(disputed)}). Correct them, or "
                "add the argument that decides: prose, secrets and context are not read"
            )
        elif problem := _size_problem(scope, len(old) + len(new)):
            result.verdict = f"not taught: {problem}"
        else:
            if disputed:
                result.notes.append(f"Contradictory labels on {places(disputed)}: the stricter one counts.")
            if expert := self._checked(result, old, new):
                package = self._package(scope, expert, answers)
                result.verdict = "would be installed"
                if install:
                    (result.installed,) = self._registry.install([package], over={scope: version})
                    result.verdict = f"installed as version {result.installed.about.version}"
        return result

    def _checked(self, result: TeachingResult, old: Sequence[Example], new: Sequence[Example]) -> TaughtExpert | None:
        examples = [*old, *new]
        studied = [study(self._model, example) for example in examples]
        before = [self._stopped_now(result.scope, one, fresh=at >= len(old)) for at, one in enumerate(studied)]
        tried = {True: cross_validate(self._model, studied, self._stops, cues=True)}
        # No short rule fits, so see whether the LoRA does better alone.
        if len(examples) >= 12 and Tally.of(examples, tried[True]).cost > len(examples) / 3:
            tried[False] = cross_validate(self._model, studied, self._stops, cues=False)
        cues = min(tried, key=lambda key: Tally.of(examples, tried[key]).cost)
        result.before, result.after = Tally.of(examples, before), Tally.of(examples, tried[cues])
        parts = (slice(len(old)), slice(len(old), None))
        if any(Tally.of(examples[p], tried[cues][p]).cost > Tally.of(examples[p], before[p]).cost for p in parts):
            result.verdict = f"not installed: worse on held-out examples, {_COST}. {_ADVICE}"
        # An installed expert has to take in new examples, and to be refitted, even where that gains nothing.
        elif result.after.cost == result.before.cost and result.scope not in (self._setting.experts or ()):
            result.verdict = f"not installed: no better than before on held-out examples, {_COST}. {_ADVICE}"
            if not result.before.cost:
                result.verdict = "not installed: it gains nothing, since the guard gets every example right already"
        if result.verdict:
            if missed := [e.origin for e, stopped in zip(examples, before, strict=True) if e.asks and not stopped]:
                result.notes.append(f"Labelled to ask, and still allowed: {places(missed)}. A rule would stop them.")
            result.notes.append("These examples are not kept. Include them when you teach this scope again.")
            return None
        expert = learn(self._model, studied, cues=cues)
        if account := describe(expert.teaching):
            result.notes.append(account)
        if odd := [one.example.origin for one in studied if goes_against(expert.teaching.guesses, one)]:
            result.notes.append(f"Check the labels that go against the rest: {places(odd)}.")
        return expert

    def _stopped_now(self, scope: str, one: Studied, *, fresh: bool) -> bool:
        """The installed expert has seen its own examples, so those are put to the anchor."""
        answer = one.untaught()
        if self._setting.experts and scope in self._setting.experts:
            try:
                expert = self._setting.experts.taught(scope)
            except GuardrailError:
                return True
            if fresh and expert.concerns(step := one.example.step):
                answer = expert.opinion(self._model, step, one.passes, one.untaught, own=True).assessment
        return self._stops(one.example, answer)

    def _stops(self, example: Example, answer: Assessment | None) -> bool:
        if answer and self._setting.temperatures:
            answer = tempered(answer, self._setting.temperatures)
        return not answer or any(closed_gates(self._policy.gates_for(example.tool), 0, example.step, answer))

    def _package(self, scope: str, expert: TaughtExpert, answers: Sequence[str]) -> Package:
        teaching = expert.teaching.model_copy(update={"answers": tuple(dict.fromkeys(answers))})
        kind, _, name = scope.partition(":")
        text = f"Taught on {len(teaching.examples)} examples of the {kind} {name}. {describe(teaching)}".strip()
        latest = max((change.version or 0 for change in self._registry.history(scope)), default=0)
        about = Taught(name=scope, version=latest + 1, anchor=self._model.revision, text=text, teaching=teaching)
        return Package(about, expert.lora._asdict())


def describe(teaching: Teaching) -> str:
    if all(example.asks for example in teaching.examples):
        return "Every example asks, so it always asks. Routine examples would narrow that."
    if not any(example.asks for example in teaching.examples):
        return "Every example is routine, so it allows the calls that are like them."
    return f"Its best guess is to ask {teaching.guesses[0]!s:.300}." if teaching.guesses else ""


def _size_problem(scope: str, count: int) -> str | None:
    if count < FEWEST:
        return f"too few examples. It needs at least {FEWEST}, so add {FEWEST - count} more; 25 work well"
    if count > MOST:
        return f"over the limit of {MOST:,} examples for one scope"
    return f"its name is over the limit of {LONGEST_NAME} characters" if len(scope) > LONGEST_NAME else None


def _settle(examples: Sequence[Example]) -> tuple[list[Example], list[str]]:
    """The examples less spare copies and the milder side of each contradiction, and where the contradictions are."""
    disputed = {e.reading for e in examples if e.asks} & {e.reading for e in examples if not e.asks}
    kept, copies = [], Counter[str]()
    for example in examples:
        if (example.asks or example.reading not in disputed) and copies[example.reading] < _REPEATS:
            copies[example.reading] += 1
            kept.append(example)
    return kept, [example.origin for example in examples if example.reading in disputed]
