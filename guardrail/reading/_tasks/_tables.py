"""Runners whose tasks are a table of commands: Composer, deno, mise, and those of pyproject.toml."""

import fnmatch
import itertools
import posixpath
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from .._reading import language_of
from .._shell import Word, parse_options
from ._run import Run, Table, listed, runner, split, strings, table, text_of, unknown, with_arguments

_NEEDS = "deps depends depends-on depends_on dependencies depends_post sequence parallel chain composite switch"
_COMMANDS = "cmd command shell run file"
_CONTROL = re.compile(r"\{%-? *+(?:if|elif|else|end|for|raw|set)[^%]*+%\}")  # Every branch is kept.
_PLACEHOLDER = re.compile(r"\{\{([^{}]*+)\}\}|(?<!\$)\{([\w.-]++)(?::([^{}]*+))?\}")


@dataclass
class _Tasks:
    """These runners share one shape under different keys, so one reader takes the keys of them all."""

    run: Run
    label: str  # With {} for the task's name.
    folder: str | None = None
    tasks: dict[str, list[tuple[str, object]]] = field(default_factory=dict)  # Each with its file.
    hooks: tuple[str, ...] = ()  # Such as "pre_{}".
    env: Table = field(default_factory=dict)
    values: Table = field(default_factory=dict)
    list_is: str = "lines"  # Or "words", or "tasks".
    is_one_command: bool = False  # A `cmd` goes on past the end of a line.
    calls: str | None = None  # What starts a line that names another task.

    def add(self, file: str | None, *keys: str) -> None:
        for name, body in self.run.table(file, *keys).items():
            for alias in (name, *strings(table(body).get("alias"))):
                self.tasks.setdefault(alias, []).append((file or "", body))

    def call(self, words: Sequence[Word]) -> bool:
        """Return whether there is such a task."""
        wanted = words[0].text if words else ""
        self.run.reading.spend(len(self.tasks))
        if self.tasks and words and not words[0].known:
            self.run.computed(wanted)
        names = fnmatch.filter(self.tasks, wanted) if "*" in wanted else [wanted] * (wanted in self.tasks)
        for name in names:
            for one in (
                *(hook.format(name) for hook in self.hooks[:1]),
                name,
                *(h.format(name) for h in self.hooks[1:]),
            ):
                arguments = [word for word in words[1:] if word.text != "--" and one == name]
                for index, (file, body) in enumerate(self.tasks.get(one, ())):
                    read = partial(self._task, file, body, arguments)
                    self.run.task(self.label.format(one), file, read, variant=(index, arguments))
        return bool(names)

    def _task(self, file: str, body: object, arguments: list[Word]) -> None:
        self.run.reading.visit()
        spec = table(body) or {"sequence" if self.list_is == "tasks" and isinstance(body, list) else "cmd": body}
        values = self.values | table(spec, "vars") | _parameters(spec.get("args"), arguments)
        place = "".join(strings([spec.get(key) for key in ("cwd", "dir", "working_dir")])[:1])
        folder = self.run.path(self._fill(place, values, []) or ".", self.folder or posixpath.dirname(file))
        env = self.env | table(spec, "env") | (values if self.list_is == "tasks" else {})
        env = {name: self._fill(value, values, []) for name, value in env.items() if isinstance(value, str)}
        for key in (*_NEEDS.split(), "control", "ref", "task", "tasks"):
            for need in listed(spec.get(key)):
                passed = arguments if key in ("composite", "ref") else []
                if not isinstance(need, str):
                    with self.run.reading.nested():
                        self._task(file, need, [])
                elif not self.call([*split(need), *map(Word, strings(spec.get("args")) * (key == "task")), *passed]):
                    self.run.line(with_arguments(self._fill(need, values, []), passed), folder, env)
        for key in _COMMANDS.split():
            lines = listed(spec.get(key)) if key != "shell" or "run" not in spec else []
            if self.list_is == "words" and isinstance(spec.get(key), list):
                lines = [shlex.join(strings(lines))]
            for line in lines:
                if isinstance(line, str):
                    if key == "cmd" and self.is_one_command:
                        line = " ".join(
                            part.strip().rstrip("\\") for part in re.sub(r"(?m)(?:^|\s)#.*", "", line).splitlines()
                        )
                    self._line(line, folder, env, values, arguments, named="args" in spec or key == "shell")
                else:
                    with self.run.reading.nested():
                        self._task(file, line, [])
        for target in strings([spec.get("script"), spec.get("call")]):
            module, _, function = target.partition(":")
            call = function if "(" in function else f"{function or 'main'}()"
            self.run.line(f"import {module}\n{module}.{call}", folder, language="python")
        for source in strings(spec.get("expr")):
            self.run.line(source, folder, language="python")

    def _line(
        self, line: str, folder: str | None, env: Table, values: Table, given: list[Word], *, named: bool
    ) -> None:
        source = self._fill(line, values, given).strip().removeprefix("- ")
        if source.startswith("#!"):
            self.run.line(source, folder, env, given, language_of("", source))
            return
        if not named and not re.search(r"\{args\b|\{\{ *arg\(", line):
            source = with_arguments(source, given)
        if self.calls is not None and source.startswith(self.calls):
            source = source.removeprefix(self.calls)
            if self.call(split(source)):
                return
        if not re.fullmatch(r"putenv .*|[\w\\]+::\w+.*", source):  # Composer's own, and a PHP callback.
            self.run.line(source, folder, env, given)

    def _fill(self, text: str, values: Table, arguments: list[Word]) -> str:
        def fill(match: re.Match[str]) -> str:
            name = (match[1] or match[2] or "").strip().removeprefix("vars.")
            if name == "args" or name.startswith("arg("):
                return with_arguments("", arguments).strip() or match[3] or ""
            if name in ("root", "config_root"):
                return self.folder or "."
            if name == "env" and match[3]:
                key, _, default = match[3].partition(":")
                return self.run.environment(key) or default or unknown(key)
            if isinstance(value := table(values.get(name)).get("var", values.get(name)), str | int | float):
                return self.run.value(name, str(value))
            return match[0] if match[1] is None or name.startswith((".", "json ")) else unknown(name.rpartition(".")[2])

        return _PLACEHOLDER.sub(fill, _CONTROL.sub(" ", text))


def _parameters(declared: object, arguments: list[Word]) -> Table:
    """The values of a task's named arguments, as poe and pixi declare them."""
    specs = [{"name": name} | table(spec) for name, spec in table(declared).items()]
    specs = specs or [table(spec) or {"name": spec} for spec in listed(declared)]
    names = ["".join(strings([spec.get("name"), spec.get("arg")])) for spec in specs]
    flags = [strings(spec.get("options")) or [f"--{name}"] for name, spec in zip(names, specs, strict=True)]
    options = parse_options(arguments, set(itertools.chain(*flags)), start=0)
    operands, values = (arguments[index] for index in options.operands), {}
    for name, spec, own in zip(names, specs, flags, strict=True):
        word = next(iter(options.values(*own)), None) or next(operands, None)
        values[name] = text_of(word) if word else spec.get("default", "")
    return values


def _after(run: Run, verbs: str, valued: str, moves: str = "") -> tuple[list[Word], str | None, bool]:
    """The task and its arguments, the folder, and whether one of the verbs came first."""
    words, moved, has_verb = run.command.words, [], False
    for _ in range(2):
        options = parse_options(words, f"{valued} {moves}".split(), stop_after=0)
        moved += options.values(*moves.split())
        words = [words[index] for index in options.operands]
        if has_verb or not (has_verb := bool(words) and words[0].text in verbs.split()):
            break
    folder = run.folder(moved)
    return words, posixpath.dirname(folder) if folder and folder.endswith((".toml", ".json")) else folder, has_verb


def _project(run: Run, label: str, folder: str | None, *keys: str) -> _Tasks:
    file = run.find(folder, "pyproject.toml")
    tasks = _Tasks(run, label, posixpath.dirname(file) if file else None)
    tasks.add(file, "tool", *keys)
    return tasks


@runner
def composer(run: Run) -> None:
    if run.program == "php":
        if run.command.args and run.command.args[0].endswith(("composer", "composer.phar")):
            run.output = run.shell.run(run.command.running([Word("composer"), *run.command.words[2:]]))
        return
    words, folder, explicit = _after(run, "run run-script", "--timeout", "-d --working-dir")
    tasks = _Tasks(run, "composer run {}", hooks=("pre-{}", "post-{}"), calls="@")
    tasks.add(run.find(folder, "composer.json"), "scripts")
    verb = words[0].text if words else ""
    installs = {
        "install": "install",
        "i": "install",
        **dict.fromkeys("update u upgrade require remove".split(), "update"),
    }
    if explicit or verb not in (*installs, "dump-autoload", "dumpautoload"):
        tasks.call(words)
    elif "--no-scripts" not in run.command.args:
        for event in ("pre-{}-cmd", "pre-autoload-dump", "post-autoload-dump", "post-{}-cmd"):
            tasks.call([Word(event.format(installs.get(verb)))])


@runner
def deno(run: Run) -> None:
    words, folder, explicit = _after(run, "task", "--filter -f", "--cwd -c --config")
    if explicit:
        tasks = _Tasks(run, "deno task {}")
        tasks.add(run.find(folder, "deno.json deno.jsonc"), "tasks")
        if not tasks.call(words):
            tasks.hooks = ("pre{}", "post{}")
            tasks.add(run.find(folder, "package.json"), "scripts")
            tasks.call(words)


@runner
def poe(run: Run) -> None:
    words, folder, explicit = _after(run, "poe", "-e --executor", "-C --directory --root")
    if run.command.program != "poe" and not explicit:
        return
    tasks = _project(run, "poe {}", folder, "poe", "tasks")
    settings = run.table(run.find(folder, "pyproject.toml"), "tool", "poe")
    tasks.list_is, tasks.is_one_command, tasks.env = "tasks", True, table(settings, "env")
    included = [path for entry in listed(settings.get("include")) for path in strings(table(entry).get("path", entry))]
    others = " ".join(["poe_tasks.toml poe_tasks.yaml poe_tasks.json", *included])
    for file in run.files(tasks.folder or folder, others, upward=False):
        tasks.add(file, "tasks")
        tasks.add(file, "tool", "poe", "tasks")
    tasks.call(words)


def taskipy(run: Run) -> None:
    tasks = _project(run, "task {}", run.cwd, "taskipy", "tasks")
    tasks.hooks = ("pre_{}", "post_{}")
    tasks.values = run.table(run.find(run.cwd, "pyproject.toml"), "tool", "taskipy", "variables")
    tasks.call(run.command.words[1:])


@runner
def pdm(run: Run) -> None:
    """Rye's table is a subset of PDM's."""
    program = run.program
    words, folder, explicit = _after(run, "run", "--venv -k --skip", "-p --project --pyproject")
    tasks = _project(run, f"{program} run {{}}", folder, program, "scripts")
    tasks.list_is, tasks.is_one_command, tasks.hooks = "words", True, ("pre_{}", "post_{}")
    tasks.env = table(tasks.tasks.get("_", [("", {})])[0][1], "env")
    if not explicit and words and words[0].text in ("install", "sync", "add", "update", "build", "publish", "lock"):
        event = words[0].text if words[0].text in ("build", "publish", "lock") else "install"
        for hook in tasks.hooks:
            tasks.call([Word(hook.format(event))])
    else:
        tasks.call(words)


@runner
def hatch(run: Run) -> None:
    words, folder, explicit = _after(run, "run", "-e --env -p --project")
    words = list(itertools.dropwhile(lambda word: word.text.startswith("+"), words))
    if not (explicit and words):
        return
    chosen = [
        word.text for word in parse_options(run.command.words, ("-e", "--env"), stop_after=0).values("-e", "--env")
    ]
    name, colon, script = words[0].text.partition(":")
    name, script = (name, script) if colon else (chosen[-1] if chosen else "default", name)
    tasks = _Tasks(run, "hatch run {}", calls="")
    for file, keys in ((run.find(folder, "hatch.toml"), ()), (run.find(folder, "pyproject.toml"), ("tool", "hatch"))):
        envs = run.table(file, *keys, "envs")
        line = [name if name in envs else name.partition(".")[0]]
        while (parent := str(table(envs, line[-1]).get("template", "default"))) not in line:
            line.append(parent)
        for env, key in itertools.product(line, ("scripts", "extra-scripts")):
            own = dict(tasks.tasks)
            tasks.tasks = {}
            tasks.add(file, *keys, "envs", env, key)
            tasks.tasks |= own
            tasks.env = table(envs, env, "env-vars") | tasks.env
    if not tasks.call([Word(script), *words[1:]]) and colon and tasks.tasks:
        run.line(with_arguments(script, words[1:]), run.cwd)


@runner
def pixi(run: Run) -> None:
    words, folder, explicit = _after(run, "run r", "-e --environment", "--manifest-path")
    if not explicit:
        return
    tasks = _Tasks(run, "pixi run {}", list_is="words")
    file = run.find(folder, "pixi.toml pyproject.toml")
    top = ("tool", "pixi") if file and file.endswith("pyproject.toml") else ()
    for keys in (top, *((*top, "feature", name) for name in run.table(file, *top, "feature"))):
        tasks.add(file, *keys, "tasks")
        for system in run.table(file, *keys, "target"):
            tasks.add(file, *keys, "target", system, "tasks")
    if not tasks.call(words) and words:
        run.begin()
        run.line(words[0].as_code("shell") if len(words) == 1 else with_arguments("", words), run.cwd)


_MISE_FILES = (
    "mise.local.toml .mise.local.toml mise.toml .mise.toml .config/mise.toml .config/mise/config.toml "
    "mise/config.toml .mise/config.toml"
)
_MISE_FOLDERS = "mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks".split()
_MISE_OWN = "exec x install i use u ls list trust tasks doctor env set activate which where upgrade version fmt".split()


@runner
def mise(run: Run) -> None:
    if (args := run.command.args)[:1] in (["exec"], ["x"]) and "--" in args[:-1]:
        with run.reading.nested():
            run.output = run.shell.run(run.command.running(run.command.words[args.index("--") + 2 :]))
        return
    words, folder, explicit = _after(
        run, "run r watch", "-j --jobs -E --env -o --output -t --tool -s --shell", "-C --cd"
    )
    if not explicit and (not words or words[0].text in _MISE_OWN):
        return
    tasks, roots = _Tasks(run, "mise run {}"), {}
    for file in run.files(folder, _MISE_FILES):
        root = re.sub(r"(?:/\.config)?(?:/\.?mise)?/[^/]+$", "", file) or "/"
        roots[root] = strings(run.table(file, "task_config").get("includes"))
        tasks.folder = tasks.folder or root
        tasks.env, tasks.values = run.table(file, "env") | tasks.env, run.table(file, "vars") | tasks.values
        tasks.add(file, "tasks")
    tasks.folder = tasks.folder or folder
    for root, included in ({folder: list[str]()} | roots if folder else {}).items():
        for place in (*included, *_MISE_FOLDERS):
            if place.endswith(".toml"):
                tasks.add(run.path(place, root))
            elif (base := run.path(place, root)) and run.glob(base, root):
                for file in run.glob(f"{base}/**", root):
                    name = file.removeprefix(f"{base}/").replace("/", ":").removesuffix(":_default")
                    for form in {name, posixpath.splitext(name)[0]} if run.reading.has(file) else ():
                        tasks.tasks.setdefault(form, []).append((file, _file_task(run, file)))
    for is_separator, group in itertools.groupby(words or [Word("default")], lambda word: word.text == ":::"):
        if not is_separator:
            tasks.call(list(group))


def _file_task(run: Run, file: str) -> Table:
    source = run.text(file)
    headers = re.findall(r"(?m)^(?:#|//) ?\[?(?i:mise)\]? depends(?:_post)? ?=(.*)", source)
    needs = re.findall(r"""["']([^"']+)["']""", " ".join(headers))
    return {"depends": needs, "run": source if source.startswith("#!") else f"#!/bin/sh\n{source}"}
