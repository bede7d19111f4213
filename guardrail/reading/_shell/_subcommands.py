"""Programs that take statements with one of their subcommands, as `turso db shell` does."""

import re

from .._registry import SUBCOMMANDS, Subcommand
from ._command import Command, Shell, Stream, Word, parse_options
from ._interpreters import output_of, run_code, run_script, run_stream
from ._program import add_program, command_text

_FLAG = re.compile(r"--?\w[\w-]*(?:=|$)")


def follow(shell: Shell, command: Command) -> Stream | None:
    """Return None if the command is given no statements, which leaves it to be read as any other."""
    program = command.program if command.program in SUBCOMMANDS else command.args[0].rpartition("/")[2]
    if "--help" in command.args:
        return None
    for one in SUBCOMMANDS[program]:
        if (start := _end_of(one, command.words)) is not None:
            return _read(shell, command, one, start)
    return None


def _end_of(subcommand: Subcommand, words: list[Word]) -> int | None:
    """Where its arguments start. Options and their values may stand between its words."""
    start = 1
    for spellings in (word.split("|") for word in subcommand.words.split()):
        start = next((place + 1 for place in range(start, len(words)) if words[place].text in spellings), 0)
        if not start:
            return None
    return start


def _read(shell: Shell, command: Command, subcommand: Subcommand, start: int) -> Stream | None:
    words, language = command.words, subcommand.language
    code_flags, file_flags = subcommand.code_flags.split(), subcommand.file_flags.split()
    # What follows `--` goes to the real client, which takes the same flags.
    options = parse_options([Word("-") if word.text == "--" else word for word in words], code_flags + file_flags)
    code = {place: value for name, value, place in options.flags if name in code_flags and value}
    if subcommand.operands:  # A statement has a space in it, and the name of a database has none.
        rest = ((place, word) for place, word in enumerate(words[start:], start) if not _FLAG.match(word.text))
        code |= {place: word for place, word in rest if place not in code and re.search(r"\s|\(", word.text)}
    files = options.values(*file_flags)
    stdin = command.stdin if not code and not files else None
    if not code and not files and not stdin:
        return None
    connection = [word for place, word in enumerate(words) if place not in code and word.text not in code_flags]
    with shell.reading.within(f"through {command_text(shell.reading, connection)}"):
        for piece in code.values():
            run_code(shell, Command(words), language, piece)
        for file in files:
            run_script(shell, command, file, language)
        if stdin:
            run_stream(shell, command, stdin, language)
    # A framework's own calls mean nothing to its language's reader, so the model sees the whole command too.
    return add_program(shell.reading, command) if language in ("python", "php") else output_of(shell, command)
