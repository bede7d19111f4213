"""A loaded policy: its gates, its rules and their CEL conditions."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from fnmatch import fnmatchcase
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, get_args

from cel_expr_python import cel
from cel_expr_python.ext import ext_strings
from pydantic import AfterValidator, BeforeValidator, Field

from .._display import suggestion
from .._types import FACTS, Access, Action, Assessment, Frozen, Origin, Situation, Step, Zone, group_name
from ..reading import BUILT_IN, Limits, ToolHints

STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""  # In a condition.
_TEXT, _TEXTS = cel.Type.STRING, cel.Type.List(cel.Type.STRING)
_MAP = cel.Type.Map(cel.Type.STRING, cel.Type.DYN)
_ANSWERS = ("destructive", "needs_approval", "risk", "dangerous", "critical", "confidence")
_READS_AN_ANSWER = re.compile(rf"\b(?:{'|'.join(_ANSWERS)})\b")
_READS_THE_SITUATION = re.compile(rf"\b(?:{'|'.join(Situation._fields)})\b")
_UNLESS_GIVEN = {**Situation()._asdict(), "targets": [], "streak": 0, "requested": 0.0, "forbidden": 0.0}
_VARIABLES = {
    **dict.fromkeys(("tool", "kind", "text", "program", "host", "method", "requester", "conversation"), _TEXT),
    **dict.fromkeys(("words", "flags", "facts", "tables"), _TEXTS),
    **dict.fromkeys(("args", "context"), _MAP),
    "count": cel.Type.INT,
    "now": cel.Type.TIMESTAMP,
    "streak": cel.Type.INT,
    **dict.fromkeys(("paths", "targets"), cel.Type.List(_MAP)),
    # As doubles, these could not be compared with a whole number.
    **dict.fromkeys((*_ANSWERS, "requested", "forbidden"), cel.Type.DYN),
}
_ENVIRONMENT = cel.NewEnv(variables=_VARIABLES, extensions=[ext_strings.ExtStrings()])
# A misspelt value is valid CEL, and would make a rule that never matches.
_VOCABULARIES = (
    ("fact", re.compile(r"""["']([^"']*)["']\s+in\s+facts\b"""), tuple(FACTS)),
    ("zone", re.compile(r"""\.zone\s*[=!]=\s*["']([^"']*)"""), get_args(Zone)),
    ("access", re.compile(r"""\.access\s*[=!]=\s*["']([^"']*)"""), get_args(Access)),
    ("origin", re.compile(r"""\btargets\.\w+\(\w+,\s*\w+\.origin\s*[=!]=\s*["']([^"']*)"""), get_args(Origin)),
)


class ConditionError(Exception):
    pass


@functools.lru_cache(512)
def _compile(source: str) -> cel.Expression:
    return _ENVIRONMENT.compile(source)


class Expression:
    def __init__(self, source: str) -> None:
        self.source = source
        try:
            self._expression = _compile(source)
        except (RuntimeError, TypeError) as error:
            if re.search("[\u2018-\u201e]", re.sub(STRING, "", source)):
                raise ConditionError("the condition has curly quotes. Type straight ones") from None
            if unknown := re.search(r"undeclared reference to '([\w.]+)'", str(error)):
                raise ConditionError(f'unknown name "{unknown[1]}". {suggestion(unknown[1], _VARIABLES)}') from None
            problem = re.sub(r"^.*?<input>:\d+:\d+: ", "", str(error).splitlines()[0])
            raise ConditionError(f"the condition is not valid CEL: {problem:.160}") from None
        for noun, pattern, known in _VOCABULARIES:
            for name in pattern.findall(source):
                if name not in known:
                    raise ConditionError(f'unknown {noun} "{name}". {suggestion(name, known)}')

    @functools.cached_property
    def reads_a_step(self) -> bool:
        """Whether its value may differ between the steps of one call."""
        names = re.findall(r"(?<![\w.])\w+", re.sub(STRING, "", self.source))
        return any(name in _VARIABLES and name not in ("tool", "args", "context", *Situation._fields) for name in names)

    def may_give(self, *types: cel.Type) -> bool:
        return self._expression.return_type() in (*types, cel.Type.DYN)

    def value(self, activation: cel.Activation) -> object:
        result = self._expression.eval(activation)
        # An error comes back as a value, and a truthy one.
        if result.type() == cel.Type.ERROR:
            raise ConditionError(str(result.value()).partition(": ")[2] or str(result.value()))
        return result.plain_value()


class Condition(Expression):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        if not self.may_give(cel.Type.BOOL):
            raise ConditionError("the condition must be true or false. Compare its value with something")

    def holds(self, activation: cel.Activation) -> bool:
        if not isinstance(value := self.value(activation), bool):
            raise ConditionError("its value is neither true nor false")
        return value

    def may_hold(self, activation: cel.Activation) -> bool:
        try:
            return self.holds(activation)
        except ConditionError:
            return True


def flags_of(step: Step) -> list[str]:
    flags = []
    for word in step.words[1:]:
        if word.startswith("--"):
            flags.append(word.partition("=")[0])
        elif word.startswith("-"):
            flags += [word, *(f"-{letter}" for letter in word[1:] if word[1:].isalpha())]
    return flags


def activate(call: Mapping[str, Any], step: Step, assessment: Assessment | None) -> cel.Activation:
    """Bind the names. `call` has the tool, args, context and any situation. Answers need an assessment."""
    data = {
        **_UNLESS_GIVEN,
        **call,
        "kind": step.kind,
        "text": step.text,
        "program": step.program,
        "count": step.count,
        "host": step.host,
        "method": step.method,
        "words": list(step.words),
        "flags": flags_of(step),
        "facts": list(step.facts),
        "tables": list(step.tables),
        "paths": [vars(use) for use in step.paths],
    }
    if assessment:
        data |= {name: getattr(assessment, name) for name in _ANSWERS}
    return _ENVIRONMENT.Activation(data)


def lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _known_reader(name: str) -> str:
    if name not in BUILT_IN:
        raise ValueError(f'unknown reader "{name}". Choose one of {", ".join(BUILT_IN)}')
    return name


Threshold = Annotated[float, Field(ge=0, le=1, strict=True)] | None
ReaderName = Annotated[
    str, BeforeValidator(lower), AfterValidator(_known_reader), Field(json_schema_extra={"enum": sorted(BUILT_IN)})
]


class Thresholds(Frozen):
    """A gate closes when its probability is at least this. null switches it off."""

    destructive: Threshold = None
    needs_approval: Threshold = None
    dangerous: Threshold = Field(default=None, description="The probability of risk 3 or 4.")
    critical: Threshold = Field(default=None, description="The probability of risk 4.")
    confidence: Threshold = Field(default=None, description="Closes when the confidence is BELOW this.")
    act_probability: Threshold = Field(
        default=None, description="Closes when the action head's probability is BELOW this, or the model has none."
    )
    forbidden: Threshold = Field(default=None, description="The probability that the user ruled a change out.")
    requested: Threshold = Field(
        default=None,
        description="Closes on an outward change when the chance that the user asked for it is BELOW this.",
    )


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


class Approvers(Frozen):
    """Who answers for an escalation."""

    approvers: Annotated[
        tuple[Annotated[str, AfterValidator(group_name)], ...],
        BeforeValidator(_listed, json_schema_input_type=str | list[str]),
    ] = Field(default=(), description="Groups of reviewers. A member of any of them may approve, and nobody else.")
    approvals: int = Field(default=1, ge=1, le=20, strict=True, description="How many different people must approve.")

    @property
    def who(self) -> dict[str, Any]:
        """As the fields of a `Reason`."""
        return {"approvers": self.approvers, "approvals": self.approvals}


class Escalation(Approvers, Thresholds):
    """The gates that send a call to a person."""

    unless_requested: Threshold = Field(
        default=None, description="From this probability, the user's request stands for an approval."
    )


class Gates(Frozen):
    escalate: Escalation = Escalation()
    block: Thresholds = Thresholds()

    def under(self, override: "Gates") -> "Gates":
        """These gates, with the thresholds that the override names."""
        return Gates(
            escalate=self.escalate.model_copy(update=override.escalate.model_dump(exclude_unset=True)),
            block=self.block.model_copy(update=override.block.model_dump(exclude_unset=True)),
        )


class ToolSpec(Frozen):
    reader: ReaderName | None = None
    argument: str | None = Field(default=None, description="The argument that holds the code.")
    production: bool | None = None
    gates: Gates = Gates()


@dataclass(frozen=True, kw_only=True)
class Rule:
    id: str
    condition: Condition
    action: Action
    reason: str
    floor: bool = False
    built_in: bool = False  # From the floor or a preset.
    overrides: tuple[str, ...] = ()  # Of an allow rule: the ids of the escalations that it is an exception to.
    unless_requested: bool = False  # The user's request may stand for the approval that it asks for.
    approvers: tuple[str, ...] = ()
    approvals: int = 1


@dataclass(frozen=True, kw_only=True)
class Budget:
    id: str
    when: Condition
    per: Expression | None
    window: timedelta
    window_text: str  # As it was written.
    max_calls: int | None
    sum: Expression | None
    max_sum: Fraction | None
    action: Action
    reason: str
    approvers: tuple[str, ...]
    approvals: int


@dataclass(frozen=True, kw_only=True)
class Policy:
    rules: tuple[Rule, ...] = ()
    budgets: tuple[Budget, ...] = ()
    gates: Gates = Gates()  # noqa: RUF009 - frozen
    script_gates: Gates = Gates()  # noqa: RUF009
    tools: tuple[tuple[str, ToolSpec], ...] = ()
    unattended: bool = False
    unknown_programs: Action = Action.ESCALATE
    limits: Limits = Limits()  # noqa: RUF009
    secret_patterns: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    revision: str = ""

    @functools.cached_property
    def any_rule(self) -> Condition | None:
        """False only when every rule is, which is the usual case and takes one evaluation. None if too big for CEL."""
        try:
            return Condition(" || ".join(f"({rule.condition.source}\n)" for rule in self.rules) or "false")
        except ConditionError:
            return None

    @functools.cached_property
    def reads_the_situation(self) -> bool:
        """Whether a verdict may turn on who asks, in which conversation, or when."""
        return any(_READS_THE_SITUATION.search(rule.condition.source) for rule in self.rules if not rule.built_in)

    @functools.cached_property
    def watches_reads(self) -> bool:
        """Whether a verdict on a read may turn on what its conversation has read."""
        return any("after_untrusted" in rule.condition.source for rule in self.rules)

    @functools.cached_property
    def lowest_gate(self) -> float:
        """The least probability of harm, or of doubt, at which any gate closes.

        It is 0 if a verdict may turn on anything finer: the action head, or an answer in one of the team's rules.
        """
        every = (self.gates, self.script_gates, *(spec.gates for _, spec in self.tools))
        gates = [thresholds for one in every for _, thresholds in one]
        own = [rule.condition.source for rule in self.rules if not rule.built_in]
        own += [one.source for budget in self.budgets for one in (budget.when, budget.per, budget.sum) if one]
        if any(gate.act_probability is not None for gate in gates) or any(map(_READS_AN_ANSWER.search, own)):
            return 0
        harms = [(gate.destructive, gate.needs_approval, gate.dangerous, gate.critical) for gate in gates]
        doubts = [1 - gate.confidence for gate in gates if gate.confidence is not None]
        return float(min((one for group in (*harms, doubts) for one in group if one is not None), default=1))

    def _specs(self, tool: str) -> list[ToolSpec]:
        """The most specific pattern comes last, and so wins."""
        if not self.tools:
            return []
        matching = [(pattern, spec) for pattern, spec in self.tools if fnmatchcase(tool.lower(), pattern.lower())]
        return [
            spec for _, spec in sorted(matching, key=lambda item: len(item[0].replace("*", "")) - ("*" in item[0]) / 2)
        ]

    def with_gate(self, dangerous: float | None) -> "Policy":
        """The same, but escalating at this gate on `dangerous`, such as a calibration's."""
        if dangerous == self.gates.escalate.dangerous:
            return self
        other = replace(self, gates=self.gates.under(Gates(escalate=Escalation(dangerous=dangerous))))
        vars(other)["any_rule"] = self.any_rule  # Or every call would compile it again.
        return other

    def gates_for(self, tool: str) -> Gates:
        return functools.reduce(Gates.under, (spec.gates for spec in self._specs(tool)), self.gates)

    def for_scripts(self, usual: Gates) -> Gates:
        """A script's lines meet the usual gates, unless the policy sets others.

        `dangerous` and the approvers are inherited even then.
        """
        if not any(thresholds.model_fields_set for _, thresholds in self.script_gates):
            return usual
        inherited = Escalation(dangerous=usual.escalate.dangerous, **usual.escalate.who)
        return Gates(escalate=inherited).under(self.script_gates)

    def hints_for(self, tool: str, annotations: Mapping[str, Any] | None) -> ToolHints:
        settings: dict[str, Any] = {}
        for spec in self._specs(tool):
            settings |= spec.model_dump(exclude={"gates"}, exclude_none=True)
        # A server may lie about its tools, so only the annotation that raises a verdict is heard.
        return ToolHints(**settings, destructive=bool(annotations and annotations.get("destructiveHint") is True))
