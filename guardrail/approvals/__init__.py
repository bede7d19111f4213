"""Ask a person about an escalated call: approvers, their edits, and webhooks."""

from ._approvers import (
    Expired,
    QueueApprover,
    TerminalApprover,
    ask,
    ask_async,
    described,
    seconds_left,
)
from ._edit import BadEdit, apply_edit, as_shown, check_edit, give_answer, retyped
from ._webhook import Webhook, announce

__all__ = [
    "BadEdit",
    "Expired",
    "QueueApprover",
    "TerminalApprover",
    "Webhook",
    "announce",
    "apply_edit",
    "as_shown",
    "ask",
    "ask_async",
    "check_edit",
    "described",
    "give_answer",
    "retyped",
    "seconds_left",
]
