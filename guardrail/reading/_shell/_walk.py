"""Walk a script's syntax tree in the order it would run, keeping its variables, functions and directory."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from .._reading import Reading
from .._registry import FOLLOWERS, SUBCOMMANDS, load
from .._values import NUL, OverLimit
from ._carried import CARRYING, COMMAND_VARIABLE, read_carried, read_variable
from ._command import (
    REDIRECTS,
    SILENT,
    Command,
    Expander,
    Redirect,
    Stream,
    Word,
    apply_redirects,
    parse_options,
    redirect_nodes,
    source_of,
)
from ._idioms import logs_in, settings_file
from ._interpreters import INTERPRETING, refuse_unplaced, run_interpreter
from ._program import PRINTS_ITS_ARGUMENTS, add_program
from ._syntax import all_lifted_rightly, lift_heredocs, without_rarities
from ._wrappers import WRAPPING, run_wrapper

_LANGUAGE = Language(tree_sitter_bash.language())
_parsers = threading.local()
# The parser takes quadratic time to recover from an error in a long pipeline, and cannot be interrupted there.
_PIPES_PER_STEP = 8
_CONTINUED_WORD = re.compile(r"(?<=[^\s\\])\\\n(?=\S)")
_SEQUENCES = frozenset({"program", "compound_statement", "do_group", "negated_command", "variable_assignments"})
_LAUNCHERS = frozenset({"php", "python", "pnpm", "yarn", "bun"})
_BRANCHES = frozenset({"if_statement", "elif_clause", "else_clause", "case_statement", "case_item"})


def read_shell(reading: Reading, source: str) -> None:
    shell = Walker(reading)
    shell.script(source.removeprefix("\\\n"))  # The grammar takes a continuation for an error here.
    shell.finish()


def read_argv(reading: Reading, argv: Sequence[str]) -> None:
    """Read a command that is already split, which no shell will expand."""
    if argv:
        Walker(reading).run(Command([Word(text) for text in argv]))


def _parse(source: str) -> Node:
    if not hasattr(_parsers, "parser"):
        _parsers.parser = Parser(_LANGUAGE)
    root: Node = _parsers.parser.parse(source.encode()).root_node
    return root


class Walker:
    """One shell process, as far as it can be followed. Other files know it as a `Shell`."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.expander = Expander(reading, self._substitute, _parse)
        self.exported: dict[str, Word] = {}
        self._functions: dict[str, Node] = {}
        self._uncalled: list[Node] = []
        self._calling: list[Node] = []

    def script(self, source: str, stdin: Stream | None = None) -> Stream:
        self.reading.spend(len(source))
        if source.count("|") > (most := self.reading.limits.steps * _PIPES_PER_STEP):
            raise OverLimit(f"the command has more than the limit of {most:,} pipe characters")
        source = source.replace("\r\n", "\n")
        if (root := None if NUL in source else self._tree(source)) is None:
            self.reading.unreadable("shell", source, "the command does not parse", unparsed=source)
            root = _parse(_CONTINUED_WORD.sub("", source.replace(NUL, "")))  # What can be made out may still block.
        return self._node(root, stdin)

    def _tree(self, source: str) -> Node | None:
        if (lifted := lift_heredocs(source, self.expander.heredocs) if "<<" in source else source) is None:
            return None
        root = _parse(text := _CONTINUED_WORD.sub("", lifted))
        if root.has_error and (plainer := without_rarities(text)) != text:
            root = _parse(text := plainer)
        return None if root.has_error or (NUL in text and not all_lifted_rightly(root, text.encode())) else root

    def child(self, source: str, arguments: list[Word] | None, stdin: Stream | None = None, path: str = "") -> Stream:
        shell, cwd = Walker(self.reading), self.reading.cwd
        shell.expander.arguments = arguments
        shell.exported = dict(self.exported)
        shell.expander.variables.update(self.exported)
        if path:  # A script finds its neighbours through these.
            shell.expander.variables.update(dict.fromkeys(("0", "BASH_SOURCE", "BASH_SOURCE[0]"), Word(path)))
        with self.reading.nested():
            output = shell.script(source, stdin)
            shell.finish()
        self.reading.cwd = cwd
        return output

    def finish(self) -> None:
        """A function that nothing here calls may be called by the next command of the same terminal."""
        while self._uncalled:
            self._call(self._uncalled[0], None, None)

    def run(self, command: Command) -> Stream:
        self.reading.visit()
        if command.words and (function := self._functions.get(command.words[0].text)):
            output = self._call(function, command.words[1:], command.stdin)
            return self._redirected(output, command.redirects)
        return _run_command(self, command)

    def _call(self, function: Node, arguments: list[Word] | None, stdin: Stream | None) -> Stream:
        if function in self._uncalled:
            self._uncalled.remove(function)
        if function in self._calling:
            self.reading.unreadable("shell", source_of(function), "a function calls itself")
            return Stream()
        saved, self.expander.arguments = self.expander.arguments, arguments
        self._calling.append(function)
        output = self._statement(function.children_by_field_name("body")[0], stdin, redirect_nodes(function))
        self._calling.pop()
        self.expander.arguments = saved
        return output

    @contextmanager
    def _subshell(self) -> Iterator[None]:
        saved = dict(self.expander.variables), dict(self.exported), dict(self._functions), self.reading.cwd
        yield
        self.expander.variables, self.exported, self._functions, self.reading.cwd = saved
        self.reading.spend(len(saved[0]) + len(saved[2]))

    @contextmanager
    def _perhaps(self) -> Iterator[None]:
        """What may not have run leaves what it changed unknown."""
        variables, functions, cwd = dict(self.expander.variables), dict(self._functions), self.reading.cwd
        yield
        self.reading.spend(len(variables) + len(functions))
        after = self.expander.variables
        self.expander.variables = {name: value for name, value in after.items() if variables.get(name, value) == value}
        self._functions = {name: body for name, body in self._functions.items() if functions.get(name) == body}
        if self.reading.cwd != cwd:
            self.reading.cwd = None

    def _substitute(self, source: Node | str) -> Stream:
        with self._subshell(), self.reading.nested():
            if isinstance(source, str):
                return self.script(source)
            if redirects := redirect_nodes(source):  # $(<file)
                apply_redirects(self.reading, self.expander, command := Command([Word("cat")]), redirects)
                return self.run(command)
            return self._sequence(source, None)

    def _sequence(self, node: Node, stdin: Stream | None) -> Stream:
        output = SILENT
        for child in node.named_children:
            if (after := child.next_sibling) and after.type == "&":
                with self._subshell():
                    self._node(child, stdin)
            elif child.type != "comment":
                output = output.then(self._node(child, stdin))
        return output

    def _node(self, node: Node, stdin: Stream | None) -> Stream:
        return self._statement(node, stdin, [])

    def _statement(self, node: Node, stdin: Stream | None, redirects: list[Node]) -> Stream:
        # The parser hangs a trailing redirection on a whole list or pipeline; the shell gives it to the last command.
        if node.type == "redirected_statement":
            body, redirects = node.child_by_field_name("body"), redirect_nodes(node) + redirects
            if body is not None:
                return self._statement(body, stdin, redirects)
        elif node.type == "list":
            return self._list(node, stdin, redirects)
        elif node.type == "pipeline":
            return self._pipeline(node, stdin, redirects)
        command = Command([], stdin)
        assignments = []
        if node.type == "command":
            redirects = redirect_nodes(node) + redirects
            for child in node.named_children:
                if child.type == "variable_assignment":
                    assignments.append(self._assignment(child))
                elif child.type == "subshell":
                    self._node(child, stdin)
                elif command.program == "env" and self._loads_settings(child):
                    continue
                elif child.type not in REDIRECTS:
                    command.words += self.expander.fields(child.children[0] if child.type == "command_name" else child)
        following = apply_redirects(self.reading, self.expander, command, redirects)
        if node.type == "command":
            prefix = [value._replace(text=f"{name}={value.text}") for name, value in assignments]
            output = self.run(command.running([Word("env"), *prefix, *command.words]) if prefix else command)
        else:
            with self.reading.nested():
                output = self._redirected(self._compound(node, command.stdin), command.redirects)
        for rest in following:
            output = self._node(rest, output if rest.type == "pipeline" else None)
        return output

    def _redirected(self, output: Stream, redirects: list[Redirect]) -> Stream:
        writer = Word("true" if output == SILENT else "cat")
        return _run_command(self, Command([writer], output, redirects)) if redirects else output

    def _list(self, node: Node, stdin: Stream | None, redirects: list[Node], *, piped: bool = False) -> Stream:
        # Lists nest to the left, and a long one is not deep.
        chain: list[tuple[str, Node, list[Node]]] = []
        while node.type in ("list", "redirected_statement") and node.children[0].type not in REDIRECTS:
            if node.type == "list":
                operator = next((child.type for child in node.children if not child.is_named), "&&")
                chain.append((operator, node.named_children[-1], redirects))
                redirects = []
            else:
                redirects = redirect_nodes(node) + redirects
            node = node.named_children[0]
        output = self._statement(node, stdin, redirects)
        with self._perhaps():
            for operator, part, own in reversed(chain):
                output = SILENT if piped else output  # Only the last command feeds the pipe.
                if operator == "&&":
                    output = output.then(self._statement(part, stdin, own))
                else:
                    with self._perhaps():
                        output = output.then(self._statement(part, stdin, own))
                        output = output if piped else replace(output, text=None)
        return output

    def _pipeline(self, node: Node, stdin: Stream | None, redirects: list[Node]) -> Stream:
        parts = [child for child in node.named_children if child.type != "comment"]
        output = stdin
        if len(parts) == 2 and not self._functions and logs_in(*map(source_of, parts)):
            words = source_of(parts.pop(0)).replace("\\\n", "").split()
            self.reading.add("shell", " ".join(words), program=words[0], words=words, facts=["routine"])
            return self._statement(parts[0], Stream(), redirects)
        for part in parts:
            own = redirects if part == parts[-1] else []
            if part == parts[0] and part.type == "redirected_statement":
                # `cd x && make 2>&1 | tee log` parses with the whole list as the first stage.
                body = part.child_by_field_name("body")
                if body is not None and body.type in ("list", "pipeline"):
                    listed = body.type == "list"
                    output = self._list(part, output, own, piped=True) if listed else self._node(part, output)
                    continue
            with self._subshell(), self.reading.nested():
                output = self._statement(part, output, own)
        return output or SILENT

    def _compound(self, node: Node, stdin: Stream | None) -> Stream:
        self.reading.visit()
        kind = node.type
        if kind == "subshell":
            with self._subshell():
                return self._sequence(node, stdin)
        if kind in _SEQUENCES or kind == "ERROR":
            return self._sequence(node, stdin)
        if kind in _BRANCHES:
            return self._branches(node, stdin)
        if kind == "for_statement":
            return self._for(node, stdin)
        if kind in ("while_statement", "c_style_for_statement"):
            return self._while(node, stdin)
        if kind == "function_definition" and node.child_by_field_name("body") and node.child_by_field_name("name"):
            self._functions[source_of(node.children_by_field_name("name")[0])] = node
            self._uncalled.append(node)
        elif kind == "variable_assignment":
            name, value = self._assignment(node)
            self.expander.variables[name] = value
        elif kind in ("declaration_command", "unset_command"):
            return self._declare(node)
        elif kind != "redirected_statement":
            self.expander.word(node)
        return SILENT

    def _branches(self, node: Node, stdin: Stream | None) -> Stream:
        output = SILENT
        alternatives = ("elif_clause", "else_clause", "case_item")
        with self._perhaps():
            for child in node.named_children:
                if child.type not in alternatives and child.type != "comment":
                    output = output.then(self._node(child, stdin))
        for child in node.named_children:
            if child.type in alternatives:
                with self._perhaps():
                    output = output.then(self._node(child, stdin))
        return replace(output, text=None, file=None)

    def _for(self, node: Node, stdin: Stream | None) -> Stream:
        values = [word for child in node.children_by_field_name("value") for word in self.expander.fields(child)]
        name = "".join(map(source_of, node.children_by_field_name("variable")))
        output = SILENT
        with self._perhaps():
            for value in values or self.expander.arguments or [Word(f"${name}", known=False)]:
                self.expander.variables[name] = value
                many = not value.known or "*" in value.text
                with self.reading.within(fact="each_match" if many else ""):
                    for body in node.children_by_field_name("body"):
                        output = output.then(self._node(body, stdin))
        return replace(output, text=None, file=None)

    def _while(self, node: Node, stdin: Stream | None) -> Stream:
        each = stdin is not None and bool(stdin.label)
        output = SILENT
        with self.reading.within(f"for each of {stdin.label}" if stdin and each else "", "each_match" if each else ""):
            for _ in range(2):  # The second round runs with what the first one changed.
                before = dict(self.expander.variables), self.reading.cwd
                with self._perhaps():
                    output = self._sequence(node, None)
                if before == (self.expander.variables, self.reading.cwd):
                    break
        return replace(output, text=None, file=None)

    def _assignment(self, node: Node) -> tuple[str, Word]:
        target, value_node = node.named_children[0], node.child_by_field_name("value")
        self.expander.substitutions_in(target)
        name = source_of(target).partition("[")[0]
        value = self.expander.word(value_node) if value_node else Word("")
        if any(child.type == "+=" for child in node.children):
            value = Word.join([self.expander.variables.get(name, Word(f"${name}", known=False)), value])
        if target.type == "subscript" or (value_node and value_node.type == "array"):
            value = Word(f"${name}", known=False)
        if value.known:
            self.reading.redactor = self.reading.redactor.knowing(name, value.text)
        if COMMAND_VARIABLE.fullmatch(name):
            read_variable(self, name, value)
        return name, value

    def _loads_settings(self, argument: Node) -> bool:
        """`export $(cat .env | xargs)` shows nothing, and is read as the `source .env` that it stands for."""
        file = settings_file(source_of(argument))
        if not file or self._functions or self.reading.locate(file, "mention").zone != "credentials":
            return False
        self.run(Command([Word("source"), Word(file)]))
        return True

    def _declare(self, node: Node) -> Stream:
        keyword = source_of(node.children[0])
        for child in node.named_children:
            if child.type == "variable_assignment":
                name, value = self._assignment(child)
                self.expander.variables[name] = value
            elif keyword == "export" and self._loads_settings(child):
                continue
            else:
                name = self.expander.word(child).text
            if keyword == "unset":
                self.expander.variables[name] = Word("")
                self._functions.pop(name, None)
            elif keyword == "export" and name in self.expander.variables:
                self.exported[name] = self.expander.variables[name]
        if all(source_of(child).startswith("-") for child in node.named_children):  # It lists every variable.
            return _run_command(self, Command([Word(text) for text in source_of(node).split()]))
        return SILENT


_COMPUTED_NAME = re.compile(r"[$`*?]|\[.+\]")
_AGENT_SETTINGS = re.compile(
    r"HOME|XDG_CONFIG_HOME|CLAUDE_(?:CONFIG_DIR|CODE_SIMPLE|CODE_SAFE_MODE)|(?:CODEX|COPILOT|GEMINI_CLI)_HOME"
    r"|GEMINI_CLI_SYSTEM_\w+|CURSOR_CONFIG_DIR|OPENCODE_(?:CONFIG\w*|PURE|DISABLE_PROJECT_CONFIG)"
)
_PROGRAM_VARIABLE = re.compile(r"(?i)\$(?!(?:cmd|command|output)$)([a-z]\w+?)(?:_?(?:bin|cmd|command|exe|path))?")
_SCRIPT_ENDING = re.compile(r"\.(?:\w*sh|py|[cm]?[jt]s|rb|pl|php|ps1)$")
_KEYWORDS = frozenset({"{", "!", "coproc", "then", "do", "else"})


def _run_command(shell: Walker, command: Command) -> Stream:
    reading = shell.reading
    while command.words and command.words[0].text in _KEYWORDS:  # The parser misses these after `time`.
        command = command.running(command.words[1:])
    if not command.words:
        return add_program(reading, command.running([Word("true")])) if command.redirects else SILENT
    name = command.words[0]
    if _COMPUTED_NAME.search(name.as_code("shell").rpartition("/")[2]):
        shown = " ".join(word.shown for word in command.words)
        variable = _PROGRAM_VARIABLE.fullmatch(name.text) if len(command.words) > 1 else None
        reading.unreadable("shell", shown, "the command's name is computed", unparsed=name.text if variable else "")
        if variable:  # A committed script may be excused the name, but not the rest: `$SUDO rm -rf /`.
            with reading.nested():
                shell.run(command.running([Word(variable[1].lower().replace("_", "-")), *command.words[1:]]))
        return Stream(label=shown[:200])
    # `export STAGE=production` earlier in the call bears on every command after it.
    production = [f"{key}={value.shown}" for key, value in shell.exported.items() if "prod" in value.text.lower()]
    redirected = "other_settings" if any(map(_AGENT_SETTINGS.fullmatch, shell.exported)) else ""
    with (
        reading.within(f"with {' '.join(production)}" if production else "", redirected),
        reading.exporting({key: value.shown for key, value in shell.exported.items()}),
    ):
        for attempt in _attempts(command):
            if (output := attempt(shell, command)) is not None:
                return output
        if "/" in name.text and not name.text.startswith(("/bin/", "/usr/", "/sbin/", "/opt/homebrew/")):
            output = add_program(reading, command)
            if _SCRIPT_ENDING.search(name.text):
                refuse_unplaced(reading, name)
            reading.run_file(name.text, None, lambda language, source: _script(shell, command, language, source))
            return output
        return add_program(reading, command)


def _attempts(command: Command) -> Iterator[Callable[[Walker, Command], Stream | None]]:
    """The ways in which a command may be more than a plain program. Each gives None if it is not."""
    yield _builtin
    needed = CARRYING.get(command.program)
    if needed is not None and (not needed or any(arg.partition("=")[0] in needed for arg in command.args)):
        yield read_carried
    unversioned = command.program.rstrip("0123456789.") or command.program
    launched = command.args[0].rpartition("/")[2] if unversioned in _LAUNCHERS and command.args else ""
    if command.program in SUBCOMMANDS or launched in SUBCOMMANDS:
        yield load("_shell._subcommands:follow")
    if follower := FOLLOWERS.get(unversioned.partition("@")[0]):  # `npx turbo@latest`
        yield load(follower)
    if (verbs := WRAPPING.get(command.program)) is not None and (not verbs or verbs.intersection(command.args)):
        yield run_wrapper
    yield run_interpreter if unversioned in INTERPRETING else _embedded_shell


def _embedded_shell(shell: Walker, command: Command) -> Stream | None:
    """A wrapper that nobody listed still gives itself away by the `sh -c` in its arguments."""
    args = command.args
    for index, arg in enumerate(args[:-2] if command.program not in PRINTS_ITS_ARGUMENTS else ()):
        if arg.rpartition("/")[2] in ("sh", "bash", "zsh") and re.fullmatch(r"-[a-z]*c", args[index + 1]):
            output = add_program(shell.reading, command.running(command.words[: index + 1]))
            with shell.reading.nested(), shell.reading.within(f"through {output.label}"):
                return shell.run(command.running(command.words[index + 1 :]))
    return None


def _script(shell: Walker, command: Command, language: str, source: str) -> None:
    if language == "shell":
        shell.child(source, command.words[1:], path=command.words[0].text)
    else:
        shell.reading.code(language, source)


def _builtin(shell: Walker, command: Command) -> Stream | None:
    reading, words = shell.reading, command.words
    match words[0].text:
        case "cd" | "pushd" | "popd":
            operands = [words[index] for index in parse_options(words, ()).operands]
            target = operands[0] if operands else Word("~" if words[0].text == "cd" else "-")
            lost = target.text == "-" or (not target.known and target.text.startswith("$"))
            before = reading.cwd
            reading.cwd = None if lost else reading.locator.absolute(target.shown, reading.cwd)
            if target.text == "-" and (previous := shell.expander.variables.get("OLDPWD")):
                reading.cwd = previous.text
            shell.expander.variables.pop("OLDPWD", None)
            if before:
                shell.expander.variables["OLDPWD"] = Word(before)
        case "read" | "mapfile" | "readarray" | "getopts":
            for word in words[1:]:
                shell.expander.variables.pop(word.text, None)
        case "printf" if command.args[:1] == ["-v"] and len(words) > 2:
            shell.expander.variables.pop(words[2].text, None)
        case "shift":
            arguments = shell.expander.arguments
            shell.expander.arguments = arguments[1:] if arguments and len(words) == 1 else None
        case "set" if len(words) > 1:
            if "--" in command.args:
                shell.expander.arguments = words[command.args.index("--") + 2 :]
        case "alias" | "trap":
            for word in words[1:] if words[0].text == "alias" else [w for w in words[1:3] if w.text != "--"][:1]:
                source = word.as_code("shell")
                if not source.startswith("-"):
                    shell.child(source.partition("=")[2] if words[0].text == "alias" else source, None)
        case "exit" | "return" | "break" | "continue" | "wait" | "}" | ":" | "true" | "false":
            pass
        case _:
            return None
    return add_program(reading, command.running([Word("true")])) if command.redirects else SILENT
