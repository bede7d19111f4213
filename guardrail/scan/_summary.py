"""What a scan finds, in memory that does not grow with what was scanned. Parts of it can be merged."""

import collections
from dataclasses import dataclass, field
from typing import NamedTuple

from .._guard import Guard
from .._types import Action, Decision, changed
from ..grants import Prompts, is_critical
from ._files import Skipped
from ._replay import Judged

_MOST_GRAVE, _MOST_PROGRAMS, _LONGEST, _MOST_LISTED = 200, 2000, 240, 3


class Grave(NamedTuple):
    """A call that would have been stopped, with its secrets replaced."""

    action: Action
    critical: bool  # By the floor, the parser or the model.
    risk: float | None  # None where the model gave no answer.
    tool: str
    steps: tuple[str, ...]
    reasons: tuple[str, ...]
    place: str
    times: int = 1  # It stands for all that have the same reasons.

    @property
    def gravity(self) -> tuple[Action, bool, float]:
        return self.action, self.critical, self.risk or 0


@dataclass
class Summary:
    conversations: collections.Counter[str] = field(default_factory=collections.Counter)  # By host.
    actions: collections.Counter[Action] = field(default_factory=collections.Counter)
    again: int = 0
    graves: dict[tuple[str, ...], Grave] = field(default_factory=dict)
    programs: collections.Counter[str] = field(default_factory=collections.Counter)  # The calls of each unknown one.
    only_unknown: int = 0  # The prompts that have no other reason.
    prompts: Prompts = field(default_factory=Prompts)  # The rest.
    skipped: Skipped = field(default_factory=Skipped)

    def add(self, guard: Guard, judged: Judged, place: str) -> None:
        made, decision, again, failure = judged
        if failure:
            self.skipped.add("result", f"the conversation could not take it in ({failure})", place)
        self.actions[decision.action] += 1
        self.again += again
        if decision.action is Action.ALLOW:
            return
        redactor = guard.pipeline.redactor
        tool = redactor.brief(str(made.tool), 200) or ""
        if decision.action is Action.ESCALATE:
            self.programs.update(decision.unknown_programs)
        others = tuple(one for one in decision.reasons if one.action > Action.ALLOW and one.code != "unknown_program")
        if others:
            self._keep(_grave(decision, tool, redactor.brief(place, 1000) or ""))
        # Each step that asks needs its own rule, which holds for the shell of any host.
        for index in dict.fromkeys(one.step for one in others):
            own = changed(decision, reasons=tuple(one for one in others if one.step == index))
            name = tool if index is None or decision.steps[index].kind == "tool" else decision.steps[index].kind
            self.prompts.add(
                guard.policy, name, own, None if made.refused is None else not made.refused, grantable=False
            )
        self.only_unknown += not others
        self._prune()

    def merge(self, other: "Summary") -> None:
        self.conversations += other.conversations
        self.actions += other.actions
        self.again += other.again
        self.programs.update(other.programs)
        self.only_unknown += other.only_unknown
        self.prompts.merge(other.prompts)
        self.skipped.merge(other.skipped)
        for grave in other.graves.values():
            self._keep(grave)
        self._prune()

    def gravest(self, count: int) -> list[Grave]:
        return sorted(self.graves.values(), key=lambda grave: grave.gravity, reverse=True)[:count]

    def _keep(self, grave: Grave) -> None:
        if old := self.graves.get(key := (grave.action, *grave.reasons)):
            grave = max(old, grave, key=lambda one: one.gravity)._replace(times=old.times + grave.times)
        self.graves[key] = grave

    def _prune(self) -> None:
        if len(self.graves) > _MOST_GRAVE:
            kept, self.graves = self.gravest(_MOST_GRAVE // 2), {}
            for grave in kept:
                self._keep(grave)
        if len(self.programs) > _MOST_PROGRAMS:
            self.programs = collections.Counter(dict(self.programs.most_common(_MOST_PROGRAMS // 2)))


def _grave(decision: Decision, tool: str, place: str) -> Grave:
    deciding = [reason for reason in decision.reasons if reason.action is decision.action]
    steps = [decision.steps[index] for index in sorted({one.step for one in deciding if one.step is not None})]
    steps.sort(key=lambda step: -step.assessment.risk if step.assessment else 0)
    risk = steps[0].assessment.risk if steps and steps[0].assessment else None
    texts = [step.text for step in steps], [reason.message for reason in deciding]
    shown, reasons = (tuple(map(cut, list(dict.fromkeys(part))[:_MOST_LISTED])) for part in texts)
    critical = any(one.code == "floor" for one in deciding) or any(map(is_critical, steps))
    return Grave(decision.action, critical, risk, tool, shown, reasons, place)


def cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
