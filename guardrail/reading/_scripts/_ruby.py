"""Ruby, with the parts of Rails that erase."""

import re
from typing import Any

import tree_sitter_ruby
from tree_sitter import Language, Node

from .._reading import Reading
from ._effects import ACTS, apply_effect, table
from ._values import UNKNOWN, Function, Thing, as_text
from ._walk import Walker, source_of, unescape

_REQUEST = re.compile(r"(?:Net\.HTTP|HTTParty|Faraday|RestClient|HTTP)\.(get|post|put|patch|delete)")


def read_ruby(reading: Reading, source: str, _: str) -> None:
    _Ruby(reading).read(source, Language(tree_sitter_ruby.language()))


class _Ruby(Walker):
    language = "Ruby"
    known = table(
        words="system exec spawn sh Process.spawn Process.exec Open3.capture2 Open3.capture2e Open3.capture3 "
        "Open3.popen2 Open3.popen2e Open3.popen3 PTY.spawn",
        shell="IO.popen",
        delete_each="File.delete File.unlink Dir.rmdir Dir.delete Dir.unlink rm rm_f rmdir remove_file",
        delete_trees="rm_r rm_rf rmtree remove_dir remove_entry remove_entry_secure",
        write="File.write File.binwrite File.truncate IO.write",
        read="File.read File.readlines File.binread File.foreach IO.read",
        open="File.open File.new",
        move="File.rename mv move",
        copy="cp cp_r",
        print="puts print p pp",
        chdir="Dir.chdir chdir cd",
        eval="eval instance_eval",
        decode="Base64.decode64 Base64.strict_decode64",
        same="Pathname Pathname.new URI URI.parse Dir.glob Arel.sql File.realpath",
        join="File.join",
        beside="File.expand_path",
        dirname="File.dirname",
        cwd="Dir.pwd Rails.root",
        home="Dir.home",
        temp="Dir.tmpdir",
        new_temp="Dir.mktmpdir",
        environment="env.fetch",
    )
    pure = frozenset(
        "Array Base64 CSV Date DateTime Digest Dir ERB File Float Gem Hash Integer JSON Logger Marshal Math "
        "Psych Random Regexp SecureRandom Set STDERR STDIN STDOUT String Struct Tempfile Time YAML ARGV ARGF env "
        "OptionParser response".split()
    )
    declarations = frozenset({"method"})
    branches = frozenset(
        "if unless if_modifier unless_modifier while until while_modifier when rescue conditional".split()
    )

    def prepare(self, root: Node) -> None:
        """A heredoc's body comes later in the tree than its marker, in the same order."""
        found: dict[str, list[Node]] = {"heredoc_beginning": [], "heredoc_body": []}
        nodes = [root] if "<<" in self.source else []
        while nodes:
            node = nodes.pop()
            found.get(node.type, []).append(node)
            nodes += reversed(node.named_children)
        self._heredocs = {marker.id: body for marker, body in zip(*found.values(), strict=False)}

    def children(self, node: Node | None) -> list[Node]:
        return [child for child in super().children(node) if child.type != "heredoc_body"]

    def effect_of(self, name: str) -> str | None:
        if request := _REQUEST.fullmatch(name):
            return request[1].replace("delete", "delete_url")
        return self.known.get(name.removeprefix("Kernel.").removeprefix("FileUtils."))

    def on_identifier(self, node: Node) -> Any:
        name = source_of(node)
        if name in self.scope:
            return self.scope[name]
        if name in self.methods:
            return self.invoke(self.methods[name], [])
        special = {"ENV": Thing("env", "env"), "__dir__": self.folder, "__FILE__": self.file}
        return special.get(name) or Thing(name, name, foreign=name[:1].isupper())

    on_constant = on_instance_variable = on_global_variable = on_identifier

    def on_scope_resolution(self, node: Node) -> Any:
        name = source_of(node).lstrip(":").replace("::", ".")
        return Thing(name, name, foreign=True)

    def on_string(self, node: Node) -> str:
        raw = source_of(node).startswith(("'", "%q"))
        return self.joined(self._piece(child, raw=raw) for child in node.named_children if child.type != "heredoc_end")

    on_bare_string = on_chained_string = on_string

    def _piece(self, node: Node, *, raw: bool) -> Any:
        if node.type.endswith("_content"):
            return re.sub(r"\\([\\'])", r"\1", source_of(node)) if raw else source_of(node)
        return unescape(source_of(node)) if node.type == "escape_sequence" else self.value(node)

    def on_heredoc_beginning(self, node: Node) -> Any:
        return self.on_string(self._heredocs[node.id]) if node.id in self._heredocs else UNKNOWN

    def on_subshell(self, node: Node) -> Any:
        return apply_effect(self.reading, "shell", [self.on_string(node)])

    def on_simple_symbol(self, node: Node) -> str:
        return source_of(node).lstrip(":")

    on_hash_key_symbol = on_simple_symbol

    def on_array(self, node: Node | None) -> list[Any]:
        items: list[Any] = []
        pairs: dict[str, Any] = {}
        for child in self.children(node):
            if child.type == "pair":
                pairs[as_text(self.field(child, "key"))] = self.field(child, "value")
            else:
                value = self.value(child)
                items += value if child.type == "splat_argument" and isinstance(value, list) else [value]
        self.reading.spend(len(items))
        return [*items, pairs] if pairs else items

    on_string_array = on_array

    def on_hash(self, node: Node) -> Any:
        return [{}, *self.on_array(node)][-1]

    def on_element_reference(self, node: Node) -> Any:
        owner, *keys = self.on_array(node)
        key = as_text(keys[0]) if keys else ""
        return key if isinstance(owner, Thing) and owner.name == "Dir" else self.member(owner, key)

    def on_binary(self, node: Node) -> Any:
        left, right = self.field(node, "left"), self.field(node, "right")
        operator = source_of(node.child_by_field_name("operator"))
        if operator in ("+", "+=", "/", "<<") and (isinstance(left, str) or isinstance(right, str)):
            if operator == "<<" and isinstance(left, list):
                return self.method(left, "push", [right], chained=False)
            joined = self.joined([left, "/" * (operator == "/"), right])
            return self.assign(source_of(node.named_children[0]), joined) if operator == "<<" else joined
        return right if operator == "||=" and isinstance(left, Thing) else UNKNOWN

    def on_operator_assignment(self, node: Node) -> Any:
        return self.assign(source_of(node.named_children[0]), self.on_binary(node))

    def on_assignment(self, node: Node) -> Any:
        return self.assign(source_of(node.named_children[0]), self.field(node, "right"))

    def on_method(self, node: Node) -> Function:
        name = source_of(node.child_by_field_name("name"))
        function = self.define(node, name, node.child_by_field_name("parameters"), node.child_by_field_name("body"))
        if name:
            self.methods[name] = function
        return function

    on_singleton_method = on_block = on_do_block = on_method

    def on_for(self, node: Node) -> None:
        self.loop(node.child_by_field_name("pattern"), self.field(node, "value"), node.child_by_field_name("body"))

    def on_call(self, node: Node) -> Any:
        chained, receiver = self.is_chained(node), node.child_by_field_name("receiver")
        owner, name = self.receiver(receiver), source_of(node.child_by_field_name("method"))
        arguments = self.on_array(node.child_by_field_name("arguments"))
        if name in ("send", "public_send") and arguments and re.fullmatch(r"\w+!?", as_text(arguments[0])):
            name = arguments.pop(0)
        block = [self.value(given)] if (given := node.child_by_field_name("block")) else []
        callee = self.member(owner, name) if receiver else self.methods.get(name) or Thing(name, name, foreign=False)
        effect, cwd = self.effect_of(callee.name) if isinstance(callee, Thing) else None, self.reading.cwd
        if isinstance(owner, list) and name in ("each", "map") and arguments:  # As in `each(&:delete_all)`.
            return [self.method(item, as_text(arguments[0]), [], chained=False) for item in self.each(owner)]
        if receiver and not effect:
            return self.method(owner, name, arguments + block, chained=chained)
        if isinstance(callee, Thing) and not effect and not ACTS.isdisjoint(name.split("_")):
            callee = Thing(name, name, foreign=True)  # As `drop_table` in a migration.
        result = self.call(callee, arguments, chained=chained)
        for function in block:
            self.invoke(function, [result])
            self.reading.cwd = cwd
        return result
