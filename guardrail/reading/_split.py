"""Split source into statements, for the languages that have no parser here."""

import re
from collections.abc import Iterator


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
