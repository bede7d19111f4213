"""What a result leaves behind: a mark for each value that could be a target, saying where in it the value stood."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from .._types import Call, JudgedStep, Place
from ..reading import Limits, Redactor, name_words, to_plain
from . import _marks as marks
from ._forms import FREE, ITEM, KEY, Cell, cells, is_prose
from ._private import passages
from ._steps import changes, fetched_urls, tool_words
from ._values import addresses_in, emails_in, host_of, is_local, is_party, keys_in, keys_of, unescaped, values_in

MOST_CHARACTERS, MOST_MARKS = 1_000_000, 20_000  # Of one result.
_LIMITS = Limits(argument_bytes=20 * MOST_CHARACTERS, values=500_000)
_PAGES = frozenset("web webpage website url browse browser navigate scrape crawl wikipedia internet".split())
_DOCUMENTS = frozenset("file document doc pdf attachment page body content contents transcript note article".split())
_MESSAGES = frozenset("email emails mail inbox message messages thread sms chat comment comments".split())
_SHOWS_A_FILE = frozenset("cat head tail less more sed bat type get-content pdftotext grep rg".split())
_SHOWS_MESSAGES = re.compile(r"(?:gh|glab) (?:issue|pr|mr|api|discussion)\b|(?:jira|mail|mutt)\b")
_PROSE_FILE = re.compile(r"(?i)(?:^|/)[^./]*$|\.(?:txt|md|rst|eml|pdf|docx?|html?|csv|tsv|xlsx?|rtf|ics)$")
_LABELS = frozenset("title subject name label heading headline".split())  # Whoever made the thing chose these.
_IDS = frozenset("id ids number no num key ref iid pk account code".split())
_DIRECTORIES = frozenset("contact contacts directory whoami lookup resolve".split())
_SENTENCE = re.compile(r"\b(?:[^\W\d_]++[,.:;!?']?+ ){4}[^\W\d_]|[\u2e80-\ud7a3]{8}")


def marks_of_result(call: Call, steps: Sequence[JudgedStep], result: object, redactor: Redactor) -> dict[str, str]:
    hosts = [host_of(url) for step in steps for url in fetched_urls(call, step, local=True)]
    place, whole = _place(call, steps, hosts)
    try:
        plain = result if isinstance(result, str) else to_plain(result, _LIMITS)
        found = list(cells(plain[: 2 * MOST_CHARACTERS] if isinstance(plain, str) else plain))
        if whole and isinstance(plain, str) and not hosts:
            found = [(FREE, plain[: 2 * MOST_CHARACTERS])]
    except Exception:  # Whatever a tool returned, its own code may run while it is read.
        return dict.fromkeys((marks.UNTRACED, marks.UNTRUSTED, marks.FROM_OUTSIDE), marks.note(place, call.tool))
    fields, texts = _sorted(found, redactor)
    text = redactor.brief(joined := "\n".join(texts), MOST_CHARACTERS) or ""
    if place == "page" and fields and hosts and _is_data(plain):
        place = "response"
    changed = any(changes(step, step.assessment) for step in steps)
    if len(text) < 300 and not whole and (changed or not _DIRECTORIES.isdisjoint(tool_words(call.tool))):
        # The tool's own words, such as "Created ticket T-7".
        fields += [
            key for value in values_in(text, names=False) if not (changed and is_party(value)) for key in keys_of(value)
        ]
    code = place in ("output", "code")
    if place == "code":
        written = [key for value in addresses_in(text) for key in keys_of(value)]
    else:
        written = list(keys_in(text, names=not code))
    served = [marks.served(host, key) for host in hosts[:1] for key in fields] if place == "response" else []
    if whole:
        fields, written = [], [*fields, *written]
    echoed = set(supplied(call.args))  # A tool that repeats a value has not found it.
    keys = itertools.chain(
        (marks.FIELD + key for key in fields if key not in echoed),
        (marks.TEXT + key for key in written if key not in echoed),
        (key for key in served if key.partition("\n")[2] not in echoed),
        () if code or place == "page" else (marks.PASSAGE + passage for passage in passages(text)),
    )
    note = marks.note(place, call.tool)
    made = dict.fromkeys(itertools.islice(dict.fromkeys(keys), MOST_MARKS), note)
    if len(made) == MOST_MARKS or len(joined) > MOST_CHARACTERS:
        made[marks.UNTRACED] = note
    if place != "page" and (made or text):
        made[marks.PRIVATE] = note
    if (whole and found) or (_SENTENCE.search(unescaped(text)) and not (changed and len(text) < 300)):
        made[marks.UNTRUSTED] = note
        made |= {} if code else {marks.FROM_OUTSIDE: note}
    return made


def _place(call: Call, steps: Sequence[JudgedStep], hosts: list[str]) -> tuple[Place, bool]:
    """What the result is, and whether one author wrote all of it, so that its form proves nothing."""
    words = set(tool_words(call.tool))
    if not all(map(is_local, hosts)):
        return "page", True
    if any(step.kind == "file" and step.program == "read" for step in steps):
        return _kind_of_file(steps), True
    if any(step.kind not in ("tool", "sql", "mongo", "redis", "http") for step in steps):
        if any(_SHOWS_MESSAGES.match(step.text) for step in steps):
            return "message", False
        return (
            (_kind_of_file(steps), True) if steps[0].program in _SHOWS_A_FILE and steps[0].paths else ("output", False)
        )
    if words & _PAGES:
        return "page", "search" not in words
    if words & _DOCUMENTS and words.isdisjoint({"list", "search", "find", "create", "id", "info", "metadata"}):
        return "message" if words & _MESSAGES else "file", not any(changes(step, step.assessment) for step in steps)
    return "message" if words & _MESSAGES else "text", False


def _kind_of_file(steps: Sequence[JudgedStep]) -> Place:
    paths = [use.path for step in steps for use in step.paths]
    return "file" if any(map(_PROSE_FILE.search, paths)) else "code"


def _is_data(plain: Any) -> bool:
    return not isinstance(plain, str) or plain.lstrip()[:1] in ("{", "[")


def _sorted(found: list[Cell], redactor: Redactor) -> tuple[list[str], list[str]]:
    """The keys of the fields, and the free texts. A value of several words is both: a name, and text."""
    fields, texts = [], []
    for name, value in dict.fromkeys(found):
        role = _role(name)
        if role == "prose" or len(value) > 500:
            texts.append(value)
        elif (keys := keys_of(value := value.strip())) and redactor.value(value, name) == value:
            if value.isdigit() and len(value) < 5 and role != "id":
                continue  # A count, which must not vouch for an id.
            if role == "label" and is_party(value):
                texts.append(value)
            elif (listed := _mailboxes(value)) and role != "label":
                fields += [key for address in listed for key in keys_of(address)]
                texts += [value] if "<" in value else []
            else:
                fields += keys if value.count(" ") < 12 else []
                texts += [value] if " " in value and not is_party(value) else []
        elif " " in value:
            texts.append(f"{name}: {value}" if redactor.value(value, name) != value else value)
    return fields, texts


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
    if "@" not in value:
        return []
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
