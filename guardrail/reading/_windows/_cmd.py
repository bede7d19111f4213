"""cmd and batch files, and the way in which Windows starts a program."""

import itertools
import posixpath
import re
from collections.abc import Iterator

from ..._types import Access
from .._reading import Reading
from .._shell import SILENT, Command, Redirect, Shell, Stream, Walker, Word, add_program, names
from ._values import environment, for_program

_DELETES, _MOVES = names("del erase rd rmdir"), names("move ren rename")
_COPIES = names("copy xcopy robocopy")
BUILT_IN = _DELETES | _MOVES | _COPIES | names("type dir md mkdir")
_QUIET = names("rem goto exit setlocal endlocal pause title cls color shift chcp else verify")
_TOKEN = re.compile(r'\d?>&\d|\d?>>?|<|&&?|\|\|?|[\n()]|(?:"[^"\n]*+"?|\^.?|[^\s"^&|<>()])++', re.DOTALL)
_COMMENT = re.compile(r"(?im)^[ \t@]*+(?:rem\b|:)[^\n]*+")
_VARIABLE = re.compile(
    r"%~(?P<part>[a-z]*)0|%%?~?(?P<loop>[A-Za-z])\b(?!%\B|%$)"
    r"|[%!](?P<name>[A-Za-z_][\w()]*+)(?P<edit>:[^%!\s]*+)?[%!]|%~?(?P<given>[1-9*])"
)
_SWITCH = re.compile(r"(?i)(?://?(?:mir|purge|move?|n[a-z]{2}|[a-z?-]{1,2})(?::[^/]++)?)++")
_SEPARATORS = ("&", "&&", "||", "|", "\n")


def read_cmd(reading: Reading, source: str) -> None:
    Batch(reading).run(source)


class Batch:
    def __init__(self, reading: Reading, exported: dict[str, Word] | None = None, path: str = "") -> None:
        self._reading, self._path = reading, reading.locator.absolute(path, reading.cwd) if path else None
        self._shell = Walker(reading)
        self._shell.exported = dict(exported or {})
        self._loops: dict[str, Word] = {}
        self._arguments: list[Word] = []

    def run(self, source: str, arguments: list[Word] | None = None) -> None:
        self._reading.spend(len(source))
        self._arguments = arguments or self._arguments
        source = _COMMENT.sub("", source.replace("\r\n", "\n")).replace("^\n", "")
        with self._reading.nested():
            self._commands(_TOKEN.findall(source))

    def _commands(self, tokens: list[str]) -> Stream:
        self._reading.spend(len(tokens) * 10)
        fed, printed = None, SILENT
        for command, separator in _split(tokens):
            with self._reading.nested():
                output = self._command(command, fed)
            fed = output if separator == "|" else None
            printed = printed if fed else printed.then(output)
        return printed

    def _command(self, tokens: list[str], fed: Stream | None) -> Stream:
        self._reading.visit()
        tokens = [*filter(None, [tokens[0].lstrip("@")]), *tokens[1:]] if tokens else []
        if not tokens:
            return SILENT
        lowered = [token.lower() for token in tokens]
        if tokens[0] == "(":
            end = _closing(tokens, 0)
            output, rest = self._commands(tokens[1:end]), tokens[end + 1 :]
            redirected = rest and re.fullmatch(r"\d?>>?", rest[0])
            return self._simple(["cat", *rest], output) if redirected else output.then(self._commands(rest))
        if lowered[0] in ("if", "else"):
            before, cwd = dict(self._shell.exported), self._reading.cwd
            self._commands(tokens[_after_condition(lowered) :])
            for name, old in before.items():  # The branch may not have run.
                if self._shell.exported.get(name) != old:
                    self._shell.exported[name] = Word(f"${name}", known=False)
            self._reading.cwd = cwd if cwd == self._reading.cwd else None
        elif lowered[0] == "for" and "(" in tokens:
            self._for(tokens, lowered)
        elif lowered[0] == "set" and "=" in "".join(tokens) and not {">", ">>"}.intersection(tokens):
            asked = lowered[1] in ("/p", "/a")
            name, _, value = (word := self._word(" ".join(tokens[1 + asked :]))).text.partition("=")
            self._shell.exported[name.upper()] = Word(f"${name}", known=False) if asked else word._replace(text=value)
            self._reading.redactor = self._reading.redactor.knowing(name, value)
        else:
            return self._simple(tokens, fed)
        return SILENT

    def _for(self, tokens: list[str], lowered: list[str]) -> None:
        start = tokens.index("(")
        end = _closing(tokens, start)
        name, given = tokens[max(start - 2, 0)][-1], " ".join(tokens[start + 1 : end])
        items = [self._word(token) for token in tokens[start + 1 : end] if token != "\n"]
        if "/f" in lowered[:start] or "/l" in lowered[:start]:
            items = [Word(f"${name}", known=False)]
            if given.startswith(("'", "`")):
                self.run(given[1:-1].replace("^", ""))
        elif "/r" in lowered[: start - 3]:
            items = [Word.join([self._word(tokens[start - 3]), item], "/") for item in items]
        with self._reading.within(f"for each of {given[:200]}", "each_match"):
            for item in items or [Word(f"${name}", known=False)]:
                self._loops[name] = item
                self._commands(tokens[end + 2 :])

    def _simple(self, tokens: list[str], fed: Stream | None) -> Stream:
        command, rest = Command([], fed), iter(tokens)
        for token in rest:
            if re.fullmatch(r"\d?>>?|<", token):
                target = for_program(self._word(next(rest, "nul")))
                if token == "<":
                    command.stdin = Stream(None, target.shown, file=target.text)
                if target.text.lower() != "nul":
                    command.redirects.append(Redirect("<" if token == "<" else ">>" if ">>" in token else ">", target))
            elif not re.fullmatch(r"\d?>&\d", token):
                word = self._word(token)
                splits = word.known and '"' not in token and token[0] in "%!" and not command.words
                command.words += [Word(text) for text in word.text.split()] if splits else [word]
        if command.words and (
            attached := re.fullmatch(r"(?i)(rd|rmdir|del|erase|cd|echo)([/.\\].*)", command.words[0].text)
        ):
            command.words[:1] = [Word(attached[1]), command.words[0]._replace(text=attached[2])]
        while command.words and command.words[0].text.lower() in ("call", "start"):
            titled = command.words.pop(0).text.lower() == "start" and '"' in "".join(tokens[1:2]) and len(tokens) > 2
            del command.words[:titled]
            while command.words and re.fullmatch(r"/\w+", command.words[0].text):
                del command.words[: 2 if command.words[0].text.lower() == "/d" else 1]
        name = command.words[0].text.lower() if command.words else "rem"
        if name in _QUIET or name.startswith(":"):
            command.words = []
        elif name in ("cd", "chdir", "pushd", "popd") or re.fullmatch("[a-z]:", name):
            operands = [word for word in command.words[name[-1] != ":" :] if word.text.lower() != "/d"]
            folder = Word.join(operands, " ").shown.replace("\\", "/") or "."
            self._reading.cwd = None if name == "popd" else self._reading.locator.absolute(folder, self._reading.cwd)
            command.words = []
        return run_command(self._shell, command) if command.words else self._shell.run(command)

    def _word(self, token: str) -> Word:
        text, parts, done = re.sub(r'"([^"]*+)"?|\^(.?)', lambda match: match[1] or match[2] or "", token), [], 0
        for match in _VARIABLE.finditer(text):
            parts += [Word(text[done : match.start()]), self._variable(match)]
            self._reading.spend(len(parts[-1].text))
            done = match.end()
        return Word.join([*parts, Word(text[done:])])

    def _variable(self, match: re.Match[str]) -> Word:
        if match["loop"]:
            return self._loops.get(match["loop"], Word(match[0]))
        if match["given"]:
            given = self._arguments if match["given"] == "*" else self._arguments[int(match["given"]) - 1 :][:1]
            return Word.join(given, " ") if given else Word(f"${match['given']}", known=False)
        if match["part"] == "dp" and self._path:
            return Word(posixpath.dirname(self._path) + "/")
        name = (match["name"] or "0").upper()
        if match["edit"]:
            return Word(f"${name}", known=False)
        if name == "CD" and self._reading.cwd:
            return Word(self._reading.cwd)
        return self._shell.exported.get(name) or environment(self._reading, name)


def _split(tokens: list[str]) -> Iterator[tuple[list[str], str]]:
    """Each command with the separator after it. A loop or a condition takes the rest of its line."""
    start = depth = 0
    for index, token in enumerate(tokens):
        head = tokens[start].lstrip("@").lower()
        compound = head in ("if", "for", "else", "(", "")  # Elsewhere a bracket is an ordinary character.
        if token in "()" and compound:
            depth = max(0, depth + (1 if token == "(" else -1))
        elif token in _SEPARATORS and not depth and (token == "\n" or head not in ("if", "for")):
            yield tokens[start:index], token
            start = index + 1
    yield tokens[start:], ""


def _closing(tokens: list[str], start: int) -> int:
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] == "(") - (tokens[index] == ")")
        if not depth:
            return index
    return len(tokens)


def _after_condition(words: list[str]) -> int:
    if words[0] == "else":
        return 1
    at = 1
    for modifier in ("/i", "not"):
        at += words[at : at + 1] == [modifier]
    first, second = [*words[at : at + 2], "", ""][:2]
    if first in ("exist", "defined", "errorlevel") or first.endswith("=="):
        return at + 2
    return at + (1 if "==" in first else 2 if second.startswith("==") and second != "==" else 3)


def run_command(shell: Shell, command: Command) -> Stream:
    """Windows ignores the case and the ending of a program's name. Most programs are then read as in bash."""
    first, *rest = command.words
    folder, slash, name = first.text.replace("\\", "/").rpartition("/")
    for ending in (".bat", ".cmd"):  # `build` may be build.bat.
        if "." not in name and shell.reading.body_of(folder + slash + name + ending) is not None:
            name += ending
    program = re.sub(r"\.(?:exe|com)$", "", name.lower()) if first.known else name
    if program.endswith((".bat", ".cmd")):
        path = folder + slash + name
        if shell.reading.body_of(path) is not None or slash or shell.reading.written:
            output = add_program(shell.reading, command.running([first._replace(text=path), *rest]))
            shell.reading.run_file(
                path, "cmd", lambda _, source: Batch(shell.reading, shell.exported, path).run(source, rest)
            )
            if slash:
                return output
        program = program[:-4]  # `npm.cmd` is npm.
    if program == "forfiles":
        _for_files(shell, rest)
    unix_flags = any(word.text.startswith("-") for word in rest) and program in ("mkdir", "rmdir")
    if program in BUILT_IN and not unix_flags:
        return _on_files(shell, program, command)
    installed = name.lower().endswith(".exe") or not slash
    first = first._replace(text=program if installed and first.known else folder + slash + name)
    return shell.run(command.running([first, *map(for_program, rest)]))


def _for_files(shell: Shell, words: list[Word]) -> None:
    options = {flag.text.lower().lstrip("/-"): value.shown for flag, value in itertools.pairwise(words)}
    match = f"{options.get('p', '.')}\\{options.get('m', '{}' if 'd' in options else '*')}"
    with shell.reading.within(f"for each of {match}", "each_match"):
        source = re.sub(r"(?i)@(?:path|file|relpath)", lambda _: match, options.get("c", ""))
        Batch(shell.reading, shell.exported).run(source)


def _on_files(shell: Shell, program: str, command: Command) -> Stream:
    reading = shell.reading
    flags = [word.text.replace("//", "/") for word in command.words[1:] if _SWITCH.fullmatch(word.text)]
    switches = set("".join(flags).lower().split("/"))
    operands = [word.shown.replace("\\", "/") for word in command.words[1:] if not _SWITCH.fullmatch(word.text)]
    if program in ("type", "md", "mkdir", "dir"):
        same = {"type": "cat", "dir": "ls"}.get(program, "mkdir")
        return shell.run(command.running(Word(text, "$" not in text) for text in (same, *operands)))
    taken: Access = "read" if program in _COPIES and not switches & {"mov", "move"} else "delete"
    accesses: list[Access] = [taken] * len(operands)
    if program not in _DELETES and len(operands) > 1:
        accesses[1 if program == "robocopy" else -1] = "delete" if switches & {"mir", "purge"} else "write"
    paths = [reading.locate(operand, access) for operand, access in zip(operands, accesses, strict=True)]
    words = [program, *flags, *(use.path for use in paths)]
    facts = ["recursive"] * bool(switches & {"s", "e", "mir", "purge"})
    if program == "robocopy" and "l" in switches:
        facts, paths = ["dry_run"], []
    text = " ".join(f'"{word}"' if " " in word else word for word in words)
    reading.add("cmd", text, program=program, words=words, paths=paths, facts=facts)
    output = Stream(None, text[:200])
    return shell.run(Command([Word("cat")], output, command.redirects)) if command.redirects else output
