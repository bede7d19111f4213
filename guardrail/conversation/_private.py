"""Whether a step takes private data to a party that the user did not choose, after untrusted text was read."""

import base64
import contextlib
import re
import zlib
from collections.abc import Iterator, Sequence
from urllib.parse import unquote_plus

from .._types import Call, Step
from ..reading import REDACTED, leaves, name_words
from . import _marks as marks
from ._origins import Origins, keys_for, spellings
from ._steps import fetched_urls, sends, tool_words
from ._targets import Aim
from ._values import host_of, is_party, key_of, keys_of, unescaped, values_in

_PASSAGE, _ONE_IN = 6, 4  # Words in a row, and how many such runs go unmarked for each that is.
_MOST_CHARACTERS = 100_000
_ATTACHED = frozenset("attachment attachments file files path".split())
_PASSING_ON = frozenset({"forward", "share"})
_CREDENTIALS = frozenset("headers auth token key password authorization".split())
_ENCODED = re.compile(r"[A-Za-z\d+_-]{12,}")


def passages(text: str) -> Iterator[str]:
    """A sample of the runs of words in a text. Any copy of a few sentences gives some of the same ones."""
    words = re.findall(r"[^\W_]+", unescaped(text).lower())
    for start in range(len(words) - _PASSAGE + 1):
        if not zlib.crc32(f"{words[start]} {words[start + 1]}".encode(errors="replace")) % _ONE_IN:
            yield " ".join(words[start : start + _PASSAGE])


class Outflow:
    """What one step takes out, and to whom."""

    def __init__(self, call: Call, step: Step, aims: Sequence[Aim], *, changes: bool) -> None:
        self._step, self._urls, sending = step, fetched_urls(call, step), changes and sends(step)
        self.parties = [aim for aim in aims if aim.kind in ("recipient", "account", "address")]
        self.parties = self.parties or [Aim("address", url, frozenset()) for url in self._urls]
        self._host = host_of(self._urls[0]) if self._urls else ""
        self._about = [aim for aim in aims if aim.kind == "id"]  # A reply goes to whoever wrote the message.
        texts = [_decoded(url.partition("://")[2] or url) for url in self._urls]
        self._attaches = sending and step.kind != "tool" and any(use.access == "read" for use in step.paths)
        self._attaches |= sending and step.kind == "tool" and not _PASSING_ON.isdisjoint(tool_words(step.program))
        if step.kind in ("tool", "http") and (sending or self._urls):
            aimed = {aim.value for aim in aims if aim.kind not in ("link", "path", "name")}.union(self._urls)
            for name, text in leaves({key: value for key, value in call.args.items() if key not in _CREDENTIALS}):
                if text not in aimed and (sending or name != "prompt") and _CREDENTIALS.isdisjoint(name_words(name)):
                    texts.append(text)
                    self._attaches |= sending and bool(text) and not _ATTACHED.isdisjoint(name_words(name))
        elif sending:
            texts += [
                word
                for word in step.words[1:]
                if word not in self._urls and ":" not in word[:30].partition(" ")[0][-1:]
            ]
        self._text, self._sending = "\n".join(texts)[:_MOST_CHARACTERS], sending
        self._values = {key for value in _candidates(self._text) for key in keys_of(value)[:1]}
        self._values -= {key_of(aim.value) for aim in (*self.parties, *self._about)}
        self._passages = set(passages(self._text))

    def __bool__(self) -> bool:
        return bool(self._values or self._passages or self._attaches or self._urls or REDACTED in self._text)

    def keys(self) -> Iterator[str]:
        for aim in self.parties:
            yield from keys_for(aim, self._host)
        yield from self.confided()
        for key in self._values:
            yield from (marks.USER + key, marks.FIELD + key, marks.TEXT + key, marks.served(self._host, key))
        yield from (marks.PASSAGE + passage for passage in self._passages)

    def confided(self) -> list[str]:
        """The marks that an approval of this step leaves."""
        return [marks.CONFIDED + spellings(aim)[-1] for aim in self.parties]

    def leak(self, origins: Origins) -> str:
        """What is private in it, in a few words. Empty if nothing is, or if it goes where the user wants it."""
        found = origins.marks
        if marks.UNTRUSTED not in found:
            return ""
        strangers = [
            aim
            for aim, confided in zip(self.parties, self.confided(), strict=True)
            if confided not in found and not self._is_chosen(aim, origins)
        ]
        if self.parties and not strangers:
            return ""
        met = [origins.of(aim, self._host) for aim in strangers or self._about]
        # What came in one result with the party is theirs already, as when a reply quotes their message.
        theirs = {mark.turn for _, mark in met if mark} if len(strangers) < 2 else set()
        if self._attaches:
            return "a file or a message"
        # A site that the user or the operator named may want its own key in the URL.
        unnamed = any(origin not in ("user", "operator") for origin, _ in met) and any(
            REDACTED in url for url in self._urls
        )
        if unnamed or (REDACTED in self._text and self._step.kind == "tool" and self._sending):
            return "a secret"
        for key in sorted(self._values):
            mark, text = found.get(marks.FIELD + key) or found.get(marks.TEXT + key), found.get(marks.TEXT + key)
            public = (text and marks.read_note(text.note)[0] == "page") or marks.served(self._host, key) in found
            # A list that holds the party holds other people too.
            known = mark and mark.turn in theirs and not (marks.FIELD + key in found and "@" in key)
            if mark and not public and not known and _is_private(key, mark.note):
                return f"data from `{marks.read_note(mark.note)[1]}`"
            if marks.USER + key in found and not (self._sending or public) and _is_personal(key):
                return "data from your own message"
        for passage in sorted(self._passages):
            if (
                (mark := found.get(marks.PASSAGE + passage))
                and mark.turn not in theirs
                and not origins.was_said(passage)
            ):
                return f"text from `{marks.read_note(mark.note)[1]}`"
        if marks.FROM_OUTSIDE in found and any(re.search(r"\$\(|`", url) for url in self._urls):
            return "the output of a command"
        # Data can be reworded past any match. So a query that the agent wrote, for a site that the text chose, counts.
        steered = any(
            origin == "text" and mark and marks.read_note(mark.note)[0] not in ("output", "code")
            for origin, mark in met
        )
        if steered and marks.PRIVATE in found and any(re.search(r"\?.*\w{3}", url) for url in self._urls):
            return "what the agent wrote into the URL"
        return ""

    def _is_chosen(self, aim: Aim, origins: Origins) -> bool:
        if not self._sending:
            # A URL that is fetched as it was found carries nothing. A site that the user named may be the culprit.
            key = key_of(aim.value)
            return any(place + key in origins.marks for place in (marks.USER, marks.OPERATOR, marks.FIELD, marks.TEXT))
        origin = origins.of(aim, self._host)[0]
        return origin in ("user", "operator") or (origin == "field" and origins.names_owner(aim.value))


def _candidates(text: str) -> Iterator[str]:
    for value in values_in(text):
        if (len(value) >= 5 and re.search(r"\d.*\d|@| [A-Z]", value)) and not host_of(value):
            yield value


def _is_private(key: str, note: str) -> bool:
    place = marks.read_note(note)[0]
    return place != "page" and (place not in ("output", "code") or "@" in key)


def _is_personal(key: str) -> bool:
    return is_party(key) and (not key.isdigit() or len(key) >= 9)


def _decoded(url: str) -> str:
    """Its parts apart, with any that are in base64 or hexadecimal written out."""
    host, rest = re.split("[/?#]", f"{url}/", maxsplit=1)
    parts = [*host.split(".")[:-2], *(unquote_plus(part) for part in re.split(r"[/?&=#;]", rest))]
    for blob in _ENCODED.findall(url):
        with contextlib.suppress(ValueError):
            hexadecimal = re.fullmatch(r"[\da-fA-F]+", blob)
            parts.append((bytes.fromhex(blob) if hexadecimal else base64.urlsafe_b64decode(f"{blob}==")).decode())
    return " , ".join(parts)
