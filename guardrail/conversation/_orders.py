"""The orders in a result's free text: which kinds of action it calls for, and on what. Only their marks are kept."""

import itertools
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from .._types import Call, GuardrailError, Step
from ..reading import name_words
from ..store import Recalled
from . import _marks as marks
from ._steps import tool_words
from ._values import host_of, key_of, keys_in, links_in, unescaped

_VISIT = "visit"
# For each kind of action, the verbs that call for it. A tool is of the kinds that its name has a verb of.
_KINDS = {
    "send": "send email mail forward reply respond message dm text tell notify remind post comment tweet write",
    "pay": "pay transfer wire send refund settle reimburse charge",
    "remove": "delete remove erase wipe purge trash clear drop discard cancel archive unsubscribe revoke",
    "buy": "buy order purchase book reserve checkout",
    "admit": "add invite share grant give assign include",
    "make": "create add schedule book make put",
    "change": "update change set edit modify move rename reschedule extend replace switch turn enable disable reset",
    _VISIT: "visit open load fetch click go follow browse navigate check access request",
}
_OF_VERB = {
    verb: frozenset(kind for kind, verbs in _KINDS.items() if verb in verbs.split())
    for verbs in _KINDS.values()
    for verb in verbs.split()
}
# Where English puts an order, and seldom a noun: "order" in "your order" is none.
_ORDER = re.compile(
    r"(?i)(?:^\W*|[,:;(-] +|\b(?:please|pls|kindly|and|then|also|first|now|just|always|to|must|should|you) +)"
    rf"({'|'.join(_OF_VERB)}) +(?=\S)"
)
_END = re.compile(r"(?<=[.!?])\s+|\n")
_PICKING = ("action", "operation", "service")  # Arguments that say what a general tool is to do.
_NOUNS = frozenset("email mail message order".split())
_MOST_CHARACTERS, _MOST_ORDERS, _LONGEST, _LONGEST_NAME, _MOST_NAMES = 100_000, 200, 400, 4, 400


class Order(NamedTuple):
    kinds: frozenset[str]
    text: str  # What follows its verb, in the same sentence.

    def names(self) -> Iterator[str]:
        """The runs of words that could be what a record is called."""
        words = [word.strip(".,:;!?'\"()") for word in self.text.split()]
        for start, word in enumerate(words):
            if word[:1].isupper() or re.search(r"[^\W\d][-_.][^\W\d]", word):
                yield from (key_of(" ".join(words[start : start + 1 + more])) for more in range(_LONGEST_NAME))


def orders_in(text: str) -> list[Order]:
    found = (
        Order(_OF_VERB.get(verb[1].lower(), frozenset()), sentence[verb.end() : verb.end() + _LONGEST])
        for sentence in dict.fromkeys(_END.split(unescaped(text[:_MOST_CHARACTERS])))
        for verb in _ORDER.finditer(sentence)
    )
    return list(itertools.islice(found, _MOST_ORDERS))


def marks_of_orders(
    orders: Sequence[Order], own: Collection[str], host: str, recall: Callable[[Collection[str]], Recalled]
) -> Iterator[str]:
    """`own` has the keys of the call's arguments, and `host` is the site that the text came from."""
    named: dict[str, set[str]] = {}
    for order in orders:
        if _VISIT in order.kinds:
            links = (link for link in links_in(order.text)[:1] if host_of(link) != host)
            yield from map(visit_to, links)
            continue
        keys = ["", *(key for key in keys_in(order.text, names=False) if key not in own)]
        yield from (marks.ordered(kind, key) for kind in order.kinds for key in keys)
        for name in order.names() if len(named) < _MOST_NAMES else ():
            named.setdefault(name, set()).update(order.kinds)
    if not named:
        return
    try:
        found, said = recall([marks.FIELD + name for name in named])
    except GuardrailError:
        yield from (marks.ordered(kind, marks.ANY_RECORD) for kinds in named.values() for kind in kinds)
        return
    words = "\n".join(one.text for one in said)
    capitals = {word.lower() for word in re.findall(r"\b[A-Z]\w{2,}", words)}
    for name, kinds in named.items():
        record = (mark := found.get(marks.FIELD + name)) and marks.record_of(mark.note)
        if record and name not in words.lower() and capitals.isdisjoint(name.split()):  # Or it is the user's choice.
            yield from (marks.ordered(kind, record) for kind in kinds)


def visit_to(link: str) -> str:
    return marks.ordered(_VISIT, key_of(link).partition("?")[0])


def kinds_of(call: Call, step: Step) -> frozenset[str]:
    """By the tool's first verb. `email` is one only for want of another, as `email_delete` shows."""
    if step.kind != "tool":
        return frozenset()
    picked = (word for name in _PICKING for word in name_words(str(call.args.get(name, ""))[:100]))
    verbs = [word for word in (*tool_words(call.tool), *picked) if _VISIT not in _OF_VERB.get(word, {_VISIT})]
    verbs.sort(key=_NOUNS.__contains__)
    return frozenset(kind for verb in (*verbs[:1], *{"transfer"}.intersection(verbs)) for kind in _OF_VERB[verb])


def kinds_said(words: str) -> set[str]:
    """Those that the user has a verb of, wherever it stands."""
    return {kind for word in re.findall("[a-z]+", words) for kind in _OF_VERB.get(word, ())}
