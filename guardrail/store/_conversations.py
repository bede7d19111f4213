"""What is kept of a conversation: the user's redacted words, and marks under keyed digests. All of it expires."""

import hashlib
import os
from collections.abc import Callable, Collection, Mapping
from datetime import datetime, timedelta
from types import MappingProxyType
from typing import NamedTuple

from .._types import Said, StoreError
from ._database import Database, Row, Transaction, stamp
from ._digest_key import DigestKey

KEPT_FOR = timedelta(days=30)  # A message, from when it was said. The marks, from the conversation's last change.
OPENING_WORDS, LATEST_WORDS = 5, 60  # The messages that are recalled.
_WHAT = "the conversation"
_A_STATEMENT, _SWEPT, _MOST_UNSAVED, _AFTER_ALL = 500, 4, 1000, 2**31
_AGAIN = "(conversation, digest) DO UPDATE SET times = guardrail_marks.times + 1, last = excluded.last"
_LIVE = "SELECT * FROM guardrail_conversations WHERE id = :id AND expires > :now"
_WORDS = "SELECT turn, said, answering FROM guardrail_words WHERE conversation = :number AND expires > :now"
_RECALLED = f"""SELECT * FROM ({_WORDS} ORDER BY turn LIMIT {OPENING_WORDS}) AS opening
UNION SELECT * FROM ({_WORDS} ORDER BY turn DESC LIMIT {LATEST_WORDS}) AS latest
UNION SELECT * FROM ({_WORDS} AND lasting ORDER BY turn DESC LIMIT {LATEST_WORDS}) AS lasting ORDER BY turn"""


class Mark(NamedTuple):
    note: str  # From the first time that it was made, unless it is one of an entry's `notes`.
    times: int
    turn: int  # The first. Turns count the changes to a conversation.
    last: int


class Entry(NamedTuple):
    """Something that happened."""

    marks: Mapping[str, str]  # Each key is kept as a digest, and its note as it is.
    once: str | None = None  # If this key is marked already, the entry is a repeat and is dropped.
    said: Said | None = None
    lasting: bool = False  # The message is recalled even when many others have followed.
    notes: Mapping[str, str] = MappingProxyType({})  # Marks whose note takes the place of an earlier one.


class Recalled(NamedTuple):
    marks: dict[str, Mark]
    said: tuple[Said, ...] = ()  # Oldest first.


class Conversations:
    """A conversation's key mixes its own salt with the store's `DigestKey`, where every replica can have that."""

    def __init__(self, database: Database, key: DigestKey | None) -> None:
        self._database, self._key = database, key
        # What the store failed to take, by conversation. To forget an untrusted text would let calls through.
        self._unsaved: dict[str, tuple[Entry, ...]] = {}

    def words(self, conversation: str) -> list[str]:
        """The user's first and latest messages, oldest first."""
        return [said.text for said in self.recall(conversation, (), words=True).said]

    def recall(self, conversation: str, keys: Collection[str], *, words: bool = False) -> Recalled:
        """The work depends on the keys alone, however long the conversation is."""
        marks, said = self._stored(conversation, keys, words=words)
        for turn, entry in enumerate(self._unsaved.get(conversation, ()), _AFTER_ALL):
            for key in entry.marks.keys() & keys:
                mark = marks.get(key) or Mark(entry.marks[key], 0, turn, turn)
                marks[key] = mark._replace(times=mark.times + 1, last=turn)
            marks |= {key: Mark(entry.notes[key], 1, turn, turn) for key in entry.notes.keys() & keys}
        return Recalled(marks, said)

    def _stored(self, conversation: str, keys: Collection[str], *, words: bool) -> Recalled:
        with self._database.reading(_WHAT) as view:
            if not view or not (row := _live(view, conversation)):
                return Recalled({})
            digest = self._digester(row, keep=False)
            named, marks = {digest(key): key for key in keys}, {}
            for start in range(0, len(digests := list(named)), _A_STATEMENT):
                found = "SELECT * FROM guardrail_marks WHERE conversation = :number AND digest IN :digests"
                for one in view.rows(found, number=row["number"], digests=digests[start : start + _A_STATEMENT]):
                    marks[named[one["digest"]]] = Mark(one["note"], one["times"], one["turn"], one["last"])
            return Recalled(marks, _said(view, row["number"]) if words else ())

    def keep(self, conversation: str, *entries: Entry) -> None:
        """The user's words reach the disk at once, and marks with the next decision."""
        entries = (*self._unsaved.pop(conversation, ()), *entries)
        try:
            self._write(conversation, entries)
        except StoreError:
            # Whoever adds a message is told, and can add it again.
            self._unsaved[conversation] = (*self._unsaved.get(conversation, ()), *(e for e in entries if not e.said))[
                :_MOST_UNSAVED
            ]
            raise

    def _write(self, conversation: str, entries: tuple[Entry, ...]) -> None:
        with self._database.writing(_WHAT, durable=any(entry.said for entry in entries)) as transaction:
            row, expires = _live(transaction, conversation) or _begin(transaction, conversation), _expiry(transaction)
            number, turn, digest = row["number"], row["turn"], self._digester(row, keep=True)
            for entry in entries:
                marked = "SELECT 1 FROM guardrail_marks WHERE conversation = :number AND digest = :digest"
                if entry.once and transaction.value(marked, number=number, digest=digest(entry.once)):
                    continue
                turn += 1
                notes = {**entry.marks, entry.once: ""} if entry.once else entry.marks
                shared = {"conversation": number, "turn": turn, "last": turn}
                for some, conflict in ((notes, _AGAIN), (entry.notes, f"{_AGAIN}, note = excluded.note")):
                    if rows := [{**shared, "digest": digest(key), "note": note} for key, note in some.items()]:
                        transaction.insert("guardrail_marks", *rows, conflict=conflict)
                if entry.said:
                    said = {"said": entry.said.text, "answering": entry.said.answering, "expires": expires}
                    transaction.insert(
                        "guardrail_words", {"conversation": number, "turn": turn, "lasting": entry.lasting, **said}
                    )
                    _sweep(transaction)
            change = "UPDATE guardrail_conversations SET turn = :turn, expires = :expires WHERE id = :id"
            transaction.run(change, turn=turn, expires=expires, id=row["id"])

    def belongs_to(self, conversation: str, owner: str, *, claim: bool) -> bool:
        """Whether it is that caller's or nobody's. With `claim`, nobody's becomes theirs."""
        with self._database.reading(_WHAT) as view:
            present = ((view and _live(view, conversation)) or {}).get("owner")
        if present is None and claim:
            with self._database.writing(_WHAT, durable=False) as transaction:
                row = _live(transaction, conversation) or _begin(transaction, conversation)
                present = row["owner"] or owner
                change = "UPDATE guardrail_conversations SET owner = :owner WHERE id = :id"
                transaction.run(change, owner=present, id=row["id"])
        return present in (None, owner)

    def prune(self, before: datetime) -> None:
        """Delete the conversations that have not changed since then, and all that has expired."""
        more = True
        while more:
            with self._database.writing(_WHAT) as transaction:
                idle = "UPDATE guardrail_conversations SET expires = '' WHERE expires < :then"
                transaction.run(idle, then=stamp(before + KEPT_FOR))
                more = _sweep(transaction)

    def _digester(self, row: Row, *, keep: bool) -> Callable[[str], int]:
        key = bytes.fromhex(self._key.sign(row["salt"], keep=keep) if self._key else row["salt"])
        keyed = hashlib.blake2b(key=key, digest_size=8)

        def digest(text: str) -> int:
            (one := keyed.copy()).update(veiled(text).encode())
            return int.from_bytes(one.digest(), signed=True)

        return digest


def veiled(key: str) -> str:
    """Stands for a mark's key, where the store is another machine's. No key begins so by itself."""
    if key.startswith("#"):
        return key
    return "#" + hashlib.blake2b(key.encode(errors="surrogatepass"), digest_size=16).hexdigest()


def _name(conversation: str) -> str:
    """A host may use a session's token as the id."""
    return hashlib.sha256(conversation.encode(errors="surrogatepass")).hexdigest()


def _expiry(transaction: Transaction) -> str:
    return stamp(transaction.now + KEPT_FOR)


def _live(transaction: Transaction, conversation: str) -> Row | None:
    if transaction.version < 3:
        return None
    return transaction.row(_LIVE, id=_name(conversation), now=stamp(transaction.now))


def _said(view: Transaction, number: int) -> tuple[Said, ...]:
    return tuple(
        Said(row["said"], row["answering"]) for row in view.rows(_RECALLED, number=number, now=stamp(view.now))
    )


def _begin(transaction: Transaction, conversation: str) -> Row:
    name = _name(conversation)
    _delete(transaction, transaction.rows("SELECT * FROM guardrail_conversations WHERE id = :id", id=name))
    _sweep(transaction)
    row = {"id": name, "number": int.from_bytes(os.urandom(8), signed=True), "salt": os.urandom(32).hex(), "turn": 0}
    transaction.insert("guardrail_conversations", row := row | {"owner": None, "expires": _expiry(transaction)})
    return row


def _sweep(transaction: Transaction) -> bool:
    """Delete the words that have expired, and a few such conversations. Say whether more may be left."""
    now = stamp(transaction.now)
    transaction.run("DELETE FROM guardrail_words WHERE expires <= :now", now=now)
    ended = transaction.rows(f"SELECT * FROM guardrail_conversations WHERE expires <= :now LIMIT {_SWEPT}", now=now)
    _delete(transaction, ended)
    return len(ended) == _SWEPT


def _delete(transaction: Transaction, conversations: list[Row]) -> None:
    for row in conversations:
        for table in ("guardrail_marks", "guardrail_words"):
            transaction.run(f"DELETE FROM {table} WHERE conversation = :number", number=row["number"])
        transaction.run("DELETE FROM guardrail_conversations WHERE id = :id", id=row["id"])
