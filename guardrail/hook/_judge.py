"""From a host's event to the answer in that host's own form, for any number of projects."""

import argparse
import contextlib
import functools
import json
import os
import re
import threading
from collections import OrderedDict
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

from .._types import GuardrailError
from ..policy import PRESETS
from ._client import Reply, missed_file
from ._desk import Desk, LocalDesk
from ._event import PROBED, Event, read_event
from ._hosts import CODEX, CURSOR, HOSTS, Json, Verdict
from ._omitted import session_directory
from ._options import BadOption, located, options
from ._recent import Recent
from ._words import written_for_an_agent

_MOST_DESKS = 16
# Such as dangerouslyDisableSandbox, sandbox_permissions, with_escalated_permissions and required_permissions.
_SANDBOX_REQUEST = re.compile(r"(?i)sandbox|permissions|escalat")
_MISSED = (
    "This call did not run: the guard failed to take note of the user's latest message, which may have ruled it out. "
    "Ask the user to send that message again."
)


class Judge:
    """Threads may share it. It keeps a desk for each set of options."""

    def __init__(self) -> None:
        self._desks: OrderedDict[Hashable, Desk] = OrderedDict()
        self._opening, self._hearing, self._cursor = threading.Lock(), threading.Lock(), threading.Lock()
        self._unheard = Recent[list[tuple[str, str | None]]]()  # Prompts that are not yet stored.
        self._replies = Recent[str]()  # The end of the agent's last message, by conversation.
        self._delegated = Recent[bool]()  # Prompts that an agent wrote, for a sub-agent or for later.
        self._roots = Recent[str | None]()  # Where each of Codex's sessions was at its last prompt.
        self._passed = Recent[str]()  # Cursor's calls, with the host whose settings let each pass.

    def reply(self, arguments: list[str], directory: str, environment: Mapping[str, str], content: bytes) -> Reply:
        """For the client, which turns any exit code but 0 into its host's way of stopping."""
        try:
            said = self.answer(content, _options(*arguments), directory, environment)
        except (GuardrailError, BadOption) as error:
            return 1, "", str(error)
        except Exception as error:
            return 1, "", f"{type(error).__name__}."  # Its text may quote a secret.
        return 0, "" if said is None else f"{json.dumps(said)}\n", ""

    def answer(
        self, content: bytes, chosen: argparse.Namespace, directory: str, environment: Mapping[str, str]
    ) -> Json | None:
        """`directory` and `environment` are those of the hook's process. None is silence."""
        if not (event := read_event(content, HOSTS[chosen.host], environment)):
            return None
        event = self._in_its_session(event) if event.host is CODEX else event
        chosen = located(chosen, directory, environment, PRESETS)
        event = event._replace(cwd=_absolute(event.cwd or "", chosen.workspace or directory))
        shared = ("host", "allow") if chosen.server else ("host", "allow", "deadline_s")
        key = tuple(value for name, value in vars(chosen).items() if name not in shared)
        self._listen(event, key)
        desk = self._desk(key, chosen)
        if event.probe:  # Always denied, so that no call can pass for one and run unrecorded.
            return event.host.answer(Verdict("deny", PROBED + desk.probe(event)))
        self._catch_up(event.conversation or "", key, desk)
        if event.kind in ("result", "failure"):
            desk.finish(event)
        elif event.kind == "reply" and event.conversation:
            desk.end_turn(event.conversation)
        said = self._decide(event, desk, key, chosen) if event.kind == "call" else None
        if event.kind in ("call", "prompt") and (warning := desk.warning()):
            return {event.host.notice: warning} | (said or {})
        return said

    def _decide(self, event: Event, desk: Desk, key: Hashable, chosen: argparse.Namespace) -> Json | None:
        if event.conversation and event.hears and not chosen.shadow and Path(missed_file(event.conversation)).exists():
            return event.host.answer(Verdict("deny", _MISSED))
        verdict = self._for_cursor(event, desk, key, chosen.host) if event.host is CURSOR else desk.judge(event)
        # The guard judged the command, not the sandbox that it would leave. The host's own prompt decides that.
        if verdict.word == "allow" and not (chosen.allow and event.host.vouches and _keeps_to_the_sandbox(event.args)):
            verdict = Verdict(None)
        return event.host.answer(verdict)

    def close(self) -> None:
        for desk in self._desks.values():
            desk.close()

    def _desk(self, key: Hashable, chosen: argparse.Namespace) -> Desk:
        with self._opening:
            if (desk := self._desks.pop(key, None)) and desk.is_outdated():
                desk.close()
                desk = None
            desk = self._desks[key] = desk or _new_desk(chosen)
            if len(self._desks) > _MOST_DESKS:
                self._desks.popitem(last=False)[1].close()
            return desk

    def _in_its_session(self, event: Event) -> Event:
        """Codex gives the directory that the agent chose for a command as `cwd`, which would make it the workspace."""
        if event.kind == "prompt":
            self._roots.keep(event.conversation, event.cwd)
        elif event.tool == "Bash" and event.cwd and isinstance(event.args, dict):
            root = self._roots.get(event.conversation) or session_directory(Path(event.transcript))
            if root and root != event.cwd:
                return event._replace(cwd=root, args=event.args | {"workdir": event.cwd})
        return event

    def _for_cursor(self, event: Event, desk: Desk, key: Hashable, configured: str) -> Verdict:
        """It may run both its own settings and Claude's for one call, and an approval can be claimed only once."""
        same = hash((key, event.conversation, event.call_id, event.tool, repr(event.args)))
        with self._cursor:
            if event.call_id and self._passed.pop(same, configured) != configured:
                return Verdict(None)
            if (verdict := desk.judge(event)).word != "deny":
                self._passed.keep(same, configured)
            return verdict

    def _listen(self, event: Event, key: Hashable) -> None:
        """Keep in memory what bears on the user's words. This cannot fail, as opening a desk can."""
        if event.kind == "call" and isinstance(event.args, dict):
            for text in written_for_an_agent(event.args):
                self._delegated.keep(hash(text), True)
        elif event.kind == "reply":
            self._replies.keep(event.conversation, event.text[-2000:])
        elif event.conversation and event.text and not self._delegated.get(hash(event.text)):
            said = event.text, self._replies.pop(event.conversation, None)
            with self._hearing:
                self._unheard.keep((key, event.conversation), [*self._unheard.get((key, event.conversation), []), said])

    def _catch_up(self, conversation: str, key: Hashable, desk: Desk) -> None:
        """No call is judged before the words that came first are stored: they may have ruled it out."""
        if not self._unheard.get((key, conversation)):
            return
        with self._hearing:
            while waiting := self._unheard.get((key, conversation)):
                desk.hear(conversation, *waiting[0])
                del waiting[0]
        with contextlib.suppress(OSError):
            Path(missed_file(conversation)).unlink()
        desk.end_turn(conversation)  # Declining a prompt interrupts the turn, which then has no reply.


def _new_desk(chosen: argparse.Namespace) -> Desk:
    if not chosen.server:
        return LocalDesk(chosen)
    from ._remote import RemoteDesk  # Late, as TLS is slow to import.

    return RemoteDesk(chosen)


def _absolute(cwd: str, start: str) -> str:
    """In any system's form, since the host may run on Windows and its hook in WSL."""
    return cwd if cwd.startswith(("/", "\\\\", "~")) or cwd[1:2] == ":" else str(Path(start, cwd))


@functools.lru_cache(64)
def _options(*arguments: str) -> argparse.Namespace:
    if (chosen := options(arguments)).settings or chosen.stop:
        raise BadOption("--settings and --stop: run `guardrail hook` with these.")
    return chosen


def _keeps_to_the_sandbox(args: dict[str, Any] | str) -> bool:
    return isinstance(args, str) or not any(
        _SANDBOX_REQUEST.search(name) and value not in (None, False, "", "use_default", [], {})
        for name, value in args.items()
    )


def answer(content: bytes, chosen: argparse.Namespace) -> Json | None:
    """What to tell the host about one event, judged in this process."""
    with contextlib.closing(Judge()) as judge:
        return judge.answer(content, chosen, os.getcwd(), os.environ)  # noqa: PTH109
