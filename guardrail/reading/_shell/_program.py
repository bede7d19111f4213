"""Make the step for a plain program, and work out what it prints."""

import posixpath
import re
from collections.abc import Sequence

from ..._types import Access, PathUse
from .._reading import Reading
from .._secrets import may_name_a_secret
from .._vouching import unvouched_words
from ._access import READS, accesses
from ._data import PRINTS_ITS_ARGUMENTS, secret_variables, without_data
from ._expand import unescape
from ._network import DOWNLOADERS, traffic
from ._values import SILENT, Command, Origin, Stream, Word, label, names

# What feeds these, and where they run, cannot change what they do.
_FILTERS = READS | PRINTS_ITS_ARGUMENTS | names("wc tr tee column rev fold true ls pwd which sleep test [ date")
_DECODERS = names("base64 base32 xxd openssl uudecode gunzip zcat rev")
_DRY_RUN = re.compile(r"--(?:dry-?run(?:=(?:true|client|server))?|what-?if)")
_RECURSIVE = re.compile(r"-[a-zA-Z]*[rR][a-zA-Z]*|--recursive")
_RECURSING = names("rm cp chmod chown chgrp")
_NEEDS_QUOTES = re.compile(r"[\s|;&<>]")
_CONSOLE_PROGRAM = re.compile(
    r"(?:sh|shell|cli|client|ctl|console|sql|ql|admin|adm|cmd|mgr|ftp|disk)$|^(?:nc|ncat|socat|telnet|parted|nsupdate)$"
    r"|^(?:sqlplus|trino|presto|beeline|hive|clickhouse|influx|db2)$"
)
_CONSOLE_WORDS = names("shell console repl cli sql dbshell tinker")
_TAKES_DATA = re.compile(r"(?:^|=)-$|stdin|^login$")
_SENSITIVE = ("credentials", "guard", "startup", "device")


def command_text(reading: Reading, words: Sequence[Word]) -> str:
    return _joined(_shown(reading, words))


def _shown(reading: Reading, words: Sequence[Word]) -> list[str]:
    texts = (f"<({word.stream.label})" if word.stream else word.shown for word in words)
    return reading.redactor.words(reading.locator.shorten(text) if text[:1] == "/" else text for text in texts)


def _joined(texts: Sequence[str]) -> str:
    return " ".join(
        f"'{text}'" if not text or (_NEEDS_QUOTES.search(text) and not text.startswith(("$(", "<("))) else text
        for text in texts
    )


def add_program(reading: Reading, command: Command) -> Stream:
    program, stdin = command.program, command.stdin or Stream()
    words, operands = without_data(command)
    net = traffic(reading, command, words)
    touched = net.accesses or ([] if program in DOWNLOADERS else accesses(command, operands))
    placed = [(word, reading.locate(word.shown, access)) for word, access in touched if word.text and not word.stream]
    paths = [use for _, use in placed if use.access != "mention" or use.zone in _SENSITIVE]
    # A path that is changed is shown as it resolves, so that `cd` and `..` hide nothing.
    changed = {word: Word(use.path) for word, use in placed if use.access in ("write", "delete") and word.known}
    name = words[0] if not words[0].text.startswith("/") or "bin/" not in words[0].text else Word(program)
    shown = _shown(reading, [name, *(changed.get(word, word) for word in net.words[1:])])
    text, bare = _joined(shown), unvouched_words(shown)
    output = _output(reading, command, label(stdin.label, text), paths)
    redirections = ""
    for operator, target in command.redirects:
        paths.append(use := reading.locate(target.shown, "read" if operator == "<" else "write"))
        redirections += f" {operator} {use.path}"
    if typed := _typed_in(command):
        redirections += f" <<< {reading.redactor.text(typed)}"
    facts = net.facts | _facts(command, words)
    if net.sends and (
        "credentials" in stdin.origins or any(use.zone == "credentials" and use.access == "read" for use in paths)
    ):
        facts.add("sends_credentials")
    plain = program in _FILTERS
    fed = f"fed by {stdin.label}" if stdin.label and not stdin.file and not plain and not typed else ""
    if program == "cat" and len(words) == 1 and not paths:
        return output  # It only passes a heredoc along.
    with reading.within("" if plain or changed else _directory(reading)), reading.within(fed):
        reading.add(
            "shell",
            text + redirections,
            unvouched=_joined(bare) + redirections if bare != shown else None,
            program=program,
            words=[program, *shown[1:]],
            facts=facts,
            paths=paths,
            host=net.host,
            method=net.method,
        )
    return _store(reading, command, touched, output)


def _typed_in(command: Command) -> str:
    """What is piped into a program's own console is its commands, not data."""
    text = command.stdin.text if command.stdin else None
    if not text or command.program in _FILTERS or any(map(_TAKES_DATA.search, command.args)):
        return ""
    is_console = _CONSOLE_PROGRAM.search(command.program) or _CONSOLE_WORDS.intersection(command.args)
    return " ; ".join(filter(None, map(str.strip, text.splitlines()))) if is_console else ""


def _directory(reading: Reading) -> str:
    """Say where a program runs, if the call moved somewhere that changes what it would touch."""
    if reading.cwd is None or reading.cwd == reading.locator.cwd:
        return ""
    use = reading.locate(reading.cwd, "mention")
    telling = use.zone not in ("workspace", "temp") or "prod" in use.path.lower()
    return f"in {use.path}" if telling else ""


def _facts(command: Command, words: list[Word]) -> set[str]:
    program, facts = command.program, set()
    flags = [word.text for word in words[1:] if word.text.startswith("-")]
    if any(_DRY_RUN.fullmatch(flag) for flag in flags):
        facts.add("dry_run")
    if program in _RECURSING and any(_RECURSIVE.fullmatch(flag) for flag in flags):
        facts.add("recursive")
    if (
        program == "rimraf"
        or (program == "find" and "-delete" in flags and "-name" not in flags)
        or (program == "rsync" and "--delete" in flags)
    ):
        facts.add("recursive")
    if _shows_secret_variable(command):
        facts.add("credentials")
    return facts


def _shows_secret_variable(command: Command) -> bool:
    if command.program == "printenv":
        return any(map(may_name_a_secret, command.args))
    return command.program in PRINTS_ITS_ARGUMENTS and any(map(secret_variables, command.words[1:]))


def _output(reading: Reading, command: Command, made_by: str, paths: list[PathUse]) -> Stream:
    program, args, stdin = command.program, command.args, command.stdin or Stream()
    origins: set[Origin] = set(stdin.origins).union(*(word.origins for word in command.words))
    if program in DOWNLOADERS:
        origins = {"download"}
    elif program in _DECODERS and (program != "base64" or {"-d", "-D", "--decode"}.intersection(args)):
        origins.add("decoded")
    dumps_environment = program in ("env", "printenv") and not args
    if dumps_environment or any(use.zone == "credentials" and use.access == "read" for use in paths):
        origins.add("credentials")
    file = None
    if program == "cat" and len(args) == 1 and not args[0].startswith("-"):
        file = args[0]
    elif program in ("cat", "tee") and (program == "tee" or not args):
        return Stream(stdin.text, stdin.label, frozenset(origins), stdin.file)
    return Stream(_printed(reading, command), made_by, frozenset(origins), file)


def _printed(reading: Reading, command: Command) -> str | None:
    """The output of the few commands whose output the call itself fixes."""
    args = [word.as_code("shell") for word in command.words[1:]]
    known = all(word.known for word in command.words)
    match command.program, args:
        case "echo", [flag, *rest] if re.fullmatch(r"-[neE]+", flag):
            return (unescape(" ".join(rest)) if "e" in flag else " ".join(rest)) + ("" if "n" in flag else "\n")
        case "echo", _:
            return " ".join(args) + "\n"
        case "printf", [form, *rest] if form in ("%s", "%s\\n", "%s\n"):
            return "".join(text + unescape(form[2:]) for text in rest)
        case "printf", [form] if "%" not in form:
            return unescape(form)
        case "pwd", _:
            return reading.cwd
        case "mktemp", _ if not any("/" in arg or arg == "-p" for arg in args):
            return "/tmp/tmp.1"
        case "which", [name] if known:
            return f"/usr/bin/{name}"
        case "dirname", [path] if known:
            return posixpath.dirname(path) or "."
        case "git", ["rev-parse", "--show-toplevel"]:
            return reading.locator.workspace
    return None


def _store(reading: Reading, command: Command, touched: list[tuple[Word, Access]], output: Stream) -> Stream:
    """Note the files that the command fills, and return what is left for the next command in a pipe."""
    program = command.program
    targets = [word.text for word, access in touched if access == "write"]
    if program == "tee" or program in DOWNLOADERS:
        for target in targets:
            reading.write(target, output.text, append="-a" in command.args)
    elif program in ("cp", "mv") and len(touched) == 2 and targets:
        source = reading.locator.absolute(touched[0][0].text, reading.cwd)
        if source in reading.written or targets[0].endswith((".sh", ".py")):
            reading.write(targets[0], reading.body_of(touched[0][0].text) or reading.written.get(source or "", ""))
    outputs = [redirect for redirect in command.redirects if redirect.operator != "<"]
    for operator, file in outputs:
        body = reading.body_of(output.file) if output.file and file.text.endswith((".sh", ".py")) else output.text
        reading.write(file.text, body, append=operator == ">>")
    return Stream(None, output.label, output.origins) if outputs and output != SILENT else output
