"""Who may use the server. A token itself is kept nowhere."""

import hashlib
from collections.abc import Sequence

from .._types import ApprovalError, InputError
from ._database import Database, Row, Transaction, stamp
from ._review import AGENT_PREFIX, Sender

_WHAT = "the tokens"


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def owner_of(transaction: Transaction, requester: str) -> str | None:
    """The person behind a requester that is an agent's token."""
    if (name := requester.removeprefix(AGENT_PREFIX)) == requester or not name.isprintable():
        return None
    owner: str | None = transaction.value("SELECT owner FROM guardrail_tokens WHERE name = :name", name=name)
    return owner


class TokenDigests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, role: str, digest: str, groups: Sequence[str] = (), owner: str | None = None) -> None:
        with self._database.writing(_WHAT) as transaction:
            if transaction.value("SELECT 1 FROM guardrail_tokens WHERE name = :name", name=name):
                raise InputError(f"{name}: that name has a token already. Revoke it first.")
            row = {"name": name, "role": role, "digest": digest, "created": stamp(transaction.now)}
            transaction.insert("guardrail_tokens", row | {"member_of": " ".join(groups), "owner": owner})

    def revoke(self, name: str) -> None:
        with self._database.writing(_WHAT) as transaction:
            if not transaction.run("DELETE FROM guardrail_tokens WHERE name = :name", name=name):
                raise InputError(f"{name}: no token has that name.")

    def listed(self) -> list[Row]:
        """The name, role, time of creation, groups and owner of each."""
        with self._database.reading(_WHAT) as view:
            return list(map(_holder, view.rows("SELECT * FROM guardrail_tokens ORDER BY name"))) if view else []

    def find(self, digest: str) -> Row | None:
        rows = self._database.query(_WHAT, "SELECT * FROM guardrail_tokens WHERE digest = :d", d=digest)
        return _holder(rows[0]) if rows else None

    def reviewer(self, token: str) -> tuple[str, Sender]:
        """Its name, and what it vouches for."""
        if not (row := self.find(token_digest(token.strip()))) or row["role"] != "reviewer":
            raise ApprovalError("token: it is not a reviewer's token in this store.")
        return row["name"], Sender(row["groups"], owner=row["owner"])


def _holder(row: Row) -> Row:
    groups = tuple(row.get("member_of", "").split())  # A reader may meet a store of the last release.
    return {name: row[name] for name in ("name", "role", "created")} | {"groups": groups, "owner": row.get("owner")}
