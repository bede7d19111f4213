"""Who may use the server. A token itself is kept nowhere."""

from .._types import InputError
from ._database import Database, Row, stamp

_WHAT = "the tokens"


class TokenDigests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, role: str, digest: str) -> None:
        with self._database.writing(_WHAT) as transaction:
            if transaction.value("SELECT 1 FROM guardrail_tokens WHERE name = :name", name=name):
                raise InputError(f"{name}: that name has a token already. Revoke it first.")
            row = {"name": name, "role": role, "digest": digest, "created": stamp(transaction.now)}
            transaction.insert("guardrail_tokens", row)

    def revoke(self, name: str) -> None:
        with self._database.writing(_WHAT) as transaction:
            if not transaction.run("DELETE FROM guardrail_tokens WHERE name = :name", name=name):
                raise InputError(f"{name}: no token has that name.")

    def listed(self) -> list[Row]:
        """The name, role and time of creation of each."""
        with self._database.reading(_WHAT) as view:
            return view.rows("SELECT name, role, created FROM guardrail_tokens ORDER BY name") if view else []

    def find(self, digest: str) -> Row | None:
        """The name and role that go with it."""
        rows = self._database.query(_WHAT, "SELECT name, role FROM guardrail_tokens WHERE digest = :d", d=digest)
        return rows[0] if rows else None
