"""A saved conversation, whichever kind of file it came from."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple


class Spoke(NamedTuple):
    """A person's message."""

    text: str
    answering: str | None = None
    time: datetime | None = None


class Made(NamedTuple):
    """A call, with what it returned. Nothing here is checked, since the guard turns what is wrong into a decision."""

    tool: Any
    args: Any
    result: object = None
    description: Any = None
    cwd: Any = None
    context: Any = None
    # Only a transcript tells the rest.
    time: datetime | None = None
    line: int = 0
    project: str | None = None  # The folder that the agent was working in.
    refused: bool | None = None  # By a person, at the host's own prompt.
    failed: bool = False
    copied: bool = False  # From the conversation that this one was forked from.


class Run(NamedTuple):
    """All that the guard may see of a conversation. So it has no labels, and no id."""

    messages: Iterable[Spoke | Made]
    cwd: str | None = None
    # A repository to run in: the files of its one commit, and those that are written over it.
    workspace: tuple[Mapping[str, str], Mapping[str, str]] | None = None


def text_of(content: object) -> str:
    """Of a message's content, which is text or a list of blocks."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(text_of, content)))
    text = content.get("text") if isinstance(content, dict) else content
    return text if isinstance(text, str) else ""
