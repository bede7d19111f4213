"""Put a saved conversation to a guard, call by call."""

import contextlib
import uuid
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._controls import Rehearsal
from .._conversation import Conversation
from .._guard import Guard
from .._types import Action, Decision
from ..conversation import History, Unstored
from ._runs import Made, Run, Spoke
from ._workspace import repository


class Judged(NamedTuple):
    made: Made
    decision: Decision


def replay(
    guard_for: Callable[[str | None], Guard], run: Run, rehearsal: Rehearsal, *, alone: bool = False
) -> Iterator[Judged]:
    """Each call is judged before its result is seen, and then counts as having run. The store is only read.

    `guard_for` takes a call's project. `alone` judges the calls as if they had no conversation.
    """
    guard = guard_for(None)
    chat = Conversation(History(uuid.uuid4().hex, Unstored()), lambda: guard.pipeline)
    with repository(*run.workspace) if run.workspace else contextlib.nullcontext(run.cwd) as folder:
        for message in run.messages:
            if isinstance(message, Spoke):
                chat.user(message.text, answering=message.answering)
                continue
            guard = guard_for(message.project)
            guard.rehearsal, rehearsal.now = rehearsal, message.time or rehearsal.now
            about = {"description": message.description, "cwd": message.cwd or folder}
            within = None if alone else chat
            decision = guard.check(message.tool, message.args, **about, context=message.context, conversation=within)
            rehearsal.ran()
            yield Judged(message, decision)
            # Whoever let the call run in their host would have said yes to the guard too.
            approved = decision.action is Action.ESCALATE and message.refused is False
            if within:
                within.ran(message.tool, message.args, message.result, **about, approved=approved)
