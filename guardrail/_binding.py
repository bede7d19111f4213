"""What an approval covers, and what to say when a call has left that."""

import json
from collections.abc import Mapping
from typing import Any

from ._types import Action, ApprovalRequest, Call, Decision, Reason
from .policy import Policy, steady
from .reading import as_stated


def moved_context(policy: Policy, before: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    """The places that differ, counters and clocks aside."""
    return [f"context.{name}" for name in _differing(steady(policy, before), steady(policy, now))]


def what_changed(request: ApprovalRequest, call: Call, decision: Decision, *, has_secrets: bool) -> str:
    """Of a call that differs from its request in more than its context. It opens a sentence."""
    before = request.decision
    if call.tool != request.tool:
        return "Its tool"
    if as_stated(call.cwd) != request.cwd:
        return "Its directory"
    if decision.digest != before.digest:
        if names := _differing(request.args, call.args):
            return f"Its argument{'s' * (len(names) > 1)} {listed(names)}"
        old, new = ({s.script.path: s.script.sha256 for s in one.steps if s.script} for one in (before, decision))
        if names := _differing(old, new):
            return f"The file {listed(names)}, which it runs,"
        if has_secrets:
            return "A secret in it, a value that cannot be shown, or the audit key"
        return "A file that it depends on, or the policy's secret patterns,"
    return "A link or a folder on one of its paths"


def unseen(request: ApprovalRequest, decision: Decision, codes: tuple[str, ...]) -> list[Reason]:
    """The reasons of these kinds to ask about a call which its reviewer was not shown."""
    shown = set(map(_question, request.decision.reasons))
    asking = (reason for reason in decision.reasons if reason.action is Action.ESCALATE and reason.code in codes)
    return [reason for reason in asking if _question(reason) not in shown]


def _question(reason: Reason) -> object:
    """The model's gates on risk all ask the same."""
    return reason.code, reason.rule, reason.gate if reason.gate in ("forbidden", "requested") else None


def newly_ruled(request: ApprovalRequest, call: Call, decision: Decision, conversation: str | None) -> list[Reason]:
    """What asks only since a counter moved or the policy changed, or in a conversation that the reviewer never saw.

    The conversation that they did see may go on.
    """
    if conversation != request.conversation:
        return unseen(request, decision, ("floor", "rule", "rule_error", "gate"))
    same = (call.context, decision.policy_revision) == (request.context, request.decision.policy_revision)
    return [] if same else unseen(request, decision, ("floor", "rule", "rule_error"))


def listed(names: list[str]) -> str:
    """A long name loses its middle, since a path ends in what matters most."""
    brief = (name if len(name) <= 80 else f"{name[:27]}...{name[-50:]}" for name in names[:5])
    return ", ".join(f"`{name}`" for name in brief) + ", ..." * (len(names) > 5)


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """As JSON, in which 1 is not true."""
    texts = [{name: json.dumps(value, sort_keys=True) for name, value in one.items()} for one in (old, new)]
    return [name for name in texts[0] | texts[1] if texts[0].get(name) != texts[1].get(name)]
