"""Read a makefile into variables and rules, as GNU Make does before it runs anything.

Make expands a line before it parses it, so a rule or a whole block may come out of a variable. No grammar can follow
that, and this reads line by line instead.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ._run import UNKNOWN, Run, unknown

_BUILT_IN = {
    **{"CC": "cc", "CXX": "g++", "CPP": "cc -E", "AR": "ar", "AS": "as", "LD": "ld", "FC": "f77", "RM": "rm -f"},
    **{"LEX": "lex", "YACC": "yacc", "MAKE": "make", "MAKEINFO": "makeinfo", "SHELL": "/bin/sh", "OS": ""},
    **{"COMPILE.c": "cc -c", "COMPILE.cc": "g++ -c", "LINK.c": "cc", "LINK.cc": "g++", "LINK.o": "cc"},
}
# Left unset on purpose, for the caller to fill.
_OPTIONAL = re.compile(
    r"(?i).*(?:flags?|opts?|options|args|libs|extra)|DESTDIR|EXE(?:EXT)?|CROSS\w*|Q|V|AT|QUIET\w*|\S*+\s(?s:.*+)"
)
_ASSIGNMENT = re.compile(r"((?:(?:export|override|private)\s+)*+)([^\s=]+?)\s*+(:{1,3}=|[?+!]?=)\s*(.*)", re.DOTALL)
_DEFINE = re.compile(r"(?:(?:export|override)\s+)*+define\s+([^\s=:+?]+)\s*(\S*)")
_CONDITION = re.compile(r"(else\s+)?if(n?)(eq|def)\b\s*(.*)")
_LOGICAL_LINE = re.compile(r"(?:[^\\\n]|\\.?)*+", re.DOTALL)
_COMMENT = re.compile(r"(?<!\\)#.*", re.DOTALL)
_MARKS = re.compile(r"[(){},:;=]")
_TEXT_FUNCTIONS = (
    "subst patsubst strip findstring filter filter-out sort word words wordlist firstword lastword dir notdir suffix "
    "basename addsuffix addprefix join wildcard abspath realpath shell eval value origin flavor info warning error file"
).split()


@dataclass(eq=False)
class Rule:
    file: str
    needs: list[str]
    pattern: str = ""  # Of a static pattern rule.
    recipe: list[str] = field(default_factory=list)


@dataclass
class _Conditional:
    reads: bool = False  # The branch may be taken, so its rules count.
    assigns: bool = False
    settled: bool = False  # An earlier branch is certainly taken.
    doubts: int = 0


class Makefile:
    """Where a condition depends on the environment, all its rules count, and the variables of one branch: `choice`."""

    def __init__(self, run: Run, folder: str, given: dict[str, str], choice: int) -> None:
        self.run, self.folder, self.given, self.choice = run, folder, given, choice
        self.choices = 1
        self.variables = _BUILT_IN | {"CURDIR": folder, "MAKEFILE_LIST": ""}
        self.scope: dict[str, str] = {}  # Automatic variables, and those of a target, a call or a loop.
        self.exported = set(given)
        self.rules: dict[str, list[Rule]] = {}
        self.of_target: dict[str, list[str]] = {}
        self.search = [folder]
        self.assigned: set[str] = set()
        self._expanding: list[str] = []
        self._file = ""

    def include(self, file: str) -> None:
        # The values in a file of credentials must not reach a step.
        if self.run.reading.locate(file, "mention").zone == "credentials":
            return
        outer, self._file = self._file, file
        self.variables["MAKEFILE_LIST"] += f" {file}"
        self._read(self.run.text(file))
        self._file = outer

    def _read(self, source: str) -> None:
        lines = logical_lines(source)
        stack = [_Conditional(reads=True, assigns=True)]
        rules: list[Rule] | None = None
        for raw in lines:
            if rules is not None and raw.startswith(self.variables.get(".RECIPEPREFIX", "")[:1] or "\t"):
                for rule in rules if stack[-1].reads else ():
                    rule.recipe.append(raw[1:])
                continue
            line = _COMMENT.sub("", " ".join(part.strip() for part in raw.split("\\\n"))).replace(r"\#", "#").strip()
            if not line or self._conditional(line, stack):
                continue
            if define := _DEFINE.match(line):
                body = "\n".join(_defined(lines))
                if stack[-1].assigns:
                    self._assign(self.expand(define[1]), define[2] or "=", body, self.variables)
            elif stack[-1].reads:
                rules = self._statement(line, raw, assigns=stack[-1].assigns)

    def _conditional(self, line: str, stack: list[_Conditional]) -> bool:
        test, word = _CONDITION.match(line), line.split()[0]
        if test and not test[1]:
            stack.append(_Conditional())
        elif word not in ("else", "endif") or len(stack) == 1:
            return False
        if word == "endif":
            stack.pop()
            return True
        outer, own = stack[-2:]
        holds = False if own.settled or not outer.reads else self._holds(*test.groups()[1:]) if test else True
        own.reads = holds is not False
        chosen = own.doubts == self.choice if holds is None else own.doubts <= self.choice
        own.assigns = outer.assigns and own.reads and chosen
        own.settled |= holds is True
        own.doubts += holds is None
        self.choices = max(self.choices, own.doubts + 1)
        return True

    def _holds(self, negated: str, kind: str, text: str) -> bool | None:
        if kind == "def":
            value = self._raw(self.expand(text).strip())
            return None if value is None else bool(value) != bool(negated)
        sides = _split(text[1:-1], ",", 1) if text.startswith("(") else re.findall(r"""["']([^"']*)["']""", text)
        values = [self.expand(side).strip() for side in sides]
        if len(values) != 2 or UNKNOWN in "".join(values):
            return None
        return (values[0] == values[1]) != bool(negated)

    def _statement(self, line: str, raw: str, *, assigns: bool) -> list[Rule] | None:
        """Return the rules to which a recipe that follows belongs."""
        word, rest = (*line.split(None, 1), "")[:2]
        head, *tail = _split(line, ":", 1)
        if (match := _ASSIGNMENT.fullmatch(line)) and (not tail or len(head) >= match.start(3)):
            if assigns:
                self.assign(line, self.variables)
        elif word in ("include", "-include", "sinclude"):
            for name in self.expand(rest).split():
                paths = (self.run.glob(name, one) if "*" in name else [self.run.path(name, one)] for one in self.search)
                for file in (path for found in paths for path in found if path and self.run.reading.has(path)):
                    # Lists of headers that the compiler wrote are long, and hold no command.
                    if not file.endswith((".d", ".Po", ".Plo")):
                        self.run.task(
                            f"include {posixpath.basename(file)}",
                            file,
                            partial(self.include, file),
                            variant=self.choice,
                        )
        elif word == "export":
            self.exported.update(self.expand(rest).split() or ["*"])
        elif tail:
            return self._rule(head, tail[0].lstrip(":"), raw)
        elif word not in ("unexport", "vpath", "undefine") and (made := self.expand(line).strip()):
            if ":" in made and made != line:
                with self.run.reading.nested():
                    return self._statement(made, made, assigns=assigns)
            if not made.startswith(UNKNOWN):
                self.run.unparsed(self._file, "a line of the makefile does not parse")
        return None

    def _rule(self, head: str, tail: str, raw: str) -> list[Rule]:
        targets = [posixpath.normpath(name) for name in self.expand(head).rstrip("&").split()]
        needs, *recipe = _split(tail, ";", 1)
        if _ASSIGNMENT.fullmatch(needs.strip()):
            for target in targets:
                self.of_target.setdefault(target, []).append(tail.strip())
            return []
        pattern, _, needs = self.expand(self.expand(needs)).rpartition(":")
        rule = Rule(
            self._file, needs.replace("|", " ").split(), pattern.strip(), _split(raw, ";", 1)[1:] if recipe else []
        )
        for target in targets:
            if suffixes := re.fullmatch(r"(\.[a-z]+)(\.[a-z]+)", target) if not rule.needs else None:
                target = f"%{suffixes[2]}"
            self.rules.setdefault(target, []).append(rule)
            if not self.variables.get(".DEFAULT_GOAL") and "%" not in target and not re.match(r"\.[^/]*$", target):
                self.variables[".DEFAULT_GOAL"] = target
        return [rule]

    def assign(self, line: str, into: dict[str, str]) -> None:
        if match := _ASSIGNMENT.fullmatch(line):
            name = self.expand(match[2])
            if "export" in match[1]:
                self.exported.add(name)
            self._assign(name, match[3], match[4], into)
            if "override" in match[1] and name in self.given:
                self.given[name] = (self.given[name] + " " if match[3] == "+=" else "") + match[4]

    def _assign(self, name: str, operator: str, text: str, into: dict[str, str]) -> None:
        if operator == "?=" and self._raw(name) is not None:
            return
        if operator == "+=":
            text = f"{self._raw(name) or ''} {text}".strip()
        elif operator == "!=":
            text = self.run.printed(self.expand(text), self.folder)
        elif ":" in operator:
            text = self.expand(text).replace("$", "$$")
        into[name] = self.run.value(name, text)
        self.assigned.add(name)

    def _raw(self, name: str) -> str | None:
        if name in self.given or name in self.scope:
            return self.given.get(name, self.scope.get(name))
        outside = None if name in self.assigned else self.run.environment(name)
        return self.variables.get(name) if outside is None else outside

    def variable(self, name: str) -> str:
        text = self._raw(name)
        if text is None and len(name) == 2 and name[0] in "@<*^" and name[1] in "DF":
            return self._text_function("dir" if name[1] == "D" else "notdir", [self.variable(name[0])]).rstrip("/")
        if text is None or name in self._expanding:
            return "" if name.isdigit() or _OPTIONAL.fullmatch(name) else unknown(name)
        self._expanding.append(name)
        text = self.expand(text)
        self._expanding.pop()
        return self.run.value(name, text)

    def expand(self, text: str) -> str:
        self.run.reading.spend(len(text) + 1)
        parts, done = [], 0
        while 0 <= (start := text.find("$", done)) < len(text) - 1:
            parts.append(text[done:start])
            mark, done = text[start + 1], start + 2
            if mark in "({":
                end = _closing(text, start + 1)
                with self.run.reading.nested():
                    parts.append(self._reference(text[done:end]))
                done = end + 1
            else:
                parts.append("$" if mark == "$" else self.variable(mark) if self._raw(mark) else "")
            self.run.reading.spend(len(parts[-1]))
        return "".join(parts) + text[done:]

    def within(self, scope: dict[str, str], text: str) -> str:
        outer, self.scope = self.scope, self.scope | scope
        self.run.reading.spend(len(self.scope))
        text = self.expand(text)
        self.scope = outer
        return text

    def _reference(self, text: str) -> str:
        function, rest = (*text.split(None, 1), "", "")[:2]
        match function, _split(rest, ","):
            case _ if not rest:
                pass
            case "if", [condition, then, *otherwise]:
                value, other = self.expand(condition).strip(), ",".join(otherwise)
                if UNKNOWN in value:  # The first reading takes it as unset, which is the likelier.
                    self.choices = max(self.choices, 2)
                    return self.expand(then if self.choice else other)
                return self.expand(then if value else other)
            case "or" | "and", options:
                for option in options:
                    if bool(value := self.expand(option).strip()) == (function == "or"):
                        break
                return value
            case "foreach", [name, items, *body]:
                each = self.expand(items).split()
                return " ".join(self.within({name.strip(): item}, ",".join(body)) for item in each)
            case "call", [name, *arguments]:
                values = (self.expand(argument).replace("$", "$$") for argument in arguments)
                scope = {key: "" for key in self.scope if key.isdigit()} | {str(n): v for n, v in enumerate(values, 1)}
                if (name := self.expand(name).strip()) in self._expanding:
                    return ""
                self._expanding.append(name)
                value = self.within(scope, self._raw(name) or "")
                self._expanding.pop()
                return value
            case "shell" | "eval", _:
                return self._text_function(function, [self.expand(rest)])
            case _, arguments if function in _TEXT_FUNCTIONS:
                return self._text_function(function, [self.expand(argument) for argument in arguments])
        name, colon, change = self.expand(text).partition(":")
        old, equals, new = change.partition("=")
        if colon and equals:
            prefix = "" if "%" in old else "%"
            return self._text_function("patsubst", [prefix + old, prefix + new, self.variable(name)])
        return self.variable(name)

    def _text_function(self, function: str, arguments: list[str]) -> str:
        first, words = arguments[0], arguments[-1].split()
        self.run.reading.spend(len(first) * len(words) // 8)
        match function, arguments:
            case "shell", _:
                return self.run.printed(first, self.folder)
            case "eval", _:
                self._read(first)
                return ""
            case "info" | "warning" | "error", _:
                return ""
            case "subst", [old, new, *rest]:
                self.run.reading.spend(len(new) * ",".join(rest).count(old))
                return ",".join(rest).replace(old, new) if old else ",".join(rest)
            case "patsubst", [pattern, new, _]:
                self.run.reading.spend(len(new) * len(words))
                stems = ((word, stem_of(pattern.strip(), word)) for word in words)
                words = [word if stem is None else new.strip().replace("%", stem, 1) for word, stem in stems]
            case "findstring" | "filter", [_, text] if UNKNOWN in first + text:
                return unknown("OUTPUT")
            case "findstring", [_, text]:
                return first if first in text else ""
            case "filter" | "filter-out", _:
                wanted = function == "filter"
                words = [w for w in words if any(stem_of(one, w) is not None for one in first.split()) == wanted]
            case "sort", _:
                words = sorted(set(words))
            case "firstword" | "lastword", _:
                words = words[:1] if function == "firstword" else words[-1:]
            case "word" | "wordlist", [*ends, _] if ends and all(
                re.fullmatch(r"\s*[0-9]{1,9}\s*", end) for end in ends
            ):
                words = words[int(first) - 1 : int(ends[-1])]
            case "words", _ if UNKNOWN not in first:
                return str(len(words))
            case "dir", _:
                words = [(posixpath.dirname(word) or ".") + "/" for word in words]
            case "notdir", _:
                words = [posixpath.basename(word) for word in words]
            case "basename" | "suffix", _:
                words = [posixpath.splitext(word)[function == "suffix"] for word in words]
            case "addprefix" | "addsuffix", _:
                words = [first.strip() + word if function == "addprefix" else word + first.strip() for word in words]
            case "abspath" | "realpath", _:
                words = [self.run.path(word, self.folder) or word for word in words]
            case "wildcard", _:
                found = (
                    path for word in words for path in ([word] if UNKNOWN in word else self.run.glob(word, self.folder))
                )
                words = [path.removeprefix(self.folder + "/") for path in found]
            case "value", _:
                return self._raw(first.strip()) or ""
            case _ if function != "strip":
                return unknown("OUTPUT")
        return " ".join(words)


def stem_of(pattern: str, name: str) -> str | None:
    before, percent, after = pattern.partition("%")
    if not percent:
        return "" if pattern == name else None
    fits = len(name) >= len(before) + len(after) and name.startswith(before) and name.endswith(after)
    return name[len(before) : len(name) - len(after)] if fits else None


def logical_lines(text: str) -> Iterator[str]:
    return (match[0] for match in _LOGICAL_LINE.finditer(text) if match[0].strip())


def _defined(lines: Iterator[str]) -> Iterator[str]:
    depth = 1
    for line in lines:
        depth += bool(_DEFINE.match(line.strip())) - (line.split()[0] == "endef")
        if not depth:
            return
        yield line


def _closing(text: str, start: int) -> int:
    opening, depth = text[start], 0
    for mark in _MARKS.finditer(text, start):
        depth += (mark[0] == opening) - (mark[0] == (")" if opening == "(" else "}"))
        if not depth:
            return mark.start()
    return len(text)


def _split(text: str, separator: str, most: int = -1) -> list[str]:
    """Split outside brackets."""
    parts: list[str] = []
    depth = done = 0
    for mark in _MARKS.finditer(text):
        depth = max(0, depth + (mark[0] in "({") - (mark[0] in ")}"))
        if mark[0] == separator and not depth and len(parts) != most:
            parts.append(text[done : mark.start()])
            done = mark.end()
    return [*parts, text[done:]]
