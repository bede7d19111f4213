"""Rules and gates that turn facts and answers into an action. Every verdict is made here."""

from ._decide import closed_gates, decide, decide_step, refuse, strictest
from ._file import FOLDER, PolicyFile
from ._load import PRESETS, load_policy
from ._policy import Condition, Gates, Policy, Rule, Thresholds
from ._warnings import policy_warnings

__all__ = [
    "FOLDER",
    "PRESETS",
    "Condition",
    "Gates",
    "Policy",
    "PolicyFile",
    "Rule",
    "Thresholds",
    "closed_gates",
    "decide",
    "decide_step",
    "load_policy",
    "policy_warnings",
    "refuse",
    "strictest",
]
