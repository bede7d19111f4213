"""Bearer tokens. Only their digests are stored."""

import asyncio
import hashlib
import re
import secrets

import sqlalchemy as sql

from .._types import GuardrailError
from ..reading import clean
from ..store._alchemy import Database
from ..store._location import stamp
from ..store._tables import TOKENS
from ._roles import Caller, Role

_WHAT = "the tokens"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _new() -> str:
    return f"grt_{secrets.token_hex(24)}"  # The redactor knows this shape.


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lent: dict[str, Caller] = {}
        self._next: dict[str, asyncio.Task[Caller | None]] = {}
        self._looking = asyncio.Semaphore(2)

    def lend(self, caller: Caller) -> str:
        """One that only this process knows."""
        self._lent[_digest(token := _new())] = caller
        return token

    def create(self, caller: Caller) -> str:
        if not re.fullmatch(r"\w[\w.@' -]{0,79}", caller.name):
            raise GuardrailError("tokens: expected a name of up to 80 letters, digits, spaces and . @ ' -.")
        with self._database.writing(_WHAT) as connection:
            if connection.execute(sql.select(TOKENS).filter_by(name=caller.name)).first():
                raise GuardrailError(f"{caller.name}: that name has a token already. Revoke it first.")
            row = {"digest": _digest(token := _new()), "created": stamp(self._database.now(connection))}
            connection.execute(TOKENS.insert(), {**row, "name": caller.name, "role": caller.role.value})
        return token

    def revoke(self, name: str) -> None:
        with self._database.writing(_WHAT) as connection:
            if not connection.execute(TOKENS.delete().filter_by(name=clean(name))).rowcount:
                raise GuardrailError(f"{name}: no token has that name.")

    def listed(self) -> list[tuple[str, str, str]]:
        with self._database.reading(_WHAT, TOKENS) as connection:
            query = sql.select(TOKENS).order_by(TOKENS.c.name)
            return [(row.name, row.role, row.created) for row in connection.execute(query)] if connection else []

    async def caller(self, token: str) -> Caller | None:
        """Requests that wait for the same look-up share it. One that comes after it has begun gets the next."""
        if lent := self._lent.get(digest := _digest(token)):
            return lent
        if digest not in self._next:
            self._next[digest] = asyncio.create_task(self._look_up(digest))
        return await asyncio.shield(self._next[digest])

    async def _look_up(self, digest: str) -> Caller | None:
        async with self._looking:
            del self._next[digest]
            query = "SELECT name, role FROM guardrail_tokens WHERE digest = :d"
            rows = await asyncio.to_thread(self._database.query, _WHAT, query, {"d": digest})
        return next((Caller(name, Role(role)) for name, role in rows), None)
