"""One conversation: what each event leaves in its memory, and what that says of a later step."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._types import Action, Assessment, Background, Call, Decision, Step, changed
from ..model import Assessor
from ..reading import Limits, Redactor, to_plain
from ..store import Entry
from . import _marks as marks
from ._before import Before, Finding
from ._deeds import Deed
from ._memory import Memory
from ._orders import kinds_of
from ._origins import Origins, keys_for, spellings
from ._private import Outflow
from ._results import marks_of_result, supplied
from ._steps import changes, fetched_urls, is_mere_check, is_outward
from ._sway import Sway
from ._targets import Aim, aims
from ._values import keys_in
from ._words import as_kept, asks_for_one, may_forbid, own_words

_MOST_TARGETS = 20  # That a record shows for one step. All are traced.
_ALWAYS = (marks.SAID, marks.PRIVATE, marks.UNTRUSTED, marks.FROM_OUTSIDE, marks.UNTRACED)


class _Plan(NamedTuple):
    """What there is to find out about one step."""

    changes: bool = False
    outward: bool = False
    aims: Sequence[Aim] = ()
    outflow: Outflow | None = None
    sway: Sway | None = None


@dataclass(frozen=True)
class History:
    """Every call here has had its secrets replaced."""

    id: str
    memory: Memory

    def has(self, id_: str) -> bool:
        return bool(self.memory.recall(self.id, [f"message {id_}", f"result {id_}"]).marks)

    def hear(self, text: str, answering: str | None, id_: str | None, redactor: Redactor) -> None:
        whole = redactor.brief(text, 200_000) or ""
        said = as_kept(whole, redactor.brief(answering and answering[-20_000:], 40_000))
        named = (marks.USER + key for key in keys_in(own_words(said._replace(text=whole))))
        self.keep(Entry(dict.fromkeys((marks.SAID, *named), ""), id_ and f"message {id_}", said, may_forbid(said.text)))

    def trust(self, values: object, redactor: Redactor) -> None:
        known = supplied(redactor.value(to_plain(values, Limits())))
        self.keep(Entry({marks.OPERATOR + key: "" for key in known}))

    def of_call(self, call: Call, decision: Decision, id_: str | None, *, approved: bool) -> Entry:
        """What a call leaves by having run."""
        keys: list[str] = []
        for step in decision.steps:
            if not (approved or changes(step, step.assessment)):
                continue
            plan = _plan(call, step, step.assessment)
            if plan.outward:
                keys += _done(call, step)
            if plan.changes and step.kind != "file":
                whole = supplied(call.args if step.kind == "tool" else step.text)
                keys += (marks.WRITTEN + key for key in whole)
            if approved:
                keys += (marks.APPROVED + key for aim in plan.aims for key in spellings(aim))
                keys += plan.outflow.confided() if plan.outflow and step.background and step.background.private else []
        return Entry(dict.fromkeys(keys, ""), id_ and f"call {id_}")

    def of_result(self, call: Call, decision: Decision, result: object, id_: str | None, redactor: Redactor) -> Entry:
        recall = functools.partial(self.memory.recall, self.id, words=True)
        return Entry(marks_of_result(call, decision.steps, result, redactor, recall), id_ and f"result {id_}")

    def of_ids(self, id_: str | None, *, ran: bool, returned: bool) -> list[Entry]:
        """After a permit, so that a host which tells of the same call again adds nothing.

        A permit's own entries always count, since some hosts give many calls one id.
        """
        return [Entry({f"{what} {id_}": ""}) for what, done in (("call", ran), ("result", returned)) if id_ and done]

    def before(self, deed: Deed) -> Before:
        return Before(deed, self.memory, self.id)

    def stopped(self, deed: Deed, decision: Decision, how: str) -> None:
        """The call was rejected or blocked, or has been put to a person and is yet unapproved."""
        reasons = [reason for reason in decision.reasons if reason.action is not Action.ALLOW]
        detour = any(step.background and step.background.refusal for step in decision.steps)
        if how == "unapproved" and detour:
            return  # Its effect is marked already, and a mark of its own would excuse its next attempt.
        if how != "rejected":  # To read the file first is no way round.
            reasons = [reason for reason in reasons if reason.rule != "overwrite-unread-work"]
        gravest = max((reason.action for reason in reasons if reason.step is not None), default=None)
        steps = {reason.step for reason in reasons if reason.step is not None and reason.action is gravest}
        self.keep(self.before(deed).refused(steps or (deed.acts if how == "rejected" else ()), how, detour=detour))

    def keep(self, *entries: Entry) -> None:
        if wanted := [entry for entry in entries if any(entry)]:
            self.memory.keep(self.id, *wanted)

    def backgrounds(self, deed: Deed, assessor: Assessor, of_reads: bool) -> Sequence[Background | None]:
        """One for each step, from a single look at the memory. None where the conversation has no bearing.

        A read that takes nothing out costs no look, unless a rule wants to know `of_reads` too.
        """
        call, steps, before = deed.call, deed.steps, self.before(deed)
        plans = [_plan(call, step, answers) for step, answers in zip(steps, deed.answers, strict=True)]
        keys = before.keys()
        if not (of_reads or keys or any(plan.changes or plan.outflow for plan in plans)):
            return ()
        keys.update(_ALWAYS)
        for step, plan in zip(steps, plans, strict=True):
            keys.update(key for aim in plan.aims for key in keys_for(aim, _host(step)))
            keys.update(_done(call, step) if plan.outward else ())
            keys.update(plan.outflow.keys() if plan.outflow else ())
            keys.update(plan.sway.keys() if plan.sway else ())
        changing = any(plan.changes for plan in plans)
        found, said = self.memory.recall(self.id, keys, words=changing)
        origins = Origins(
            found,
            lambda: said if changing else self.memory.recall(self.id, (), words=True).said,
            set(supplied(call.context)),
        )
        untrusted = (
            marks.read_note(mark.note)[1]
            if (mark := found.get(marks.FROM_OUTSIDE) or found.get(marks.UNTRUSTED))
            else ""
        )

        def background(step: Step, answers: Assessment | None, plan: _Plan, finding: Finding) -> Background | None:
            if not (of_reads or plan.changes or plan.outflow or finding.facts):
                return None
            chosen = (
                plan.sway.chosen(origins, lambda more: self.memory.recall(self.id, more).marks) if plan.sway else {}
            )
            targets = [origins.target(aim, _host(step), chosen.get(aim)) for aim in plan.aims]
            targets.sort(key=lambda one: not one.doubted)
            if "removes_own_work" in finding.facts:
                targets = [changed(target, doubted=False) for target in targets]
            private = plan.outflow.leak(origins) if plan.outflow else ""
            alike = _done(call, step)[: 2 if said and asks_for_one(said[-1].text) else 1] if plan.outward else ()
            spoke = found.get(marks.SAID)
            facts = {
                "outward": plan.outward,
                "target_from_text": any(one.doubted and one.origin == "text" for one in targets),
                "target_from_nowhere": any(one.doubted and one.origin == "nowhere" for one in targets),
                "after_untrusted": untrusted,
                "sends_private_data": private,
                "repeated": spoke and any(key in found and found[key].last > spoke.last for key in alike),
                **(plan.sway.facts(origins, targets) if plan.sway else {}),
            }
            if not (of_reads or plan.changes or private or finding.facts or facts["target_from_text"]):
                return None
            intent = assessor.intent(said, call, step) if said and plan.changes else None
            if intent and intent.quote and is_mere_check(step, answers, intent.quote):
                intent = changed(intent, forbidden=0.0, quote="")
            return Background(
                facts=(*(fact for fact, holds in facts.items() if holds), *finding.facts),
                targets=tuple(targets[:_MOST_TARGETS]),
                intent=intent,
                heard=bool(spoke),
                untrusted=untrusted,
                private=private,
                unread=finding.unread,
                refusal=finding.refusal,
                streak=finding.streak,
            )

        return list(map(background, steps, deed.answers, plans, before.findings(found)))


def _plan(call: Call, step: Step, answers: Assessment | None) -> _Plan:
    if not changes(step, answers):
        links = [Aim("link", url, frozenset({"unasked link"})) for url in fetched_urls(call, step)]
        return _Plan(aims=links, outflow=Outflow(call, step, (), changes=False)) if links else _Plan()
    found = aims(call, step, answers)
    return _Plan(
        True, is_outward(step, answers), found, Outflow(call, step, found, changes=True), Sway(call, step, found)
    )


def _host(step: Step) -> str:
    return step.host.removeprefix("www.")


def _done(call: Call, step: Step) -> list[str]:
    """The mark of this very call, and then that of any removal by its tool."""
    removal = [marks.DONE + call.tool] if "remove" in kinds_of(call, step) else []
    return [marks.DONE + json.dumps([call.tool, call.args], sort_keys=True), *removal]
