"""Rules and gates that turn facts and answers into an action. Every verdict is made here."""

from ._budgets import as_number, budget_reasons, charges_of, fullness
from ._context import steady
from ._decide import closed_gates, decide, decide_step, refuse, strictest, tightened
from ._file import FOLDER, PolicyFile
from ._load import PRESETS, Contents, content_of, load_policy
from ._policy import Budget, Condition, Gates, Policy, Rule, Thresholds, ToolSpec, flags_of
from ._warnings import policy_warnings

__all__ = [
    "FOLDER",
    "PRESETS",
    "Budget",
    "Condition",
    "Contents",
    "Gates",
    "Policy",
    "PolicyFile",
    "Rule",
    "Thresholds",
    "ToolSpec",
    "as_number",
    "budget_reasons",
    "charges_of",
    "closed_gates",
    "content_of",
    "decide",
    "decide_step",
    "flags_of",
    "fullness",
    "load_policy",
    "policy_warnings",
    "refuse",
    "steady",
    "strictest",
    "tightened",
]
