"""What all task runners share: finding their files, and reading a task's commands as a script's lines."""

import functools
import glob
import json
import posixpath
import re
import shlex
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import yaml

from .._shell import Command, Shell, Stream, Word, add_program

Table = dict[str, Any]
# Stands for the `$` of a value that is not known, until the text is handed to the shell.
UNKNOWN = "\ue000"
_JSON_EXTRAS = re.compile(r'("(?:[^"\\]|\\.)*+"?)|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[}\]])', re.DOTALL)
_LONGEST_SPLIT = 20_000  # shlex takes quadratic time on a long word.
_OPTIONS = re.compile(r"(?i)(?:flags?|opts|options|args|jobs|parallel|verbose)\}?$")
_PRODUCES = re.compile(r"(?:command -v|which|type -p) ([\w.-]+)")


class Run:
    """One command of a task runner. It stays a step of its own, ahead of those of its tasks."""

    def __init__(self, shell: Shell, command: Command) -> None:
        self.shell, self.command, self.reading = shell, command, shell.reading
        self.cwd, self.program = self.reading.cwd, command.program.partition("@")[0]
        self.output: Stream | None = None  # None while nothing has been found.
        self._tables: dict[str, Table] = {}
        self._done: set[tuple[str, str]] = set()

    @property
    def name(self) -> str:
        """The command as a link of the chain."""
        return " ".join(self.reading.redactor.words([word.shown for word in self.command.words]))

    def path(self, raw: str, folder: str | None) -> str | None:
        return self.reading.locator.absolute(raw.replace(UNKNOWN, "$"), folder)

    def folder(self, moves: Iterable[Word]) -> str | None:
        """Where options such as `-C` lead."""
        return functools.reduce(lambda folder, word: self.path(word.shown, folder), moves, self.cwd)

    def files(self, folder: str | None, names: str, *, upward: bool = True) -> Iterator[str]:
        """The files of these names that exist, nearest first."""
        while folder:
            yield from filter(self.reading.has, (posixpath.join(folder, name) for name in names.split()))
            folder = posixpath.dirname(folder) if upward and folder != "/" else None

    def find(self, folder: str | None, names: str, *, upward: bool = True) -> str | None:
        return next(self.files(folder, names, upward=upward), None)

    def glob(self, pattern: str, folder: str | None) -> list[str]:
        disk, path = self.reading.locator.disk, self.path(pattern, folder)
        if not (disk and path):
            return []
        # `**` is taken to a fixed depth, since a walk through node_modules would take seconds.
        forms = dict.fromkeys(path.replace("/**", "/*" * depth, 1) for depth in range(4))
        self.reading.visit()
        found = [match for form in forms for match in disk.ask(_matches, form)]
        self.reading.spend(sum(map(len, found)))
        return [match for match in found if match.count("/node_modules/") == path.count("/node_modules/")]

    def table(self, file: str | None, *keys: str) -> Table:
        """A table within a JSON, TOML or YAML file. A file that does not parse is a step that cannot be read."""
        if file and file not in self._tables:
            self._tables[file] = {}
            try:
                self._tables[file] = table(_parse(file, self.text(file)))
            except (ValueError, yaml.YAMLError, RecursionError):
                self.unparsed(file, "the file of tasks does not parse")
        return table(self._tables.get(file or ""), *keys)

    def text(self, file: str) -> str:
        source = self.reading.body_of(file)
        if source is None and self.reading.has(file):  # It is too long, or the call generates it.
            self.unparsed(file, "the file of tasks cannot be read")
        source = (source or "").replace("\r\n", "\n")
        # Runners differ on whether a lone CR ends a line, so the lines are read and the file is asked about too.
        if "\r" in source.strip() and "\n" not in source.strip():
            self.unparsed(file, "the lines of the file of tasks end in CR alone")
            return source.replace("\r", "\n")
        return source

    def unparsed(self, file: str, why: str) -> None:
        def report(_: str, source: str) -> None:
            self.reading.unreadable("shell", self.reading.locator.shorten(file), why, unparsed=source)

        self.begin()
        self.reading.run_file(file, "shell", report)

    def computed(self, name: str) -> None:
        """A name that is not known could be that of any task."""
        if re.search(f"[${UNKNOWN}]", name) and not _OPTIONS.search(name):
            self.begin()
            shown = name.replace(UNKNOWN, "$")
            self.reading.unreadable("shell", self.name, "the task's name is computed", unparsed=shown)

    def task(self, name: str, file: str, read: Callable[[], object], *, variant: object = "") -> None:
        """Read a task of this file, once. `name` is its link in the chain, and `variant` tells its uses apart."""
        self.begin()
        if (key := (file, f"{name} {variant}")) not in self._done:
            self._done.add(key)
            self.reading.visit()
            with self.reading.nested():
                self.reading.run_file(file, "shell", lambda *_: read(), task=name)

    def begin(self) -> None:
        if self.output is None:
            self.output = add_program(self.reading, self.command)

    def line(
        self,
        source: str,
        folder: str | None,
        env: Mapping[str, object] | None = None,
        arguments: list[Word] | None = None,
        language: str = "shell",
    ) -> Stream:
        """Read source as the runner would have it run."""
        shell, reading = self.shell, self.reading
        saved = shell.exported, reading.cwd
        shell.exported, reading.cwd = dict(shell.exported), folder
        for name, value in (env or {}).items():
            if isinstance(value, str | int | float):
                text = self.value(str(name), str(value)).replace(UNKNOWN, "$")
                shell.exported[str(name)] = Word(text, known="$" not in text)
        try:
            if language == "shell":
                return shell.child(source.replace(UNKNOWN, "$"), arguments, self.command.stdin)
            reading.code(language, Word(source.replace(UNKNOWN, "$"), UNKNOWN not in source).as_code(language))
            return Stream()
        finally:
            shell.exported, reading.cwd = saved

    def printed(self, source: str, folder: str | None) -> str:
        """Read a command whose output becomes a value."""
        output = self.line(source, folder)
        if program := _PRODUCES.match(source.strip()):
            return program[1]
        if output.text is not None:
            return " ".join(output.text.split()).replace("$", UNKNOWN)
        return unknown("FETCHED_TEXT" if output.origins else "OUTPUT")

    def value(self, name: str, text: str) -> str:
        """A variable's value. A secret one is remembered, since it may be used under no name."""
        self.reading.spend(len(text) + 1)
        if text == unknown("OUTPUT"):
            return unknown(name)
        if UNKNOWN not in text and "$" not in text:
            self.reading.redactor = self.reading.redactor.knowing(name, text)
        return text

    def environment(self, name: str) -> str | None:
        word = self.shell.exported.get(name)
        return text_of(word) if word else {"HOME": self.reading.locator.home, "PWD": self.cwd}.get(name)


def runner(follow: Callable[[Run], None]) -> Callable[[Shell, Command], Stream | None]:
    def following(shell: Shell, command: Command) -> Stream | None:
        follow(run := Run(shell, command))
        return run.output

    return following


def _matches(pattern: str) -> tuple[str, ...]:
    return tuple(sorted(glob.glob(pattern)))  # noqa: PTH207


def _parse(file: str, source: str) -> object:
    if file.endswith(".toml"):
        return tomllib.loads(source)
    if file.endswith((".json", ".jsonc")):
        for _ in range(2):  # A last comma may stand before a comment.
            source = _JSON_EXTRAS.sub(lambda match: match[1] or "", source)
        return json.loads(source.strip() or "{}", strict=False)
    return yaml.safe_load(source)


def table(value: object, *keys: str) -> Table:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return {str(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def strings(value: object) -> list[str]:
    return [item for item in listed(value) if isinstance(item, str)]


def unknown(name: str) -> str:
    return UNKNOWN + "{" + re.sub(r"\W|^(?=\d)", "_", name or "VALUE", flags=re.ASCII) + "}"


def text_of(word: Word) -> str:
    return word.text if word.known else word.as_code("shell").replace("$", UNKNOWN)


def with_arguments(source: str, words: Sequence[Word]) -> str:
    quoted = (shlex.quote(w.text) if w.known else '"' + w.as_code("shell").replace('"', r"\"") + '"' for w in words)
    return " ".join([source.rstrip(), *quoted])


def split(text: str) -> list[Word]:
    try:
        return [Word(part) for part in (shlex.split(text) if len(text) < _LONGEST_SPLIT else text.split())]
    except ValueError:
        return [Word(part) for part in text.split()]
