"""The shape of a policy file."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from .._types import Action, Frozen
from ..reading import BUILT_IN, Limits


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _compiles(pattern: str) -> str:
    try:
        matches_nothing = re.fullmatch(pattern, "")
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    if matches_nothing:
        raise ValueError("the pattern matches empty text")
    return pattern


def _known_reader(name: str) -> str:
    if name not in BUILT_IN:
        raise ValueError(f'unknown reader "{name}". Choose one of {", ".join(BUILT_IN)}')
    return name


Threshold = Annotated[float, Field(ge=0, le=1, strict=True)] | None
ReaderName = Annotated[
    str, BeforeValidator(_lower), AfterValidator(_known_reader), Field(json_schema_extra={"enum": list(BUILT_IN)})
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


class Gates(Frozen):
    escalate: Thresholds = Thresholds()
    block: Thresholds = Thresholds()

    def under(self, override: "Gates") -> "Gates":
        """These gates, with the thresholds that the override names."""
        return Gates(
            escalate=self.escalate.model_copy(update=override.escalate.model_dump(exclude_unset=True)),
            block=self.block.model_copy(update=override.block.model_dump(exclude_unset=True)),
        )


class Answers(Frozen):
    """What the model is supposed to have said on an example."""

    destructive: float = Field(default=0, ge=0, le=1)
    needs_approval: float = Field(default=0, ge=0, le=1)
    risk: int = Field(default=0, ge=0, le=4)


class Example(Frozen):
    tool: str = "bash"
    args: dict[str, Any] = Field(default={})
    description: str | None = None
    context: dict[str, Any] = Field(default={})
    annotations: dict[str, Any] = Field(default={})
    answers: Answers = Answers()


def _command_as_example(value: object) -> object:
    return {"args": {"command": value}} if isinstance(value, str) else value


Examples = list[Annotated[Example, BeforeValidator(_command_as_example, json_schema_input_type=str | Example)]]


class RuleSpec(Frozen):
    id: str = Field(min_length=1)
    when: str = Field(description="A CEL condition on one step.")
    action: Annotated[Action, BeforeValidator(_lower)]
    reason: str = Field(min_length=1, description="Shown to the agent and the approver. Offer another way.")
    match: Examples = Field(default=[], description="Shell commands, or calls, that the rule must match.")
    not_match: Examples = Field(default=[], description="Near misses that it must not.")


class ToolSpec(Frozen):
    reader: ReaderName | None = None
    argument: str | None = Field(default=None, description="The argument that holds the code.")
    production: bool | None = None
    gates: Gates = Gates()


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
    disable: list[str] = Field(default=[], description="Ids of inherited or floor rules to switch off.")
    unattended: bool = Field(default=False, description="Block whatever would be escalated.")
    limits: Limits = Limits()
    secret_patterns: list[Annotated[str, AfterValidator(_compiles)]] = Field(default=[])
