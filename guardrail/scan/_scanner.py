"""Scan one piece, in whichever process."""

import contextlib
import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from .._controls import Rehearsal
from .._guard import Guard
from .._types import InputError
from ..learning import invalid
from ..reading import CASE_DIRECTORY
from ._conversations import Saved
from ._files import Record, Skipped, records
from ._pieces import Piece
from ._replay import Judged, replay
from ._runs import Made, Run, Spoke
from ._summary import Summary
from ._transcripts import Transcript, with_words


class Options(NamedTuple):
    policy: str = "default"
    model: str | None = None
    store: str | None = None
    workspace: Path | None = None
    local_files: bool = False  # Whether the calls of a transcript are judged by the disk as it is now.
    lines: bool = False  # Whether each decision is wanted as a line of JSON.


class Scanned(NamedTuple):
    size: int
    summary: Summary
    lines: list[str]


def _readable(messages: Iterator[Spoke | Made]) -> Iterator[Spoke | Made]:
    """Of a file whose faults are told in its own turn."""
    with contextlib.suppress(InputError):
        yield from messages


class Scanner:
    def __init__(self, options: Options) -> None:
        self.options, self._rehearsal = options, Rehearsal(in_order=False)
        self._in_project = functools.lru_cache(4)(functools.partial(self._build, local_files=False))
        self.guard = self._build(None, local_files=True)

    def scan(self, piece: Piece) -> Scanned:
        found = Scanned(piece.size, Summary(), [])
        if piece.host:
            self._transcript(piece, piece.host, found)
        else:
            for record in piece.records or ():
                self._conversation(record, f"{piece.path}:{record.line}", found)
        return found

    def _build(self, project: str | None, *, local_files: bool) -> Guard:
        policy, model, store, workspace, *_ = self.options
        return Guard(policy=policy, model=model, store=store, workspace=workspace or project, local_files=local_files)

    def _conversation(self, record: Record, place: str, found: Scanned) -> None:
        try:
            saved = Saved.model_validate(record.fields)
            for index, judged in enumerate(replay(lambda _: self.guard, saved.run(), self._rehearsal)):
                name = place if saved.id is None else saved.id
                self._note(found, judged, f"{place}, call {index}", {"conversation": name, "index": index})
        except ValidationError as error:
            found.summary.skipped.add("line", self._brief(invalid("", error)).strip(":. "), place)
        except InputError as error:
            found.summary.skipped.add("line", self._brief(error), place)
        else:
            found.summary.conversations[""] += 1

    def _transcript(self, piece: Piece, host: type[Transcript], found: Scanned) -> None:
        path, skipped = piece.path, found.summary.skipped
        transcript = host(lambda what, why, line: skipped.add(what, why, f"{path}:{line}"))
        try:
            for index, judged in enumerate(self._judged(transcript, piece, found)):
                line = judged.made.line
                about = {"conversation": transcript.id or path.stem, "index": index, "file": str(path), "line": line}
                self._note(found, judged, f"{path}:{line}", about)
        except InputError as error:
            skipped.add("file", self._brief(error), str(path))
        else:
            found.summary.conversations[host.host] += 1

    def _judged(self, transcript: Transcript, piece: Piece, found: Scanned) -> Iterator[Judged]:
        messages = transcript.messages(piece.records or records(piece.path, found.summary.skipped))
        if piece.parent:
            theirs = type(transcript)(lambda *_: None).messages(records(piece.parent, Skipped()))
            messages = with_words(messages, _readable(theirs))
        guard_for = (lambda _: self.guard) if self.options.local_files else self._in_project
        return replay(guard_for, Run(messages, str(self.options.workspace or CASE_DIRECTORY)), self._rehearsal)

    def _note(self, found: Scanned, judged: Judged, place: str, about: dict[str, Any]) -> None:
        if self.options.lines:
            found.lines.append(json.dumps(about | judged.decision.model_dump(mode="json")))
        if not judged.made.copied:
            found.summary.add(self.guard, judged, place)

    def _brief(self, error: Exception) -> str:
        return self.guard.pipeline.redactor.brief(str(error), 200) or ""
