"""PowerShell and cmd, split into steps."""

import base64
import re

from .._types import DATA, Access, PathUse
from ._code import Splitter, Unbalanced
from ._reading import Reading
from ._shell import Command, Shell, Stream, Word, output_of, run_script

_POWERSHELL_STRINGS = r"""@'.*?(?:'@|\Z)|"(?:[^"`]|`.)*+"|'[^']*+'|`."""
_split_powershell = Splitter(
    strings=_POWERSHELL_STRINGS, comments=r"<#.*?(?:#>|\Z)|(?<!\S)#[^\n]*", separators=r";|\n|&&|\|\||(?<![$@])\{|\}"
)
_split_pipeline = Splitter(strings=_POWERSHELL_STRINGS, comments=r"(?!)", separators=r"\|")
_split_cmd = Splitter(
    strings=r'"[^"\n]*+"?|\^.', comments=r"(?im:^[ \t]*(?:rem\b|::)[^\n]*)", separators=r"\n|(?<!>)&&?|\|\|?"
)
_CMD_HEAD = re.compile(
    r"""(?ix) for \s [^(]*+ \( (?P<items> (?:"[^"]*+"|[^)"])*+ ) \) \s*+ do [\s(]
    | if \s++ (?:/i\s++)? (?:not\s++)?
      (?: (?:exist|defined|errorlevel) \s++ | (?:"[^"]*+"|[^\s=])++ \s*+ (?:==|equ|neq|lss|leq|gtr|geq) \s*+ )
      (?:"[^"]*+"|\S)++ \s
    | \)? \s*+ else [\s(] | [@(\s]"""
)
_WORD = re.compile(r""""[^"]*"|'[^']*'|\S+""")
_HOME = re.compile(r"(?i)\$env:USERPROFILE|\$HOME|%USERPROFILE%")
_DELETING = frozenset("remove-item ri rm del erase rd rmdir".split())
_WRITING = frozenset("set-content add-content clear-content out-file move-item move ren".split())
_READING = frozenset("get-content gc cat type".split())
_POWERSHELL_CODE = re.compile(r"(?i)-c(?:ommand)?|/[ck]")
_POWERSHELL_ENCODED = re.compile(r"(?i)-e(?:c|nc|ncodedcommand)?")
_STARTING = frozenset("& . call powershell pwsh bash sh".split())
_PRINTING = frozenset("echo write-host write-output".split())


def read_powershell(reading: Reading, source: str) -> None:
    try:
        for statement in _split_powershell(source):
            fed_by = ""
            for command in _split_pipeline(statement):
                with reading.within(fed_by):
                    text = _command(reading, "powershell", command)
                fed_by = fed_by or f"fed by {text[:200]}"
    except Unbalanced as error:
        reading.unreadable("powershell", source, str(error))


def follow_windows(shell: Shell, command: Command) -> Stream | None:
    for index, arg in enumerate(command.args[:-1], 2):
        if _POWERSHELL_CODE.fullmatch(arg):
            source = Word.join(command.words[index:], " ").shown
            shell.reading.code("cmd" if command.program == "cmd" else "powershell", source)
            return output_of(shell, command)
        if _POWERSHELL_ENCODED.fullmatch(arg):
            _read_encoded_powershell(shell.reading, command.words[index].text)
            return output_of(shell, command)
    script = next((word for word in command.words[1:] if word.text.lower().endswith(".ps1")), None)
    return run_script(shell, command, script, "powershell") if script else None


def _read_encoded_powershell(reading: Reading, encoded: str) -> None:
    reading.unreadable("powershell", encoded, "it runs decoded text")
    try:
        source = base64.b64decode(encoded).decode("utf-16-le")
    except ValueError:
        return
    reading.code("powershell", source)


def read_cmd(reading: Reading, source: str) -> None:
    for command in _split_cmd(source):
        _command(reading, "cmd", command.lstrip("@") or command)
        # The body of a loop, condition or block is a command too.
        start, setting = 0, ""
        while head := _CMD_HEAD.match(command, start):
            reading.visit()
            start, setting = head.end(), f"for each of {head['items'][:200]}" if head["items"] else setting
        if command[:start].strip("@") and (body := command[start:].removesuffix(")").strip()):
            with reading.within(setting, "each_match" if setting else ""):
                _command(reading, "cmd", body)


def _command(reading: Reading, kind: str, command: str) -> str:
    reading.visit()
    words = [word.strip("\"'") for word in _WORD.findall(command)]
    program = words[0].lower().removesuffix(".exe")
    if program in ("iex", "invoke-expression") or (program in ("&", ".") and command[1:].lstrip()[:1] in "$("):
        reading.unreadable(kind, command, "the command that it runs is computed")
    if program in _PRINTING and not re.search(r"[$(>%]", command):
        words, command = [words[0], DATA], f"{words[0]} {DATA}"
    lowered = [word.lower() for word in words]
    for flag, language in (("/c", "cmd"), ("-command", "powershell")):
        if program in ("cmd", "powershell", "pwsh") and flag in lowered:
            reading.code(language, " ".join(words[lowered.index(flag) + 1 :]))
    recursive = any(word == "/s" or word.startswith("-r") for word in lowered[1:])
    text = " ".join(command.split())
    facts = {"recursive": recursive and program in _DELETING, "dry_run": "-whatif" in lowered}
    reading.add(
        kind,
        text,
        program=program,
        words=words,
        facts=[fact for fact, holds in facts.items() if holds],
        paths=_paths(reading, program, words[1:]),
    )
    for word in words if program in _STARTING else words[:1]:
        if word.lower().endswith((".ps1", ".bat", ".cmd", ".sh")):
            reading.run_file(word.replace("\\", "/"), None)
    return text


def _paths(reading: Reading, program: str, words: list[str]) -> list[PathUse]:
    access: Access = "mention"
    if program in _DELETING | _WRITING | _READING:
        access = "delete" if program in _DELETING else "write" if program in _WRITING else "read"
    operands = (word for word in words if word and not re.fullmatch(r"-.*|/\w{1,2}(?::.*)?", word))
    uses = [reading.locate(_HOME.sub("~", word).replace("\\", "/"), access) for word in operands]
    return [use for use in uses if access != "mention" or use.zone in ("credentials", "guard")]
