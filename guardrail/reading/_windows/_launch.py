"""Find PowerShell or cmd where the tool's name hides it: behind `pwsh -c` or `cmd /c`, or in a tool called Bash."""

import base64
import re

from ..._types import Step
from .._reading import Reading
from .._shell import Command, Shell, Stream, Word, add_program, output_of
from ._cmd import BUILT_IN, Batch
from ._cmdlets import CMDLET_NAME, is_cmdlet, run_text
from ._powershell import Session
from ._syntax import parse
from ._values import Argument, Value

_VALUED = "executionpolicy ep windowstyle workingdirectory wd inputformat outputformat version configurationname"
_QUOTED = re.compile(r"""'[^']*+'|"(?:[^"\\]|\\.)*+"|(?<!\S)#[^\n]*+""")
_START = r"(?:^|[\n;|&({=])[ \t]*+"
_POWERSHELL = re.compile(
    rf"(?i:{_START}(?:{CMDLET_NAME.pattern[4:]}(?![^\s;|)}}])|\$[\w:]++[ \t]*+(?:[-+]?=|[.\[]\w)|\[[\w.]++\](?:::|\$)"
    r"|(?:del|erase|rd|ri|gci|gc|iex|iwr|irm|robocopy|xcopy)(?![^\s;|(/])|foreach[ \t]*+\(|rmdir[ \t]++/[sq]\b)"
    r"|\$env:|\$psversiontable| -recurse\b"
    r"|(?<![^\s=>])(?:[a-z]:|\.\.?|~|\$home|%\w++%)\\[\w.*$]|(?<!\S)[a-z]:\\|^\s*+& )"
    rf"|{_START}[A-Z][a-z]++-[A-Z][A-Za-z]++(?![^\s;|)}}])"
)
_CMD = re.compile(
    rf"(?i){_START}(?:@echo off|if (?:not )?exist |for [^\n(]{{0,80}}%\w in|set \"?\w++=|cd /d )|%\w{{3,}}+%"
)
# Quoting, variables and keywords with which bash may run what PowerShell does not see.
_READ_DIFFERENTLY = re.compile(
    r"""`[^`\n]*+`|\\["']|<#|\$'|\{[^\s{}]*+\}|(?<![^\s;&|])(?:\w++=|(?:do|then|eval|export)\s)"""
)
_POWERSHELL_WORDS = re.compile(r"foreach|param|try|catch|finally|switch|elseif|else|function|throw|in|exist|not")


def follow_windows(shell: Shell, command: Command) -> Stream | None:
    reading, cwd = shell.reading, shell.reading.cwd
    with reading.nested():
        followed = _cmd(shell, command) if command.program.lower().startswith("cmd") else _powershell(shell, command)
    reading.cwd = cwd
    return output_of(shell, command) if followed else None


def _cmd(shell: Shell, command: Command) -> bool:
    for index, word in enumerate(command.words[1:], 2):
        if flag := re.match(r"(?i)(?:/[a-z](?::\w+)?)*?//?[ckr]", word.text):  # Git Bash needs the slash doubled.
            words = [word._replace(text=word.text[flag.end() :])] * (flag.end() < len(word.text)) + command.words[
                index:
            ]
            if len(words) > 1:
                words = [one._replace(text=f'"{one.text}"') if " " in one.text else one for one in words]
            break
    else:
        if command.stdin is None:
            return False
        words = [Word.output_of(command.stdin)]
    line = Word.join(words, " ")
    if line.origins - {"credentials"} or line.text.startswith("$"):
        shell.reading.unreadable("cmd", line.shown, "the command that it runs is computed")
    # What the outer shell does not know, cmd does not know either.
    source = line.text if line.known else re.sub(r"\$\{?(\w+)\}?", r"%\1%", line.as_code("shell"))
    Batch(shell.reading, shell.exported).run(source[1:-1] if re.fullmatch(r'"(?:".*|[^"]*)"', source) else source)
    return True


def _powershell(shell: Shell, command: Command) -> bool:
    reading, words, at = shell.reading, command.words, 1
    session, mode = Session(reading, shell.exported), ""
    while at < len(words) and not mode and re.fullmatch(r"(?:--?|//?)\w+", words[at].text):
        flag = words[at].text.lstrip("-/").lower()
        mode = next((name for name in ("command", "file", "encodedcommand") if name.startswith(flag)), "")
        mode = {"ec": "encodedcommand", "cwa": "command", "commandwithargs": "command"}.get(flag, mode)
        at += 1
        if not mode and at < len(words) and any(name.startswith(flag) for name in _VALUED.split()):
            if flag == "wd" or flag.startswith("wo"):
                reading.cwd = reading.locator.absolute(words[at].shown, reading.cwd)
            at += 1
    rest = words[at:]
    if not rest or rest[0].text == "-":
        if command.stdin:
            run_text(session, Value.printed(command.stdin))
        return command.stdin is not None
    if mode == "encodedcommand":
        reading.unreadable("powershell", rest[0].shown, "it runs decoded text")
        try:
            source = base64.b64decode(rest[0].text).decode("utf-16-le")
        except ValueError:
            return True
        session.run(source)
    elif mode == "file" or (not mode and re.fullmatch(r"(?i)[^;|&]*\.ps1", rest[0].text)):
        path = rest[0].text.replace("\\", "/")
        given = [Argument(w.text, None) if w.text[:1] == "-" else Argument("", Value([w])) for w in rest[1:]]
        add_program(reading, Command([words[0], *rest]))
        reading.run_file(path, "powershell", lambda _, source: session.run(source, given, path))
    else:
        line = Word.join(rest, " ")
        if line.origins - {"credentials"} or (not line.known and re.fullmatch(r"\$\w+|\$\u27e8.*\u27e9", line.text)):
            run_text(session, Value([line]))
        else:
            session.run(line.as_code("shell"))
    return True


def read_any_shell(reading: Reading, source: str, stated: str = "") -> None:
    """Read text that may be meant for PowerShell, cmd or bash. Hosts give all three the same tool name."""
    bare = _QUOTED.sub("''", source)
    language = stated
    if not stated and "<<" not in bare:
        windows_path = reading.locator.on_windows and re.search(r"\\[\w.]", bare)
        if _CMD.search(bare) and "$" not in bare and (reading.locator.on_windows or "\\" in source or "/s" in bare):
            language = "cmd"
        elif _POWERSHELL.search(bare) or windows_path or re.search(r'"[^"]*\$env:', source[:2000]):
            language = "powershell"
    if not language:
        reading.code("shell", source)
        return
    if language == "powershell" and not stated and not parse(reading, source)[1]:
        reading.code("shell", source)  # It is likelier bash, but what PowerShell makes of it counts too.
        _also(reading, "powershell", source)
        return
    reading.code(language, source)
    _also(reading, "shell", source)


def _also(reading: Reading, language: str, source: str) -> None:
    """Add what another shell would run, less the noise of reading a language as one that it is not."""
    before = dict(reading.steps)
    reading.code(language, source)
    hidden = bool(_READ_DIFFERENTLY.search(source))
    variables = set(re.findall(r"\$(\w++)[ \t]*+(?:[-+]?=|-[a-z]{2,8} )", source.lower().replace("_", "")))
    reading.steps = before | {step: None for step in reading.steps if _counts(step, language, variables, hidden=hidden)}


def _counts(step: Step, language: str, variables: set[str], *, hidden: bool) -> bool:
    if step.unreadable:
        return step.unreadable.startswith("it runs") or (language == "shell" and step.text.startswith("$(curl"))
    if language != "shell" or step.kind != "shell":
        return True
    if any(use.access != "mention" and (use.whole or use.zone in ("guard", "device")) for use in step.paths):
        return "dry_run" not in step.facts and "-WhatIf" not in step.words
    name = step.program
    if name.replace("-", "") in variables or step.words[1:2] == ("=",):  # Bash takes `$out = 1` for a command.
        return False
    if CMDLET_NAME.fullmatch(name) or _POWERSHELL_WORDS.fullmatch(name) or not re.fullmatch(r"[a-z][\w.+-]*", name):
        return False
    return hidden or not (is_cmdlet(name) or name in BUILT_IN or "$" in step.text or "%" in step.text)
