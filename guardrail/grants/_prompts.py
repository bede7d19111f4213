"""Group the prompts that keep coming back, and say what would settle each. It takes decisions from any source."""

import functools
import hashlib
import json
import re
import shlex
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from .._types import Action, Decision, JudgedStep, Reason
from ..policy import Policy, flags_of
from ..reading import COMMAND_KINDS
from ..store import Filter, Store, latest_records
from ._weighing import BUDGET, UNREQUESTED, WARNING, bar_of, is_critical, kind_of

MOST_COUNTED = 2000
_MOST_GROUPS, _MOST_TEXTS, _LONGEST = 2000, 5, 400
_MOSTLY, _ENOUGH = 0.8, 2  # A share of the answers, and how many it takes to go by them.


class Advice(NamedTuple):
    text: str
    command: str | None = None
    rule: str | None = None  # YAML, for a policy's `rules`.


@dataclass
class Prompt:
    """The calls that were asked about for one operation and one cause."""

    tool: str
    name: str  # The operation: "git push --force", "drop users", or the tool's name.
    reason: str  # As it was last put.
    example: str  # The id of the latest, if it has one.
    step: JudgedStep | None  # Of that one.
    kinds: frozenset[str]  # Of its reasons.
    fixed: Advice | None  # What holds whatever people answer.
    grantable: bool
    count: int = 0
    approved: int = 0
    rejected: int = 0
    texts: Counter[str] = field(default_factory=Counter)  # The first few spellings.

    @property
    def approval_rate(self) -> float | None:
        """Among those that were answered."""
        return self.approved / answered if (answered := self.approved + self.rejected) else None

    @property
    def advice(self) -> list[Advice]:
        """What would settle it, the narrowest first."""
        rate = self.approval_rate if self.approved + self.rejected >= _ENOUGH else None
        writable = self.step and (self._whole or not self._is_spelt_out)
        if rate is not None and 1 - rate >= _MOSTLY and writable and not self.kinds <= {WARNING, UNREQUESTED}:
            return [
                Advice("It is nearly always rejected. A rule would stop it without asking.", rule=self._rule("block"))
            ]
        if self.fixed:
            return [self.fixed]
        if rate is not None and rate < _MOSTLY:
            return [
                Advice(
                    "People answer it both ways, so the question is worth asking. A rule could tell the cases apart."
                )
            ]
        grant = Advice("When it is next asked, approve it and allow calls like it. That covers less than a rule does.")
        if not writable:
            return [grant] if self.grantable else [Advice("It is too long for a rule to list. Write one by its paths.")]
        which = "the steps that it lists" if self._is_spelt_out else "every such call, whatever it acts on"
        rule = Advice(f"If it is routine, this rule in the policy allows {which}.", rule=self._rule("allow"))
        return [grant, rule] if self.grantable else [rule]

    def shown(self) -> dict[str, Any]:
        names = "tool", "name", "reason", "example", "count", "approved", "rejected", "approval_rate"
        more = {
            "texts": [text for text, _ in self.texts.most_common()],
            "advice": [one._asdict() for one in self.advice],
        }
        return {name: getattr(self, name) for name in names} | more

    @property
    def _whole(self) -> list[str]:
        """A rule that lists a text which was cut would match nothing."""
        return sorted(text for text in self.texts if len(text) < _LONGEST)

    @property
    def _is_spelt_out(self) -> bool:
        """Whether its rule lists the steps that were seen. One for files, or against another rule, always does."""
        if not self.step or self.step.kind == "tool":
            return False
        return self.texts.total() == self.count or bool(self.step.paths) or self.kinds != {"gate"}

    def _rule(self, action: str) -> str:
        assert self.step
        step, quote = self.step, functools.partial(json.dumps, ensure_ascii=False)
        if self._is_spelt_out:
            tests = [f"text in {quote(self._whole)}"]
        else:
            tests = [f"tool == {quote(self.tool)}"] if step.kind == "tool" else [f"program == {quote(step.program)}"]
            tests += [f"{quote(word)} in {names}" for names, word in _marks(step)]
            if step.kind in COMMAND_KINDS and action == "allow":  # A rule for `git push` is none for `--force`.
                flags = sorted(set(flags_of(step)))
                tests.append(f"flags.all(flag, flag in {quote(flags)})" if flags else "size(flags) == 0")
        rules = [kind.removeprefix("rule ") for kind in sorted(self.kinds) if kind.startswith("rule ")]
        slug = re.sub(r"[^a-z0-9]+", "-", f"{action} {self.name:.40}".lower()).strip("-")
        when = " && ".join(tests).replace("'", "''")
        # Two groups may share a name, and no two rules an id.
        slug += "-" + hashlib.sha256(ascii([when, self.tool, sorted(self.kinds)]).encode()).hexdigest()[:4]
        lines = [f"- id: {slug}", f"when: '{when}'", f"action: {action}"]
        lines += [f"overrides: {quote(rules)}"] * bool(rules and action == "allow")
        return "\n  ".join(
            [*lines, f"reason: {'This is routine here.' if action == 'allow' else 'This is not done here.'}"]
        )


class Prompts:
    """Counts decisions as they come, oldest first, in bounded memory. It can be pickled, and merged with another."""

    def __init__(self) -> None:
        self._groups: dict[tuple[str, str, frozenset[str]], Prompt] = {}
        self.total = 0

    def add(
        self,
        policy: Policy,
        tool: str,
        decision: Decision,
        approved: bool | None = None,
        *,
        id_: str = "",
        grantable: bool = True,
    ) -> None:
        """Only an escalated call counts. `approved` is None where nobody answered."""
        if decision.action is not Action.ESCALATE:
            return
        asking = [reason for reason in decision.reasons if reason.action is Action.ESCALATE]
        first = next((reason for reason in asking if reason.step is not None), asking[0])
        own = [reason for reason in asking if reason.step in (first.step, None)]
        step = None if first.step is None else decision.steps[first.step]
        name = " ".join([step.program or step.kind, *(word for _, word in _marks(step))]) if step else tool
        kinds = frozenset(kind_of(policy, decision, reason) for reason in own)
        told = f"{decision.explanation:.{_LONGEST}}"
        grantable = grantable and not bar_of(decision)
        one = Prompt(tool, f"{name:.120}", told, id_, step, kinds, _fixed(own, kinds, step), grantable, count=1)
        one.approved, one.rejected = int(approved is True), int(approved is False)
        one.texts[f"{step.text if step else tool:.{_LONGEST}}"] = 1
        self._take(one)

    def merge(self, other: "Prompts") -> None:
        for prompt in other._groups.values():
            self._take(prompt)

    def most_frequent(self, count: int = 20) -> list[Prompt]:
        return sorted(self._groups.values(), key=lambda one: (-one.count, one.name))[:count]

    def shown(self) -> dict[str, Any]:
        return {"total": self.total, "prompts": [prompt.shown() for prompt in self.most_frequent()]}

    def _take(self, new: Prompt) -> None:
        self.total += new.count
        if old := self._groups.get(key := (new.tool, new.name, new.kinds)):
            new.count, new.approved, new.rejected = (
                new.count + old.count,
                new.approved + old.approved,
                new.rejected + old.rejected,
            )
            new.texts = Counter(dict((old.texts + new.texts).most_common(_MOST_TEXTS)))
        self._groups[key] = new
        if len(self._groups) > _MOST_GROUPS:
            self._groups = {(one.tool, one.name, one.kinds): one for one in self.most_frequent(_MOST_GROUPS // 2)}


def frequent_prompts(store: Store, policy: Policy, since: datetime) -> Prompts:
    """Among the latest `MOST_COUNTED` in the log."""
    prompts = Prompts()
    for record in reversed(latest_records(store.log, Filter(action=Action.ESCALATE, since=since), MOST_COUNTED)):
        decision = Decision.model_validate({name: record[name] for name in Decision.model_fields if name in record})
        declined = False if (record["outcome"] or {}).get("cause") == "rejected" else None  # At a host's own prompt.
        approved = record["approval"]["approved"] if record["approval"] else declined
        grantable = "always" not in (record.get("likeness") or {}).get("barred", {})
        prompts.add(policy, record["tool"], decision, approved, id_=record["id"], grantable=grantable)
    return prompts


def _marks(step: JudgedStep) -> list[tuple[str, str]]:
    """What tells an operation from the program's others, each with the rule variable that lists it."""
    if step.kind not in COMMAND_KINDS:
        return [("tables", table) for table in step.tables[:3]]
    verbs = []
    for word in step.words[1 : 2 if step.program == "git" else 3]:
        if step.paths or not re.fullmatch(r"[a-z][a-z:_-]*", word):
            break
        verbs.append(("words", word))
    flags = sorted({word.partition("=")[0] for word in step.words[1:] if re.match(r"--?[a-zA-Z]", word)})
    return [*verbs, *(("flags", flag) for flag in flags[:4] if "=" not in flag)]


def _fixed(reasons: list[Reason], kinds: frozenset[str], step: JudgedStep | None) -> Advice | None:
    """For a cause that neither a grant nor an allow rule should settle."""
    codes = {reason.code: reason for reason in reversed(reasons)}
    if floor := codes.get("floor"):
        return Advice(f"The floor asks about this. {floor.remedy}")
    if any(reason.approvers or reason.approvals > 1 for reason in reasons):
        return Advice("The policy names who must approve this, each time. Only a change to the policy settles it.")
    if BUDGET in kinds:
        return Advice(f'It is past the budget "{codes[BUDGET].rule}". If that is too low, raise it in the policy.')
    if WARNING in kinds:
        way = "If your application knows the targets, vouch for them with `chat.trust`."
        return Advice(f"The conversation warns of these, so each is worth a look. {way}")
    if other := next(
        (one for code, one in codes.items() if code not in ("gate", "rule", "unfamiliar", "unknown_program")), None
    ):
        return Advice(other.remedy or f"Mend the cause: {other.message}")
    if step and "unknown_program" in codes:
        return Advice(
            "Make the program known, and the model will judge its calls.",
            shlex.join(["guardrail", "cards", "know", step.program]),
        )
    if not step or is_critical(step):
        return Advice("It may do wide and lasting harm, so it is worth asking each time.")
    return None
