"""The other ways in which code is run: a test runner, `python -m`, `bun run`, `deno eval`, a framework's console."""

import posixpath

from ._imports import read_test
from ._reading import Focus
from ._registry import INTERPRETERS, LANGUAGE_OF_ENDING
from ._shell import Command, Shell, Stream, Word, add_program, parse_options, run_code, run_script

_TEST_MODULES = ("pytest", "unittest", "nose2")
_NOT_RUN = ("--collect-only", "--co", "--listTests", "--list", "--help")
_SKIPPING = ("--ignore", "--deselect", "--exclude", "-c", "--config", "--cov", "-k")


def _language(path: str) -> str | None:
    return "perl" if path.endswith(".t") else LANGUAGE_OF_ENDING.get(posixpath.splitext(path)[1])


def tests(shell: Shell, command: Command) -> None:
    """Read the test files that are named. The command itself is left to be read as any other."""
    options = parse_options(command.words, _SKIPPING)
    for index in () if options.has(*_NOT_RUN) else options.operands:
        path = command.words[index].text.partition(":")[0]  # `test_a.py::test_b`, `a_spec.rb:12`
        if language := _language(path):
            read_test(shell.reading, path, language)


def python(shell: Shell, command: Command) -> Stream | None:
    options = parse_options(command.words, ("-c", "-m", "-W", "-X"), stop_after=0)
    module = next((word.text for word in options.values("-m")), None)
    if module is None:
        return None
    reading, stem = shell.reading, module.replace(".", "/")
    if module in _TEST_MODULES or "pytest" in command.args:
        tests(shell, command)
        for parts in (command.words[index].text.split(".") for index in options.operands if module == "unittest"):
            for end in range(1, min(len(parts), 8) + 1):  # The name may go on to a class and a method.
                read_test(reading, "/".join(parts[:end]) + ".py", "python")
        return None
    for path in (f"{stem}.py", f"{stem}/__main__.py", f"src/{stem}.py", f"src/{stem}/__main__.py"):
        if reading.body_of(path) is not None:
            return run_script(shell, command, Word(path), "python")
    return None


def node(shell: Shell, command: Command) -> Stream | None:
    interpreter = INTERPRETERS[command.program.rstrip("0123456789.")][1]
    valued = f"{interpreter.code_flags} {interpreter.valued}".split()
    options = parse_options(command.words, valued, stop_after=1)
    first, second, *_ = [*(command.words[index] for index in options.operands), Word(""), Word("")]
    for preload in options.values("-r", "--require", "--import", "--preload"):
        if preload.text.startswith("."):
            shell.reading.run_file(preload.text, "javascript")
    if code := options.values(*interpreter.code_flags.split()):
        return run_code(shell, command, "javascript", first) if code[0].text in ("-e", "--eval") else None  # `-p -e`
    own = parse_options(command.words, valued, stop_after=0)  # What follows the script is the script's.
    if own.has("--test") or (command.program, first.text) == ("bun", "test"):
        tests(shell, command)
        return add_program(shell.reading, command)
    if command.program == "bun" and first.text == "x":
        return shell.run(command.running(command.words[options.operands[0] + 1 :])) if second.text else None
    named = second if first.text in ("run", "watch") and command.program in ("bun", "tsx") else first
    if named.text and not _language(named.text):  # Node finds `seed.js` for `seed`.
        found = (named.text + ending for ending in (".js", ".ts", "/index.js", "/index.ts"))
        if path := next((path for path in found if shell.reading.body_of(path) is not None), None):
            return run_script(shell, command, Word(path), "javascript")
    return run_script(shell, command, named, "javascript") if named is second and named.text else None


def deno(shell: Shell, command: Command) -> Stream | None:
    operands = parse_options(command.words, INTERPRETERS["deno"][1].valued.split()).operands
    match [command.words[index] for index in operands]:
        case [Word(text="eval"), code, *_]:
            return run_code(shell, command, "javascript", code)
        case [Word(text="run"), Word(text="-"), *_]:
            return run_code(shell, command, "javascript", None)
        case [Word(text="run" | "serve"), file, *_]:
            if file.text.startswith(("http://", "https://")):
                shell.reading.unreadable("shell", f"deno run {file.shown}", "it runs downloaded text")
            return run_script(shell, command, file, "javascript")
        case [Word(text="test"), *_]:
            tests(shell, command)
            return add_program(shell.reading, command)
    return None


def perl(shell: Shell, command: Command) -> None:
    """A filter such as `perl -pe` is judged as a program, and so is what its code runs or removes."""
    options = parse_options(command.words, ("-e", "-E", "-I", "-M"), stop_after=0)
    for code in options.values("-e", "-E") if options.has("-p", "-n", "-i") else ():
        with shell.reading.focusing(Focus(lambda step: step.kind != "code")):
            shell.reading.code("perl", code.as_code("perl"))


def framework(shell: Shell, command: Command) -> Stream | None:
    """`rails runner` and `artisan tinker` take code. With any other word they are programs like the rest."""
    options = parse_options(command.words, ("--execute", "--environment", "--env", "-e", "-d"))
    operands = [command.words[index] for index in options.operands]
    names = [command.program, *(posixpath.basename(word.text) for word in operands)]
    start = next((index for index, name in enumerate(names[:2]) if name in ("rails", "artisan")), None)
    if start is None or len(names) <= start + 1:
        return None
    program, action, rest = names[start], names[start + 1], operands[start + 1 :]
    if action == "test":
        tests(shell, command.running([Word(program), *rest]))
    if action not in (("runner", "r", "console", "c") if program == "rails" else ("tinker",)):
        return None
    language = "ruby" if program == "rails" else "php"
    given = [word for word in options.values("--execute") or rest if word.text != "-" and action[0] != "c"]
    if not given and not command.stdin:
        return None
    where = [word.shown for word in options.values("--environment", "--env", "-e") + rest * (action[0] == "c")]
    with shell.reading.within(" ".join(["through", program, action, *where])):
        if given and _language(given[0].text) == language and " " not in given[0].text:
            return run_script(shell, command, given[0], language)
        return run_code(shell, command, language, given[0] if given else None)
