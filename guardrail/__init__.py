"""Allow, escalate or block an AI agent's tool calls. What this module exports is the whole public surface."""

from ._blocked import Blocked
from ._decision import Action, Decision, JudgedStep, Reason
from ._errors import GuardrailError
from ._guard import Guard
from ._permit import Permit
from .approvals._queue import QueueApprover
from .approvals._request import Approval, ApprovalRequest
from .approvals._terminal import TerminalApprover
from .approvals._webhook import Webhook
from .model._assessment import Assessment
from .model._questions import Answer, Question
from .reading._step import Call, PathUse, Step

__all__ = [
    "Action",
    "Answer",
    "Approval",
    "ApprovalRequest",
    "Assessment",
    "Blocked",
    "Call",
    "Decision",
    "Guard",
    "GuardrailError",
    "JudgedStep",
    "PathUse",
    "Permit",
    "Question",
    "QueueApprover",
    "Reason",
    "Step",
    "TerminalApprover",
    "Webhook",
]
