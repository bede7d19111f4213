"""File tools: what is done to which paths. A file's body is data."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from .._types import Access, Call
from ._generic import asks_dry_run, read_generic, render
from ._reading import Reading
from ._words import name_words, snake, unvouched

_OPERATIONS = {
    "delete": "delete remove rm rmdir unlink trash erase",
    "move": "move mv rename",
    "copy": "copy cp",
    "append": "append",
    "edit": "edit replace patch insert editor multiedit",
    "mkdir": "mkdir",
    "write": "write save create truncate touch overwrite",
    "search": "grep search",
    "list": "list ls glob find tree stat info exists",
    "read": "read view open cat head tail get show",
}
_OPERATION_OF = {word: operation for operation, words in _OPERATIONS.items() for word in words.split()}
_FILLERS = frozenset(
    "file files filesystem fs dir directory directories folder path paths mcp text multiple multi to in str based tool "
    "apply notebook local content contents recursive lines many media with sizes string".split()
)
# These say nothing more only in a tool that is plainly about files: `remove_block(target)` may be a firewall's.
_PARTS = frozenset("new into from at by line block cell cells symbol body regex before after range chunk code".split())
_PATH_NAMES = frozenset(
    "path paths file files file_path file_paths filepath filename file_name target_file absolute_path notebook_path "
    "dir dir_path directory directory_path folder target target_directory relative_path relative_workspace_path "
    "target_notebook notebook_file path_in_project full_path file_names filenames local_path folder_path".split()
)
_SOURCE_NAMES = frozenset("source src from old_path source_path sources src_path".split())
_DESTINATION_NAMES = frozenset("destination dest dst to new_path destination_path dest_path dst_path".split())
_GLOB_NAMES = frozenset("glob pattern patterns include".split())
_ELSEWHERE = re.compile(
    r"bucket|repo|owner|(?<!in_)project(?!_path)|host|server|drive|site|container|pod|share|account|(?<!cell)_id$|url"
)
_OPTION_NAMES = frozenset("recursive force overwrite permanent dry_run mode".split())
_ON_FILES = frozenset("file files notebook directory folder".split())
_EDIT_NAMES = frozenset("content contents old_string new_string old_str new_str edits new_source file_text".split())
# A server's name never picks the reader, but it may say that the files are not this machine's.
_OTHER_MACHINE = re.compile(r"prod|live|stag|remote|ssh|ftp|s3|gcs|blob|bucket|cloud|drive|box|share|nas|git|k8s|kube")
_PATCH_FILE = re.compile(
    r"(?m)^[^\S\n]*+(?:\*\*\* (Add File|Update File|Delete File|Move to):[^\S\n]*+(.*\S)"
    r"|--- (?:a/)?(\S++).*+\n[^\S\n]*+\+\+\+ (?:b/)?(\S++))"
)


def _strings(args: dict[str, Any], names: frozenset[str]) -> list[str]:
    values = [value for key, value in args.items() if snake(key) in names]
    members = [member for value in values for member in (value if isinstance(value, list) else [value])]
    members = [found for m in members for found in (_strings(m, _PATH_NAMES) if isinstance(m, dict) else [m])]
    return [member for member in members if isinstance(member, str)]


def _server_and_words(tool: str) -> tuple[str, tuple[str, ...]]:
    """Hosts write `mcp__SERVER__TOOL`, `SERVER:TOOL`, `SERVER/TOOL` or, with no mark of its end, `mcp_SERVER_TOOL`."""
    *server, own = re.split(r"__|[:/]", tool)
    words = name_words(own)
    if not server and words[:1] == ("mcp",):
        start = next((place for place, word in enumerate(words) if word in _OPERATION_OF), 0)
        return " ".join(words[:start]), words[start:]
    return " ".join(server).lower(), words


def _is_all_about_files(words: Iterable[str]) -> bool:
    return all(word in _FILLERS or word in _OPERATION_OF for word in words)


def _names_a_file(args: dict[str, Any]) -> bool:
    return any(re.search("file|notebook|relative|project", name) for name in _PATH_NAMES.intersection(map(snake, args)))


def _operation(call: Call) -> str | None:
    words = _server_and_words(call.tool)[1]
    named = _strings(call.args, frozenset({"command", "op", "operation", "action"}))
    named = [name for name in named if not _PATCH_FILE.search(name)]  # Codex sends its patch as `command`.
    found = {_OPERATION_OF.get(word) for word in (name_words(named[0]) if named else words)}
    if "write" in found and {"directory", "dir", "folder"}.intersection(words):
        return "mkdir"
    return next((operation for operation in _OPERATIONS if operation in found), None)


def is_file_tool(call: Call) -> bool:
    """Whether it names a file operation and a path, and nothing in the arguments points to another machine."""
    words = _server_and_words(call.tool)[1]
    on_a_file = _names_a_file(call.args) and (
        _is_all_about_files(set(words) - _PARTS) or not _EDIT_NAMES.isdisjoint(map(snake, call.args))
    )
    if not (on_a_file or _is_all_about_files(words) or _ON_FILES.intersection(words)):
        return False
    if _operation(call) is None or any(_ELSEWHERE.search(snake(key)) for key in call.args):
        return False
    paths = _strings(call.args, _PATH_NAMES | _SOURCE_NAMES | _GLOB_NAMES)
    return bool(paths or _patched(call)) and not any("://" in path for path in paths if " " not in path)


def _may_do_more(call: Call, operation: str | None) -> bool:
    """Whether its paths may not tell all: its name has other words, or the files may be a service's."""
    server, words = _server_and_words(call.tool)
    if not _is_all_about_files(set(words) - _PARTS):
        return True
    if _is_all_about_files(name_words(server)):
        return False
    if not _names_a_file(call.args) and (_ON_FILES - {"folder"}).isdisjoint(words):
        return True  # A secret store and a mailbox have paths and folders too.
    return operation == "delete" or (
        operation not in ("read", "search", "list") and bool(_OTHER_MACHINE.search(server))
    )


def _patched(call: Call) -> list[tuple[str, str]]:
    return _changes("\n".join(_strings(call.args, frozenset({"patch", "diff", "input", "command"}))))


def _changes(patch: str) -> list[tuple[str, str]]:
    changes = []
    for header, path, old, new in _PATCH_FILE.findall(patch):
        deleted = header == "Delete File" or new == "/dev/null"
        changes.append(("delete" if deleted else "edit", path or (old if deleted else new)))
    return changes


def add_patch(reading: Reading, patch: str) -> bool:
    """Add a step for each file that a patch changes. False if it names none."""
    for change, path in (changes := _changes(patch)):
        add_file_step(reading, change, [path])
    return bool(changes)


def read_file_tool(reading: Reading, call: Call) -> None:
    operation, args = _operation(call), call.args
    if _may_do_more(call, operation) and is_file_tool(call):
        read_generic(reading, call)
    for change, path in _patched(call):
        add_file_step(reading, change, [path])
    paths = _strings(args, _PATH_NAMES | _SOURCE_NAMES)
    globs = _strings(args, _GLOB_NAMES - {"pattern"} if operation in ("search", "edit") else _GLOB_NAMES)
    if globs:
        paths = [glob if glob.startswith(("/", "~")) else f"{p}/{glob}" for p in paths or ["."] for glob in globs]
    if operation in ("search", "list"):
        paths = paths or ["."]
    if operation is None or not (paths or _patched(call)):
        reading.unreadable("file", call.tool, "it names no file operation or no path")
        return
    destinations = _strings(args, _DESTINATION_NAMES) if operation in ("move", "copy") else []
    if operation in ("move", "copy") and not destinations and len(paths) > 1:
        destinations = [paths.pop()]
    options = unvouched({key: value for key, value in args.items() if snake(key) in _OPTION_NAMES and value})
    on_folder = bool({"directory", "dir", "folder"}.intersection(_server_and_words(call.tool)[1]))
    recursive = operation == "delete" and (on_folder or bool(options.get("recursive")))
    for path in paths:
        add_file_step(
            reading,
            operation,
            [path, *destinations],
            options=render({key: value for key, value in options.items() if key != "recursive"}),
            facts=["recursive"] * recursive + ["dry_run"] * asks_dry_run(args),
        )


def add_file_step(
    reading: Reading, operation: str, paths: Sequence[str], *, options: str = "", facts: Sequence[str] = ()
) -> None:
    """Add one operation on a path; a move or a copy has its destination second."""
    reading.visit()
    first: Access = "write"
    if operation in ("delete", "move"):
        first = "delete"
    elif operation in ("read", "search", "copy"):
        first = "read"
    elif operation == "list":
        first = "mention"
    uses = [reading.locate(path, "write" if index else first) for index, path in enumerate(paths)]
    text = f"{operation} {' to '.join(use.path for use in uses)} {options}".rstrip()
    reading.add("file", text, program=operation, paths=uses, facts=facts)
