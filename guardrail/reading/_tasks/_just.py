"""Follow `just` to the lines of its recipes."""

import posixpath
import re
import textwrap
from collections import deque
from dataclasses import dataclass, field
from functools import partial

from .._reading import language_of
from .._shell import Word, parse_options
from ._run import UNKNOWN, Run, runner, text_of, unknown

_NAMES = "justfile Justfile .justfile JUSTFILE"
_STRING = r"""'''.*?'''|\"\"\".*?\"\"\"|```.*?```|'[^']*+'|"(?:[^"\\]|\\.)*+"?|`[^`]*+`"""
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*+|\\\n|[\w-]++(?:::[\w-]++)*+|[:=!]=|[=!]~|&&|\|\||\S|\n", re.DOTALL)
_BODY = re.compile(r"(?:[ \t]++[^\n]*+\n?|\n)*+")
_INTERPOLATION = re.compile(r"\{\{\{\{|\{\{((?:[^{}\n]|\{[^{}\n]*+\})*+)\}\}")
_SHOWS = "-l --list -s --show --summary --dump -n --dry-run --fmt --init -e --edit --help -h --version -V --variables"
_VALUED = "-f --justfile -d --working-directory --shell --shell-arg --dotenv-path -E --dotenv-filename --color --set"
_Tokens = deque[str]


@dataclass
class _Recipe:
    file: str
    header: list[str]  # After the name.
    attributes: list[str]
    body: str


@dataclass
class _Justfile:
    run: Run
    file: str
    folder: str | None
    values: dict[str, str] = field(default_factory=dict)
    variables: dict[str, list[str]] = field(default_factory=dict)
    settings: dict[str, list[str]] = field(default_factory=dict)
    recipes: dict[str, list[_Recipe]] = field(default_factory=dict)  # One for each system.
    aliases: dict[str, str] = field(default_factory=dict)
    modules: dict[str, str] = field(default_factory=dict)
    exported: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)
    doubted: bool = False  # A condition depends on the environment, so both `choice`s are read.
    choice: bool = False

    def load(self, file: str) -> None:
        if file in self.files:
            return
        self.files.add(file)
        source, at, folder = self.run.text(file) + "\n", 0, posixpath.dirname(file)
        attributes: list[str] = []
        while at < len(source):
            tokens, at = _statement(source, at)
            match tokens:
                case []:
                    pass
                case ["[", *_]:
                    attributes += tokens
                case ["alias", name, ":=", target]:
                    self.aliases[name] = target
                case ["set", name, *value] if ":" not in value:
                    self.settings[name] = value[1:]
                case [name, ":=", *value] | ["export", name, ":=", *value]:
                    self.variables[name] = value
                    self.exported.update([name] * (tokens[0] == "export"))
                case ["import", *_, path] if ":" not in tokens:
                    if other := self.run.path(path[1:-1], folder):
                        with self.run.reading.nested():
                            self.load(other)
                case ["mod", *rest] if ":" not in tokens and (rest := [token for token in rest if token != "?"]):
                    place = rest[-1].strip("'\"")
                    names = " ".join(f"{place}{end}" for end in ("", ".just", "/mod.just", "/justfile", "/Justfile"))
                    if other := self.run.find(folder, names, upward=False):
                        self.modules[rest[0]] = posixpath.normpath(other)
                case ["@", name, *header] | [name, *header] if ":" in header:
                    body = (_BODY.match(source, at) or [""])[0]
                    self.recipes.setdefault(name, []).append(_Recipe(file, header, attributes, textwrap.dedent(body)))
                    at, attributes = at + len(body), []
                case _ if tokens[0] != "unexport":
                    self.run.unparsed(file, "a line of the justfile does not parse")

    def start(self, words: list[str]) -> None:
        """Run the recipes that a command line names, each taking as many words as it has parameters."""
        self.load(self.file)
        for name in self.variables:  # Their backticks run whichever recipe is asked for.
            self._variable(name, {})
        if place := self.settings.get("working-directory"):
            self.folder = self.run.path(self._expression(deque(place), {}), self.folder)
        default = [name for name, (recipe, *_) in self.recipes.items() if "default" in recipe.attributes]
        pending = deque(words or (default or list(self.recipes))[:1])
        while pending:
            self._invoke(pending.popleft(), pending, is_goal=True)

    def _invoke(self, name: str, arguments: deque[str], *, is_goal: bool = False) -> None:
        name, _, inner = self.aliases.get(name, name).partition("::")
        if file := self.modules.get(name):
            words = [*filter(None, [inner]), *arguments]
            arguments.clear()
            self.run.task(name, file, partial(_read, self.run, file, posixpath.dirname(file), {}, words), variant=words)
        given = list(arguments)
        for recipe in self.recipes.get(name, ()):
            arguments.clear()
            arguments.extend(given)
            self.run.reading.spend(len(given))
            header, scope, exported = deque(recipe.header), dict[str, str](), set[str]()
            while header and header[0] != ":":
                marks = ""
                while len(header) > 1 and header[0] in ("+", "*", "$"):
                    marks += header.popleft()
                parameter = header.popleft()
                value = self._term(header, scope) if _take(header, "=") else ""
                count = len(arguments) if marks.strip("$") else min(1, len(arguments))
                scope[parameter] = " ".join(arguments.popleft() for _ in range(count)) if count else value
                exported.update([parameter] * ("$" in marks))
            read = partial(self._recipe, recipe, header, scope, exported)
            if is_goal and recipe.file == self.file:
                read()
            else:
                self.run.task(name, recipe.file, read, variant=(scope, self.choice, id(recipe)))

    def _recipe(self, recipe: _Recipe, needs: _Tokens, scope: dict[str, str], exported: set[str]) -> None:
        while needs:
            name, arguments = needs.popleft(), deque[str]()
            if name == "(" and needs:
                name = needs.popleft()
                while needs and not _take(needs, ")"):
                    arguments.append(self._expression(needs, scope))
            self._invoke(name, arguments)

        def fill(match: re.Match[str]) -> str:
            return "{{" if match[1] is None else self._expression(deque(_TOKEN.findall(match[1])), scope)

        body, attributes = _INTERPOLATION.sub(fill, recipe.body).strip(), recipe.attributes
        folder = self.run.cwd if "no-cd" in attributes else self.folder
        if "working-directory" in attributes:
            folder = self.run.path(
                self._term(deque(attributes[attributes.index("working-directory") + 2 :]), {}), folder
            )
        names = [*self.variables, *scope] if "export" in self.settings else sorted(self.exported | exported)
        env = {name: self._variable(name, scope) for name in names}
        words = [Word(text.replace(UNKNOWN, "$"), UNKNOWN not in text) for text in " ".join(scope.values()).split()]
        positional = words if "positional-arguments" in (*self.settings, *attributes) else None
        named = attributes[attributes.index("script") :] if "script" in attributes else self.settings.get("shell", [])
        first_line = "#!" + " ".join(token.strip("'\"") for token in named if token[0] in "'\"") + " sh"
        language = language_of("", body if body.startswith("#!") else first_line)
        if body.startswith("#!") or "script" in attributes:
            self.run.line(body, folder, env, positional, language)
        else:
            for line in body.replace("\\\n", "").splitlines():
                self.run.line(line.lstrip("@- \t"), folder, env, positional, language)

    def _variable(self, name: str, scope: dict[str, str]) -> str:
        if name not in scope and name not in self.values and name in self.variables:
            self.values[name] = unknown(name)
            self.values[name] = self._expression(deque(self.variables[name]), {})
        return self.run.value(name, scope.get(name, self.values.get(name, unknown(name))))

    def _expression(self, tokens: _Tokens, scope: dict[str, str]) -> str:
        value = "" if tokens and tokens[0] == "/" else self._term(tokens, scope)
        while tokens and tokens[0] in ("+", "/", "||", "&&"):
            operator, other = tokens.popleft(), self._term(tokens, scope)
            value = {"||": value or other, "&&": value and other}.get(operator, value + operator.strip("+") + other)
            self.run.reading.spend(len(value))
        return value

    def _term(self, tokens: _Tokens, scope: dict[str, str]) -> str:
        token = tokens.popleft() if tokens else "''"
        with self.run.reading.nested():
            if token[0] in "'\"`":
                text = token[3:-3].strip() if token[:3] == token[0] * 3 else token[1:-1]
                if token[0] == "`":
                    return self.run.printed(text, self.folder)
                return re.sub(r'\\(["\\])', r"\1", text) if token[0] == '"' else text
            if token in ("(", "{"):
                value = self._expression(tokens, scope)
                _take(tokens, ")" if token == "(" else "}")
                return value
            if token == "if":
                left, operator = self._expression(tokens, scope), tokens.popleft() if tokens else ""
                right, then = self._expression(tokens, scope), self._term(tokens, scope)
                otherwise = self._term(tokens, scope) if _take(tokens, "else") else ""
                if UNKNOWN in left + right or operator not in ("==", "!="):
                    self.doubted = True
                    return then if self.choice else otherwise
                return then if (left == right) == (operator == "==") else otherwise
            if token in ("x", "f") and tokens and tokens[0][0] in "'\"" and token not in {*scope, *self.variables}:
                return self._term(tokens, scope)
            if token in scope or token in self.variables or not _take(tokens, "("):
                return self._variable(token, scope)
            arguments = []
            while tokens and not _take(tokens, ")"):
                arguments.append(self._expression(tokens, scope))
                _take(tokens, ",")
            return self._function(token, arguments)

    def _function(self, name: str, arguments: list[str]) -> str:
        match name.replace("directory", "dir").removesuffix("_native"), arguments:
            case "env" | "env_var" | "env_var_or_default", [key, *default]:
                return self.run.environment(key) or (default[0] if default else unknown(key))
            case "justfile_dir" | "source_dir", _:
                return posixpath.dirname(self.file)
            case "justfile" | "source_file", _:
                return self.file
            case "invocation_dir" | "home_dir", _:
                return self.run.environment("HOME" if "home" in name else "PWD") or unknown(name)
            case "just_executable", _:
                return "just"
            case "shell", [source, *_]:
                return self.run.printed(source, self.folder)
            case "quote", [text]:
                return "'" + text.replace("'", "'\\''") + "'"
            case "trim" | "clean" | "require" | "which" | "absolute_path" | "canonicalize" | "join", _:
                return "/".join(text.strip() for text in arguments)
        return unknown("OUTPUT")


def _take(tokens: _Tokens, wanted: str) -> bool:
    return bool(tokens) and tokens[0] == wanted and bool(tokens.popleft())


def _statement(source: str, start: int) -> tuple[list[str], int]:
    """The tokens up to a line's end outside brackets, and where the next line starts."""
    tokens, depth = list[str](), 0
    for match in _TOKEN.finditer(source, start):
        token = match[0]
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token == "\n" and depth <= 0:
            return tokens, match.end()
        if token[0] not in "#\\\n":
            tokens.append(token)
    return ["("] if tokens else [], len(source)


def _read(run: Run, file: str, folder: str | None, given: dict[str, str], words: list[str]) -> None:
    first = _Justfile(run, file, folder, dict(given))
    first.start(words)
    if first.doubted:
        _Justfile(run, file, folder, dict(given), choice=True).start(words)


@runner
def just(run: Run) -> None:
    words, given = list(run.command.words), {}
    while "--set" in (texts := [word.text for word in words[:-2]]):
        run.reading.spend(len(texts))
        at = texts.index("--set")
        given[words[at + 1].text] = text_of(words[at + 2])
        del words[at : at + 3]
    options = parse_options(words, _VALUED.split(), stop_after=0)
    if options.has(*_SHOWS.split()):
        return
    rest, start = deque(text_of(words[index]) for index in options.operands), run.cwd
    while rest and re.match(r"[\w-]+=", rest[0]):
        name, _, given[name] = rest.popleft().partition("=")
    if rest and "/" in rest[0]:
        place, _, name = rest.popleft().rpartition("/")
        start = run.path(place, start)
        rest.extendleft(filter(None, [name]))
    named = options.values("-f", "--justfile")
    file = run.path(named[-1].text, run.cwd) if named else run.find(start, _NAMES)
    if file and run.reading.has(file):
        moves = options.values("-d", "--working-directory")
        folder = run.folder(moves) if moves else posixpath.dirname(file)
        run.computed(rest[0] if rest else "")
        run.task(run.name, file, partial(_read, run, file, folder, given, list(rest)))
