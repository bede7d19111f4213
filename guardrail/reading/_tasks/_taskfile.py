"""Follow `task` through a Taskfile. taskipy has the same name, and is tried where there is none."""

import fnmatch
import posixpath
import re
from dataclasses import dataclass
from functools import partial

from .._shell import parse_options
from ._run import Run, Table, listed, runner, strings, table, text_of, unknown, with_arguments
from ._tables import taskipy

_NAMES = " ".join(f"{t}askfile{dist}.{end}" for dist in ("", ".dist") for end in ("yml", "yaml") for t in "Tt")
_VALUED = "-d --dir -t --taskfile -o --output -C --concurrency -I --interval".split()
_SHOWS = "-l --list -a --list-all -n --dry --summary -h --help --version -i --init".split()
_ACTION = re.compile(r'\{\{-? *+(`[^`]*+` *+|"[^"]*+" *+|(?:[^{}]|\{(?!\{))*+)\}\}')
_OPERAND = re.compile(r'\.(\w+)|"([^"]*+)"|`([^`]*+)`')
_Values = dict[str, str]


@runner
def task(run: Run) -> None:
    args = run.command.args
    end = args.index("--") + 1 if "--" in args else len(args) + 1
    words = run.command.words[:end]
    options = parse_options(words, _VALUED)
    folder = run.environment("HOME") if options.has("-g", "--global") else run.folder(options.values("-d", "--dir"))
    named = options.values("-t", "--taskfile")
    file = _at(run, named[-1].text, folder) if named else run.find(folder, _NAMES)
    taskipy(run)
    if not file or options.has(*_SHOWS):
        return
    operands = [text_of(words[index]) for index in options.operands]
    given = {name: value for name, equals, value in (text.partition("=") for text in operands) if equals}
    root = posixpath.dirname(file)
    given |= {"ROOT_DIR": root, "USER_WORKING_DIR": run.cwd or root, "TASK_EXE": "task"}
    given["CLI_ARGS"] = with_arguments("", run.command.words[end + 1 :]).strip()

    names = [text for text in operands if "=" not in text] or ["default"]
    for name in names:
        run.computed(name)

    def read() -> None:
        top = _Taskfile(run, file, root, {}, given)
        for name in names:
            top.call(name, {}, is_goal=True)

    run.task(run.name, file, read)


def _at(run: Run, raw: str, folder: str | None) -> str | None:
    path = run.path(raw, folder)
    return path if path and run.reading.has(path) else run.find(path, _NAMES, upward=False)


@dataclass
class _Taskfile:
    run: Run
    file: str
    folder: str | None
    values: _Values
    given: _Values
    parent: "_Taskfile | None" = None

    def __post_init__(self) -> None:
        own = self.run.table(self.file)
        self.env: _Values = self.parent.env if self.parent else {}
        self.env = self.env | self._resolve(own.get("env"), self.values | self.given)
        known = self.env | self.values | self.given | {"TASKFILE_DIR": posixpath.dirname(self.file)}
        self.values = known | self._resolve(own.get("vars"), known, keep=self.given)

    def call(self, name: str, passed: _Values, *, is_goal: bool = False) -> None:
        if name.startswith(":") and self.parent:
            self.parent.call(name, passed)
            return
        name, tasks = name.lstrip(":"), self.run.table(self.file, "tasks")
        self.run.reading.spend(len(tasks))
        for key, body in {name: tasks[name]}.items() if name in tasks else tasks.items():
            if key == name or name in listed(table(body).get("aliases")) or fnmatch.fnmatchcase(name, key):
                before, _, after = key.partition("*")
                passed = passed | {"TASK": name, "MATCH": name.removeprefix(before).removesuffix(after)}
                read = partial(self._task, table(body) or {"cmds": body}, passed)
                if is_goal:
                    read()
                else:  # A task may call itself with other values.
                    shown = [f"{key}={value}" for key, value in passed.items() if key not in ("TASK", "MATCH")]
                    self.run.task(" ".join([name, *shown]), self.file, read)
                return
        for space, entry in self.run.table(self.file, "includes").items():
            spec = table(entry) or {"taskfile": entry}
            prefix, _, rest = name.partition(":")
            if spec.get("flatten") or prefix in (space, *strings(spec.get("aliases"))):
                self._included(spec, name if spec.get("flatten") else rest or "default", passed)

    def _included(self, spec: Table, name: str, passed: _Values) -> None:
        here = posixpath.dirname(self.file)
        place = self._fill(spec.get("taskfile"), self.values)
        if "://" in place:
            self.run.reading.unreadable("shell", place, "it runs downloaded text")
        elif file := _at(self.run, place, here):
            folder = self.run.path(self._fill(spec["dir"], self.values), here) if "dir" in spec else self.folder
            given = self.given | self._resolve(spec.get("vars"), self.values)

            def read() -> None:
                _Taskfile(self.run, file, folder, self.values, given, self).call(name, passed, is_goal=True)

            self.run.task(name, file, read, variant=(passed, given, folder))

    def _task(self, spec: Table, passed: _Values) -> None:
        values = self.values | passed
        values |= self._resolve(spec.get("vars"), values)
        env = self.env | self._resolve(spec.get("env"), values)
        folder = self.run.path(self._fill(spec.get("dir"), values) or ".", self.folder)
        for key in ("deps", "if", "preconditions", "status", "cmd", "cmds"):
            for entry in listed(spec.get(key)):
                entry = table(entry) or {"task" if key == "deps" else "cmd": entry}
                entry = table(entry, "defer") or entry
                for item in self._items(entry.get("for"), values):
                    self.run.reading.visit()
                    each = env | values | {str(table(entry, "for").get("as", "ITEM")): item}
                    if "task" in entry:
                        self.call(self._fill(entry["task"], each), self._resolve(entry.get("vars"), each))
                    for source in strings([entry.get(name) for name in ("cmd", "sh", "defer")]):
                        self.run.line(self._fill(source, each), folder, env)

    def _items(self, loop: object, values: _Values) -> list[str]:
        if isinstance(loop, list):
            return [self._fill(item, values) for item in loop]
        spec = table(loop)
        return values.get(str(spec.get("var")), "").split(str(spec.get("split") or "") or None) or [unknown("ITEM")]

    def _resolve(self, declared: object, values: _Values, keep: _Values | None = None) -> _Values:
        found: _Values = {}
        for name, value in table(declared).items():
            self.run.reading.spend(len(values) + len(found))
            if isinstance(value, dict) and "sh" in value:
                text = self.run.printed(self._fill(value["sh"], values | found), self.folder)
            elif isinstance(value, dict):
                text = self._fill("{{" + "".join(strings(value.get("ref"))) + "}}", values | found)
            else:
                text = " ".join(self._fill(item, values | found) for item in listed(value))
            found[name] = (keep or {}).get(name, self.run.value(name, text))
        return found

    def _fill(self, template: object, values: _Values) -> str:
        """Fill in a Go template. Of a condition, both branches are kept."""

        def action(match: re.Match[str]) -> str:
            text = match[1].strip("- \t\n")
            if re.match(r"(?:if|else|end|range|with)\b|/\*|\$\w+ *:?=|exeExt", text):
                # The branches are commands where the template starts with one, and words elsewhere.
                return ("\n" if match.string.startswith("{{") else " ") * text.startswith("else")
            operands = _OPERAND.findall(text)
            if text.startswith("default"):
                operands.reverse()
            for name, quoted, raw in operands:
                if value := (values.get(name) or self.run.environment(name)) if name else quoted or raw:
                    self.run.reading.spend(len(value))
                    return value
            name = operands[0][0] if operands else "OUTPUT"
            return "" if name in values else unknown(name)

        text = str(template) if isinstance(template, str | int | float) else ""
        self.run.reading.spend(len(text) + 1)
        return _ACTION.sub(action, text)
