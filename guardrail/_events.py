"""Structured log events, sent wherever the host sends its own."""

import logging
import sys

_standard = logging.getLogger("guardrail")
_standard.addHandler(logging.NullHandler())


def emit(level: int, event: str, **fields: object) -> None:
    # A host that has not imported structlog has not configured it. Unconfigured, it prints on stdout, which may be the
    # host's protocol channel.
    if (structlog := sys.modules.get("structlog")) and structlog.is_configured():
        getattr(structlog.get_logger("guardrail"), logging.getLevelName(level).lower())(event, **fields)
    elif _standard.isEnabledFor(level):
        _standard.log(level, "%s", " ".join(f"{name}={value!r}" for name, value in {"event": event, **fields}.items()))
