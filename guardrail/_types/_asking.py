"""The values of a call that is not simply allowed: its request, the answer, and why it did not run."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import Field, StrictBool, model_validator

from ._values import Call, Decision, Frozen

Lesson = Literal["always_ask", "no_need_to_ask"]
Lasting = Literal["conversation", "always"]


class ApprovalRequest(Call):
    """One escalated call, with its secrets replaced."""

    id: str  # The call's id in the audit log.
    decision: Decision
    # The tool's JSON Schema, which an edit has to fit.
    input_schema: dict[str, Any] | None = Field(default=None, exclude_if=lambda schema: schema is None)
    expires_at: datetime
    requester: str = ""
    call_id: str | None = None  # The host's own ids for the call and its run.
    run_id: str | None = None
    conversation: str | None = None
    revision: int = Field(default=0, exclude_if=lambda edits: not edits)  # How often reviewers have edited it.


class Approval(Frozen):
    """A fuller answer than True or False. The agent is shown the note of a rejection."""

    approved: StrictBool
    by: str | None = None
    note: str | None = None
    # An edit: all the arguments as they should run. What is left as it was shown keeps its real content.
    args: dict[str, Any] | None = None
    # About calls like this one, for `guardrail teach --from-audit`. Nothing changes until that is run.
    teach: Lesson | None = None
    # Make the call's unknown programs known, at once. The model then judges them, so this does not trust them.
    known: StrictBool = Field(default=False, exclude_if=lambda known: not known)
    # Also allow, at once, the same step for the rest of its conversation, or calls like it for good.
    grant: Lasting | None = Field(default=None, exclude_if=lambda grant: grant is None)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.known and not self.approved:
            raise ValueError("known goes only with an approval")
        if self.grant and (not self.approved or self.args is not None or self.teach == "always_ask"):
            raise ValueError("grant goes only with an approval, and with neither an edit nor always_ask")
        if self.teach == "no_need_to_ask" and not self.approved:
            raise ValueError("no_need_to_ask goes only with an approval")
        if self.args is not None and (not self.approved or self.teach == "no_need_to_ask"):
            raise ValueError("an edit goes only with an approval, and not with no_need_to_ask")
        return self


# An approver's None means that there is nobody to ask.
Reply = bool | Approval | None
Approver = Callable[[ApprovalRequest], Reply | Awaitable[Reply]]
Cause = Literal["policy", "halted", "outdated", "rejected", "expired", "waiting", "no_approver", "error"]

_NO_DETOUR = "Do not retry it or reach the same result another way."
_WORDING: dict[Cause, tuple[str, str]] = {
    "policy": ("it is blocked by policy", f"{_NO_DETOUR} Tell the user, and go on with what does not depend on it."),
    "halted": ("an operator has halted it", f"{_NO_DETOUR} Stop, and tell the user."),
    "outdated": (
        "since it was approved, there is a new reason to ask",
        "Make it again as a new call, and a person will be asked about that.",
    ),
    "rejected": ("a person rejected it", f"{_NO_DETOUR} Ask the user how to go on."),
    "expired": ("nobody approved it in time", "Its request has expired, and can no longer be answered. Tell the user."),
    "waiting": ("it has yet to be approved", "Tell the user. Once it is approved, make the same call again."),
    "no_approver": ("it needs a person's approval and there is nobody to ask", f"{_NO_DETOUR} Tell the user."),
    "error": ("the guard could not finish its checks", "Tell the user about this error."),
}


class Blocked(Exception):
    """The call did not run. The message is written for the agent: why, and what to do next."""

    def __init__(self, decision: Decision, cause: Cause, detail: str = "") -> None:
        why, advice = _WORDING[cause]
        super().__init__(
            " ".join(filter(None, [f"This call did not run: {why}.", detail, decision.explanation, advice]))
        )
        self.decision = decision
        self.cause = cause
        self._detail = detail

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.decision, self.cause, self._detail)
