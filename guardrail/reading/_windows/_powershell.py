"""Walk a PowerShell script in the order it would run, keeping its variables, functions and directory."""

import itertools
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from .._reading import Reading
from .._shell import Command, Redirect, Shell, Walker, Word, secret_variables
from .._values import NUL
from ._cmdlets import Invocation, invoke
from ._dotnet import call_method, read_member
from ._syntax import Node, parse
from ._values import Argument, Value, environment, for_program

_SCOPE = re.compile(r"^(?:global|script|local|private|using|variable):")
_FILLS_A_VARIABLE = re.compile(r"(?i)-(?:ov|pv|(?:out|pipeline)?variable)")
_NOTHING = Value()


def read_powershell(reading: Reading, source: str) -> None:
    Session(reading).run(source)


class Session:
    """One PowerShell process, as far as it can be followed."""

    def __init__(self, reading: Reading, exported: dict[str, Word] | None = None) -> None:
        self.reading = reading
        self.shell: Shell = Walker(reading)  # Reads native programs, as it does for bash.
        self.shell.exported = dict(exported or {})
        self.variables = {f"env:{name.lower()}": Value([word]) for name, word in self.shell.exported.items()}
        self.functions: dict[str, Node] = {}
        self.aliases: dict[str, Word] = {}
        self.locations: list[str | None] = []
        self._uncalled: dict[int, Node] = {}
        self._calling: list[int] = []

    def run(self, source: str, arguments: Sequence[Argument] = (), path: str = "") -> None:
        self._show(self.script(source, arguments, path))
        while self._uncalled:  # The next command of the same terminal may call these.
            self.call(next(iter(self._uncalled.values())), None)

    def script(self, source: str, arguments: Sequence[Argument] = (), path: str = "", *, dot: bool = True) -> Value:
        self.reading.spend(len(source))
        block, whole = parse(self.reading, source)
        if not whole or NUL in source:
            self.reading.unreadable("powershell", source, "the command does not parse", unparsed=source)
        outer = {name: self.variable(name) for name in ("psscriptroot", "pscommandpath")}
        if path := (path and self.reading.locator.absolute(path, self.reading.cwd)) or "":
            self.variables.update(psscriptroot=Value.of(posixpath.dirname(path)), pscommandpath=Value.of(path))
        output = self.call(block, arguments, dot=dot)
        self.variables.update(outer)
        return output

    def call(
        self, block: Node, arguments: Sequence[Argument] | None, item: Value | None = None, *, dot: bool = False
    ) -> Value:
        """Run a script block. With `dot`, what it assigns outlives it. Arguments of None are not known."""
        self._uncalled.pop(id(block), None)
        if id(block) in self._calling:
            self.reading.unreadable("powershell", block.source, "a function calls itself")
            return Value.unknown(block.source)
        self.reading.spend(len(self.variables))
        outer, functions, aliases = dict(self.variables), dict(self.functions), dict(self.aliases)
        if item:
            self.variables.update(dict.fromkeys(("_", "psitem", "input"), item))
        self._bind(block, arguments)
        self._calling.append(id(block))
        output = self._block(block)
        self._calling.pop()
        if not dot:  # It may have assigned to the outer scope, by `$script:name`.
            self._forget_since(functions, aliases)
            kept = {name: value for name, value in outer.items() if self.variables.get(name) is value}
            own = {name: outer[name] for name in _parameters(block) if name in outer}
            self.variables = kept | own | {name: value for name, value in self.variables.items() if ":" in name}
        for name in ("_", "psitem", "input", "args"):
            self.variables.pop(name, None)
            self.variables.update({name: outer[name]} if name in outer else {})
        return output

    def _bind(self, block: Node, arguments: Sequence[Argument] | None) -> None:
        parameters = _parameters(block)
        given: dict[str, Value] = {}
        positional, pending = [], list(reversed(arguments or ()))
        while pending:
            flag, value = pending.pop()
            fitting = [name for name in sorted(parameters) if flag and name.startswith(flag[1:].lower())]
            if not fitting:
                positional += [Value.of(flag)] * bool(flag) + ([value] if value else [])
            elif value or parameters[fitting[0]].kind == "switch" or not pending:
                given[fitting[0]] = value or Value.of("$true")
            else:
                given[fitting[0]] = pending.pop().value or _NOTHING
        for name, parameter in parameters.items():
            if name not in given and positional and parameter.kind != "switch":
                given[name] = positional.pop(0)
            default = self.value(parameter.children[0]) if parameter.children else None
            self.variables[name] = given.get(name) or default or Value([Word(f"${parameter.value}", known=False)])
        self.variables["args"] = Value.together(positional) if arguments else Value([Word("$args", known=False)])

    @contextmanager
    def perhaps(self) -> Iterator[None]:
        """What may not have run leaves what it changed unknown."""
        variables, functions, cwd = dict(self.variables), dict(self.functions), self.reading.cwd
        aliases = dict(self.aliases)
        yield
        self.reading.spend(len(variables))
        for name, value in self.variables.items():
            if (before := variables.get(name, value)) is not value and before.words != value.words:
                origins = before.word.origins | value.word.origins
                self.variables[name] = Value([Word(f"${name.removeprefix('env:')}", False, origins)])
        self._forget_since(functions, aliases)
        if self.reading.cwd != cwd:
            self.reading.cwd = None

    def _forget_since(self, functions: dict[str, Node], aliases: dict[str, Word]) -> None:
        """A name that may not be defined any more must not hide the program of that name."""
        self.reading.spend(len(self.functions) + len(self.aliases))
        self.functions = {name: body for name, body in self.functions.items() if functions.get(name) is body}
        self.aliases = {name: word for name, word in self.aliases.items() if aliases.get(name) == word}

    def each(self, items: Value) -> Iterator[Value]:
        """The rounds of a loop. Its body is read at least once."""
        many = items.files or not items.word.known
        setting = f"for each of {items.label}" if many and items.label else ""
        with self.perhaps(), self.reading.within(setting, "each_match" if many else ""):
            if len(items.words) == 1:
                yield items
            else:
                yield from (replace(items, words=[word]) for word in items.words or [Word("$_", known=False)])

    def _block(self, node: Node) -> Value:
        with self.reading.nested():
            output = Value.together([self.value(child) for child in node.children])
        self.reading.spend(len(output.words))
        return output

    def _show(self, output: Value) -> None:
        """A value that nothing takes is printed."""
        if secrets := [word for word in output.words if word.text[:2] != "$\u27e8" and secret_variables(word)]:
            self.shell.run(Command([Word("echo"), *secrets]))

    def value(self, node: Node) -> Value:
        self.reading.spend(20)
        children = node.children
        match node.kind:
            case "text" | "bare":
                return Value.of(node.value)
            case "variable":
                return self.variable(node.value)
            case "string":
                return Value([Word.join([self.value(child).word for child in children])])
            case "block":
                return self._block(node)
            case "list":
                return replace(self._block(node), array=True)
            case "cast":
                value, kind = self.value(children[0]), node.value.lower()
                if kind == "bool":
                    return Value.unknown(node.source)
                is_list = value.array or kind.endswith(("]", "array", "list"))
                return replace(value, array=is_list, files=value.files or kind.endswith(("fileinfo", "directoryinfo")))
            case "type":
                return Value([Word(node.source)])
            case "script":
                self._uncalled[id(node)] = node
                return Value([Word(node.source)], block=node)
            case "table":
                values = [self.value(child) for child in children]
                return self._table({k.word.text: v for k, v in zip(values[::2], values[1::2], strict=True)})
            case "operation":
                return self._operation(node)
            case "unary":
                return Value.unknown(node.source, self.value(children[0]))
            case "access":
                return self._access(children)
            case "pipeline":
                output = None
                for stage in children:
                    output = self._stage(stage, output)
                return output or _NOTHING
            case "assign":
                self._assign(children[0], node.value, self.value(children[1]))
            case "function":
                self.functions[node.value.lower()] = self._uncalled[id(children[0])] = children[0]
            case "condition":
                self._block(node)
            case "chain" | "branches" | "loop" | "foreach":
                return self._control(node)
        return _NOTHING

    def _control(self, node: Node) -> Value:
        outputs, children = [], node.children
        if node.kind == "foreach":
            for item in self.each(self.value(children[1])):
                self._assign(children[0], "=", item)
                outputs.append(self.value(children[2]))
        elif node.kind == "chain":
            outputs.append(self.value(children[0]))
            with self.perhaps():
                outputs += map(self.value, children[1:])
        elif node.kind == "loop":
            for _ in range(2):  # The second round runs with what the first one changed.
                self.reading.visit()
                with self.perhaps():
                    outputs = [self.value(child) for child in children]
        else:
            for child in children:
                with self.perhaps():
                    outputs.append(self.value(child))
        return Value.together(outputs)

    def _table(self, entries: dict[str, Value]) -> Value:
        hide = self.reading.redactor.value
        shown = hide({key: value.word.shown for key, value in entries.items()})
        text = "@{" + ";".join(f"{key}={value}" for key, value in shown.items()) + "}"
        self.reading.spend(len(text))
        return Value([Value.together(list(entries.values())).word._replace(text=text)], table=entries)

    def variable(self, written: str) -> Value:
        name = _SCOPE.sub("", written.lower())
        if value := self.variables.get(name):
            self.reading.spend(sum(len(word.text) + 20 for word in value.words))
            return value
        if name.startswith("env:") or name == "home":
            return Value([environment(self.reading, written.rpartition(":")[2])])
        if re.match(r"[a-z]:", name):  # `${C:\notes.txt}` is that file's content.
            return self.cmdlet("Get-Content", Value.of(written))
        if name == "pwd" and self.reading.cwd:
            return Value.of(self.reading.cwd)
        if name == "profile":
            return Value.of("~/Documents/PowerShell/Microsoft.PowerShell_profile.ps1")
        return Value([Word(f"${written}", known=name in ("true", "false", "null"))])

    def _assign(self, target: Node, operator: str, value: Value) -> None:
        is_list = target.kind == "cast" and target.value.lower().endswith(("]", "array", "list"))
        while target.kind == "cast":
            target = target.children[0]
        if target.kind == "access":
            self._assign_member(target.children, value)
        elif target.kind != "variable":
            for part in target.children:
                self._assign(part, "=", Value.unknown(value.label or "...", value))
        elif re.match(r"[A-Za-z]:", target.value):
            self.cmdlet("Set-Content", Value.of(target.value), value)
        elif target.value.lower() != "null":
            if operator != "=":
                before = self.variable(target.value)
                value = _added(before, value) if operator == "+=" else Value.unknown(target.source, before, value)
            self.set(target.value, replace(value, array=True) if is_list else value)

    def set(self, written: str, value: Value) -> None:
        name = written.rpartition(":")[2]
        self.variables[_SCOPE.sub("", written.lower())] = value
        if value.word.known and not value.table:
            self.reading.redactor = self.reading.redactor.knowing(name, value.word.text)
        if written.lower().startswith("env:"):
            self.shell.exported[name.upper()] = value.word

    def _assign_member(self, parts: Sequence[Node], value: Value) -> None:
        owner, key = self._access(parts[:-1]), Value.together(list(map(self.value, parts[-1].children))).word.text
        if key.lower() == "commandtext":
            self.reading.code("sql", value.word.as_code("sql"))
        elif parts[0].kind == "variable" and (owner.table is not None or parts[-1].kind == "index"):
            direct = owner.table is not None and len(parts) == 2
            entries = {name: entry for name, entry in (owner.table or {}).items() if name.lower() != key.lower()}
            self.set(parts[0].value, self._table(entries | {key: value}) if direct else Value.unknown(key, value))
        elif parts[0].kind == "type" and not re.search("(?i)encoding|protocol|color|title", key):
            self.reading.add("powershell", f"{parts[0].source}::{key} = {value.word.shown}", program=key.lower())

    def _operation(self, node: Node) -> Value:
        operators = [child.value for child in node.children[1::2]]
        values = [self.value(child) for child in node.children[::2]]
        if set(operators) == {","}:
            return Value.together(values)
        if set(operators) == {"+"} and len(values) < 100:
            while len(values) > 1:
                values[:2] = [_added(*values[:2])]
            return values[0]
        if operators[-1] == "-join" and set(operators[:-1]) <= {","}:
            self.reading.spend(len((items := Value.together(values[:-1])).words) * len(values[-1].word.text))
            return Value([Word.join([part for word in items.words for part in (values[-1].word, word)][1:])])
        if operators[0] == "-f" and set(operators[1:]) <= {","}:
            pieces = re.split(r"\{(\d)\}", values[0].word.text)
            items = Value.together(values[1:])
            if values[0].word.known and all(int(place) < len(items.words) for place in pieces[1::2]):
                words = [items.words[int(text)] if odd % 2 else Word(text) for odd, text in enumerate(pieces)]
                self.reading.spend(sum(len(word.text) for word in words))
                return Value([Word.join(words)])
        return Value.unknown(node.source, *values)

    def _access(self, parts: Sequence[Node]) -> Value:
        value = self.value(parts[0])
        for part in parts[1:]:
            name, *arguments = map(self.value, part.children)
            if part.kind == "call":
                if part is parts[1] and parts[0].kind == "variable" and name.word.text.lower().startswith("add"):
                    self.set(parts[0].value, _added(replace(value, array=True), Value.together(arguments)))
                value = call_method(self, value, name.word, arguments)
            else:
                value = read_member(value, name.word.text)
            self.reading.spend(len(value.word.text))
        return value

    def _stage(self, node: Node, fed: Value | None) -> Value:
        self.reading.visit()
        first, arguments, redirects = self.value(node.children[0]), [], []
        for child in node.children[1:]:
            if child.kind == "redirect":
                if (target := self.value(child.children[0]).word).text.lower() not in ("$null", "nul", "/dev/null"):
                    redirects.append(Redirect(">>" if child.value == ">>" else ">", for_program(target)))
            elif child.kind == "named":
                arguments.append(Argument(child.value[:-1], self.value(child.children[0])))
            elif child.kind == "bare" and re.match(r"-[A-Za-z]", child.value):
                arguments.append(Argument(child.value, None))
            elif child.kind == "splat" and (table := self.variable(child.value).table) is not None:
                arguments += [Argument(f"-{key}", value) for key, value in table.items()]
            elif child.kind == "splat":
                arguments += [Argument("", Value([word])) for word in self.variable(child.value).words]
            else:
                arguments.append(Argument("", self.value(child)))
        if node.kind == "value":
            return self.redirected(first, redirects)
        output = invoke(self, Invocation(first, arguments, fed, redirects, dot=node.value == ".", source=node.source))
        for (flag, attached), (_, following) in itertools.pairwise([*arguments, Argument("", None)]):
            if _FILLS_A_VARIABLE.fullmatch(flag) and (name := attached or following):
                self.set(name.word.text.lstrip("+"), output)
        return output

    def redirected(self, output: Value, redirects: list[Redirect]) -> Value:
        if not redirects:
            return output
        self.shell.run(Command([Word("cat")], output.stream, redirects))
        return _NOTHING

    def cmdlet(self, name: str, *arguments: Value | str) -> Value:
        """Read something as the cmdlet that does the same. A string is a flag."""
        given = [Argument(one, None) if isinstance(one, str) else Argument("", one) for one in arguments]
        return invoke(self, Invocation(Value.of(name), given))


def _parameters(block: Node) -> dict[str, Node]:
    return {one.value.lower(): one for child in block.children if child.kind == "param" for one in child.children}


def _added(left: Value, right: Value) -> Value:
    if left.array or left.files or len(left.words) != 1 or len(right.words) != 1:
        return replace(Value.together([left, right]), array=True)
    if left.table is not None or left.word.text.isdigit():
        return Value.unknown("...", left, right)
    return Value([Word.join([left.word, right.word])])
