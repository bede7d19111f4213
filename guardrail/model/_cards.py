"""A card says what each operation of a program or service does. This finds the operation that a command spells."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import islice
from typing import Literal, NamedTuple

from .._types import Frozen
from ..reading import name_words

LINE = re.compile(r"(?P<risk>[0-4])(?P<marks>[dapx]*)\s+(?P<usage>.*?)\s*(?<=\s)#\s+(?P<effect>\S.*)")
_WINDOWS_FLAG = re.compile(r"/[A-Za-z?][\w-]*(?:[|=].*)?")
# What a usage has accounted for: a word's place, and how closely. A literal also counts as a glob and a placeholder.
Evidence = frozenset[tuple[int, int, str]]  # The text is a flag, as one word may bundle several.
_PLACEHOLDER, _GLOB, _LITERAL = range(3)
_MOST_SKIPPED, _MOST_WAYS = 8, 32


class Part(NamedTuple):
    """One word of a usage: an operand, or a flag with or without a value."""

    flags: tuple[str, ...]  # A flag's spellings. Empty for an operand.
    values: tuple[str, ...]  # Literals, globs or one <placeholder>. Empty for a flag that takes no value.
    optional: bool

    @classmethod
    def parse(cls, word: str, *, argument: bool = False) -> "Part":
        """A service's `argument` is matched as a flag with a value."""
        optional = word.startswith("[") and word.endswith("]")
        word = word[1:-1] if optional else word
        if not (argument or (word.startswith("-") and word != "-") or _WINDOWS_FLAG.fullmatch(word)):
            return cls((), (word,) if word.startswith("<") else tuple(word.split("|")), optional)
        names, _, values = word.partition("=")
        flags = tuple(f"--{name}" if argument else name for name in names.split("|"))
        optional = optional or (argument and values.startswith("<"))
        return cls(flags, (values,) if values.startswith("<") else tuple(filter(None, values.split("|"))), optional)

    def closeness(self, word: str) -> int | None:
        """None if the word is not one of its values."""
        word = word.lower()
        if any(word == value.lower() for value in self.values):
            return _LITERAL
        if any("*" in value and fnmatchcase(word, value.lower()) for value in self.values):
            return _GLOB
        return _PLACEHOLDER if self.values[0].startswith("<") else None

    def fit(self, value: str | None) -> int | None:
        """How closely a flag with this value fits. None for another value, or for a switch that is turned off."""
        if self.values:
            return self.closeness(value or "")
        return None if value and value.lower() in ("false", "0", "no", "none") else _LITERAL


@dataclass(frozen=True)
class Operation:
    risk: int
    destructive: bool
    needs_approval: bool
    production: bool  # Its risk is at least 3 where the target is named as production.
    parts: tuple[Part, ...]
    effect: str
    line: str = ""  # As its card has it.
    only_exact: bool = False  # With any other word it may do anything, so the card says nothing of it.

    @classmethod
    def parse(cls, line: str, *, service: bool) -> "Operation":
        found = LINE.fullmatch(line)
        assert found  # The card was checked when it was built.
        risk, marks = int(found["risk"]), found["marks"]
        words = enumerate(found["usage"].split())
        parts = tuple(Part.parse(word, argument=service and place > 0) for place, word in words)
        if service:  # Hosts spell a tool's name in their own ways.
            tools = ("*".join("_".join(name_words(piece)) for piece in tool.split("*")) for tool in parts[0].values)
            parts = (parts[0]._replace(values=tuple(tools)), *parts[1:])
        asks = "a" in marks or risk >= 3
        only_exact = "x" in marks or (not asks and "p" not in marks and all(part.optional for part in parts))
        return cls(risk, "d" in marks, asks, "p" in marks, parts, found["effect"], line, only_exact)


class Match(NamedTuple):
    operation: Operation
    exact: bool  # The card accounts for every word of the command.
    words: tuple[str, ...]  # Those that picked the operation.
    dry_run: bool = False


class Card(Frozen):
    """docs/cards.md has the meaning of each field."""

    kind: Literal["program", "suite", "service"]
    name: str
    about: str
    aliases: tuple[str, ...] = ()
    launchers: tuple[str, ...] = ()
    checked: str = ""
    options: str = ""
    dry_run: str = ""
    several: bool = False
    lines: tuple[str, ...]

    @functools.cached_property
    def operations(self) -> tuple[Operation, ...]:
        return tuple(Operation.parse(line, service=self.kind == "service") for line in self.lines)

    @functools.cached_property
    def common(self) -> tuple[Part, ...]:
        """The flags that any of its operations may have."""
        return tuple(Part.parse(word)._replace(optional=True) for word in f"{self.options} {self.dry_run}".split())

    @functools.cached_property
    def _flags(self) -> set[str]:
        return {flag for one in self.operations for part in (*one.parts, *self.common) for flag in part.flags}

    @functools.cached_property
    def _patterns(self) -> list["_Pattern"]:
        # Where `-force` is a flag, it is not `-f -o -r -c -e`.
        bundles = self.kind == "suite" or not any(re.match(r"-[A-Za-z]{4}", flag) for flag in self._flags)
        dry_run = {_key(flag) for word in self.dry_run.split() for flag in Part.parse(word).flags}
        return [_Pattern(operation, self.common, dry_run, bundles=bundles) for operation in self.operations]

    def match(self, words: Sequence[str]) -> Match | None:
        """`words` follow the card's name. The gravest operation counts, unless another explains more of them."""
        lowered = {word.lower() for word in words}
        patterns = [one for one in self._patterns if not one.first or not one.first.isdisjoint(lowered)]
        ways = [way for one in patterns for way in islice(one.ways(words, several=self.several), _MOST_WAYS)]
        ways = [way for way in ways if way.match.exact or not way.match.operation.only_exact]
        best = [way.match for way in ways if not any(way.evidence < other.evidence for other in ways)]
        found = max(best, key=_gravity, default=None)
        if not found:
            return None
        if self.kind == "program" and list(words[-1:]) == ["-h"] and len(found.words) == len(words) - 1:
            return found if "-h" in self._flags else found._replace(dry_run=True)
        if self.several and not found.operation.needs_approval and frozenset.intersection(*(w.left for w in ways)):
            # What no line explains is another operation. Production is still a reason to ask.
            return found._replace(exact=False) if found.operation.production else None
        return found


def _gravity(match: Match) -> tuple[int, bool, bool, bool]:
    return match.operation.risk, match.operation.needs_approval, match.operation.production, match.exact


class _Way(NamedTuple):
    """One way in which a usage fits a command."""

    match: Match
    evidence: Evidence
    left: frozenset[int]  # The places of the words that could name another operation.


class _Operand(NamedTuple):
    place: int
    maybe_a_value: bool  # It follows a flag that the card does not know.


class _Pattern:
    def __init__(self, operation: Operation, common: Sequence[Part], dry_run: set[str], *, bundles: bool) -> None:
        self._operation, self._dry_run, self._bundles = operation, dry_run, bundles
        self._flags = {_key(flag): part for part in (*common, *operation.parts) for flag in part.flags}
        self._common = {_key(flag): part for part in common for flag in part.flags}
        self._needed = [part for part in operation.parts if part.flags and not part.optional]
        self._operands = [part for part in operation.parts if not part.flags]
        first = self._operands[0] if self._operands and not self._operands[0].optional else None
        # One of these words has to be there, which rules most operations out at a glance.
        literal = first and not any(mark in value for value in first.values for mark in "<*")
        self.first = {value.lower() for value in first.values} if first and literal else set()

    def ways(self, words: Sequence[str], *, several: bool) -> Iterator[_Way]:
        flags, operands, exact = self._split(words)
        evidence: set[tuple[int, int, str]] = set()
        for part in self._needed:
            given = [(place, flag, value) for place, flag, value in flags if self._flags[flag] is part]
            ranked = [(rank, place, flag) for place, flag, value in given if (rank := part.fit(value)) is not None]
            if not ranked:
                return
            rank, place, flag = max(ranked)
            evidence |= {(place, level, flag) for level in range(rank + 1)}
        dry_run = any(flag in self._dry_run and self._common[flag].fit(value) is not None for _, flag, value in flags)
        for start in range(max(1, len(operands)) if several else 1):
            for more, end in self._fit(words, self._operands, operands, start):
                picked = tuple(words[place] for place in sorted({at for at, level, _ in evidence | more if level}))
                rest = (*operands[:start], *operands[end:])
                left = frozenset(one.place for one in rest if not one.maybe_a_value and "=" not in words[one.place])
                yield _Way(
                    Match(self._operation, exact and not rest, picked, dry_run), frozenset(evidence | more), left
                )

    def _split(self, words: Sequence[str]) -> tuple[list[tuple[int, str, str | None]], list[_Operand], bool]:
        """The flags that it knows, each with its place and value; the operands; and whether it knew every flag."""
        flags: list[tuple[int, str, str | None]] = []
        operands, exact, after_unknown, ended = [], True, False, False
        remaining = iter(enumerate(words))
        for place, word in remaining:
            name, joined, value = word.partition(":" if word.startswith("/") else "=")
            if ended or not ((word.startswith("-") and word != "-") or _key(name) in self._flags):
                operands.append(_Operand(place, after_unknown))
                after_unknown = False
                continue
            ended, after_unknown = word == "--", False
            for flag, attached in self._unbundled(name, value if joined else None):
                if not operands and self._is_global(flag):
                    if attached is None:
                        next(remaining, None)
                elif part := self._flags.get(flag):
                    needs_value = part.values and attached is None
                    flags.append((place, flag, next(remaining, (0, ""))[1] if needs_value else attached))
                elif not ended:
                    exact, after_unknown = False, attached is None
        return flags, operands, exact

    def _is_global(self, flag: str) -> bool:
        """Before the subcommand, as in `compose -f FILE rm -f`, a flag has the card's meaning and not the line's."""
        common = self._common.get(flag)
        return bool(self.first and common and common.values and not self._flags[flag].values)

    def _unbundled(self, name: str, value: str | None) -> Iterator[tuple[str, str | None]]:
        if len(name) > 3 and _key(name) not in self._flags and name[1] == "-" and _key(name[1:]) in self._flags:
            name = name[1:]  # A program that takes `-destroy` takes `--destroy` too.
        if _key(name) in self._flags or not self._bundles or not re.match(r"-[A-Za-z].", name):
            yield _key(name), value
            return
        for place, letter in enumerate(name[1:], 2):
            if (part := self._flags.get(f"-{letter}")) and part.values:
                yield f"-{letter}", name[place:] + (f"={value}" if value else "") or None
                return
            yield f"-{letter}", None

    def _fit(
        self, words: Sequence[str], parts: Sequence[Part], operands: Sequence[_Operand], start: int
    ) -> Iterator[tuple[set[tuple[int, int, str]], int]]:
        """Each way to lay the parts over the operands from `start` on, and where those that it leaves over begin."""
        if not parts:
            takes_all = self._operands and self._operands[-1].values[0].startswith("<")
            yield set(), len(operands) if takes_all else start
            return
        if parts[0].optional:
            yield from self._fit(words, parts[1:], operands, start)
        for after, operand in enumerate(operands[start : start + _MOST_SKIPPED], start + 1):
            if (rank := parts[0].closeness(words[operand.place])) is not None:
                own = set() if parts[0].optional else {(operand.place, level, "") for level in range(rank + 1)}
                for more, end in self._fit(words, parts[1:], operands, after):
                    yield own | more, end
            if not operand.maybe_a_value:
                break


def _key(flag: str) -> str:
    """Letter case tells only one-letter flags apart."""
    return flag if len(flag) == 2 and flag[0] == "-" else flag.lower()
