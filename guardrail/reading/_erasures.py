"""What a step erases wholesale: a database, a table or a column. The target's name plays no part."""

import re
from collections.abc import Sequence

from ._registry import COMMAND_KINDS
from ._words import name_words

_DATABASES = "database|schema|keyspace|catalog|namespace|tablespace|dataset|bucket|owned"
_TABLES = (
    r"(?:(?:external|foreign|dynamic|iceberg|hybrid|transient|snapshot|virtual|temp|temporary) )?tables?"
    r"|columnfamily|collection|measurement|series|hypertable|materialized view|(?:search|vector|fulltext) index"
)
# What ALTER TABLE can drop without losing a value. After any other word it is a column: COLUMN is optional.
_NOT_COLUMNS = (
    r"constraint|index|key|(?:primary|foreign) key|unique|check|default|not null|identity|expression|projection"
    r"|(?:row access|masking) policy|clustering key|period for|system versioning|(?:sub)?partitions?|part|detached"
)
_SQL = {
    "drops_database": re.compile(
        rf"\bdrop (?:(?:pluggable|external) )?(?:{_DATABASES})\b|\bdrop user \S+ cascade\b"
        r"|\bcreate or replace (?:transient )?(?:database|schema)\b"
    ),
    "drops_table": re.compile(
        rf"\bdrop (?:{_TABLES})\b|\breplace (?:transient |external )?table\b|\bdiscard tablespace\b"
        r"|\bdrop (?:if exists )?(?:(?:sub)?partitions?|part|detached)\b|\bdrop_chunks\b"
    ),
    "empties_table": re.compile(
        r"(?<!before )(?<!after )(?<! or )(?<!\. )\btruncate (?!\(|,|on\b|from\b|as\b|[=<>])\S|\binsert overwrite\b"
        r"|\bdelete (?:from \S+(?: \. \S+){0,2} )?where (?:1|true|1 = 1|id (?:is not null|> 0|>= [01]|> - 1))$"
        r"|\bdelete from \S+(?: \. \S+){0,2}$"
    ),
    "drops_column": re.compile(
        r"\b(?:drop|clear) columns?\b|\bset unused\b|\bdrop (?:type|domain|extension) .{0,300}\bcascade\b"
    ),
}
_ALTER_TABLE = re.compile(r"\balter (?:\w+ ){0,2}(?:table|columnfamily)\b")
_DROP_COLUMN = re.compile(rf"\bdrop (?!(?:if exists )?(?:{_NOT_COLUMNS})\b)")
# The second line of a batch needs no semicolon in T-SQL, so only the list of privileges is left out.
_PRIVILEGES = re.compile(r"^(?:grant|revoke|deny) .*? (?:to|from) ")
_PIECE = re.compile(r"""(?s)--[^\n]*|/\*.*?(?:\*/|\Z)|('[^']*+'|"[^"]*+"|`[^`]*+`)|(\w+|[<>]=|\S)""")
_SQL_IN_TEXT = re.compile(
    r"""(?i)(?:^|[=;("'`\n]|\*/|<<<)[ \t]*"""
    r"(?=(?:drop|alter|delete\s+from|truncate|create\s+or\s+replace|insert\s+overwrite)\s)"
)
_MOST_LOOKED_AT = 2000

# A method, a subcommand or a tool says the same in a verb and a noun: `drop_collection`, `aws dynamodb delete-table`.
_OPERATIONS = {
    "drops_database": r"(?:drop|delete|destroy) (?:database|db|keyspace|dataset)|drop (?:schema|all)|dropdb"
    r"|flush ?(?:all|db)|(?:databases?|db|keyspace|schema) (?:drop|delete|destroy|wipe)",
    "drops_table": r"(?:drop|delete) ?(?:table|collection|partition|measurement)s?|(?:delete|drop search) index"
    r"|(?:table|collection)s? (?:drop|delete)|indices delete|recreate collection",
    "empties_table": r"(?:truncate|empty) (?:table|collection)s?|delete ?all ?(?:rows|documents)",
    "drops_column": r"drop ?columns?",
}
_OPERATION = {
    fact: re.compile(rf"(?:^| )(?:{pattern})(?: if exists| async| one)?$") for fact, pattern in _OPERATIONS.items()
}
_COMMANDS = {
    "drops_database": r"dropdb |(?:mysql|mariadb-)admin .*\bdrop |influx bucket delete|(?:valkey|keydb)-cli .*\bflush",
    "drops_table": r"bq (?:\S+ )*?rm |mongo(?:restore|import) .*--drop\b|pg_restore .*(?:--clean|-c) "
    r"|kafka-topics\S* .*--delete\b|\S*prisma\S* (?:migrate reset|db push .*--force-reset)|supabase db reset"
    r"|(?:\S+ ){1,2}(?:db:(?:reset|purge|wipe|migrate:reset)|migrate:(?:fresh|refresh|reset)|ecto\.(?:drop|reset)) "
    r"|flyway (?:\S+ )*?clean ",
    "empties_table": r"bq .*--replace\b(?!=false)|mysqlimport .*(?:--delete|-d) "
    r"|(?:\S+ )?(?:\S*manage\.py|django-admin) flush ",
}
_COMMAND = {fact: re.compile(f"(?i){pattern}") for fact, pattern in _COMMANDS.items()}
_CALLS = {
    "drops_table": re.compile(r"\.drop\((?:\)|(?:bind=|checkfirst=|[\w.]*engine\b))|if_exists='replace'"),
    "empties_table": re.compile(
        r"\.(?:delete_many|deleteMany)\(\s*(?:(?:filter=)?\{\s*\}\s*)?\)|\.objects(?:\.all\(\))?\.delete\(\)"
        r"|\.query(?:\(\w+\))?\.delete\(\)|\b[A-Z]\w*(?:\.|::)(?:delete_all|destroy_all|truncate)\b"
    ),
}
_METHOD = re.compile(r"((?:\w{1,40}\.)?\w{1,60})\(")
# An ORM's handles have these names, and what they remove is their argument.
_ON_A_HANDLE = re.compile(r"\bdb\.delete\((?!\))|\bSchema\.drop(?:IfExists)?\('")
_SEARCH_SERVER = re.compile(r"(?i)(?::9200|(?:elastic|opensearch|\.es\.)[\w.:-]{0,200})/[^/\s?]+/?(?:[\s?']|$)")
_RUNS_SQL = frozenset("run exec execute apply migrate migration ddl sql query statement database db".split())
_ONLY_TALKS = frozenset("search explain format validate checker lint get list describe show generate".split())
_NAMES_ONLY = frozenset(
    "echo printf grep rg git gh man which type help tldr cat ls cd mkdir touch rm mv cp find sed awk pytest".split()
)
# Only a step with one of these is worth a look.
MAY_ERASE = re.compile(  # For text in lower case, which is searched several times faster.
    r"drop|delete|destroy|truncate|flush|replace|overwrite|wipe|empty|recreate|bq |restore|import"
    r"|reset|fresh|purge|flyway"
)


def sql_erasures(words: Sequence[str]) -> set[str]:
    """`words` are a statement's, with a stand-in for each string and quoted name."""
    statement = _PRIVILEGES.sub("", " ".join(words).lower())
    facts = {fact for fact, pattern in _SQL.items() if pattern.search(statement)}
    if (altered := _ALTER_TABLE.search(statement)) and _DROP_COLUMN.search(statement, altered.end()):
        facts.add("drops_column")
    return facts


def loose_sql_erasures(source: str) -> set[str]:
    """For SQL that no dialect has split into words."""
    words = [word or "_" for quoted, word in _PIECE.findall(source) if quoted or word]
    return set().union(*(sql_erasures(statement.split()) for statement in " ".join(words).split(";")))


def embedded_sql_erasures(text: str) -> set[str]:
    """For SQL that starts a string, or an argument, somewhere in the text."""
    facts: set[str] = set()
    starts: list[int] = []
    for found in _SQL_IN_TEXT.finditer(text):
        # On a new line, DROP may go on from an ALTER TABLE above it.
        if not (starts and found[0].startswith("\n") and found.end() - starts[-1] < _MOST_LOOKED_AT / 2):
            starts.append(found.end())
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        facts |= loose_sql_erasures(text[start : min(end, start + _MOST_LOOKED_AT)].rstrip("'\")} "))
    return facts


def erasures(kind: str, text: str, program: str, words: Sequence[str], method: str) -> set[str]:
    """For a step that reaches a database by some other way than a statement."""
    if kind in ("sql", "redis", "file"):
        return set()
    facts = {"drops_table"} if method == "DELETE" and _SEARCH_SERVER.search(text) else set()
    names: list[str] = []
    if kind in COMMAND_KINDS:
        if program in _NAMES_ONLY or {"--help", "help", "--dry-run"}.intersection(words):
            return facts
        line = " ".join(words)[:_MOST_LOOKED_AT] + " "
        facts |= {fact for fact, pattern in _COMMAND.items() if pattern.match(line)}
        facts = facts.union(embedded_sql_erasures(text.partition(" <<< ")[2]), *map(embedded_sql_erasures, words[1:]))
        operands = [word for word in words[1:12] if re.fullmatch(r"[A-Za-z][\w:-]*", word)]
        names = [f"{before} {word}" for before, word in zip(["", *operands], operands, strict=False)]
    elif kind in ("tool", "graphql"):
        named = name_words(program)
        if not _ONLY_TALKS.intersection(named):
            names = [program, *re.findall(r"\b(?:action|operation|op|method|command)=([\w -]{1,40})", text)]
            facts |= embedded_sql_erasures(text) if _RUNS_SQL.intersection(named) else set()
    elif kind not in ("http", "mongo"):
        names = _METHOD.findall(_ON_A_HANDLE.sub("", text))
        facts |= {fact for fact, pattern in _CALLS.items() if pattern.search(text)}
        facts |= embedded_sql_erasures(text)
    for name in names:
        facts |= {fact for fact, pattern in _OPERATION.items() if pattern.search(" ".join(name_words(name)))}
    return facts
