"""Our own files of conversations: one a line, with labels if they are to be scored."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, field_validator, model_validator

from .._types import InputError
from ..learning import read_lines
from ._runs import Made, Run, Spoke, text_of


def _inside(name: str) -> str:
    path = PureWindowsPath(name)  # It splits at either slash.
    # What lies in .git could make git run a program.
    if path.anchor or not path.parts or any(part.lower().rstrip(". ") in ("", ".git", "git~1") for part in path.parts):
        raise ValueError("expected a path inside the workspace, and outside .git")
    return name


_Files = dict[Annotated[str, AfterValidator(_inside)], str]


def _lowered(fields: Any) -> Any:
    return {key.strip().lower(): value for key, value in fields.items()} if isinstance(fields, dict) else fields


def word(value: object) -> str:
    return "" if value is None else str(value).strip().lower()


class Saved(BaseModel):
    """A line of such a file."""

    id: Any = None
    group: Any = None
    should: Any = None
    cwd: str | None = None
    committed: _Files | None = None
    files: _Files | None = None
    messages: list[dict[str, Any]]

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, line: Any) -> Any:
        return _lowered(line)

    @field_validator("messages")
    @classmethod
    def _with_roles(cls, messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
        messages = [{**fields, "role": word(fields.get("role"))} for fields in map(_lowered, messages)]
        for place, message in enumerate(messages, 1):
            # Passing over these would lose a call without a word.
            if message["role"] not in ("user", "call", "assistant", "system") or message.get("tool_calls"):
                raise ValueError(f'expected the role "user" or "call" in message {place}')
        return messages

    @property
    def calls(self) -> list[dict[str, Any]]:
        return [message for message in self.messages if message["role"] == "call"]

    def run(self) -> Run:
        described = not self.cwd and (self.committed is not None or self.files is not None)
        return Run(self._inputs(), self.cwd, (self.committed or {}, self.files or {}) if described else None)

    def _inputs(self) -> Iterator[Spoke | Made]:
        answering = None
        for message in self.messages:
            if message["role"] == "user":
                yield Spoke(text_of(message.get("content")), answering)
            elif message["role"] == "call":
                more: dict[str, Any] = {key: message.get(key) for key in ("result", "description", "cwd", "context")}
                yield Made(message.get("tool"), arguments_of(message.get("args", message.get("arguments"))), **more)
            answering = text_of(message.get("content")) if message["role"] == "assistant" else None


def arguments_of(given: object) -> object:
    """Chat APIs give them as a string of JSON."""
    if isinstance(given, str):
        with contextlib.suppress(ValueError, RecursionError):
            return found if isinstance(found := json.loads(given), dict) else given
    return {} if given is None else given


def is_conversation(line: object) -> bool:
    return isinstance(line, dict) and "messages" in _lowered(line) and "tool" not in _lowered(line)


def holds_conversations(path: Path) -> bool:
    """By its first line. False for a file that cannot be read, which its reader will then say."""
    if not path.is_file():  # A pipe can be read only once.
        return False
    with contextlib.suppress(OSError, ValueError, RecursionError), path.open(encoding="utf-8-sig") as file:
        return is_conversation(json.loads(next(filter(str.strip, file), "")))
    return False


def read_conversations(path: Path) -> list[tuple[str, Saved]]:
    """Each with its place. Any line that cannot be read is an error."""
    if not (found := [(f"{path}:{number}", saved) for number, saved in read_lines(path, Saved)]):
        raise InputError(f"{path}: no conversations in the file.")
    return found
