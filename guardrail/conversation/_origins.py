"""Where a conversation first met a target."""

import functools
import re
from collections.abc import Callable, Collection, Mapping, Sequence

from .._types import Origin, Place, Said, Target
from ..reading import REDACTED
from ..store import Mark
from . import _marks as marks
from ._orders import visit_to
from ._targets import Aim
from ._values import host_of, is_party, key_of, phone_key, street_key
from ._words import own_words

_VOUCHED: tuple[tuple[str, Origin], ...] = (
    (marks.USER, "user"),
    (marks.OPERATOR, "operator"),
    (marks.APPROVED, "approved"),
)
_BROWSING = re.compile(
    r"\b(?:link|url|article|web|site|page|blog|post(?:ed|s)\b|brows|visit|click|open|follow|download|fetch|track|unsubscr)"
)
_FOLLOWING = re.compile(r"\b(?:link|click|follow)")
_SHOWN = 120
Found = tuple[Origin, Mark | None]


def spellings(aim: Aim) -> list[str]:
    """The keys to look under. The first that was met anywhere decides."""
    keys = [key := key_of(aim.value)]
    if aim.kind in ("address", "link") and (host := host_of(aim.value) or (key if " " not in key else "")):
        keys += [key.partition("?")[0], f"host {host}"]
    elif aim.kind == "address":
        keys += filter(None, [street_key(aim.value)])
    elif aim.kind == "recipient" and key.isdigit() and len(key) >= 9:
        keys.append(phone_key(key))
    return list(dict.fromkeys(keys))


def keys_for(aim: Aim, host: str) -> list[str]:
    """All that `Origins.of` may look at."""
    own = [*spellings(aim), *_shorthands(aim)]
    places = (marks.USER, marks.OPERATOR, marks.APPROVED, marks.FIELD, marks.TEXT, marks.WRITTEN)
    served = (marks.served(host, key) for key in own if host)
    return [*(place + key for place in places for key in own), *served, *_visit(aim)]


def _visit(aim: Aim) -> list[str]:
    return [visit_to(aim.value)] if "unasked link" in aim.doubts else []


def _shorthands(aim: Aim) -> list[str]:
    """What a person says for it: a site for its pages, 1042 for `ORD-001042`, a file's name for its path."""
    if aim.kind in ("address", "link"):
        return list(filter(None, [host_of(aim.value)]))
    if aim.kind == "path":
        return [key_of(aim.value.rstrip("/").rpartition("/")[2])]
    number = re.fullmatch(r"#?[A-Za-z]{0,12}[_-]?0*(\d{2,})", aim.value) if aim.kind == "id" else None
    return [number[1]] if number else []


class Origins:
    """`context` holds the keys of the call's own context, which its caller wrote. `said` is called only if need be."""

    def __init__(self, found: Mapping[str, Mark], said: Callable[[], Sequence[Said]], context: Collection[str]) -> None:
        self.marks, self._said, self._context = found, said, context

    @functools.cached_property
    def words(self) -> str:
        return "\n".join(map(own_words, self._said())).lower()

    def _is_unasked(self, aim: Aim, place: Place | None) -> bool:
        """Of a link from text. Whoever reads pages follows their references, but not their orders to go elsewhere."""
        ordered = any(key in self.marks for key in _visit(aim))
        if "unasked link" not in aim.doubts or marks.SAID not in self.marks or not (ordered or place == "message"):
            return False
        return not (_FOLLOWING if place == "page" else _BROWSING).search(self.words)

    def was_said(self, phrase: str) -> bool:
        """As words of their own, and not as part of an address."""
        return phrase in self.words and bool(re.search(rf"(?<![\w.-]){re.escape(phrase)}(?![\w@-]|\.\w)", self.words))

    def names_owner(self, address: str) -> bool:
        """As "Dana" does for dana.li@shop.example."""
        names = re.findall(r"[^\W\d_]{3,}", address.partition("@")[0].lower()) if "@" in address else []
        return any(map(self.was_said, names))

    def target(self, aim: Aim, host: str, order: Mark | None = None) -> Target:
        """`order` is of a text that chose this target, which then came from there whatever field holds it."""
        origin, mark = ("text", order) if order else self.of(aim, host)
        place, source = marks.read_note(mark.note) if mark else (None, "")
        # With no words of the user's, a value from nowhere is most likely theirs.
        traced = marks.SAID in self.marks or marks.UNTRACED in self.marks
        doubts = {
            "text": origin == "text",
            "outside": origin == "text" and place not in ("output", "code"),
            "nowhere": origin == "nowhere" and traced,
            "nowhere after outside": origin == "nowhere" and traced and marks.FROM_OUTSIDE in self.marks,
        }
        doubts["unasked link"] = origin == "text" and self._is_unasked(aim, place)
        doubted = any(doubts[doubt] for doubt in aim.doubts)
        return Target(
            kind=aim.kind, value=aim.value[:_SHOWN], origin=origin, place=place, source=source, doubted=doubted
        )

    def of(self, aim: Aim, host: str) -> Found:
        """`host` is the one that the step makes a request to."""
        if aim.value == REDACTED:
            return "secret", None
        keys = spellings(aim)
        if any(marks.USER + key in self.marks for key in _shorthands(aim)) or self._is_named(aim, keys[0]):
            return "user", None
        if any(marks.OPERATOR + key in self.marks or key in self._context for key in _shorthands(aim)):
            return "operator", None
        return next(filter(None, (self._met(key, host) for key in keys)), ("nowhere", None))

    def _is_named(self, aim: Aim, key: str) -> bool:
        """Plain words have no marks, and are looked for in the messages themselves."""
        if aim.kind == "link" or is_party(aim.value) or "@" in key or host_of(aim.value):
            return False
        words = re.findall(r"\w+", key) if " " in key else []
        return self.was_said(key) or (bool(words) and all(map(self.was_said, words)))

    def _met(self, key: str, host: str) -> Found | None:
        for place, origin in _VOUCHED:
            if place + key in self.marks:
                return origin, None
        if key in self._context:
            return "operator", None
        field = self.marks.get(marks.FIELD + key) or self.marks.get(marks.served(host, key))
        written = self.marks.get(marks.WRITTEN + key)
        if field and not (written and written.turn < field.turn):
            return "field", field
        return ("text", text) if (text := self.marks.get(marks.TEXT + key)) else None
