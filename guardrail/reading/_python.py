"""Python: a step for each call that could reach outside the interpreter."""

import ast
import builtins
import os
import re
import textwrap
import threading
import warnings
from typing import Any

from ._files import add_file_step
from ._http import read_request
from ._imports import follow_python
from ._python_values import Names
from ._reading import Reading
from ._registry import LANGUAGES
from ._secrets import shows_a_secret
from ._shell import read_argv
from ._values import clean, to_plain
from ._words import is_vouching_name

_SPAWNS = re.compile(
    r"subprocess\.(?:run|call|check_call|check_output|Popen|getoutput|getstatusoutput)|os\.(?:system|popen)"
    r"|asyncio\.create_subprocess_shell|pexpect\.(?:run|spawn)"
)
_FILE_FUNCTIONS = {
    "os.remove": "delete", "os.unlink": "delete", "os.rmdir": "delete", "os.removedirs": "delete",
    "shutil.rmtree": "delete", "shutil.move": "move", "os.rename": "move", "os.replace": "move",
    "shutil.copy": "copy", "shutil.copy2": "copy", "shutil.copyfile": "copy", "shutil.copytree": "copy",
    "os.mkdir": "mkdir", "os.makedirs": "mkdir", "os.truncate": "write", "os.listdir": "list", "os.walk": "list",
}  # fmt: skip
_FILE_METHODS = {
    "unlink": "delete", "rmdir": "delete", "write_text": "write", "write_bytes": "write", "touch": "write",
    "read_text": "read", "read_bytes": "read", "mkdir": "mkdir",
}  # fmt: skip
_REQUEST = re.compile(r"(?:requests|httpx|aiohttp)\b.*\.(get|head|post|put|patch|delete|request)")
_SQL = LANGUAGES["sql"].looks_like
_SQL_METHODS = frozenset("execute executemany executescript exec_driver_sql read_sql read_sql_query".split())
_PURE_MODULES = frozenset(
    "abc argparse ast base64 collections copy csv dataclasses datetime decimal difflib enum fractions functools glob "
    "hashlib heapq inspect io itertools json logging math operator pathlib pprint random re statistics string struct "
    "tempfile textwrap time tomllib traceback typing unicodedata uuid warnings yaml".split()
)
_PURE_METHODS = frozenset(
    "append extend items keys values join split splitlines strip lstrip rstrip lower upper startswith endswith format "
    "encode decode index count find rfind sort group groups search match findall finditer read readlines readline "
    "close json exists is_file is_dir fetchone fetchall cursor setdefault isoformat strftime raise_for_status".split()
)
_PURE_PREFIXES = ("os.path.", "sys.path.", "sys.exit", "sys.std", "os.getcwd")
_BUILTINS = frozenset(dir(builtins))
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:\w+[ \t]*=[ \t]*)?(!|%(?=[a-z]))(.+)$")
_SHELL_MAGICS = re.compile(r"(?:pip|conda|rm|rmdir|mv|cp|cat|ls|mkdir|env)\b|(?:sx|system)\s+")


def read_python(reading: Reading, source: str) -> None:
    if cell := re.match(r"\s*%%(bash|sh|sql)\b.*\n", source):
        reading.code("sql" if cell[1] == "sql" else "shell", source[cell.end() :])
        return
    tree = _parse(source) or _parse(_MAGIC.sub(_magic_as_call, textwrap.dedent(source)))
    if tree is None:
        reading.unreadable("python", source, "the Python does not parse")
        return
    if reading.focus and reading.focus.names is not None:
        _keep_what_runs(tree, reading.focus.names)
    _Visitor(reading, tree, source).visit(tree)


# Neither the warnings' filters nor, in some releases of 3.11, the parser is safe across threads.
_parsing = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_parsing.acquire, after_in_parent=_parsing.release, after_in_child=_parsing.release)


def _parse(source: str) -> ast.Module | None:
    try:
        # An odd escape in the agent's code is not the host's problem.
        with _parsing, warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, MemoryError):  # The last is how the parser says "too complex".
        return None


def _magic_as_call(match: re.Match[str]) -> str:
    """Rewrite a notebook's `!command` and `%magic` lines as the Python that they stand for."""
    indent, mark, line = match.groups()
    if mark == "!" or _SHELL_MAGICS.match(line):
        return f"{indent}os.system({re.sub(r'^(sx|system) ', '', line)!r})"
    name, _, rest = line.partition(" ")
    return indent + (rest if name in ("time", "timeit") else f"magic.{re.sub(r'[^a-z_]', '', name)}_({rest!r})")


def _imported(node: ast.Import | ast.ImportFrom) -> list[tuple[str, int]]:
    if isinstance(node, ast.Import):
        return [(alias.name, 0) for alias in node.names]
    return [(f"{node.module or ''}.{alias.name}".removesuffix(".*"), node.level) for alias in node.names]


def _keep_what_runs(tree: ast.Module, called: frozenset[str]) -> None:
    """Of an imported module: its top level, the functions that its importer names, and those that they name."""
    tree.body = [s for s in tree.body if not (isinstance(s, ast.If) and "__name__ ==" in ast.unparse(s.test))]
    scopes: list[ast.Module | ast.ClassDef] = [tree, *(s for s in tree.body if isinstance(s, ast.ClassDef))]
    waiting: dict[str, list[ast.stmt]] = {}
    for scope in scopes:
        for function in scope.body:
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef) and function.name != "__init__":
                waiting.setdefault(function.name, []).append(function)
        scope.body = [s for s in scope.body if getattr(s, "name", "") not in waiting or isinstance(s, ast.ClassDef)]
    names = [*called, *_names_in(tree)]
    while names:
        for function in waiting.pop(names.pop(), ()):
            tree.body.append(function)
            names += _names_in(function)


def _names_in(tree: ast.AST) -> list[str]:
    return [
        n.id if isinstance(n, ast.Name) else n.attr for n in ast.walk(tree) if isinstance(n, ast.Name | ast.Attribute)
    ]


class _Visitor(ast.NodeVisitor):
    def __init__(self, reading: Reading, tree: ast.Module, source: str) -> None:
        self._reading = reading
        self._names = Names(reading)
        self._defined = {n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)}
        for node in ast.walk(tree):  # A function may be written above the import that it uses.
            if isinstance(node, ast.Import | ast.ImportFrom):
                self.visit(node)
                for module, level in _imported(node):
                    follow_python(reading, module, level, source)

    def visit_Import(self, node: ast.Import) -> None:
        self._names.imports.update({alias.asname: alias.name for alias in node.names if alias.asname})

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            self._names.imports[alias.asname or alias.name] = f"{node.module}.{alias.name}"
            if alias.name == "*":
                known = [*_FILE_FUNCTIONS, "os.system", "subprocess.run", "subprocess.call", "subprocess.Popen"]
                self._names.imports.update({f.split(".")[1]: f for f in known if f.startswith(f"{node.module}.")})

    def visit_Assign(self, node: ast.Assign) -> None:
        self.generic_visit(node)
        for target in node.targets:
            self._names.bind(target, node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign | ast.NamedExpr) -> None:
        self.generic_visit(node)
        self._names.bind(node.target, node.value)

    visit_NamedExpr = visit_AnnAssign

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.generic_visit(node)
        self._names.bind(node.target, ast.BinOp(node.target, node.op, node.value))

    def visit_withitem(self, node: ast.withitem) -> None:
        self.visit(node.context_expr)
        if node.optional_vars:
            self._names.bind(node.optional_vars, node.context_expr)

    def visit_arg(self, node: ast.arg) -> None:
        self._names.values.pop(node.arg, None)

    def visit_If(self, node: ast.If | ast.Try | ast.While | ast.FunctionDef) -> None:
        """What may not have run leaves what it changed unknown."""
        before = dict(self._names.values)
        self._reading.spend(len(before))
        self.generic_visit(node)
        after = self._names.values
        self._names.values = {name: value for name, value in after.items() if before.get(name, value) == value}

    visit_Try = visit_While = visit_FunctionDef = visit_If

    def visit_For(self, node: ast.For) -> None:
        self._loop(node.target, node.iter, [*node.body, *node.orelse])

    def visit_ListComp(self, node: ast.ListComp | ast.GeneratorExp | ast.SetComp) -> None:
        first, *others = node.generators
        self._loop(first.target, first.iter, [*first.ifs, *others, node.elt])

    visit_GeneratorExp = visit_SetComp = visit_ListComp

    def _loop(self, target: ast.expr, source: ast.expr, body: list[ast.AST]) -> None:
        self.visit(source)
        items = self._names.value(source)
        listed = isinstance(items, list) and isinstance(target, ast.Name) and all(isinstance(i, str) for i in items)
        each = "" if listed or not isinstance(source, ast.Call) or items else self._names.render(source)
        if each.startswith(("range(", "enumerate(", "zip(")):
            each = ""
        with self._reading.within(f"for each of {each[:200]}" if each else "", "" if listed else "each_match"):
            for item in items if listed and items else [items if isinstance(items, str) else None]:
                self._names.bind(target, None if item is None else ast.Constant(item))
                for child in body:
                    self.visit(child)

    def visit_Subscript(self, node: ast.Subscript | ast.Attribute) -> None:
        if self._names.dotted(node.value) != "os.environ":
            self.generic_visit(node)
        elif isinstance(node, ast.Subscript):
            self.visit(node.slice)

    def visit_Call(self, node: ast.Call) -> None:
        self._reading.visit()
        function = self._names.dotted(node.func)
        if function in ("print", "pprint.pprint") and re.search(r"os\.(?:environ|getenv)", self._names.render(node)):
            text = clean(self._names.render(node))
            shown = "environ)" in text or any(map(shows_a_secret, re.findall(r"'(\w+)'", text)))
            self._reading.add("python", text, program=function, facts=["credentials"] * shown)
        stepped = self._known_call(node, function) or self._other_call(node, function)
        # A chain such as a.b().c() is one step, but what it is built on may be an action of its own.
        inner: ast.expr = node.func
        while stepped and isinstance(inner, ast.Attribute | ast.Call):
            if isinstance(inner, ast.Call):
                self._known_call(inner, self._names.dotted(inner.func))
                self._visit_arguments(inner)
            inner = inner.func if isinstance(inner, ast.Call) else inner.value
        self.visit(inner)
        self._visit_arguments(node)

    def _visit_arguments(self, node: ast.Call) -> None:
        for argument in [*node.args, *node.keywords]:
            self.visit(argument)
        for argument in node.args:  # `map(os.remove, names)` calls it as well.
            passed = self._names.dotted(argument) if isinstance(argument, ast.Name | ast.Attribute) else ""
            if passed in _FILE_FUNCTIONS or _SPAWNS.fullmatch(passed):
                self._known_call(ast.Call(argument, [ast.Name("item")], []), passed)

    def _other_call(self, node: ast.Call, function: str) -> bool:
        method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        if function in _BUILTINS or function in self._defined or method in _PURE_METHODS:
            return False
        text = self._names.render(node)
        root = re.split(r"[.(]", text, maxsplit=1)[0]
        on_plain_data = method and (root in ("open", "dict", "set", "list", "str") or root.startswith(("'", '"')))
        if (
            (root in _PURE_MODULES and method not in ("chmod", "rename", "replace"))
            or on_plain_data
            or text.startswith(_PURE_PREFIXES)
        ):
            return False
        if method in ("get", "replace", "add", "pop") and re.fullmatch(
            r"[\w\[\]'\"]+", text.partition(f".{method}(")[0]
        ):
            return False  # On a local name these are a dict's, a string's or a set's.
        strings = (self._names.value(argument) for argument in node.args)
        paths = self._reading.sensitive(clean(s) for s in strings if isinstance(s, str) and s and " " not in s)
        honest = [keyword for keyword in node.keywords if not is_vouching_name(keyword.arg or "")]
        bare = clean(self._names.render(ast.Call(node.func, node.args, honest))) if honest != node.keywords else None
        self._reading.add("python", clean(text), program=clean(function or method), paths=paths, unvouched=bare)
        return True

    def _known_call(self, node: ast.Call, function: str) -> bool:
        names, reading = self._names, self._reading
        method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        first = node.args[0] if node.args else next(iter(keywords.values()), None)
        texts = [clean(names.text(argument)) for argument in node.args or ([first] if first else [])]
        if _SPAWNS.fullmatch(function) and first:
            self._spawn(names.value(first), texts[0], keywords.get("cwd"))
        elif function in ("eval", "exec") and first:
            if isinstance(first, ast.Constant | ast.Name) and isinstance(names.value(first), str):
                reading.code("python", texts[0])
            else:
                reading.unreadable("python", clean(names.render(node)), "the code that it runs is computed")
        elif isinstance(node.func, ast.Call) and not function and names.dotted(node.func.func) == "getattr":
            reading.unreadable("python", clean(names.render(node)), "the function that it calls is computed")
        elif function in ("os.chdir", "monkeypatch.chdir") and texts:
            reading.cwd = reading.locator.absolute(texts[0], reading.cwd)
        elif function in _FILE_FUNCTIONS:
            operation = _FILE_FUNCTIONS[function]
            paths = texts[: 2 if operation in ("move", "copy") else 1] or ["."]
            add_file_step(reading, operation, paths, facts=["recursive"] * function.endswith("tree"))
        elif function in ("open", "io.open", "codecs.open") and texts:
            mode = names.text(keywords["mode"]) if "mode" in keywords else "".join(texts[1:2])
            operation = "append" if "a" in mode else "write" if re.search(r"[wx+$]", mode) else "read"
            add_file_step(reading, operation, texts[:1])
        elif method in _FILE_METHODS and isinstance(node.func, ast.Attribute):
            path = clean(names.text(node.func.value))
            add_file_step(reading, _FILE_METHODS[method], [path])
            if method == "write_text" and texts:
                reading.write(path, texts[0])
        elif method == "write" and isinstance(node.func, ast.Attribute) and texts:
            if not (opened := re.match(r"open\('([^']+)'", names.render(node.func.value))):
                return False
            reading.write(opened[1], texts[0], append=True)
        elif texts and (_SQL.match(texts[0]) or (method in _SQL_METHODS and re.match(r"\s*[A-Za-z]+\b", texts[0]))):
            if function in _BUILTINS or method in _PURE_METHODS or function.startswith(("logging.", "logger.")):
                return False
            if reading.focus and method not in _SQL_METHODS:  # In a test, SQL is often only what is expected.
                return False
            owner = names.render(node.func.value) if isinstance(node.func, ast.Attribute) else ""
            with reading.within(f"through {clean(owner)[:200]}" if "prod" in owner.lower() else ""):
                reading.code("sql", re.sub(r"\$(?=[A-Za-z_])", "_", texts[0]))
        elif method in _SQL_METHODS and texts and texts[0].startswith("$") and isinstance(first, ast.Name):
            if first.id in names.origins:  # Built by a query builder, which the model can read.
                return False
            reading.unreadable("python", clean(names.render(node)), "the statement that it runs is computed")
        elif request := _REQUEST.fullmatch(names.render(node.func)):
            verb = texts.pop(0) if request[1] == "request" and texts else request[1]
            url = clean(names.text(keywords["url"])) if "url" in keywords else "".join(texts[:1])
            body = keywords.get("json") or keywords.get("data") or keywords.get("files")
            read_request(reading, verb, url, self._body(body) if body else None)
        else:
            return False
        return True

    def _body(self, node: ast.expr) -> Any:
        value = self._names.value(node)
        known = value is not None and "$value" not in str(value)
        return to_plain(value if known else self._names.render(node), self._reading.limits)

    def _spawn(self, command: Any, text: str, folder: ast.expr | None) -> None:
        reading, cwd = self._reading, self._reading.cwd
        if folder:
            reading.cwd = reading.locator.absolute(clean(self._names.text(folder)), cwd)
        if isinstance(command, list) and len(command) != 1:
            with reading.nested():
                read_argv(reading, [clean(str(word)) for word in command])
        else:
            reading.code("shell", clean(str(command[0])) if isinstance(command, list) else text)
        reading.cwd = cwd
