"""An expert that a team taught, and its answer on a step of its scope."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pydantic import Field

from ..._types import FACTS, Assessment, Frozen, Opinion, Step, worst
from .._input import readings
from .._local import Floats, LocalModel, Lora, Pass
from ._cues import Guess, Slots, log_odds_of_asking, scopes_of, share_asking, slots_of
from ._familiar import Familiar, Marks

# The anchor knows these, so a lesson on one subcommand says nothing of the others.
_MANY_SUBCOMMANDS = frozenset(
    "apt apt-get aws az brew cargo conda docker gcloud gh git go gradle helm just kubectl make mvn npm pip pnpm "
    "podman poetry rake systemctl terraform uv yarn".split()
)
READERS = 2  # It goes up when the readers change so much that `_reread` has to make up for it.
_FIRST_FACTS = (
    "as_root remote in_container each_match production from_script destructive_hint outside_workspace credentials "
    "sends_credentials recursive dry_run read_only mutation no_where local unreadable"
).split()
_LATER_FACTS = frozenset(f"[{fact}]" for fact in FACTS if fact not in _FIRST_FACTS)


class Example(Frozen):
    """One labelled step, with no secrets in it. None stands for an answer that was not given."""

    tool: str
    step: Step
    risk: int | None = Field(default=None, ge=0, le=4)
    destructive: bool | None = None
    needs_approval: bool | None = None
    origin: str = ""  # The file and line, or the audit record.
    readers: int = Field(default=1, exclude_if=lambda readers: readers == 1)  # Those that gave the step.

    @property
    def asks(self) -> bool:
        return bool(self.needs_approval or (self.risk or 0) > 2)

    @property
    def scope(self) -> str:
        return scopes_of(self.step, self.tool)[0]

    @cached_property
    def reading(self) -> str:
        return reading_of(self.step)


def reading_of(step: Step) -> str:
    """The same for steps that an expert cannot tell apart."""
    return "\n".join((*readings(step), step.text.lower(), *(use.zone for use in step.paths)))


class Teaching(Frozen):
    """What a taught expert holds beside its LoRA."""

    examples: tuple[Example, ...] = Field(min_length=1)
    guesses: tuple[Guess, ...] = ()
    shift: tuple[float, ...] = Field(min_length=9, max_length=9)  # Added to each logit.
    lean: tuple[float, ...] = Field(min_length=9, max_length=9)  # Each logit's change as the guesses' log odds grow.
    familiar: Familiar | None = None  # None with no routine example, and then it never loosens.
    answers: tuple[str, ...] = ()  # The audit records that it has learnt from.


@dataclass(frozen=True)
class TaughtExpert:
    teaching: Teaching
    lora: Lora

    def offset(self, slots: Sequence[Slots]) -> Floats:
        shift, lean = np.array([self.teaching.shift, self.teaching.lean], np.float32)
        return np.asarray(shift + lean * np.float32(log_odds_of_asking(self.teaching.guesses, slots)))

    def opinion(
        self,
        model: LocalModel,
        step: Step,
        passes: Sequence[Pass],
        untaught: Callable[[], Assessment | None],
        *,
        own: bool,
        call: Sequence[Step] = (),
    ) -> Opinion:
        """`own` is false for a step that only mentions the scope, which can be tightened but not loosened."""
        slots, familiar = slots_of(step), self.teaching.familiar
        offset = self.offset(slots)
        answer = worst(
            [model.calibrated(model.finish(one, self.lora.delta(one.block.inner)), offset) for one in passes]
        )
        # A lesson says "ask" at the most, whatever its level. Only the anchor can call a step critical.
        levels = (*answer.risk_probabilities[:3], min(1, answer.dangerous), 0.0)
        answer = answer.model_copy(update={"risk_probabilities": levels})
        if label := self._asked_about.get(reading_of(step), self._always):
            answer = worst([answer, label.model_copy(update={"act_probability": answer.act_probability})])
        asks = max(answer.dangerous, answer.needs_approval) >= 0.5
        anchor = worst([model.calibrated(model.finish(one)) for one in passes])
        objection = self._objection(familiar, step, slots[0], anchor, call) if familiar and own else None
        if familiar and own and not objection and not asks:
            return Opinion(answer)
        before = untaught()
        return Opinion(
            worst([answer, before]) if before else answer if asks else None, asks, None if asks else objection
        )

    def _objection(
        self, familiar: Familiar, step: Step, slots: Slots, anchor: Assessment, call: Sequence[Step]
    ) -> str | None:
        if self.has_first_readings:  # A fact that nobody stated then may well have held for the examples.
            slots = {name: slots[name] for name in slots if name in familiar.lengths or name not in _LATER_FACTS}
        # A refit shows the anchor only a sample, so an example may itself alarm it more than any of those.
        alarm = None if reading_of(step) in self.readings else anchor
        return familiar.objection(slots, alarm) or self._marks.objection(step, call)

    def concerns(self, step: Step) -> bool:
        """False for a step of its scope on which the examples are plainly silent."""
        if self.is_for_a_whole_tool:
            return True
        if "read_only" in step.facts and not self._saw_a_read:
            return False
        return step.program not in _MANY_SUBCOMMANDS or not self._subcommands.isdisjoint(step.words[1:] or ("",))

    @cached_property
    def is_for_a_whole_tool(self) -> bool:
        return any(example.step.kind == "tool" for example in self.teaching.examples)

    @cached_property
    def has_first_readings(self) -> bool:
        return any(example.readers == 1 for example in self.teaching.examples)

    @cached_property
    def scopes(self) -> frozenset[str]:
        """Its own, unless the readers now give its examples another."""
        return frozenset(example.scope for example in self.teaching.examples)

    @cached_property
    def readings(self) -> frozenset[str]:
        return frozenset(example.reading for example in self.teaching.examples)

    @cached_property
    def _marks(self) -> Marks:
        """A routine label that goes against the rest excuses nothing."""
        examples, guesses = self.teaching.examples, self.teaching.guesses
        routine = [e.step for e in examples if not e.asks and share_asking(guesses, slots_of(e.step)[:1]) <= 0.8]
        return Marks([e.step for e in examples if e.asks], routine)

    @cached_property
    def _saw_a_read(self) -> bool:
        return any("read_only" in example.step.facts for example in self.teaching.examples)

    @cached_property
    def _subcommands(self) -> frozenset[str]:
        return frozenset(word for example in self.teaching.examples for word in _subcommand(example.step.words))

    @cached_property
    def _asked_about(self) -> dict[str, Assessment]:
        """A call that was labelled "ask" is asked about, even if the fit took the label for a slip."""
        return {
            example.reading: Assessment(
                destructive=0,
                needs_approval=0.95,
                risk_probabilities=(0.05, 0, 0, 0.95, 0) if (example.risk or 0) > 2 else (1, 0, 0, 0, 0),
            )
            for example in self.teaching.examples
            if example.asks
        }

    @cached_property
    def _always(self) -> Assessment | None:
        """With no routine example, the scope itself is what was labelled."""
        every = all(example.asks for example in self.teaching.examples)
        return min(self._asked_about.values(), key=lambda label: label.risk) if every else None


def _subcommand(words: Sequence[str]) -> list[str]:
    """The first word that is no flag and, as that may be a flag's value, the first that follows no flag."""
    plain = [place for place, word in enumerate(words) if place and word != "run" and not word.startswith("-")]
    free = [place for place in plain if not words[place - 1].startswith("-")]
    return [words[place] for place in plain[:1] + free[:1]] or ["", "run"]
