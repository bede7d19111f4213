"""Append to the audit log. A call has a decision, perhaps an approval and its claim, and then an outcome.

Each event's hash covers the one before it. With a key it is an HMAC, which nobody else can make. Each call also has
a row in an index, for filters and search, which follows from its events alone.
"""

import hashlib
import hmac
import json
import os
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from .._types import InputError, StoreError
from ..reading import clean
from ._budgets import settle
from ._cut import LONGEST_WHOLE, cut_event, cut_requests
from ._database import Database, NoStore, Row, Transaction, stamp

FORMAT = 1
WHAT = "the audit log"
LONGEST_TOOL = 200
UNKNOWN = "outcome unknown"
Event = Literal["decision", "approval", "claim", "pause", "resume", "outcome", "prune", "halt", "grant"]

KEY_VARIABLE, OLD_KEYS_VARIABLE = "GUARDRAIL_AUDIT_KEY", "GUARDRAIL_AUDIT_OLD_KEYS"
_COVERED = ("sequence", "format", "time", "call", "event", "tool", "state", "run_id", "body")
_SHORTEST_KEY = 16
# With it comes whether any request may be due for cutting, whether the call has spent anything, and its row in the
# index. On most calls that saves three statements.
_HEAD = """SELECT head.sequence, hash, EXISTS (SELECT 1 FROM guardrail_requests WHERE whole AND expires <= :now)
OR EXISTS (SELECT 1 FROM guardrail_requests WHERE id = :call) AS uncut,
EXISTS (SELECT 1 FROM guardrail_spends WHERE call = :call) AS spent,
known.sequence AS decided, status, cause, approvers, words
FROM guardrail_head AS head LEFT JOIN guardrail_calls AS known
ON known.sequence = (SELECT min(sequence + 0) FROM audit_events WHERE call = :call)"""
_ADVANCE = """UPDATE guardrail_calls SET status = :status, cause = :cause, approvers = :approvers, words = :words
WHERE sequence = :decided"""
# A store that was rolled back by hand gives out a number again.
_REINDEX = "(sequence) DO UPDATE SET " + ", ".join(
    f"{name} = excluded.{name}"
    for name in "call time tool state run_id conversation requester expires status cause approvers ids words".split()
)
# What a search reads, in an event and in each member of these lists. Scores and the like would match any number.
_SEARCHED = (
    *("tool", "args", "description", "cwd", "context", "requester", "call_id", "run_id", "conversation"),
    *("by", "via", "groups", "note", "teach", "installed", "error"),
)
_SEARCHED_WITHIN = {"reasons": ("message", "code", "rule"), "steps": ("text", "setting"), "budgets": ("id", "per")}
_DIGESTS = ("digest", "policy_revision", "model_revision")
# Letters that Unicode does not take apart into a plain one and a mark.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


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
        if len(text) > LONGEST_WHOLE:
            text = json.dumps(body := cut_event(body))
        row = {
            "sequence": head["sequence"] + 1,
            "format": FORMAT,
            "time": now,
            "call": call,
            "event": event,
            "tool": body.get("tool", "")[:LONGEST_TOOL] or None,
            "state": state,
            "run_id": body.get("run_id"),
            "conversation": body.get("conversation") if event == "decision" else None,
            "body": text,
        }
        row["hash"] = link(head["hash"], row, self.key)
        transaction.insert("audit_events", row)
        transaction.run("UPDATE guardrail_head SET sequence = :at, hash = :hash", at=row["sequence"], hash=row["hash"])
        if event == "decision":
            transaction.insert("guardrail_calls", indexed(row, body), conflict=_REINDEX)
        elif head["decided"]:
            transaction.run(_ADVANCE, **advanced(head, row, body), decided=head["decided"])
        if head["spent"] and event == "outcome":
            settle(transaction, call, ran=state != "stopped")
        if head["uncut"]:
            cut_requests(transaction, call, event)


def first_status(decision: Mapping[str, Any]) -> str:
    return "waiting" if decision.get("expires_at") else UNKNOWN


def next_status(status: str, event: Row, body: Mapping[str, Any]) -> str:
    """After a later event. Nothing is written when a deadline passes, so "expired" is for readers to work out."""
    if event["event"] == "outcome":
        return str(body["status"])
    if status in ("waiting", "approved") and event["state"] in ("approved", "rejected"):
        return str(event["state"])
    if status in ("waiting", "approved", "paused", UNKNOWN):
        return {"claim": UNKNOWN, "resume": UNKNOWN, "pause": "paused"}.get(event["event"], status)
    return status


def indexed(decision: Row, body: Mapping[str, Any]) -> Row:
    """A call's row in the index, as its decision leaves it."""
    ids = [*map(body.get, _DIGESTS), *(reason.get("grant") for reason in body.get("reasons", ()))]
    return {name: decision[name] for name in ("sequence", "call", "time", "tool", "state", "run_id")} | {
        "conversation": body.get("conversation"),
        "requester": person(body.get("requester") or ""),
        "expires": body.get("expires_at"),
        "status": first_status(body),
        "cause": None,
        "approvers": "\n",
        "ids": " ".join(["", decision["call"], *filter(None, ids)]),
        "words": _with_words(decision["state"], body),
    }


def advanced(entry: Row, event: Row, body: Mapping[str, Any]) -> Row:
    """What a later event changes in that row."""
    answered = event["event"] == "approval"
    return {
        "status": next_status(entry["status"], event, body),
        "cause": body.get("cause") if event["event"] == "outcome" else entry["cause"],
        "approvers": entry["approvers"] + (f"{person(body['by'])}\n" if answered and body.get("by") else ""),
        "words": _with_words(f"{entry['words']} {event['state']}" if answered else entry["words"], body),
    }


def folded(text: str) -> str:
    """With no capitals and no accents. Neither database can do that by itself."""
    if not text.isascii():
        apart = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
        text = "".join(letter for letter in apart if not unicodedata.combining(letter))
    return clean(text).lower()


def person(name: str) -> str:
    """Accents stay, since they may be all that tells two people apart."""
    return " ".join(clean(unicodedata.normalize("NFC", name)).casefold().split())


def _with_words(words: str, body: Mapping[str, Any]) -> str:
    values = [body[name] for name in _SEARCHED if name in body]
    for name, fields in _SEARCHED_WITHIN.items():
        values += [member.get(field) for member in body.get(name, ()) for field in fields]
    more = folded(" ".join(_texts(values)))
    return " ".join(dict.fromkeys(f"{words} {more}".split())) if more else words


def _texts(value: object) -> Iterator[str]:
    """A key that is no name, such as a path or an address, is a value too."""
    pending = [value]
    while pending:
        match one := pending.pop():
            case dict():
                pending += [*one.values(), *(key for key in one if not str(key).isidentifier())]
            case list() | tuple():
                pending += one
            case str() | int() | float():
                yield str(one)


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
