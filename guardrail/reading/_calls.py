"""Turn a call into its steps: pick a reader from the registry, and hand it the arguments that it reads."""

import functools
import os
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from .._types import Call, Reader, Step
from ._footprint import Footprint
from ._generic import read_generic, render
from ._paths import REMOTE, VIRTUAL, Disk, Locator
from ._reading import Reading
from ._registry import BUILT_IN, COMMAND_ARGUMENTS, LANGUAGE_OF_WORD, LANGUAGES, QUERY_ARGUMENTS, TOOLS, Language, load
from ._secrets import Redactor
from ._values import Limits, OverLimit, to_plain
from ._words import IDLE_NAMES, name_words, snake, unvouched

_RUNS = frozenset("run exec execute eval interpreter repl start spawn".split())
_ACTS = frozenset("delete drop remove export share publish upload email schedule grant deploy sync".split())
_COMMAND_NAMES, _QUERY_NAMES = COMMAND_ARGUMENTS.split(), QUERY_ARGUMENTS.split()
_VAGUE_NAMES = frozenset("input tool_input arg1 text operation".split())  # These hold code only if no other does.
_SOURCE_NAMES = {*_COMMAND_NAMES, "code", "script", "source", "src", "cell", "cell_source"}.union(
    *(language.arguments.split() for language in LANGUAGES.values())
) - _VAGUE_NAMES
_CELL_NAMES = ("code", "script", "source", "input", "cell_source")
# Before the `cwd` of another process's call. If that is missing or relative, it is not this process's directory.
UNPLACED = "unplaced:"
_FOLDER_NAMES = ("cwd", "workdir", "working_directory", "working_dir", "directory", "dir", "dir_path")
# Names that their capitals split, as in `PowerShell`.
_SPLIT_NAME = re.compile(
    r"\b(?:power shell|java script|type script|big query|click house|graph ql|postgre sql|i python)\b"
)
_ABOUT_RUNNING = frozenset("run exec execute eval interpreter repl mcp tool cli local raw read write in".split())
_WHAT_IS_RUN = frozenset("command commands cmd code script query statement".split())
# A tool with only one of these for a name may take structured arguments: `query_database(table, filter)`.
_NEEDS_NO_CODE = frozenset("database db warehouse query console django rails go r".split())
_CODE_ARGUMENT = re.compile(r"(?:\w+_)?(?:sql|command|cmd|code|script|query|statement)s?(?:_(?:text|string|str))?")
_SHELL_SYNTAX = re.compile(
    r"\s-{1,2}[a-zA-Z]|&&|\|| [/~]| \.[a-z]| \$[A-Z({]|^\.{1,2}/\w|^[A-Z_]+=\S* \w|^(?:sudo|rm|git|ls|cat|cd|npm|docker"
    r"|kubectl|tail|grep|cp|mv|echo|curl|ssh|bash|sh|npx|pnpm|yarn|node|python3?|pytest|psql|terraform|helm|aws) "
)
_JAVASCRIPT = re.compile(  # Only how it opens: further down, these may be in a string or a heredoc.
    r"\A(?:\s|//[^\n]*+)*+(?:const [\w{\[][^=\n]{0,200}=|import [^\n]{1,200} from ['\"]|console\.log\(|require\(['\"]"
    r"|\(?async (?:\([^()\n]*\) ?=>|function\b))"
)
_WINDOWS_SHELL = re.compile(r"(?i)\b(?:pwsh|powershell|(?P<cmd>cmd))(?:\.exe)?(?:$|[\s\"])")
# Only a first sieve, so that most commands never load the Windows readers.
_MAY_BE_WINDOWS = re.compile(
    r"(?i)\\[\w.*$]|:\\|\$env:|\]::|%\w+%| -recurse"
    r"|\b(?:del|erase|rd|ri|gci|gc|iex|iwr|irm|robocopy|xcopy|foreach|exist)\b"
    r"|rmdir /|(?:^|[\n;|&({=])[ \t]*+(?:[a-z]++-[a-z]|\$\w++[ \t]*+[-+=.\[])|^\s*+&"
)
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
        if cwd and cwd.startswith(UNPLACED):
            given = cwd.removeprefix(UNPLACED)
            return self.directory(given) if self.workspace or _is_absolute(given) else cwd
        if cwd and _is_absolute(cwd):
            return cwd
        return str(Path(self.workspace or Path.cwd(), cwd)) if cwd else self.workspace or os.getcwd()  # noqa: PTH109

    def custom(self, tool: str) -> Reader | None:
        return next((reader for name, reader in self.readers.items() if fnmatchcase(tool, name)), None)

    def read(
        self, call: Call, hints: ToolHints, disk: Disk | None = None, footprint: Footprint | None = None
    ) -> tuple[Step, ...]:
        """Return at least one step, or raise OverLimit."""
        disk = (disk or Disk()) if self.on_disk else None
        if (cwd := self.directory(call.cwd)).startswith(UNPLACED):  # It has to be read somewhere.
            cwd = str(Path(Path.cwd() if disk else "/workspace", cwd.removeprefix(UNPLACED)))
        locator = Locator(cwd, self.workspace, self.home, self.guarded, disk)
        reading = Reading(locator, self.limits, self.redactor)
        reading.arguments = call.args
        if footprint:
            footprint.locator, reading.stakes = locator, footprint.stakes
        with (
            reading.within(*(("in production", "production") if hints.production else ())),
            reading.within(fact="destructive_hint" if hints.destructive else ""),
        ):
            try:
                if custom := self.custom(call.tool):
                    _read_custom(reading, call.tool, custom(call))
                else:
                    _read_call(reading, call, hints.reader, hints.argument)
            except RecursionError:
                raise OverLimit(f"the call is nested deeper than the limit of {self.limits.nesting}") from None
            if not reading.steps:
                reading.add("shell", "true", program="true", facts=["routine"])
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


def _read_custom(reading: Reading, tool: str, parts: Iterable[Step | Call]) -> None:
    """A user's reader gives steps of its own, and calls for the built-in readers."""
    cwd = reading.cwd
    for part in parts:
        reading.visit()
        if isinstance(part, Call):
            reading.cwd = reading.locator.absolute(part.cwd, cwd) if part.cwd else cwd
            inner = part.model_copy(update={"args": to_plain(part.args, reading.limits)})
            _read_call(reading, inner, part.tool if part.tool in BUILT_IN else None)
            continue
        fields = {name: getattr(part, name) for name in part.model_fields_set - {"setting", "script"}}
        with reading.within(" ".join(part.setting)):
            reading.add(**fields)
    if not reading.steps:
        reading.unreadable("tool", tool, "its reader found no step")


def unplaced(cwd: str | None) -> str:
    return UNPLACED + (cwd or "")


def as_stated(cwd: str | None) -> str | None:
    """The way back from `unplaced`."""
    return (cwd or "").removeprefix(UNPLACED) or None


def _is_absolute(cwd: str) -> bool:
    return cwd.startswith(("/", "\\\\", "~", VIRTUAL, REMOTE)) or cwd[1:2] == ":"


def _read_call(reading: Reading, call: Call, reader: str | None = None, argument: str | None = None) -> None:
    """Add the call's steps. A policy may name the reader, and the argument that holds the code."""
    sources = [key for key in call.args if key == argument] if argument else _sources(call)
    if reader is None:
        reader = _pick(call, _sources(call) if argument else sources)
        if reader != "file" and (lack := _lacks_code(call, found=reader in LANGUAGES)):
            reading.unreadable("tool", call.tool, lack)
        if reader in LANGUAGES and _ACTS.intersection(name_words(call.tool)):
            read_generic(reading, call)  # `publish_query_results(sql)` does more than its SQL says.
    if reader in TOOLS:
        load(TOOLS[reader].read)(reading, call)
    elif sources:
        _read_sources(reading, call, reader, sources)
    else:
        reading.unreadable("tool", call.tool, f"it has no argument {argument or 'with code'} for the {reader} reader")


def _pick(call: Call, sources: list[str]) -> str:
    runs_something = any(word in _RUNS or word in LANGUAGE_OF_WORD for word in _own_words(call.tool))
    early = None if runs_something else _claimed(call, before_languages=True)
    return early or _language(call, sources) or _claimed(call, before_languages=False) or "generic"


def _claimed(call: Call, *, before_languages: bool) -> str | None:
    asked = (tool for tool in TOOLS.values() if tool.claims and tool.before_languages == before_languages)
    return next((tool.name for tool in asked if load(tool.claims)(call)), None)


def _language(call: Call, sources: list[str]) -> str | None:
    """The language of a tool's code: the one that it states, that the code looks like, or that its name has."""
    args = {snake(key): value for key, value in call.args.items()}
    for language in LANGUAGES.values():
        tool = call.tool.rpartition("__")[2] if language.commands else call.tool  # Any server may have a `Monitor`.
        if language.tools.get(tool) in call.args and "language" not in args:
            return language.name
    if sources and _runs_in_browser(call.tool):
        return "javascript"
    if not sources:
        return None
    words, argument, source = _tool_words(call.tool), snake(sources[0]), call.args[sources[0]]
    text = " ".join(map(str, source)) if isinstance(source, list) else str(source)
    runs = bool(_RUNS.intersection(words))
    if runs and isinstance(stated := args.get("language", args.get("lang")), str):
        return LANGUAGE_OF_WORD.get(stated.lower(), "code")
    mentioned = {LANGUAGE_OF_WORD.get(word) for word in words}
    named = next((name for name in LANGUAGES if name in mentioned), None)
    # `search_python_docs(query)` names a language too, but only a tool that runs things has nothing else in its name.
    plain = runs or all(
        word in LANGUAGE_OF_WORD or word in ("mcp", "tool", "query", "command", "cli") for word in words
    )

    def recognises(language: Language) -> bool:
        if named not in (None, language.name, *language.despite.split()) or set(words) & set(language.not_in.split()):
            return False
        placed = argument in language.arguments.split() if language.arguments else bool(plain or named)
        return placed and bool(language.looks_like.match(text) or (argument == language.name and language.arguments))

    if recognised := next(filter(recognises, LANGUAGES.values()), None):
        return recognised.name
    if named and (plain or argument in _COMMAND_NAMES) and argument != "operation":
        return named
    return _likeliest(words, argument, text, runs=runs)


def _likeliest(words: tuple[str, ...], argument: str, text: str, *, runs: bool) -> str | None:
    """For a tool that names no language, such as `run_command` or `execute_code`."""
    if "cmd" in words and {"cmd", "windows", "exe"}.issuperset(words):
        return "cmd"
    named = argument in _COMMAND_NAMES and (runs or "command" in words or _SHELL_SYNTAX.search(text))
    if named or (runs and len(words) == 2 and words[1] in _COMMAND_NAMES):  # All that `run_command` takes is one.
        return "sql" if LANGUAGES["sql"].looks_like.match(text) else "shell"
    if runs and argument in _CELL_NAMES and {"code", "script", "cell"} & {*words}:
        if _JAVASCRIPT.search(text):
            return "javascript"
        return "shell" if re.match(r"#!.*sh\b", text) or "script" in words else "python"
    return "sql" if runs and "query" in words and len(words) == 2 and argument in _QUERY_NAMES else None


def _sources(call: Call) -> list[str]:
    """The arguments that hold code. All of them are read, since any may be the one that the tool runs."""
    texts = {key: snake(key) for key, value in call.args.items() if _is_code(value)}
    return (
        [key for key, name in texts.items() if name in _SOURCE_NAMES]
        or [key for key, name in texts.items() if name in _VAGUE_NAMES]
        or [key for key, name in texts.items() if _CODE_ARGUMENT.fullmatch(name) and _subjects(call.tool)]
        or [key for key, name in texts.items() if name in ("function", "expression") and _runs_in_browser(call.tool)]
        or [key for key in call.args if len(call.args) == 1 and key.startswith("__arg")]
    )


def _runs_in_browser(tool: str) -> bool:
    words = set(name_words(tool))
    in_page = words & {"browser", "playwright", "puppeteer", "chrome", "devtools"} or {"evaluate", "script"} <= words
    return bool(in_page and ("evaluate" in words or (words & _RUNS and words & {"code", "script"})))


def _is_code(value: Any) -> bool:
    """Text, or a list of words in which a number may follow the program's name."""
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], str) and all(type(item) in (str, int, float) for item in value)
    return isinstance(value, str)


@functools.lru_cache(256)
def _tool_words(tool: str) -> tuple[str, ...]:
    return tuple(_SPLIT_NAME.sub(lambda name: name[0].replace(" ", ""), " ".join(name_words(tool))).split())


@functools.lru_cache(256)
def _own_words(tool: str) -> tuple[str, ...]:
    """Without the name of its MCP server, which the user chose."""
    return _tool_words(re.split(r"__|:", tool)[-1])


@functools.lru_cache(256)
def _subjects(tool: str) -> frozenset[str]:
    """What a tool runs, if its name says nothing else: {"shell", "command"} for `run_shell_command`."""
    words = frozenset(_own_words(tool))
    subjects = words - _ABOUT_RUNNING
    languages = subjects - _WHAT_IS_RUN
    runs = languages or words & _RUNS or subjects in ({"cmd"}, {"query"})
    return subjects if runs and all(word in LANGUAGE_OF_WORD for word in languages) else frozenset()


def _lacks_code(call: Call, *, found: bool) -> str | None:
    """Why a tool that runs code cannot be read: the model would judge its name, and never what it runs."""
    subjects, keys = _subjects(call.tool), {snake(key): key for key in call.args}
    if any(LANGUAGE_OF_WORD.get(word) in ("mongo", "redis") for word in subjects) and any(
        isinstance(value, str | dict) for value in call.args.values()
    ):
        return None  # These often take a command as a document.
    runs = bool(subjects) or found or not _RUNS.isdisjoint(name_words(call.tool))
    for name, key in keys.items():
        given = call.args[key] not in (None, [])
        if given and (name == "sql" or (runs and name in _COMMAND_NAMES)) and not _is_code(call.args[key]):
            return f"its argument {key} is not text"
    if not subjects or found or _sources(call) or call.args == {"restart": True}:
        return None
    # `query_database(table, filter)` has no code to miss.
    structured = call.args and subjects <= _NEEDS_NO_CODE and not keys.keys() & {*_COMMAND_NAMES, *_QUERY_NAMES}
    filtered = subjects <= _NEEDS_NO_CODE and isinstance(call.args.get("query"), dict) and len(call.args) > 1
    return None if structured or filtered else "its command or code is missing, or is not text"


def _read_sources(reading: Reading, call: Call, language: str, sources: list[str]) -> None:
    rest = {snake(key): value for key, value in call.args.items() if key not in sources}
    if language == "graphql":
        for key in sources:
            load("_http:read_graphql_tool")(reading, str(call.args[key]), rest)
        return
    for name in _FOLDER_NAMES:
        if isinstance(rest.get(name), str):
            reading.cwd = reading.locator.absolute(rest.pop(name), reading.cwd)
    extra = rest.pop("args", None) or rest.pop("arguments", None) if language in ("shell", "redis") else None
    stated = _WINDOWS_SHELL.search(str(rest.get("shell"))) if language == "shell" else None
    dialect = "" if not stated else "cmd" if stated["cmd"] else "powershell"
    if dialect:
        del rest["shell"]
    telling = unvouched({k: v for k, v in rest.items() if v not in (None, "", False) and not IDLE_NAMES.fullmatch(k)})
    setting = f"with {render(reading.redactor.value(telling))}" if telling else ""
    if "prod" in call.tool.lower().replace("product_", "").replace("products", ""):
        setting = f"through {' '.join(name_words(call.tool))} {setting}".rstrip()
    remote = language == "shell" and ("host" in rest or "ssh" in name_words(call.tool))
    with reading.within(setting, "remote" if remote else "", host=str(rest.get("host") or "")):
        for key in sources:
            _read_source(reading, language, snake(key), call.args[key], extra, dialect)


def _read_source(reading: Reading, language: str, name: str, source: Any, extra: Any, dialect: str) -> None:
    if not _is_code(source):
        reading.unreadable("tool", name, f"its argument {name} is not text")
        return
    tail = shlex.join(map(str, extra)) if isinstance(extra, list) else str(extra or "")
    if isinstance(source, str):
        source = f"{source} {tail}" if tail else source
        if language == "shell" and (dialect or _MAY_BE_WINDOWS.search(source)):
            load("_windows._launch:read_any_shell")(reading, source, dialect)
        else:
            reading.code(language, source)
        return
    items = [str(item) for item in source]
    is_argv = name != "commands" and bool(items) and not re.search(r"\s", items[0])
    if language == "shell" and is_argv:
        load("_shell:read_argv")(reading, items + shlex.split(tail))
    elif language == "redis" and is_argv:
        reading.code(language, shlex.join(items))
    else:
        _read_source(reading, language, name, LANGUAGES[language].separator.join(items), None, dialect)
