"""Follow values through a syntax tree, so that each call is seen with its real target and arguments."""

import posixpath
import re
from collections import ChainMap, Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, ClassVar

from tree_sitter import Language, Node, Parser

from .._reading import Reading
from .._values import OverLimit, clean
from .._words import name_words
from ._effects import ACTS, add_call, apply_effect, call_text, erased_by, read_statement, variable
from ._values import ROWS, UNKNOWN, UNSET, Function, Thing, as_text, shown, size

_PURE_METHODS = frozenset(
    "then catch finally map forEach filter find some every reduce flat flatMap slice splice concat join split trim "
    "replace replaceAll match matchAll test includes indexOf startsWith endsWith toString toFixed toLowerCase "
    "toUpperCase padStart padEnd sort reverse keys values entries has push pop shift unshift at json text on once "
    "end close disconnect $disconnect connect release bind toISOString getTime digest toArray "
    "to_s to_a to_i to_h to_json inspect strip chomp freeze size length first last count new nil? empty? "
    "removeListener removeAllListeners removeEventListener removeChild removeAttribute postMessage".split()
)
_LOOKS_AT_A_PAGE = re.compile(
    r"title|url|content|locator|screenshot|(?:all)?(?:[tT]extContent|[iI]nnerText|innerHTML)s?|inputValue|is[A-Z]\w+"
    r"|(?:waitFor|getBy|getElement|querySelector|getAttribute|getBounding|scroll)\w*|\${0,2}eval(?:uate(?:All)?)?"
)
_NEVER_PURE = frozenset("kill chmod chmodSync chown chownSync".split())
_EACH = frozenset("forEach map flatMap each each_with_index".split())
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
_LONGEST_ORIGIN = 120
_DEEPEST_CALL = 8
_MOST_READINGS = 100  # Of one function, with different arguments.
_LONGEST_UNROLLED = 20  # Of a list of objects. A longer one is data.
_NODE_COST = 10  # In characters, towards the limit on how far a call may expand.


def source_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def unescape(escape: str) -> str:
    if re.fullmatch(r"\\[xu]\{?[0-9a-fA-F]+\}?|\\[0-7]{1,3}", escape):
        with suppress(ValueError, OverflowError):
            return clean(chr(int(escape.strip("\\xu{}"), 16 if escape[1] in "xu" else 8)))
    return _ESCAPES.get(escape[1:], escape[1:])


class Walker:
    """A method `on_TYPE` gives the value of a node of that type. Any other node is only looked into."""

    language: ClassVar[str]
    known: ClassVar[Mapping[str, str]]  # The effect of each function that is known by its name.
    pure: ClassVar[frozenset[str]]  # Modules and classes that stay inside the interpreter.
    declarations: ClassVar[frozenset[str]]  # Nodes that define a function which may be called above them.
    branches: ClassVar[frozenset[str]]  # Nodes that may not run.

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.scope: ChainMap[str, Any] = ChainMap()
        self.methods: dict[str, Function] = {}
        self.file = reading.running or posixpath.join(reading.cwd or "$folder", "-")
        self.folder = posixpath.dirname(self.file)
        self.awaited = 0  # The id of the node whose result is waited for.
        self._chained = 0  # The id of the node on whose result a method is called.
        self._functions: dict[int, Function] = {}
        self._results: dict[tuple[int, str], Any] = {}
        self._changed: list[tuple[Any, str]] = []
        self._stack: list[int] = []
        self._readings: Counter[int] = Counter()

    def read(self, source: str, *grammars: Language) -> None:
        """The first grammar that fits is used. What is made out of broken code still counts."""
        self.source = source
        for grammar in grammars:
            root = Parser(grammar).parse(source.encode(errors="replace")).root_node
            if not root.has_error:
                break
        else:
            self.reading.unreadable("code", source, f"the {self.language} does not parse", unparsed=source)
        try:
            self.prepare(root)
            self.value(root)
            self._read_uncalled()
        except RecursionError:
            raise OverLimit("the code is nested too deeply to be read") from None

    def prepare(self, root: Node) -> None:
        """Look the whole tree over before it is walked."""

    def _read_uncalled(self) -> None:
        """A framework or an importer may call these. The outermost go first, as they give the others arguments."""
        wanted = self.reading.focus.names if self.reading.focus else None
        while left := [
            f for f in self._functions.values() if not f.called and (wanted is None or f.name in wanted or not f.name)
        ]:
            for function in reversed(left):
                if not function.called:
                    self.invoke(function, [])

    def value(self, node: Node | None) -> Any:
        if node is None:
            return UNKNOWN
        self.reading.spend(_NODE_COST)
        if handler := getattr(self, f"on_{node.type}", None):
            value = handler(node)
            self.reading.spend(max(0, size(value) - (node.end_byte - node.start_byte)))  # A name can stand for much.
            return value
        if node.type in self.branches:
            with self.branch():
                self.block(node)
            return UNKNOWN
        return self.block(node)

    def block(self, node: Node) -> Any:
        """A node with one child, such as brackets, has that child's value."""
        children = self.children(node)
        if not children:
            return Thing(text=source_of(node)[:40])
        for child in children:
            if child.type in self.declarations:
                self.value(child)
        values = [self.value(child) for child in children]
        return values[0] if len(values) == 1 else UNKNOWN

    def children(self, node: Node | None) -> list[Node]:
        return [child for child in node.named_children if child.type != "comment"] if node else []

    def field(self, node: Node, name: str) -> Any:
        return self.value(node.child_by_field_name(name))

    def receiver(self, node: Node | None) -> Any:
        self._chained = node.id if node else 0
        return self.value(node)

    def is_chained(self, node: Node) -> bool:
        """Ask before any child is looked at."""
        return node.id == self._chained

    def joined(self, parts: Iterable[Any]) -> str:
        text = "".join(map(as_text, parts))
        self.reading.spend(len(text))
        return text

    @contextmanager
    def branch(self) -> Iterator[None]:
        """What may not have run leaves what it changed unknown."""
        outer, self._changed = self._changed, []
        yield
        for names, name in self._changed:
            names[name] = Thing(text=name)
        self._changed = outer

    def assign(self, name: str, value: Any, *, declare: bool = False) -> Any:
        if isinstance(value, Thing):
            traced = (value.foreign or value.name.startswith("env")) and len(value.text) <= _LONGEST_ORIGIN
            value = replace(value, text=value.text if traced else name.lstrip("$@"), due=False)
        elif isinstance(value, str):
            self.reading.redactor = self.reading.redactor.knowing(name, value)
        elif isinstance(value, Function):
            value.name = value.name or name
        names = self.scope.maps[0] if declare else next((m for m in self.scope.maps if name in m), self.scope.maps[0])
        before = names.get(name, UNSET)
        if not declare and before is not UNSET and (isinstance(before, str | list) or isinstance(value, str | list)):
            self._changed.append((names, name))
        names[name] = value
        return value

    def bind(self, pattern: Node, value: Any) -> None:
        """Give a parameter or a loop's variable its value."""
        name = pattern.child_by_field_name("name") or pattern
        self.assign(source_of(name), value, declare=True)

    def define(self, node: Node, name: str, parameters: Node | None, body: Node | None) -> Function:
        if node.id not in self._functions:
            listed = self.children(parameters) or ([parameters] if parameters and not parameters.child_count else [])
            self._functions[node.id] = Function(name, listed, body, self.scope)
        function = self._functions[node.id]
        if function.scope is not self.scope:  # A closure of another call sees other values.
            function.called = True
            function = self._functions[node.id] = replace(function, scope=self.scope, called=False)
        return function

    def invoke(self, function: Function, arguments: list[Any]) -> Any:
        """Read a function's body with these arguments, so that `run("ls")` is known to run `ls`."""
        function.called = True
        key = (id(function), repr([a if isinstance(a, str | Thing) else shown(a, prose=True) for a in arguments]))
        self.reading.spend(len(key[1]))
        body = function.body.id if function.body else 0
        self._readings[body] += key not in self._results
        if len(self._stack) >= _DEEPEST_CALL or body in self._stack or self._readings[body] > _MOST_READINGS:
            arguments, key = [], (body, "")  # Once more, for whatever it may be given.
        if key not in self._results:
            self._results[key] = (UNKNOWN, function)  # Holding the function keeps its id from being used again.
            outer, self.scope = self.scope, function.scope.new_child({"@_": arguments} if arguments else {})
            self._stack.append(body)
            with self.branch():
                for index, parameter in enumerate(function.parameters):
                    rest = source_of(parameter).startswith(("...", "*")) and arguments
                    self.bind(parameter, arguments[index:] if rest else [*arguments[index:], UNKNOWN][0])
                self._results[key] = (self.value(function.body), function)
            self._stack.pop()
            self.scope = outer
        return self._results[key][0]

    def loop(self, pattern: Node | None, items: Any, body: Node | None) -> Any:
        with self.branch():
            for item in self.each(items):
                if pattern:
                    self.bind(pattern, item)
                self.value(body)
        return UNKNOWN

    def each(self, items: Any) -> Iterator[Any]:
        if isinstance(items, list) and items and all(isinstance(item, str) for item in items):
            yield from dict.fromkeys(items)
        elif isinstance(items, list) and 0 < len(items) <= _LONGEST_UNROLLED:
            yield from tuple(items)
        else:
            with self.reading.within(fact="each_match"):
                foreign = isinstance(items, Thing) and items.foreign
                yield items if isinstance(items, str) else Thing(text="item", foreign=foreign)

    def member(self, owner: Any, name: str) -> Any:
        if isinstance(owner, dict) and name in owner:
            return owner[name]
        if isinstance(owner, list) and name.isdigit() and len(name) < 6 and int(name) < len(owner):
            return owner[int(name)]
        if not isinstance(owner, Thing):
            return Thing(text=name)
        if owner.name == "env":
            return variable(name)
        return replace(owner, name=f"{owner.name[-200:]}.{name}", text=f"{owner.text}.{name}")

    def method(self, owner: Any, name: str, arguments: list[Any], *, chained: bool, awaited: bool = False) -> Any:
        if name in _EACH and (callback := next((a for a in arguments if isinstance(a, Function)), None)):
            self.settle(owner)
            results = [self.invoke(callback, [item]) for item in self.each(owner)]
            return results if isinstance(owner, list) and name == "map" else UNKNOWN
        if isinstance(owner, str | list):
            self._call_back(arguments)
            return self._on_data(owner, name, arguments)
        if name in self.methods and isinstance(owner, Thing) and not owner.foreign:
            self._call_back(arguments)
            result = self.invoke(self.methods[name], arguments)
            if owner.text in ("this", "self"):
                return result
        if isinstance(owner, Thing) and owner.due and name in _PURE_METHODS:
            owner = self.settle(owner)
        return self.call(self.member(owner, name), arguments, chained=chained, awaited=awaited)

    def _on_data(self, owner: str | list[Any], name: str, arguments: list[Any]) -> Any:
        first = as_text(arguments[0]) if arguments else " "
        if isinstance(owner, list):
            if name in ("push", "append"):
                owner.extend(shown(a) if isinstance(a, list | dict) else a for a in arguments)
            self.reading.spend(len(first) * len(owner) * (name == "join"))
            return first.join(map(as_text, owner)) if name == "join" else UNKNOWN
        if name == "split" and first:
            return owner.split(first)
        if name in ("rmtree", "unlink") and not arguments:  # Ruby's Pathname, which is held as its text.
            apply_effect(self.reading, "delete_tree" if name == "rmtree" else "delete", [owner])
        if name == "join":
            return posixpath.join(owner, *map(as_text, arguments))
        return owner if name in ("trim", "toString", "strip", "chomp", "freeze", "squish", "to_s") else UNKNOWN

    def call(self, callee: Any, arguments: list[Any], *, chained: bool = False, awaited: bool = False) -> Any:
        if isinstance(callee, Function):
            return self.invoke(callee, arguments)
        if not isinstance(callee, Thing):
            callee = UNKNOWN
        if effect := self.effect_of(callee.name):
            result = self.apply(effect, callee, arguments)
        else:
            result = self._other_call(callee, arguments, awaited=awaited)
        if effect != "same":
            self._call_back(arguments)
        return result if chained else self.settle(result)

    def effect_of(self, name: str) -> str | None:
        return self.known.get(name)

    def apply(self, effect: str, callee: Thing, arguments: list[Any]) -> Any:
        if effect != "eval":
            return apply_effect(self.reading, effect, arguments)
        if arguments and isinstance(arguments[0], str):
            self.reading.code(self.language.lower(), arguments[0])
        elif arguments and not isinstance(arguments[0], Function):
            decoded = isinstance(arguments[0], Thing) and arguments[0].decoded
            why = "it runs decoded text" if decoded else "the code that it runs is computed"
            self.reading.unreadable("code", call_text(callee.text, "", arguments), why)
        return UNKNOWN

    def _other_call(self, callee: Thing, arguments: list[Any], *, awaited: bool) -> Thing:
        owner, _, method = callee.text.rpartition(".") if not callee.text.endswith(")") else ("", "", "")
        if re.split(r"[.(]", callee.name, maxsplit=1)[0] in self.pure and method not in _NEVER_PURE:
            return Thing(f"{callee.name[-200:]}()", method or "value", decoded=callee.decoded)
        if read_statement(self.reading, owner, method, arguments):
            return ROWS
        text = call_text(callee.text, method, arguments)
        self.reading.spend(len(text))
        acts = not ACTS.isdisjoint(name_words(method))
        # Of a file's many calls into packages, few reach outside without being waited for.
        reaches = (callee.foreign and awaited) if self.reading.running else awaited or (callee.foreign and bool(owner))
        # A bare name in a file is mostly a callback. In a snippet, and in PHP, it is the host's own function.
        callback = not owner and bool(self.reading.running) and self.language.lower() != "php"
        local = not callee.foreign and (callback or method in ("delete", "remove", "update", "reset", "flush", "stop"))
        due = method not in _PURE_METHODS and (reaches or (acts and not local))
        due = ((due or callee.due) and not _LOOKS_AT_A_PAGE.fullmatch(method)) or bool(erased_by(text))
        return Thing(f"{callee.name[-200:]}()", text, callee.foreign, due, callee.decoded)

    def settle(self, value: Any) -> Any:
        if isinstance(value, Thing) and value.due:
            add_call(self.reading, value)
            return replace(value, due=False)
        return value

    def _call_back(self, arguments: list[Any]) -> None:
        for argument in arguments:
            if isinstance(argument, Function):
                self.invoke(argument, [])
            elif isinstance(argument, Thing) and self.effect_of(argument.name) in ("shell", "delete", "delete_tree"):
                self.call(argument, [Thing(text="item")])  # `names.forEach(fs.unlinkSync)` calls it as well.
