"""Finding the guard's own commands in a host's settings, among everybody else's."""

import argparse
import contextlib
import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .._hosts import Host, Json
from .._options import BadOption, options
from .._settings import SPOKEN_STOP
from ._jsonc import Place
from ._places import hook_files, parse, read

_PLUGIN = re.compile(r"\A\ufeff?// Puts moe-guardrail .*?^const \{[\w, ]+\} = (\{.*?\});\r?$", re.DOTALL | re.MULTILINE)
_MENTION = re.compile(r"guardrail(?:[/\\]hook[/\\]_client\.py|(?:\.exe)?['\"]? +hook\b)")
# Words and an ending that we write. Anything that a shell would expand or run makes it the user's own command.
_SH = re.compile(rf"""((?:[\w@%+=:,./ -]|'[^']*'|"[^"$`\\]*")+)( \|\| (?:exit [02]|{re.escape(SPOKEN_STOP)}))?""")
_QUOTED = "'((?:[^'‘’‚‛]|['‘’‚‛]{2})*)'"
_POWERSHELL = re.compile(rf"&(?P<words>(?: {_QUOTED})+)(?P<ending>; if \(-not \$\?\) \{{ exit [02] \}})?")


class Command(NamedTuple):
    program: str
    start: list[str]  # The words between the program and the options.
    arguments: list[str]
    ending: str  # What the shell does if the program fails.

    @property
    def chosen(self) -> argparse.Namespace:
        """Raises `BadOption`."""
        if {"-h", "--help"}.intersection(self.arguments):  # The parser would print, and exit.
            raise BadOption("guardrail hook: --help judges no call.")
        return options(self.arguments)


class Installed(NamedTuple):
    file: Path
    event: str
    place: Place  # From the event's list to the hook: an index, and in a group also "hooks" and another.
    entry: Json  # The item of that list.
    hook: Json
    command: Command | None  # None where the user has built the guard into a command of their own.


def in_settings(file: Path, settings: Json) -> Iterator[Installed]:
    events = settings.get("hooks")
    for event, entries in events.items() if isinstance(events, dict) else ():
        for index, entry in _objects(entries):
            grouped: list[tuple[Place, Json]] = [
                ((index, "hooks", at), one) for at, one in _objects(entry.get("hooks"))
            ]
            for place, hook in grouped or [((index,), entry)]:
                texts = (hook.get(name) for name in ("command", "bash", "powershell"))
                if text := next((text for text in texts if isinstance(text, str) and _MENTION.search(text)), None):
                    yield Installed(file, event, place, entry, hook, _command(text))


def in_file(host: Host, file: Path, text: str | None) -> list[Installed]:
    if host.entry:
        # A broken file of somebody else's, beside ours, is no concern.
        return list(in_settings(file, parse(file, text).value)) if "guardrail" in (text or "") else []
    if found := _PLUGIN.search(text or ""):
        with contextlib.suppress(ValueError, TypeError, KeyError):
            command = _from_words(list(map(str, json.loads(found[1])["command"])), "throw")
            return [Installed(file, event, (), {}, {}, command) for event in host.events]
    return []


def in_scopes(host: Host, project: Path) -> list[Installed]:
    """The user's, then the project's. The project may be the home folder, or link to a file in it."""
    files: dict[Path, Path] = {}
    for file in (*hook_files(host, None), *hook_files(host, project)):
        files.setdefault(file.resolve(), file)
    return [one for file in files.values() for one in in_file(host, file, read(file))]


def _objects(items: object) -> list[tuple[int, Json]]:
    return [pair for pair in enumerate(items) if isinstance(pair[1], dict)] if isinstance(items, list) else []


def _command(text: str) -> Command | None:
    if found := _POWERSHELL.fullmatch(text):
        words = [re.sub("(['‘’‚‛]).", r"\1", word) for word in re.findall(_QUOTED, found["words"])]
        return _from_words(words, found["ending"] or "")
    if found := _SH.fullmatch(text):
        return _from_words(shlex.split(found[1]), found[2] or "")
    return None


def _from_words(words: list[str], ending: str) -> Command | None:
    match [word.replace("\\", "/") for word in words]:
        case [_, "-I", "-S", client, *rest] if client.endswith("guardrail/hook/_client.py"):
            pass
        case [_, "-P", "-m", "guardrail", "hook", *rest] | [_, "-m", "guardrail", "hook", *rest]:
            pass
        case [program, "hook", *rest] if Path(program).name.lower() in ("guardrail", "guardrail.exe"):
            pass
        case _:
            return None
    count = len(words) - len(rest)
    return Command(words[0], words[1:count], words[count:], ending)
