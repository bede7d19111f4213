"""Halt calls, and let them resume. The halts in force stand beside the log's head, which every call reads."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from .._types import InputError
from ._database import Row, stamp
from ._log import WHAT, Log

_MOST_HALTS, _LONGEST = 1000, 400
Brief = Callable[[str | None, int], str | None]  # Makes a text fit to store, and cuts it to a length.


class Scope(NamedTuple):
    """The calls that fit all that is given. With nothing given, every call."""

    tool: str | None = None
    requester: str | None = None
    conversation: str | None = None

    @classmethod
    def of(cls, halt: Row) -> "Scope":
        return cls(*(halt[name] for name in cls._fields))

    def __str__(self) -> str:
        words = zip(("to the tool", "from", "in the conversation"), self, strict=True)
        return " ".join(["all calls", *(f'{lead} "{value}"' for lead, value in words if value is not None)])


class Halts:
    def __init__(self, log: Log) -> None:
        self._log = log

    def add(self, scope: Scope, by: str, reason: str | None, brief: Brief) -> Scope:
        """Return the scope as it is kept. A second halt of one scope takes the place of the first."""
        scope = _checked(scope, brief)
        with self._log.database.writing(WHAT) as transaction:
            others = [halt for halt in self._log.halts(transaction) if Scope.of(halt) != scope]
            if len(others) >= _MOST_HALTS and any(scope):
                raise InputError(f"halt: {_MOST_HALTS:,} halts are in force. Resume some, or halt everything.")
            told = {"by": brief(by, _LONGEST), "reason": brief(reason, _LONGEST)}
            halts = [*others, {**scope._asdict(), **told, "time": stamp(transaction.now)}]
            transaction.run("UPDATE guardrail_head SET halts = :halts", halts=json.dumps(halts))
            self._log.append(transaction, "", "halt", "halted", {"scope": scope._asdict(), **told})
        return scope

    def lift(self, scope: Scope | None, by: str, reason: str | None, brief: Brief) -> list[Scope]:
        """Lift the halt with exactly this scope, or with None, all of them. Return those that were lifted."""
        scope = None if scope is None else _checked(scope, brief)
        if not self._log.halts():
            return []
        with self._log.database.writing(WHAT) as transaction:
            halts = self._log.halts(transaction)
            lifted = [one for one in map(Scope.of, halts) if scope in (None, one)]
            if halts and not lifted:
                standing = "; ".join(str(Scope.of(halt)) for halt in halts[:5]) + "; ..." * (len(halts) > 5)
                raise InputError(f"resume: no halt is for exactly {scope}. Name one that is in force: {standing}.")
            kept = [halt for halt in halts if Scope.of(halt) not in lifted]
            transaction.run("UPDATE guardrail_head SET halts = :halts", halts=json.dumps(kept))
            told = {"by": brief(by, _LONGEST), "reason": brief(reason, _LONGEST)}
            for one in lifted:
                self._log.append(transaction, "", "halt", "resumed", {"scope": one._asdict(), **told})
        return lifted

    def history(self, count: int = 100) -> list[dict[str, Any]]:
        """The latest halts and resumptions in the log, newest first."""
        latest = (
            f"SELECT time, state, body FROM audit_events WHERE event = 'halt' ORDER BY sequence DESC LIMIT {count:d}"
        )
        with self._log.database.reading(WHAT) as view:
            rows = view.rows(latest) if view else []
        events = [{"event": row["state"], "time": row["time"], **json.loads(row["body"])} for row in rows]
        return [event.pop("scope") | event for event in events]


def _checked(scope: Scope, brief: Brief) -> Scope:
    """An empty name is a variable that was not set. Taken for "any", it would halt, or resume, everything."""
    for name, value in scope._asdict().items():
        if value is not None and not 0 < len(str(value).strip()) <= _LONGEST:
            raise InputError(f"{name}: expected 1 to {_LONGEST} characters. Leave it out to mean any {name}.")
    return Scope(*(None if value is None else brief(str(value).strip(), _LONGEST) for value in scope))
