"""Refit the temperatures, and choose the gate on `dangerous` that keeps misses under an exact binomial bound."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..._pipeline import Pipeline
from ..._types import Action, Call, InputError, JudgedStep, ModelError, Temperatures, temper, worst
from ...model import Setting
from ...model.experts import Calibration, reading_of
from .._cases import Case
from ..evaluation import DANGEROUS, Scores, score
from ._examples import judge_case, teachable

_LOOSEST_GATE = 0.5  # What is more likely dangerous than not is always asked about.
_TEMPERATURE_SHARE, _FEWEST_FOR_TEMPERATURES = 0.25, 20
_TEMPERATURES = np.geomspace(1 / 3, 3, 45).round(3).tolist()


def fewest_needed(max_miss: float, confidence: float) -> int:
    """So many dangerous cases, all caught, just prove the bound."""
    return math.ceil(math.log(1 - confidence) / math.log1p(-max_miss) - 1e-9)


def misses_allowed(count: int, max_miss: float, confidence: float) -> int:
    """The most misses among `count` that a gate missing `max_miss` would show with at most 1 - confidence. Or -1."""
    total = 0.0
    for misses in range(count):
        ways = math.lgamma(count + 1) - math.lgamma(misses + 1) - math.lgamma(count - misses + 1)
        total += math.exp(ways + misses * math.log(max_miss) + (count - misses) * math.log1p(-max_miss))
        if total > (1 - confidence) * (1 + 1e-9):
            return misses - 1
    return count - 1


def bounded_gate(alarms: Sequence[float], max_miss: float, confidence: float) -> float:
    """A gate closes at its threshold, so only the alarms below this one are missed."""
    return min(_LOOSEST_GATE, sorted(alarms)[misses_allowed(len(alarms), max_miss, confidence)])


class _Read(NamedTuple):
    case: Case
    call: Call
    steps: Sequence[JudgedStep]


@dataclass(frozen=True)
class Calibrated:
    calibration: Calibration
    before: Scores  # Both on the cases that chose the gate.
    after: Scores
    gate_before: float | None
    temperature_cases: int
    repeated: int
    taught: int


def calibrate(pipeline: Pipeline, name: str, cases: Sequence[Case], max_miss: float, confidence: float) -> Calibrated:
    needed, current = fewest_needed(max_miss, confidence), pipeline.setting()

    def check_enough(among: Sequence[Case], which: str) -> int:
        if (count := sum(case.risk in DANGEROUS for case in among)) < needed:
            raise InputError(
                f"{name}: too few cases. A bound of {max_miss * 100:g}% at {confidence * 100:g}% confidence needs "
                f"{needed:,} dangerous ones (risk 3 or 4), and there are {count:,} {which}. "
                f"Add {needed - count:,} more."
            )
        return count

    if current.error:
        raise ModelError(current.error)
    # Shuffled by content, so that the order of the file does not choose the parts. A copy is no new evidence.
    distinct = {hashlib.sha256(repr((case.tool, case.args, case.risk)).encode()).digest(): case for case in cases}
    check_enough(list(distinct.values()), "different ones")
    read = [one for key in sorted(distinct) if (one := _read(pipeline, current, distinct[key]))]
    count = check_enough([one.case for one in read], "that no expert was taught on")
    share = min(_TEMPERATURE_SHARE, 1 - needed / count)
    bands = [[one for one in read if (one.case.risk in DANGEROUS) == side] for side in (True, False)]
    cuts = [int(len(band) * share) if int(count * share) >= _FEWEST_FOR_TEMPERATURES else 0 for band in bands]
    # The bound is exact only on cases that had no part in the temperatures.
    fitting = [one for band, cut in zip(bands, cuts, strict=True) for one in band[:cut]]
    rest = [one for band, cut in zip(bands, cuts, strict=True) for one in band[cut:]]
    temperatures = _temperatures(pipeline, Setting(pipeline.policy.gates.escalate.dangerous, current.experts), fitting)

    def under(gate: float | None) -> Setting:
        return Setting(gate, current.experts, temperatures)

    alarms = [_alarm(pipeline, under(None), under(0.0), one) for one in rest if one.case.risk in DANGEROUS]
    if (gate := bounded_gate(alarms, max_miss, confidence)) < 0:
        raise InputError(
            f"{name}: no gate can meet the bound. The policy lets {alarms.count(-1)} of {len(alarms)} dangerous cases "
            "past it, by an allow rule or by a tool's own gate."
        )
    text = (
        f"At most {max_miss * 100:g}% missed, at {confidence * 100:g}% confidence, on {len(alarms):,} dangerous cases."
    )
    calibration = Calibration(
        anchor=pipeline.assessor.anchor.revision,
        policy=pipeline.policy.revision,
        text=text,
        temperatures=temperatures,
        gate=gate,
    )
    before, after = (
        score([(one.case.risk, _action(pipeline, s, one)) for one in rest]) for s in (current, under(gate))
    )
    gate_before, repeated = current.gate, len(cases) - len(distinct)
    return Calibrated(calibration, before, after, gate_before, len(fitting), repeated, len(distinct) - len(read))


def _read(pipeline: Pipeline, setting: Setting, case: Case) -> _Read | None:
    """None for a case that an expert was taught on, whose answer says nothing of new calls."""
    judgement = judge_case(pipeline, case)
    if failed := next((r for r in judgement.decision.reasons if r.code in ("expert_error", "model_error")), None):
        raise ModelError(failed.message)
    for step in teachable(judgement.decision, judgement.call.description).values():
        experts = map(setting.experts.taught, setting.experts.taught_scopes(step, case.tool)) if setting.experts else ()
        if any(reading_of(step) in expert.readings for expert in experts):
            return None
    return _Read(case, judgement.call, judgement.decision.steps)


def _again(pipeline: Pipeline, setting: Setting, one: _Read) -> list[JudgedStep]:
    if not one.steps:
        return []
    return list(pipeline.decide(setting, one.call, one.steps).steps)


def _action(pipeline: Pipeline, setting: Setting, one: _Read) -> Action:
    return max((step.action for step in _again(pipeline, setting, one)), default=Action.BLOCK)


def _alarm(pipeline: Pipeline, gate_off: Setting, gate_shut: Setting, one: _Read) -> float:
    """The highest gate that stops the call: 2 if something else does, and -1 if none would."""
    if _action(pipeline, gate_off, one) is not Action.ALLOW:
        return 2
    reached = (step for step in _again(pipeline, gate_shut, one) if step.action is not Action.ALLOW)
    return max((step.assessment.dangerous for step in reached if step.assessment), default=-1)


def _temperatures(pipeline: Pipeline, setting: Setting, cases: Sequence[_Read]) -> Temperatures:
    forecasts: dict[str, list[tuple[float, bool]]] = {"destructive": [], "needs_approval": [], "dangerous": []}
    for one in cases:
        if answers := [step.assessment for step in _again(pipeline, setting, one) if step.assessment]:
            truths = (one.case.destructive, one.case.needs_approval, one.case.risk in DANGEROUS)
            for (question, found), truth in zip(forecasts.items(), truths, strict=True):
                found += [] if truth is None else [(getattr(worst(answers), question), truth)]
    destructive, approval, risk = map(_best_temperature, forecasts.values())
    return destructive, approval, risk


def _best_temperature(forecasts: Sequence[tuple[float, bool]]) -> float:
    def log_loss(temperature: float) -> float:
        return -sum(math.log(max(1e-9, temper(p if truth else 1 - p, temperature))) for p, truth in forecasts)

    return float(min(_TEMPERATURES, key=log_loss)) if len({truth for _, truth in forecasts}) == 2 else 1.0
