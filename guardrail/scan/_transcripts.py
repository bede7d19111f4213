"""What the hosts' transcripts have in common. Their layouts are internal, so no field is trusted to have its type."""

import collections
import contextlib
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from ..hook import written_for_an_agent
from ._files import Record
from ._runs import Made, Spoke

_MOST_WAITING = 200  # For a result that may never have been saved.


class Replied(NamedTuple):
    """The agent's own words."""

    text: str


class Called(NamedTuple):
    id: str  # Empty if the call has its result with it.
    made: Made


class Returned(NamedTuple):
    id: str
    result: object
    refused: bool = False
    failed: bool = False


Event = Spoke | Replied | Called | Returned


class Transcript:
    """Reads one file. `skip` takes what is passed over, why, and its line."""

    host: ClassVar[str]

    def __init__(self, skip: Callable[[str, str, int], None]) -> None:
        self.skip = skip
        self.id = ""  # The host's own for the conversation. It is known by the first call.

    @staticmethod
    def knows(fields: dict[str, Any]) -> bool:
        """Whether this is a record that only this host writes."""
        raise NotImplementedError

    @staticmethod
    def parents(path: Path, fields: dict[str, Any]) -> Iterable[Path]:
        """For a sub-agent's file, by the first record that is known: where the session that it works for may be."""
        raise NotImplementedError

    def events(self, records: Iterable[Record]) -> Iterator[Event]:
        raise NotImplementedError

    def messages(self, records: Iterable[Record]) -> Iterator[Spoke | Made]:
        """In the file's order, so also those of a branch that was later taken back: its calls did run."""
        waiting: collections.deque[Spoke | Called] = collections.deque()
        results: dict[str, Returned] = {}

        def first() -> Spoke | Made:
            if isinstance(event := waiting.popleft(), Spoke):
                return event
            if returned := results.pop(event.id, None):
                return event.made._replace(result=returned.result, refused=returned.refused, failed=returned.failed)
            return event.made

        for event in _of_a_person(self.events(records)):
            if not isinstance(event, Returned):
                waiting.append(event)
            elif any(isinstance(one, Called) and one.id == event.id for one in waiting):
                results[event.id] = event
            while waiting and (
                isinstance(head := waiting[0], Spoke)
                or not head.id
                or head.id in results
                or len(waiting) > _MOST_WAITING
            ):
                yield first()
        while waiting:
            yield first()


def with_words(own: Iterable[Spoke | Made], parents: Iterable[Spoke | Made]) -> Iterator[Spoke | Made]:
    """A sub-agent's messages, each call after what the person had said to its parent by then."""
    said = collections.deque((one.time, one) for one in parents if isinstance(one, Spoke) and one.time)
    for message in own:
        while said and message.time and said[0][0] <= message.time:
            yield said.popleft()[1]
        yield message


def _of_a_person(events: Iterable[Event]) -> Iterator[Spoke | Called | Returned]:
    """Less the prompts that the agent wrote for itself, for later. A reply goes with the message that answers it."""
    delegated, reply = set[int](), None
    for event in events:
        if isinstance(event, Replied):
            reply = event.text or reply
        elif not isinstance(event, Spoke):
            if isinstance(event, Called):
                reply = None
                delegated.update(map(hash, written_for_an_agent(table(event.made.args))))
            yield event
        elif event.text and hash(event.text) not in delegated:
            yield event._replace(answering=reply)
            reply = None


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def tables(value: object) -> list[dict[str, Any]]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, dict)]


def text(value: object) -> str:
    return value if isinstance(value, str) else ""


def plain_id(value: object) -> str:
    """One that can stand in a file's name, or else nothing."""
    return text(value) if re.fullmatch(r"[\w-]{1,100}", text(value), re.ASCII) else ""


def moment(value: object) -> datetime | None:
    with contextlib.suppress(ValueError, OverflowError):
        found = datetime.fromisoformat(text(value))
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    return None
