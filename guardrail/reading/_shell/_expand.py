"""Expand a word as the shell would, as far as the call itself tells."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from .._reading import Reading
from ._values import Stream, Word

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
    def __init__(self, reading: Reading, substitute: Callable[[Node | str], Stream]) -> None:
        self.variables: dict[str, Word] = {"HOME": Word(reading.locator.home), "TMPDIR": Word("/tmp")}
        self.arguments: list[Word] | None = None
        self._reading = reading
        self._substitute = substitute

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
