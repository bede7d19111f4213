"""What calls have spent of each budget.

A row also holds the totals of the rows before it. So the use of a window is the difference of two rows, and costs the
same however many calls it covers. Amounts are kept as exact fractions, in text.
"""

import contextlib
import functools
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from .._types import Charge, Use
from ._database import Database, NoStore, Row, Transaction, stamp

_WHAT = "the budgets"
_KEPT = timedelta(days=31)  # At least, so that a window which is widened has its past.
_ACCOUNT = "budget = :budget AND key = :key"
_LAST = f"SELECT * FROM guardrail_spends WHERE {_ACCOUNT} ORDER BY time DESC, number DESC LIMIT 1"
_FIRST = f"SELECT * FROM guardrail_spends WHERE {_ACCOUNT} AND time > :start ORDER BY time, number LIMIT 1"
_ENDS = f"SELECT * FROM ({_FIRST}) AS oldest UNION ALL SELECT * FROM ({_LAST}) AS latest"
_HAS_PAUSED = "SELECT 1 FROM audit_events WHERE call = :call AND event || '' = 'pause'"
_EVERY_END = """SELECT spend.* FROM guardrail_spends AS spend JOIN (
SELECT key, min(number) AS oldest, max(number) AS latest FROM guardrail_spends WHERE budget = :budget AND time > :start
GROUP BY key) AS ends ON spend.key = ends.key AND spend.number IN (oldest, latest) WHERE budget = :budget"""


class Budgets:
    """Guards in `shadow` mode have accounts of their own, so one beside an enforcing guard counts nothing twice."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def used(self, charges: Sequence[Charge], transaction: Transaction | None, *, shadow: bool) -> list[Use]:
        """Of the account of each charge. Only a writer's transaction makes the answer last."""
        if transaction:
            return [_used(transaction.rows, transaction.now, one, shadow) for one in charges]
        now = self._database.clock() if self._database.clock else datetime.now(UTC)
        with contextlib.suppress(NoStore):
            return [_used(functools.partial(self._database.query, _WHAT), now, one, shadow) for one in charges]
        return [Use()] * len(charges)

    def spend(self, transaction: Transaction, call: str, charges: Sequence[Charge], *, shadow: bool) -> None:
        """Within the transaction that lets the call run."""
        now = transaction.now
        old = "SELECT call FROM guardrail_spends WHERE expires <= :now LIMIT 100"
        transaction.run(f"DELETE FROM guardrail_spends WHERE call IN ({old}) AND expires <= :now", now=stamp(now))
        for charge in charges:
            account = {"budget": _name(charge.budget, shadow), "key": charge.key}
            last = transaction.row(_LAST, **account)
            before = _through(last) if last else Use()
            row: Row = {"call": call, "per": charge.per, "calls": charge.calls, "amount": str(charge.amount)}
            row |= {"calls_before": before.calls, "amount_before": str(before.amount)}
            # A clock that is set back must not put the rows out of order.
            row |= {"number": last["number"] + 1 if last else 1, "time": max(stamp(now), last["time"] if last else "")}
            transaction.insert("guardrail_spends", account | row | {"expires": stamp(now + max(charge.window, _KEPT))})

    def has_spent(self, transaction: Transaction, call: str) -> bool:
        return bool(transaction.value("SELECT 1 FROM guardrail_spends WHERE call = :call LIMIT 1", call=call))

    def accounts(self, budget: str, window: timedelta, *, shadow: bool) -> list[tuple[str, Use]]:
        """Each value of `per` that has spent something within the window."""
        by_key: dict[str, list[Row]] = {}
        with self._database.reading(_WHAT) as view:
            if view and view.version >= 3:
                for row in view.rows(_EVERY_END, budget=_name(budget, shadow), start=stamp(view.now - window)):
                    by_key.setdefault(row["key"], []).append(row)
        return [(ends[-1]["per"], _between(ends)) for ends in by_key.values() if _between(ends).calls]


def settle(transaction: Transaction, call: str, *, ran: bool) -> None:
    """With an outcome. What did not run after all is given back, and is spent again if its host says that it did."""
    if not ran and transaction.value(_HAS_PAUSED, call=call):  # It has run in part.
        return
    sign, flipped = 1 if ran else -1, "UPDATE guardrail_spends SET void = :void WHERE call = :call AND void != :void"
    for row in transaction.rows(f"{flipped} RETURNING *", call=call, void=not ran):
        place = {name: row[name] for name in ("budget", "key", "time", "number")}
        after = f"SELECT * FROM guardrail_spends WHERE {_ACCOUNT} AND time >= :time AND number > :number"
        for later in transaction.rows(after, **place):
            transaction.run(
                f"""UPDATE guardrail_spends SET calls_before = :calls, amount_before = :amount
                WHERE {_ACCOUNT} AND time = :time AND number = :number""",
                **{name: later[name] for name in place},
                calls=later["calls_before"] + sign * row["calls"],
                amount=str(Fraction(later["amount_before"]) + sign * Fraction(row["amount"])),
            )


def _name(budget: str, shadow: bool) -> str:
    return f"{'shadow' if shadow else 'real'} {budget}"


def _used(rows: Callable[..., list[Row]], now: datetime, charge: Charge, shadow: bool) -> Use:
    ends = rows(_ENDS, budget=_name(charge.budget, shadow), key=charge.key, start=stamp(now - charge.window))
    return _between(ends) if len(ends) == 2 else Use()


def _through(row: Row) -> Use:
    own = 0 if row["void"] else 1
    return Use(row["calls_before"] + own * row["calls"], Fraction(row["amount_before"]) + own * Fraction(row["amount"]))


def _between(ends: list[Row]) -> Use:
    first, last = (pick(ends, key=lambda row: row["number"]) for pick in (min, max))
    total = _through(last)
    return Use(total.calls - first["calls_before"], total.amount - Fraction(first["amount_before"]))
