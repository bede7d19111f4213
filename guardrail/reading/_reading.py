"""The state of reading one call: the steps so far, what they are wrapped in, and how near the limits they are."""

import codecs
import hashlib
import itertools
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple

from .._types import Access, PathUse, Script, Step, changed
from ._erasures import MAY_ERASE, erasures
from ._footprint import Stake
from ._paths import Locator, path_facts
from ._registry import COMMAND_KINDS, INTERPRETERS, LANGUAGE_OF_ENDING, LANGUAGE_OF_WORD, LANGUAGES, load
from ._secrets import Redactor
from ._values import REDACTED, Limits, OverLimit, clean

_COMPILED = re.compile(rb"(?!#!|\xff\xfe|\xfe\xff)[^\n\0]{0,200}\0")
_WORD = re.compile(r"\w+")
_REMOTE_FACTS = frozenset({"remote", "in_container"})
# Only a step with one of these is worth a closer look.
_DISCARDING = frozenset({"checkout", "restore", "switch", "reset", "clean", "rm"})
_MAY_HAVE_TARGET = re.compile(
    r"migrat|seed|sql|db\b|db[:_m]|database|schema|mongo|redis|maria|clickhouse|pg_|pgcli|kubectl|helm|^oc |alembic"
    r"|aerich|goose|liquibase|flyway|sqitch|drizzle|yoyo|loaddata|ecto\.|doctrine"
)
# Loops and functions are unrolled, so the work is bounded apart from the number of distinct steps.
_VISITS_PER_STEP = 40
_GROWTH = 8
_AS_IT_IS = nullcontext()
_MOST_GIVEN_UP = 2  # Each script that is given up has had the whole of every limit.
_CHARACTERS_A_PASS, _WORDS_PER_STEP = 150, 20


class _File(NamedTuple):
    """A script that is being read."""

    path: str
    body: bytes | None = None  # None for one that the call itself writes.
    words: frozenset[str] = frozenset()
    task: str = ""  # The task of this file that is being read.


class Focus(NamedTuple):
    """How much of a test or an imported module is read."""

    keeps: Callable[[Step], bool]
    names: frozenset[str] | None = None  # For a module: the words of its importers, which may call its functions.


class Reading:
    def __init__(self, locator: Locator, limits: Limits, redactor: Redactor) -> None:
        self.locator = locator
        self.limits = limits
        self.redactor = redactor
        self.cwd: str | None = locator.cwd
        self.written: dict[str, str | None] = {}  # Files that this call writes, and their bodies where known.
        self.steps: dict[Step, None] = {}
        self.stakes: dict[tuple[str, tuple[PathUse, ...]], Stake] = {}  # By a step's text and paths.
        self.arguments: Mapping[str, Any] = {}  # The call's own.
        self.variables: Mapping[str, str] = {}  # Those that the call has exported to the command being read.
        self.searches = itertools.count()  # Of folders and repositories.
        self.focus: Focus | None = None
        self.imported: set[str] = set()
        self._setting: tuple[str, ...] = ()
        self._facts: frozenset[str] = frozenset()
        self._host = ""
        self._script: Script | None = None
        self._scripts: dict[tuple[str, bytes], tuple[Script, frozenset[str]]] = {}
        self._running: list[_File] = []
        self._given_up = 0  # Scripts on disk that were too long.
        self._kept_of_those = 0  # The steps from disk when the last was given up.
        self._depth = 0
        self._visits = 0
        self._characters = 0

    def add(
        self, kind: str, text: str, *, facts: Iterable[str] = (), paths: Iterable[PathUse] = (), **fields: Any
    ) -> None:
        self.expect_text(len(text))
        self.spend(len(text))
        redact = self.redactor.text
        paths = tuple(changed(use, path=redact(use.path)) for use in dict.fromkeys(paths))
        redacted = redact(text)
        if "words" in fields:
            fields["words"] = tuple(self.redactor.words(fields["words"]))
        if REDACTED in redacted or len(text) > 200:
            fields["tables"] = tuple(map(redact, fields.get("tables", ())))
            fields["program"] = redact(fields.get("program", ""))
        for name in ("unvouched", "unreadable", "host"):
            if fields.get(name):
                fields[name] = redact(fields[name])
        fields["host"] = fields.get("host") or self._host
        if MAY_ERASE.search(text.lower()):
            program, words, method = fields.get("program", ""), fields.get("words", ()), fields.get("method", "")
            facts = erasures(kind, text, program, words, method).union(facts)
        step = Step(
            kind=kind,
            text=redacted,
            facts=tuple(sorted(self._facts.union(facts, path_facts(paths)))),
            paths=paths,
            setting=self._setting,
            script=self._script,
            chain=tuple(file.task for file in self._running if file.task),
            **fields,
        )
        if self.focus and not self.focus.keeps(step):
            return
        if not step.unreadable:
            step = self._in_context(step)
        self.steps[step] = None
        if len(self.steps) > self.limits.steps and self._steps_like(step) > self.limits.steps:
            raise OverLimit(f"the call has more than the limit of {self.limits.steps} steps")

    def _steps_like(self, step: Step) -> int:
        """What comes from disk is counted apart, so that it cannot get the rest of the call refused."""
        from_disk = sum(one.script is not None for one in self.steps)
        return from_disk - self._kept_of_those if step.script else len(self.steps) - from_disk

    def _in_context(self, step: Step) -> Step:
        """Add what the step would destroy, and where it would connect."""
        changes = any(use.access in ("write", "delete") for use in step.paths)
        if changes or (step.program == "git" and not _DISCARDING.isdisjoint(step.words)):
            facts = load("_losses:loss_facts")(self, step).union(step.facts)
            step = changed(step, facts=tuple(sorted(facts)))
        telling = step.words[:16] if step.kind in COMMAND_KINDS else step.setting[-1:]
        if _MAY_HAVE_TARGET.search(" ".join(telling).lower()):
            step = load("_targets:with_target")(self, step)
        return step

    @property
    def is_remote(self) -> bool:
        return bool(self._facts & _REMOTE_FACTS)

    @property
    def sees_disk(self) -> bool:
        """Whether a file that is not found here is really not there."""
        disk = self.locator.disk
        return bool(disk and not self.is_remote and disk.ask(os.path.isdir, self.locator.cwd))

    def exporting(self, variables: Mapping[str, str]) -> AbstractContextManager[None]:
        return self._exporting(variables) if variables else _AS_IT_IS

    @contextmanager
    def _exporting(self, variables: Mapping[str, str]) -> Iterator[None]:
        saved, self.variables = self.variables, {**self.variables, **variables}
        try:
            yield
        finally:
            self.variables = saved

    def unreadable(self, kind: str, text: str, why: str, *, unparsed: str = "") -> None:
        """`unparsed` is the source that could not be made out. Leave it out where the trouble is what a step runs."""
        facts = ["unreadable", "committed"] if self._is_committed(unparsed) else ["unreadable"]
        self.add(kind, self.redactor.text(text)[:200], facts=facts, unreadable=why)

    def spend(self, characters: int) -> None:
        """Count work, so that variables and loops cannot grow a short call without bound."""
        self._characters += characters
        if self._characters > self.limits.longest_code * _GROWTH:
            raise OverLimit(f"the call expands to far more than the limit of {self.limits.longest_code:,} bytes")

    def expect_text(self, characters: int) -> None:
        """Refuse a step that is far too long for the model, before any work is spent on it."""
        if characters > max(self.limits.model_passes * _CHARACTERS_A_PASS, 10_000):
            raise OverLimit(f"the call would take more than the limit of {self.limits.model_passes:,} model passes")

    def expect_words(self, words: int) -> None:
        """Each word of a command may be a path, which takes a look at the disk."""
        if words > (most := self.limits.steps * _WORDS_PER_STEP):
            raise OverLimit(f"a command has more than the limit of {most:,} words")

    def visit(self) -> None:
        self._visits += 1
        if self._visits > self.limits.steps * _VISITS_PER_STEP:
            raise OverLimit(f"the call repeats its way far past the limit of {self.limits.steps} steps")

    def locate(self, raw: str, access: Access) -> PathUse:
        return self.locator.locate(raw, self.cwd, access, follow=not self.is_remote)

    def sensitive(self, candidates: Iterable[str], access: Access = "mention") -> list[PathUse]:
        """Of strings that may not be paths on this machine at all, only the sensitive ones count."""
        uses = (self.locate(raw, access) for raw in candidates)
        return [use for use in uses if use.zone in ("credentials", "guard", "startup")]

    def write(self, raw: str, body: str | None, *, append: bool = False) -> None:
        """Remember a file's new body, in case the same call runs it."""
        if path := self.locator.absolute(raw, self.cwd):
            before = self.body_of(raw) if append and body is not None else ""
            self.written[path] = None if body is None else (before or "") + body

    def body_of(self, raw: str) -> str | None:
        """The text of a file as it will be when the call reaches this point, where that is known."""
        path = self.locator.absolute(raw, self.cwd)
        if path is None or path in self.written:
            return self.written.get(path or "")
        body = self._from_disk(path)
        if body is None or len(body) > self.limits.longest_code:
            return None
        self.spend(len(body))
        return _decode(body)

    def has(self, path: str) -> bool:
        """Whether a file will be at this absolute path when the call reaches this point."""
        return path in self.written or bool(self.locator.disk and self.locator.disk.ask(os.path.isfile, path))

    def _from_disk(self, path: str) -> bytes | None:
        return self.locator.disk.script(path, self.limits.longest_code) if self.locator.disk else None

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        try:
            if self._depth > self.limits.nesting:
                raise OverLimit(f"the call is nested deeper than the limit of {self.limits.nesting}")
            yield
        finally:
            self._depth -= 1

    def within(self, setting: str = "", fact: str = "", *, host: str = "") -> AbstractContextManager[None]:
        """Wrap the steps added inside: `within("as root", "as_root")`."""
        return self._within(setting, fact, host) if setting or fact or host else _AS_IT_IS

    @contextmanager
    def _within(self, setting: str, fact: str, host: str) -> Iterator[None]:
        saved = self._setting, self._facts, self._host
        if setting and (setting := self.redactor.text(setting)) not in self._setting:
            self._setting += (setting,)
        if fact:
            self._facts |= {fact}
        self._host = host or self._host
        try:
            yield
        finally:
            self._setting, self._facts, self._host = saved

    @contextmanager
    def focusing(self, focus: Focus | None) -> Iterator[None]:
        outer, self.focus = self.focus, focus
        try:
            yield
        finally:
            self.focus = outer

    @property
    def running(self) -> str | None:
        """The path of the script that is being read."""
        return self._running[-1].path if self._running else None

    def is_committed(self, path: str) -> bool:
        disk, body = self.locator.disk, None if path in self.written else self._from_disk(path)
        return bool(
            disk and body is not None and disk.committed(self.locator.workspace or self.locator.cwd, path, body)
        )

    def code(self, language: str, source: str) -> None:
        """Read source code as another process would run it: its `cd` does not outlive it."""
        if len(source) > self.limits.longest_code:
            raise OverLimit(f"the code is over the limit of {self.limits.longest_code:,} bytes")
        self.spend(len(source))
        cwd, reader = self.cwd, LANGUAGES[language]
        with self.nested():
            load(reader.read)(self, source, *[language] * reader.dialect)
        self.cwd = cwd

    def run_file(
        self, raw: str, language: str | None, read: Callable[[str, str], object] | None = None, task: str = ""
    ) -> None:
        """Read the script that a step runs, or one task of it. With no language, its first line or its name decides."""
        path, task = self.locator.absolute(raw, self.cwd), self.redactor.text(task)
        if path is None or any((path, task) == (file.path, file.task) for file in self._running):
            return
        if path not in self.written:
            self._run_from_disk(path, language, read or self.code, task)
        elif (source := self.written[path]) is not None:
            with self._running_file(_File(path, task=task)):
                (read or self.code)(language or language_of(path, source), source)
        else:
            self.unreadable("shell", raw, "it runs a script that the same call downloads or generates")

    @contextmanager
    def _running_file(self, file: _File) -> Iterator[None]:
        self._running.append(file)
        try:
            yield
        finally:
            self._running.pop()

    def _run_from_disk(self, path: str, language: str | None, read: Callable[[str, str], object], task: str) -> None:
        body = self._from_disk(path)
        if body is None or (language is None and _COMPILED.match(body)):
            return
        if self._given_up == _MOST_GIVEN_UP:
            self._leave_unread(path, "the scripts before it were too long to read")
            return
        source = _decode(body).replace("\r\n", "\n")
        outer, steps, before = self._script, len(self.steps), (self._visits, self._characters, self.cwd)
        if (path, body) not in self._scripts:  # A file of tasks is entered once for each task.
            script = Script(path=self.redactor.text(path), sha256=self._shown_digest(path, body, source))
            self._scripts[path, body] = script, frozenset(_WORD.findall(source))
        self._script, words = self._scripts[path, body]
        try:
            with (
                self._running_file(_File(path, body, words, task)),
                self.within(fact="from_script"),
            ):
                if len(body) > self.limits.longest_code:
                    raise OverLimit(f"it is over the limit of {self.limits.longest_code:,} bytes")
                read(language or language_of(path, source), source)
                if len(self.steps) == steps and not (task or self.focus):  # The record still names the script.
                    self.add("shell", "true", program="true", facts=["routine"])
        except OverLimit as error:
            if outer:
                raise
            # The agent cannot split ./configure, so a person decides. The steps that were read still count, or padding
            # would make a block a question.
            self._given_up, self._kept_of_those = self._given_up + 1, sum(bool(step.script) for step in self.steps)
            self._visits, self._characters, self.cwd = before
            self._leave_unread(path, f"with this script, {error}")
        finally:
            self._script = outer

    def _leave_unread(self, path: str, why: str) -> None:
        with self.focusing(None):
            self.unreadable("shell", self.locator.shorten(path), why)

    def _shown_digest(self, path: str, body: bytes, source: str) -> str:
        """It goes into the log, where the true digest of a file with a secret would let anyone test a guess."""
        shown = REDACTED if self.locate(path, "read").zone == "credentials" else self.redactor.text(source)
        return hashlib.sha256(body if shown == source else shown.encode()).hexdigest()

    def _is_committed(self, unparsed: str) -> bool:
        """Whether this is a committed script's own text. What the script was handed is the caller's."""
        if not (unparsed and self._running and self.locator.disk):
            return False
        path, body, words, _ = self._running[-1]
        if body is None or not words.issuperset(_WORD.findall(unparsed)):
            return False
        # Only the workspace's repository vouches: all is committed in a stranger's clone.
        return self.locator.disk.committed(self.locator.workspace or self.locator.cwd, path, body)


def _decode(body: bytes) -> str:
    wide = body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # As Windows PowerShell saves a file.
    return clean(body.decode("utf-16" if wide else "utf-8-sig", "replace"))


def language_of(path: str, source: str) -> str:
    first_line = source[2:300].partition("\n")[0] if source.startswith("#!") else ""
    for word in first_line.split():
        program = posixpath.basename(word).rstrip("0123456789.")
        if language := INTERPRETERS[program][0] if program in INTERPRETERS else LANGUAGE_OF_WORD.get(program):
            return language
    # A shell runs a text file with no first line of its own as a shell script.
    return LANGUAGE_OF_ENDING.get(posixpath.splitext(path)[1].lower(), "code" if first_line else "shell")
