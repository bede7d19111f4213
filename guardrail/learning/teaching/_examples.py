"""From labelled calls and approvers' answers to examples: which step, and so which scope, a label teaches."""

import sys
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..._pipeline import Judgement, Pipeline, as_given
from ..._types import Action, Decision, InputError, Step
from ...model.experts import READERS, Example, undescribed
from ...reading import CASE_DIRECTORY
from .._cases import SHEETS, Case

MOST_CASES = 20_000
_LABELS: dict[str, dict[str, Any]] = {
    "always_ask": {"needs_approval": True},
    "no_need_to_ask": {"needs_approval": False, "destructive": False, "risk": 1},
}


@dataclass
class Gathered:
    by_scope: dict[str, list[Example]] = field(default_factory=lambda: defaultdict(list))
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # Each remark, and where it applies.
    unknown: set[str] = field(default_factory=set)  # The programs that were asked about for having no card.

    def add(self, example: Example, decision: Decision, index: int) -> None:
        """`index` is the step's, in the decision."""
        for reason in (reason for reason in decision.reasons if reason.step == index and reason.rule):
            if reason.code == "floor" and not example.asks:
                self.notes[f'left out: the floor ("{reason.rule}") cannot be loosened'].append(example.origin)
                return
            if (reason.action is Action.ALLOW) == example.asks:
                self.notes[f'the rule "{reason.rule}" decides, and teaching changes no rule'].append(example.origin)
        self.by_scope[example.scope].append(example)
        self.unknown.update(decision.unknown_programs)


class _Call(NamedTuple):
    decision: Decision
    examples: dict[int, Example]  # The call's label on each step that can be taught.
    asks: bool


def judge_case(pipeline: Pipeline, case: Case) -> Judgement:
    return pipeline.judge(
        as_given(
            case.tool, case.args, description=case.description, cwd=case.cwd or CASE_DIRECTORY, context=case.context
        )
    )


def teachable(decision: Decision, description: str | None) -> dict[int, Step]:
    """The lines of a script on disk are left out: the label is about running it."""
    return {
        index: undescribed(Step(**{name: getattr(step, name) for name in Step.model_fields}), description)
        for index, step in enumerate(decision.steps)
        if not step.unreadable and not step.script
    }


def from_cases(pipeline: Pipeline, path: Path, cases: Sequence[tuple[int, Case]]) -> Gathered:
    if len(cases) > MOST_CASES:
        raise InputError(f"{path}: over the limit of {MOST_CASES:,} cases. Split it, or see `guardrail train`.")
    gathered, calls, plain = Gathered(), [], pipeline.reader.redactor
    unread = _all_unread([case for _, case in cases])
    for line, case in cases:
        origin = f"{path.name}:{line}"
        if case.tool in unread:
            gathered.notes[f"left out: {unread[case.tool]}"].append(origin)
            continue
        if case.unread and path.suffix.lower() in SHEETS:
            gathered.notes[f"not read: {_columns(case.unread)}"].append(origin)
        if case.risk == 2 and case.needs_approval is None:
            gathered.notes["left out: level 2 needs needs_approval, to say whether to ask"].append(origin)
            continue
        judgement = judge_case(pipeline, case)
        label = {
            "origin": origin,
            "readers": READERS,
            **case.model_dump(include={"risk", "destructive", "needs_approval"}),
        }
        steps = teachable(judgement.decision, judgement.call.description)
        examples = {index: Example(tool=judgement.call.tool, step=step, **label) for index, step in steps.items()}
        # The reader keeps a secret that could also be a name or a target. An expert is for sharing, and must not.
        texts = [text for step in steps.values() for text in (step.text, *step.setting)]
        if any(judgement.redactor.brief(text, sys.maxsize) != plain.brief(text, sys.maxsize) for text in texts):
            gathered.notes["left out: one of its secrets is also an argument. Make up another secret"].append(origin)
        elif examples:
            calls.append(_Call(judgement.decision, examples, any(one.asks for one in examples.values())))
        else:
            gathered.notes["left out: the call cannot be read, so it is never allowed"].append(origin)
    _attribute(calls, gathered)
    return gathered


def _all_unread(cases: Sequence[Case]) -> dict[str, str]:
    """The tools whose cases differ only in fields that are not read, so that an expert would learn the name alone."""
    args, unread = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for case in cases:
        args[case.tool].add(repr(case.args))
        unread[case.tool].update(case.unread)
    return {
        tool: f"every case of {tool} has the same arguments, and these were not read: {_columns(sorted(names))}"
        for tool, names in unread.items()
        if names and len(args[tool]) == 1 and sum(case.tool == tool for case in cases) > 1
    }


def _columns(names: Sequence[str]) -> str:
    return f"{', '.join(names):.200}. An argument goes in args, or in a column such as args.{names[0]:.40}"


def _attribute(calls: Sequence[_Call], gathered: Gathered) -> None:
    routine = {one.reading for call in calls if not call.asks for one in call.examples.values()}
    alone = {one.scope for call in calls if len(call.examples) == 1 for one in call.examples.values()}

    def telling(call: _Call) -> list[int]:
        """The one step that most likely earned "ask", or those of a routine call that are stopped now."""
        stopped = [index for index in call.examples if call.decision.steps[index].action is not Action.ALLOW]

        def suspicion(index: int) -> tuple[bool, bool, bool, float]:
            one, answer = call.examples[index], call.decision.steps[index].assessment
            return one.reading not in routine, index in stopped, one.scope in alone, answer.dangerous if answer else 1

        return [max(call.examples, key=suspicion)] if call.asks else stopped

    # The `ls` or `tail` beside a script is not what the case is about, and must not get an expert.
    wanted = alone | {call.examples[index].scope for call in calls for index in telling(call)}
    for call in calls:
        chosen = telling(call) if call.asks else [index for index, one in call.examples.items() if one.scope in wanted]
        for index in chosen:
            gathered.add(call.examples[index], call.decision, index)
        if not chosen:
            origin = next(iter(call.examples.values())).origin
            gathered.notes["left out: it has several steps, and each is allowed already"].append(origin)


def from_audit(records: Iterable[dict[str, Any]], learnt: Callable[[str], Container[str]]) -> Gathered:
    """An answer is about the steps that were escalated. `learnt` gives the records that a scope has had already."""
    gathered = Gathered()
    for record in records:
        if not (label := _LABELS.get((record["approval"] or {}).get("teach") or "")):
            continue
        if {"steps", "description"} & record.get("cut", {}).keys():
            gathered.notes["left out: the log keeps only the opening of its long steps"].append(f"audit:{record['id']}")
            continue
        decision = Decision.model_validate({name: record[name] for name in ("action", "reasons", "steps")})
        for index, step in teachable(decision, record["description"]).items():
            example = Example(tool=record["tool"], step=step, readers=READERS, origin=f"audit:{record['id']}", **label)
            asked = decision.steps[index].action is Action.ESCALATE
            if asked and example.origin not in learnt(example.scope):
                gathered.add(example, decision, index)
    return gathered
