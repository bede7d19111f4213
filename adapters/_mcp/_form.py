"""The elicitation form on which a person answers."""

import json
from typing import Any

from guardrail import Approval, ApprovalRequest

from .._shared import why
from ._peer import Message

_FIELDS = {
    "approve": {"type": "boolean", "title": "Run it", "default": False},
    "message": {"type": "string", "title": "If not, a message to the agent"},
    "arguments": {"type": "string", "title": "To edit it, all its arguments as JSON"},
}


def can_elicit(capabilities: Any) -> bool:
    found = capabilities.get("elicitation") if isinstance(capabilities, dict) else None
    return isinstance(found, dict) and (not found or "form" in found)


def form(request: ApprovalRequest) -> Message:
    # As JSON in ASCII, in which no character is invisible.
    call = f"{json.dumps(request.tool)} with {json.dumps(request.args, indent=2)}"
    return {
        "message": f"The agent wants to call {call}\n\n{json.dumps(why(request))[1:-1]}",
        "requestedSchema": {"type": "object", "properties": _FIELDS, "required": ["approve"]},
    }


def approval(reply: Any) -> Approval:
    """An accepted form may still say no."""
    accepted = isinstance(reply, dict) and reply.get("action") == "accept" and isinstance(reply.get("content"), dict)
    content = reply["content"] if accepted else {}
    note = str(content.get("message") or "") or None
    if content.get("approve") is not True:
        return Approval(approved=False, note=note)
    try:
        text = str(content.get("arguments") or "").strip()
        return Approval(approved=True, note=note, args={**json.loads(text)} if text else None)
    except (ValueError, TypeError, RecursionError):
        return Approval(approved=False, note="The edit was not a JSON object.")
