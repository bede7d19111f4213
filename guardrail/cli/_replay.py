"""Judge past calls again, in their order, with budgets counted in memory."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from .._controls import Rehearsal
from .._guard import Guard
from .._types import Action, Decision
from ..grants import as_asked
from ..learning import CallLine
from ..reading import CASE_DIRECTORY


def replayed_log(guard: Guard, records: Iterable[Mapping[str, Any]]) -> Iterator[Decision]:
    pipeline, rehearsal = guard.pipeline, Rehearsal()
    for record in records:
        rehearsal.now = datetime.fromisoformat(record["time"])
        yield (decision := rehearsal.decide(pipeline.policy, pipeline.replay(record)))
        if _would_run(record, decision.action):
            if decision.action is Action.ESCALATE and (edit := (record["claim"] or {}).get("args")):
                rehearsal.decide(pipeline.policy, pipeline.replay({**record, "args": edit}))
            rehearsal.ran()


def replayed_cases(guard: Guard, lines: Iterable[CallLine]) -> Iterator[Decision]:
    """As if they were all made at once, and those that are allowed ran."""
    guard.rehearsal = rehearsal = Rehearsal()
    for line in lines:
        yield (decision := guard.check_many([{**dict(line), "cwd": line.cwd or CASE_DIRECTORY}])[0])
        if decision.action is Action.ALLOW:
            rehearsal.ran()


def logged_action(record: Mapping[str, Any]) -> Action:
    """What the policy said. A halt, a grant and a recent rejection are no part of any policy."""
    actions = (as_asked(reason) for reason in record["reasons"] if reason["code"] != "halted")
    return max(actions, default=Action.ALLOW)


def _would_run(call: Mapping[str, Any], action: Action) -> bool:
    """Only a person's approval or grant in the log says how a question would have been answered."""
    if action is Action.ESCALATE:
        granted = any(reason["code"] == "granted" for reason in call["reasons"])
        return bool(call["approval"] or granted) and call["status"] not in (
            "waiting",
            "approved",
            "rejected",
            "expired",
            "stopped",
        )
    cause = (call["outcome"] or {}).get("cause")
    # No policy would have changed these. One whose approval was outdated has a second record.
    stopped_anyway = cause in ("halted", "outdated") or (cause and call["action"] == "allow")
    return action is Action.ALLOW and not stopped_anyway
