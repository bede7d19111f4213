"""The built-in readers, each saying what it matches.

A new reader is a file in this folder and an entry here. An entry names a function as "file:function", and the file is
imported when a call first needs it. Lists of names are written as one string, with spaces between.
"""

import functools
import pkgutil
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

COMMAND_ARGUMENTS = "command commands cmd command_line argv"
QUERY_ARGUMENTS = "sql query statement statements stmt q batch queries"
_NOTHING = re.compile("(?!)")


@dataclass(frozen=True)
class Interpreter:
    """How a program in a shell command is given its code."""

    code_flags: str = ""
    valued: str = ""  # Its other flags that take a value.
    file_flags: str = ""
    other_use: str = ""  # Flags with which it is read as any other program.
    subcommand: str = ""  # It takes code only with this word.
    client: bool = False  # Its operands name a database, not a script.
    code_after: int | None = None  # A client's operands past this many are code.
    launch: str = ""  # A function like a `Runner`'s, asked first, for its other ways to be given code.


@dataclass(frozen=True)
class Language:
    """A reader of source text: `read(reading, source)`. Its steps have its name as their kind."""

    name: str
    read: str
    words: str = ""  # In a tool's name or its `language` argument.
    tools: Mapping[str, str] = field(default_factory=dict)  # Hosts' tools with no such word, and their argument.
    interpreters: Mapping[str, Interpreter] = field(default_factory=dict)  # By the programs' names.
    endings: str = ""  # Of a script that is run with no interpreter named.
    looks_like: re.Pattern[str] = _NOTHING  # Tells its source in a tool whose name does not say.
    arguments: str = ""  # Where it is looked for. Empty means any source argument of a tool that runs things.
    despite: str = ""  # Languages that such a tool may be named for.
    not_in: str = ""  # Words of tools that only talk about such source.
    separator: str = "\n"  # Joins a list of pieces.
    commands: bool = False  # Its steps are programs with arguments, not statements.
    dialect: bool = False  # `read` is another language's, and gets this name as a third argument.


@dataclass(frozen=True)
class Tool:
    """A reader of whole calls: `read(reading, call)`, where `claims(call)` is true."""

    name: str
    read: str
    claims: str = ""  # Empty for one that only a policy names.
    before_languages: bool = False  # It is asked first, unless the tool's own name says that it runs something.


@dataclass(frozen=True)
class Runner:
    """Programs that are followed to what they run: `follow(shell, command)` returns their output, or None to pass."""

    programs: str
    follow: str


@dataclass(frozen=True)
class Subcommand:
    """Programs that take source text after certain words: in a flag, as an operand, in a file or on their input."""

    programs: str
    words: str  # In order, each with its spellings joined by "|".
    code_flags: str = ""
    file_flags: str = ""
    operands: bool = False
    language: str = "sql"


_NODE = Interpreter(
    "-e --eval -p --print -pe",
    "-r --require --import --loader --env-file --input-type --tsconfig -P --project -O --compiler-options",
    other_use="--check",
    launch="_launchers:node",
)
_LANGUAGES = (  # Where a tool's name has the words of two, the earlier one reads it.
    Language("powershell", "_windows._powershell:read_powershell", "powershell pwsh", endings=".ps1", commands=True),
    Language("cmd", "_windows._cmd:read_cmd", endings=".bat .cmd", commands=True),
    Language(
        "mongo",
        "_stores:read_mongo",
        "mongo mongodb mongosh",
        interpreters={
            "mongo mongosh": Interpreter(
                "--eval", "--host --port -u -p --username --password", "-f --file", client=True
            )
        },
        looks_like=re.compile(r"\s*db\.\w+"),
        despite="sql",
    ),
    Language(
        "redis",
        "_stores:read_redis",
        "redis valkey kv",
        interpreters={
            "redis-cli": Interpreter("", "-h -p -a -n -u --user --pass --pattern -i -r", client=True, code_after=0)
        },
    ),
    Language(
        "graphql",
        "_http:read_graphql",
        "graphql gql",
        looks_like=re.compile(
            r"\s*(?:#[^\n]*\n\s*)*(?:(?:query|mutation|subscription|fragment)\b[^{]*)?\{\s*[A-Za-z_.#]"
        ),
        arguments="query operation",
    ),
    Language(
        "python",
        "_python:read_python",
        "python python3 py ipython jupyter django",
        interpreters={
            "python pypy py ipython": Interpreter("-c", "-m -W -X", other_use="-m", launch="_launchers:python")
        },
        endings=".py",
    ),
    Language(
        "javascript",
        "_scripts._javascript:read_javascript",
        "javascript js node nodejs typescript ts deno",
        tools={"REPL": "code"},
        interpreters={
            "node nodejs tsx ts-node ts-node-esm babel-node vite-node esno zx": _NODE,
            "bun": replace(_NODE, valued=f"{_NODE.valued} --cwd --preload"),
            "deno": Interpreter(valued="-c --config --import-map", launch="_launchers:deno"),
        },
        endings=".js .mjs .cjs .jsx .ts .mts .cts .tsx",
        dialect=True,
    ),
    Language(
        "ruby",
        "_scripts._ruby:read_ruby",
        "ruby rails",
        interpreters={"ruby": Interpreter("-e", "-r -I", other_use="-c", launch="_launchers:framework")},
        endings=".rb",
        dialect=True,
    ),
    Language(
        "php",
        "_scripts._php:read_php",
        "php tinker",
        interpreters={"php": Interpreter("-r", "-d -c", "-f", other_use="-l -S", launch="_launchers:framework")},
        endings=".php",
        dialect=True,
    ),
    Language(
        "perl",
        "_scripts._perl:read_perl",
        "perl",
        interpreters={"perl": Interpreter("-e -E", "-I -M", other_use="-p -n -i", launch="_launchers:perl")},
        endings=".pl",
        dialect=True,
    ),
    Language(
        "code",
        "_code:read_code",
        "go r",
        interpreters={"osascript": Interpreter("-e", "-l"), "Rscript": Interpreter("-e")},
    ),
    Language(
        "sql",
        "_sql:read_sql",
        "sql tsql mysql postgres postgresql pg psql sqlite snowflake bigquery bq oracle clickhouse duckdb database db "
        "warehouse redshift athena",
        interpreters={
            "sqlite duckdb": Interpreter("-cmd -c", "-separator -init", client=True, code_after=1),
            "sqlcmd": Interpreter("-Q -q", "-S -U -P -d", "-i", client=True),
            "snowsql": Interpreter("-q --query", "-a -u -d -s -c", "-f", client=True),
            "cqlsh": Interpreter("-e --execute", "-u -p -k", "-f", client=True),
            "clickhouse-client": Interpreter("-q --query", "-h --host -d --database", client=True),
            "bq": Interpreter(subcommand="query", client=True, code_after=1),
        },
        looks_like=re.compile(
            r"(?i)(?:\s|--[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/)*+"  # A migration often opens with a comment.
            r"(?:select\s.{1,2000}\sfrom|insert\s+(?:into|overwrite)|update\s+\S+\s+set|delete\s+from|drop\s+\w+"
            r"|truncate|(?:alter|create\s+or\s+replace)\s+table|merge\s+into)\s"
        ),
        arguments=QUERY_ARGUMENTS,
        despite="powershell mongo redis graphql code javascript ruby php perl shell",
        not_in="search explain format validate checker lint docs documentation",
        separator=";\n",
    ),
    Language(
        "postgres",
        "_sql:read_sql",
        interpreters={
            "psql": Interpreter("-c --command", "-h -U -d -p -v -F -o --host --dbname", "-f --file", client=True)
        },
        separator=";\n",
        dialect=True,
    ),
    Language(
        "mysql",
        "_sql:read_sql",
        interpreters={
            "mysql mariadb": Interpreter("-e --execute", "-h -u -P -D -S --host --user --port --database", client=True)
        },
        separator=";\n",
        dialect=True,
    ),
    Language(
        "shell",
        "_shell:read_shell",
        "bash sh zsh shell terminal console ssh",
        tools={"Monitor": "command"},
        interpreters={"sh bash zsh dash ksh ash fish": Interpreter("", "-o -O --rcfile --init-file", other_use="-n")},
        commands=True,
    ),
)
_TOOLS = (
    Tool("file", "_files:read_file_tool", "_files:is_file_tool", before_languages=True),
    Tool("typing", "_terminal:read_typing_tool", "_terminal:is_typing_tool", before_languages=True),
    Tool("http", "_http:read_http_tool", "_http:is_http_tool"),
    Tool("prose", "_prose:read_prose_tool", "_prose:is_prose_tool"),
    Tool("generic", "_generic:read_generic"),
)
_RUNNERS = (
    Runner("powershell pwsh cmd PowerShell Powershell CMD", "_windows._launch:follow_windows"),
    Runner("pytest py.test jest vitest mocha ava tap playwright rspec phpunit pest prove", "_launchers:tests"),
    Runner("rails artisan sail", "_launchers:framework"),
    Runner("npm pnpm yarn bun", "_tasks._node:package_manager"),
    Runner("node", "_tasks._node:node"),
    Runner("npm-run-all run-s run-p", "_tasks._node:run_all"),
    Runner("concurrently conc", "_tasks._node:concurrently"),
    Runner("turbo lerna nx", "_tasks._node:monorepo"),
    Runner("make gmake", "_tasks._make:make"),
    Runner("just", "_tasks._just:just"),
    Runner("task go-task", "_tasks._taskfile:task"),
    Runner("composer composer.phar php", "_tasks._tables:composer"),
    Runner("deno", "_tasks._tables:deno"),
    Runner("mise", "_tasks._tables:mise"),
    Runner("poe poetry", "_tasks._tables:poe"),
    Runner("pdm rye", "_tasks._tables:pdm"),
    Runner("hatch", "_tasks._tables:hatch"),
    Runner("pixi", "_tasks._tables:pixi"),
)
_SUBCOMMANDS = (
    Subcommand("aws", "athena|timestream-query start-query-execution|query", "--query-string"),
    Subcommand("aws", "rds-data|redshift-data execute-statement|batch-execute-statement", "--sql", operands=True),
    Subcommand("az", "flexible-server execute|connect", "-q --querytext", "-f --file-path"),
    Subcommand("clickhouse", "client|local", "-q --query", "--queries-file"),
    Subcommand("cockroach", "sql", "-e --execute", "-f --file", language="postgres"),
    Subcommand("console doctrine symfony", "dbal:run-sql|doctrine:query:sql", operands=True),
    Subcommand("ddev lando", "mysql|mariadb", "-e --execute", language="mysql"),
    Subcommand("ddev lando", "psql", "-c --command", language="postgres"),
    Subcommand("dolt", "sql", "-q --query", "-f --file", language="mysql"),
    Subcommand("drush", "sql:query|sql-query|sqlq|sql:cli|sql-cli|sqlc", "", "--file", True, "mysql"),
    Subcommand("drush", "php:eval|php-eval|eval|ev", operands=True, language="php"),
    Subcommand("fly flyctl", "postgres|pg|mpg connect", language="postgres"),
    Subcommand("gcloud", "spanner execute-sql|ddl", "--sql --ddl", "--ddl-file"),
    Subcommand("gcloud", "sql connect"),
    Subcommand("gel edgedb steampipe", "query", operands=True),
    Subcommand("heroku", "pg:psql|psql", "-c --command", "-f --file", language="postgres"),
    Subcommand("hive beeline spark-sql", "", "-e", "-f"),
    Subcommand("impala-shell", "", "-q --query", "-f --query_file"),
    Subcommand("liquibase", "execute-sql|executeSql", "--sql", "--sql-file"),
    Subcommand("manage.py django-admin", "dbshell", "-c -e"),
    Subcommand("manage.py django-admin flask", "shell|shell_plus", "-c --command", language="python"),
    Subcommand("mycli litecli", "", "-e --execute"),
    Subcommand("patronictl", "query", "--command", "-f --file", language="postgres"),
    Subcommand("pgcli usql", "", "-c --command", "-f --file", language="postgres"),
    Subcommand("platform upsun", "sql|db:sql", operands=True),
    Subcommand("prisma", "db execute", file_flags="--file"),
    Subcommand("pscale", "shell", language="mysql"),
    Subcommand("railway", "connect"),
    Subcommand("render", "psql", "-c --command", language="postgres"),
    Subcommand("snow", "sql", "-q --query", "-f --filename"),
    Subcommand("sqlite-utils", "query", operands=True),
    Subcommand("sqlplus", ""),
    Subcommand("supabase", "db query", "", "-f --file", True, "postgres"),
    Subcommand("trino presto", "", "--execute", "-f --file"),
    Subcommand("turso", "db shell", operands=True),
    Subcommand("typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm", "query", operands=True),
    Subcommand("wp wp-cli.phar", "db query|cli", operands=True, language="mysql"),
    Subcommand("wp wp-cli.phar", "eval", operands=True, language="php"),
    Subcommand("wrangler", "d1 execute", "--command", "--file"),
)

# All below follows from the entries.
LANGUAGES = {language.name: language for language in _LANGUAGES}
TOOLS = {tool.name: tool for tool in _TOOLS}
BUILT_IN = (*sorted(LANGUAGES), *TOOLS)
LANGUAGE_OF_WORD = {word: language.name for language in _LANGUAGES for word in language.words.split()}
LANGUAGE_OF_ENDING = {ending: language.name for language in _LANGUAGES for ending in language.endings.split()}
INTERPRETERS = {
    program: (language.name, interpreter)
    for language in _LANGUAGES
    for programs, interpreter in language.interpreters.items()
    for program in programs.split()
}
FOLLOWERS = {program: runner.follow for runner in _RUNNERS for program in runner.programs.split()}
SUBCOMMANDS = {
    program: [one for one in _SUBCOMMANDS if program in one.programs.split()]
    for program in " ".join(one.programs for one in _SUBCOMMANDS).split()
}
COMMAND_KINDS = frozenset(language.name for language in _LANGUAGES if language.commands)
STATEMENT_KINDS = frozenset(language.name for language in _LANGUAGES if not language.commands and not language.dialect)


@functools.cache
def load(function: str) -> Any:
    return pkgutil.resolve_name(f"{__package__}.{function}")
