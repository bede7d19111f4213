"""What reading takes in and gives out."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Access = Literal["read", "write", "delete", "mention"]
Zone = Literal[
    "workspace", "temp", "home", "system", "device", "outside", "credentials", "vcs", "startup", "guard", "unknown"
]

# Stands in for a message, a pattern or a file's body, so that its words cannot sway the model.
DATA = "TEXT"

FACTS = {
    "as_root": "runs through sudo or the like",
    "remote": "runs on another host",
    "in_container": "runs in a container or pod",
    "each_match": "runs once for every match or input line",
    "production": "the policy marks the tool as production",
    "from_script": "comes from a script on disk",
    "destructive_hint": "the tool's annotations call it destructive",
    "outside_workspace": "changes a path outside the workspace and the temp directory",
    "credentials": "touches a credential file or shows a secret variable",
    "sends_credentials": "sends a credential file or a secret as data",
    "recursive": "works on a whole directory tree",
    "dry_run": "asks for a dry run",
    "read_only": "a query or request that by its form only reads",
    "mutation": "a query or request that by its form changes something",
    "no_where": "an update or delete with no filter, or one that is always true",
    "local": "a request to this machine",
    "unreadable": "could not be read",
}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Call(Frozen):
    """One planned tool call, as a reader sees it: plain JSON values, secrets still in place."""

    tool: str
    args: dict[str, Any]
    description: str | None = None
    cwd: str | None = None


class PathUse(Frozen):
    """A path that a step touches."""

    path: str  # Relative inside the workspace, with `~` inside a home directory, else absolute.
    zone: Zone
    access: Access
    whole: bool = False  # All of the workspace, a home directory, the root or a top system directory.


class Script(Frozen):
    """A file on disk whose body was judged."""

    path: str
    sha256: str


class Step(Frozen):
    """One command, statement or operation of a call."""

    kind: str
    text: str  # What the model reads: data left out, secrets replaced.
    program: str = ""  # The command's name, the statement's verb, the HTTP method or the file operation.
    words: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    paths: tuple[PathUse, ...] = ()
    tables: tuple[str, ...] = ()
    host: str = ""
    method: str = ""  # Of an HTTP request.
    setting: tuple[str, ...] = ()  # What the step is wrapped in, outermost first: "as root", "on db-1".
    unvouched: str | None = None  # The text less whatever vouches for the call, where that differs.
    unreadable: str | None = None  # Why the step could not be read.
    language: str = "en"
    script: Script | None = None


Reader = Callable[[Call], Iterable[Step]]
