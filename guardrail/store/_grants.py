"""Answers that stand for later calls: grants, and the refusals that follow a rejection."""

import json
import os
import re
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

from .._types import InputError, StoreError
from ._database import NoStore, Row, Transaction, stamp
from ._halts import Brief
from ._log import WHAT, Log

GrantKind = Literal["conversation", "always", "refusal"]
_WHAT, _VERSION, _LONGEST = "the grants", 1, 400
_STARTING = "id LIKE :start"
_COLUMNS = ("id", "kind", "key", "created", "expires", "uses", "used")


class Grant(NamedTuple):
    """One person's answer to one call, which also answers the later calls that have its key."""

    kind: GrantKind
    key: str
    call: str  # The id of the call that was answered.
    tool: str
    summary: str
    requester: str
    conversation: str | None
    by: str | None
    via: str
    note: str | None
    terms: list[str]  # What it covers, as the person was told.
    reasons: list[str]  # The reasons to ask that it answers.
    risk: float
    amounts: dict[str, float]  # The most that each of these arguments may be.
    in_host: bool = False  # Only a host vouches for it, so it counts only where a host would ask.
    id: str = ""
    created: str = ""
    expires: str | None = None
    uses: int = 0
    used: str | None = None

    def shown(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name not in ("key", "reasons", "risk")}


class Grants:
    def __init__(self, log: Log) -> None:
        self._log, self._database = log, log.database

    def matching(self, keys: Collection[str], transaction: Transaction | None = None) -> list[Grant]:
        """Those in force with one of these keys, oldest first."""
        return self._in_force("key IN :keys", transaction, keys=list(keys))

    def listed(self) -> list[Grant]:
        """All that are in force, newest first."""
        return self._in_force("true", None)[::-1]

    def add(self, transaction: Transaction, grant: Grant, lasts: timedelta | None) -> Grant:
        now = transaction.now
        grant = grant._replace(
            id=os.urandom(6).hex(), created=stamp(now), expires=stamp(now + lasts) if lasts else None
        )
        fields = grant._asdict()
        row = {name: fields.pop(name) for name in _COLUMNS}
        transaction.run("DELETE FROM guardrail_grants WHERE expires <= :now", now=stamp(now))
        transaction.insert("guardrail_grants", row | {"body": json.dumps({"version": _VERSION, **fields})})
        if grant.kind != "refusal":  # The rejection is in the log already.
            self._tell(transaction, "granted", grant, grant.by, grant.note)
        return grant

    def count_use(self, transaction: Transaction, id_: str) -> None:
        change = "UPDATE guardrail_grants SET uses = uses + 1, used = :now WHERE id = :id"
        transaction.run(change, id=id_, now=stamp(transaction.now))

    def revoke(self, typed: str, by: str, reason: str | None, brief: Brief) -> Grant:
        """By its id, or by enough of its start. Raises `InputError` unless that names one that is in force."""
        start = typed.strip().lower()
        found = self._in_force(_STARTING, None, start=f"{start}%") if re.fullmatch("[0-9a-f]+", start) else []
        if found:  # Only now, since writing would create a store.
            with self._database.writing(WHAT) as transaction:
                if len(found := self._in_force(_STARTING, transaction, start=f"{start}%")) == 1:
                    self.end(transaction, found[0], brief(by, _LONGEST), brief(reason, _LONGEST))
                    return found[0]
        problem = "several grants start with that" if found else "no such grant or refusal is in force"
        raise InputError(f"{typed:.40}: {problem}.")

    def end(self, transaction: Transaction, grant: Grant, by: str | None, reason: str | None) -> None:
        self.drop(transaction, grant)
        self._tell(transaction, "revoked", grant, by, reason)

    def drop(self, transaction: Transaction, grant: Grant) -> None:
        transaction.run("DELETE FROM guardrail_grants WHERE id = :id", id=grant.id)

    def history(self, count: int = 100) -> list[dict[str, Any]]:
        """The latest grants and revocations in the log, newest first."""
        latest = f"FROM audit_events WHERE event = 'grant' ORDER BY sequence DESC LIMIT {count:d}"
        with self._database.reading(WHAT) as view:
            rows = view.rows(f"SELECT time, state, body {latest}") if view else []
        return [{"event": row["state"], "time": row["time"], **json.loads(row["body"])} for row in rows]

    def decided(self, transaction: Transaction, call: str) -> dict[str, Any] | None:
        """The decision on a call, as it was logged."""
        row = transaction.row(
            "SELECT time, body FROM audit_events WHERE call = :id AND event || '' = 'decision'", id=call
        )
        return row and {"id": call, "time": row["time"], **json.loads(row["body"])}

    def _tell(self, transaction: Transaction, state: str, grant: Grant, by: str | None, reason: str | None) -> None:
        self._log.append(transaction, "", "grant", state, {"by": by, "reason": reason, "grant": grant.shown()})

    def _in_force(self, condition: str, transaction: Transaction | None, **parameters: object) -> list[Grant]:
        statement = f"SELECT * FROM guardrail_grants WHERE {condition} ORDER BY created, id"
        if transaction:
            rows, now = transaction.rows(statement, **parameters), transaction.now
        else:
            now = self._database.clock() if self._database.clock else datetime.now(UTC)
            try:
                rows = self._database.query(_WHAT, statement, **parameters)
            except NoStore:
                return []
        return [self._grant(row) for row in rows if not row["expires"] or row["expires"] > stamp(now)]

    def _grant(self, row: Row) -> Grant:
        fields = json.loads(row["body"])
        if fields.pop("version") > _VERSION:
            raise StoreError(
                f"{self._database.location.name}: a newer release made grant {row['id']}. Upgrade to use it."
            )
        return Grant(**fields, **{name: row[name] for name in _COLUMNS})
