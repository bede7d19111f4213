"""Prometheus metrics. No label holds an agent's text."""

import contextlib
import math

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from .._types import Decision, GuardrailError
from ..store import Requests

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self, requests: Requests) -> None:
        self.registry = own = CollectorRegistry()
        self._requests = requests
        self._decisions = Counter("guardrail_decisions", "Calls judged here.", ["route", "action"], registry=own)
        self._seconds = Histogram("guardrail_check_seconds", "Time to judge a call.", buckets=_SECONDS, registry=own)
        self.answers = Counter("guardrail_answers", "Reviewers' answers given here.", ["answer"], registry=own)
        self.store_errors = Counter("guardrail_store_errors", "Requests that the store failed.", registry=own)
        Gauge("guardrail_pending_approvals", "Requests waiting in the store.", registry=own).set_function(self._pending)
        ProcessCollector(registry=own)

    def judged(self, route: str, decision: Decision) -> None:
        self._decisions.labels(route, decision.action.value).inc()
        self._seconds.observe(decision.elapsed_ms / 1000)

    def _pending(self) -> float:
        with contextlib.suppress(GuardrailError):
            return self._requests.count_pending()
        return math.nan
