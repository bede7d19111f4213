"""Append to the audit log. A call has a decision, perhaps an approval and its claim, and then an outcome.

Each event's hash covers the one before it. With a key it is an HMAC, which nobody else can make.
"""

import hashlib
import hmac
import json
import os
from collections.abc import Mapping
from typing import Any, Literal

from .._types import InputError, StoreError
from ._budgets import settle
from ._cut import LONGEST_WHOLE, cut_event, cut_requests
from ._database import Database, NoStore, Transaction, stamp

FORMAT = 1
WHAT = "the audit log"
Event = Literal["decision", "approval", "claim", "pause", "resume", "outcome", "prune", "halt"]

KEY_VARIABLE, OLD_KEYS_VARIABLE = "GUARDRAIL_AUDIT_KEY", "GUARDRAIL_AUDIT_OLD_KEYS"
_COVERED = ("sequence", "format", "time", "call", "event", "tool", "state", "run_id", "body")
_SHORTEST_KEY = 16
# With it comes whether any request may be due for cutting, and whether the call has spent anything. On most calls that
# saves two statements.
_HEAD = """SELECT sequence, hash, EXISTS (SELECT 1 FROM guardrail_requests WHERE whole AND expires <= :now)
OR EXISTS (SELECT 1 FROM guardrail_requests WHERE id = :call) AS uncut,
EXISTS (SELECT 1 FROM guardrail_spends WHERE call = :call) AS spent FROM guardrail_head"""


class Log:
    def __init__(self, database: Database, key: bytes | None) -> None:
        self.database, self.key = database, key

    def halts(self, transaction: Transaction | None = None) -> list[dict[str, Any]]:
        """Those in force, oldest first."""
        statement = "SELECT halts FROM guardrail_head"
        try:
            rows = transaction.rows(statement) if transaction else self.database.query("the halts", statement)
        except NoStore:
            return []
        return [halt for row in rows for halt in json.loads(row["halts"])]

    def decision(self, call: str, body: dict[str, Any], *, unless_requested: str | None = None) -> bool:
        """Record a call that needs no request. False, with nothing written, if a request has that key."""
        with self.database.writing(WHAT) as transaction:
            requested = "SELECT 1 FROM guardrail_requests WHERE key = :key OR retry_key = :key"
            if unless_requested and transaction.value(requested, key=unless_requested):
                return False
            self.append(transaction, call, "decision", body["action"], body)
        return True

    def outcome(self, call: str, status: str, details: dict[str, Any], *, once: bool = False) -> bool:
        """Record how a call ended. With `once`, False if that is recorded already."""
        # An outcome reaches the disk with the next decision. A power cut before then leaves it unknown.
        with self.database.writing(WHAT, durable=once) as transaction:
            events = "SELECT event FROM audit_events WHERE call = :call"
            if once and {"event": "outcome"} in transaction.rows(events, call=call):
                return False
            self.append(transaction, call, "outcome", status, {"status": status, **details})
        return True

    def append(self, transaction: Transaction, call: str, event: Event, state: str, body: dict[str, Any]) -> None:
        """Within `database.writing`, so that the event is stored together with what it tells of, or not at all."""
        now, text = stamp(transaction.now), json.dumps(body)
        if not (head := transaction.row(_HEAD, now=now, call=call)):
            raise StoreError(f"{self.database.location.name}: the log's head was deleted. Restore it from a backup.")
        if key_name(head["hash"]) and not self.key:
            raise StoreError(f"{self.database.location.name}: the log has a key. Set {KEY_VARIABLE}.")
        row = {
            "sequence": head["sequence"] + 1,
            "format": FORMAT,
            "time": now,
            "call": call,
            "event": event,
            "tool": body.get("tool", "")[:200] or None,
            "state": state,
            "run_id": body.get("run_id"),
            "conversation": body.get("conversation") if event == "decision" else None,
            "body": text if len(text) <= LONGEST_WHOLE else json.dumps(cut_event(body)),
        }
        row["hash"] = link(head["hash"], row, self.key)
        transaction.insert("audit_events", row)
        transaction.run("UPDATE guardrail_head SET sequence = :at, hash = :hash", at=row["sequence"], hash=row["hash"])
        if head["spent"] and event == "outcome":
            settle(transaction, call, ran=state != "stopped")
        if head["uncut"]:
            cut_requests(transaction, call, event)


def link(previous: str, event: Mapping[Any, Any], key: bytes | None) -> str:
    """The hash of an event that follows the one with the hash `previous`."""
    content = json.dumps([previous, *(event[column] for column in _COVERED)], default=repr).encode()
    if key:
        return f"{_name(key)}-{hmac.new(key, content, 'sha256').hexdigest()}"
    return hashlib.sha256(content).hexdigest()


def key_name(hash_: str) -> str:
    """Empty for a hash that was made with no key."""
    return hash_.rpartition("-")[0]


def load_key(given: str | None = None) -> bytes | None:
    key = os.environ.get(KEY_VARIABLE) if given is None else given
    if key is None:
        return None
    # An empty one is a secret that failed to load, not a wish to go without.
    if not isinstance(key, str) or len(key.strip()) < _SHORTEST_KEY:
        raise InputError(f"audit_key: expected {_SHORTEST_KEY} characters or more, here or in {KEY_VARIABLE}.")
    return os.fsencode(key.strip())


def known_keys() -> dict[str, bytes]:
    """The present key and the retired ones, by name."""
    keys = [load_key(), *map(load_key, os.environ.get(OLD_KEYS_VARIABLE, "").split())]
    return {_name(key): key for key in keys if key}


def _name(key: bytes) -> str:
    return hmac.new(key, b"name", "sha256").hexdigest()[:8]
