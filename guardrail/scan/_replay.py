"""Put a saved conversation to a guard, call by call."""

import contextlib
import uuid
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._controls import Rehearsal
from .._conversation import Conversation
from .._guard import Guard
from .._once import compared, with_reasons
from .._pipeline import as_given
from .._types import Action, Call, Decision
from ..conversation import History, Unstored
from ..grants import answerable
from ._runs import Made, Run, Spoke
from ._workspace import repository


class Judged(NamedTuple):
    made: Made
    decision: Decision
    again: bool = False  # It asks what a person has approved in this conversation, so the hook would not.
    failure: str | None = None  # Why the conversation could not take in the call and its result.


def replay(
    guard_for: Callable[[str | None], Guard], run: Run, rehearsal: Rehearsal, *, alone: bool = False
) -> Iterator[Judged]:
    """Each call is judged before its result is seen, and then counts as having run. The store is only read.

    `guard_for` takes a call's project. `alone` judges the calls as if they had no conversation.
    """
    guard = guard_for(None)
    chat = Conversation(History(uuid.uuid4().hex, Unstored()), lambda: guard.pipeline)
    granted = set[tuple[str, ...]]()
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
            # Whoever let the call run in their host is taken to have said yes to the guard too.
            approved = decision.action is Action.ESCALATE and message.refused is False
            question = _question(guard, as_given(message.tool, message.args, **about), decision) if approved else None
            failure = None
            try:
                if within:
                    within.ran(
                        message.tool, message.args, message.result, **about, approved=approved, failed=message.failed
                    )
            except Exception as error:  # The later calls still get their decisions, as they would in a host.
                failure = type(error).__name__
            yield Judged(message, decision, question in granted, failure)
            granted.update([question] if question else [])


def _question(guard: Guard, call: Call, decision: Decision) -> tuple[str, ...] | None:
    """The same for two prompts that one approval answers. None for one that is put each time."""
    pipeline = guard.pipeline
    judgement = pipeline.judge(call)._replace(decision=decision)
    likeness = with_reasons(compared(pipeline, judgement, "", "this one"), pipeline, judgement)
    key = likeness.keys.get("conversation")
    return (key, *likeness.reasons) if key and answerable(likeness, "conversation") == likeness.reasons else None
