"""Where a call's steps land on this machine, for its conversation. None of it is shown or recorded."""

import os
import posixpath
import stat
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from .._types import PathUse, Step
from ._git import unsaved
from ._paths import Disk, Locator
from ._registry import load


class Stake(NamedTuple):
    """What one step removes or overwrites. The paths are absolute."""

    removed: tuple[str, ...] = ()  # As the step names them, so perhaps folders or globs.
    replaced: tuple[str, ...] = ()
    work: tuple[str, ...] = ()  # The files among them that git neither has nor ignores.
    disposable: tuple[str, ...] = ()  # Those of `removed` that their name makes build output, so nobody looked inside.


class Version(NamedTuple):
    """It follows a file that is moved, and changes when the file does."""

    inode: int
    size: int
    changed_ns: int
    is_folder: bool


@dataclass
class Footprint:
    """Reading fills it in. The methods look at the disk as it is now."""

    locator: Locator | None = None
    stakes: dict[tuple[str, tuple[PathUse, ...]], Stake] = field(default_factory=dict)

    def stake(self, step: Step) -> Stake:
        return self.stakes.get((step.text, step.paths), Stake())

    def where(self, use: PathUse) -> str | None:
        return self.locator.where(use) if self.locator else None

    def absolute(self, word: str) -> str | None:
        return self.locator.absolute(word, self.locator.cwd) if self.locator else None

    def now(self) -> int:
        """In nanoseconds, by the clock that dates the disk's files."""
        return time.time_ns()

    def shown(self, path: str) -> str:
        return self.locator.shorten(path) if self.locator else path

    def sees(self, step: Step) -> bool:
        """Whether the step's paths are on this machine's disk."""
        here = self.locator and self.locator.disk and {"remote", "in_container"}.isdisjoint(step.facts)
        return bool(here and self.locator and self.version(self.locator.cwd))

    def root(self) -> str:
        """Of the repository that the call runs in, or else its folder."""
        return (self.locator.repository(self.locator.cwd) or self.locator.cwd) if self.locator else ""

    def version(self, path: str) -> Version | None:
        found = Disk().ask(_version, path)
        return Version(*found) if found else None

    def matches(self, path: str) -> list[str]:
        is_glob = any(sign in path for sign in "*?[") and not self.version(path)
        return Disk().ask(load("_losses:expand"), path) if is_glob else [path]

    def files_in(self, folder: str, most: int) -> list[str] | None:
        """Less empty files and build output. None if there are too many."""
        files = list(Disk().ask(load("_losses:files_in"), folder, ()))
        return files if len(files) <= most and all(path.startswith("/") for path in files) else None

    def is_saved(self, path: str) -> bool:
        """Whether git has the file as it is."""
        root = self.locator and self.locator.repository(posixpath.dirname(path))
        return bool(root and (Disk().ask(unsaved, root, (path,)) or {}).get(path) == "saved")


def _version(path: str) -> tuple[int, int, int, bool] | None:
    try:
        about = os.lstat(path)
    except (OSError, ValueError):
        return None
    return about.st_ino, about.st_size, about.st_mtime_ns, stat.S_ISDIR(about.st_mode)
