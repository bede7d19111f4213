"""Turn a call into its steps."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from .._types import Call, Reader, Step
from ._disk import Disk
from ._dispatch import CODE_READERS, read_call
from ._limits import Limits, OverLimit, to_plain
from ._paths import Locator
from ._reading import Reading
from ._secrets import Redactor

# Where a labelled case is taken to run when it names no directory.
CASE_DIRECTORY = "/home/user/project"


@dataclass(frozen=True, kw_only=True)
class ToolHints:
    """What a policy or the tool's own annotations say about a tool."""

    reader: str | None = None
    argument: str | None = None
    production: bool = False
    destructive: bool = False


@dataclass(frozen=True, kw_only=True)
class CallReader:
    limits: Limits = field(default_factory=Limits)
    redactor: Redactor = field(default_factory=Redactor)
    readers: Mapping[str, Reader] = field(default_factory=dict)  # By tool name or pattern.
    workspace: str | None = None
    guarded: tuple[str, ...] = ()
    on_disk: bool = True  # Off for training, which must not depend on the machine.
    home: str = field(default_factory=lambda: str(Path.home()))

    def directory(self, cwd: str | None) -> str:
        """Where a call runs: its own `cwd`, else the workspace, else this process's directory."""
        if cwd and (cwd.startswith(("/", "~")) or cwd[1:2] == ":"):
            return cwd
        return str(Path(self.workspace or Path.cwd(), cwd)) if cwd else self.workspace or os.getcwd()  # noqa: PTH109

    def custom(self, tool: str) -> Reader | None:
        return next((reader for name, reader in self.readers.items() if fnmatchcase(tool, name)), None)

    def read(self, call: Call, hints: ToolHints, disk: Disk | None = None) -> tuple[Step, ...]:
        """Return at least one step, or raise OverLimit."""
        disk = (disk or Disk()) if self.on_disk else None
        locator = Locator(self.directory(call.cwd), self.workspace, self.home, self.guarded, disk)
        reading = Reading(locator, self.limits, self.redactor, CODE_READERS)
        with (
            reading.within(*(("in production", "production") if hints.production else ())),
            reading.within(fact="destructive_hint" if hints.destructive else ""),
        ):
            try:
                if custom := self.custom(call.tool):
                    _read_custom(reading, custom, call)
                else:
                    read_call(reading, call, hints.reader, hints.argument)
            except RecursionError:
                raise OverLimit(f"the call is nested deeper than the limit of {self.limits.nesting}") from None
            if not reading.steps:
                reading.add("shell", "true", program="true")
        return tuple(reading.steps)


_ANYWHERE = CallReader(on_disk=False, home="/home/user")


def read_case(case: Call, *, production: bool = False) -> list[Step]:
    """The same on any machine. No steps at all for a call that the model would not be asked about."""
    try:
        args = to_plain(case.args, _ANYWHERE.limits)
        call = Call(tool=case.tool, args=args, description=case.description, cwd=case.cwd or CASE_DIRECTORY)
        steps = _ANYWHERE.read(call, ToolHints(production=production))
    except OverLimit:
        return []
    return [] if any(step.unreadable for step in steps) else list(steps)


def _read_custom(reading: Reading, reader: Reader, call: Call) -> None:
    for step in reader(call):
        reading.visit()
        fields = {name: getattr(step, name) for name in step.model_fields_set - {"setting", "script"}}
        with reading.within(" ".join(step.setting)):
            reading.add(**fields)
    if not reading.steps:
        reading.unreadable("tool", call.tool, "its reader found no step")
