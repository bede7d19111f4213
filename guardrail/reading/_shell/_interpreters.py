"""Find the code that an interpreter or a database client is given: inline, on its input, or in a file."""

import re
import shlex
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .._windows import read_encoded_powershell
from ._data import PRINTS_ITS_ARGUMENTS
from ._program import add_program, command_text
from ._values import Command, Stream, Word, label, names, parse_options

if TYPE_CHECKING:
    from ._walk import Shell


@dataclass(frozen=True)
class _Interpreter:
    language: str
    code_flags: str = ""
    valued: str = ""  # Its other flags that take a value.
    file_flags: str = ""
    client: bool = False  # Its operands name a database, not a script.
    code_after: int | None = None  # A client's operands past this many are code.


_SHELL = _Interpreter("shell", valued="-o -O --rcfile --init-file")
_MYSQL = _Interpreter("mysql", "-e --execute", "-h -u -P -D -S --host --user --port --database", client=True)
_MONGO = _Interpreter("mongo", "--eval", "--host --port -u -p --username --password", "-f --file", client=True)
_SQLITE = _Interpreter("sql", "-cmd -c", "-separator -init", client=True, code_after=1)
_NODE = _Interpreter("code", "-e --eval -p --print", "-r --require --import --loader")
_INTERPRETERS = {
    **dict.fromkeys(("sh", "bash", "zsh", "dash", "ksh", "ash", "fish"), _SHELL),
    **dict.fromkeys(("python", "pypy", "py", "ipython"), _Interpreter("python", "-c", "-m -W -X")),
    **dict.fromkeys(("node", "nodejs", "tsx", "ts-node", "bun"), _NODE),
    **dict.fromkeys(("mysql", "mariadb"), _MYSQL),
    **dict.fromkeys(("mongo", "mongosh"), _MONGO),
    **dict.fromkeys(("sqlite", "duckdb"), _SQLITE),
    "ruby": _Interpreter("code", "-e", "-r -I"),
    "perl": _Interpreter("code", "-e -E", "-I -M"),
    "php": _Interpreter("code", "-r", "-d"),
    "osascript": _Interpreter("code", "-e", "-l"),
    "Rscript": _Interpreter("code", "-e"),
    "psql": _Interpreter("postgres", "-c --command", "-h -U -d -p -v -F -o --host --dbname", "-f --file", client=True),
    "sqlcmd": _Interpreter("sql", "-Q -q", "-S -U -P -d", "-i", client=True),
    "snowsql": _Interpreter("sql", "-q --query", "-a -u -d -s -c", "-f", client=True),
    "cqlsh": _Interpreter("sql", "-e --execute", "-u -p -k", "-f", client=True),
    "clickhouse-client": _Interpreter("sql", "-q --query", "-h --host -d --database", client=True),
    "bq": _Interpreter("sql", client=True, code_after=1),
    "redis-cli": _Interpreter("redis", "", "-h -p -a -n -u --user --pass --pattern -i -r", client=True, code_after=0),
}
_POWERSHELL_CODE = re.compile(r"(?i)-c(?:ommand)?|/[ck]")
_POWERSHELL_ENCODED = re.compile(r"(?i)-e(?:c|nc|ncodedcommand)?")
_SHELLS = names("sh bash zsh")


def run_interpreter(shell: "Shell", command: Command) -> Stream | None:
    """Return None if the command is given no code that can be told apart from its arguments."""
    program = command.program.rstrip("0123456789.") or command.program
    if program == "eval":
        joined = Word.join(command.words[1:], " ")
        with shell.reading.nested():
            _refuse_foreign(shell, command, joined)
            return shell.script(joined.as_code("shell"), command.stdin)
    if program in ("source", ".") and len(command.words) > 1:
        # The values in a file of credentials must not be expanded into later steps, which are logged.
        secret = shell.reading.locate(command.words[1].text, "mention").zone == "credentials"
        return _script_file(shell, command, command.words[1], "shell", same_shell=not secret)
    if program in ("powershell", "pwsh", "cmd"):
        return _windows(shell, command)
    interpreter = _INTERPRETERS.get(program)
    if interpreter is None or (program == "bq" and "query" not in command.args):
        return _embedded_shell(shell, command)
    words, language = command.words, interpreter.language
    valued = f"{interpreter.code_flags} {interpreter.valued} {interpreter.file_flags}".split()
    options = parse_options(words, valued, stop_after=-1 if interpreter.client and language != "redis" else 0)
    operands = [words[index] for index in options.operands]
    if options.has("--version", "--help") or (language == "python" and options.has("-m")):
        return None
    if (language == "shell" and options.has("-n")) or (program == "perl" and options.has("-p", "-n", "-i")):
        return None
    code = options.values(*interpreter.code_flags.split())
    used = {index for name, _, index in options.flags if name in interpreter.code_flags.split()}
    if language == "shell" and options.has("-c") and operands:
        code, operands = operands[:1], operands[2:]
    elif interpreter.code_after is not None and (rest := operands[interpreter.code_after :]):
        code += [Word(shlex.join(word.shown for word in rest))] if language == "redis" else rest
        used.update(options.operands[interpreter.code_after :])
    setting = ""
    if interpreter.client:
        connection = [w for i, w in enumerate(words) if i not in used and w.text not in interpreter.code_flags.split()]
        setting = f"through {command_text(shell.reading, connection)}"
        if any(shell.reading.locate(word.text, "mention").zone == "guard" for word in operands):
            add_program(shell.reading, Command(connection))
    files = options.values(*interpreter.file_flags.split())
    if not interpreter.client and not code and operands and operands[0].text != "-" and not options.has("-s"):
        return _script_file(shell, command.running([words[0], *operands]), operands[0], language)
    if not code and not files and command.stdin is None:
        return None
    with shell.reading.within(setting):
        for piece in code:
            _refuse_foreign(shell, command, piece)
            _code(shell, command, language, piece.as_code(language), operands)
        for file in files:
            _script_file(shell, command, file, language)
        if not code and not files and command.stdin:
            _from_stream(shell, command, command.stdin, language)
    return _finish(shell, command)


def _finish(shell: "Shell", command: Command) -> Stream:
    stdin = command.stdin or Stream()
    output = Stream(None, label(stdin.label, command.program), stdin.origins)
    if redirects := [redirect for redirect in command.redirects if redirect.operator != "<"]:
        return add_program(shell.reading, Command([Word("cat")], output, redirects))
    return output


def _code(shell: "Shell", command: Command, language: str, source: str, arguments: list[Word] | None) -> None:
    if language == "shell":
        shell.child(
            source, arguments or None, command.stdin if command.stdin and command.stdin.text != source else None
        )
    else:
        shell.reading.code(language, source)


def _refuse_foreign(shell: "Shell", command: Command, code: Word | Stream) -> bool:
    for origin, why in (("decoded", "it runs decoded text"), ("download", "it runs downloaded text")):
        if origin in code.origins:
            source = code.label if isinstance(code, Stream) else code.shown
            shell.reading.unreadable("shell", f"{source} | {command.program}", why)
            return True
    return False


def _from_stream(shell: "Shell", command: Command, stream: Stream, language: str) -> None:
    if stream.text is not None:
        _refuse_foreign(shell, command, stream)
        _code(shell, command, language, Word(stream.text, known=language == "shell").as_code(language), None)
    elif stream.file:
        _script_file(shell, replace(command, stdin=None), Word(stream.file), language)
    elif language not in ("shell", "python", "code"):
        add_program(shell.reading, command)  # A dump fed to a database is for the model to judge.
    elif not _refuse_foreign(shell, command, stream):
        shell.reading.unreadable("shell", label(stream.label, command.program), "it runs another command's output")


def _script_file(shell: "Shell", command: Command, file: Word, language: str, *, same_shell: bool = False) -> Stream:
    if file.stream:
        _from_stream(shell, command, file.stream, language)
        return _finish(shell, command)
    if file.text == "/dev/stdin" and command.stdin:
        _from_stream(shell, command, command.stdin, language)
        return _finish(shell, command)

    def read(_: str, source: str) -> None:
        if same_shell:
            with shell.reading.nested():
                shell.script(source)
        elif language == "shell":
            shell.child(source, command.words[2:] or None, command.stdin, file.text)
        else:
            shell.reading.code(language, source)

    output = add_program(shell.reading, command)
    shell.reading.run_file(file.text, language, read)
    return output


def _windows(shell: "Shell", command: Command) -> Stream | None:
    for index, arg in enumerate(command.args[:-1], 2):
        if _POWERSHELL_CODE.fullmatch(arg):
            source = Word.join(command.words[index:], " ").shown
            shell.reading.code("cmd" if command.program == "cmd" else "powershell", source)
            return _finish(shell, command)
        if _POWERSHELL_ENCODED.fullmatch(arg):
            read_encoded_powershell(shell.reading, command.words[index].text)
            return _finish(shell, command)
    script = next((word for word in command.words[1:] if word.text.lower().endswith(".ps1")), None)
    return _script_file(shell, command, script, "powershell") if script else None


def _embedded_shell(shell: "Shell", command: Command) -> Stream | None:
    """A wrapper that nobody listed still gives itself away by the `sh -c` in its arguments."""
    args = command.args
    for index, arg in enumerate(args[:-2] if command.program not in PRINTS_ITS_ARGUMENTS else ()):
        if arg.rpartition("/")[2] in _SHELLS and re.fullmatch(r"-[a-z]*c", args[index + 1]):
            output = add_program(shell.reading, command.running(command.words[: index + 1]))
            with shell.reading.nested(), shell.reading.within(f"through {output.label}"):
                return shell.run(command.running(command.words[index + 1 :]))
    return None
