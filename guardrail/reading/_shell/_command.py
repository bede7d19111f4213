"""What is known of a command without running it: its words expanded, its options split, its redirections applied."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

from tree_sitter import Node

from .._reading import Reading
from ._syntax import HEREDOC, HERESTRING, Heredoc

Origin = Literal["download", "decoded", "credentials"]

# A substitution whose output is unknown keeps its command between these, for the model to read.
_OPEN, _CLOSE = "$\u27e8", "\u27e9"
_OUTPUT = re.compile("\\$\u27e8[^\u27e8\u27e9]*\u27e9")
_VARIABLE = re.compile(r"\$\{(\w+)[^{}]*\}|\$(\w+)")
_LABEL_LENGTH = 200
_NOTHING = "${_NOTHING_}"


@dataclass(frozen=True, slots=True)
class Stream:
    """What a command prints."""

    text: str | None = None
    label: str = ""  # The commands that made it.
    origins: frozenset[Origin] = frozenset()
    file: str | None = None  # Set when it is one file's content, unchanged.

    def then(self, other: "Stream") -> "Stream":
        if self == SILENT or other == SILENT:
            return other if self == SILENT else self
        known = self.text is not None and other.text is not None and len(self.text) < 100_000
        text = f"{self.text}{other.text}" if known else None
        return Stream(text, other.label or self.label, self.origins | other.origins)


SILENT = Stream("")


def label(*commands: str) -> str:
    return " | ".join(filter(None, commands))[:_LABEL_LENGTH]


class Word(NamedTuple):
    text: str  # After expansion. What is unknown stays as written: `$NAME`.
    known: bool = True
    origins: frozenset[Origin] = frozenset()
    stream: Stream | None = None  # Of `<(command)`.

    @classmethod
    def output_of(cls, stream: Stream) -> "Word":
        if stream.text is not None:
            return cls(stream.text.rstrip("\n"), True, stream.origins)
        return cls(_OPEN + re.sub("[\u27e8\u27e9]", "", stream.label) + _CLOSE, False, stream.origins)

    @classmethod
    def join(cls, words: Sequence["Word"], separator: str = "") -> "Word":
        if len(words) == 1:
            return words[0]
        origins = frozenset[Origin]().union(*(word.origins for word in words))
        return cls(separator.join(word.text for word in words), all(word.known for word in words), origins)

    @property
    def shown(self) -> str:
        return self.text if self.known else self.text.replace(_OPEN, "$(").replace(_CLOSE, ")")

    def as_code(self, language: str) -> str:
        """The text to parse, where an unknown part is a variable in a shell and a bare name elsewhere."""
        if self.known:
            return self.text
        text = _OUTPUT.sub("${OUTPUT}", self.text)
        return text if language == "shell" else _VARIABLE.sub(lambda match: f"_{match[1] or match[2]}", text)


class Redirect(NamedTuple):
    operator: Literal["<", ">", ">>"]
    target: Word


@dataclass(slots=True)
class Command:
    words: list[Word]
    stdin: Stream | None = None
    redirects: list[Redirect] = field(default_factory=list)
    silenced: bool = False  # Its output goes to /dev/null.

    @property
    def program(self) -> str:
        return self.words[0].text.rpartition("/")[2].removesuffix(".exe") if self.words else ""

    @property
    def args(self) -> list[str]:
        return [word.text for word in self.words[1:]]

    def running(self, words: Iterable[Word]) -> "Command":
        return replace(self, words=list(words))


class Options(NamedTuple):
    """Positions in a command line: each flag with that of its value, and those of the operands."""

    flags: list[tuple[str, Word | None, int]]
    operands: list[int]

    def has(self, *names: str) -> bool:
        return any(name in names for name, _, _ in self.flags)

    def values(self, *names: str) -> list[Word]:
        return [value for name, value, _ in self.flags if name in names and value is not None]


def parse_options(words: Sequence[Word], valued: Container[str], *, start: int = 1, stop_after: int = -1) -> Options:
    """Split as getopt does. Once `stop_after` operands are past, the next one and all after it are operands."""
    options = Options([], [])
    index = start
    while index < len(words):
        word = words[index]
        if word.text == "--":
            options.operands.extend(range(index + 1, len(words)))
            break
        if not word.text.startswith("-") or word.text == "-":
            if len(options.operands) == stop_after:
                options.operands.extend(range(index, len(words)))
                break
            options.operands.append(index)
        elif word.text.startswith("--") or word.text in valued:
            name, equals, value = word.text.partition("=")
            if not equals and name in valued and index + 1 < len(words):
                index += 1
                options.flags.append((name, words[index], index))
            else:
                options.flags.append((name, word._replace(text=value) if equals else None, index))
        else:
            index = _parse_cluster(words, index, valued, options)
        index += 1
    return options


def _parse_cluster(words: Sequence[Word], index: int, valued: Container[str], options: Options) -> int:
    word = words[index]
    for position, letter in enumerate(word.text[1:], 2):
        if f"-{letter}" not in valued:
            options.flags.append((f"-{letter}", None, index))
        elif attached := word.text[position:]:
            options.flags.append((f"-{letter}", word._replace(text=attached), index))
            break
        elif index + 1 < len(words):
            options.flags.append((f"-{letter}", words[index + 1], index + 1))
            return index + 1
    return index


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPE_IN_QUOTES = re.compile(r'\\([$`"\\])')
_C_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{1,2}|[0-7]{1,3}|.)", re.DOTALL)
_BACKTICKS = re.compile(r"(?<!\\)`((?:[^`\\]|\\.)*+)`", re.DOTALL)
_BRACES = re.compile(r"(?<!\$)\{([^{},]*+(?:,[^{},]*+)++)\}")
_PARAMETER = re.compile(r"\$\{(BASH_SOURCE\[0\]|\w+|[@*])(?:(:?[-=?])(.*))?\}", re.DOTALL)
_EXPANSIONS = frozenset({"simple_expansion", "expansion", "command_substitution"})
_SUBSTITUTIONS = frozenset({"command_substitution", "process_substitution"})


def source_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def unescape(text: str) -> str:
    """Resolve the escapes of `$'...'`, `printf` and `echo -e`."""

    def resolve(match: re.Match[str]) -> str:
        code = match[1]
        if code[0] in "01234567" or (code[0] == "x" and len(code) > 1):
            return chr(int(code[1:], 16) if code[0] == "x" else int(code, 8)).replace("\0", "\n")
        return {"n": "\n", "t": "\t", "r": "\r"}.get(code, code)

    return _C_ESCAPE.sub(resolve, text)


class Expander:
    def __init__(
        self, reading: Reading, substitute: Callable[[Node | str], Stream], parse: Callable[[str], Node]
    ) -> None:
        self.variables: dict[str, Word] = {"HOME": Word(reading.locator.home), "TMPDIR": Word("/tmp")}
        self.arguments: list[Word] | None = None
        self._reading = reading
        self._substitute = substitute
        self._parse = parse
        self.heredocs: list[Heredoc] = []

    def heredoc(self, number: int) -> Stream:
        body = self.heredocs[number].body
        self._reading.spend(len(body))
        if not (self.heredocs[number].expands and re.search(r"[$`\\]", body)):
            return Stream(body)
        # The grammar goes back to the start of the line at each expansion.
        self._reading.spend(sum(line.count("$") * len(line) for line in body.split("\n")) // 8)
        # The grammar misses an expansion that follows a line's indent, unless an empty one comes first.
        marked = re.sub(r"(?m)^(?=[ \t]+\$)", _NOTHING, body)
        end = f"END{abs(hash(body))}"
        root = self._parse(f"cat <<{end}\n{_NOTHING}{marked}{end}\n")
        if root.has_error:
            self._reading.unreadable("shell", body, "the command does not parse", unparsed=body)
        found = [node for statement in root.named_children for node in redirect_nodes(statement)]
        self.variables[_NOTHING[2:-1]] = Word("")
        return _heredoc(self, found[0]) if found else Stream()

    def fields(self, node: Node) -> list[Word]:
        """The words that one argument becomes."""
        if self.arguments is not None and node.type != "word" and source_of(node) in ('"$@"', "$@", "$*", '"${@}"'):
            return self.arguments
        if node.type == "concatenation":
            return self._concatenated(node)
        word = self.word(node)
        if node.type in _EXPANSIONS and word.known:
            return [word._replace(text=text) for text in word.text.split()]
        return [word]

    def _concatenated(self, node: Node) -> list[Word]:
        fields: list[list[Word]] = [[]]
        for child in node.children:
            part = self.word(child)
            first, *rest = re.split(r"\s+", part.text) if child.type in _EXPANSIONS and part.known else [part.text]
            fields[-1].append(part._replace(text=first))
            fields += [[part._replace(text=text)] for text in rest]
        words = [Word.join(parts) for parts in fields]
        if not any(child.type == "word" and child.text == b"{" for child in node.children):
            return words
        return [word._replace(text=text) for word in words for text in self._braces(word.text)]

    def _braces(self, text: str) -> Iterator[str]:
        self._reading.spend(len(text) + 100)
        if not (match := _BRACES.search(text)):
            yield text
            return
        with self._reading.nested():
            for choice in match[1].split(","):
                yield from self._braces(text[: match.start()] + choice + text[match.end() :])

    def word(self, node: Node) -> Word:
        match node.type:
            case "word" | "number":
                text = source_of(node)
                return Word(_ESCAPE.sub(r"\1", text) if "\\" in text else text)
            case "raw_string":
                return Word(source_of(node)[1:-1])
            case "ansi_c_string":
                return Word(unescape(source_of(node)[2:-1]))
            case "string":
                return self.interpolated(node, 1, 1)
            case "concatenation" | "command_name" | "translated_string":
                return Word.join([self.word(child) for child in node.children])
            case "simple_expansion":
                return self._variable(source_of(node).strip()[1:]) or Word(source_of(node), known=False)
            case "expansion":
                return self._parameter(node)
            case "command_substitution":
                text = source_of(node)
                nested = text.startswith("`") and "\\`" in text  # The parser does not look inside these.
                return Word.output_of(self._substitute(_ESCAPE_IN_QUOTES.sub(r"\1", text[1:-1]) if nested else node))
            case "process_substitution":
                stream = self._substitute(node)
                return Word("/dev/fd/63", True, stream.origins, stream)
        self.substitutions_in(node)
        return Word(source_of(node), known=node.type not in ("arithmetic_expansion", "array"))

    def interpolated(self, node: Node, skip_start: int = 0, skip_end: int = 0) -> Word:
        """A double-quoted string, or the body of a heredoc."""
        source, parts, done = node.text or b"", [], skip_start

        def literal(end: int) -> None:
            text = source[done:end].decode(errors="replace")
            self._backticks(text)
            parts.append(Word(_ESCAPE_IN_QUOTES.sub(r"\1", text)))

        for child in node.named_children:
            if child.type not in ("string_content", "heredoc_content"):
                # The parser counts the blanks before an expansion as part of it.
                blanks = len(child.text or b"") - len((child.text or b"").lstrip())
                literal(child.start_byte - node.start_byte + blanks)
                parts.append(self.word(child))
                done = child.end_byte - node.start_byte
        literal(len(source) - skip_end)
        return Word.join(parts)

    def substitutions_in(self, node: Node) -> None:
        """Read the commands inside something whose own value does not matter."""
        pending = list(reversed(node.named_children))
        while pending:
            child = pending.pop()
            if child.type in _SUBSTITUTIONS:
                self.word(child)
            elif child.type in ("word", "regex"):
                self._backticks(source_of(child))
            else:
                pending += reversed(child.named_children)

    def _backticks(self, text: str) -> None:
        if "`" in text:
            for match in _BACKTICKS.finditer(text):
                self._substitute(match[1])

    def _variable(self, name: str) -> Word | None:
        value = self.variables.get(name)
        if name == "PWD" and self._reading.cwd:
            value = Word(self._reading.cwd)
        elif self.arguments is not None and name in ("@", "*"):
            value = Word.join(self.arguments, " ")
        elif self.arguments is not None and len(name) == 1 and name in "123456789":
            value = self.arguments[int(name) - 1] if int(name) <= len(self.arguments) else Word("")
        if value:
            self._reading.spend(len(value.text))
        return value

    def _parameter(self, node: Node) -> Word:
        self.substitutions_in(node)
        text = source_of(node).strip()
        if not (match := _PARAMETER.fullmatch(text)):
            return Word(text, known=False)
        name, operator, default = match.groups()
        value = self._variable(name)
        if value and (value.text or not operator):
            return value
        if operator and operator[-1] != "?" and default and not re.search(r"[`(]", default):
            # The environment may set it, so this is only the likeliest value.
            return Word(default.strip("\"'").replace("$HOME", "~"), known=False)
        return Word(text if operator else f"${name}" if name.isidentifier() else text, known=False)


REDIRECTS = frozenset({"file_redirect", "heredoc_redirect", "herestring_redirect"})


def redirect_nodes(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type in REDIRECTS]


def apply_redirects(reading: Reading, expander: Expander, command: Command, nodes: list[Node]) -> list[Node]:
    """Change the command in place. Return the statements that the parser tucked inside a heredoc's node."""
    following = []
    pending = list(nodes)
    while pending:
        node = pending.pop(0)
        if node.type == "herestring_redirect":
            word = expander.word(node.named_children[-1])
            command.stdin = Stream(word.as_code("shell") + "\n", "", word.origins)
        elif node.type == "heredoc_redirect":
            command.stdin = _heredoc(expander, node)
            pending += redirect_nodes(node)
            following += [child for child in node.named_children if child.type == "pipeline"]
            following += node.children_by_field_name("right")
            for argument in node.children_by_field_name("argument"):
                command.words += expander.fields(argument)
        else:
            _file_redirect(reading, expander, command, node)
    return following


def _file_redirect(reading: Reading, expander: Expander, command: Command, node: Node) -> None:
    operator = next((child.type for child in node.children if not child.is_named), ">")
    targets = node.children_by_field_name("destination")
    if not targets:
        return
    target = expander.word(targets[0])
    # Arguments after a redirection come as further destinations.
    command.words += [word for extra in targets[1:] for word in expander.fields(extra)]
    command.silenced |= target.text == "/dev/null" and not source_of(node).lstrip().startswith(("2", "<"))
    if target.text.startswith(HERESTRING):
        command.stdin = Stream(target.as_code("shell")[len(HERESTRING) :] + "\n", "", target.origins)
        return
    if source_of(targets[0]).startswith(HEREDOC):
        command.stdin = expander.heredoc(int(target.text[len(HEREDOC) :]))
        return
    if target.text == "/dev/null" and operator == "<":
        command.stdin = command.stdin or Stream("")
    if target.text == "/dev/null" or (operator.endswith("&") and target.text.isdigit()):
        return
    if not operator.startswith("<"):
        command.redirects.append(Redirect(">>" if ">>" in operator else ">", target))
    elif target.stream:
        command.stdin = target.stream
    else:
        secret = reading.locate(target.text, "read").zone == "credentials"
        command.stdin = Stream(None, target.shown, frozenset({"credentials"} if secret else ()), target.text)
        command.redirects.append(Redirect("<", target))


def _heredoc(expander: Expander, node: Node) -> Stream:
    parts = {child.type: child for child in node.children}
    if (body := parts.get("heredoc_body")) is None:
        return SILENT
    quoted = "heredoc_start" in parts and re.search(r"""['"\\]""", source_of(parts["heredoc_start"]))
    word = Word(source_of(body)) if quoted else expander.interpolated(body)
    text = word.as_code("shell")
    return Stream(re.sub(r"(?m)^\t+", "", text) if "<<-" in parts else text, "", word.origins)


class Shell(Protocol):
    """What a program that runs other commands needs of the shell that it is in."""

    reading: Reading
    exported: dict[str, Word]

    def run(self, command: Command) -> Stream:
        """Read a command that is already split into words."""

    def script(self, source: str, stdin: Stream | None = None) -> Stream:
        """Read source in this shell, as `eval` would run it."""

    def child(self, source: str, arguments: list[Word] | None, stdin: Stream | None = None, path: str = "") -> Stream:
        """Read source as a new shell would run it. `path` is the file that it came from."""
