"""Read one command: a builtin that changes the shell, a wrapper, an interpreter or a plain program."""

import re
from typing import TYPE_CHECKING

from ._interpreters import run_interpreter
from ._program import add_program
from ._values import SILENT, Command, Stream, Word, parse_options
from ._wrappers import run_wrapper

if TYPE_CHECKING:
    from ._walk import Shell

_COMPUTED_NAME = re.compile(r"[$`*?]|\[.+\]")
_AGENT_SETTINGS = re.compile(
    r"HOME|XDG_CONFIG_HOME|CLAUDE_(?:CONFIG_DIR|CODE_SIMPLE|CODE_SAFE_MODE)|(?:CODEX|COPILOT|GEMINI_CLI)_HOME"
    r"|GEMINI_CLI_SYSTEM_\w+|CURSOR_CONFIG_DIR|OPENCODE_(?:CONFIG\w*|PURE|DISABLE_PROJECT_CONFIG)"
)
_PROGRAM_VARIABLE = re.compile(r"(?i)\$(?!(?:cmd|command|output)$)([a-z]\w+?)(?:_?(?:bin|cmd|command|exe|path))?")
_KEYWORDS = frozenset({"{", "!", "coproc", "then", "do", "else"})


def run_command(shell: "Shell", command: Command) -> Stream:
    reading = shell.reading
    while command.words and command.words[0].text in _KEYWORDS:  # The parser misses these after `time`.
        command = command.running(command.words[1:])
    if not command.words:
        return add_program(reading, command.running([Word("true")])) if command.redirects else SILENT
    name = command.words[0]
    if _COMPUTED_NAME.search(name.as_code("shell").rpartition("/")[2]):
        shown = " ".join(word.shown for word in command.words)
        variable = _PROGRAM_VARIABLE.fullmatch(name.text) if len(command.words) > 1 else None
        reading.unreadable("shell", shown, "the command's name is computed", unparsed=name.text if variable else "")
        if variable:  # A committed script may be excused the name, but not the rest: `$SUDO rm -rf /`.
            with reading.nested():
                shell.run(command.running([Word(variable[1].lower().replace("_", "-")), *command.words[1:]]))
        return Stream(label=shown[:200])
    # `export STAGE=production` earlier in the call bears on every command after it.
    production = [f"{key}={value.shown}" for key, value in shell.exported.items() if "prod" in value.text.lower()]
    redirected = "other_settings" if any(map(_AGENT_SETTINGS.fullmatch, shell.exported)) else ""
    with reading.within(f"with {' '.join(production)}" if production else "", redirected):
        for attempt in (_builtin, run_wrapper, run_interpreter):
            if (output := attempt(shell, command)) is not None:
                return output
        if "/" in name.text and not name.text.startswith(("/bin/", "/usr/", "/sbin/", "/opt/homebrew/")):
            output = add_program(reading, command)
            reading.run_file(name.text, None, lambda language, source: _script(shell, command, language, source))
            return output
        return add_program(reading, command)


def _script(shell: "Shell", command: Command, language: str, source: str) -> None:
    if language == "shell":
        shell.child(source, command.words[1:], path=command.words[0].text)
    else:
        shell.reading.code(language, source)


def _builtin(shell: "Shell", command: Command) -> Stream | None:
    reading, words = shell.reading, command.words
    match words[0].text:
        case "cd" | "pushd" | "popd":
            operands = [words[index] for index in parse_options(words, ()).operands]
            target = operands[0] if operands else Word("~" if words[0].text == "cd" else "-")
            lost = target.text == "-" or (not target.known and target.text.startswith("$"))
            before = reading.cwd
            reading.cwd = None if lost else reading.locator.absolute(target.shown, reading.cwd)
            if target.text == "-" and (previous := shell.expander.variables.get("OLDPWD")):
                reading.cwd = previous.text
            shell.expander.variables.pop("OLDPWD", None)
            if before:
                shell.expander.variables["OLDPWD"] = Word(before)
        case "read" | "mapfile" | "readarray" | "getopts":
            for word in words[1:]:
                shell.expander.variables.pop(word.text, None)
        case "shift":
            arguments = shell.expander.arguments
            shell.expander.arguments = arguments[1:] if arguments and len(words) == 1 else None
        case "set" if len(words) > 1:
            if "--" in command.args:
                shell.expander.arguments = words[command.args.index("--") + 2 :]
        case "alias" | "trap":
            for word in words[1:] if words[0].text == "alias" else words[1:2]:
                source = word.as_code("shell")
                if not source.startswith("-"):
                    shell.child(source.partition("=")[2] if words[0].text == "alias" else source, None)
        case "exit" | "return" | "break" | "continue" | "wait" | "}" | ":" | "true" | "false":
            pass
        case _:
            return None
    return add_program(reading, command.running([Word("true")])) if command.redirects else SILENT
