"""Webhook messages that have yet to arrive. Each is written in the transaction of the change that it tells of.

A receiver is named by a digest, since its address may be a secret. Any process that has the webhook may deliver.
"""

import json
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from .._types import ApprovalRequest
from ._database import Database, Transaction, stamp

Kind = Literal["requested", "approved", "rejected", "expired"]

_WHAT = "the webhook deliveries"
_NEWS_KEEPS = timedelta(days=1)  # For so long is a request's end worth telling.
_ONE_TRY = timedelta(seconds=15)  # A message that was taken and not reported on is due again after this.
# What undoes an approval never overtakes the news of it, which would then be the receiver's last word.
_DUE = """FROM guardrail_deliveries AS own WHERE receiver = :receiver AND due <= :now AND until > :now
AND (kind IN ('requested', 'approved') OR NOT EXISTS (SELECT 1 FROM guardrail_deliveries
WHERE request = own.request AND receiver = :receiver AND kind = 'approved' AND until > :now))"""
_ONE = "request = :request AND receiver = :receiver AND kind = :kind"


class Delivery(NamedTuple):
    receiver: str
    kind: Kind
    request: ApprovalRequest
    details: dict[str, Any]
    tries: int  # Before this one.


class Deliveries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, receiver: str) -> Delivery | None:
        """The message that has been due longest. No other process gets it while it is tried."""
        with self._database.reading(_WHAT) as view:
            if not view or view.version < 3 or not view.value(f"SELECT 1 {_DUE} LIMIT 1", **_now(view, receiver)):
                return None
        with self._database.writing(_WHAT, durable=False) as transaction:
            first = f"SELECT * {_DUE} ORDER BY due, kind != 'requested' LIMIT 1"
            while row := transaction.row(first, **_now(transaction, receiver)):
                stored = transaction.value("SELECT request FROM guardrail_requests WHERE id = :request", **row)
                if fields := json.loads(stored or "{}"):
                    later = f"UPDATE guardrail_deliveries SET due = :next, tries = tries + 1 WHERE {_ONE}"
                    transaction.run(later, next=stamp(transaction.now + _ONE_TRY), **row)
                    request = ApprovalRequest.model_validate(fields)
                    return Delivery(receiver, row["kind"], request, json.loads(row["details"]), row["tries"])
                transaction.run(f"DELETE FROM guardrail_deliveries WHERE {_ONE}", **row)  # Its request was pruned.
        return None

    def retry(self, delivery: Delivery, after_s: float) -> bool:
        """False if it would be too late by then."""
        with self._database.writing(_WHAT, durable=False) as transaction:
            due = stamp(transaction.now + timedelta(seconds=min(after_s, 10**9)))
            later = f"UPDATE guardrail_deliveries SET due = :due WHERE {_ONE} AND until > :due"
            return bool(transaction.run(later, due=due, **_key(delivery)))

    def finish(self, delivery: Delivery, *, arrived: bool) -> None:
        with self._database.writing(_WHAT, durable=False) as transaction:
            transaction.run(f"DELETE FROM guardrail_deliveries WHERE {_ONE}", **_key(delivery))
            if arrived and delivery.kind == "requested":
                announced = "UPDATE guardrail_requests SET announced = true WHERE id = :id"
                transaction.run(announced, id=delivery.request.id)


def announce(transaction: Transaction, receiver: str, request: ApprovalRequest) -> None:
    """Nothing is written when a deadline passes, so the message about that is planned now."""
    transaction.run("DELETE FROM guardrail_deliveries WHERE until <= :now", now=stamp(transaction.now))
    deadline = request.expires_at
    _add(transaction, receiver, request.id, "requested", transaction.now, deadline, {})
    _add(transaction, receiver, request.id, "expired", deadline, deadline + _NEWS_KEEPS, {})


def tell_answer(transaction: Transaction, id_: str, kind: Kind, details: dict[str, Any]) -> None:
    """To each receiver that waits for the request's end."""
    waiting = "SELECT receiver FROM guardrail_deliveries WHERE request = :id AND kind = 'expired'"
    for row in transaction.rows(waiting, id=id_):
        _add(transaction, row["receiver"], id_, kind, transaction.now, transaction.now + _NEWS_KEEPS, details)


def will_not_expire(transaction: Transaction, id_: str) -> None:
    transaction.run("DELETE FROM guardrail_deliveries WHERE request = :id AND kind = 'expired'", id=id_)


def _add(
    transaction: Transaction, receiver: str, id_: str, kind: Kind, due: datetime, until: datetime, details: object
) -> None:
    row = {"request": id_, "receiver": receiver, "kind": kind, "due": stamp(due), "until": stamp(until), "tries": 0}
    transaction.insert("guardrail_deliveries", row | {"details": json.dumps(details)}, conflict="DO NOTHING")


def _now(transaction: Transaction, receiver: str) -> dict[str, str]:
    return {"receiver": receiver, "now": stamp(transaction.now)}


def _key(delivery: Delivery) -> dict[str, str]:
    return {"request": delivery.request.id, "receiver": delivery.receiver, "kind": delivery.kind}
