"""Allow, escalate or block an AI agent's tool calls.

Names are imported on first use, so that `guardrail hook` can report a broken installation and not die of it.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._conversation import Conversation
    from ._guard import Guard
    from ._permit import Permit
    from ._types import (
        Action,
        Approval,
        ApprovalError,
        ApprovalRequest,
        Assessment,
        Blocked,
        Call,
        Decision,
        GuardrailError,
        InputError,
        JudgedStep,
        MissingExtra,
        ModelError,
        PathUse,
        PolicyError,
        Reason,
        Step,
        StoreError,
    )
    from .approvals import QueueApprover, TerminalApprover, Webhook
    from .model import Answer, Question

__all__ = [
    "Action",
    "Answer",
    "Approval",
    "ApprovalError",
    "ApprovalRequest",
    "Assessment",
    "Blocked",
    "Call",
    "Conversation",
    "Decision",
    "Guard",
    "GuardrailError",
    "InputError",
    "JudgedStep",
    "MissingExtra",
    "ModelError",
    "PathUse",
    "Permit",
    "PolicyError",
    "Question",
    "QueueApprover",
    "Reason",
    "Step",
    "StoreError",
    "TerminalApprover",
    "Webhook",
]
_HOMES = {  # The rest are in `_types`.
    "Answer": ".model",
    "Conversation": "._conversation",
    "Guard": "._guard",
    "Permit": "._permit",
    "Question": ".model",
    "QueueApprover": ".approvals",
    "TerminalApprover": ".approvals",
    "Webhook": ".approvals",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(_HOMES.get(name, "._types"), __name__), name)
        return globals()[name]
