"""What an approver is asked, and what it answers."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import StrictBool, model_validator

from .._decision import Decision
from ..reading._step import Frozen

Lesson = Literal["always_ask", "no_need_to_ask"]


class ApprovalRequest(Frozen):
    """One escalated call, with its secrets replaced."""

    id: str  # The call's id in the audit log.
    tool: str
    args: dict[str, Any]
    cwd: str
    context: dict[str, Any]
    decision: Decision
    expires_at: datetime
    requester: str = ""
    description: str | None = None
    call_id: str | None = None
    run_id: str | None = None


class Approval(Frozen):
    """A fuller answer than True or False. The agent is shown the note of a rejection."""

    approved: StrictBool
    by: str | None = None
    note: str | None = None
    # An edit: all the arguments as they should run. What is left as it was shown keeps its real content.
    args: dict[str, Any] | None = None
    # About calls like this one, for `guardrail teach --from-audit`. Nothing changes until that is run.
    teach: Lesson | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.teach == "no_need_to_ask" and not self.approved:
            raise ValueError("no_need_to_ask goes only with an approval")
        if self.args is not None and (not self.approved or self.teach == "no_need_to_ask"):
            raise ValueError("an edit goes only with an approval, and not with no_need_to_ask")
        return self


# None means that there is nobody to ask.
Answer = bool | Approval | None
Approver = Callable[[ApprovalRequest], Answer | Awaitable[Answer]]
