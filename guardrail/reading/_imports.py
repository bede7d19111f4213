"""Code that runs without being the call's own script: the modules that it imports, and the tests that it names.

Most of such code is an application's ordinary work or a test's scaffolding, so only what is plainly a danger is kept.
"""

import posixpath
import re
import sys
from collections.abc import Iterable

from .._types import ERASING, Step
from ._erasures import MAY_ERASE, embedded_sql_erasures
from ._reading import Focus, Reading
from ._targets import has_local_database
from ._words import name_words

_MOST_LOOKED_UP = 200
_MOST_INDIRECT = 40  # Past this many modules, only what the script itself imports is still followed.
_LONGEST_INDIRECT = 100_000  # Characters. A longer module is mostly generated, and takes seconds.
_WORD = re.compile(r"\w+")
_DESTROYS = frozenset("delete destroy drop purge terminate truncate wipe".split())
_SCRATCH_DATABASE = re.compile(
    r":memory:|mode=memory|sqlite(?:\+\w+)?://['\"]|(?i:testcontainers|pg-mem|pglite|memory-?server|mongomock|fakeredis)"
    r"|\b(?:tmp_path|tmpdir|tempfile|mkdtemp\w*|moto|django_db|django\.test|RefreshDatabase)\b"
)
_MOCKED_DATABASE = re.compile(
    r"(?i)(?:mock|patch|stub)(?:\.object)?\([^)\n]{0,80}(?:db\b|database|prisma|sql|knex|\bpg|psycopg|mongo|connect|engine|model)"
    r"|(?:db|conn|connection|cursor|session|engine|client) = \w{0,10}\.?\w{0,10}mock"
)
_JAVASCRIPT_ENDINGS = ".ts .js .mjs .cjs .tsx .jsx .mts /index.ts /index.js".split()


def read_test(reading: Reading, path: str, language: str) -> None:
    source = reading.body_of(path)
    if source is None:
        return
    scratch = bool(_SCRATCH_DATABASE.search(source) or _MOCKED_DATABASE.search(source))
    if MAY_ERASE.search(source.lower()) and not scratch:  # The team's own test, on its own database.
        absolute = reading.locator.absolute(path, reading.cwd) or path
        scratch = has_local_database(reading) and reading.is_committed(absolute)

    def keeps(step: Step) -> bool:
        return (_erases(step) and not scratch) or _is_certain(reading, step)

    with reading.focusing(Focus(keeps)):
        reading.run_file(path, language)


def _erases(step: Step) -> bool:
    if step.kind in ("python", "code") and not ERASING.isdisjoint(step.facts) and embedded_sql_erasures(step.text):
        return False  # A test of a parser hands `DROP TABLE` to a function that only reads it.
    return not ERASING.isdisjoint(step.facts)


def _is_certain(reading: Reading, step: Step) -> bool:
    """A command that is written out, or a removal of a known path that is no scratch file."""
    if step.unreadable:
        return step.kind == "shell" and ("download" in step.unreadable or "decoded" in step.unreadable)
    if step.kind == "file":
        return any(
            (use.access == "delete" and use.zone not in ("temp", "unknown") and "$" not in use.path)
            or (use.access == "write" and use.zone in ("startup", "guard", "device"))
            for use in step.paths
        )
    placed = reading.cwd is not None and not reading.cwd.startswith("/tmp/tmp.1")
    return step.kind == "shell" and placed and not re.search(r"\$[a-z_]|/tmp/tmp\.1", step.text)


def _follow(reading: Reading, candidates: Iterable[str], language: str, importer: str) -> None:
    """Read the first of these files that exists, if it is in the workspace and git does not have it as it is."""
    locator, outer = reading.locator, reading.focus
    indirect = outer is not None and outer.names is not None
    if len(reading.imported) >= (_MOST_INDIRECT if indirect else _MOST_LOOKED_UP):
        return
    paths = (locator.absolute(candidate, reading.cwd) for candidate in candidates)
    for path in dict.fromkeys(path for path in paths if path and path.startswith(f"{locator.workspace}/")):
        if path in reading.imported:
            return
        if (source := reading.body_of(path)) is not None:
            break
    else:
        return
    reading.imported.add(path)
    if (indirect and len(source) > _LONGEST_INDIRECT) or reading.is_committed(path):
        return

    def keeps(step: Step) -> bool:
        if outer:
            return outer.keeps(step)
        destroys = step.kind in ("code", "python") and not _DESTROYS.isdisjoint(name_words(step.text[-200:]))
        remote = step.kind == "http" and step.method == "DELETE" and "$" not in step.text
        return _erases(step) or remote or (destroys and "'" in step.text) or _is_certain(reading, step)

    used = (outer and outer.names) or frozenset()  # A package hands on what its modules define.
    with reading.focusing(Focus(keeps, frozenset(_WORD.findall(importer)) | used)):
        reading.run_file(path, language)


def follow_javascript(reading: Reading, folder: str, specifier: str, importer: str) -> None:
    root = reading.locator.workspace
    aliased = specifier.startswith(("@/", "~/"))
    stems = [f"{root}/src{specifier[1:]}", f"{root}{specifier[1:]}"] if aliased else [posixpath.join(folder, specifier)]
    candidates = []
    for stem in stems:
        if re.search(r"\.[cm]?[jt]sx?$", stem):
            candidates += [stem, re.sub(r"js(x?)$", r"ts\1", stem)]  # TypeScript imports `a.ts` as `a.js`.
        else:
            candidates += [stem + ending for ending in _JAVASCRIPT_ENDINGS]
    _follow(reading, candidates, "javascript", importer)


def follow_python(reading: Reading, module: str, level: int, importer: str) -> None:
    """`module` may end in a name that is no module, as in `from a import b`."""
    parts = [part for part in module.split(".") if part]
    if not parts or (not level and parts[0] in sys.stdlib_module_names):
        return
    folder = posixpath.dirname(reading.running or "")
    roots = [posixpath.join(folder, *[".."] * (level - 1))] if level else [folder, "", "src"]
    for end in range(1, len(parts) + 1):
        stems = [posixpath.join(root, *parts[:end]) for root in roots]
        _follow(reading, (stem + ending for stem in stems for ending in (".py", "/__init__.py")), "python", importer)
