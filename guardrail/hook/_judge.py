"""The process that is supervised: from the host's event to the host's answer."""

import argparse
import json
import re
import shlex
import sys
from typing import Any

from .. import Action, ApprovalRequest, Blocked, Guard, GuardrailError, InputError, QueueApprover
from ._supervisor import options

_MOST_BYTES = 8 * 1024 * 1024
# Such as dangerouslyDisableSandbox, sandbox_permissions, with_escalated_permissions and required_permissions.
_SANDBOX_REQUEST = re.compile(r"(?i)sandbox|permissions|escalat")


def _event(content: bytes) -> dict[str, Any]:
    if len(content) > _MOST_BYTES:
        raise InputError(f"stdin: over the limit of {_MOST_BYTES:,} bytes.")
    try:
        event = json.loads(content)
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict) or event.get("hook_event_name", "PreToolUse") != "PreToolUse":
        raise InputError("stdin: expected a PreToolUse event, as a JSON object.")
    named = isinstance(event.get("tool_name"), str) and event["tool_name"].strip()
    if not named or not isinstance(event.get("tool_input"), dict | str) or not isinstance(event.get("cwd") or "", str):
        raise InputError("stdin: expected a tool_name, its tool_input, and any cwd as text.")
    return event


def _verdict(event: dict[str, Any], chosen: argparse.Namespace) -> tuple[str, str] | None:
    # Codex cannot ask. There the call waits in the queue, and its retry, which has another id, claims the answer.
    queued = chosen.host == "codex"
    given = {name: getattr(chosen, name) for name in ("policy", "model", "store", "workspace", "shadow")}
    with Guard(approver=QueueApprover() if queued else None, **given) as guard:
        ids = {"run_id": event.get("session_id"), "call_id": None if queued else event.get("tool_use_id")}
        permit = guard.authorize(event["tool_name"], event["tool_input"], cwd=event.get("cwd"), **ids)
        try:
            if queued and (request := permit.open()) and not permit.answered:
                return "deny", _how_to_approve(request, chosen.store)
            permit.hand_over()
        except Blocked as blocked:
            return "deny", str(blocked)
    if chosen.shadow or queued:
        return None
    if permit.decision.action is Action.ESCALATE:
        return "ask", permit.decision.explanation
    # The guard judged the command, not the sandbox that it would leave. The host's own prompt decides that.
    vouches = chosen.allow and not _leaves_the_sandbox(event["tool_input"])
    return ("allow", "The guard found it routine.") if vouches else None


def _leaves_the_sandbox(args: dict[str, Any] | str) -> bool:
    return isinstance(args, dict) and any(
        _SANDBOX_REQUEST.search(name) and value not in (None, False, "", "use_default", [], {})
        for name, value in args.items()
    )


def _how_to_approve(request: ApprovalRequest, store: str | None) -> str:
    where = f" --store {'URL' if '://' in store else shlex.quote(store)}" if store else ""  # A URL may hold a password.
    return (
        f"This call did not run: it needs a person's approval. {request.decision.explanation} Ask the user to answer "
        f"in the inbox, or to run `guardrail approvals approve {request.id[:12]}{where}` in their own terminal. "
        "Then make the same call again."
    )


def answer(content: bytes, chosen: argparse.Namespace) -> dict[str, Any] | None:
    """What to tell the host about this event. None is silence."""
    if not (verdict := _verdict(_event(content), chosen)):
        return None
    fields = {"permissionDecision": verdict[0], "permissionDecisionReason": verdict[1]}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **fields}}


def main() -> None:
    try:
        print(json.dumps(answer(sys.stdin.buffer.read(_MOST_BYTES + 1), options(sys.argv[1:]))))
    except GuardrailError as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(f"{type(error).__name__}.")  # Its text may quote a secret.
