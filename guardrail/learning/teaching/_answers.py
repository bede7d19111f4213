"""Examples from the audit log. A plain approval says only that one call may run, and teaches nothing."""

from collections.abc import Callable, Container, Iterable
from typing import Any

from ..._types import Action, Decision
from ...model.experts import Example
from ._gather import Gathered, teachable

_LABELS: dict[str, dict[str, Any]] = {
    "always_ask": {"needs_approval": True},
    "no_need_to_ask": {"needs_approval": False, "destructive": False, "risk": 1},
}


def from_audit(records: Iterable[dict[str, Any]], learnt: Callable[[str], Container[str]]) -> Gathered:
    """An answer is about the steps that were escalated. `learnt` gives the records that a scope has had already."""
    gathered = Gathered()
    for record in records:
        if not (label := _LABELS.get((record["approval"] or {}).get("teach") or "")):
            continue
        if {"steps", "description"} & record.get("cut", {}).keys():
            gathered.notes["left out: the log keeps only the opening of its long steps"].append(f"audit:{record['id']}")
            continue
        decision = Decision.model_validate({name: record[name] for name in ("action", "reasons", "steps")})
        for index, step in teachable(decision, record["description"]).items():
            example = Example(tool=record["tool"], step=step, origin=f"audit:{record['id']}", **label)
            asked = decision.steps[index].action is Action.ESCALATE
            if asked and example.origin not in learnt(example.scope):
                gathered.add(example, decision, index)
    return gathered
