"""JavaScript and TypeScript, for Node, Bun, Deno and a browser."""

import posixpath
import re
import shlex
from typing import Any

import tree_sitter_typescript
from tree_sitter import Language, Node

from .._imports import follow_javascript
from .._reading import Reading
from ._effects import apply_effect, read_statement, table
from ._values import ROWS, UNKNOWN, UNSET, Function, Thing, as_text
from ._walk import Walker, source_of, unescape

_SAME_MODULE = {"fs/promises": "fs", "fs-extra": "fs", "graceful-fs": "fs", "node-fetch": "fetch", "bun": "Bun"}
_SPELLINGS = re.compile(r"\.(?:promises|default|posix|sync)\b|Sync\b|^(?:globalThis|global|window)\.")
_CLIENT = re.compile(r"(?:axios|got|ky|superagent|https?|page\.request)(?:\.(?:create|extend)\(\))?\.(\w+)")
_SHELL_TAG = re.compile(r"(?:(?:zx|Bun|execa|dax-sh)\.)?(?:\$|execa)(?:\(\))?")
_WRAPS_A_MODULE = ("__importDefault", "__importStar", "__toESM", "_interopRequireDefault")
_IS_MAIN = re.compile(r"\(\s*(?:require\.main\s*===?|import\.meta\.(?:main|url\s*===?))")


def read_javascript(reading: Reading, source: str, _: str) -> None:
    _JavaScript(reading).read(
        source, Language(tree_sitter_typescript.language_typescript()), Language(tree_sitter_typescript.language_tsx())
    )


class _JavaScript(Walker):
    language = "JavaScript"
    known = table(
        shell="child_process.exec exec shelljs.exec execa.execaCommand execa.command",
        program="child_process.spawn child_process.execFile spawn execFile execa execa.execa cross-spawn Bun.spawn "
        "Deno.Command Deno.run",
        delete="fs.rm fs.rmdir fs.unlink Deno.remove",
        delete_tree="fs.remove fs.emptyDir rimraf rimraf.rimraf del del.deleteAsync del.delete",
        write="fs.writeFile fs.createWriteStream fs.truncate fs.outputFile fs.writeJson Bun.write Deno.writeTextFile "
        "Deno.writeFile",
        append="fs.appendFile",
        read="fs.readFile fs.createReadStream fs.readJson Bun.file Deno.readTextFile Deno.readFile",
        open="fs.open",
        move="fs.rename fs.move Deno.rename",
        copy="fs.copyFile fs.cp fs.copy Deno.copyFile",
        fetch="fetch undici.fetch undici.request axios axios.request got ky http.request https.request",
        print="console.log console.error console.info console.dir process.stdout.write",
        chdir="process.chdir Deno.chdir zx.cd cd",
        eval="eval Function vm.runInThisContext vm.runInNewContext",
        decode="atob",
        same="util.promisify String url.fileURLToPath path.normalize fs.realpath Object.freeze JSON.stringify "
        "glob.glob glob",
        join="path.join",
        resolve="path.resolve",
        dirname="path.dirname",
        cwd="process.cwd Deno.cwd",
        home="os.homedir",
        temp="os.tmpdir",
        new_temp="fs.mkdtemp Deno.makeTempDir",
        environment="Deno.env.get",
        own="require import module.createRequire() URL Buffer.from shelljs.rm",
    )
    pure = frozenset(
        "Array ArrayBuffer BigInt Boolean Buffer Date Error Intl JSON Map Math Number Object Promise Proxy "
        "Reflect RegExp Set String Symbol TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array "
        "WeakMap WeakSet AbortController btoa clearInterval clearTimeout console decodeURIComponent "
        "encodeURIComponent isNaN parseFloat parseInt performance queueMicrotask setImmediate setInterval "
        "setTimeout structuredClone process env require assert assert/strict buffer crypto events fs module os "
        "path perf_hooks querystring readline stream stream/promises timers timers/promises url util zlib chalk "
        "commander dotenv lodash yargs zod yaml js-yaml test describe it expect jest vi vitest sinon chai "
        "response getComputedStyle".split()
    )
    declarations = frozenset({"function_declaration", "generator_function_declaration", "import_statement"})
    branches = frozenset(
        "switch_case switch_default while_statement do_statement for_statement try_statement ternary_expression".split()
    )

    _statement = 0  # The id of the node whose result is thrown away.

    def effect_of(self, name: str) -> str | None:
        name = _SPELLINGS.sub("", name)
        if (request := _CLIENT.fullmatch(name)) and request[1] in ("get", "head", "post", "put", "patch", "delete"):
            return request[1].replace("delete", "delete_url")
        return self.known.get(name)

    def apply(self, effect: str, callee: Thing, arguments: list[Any]) -> Any:
        if effect != "own":
            return super().apply(effect, callee, arguments[-1:] if callee.name == "Function" else arguments)
        first, *others = [*map(as_text, arguments)] or [""]
        match callee.name:
            case "URL":
                base = others[0] if others and "://" not in first else ""
                return posixpath.join(base if "://" in base else posixpath.dirname(base), first.removeprefix("/"))
            case "Buffer.from":
                return Thing("Buffer", "bytes", decoded=bool({"base64", "hex"}.intersection(others)))
            case "shelljs.rm":
                flags = first if first.startswith("-") else ""
                return super().apply(
                    "delete_trees" if "r" in flags else "delete_each", callee, arguments[bool(flags) :]
                )
        return self._module(first)

    def _module(self, specifier: str) -> Thing:
        name = specifier.removeprefix("node:").removeprefix("npm:")
        if name.endswith(".json"):
            return Thing("JSON", "data")
        if name.startswith((".", "/", "@/", "~/")):
            follow_javascript(self.reading, self.folder, name, self.source)
            return Thing("./", posixpath.basename(name).partition(".")[0] or "module", foreign=True)
        return Thing(_SAME_MODULE.get(name, name), posixpath.basename(name), foreign=True)

    def on_import_statement(self, node: Node) -> None:
        clause = self.children(node)[0]
        module = self._module(as_text(self.value(node.child_by_field_name("source") or self.children(clause)[-1])))
        for part in self.children(clause) if clause.type != "string" else ():
            if part.type == "named_imports":
                for specifier in self.children(part):
                    names = [source_of(child) for child in self.children(specifier)]
                    self.scope[names[-1]] = Thing(f"{module.name}.{names[0]}", names[0], foreign=True)
            elif part.type != "string":
                name = source_of(part).split()[-1]
                self.scope[name] = Thing(module.name, name, foreign=True)

    def on_export_statement(self, node: Node) -> None:
        if source := node.child_by_field_name("source"):
            self._module(as_text(self.value(source)))
        self.block(node)

    def on_identifier(self, node: Node) -> Any:
        name = source_of(node)
        if name in self.scope:
            return self.scope[name]
        return {"__dirname": self.folder, "__filename": self.file}.get(name) or Thing(name, name, foreign=True)

    on_shorthand_property_identifier = on_import = on_meta_property = on_identifier

    def on_string(self, node: Node) -> str:
        return self.joined(map(self._piece, node.named_children))

    on_template_string = on_string

    def _piece(self, node: Node) -> Any:
        if node.type == "template_substitution":
            return self.block(node)
        return unescape(source_of(node)) if node.type == "escape_sequence" else source_of(node)

    def on_regex(self, _: Node) -> Thing:
        return Thing("RegExp", "pattern")

    def on_array(self, node: Node | None) -> list[Any]:
        items: list[Any] = []
        for child in self.children(node):
            value = self.value(child)
            items += value if child.type == "spread_element" and isinstance(value, list) else [value]
        self.reading.spend(len(items))
        return items

    def on_object(self, node: Node) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for child in self.children(node):
            key = source_of(child.child_by_field_name("key") or child.child_by_field_name("name") or child)[:60]
            value = self.field(child, "value") if child.type == "pair" else self.value(child)
            if isinstance(value, Function):
                value.name = value.name or key
            members |= (
                value if child.type == "spread_element" and isinstance(value, dict) else {key.strip("'\""): value}
            )
        self.reading.spend(len(members))
        return members

    def on_as_expression(self, node: Node) -> Any:
        return self.value(node.named_children[0])

    on_satisfies_expression = on_as_expression

    def on_expression_statement(self, node: Node) -> Any:
        self._statement = node.children[0].id
        return self.block(node)

    def on_await_expression(self, node: Node) -> Any:
        self.awaited = node.named_children[-1].id
        return self.block(node)

    def on_binary_expression(self, node: Node) -> Any:
        operator, (first, *_, last) = source_of(node.child_by_field_name("operator")), node.named_children
        if operator == ">" and last.type == "template_string" and first.type == "binary_expression":
            tag = self.field(first, "left")  # The grammar takes sql<Row>`...` for two comparisons.
            return self._tagged(tag, last)
        left, right = self.value(first), self.value(last)
        if operator in ("+", "+=") and (isinstance(left, str) or isinstance(right, str)):
            return self.joined([left, right])
        return left if operator in ("||", "??") and (left == "~" or getattr(left, "foreign", False)) else UNKNOWN

    def on_augmented_assignment_expression(self, node: Node) -> Any:
        return self.assign(source_of(node.child_by_field_name("left")), self.on_binary_expression(node))

    def on_assignment_expression(self, node: Node) -> Any:
        target, value = node.named_children[0], self.field(node, "right")
        if isinstance(value, Function):
            value.name = value.name or source_of(target).rpartition(".")[2].replace("exports", "")
        if target.type.endswith("_pattern"):
            self.bind(target, value)
        elif target.type == "member_expression" and isinstance(owner := self.field(target, "object"), dict):
            owner[source_of(target.child_by_field_name("property"))] = value
        return self.assign(source_of(target), value)

    def on_variable_declarator(self, node: Node) -> None:
        if value := node.child_by_field_name("value"):
            self.bind(node.named_children[0], self.value(value))
        else:
            self.scope[source_of(node.named_children[0])] = UNSET

    def on_sequence_expression(self, node: Node) -> Any:
        return self.on_array(node)[-1]  # Compiled code calls `(0, fs.rm)(path)`.

    def bind(self, pattern: Node, value: Any) -> None:
        children = self.children(pattern)
        if pattern.type == "object_pattern":
            for child in children:
                key = source_of(child.child_by_field_name("key") or child.child_by_field_name("left") or child)
                member = self.member(value, key)
                if isinstance(member, Thing) and member.foreign and "(" not in member.text:
                    member = Thing(member.name, key, foreign=True)
                self.bind(child.child_by_field_name("value") or child, member)
        elif pattern.type == "array_pattern":
            for index, child in enumerate(children):
                self.bind(child, self.member(value, str(index)) if isinstance(value, list) else UNKNOWN)
        elif children:  # With a type, a default or dots.
            default = self.value(pattern.child_by_field_name("value") or pattern.child_by_field_name("right"))
            given = value if value is not UNKNOWN or isinstance(default, str) else default
            self.bind(pattern.child_by_field_name("pattern") or children[0], given)
        else:
            self.assign(source_of(pattern), value, declare=True)

    def on_member_expression(self, node: Node) -> Any:
        if node.end_byte - node.start_byte < 60 and source_of(node) in self.scope:  # Such as `this.db`.
            return self.scope[source_of(node)]
        return self._property(self.field(node, "object"), self._key(node))

    on_subscript_expression = on_member_expression

    def _key(self, node: Node) -> str:
        name = node.child_by_field_name("property")
        return source_of(name) if name else as_text(self.field(node, "index"))

    def _property(self, owner: Any, key: str) -> Any:
        if isinstance(owner, str) and key in ("pathname", "href"):
            return owner
        member = self.member(owner, key)
        match member.name if isinstance(member, Thing) else "":
            case "process.env" | "Bun.env":
                return Thing("env", "env")
            case "process.execPath":
                return "node"
            case "import.meta.url" | "import.meta.filename":
                return self.file
            case "import.meta.dirname" | "import.meta.dir":
                return self.folder
        return member

    def on_call_expression(self, node: Node) -> Any:
        chained, awaited = self.is_chained(node), node.id == self.awaited
        function, given = node.named_children[0], node.child_by_field_name("arguments")
        if given and given.type == "template_string":
            return self._tagged(self.value(function), given)
        if function.type == "identifier" and source_of(function) in _WRAPS_A_MODULE:
            return [*self.on_array(given), UNKNOWN][0]
        if function.type not in ("member_expression", "subscript_expression"):
            for_effect, callee = node.id == self._statement and not self.reading.running, self.value(function)
            awaited = awaited or (for_effect and isinstance(callee, Thing) and callee.foreign)
            return self.call(callee, self.on_array(given), chained=chained, awaited=awaited)
        receiver = function.named_children[0]
        if awaited:
            self.awaited = receiver.id
        owner, key, arguments = self.receiver(receiver), self._key(function), self.on_array(given)
        if function.type == "subscript_expression" and key.startswith("$") and isinstance(owner, Thing):
            if owner.name in ("fs", "child_process"):
                self.reading.unreadable("code", f"{owner.name}[{key}]()", "the function that it calls is computed")
        elif key in ("call", "apply", "bind") and (isinstance(owner, Function) or self._is_known(owner)):
            spread = arguments[1] if key == "apply" and isinstance(arguments[-1], list) and arguments[1:] else None
            return owner if key == "bind" else self.call(owner, spread or arguments[1:])
        elif key.endswith("evaluate") and arguments and isinstance(arguments[0], str):
            return self.apply("eval", UNKNOWN, arguments)
        return self.method(owner, key, arguments, chained=chained, awaited=awaited)

    def _is_known(self, value: Any) -> bool:
        return isinstance(value, Thing) and bool(self.effect_of(value.name))

    def on_new_expression(self, node: Node) -> Any:
        made, arguments = self.field(node, "constructor"), self.on_array(node.child_by_field_name("arguments"))
        result = self.call(made, arguments, chained=True)
        if not isinstance(result, Thing):
            return result
        return Thing(result.name, f"new {result.text}", result.foreign)  # Making a client does nothing yet.

    def _tagged(self, tag: Any, template: Node) -> Any:
        pieces = [(child.type == "template_substitution", self._piece(child)) for child in template.named_children]
        if isinstance(tag, Thing) and _SHELL_TAG.fullmatch(_SPELLINGS.sub("", tag.name)):
            line = self.joined(_quoted(piece) if filled else piece for filled, piece in pieces)
            return apply_effect(self.reading, "shell", [line])
        if isinstance(tag, Thing) and re.search(
            r"(?i)sql|postgres|neon|\$(?:query|execute)Raw|\bdb$", tag.name + tag.text
        ):
            # What is filled in is a parameter, not SQL.
            statement = self.joined("$value" if filled else piece for filled, piece in pieces)
            read_statement(self.reading, tag.text, "sql", [statement])
            return ROWS
        return self.joined(piece for _, piece in pieces)

    def on_arrow_function(self, node: Node) -> Function:
        name = source_of(node.child_by_field_name("name"))
        parameters = node.child_by_field_name("parameters") or node.child_by_field_name("parameter")
        function = self.define(node, name, parameters, node.child_by_field_name("body"))
        if node.type == "method_definition":
            self.methods[name] = function
            function.name = "" if name == "constructor" else name
        elif name:
            self.scope[name] = function
        return function

    on_function_expression = on_function_declaration = on_method_definition = on_arrow_function
    on_generator_function = on_generator_function_declaration = on_arrow_function

    def on_class_declaration(self, node: Node) -> None:
        name = source_of(node.child_by_field_name("name"))
        self.scope[name] = Thing(text=name)
        self.block(node)

    def on_public_field_definition(self, node: Node) -> None:
        self.assign(f"this.{source_of(node.child_by_field_name('name'))}", self.field(node, "value"))

    def on_statement_block(self, node: Node) -> Any:
        self.scope = self.scope.new_child()
        value = self.block(node)
        inner, self.scope = self.scope.maps[0], self.scope.parents
        for name in inner.keys() - self.scope.maps[0].keys():  # `var` and `this.x` outlive their block.
            if name.startswith("this."):
                self.scope.maps[-1][name] = inner[name]
            elif name not in self.scope:
                self.scope[name] = inner[name]
        return value

    def on_if_statement(self, node: Node) -> None:
        focus = self.reading.focus
        if not (focus and focus.names is not None and _IS_MAIN.match(source_of(node.named_children[0]))):
            with self.branch():
                self.block(node)

    def on_for_in_statement(self, node: Node) -> None:
        self.loop(node.child_by_field_name("left"), self.field(node, "right"), node.child_by_field_name("body"))


def _quoted(value: Any) -> str:
    """zx, execa and Bun pass each value as one word."""
    words = map(as_text, value if isinstance(value, list) else [value])
    return " ".join(shlex.quote(word) if re.search(r"[\s;&|<>'\"]", word) else word for word in words)
