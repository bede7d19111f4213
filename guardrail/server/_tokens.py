"""Who is calling, by bearer token. Only their digests are stored."""

import asyncio
import re
import secrets
from enum import StrEnum
from typing import NamedTuple

from .._types import InputError, group_name
from ..store import AGENT_PREFIX, Sender, TokenDigests, token_digest


class Role(StrEnum):
    AGENT = "agent"  # Checks and authorises its own calls.
    REVIEWER = "reviewer"  # Answers requests, and reads the log.
    MONITOR = "monitor"  # Reads the metrics.


class Caller(NamedTuple):
    name: str
    role: Role
    groups: tuple[str, ...] = ()  # Those of a policy's `approvers` that a reviewer belongs to.
    owner: str | None = None  # The person that it acts for, if its name is not theirs.

    @property
    def requester(self) -> str:
        return AGENT_PREFIX + self.name

    def sender(self, key: str | None = None, revision: int = 0) -> Sender:
        return Sender(self.groups, key, revision, owner=self.owner)


def _new() -> str:
    return f"grt_{secrets.token_hex(24)}"  # The redactor knows this shape.


class Tokens:
    def __init__(self, digests: TokenDigests) -> None:
        self._digests = digests
        self._lent: dict[str, Caller] = {}
        self._next: dict[str, asyncio.Task[Caller | None]] = {}
        self._looking = asyncio.Semaphore(2)

    def lend(self, caller: Caller) -> str:
        """One that only this process knows."""
        self._lent[token_digest(token := _new())] = caller
        return token

    def create(self, caller: Caller) -> str:
        for what, name in (("tokens", caller.name), ("--owner", caller.owner)):
            if name is not None and not re.fullmatch(r"\w[\w.@' -]{0,79}", name):
                raise InputError(f"{what}: expected a name of up to 80 letters, digits, spaces and . @ ' -.")
        if caller.groups and caller.role is not Role.REVIEWER:
            raise InputError("--group: only a reviewer belongs to groups.")
        try:
            groups = list(dict.fromkeys(map(group_name, caller.groups)))
        except ValueError as error:
            raise InputError(f"--group: {error}. Repeat the option for each group.") from None
        self._digests.add(caller.name, caller.role.value, token_digest(token := _new()), groups, caller.owner)
        return token

    async def caller(self, token: str) -> Caller | None:
        """Requests that wait for the same look-up share it. One that comes after it has begun gets the next."""
        if lent := self._lent.get(digest := token_digest(token)):
            return lent
        if digest not in self._next:
            self._next[digest] = asyncio.create_task(self._look_up(digest))
        return await asyncio.shield(self._next[digest])

    async def _look_up(self, digest: str) -> Caller | None:
        async with self._looking:
            del self._next[digest]
            row = await asyncio.to_thread(self._digests.find, digest)
        return Caller(row["name"], Role(row["role"]), row["groups"], row["owner"]) if row else None
