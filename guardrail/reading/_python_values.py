"""What Python source says about its own names: imports, constants and the objects that calls were made on."""

import ast
import posixpath
from typing import Any

from .._types import DATA
from ._reading import Reading
from ._words import name_words

_PATH_TYPES = frozenset({"pathlib.Path", "pathlib.PurePath", "pathlib.PosixPath", "os.path.join"})
_SAME_PATH = frozenset({"str", "os.fspath", "os.path.expanduser", "os.path.abspath", "os.path.realpath"})
_SAME_PATH_METHODS = frozenset({"expanduser", "resolve", "absolute", "strip"})
_TEMP = frozenset({"tempfile.mkdtemp", "tempfile.TemporaryDirectory", "tempfile.mktemp", "tempfile.NamedTemporaryFile"})
_RUNS = frozenset(
    "run exec execute eval evaluate query cypher gremlin sparql sql cql command cmd script statement shell sudo "
    "sendline".split()
)
_LONGEST_ORIGIN = 120


class Names:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.imports: dict[str, str] = {}
        self.values: dict[str, Any] = {}  # A string, or a list or dict of them. An unknown part is `$name`.
        self.origins: dict[str, str] = {}  # The expression that a name was last given.

    def dotted(self, node: ast.expr) -> str:
        """The full name of a function or module, with aliases resolved; else the empty string."""
        if isinstance(node, ast.Name):
            return self.imports.get(node.id, node.id)
        if isinstance(node, ast.Attribute):
            owner = self.dotted(node.value)
            return f"{owner}.{node.attr}" if owner else ""
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[-1], ast.Constant):
            function, last = self.dotted(node.func), node.args[-1].value
            if function in ("__import__", "importlib.import_module"):
                return str(last)
            if function == "getattr" and (owner := self.dotted(node.args[0])):
                return f"{owner}.{last!s}"
        return ""

    def bind(self, target: ast.expr, source: ast.expr | None) -> None:
        if not isinstance(target, ast.Name):
            for node in ast.walk(target):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    self.bind(node, None)
            return
        value = self.value(source) if source else None
        alias = self.dotted(source) if isinstance(source, ast.Attribute | ast.Name) else ""
        origin = self.render(source) if isinstance(source, ast.Call | ast.Subscript) else ""
        for table in (self.imports, self.values, self.origins):
            table.pop(target.id, None)
        if value is not None:
            self.values[target.id] = value
        if isinstance(value, str):
            self._reading.redactor = self._reading.redactor.knowing(target.id, value)
        if alias and value is None:
            self.imports[target.id] = alias
        elif origin and len(origin) <= _LONGEST_ORIGIN:
            self.origins[target.id] = origin

    def text(self, node: ast.expr) -> str:
        """The string that an expression gives, with `$name` for what is not known."""
        value = self.value(node)
        if isinstance(value, str | int | float):
            self._reading.spend(len(str(value)))
            return str(value)
        return f"${node.id}" if isinstance(node, ast.Name) else "$value"

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=bytes() as raw):
                return raw.decode(errors="replace")
            case ast.Constant(value=str() | int() | float() as constant):
                return constant
            case ast.Name(id=name):
                return self.values.get(name)
            case ast.JoinedStr(values=parts):
                return "".join(self.text(p.value if isinstance(p, ast.FormattedValue) else p) for p in parts)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return [self._member(item) for item in items]
            case ast.Dict(keys=keys, values=items):
                return {self.text(key): self._member(item) for key, item in zip(keys, items, strict=True) if key}
            case ast.BinOp(left=left, op=operator, right=right):
                return self._combined(left, operator, right)
            case ast.Subscript(value=owner, slice=ast.Constant(value="HOME")) if self.dotted(owner) == "os.environ":
                return "~"
            case ast.Call():
                return self._returned(node)
        return None

    def _member(self, node: ast.expr) -> Any:
        value = self.value(node)
        self._reading.spend(len(str(value)))
        return "python" if self.dotted(node) == "sys.executable" else self.text(node) if value is None else value

    def _combined(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> Any:
        first, second = self.value(left), self.value(right)
        if isinstance(operator, ast.Add) and isinstance(first, list):
            self._reading.spend(len(str(first)))
            return first + (second if isinstance(second, list) else ["$value"])
        if not isinstance(first, str) and not isinstance(second, str):
            return None
        first = first if isinstance(first, str) else "$value"
        second = second if isinstance(second, str) else "$value"
        self._reading.spend(len(first) + len(second))
        if isinstance(operator, ast.Mod):
            return first.replace("%s", second)
        if isinstance(operator, ast.Div):
            return posixpath.join(first, second)
        return first + second if isinstance(operator, ast.Add) else None

    def _returned(self, call: ast.Call) -> Any:
        function = self.dotted(call.func)
        if function in _PATH_TYPES or function == "Path":
            return posixpath.join(*(self.text(arg) for arg in call.args)) if call.args else "."
        if (function in _SAME_PATH or function in ("glob.glob", "sqlalchemy.text", "text")) and call.args:
            return self.value(call.args[0])
        if function in ("pathlib.Path.home", "Path.home", "os.getcwd", "pathlib.Path.cwd") or function in _TEMP:
            return "/tmp/tmp.1" if function in _TEMP else "~" if function.endswith("home") else "."
        if function == "shlex.split" and call.args:
            return self.text(call.args[0]).split()
        if isinstance(call.func, ast.Attribute) and isinstance(owner := self.value(call.func.value), str):
            method = call.func.attr
            if method in ("glob", "rglob", "iterdir", "joinpath"):
                return posixpath.join(owner, self.text(call.args[0]) if call.args else "*")
            if method == "split" and not call.args:
                return owner.split()
            return owner if method in _SAME_PATH_METHODS or method == "format" else None
        return None

    def render(self, node: ast.expr) -> str:
        """Source for the model: aliases resolved, objects traced to where they came from, prose left out."""
        match node:
            case ast.Name(id=name) if name in self.values and not isinstance(self.values[name], list | dict):
                return _literal(self.values[name])
            case ast.Name(id=name):
                return self.origins.get(name) or self.imports.get(name, name)
            case ast.Constant(value=constant):
                return _literal(constant)
            case ast.JoinedStr():
                return _literal(self.text(node))
            case ast.Attribute(value=owner, attr=attribute):
                return f"{self.render(owner)}.{attribute}"
            case ast.Subscript(value=owner, slice=ast.Constant(value=key)):
                return f"{self.render(owner)}[{_literal(key)}]"
            case ast.Await(value=inner) | ast.Starred(value=inner):
                return self.render(inner)
            case ast.Call(func=function, args=args, keywords=keywords):
                called = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")
                placed = (self._argument(argument, called) for argument in args)
                named = (f"{keyword.arg}={self._argument(keyword.value, keyword.arg or '')}" for keyword in keywords)
                return f"{self.render(function)}({', '.join([*placed, *named])})"
        return ast.unparse(node)

    def _argument(self, node: ast.expr, taken_by: str) -> str:
        """A string that is handed over to be run is no prose, whatever its language."""
        if _RUNS.intersection(name_words(taken_by)) and isinstance(node, ast.Constant | ast.Name | ast.JoinedStr):
            text = self.text(node) if isinstance(node, ast.JoinedStr) else self.value(node)
            if isinstance(text, str):
                return repr(" ".join(text.split()))
        return self.render(node)


def _literal(value: object) -> str:
    return repr(DATA if isinstance(value, str) and len(value.split()) > 3 else value)
