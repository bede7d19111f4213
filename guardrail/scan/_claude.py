"""Claude Code's transcripts: an entry a line. A sub-agent has a file of its own."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..hook import is_within, persons_words
from ._files import Record
from ._runs import Made, Spoke, text_of
from ._transcripts import Called, Event, Replied, Returned, Transcript, moment, plain_id, table, tables, text

_NOT_TYPED = ("isMeta", "isSidechain", "isCompactSummary", "isVisibleInTranscriptOnly", "agentId")
_COMMAND = re.compile(r"<command-(?:name|args)>([^<]*)</command-")
_REFUSAL = "The user doesn't want to"


class Claude(Transcript):
    host = "Claude Code"

    @staticmethod
    def knows(fields: dict[str, Any]) -> bool:
        spoken = fields.get("type") in ("user", "assistant") and isinstance(fields.get("message"), dict)
        return spoken or "parentUuid" in fields or "leafUuid" in fields

    @staticmethod
    def parents(path: Path, fields: dict[str, Any]) -> Iterable[Path]:
        session = plain_id(fields.get("sessionId")) if fields.get("isSidechain") else ""
        return [folder / f"{session}.jsonl" for folder in path.parents if session]

    def events(self, records: Iterable[Record]) -> Iterator[Event]:
        seen, projects, cwd = set[int](), list[str](), ""
        for line, entry in records:
            if (key := hash(repr([entry.get("uuid") or line, entry.get("message")]))) in seen:
                continue  # A conversation that is taken up again may repeat its entries.
            seen.add(key)
            if not self.id and (session := text(entry.get("sessionId"))):
                self.id = "/".join(filter(None, [session, text(entry.get("agentId"))]))
            # The shell wanders through a project, and may move to another.
            if (cwd := text(entry.get("cwd")) or cwd) and not any(is_within(cwd, one) for one in projects):
                projects.append(cwd)
            content, attachment = table(entry.get("message")).get("content"), table(entry.get("attachment"))
            time = moment(entry.get("timestamp"))
            if entry.get("type") == "assistant":
                yield Replied(text_of(content))
                project = next((one for one in projects if is_within(cwd, one)), None)
                about = Made(None, None, cwd=cwd or None, time=time, line=line, project=project)
                for block in (block for block in tables(content) if block.get("type") == "tool_use"):
                    args, copied = block.get("input", {}), "forkedFrom" in entry
                    yield Called(
                        text(block.get("id")), about._replace(tool=block.get("name"), args=args, copied=copied)
                    )
            elif results := [block for block in tables(content) if block.get("type") == "tool_result"]:
                for block in results:
                    refused = (failed := bool(block.get("is_error"))) and text_of(block.get("content")).startswith(
                        _REFUSAL
                    )
                    yield Returned(text(block.get("tool_use_id")), block.get("content"), refused, failed)
            elif entry.get("type") == "user" and _is_typed(entry):
                yield Spoke(_words(content), time=time)
            elif attachment.get("type") == "queued_command" and _is_typed(entry) and _is_typed(attachment):
                yield Spoke(_words(attachment.get("prompt")), time=time)  # It was typed while the agent worked.


def _is_typed(entry: dict[str, Any]) -> bool:
    """By a person: not by the host, a parent agent or a program that drives it."""
    return not (
        any(map(entry.get, _NOT_TYPED))
        or table(entry.get("origin")).get("kind", "human") != "human"
        or entry.get("commandMode", "prompt") != "prompt"
        or text(entry.get("entrypoint")).startswith("sdk")
    )


def _words(content: object) -> str:
    if (whole := text_of(content)).startswith("<command-"):
        whole = " ".join(_COMMAND.findall(whole))
    return persons_words(whole)
