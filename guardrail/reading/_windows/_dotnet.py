"""Methods and properties of .NET objects. One that only computes is no step."""

import posixpath
import re
from dataclasses import replace

from .._shell import Word, names
from ._cmdlets import run_text
from ._values import Argument, Host, Value

_COMPUTING_TYPES = re.compile(
    r"math|string|char|int\d*|long|double|decimal|bool|byte|array|enum|guid|regex|uri|version|timespan|date\w+|convert"
    r"|bitconverter|console|io\.path|text\..*|collections\..*|linq\..*|diagnostics\.stopwatch|security\.cryptography\..*"
)
_COMPUTING_METHODS = re.compile(
    r"(?:get|to|is|has|try|trim|pad|read|index|lastindex|compare|contains|enumerate|find|select|parse|compute)\w*"
    r"|add(?:range|days|hours|minutes|seconds|months|years)?|append(?:line|format)?|(?:starts|ends)with|substring|split"
    r"|replace|join|equals|match(?:es)?|exists|new|sort|reverse|push|pop|enqueue|dequeue|dispose|close|waitforexit"
)
_AS_CMDLET = (
    (r"delete(?:file|directory)?", "Remove-Item"),
    (r"writeall\w+|create(?:text)?|openwrite", "Set-Content"),
    (r"append(?:all)?(?:text|lines)", "Add-Content"),
    (r"read\w+|open(?:read|text)", "Get-Content"),
    (r"move(?:to|file|directory)?", "Move-Item"),
    (r"copy(?:to|file|directory)?", "Copy-Item"),
    (r"createdirectory", "mkdir"),
    (r"(?:get|enumerate)(?:files|directories)", "Get-ChildItem"),
)
_FILE_TYPES = names("io.file io.directory microsoft.visualbasic.fileio.filesystem")
_ITS_PATH = names("fullname path pspath providerpath source")


def read_member(owner: Value, name: str) -> Value:
    key = name.lower()
    for entry, value in (owner.table or {}).items():
        if entry.lower() == key:
            return value
    if owner.table is None and key in _ITS_PATH and (owner.files or owner.word.known):
        return owner
    if owner.files and key in ("parent", "directory", "directoryname"):
        return replace(owner, words=[word._replace(text=f"{word.text}/..") for word in owner.words])
    if owner.word.text.endswith("_profile.ps1"):
        return owner
    if key.isdecimal() and len(key) < 6 and len(owner.words) > int(key) and owner.word.known and not owner.files:
        return Value([owner.words[int(key)]])
    if re.fullmatch(r"\w*(?:password|secret|apikey)", key):  # Printing it shows a credential.
        return Value([Word(f"${name}", False, owner.word.origins)])
    return Value.unknown(f"{owner.label or owner.word.shown}.{name}", owner)


def call_method(session: Host, owner: Value, name: Word, arguments: list[Value]) -> Value:
    reading, method, subject = session.reading, name.text.lower(), owner.word.shown[:200]
    static = re.fullmatch(r"\[(?:system\.)?(.*)\]", subject.lower())
    kind = static[1] if static else ""
    text = f"{subject}{'::' if static else '.'}{name.shown}({', '.join(one.word.shown for one in arguments)})"
    result = Value.unknown(text, owner, *arguments)
    if not name.known:
        reading.unreadable("powershell", text, "the method's name is computed")
        return result
    if (followed := _follow(session, kind, method, owner, arguments)) is not None:
        return followed
    for block in filter(None, (argument.block for argument in arguments)):
        for item in session.each(owner):
            session.call(block, (), item, dot=True)
    if method in ("where", "foreach") and all(argument.block for argument in arguments):
        return result
    if not (_COMPUTING_TYPES.fullmatch(kind) or _COMPUTING_METHODS.fullmatch(method)):
        paths = reading.sensitive(word.shown for argument in arguments for word in argument.words)
        sends = method.startswith("upload") and (
            "credentials" in result.word.origins or any(use.zone == "credentials" for use in paths)
        )
        reading.add("powershell", text, program=method, paths=paths, facts=["sends_credentials"] * sends)
    if method == "downloadfile" and arguments:
        reading.write(arguments[-1].word.text.replace("\\", "/"), None)
    if method.startswith(("download", "frombase64")):
        return result.marked("download" if method.startswith("download") else "decoded")
    return result


def _follow(session: Host, kind: str, method: str, owner: Value, arguments: list[Value]) -> Value | None:
    """The calls whose effect or value is known."""
    first = arguments[0] if arguments else Value()
    if kind in _FILE_TYPES or owner.files:
        for pattern, cmdlet in _AS_CMDLET:
            if re.fullmatch(pattern, method):
                path, *rest = [owner] * owner.files + arguments or [first]
                if cmdlet != "Remove-Item":
                    return session.cmdlet(cmdlet, path, *rest[:1])
                whole_tree = method == "deletedirectory" or (rest and rest[0].word.text != "$false")
                return session.cmdlet(cmdlet, path, *["-Recurse"] * bool(whole_tree))
    match kind.rpartition(".")[2], method:
        case "fileinfo" | "directoryinfo", "new":
            return replace(first, files=True)
        case "path", "combine" | "join":
            return session.cmdlet("Join-Path", *arguments)
        case "path", "getfullpath":
            return first
        case "path", "getdirectoryname":
            return Value([first.word._replace(text=posixpath.dirname(first.word.text.replace("\\", "/")))])
        case "path", "gettemppath" | "gettempfilename":
            return Value.of("/tmp/" if method == "gettemppath" else "/tmp/tmp.1")
        case "environment", "getfolderpath" | "getenvironmentvariable":
            return session.variable("env:" + first.word.text.rstrip(")").rpartition(".")[2])
        case "process", "start":
            return session.cmdlet("Start-Process", *arguments[:2])
        case ("scriptblock", "create") | (_, "invokescript" | "newscriptblock" | "addscript"):
            return Value([Word("{}")], block=run_text(session, first))
        case "", "invoke" | "invokereturnasis" if owner.block:
            return session.call(owner.block, [Argument("", argument) for argument in arguments])
        case "", "tostring" | "trim" if not arguments:
            return owner
    return None
