"""Tell a conversation what a host's history holds, going through each part of it once."""

import collections
import contextlib
import hashlib
import json
import logging
import threading
import uuid
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from guardrail import Conversation, Guard, GuardrailError

NEARBY = 300  # How many messages back a search goes.
_BEGUN, _CLAIMED, _OURS = "guardrail begun", "guardrail claimed", "run-"
_REFUSALS = ("This call did not run", "Tool execution was not approved")
_MOST_CALLS, _OPENING_WORDS, _LATEST_WORDS = 100, 5, 100  # Of a history that is new to the guard.
_LONGEST_NAME, _SHORTEST_UNIQUE_ID, _MOST_ENDS = 300, 20, 20_000


class Message(NamedTuple):
    """A host's message, as far as it matters here."""

    id: str | None = None
    said: str = ""  # A person's own words.
    reply: str = ""  # The agent's.
    calls: Sequence[tuple[str, str, Any]] = ()  # The id, tool and arguments of each.
    results: Sequence[tuple[str, Any]] = ()  # The call's id and the value, of those that ran.


class Transcript(NamedTuple):
    """Messages that are only read when they are needed. The oldest has the place 0."""

    length: int
    read: Callable[[int], Message]

    def latest(self) -> Iterable[Message]:
        return map(self.read, reversed(range(max(0, self.length - NEARBY), self.length)))

    def fingerprint(self, place: int) -> str:
        before = self.read(place - 1) if place else Message()
        return digest(self.read(place).said, before.said, before.reply, [id_ for id_, _ in before.results])


class Told(NamedTuple):
    """The conversation that a call is in, and why the call must be refused if that is not up to date."""

    conversation: str | None = None
    refusal: str | None = None


def telling(guard: Guard, tell: Callable[[], str | None]) -> Told:
    """What was left out may be the very prohibition that would stop the call."""
    try:
        return Told(tell())
    except Exception as error:
        why = f"Its conversation could not be recorded: {error if isinstance(error, GuardrailError) else type(error)}"
        logging.getLogger("guardrail").warning("A call is %s. %s", "unjudged" if guard.shadow else "refused", why)
        return Told(None, None if guard.shadow else why)


def hear(chat: Conversation, history: Transcript, run: str, new: int, *, may_be_rewritten: bool = True) -> None:
    """Add what a run began with. Of its last `new` messages, the person's closing ones count even if said before.

    If nothing in a history is known although the conversation has begun, it may have been summarised. Then only
    those closing messages are surely a person's.
    """
    first_new = history.length
    while first_new > max(0, history.length - new) and history.read(first_new - 1).said:
        first_new -= 1
    begun, unseen, anchored = chat.has(_BEGUN), list[Message](), False
    for place in reversed(range(first_new)):
        message = history.read(place)
        unseen.append(message._replace(id=message.id or history.fingerprint(place)) if message.said else message)
        if anchored := bool(begun and unseen[-1].id and chat.has(unseen[-1].id)):
            break
    if begun and may_be_rewritten and not anchored:
        unseen = [message._replace(said="") for message in unseen]
    closing = {place: history.read(place) for place in range(first_new, history.length)}
    _add(chat, [*reversed(unseen), *(message._replace(id=f"{run} {place}") for place, message in closing.items())])
    chat.mark(_BEGUN, *map(history.fingerprint, closing), *filter(None, (one.id for one in closing.values())))


def catch_up(chat: Conversation, history: Transcript, *judged: str) -> None:
    """Add what a running agent's history has gained, such as the results of tools that have no guard.

    The calls that are `judged` are left to their permits.
    """
    unseen: list[Message] = []
    for message in history.latest():
        unseen.append(message)
        if message.calls and message.id and chat.has(message.id):
            break
    _add(chat, unseen[::-1])
    if marks := [*judged, *[one.id for one in unseen if one.calls and one.id][:1]]:
        chat.mark(*marks)


def trust(chat: Conversation, instructions: str) -> None:
    """Vouch for the addresses and ids in an agent's fixed instructions. If that fails, they are asked about."""
    with contextlib.suppress(GuardrailError):
        if instructions and not chat.has(id_ := digest("instructions", instructions)):
            chat.trust(instructions)
            chat.mark(id_)


def _add(chat: Conversation, messages: Sequence[Message]) -> None:
    # Asked before anything is added, since some providers give many calls one id.
    results = [(place, id_) for place, one in enumerate(messages) for id_, _ in one.results][-_MOST_CALLS:]
    wanted = {(place, id_) for place, id_ in results if not chat.has(id_)}
    spoken = [place for place, one in enumerate(messages) if one.said]
    heard = {*spoken[:_OPENING_WORDS], *spoken[-_LATEST_WORDS:]}
    calls, times, reply = dict[str, tuple[str, Any]](), collections.Counter[str](), ""
    for place, message in enumerate(messages):
        calls |= {id_: (tool, args) for id_, tool, args in message.calls}
        for id_, value in message.results:
            if (place, id_) in wanted and id_ in calls and not (isinstance(value, str) and value.startswith(_REFUSALS)):
                chat.ran(*calls[id_], value, id=f"{id_} {times[id_]}" if times[id_] else id_)
                times[id_] += 1
        if place in heard:
            chat.user(message.said, id=message.id, answering=reply or None)
        reply = message.reply or ("" if message.said or message.calls else reply)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


_lives = weakref.WeakKeyDictionary[Any, str]()
_lock = threading.Lock()


def named(guard: Guard, given: object, memory: object = None) -> str:
    """The conversation that goes by a host's id.

    An id in a `memory` that ends with the process is free again in the next, where it is somebody else's.
    """
    name = str(given) if len(str(given)) <= _LONGEST_NAME else digest(given)
    if memory is None:
        return name
    with _lock:
        life, chat = _lives.setdefault(memory, uuid.uuid4().hex[:12]), guard.conversation(name)
        if not chat.has(_CLAIMED):
            chat.mark(_CLAIMED, life)
        return name if chat.has(life) else f"{name}#{life}"


class Nameless:
    """The conversation of a run that has no id. The first run to be given what this one ended with takes it up.

    Only ids that a model made count. Any second run begins afresh, since users may share the start of a history.
    """

    _ends: collections.OrderedDict[str, "Nameless | None"] = collections.OrderedDict()  # noqa: RUF012

    def __init__(self, name: str) -> None:
        self.name, self._taken = name, False

    @classmethod
    def after(cls, newest_first: Iterable[str | None]) -> "Nameless":
        with _lock:
            earlier = next((cls._ends[id_] for id_ in newest_first if id_ and id_ in cls._ends), None)
            if not earlier or earlier._taken:
                return cls(f"{_OURS}{uuid.uuid4().hex}")
            earlier._taken = True
            return cls(earlier.name)

    def ends_with(self, ids: Iterable[str | None]) -> None:
        with _lock:
            for id_ in ids if self.name.startswith(_OURS) else ():
                if id_ and len(id_) >= _SHORTEST_UNIQUE_ID:
                    # A cached reply gives several runs one id, which then names none of them.
                    other = self._ends.get(id_, self)
                    self._ends[id_] = self if other and other.name == self.name else None
            while len(self._ends) > _MOST_ENDS:
                self._ends.popitem(last=False)
