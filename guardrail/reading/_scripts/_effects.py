"""What calls do outside the interpreter, in terms that the languages share."""

import posixpath
import re
from typing import Any

from .._files import add_file_step
from .._http import host_of, is_local, read_request
from .._reading import Reading
from .._secrets import shows_a_secret
from .._shell import read_argv
from .._values import clean, to_plain
from .._words import name_words
from ._values import ROWS, UNKNOWN, Thing, as_data, as_text, is_set, shown

ACTS = frozenset(
    "delete del destroy drop remove rm unlink truncate purge wipe erase flush flushall flushdb reset terminate kill "
    "revoke grant update upsert insert put post send publish deploy migrate rollback sync refund charge transfer "
    "cancel disable deactivate stop shutdown reboot upload obliterate drain prune nuke click submit chmod chown".split()
)
_RUNS = frozenset("run exec execute eval query cypher sql command statement shell call".split())
_SQL_METHODS = frozenset(
    "query execute exec raw unsafe run prepare sql do statement unprepared all get each none any one many batch "
    "select selectall selectrow delete update insert".split()
)
_SQL = re.compile(
    r"(?i)(?:\s|--[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/)*+(?:select|insert|update|delete|drop|truncate|alter|create|grant"
    r"|revoke|with|merge|replace|begin|set|pragma|vacuum|do|call|copy|use|lock)[\s;]\s*\S"
)
_DATABASE = re.compile(r"(?i)\bdb|db\b|database|sql|\bpg|pool|conn|knex|prisma|sequelize|pdo|client")
_NO_FILTER = r"\((?:\{\}|\[\]|\{where: \{\}(?:, \w+: true)*\})?\)"
_TABLE = r"(?:\b(?:knex|db|trx|table|from|deleteFrom)\('[^']*'\)|\)\('[^']*'\))"
_ERASES = {
    "empties_table": re.compile(
        rf"\.(?:deleteMany|destroyAll){_NO_FILTER}(?!\.where)|\.truncate\((?:\)|\{{)|\btruncate: true"
        rf"|\.destroy\(\{{where: \{{\}}|\b[A-Z]\w*\.(?:remove|delete)\(\{{\}}\)|[rR]epo\w*(?:\(\w+\))?\.clear\(\)"
        rf"|{_TABLE}(?:\.(?:del|delete)\(\))$|\.deleteFrom\('[^']*'\)\.execute\(\)|\.delete\(\)\.from\(\w+\)\.execute"
        r"|(?:\b(?:db|tx)|\bdrizzle\(.*\))\.delete\([\w.]+\)(?:\.(?:run|execute|returning)\(\))?$"
        r"|\b[A-Z]\w*(?:\.(?:all|unscoped|query|in_batches|withTrashed|dataset)\(\))+"
        r"\.(?:delete_all|destroy_all|(?:each\.)?(?:delete|destroy|forceDelete))\(\)|\.truncate(?:_tables)?\('"
        r"|\b[A-Z]\w*(?:\.all\(\))?\.(?:find_)?each\('(?:destroy|delete)!?'\)"
    ),
    "drops_table": re.compile(
        r"\.sync\(\{[^}]*\bforce: true|\.synchronize\(true|\.dropAllTables\(|\bSchema\.drop(?:IfExists)?\("
    ),
    "drops_column": re.compile(r"\bremove_?[cC]olumns?\("),
}
_FILE_OPERATIONS = frozenset("delete write append read mkdir move copy".split())
_SAME_PATH: dict[str, str] = {"home": "~", "temp": "/tmp", "new_temp": "/tmp/tmp.1"}


def table(**effects: str) -> dict[str, str]:
    """From `delete="fs.rm fs.unlink"` to each function's effect."""
    return {name: effect for effect, names in effects.items() for name in names.split()}


def apply_effect(reading: Reading, effect: str, arguments: list[Any]) -> Any:
    """Add the steps of a known function, and return what it gives."""
    options = next((argument for argument in reversed(arguments) if isinstance(argument, dict)), {})
    operands = [argument for argument in arguments if not isinstance(argument, dict)]
    texts = [clean(as_text(operand)) for operand in operands] or ["$value"]
    match effect:
        case "shell" | "words" | "program":
            _spawn(reading, effect, operands, options)
        case "delete_each" | "delete_trees" | "delete_tree" | "delete":
            recursive = "tree" in effect or is_set(options, "recursive")
            for path in _flat(operands if effect in ("delete_each", "delete_trees") else operands[:1]):
                add_file_step(reading, "delete", [path], facts=["recursive"] * recursive)
        case "open":
            mode = "".join(texts[1:2]).partition(":")[0]
            operation = "append" if "a" in mode[:1] else "write" if re.match(r"[wxc]|r.?\+", mode) else "read"
            add_file_step(reading, operation, texts[:1])
        case "read" if "://" in texts[0]:
            return _request(reading, "GET", texts[0], None) if texts[0].startswith("http") else UNKNOWN
        case _ if effect in _FILE_OPERATIONS:
            return _file(reading, effect, texts, operands)
        case "fetch":
            method = as_text(options.get("method", "GET"))
            url = texts[0] if operands else _address(options)
            return _request(reading, method, url, options.get("body", options.get("data", options.get("json"))))
        case "get" | "head" | "delete_url" | "post" | "put" | "patch":
            body = arguments[1] if len(arguments) > 1 and effect.startswith("p") else None
            return _request(reading, effect.removesuffix("_url"), texts[0], body)
        case "print":
            _print(reading, arguments)
        case "chdir":
            reading.cwd = reading.locator.absolute(texts[0], reading.cwd)
        case _:
            return _pure(reading, effect, texts, arguments)
    return UNKNOWN


def _pure(reading: Reading, effect: str, texts: list[str], arguments: list[Any]) -> Any:
    match effect:
        case "same":
            return arguments[0] if arguments else UNKNOWN
        case "join":
            return "/".join(texts)
        case "resolve":
            return posixpath.join(*texts)
        case "beside":  # A path, and then what it is relative to.
            return posixpath.join(*reversed(texts[:2]))
        case "dirname":
            return posixpath.dirname(texts[0].rstrip("/")) or ("$folder" if "$" in texts[0] else ".")
        case "list":
            return f"{texts[0]}/*" if "*" not in texts[0] else texts[0]
        case "cwd":
            return reading.cwd or "$folder"
        case "environment":
            return variable(texts[0])
        case "decode":
            return Thing(text="decoded", decoded=True)
    return _SAME_PATH.get(effect, UNKNOWN)


def variable(name: str) -> Any:
    """A variable of the environment."""
    return "~" if name in ("HOME", "USERPROFILE") else Thing(f"env.{name}", f"env.{name}")


def _flat(values: list[Any]) -> list[str]:
    return [clean(as_text(member)) for value in values for member in (value if isinstance(value, list) else [value])]


def _spawn(reading: Reading, effect: str, operands: list[Any], options: dict[str, Any]) -> None:
    """`shell` takes a line, `words` a line or its words, and `program` a name and then a list."""
    if not operands and "cmd" in options:
        operands = [options["cmd"]]
    if effect == "program":
        operands = [*operands[:1], *(o for o in operands[1:2] if isinstance(o, list | Thing)), options.get("args", [])]
    words, cwd = _flat(operands[:1] if effect == "shell" else operands), reading.cwd
    if folder := options.get("cwd", options.get("chdir")):
        reading.cwd = reading.locator.absolute(clean(as_text(folder)), cwd)
    if len(words) == 1 or is_set(options, "shell"):
        reading.code("shell", " ".join(words))
    elif words:
        with reading.nested():
            read_argv(reading, words)
    reading.cwd = cwd


def _file(reading: Reading, operation: str, texts: list[str], operands: list[Any]) -> Any:
    if operation == "read" and texts[0].endswith(".sql") and (body := reading.body_of(texts[0])):
        return body
    if not texts[0].isdigit() and not texts[0].startswith("php://"):  # A descriptor or a stream.
        add_file_step(reading, operation, texts[: 2 if operation in ("move", "copy") else 1])
    if operation in ("write", "append") and len(operands) > 1:
        reading.write(texts[0], texts[1] if isinstance(operands[1], str) else None, append=operation == "append")
    return Thing(text="contents")


def _address(options: dict[str, Any]) -> str:
    host = options.get("hostname", options.get("host", options.get("baseURL", "")))
    return clean(as_text(host) + as_text(options.get("url", options.get("path", "")))) or "$url"


def _request(reading: Reading, method: str, url: str, body: Any) -> Thing:
    data = None if body is None else to_plain(as_data(body), reading.limits)
    names = re.findall(r"\$(\w+)", str(data))
    from_environment = any(name == "env" or (name.isupper() and shows_a_secret(name)) for name in names)
    with reading.within(fact="sends_credentials" if from_environment and not is_local(host_of(url)) else ""):
        read_request(reading, method, url, data)
    return Thing("response", "response")


def _print(reading: Reading, arguments: list[Any]) -> None:
    names = [argument.name for argument in arguments if isinstance(argument, Thing)]
    for name in names:
        if name == "env" or (name.startswith("env.") and "(" not in name and shows_a_secret(name[4:])):
            reading.add("code", f"print({name})", program="print", facts=["credentials"])


def read_statement(reading: Reading, owner: str, method: str, arguments: list[Any]) -> bool:
    """Hand a call's SQL to its reader. False if it has none."""
    words = name_words(method)
    if not arguments or _SQL_METHODS.isdisjoint(words):
        return False
    if arguments[0] is ROWS:  # As in db.execute(sql`...`).
        return True
    given = [a.get("text", a.get("sql")) if isinstance(a, dict) else a for a in arguments[:2]]
    surely = bool({"query", "execute", "exec", "unsafe", "unprepared"}.intersection(words))
    sql = next((text for text in given if isinstance(text, str) and _SQL.match(text)), None)
    if sql is None:
        first = given[0]
        computed = isinstance(first, Thing) and "(" not in first.text and not first.foreign
        if computed and surely and _DATABASE.search(owner):
            reading.unreadable("code", f"{owner}.{method}({shown(first)})", "the statement that it runs is computed")
            return True
        return False
    with reading.within(f"through {clean(owner)[:200]}" if "prod" in owner.lower() else ""):
        reading.code("sql", re.sub(r"\$(?=[A-Za-z_]\w*+(?!\$))", "_", clean(sql)))
    return True


def call_text(callee: str, method: str, arguments: list[Any]) -> str:
    """A string that is handed over to be run is no prose."""
    prose = not _RUNS.isdisjoint(name_words(method))
    return f"{callee}({', '.join(shown(argument, prose=prose) for argument in arguments)})"


def erased_by(text: str) -> list[str]:
    return [fact for fact, pattern in _ERASES.items() if pattern.search(text[-600:])]


def add_call(reading: Reading, call: Thing) -> None:
    reading.visit()
    paths = reading.sensitive(re.findall(r"'([^'\s]+)'", call.text))
    program = clean(call.name.replace("()", ""))[-100:]
    reading.add("code", clean(call.text), program=program, paths=paths, facts=erased_by(call.text))
