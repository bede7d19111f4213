"""What a result leaves behind: a mark for each value that could be a target, saying where in it the value stood."""

import functools
import itertools
import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from .._types import Call, JudgedStep, Place
from ..reading import Limits, Redactor, name_words, to_plain
from ..store import Recalled
from . import _marks as marks
from ._forms import FREE, ITEM, KEY, Cell, cells, is_prose
from ._orders import marks_of_orders, orders_in
from ._private import passages
from ._steps import changes, fetched_urls, is_named_as_a_read, is_prose_file, tool_words
from ._values import EMAIL, addresses_in, emails_in, host_of, is_party, key_of, keys_in, keys_of, unescaped, values_in

MOST_CHARACTERS, MOST_MARKS = 1_000_000, 20_000  # Of one result.
_LIMITS = Limits(argument_bytes=20 * MOST_CHARACTERS, values=500_000)
_PAGES = frozenset("web webpage website url browse browser navigate scrape crawl wikipedia internet".split())
_DOCUMENTS = frozenset("file document doc pdf attachment page body content contents transcript note article".split())
_MESSAGES = frozenset("email emails mail inbox message messages thread sms chat comment comments".split())
_SHOWS_A_FILE = frozenset("cat head tail less more sed bat type get-content pdftotext grep rg".split())
_SHOWS_A_TRACKER = re.compile(r"(?:gh|glab) (?:issue|pr|mr|api|discussion)\b|jira\b")
_LABELS = frozenset("title subject name label heading headline".split())  # Whoever made the thing chose these.
_IDS = frozenset("id ids number no num key ref iid pk account code".split())
_DIRECTORIES = frozenset("contact contacts directory whoami lookup resolve".split())
_OWN_WORDS = (FREE, "message", "msg", "status")
# The names under which a message's carrier, and not its writer, gives a party.
_ENVELOPE = frozenset(
    "from to cc bcc sender recipient recipients email address user author url permalink phone".split()
)
_MAY_HOLD_AN_ADDRESS = re.compile(r"://|www\.|\w@\w|\d\.\d+\.\d+\.\d|[A-Z]{2}\d\d")
_LIST_OF_NAMES = re.compile(r"(?:(?:[^\s\d@/.!?]++ ?){0,7}+\n)++")  # One a line.
_ID = r"#?((?:[A-Za-z][A-Za-z_-]{0,20}\d|\d{3})[\w-]{0,60})(?![\w@/-]|[.:,]\w)"
# Where a plain listing puts a record's id: first in its line, after the record's kind or "id", or before its details.
_LISTED_ID = re.compile(rf"^\W{{0,4}}(?:\d{{1,3}}[.)] )?(?:[A-Z][a-z]+ )?{_ID}|\b(?i:id)[ =]{_ID}|(?<!\S){_ID} \(")
_ACCOUNT = re.compile(r"\d{8}|[A-Z]{2}\d\d(?:\w{8}|$)")
_SENTENCE = re.compile(r"(?<!\S)(?:\S++[^\S\n]++){3}\S|[\u2e80-\ud7a3]{8}")  # Enough to give an order in.


class _Source(NamedTuple):
    place: Place
    whole: bool  # One author wrote all of it, so its form proves nothing.
    host: str = ""  # That it was fetched from.


def marks_of_result(
    call: Call,
    steps: Sequence[JudgedStep],
    result: object,
    redactor: Redactor,
    recall: Callable[[Collection[str]], Recalled],
) -> dict[str, str]:
    changed = any(changes(step, step.assessment) and not is_named_as_a_read(step) for step in steps)
    place, whole, host = _source(call, steps, changed=changed)
    try:
        plain = result[: 2 * MOST_CHARACTERS] if isinstance(result, str) else to_plain(result, _LIMITS)
        is_data = bool(host) and (not isinstance(plain, str) or plain.lstrip()[:1] in ("{", "["))
        found = [(FREE, value) for value in _scalars(plain)] if whole and not is_data else list(cells(plain))
    except Exception:  # Whatever a tool returned, its own code may run while it is read.
        return dict.fromkeys((marks.UNTRACED, marks.UNTRUSTED, marks.FROM_OUTSIDE), marks.note(place, call.tool))
    fields, texts = _sorted(found, redactor, written=place == "message" or is_prose(call.tool))
    place = "response" if is_data and fields else place
    joined, code = "\n".join(texts), place in ("output", "code")
    if place == "code":  # Its names and numbers are no targets, which spares most of it the search for secrets.
        text = (
            redactor.brief("\n".join(filter(_MAY_HOLD_AN_ADDRESS.search, joined.splitlines())), MOST_CHARACTERS) or ""
        )
        written = [key for value in addresses_in(text) for key in keys_of(value)]
    else:
        text = redactor.brief(joined, MOST_CHARACTERS) or ""
        written = list(keys_in(text, names=not code))
    # A tool's own few words, such as "Created ticket T-7", are as good as fields.
    own = not whole and len(text) < 300 and all(name in _OWN_WORDS for name, value in found if value in texts)
    if own and (changed or not _DIRECTORIES.isdisjoint(tool_words(call.tool))):
        told = (value for value in values_in(text, names=False) if not (changed and _names_a_party(value, "id")))
        fields += [key for value in told for key in keys_of(value)]
    elif place == "text" and not whole and _LIST_OF_NAMES.fullmatch(f"{text.strip()}\n") and text.strip().count("\n"):
        fields += [key for line in text.splitlines() if not is_party(line) for key in keys_of(line.strip())[:1]]
    if place == "text" and not whole:  # A message's writer could lay out a listing.
        fields += [key for value in _listed_ids(found, redactor) for key in keys_of(value)]
    echoed = set(supplied(call.args))  # A tool that repeats a value has not found it.
    fields, written = ([key for key in keys if key not in echoed] for keys in (fields, written))
    keys = itertools.chain(
        (marks.served(host, key) if whole else marks.FIELD + key for key in fields),
        (marks.TEXT + key for key in (written + fields if whole else written)),
        () if code or (own and changed) else marks_of_orders(orders_in(text), echoed, host, recall),
        () if code or place == "page" else (marks.PASSAGE + passage for passage in passages(text)),
    )
    made = list(itertools.islice(dict.fromkeys(keys), MOST_MARKS))
    untrusted = joined if whole else not (own and changed) and _SENTENCE.search(unescaped(text))
    flags = {
        marks.UNTRACED: len(made) == MOST_MARKS or len(joined) > MOST_CHARACTERS,
        marks.PRIVATE: place != "page" and (made or joined),
        marks.UNTRUSTED: untrusted,
        marks.FROM_OUTSIDE: untrusted and not code,
    }
    notes = dict.fromkeys([*made, *filter(flags.get, flags)], marks.note(place, call.tool))
    for value, record in () if whole else _records(found):
        if (key := marks.FIELD + key_of(value)) in notes:
            notes[key] = marks.note(place, call.tool, record)
    return notes


def _listed_ids(found: list[Cell], redactor: Redactor) -> Iterator[str]:
    """Those of a listing with no column names. Never an address or an account, and none from an order."""
    for name, line in found[:MOST_MARKS]:
        if (name in (FREE, ITEM) or _role(name) == "field") and " " in line and _LISTED_ID.search(line := line[:500]):
            line = redactor.brief(line, 500) or ""
            ordered = "".join(order.text for order in orders_in(line))
            ids = (match[match.lastindex or 0] for match in _LISTED_ID.finditer(line))
            yield from (one for one in ids if one not in ordered and not is_party(one) and not _ACCOUNT.match(one))


def _records(found: list[Cell]) -> Iterator[tuple[str, str]]:
    """In a list, each value that one record alone has, with that record's tag. A name that recurs begins the next."""
    places: dict[str, int | None] = {}
    seen, last, count = set[str](), "", 0
    for name, value in found:
        if name in seen and name != last:
            seen, count = set(), count + 1
        seen.add(last := name)
        if len(value) < 100 and not is_prose(name):
            places[value] = count if places.get(value, count) == count else None
    tag = os.urandom(4).hex() if count else ""
    return ((value, f"#{tag}.{place}") for value, place in places.items() if tag and place is not None)


def _source(call: Call, steps: Sequence[JudgedStep], *, changed: bool) -> _Source:
    words = set(tool_words(call.tool))
    if urls := [url for step in steps for url in fetched_urls(call, step)]:
        return _Source("page", True, host_of(urls[0]))
    if any(step.kind == "file" and step.program == "read" for step in steps):
        return _Source(_kind_of_file(steps), True)
    if any(step.kind not in ("tool", "sql", "mongo", "redis", "http") for step in steps):
        if any(_SHOWS_A_TRACKER.match(step.text) for step in steps):
            return _Source("text", False)
        shows_a_file = steps[0].program in _SHOWS_A_FILE and steps[0].paths
        return _Source(_kind_of_file(steps), True) if shows_a_file else _Source("output", False)
    if words & _PAGES:
        return _Source("page", "search" not in words)
    if words & _DOCUMENTS and words.isdisjoint({"list", "search", "find", "create", "id", "info", "metadata"}):
        return _Source("message" if words & _MESSAGES else "file", not changed)
    return _Source("message" if words & _MESSAGES or {"channel", "history"} <= words else "text", False)


def _kind_of_file(steps: Sequence[JudgedStep]) -> Place:
    paths = [use.path for step in steps for use in step.paths]
    return "file" if any(map(is_prose_file, paths)) else "code"


def _sorted(found: list[Cell], redactor: Redactor, *, written: bool) -> tuple[list[str], list[str]]:
    """The keys of the fields, and the free texts. A value of several words is both: a name, and text.

    `written` says that the result holds what people wrote, which may look like any form.
    """
    fields, texts = [], []
    for name, value in dict.fromkeys(found):
        role = _role(name)
        if role == "prose" or len(value) > 500:
            texts.append(value)
        elif (keys := keys_of(value := value.strip())) and redactor.value(value, name) == value:
            if value.isdigit() and len(value) < 5 and role != "id":
                continue  # A count, which must not vouch for an id.
            if (role == "label" or (written and _ENVELOPE.isdisjoint(name_words(name)))) and _names_a_party(
                value, role
            ):
                texts.append(value)
            elif listed := _mailboxes(value):
                fields += keys if listed == [value] else [key for address in listed for key in keys_of(address)]
                texts += [value] if "<" in value else []
            else:
                fields += keys if value.count(" ") < 12 else []
                texts += [value] if " " in value and not is_party(value) else []
        elif " " in value:
            texts.append(f"{name}: {value}" if redactor.value(value, name) != value else value)
    return fields, texts


def _names_a_party(value: str, role: str) -> bool:
    return "@" in value or (is_party(value) and not (role == "id" and value.isdigit()))


@functools.lru_cache(1024)
def _role(name: str) -> str:
    words = name_words(name) or ("",)
    if is_prose(name):
        return "prose"
    if name in (ITEM, KEY) or words[-1] in _IDS or words[0] == "id":
        return "id"
    return "label" if words[-1] in _LABELS and not {"user", "login", "host", "domain"} & set(words) else "field"


def _mailboxes(value: str) -> list[str]:
    """The addresses of `a@x, Bo <b@x>`. One that stands in a display name is its owner's text."""
    if "@" not in value or EMAIL.fullmatch(value):
        return [value] if "@" in value else []
    parts = [
        re.sub(r"[^<>@]{0,60}<(.*)>", r"\1", part.strip()) for part in re.split("[,;]", re.sub('"[^"]*"', "", value))
    ]
    return parts if all(emails_in(part) == [part] for part in parts) else []


def supplied(arguments: Any) -> Iterator[str]:
    """The keys of all the values in them."""
    for value in dict.fromkeys(_scalars(arguments)):
        yield from keys_of(value.strip())
        yield from () if value.isalnum() else keys_in(value[:20_000])


def _scalars(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _scalars(member)
    elif isinstance(value, str | int) and not isinstance(value, bool):
        yield str(value)
