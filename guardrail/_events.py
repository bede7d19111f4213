"""Log events and spans, sent wherever the host sends its own. If it sends no events, failures go to stderr."""

import atexit
import collections
import contextlib
import logging
import sys
import time
from collections.abc import Callable

from ._types import Decision

_QUIET_S = 60
_standard = logging.getLogger("guardrail")
# By event. They have no lock, which a fork could inherit while it is held: a race costs one line or one count.
_printed_at: dict[str, float] = {}
_held_back = collections.Counter[str]()


def emit(level: int, event: str, **fields: object) -> None:
    # A host that has not imported structlog has not configured it. Unconfigured, it prints on stdout, which may be the
    # host's protocol channel.
    if (structlog := sys.modules.get("structlog")) and structlog.is_configured():
        getattr(structlog.get_logger("guardrail"), logging.getLevelName(level).lower())(event, **fields)
    elif _standard.isEnabledFor(level):
        line = " ".join(f"{name}={value!r}" for name, value in {"event": event, **fields}.items())
        if _standard.hasHandlers():
            _standard.log(level, "%s", line)
        elif level >= logging.WARNING:
            _print_seldom(event, line)


def trace_decision(started_ns: int, decision: Decision, about: Callable[[], dict[str, object]]) -> None:
    """A span with no argument in it, and so no reason's message either, which may quote one."""
    if not (trace := sys.modules.get("opentelemetry.trace")):  # A host that has not imported it has no tracer.
        return
    with contextlib.suppress(Exception):  # A broken exporter must not cost a call.
        span = trace.get_tracer("guardrail").start_span("guardrail.decision", start_time=started_ns)
        if span.is_recording():
            fields = about() | {
                "action": str(decision.action),
                "codes": list(dict.fromkeys(reason.code for reason in decision.reasons)),
                "rules": list(dict.fromkeys(reason.rule for reason in decision.reasons if reason.rule)),
                "policy_revision": decision.policy_revision,
                "model_revision": decision.model_revision,
            }
            span.set_attributes({f"guardrail.{name}": value for name, value in fields.items() if value is not None})
        span.end()


def _print_seldom(event: str, line: str) -> None:
    """A full disk fails every call, so each kind of failure is printed once a minute and counted in between."""
    now = time.monotonic()
    if event in _printed_at and now - _printed_at[event] < _QUIET_S:
        _held_back[event] += 1
        return
    _printed_at[event] = now
    _print_held_back()
    _print(line)


@atexit.register
def _print_held_back() -> None:
    for event in list(_held_back):
        _print(f"event={event!r} more_times={_held_back.pop(event, 0)}")


def _print(line: str) -> None:
    # Not `print`, which falls back on stdout when there is no stderr.
    with contextlib.suppress(AttributeError, OSError, ValueError):
        sys.stderr.write(f"guardrail: {line}\n")
