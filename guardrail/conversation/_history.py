"""One conversation: what each event leaves in its memory, and what that says of a later step."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._types import Background, Call, Decision, Opinion, Step
from ..model import Assessor
from ..reading import Redactor
from ..store import Entry
from ._memory import Memory
from ._words import as_kept


@dataclass(frozen=True)
class History:
    """Every call here has had its secrets replaced."""

    id: str
    memory: Memory

    def has(self, id_: str) -> bool:
        return bool(self.memory.recall(self.id, [f"message {id_}", f"result {id_}"]).marks)

    def hear(self, text: str, answering: str | None, id_: str | None, redactor: Redactor) -> None:
        self.keep(Entry({}, id_ and f"message {id_}", as_kept(text, answering, redactor)))

    def of_call(self, call: Call, decision: Decision, id_: str | None, *, approved: bool) -> Entry:
        """What a call leaves by having run."""
        return Entry({}, id_ and f"call {id_}")

    def of_result(self, call: Call, decision: Decision, result: object, id_: str | None, redactor: Redactor) -> Entry:
        return Entry({}, id_ and f"result {id_}")

    def of_ids(self, id_: str | None, *, ran: bool, returned: bool) -> list[Entry]:
        """After a permit, so that a host which tells of the same call again adds nothing.

        A permit's own entries always count, since some hosts give many calls one id.
        """
        return [Entry({f"{what} {id_}": ""}) for what, done in (("call", ran), ("result", returned)) if id_ and done]

    def keep(self, *entries: Entry) -> None:
        if wanted := [entry for entry in entries if any(entry)]:
            self.memory.keep(self.id, *wanted)

    def backgrounds(
        self, call: Call, steps: Sequence[Step], opinions: Sequence[Opinion], assessor: Assessor
    ) -> Sequence[Background | None]:
        """One for each step, from a single look at the memory. None where the conversation has no bearing."""
        return [None] * len(steps)
