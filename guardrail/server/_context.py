"""What the routes share: the guard, the caller's role, the metrics, and a bounded place to do the work."""

import asyncio
import contextlib
import json
import math
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from .._guard import Guard
from .._types import Decision, GuardrailError
from ..store import Requests
from ._gate import BUSY
from ._tokens import Caller, Role, Tokens

Result = TypeVar("Result")
_BEARER = HTTPBearer(auto_error=False)
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()  # In ASCII, so that a lone surrogate cannot fail it.


class Metrics:
    """For Prometheus. No label holds an agent's text."""

    def __init__(self, requests: Requests) -> None:
        self.registry = own = CollectorRegistry()
        self._requests = requests
        self._decisions = Counter("guardrail_decisions", "Calls judged here.", ["route", "action"], registry=own)
        self._seconds = Histogram("guardrail_check_seconds", "Time to judge a call.", buckets=_SECONDS, registry=own)
        self.answers = Counter("guardrail_answers", "Reviewers' answers given here.", ["answer"], registry=own)
        self.store_errors = Counter("guardrail_store_errors", "Requests that the store failed.", registry=own)
        self.abandoned = Counter("guardrail_abandoned", "Requests dropped because their client left.", registry=own)
        Gauge("guardrail_pending_approvals", "Requests waiting in the store.", registry=own).set_function(self._pending)
        self.queued = Gauge("guardrail_queued_calls", "Calls being judged, or waiting to be.", registry=own)
        self.policy_failed = Gauge("guardrail_policy_failed", "1 while the policy's files do not load.", registry=own)
        ProcessCollector(registry=own)

    def judged(self, route: str, decision: Decision) -> None:
        self._decisions.labels(route, decision.action.value).inc()
        self._seconds.observe(decision.elapsed_ms / 1000)

    def _pending(self) -> float:
        with contextlib.suppress(GuardrailError):
            return self._requests.count_pending()
        return math.nan


class Context:
    def __init__(self, guard: Guard, tokens: Tokens, most_queued: int) -> None:
        self.guard, self.store, self._tokens = guard, guard.store, tokens
        self.metrics = Metrics(self.store.requests)
        self._workers = ThreadPoolExecutor((os.cpu_count() or 1) + 1, "guardrail-judge")
        self._queued, self._most_queued = 0, most_queued
        self.metrics.queued.set_function(lambda: self._queued)
        self.metrics.policy_failed.set_function(lambda: guard.policy_error is not None)

    def busy(self) -> bool:
        return self._queued >= self._most_queued

    async def work(self, job: Callable[[], Result]) -> Result:
        """Apart from the reviewers' threads, so that a flood of calls does not shut them out.

        If the request is cancelled, a job that has not begun never does.
        """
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
