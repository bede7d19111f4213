"""What is known, without running anything, about a word, a stream and a command line."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

Origin = Literal["download", "decoded", "credentials"]

# A substitution whose output is unknown keeps its command between these, for the model to read.
_OPEN, _CLOSE = "$\u27e8", "\u27e9"
_OUTPUT = re.compile("\\$\u27e8[^\u27e8\u27e9]*\u27e9")
_VARIABLE = re.compile(r"\$\{(\w+)[^{}]*\}|\$(\w+)")
_LABEL_LENGTH = 200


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
