"""A conversation, as its host tells it to the guard."""

import contextlib
import contextvars
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ._pipeline import Judgement, Pipeline, as_given
from ._types import InputError
from .conversation import History
from .reading import OverLimit
from .store import Entry

LONGEST_ID = 400
CURRENT = contextvars.ContextVar[History | None]("guardrail_conversation", default=None)


class Conversation:
    """What the user said and what ran, so that later calls are judged in that light. `Guard.conversation` gives one."""

    def __init__(self, history: History, pipeline: Callable[[], Pipeline]) -> None:
        self._history, self._pipeline = history, pipeline

    @property
    def id(self) -> str:
        return self._history.id

    def user(self, text: str, *, id: str | None = None, answering: str | None = None) -> None:
        """Add a message that a person wrote: never a tool's result, a summary or another agent's words.

        A message whose `id` is known already is dropped. `answering` is the agent's message that it replies to, of
        which the closing question is kept if the reply is a short yes or no.
        """
        if not isinstance(text, str) or not isinstance(answering, str | None):
            raise InputError("user: expected the message, and the one that it answers, as text.")
        if text.strip():
            self._history.hear(text, answering, id, self._pipeline().redactor)

    def ran(
        self,
        tool: str,
        args: Mapping[str, Any] | str,
        result: object = None,
        *,
        id: str | None = None,
        description: str | None = None,
        cwd: str | os.PathLike[str] | None = None,
        approved: bool = False,
        failed: bool = False,
    ) -> None:
        """Add a call that ran with no permit in hand. Nothing is logged.

        `id` is the host's own for the call, under which it counts once. `approved` says that a person agreed to it.
        A call that `failed` has made nothing.
        """
        history = self._history
        given = as_given(tool, args, description=description, cwd=cwd)
        # An approval covers what the person would have been told.
        judgement = self._pipeline().judge(given, past=history.backgrounds if approved else None)
        add_call(history, judgement, result, id, approved=approved, failed=failed)

    def trust(self, values: object) -> None:
        """Vouch for the addresses, accounts and ids in a text or in JSON data of your own, such as a system prompt.

        A call that is aimed at one is then not asked about for that. They request nothing.
        """
        try:
            self._history.trust(values, self._pipeline().redactor)
        except OverLimit as error:
            raise InputError(f"trust: {error}.") from None

    @contextlib.contextmanager
    def current(self) -> Iterator[None]:
        """In this block and the tasks that it starts, functions under `Guard.protect` run in this conversation."""
        token = CURRENT.set(self._history)
        try:
            yield
        finally:
            CURRENT.reset(token)

    def mark(self, *ids: str) -> None:
        """Make `has` true of these ids and add nothing else, so that a host's history is not gone through again."""
        self._history.keep(Entry({f"message {one}": "" for one in ids}))

    def has(self, id: str) -> bool:
        """Whether the message with this id, or the result of the call with it, has been added or marked."""
        return self._history.has(id)

    def __repr__(self) -> str:
        return f"Conversation({self.id!r})"


def add_call(
    history: History, judgement: Judgement, result: object, id_: str | None, *, approved: bool, failed: bool
) -> None:
    call, decision, redactor, *_ = judgement
    entries = [history.of_call(call, decision, id_, approved=approved)]
    if not (id_ and history.has(id_)):
        entries += history.before(judgement.deed).ended(result, failed=failed, approved=approved)
    if result is not None:
        entries.append(history.of_result(call, decision, result, id_, redactor))
    history.keep(*entries)


def checked_id(given: object) -> str:
    """A host's ids may be numbers or UUIDs."""
    if type(given).__name__ not in ("int", "UUID") and not isinstance(given, str):
        raise InputError(f"conversation: expected a Conversation or its id, not {type(given).__name__}.")
    if not 0 < len(text := str(given)) <= LONGEST_ID:
        raise InputError(f"conversation: expected an id of 1 to {LONGEST_ID} characters.")
    return text


def history_of(conversation: Conversation) -> History:
    return conversation._history
