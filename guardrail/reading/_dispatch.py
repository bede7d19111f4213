"""Pick the reader for a call, by its tool's name and its arguments."""

import functools
import re
import shlex
from collections.abc import Mapping
from typing import Any

from .._types import Call
from ._code import read_code
from ._files import is_file_tool, read_file_tool
from ._generic import read_generic, render
from ._http import host_of, looks_like_graphql, looks_like_sql, read_graphql, read_request
from ._names import name_words, snake
from ._python import read_python
from ._reading import CodeReader, Reading
from ._shell import read_argv, read_shell
from ._stores import read_mongo, read_redis
from ._vouching import unvouched
from ._windows import read_cmd, read_powershell


def _read_sql(reading: Reading, source: str, dialect: str | None = None) -> None:
    from ._sql import read_sql  # Late, as sqlglot takes 120 ms to import.

    read_sql(reading, source, dialect)


CODE_READERS: Mapping[str, CodeReader] = {
    "shell": read_shell,
    "powershell": read_powershell,
    "cmd": read_cmd,
    "python": read_python,
    "sql": _read_sql,
    "postgres": functools.partial(_read_sql, dialect="postgres"),
    "mysql": functools.partial(_read_sql, dialect="mysql"),
    "mongo": read_mongo,
    "redis": read_redis,
    "graphql": read_graphql,
    "code": read_code,
}
BUILT_IN = (*CODE_READERS, "file", "http", "generic")

_LANGUAGE_WORDS = {
    "powershell": "powershell pwsh",
    "mongo": "mongo mongodb mongosh",
    "redis": "redis valkey kv",
    "graphql": "graphql gql",
    "python": "python python3 py ipython jupyter django",
    "code": "javascript js node nodejs typescript ts ruby rails php perl go r",
    "sql": "sql tsql mysql postgres postgresql pg psql sqlite snowflake bigquery bq oracle clickhouse duckdb "
    "database db warehouse redshift athena",
    "shell": "bash sh zsh shell terminal console ssh",
}
_LANGUAGE_OF = {word: language for language, words in _LANGUAGE_WORDS.items() for word in words.split()}
_RUNS = frozenset("run exec execute eval interpreter repl start spawn".split())
_ACTS = frozenset("delete drop remove export share publish upload email schedule grant deploy sync".split())
_COMMAND_NAMES = ("command", "commands", "cmd", "command_line", "argv")
_SQL_NAMES = ("sql", "query", "statement", "statements", "stmt", "q", "batch", "queries")
_CODE_NAMES = ("code", "script", "source", "src", "cell", "input", "tool_input", "arg1", "text", "operation")
_URL_NAMES = ("url", "uri", "endpoint", "path")
_BODY_NAMES = ("body", "json", "data", "payload", "params")
_FOLDER_NAMES = ("cwd", "workdir", "working_directory", "working_dir", "directory", "dir", "dir_path")
_METHODS = frozenset("get head post put patch delete options".split())
# These say how a command is run or shown, not what it does.
_IDLE_NAMES = re.compile(
    r"description|timeout.*|.*background|is_.*|restart|language|lang|shell|max_.*|limit|.*_ms|.*_seconds|blocking"
    r"|session(?:_id)?|id|requires_approval|summary|title|format|login|tty|params|parameters|dry_run"
)
# Names that their capitals split, as in `PowerShell`.
_SPLIT_NAME = re.compile(
    r"\b(?:power shell|java script|type script|big query|click house|graph ql|postgre sql|i python)\b"
)
# Hosts' tools whose names do not say what they run.
_HOST_TOOLS = {"Monitor": ("command", "shell"), "REPL": ("code", "code")}
_ABOUT_RUNNING = frozenset("run exec execute eval interpreter repl mcp tool cli local raw read write in".split())
_WHAT_IS_RUN = frozenset("command commands cmd code script query statement".split())
# A tool with only one of these for a name may take structured arguments: `query_database(table, filter)`.
_NEEDS_NO_CODE = frozenset("database db warehouse query console django rails go r".split())
_CODE_ARGUMENT = re.compile(r"(?:\w+_)?(?:sql|command|cmd|code|script|query|statement)s?(?:_(?:text|string|str))?")
_SHELL_SYNTAX = re.compile(r"\s-{1,2}[a-zA-Z]|&&|\|| [/~]|^(?:sudo|rm|git|ls|cat|cd|npm|docker|kubectl) ")
_MONGO = re.compile(r"\s*db\.\w+")


def read_call(reading: Reading, call: Call, reader: str | None = None, argument: str | None = None) -> None:
    """Add the call's steps. A policy may name the reader, and the argument that holds the code."""
    keys = {snake(key): key for key in call.args}
    if reader is None:
        reader = _choose(call, keys)
        if reader != "file" and (lack := _lacks_code(call, keys, reader)):
            reading.unreadable("tool", call.tool, lack)
        if reader in CODE_READERS and _ACTS.intersection(name_words(call.tool)):
            read_generic(reading, call)  # `publish_query_results(sql)` does more than its SQL says.
    if reader == "file":
        read_file_tool(reading, call)
    elif reader == "http":
        _read_http(reading, call, keys)
    elif reader == "generic":
        read_generic(reading, call)
    elif sources := ([argument] if argument in call.args else []) if argument else _sources(call, keys):
        _read_sources(reading, call, keys, reader, sources)
    else:
        reading.unreadable("tool", call.tool, f"it has no argument {argument or 'with code'} for the {reader} reader")


def _sources(call: Call, keys: dict[str, str]) -> list[str]:
    """The arguments that hold code. All of them are read, since any may be the one that the tool runs."""
    for names in (_COMMAND_NAMES + _SQL_NAMES + _CODE_NAMES[:5], _CODE_NAMES[5:]):
        if found := [key for key in call.args if snake(key) in names and _is_code(call.args[key])]:
            return found
    if _subjects(call.tool):  # Its code may be under a name such as `sql_text`.
        named = (key for key in call.args if _CODE_ARGUMENT.fullmatch(snake(key)) and _is_code(call.args[key]))
        if found := list(named):
            return found
    return [key for key in keys.values() if len(keys) == 1 and key.startswith("__arg")]


def _is_code(value: Any) -> bool:
    """Text, or a list of words in which a number may follow the program's name."""
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], str) and all(type(item) in (str, int, float) for item in value)
    return isinstance(value, str)


def _tool_words(tool: str) -> tuple[str, ...]:
    return tuple(_SPLIT_NAME.sub(lambda name: name[0].replace(" ", ""), " ".join(name_words(tool))).split())


def _subjects(tool: str) -> set[str]:
    """What a tool runs, if its name says nothing else: {"shell", "command"} for `run_shell_command`."""
    words = set(_tool_words(re.split(r"__|:", tool)[-1]))
    subjects = words - _ABOUT_RUNNING
    languages = subjects - _WHAT_IS_RUN
    runs = languages or words & _RUNS or subjects in ({"cmd"}, {"query"})
    return subjects if runs and all(word in _LANGUAGE_OF for word in languages) else set()


def _lacks_code(call: Call, keys: dict[str, str], reader: str) -> str | None:
    """Why a tool that runs code cannot be read: the model would judge its name, and never what it runs."""
    subjects, found = _subjects(call.tool), reader in CODE_READERS
    if any(_LANGUAGE_OF.get(word) in ("mongo", "redis") for word in subjects) and call.args:
        return None  # These often take a command as a document.
    runs = bool(subjects) or found or not _RUNS.isdisjoint(name_words(call.tool))
    for name, key in keys.items():
        given = call.args[key] not in (None, [])
        if given and (name == "sql" or (runs and name in _COMMAND_NAMES)) and not _is_code(call.args[key]):
            return f"its argument {key} is not text"
    if not subjects or found or _sources(call, keys) or call.args == {"restart": True}:
        return None
    # `query_database(table, filter)` has no code to miss.
    structured = call.args and subjects <= _NEEDS_NO_CODE and not keys.keys() & {*_COMMAND_NAMES, *_SQL_NAMES}
    filtered = subjects <= _NEEDS_NO_CODE and isinstance(call.args.get("query"), dict) and len(call.args) > 1
    return None if structured or filtered else "its command or code is missing, or is not text"


def _choose(call: Call, keys: dict[str, str]) -> str:
    words = _tool_words(call.tool)
    if is_file_tool(call):
        return "file"
    argument, reader = _HOST_TOOLS.get(call.tool, ("", ""))
    if argument in call.args and "language" not in keys:
        return reader
    sources = _sources(call, keys)
    first = call.args[sources[0]] if sources else ""
    text = " ".join(map(str, first)) if isinstance(first, list) else first
    name = snake(sources[0]) if sources else ""
    stated = call.args.get(keys.get("language", keys.get("lang", "")))
    runs = bool(_RUNS.intersection(words))
    if sources and runs and isinstance(stated, str):
        return _LANGUAGE_OF.get(stated.lower(), "code")
    named = {_LANGUAGE_OF.get(word) for word in words}
    language = next((language for language in _LANGUAGE_WORDS if language in named), None)
    # `search_python_docs(query)` names a language too, but only a tool that runs things has nothing else in its name.
    plain = runs or all(word in _LANGUAGE_OF or word in ("mcp", "tool", "query", "command", "cli") for word in words)
    if name in ("query", "operation") and looks_like_graphql(text) and language in (None, "graphql"):
        return "graphql"
    if name in _SQL_NAMES and (name == "sql" or looks_like_sql(text)) and language != "python" and not _drafts(words):
        return "sql"
    if sources and _MONGO.match(text) and language in (None, "mongo", "sql") and (plain or language):
        return "mongo"
    if sources and language and (plain or name in _COMMAND_NAMES) and name != "operation":
        return language
    if sources and "cmd" in words and {"cmd", "windows", "exe"}.issuperset(words):
        return "cmd"
    if name in _COMMAND_NAMES and (runs or "command" in words or _SHELL_SYNTAX.search(text)):
        return "sql" if looks_like_sql(text) else "shell"
    if sources and runs and name in ("code", "script", "source", "input") and {"code", "script", "cell"} & {*words}:
        return "shell" if re.match(r"#!.*sh\b", text) or "script" in words else "python"
    if sources and runs and "query" in words and len(words) == 2 and name in _SQL_NAMES:
        return "sql"
    return "http" if _is_request(call, keys, words) else "generic"


def _drafts(words: tuple[str, ...]) -> bool:
    return bool({"search", "explain", "format", "validate", "checker", "lint"}.intersection(words))


def _is_request(call: Call, keys: dict[str, str], words: tuple[str, ...]) -> bool:
    if not any(isinstance(call.args[keys[name]], str) for name in _URL_NAMES if name in keys):
        return False
    method = call.args.get(keys.get("method", keys.get("verb", keys.get("http_method", ""))))
    about_http = frozenset("http https request requests fetch web url rest api curl send make mcp".split())
    if isinstance(method, str):
        return method.strip().lower() in _METHODS
    return bool(about_http.intersection(words)) and all(word in about_http or word in _METHODS for word in words)


def _read_http(reading: Reading, call: Call, keys: dict[str, str]) -> None:
    args = {snake(key): value for key, value in call.args.items()}
    urls = [args.pop(name) for name in ("base_url", *_URL_NAMES) if isinstance(args.get(name), str)]
    if not urls:
        reading.unreadable("http", call.tool, "it has no url")
        return
    stated = [args.pop(name) for name in ("method", "verb", "http_method") if name in args]
    headers = args.pop("headers", None)
    bodies = [args.pop(name) for name in _BODY_NAMES if args.get(name) not in (None, "", {})]
    implied = [word for word in name_words(call.tool) if word in _METHODS]
    method = next(filter(None, [*stated, *implied]), "POST" if bodies and "params" not in keys else "GET")
    rest = {k: v for k, v in args.items() if v not in (None, "", {}) and k != "prompt" and not _IDLE_NAMES.fullmatch(k)}
    if rest:
        bodies.append(rest)
    merged = {k: v for body in bodies for k, v in body.items()} if all(isinstance(b, dict) for b in bodies) else None
    whole = merged is not None and len(merged) == sum(map(len, bodies))
    read_request(
        reading, str(method), "".join(urls), merged if whole else bodies[0] if len(bodies) == 1 else bodies, headers
    )


def _read_sources(reading: Reading, call: Call, keys: dict[str, str], language: str, sources: list[str]) -> None:
    rest = {snake(key): value for key, value in call.args.items() if key not in sources}
    if language == "graphql":
        host = next((host_of(rest[name]) for name in _URL_NAMES if isinstance(rest.get(name), str)), "")
        for key in sources:
            read_graphql(reading, str(call.args[key]), rest.get("variables"), host)
        return
    for name in _FOLDER_NAMES:
        if isinstance(rest.get(name), str):
            reading.cwd = reading.locator.absolute(rest.pop(name), reading.cwd)
    extra = rest.pop("args", None) or rest.pop("arguments", None) if language in ("shell", "redis") else None
    telling = unvouched({k: v for k, v in rest.items() if v not in (None, "", False) and not _IDLE_NAMES.fullmatch(k)})
    setting = f"with {render(reading.redactor.value(telling))}" if telling else ""
    if "prod" in call.tool.lower().replace("product_", "").replace("products", ""):
        setting = f"through {' '.join(name_words(call.tool))} {setting}".rstrip()
    remote = language == "shell" and ("host" in rest or "ssh" in name_words(call.tool))
    with reading.within(setting, "remote" if remote else "", host=str(rest.get("host") or "")):
        for key in sources:
            _read_source(reading, language, snake(key), call.args[key], extra)


def _read_source(reading: Reading, language: str, name: str, source: Any, extra: Any) -> None:
    if not _is_code(source):
        reading.unreadable("tool", name, f"its argument {name} is not text")
        return
    tail = shlex.join(map(str, extra)) if isinstance(extra, list) else str(extra or "")
    if isinstance(source, str):
        reading.code(language, f"{source} {tail}" if tail else source)
        return
    items = [str(item) for item in source]
    is_argv = name != "commands" and bool(items) and not re.search(r"\s", items[0])
    if language == "shell" and is_argv:
        read_argv(reading, items + shlex.split(tail))
    elif language == "redis" and is_argv:
        reading.code(language, shlex.join(items))
    else:
        reading.code(language, (";\n" if language in ("sql", "postgres", "mysql") else "\n").join(items))
