"""What the routes share: the guard's parts, the caller's role, and a bounded place to do the work."""

import asyncio
import json
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from .._guard import Guard
from ._gate import BUSY
from ._metrics import Metrics
from ._roles import Caller, Role
from ._tokens import Tokens

Result = TypeVar("Result")
_BEARER = HTTPBearer(auto_error=False)
_MOST_QUEUED = 128


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()  # In ASCII, so that a lone surrogate cannot fail it.


class Context:
    def __init__(self, guard: Guard, tokens: Tokens) -> None:
        self.guard, self.store, self._tokens = guard, guard.store, tokens
        self.metrics = Metrics(self.store.requests)
        self._workers = ThreadPoolExecutor((os.cpu_count() or 1) + 1, "guardrail-judge")
        self._queued = 0

    def busy(self) -> bool:
        return self._queued >= _MOST_QUEUED

    async def work(self, job: Callable[[], Result]) -> Result:
        """Apart from the reviewers' threads, so that a flood of calls does not shut them out."""
        if self.busy():
            raise HTTPException(503, BUSY, {"Retry-After": "1"})
        self._queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._workers, job)
        finally:
            self._queued -= 1

    def needs(self, *roles: Role) -> Callable[..., Awaitable[Caller]]:
        async def caller(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> Caller:
            found = await self._tokens.caller(given.credentials) if given else None
            if found is None:
                raise HTTPException(401, "A valid token is needed.", {"WWW-Authenticate": "Bearer"})
            if found.role not in roles:
                raise HTTPException(403, f"This needs a token with the role {' or '.join(roles)}, not {found.role}.")
            return found

        return caller
