"""Gemini CLI's chats: one JSON document, or a line for the heading and then one for each state of a message."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from ..hook import code_after_output, persons_words
from ._files import Record
from ._runs import Made, Spoke, text_of
from ._transcripts import Called, Event, Replied, Transcript, moment, plain_id, table, tables, text

_ABSOLUTE = re.compile(r"""(?<![\w/.:\\])(?:/|[A-Za-z]:\\)[^\n"'`;|&<>]{1,400}""")
_MOST_SEARCHED = 20_000  # Characters of one text.


class Gemini(Transcript):
    host = "Gemini CLI"

    @staticmethod
    def knows(fields: dict[str, Any]) -> bool:
        if "sessionId" not in fields:
            return False
        return "projectHash" in fields or any("type" in message for message in tables(fields.get("messages")))

    @staticmethod
    def parents(path: Path, fields: dict[str, Any]) -> Iterable[Path]:
        """The file's folder is named after that session."""
        id_ = plain_id(path.parent.name) if fields.get("kind") == "subagent" else ""
        return path.parent.parent.glob(f"session-*-{id_[:8]}.json*") if id_ else ()

    def events(self, records: Iterable[Record]) -> Iterator[Event]:
        heading: dict[str, Any] = {}
        events: dict[tuple[str, str], Event] = {}  # A later state of a message or a call takes the earlier one's place.
        project = None
        for line, record in records:
            if "sessionId" in record and not heading:
                heading, self.id = (
                    {name: record.get(name) for name in ("kind", "projectHash")},
                    text(record["sessionId"]),
                )
            # The host rewrites the history when it shortens it, with summaries in the user's role.
            rewritten = tables(table(record.get("$set")).get("messages"))
            for place, message in enumerate(rewritten or tables(record.get("messages", record))):
                id_, calls = text(message.get("id")) or f"{line} {place}", tables(message.get("toolCalls"))
                values = (value for call in calls for value in table(call.get("args")).values())
                project = project or _project(heading.get("projectHash"), [text_of(message.get("content")), *values])
                if message.get("type") == "user" and not rewritten and heading.get("kind") != "subagent":
                    events.setdefault(("said", id_), Spoke(_words(message), time=moment(message.get("timestamp"))))
                elif message.get("type") == "gemini" and not rewritten:
                    events["said", id_] = Replied(text_of(message.get("content")))
                for number, call in enumerate(calls):
                    if (key := ("call", text(call.get("id")) or f"{id_} {number}")) not in events or not rewritten:
                        events[key] = Called("", _made(call, message, line))
        for event in events.values():
            yield Called("", event.made._replace(cwd=project, project=project)) if isinstance(event, Called) else event


def _words(message: dict[str, Any]) -> str:
    """What is displayed is what was typed, before files and commands were put into it."""
    if any("functionResponse" in part for part in tables(message.get("content"))):
        return ""
    return persons_words(text_of(message.get("displayContent") or message.get("content")))


def _made(call: dict[str, Any], message: dict[str, Any], line: int) -> Made:
    responses = [table(table(part.get("functionResponse")).get("response")) for part in tables(call.get("result"))]
    result = next((one.get("output", one.get("error", one)) for one in responses if one), call.get("result"))
    time, refused = moment(call.get("timestamp") or message.get("timestamp")), call.get("status") == "cancelled"
    code = call.get("name") == "run_shell_command" and code_after_output(text(result))
    failed = refused or call.get("status") == "error" or bool(code)
    return Made(call.get("name"), call.get("args", {}), result, time=time, line=line, refused=refused, failed=failed)


def _project(digest: object, texts: Iterable[object]) -> str | None:
    """The file has only the SHA-256 of the project's folder. So try each folder on the paths that it names."""
    for found in (path for one in texts for path in _ABSOLUTE.findall(text(one)[:_MOST_SEARCHED])):
        for spelling in {found.strip(), found.split()[0]}:
            path = PurePosixPath(spelling) if spelling.startswith("/") else PureWindowsPath(spelling)
            for folder in map(str, (path, *path.parents)):
                if hashlib.sha256(folder.encode(errors="replace")).hexdigest() == digest:
                    return folder
    return None
