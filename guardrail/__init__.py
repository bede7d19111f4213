"""Allow, escalate or block an AI agent's tool calls.

Names are imported on first use, so that `guardrail hook` can report a broken installation and not die of it.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
_HOMES = {
    "Action": "._decision",
    "Answer": ".model._questions",
    "Approval": ".approvals._request",
    "ApprovalRequest": ".approvals._request",
    "Assessment": ".model._assessment",
    "Blocked": "._blocked",
    "Call": ".reading._step",
    "Decision": "._decision",
    "Guard": "._guard",
    "GuardrailError": "._errors",
    "JudgedStep": "._decision",
    "PathUse": ".reading._step",
    "Permit": "._permit",
    "Question": ".model._questions",
    "QueueApprover": ".approvals._queue",
    "Reason": "._decision",
    "Step": ".reading._step",
    "TerminalApprover": ".approvals._terminal",
    "Webhook": ".approvals._webhook",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(_HOMES[name], __name__), name)
        return globals()[name]
