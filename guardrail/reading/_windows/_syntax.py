"""PowerShell's grammar, by recursive descent. It never backtracks, so it takes linear time.

The language has two modes: a statement that starts with a value is an expression, and any other is a command with
arguments. tree-sitter's grammar fails on everyday arguments, such as `$env:TEMP/x`, `--format=%h` and `a, b`.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .._reading import Reading


class Node(NamedTuple):
    kind: str
    value: str = ""
    children: Sequence["Node"] = ()
    source: str = ""


class Unparsed(Exception):
    pass


# PowerShell takes typographic quotes and dashes for plain ones.
_PLAIN = str.maketrans("\u2018\u2019\u201a\u201b\u201c\u201d\u201e\u2013\u2014\u2015\r", "''''\"\"\"---\n")
_GAP = r"[^\S\n]++|`\n|<\#(?s:.*?)(?:\#>|\Z)|\#[^\n]*+"
_BLANKS, _LINES, _SEPARATORS = (re.compile(f"(?:{_GAP}{more})*+") for more in ("", r"|\n", "|[\n;]"))
_VARIABLE = re.compile(r"\$(?:\{([^}]++)\}|(\w++(?::\w++)?|[?$^]))")
_NUMBER = re.compile(r"(?i)(?:0x[\da-f]++|\d++(?:\.\d++)?(?:e-?\d++)?|\.\d++)[dlu]?(?:[kmgtp]b)?(?![\w\\]|\.[a-z])")
_VALUE_START = re.compile(rf"""(?i)[$@("'\[{{!,+]|-(?:[-\d$( ]|not\b|join\b|split\b|bnot\b)|{_NUMBER.pattern[4:]}""")
_OPERATOR = re.compile(
    r"(?i)-[ci]?(?:eq|ne|[gl][te]|(?:not)?(?:like|match|contains|in)|replace|split|join|is(?:not)?|as|b?(?:and|x?or)"
    r"|sh[lr]|f)\b|\.\.|(?:\?\?|[-+/%]|\*(?!>))(?!=)|\?(?!\?)|:(?!:)"
)
_UNARY = re.compile(r"(?i)-(?:not|bnot|join|split)\b|\+\+|--|[-+!,]")
_ASSIGNS = re.compile(r"(?:[-+*/%]|\?\?)?=")
_TYPE = re.compile(r"\[([\w.+`]++(?:\[[\w.,\s]*+(?:\[[\w.,\s]*+\][\w.,\s]*+)*+\]|,[\w.,=\s]++)*+)")
_MEMBER = re.compile(r"""(?:\??\.|::)(?=[\w$'"(])""")
_REDIRECT = re.compile(r"[1-6*]?>(?:&[12]|>)?")
_PARAMETER = re.compile(r"-[A-Za-z]\w*+:")
_BARE = re.compile(r"""(?:[^\s;|&(){},'"`$<>]|(?<=@)\{[^\s{}]*+\})++""")
_IN_QUOTES = re.compile(r'[^"`$]++')
_SINGLE_QUOTED = re.compile(r"'((?:[^']|'')*+)'")
_HERE_STRING = re.compile(r"""@(['"])[^\S\n]*+(?=\n)""")
_NAME = re.compile(r"[\w:-]++")
_WORD = re.compile(r"\w++")
_KEY = re.compile(r"[\w.-]++")
_KEYWORD = re.compile(
    r"(?i)(?::\w++\s++)?(?:(if|while|for|foreach|switch|param)(?=\s*+\(|\s++-(?:regex|wild|exact|case|file))"
    r"|(do|try|begin|process|end|clean|data|trap)(?=\s*+[{\[])|(function|filter|class|enum|using)(?=\s++\w)"
    r"|(return|throw|exit|break|continue)(?![\w.-]))"
)
_CLAUSE = re.compile(rf"(?i){_LINES.pattern}(elseif|else|catch|finally)\b(?!-)")
_LOOP_END = re.compile(rf"(?i){_LINES.pattern}(?:while|until)\b")
_PIPE = re.compile(rf"{_LINES.pattern}\|(?!\|)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def parse(reading: Reading, source: str) -> tuple[Node, bool]:
    """The statements up to the first error, and whether they are all of the source."""
    parser = _Parser(reading, source.replace("\r\n", "\n").translate(_PLAIN))
    statements: list[Node] = []
    try:
        parser.statements("", statements)
    except Unparsed:
        return Node("block", "", statements), False
    return Node("block", "", statements), True


class _Parser:
    def __init__(self, reading: Reading, source: str) -> None:
        self._reading, self._source, self._at = reading, source, 0

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._source, self._at):
            self._at = match.end()
        return match

    def _need(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if match := self._match(pattern):
            return match
        raise Unparsed

    def _sees(self, *texts: str) -> bool:
        return self._source.startswith(texts, self._at)

    def _take(self, text: str, after: re.Pattern[str] | None = None) -> bool:
        if after:
            self._match(after)
        found = self._sees(text)
        self._at += len(text) * found
        return found

    def _expect(self, text: str) -> None:
        if not self._take(text, _LINES):
            raise Unparsed

    def _ended(self) -> bool:
        self._match(_BLANKS)
        return self._at >= len(self._source) or self._sees("\n", ";", ")", "}", "|", "&")

    def _node(self, kind: str, value: str, children: Sequence[Node], start: int) -> Node:
        return Node(kind, value, children, self._source[start : min(self._at, start + 200)].strip())

    def statements(self, closer: str, into: list[Node]) -> list[Node]:
        with self._reading.nested():
            while self._match(_SEPARATORS) and self._at < len(self._source):
                if closer and self._take(closer):
                    return into
                into.append(statement := self._statement())
                ends_itself = statement.kind in ("branches", "loop", "foreach", "function", "param", "block", "type")
                if not ends_itself and not self._take("&", _BLANKS) and not self._ended():
                    raise Unparsed
        if closer:
            raise Unparsed
        return into

    def _enclosed(self, opener: str, closer: str, kind: str = "block") -> Node:
        start = self._at
        self._expect(opener)
        return self._node(kind, "", self.statements(closer, []), start)

    def _statement(self) -> Node:
        self._reading.visit()
        if keyword := self._match(_KEYWORD):
            return self._control(keyword[keyword.lastindex or 0].lower())
        parts = [self._pipeline()]
        while self._take("&&", _BLANKS) or self._take("||"):
            self._match(_LINES)
            parts.append(self._pipeline())
        return parts[0] if len(parts) == 1 else Node("chain", "", parts)

    def _control(self, keyword: str) -> Node:
        self._match(_BLANKS)
        match keyword:
            case "function" | "filter":
                name = self._need(_NAME)[0].rpartition(":")[2]
                parameters = [self._parameters()] if self._match(_LINES) and self._sees("(") else []
                body = self._enclosed("{", "}")
                return Node("function", name, [body._replace(children=[*parameters, *body.children])])
            case "param":
                return self._parameters()
            case "foreach":
                self._expect("(")
                self._match(_LINES)
                variable = self._unary()
                self._match(_LINES)
                if self._need(_WORD)[0].lower() != "in":
                    raise Unparsed
                items = Node("block", "", self.statements(")", []))
                return Node("foreach", "", [variable, items, self._enclosed("{", "}")])
            case "while" | "for":
                return Node("loop", "", [self._enclosed("(", ")"), self._enclosed("{", "}")])
            case "do":
                body = self._enclosed("{", "}")
                self._need(_LOOP_END)
                return Node("loop", "", [body, self._enclosed("(", ")")])
            case "switch":
                return self._switch()
            case "class" | "enum":
                return self._class()
            case "using":
                self._command()
                return Node("block")
            case "return" | "throw" | "exit" | "break" | "continue":
                if self._ended():
                    return Node("block")
                value = Node("text", self._need(_WORD)[0]) if keyword in ("break", "continue") else self._pipeline()
                return value if keyword == "return" else Node("assign", "=", [Node("variable", "null"), value])
            case "begin" | "process" | "end" | "clean" | "data":
                return self._enclosed("{", "}")
        parts, clause = [], keyword
        while clause:
            if clause in ("if", "elseif"):
                parts.append(self._enclosed("(", ")", "condition"))
            while self._match(_LINES) and self._sees("[", ","):  # The errors that it catches.
                self._take(",") or self._type()
            parts.append(self._enclosed("{", "}"))
            clause = following[1].lower() if (following := self._match(_CLAUSE)) else ""
        return Node("branches", "", parts)

    def _parameters(self) -> Node:
        self._expect("(")
        parameters = []
        while not self._take(")", _LINES):
            types = ""
            while self._match(_LINES) and self._sees("["):
                types += self._type().value.lower()
            name = self._need(_VARIABLE)
            default = [self._expression(commas=False)] if self._take("=", _LINES) else []
            parameters.append(Node("switch" if "switch" in types else "named", name[1] or name[2], default))
            self._take(",", _LINES)
        return Node("param", "", parameters)

    def _switch(self) -> Node:
        parts = []
        while self._match(_LINES) and not self._sees("{"):
            parts.append(Node("condition", "", [self._argument()]))
        self._expect("{")
        while not self._take("}", _SEPARATORS):
            parts += [Node("condition", "", [self._argument()]), self._enclosed("{", "}")]
        return Node("branches", "", parts)

    def _class(self) -> Node:
        """Only the bodies of its methods, and the values of its properties, can do anything."""
        while not self._take("{", _LINES):
            self._take(",") or self._need(_BARE)
        parts = []
        while not self._take("}", _SEPARATORS):
            if self._sees("("):
                parts.append(self._parameters())
            elif self._sees("["):
                self._type()
            elif self._take("="):
                parts.append(Node("condition", "", [self._expression()]))
            elif not self._match(_NAME) and not self._match(_VARIABLE):
                parts.append(self._enclosed("{", "}"))
        return Node("branches", "", parts)

    def _pipeline(self) -> Node:
        if _VALUE_START.match(self._source, self._at):
            first = self._expression()
            if self._match(_BLANKS) and (operator := self._match(_ASSIGNS)):
                self._match(_LINES)
                with self._reading.nested():
                    return Node("assign", operator[0], [first, self._statement()])
            if first.kind in ("type", "param"):  # An attribute, as in `[CmdletBinding()] param(...)`.
                return first
            parts = [first]
            while self._match(_BLANKS) and (redirect := self._redirect()):
                parts.append(redirect)
            stages = [Node("value", "", parts, first.source)]
        else:
            stages = [self._command()]
        while self._match(_PIPE):
            self._match(_LINES)
            stages.append(self._command())
        return Node("pipeline", "", stages)

    def _redirect(self) -> Node | None:
        if not (operator := self._match(_REDIRECT)):
            return None
        self._match(_BLANKS)
        target = Node("variable", "null") if "&" in operator[0] else self._argument()
        return Node("redirect", ">>" if ">>" in operator[0] else ">", [target])

    def _command(self) -> Node:
        start = self._at
        operator = self._source[start] if self._sees("&", ". ", ".$", ".{", ".(", ".'", '."') else ""
        self._at += len(operator)
        self._match(_BLANKS)
        parts = [self._argument()]
        while not self._ended():
            self._reading.spend(20)
            if self._take("--% "):  # The rest of the line goes to the program as it is.
                rest = self._need(re.compile(r"[^\n|]*+"))[0]
                parts += [Node("text", word.strip('"')) for word in re.findall(r'"[^"]*+"|\S++', rest)]
            elif redirect := self._redirect():
                parts.append(redirect)
            elif named := self._match(_PARAMETER):
                self._match(_BLANKS)
                parts.append(Node("named", named[0], [self._arguments()]))
            else:
                parts.append(self._arguments())
        return self._node("command", operator, parts, start)

    def _arguments(self) -> Node:
        items = [self._argument()]
        while self._take(",", _BLANKS):
            self._match(_LINES)
            items.append(self._argument())
        return items[0] if len(items) == 1 else Node("list", "", items)

    def _argument(self) -> Node:
        if self._sees("(", "{", "@(", "@{") or _HERE_STRING.match(self._source, self._at):
            return self._postfix(self._primary())
        if self._sees("@") and (splat := re.compile(r"@(\w++)(?![^\s;|)}])").match(self._source, self._at)):
            self._at = splat.end()
            return Node("splat", splat[1])
        parts = []
        if self._sees("'", '"', "$(") or _VARIABLE.match(self._source, self._at):
            quoted = self._sees("'", '"')
            parts.append(self._postfix(self._primary()))
            if quoted:  # What follows a leading string is another argument.
                return parts[0]
        while True:
            if bare := self._match(_BARE):
                parts.append(Node("bare", bare[0]))
            elif self._sees("'", '"'):
                parts.append(self._primary())
            elif self._sees("$", "`") and not self._sees("`\n"):
                parts.append(self._expansion())
            elif not parts:
                raise Unparsed
            else:
                return parts[0] if len(parts) == 1 else Node("string", "", parts)

    def _expansion(self) -> Node:
        """At a `$` or a backtick, in a string or an argument."""
        if self._sees("$("):
            return self._enclosed("$(", ")")
        if variable := self._match(_VARIABLE):
            return Node("variable", variable[1] or variable[2], source=variable[0])
        if self._take("$"):
            return Node("text", "$")
        self._at += 2
        letter = self._source[self._at - 1 : self._at]
        return Node("text", _ESCAPES.get(letter, letter))

    def _string(self, end: int | None = None) -> Node:
        """Up to the closing quote, or to the end of a here-string."""
        parts = []
        while end is None or self._at < end:
            if text := _IN_QUOTES.match(self._source, self._at, len(self._source) if end is None else end):
                self._at = text.end()
                parts.append(Node("text", text[0]))
            elif self._take('"'):
                if end is None and not self._take('"'):
                    break
                parts.append(Node("text", '"'))
            elif self._at >= len(self._source):
                raise Unparsed
            else:
                parts.append(self._expansion())
        return Node("string", "", parts)

    def _expression(self, *, commas: bool = True) -> Node:
        """Operands with their operators between them. No precedence is kept: a mix of operators has no known value."""
        start, parts = self._at, [self._unary()]
        while self._match(_BLANKS):
            operator = "," if commas and self._take(",") else match[0] if (match := self._match(_OPERATOR)) else ""
            if not operator:
                break
            parts += [Node("operator", operator.lower()), self._unary()]
        return parts[0] if len(parts) == 1 else self._node("operation", "", parts, start)

    def _unary(self) -> Node:
        self._match(_LINES)
        start = self._at
        with self._reading.nested():
            if operator := self._match(_UNARY):
                return self._node("list" if operator[0] == "," else "unary", "", [self._unary()], start)
            if not self._sees("["):
                operand = self._postfix(self._primary())
                changed = self._take("++") or self._take("--")
                return Node("assign", "++", [operand, Node("text", "1")]) if changed else operand
            cast = self._type()
            if self._match(_BLANKS) and (self._sees(*"$@(\"'[{") or _NUMBER.match(self._source, self._at)):
                return self._node("cast", cast.value, [self._unary()], start)
            return self._postfix(cast)

    def _type(self) -> Node:
        name = self._need(_TYPE)[1]
        if self._take("("):  # An attribute's arguments are constants.
            while not self._take(")", _LINES):
                self._take(",") or self._take("=") or self._match(_WORD) or self._expression(commas=False)
        self._expect("]")
        return Node("type", name, source=f"[{name}]")

    def _primary(self) -> Node:
        if here := self._match(_HERE_STRING):
            if (end := self._source.find(f"\n{here[1]}@", self._at)) < 0:
                raise Unparsed
            self._at += 1
            node = Node("text", self._source[self._at : end]) if here[1] == "'" else self._string(end)
            self._at = max(self._at, end + 3)
            return node
        if self._sees("'"):
            return Node("text", self._need(_SINGLE_QUOTED)[1].replace("''", "'"))
        if self._take('"'):
            return self._string()
        if self._sees("$"):
            return self._expansion()
        if self._sees("("):
            return self._enclosed("(", ")")
        if self._sees("@("):
            return self._enclosed("@(", ")", "list")
        if self._sees("{"):
            return self._enclosed("{", "}", "script")
        if not self._take("@{"):
            return Node("text", self._need(_NUMBER)[0])
        start, entries = self._at - 2, []
        with self._reading.nested():
            while not self._take("}", _SEPARATORS):
                entries.append(Node("text", key[0]) if (key := self._match(_KEY)) else self._unary())
                self._expect("=")
                self._match(_LINES)
                entries.append(self._statement())
        return self._node("table", "", entries, start)

    def _postfix(self, base: Node) -> Node:
        parts = [base]
        while True:
            if self._take("["):
                parts.append(Node("index", "", [self._expression()]))
                self._expect("]")
            elif self._match(_MEMBER):
                with self._reading.nested():
                    name = [Node("text", word[0]) if (word := self._match(_WORD)) else self._primary()]
                    if self._sees("{"):
                        parts.append(Node("call", "", [*name, self._primary()]))
                    elif self._take("("):
                        while not self._take(")", _LINES):
                            name.append(self._expression(commas=False))
                            self._take(",", _LINES)
                        parts.append(Node("call", "", name))
                    else:
                        parts.append(Node("member", "", name))
            else:
                return base if len(parts) == 1 else Node("access", "", parts)
