"""PHP, with the parts of Laravel that erase."""

import re
from typing import Any

import tree_sitter_php
from tree_sitter import Language, Node

from .._reading import Reading
from ._effects import apply_effect, table
from ._values import UNKNOWN, Function, Thing, as_text
from ._walk import Walker, source_of, unescape


def read_php(reading: Reading, source: str, _: str) -> None:
    if re.search(r"<\?(?:php\b|=)", source):
        _PHP(reading).read(
            source, Language(tree_sitter_php.language_php()), Language(tree_sitter_php.language_php_only())
        )
    else:  # Tinker needs no last semicolon.
        _PHP(reading).read(f"{source}\n;", Language(tree_sitter_php.language_php_only()))


class _PHP(Walker):
    language = "PHP"
    known = table(
        shell="system exec shell_exec passthru popen proc_open Process Process.run Process.fromShellCommandline",
        program="pcntl_exec",
        delete="unlink rmdir File.delete",
        delete_tree="File.deleteDirectory File.cleanDirectory Filesystem().remove",
        write="file_put_contents File.put",
        read="file_get_contents file readfile File.get",
        open="fopen",
        move="rename File.move",
        copy="copy File.copy",
        get="Http.get",
        post="Http.post",
        put="Http.put",
        patch="Http.patch",
        delete_url="Http.delete",
        print="print_r var_dump dump dd",
        chdir="chdir",
        eval="eval",
        decode="base64_decode gzinflate hex2bin",
        same="realpath escapeshellarg escapeshellcmd trim glob base_path DB.raw",
        dirname="dirname",
        cwd="getcwd",
        temp="sys_get_temp_dir",
        new_temp="tempnam",
        environment="getenv env",
        artisan="Artisan.call",
        format="sprintf",
        each="array_map",
    )
    pure = frozenset("Arr Carbon DateTime DateTimeImmutable Exception Hash Log Str response".split())
    declarations = frozenset({"function_definition", "method_declaration"})
    branches = frozenset(
        "if_statement while_statement for_statement case_statement try_statement conditional_expression".split()
    )

    def apply(self, effect: str, callee: Thing, arguments: list[Any]) -> Any:
        first, *others = [*map(as_text, arguments)] or ["$value"]
        if effect == "artisan":
            return apply_effect(self.reading, "shell", [f"php artisan {first}"])
        if effect == "each" and len(arguments) > 1:
            callback = Thing(first, first) if isinstance(arguments[0], str) else arguments[0]
            items = arguments[1] if isinstance(arguments[1], list) else arguments[1:2]
            return [self.call(callback, [item]) for item in items]
        if effect == "format":
            return self.joined([re.sub(r"%[sd]", lambda _: others.pop(0) if others else "$value", first)])
        return super().apply(effect, callee, arguments)

    def on_variable_name(self, node: Node) -> Any:
        name = source_of(node)
        return Thing("env", "env") if name in ("$_ENV", "$_SERVER") else self.scope.get(name, Thing(text=name[1:]))

    def on_name(self, node: Node) -> Any:
        name = source_of(node).rpartition("\\")[2]
        special = {"__DIR__": self.folder, "__FILE__": self.file, "DIRECTORY_SEPARATOR": "/"}
        return self.scope.get(name) or special.get(name) or Thing(name, name, foreign=name[:1].isupper())

    on_qualified_name = on_name

    def on_namespace_use_clause(self, node: Node) -> None:
        if alias := node.child_by_field_name("alias"):
            self.scope[source_of(alias)] = self.value(node.named_children[0])

    def on_string(self, node: Node) -> str:
        return self.joined(map(self._piece, node.named_children))

    on_encapsed_string = on_string

    def _piece(self, node: Node) -> Any:
        if node.type in ("string_content", "nowdoc_string"):
            return source_of(node)
        return unescape(source_of(node)) if node.type == "escape_sequence" else self.value(node)

    def on_heredoc(self, node: Node) -> str:
        body = node.child_by_field_name("value")
        parts: list[Any] = []
        row = node.start_point.row
        for child in self.children(body):  # The ends of lines lie between the nodes.
            parts += ["\n" * (child.start_point.row > row), self._piece(child)]
            row = child.end_point.row
        return self.joined(parts)

    on_nowdoc = on_heredoc

    def on_shell_command_expression(self, node: Node) -> Any:
        return apply_effect(self.reading, "shell", [self.on_string(node)])

    def on_array_creation_expression(self, node: Node) -> Any:
        rows = [[self.value(part) for part in self.children(item)] for item in self.children(node)]
        if any(len(row) == 2 for row in rows):
            return {as_text(row[0]): row[-1] for row in rows if row}
        return [row[0] for row in rows if row]

    def on_binary_expression(self, node: Node) -> Any:
        parts = self.field(node, "left"), self.field(node, "right")
        return self.joined(parts) if source_of(node.child_by_field_name("operator")) in (".", ".=") else UNKNOWN

    def on_augmented_assignment_expression(self, node: Node) -> Any:
        return self.assign(source_of(node.named_children[0]), self.on_binary_expression(node))

    def on_assignment_expression(self, node: Node) -> Any:
        return self.assign(source_of(node.named_children[0]), self.value(node.named_children[-1]))

    on_const_element = on_assignment_expression

    def on_subscript_expression(self, node: Node) -> Any:
        return self.member(self.value(node.named_children[0]), as_text(self.value(node.named_children[-1])))

    def on_member_access_expression(self, node: Node) -> Any:
        return self.member(self.field(node, "object"), source_of(node.child_by_field_name("name")))

    def on_echo_statement(self, node: Node) -> None:
        apply_effect(self.reading, "print", [self.block(node)])

    def _arguments(self, node: Node) -> list[Any]:
        given = next((child for child in node.named_children if child.type == "arguments"), None)
        return [self.value(child.named_children[-1]) for child in self.children(given) if child.named_children]

    def on_function_call_expression(self, node: Node) -> Any:
        chained = self.is_chained(node)
        return self.call(self.field(node, "function"), self._arguments(node), chained=chained)

    def on_member_call_expression(self, node: Node) -> Any:
        chained, name = self.is_chained(node), source_of(node.child_by_field_name("name"))
        return self.method(self.receiver(node.named_children[0]), name, self._arguments(node), chained=chained)

    on_scoped_call_expression = on_nullsafe_member_call_expression = on_member_call_expression

    def on_object_creation_expression(self, node: Node) -> Any:
        made = self.call(self.value(node.named_children[0]), self._arguments(node), chained=True)
        return Thing(made.name, f"new {made.text}", made.foreign) if isinstance(made, Thing) else made

    def on_function_definition(self, node: Node) -> Function:
        name = source_of(node.child_by_field_name("name"))
        function = self.define(node, name, node.child_by_field_name("parameters"), node.child_by_field_name("body"))
        if name:
            (self.methods if node.type == "method_declaration" else self.scope)[name] = function
        return function

    on_method_declaration = on_anonymous_function = on_arrow_function = on_function_definition

    def on_foreach_statement(self, node: Node) -> None:
        items, pattern, *_ = self.children(node)
        self.loop(pattern, self.value(items), node.child_by_field_name("body"))
