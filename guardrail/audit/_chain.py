"""Each event's hash covers the one before it. With a key it is an HMAC, which nobody else can make."""

import hashlib
import hmac
import json
import os
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

from .._types import GuardrailError
from ..store._location import stamp

FORMAT = 1
WHAT = "the audit log"
Event = Literal["decision", "approval", "claim", "pause", "resume", "outcome", "prune"]

KEY_VARIABLE, OLD_KEYS_VARIABLE = "GUARDRAIL_AUDIT_KEY", "GUARDRAIL_AUDIT_OLD_KEYS"
_COVERED = ("sequence", "format", "time", "call", "event", "tool", "state", "run_id", "body")
COLUMNS = (*_COVERED, "hash")
_SHORTEST_KEY = 16


def load_key(given: str | None = None) -> bytes | None:
    key = os.environ.get(KEY_VARIABLE) if given is None else given
    if key is None:
        return None
    # An empty one is a secret that failed to load, not a wish to go without.
    if not isinstance(key, str) or len(key.strip()) < _SHORTEST_KEY:
        raise GuardrailError(f"audit_key: expected {_SHORTEST_KEY} characters or more, here or in {KEY_VARIABLE}.")
    return os.fsencode(key.strip())


def known_keys() -> dict[str, bytes]:
    """The present key and the retired ones, by name."""
    keys = [load_key(), *map(load_key, os.environ.get(OLD_KEYS_VARIABLE, "").split())]
    return {_name(key): key for key in keys if key}


def _name(key: bytes) -> str:
    return hmac.new(key, b"name", "sha256").hexdigest()[:8]


def key_name(hash_: str) -> str:
    """Empty for a hash that was made with no key."""
    return hash_.rpartition("-")[0]


def link(previous: str, event: Mapping[Any, Any], key: bytes | None) -> str:
    content = json.dumps([previous, *(event[column] for column in _COVERED)], default=repr).encode()
    return (
        f"{_name(key)}-{hmac.new(key, content, 'sha256').hexdigest()}" if key else hashlib.sha256(content).hexdigest()
    )


def next_event(
    head: tuple[int, str], now: datetime, call: str, event: Event, state: str, body: dict[str, Any], key: bytes | None
) -> dict[str, Any]:
    row = {"sequence": head[0] + 1, "format": FORMAT, "time": stamp(now), "call": call, "event": event, "state": state}
    row |= {"tool": body.get("tool", "")[:200] or None, "run_id": body.get("run_id"), "body": json.dumps(body)}
    return {**row, "hash": link(head[1], row, key)}
