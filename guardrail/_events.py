"""Structured log events, sent wherever the host sends its own."""

import logging
from typing import Any

import structlog

_standard = logging.getLogger("guardrail")
_standard.addHandler(logging.NullHandler())
# Left unconfigured, structlog prints on stdout, which may be the host's protocol channel.
_through_logging = structlog.wrap_logger(
    _standard,
    processors=[structlog.stdlib.filter_by_level, structlog.processors.KeyValueRenderer(key_order=["event"])],
    wrapper_class=structlog.stdlib.BoundLogger,
)


def logger() -> Any:
    return structlog.get_logger("guardrail") if structlog.is_configured() else _through_logging
