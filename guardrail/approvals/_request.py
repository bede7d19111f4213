"""What an approver is asked, and what it answers."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any

from pydantic import StrictBool

from .._decision import Decision
from ..reading._step import Frozen


class ApprovalRequest(Frozen):
    """One escalated call, with its secrets replaced."""

    id: str  # The call's id in the audit log.
    tool: str
    args: dict[str, Any]
    cwd: str
    context: dict[str, Any]
    decision: Decision
    expires_at: datetime


class Approval(Frozen):
    """A fuller answer than True or False. The agent is shown the note of a rejection."""

    approved: StrictBool
    by: str | None = None
    note: str | None = None


# None means that there is nobody to ask.
Answer = bool | Approval | None
Approver = Callable[[ApprovalRequest], Answer | Awaitable[Answer]]
