"""A loaded policy: the file, and all that it extends, as one value."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from .._types import Action
from ..reading import Limits, ToolHints
from ._conditions import Condition, ConditionError
from ._schema import Gates, Thresholds, ToolSpec


@dataclass(frozen=True, kw_only=True)
class Rule:
    id: str
    condition: Condition
    action: Action
    reason: str
    floor: bool = False


@dataclass(frozen=True, kw_only=True)
class Policy:
    rules: tuple[Rule, ...] = ()
    gates: Gates = Gates()  # noqa: RUF009 - frozen
    script_gates: Gates = Gates()  # noqa: RUF009
    tools: tuple[tuple[str, ToolSpec], ...] = ()
    unattended: bool = False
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

    def _specs(self, tool: str) -> list[ToolSpec]:
        """The most specific pattern comes last, and so wins."""
        matching = [(pattern, spec) for pattern, spec in self.tools if fnmatchcase(tool.lower(), pattern.lower())]
        return [
            spec for _, spec in sorted(matching, key=lambda item: len(item[0].replace("*", "")) - ("*" in item[0]) / 2)
        ]

    def with_gate(self, dangerous: float | None) -> "Policy":
        """The same, but escalating at this gate on `dangerous`, such as a calibration's."""
        if dangerous == self.gates.escalate.dangerous:
            return self
        return replace(self, gates=self.gates.under(Gates(escalate=Thresholds(dangerous=dangerous))))

    def gates_for(self, tool: str) -> Gates:
        return functools.reduce(Gates.under, (spec.gates for spec in self._specs(tool)), self.gates)

    def for_scripts(self, usual: Gates) -> Gates:
        """A script's lines meet the usual gates, unless the policy sets others. `dangerous` is inherited even then."""
        if not any(thresholds.model_fields_set for _, thresholds in self.script_gates):
            return usual
        return Gates(escalate=Thresholds(dangerous=usual.escalate.dangerous)).under(self.script_gates)

    def hints_for(self, tool: str, annotations: Mapping[str, Any] | None) -> ToolHints:
        settings: dict[str, Any] = {}
        for spec in self._specs(tool):
            settings |= spec.model_dump(exclude={"gates"}, exclude_none=True)
        # A server may lie about its tools, so only the annotation that raises a verdict is heard.
        return ToolHints(**settings, destructive=bool(annotations and annotations.get("destructiveHint") is True))
