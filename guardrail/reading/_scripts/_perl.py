"""Perl."""

import re
import warnings
from typing import Any

import tree_sitter_perl
from tree_sitter import Language, Node

from .._reading import Reading
from ._effects import apply_effect, table, variable
from ._values import UNKNOWN, Function, Thing, as_text
from ._walk import Walker, source_of, unescape

_SQUARED_PER_CHARACTER = 16

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # This grammar still gives an address.
    _GRAMMAR = Language(tree_sitter_perl.language())


def read_perl(reading: Reading, source: str, _: str) -> None:
    # The grammar goes back to the start of the line for each token, which takes time by the square of its length.
    reading.spend(sum(len(line) ** 2 for line in source.split("\n")) // _SQUARED_PER_CHARACTER)
    # And it never returns from a heredoc whose last line has no end.
    _Perl(reading).read(f"{source}\n\n", _GRAMMAR)


class _Perl(Walker):
    language = "Perl"
    known = table(
        words="system exec readpipe systemx capturex",
        delete_each="unlink rmdir",
        delete_trees="rmtree remove_tree",
        move="rename move",
        copy="copy",
        print="print say",
        chdir="chdir",
        eval="eval",
        decode="decode_base64",
        same="glob abs_path",
        join="Spec.catfile Spec.catdir",
        dirname="dirname",
        cwd="getcwd cwd",
        new_temp="tempdir",
        perl_open="open",
    )
    pure = frozenset({"JSON", "Dumper", "response"})
    declarations = frozenset({"subroutine_declaration_statement"})
    branches = frozenset(
        "conditional_statement postfix_conditional_expression loop_statement conditional_expression "
        "cstyle_for_statement lowprec_logical_expression".split()
    )

    def prepare(self, root: Node) -> None:
        """A heredoc's body comes later in the tree than its marker, in the same order."""
        found: dict[str, list[Node]] = {"heredoc_token": [], "heredoc_content": []}
        nodes = [root] if "<<" in self.source else []
        while nodes:
            node = nodes.pop()
            found.get(node.type.removeprefix("command_"), []).append(node)
            nodes += reversed(node.named_children)
        self._heredocs = {marker.id: body for marker, body in zip(*found.values(), strict=False)}

    def apply(self, effect: str, callee: Thing, arguments: list[Any]) -> Any:
        if effect != "perl_open":
            return super().apply(effect, callee, arguments)
        target = " ".join(map(as_text, arguments[1:])).strip()
        if target.startswith(("|", "-|")) or target.endswith("|"):
            return apply_effect(self.reading, "shell", [re.sub(r"^(?:-\||\|-?)|\|$", "", target)])
        path = re.sub(r"^[+<>]*(?::\S+)?\s*", "", target)
        mode = "append" if target.startswith(">>") else "write" if target.startswith((">", "+")) else "read"
        return apply_effect(self.reading, mode, [path])

    def on_scalar(self, node: Node) -> Any:
        name = re.sub(r"[{}]", "", source_of(node))
        return self.scope.get(name, Thing(text=name[1:]))

    on_array = on_scalar

    def on_bareword(self, node: Node) -> Any:
        name = source_of(node).rpartition("::")[2]
        return Thing(name, name, foreign=True)

    def on_autoquoted_bareword(self, node: Node) -> str:
        return source_of(node)

    def on_hash_element_expression(self, node: Node) -> Any:
        key = as_text(self.field(node, "key"))
        return variable(key) if source_of(node.named_children[0]) == "$ENV" else Thing(text=key)

    def on_string_literal(self, node: Node) -> str:
        return self._filled(node.child_by_field_name("content"))

    on_interpolated_string_literal = on_fileglob_expression = on_string_literal

    def _filled(self, content: Node | None) -> str:
        """The plain text lies between the nodes of escapes and variables."""
        if content is None:
            return ""
        text, done = content.text or b"", 0
        parts: list[Any] = []
        for child in content.named_children:
            parts.append(text[done : child.start_byte - content.start_byte].decode(errors="replace"))
            done = child.end_byte - content.start_byte
            if child.type != "heredoc_end":
                parts.append(unescape(source_of(child)) if child.type.startswith("escape") else self.value(child))
        return self.joined([*parts, text[done:].decode(errors="replace")])

    def on_heredoc_token(self, node: Node) -> str:
        return self._filled(self._heredocs.get(node.id))

    def on_command_string(self, node: Node) -> Any:
        return apply_effect(self.reading, "shell", [self.on_string_literal(node) or self.on_heredoc_token(node)])

    on_command_heredoc_token = on_command_string

    def on_quoted_word_list(self, node: Node) -> list[str]:
        return self.on_string_literal(node).split()

    def on_anonymous_hash_expression(self, node: Node) -> dict[str, Any]:
        items = self.on_list_expression(node)
        return dict(zip(map(as_text, items[::2]), items[1::2], strict=False))

    def on_list_expression(self, node: Node) -> list[Any]:
        return self._flat(self.children(node))

    on_anonymous_array_expression = on_list_expression

    def _flat(self, nodes: list[Node]) -> list[Any]:
        values = [item for value in map(self.value, nodes) for item in (value if isinstance(value, list) else [value])]
        self.reading.spend(len(values))
        return values

    def on_binary_expression(self, node: Node) -> Any:
        parts = [self.value(child) for child in self.children(node)]
        return self.joined(parts) if source_of(node.child_by_field_name("operator")) in (".", ".=") else UNKNOWN

    def on_assignment_expression(self, node: Node) -> Any:
        target, operator = node.named_children[0], source_of(node.child_by_field_name("operator"))
        value = self.value(node.named_children[-1]) if operator == "=" else self.on_binary_expression(node)
        if target.type != "variable_declaration":
            return self.assign(source_of(target), value)
        if variables := target.children_by_field_name("variables"):
            for index, name in enumerate(name for name in variables if name.is_named):
                self.bind(name, self.member(value, str(index)))
        elif only := target.child_by_field_name("variable") or target.named_child(0):
            self.bind(only, value)
        return value

    def on_function_call_expression(self, node: Node) -> Any:
        name = source_of(node.children[0] if node.type != "function" else node).lstrip("&").rpartition("::")[2]
        arguments = self._flat([child for child in self.children(node) if child.type not in ("function", "varname")])
        if name == "shift" and not arguments and (given := self.scope.maps[0].get("@_")):
            self.scope["@_"] = given[1:]
            return given[0]
        if name in ("unlink", "rmdir") and not arguments:
            arguments = [self.scope.get("$_", UNKNOWN)]
        return self.call(self.methods.get(name) or Thing(name, name), arguments)

    on_ambiguous_function_call_expression = on_func1op_call_expression = on_function = on_function_call_expression

    def on_eval_expression(self, node: Node) -> Any:
        if node.named_children and node.named_children[0].type == "block":
            return self.block(node)
        return self.on_function_call_expression(node)

    def on_method_call_expression(self, node: Node) -> Any:
        chained, name = self.is_chained(node), source_of(node.child_by_field_name("method"))
        owner = self.receiver(node.child_by_field_name("invocant"))
        arguments = self._flat([child for child in node.children_by_field_name("arguments") if child.is_named])
        return self.method(owner, name, arguments, chained=chained)

    def on_subroutine_declaration_statement(self, node: Node) -> Function:
        name = source_of(node.child_by_field_name("name"))
        self.methods[name] = self.define(node, name, None, node.child_by_field_name("body"))
        return self.methods[name]

    def on_for_statement(self, node: Node) -> None:
        items = self._flat([child for child in node.children_by_field_name("list") if child.is_named])
        self._loop(node.child_by_field_name("variable"), items, node.child_by_field_name("block"))

    def on_postfix_for_expression(self, node: Node) -> None:
        body, *items = self.children(node)
        self._loop(None, self._flat(items), body)

    def _loop(self, name: Node | None, items: list[Any], body: Node | None) -> None:
        with self.branch():
            for item in self.each(items):
                self.assign(source_of(name) or "$_", item, declare=True)
                self.value(body)
