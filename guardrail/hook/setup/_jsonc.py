"""JSON with comments and trailing commas, edited so that every other byte stays as it was."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Place = tuple[str | int, ...]  # The keys and indexes that lead to a value.
_GAP = re.compile(r"(?:[ \t\r\n]+|//[^\r\n]*|/\*.*?\*/)*", re.DOTALL)
_SCALAR = re.compile(r'"(?:[^"\\]|\\.)*"|[\w+.-]+')
_DEEPEST = 100


@dataclass
class _Node:
    lead: int  # Where its key starts, if it has one.
    start: int
    end: int = 0
    comma: int | None = None  # The one after it.
    value: Any = None
    members: dict[str | int, "_Node"] = field(default_factory=dict)


class Document:
    """Raises `json.JSONDecodeError` for text that it cannot read."""

    def __init__(self, text: str) -> None:
        self._load(text)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        first = next(iter(self._root.members.values()), None)
        self._on_one_line = bool(first) and "\n" not in text[self._root.start : self._root.end]
        self._unit = self._indent(first.lead) if first and self._begins_a_line(first) else "  "

    @property
    def value(self) -> Any:
        return self._root.value

    def add(self, place: Place, value: object, key: str | None = None) -> None:
        """As the last member of an array or, with a key, of an object."""
        parent, text = self._at(place), self.text
        last = next(reversed(parent.members.values()), None)
        inline = not self._begins_a_line(last) if last else self._on_one_line
        outer = self._indent(parent.lead)
        indent = self._indent(last.lead) if last and not inline else outer + self._unit
        member = ("" if key is None else f"{json.dumps(key)}: ") + self._written(value, None if inline else indent)
        member += "," if last and last.comma else ""
        if inline:
            at = (last.comma + 1 if last.comma else last.end) if last else parent.start + 1
            member = " " * bool(last) + member
        else:
            at = len(text[: parent.end - 1].rstrip(" \t\r\n"))  # After any comment on the last member.
            if "\n" in (rest := text[at : parent.end - 1]):
                at += len(rest) - len(rest.lstrip(" \t"))
            elif not last:
                member += self._newline + outer
            member = self._newline + indent + member
        text = text[:at] + member + text[at:]
        self._load(f"{text[: last.end]},{text[last.end :]}" if last and not last.comma else text)

    def replace(self, place: Place, value: object) -> None:
        if (node := self._at(place)).value != value:
            indent = self._indent(node.lead) if "\n" in self.text[node.start : node.end] else None
            self._load(self.text[: node.start] + self._written(value, indent) + self.text[node.end :])

    def remove(self, place: Place) -> None:
        parent, node, text = self._at(place[:-1]), self._at(place), self.text
        members = list(parent.members.values())
        start, after = len(text[: node.lead].rstrip(" \t\r\n")), text[node.end :]
        if node.comma:
            after = text[node.end : node.comma] + text[node.comma + 1 :]
        if self._begins_a_line(node):
            if re.match(r"[ \t]*[\r\n]", after) or not self._has_comment(parent):
                start += len(gap := text[start : node.lead]) - len(gap.lstrip(" \t"))
            else:  # What follows it must not join a comment on the line above.
                start = node.lead
        elif node is members[0]:
            start, after = node.lead, after.lstrip(" ")
        before, close = text[:start], len(after) - (len(text) - parent.end) - 1
        if len(members) == 1 and not (before[parent.start + 1 :] + after[:close]).strip():
            before, after = before[: parent.start + 1], after[close:]
        elif len(members) > 1 and not node.comma and (comma := members[-2].comma):
            before = before[:comma] + before[comma + 1 :]
        self._load(before + after)

    def is_bare(self, place: Place) -> bool:
        """Whether an array or object holds nothing, not even a comment."""
        node = self._at(place)
        return not self.text[node.start + 1 : node.end - 1].strip()

    def _has_comment(self, parent: _Node) -> bool:
        edges = [parent.start, *(at for one in parent.members.values() for at in (one.lead, one.end)), parent.end]
        return any("/" in self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    def _at(self, place: Place) -> _Node:
        node = self._root
        for step in place:
            node = node.members[step]
        return node

    def _line_before(self, position: int) -> str:
        return self.text[self.text.rfind("\n", 0, position) + 1 : position]

    def _indent(self, position: int) -> str:
        return (line := self._line_before(position))[: len(line) - len(line.lstrip(" \t"))]

    def _begins_a_line(self, node: _Node) -> bool:
        return not self._line_before(node.lead).strip()

    def _written(self, value: object, indent: str | None) -> str:
        text = json.dumps(value, indent=None if indent is None else self._unit, ensure_ascii=False)
        return text.replace("\n", f"{self._newline}{indent}")

    def _load(self, text: str) -> None:
        self.text = text
        self.liberties = {"a byte order mark"} if text.startswith("\ufeff") else set[str]()  # What plain JSON lacks.
        start = self._skip(len(self.liberties))
        self._root = self._node(start, start, 0)
        if (end := self._skip(self._root.end)) < len(text):
            raise json.JSONDecodeError("text after the end", text, end)

    def _skip(self, position: int) -> int:
        gap = _GAP.match(self.text, position)
        assert gap
        if "/" in gap[0]:
            self.liberties.add("a comment")
        return gap.end()

    def _node(self, lead: int, start: int, depth: int) -> _Node:
        node, opening = _Node(lead, start), self.text[start : start + 1]
        if depth > _DEEPEST:
            raise json.JSONDecodeError(f"over {_DEEPEST} levels deep", self.text, start)
        if opening in ("{", "["):
            for key, member in self._members(node, "}" if opening == "{" else "]", depth):
                if key in node.members:  # Hosts differ on which one counts.
                    raise json.JSONDecodeError(f"{json.dumps(key)} is given twice", self.text, member.lead)
                node.members[key] = member
            values = {key: member.value for key, member in node.members.items()}
            node.value = values if opening == "{" else list(values.values())
            return node
        found = _SCALAR.match(self.text, start)
        try:
            node.value, node.end = json.loads(found[0] if found else ""), found.end() if found else start
        except ValueError:
            raise json.JSONDecodeError("expected a value, with any text in straight quotes", self.text, start) from None
        return node

    def _members(self, parent: _Node, closing: str, depth: int) -> Iterator[tuple[str | int, _Node]]:
        text, at, member = self.text, self._skip(parent.start + 1), None
        while not text.startswith(closing, at):
            if member and not member.comma:
                raise json.JSONDecodeError(f"expected a comma or {closing}", text, at)
            key, start = len(parent.members), at
            if closing == "}":
                name = self._node(at, at, depth + 1)
                key, colon = name.value, self._skip(name.end)
                if not isinstance(name.value, str) or not text.startswith(":", colon):
                    raise json.JSONDecodeError("expected a name in quotes, and a colon", text, at)
                start = self._skip(colon + 1)
            yield key, (member := self._node(at, start, depth + 1))
            if text.startswith(",", at := self._skip(member.end)):
                member.comma, at = at, self._skip(at + 1)
        if member and member.comma:
            self.liberties.add("a trailing comma")
        parent.end = at + 1
