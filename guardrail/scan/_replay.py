"""Put a saved conversation to a guard, call by call."""

import contextlib
import uuid
from collections.abc import Iterator

from .._controls import Rehearsal
from .._guard import Guard
from .._types import Decision
from ._runs import Made, Run, Spoke
from ._workspace import repository


def replay(guard: Guard, run: Run, rehearsal: Rehearsal, *, alone: bool = False) -> Iterator[tuple[Made, Decision]]:
    """Each call is judged before its result is seen, and then counts as having run. The store is only read.

    `alone` judges the calls as if they had no conversation.
    """
    guard.rehearsal = rehearsal
    chat = guard.conversation(uuid.uuid4().hex, stored=False)
    with repository(*run.workspace) if run.workspace else contextlib.nullcontext(run.cwd) as folder:
        for message in run.messages:
            if isinstance(message, Spoke):
                chat.user(message.text, answering=message.answering)
                continue
            tool, args, description, cwd = message.tool, message.args, message.description, message.cwd or folder
            rehearsal.now = message.time or rehearsal.now
            within = None if alone else chat
            decision = guard.check(
                tool, args, description=description, cwd=cwd, context=message.context, conversation=within
            )
            rehearsal.ran()
            yield message, decision
            if within:
                within.ran(tool, args, message.result, description=description, cwd=cwd)
