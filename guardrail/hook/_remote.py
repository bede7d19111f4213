"""The desk of `--server`: calls are read here, and judged and recorded there."""

import argparse
import collections
import contextlib
import hashlib
import threading
from collections.abc import Callable, Collection
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import TypeAdapter

from .._conversation import add_call
from .._pipeline import Judgement, Read
from .._relay import About, Closed, Ended, Judged, Planned, Terms
from ..conversation import Deed, History
from ..reading import Footprint
from ..store import DigestKey, Entry, Mark, Recalled, veiled
from ._event import Event, ticket_of
from ._hosts import Verdict
from ._line import Line, Outdated, Unreachable, token_file
from ._sending import Sender

Result = TypeVar("Result")
TERMS = TypeAdapter(Terms)
_JUDGED, _CLOSED, _TEXT, _MARKS = (
    TypeAdapter(Judged),
    TypeAdapter(Closed),
    TypeAdapter(str),
    TypeAdapter(dict[str, Mark]),
)
_SHARE = 0.4  # Of the hook's deadline, for one request, so that there is time left to say why it failed.
_MOST_UNTOLD, _MOST_RUNNING = 32, 1000


class RemoteDesk:
    def __init__(self, chosen: argparse.Namespace) -> None:
        self._server, self._workspace = chosen.server, chosen.workspace
        self._line = Line(chosen.server, chosen.deadline_s * _SHARE)
        self._key = DigestKey(token_file(chosen.server).with_name("digests.key"), None)
        self._sender: Sender | None = None
        self._policy_loads = True
        self._folders = collections.OrderedDict[str, str | None]()  # Where the running calls began, by ticket.
        self._untold, self._telling = collections.deque[Event](maxlen=_MOST_UNTOLD), threading.Lock()

    def judge(self, event: Event) -> Verdict:
        self._tell_the_rest()
        ticket = ticket_of(event, self._key)

        def ask(sender: Sender) -> Judged:
            read = sender.read(event.tool, event.args, event.cwd)
            shortened, inputs = sender.for_grants(read)
            planned = Planned(
                **_about(sender, read, event.conversation),
                survey=sender.survey(read) if event.conversation else {},
                ticket=ticket,
                call_id=sender.redactor.brief(event.call_id, 400),
                asks=event.asks,
                server=self._server,
                shortened=shortened,
                inputs=inputs,
            )
            return self._line.ask("hook/call", planned, _JUDGED)

        judged = self._under_terms(ask)
        self._policy_loads = judged.policy_loads
        if judged.word != "deny":
            self._folders[ticket] = event.cwd
            if len(self._folders) > _MOST_RUNNING:
                self._folders.popitem(last=False)
        return Verdict(judged.word, judged.reason)

    def finish(self, event: Event) -> None:
        # A command that changes its folder leaves the host in the new one.
        event = event._replace(cwd=self._folders.pop(ticket_of(event, self._key), event.cwd))
        try:
            self._under_terms(lambda sender: self._tell(event, sender))
        except Unreachable:
            self._untold.append(event)
            raise

    def hear(self, conversation: str, words: str, answering: str | None) -> None:
        sender = self._new_sender()  # The route has no terms to refuse by.
        said = {"text": sender.redactor.brief(words, 200_000), "answering": sender.redactor.brief(answering, 40_000)}
        self._line.send(f"conversations/{quote(_named(conversation, sender), safe='')}/user", said)

    def end_turn(self, conversation: str) -> None:
        self._tell_the_rest()
        self._line.send("hook/turn", {"conversation": _named(conversation, self._sender or self._new_sender())})

    def probe(self, event: Event) -> str:
        def ask(sender: Sender) -> str:
            about = About(**_about(sender, sender.read(event.tool, event.args, event.cwd), None))
            return self._line.ask("hook/probe", about, _TEXT)

        return f"Its server: {self._server}\n{self._under_terms(ask)}"

    def warning(self) -> str | None:
        return None if self._policy_loads else "The server's policy does not load. The last good one stays in force."

    def is_outdated(self) -> bool:
        return False

    def close(self) -> None:
        """It holds nothing open."""

    def _tell(self, event: Event, sender: Sender) -> None:
        read = sender.read(event.tool, event.args, event.cwd)
        ended = Ended(
            **_about(sender, read, event.conversation),
            ticket=ticket_of(event, self._key),
            host=event.host.name,
            refused=event.refused,
            interrupted=event.interrupted,
            error=read.redactor.brief(event.error),
            elapsed_ms=event.elapsed_ms,
        )
        closed = self._line.ask("hook/outcome", ended, _CLOSED)
        if ended.conversation and (decision := closed.decision):
            answers = [step.assessment for step in decision.steps]
            deed = Deed(read.shown, decision.steps, answers, read.footprint or Footprint())
            judgement = Judgement(read.shown, decision, read.redactor, done=deed)
            history, result = History(ended.conversation, _Marks(self._line)), event.result
            result = event.error if result is None else result
            add_call(history, judgement, result, None, approved=closed.approved, failed=bool(event.error))

    def _tell_the_rest(self) -> None:
        """No call is judged before the results that came first are known: it may be aimed at something in them."""
        with self._telling:
            while self._untold:
                self.finish(self._untold.popleft())

    def _under_terms(self, ask: Callable[[Sender], Result]) -> Result:
        if sender := self._sender:
            with contextlib.suppress(Outdated):
                return ask(sender)
        return ask(self._new_sender())

    def _new_sender(self) -> Sender:
        self._sender = Sender(self._line.ask("hook/terms", None, TERMS), self._workspace, self._key)
        return self._sender


class _Marks:
    """A conversation's memory on the server. Keys travel as digests, so the text of a result stays here."""

    def __init__(self, line: Line) -> None:
        self._line = line

    def recall(self, conversation: str, keys: Collection[str], *, words: bool = False) -> Recalled:
        named = {veiled(key): key for key in keys}
        found = self._line.ask("hook/recall", {"conversation": conversation, "keys": list(named)}, _MARKS)
        return Recalled({key: found[digest] for digest, key in named.items() if digest in found})

    def keep(self, conversation: str, *entries: Entry) -> None:
        sent = [
            {
                "marks": {veiled(key): note for key, note in entry.marks.items()},
                "once": entry.once and veiled(entry.once),
                "notes": {veiled(key): note for key, note in entry.notes.items()},
            }
            for entry in entries
        ]
        self._line.send("hook/keep", {"conversation": conversation, "entries": sent})


def _about(sender: Sender, read: Read, conversation: str | None) -> dict[str, Any]:
    named = conversation and _named(conversation, sender)
    return {"terms": sender.revision, "read": sender.sent(read), "conversation": named}


def _named(conversation: str, sender: Sender) -> str:
    """The log shows a conversation's id, and a host's may look like a secret."""
    if sender.redactor.brief(conversation, 400) == conversation:
        return conversation
    return "s" + hashlib.sha256(conversation.encode(errors="surrogatepass")).hexdigest()[:23]
