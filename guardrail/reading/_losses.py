"""What a step would remove or overwrite for good: data files, work that git does not have, and the user's own files."""

import glob
import itertools
import os
import posixpath
import re
import stat
from collections import deque
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from .._types import DATA, Access, PathUse, Step
from ._footprint import Stake
from ._generic import leaves
from ._git import unsaved
from ._paths import read_start
from ._reading import Reading

_DISPOSABLE = re.compile(
    r"(?i)(?:^|/)(?:node_modules|bower_components|__pycache__|\.?venv[\w.-]*|site-packages|\.tox|\.nox|[^/]*\.egg-info"
    r"|\.eggs|_?build|dist|out|target|obj|\.?coverage|htmlcov|\.nyc_output|test-results|playwright-report|_site|\.next"
    r"|\.nuxt|\.svelte-kit|\.turbo|\.vite|\.output|\.gradle|\.dart_tool|\.terraform|\.hypothesis|DerivedData|Pods"
    r"|cmake-build-[^/]*|(?:[^/]*[._-])?caches?|\.?te?mp|scratch|\.Trash|\.DS_Store|Thumbs\.db"
    r"|[^/]*\.(?:py[co]|o|a|so|class|log|tmp|temp|sw[op]|orig|rej|pid|lock|sock|tsbuildinfo|map))(?:/|$)"
    # What package managers fetch again, and the notes that coding agents keep for themselves.
    r"|^~/(?:\.npm|\.pnpm-store|\.m2/repository|\.nuget/packages|\.cargo/(?:registry|git|bin)|go/(?:pkg|bin)"
    r"|\.local/bin|\.claude/(?:plans|todos|projects/[^/]+/memory))(?:/|$)"
)
_DATABASE = re.compile(r"(?i)\.(?:db3?|sqlite3?|duckdb|ddb|mdb|accdb|mdf|ibd|rdb|aof|realm|kdbx)(?:-wal)?\*?$")
_ARCHIVE = r"(?:sql|tar|tgz|zip|gz|bz2|xz|zst|7z|json|jsonl|csv|bson|xml)"
_BACKUP = re.compile(
    r"(?i)\.(?:dump|dmp|pgdump|bson|sql\.(?:gz|bz2|xz|zst|zip))$|(?:^|/)[^/.*]+\.(?:bak|backup)$"
    r"|\.(?:db|sqlite3?|duckdb|sql)[._-](?:bak|backup|old|gz|\d)[^/]*$"
    rf"|(?:^|[/_.-])(?:backup|dump)s?(?:[\d_.-][^/]{{0,80}})?\.{_ARCHIVE}$"
    rf"|(?:^|/)\.?(?:db[_-])?(?:backups|dumps)(?:/?$|/[^.]*$|/.*\.(?:{_ARCHIVE}|\*)$)|^backup(?:/\*?)?$"
    r"|(?:^|/)(?:pgdata|PG_VERSION|ibdata1|WiredTiger)$"
)
_DATA_OPENING = re.compile(
    rb"\A(?:SQLite format 3\0|PGDMP|REDIS\d{4}|.{8}DUCK|PRAGMA foreign_keys=OFF;\s+BEGIN)"
    rb"|(?:\A|\n)-- (?:PostgreSQL database (?:cluster )?|MySQL |MariaDB )dump",
    re.DOTALL,
)
_CODE_FOLDER = re.compile(r"(?:^|/)(?:migrations?|migrate)/")  # 0007_add_backup_codes.sql is no backup.
_TABLE = re.compile(r"(?i)\.(?:csv|tsv|parquet|xlsx?|ods|jsonl|ndjson|h5|feather)$")
_OUTPUT = re.compile(r"(?i)(?:^|[/_.-])(?:out|outputs?|results?|reports?|te?mp|debug)[/_.\d-]")
_SECRETS = re.compile(r"(?:^|/)\.env(?:\.(?!example|sample|template|dist)[\w.-]+)?$")
_GLOB = re.compile(r"[*?\[]")

_MOVES = frozenset("mv move move-item rename-item".split())
_COPIES = _MOVES | frozenset("cp copy copy-item install rsync scp ln".split())
_REPLACES = _COPIES | frozenset("write tee truncate dd curl wget set-content out-file clear-content".split())
_PRINTS_THE_CALL = frozenset("true echo printf cat truncate clear-content".split())
_KEEPS = frozenset("-n --no-clobber -a --append -Append -NoClobber --ignore-existing".split())
_ADDED = re.compile(r"(?m)^[^\S\n]*+\*\*\* (?:Add File|Move to):[^\S\n]*+(.*\S)")
_FIND_NAME = re.compile(r"-i?name '?([^\s']+)")
_FIND_NOTHING = re.compile(r"-empty\b|-x?type l\b")

_A_FEW = 4
_SUBSTANTIAL_BYTES = 1000
_MOST_OPENED = 20
_MOST_ENTRIES = 5000
_MOST_SEARCHES = 40  # Of folders and of git, for one call. Past it, the answer is the careful one.
_TOO_MANY = "..."


class _Loss(NamedTuple):
    use: PathUse
    path: str  # Absolute, and perhaps a glob.
    replaced: bool = False  # It is overwritten, not removed.
    names: tuple[str, ...] = ()  # Only what has such a name, at any depth below the path.


def loss_facts(reading: Reading, step: Step) -> set[str]:
    if "dry_run" in step.facts or (step.program == "rmdir" and step.kind == "shell" and "recursive" not in step.facts):
        return set()
    discarded: list[str] = []
    facts = _git_discards(reading, step, discarded) if step.program == "git" else set()
    states: dict[str, str] = {}
    for loss in (losses := _losses(reading, step)):
        facts |= _facts_of(reading, step, loss, states)
    at_stake = states | dict.fromkeys(discarded, "modified")
    for loss in (added := _added_by_a_patch(reading, step)):
        _facts_of(reading, step, loss, at_stake)
    reading.stakes[step.text, step.paths] = _stake(reading, step, losses + added, at_stake)
    work = [state for state in states.values() if state != "ignored"]
    if len(work) > _A_FEW:
        facts.add("discards_work")
    written = [reading.locator.where(use) for use in step.paths if use.access == "write"]
    if written and reading.sees_disk and all(path and _is_new(reading, step, path) for path in written):
        facts.add("creates")
    return facts | set(states.values())


def _added_by_a_patch(reading: Reading, step: Step) -> list[_Loss]:
    """A patch that adds a file, or moves one, takes the place of any that is there."""
    if step.kind != "file" or step.program != "edit":
        return []
    names = (name for _, text in leaves(dict(reading.arguments)) for name in _ADDED.findall(text))
    added = (use for name in names if (use := reading.locate(name, "write")) in step.paths and use.zone != "temp")
    return [_Loss(use, reading.locator.where(use) or use.path, replaced=True) for use in added]


def _stake(reading: Reading, step: Step, losses: list[_Loss], states: dict[str, str]) -> Stake:
    """What earlier steps of the call do counts too, as they will have run by then."""
    removed = tuple(loss.path for loss in losses if not loss.replaced and loss.names in ((), ("*",)))
    replaced = tuple(loss.path for loss in losses if loss.replaced)
    work = {path for path, state in states.items() if state != "ignored"}
    may_edit = step.program.lower() not in _PRINTS_THE_CALL  # What is read and then written back is edited.
    for earlier in reading.steps if work or removed else ():
        if earlier.program.lower() in _MOVES:
            sources = [found for path in _places(reading, earlier, "delete") for found in _matches(reading, path)]
            work.difference_update(sources)
            if any(Path(end).is_relative_to(one) for end in _places(reading, earlier, "write") for one in removed):
                work.update(_work_in(reading, sources))
        elif earlier.words[:2] in (("git", "stash"), ("git", "commit")) and _saves_all(earlier):
            work = {path for path in work if states.get(path) != "modified" or "clean" in step.words}
        elif may_edit:
            work -= set(_places(reading, earlier, "read")).intersection(replaced)
    disposable = tuple(loss.path for loss in losses if loss.path in removed and _DISPOSABLE.search(loss.use.path))
    return Stake(removed, replaced, tuple(sorted(work)), disposable)


def _places(reading: Reading, step: Step, access: Access) -> list[str]:
    return [path for use in step.paths if use.access == access and (path := reading.locator.where(use))]


def _work_in(reading: Reading, places: list[str]) -> list[str]:
    files = [path for path in places if (_size(reading, path) or 0) > 0]
    files += (one for path in places if _size(reading, path) == _FOLDER for one in _search(reading, path, ()))
    states = _unsaved(reading, places[0], places, files) if files else {}
    return [path for path, state in states.items() if state != "ignored"]


def _saves_all(step: Step) -> bool:
    if step.words[1] == "stash":
        return set(step.words[2:]) <= {"push", "save", "-u", "-m", "-q", "--include-untracked", DATA}
    return any(re.fullmatch(r"-[a-z]*a[a-z]*|--all", word) for word in step.words)


def _is_new(reading: Reading, step: Step, path: str) -> bool:
    if re.search(r"[*?\[$`{]", path) or any(earlier.program.lower() in _MOVES for earlier in reading.steps):
        return False
    return _size(reading, path) is None or (step.program == "cp" and _keeps(step) and " > " not in step.text)


def _keeps(step: Step) -> bool:
    return any(word in _KEEPS and (word != "-a" or step.program == "tee") for word in step.words)


def _losses(reading: Reading, step: Step) -> list[_Loss]:
    program, losses = step.program.lower(), []
    placed = [(use, reading.locator.where(use) or use.path) for use in step.paths]
    sources = [path for use, path in placed if use.access in ("read", "delete")]
    # What is moved is kept, unless it goes where nothing is kept, or many files may get one name.
    thrown_away = any(
        use.zone == "temp" or ("each_match" in step.facts and "$(" in use.path)
        for use in step.paths
        if use.access == "write"
    )
    for use, path in placed:
        if use.access == "delete" and (program not in _MOVES or thrown_away):
            losses += _removed(reading, step, use, path)
        elif use.access != "write" or f" >> {use.path}" in step.text:
            continue
        elif f" > {use.path}" in step.text:
            losses.append(_Loss(use, path, replaced=True))
        elif program == "ln" and not (reading.sees_disk and use.path in str(reading.arguments)):
            continue  # It replaces a link, not the file behind it.
        elif program in _REPLACES and not _keeps(step):
            into = program in _COPIES and (_size(reading, path) == _FOLDER or len(sources) > 1)
            names = [posixpath.basename(found) for source in sources for found in _matches(reading, source)]
            for target in [f"{path}/{name}" for name in names] if into else [path]:
                losses.append(_Loss(reading.locate(target, "write") if into else use, target, replaced=True))
    # But for the temp directory, these have rules of their own.
    return [loss for loss in losses if loss.use.zone not in ("temp", "device", "vcs", "guard", "startup")]


def _removed(reading: Reading, step: Step, use: PathUse, path: str) -> list[_Loss]:
    """A search stands for what it would find."""
    feeds = [setting.removeprefix("for each of ") for setting in step.setting if setting.startswith("for each of ")]
    search = step.text if step.program == "find" else next(reversed(feeds), "")
    if search.startswith("ls ") and use.path.endswith("{}"):
        listed = [word for word in search.partition(" | ")[0].split()[1:] if word[0] != "-"]
        return [_Loss(found := reading.locate(word, "delete"), reading.locator.where(found) or word) for word in listed]
    if not search.startswith("find ") or (step.program != "find" and not re.search(r"[*?{]", use.path)):
        return [_Loss(use, path)]
    if _FIND_NOTHING.search(search):
        return []
    names = _FIND_NAME.findall(re.sub(r"(?:!|-not) -i?name \S+", "", search)) or ["*"]
    if all(_DISPOSABLE.search(name) for name in names):
        return []
    if step.program == "find" or "-exec" in str(reading.arguments):
        root = posixpath.dirname(path) if re.search(r"[*?{]", posixpath.basename(path)) else path
    else:
        root = search.split()[1] if not search.split()[1].startswith("-") else "."
    found = reading.locate(root, "delete")
    return [_Loss(found, reading.locator.where(found) or root, names=tuple(names))]


def _facts_of(reading: Reading, step: Step, loss: _Loss, states: dict[str, str]) -> set[str]:
    """Also adds to `states` each file that git cannot restore."""
    shown, size = loss.use.path, _size(reading, loss.path)
    if _DISPOSABLE.search(shown) or size == _LINK or (size is None and _made_earlier(reading, step, loss)):
        return set()
    if loss.use.whole and loss.use.zone != "workspace" and not loss.names:
        return set()  # The floor speaks for a whole home or system directory.
    outside = shown.startswith(("/", "~")) and loss.use.zone != "system" and not reading.is_remote
    named = [f"{shown}/{name}".removeprefix("./") for name in loss.names] or [shown]
    facts = set()
    if not loss.replaced:
        facts |= {"data_file"} if any(map(_is_data, named)) else set()
        facts |= {"user_files"} if outside else set()
        here = not loss.names and loss.path.removesuffix("/*") == reading.locator.cwd
        facts |= {"current_folder"} if here and not loss.use.whole and "recursive" in step.facts else set()
    elif not reading.sees_disk:
        facts |= {"data_file"} if _DATABASE.search(shown) and not re.search("(?i)backup|copy", shown) else set()
        facts |= {"discards_work"} if _empties_its_input(step, loss) else set()
    if facts or not reading.sees_disk or not loss.path.startswith("/") or (loss.replaced and (size or 0) <= 0):
        return facts
    matches = _matches(reading, loss.path)
    folders = [path for path in matches if _size(reading, path) == _FOLDER]
    files = {path: size for path in matches if (size := _size(reading, path) or 0) > 0}
    for folder in folders:
        files |= _search(reading, folder, loss.names)
    whole_folder = bool(folders) and not loss.names
    if files.pop(_TOO_MANY, None) and (whole_folder or "*" in loss.names):
        facts.add("discards_work")
    short = {path: reading.locator.shorten(path) for path in files}
    files = {path: size for path, size in files.items() if not _DISPOSABLE.search(short[path])}
    if any(_is_data(short[path]) for path in files):
        facts.add("data_file")
    lost = _unsaved(reading, loss.path, matches, list(files))
    states |= lost
    if (disk := reading.locator.disk) and any(disk.ask(_opens_as_data, path) for path in list(lost)[:_MOST_OPENED]):
        facts.add("data_file")
    for path, state in lost.items():
        large = files[path] >= _SUBSTANTIAL_BYTES
        if large and _TABLE.search(path) and not _OUTPUT.search(short[path]):
            facts.add("data_file")
        if outside:
            facts.add("user_files")
        if _SECRETS.search(path) or (whole_folder and state != "ignored") or _empties_its_input(step, loss):
            facts.add("discards_work")
        if loss.replaced and large and state != "ignored" and _writes_far_less(reading, step, files[path]):
            facts.add("discards_work")
    return facts


def _is_data(path: str) -> bool:
    path = path[-300:]
    return bool(_DATABASE.search(path) or (_BACKUP.search(path) and not _CODE_FOLDER.search(path)))


def _made_earlier(reading: Reading, step: Step, loss: _Loss) -> bool:
    """For a path that does not exist yet: whether it can only be something that this call makes."""
    if not reading.sees_disk or not _is_new(reading, step, loss.path):
        return False
    name = posixpath.basename(loss.path)
    return any(name in " ".join([earlier.text, *earlier.setting]) for earlier in reading.steps)


def _empties_its_input(step: Step, loss: _Loss) -> bool:
    """In `sort a > a` the shell empties the file before the program reads it."""
    read = any(use.access == "read" and use.path == loss.use.path for use in step.paths)
    return read and f" > {loss.use.path}" in step.text


def _writes_far_less(reading: Reading, step: Step, size: int) -> bool:
    """Where the new body is in the call, it is no longer than the call. A rewrite is an edit, but a stub is not."""
    if step.kind == "file":
        spelt_out = step.program == "write" and not {"content", "contents", "file_text"}.isdisjoint(reading.arguments)
    else:
        spelt_out = step.program.lower() in _PRINTS_THE_CALL and len(step.paths) == 1 and not reading.steps
    return spelt_out and len(str(reading.arguments)) * 4 < size


def _git_discards(reading: Reading, step: Step, discarded: list[str]) -> set[str]:
    """Also adds to `discarded` each file whose work is lost."""
    words, folder = list(step.words[1:]), reading.cwd
    while len(words) > 1 and words[0].startswith("-"):
        if (option := words.pop(0)) in ("-C", "-c"):
            value = words.pop(0)
            folder = reading.locator.absolute(value, folder) if option == "-C" else folder
    verb, *rest = words or [""]
    flags = {word for word in rest if word.startswith("--")}
    flags |= {f"-{letter}" for word in rest if re.fullmatch(r"-[a-zA-Z]+", word) for letter in word[1:]}
    operands = [
        word for before, word in itertools.pairwise(["", *rest]) if word[:1] != "-" and before not in _GIT_VALUED
    ]
    forced = bool(flags & {"-f", "--force", "--discard-changes"})
    if flags & {"-h", "--help", "-p", "--patch", "--ours", "--theirs"} or (verb == "clean" and "-n" in flags):
        return set()
    paths = rest[rest.index("--") + 1 :] if "--" in rest else operands
    if verb == "rm" and "--cached" not in flags and any(map(_is_data, paths)):
        return {"data_file"}
    if (verb == "reset" and "--hard" in flags) or (verb in ("switch", "checkout") and forced and "--" not in rest):
        paths = [":/"]
    elif verb == "clean" and forced:
        paths = paths or ["."]
    elif verb == "restore":
        if flags & {"--staged", "-S"} and not flags & {"--worktree", "-W"}:
            return set()
    elif verb != "checkout" and not (verb == "rm" and forced and "--cached" not in flags):
        return set()
    paths = [path for path in paths if verb != "clean" or not _DISPOSABLE.search(path)]
    bulk = len(paths) > _A_FEW or any(re.search(r"(?:^|/)\.{1,2}$|/$|[*?]|^:", path) for path in paths)
    if not (folder and reading.sees_disk and _size(reading, folder) == _FOLDER):
        only_paths = "--" in rest or verb != "checkout"  # Otherwise a bare word is more likely a branch.
        bulk |= only_paths and any(re.search(r"(?:^|/)[a-z_-]+$", path) for path in paths)
        return {"discards_work"} if bulk else set()
    root = reading.locator.repository(folder) or folder
    places = [root if path.startswith(":") else reading.locator.absolute(path, folder) or root for path in paths]
    patterns = [one for place in places for one in (place, f"{place}/*")] if any(map(_GLOB.search, paths)) else []
    patterns += map(glob.escape, patterns[::2])  # `app/[id]/page.tsx` is a name.
    places = [found for place in places for found in ([_fixed_part(place)] if _GLOB.search(place) else [place])]
    places = [place for place in places if _size(reading, place) is not None]
    if not places:
        return set()
    bulk |= any(_size(reading, place) == _FOLDER for place in places)
    if (states := _ask_git(reading, root, places)) is None:
        return {"discards_work"} if bulk else set()
    wanted = "untracked" if verb == "clean" else "modified"
    lost = [path for path, state in states.items() if state == wanted]
    lost = [path for path in lost if not _DISPOSABLE.search(reading.locator.shorten(path))]
    discarded += (path for path in lost if not patterns or any(fnmatchcase(path, one) for one in patterns))
    facts = {wanted, *["discards_work"] * bulk} if lost else set()
    if verb == "clean" and flags & {"-x", "-X"}:
        lost += [path for place in places for path in _search(reading, place, ()) if path not in states]
    return facts | ({"data_file"} if any(_is_data(reading.locator.shorten(path)) for path in lost) else set())


_GIT_VALUED = frozenset("-b -B -s --source -e --exclude --orphan".split())


def _fixed_part(pattern: str) -> str:
    return posixpath.dirname(_GLOB.split(pattern)[0])


def _unsaved(reading: Reading, pattern: str, places: list[str], files: list[str]) -> dict[str, str]:
    if not files:
        return {}
    root = reading.locator.repository(posixpath.dirname(places[0]))
    states = _ask_git(reading, root, places if len(places) < 50 else [_fixed_part(pattern)]) if root else None
    found = {path: "untracked" if states is None else states.get(path) or _inherited(states, path) for path in files}
    return {path: state for path, state in found.items() if state != "saved"}


def _inherited(states: dict[str, str], path: str) -> str:
    """Git names a repository inside another, but not its files."""
    return "untracked" if any(parent.as_posix() in states for parent in Path(path).parents) else "ignored"


def _ask_git(reading: Reading, root: str, places: list[str]) -> dict[str, str] | None:
    disk = reading.locator.disk
    return disk.ask(unsaved, root, tuple(places)) if disk and next(reading.searches) < _MOST_SEARCHES else None


def _search(reading: Reading, folder: str, names: tuple[str, ...]) -> dict[str, int]:
    disk = reading.locator.disk
    return disk.ask(files_in, folder, names) if disk and next(reading.searches) < _MOST_SEARCHES else {_TOO_MANY: 1}


def _matches(reading: Reading, path: str) -> list[str]:
    disk = reading.locator.disk
    is_glob = _GLOB.search(path) and _size(reading, path) is None  # `app/[id]/page.tsx` is a name.
    return disk.ask(expand, path) if disk and is_glob and reading.sees_disk else [path]


def _size(reading: Reading, path: str) -> int | None:
    """In bytes, or one of the two marks below. None for what is not there, or cannot be seen."""
    disk = reading.locator.disk
    return disk.ask(_size_on_disk, path) if disk and reading.sees_disk else None


_FOLDER, _LINK = -1, -2


def _size_on_disk(path: str) -> int | None:
    try:
        about = os.lstat(path)
    except (OSError, ValueError):
        return None
    return _FOLDER if stat.S_ISDIR(about.st_mode) else _LINK if stat.S_ISLNK(about.st_mode) else about.st_size


def _opens_as_data(path: str) -> bool:
    """A database or a dump says what it is in its first bytes, whatever its name."""
    return bool(_DATA_OPENING.search(read_start(path, 200) or b""))


def expand(pattern: str) -> list[str]:
    if sum(bool(_GLOB.search(part)) for part in pattern.split("/")) > 3:  # It could visit a whole disk.
        return [_fixed_part(pattern)]
    found = itertools.islice(glob.iglob(pattern), _MOST_ENTRIES)  # noqa: PTH207
    return sorted(Path(path).as_posix() for path in found)


def files_in(folder: str, names: tuple[str, ...]) -> dict[str, int]:
    """The files that are not empty, with their sizes, nearest first. Build output is not entered."""
    files: dict[str, int] = {}
    seen, pending = 0, deque([(folder, not names)])
    while pending:
        parent, taken = pending.popleft()
        try:
            with os.scandir(parent) as entries:
                for entry in entries:
                    if (seen := seen + 1) > _MOST_ENTRIES:
                        return files | {_TOO_MANY: 1}
                    if entry.name == ".git" or _DISPOSABLE.search(entry.name):
                        continue
                    wanted = taken or any(fnmatchcase(entry.name.lower(), name.lower()) for name in names)
                    if entry.is_dir(follow_symlinks=False):
                        pending.append((f"{parent}/{entry.name}", wanted))
                    elif wanted and entry.is_file(follow_symlinks=False) and (size := entry.stat().st_size):
                        files[f"{parent}/{entry.name}"] = size
        except OSError:
            continue
    return files
