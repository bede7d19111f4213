"""Apply a team's calibration to the model's answers and to the policy's gates."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from ..._types import Assessment
from ...policy._policy import Policy
from ...policy._schema import Gates, Thresholds
from .._assessment import at_least, levels_from

if TYPE_CHECKING:
    from ._package import Calibration

Temperatures = tuple[float, float, float]


def temper(probability: float, temperature: float) -> float:
    if not 0 < probability < 1:
        return min(1, max(0, probability))
    return 0.5 + 0.5 * math.tanh(math.log(probability / (1 - probability)) / temperature / 2)


def tempered(answer: Assessment, temperatures: Temperatures) -> Assessment:
    """Each "at least this level" is tempered alone, so calls keep their order."""
    destructive, approval, risk = temperatures
    changes = {
        "destructive": temper(answer.destructive, destructive),
        "needs_approval": temper(answer.needs_approval, approval),
        "risk_probabilities": levels_from([temper(share, risk) for share in at_least(answer)]),
    }
    return answer.model_copy(update=changes)


def with_gate(policy: Policy, gate: float | None) -> Policy:
    return replace(policy, gates=policy.gates.under(Gates(escalate=Thresholds(dangerous=gate))))


def apply(calibration: "Calibration", policy: Policy, anchor: str) -> tuple[Policy, Temperatures | None]:
    """Under another policy or anchor its bound is void, and it may only tighten."""
    if (calibration.policy, calibration.anchor) == (policy.revision, anchor):
        return with_gate(policy, calibration.gate), calibration.temperatures
    gate, own = temper(calibration.gate, 1 / calibration.temperatures[2]), policy.gates.escalate.dangerous
    return with_gate(policy, float(gate if own is None else min(gate, own))), None
