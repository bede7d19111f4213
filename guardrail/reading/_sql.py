"""SQL: one step a statement, with its verb, its tables and whether anything narrows it."""

import logging
import re
import threading
from collections.abc import Iterator

from sqlglot import exp
from sqlglot.dialects.dialect import Dialect
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.simplify import simplify
from sqlglot.tokenizer_core import Token, TokenType

from .._types import DATA
from ._erasures import embedded_sql_erasures, loose_sql_erasures, sql_erasures
from ._reading import Reading

_DIALECTS = ("postgres", "mysql", "tsql", "snowflake", "bigquery", "sqlite", "oracle", "clickhouse", "databricks")
_LONG_STATEMENT = 20_000  # Past this, trying every dialect would take too long.
_WRITES = (exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.Drop, exp.TruncateTable, exp.Alter, exp.Create)
_CHANGING_VERBS = frozenset("drop truncate alter create grant revoke rename replace restore load purge".split())
_READING_VERBS = frozenset("select show describe desc explain with values table".split())
# Administrative statements, which sqlglot covers only in part. They hold no other statement, so their words will do.
_PLAIN_VERBS = frozenset(
    "alter analyze attach backup begin call check checkpoint close cluster comment commit copy create dbcc deallocate "
    "deny detach discard drop end flashback flush grant install kill listen load lock notify optimize pragma purge "
    "reassign refresh reindex release rename repair reset restore revoke rollback savepoint set show shutdown start "
    "stop system truncate undrop unload unlock use vacuum".split()
)
_STRINGS = frozenset({TokenType.STRING, TokenType.NATIONAL_STRING, TokenType.HEREDOC_STRING, TokenType.RAW_STRING})
_CLIENT_LINE = re.compile(r"(?m)^[ \t]*(\\[a-zA-Z!?][^\n;]*|\.[a-z]{2,}\b[^\n;]*|(?i:go)[ \t\r]*$)")
_CLIENT_SHELL = re.compile(r"(?:\\!|\.shell|\.system)\s*(.+)")
_CLIENT_FILE = re.compile(
    r"""(?im)^[ \t]*(?:\\ir?|\\include(?:_relative)?|\\\.|\.read|source|:r)[ \t]+['"]?([^\s;'"]+)"""
)
_DEFINES_CODE = re.compile(r"(?i)(?:call|do|exec|execute)\b|create\b.{0,80}?\b(?:function|procedure|event|task)\b")
_EXPLAIN = re.compile(r"(?is)explain\s+((?:\([^)]*\)\s*|(?:analy[sz]e|verbose|query plan|format\s*=\s*\w+)\s+)*)(.*)")
_INNER = re.compile(r"(?is)\b(?:delete\s+from|update\s+\S+\s+set|insert\s+into|drop\s+\w+|truncate|alter|grant)\b[^;]*")
_VERSIONED_COMMENT = re.compile(r"(?s)/\*!\d*([^*]*+)\*/")
_PLACEHOLDER = re.compile(r"%\(\w+\)s|%s\b")
_OPAQUE_CALL = re.compile(r"(?i)\b(?:pg_(?:terminate|cancel|drop|read|reload|promote)|dblink|lo_|setval|set_config)")

_parsing = threading.local()
# sqlglot logs the statements that it does not know, secrets and all.
logging.getLogger("sqlglot").addFilter(lambda _: not getattr(_parsing, "active", False))


def read_sql(reading: Reading, source: str, dialect: str | None = None) -> None:
    for file in _CLIENT_FILE.findall(source):
        reading.run_file(file, dialect or "sql")
    client_lines = _CLIENT_LINE.findall(source)
    for line in client_lines:
        if shell := _CLIENT_SHELL.match(line):
            reading.code("shell", shell[1])
        elif line.startswith("\\gexec"):
            reading.unreadable("sql", line, "the statement that it runs is computed")
        elif line.strip().lower() != "go":
            reading.add("sql", line.strip(), program=line.split()[0])
    source = _VERSIONED_COMMENT.sub(r" \1 ", _CLIENT_LINE.sub(";", source))  # MySQL runs what /*! */ holds.
    # Dialects disagree on where such a string or comment ends, so each one's statements count.
    ambiguous = dialect is None and any(mark in source for mark in ("\\'", "#", "/*"))
    readings = 0
    likely = ("mysql", "postgres") if "`" in source else ("postgres", "mysql")
    for candidate in (dialect,) if dialect else likely:
        try:
            statements = list(_statements(source, candidate))
        except SqlglotError:
            continue
        readings += 1
        trees = [_parse(statement, candidate) for statement, _ in statements]
        temporary: set[str] = set()
        for (statement, tokens), tree in zip(statements, trees, strict=True):
            # A client's own command may connect elsewhere, where the same name is a lasting table.
            scratch = not client_lines and _only_temporary(tree, temporary)
            erased = set() if scratch else _erased(statement, tokens, tree)
            _statement(reading, statement, tokens, tree, candidate, erased)
        if not ambiguous:
            return
    if not readings:
        why = "a string or comment in the SQL is never closed"
        _unparsed(reading, source, why, embedded_sql_erasures(source))


def _unparsed(reading: Reading, text: str, why: str, erased: set[str]) -> None:
    reading.add("sql", reading.redactor.text(text)[:200], facts=["unreadable", *erased], unreadable=why)


def _erased(source: str, tokens: list[Token], tree: exp.Expr | None) -> set[str]:
    quoted = _STRINGS | {TokenType.IDENTIFIER}
    facts = sql_erasures(["_" if token.token_type in quoted else token.text for token in tokens])
    if tree is None or isinstance(tree, exp.Command):  # The tokenizer takes the rest of such a statement for a string.
        facts |= loose_sql_erasures(source)
    if _DEFINES_CODE.match(" ".join(source[:200].split())) or _OPAQUE_CALL.search(source):
        facts = facts.union(*(loose_sql_erasures(token.text) for token in tokens if token.token_type in _STRINGS))
    return facts


def _only_temporary(tree: exp.Expr | None, temporary: set[str]) -> bool:
    """Whether the statement touches only temporary tables. `temporary` holds those that the batch has made so far."""
    if not isinstance(tree, exp.Create | exp.Drop | exp.TruncateTable):
        if not isinstance(tree, exp.Query | exp.Insert | exp.Update | exp.Delete):
            temporary.clear()  # A rollback or a rename may uncover a lasting table of the same name.
        return False
    if tree.args.get("kind", "TABLE") != "TABLE" or tree.args.get("is_database"):
        return False
    if isinstance(tree, exp.Create):
        if made := tree.find(exp.TemporaryProperty) and tree.this.find(exp.Table):
            temporary.add(made.sql())
        return bool(made)
    tables = list(tree.find_all(exp.Table))
    lasting = [
        table
        for table in tables
        if not (table.sql() in temporary or table.db == "pg_temp" or table.this.args.get("temporary"))
    ]
    if isinstance(tree, exp.Drop):
        temporary.difference_update(table.sql() for table in tables)
    return bool(tables and (tree.args.get("temporary") or not lasting))


def _statements(source: str, dialect: str) -> Iterator[tuple[str, list[Token]]]:
    tokenizer = Dialect.get_or_raise(dialect).tokenizer()
    tokens: list[Token] = []
    start = 0
    for token in [*tokenizer.tokenize(source), Token(TokenType.SEMICOLON, ";", start=len(source), end=len(source))]:
        if token.token_type != TokenType.SEMICOLON:
            start = start if tokens else token.start
            tokens.append(token)
        elif tokens:
            yield source[start : token.start].strip(), tokens
            tokens = []


def _parse(statement: str, first: str) -> exp.Expr | None:
    statement = _PLACEHOLDER.sub("?", statement)
    _parsing.active = True
    try:
        for dialect in dict.fromkeys((first, *_DIALECTS[: 2 if len(statement) > _LONG_STATEMENT else None])):
            try:
                return Dialect.get_or_raise(dialect).parse(statement)[0]
            except (SqlglotError, IndexError):
                continue
        return None
    finally:
        _parsing.active = False


def _statement(
    reading: Reading, source: str, tokens: list[Token], tree: exp.Expr | None, dialect: str, erased: set[str]
) -> None:
    reading.visit()
    verb = next((token.text for token in tokens if token.text != "("), "(").lower().partition(" ")[0]
    if verb == "explain" and (explained := _EXPLAIN.match(_without_comments(source))):
        if re.search(r"(?i)analy[sz]e(?!\s+(?:false|off))", explained[1]):
            with reading.nested():
                read_sql(reading, explained[2], dialect)
        else:
            reading.add("sql", f"EXPLAIN {DATA}", program=verb, facts=["read_only"])
        return
    opaque = tree is None or isinstance(tree, exp.Command)
    text = " ".join(_without_comments(source).split()) if opaque else _text(tokens, keep_strings=verb == "copy")
    if verb in ("do", "exec", "execute", "prepare", "begin", "declare", "if") and _run_inner(reading, source, dialect):
        return
    if tree is None and verb not in _PLAIN_VERBS:
        _unparsed(reading, text, "the SQL does not parse", erased)
        return
    writes = list(tree.find_all(*_WRITES)) if tree else []
    facts = set(erased)
    if writes or verb in _CHANGING_VERBS:
        facts.add("mutation")
    elif verb in _READING_VERBS and not (tree and tree.find(exp.Into)) and not _OPAQUE_CALL.search(source):
        facts.add("read_only")
    if any(isinstance(write, exp.Update | exp.Delete) and _unfiltered(write) for write in writes):
        facts.add("no_where")
        facts.discard("empties_table")  # One fact, and so one rule, for a DELETE with no filter.
    tables = [".".join(part.name for part in table.parts) for table in tree.find_all(exp.Table)] if tree else []
    reading.add(
        "sql",
        text,
        program=writes[0].key if writes and verb == "with" else verb,
        words=text.lower().split()[:3],
        facts=facts,
        tables=tuple(dict.fromkeys(table.lower() for table in tables if table)),
    )


def _run_inner(reading: Reading, source: str, dialect: str) -> bool:
    """Read the writes inside a procedural block. Say whether there were any."""
    inner = _INNER.findall(source)
    if re.search(r"(?is)\bexec(?:ute)?\s*(?:immediate\s*)?(?:\(?\s*@|format\b|.{0,200}\|\|)", source):
        reading.unreadable("sql", source, "the statement that it runs is computed")
    for statement in inner:
        with reading.nested():
            read_sql(reading, re.sub(r"(?i)\s*(?:\bend\s*)?\$\w*\$\s*$", "", _balanced(statement)), dialect)
    return bool(inner)


def _balanced(statement: str) -> str:
    """Drop the end of the string that a statement was quoted in."""
    return statement.rpartition("'")[0] if statement.count("'") % 2 else statement


def _without_comments(source: str) -> str:
    return re.sub(r"(?s)('[^']*+')|--[^\n]*|/\*.*?(?:\*/|\Z)", lambda match: match[1] or " ", source)


def _text(tokens: list[Token], *, keep_strings: bool) -> str:
    """A quoted phrase is data, unless the statement hands it to something that runs it."""
    keep_strings = keep_strings or any(_OPAQUE_CALL.match(t.text) or t.text.startswith("xp_") for t in tokens)
    pieces = []
    for token in tokens:
        if token.token_type not in _STRINGS:
            pieces.append(token.text)
        elif not keep_strings and (" " in token.text.strip() or not token.text.isascii()):
            pieces.append(f"'{DATA}'")
        else:
            pieces.append(f"'{token.text}'")
    text = re.sub(r" ?\. ?| (?=[,)])|(?<=\() ", lambda match: match[0].strip(), " ".join(pieces))
    # The rows of a bulk insert after the first say nothing new, unless they hold a query.
    first_row = re.match(r"(?is)insert .*?\bvalues \([^()]*+\)((?:, \([^()]*+\))++)", text)
    return text[: first_row.start(1)] + ", ..." + text[first_row.end(1) :] if first_row else text


def _unfiltered(write: exp.Expr) -> bool:
    where = write.args.get("where")
    if where is None:
        return not any(join.args.get("on") for join in write.find_all(exp.Join)) and not write.args.get("limit")
    return _always_true(where.this)


def _always_true(condition: exp.Expr) -> bool:
    condition = condition.unnest()
    if isinstance(condition, exp.Or):
        parts = list(condition.flatten())
        written = {part.sql() for part in parts}
        opposed = any(_negation(part) in written for part in parts)
        return opposed or any(_always_true(part) for part in parts)
    if isinstance(condition, exp.And):
        return all(_always_true(part) for part in condition.flatten())
    if isinstance(condition, exp.EQ | exp.GTE | exp.LTE | exp.NullSafeEQ) and condition.left == condition.right:
        return not condition.find(exp.Placeholder)
    if isinstance(condition, exp.Like | exp.ILike) and not condition.args.get("negate"):
        return bool(condition.expression.is_string and set(condition.expression.name) == {"%"})
    if condition.find(exp.Column, exp.Placeholder, exp.Parameter, exp.Table):
        return False
    value = simplify(condition.copy())
    return bool(value == exp.true() or (value.is_number and value.to_py() != 0))


def _negation(condition: exp.Expr) -> str:
    if isinstance(condition, exp.Is):
        negated = condition.copy()
        negated.set("negate", not condition.args.get("negate"))
        return negated.sql()
    return condition.this.sql() if isinstance(condition, exp.Not) else ""
