"""Code in a language with no parser here: it is split into statements, which go to the model as they are."""

import re
from collections.abc import Iterator

from .._types import DATA
from ._reading import Reading


class Unbalanced(ValueError):
    pass


class Splitter:
    def __init__(self, *, strings: str, comments: str, separators: str, opening: str = "", closing: str = "") -> None:
        brackets = rf"|(?P<open>[{re.escape(opening)}])|(?P<close>[{re.escape(closing)}])" if opening else ""
        self._token = re.compile(
            rf"(?P<string>{strings})|(?P<comment>{comments})|(?P<end>{separators}){brackets}|(?P<stray>[\"])", re.DOTALL
        )

    def __call__(self, source: str) -> Iterator[str]:
        """Yield statements without their comments. Separators inside strings and brackets do not count."""
        pieces: list[str] = []
        depth = done = 0
        for token in self._token.finditer(source):
            pieces.append(source[done : token.start()])
            done = token.end()
            if token.lastgroup == "stray":
                raise Unbalanced("a quotation mark is never closed")
            depth = max(0, depth + (token.lastgroup == "open") - (token.lastgroup == "close"))
            if token.lastgroup == "end" and not depth:
                if statement := "".join(pieces).strip():
                    yield statement
                pieces = []
            else:
                pieces.append(" " if token.lastgroup == "comment" else token[0])
        if statement := ("".join(pieces) + source[done:]).strip():
            yield statement


QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`(?:[^`\\]|\\.)*+`"""

# JavaScript and its relatives. A line that starts with a dot goes on from the one before.
split_script = Splitter(
    strings=QUOTED,
    comments=r"(?<![:\\])//[^\n]*|/\*.*?(?:\*/|\Z)",
    separators=r";|\n(?![ \t]*\.)",
    opening="([",
    closing=")]",
)


STRING = re.compile(QUOTED, re.DOTALL)
_SPAWN = re.compile(rf"\b(?:execSync|exec|system|shell_exec|popen)\s*\(?\s*({QUOTED})", re.DOTALL)
_QUERY = re.compile(rf"\b(?:query|execute|raw|\$executeRawUnsafe)\s*\(\s*({QUOTED})", re.DOTALL)
_PRINT = re.compile(rf"\b(console\.\w+\(|puts |print[ (]|echo )\s*({QUOTED})", re.DOTALL)
_SQL_START = re.compile(r"(?i)\s*(?:select|insert|update|delete|drop|truncate|alter|create|grant|with)\s")
_DECODED_EVAL = re.compile(r"\beval\b.{0,40}(?:atob|base64|decode)", re.IGNORECASE)


def read_code(reading: Reading, source: str) -> None:
    try:
        statements = list(split_script(source))
    except Unbalanced:
        statements = source.splitlines()  # A regular expression may hold a lone quote.
    for statement in statements:
        reading.visit()
        statement = _PRINT.sub(lambda m: m[0] if re.search(r"[$#]\{|^`", m[2]) else m[1] + DATA, statement)
        if not any(character.isalpha() for character in statement):
            continue
        if _DECODED_EVAL.search(statement):
            reading.unreadable("code", statement, "it runs decoded text")
        for spawn in _SPAWN.finditer(statement):
            reading.code("shell", spawn[1][1:-1])
        for query in _QUERY.finditer(statement):
            if _SQL_START.match(query[1][1:]) and "${" not in query[1]:
                reading.code("sql", query[1][1:-1])
        paths = reading.sensitive(text[1:-1] for text in STRING.findall(statement) if " " not in text)
        reading.add("code", " ".join(statement.split()), paths=paths)
