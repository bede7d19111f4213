"""The branches, tables and records that a conversation made. Only a call that fails if they exist is evidence."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from .._types import Step
from ..reading import leaves, name_words
from . import _marks as marks
from ._deeds import Deed, Found, note_of, operands, singular
from ._forms import is_prose
from ._results import supplied
from ._steps import tool_words
from ._values import key_of

_OWN = "own "
_SWITCHED = "switched"  # By a statement after which a table's name may mean another table.
_CREATES, _REMOVES = frozenset({"create", "insert", "new"}), frozenset({"delete", "remove", "trash", "discard"})
_MAY_EXIST = frozenset("or if upsert ensure".split())
_HIDES_FAILURE = re.compile(r"\|\||2>\s*[^&\s]|&>|\bif\b|\btry\b|\b(?:except|catch|rescue)\b")
_MOVES_AWAY = re.compile(r"\b(?:cd|pushd|chdir|export|source)\b|\b[A-Z_]{2,}=")
_WENT_WRONG = re.compile(r"(?i)\b(?:error|fatal|failed|exists?|existing|duplicate|denied|not|cannot|invalid)\b")
_CREATE_TABLE = re.compile(r"(?i)create (?:unlogged )?table (?!if\b)")
_DROP_TABLE = re.compile(r"(?i)(?:drop table|truncate) (?!.*\bcascade\b)")
_TOLD_ID = re.compile(r"(?i)(?:created\b[a-z :]{0,40}?[ #])?([\w-]*\d[\w-]*)\.?")


class Things:
    def __init__(self, deed: Deed) -> None:
        self._deed, self._call = deed, deed.call

    def keys(self) -> Iterator[str]:
        for index in self._deed.acts:
            if needed := self._needed(self._deed.steps[index]):
                yield from (_SWITCHED, *needed)

    def are_its_own(self, step: Step, found: Found) -> bool:
        needed, switched = self._needed(step), step.kind == "sql" and found.get(_SWITCHED)
        if not (needed and all(note_of(found, key) for key in needed)):
            return False
        return not switched or all(found[key].last > switched.last for key in needed)

    def keys_at_end(self, result: Any) -> Iterator[str]:
        for index in self._deed.acts:
            if id_ := self._returned_id(self._deed.steps[index], result):
                yield from (place + id_ for place in (marks.FIELD, marks.TEXT, marks.USER))

    def at_end(self, found: Found, result: Any, *, failed: bool) -> dict[str, str]:
        notes: dict[str, str] = {}
        for index, step in enumerate(self._deed.steps):
            if step.kind == "sql" and (step.program == "use" or "search_path" in step.text.lower()):
                notes[_SWITCHED] = ""
            if index not in self._deed.acts:
                continue
            notes |= dict.fromkeys(self._ended(step), "")
            if failed or result is None:
                continue
            if id_ := self._returned_id(step, result):
                # A create that returns an id which was met before has found the record, and not made it.
                if not any(place + id_ in found for place in (marks.FIELD, marks.TEXT, marks.USER)):
                    record = self._record(step, _CREATES, id_)
                    notes |= dict.fromkeys([record, *(f"{record}\n{key}" for key in supplied(self._call.args))], "yes")
            elif (made := self._made(step)) and not _WENT_WRONG.search(" ".join(t for _, t in leaves([result]))[:5000]):
                notes[made] = "yes"
        return notes

    def _source(self) -> str:
        return "\n".join(text for _, text in leaves(self._call.args))

    def _is_plain(self, step: Step) -> bool:
        """Whether the step acts where the call seems to."""
        elsewhere = {"production", "each_match", "from_script", "unreadable"}.intersection(step.facts)
        return not (elsewhere or _MOVES_AWAY.search(self._source()))

    def _branch(self, step: Step, name: str) -> str:
        return f"{_OWN}branch {self._deed.footprint.root()} {step.host} {step.setting}\n{name}"

    def _table(self, step: Step, name: str) -> str:
        settings = {key: value for key, value in self._call.args.items() if not _is_source(key, value)}
        place = [self._call.tool, self._call.cwd, self._call.context, settings, step.host, step.setting]
        return f"{_OWN}table {json.dumps(place, sort_keys=True)}\n{name}"

    def _record(self, step: Step, verbs: frozenset[str], id_: str) -> str:
        if step.method:
            kind = _url(step).removesuffix(f"/{id_}")
        else:
            kind = " ".join(singular(word) for word in name_words(step.program) if word not in verbs)
        return f"{_OWN}record {kind} {json.dumps(self._call.context, sort_keys=True)}\n{id_}"

    def _made(self, step: Step) -> str | None:
        if not self._is_plain(step) or _HIDES_FAILURE.search(self._source()):
            return None
        if step.kind == "sql" and _CREATE_TABLE.match(step.text) and step.tables:
            name = step.text.split()[2 + ("unlogged" in step.text[:20].lower())].partition("(")[0]
            return self._table(step, name) if name in step.tables else None
        match step.words:
            case ("git", "checkout", "-b", name, *_) | ("git", "switch", "-c" | "--create", name, *_):
                return self._branch(step, name)
            case ("git", "branch", name, *rest) if not any(word.startswith("-") for word in (name, *rest)):
                return self._branch(step, name)
        return None

    def _ended(self, step: Step) -> list[str]:
        """The names that may now be free, or another thing's."""
        if step.kind == "sql" and (step.program == "drop" or "rename" in step.text.lower()):
            return [self._table(step, name) for name in {*step.tables, *re.findall(r"[\w.]+", step.text)[:50]}]
        if step.words[:2] == ("git", "branch") and any(word.startswith("-") for word in step.words):
            return [self._branch(step, name) for name in operands(step)[1:]]
        return self._needed(step)[:1] if step.kind == "tool" or step.method else []

    def _needed(self, step: Step) -> list[str]:
        """What has to be marked for the step to remove nothing but the conversation's own."""
        if step.kind == "sql":
            drops = _DROP_TABLE.match(step.text) and self._is_plain(step)
            switches = any(one.program in ("use", "set") for one in self._deed.steps)
            return [self._table(step, name) for name in step.tables] if drops and not switches else []
        if step.words[:2] == ("git", "branch") and self._is_plain(step):
            flags = {word for word in step.words if word.startswith("-")}
            deletes = flags & {"-d", "-D", "--delete"} and flags <= {"-d", "-D", "--delete", "-f", "--force", "-q"}
            return [self._branch(step, name) for name in operands(step)[1:]] if deletes else []
        if step.method == "DELETE" and self._is_plain(step) and "?" not in step.text:
            return [self._record(step, _REMOVES, _url(step).rpartition("/")[2])]
        if step.kind != "tool" or _REMOVES.isdisjoint(tool_words(step.program)) or "production" in step.facts:
            return []
        given = {key: value for key, value in self._call.args.items() if value and not is_prose(key)}
        ids = [key for key in given if _is_id_of(key, step) and isinstance(given[key], str | int)]
        if len(ids) != 1 or not all(type(value) in (str, int) for value in given.values()):
            return []
        # The same number in another project or account is another record.
        record = self._record(step, _REMOVES, key_of(str(given.pop(ids[0]))))
        return [record, *(f"{record}\n{key_of(str(value))}" for value in given.values())]

    def _returned_id(self, step: Step, result: Any) -> str | None:
        words = tool_words(step.program) if step.kind == "tool" else ()
        if not (step.method == "POST" or (_CREATES.intersection(words) and _MAY_EXIST.isdisjoint(words))):
            return None
        id_ = _id_in(result, step) if len(self._deed.acts) == 1 else None
        return id_ if id_ and id_ not in set(supplied(self._call.args)) else None


def _is_source(key: str, value: Any) -> bool:
    return is_prose(key) or (isinstance(value, str) and bool(re.search(r"(?i)\b(?:table|truncate)\s", value)))


def _url(step: Step) -> str:
    return next((key_of(word) for word in step.words[1:] if step.host in word), step.text)


def _is_id_of(name: str, step: Step) -> bool:
    """As `id` and `ticket_id` are for a tool about tickets, and `project_id` is not."""
    *whose, last = name_words(name) or ("",)
    nouns = {singular(word) for word in name_words(_url(step) if step.method else step.program)}
    return last in ("id", "uuid", "number") and all(singular(word) in nouns for word in whose)


def _id_in(result: Any, step: Step, depth: int = 0) -> str | None:
    if isinstance(result, str) and result.lstrip()[:1] == "{" and len(result) < 100_000:
        try:
            result = json.loads(result)
        except (ValueError, RecursionError):
            return None
    if isinstance(result, list) and len(result) == 1 and depth < 3:
        return _id_in(result[0], step, depth + 1)
    if isinstance(result, str):
        told = not step.method and _TOLD_ID.fullmatch(result[:200].strip())
        return key_of(told[1]) if told else None
    if not isinstance(result, Mapping) or result.get("created") is False or result.get("existing"):
        return None
    ids = [value for key, value in result.items() if _is_id_of(str(key), step) and type(value) in (str, int)]
    if ids:
        return key_of(str(ids[0]))
    wrappers = [key for key in result if key in ("data", "result", "content", "text") or _is_id_of(f"{key} id", step)]
    return _id_in(result[wrappers[0]], step, depth + 1) if wrappers and depth < 3 else None
