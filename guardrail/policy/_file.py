"""A policy file: its shape, and how to point to the line of whatever is wrong in it."""

import contextlib
import json
import re
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal

import guardrail_policies
import yaml
from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from .._display import suggestion
from .._files import read_text
from .._types import Action, Frozen, PolicyError, Situation, Target
from ..reading import Limits
from ._policy import Approvers, Escalation, Gates, Thresholds, ToolSpec, lower

FOLDER = Path(guardrail_policies.__file__).parent
CURLY_QUOTE = re.compile("[\u2018\u2019\u201a\u201c\u201d\u201e]")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
Place = Sequence[str | int]


def _compiles(pattern: str) -> str:
    try:
        matches_nothing = re.fullmatch(pattern, "")
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    if matches_nothing:
        raise ValueError("the pattern matches empty text")
    return pattern


class Answers(Frozen):
    """What the model is supposed to have said on an example."""

    destructive: float = Field(default=0, ge=0, le=1)
    needs_approval: float = Field(default=0, ge=0, le=1)
    risk: int = Field(default=0, ge=0, le=4)
    requested: float = Field(default=0, ge=0, le=1)
    forbidden: float = Field(default=0, ge=0, le=1)


class RuleExample(Frozen):
    tool: str = "bash"
    args: dict[str, Any] = Field(default={})
    description: str | None = None
    context: dict[str, Any] = Field(default={})
    annotations: dict[str, Any] = Field(default={})
    answers: Answers = Answers()
    requester: str = ""
    conversation: str = ""
    now: AwareDatetime = Situation().now
    facts: tuple[str, ...] = Field(default=(), description="Those that its conversation is supposed to state.")
    targets: tuple[Target, ...] = ()


def _command_as_example(value: object) -> object:
    return {"args": {"command": value}} if isinstance(value, str) else value


Examples = list[Annotated[RuleExample, BeforeValidator(_command_as_example, json_schema_input_type=str | RuleExample)]]


class RuleSpec(Approvers):
    id: str = Field(min_length=1)
    when: str = Field(description="A CEL condition on one step.")
    action: Annotated[Action, BeforeValidator(lower)]
    reason: str = Field(min_length=1, description="Shown to the agent and the approver. {step} stands for the step.")
    overrides: list[str] = Field(
        default=[], description="For an allow rule: ids of the escalations that it sets aside."
    )
    unless_requested: bool = Field(
        default=False,
        description="For an escalation: where the gates let a request stand for an approval, so does this.",
    )
    match: Examples = Field(default=[], description="Shell commands, or calls, that the rule must match.")
    not_match: Examples = Field(default=[], description="Near misses that it must not.")


def window_of(text: object) -> timedelta:
    """A capital M could be meant for months, and as minutes would limit next to nothing."""
    found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?(m|(?i:s|min|h|d|w))", str(text).strip())
    seconds = float(found[1]) * _SECONDS[found[2][0].lower()] if found else 0
    if not 0 < seconds <= 366 * _SECONDS["d"]:
        raise ValueError(f"expected a length of up to 366 days, such as 30s, 15min, 24h, 7d or 2w, not {text!r:.40}")
    return timedelta(seconds=seconds)


def _window(text: object) -> object:
    return window_of(text) and str(text).strip()


def _as_source(value: object) -> object:
    """YAML reads `when: true` as no text."""
    return json.dumps(value) if isinstance(value, bool) else value


class BudgetSpec(Approvers):
    id: str = Field(min_length=1, max_length=200)
    when: Annotated[str, BeforeValidator(_as_source, json_schema_input_type=str | bool)] = Field(
        description="A CEL condition, as in a rule: the calls that count."
    )
    per: str | None = Field(default=None, description="A CEL expression. Each value of it is counted apart.")
    window: Annotated[str, BeforeValidator(_window)] = Field(description="Such as 30s, 15min, 24h, 7d or 2w.")
    max_calls: int | None = Field(default=None, ge=0, strict=True)
    sum: str | None = Field(default=None, description="A CEL expression: the amount that a call spends.")
    max_sum: float | None = Field(default=None, ge=0, strict=True, allow_inf_nan=False)
    action: Annotated[Literal["escalate", "block"], BeforeValidator(lower)] = "escalate"
    reason: str = Field(default="", description="Shown to the agent and the approver, after the figures.")


class PolicyFile(Frozen):
    model_config = ConfigDict(title="moe-guardrail policy")

    version: int = Field(default=1, ge=1, le=1)
    extends: str | None = Field(
        default="default", description="A preset, or a path from this file. null builds on nothing."
    )
    gates: Gates = Gates()
    script_gates: Gates = Field(default=Gates(), description="The gates for the lines of a script on disk.")
    tools: dict[str, ToolSpec] = Field(default={}, description="By tool name or glob.")
    rules: list[RuleSpec] = Field(default=[])
    budgets: list[BudgetSpec] = Field(default=[], description="Limits on counts and sums over a window of time.")
    disable: list[str] = Field(default=[], description="Ids of inherited rules, budgets or floor rules to switch off.")
    unknown_programs: Action | None = Field(default=None, description="What to do with a program that has no card.")
    unattended: bool = Field(default=False, description="Block whatever would be escalated.")
    limits: Limits = Limits()
    secret_patterns: list[Annotated[str, AfterValidator(_compiles)]] = Field(default=[])


_SHAPES: dict[str | int, type[BaseModel]] = {
    "gates": Gates, "script_gates": Gates, "escalate": Escalation, "block": Thresholds, "rules": RuleSpec,
    "tools": ToolSpec, "limits": Limits, "match": RuleExample, "not_match": RuleExample, "answers": Answers,
    "targets": Target,
    "budgets": BudgetSpec,
}  # fmt: skip


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = read_text(path, PolicyError)
        text = text.replace("\u00a0", " ")  # What a space becomes when it is copied from a web page.
        self._lines, as_json = text.split("\n"), None
        if text.lstrip().startswith("{"):
            # JSON is YAML, but for its tabs and numbers such as 1e-3. YAML still reads it, for the line numbers.
            with contextlib.suppress(ValueError, RecursionError):
                as_json = json.loads(text)
            text = re.sub(r"\t" if as_json is not None else r"(?m)^[ \t]+", " ", text)
        try:
            # libyaml is ten times as fast, but overflows the stack on deep nesting, and words its errors worse.
            loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader) if path.parent == FOLDER else yaml.SafeLoader
            self._root, data = yaml.compose(text, loader), as_json or yaml.load(text, loader)
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
            what = problem or str(error).splitlines()[0]
            fix = "Indent with spaces" if "'\\t'" in what else "Check the indentation, and quote any condition"
            raise self._error_at(mark.line if mark else 0, f"not YAML: {what}. {fix}") from None
        if not isinstance(data, dict):
            raise self.error((), 'expected settings such as "extends: default"')
        self._refuse_repeated_keys(self._root, set())
        try:
            # A heading with nothing under it is how people leave a section for later.
            self.file = PolicyFile.model_validate({k: v for k, v in data.items() if v is not None or k == "extends"})
        except ValidationError as error:
            raise self._explain(error) from None

    def error(self, place: Place, message: str) -> PolicyError:
        return self._error_at(self.line(place) - 1, message)

    def line(self, place: Place) -> int:
        node, line = self._root, 0
        for part in place:
            if isinstance(node, yaml.MappingNode) and (
                pair := next((p for p in node.value if p[0].value == part), None)
            ):
                node, line = pair[1], pair[0].start_mark.line
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
                node, line = node.value[part], node.value[part].start_mark.line
        return line + 1

    def _error_at(self, index: int, message: str) -> PolicyError:
        message += "" if message.endswith((".", "?")) else "."
        line = re.sub(r"\w\u2019\w| #.*", "", "".join(self._lines[index : index + 1]))  # An apostrophe does no harm.
        if CURLY_QUOTE.search(line) and "curly" not in message:
            message += " This line has curly quotes: type straight ones."
        return PolicyError(f"{self.path}:{index + 1}: {message}")

    def _refuse_repeated_keys(self, node: yaml.Node | None, seen: set[int]) -> None:
        """YAML keeps the last of two `rules:` sections and drops the first without a word."""
        if id(node) in seen or not isinstance(node, yaml.CollectionNode):
            return
        seen.add(id(node))
        keys = set()
        for item in node.value:
            if isinstance(node, yaml.MappingNode):
                key, item = item
                if key.value in keys:
                    line = key.start_mark.line + 1
                    raise PolicyError(f'{self.path}:{line}: "{key.value}" is given twice. Merge the two.')
                keys.add(key.value)
            self._refuse_repeated_keys(item, seen)

    def _explain(self, error: ValidationError) -> PolicyError:
        # A misspelt key also shows as a missing one, and the misspelling is the cause.
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        place, name = problem["loc"], str(problem["loc"][-1])
        if problem["type"] == "extra_forbidden":
            shape = next((_SHAPES[part] for part in reversed(place[:-1]) if part in _SHAPES), PolicyFile)
            return self.error(place, f'unknown setting "{name}". {suggestion(name, shape.model_fields)}')
        if problem["type"] == "missing":
            return self.error(place, f'"{name}" is missing. Add it')
        if place == ("version",):
            return self.error(place, f"this release reads policies of version 1, not {problem['input']!r}")
        what = problem["msg"].removeprefix("Value error, ")
        found = f", not {problem['input']!r:.60}" if what.startswith("Input") else ""
        return self.error(place, f"{'.'.join(map(str, place))}: {what[0].lower()}{what[1:]}{found}")
