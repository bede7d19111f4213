"""Where one project's events are judged and recorded: here, by a guard of its own."""

import argparse
import contextlib
import shlex
from pathlib import Path
from typing import Protocol

from .. import Guard
from .._display import user_name
from .._handing import Ending, Handing, close, hand_over
from .._pipeline import as_given
from .._types import StoreError
from ..store import Handed, close_declined, find_record
from ._checkup import expect_stopped, of_guard
from ._event import Event, ticket_of
from ._hosts import Verdict
from ._installation import Files
from ._recent import Recent


class Desk(Protocol):
    def judge(self, event: Event) -> Verdict:
        """Record a call, and say what becomes of it. "allow" means that it is routine, and None that it may run."""

    def finish(self, event: Event) -> None:
        """Close a call's record, and give its result to the conversation."""

    def hear(self, conversation: str, words: str, answering: str | None) -> None: ...

    def end_turn(self, conversation: str) -> None:
        """The prompts that are still open were not approved."""

    def probe(self, event: Event) -> str:
        """For `doctor`: judge a call that must be stopped, and write nothing. Raise, or say what is in force."""

    def warning(self) -> str | None:
        """What the user has to hear of, though calls are still judged."""

    def is_outdated(self) -> bool: ...

    def close(self) -> None: ...


class LocalDesk:
    def __init__(self, chosen: argparse.Namespace) -> None:
        given = {name: getattr(chosen, name) for name in ("policy", "model", "store", "workspace", "shadow")}
        self._guard = Guard(**given)
        # A URL may hold a password.
        where = f" --store {'URL' if '://' in store else shlex.quote(store)}" if (store := chosen.store) else ""
        self._approving = f"guardrail approvals approve ID{where}"
        self._files = Files([Path(chosen.model, "model.json")] if isinstance(chosen.model, str) else [])
        # Settings may report only calls, as the first release's do. There the next call shows that one has run.
        self._reports_more, self._let_through = Recent[bool](), Recent[Event](32)

    def judge(self, event: Event) -> Verdict:
        if earlier := self._let_through.pop(event.conversation, None):
            with contextlib.suppress(StoreError):  # The record of this call fails too, and says why.
                self._add(earlier, None)
        ticket = ticket_of(event, self._guard.store.digest_key)
        how = Handing(ticket, event.conversation, event.call_id, event.asks, "the inbox", self._approving)
        verdict = Verdict(*hand_over(self._guard, as_given(event.tool, event.args, cwd=event.cwd), how)[:2])
        if verdict.word in ("allow", None) and not self._reports_more.get(event.conversation):
            self._let_through.keep(event.conversation, event)
        return verdict

    def finish(self, event: Event) -> None:
        guard, error, handed = self._guard, None, None
        self._expect_results(event.conversation)
        if event.error:  # It may quote the call's own secrets.
            error = guard.pipeline.judge(as_given(event.tool, event.args, cwd=event.cwd)).redactor.brief(event.error)
        ticket = ticket_of(event, guard.store.digest_key)
        ending = Ending(ticket, event.host.name, event.refused, error, event.elapsed_ms, event.interrupted)
        try:
            handed = close(guard.store, self._run_id(event.conversation), ending, user_name())
        finally:  # What a result said must count against later calls, though its record stays open.
            self._add(event, handed)

    def hear(self, conversation: str, words: str, answering: str | None) -> None:
        self._guard.conversation(conversation).user(words, answering=answering)

    def end_turn(self, conversation: str) -> None:
        self._expect_results(conversation)
        close_declined(self._guard.store.log, self._run_id(conversation) or "")

    def probe(self, event: Event) -> str:
        in_force = of_guard(self._guard)
        expect_stopped(self._guard.check(event.tool, event.args, cwd=event.cwd))
        return in_force

    def warning(self) -> str | None:
        if error := self._guard.policy_error:
            return f"The guard's policy does not load: {error} The last good one stays in force for now."
        return None

    def is_outdated(self) -> bool:
        return self._files.has_changed()

    def close(self) -> None:
        self._guard.close()

    def _expect_results(self, conversation: str | None) -> None:
        self._reports_more.keep(conversation, True)
        self._let_through.pop(conversation, None)

    def _add(self, event: Event, handed: Handed | None) -> None:
        """To its conversation, a call that ran."""
        if not event.conversation or event.refused:
            return
        approved = bool(handed and (handed.approved or handed.reviewed))
        result = event.error if event.result is None else event.result
        # A command that changes its folder leaves the host in the new one.
        record = handed and find_record(self._guard.store.log, handed.id)
        cwd, id_ = (record and record["cwd"]) or event.cwd, handed and handed.id
        chat = self._guard.conversation(event.conversation)
        chat.ran(event.tool, event.args, result, id=id_, cwd=cwd, approved=approved, failed=bool(event.error))

    def _run_id(self, conversation: str | None) -> str | None:
        return self._guard.pipeline.redactor.brief(conversation, 400)
