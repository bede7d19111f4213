"""What passes between a hook, which reads a call where its files are, and the server that judges it."""

import hashlib
import importlib.metadata
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import Field

from ._conversation import LONGEST_ID
from ._pipeline import Judgement, Pipeline, Read
from ._types import Call, Decision, Frozen, Step
from .policy import Policy, ToolSpec
from .reading import Limits, Remainder, Survey

# Both sides must have the same, since the server's rules rest on the facts that the hook's readers state.
VERSION_HEADER = "Guardrail-Version"
VERSION = f"{importlib.metadata.version('moe-guardrail')} (format 1)"
OUTDATED = 412  # The status of a request that was made under other terms than the server now has.
READ_BY_HOOK = "readByHook"  # Among a request's annotations. No tool's own can put it there.
_DIGEST = "^[0-9a-f]{24}:([0-9a-f]{24})?$"


class Terms(Frozen):
    """All of a policy that bears on reading a call."""

    limits: Limits
    secret_patterns: tuple[str, ...]
    tools: tuple[tuple[str, ToolSpec], ...]
    reads_arguments: bool  # A rule or a budget of the team's does.

    @classmethod
    def of(cls, policy: Policy) -> Self:
        sources = [rule.condition.source for rule in policy.rules if not rule.built_in]
        sources += [one.source for budget in policy.budgets for one in (budget.when, budget.per, budget.sum) if one]
        return cls(
            limits=policy.limits,
            secret_patterns=policy.secret_patterns,
            tools=tuple((name, ToolSpec(**spec.model_dump(exclude={"gates"}))) for name, spec in policy.tools),
            reads_arguments=any(re.search(r"\bargs\b", source) for source in sources),
        )

    @property
    def policy(self) -> Policy:
        """For reading alone: it has no rules."""
        return Policy(limits=self.limits, secret_patterns=self.secret_patterns, tools=self.tools)

    @property
    def revision(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16]


class Sent(Frozen):
    """A call as the hook read it, with its secrets replaced. Digests are under a key that only the hook has."""

    call: Call
    ruled: dict[str, Any] | None = None  # Its arguments as rules see them, if they differ and a rule may look.
    steps: tuple[Step, ...] = ()
    digest: str = ""
    has_secrets: bool = False
    has_args: bool = True
    files: tuple[tuple[str, str], ...] = ()
    refusal: tuple[Literal["limit", "error"], str] | None = None


class About(Frozen):
    terms: str = Field(description="The revision of the terms that it was read under.")
    read: Sent
    conversation: str | None = Field(default=None, min_length=1, max_length=LONGEST_ID)
    survey: dict[str, Any] = Field(default_factory=dict, description="What the conversation may ask of the disk.")


class Planned(About):
    ticket: str = Field(pattern=_DIGEST)
    call_id: str | None = Field(max_length=400)
    asks: bool
    server: str = Field(max_length=400, description="As the hook reaches it, for the way to the inbox.")
    shortened: Sent | None = Field(description="The call without its harmless ends, which a grant may cover.")
    inputs: dict[str, str] = Field(description="The digests of the files that it names, which a grant is bound to.")


class Ended(About):
    ticket: str = Field(pattern=_DIGEST)
    host: str = Field(max_length=40)
    refused: bool
    interrupted: bool = False
    error: str | None
    elapsed_ms: float | None = Field(ge=0, allow_inf_nan=False)


class Judged(Frozen):
    word: Literal["allow", "ask", "deny"] | None
    reason: str
    policy_loads: bool


class Closed(Frozen):
    approved: bool
    decision: Decision | None  # For the conversation, if the call has one and ran.


@dataclass(frozen=True, kw_only=True)
class Relayed(Pipeline):
    """For one call, which has been read already. Its reader is never used, and so neither is this machine's disk."""

    sent: Sequence[Sent]
    survey: dict[str, Any]

    def _plain(self, given: Call) -> tuple[Call, Remainder]:
        return given, Remainder()

    def _cached(self, call: Call, remainder: Remainder) -> Judgement:
        sent = next((one for one in self.sent if one.call.args == call.args), None)
        if not sent or not (sent.steps or sent.refusal):
            raise LookupError("the hook has not read it")
        annotations = {READ_BY_HOOK: True}
        shown = sent.call.model_copy(update={"annotations": annotations})
        ruled = sent.call if sent.ruled is None else sent.call.model_copy(update={"args": sent.ruled})
        told = {name: value for name, value in sent if name not in ("call", "ruled")}
        return self._judged(Read(shown, ruled, self.redactor, footprint=Survey(self.survey), **told), self.setting())
