"""Which files a conversation has read or made, and so which are not its to lose."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from .._types import Step
from ..reading import COMMAND_KINDS, Version, leaves
from ._deeds import Deed, Found, note_of, operands

# Before a version or a path. A version is known for certain. A path is, if one of its own commands changed it since.
_SEEN, _MADE = "seen ", "made "
_BUSY = "busy "  # Before a second in which a command ran. The note gives its start and its end.
_MOVED = "moved "  # Before a path at or below which the agent has put something that it did not make.
_BEFORE = "before "  # Before a call and a path that it writes. The note says how the file stood at the start.
_NEW, _KNOWN, _CARRIED = "new", "known", "carried"  # The last: another file will be there under this name.

_SHOWS = frozenset("cat head tail less more sed bat nl type get-content".split())
_SUMS_UP = frozenset("wc grep rg md5sum sha1sum sha256sum shasum".split())
_REMOVES = frozenset("rm rmdir unlink delete remove-item del erase rd trash".split())
_MOVES = frozenset("mv move move-item rename-item".split())
_PLAIN = _REMOVES | _MOVES | frozenset("cat echo printf touch mkdir cp tee sed".split())  # They write what they name.
_NOT_PLAINLY_ITS_OWN = frozenset("each_match as_root production unreadable".split())
_DIFFED = re.compile(r"(?m)^\+\+\+ b/(.+?)\t?$")
_MOST_FILES, _MOST_ASKED_OF_GIT, _LONGEST_BUSY_S, _CLOCK_TICK_NS = 500, 20, 120, 10_000_000


class Files:
    """`keys` are all that the other methods look at."""

    def __init__(self, deed: Deed) -> None:
        self._deed, self._disk = deed, deed.footprint
        self._versions: dict[str, Version | None] = {}
        self._held: dict[str, list[str] | None] = {}
        self._changing = {index: step for index in deed.acts if self._disk.sees(step := deed.steps[index])}

    def keys(self) -> Iterator[str]:
        for step in self._changing.values():
            stake = self._disk.stake(step)
            yield from (_MOVED + path for path in self._removed(step))
            for path in (*stake.work[:_MOST_FILES], *(self._contents(step) or ())):
                yield from self._keys_of(path)

    def unread(self, step: Step, found: Found) -> list[str]:
        """The uncommitted work that the step would lose, of which the conversation knows nothing."""
        stake = self._disk.stake(step)
        unknown = [path for path in stake.work if not self._is(_SEEN, path, found)]
        hidden = (path for path in self._removed(step) if path in stake.disposable or not self._version(path))
        return [*unknown, *(path for path in hidden if note_of(found, _MOVED + path) == "unread")]

    def are_its_own(self, step: Step, found: Found) -> bool:
        """Whether the step only removes what the conversation made."""
        if not (contents := self._contents(step)) or any(_MOVED + path in found for path in self._removed(step)):
            return False
        return all(self._is(_MADE, path, found) for path in contents)

    def keys_at_start(self) -> Iterator[str]:
        for step in self._changing.values():
            for path in (*self._written(step), *self._moved(step)):
                yield from self._keys_of(path)
            if self._moved(step):
                yield from (_MOVED + place for end in self._destinations(step) for place in (end, *above(end)))

    def at_start(self, found: Found) -> dict[str, str]:
        """How each file that the call may write stands before it runs."""
        notes: dict[str, str] = {}
        for step in self._changing.values():
            if step.program == "ln":
                notes |= {self._before(path): _CARRIED for path in self._destinations(step)}
            elif self._moved(step):
                notes |= self._before_a_move(step, found)
        for step in self._changing.values():
            for path in self._written(step):
                if not self._version(path) or self._is_made_file(path, found):
                    state = _NEW
                else:
                    edits = path not in self._disk.stake(step).replaced
                    state = _KNOWN if self._is_known(path, found, ask_git=edits) else ""
                notes.setdefault(self._before(path), state)
        return notes

    def _before_a_move(self, step: Step, found: Found) -> dict[str, str]:
        """What is moved is no better known in its new place. A source that is not there yet is the call's own work."""
        sources, ends = [path for path in self._moved(step) if self._version(path)], self._destinations(step)
        others = [path for path in sources if not self._is_made_file(path, found)]
        unread = len(others) > _MOST_ASKED_OF_GIT or not all(self._is_known(path, found) for path in others)
        places = (place for end in ends for place in (end, *above(end)) if unread or _MOVED + place not in found)
        notes = {_MOVED + place: "unread" if unread else "read" for place in places} if others else {}
        for path in (*ends, *self._disk.stake(step).replaced):
            known = not unread and (sources or not self._version(path) or self._is_known(path, found))
            notes[self._before(path)] = _KNOWN if known else _CARRIED
        return notes

    def keys_at_end(self) -> Iterator[str]:
        return (self._before(path) for step in self._changing.values() for path in self._written(step))

    def at_end(self, states: dict[str, str], started_ns: int | None, result: Any, *, failed: bool) -> dict[str, str]:
        """What is known once the call has run. With no start, it is told of afterwards."""
        self._versions.clear()
        notes: dict[str, str] = {}
        for path in () if failed else self._shown(result):
            notes |= self._noted(_SEEN, path)
        moves = any(self._moved(step) for step in self._changing.values())
        for step in self._changing.values():
            named = {self._disk.where(use) for use in step.paths if use.access == "write"}
            named.update(self._disk.stake(step).replaced)
            for path in self._written(step):
                state, version = states.get(self._before(path)), self._version(path)
                if version and started_ns and version.changed_ns < started_ns - _CLOCK_TICK_NS and path not in named:
                    continue  # It is as it was, or it is an older file under a new name.
                if state == _CARRIED:
                    notes |= {} if version and version.is_folder else {_SEEN + path: "", _MADE + path: ""}
                elif state == _NEW and (version or (not started_ns and not failed and self._must_exist(path, named))):
                    inside = self._new_in(path, started_ns) if version and version.is_folder and not moves else []
                    for one in (path, *inside):
                        notes |= self._noted(_SEEN, one) | ({} if failed else self._noted(_MADE, one))
                elif state == _KNOWN or (path in self._disk.stake(step).replaced and not failed):
                    notes |= self._noted(_SEEN, path) | ({} if version and version.is_folder else {_MADE + path: ""})
            if not failed:
                gone = (path for path in self._disk.stake(step).removed if not self._version(path))
                notes |= {_MADE + path: "" for path in gone}
        if started_ns and any(_may_write_anything(step) for step in self._changing.values()):
            now = self._disk.now()
            seconds = range((started_ns - _CLOCK_TICK_NS) // 10**9, now // 10**9 + 1)[-_LONGEST_BUSY_S:]
            notes |= {f"{_BUSY}{second}": f"{started_ns} {now}" for second in seconds}
        return notes

    def _before(self, path: str) -> str:
        return f"{_BEFORE}{self._deed.key}\n{path}"

    def _version(self, path: str) -> Version | None:
        if path not in self._versions:
            self._versions[path] = self._disk.version(path)
        return self._versions[path]

    def _keys_of(self, path: str) -> list[str]:
        keys = [_SEEN + path, _MADE + path]
        if version := self._version(path):
            keys += [f"{_SEEN}{version}", f"{_MADE}{version}", f"{_BUSY}{version.changed_ns // 10**9}"]
        return keys

    def _noted(self, how: str, path: str) -> dict[str, str]:
        version = self._version(path)
        return {how + path: "yes", **({f"{how}{version}": "yes"} if version and not version.is_folder else {})}

    def _is(self, how: str, path: str, found: Found) -> bool:
        version, named = self._version(path), bool(note_of(found, how + path))
        if not version or version.is_folder:
            return named
        if f"{how}{version}" in found:
            return True
        busy = [*map(int, note_of(found, f"{_BUSY}{version.changed_ns // 10**9}").split())]
        return named and bool(busy) and busy[0] - _CLOCK_TICK_NS <= version.changed_ns <= busy[1]

    def _is_made_file(self, path: str, found: Found) -> bool:
        return not ((version := self._version(path)) and version.is_folder) and self._is(_MADE, path, found)

    def _is_known(self, path: str, found: Found, *, ask_git: bool = True) -> bool:
        """Whether all that git lacks of it has passed through the conversation."""
        version = self._version(path)
        if self._is(_SEEN, path, found) or (version and not version.size):
            return True
        return bool(ask_git and version and not version.is_folder and self._disk.is_saved(path))

    def _removed(self, step: Step) -> list[str]:
        return [path.removesuffix("/*") for path in self._disk.stake(step).removed]

    def _contents(self, step: Step) -> list[str] | None:
        """All that a step removes, if it plainly does nothing else."""
        if step.program.lower() not in _REMOVES or not _NOT_PLAINLY_ITS_OWN.isdisjoint(step.facts):
            return None
        contents: list[str] = []
        for use in step.paths:
            if use.access != "delete" or use.whole or not (place := self._disk.where(use)) or re.search("[$`]", place):
                return None
            for path in self._disk.matches(place):
                if path not in self._held:
                    version = self._version(path)
                    self._held[path] = self._disk.files_in(path, _MOST_FILES) if version and version.is_folder else []
                if (held := self._held[path]) is None:
                    return None
                contents += [path, *held]
        return contents if len(contents) <= 2 * _MOST_FILES else None

    def _written(self, step: Step) -> list[str]:
        """With the folders above, which it may make. A command may also make a file that it seems only to read."""
        named = [
            place
            for use in step.paths[:50]
            if use.access == "write" or (use.access != "delete" and _may_write_anything(step))
            if (place := self._disk.where(use)) and use.zone not in ("device", "vcs") and not place.startswith("/dev/")
        ]
        folders = [folder for place in named for folder in above(place)[:3]]
        return list(dict.fromkeys([*named, *self._disk.stake(step).replaced[:_MOST_FILES], *folders]))

    def _must_exist(self, path: str, named: set[str | None]) -> bool:
        """For a run that is replayed, and so has left nothing on the disk."""
        return any(place and (path == place or path in above(place)) for place in named)

    def _new_in(self, folder: str, started_ns: int | None) -> list[str]:
        """A file that was moved there is older than the call."""
        since = started_ns and started_ns - _CLOCK_TICK_NS
        files = self._disk.files_in(folder, _MOST_FILES) or []
        return [path for path in files if since and (version := self._version(path)) and version.changed_ns >= since]

    def _moved(self, step: Step) -> list[str]:
        if step.program == "git" and step.words[1:2] == ("mv",):
            return self._of_git_mv(step)[:-1]
        named = (self._disk.where(use) for use in step.paths if use.access == "delete")
        moves = step.program.lower() in _MOVES or "--remove-source-files" in step.words
        return [path for place in named if place for path in self._disk.matches(place)][:_MOST_FILES] if moves else []

    def _destinations(self, step: Step) -> list[str]:
        named = [place for use in step.paths if use.access == "write" and (place := self._disk.where(use))]
        return named or self._of_git_mv(step)[-1:]

    def _of_git_mv(self, step: Step) -> list[str]:
        return [path for word in operands(step)[1:] if (path := self._disk.absolute(word))]

    def _shown(self, result: Any) -> Iterator[str]:
        """The files whose text went to the agent, and not just to a program."""
        steps = self._deed.steps
        for step, after in zip(steps, [*steps[1:], None], strict=True):
            if step.program == "git" and step.words[1:2] == ("diff",) and self._disk.sees(step):
                texts = (text for _, text in leaves([result]))
                yield from (f"{self._disk.root()}/{name}" for text in texts for name in _DIFFED.findall(text))
            if step.kind == "file":  # A file tool is given the path, and a program only holds it.
                given = {posixpath.basename(text.replace("\\", "/")) for _, text in leaves(self._deed.call.args)}
                shows = step.program == "read" and any(posixpath.basename(use.path) in given for use in step.paths)
            else:
                piped = after and after.program in _SUMS_UP and not after.paths
                shows = step.program.lower() in _SHOWS and not piped
            if shows and not step.script and all(use.access == "read" or use.zone == "temp" for use in step.paths):
                places = filter(None, map(self._disk.where, step.paths)) if self._disk.sees(step) else ()
                yield from (path for place in places for path in self._disk.matches(place)[:_MOST_FILES])


def _may_write_anything(step: Step) -> bool:
    return step.kind in COMMAND_KINDS and step.program.lower() not in _PLAIN


def above(path: str) -> list[str]:
    """The folders that hold it, nearest first."""
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(len(parts) - 1, 1, -1)]
