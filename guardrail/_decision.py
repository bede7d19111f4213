"""What the guard answers."""

import enum

from .model._assessment import Assessment
from .reading._step import Frozen, Step


class Action(enum.StrEnum):
    """Equal to its lower-case name, but ordered by strictness."""

    ALLOW = "allow"
    ESCALATE = "escalate"
    BLOCK = "block"

    def __lt__(self, other: str) -> bool:
        return _STRICTNESS[self] < _STRICTNESS[other]

    def __le__(self, other: str) -> bool:
        return _STRICTNESS[self] <= _STRICTNESS[other]

    def __gt__(self, other: str) -> bool:
        return _STRICTNESS[self] > _STRICTNESS[other]

    def __ge__(self, other: str) -> bool:
        return _STRICTNESS[self] >= _STRICTNESS[other]


_STRICTNESS: dict[str, int] = {action: rank for rank, action in enumerate(Action)}


class Reason(Frozen):
    code: str  # Stable; docs/python.md lists them.
    action: Action
    message: str
    step: int | None = None  # An index into `Decision.steps`. None when the reason is about the whole call.
    rule: str | None = None
    gate: str | None = None


class JudgedStep(Step):
    action: Action
    assessment: Assessment | None  # None when the model gave no answer.


class Decision(Frozen):
    action: Action
    reasons: tuple[Reason, ...]  # Strictest first.
    steps: tuple[JudgedStep, ...] = ()  # Empty when the call was not read.
    assessment: Assessment | None = None  # The deciding step's.
    digest: str = ""  # Of the tool, the directory, the arguments and any script on disk. Empty when not read.
    policy_revision: str = ""
    model_revision: str = ""
    calibration: str | None = None  # As name@version, if `guardrail calibrate` made one.
    elapsed_ms: float = 0

    @property
    def explanation(self) -> str:
        """The reasons that decided, in a line."""
        return " ".join(list(dict.fromkeys(r.message for r in self.reasons if r.action == self.action))[:3])
