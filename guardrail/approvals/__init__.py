"""Ask a person about an escalated call: approvers, their answers and edits, and webhooks."""

from ._answers import Judge, Verdict, blocked_edit, give_answer, judge_edit, typed_over
from ._approvers import Expired, QueueApprover, TerminalApprover, ask, ask_async, described, seconds_left
from ._courier import Courier
from ._edit import BadEdit, apply_edit, as_shown, check_edit
from ._shapes import Schema, kept_schema
from ._telling import receipt, standing, told
from ._webhook import Webhook

__all__ = [
    "BadEdit",
    "Courier",
    "Expired",
    "Judge",
    "QueueApprover",
    "Schema",
    "TerminalApprover",
    "Verdict",
    "Webhook",
    "apply_edit",
    "as_shown",
    "ask",
    "ask_async",
    "blocked_edit",
    "check_edit",
    "described",
    "give_answer",
    "judge_edit",
    "kept_schema",
    "receipt",
    "seconds_left",
    "standing",
    "told",
    "typed_over",
]
