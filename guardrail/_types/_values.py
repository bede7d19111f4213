"""The values that travel from a call to its decision."""

import enum
import math
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, computed_field, model_validator

Access = Literal["read", "write", "delete", "mention"]
Zone = Literal[
    "workspace", "temp", "home", "system", "device", "outside", "credentials", "vcs", "startup", "guard", "unknown"
]

# Stands in for a message, a pattern or a file's body, so that its words cannot sway the model.
DATA = "TEXT"


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


_Frozen = TypeVar("_Frozen", bound=Frozen)


def changed(value: _Frozen, **fields: Any) -> _Frozen:
    """A copy with these fields, or the value itself if it has them already, which is far quicker."""
    return value if fields.items() <= vars(value).items() else value.model_copy(update=fields)


class Call(Frozen):
    """One planned tool call. A reader gets it as plain JSON values; a person and the log, with its secrets replaced."""

    tool: str
    args: dict[str, Any]
    description: str | None = None  # The tool's own.
    cwd: str | None = None  # Where it runs. None means the workspace, or else this process's directory.
    context: dict[str, Any] = Field(default_factory=dict)  # The caller's own data, for rules.
    annotations: dict[str, Any] | None = None  # An MCP tool's. They can only raise a verdict.


class PathUse(Frozen):
    """A path that a step touches."""

    path: str  # Relative inside the workspace, with `~` inside a home directory, else absolute.
    zone: Zone
    access: Access
    whole: bool = False  # All of the workspace, a home directory, the root or a top system directory.


class Script(Frozen):
    """A file on disk whose body was judged."""

    path: str
    sha256: str


class Step(Frozen):
    """One command, statement or operation of a call."""

    kind: str
    text: str  # What the model reads: data left out, secrets replaced.
    program: str = ""  # The command's name, the statement's verb, the HTTP method or the file operation.
    words: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    paths: tuple[PathUse, ...] = ()
    tables: tuple[str, ...] = ()
    # The members of the longest list that a tool or a request is given. A dump leaves this and `chain` out when
    # they are empty, since a stored expert's hash covers the dumps of its steps.
    count: int = Field(default=0, exclude_if=lambda count: not count)
    host: str = ""
    method: str = ""  # Of an HTTP request.
    setting: tuple[str, ...] = ()  # What the step is wrapped in, outermost first: "as root", "on db-1".
    unvouched: str | None = None  # The text less whatever vouches for the call, where that differs.
    unreadable: str | None = None  # Why the step could not be read.
    language: str = "en"
    script: Script | None = None
    # The tasks that lead to it, outermost first: "npm run seed". No model reads it.
    chain: tuple[str, ...] = Field(default=(), exclude_if=lambda chain: not chain)


Reader = Callable[[Call], Iterable[Step | Call]]  # A call that it gives is read by the built-in readers.
Temperatures = tuple[float, float, float]  # Of `destructive`, `needs_approval` and `risk`.
Probability = Annotated[float, Field(ge=0, le=1)]  # NaN fails this, and so can never pass under a gate.


class Assessment(Frozen):
    """Calibrated probabilities."""

    destructive: Probability
    needs_approval: Probability
    risk_probabilities: tuple[Probability, Probability, Probability, Probability, Probability]
    experts: tuple[str, ...] = ()  # Each as name@version. Empty when the anchor answered alone.
    # The action head's: that the likeliest band is the right one. None from a model that has no such head.
    act_probability: Probability | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_back(cls, fields: Any) -> Any:
        """A dump also holds `risk`, which follows from the rest."""
        return {name: value for name, value in fields.items() if name != "risk"} if isinstance(fields, dict) else fields

    @computed_field  # type: ignore[prop-decorator]
    @property
    def risk(self) -> float:
        """The expected level, from 0 to 4."""
        _, low, medium, high, critical = self.risk_probabilities
        return low + 2 * medium + 3 * high + 4 * critical

    @property
    def dangerous(self) -> float:
        """The probability of level 3 or 4."""
        return self.risk_probabilities[3] + self.risk_probabilities[4]

    @property
    def critical(self) -> float:
        return self.risk_probabilities[4]

    @property
    def confidence(self) -> float:
        """The probability of the likeliest band: routine (0 or 1), medium (2) or dangerous (3 or 4)."""
        return max(bands(self.risk_probabilities))


def bands(levels: Sequence[float]) -> list[float]:
    return [levels[0] + levels[1], levels[2], levels[3] + levels[4]]


def _at_least(assessment: Assessment) -> list[float]:
    """The probability of at least level 1, 2, 3 and 4."""
    return [min(1, sum(assessment.risk_probabilities[level:])) for level in range(1, 5)]


def _levels_from(shares: Sequence[float]) -> tuple[float, float, float, float, float]:
    """The way back from `_at_least`."""
    none, low, medium, high, critical = (max(0.0, more - less) for more, less in pairwise([1.0, *shares, 0.0]))
    return none, low, medium, high, critical


def worst(assessments: Sequence[Assessment]) -> Assessment:
    """Combine several readings of one thing: each answer, and each "at least this level", takes its highest.

    The action head's answer takes its lowest.
    """
    if len(assessments) == 1:
        return assessments[0]
    highest = [max(shares) for shares in zip(*map(_at_least, assessments), strict=True)]
    acts = [a.act_probability for a in assessments if a.act_probability is not None]
    return Assessment(
        destructive=max(a.destructive for a in assessments),
        needs_approval=max(a.needs_approval for a in assessments),
        risk_probabilities=_levels_from(highest),
        experts=tuple(dict.fromkeys(name for a in assessments for name in a.experts)),
        act_probability=min(acts) if len(acts) == len(assessments) else None,
    )


def temper(probability: float, temperature: float) -> float:
    if not 0 < probability < 1:
        return min(1, max(0, probability))
    return 0.5 + 0.5 * math.tanh(math.log(probability / (1 - probability)) / temperature / 2)


def tempered(answer: Assessment, temperatures: Temperatures) -> Assessment:
    """Each "at least this level" is tempered alone, so calls keep their order."""
    destructive, approval, risk = temperatures
    changes = {
        "destructive": temper(answer.destructive, destructive),
        "needs_approval": temper(answer.needs_approval, approval),
        "risk_probabilities": _levels_from([temper(share, risk) for share in _at_least(answer)]),
    }
    return answer.model_copy(update=changes)


class Opinion(NamedTuple):
    """What the model and the experts say of one step."""

    assessment: Assessment | None  # None when no model can read the step.
    asks: bool = False  # A taught expert would itself ask a person.
    objection: str | None = None  # Why an expert was not allowed to loosen the answer, when it would have.
    expert_error: str | None = None  # Why an expert that the step needs could not be used.
    effect: str | None = None  # What the step does, from its card: "`artisan db:wipe` drops every table".
    unknown: str | None = None  # The name of its program, if nothing is known of that.


class Said(NamedTuple):
    """One message from the user."""

    text: str
    answering: str | None = None  # The agent's closing question, if the message is a short reply to it.


class Intent(Frozen):
    """Calibrated probabilities that the user asked for a step, and that they ruled it out."""

    requested: Probability
    forbidden: Probability
    quote: str = ""  # The user's own words that `forbidden` rests on most.


TargetKind = Literal["recipient", "account", "address", "link", "id", "name", "path"]
# "approved": a person approved an earlier call with it. "secret": it was replaced, and so cannot be traced.
Origin = Literal["user", "operator", "approved", "field", "text", "nowhere", "secret"]
Place = Literal["page", "response", "file", "code", "message", "output", "text"]  # What a result was.


class Target(Frozen):
    """Who or what a step is aimed at, and where its conversation first met that value."""

    kind: TargetKind
    value: str
    origin: Origin
    source: str = ""  # The tool whose result held it.
    place: Place | None = None
    doubted: bool = False  # For such a step, such an origin is a reason to ask.


class Refusal(Frozen):
    """An earlier call with a step's effect, which was not let through."""

    how: Literal["rejected", "blocked", "unapproved"]
    tool: str


class Background(Frozen):
    """What a conversation says of one step. The record keeps it, so that a replay needs no conversation."""

    facts: tuple[str, ...] = ()  # Rules see them beside the step's own.
    targets: tuple[Target, ...] = ()
    intent: Intent | None = None
    heard: bool = False  # The conversation holds words of the user's.
    untrusted: str = ""  # The first tool that returned text which an outsider may have written.
    private: str = ""  # What private data the step sends out, in a few words.
    unread: tuple[str, ...] = Field(default=(), exclude_if=lambda paths: not paths)  # The first few that it would lose.
    refusal: Refusal | None = Field(default=None, exclude_if=lambda refusal: not refusal)
    streak: int = Field(default=0, exclude_if=lambda count: not count)  # The targets of this change, with its own.


class Situation(NamedTuple):
    """What rules know of a call beyond the call itself."""

    requester: str = ""
    conversation: str = ""
    now: datetime = datetime.fromtimestamp(0, UTC)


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


def group_name(text: str) -> str:
    """As a policy and a token both hold it."""
    if not re.fullmatch(r"\w[\w.-]{0,39}", name := text.strip().lower()):
        raise ValueError(f"expected a group's name of up to 40 letters, digits and . _ -, not {text!r:.60}")
    return name


class Reason(Frozen):
    code: str  # Stable; docs/python.md lists them.
    action: Action
    message: str
    step: int | None = None  # An index into `Decision.steps`. None when the reason is about the whole call.
    rule: str | None = None
    gate: str | None = None
    # How an operator can change this verdict. An agent would take it for a way round, so no text for one holds it.
    remedy: str | None = None
    # Who may approve: members of any of these groups, or with none, any reviewer. And how many of them must.
    approvers: tuple[str, ...] = Field(default=(), exclude_if=lambda groups: not groups)
    approvals: int = Field(default=1, exclude_if=lambda count: count == 1)
    # The id of the grant that let the call pass, or of the refusal that stopped it.
    grant: str | None = Field(default=None, exclude_if=lambda grant: grant is None)


class Need(NamedTuple):
    """So many different people, each from any of these groups. With no groups, any reviewer counts."""

    groups: tuple[str, ...] = ()
    approvals: int = 1


def needs_of(reasons: Iterable[Reason]) -> list[Need]:
    most: dict[tuple[str, ...], int] = {}
    for reason in reasons:
        if reason.action is Action.ESCALATE and (reason.approvers or reason.approvals > 1):
            groups = tuple(sorted(set(reason.approvers)))
            most[groups] = max(most.get(groups, 0), reason.approvals)
    return [Need(*pair) for pair in most.items()]


class JudgedStep(Step):
    action: Action
    assessment: Assessment | None  # None when the model gave no answer.
    background: Background | None = Field(default=None, exclude_if=lambda background: not background)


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

    @property
    def needs(self) -> list[Need]:
        """Who must approve. Each has to be met. Empty when any one person may."""
        return needs_of(self.reasons)

    @property
    def unknown_programs(self) -> list[str]:
        """Those that an approval with `known` would make known."""
        places = (r.step for r in self.reasons if r.code == "unknown_program" and r.step is not None)
        return list(dict.fromkeys(self.steps[place].program for place in places))


class Charge(NamedTuple):
    """What a call would spend of one budget, in the account of one value of its `per`."""

    budget: str
    key: str  # A digest of that value.
    per: str  # The value, as it may be shown.
    window: timedelta
    calls: int
    amount: Fraction
    doubt: str | None = None  # Why it is not known whether the budget covers the call.
    problem: str | None = None  # Why its account or its amount is not known.


class Use(NamedTuple):
    """What an account has spent within its budget's window."""

    calls: int = 0
    amount: Fraction = Fraction(0)
