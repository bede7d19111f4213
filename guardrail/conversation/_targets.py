"""Who or what a step is aimed at."""

import functools
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from .._types import DATA, Assessment, Call, Step, TargetKind
from ..reading import COMMAND_KINDS, REDACTED, is_prose_tool, leaves, name_words
from ._forms import is_prose
from ._steps import fetched_urls, is_dangerous, is_outward, is_prose_file, sends, tool_words
from ._values import IBAN, LINK, WALLET, emails_in, host_of, is_local, keys_of, links_in

# Which origins are in doubt. "outside" is free text that is neither source code nor a command's output.
# To open a link in a message may confirm or cancel something, so that is in doubt unless the user spoke of links.
Doubt = Literal["text", "outside", "nowhere", "nowhere after outside", "unasked link"]
_STRICT = frozenset[Doubt]({"text", "nowhere"})
_TEXT = frozenset[Doubt]({"text"})
_OUTSIDE = frozenset[Doubt]({"outside"})

_NAMES: dict[TargetKind, str] = {
    "recipient": "to with cc bcc recipient receiver payee beneficiary participant attendee invitee member assignee "
    "user username email phone mobile channel handle collaborator reviewer contact guest principal grantee",
    "account": "account acct iban wallet routing",
    "address": "address address1 street url uri host hostname endpoint webhook domain ip",
    "id": "id uuid guid arn iid sku order customer ticket invoice booking reservation subscription payment charge "
    "transaction issue event record task item product device instance card",
    "path": "path file filename filepath attachment dir directory folder",
    "name": "name source destination target repo repository branch bucket table project",
}
_KINDS = {word: kind for kind, words in _NAMES.items() for word in words.split()}
_NUMBERED = frozenset("number no num ref code key".split())  # With a thing before it, as in `order_number`.
# The caller makes these up, or they say how and not what.
_NO_TARGETS = frozenset(
    "idempotency correlation trace nonce dedup deduplication session page zip postal country currency language status "
    "area error exit line model timezone zone color sort version".split()
)
_CREATING = frozenset("create register new insert upsert put".split())
_GIVING = frozenset("assigned assign send reply forward pay transfer share shared".split())
_SOURCES = frozenset("config remote repo --registry --index-url --extra-index-url".split())  # Of code, and for pushes.
_WRITING = frozenset("create update write edit append push commit".split())
_CODED = re.compile(r"[A-Za-z]{1,10}[-_#]\w*\d\d\w*")  # As `ACC-204` is.
_ONESELF = frozenset("me self myself primary default none null".split())
_PHONE = re.compile(r"\+\d[\d ().-]{7,20}")
_SQL_ID = re.compile(r"(?i)\b(?:\w+_)?id\s*(?:=\s*('[^']*'|\d+)|in\s*\(([^()]*)\))")
_LONG_ID = re.compile(r"(?!v?\d+\.\d)(?=(?:\D*\d){3})[\w:/.-]{4,}")


class Aim(NamedTuple):
    kind: TargetKind
    value: str
    doubts: frozenset[Doubt]


def aims(call: Call, step: Step, answers: Assessment | None) -> list[Aim]:
    """Of a step that changes something."""
    outward = is_outward(step, answers)
    structured = step.kind == "tool" or (step.kind == "http" and _is_a_request(call, step))
    found = _of_arguments(call, step, outward=outward) if structured else _of_code(call, step, answers, outward=outward)
    chosen: dict[str, Aim] = {}
    for aim in found:
        if aim.kind == "id" and is_prose_tool(call):  # Of the host's own tasks and timers.
            continue
        if aim.value.lower() not in _ONESELF and (keys_of(aim.value) or REDACTED in aim.value or len(aim.value) > 40):
            chosen.setdefault(aim.value, aim)
    return list(chosen.values())


def _is_a_request(call: Call, step: Step) -> bool:
    """The call is the request itself, and not code that makes one."""
    return any(host_of(text) == step.host.removeprefix("www.") for _, text in leaves(call.args) if " " not in text)


def _of_arguments(call: Call, step: Step, *, outward: bool) -> Iterator[Aim]:
    words = tool_words(call.tool)
    for url in fetched_urls(call, step, local=True) if step.kind == "http" else ():
        yield from [] if is_local(host_of(url)) else [Aim("address", url, _STRICT)]
        path = url.partition("://")[2].partition("?")[0].split("/")[1:]
        yield from (Aim("id", part, _STRICT) for part in path if re.fullmatch(r"(?!v\d)[\w-]*\d[\w-]*", part))
    given = list(_arguments({k: v for k, v in call.args.items() if k != "headers" or step.kind != "http"}))
    # The body of a source file is full of links that nobody is sent to.
    is_source = any(_kind(name, words) == "path" and not is_prose_file(value) for name, value, _ in given)
    shows_links, grave = outward and (sends(step) or not is_source), sends(step) or not _WRITING.intersection(words)
    for name, value, nested in given:
        kind = _kind(name, words)
        if is_prose(name) or (kind is None and value.count(" ") > 3):
            yield from (Aim("link", link, _STRICT) for link in links_in(value) if shows_links and not _near(link))
        elif kind != "path" and (parties := list(_parties(value, kind))):
            yield from (Aim(kind, party, _STRICT if outward else _TEXT) for kind, party in parties if not _near(party))
        elif kind in ("recipient", "account"):
            named = (part.strip() for part in re.split("[,;]", value))
            yield from (Aim(kind, part, _STRICT if outward else _TEXT) for part in named)
        elif kind == "address":
            yield Aim(kind, value, _STRICT if outward else _TEXT)
        elif (
            kind == "id" and " " not in value.replace(", ", "") and (re.search(r"\d", value) or _is_opaque(name, value))
        ):
            # An agent numbers the items of its own plan.
            if outward or not (nested or len(value) < 3):
                yield from (Aim(kind, part.strip(), _STRICT) for part in value.split(","))
        elif kind and outward:
            yield Aim("path" if kind == "path" else "name", value, _OUTSIDE if grave else frozenset())
        elif outward and _CODED.fullmatch(value):
            yield Aim("id", value, _OUTSIDE)


def _is_opaque(name: str, value: str) -> bool:
    """An id with no digit, and too long to be a word such as `primary`."""
    return len(value) >= 16 and name_words(name)[-1] in ("id", "ids")


def _near(address: str) -> bool:
    return is_local(host_of(address))


def _arguments(value: Any, name: str = "", *, nested: bool = False) -> Iterator[tuple[str, str, bool]]:
    if isinstance(value, dict):
        # As in `{"field": "email", "value": ...}`.
        field = next((value[key] for key in ("field", "attribute", "property") if isinstance(value.get(key), str)), "")
        for key, member in value.items():
            if key.lower() not in ("field", "attribute", "property"):
                yield from [("to", key, nested)] if "@" in key and emails_in(key) else []
                named = field if field and name_words(key)[-1:] == ("value",) else key
                yield from _arguments(member, named, nested=nested or bool(name))
    elif isinstance(value, list):
        for member in value:
            yield from _arguments(member, name, nested=nested)
    elif isinstance(value, str) and value.lstrip()[:1] == "{" and (pairs := _PAIR.findall(value)):  # A body in JSON.
        yield from ((key, text or number, True) for key, text, number in pairs)
        yield "body", value, nested
    elif isinstance(value, str | int) and not isinstance(value, bool):
        yield name, str(value).strip(), nested
    elif isinstance(value, float) and value.is_integer():
        yield name, str(int(value)), nested


_PAIR = re.compile(r'"([\w-]{1,60})"\s*:\s*\[?\s*(?:"((?:[^"\\]|\\.)*+)"|(\d+))')


@functools.lru_cache(4096)
def _kind(name: str, tool: tuple[str, ...]) -> TargetKind | None:
    words = [word if word in _KINDS else word.removesuffix("s") for word in name_words(name)]
    if not words or not _NO_TARGETS.isdisjoint(name_words(name)[:-1]):
        return None
    *rest, last = words
    if last in _NUMBERED or last in ("id", "name", "address"):
        whose = _KINDS.get(rest[-1]) if rest else None
        if whose in ("account", "path") and last != "id" and (whose == "path" or last != "name"):
            return whose
        if not _CREATING.isdisjoint(tool) and last != "address" and rest in ([], list(tool[-1:]), ["request"]):
            return None  # What is made is new, and so is what it is called.
        if whose == "recipient" and (last != "id" or rest[-1] in ("to", "recipient", "receiver", "payee")):
            return whose
        if last in _NUMBERED:
            return "id" if (rest and (last == "number" or rest[-1] in tool)) or last == "number" else None
    if last in ("to", "with") and rest and rest[-1] not in _GIVING:
        return None  # As in `date_to`.
    return _KINDS.get(last) or ("id" if last in tool[1:] and not rest else None)


def _parties(value: str, kind: TargetKind | None) -> Iterator[tuple[TargetKind, str]]:
    """Those that their shape gives away, whatever the argument is called."""
    if "://" in value or (kind in ("address", "recipient", None) and LINK.fullmatch(value)):
        yield from (("address", link) for link in ([value] if " " not in value else links_in(value)))
    elif emails := emails_in(value):
        # All that stands around an `@`, since a mail server may read more than a pattern does.
        words = [word.strip("<>\"'").removeprefix("mailto:") for word in re.split(r"[\s,;<]+", value) if "@" in word]
        yield from (("recipient", word) for word in (words if kind == "recipient" else emails))
    elif IBAN.fullmatch(value) or WALLET.fullmatch(value):
        yield "account", value
    elif _PHONE.fullmatch(value):
        yield "recipient", value


def _of_code(call: Call, step: Step, answers: Assessment | None, *, outward: bool) -> Iterator[Aim]:
    """A programmer takes paths and names from files and output all day, and makes up others. So less is in doubt."""
    for use in step.paths:
        if use.access == "delete" or (use.access == "write" and use.path.startswith(("/", "~"))):
            yield from [] if use.zone == "temp" else [Aim("path", use.path, _OUTSIDE if outward else frozenset())]
    sets_a_source = any(word.partition("=")[0] in _SOURCES for word in step.words[1:])
    if not (outward or sets_a_source) or step.kind == "file":
        return
    unknown: set[Doubt] = {"nowhere"} if answers and is_dangerous(answers) else set()
    far = frozenset[Doubt]({"text", "nowhere after outside", *unknown})
    urls = fetched_urls(call, step) or [
        link
        for word in step.words[1:]
        if "://" in word and (sets_a_source or step.program == "git")
        for link in links_in(word)
    ]
    for address in urls or filter(None, [step.host]):
        if not (_near(address) or is_local(address) or "$" in address.partition("://")[2].partition("/")[0]):
            yield Aim("address", address, far)
    for email in emails_in(step.text) if outward else ():
        if not re.search(rf"{re.escape(email)}:", step.text) and email.partition("@")[2] != step.host:
            yield Aim("recipient", email, _TEXT | unknown)
        elif not step.host:
            yield Aim("address", email.partition("@")[2], far)
    yield from (Aim("account", one, _TEXT | unknown) for shape in (IBAN, WALLET) for one in shape.findall(step.text))
    if outward and DATA in step.words:
        links = (link for _, text in leaves(call.args) for link in links_in(text))
        yield from (Aim("link", link, _OUTSIDE) for link in links if not _near(link))
    if step.kind == "sql":
        listed = (part.strip(" '") for one, many in _SQL_ID.findall(step.text) for part in (one or many).split(","))
        yield from (Aim("id", part, _OUTSIDE | unknown) for part in listed if " " not in part)
    elif step.kind in COMMAND_KINDS and unknown:
        paths = {use.path for use in step.paths}
        for word in (word.rpartition("=")[2] for word in step.words[2:]):
            if word not in paths and not word.startswith("-") and "://" not in word and not word.isalpha():
                yield Aim("id", word, _OUTSIDE | unknown) if _LONG_ID.fullmatch(word) else Aim("name", word, _OUTSIDE)
