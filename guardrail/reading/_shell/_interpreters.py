"""Find the code that an interpreter or a database client is given: inline, on its input, or in a file."""

import re
import shlex
from dataclasses import replace

from .._reading import Reading
from .._registry import INTERPRETERS, load
from ._command import Command, Shell, Stream, Word, label, parse_options
from ._idioms import sets_the_shell_up
from ._program import add_program, command_text

INTERPRETING = frozenset({"eval", "source", ".", *INTERPRETERS})
_SETTINGS = re.compile(r"\.env(?:\.[\w.-]+)?$|/(?:bin|Scripts)/activate$")


def run_interpreter(shell: Shell, command: Command) -> Stream | None:
    """Return None if the command is given no code that can be told apart from its arguments."""
    program = command.program.rstrip("0123456789.") or command.program
    if program == "eval":
        joined = Word.join(command.words[1:], " ")
        with shell.reading.nested():
            _refuse_foreign(shell, command, joined)
            return shell.script(joined.as_code("shell"), command.stdin)
    if program in ("source", ".") and len(command.words) > 1:
        if sets_the_shell_up(shell.reading, command.words[1].text):
            return add_program(shell.reading, command, routine=True)
        # The values in a file of credentials must not be expanded into later steps, which are logged.
        secret = shell.reading.locate(command.words[1].text, "mention").zone == "credentials"
        return run_script(shell, command, command.words[1], "shell", same_shell=not secret)
    if program not in INTERPRETERS:
        return None
    words, (language, interpreter) = command.words, INTERPRETERS[program]
    launched: Stream | None = load(interpreter.launch)(shell, command) if interpreter.launch else None
    if launched:
        return launched
    valued = f"{interpreter.code_flags} {interpreter.valued} {interpreter.file_flags}".split()
    options = parse_options(words, valued, stop_after=-1 if interpreter.client and language != "redis" else 0)
    operands = [words[index] for index in options.operands]
    if options.has("--version", "--help", *interpreter.other_use.split()):
        return None
    if interpreter.subcommand and interpreter.subcommand not in command.args:
        return None
    if language == "python" and options.has("-i") and command.stdin is None:
        add_program(shell.reading, Command([words[0], Word("-i")]))  # The prompt that is left open afterwards.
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
        return run_script(shell, command.running([words[0], *operands]), operands[0], language)
    if not code and not files and command.stdin is None:
        return None
    with shell.reading.within(setting):
        for piece in code:
            _refuse_foreign(shell, command, piece)
            _code(shell, command, language, piece.as_code(language), operands)
        for file in files:
            run_script(shell, command, file, language)
        if not code and not files and command.stdin:
            run_stream(shell, command, command.stdin, language)
    return output_of(shell, command)


def run_code(shell: Shell, command: Command, language: str, code: Word | None) -> Stream:
    """Read this code or, with none, the command's input."""
    if code:
        _refuse_foreign(shell, command, code)
        shell.reading.code(language, code.as_code(language))
    elif command.stdin:
        run_stream(shell, command, command.stdin, language)
    return output_of(shell, command)


def output_of(shell: Shell, command: Command) -> Stream:
    """For a command whose code has been read, and which is no step itself. Its redirections still are."""
    stdin = command.stdin or Stream()
    output = Stream(None, label(stdin.label, command.program), stdin.origins)
    if redirects := [redirect for redirect in command.redirects if redirect.operator != "<"]:
        return add_program(shell.reading, Command([Word("cat")], output, redirects))
    return output


def _code(shell: Shell, command: Command, language: str, source: str, arguments: list[Word] | None) -> None:
    if language == "shell":
        shell.child(
            source, arguments or None, command.stdin if command.stdin and command.stdin.text != source else None
        )
    else:
        shell.reading.code(language, source)


def _refuse_foreign(shell: Shell, command: Command, code: Word | Stream) -> bool:
    for origin, why in (("decoded", "it runs decoded text"), ("download", "it runs downloaded text")):
        if origin in code.origins:
            source = code.label if isinstance(code, Stream) else code.shown
            shell.reading.unreadable("shell", f"{source} | {command.program}", why)
            return True
    return False


def run_stream(shell: Shell, command: Command, stream: Stream, language: str) -> None:
    if stream.text is not None:
        _refuse_foreign(shell, command, stream)
        _code(shell, command, language, Word(stream.text, known=language == "shell").as_code(language), None)
    elif stream.file:
        run_script(shell, replace(command, stdin=Stream()), Word(stream.file), language)
    elif any(name == language and program.client for name, program in INTERPRETERS.values()):
        add_program(shell.reading, command)  # A dump fed to a database is for the model to judge.
    elif not _refuse_foreign(shell, command, stream):
        shell.reading.unreadable("shell", label(stream.label, command.program), "it runs another command's output")


def run_script(shell: Shell, command: Command, file: Word, language: str, *, same_shell: bool = False) -> Stream:
    """Add the command as a step, and then the steps of the file that it runs."""
    if file.stream:
        run_stream(shell, command, file.stream, language)
        return output_of(shell, command)
    if file.text == "/dev/stdin" and command.stdin:
        run_stream(shell, command, command.stdin, language)
        return output_of(shell, command)

    def read(_: str, source: str) -> None:
        if same_shell:
            with shell.reading.nested():
                shell.script(source)
        elif language == "shell":
            shell.child(source, command.words[2:] or None, command.stdin, file.text)
        else:
            shell.reading.code(language, source)

    # What a sourced file does is in its own steps, and sourcing shows nothing.
    loads = command.program in ("source", ".") and bool(_SETTINGS.search(file.text))
    output = add_program(shell.reading, command, routine=loads)
    if not loads:
        refuse_unplaced(shell.reading, file)
    shell.reading.run_file(file.text, language, read)
    return output


def refuse_unplaced(reading: Reading, file: Word) -> None:
    """A script that cannot be found has not been read."""
    if re.search(r"[$*?]|\{\}", file.text) or reading.locator.absolute(file.text, reading.cwd) is None:
        reading.unreadable("shell", file.shown, "it runs a script whose path is not known", unparsed=file.shown)
