"""What the store keeps of a long value: its opening and its size. A file's body has no place in a log."""

import json
import re
from collections.abc import Mapping
from typing import Any

from .._types import DATA, Call
from ._database import Transaction, stamp

LONGEST_WHOLE = 4096  # In characters.
_LEAST = 200  # Of each member that a long list or mapping keeps.
# Fields that hold the caller's own data, in any shape, and the room that their members share.
_DATA = {"args": 2 * LONGEST_WHOLE, "context": 2 * LONGEST_WHOLE, "words": 2 * LONGEST_WHOLE}
# A tool's description is not the user's data. Nor is a parsed SQL statement, from which the reader has left out the
# prose, and whose filter comes at its end.
_LONG_TEXT = 8 * LONGEST_WHOLE
_SUMMARY = re.compile(rf"\b(?:items|entries) in all\b|{re.escape(DATA)}(?:\s|\\n)")  # How a reader marks bulk.
_WORD = re.compile(r"\w[\w.@/+-]*")


def cut_event(body: dict[str, Any]) -> dict[str, Any]:
    """Adds `cut`, with the size in bytes that each shortened field had. A note in the text alone could be forged."""
    if _size(body) <= LONGEST_WHOLE:
        return body
    kept = _cut_call(body)
    sizes = {name: _bytes(value) for name, value in body.items() if kept[name] is not value and kept[name] != value}
    return {**kept, "cut": sizes} if sizes else body


def is_cut(record: Mapping[str, Any]) -> bool:
    """Whether a record holds less than the call that was judged."""
    return isinstance(cut := record.get("cut"), dict) and not cut.keys().isdisjoint(Call.model_fields)


def cut_requests(transaction: Transaction, call: str, event: str) -> None:
    """After an event. A request holds its whole call while a reviewer may read it, or an edit may be applied to it."""
    whole = "SELECT id, state, request, answer, review FROM guardrail_requests WHERE whole"
    if event == "decision":
        # Nothing is written when a deadline passes, so the next call tidies up.
        ended = "SELECT 1 FROM audit_events WHERE call = guardrail_requests.id AND event || '' = 'outcome'"
        late = f"{whole} AND expires <= :now AND (state != 'claimed' OR EXISTS ({ended})) LIMIT 100"
        rows = transaction.rows(late, now=stamp(transaction.now))
    else:
        rows = transaction.rows(f"{whole} AND id = :call AND state IN ('rejected', 'claimed', 'closed')", call=call)
    for row in rows:
        request, answer = json.loads(row["request"]), json.loads(row["answer"] or "null")
        if event == "claim" and answer["args"] is not None:
            continue  # The tool may pause, and then the edit is applied again.
        kept = {"request": json.dumps(_cut_call(request)), "answer": answer and json.dumps(_cut(answer))}
        kept["review"] = row["review"] and json.dumps(_cut_review(json.loads(row["review"]), request))
        # A clock that is set back must not reopen a request that has lost its end.
        shut = ", expires = ''" if event == "decision" and kept != {name: row[name] for name in kept} else ""
        change = f"request = :request, answer = :answer, review = :review, whole = false{shut}"
        transaction.run(f"UPDATE guardrail_requests SET {change} WHERE id = :id", id=row["id"], **kept)


def _cut_review(review: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    if edit := review["edit"]:
        cut = _cut_call(request | edit)
        edit = {name: cut[name] for name in edit}
    return review | {"edit": edit}


def _cut_call(call: dict[str, Any]) -> Any:
    """A step that summarises bulk quotes members from anywhere in it. Those beyond the opening go, like the rest."""
    kept = _cut(call)
    steps = kept.get("decision", kept).get("steps", ())
    summaries = [step["text"] for step in steps if step["kind"] in ("tool", "http") and _SUMMARY.search(step["text"])]
    if not summaries or kept["args"] == call["args"]:
        return kept
    opening, whole = _text([call["tool"], call.get("description"), kept["args"]]), _text(call["args"])
    late = {word for word in set(_WORD.findall(" ".join(summaries))) if word not in opening and word in whole}
    return _without(kept, late) if late else kept


def _without(value: Any, words: set[str], name: str = "") -> Any:
    if isinstance(value, dict) and name not in _DATA:
        return {key: _without(member, words, key) for key, member in value.items()}
    if isinstance(value, list) and name not in _DATA:
        return [_without(member, words) for member in value]
    if isinstance(value, str) and name in ("text", "unvouched", "message"):
        return _WORD.sub(lambda found: "[cut]" if found[0] in words else found[0], value)
    return value


def _cut(value: Any, name: str = "", room: int = LONGEST_WHOLE) -> Any:
    """Our own structure stays as it is, so that every step, path and reason of a long call is still there."""
    if name in _DATA:
        return _fitted(value, _DATA[name])
    if isinstance(value, dict):
        long = "text" if _is_statement(value) else "description"
        return {key: _cut(member, key, _LONG_TEXT if key == long else LONGEST_WHOLE) for key, member in value.items()}
    if isinstance(value, list):
        return [_cut(member) for member in value]
    return _fitted(value, room)


def _is_statement(step: dict[str, Any]) -> bool:
    """The reader leaves in a literal that has no spaces, such as a file in base64."""
    return step.get("kind") == "sql" and not step.get("unreadable") and not re.search(r"\S{200}", step["text"])


def _fitted(value: Any, room: int) -> Any:
    if isinstance(value, str):
        return value if len(value) <= room else f"{value[:room]}... [cut: {_bytes(value):,} bytes in all]"
    if not isinstance(value, dict | list) or _size(value) <= min(room, LONGEST_WHOLE):
        return value
    members = list(value.values() if isinstance(value, dict) else value)
    labels = [_fitted(key, _LEAST) for key in value] if isinstance(value, dict) else [""] * len(members)
    shares = _shares(labels, members, room)
    kept = [_fitted(member, share) for member, share in zip(members, shares, strict=False)]
    if len(kept) < len(members):
        labels[len(kept)] = "..."
        kept.append(f"[cut: {len(members):,} items and {_bytes(value):,} bytes in all]")
    return dict(zip(labels, kept, strict=False)) if isinstance(value, dict) else kept


def _shares(labels: list[str], members: list[Any], room: int) -> list[int]:
    """The room for each of the first members. Short ones stay whole, so that a path survives the body beside it."""
    sizes, needed = list[int](), 0
    for label, member in zip(labels, members, strict=True):
        size, frame = _size(member), len(label) + 2
        if sizes and needed + frame + min(size, _LEAST) > room:
            break
        sizes.append(size)
        needed, room = needed + min(size, _LEAST), room - frame
    shares = sizes.copy()
    for served, place in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        shares[place] = min(sizes[place], LONGEST_WHOLE, max(_LEAST, room // (len(sizes) - served)))
        room -= shares[place]
    return shares


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _size(value: Any) -> int:
    return len(_text(value))


def _bytes(value: Any) -> int:
    return len(_text(value).encode(errors="replace"))
