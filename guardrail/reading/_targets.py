"""Which database or cluster a step will reach. Of the files that say so, only a host's name is kept."""

import itertools
import os
import posixpath
import re
import socket
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from .._types import ERASING, Step
from ._http import is_local
from ._reading import Reading
from ._registry import COMMAND_KINDS, INTERPRETERS

_CLUSTER_CLIENTS = frozenset("kubectl oc helm".split())
# Each client, and the variable that gives its host when the command does not.
_CLIENTS = {
    **dict.fromkeys("psql pg_dump pg_restore createdb dropdb pgcli".split(), "PGHOST"),
    **dict.fromkeys("mysql mariadb mysqldump mysqladmin".split(), "MYSQL_HOST"),
    **dict.fromkeys("mongo mongosh mongorestore mongoimport redis-cli clickhouse-client sqlcmd".split(), ""),
}
_MIGRATES = re.compile(
    r"(?i) (?:(?:\w[\w:.-]*[:._-])?(?:migrate|seed)(?:[:_-][\w:-]+|\.(?:up|down))?"
    r"|migrations?[: ](?:run|up|down|revert|apply|fresh)|doctrine:\S+:(?:load|update)"
    r"|(?:db|database|schema)[: _-](?:push|upgrade|downgrade|update|reset|setup|prepare|rollback|load|sync|apply"
    r"|drop|wipe|fresh|execute|deploy|schema:load|fixtures:load)|loaddata|ecto\.(?:setup|reset|rollback|drop)"
    r"|(?:alembic|aerich|goose|dbmate|liquibase|flyway|sqitch|drizzle-kit|yoyo) (?:\S+ ){0,6}?"
    r"(?:up|down|upgrade|downgrade|stamp|update|rollback|redo|reset|clean|deploy|revert|apply|push(?::\w+)?)) "
)
_MIGRATION_FILE = re.compile(r"(?i)(?:^|[/_.-])(?:migrat(?:e|ions?)|seed(?:s|er)?)(?:$|[/_.-])")
_ONLY_LOOKS = re.compile(
    r"(?i)(?:^|[ :])(?:status|info|list|show|check|validate|generate|make|create|new|diff|history|version|help|lint"
    r"|logs|install|add|build|--help|--plan|--check|--sql|--pretend|--create-only|--dry-?run)(?=[ :]|$)|^\S+ test "
)
_NAMES_ONLY = frozenset(
    "echo printf grep rg git gh man which cat ls cd mkdir touch rm mv cp find sed awk head tail wc tree chmod diff "
    "pytest jest vitest ruff black mypy eslint prettier".split()
)
_DATABASE_VARIABLE = re.compile(
    r"(?:(?:SQLALCHEMY|DJANGO|SPRING|APP|PRISMA|TURSO|SUPABASE)_)?"
    r"(?:DATABASE|DB|DIRECT|DATASOURCE|POSTGRES(?:QL)?|PG|MYSQL|MARIADB|MONGO(?:DB)?|TYPEORM|FLYWAY|GOOSE)_?"
    r"(?:PRISMA_)?(?:UR[LI]|DSN|HOST(?:NAME)?|SERVER|CONNECTION_STRING|DBSTRING)(?:_NON_POOLING|_UNPOOLED)?"
)
_URL = re.compile(
    r"(?i)(?<![\w+])(?:postgres(?:ql)?|postgis|mysql2?|mariadb|mongodb|rediss?|sqlserver|mssql|cockroachdb|clickhouse|libsql"
    r"|ecto)(?:\+\w+)?://([^\s'\"]*)"
)
_HOST = re.compile(r"(\[[\da-fA-F:]+\]|[\w.-]{1,253})(?::\d*|:\$\{?\w+\}?)?(?:[/,;?]|$)")
_KEYED_HOST = re.compile(r"(?i)(?:^|[\s;?&])(?:host|server|data source)=(?:tcp:)?([\w.-]+)|@tcp\(([\w.-]+)")
_REFERENCE = re.compile(r"\$\{(\w+)(?::?-([^{}]*))?\}|\$(\w+)")
_ASSIGNMENT = re.compile(r"""(?m)^[ \t]*(?:export )?(\w+)[ \t]*=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|(\S*))""")
_ENV_FILE = re.compile(r"[\w./~-]*\.env(?:\.[\w.-]+)?")
_STAGE_VARIABLES = ("RAILS_ENV", "NODE_ENV", "APP_ENV", "MIX_ENV")
# The word that tells a tool, and the files in which it keeps its address.
_SETTINGS = {
    "prisma": "prisma/schema.prisma schema.prisma prisma.config.ts",
    "alembic": "alembic.ini",
    "rails": "config/database.yml",
    "rake": "config/database.yml",
    "drizzle-kit": "drizzle.config.ts drizzle.config.js",
    "flyway": "flyway.conf flyway.toml conf/flyway.conf",
    "liquibase": "liquibase.properties",
    "sequelize": "config/config.json",
    "sequelize-cli": "config/config.json",
}
_VARIABLE_IN_SETTINGS = re.compile(r"""(?i)\benv(?:\.fetch)?(?:[(\[]\s*['"]|\.)(\w*(?:URL|URI|HOST|DSN)\w*)""")
_HOST_IN_SETTINGS = re.compile(r"""\bhost['"]?: *['"]([\w.-]+)['"]""")
_COMPOSE_FILES = (
    "compose.yaml compose.yml docker-compose.yml docker-compose.yaml docker-compose.override.yml "
    "docker-compose.dev.yml .devcontainer/docker-compose.yml"
)
_OPENS_A_FILE = re.compile(r"(?i)\battach\b|\.(?:op|sh|sy|conn)\w*\s|\bmd:|secret|_execute")


def with_target(reading: Reading, step: Step) -> Step:
    """The step with its host, and the facts that follow from it."""
    through = step.setting[-1].split()[1:] if step.setting and step.setting[-1].startswith("through ") else []
    words = [word.strip("'") for word in through] if step.kind not in COMMAND_KINDS else list(step.words)
    if not words or (program := posixpath.basename(words[0])) in _NAMES_ONLY:
        return step
    facts = set(step.facts)
    if program in ("sqlite3", "duckdb"):
        if step.kind == "sql" and _is_in_memory(reading, words):
            return step.model_copy(update={"facts": tuple(sorted(facts - ERASING | {"in_memory"}))})
        return step
    migrates, name = _migrates(step, program, words), ""
    if program in _CLUSTER_CLIENTS and "remote" not in facts:
        name, hosts = _cluster(reading, words)
    elif program in _CLIENTS or migrates:
        hosts = _database_hosts(reading, program, words)
        if wrapped := next((s for s in step.setting if s.startswith(("on ", "in pod "))), ""):
            # There, `localhost` is that machine, and this project's files say nothing.
            pod = wrapped.startswith("in pod ")
            hosts = (_cluster(reading, [])[1] if pod else [step.host]) or [""]
            hosts = [hosts[0] or wrapped.partition(" ")[2]]
    else:
        return step
    elsewhere = next((host for host in hosts if not _is_this_machine(reading, host)), "")
    facts |= {"migration"} if migrates else set()
    facts |= {"remote_target"} if elsewhere else set()
    host = reading.redactor.text(elsewhere or next(iter(hosts), step.host))
    # The model knows what production means, but not what this machine's files say.
    told = next((text for text in (reading.redactor.text(name), host) if "prod" in text.lower()), "")
    setting = (f"on {told}",) if elsewhere and told and told not in " ".join([step.text, *step.setting]) else ()
    return step.model_copy(update={"host": host, "facts": tuple(sorted(facts)), "setting": step.setting + setting})


def has_local_database(reading: Reading) -> bool:
    """Whether the project names a database, and only on this machine."""
    hosts = _database_hosts(reading, "", []) + _database_hosts(reading, "", ["test", "--env", "test"])
    return bool(hosts) and all(_is_this_machine(reading, host) for host in hosts)


def _is_in_memory(reading: Reading, words: Sequence[str]) -> bool:
    operands = [word for word in words[1:] if not word.startswith("-") or word == "-init"]
    texts = [str(reading.arguments), *(step.text for step in reading.steps)]
    return operands in ([], [":memory:"]) and not any(map(_OPENS_A_FILE.search, texts))


def _migrates(step: Step, program: str, words: Sequence[str]) -> bool:
    if step.kind == "sql":
        return step.program in ("create", "alter") and not {"temp", "temporary"}.intersection(step.words)
    if step.kind not in COMMAND_KINDS or program in _CLUSTER_CLIENTS:
        return False
    if program in _CLIENTS:
        files = [word for word in step.text.split() if word.endswith((".sql", ".js"))]
        return program.endswith(("restore", "import")) or (
            "dump" not in program and any(map(_MIGRATION_FILE.search, files))
        )
    line = " ".join([program, *(word[:100] for word in words[1:16])])
    if _ONLY_LOOKS.search(line):
        return False
    operands = [word for word in words[1:] if not word.startswith("-") and word != "run"]
    runs_a_file = program.rstrip("0123456789.") in INTERPRETERS or program in ("go", "deno", "mix")
    scripts = [program, *operands[:runs_a_file]]
    named = any(_MIGRATION_FILE.search(script) and not re.search("test|make", script) for script in scripts)
    return named or bool(_MIGRATES.search(f" {line} "))


def _option(words: Sequence[str], *names: str) -> str:
    for word, after in itertools.pairwise([*words, ""]):
        name, equals, value = word.partition("=")
        if name in names:
            return value if equals else after
    return ""


def _database_hosts(reading: Reading, program: str, words: Sequence[str]) -> list[str]:
    """Every host that the nearest source names: the command, then its variables, then the project."""
    stages = [
        _option(words, "--env", "--environment", "-e", "RAILS_ENV"),
        *map(reading.variables.get, _STAGE_VARIABLES),
    ]
    stage = next((stage for stage in stages if stage and stage.isalnum()), "development")
    project = [_assignments(body) for body in _bodies(reading, f".env .env.local .env.{stage} .env.{stage}.local")]
    own = dict(reading.variables)
    named: dict[str, str] = {}
    loaders = [step.text for step in reading.steps if step.program in ("source", ".", "cat", "grep")]
    for file in _ENV_FILE.findall(" ".join(word[:300] for word in [*loaders, *words, *own.values()])):
        named |= _assignments(reading.body_of(file) or "")
    if reading.locator.disk:  # The tool is likely to inherit this process's variables.
        project.append(reading.locator.disk.ask(_environment))
    known = {name: value for source in (*project, named) for name, value in source.items()}
    known |= {name: _expanded(value, known) for name, value in own.items()}

    def hosts_of(values: dict[str, str], names: Sequence[str]) -> list[str]:
        return [host for name in names if name in values for host in _hosts(_expanded(values[name], known), name)]

    flag = _option(words, "--host", "--hostname", *["-h", "-S"][program == "sqlcmd" :][: program in _CLIENTS])
    flag = flag or next((word[2:] for word in words if program in _CLIENTS and re.match(r"-h\w+\.", word)), "")
    given = [host for word in words[1:] for host in _hosts(_expanded(word, known))]
    if given := _hosts(_expanded(flag, known), "HOST") + given:
        return given
    if program in _CLIENTS:
        return hosts_of(named | own, [_CLIENTS[program]]) or hosts_of(
            project[-1] if project else {}, [_CLIENTS[program]]
        )
    files = " ".join(_SETTINGS.get(posixpath.basename(word), "") for word in words[:4])
    settings = "\n".join(_section(body, stage) for body in _bodies(reading, files))
    used = _VARIABLE_IN_SETTINGS.findall(settings)
    hosts, overridden = [], False
    for source in (named | own, *project):
        names = [name for name in source if name in used or (not overridden and _DATABASE_VARIABLE.fullmatch(name))]
        hosts += hosts_of(source | named | own, names)
        overridden = overridden or any(map(_DATABASE_VARIABLE.fullmatch, named | own))
    if not overridden or "alembic.ini" in files:  # Alembic reads no variable unless the project makes it.
        hosts += [host for url in _URL.finditer(settings) for host in _hosts(url[0])] + _HOST_IN_SETTINGS.findall(
            settings
        )
    return hosts


def _environment() -> dict[str, str]:
    return {
        name: value for name, value in os.environ.items() if _DATABASE_VARIABLE.fullmatch(name) or name == "KUBECONFIG"
    }


def _assignments(body: str) -> dict[str, str]:
    return {name: "".join(values) for name, *values in _ASSIGNMENT.findall(body)}


def _expanded(text: str, variables: dict[str, str]) -> str:
    for _ in range(2):  # A URL is often built from other variables.
        text = _REFERENCE.sub(
            lambda found: variables.get(found[1] or found[3], found[2] or found[0])[:500], text[:2000]
        )
    return text


def _hosts(value: str, name: str = "") -> list[str]:
    """`name` is the variable's, which says whether a bare word is a host."""
    if keyed := _KEYED_HOST.search(value):
        return [keyed[1] or keyed[2]]
    if url := _URL.search(value):
        # A password may hold any character, and a query may hold an @.
        places = (url[1].partition("?")[0].rpartition("@")[2], url[1].rpartition("@")[2])
        value = next((place for place in places if _HOST.match(place)), places[0])
    elif not name.endswith(("HOST", "HOSTNAME", "SERVER")) and not value.startswith("$"):
        return []
    if unknown := _REFERENCE.match(value):
        return (
            [f"${unknown[1] or unknown[3]}"]
            if re.search(r"(?i)prod|stag|live|remote", unknown[1] or unknown[3])
            else []
        )
    return [found[1].strip("[]").lower()] if (found := _HOST.match(value)) else []


def _section(body: str, stage: str) -> str:
    """A settings file without its comments, and only the part for this stage where it has one for each."""
    body = re.sub(r"(?m)^[ \t]*(?:#|//|;).*", "", body)
    if not re.search(r"""(?m)^[ \t]*"?development"?:""", body):
        return body
    # Rails allows Ruby in its YAML. Of that, a variable's name and its default matter.
    plain = re.sub(
        r"<%[^\n%]*%>", lambda code: " ".join(f"env.{n}" for n in _VARIABLE_IN_SETTINGS.findall(code[0])), body
    )
    part = _mapping(_mapping(plain).get(stage))
    parts = [part, *(value for value in part.values() if isinstance(value, dict))]
    values = [(key, one.get(key)) for one in parts for key in ("host", "url")]
    return "\n".join(
        value if value.startswith("env.") else f"{key}: '{value}'" for key, value in values if isinstance(value, str)
    )


def _mapping(source: Any) -> dict[Any, Any]:
    """The mapping that this is, or that this text holds."""
    try:
        value = yaml.safe_load(source) if isinstance(source, str) else source
    except (yaml.YAMLError, ValueError):  # Its message would quote the file.
        return {}
    return value if isinstance(value, dict) else {}


def _bodies(reading: Reading, names: str) -> Iterator[str]:
    """Each of these files, from the nearest folder that has it, up to the workspace."""
    folders, root = [reading.cwd or reading.locator.cwd], reading.locator.workspace
    while root and folders[-1].startswith(f"{root}/"):
        folders.append(posixpath.dirname(folders[-1]))
    for name in dict.fromkeys(names.split()):
        if body := next(filter(None, (reading.body_of(f"{folder}/{name}") for folder in folders)), None):
            yield body


def _is_this_machine(reading: Reading, host: str) -> bool:
    if is_local(host) or host in ("host.docker.internal", "kubernetes.docker.internal"):
        return True
    if reading.locator.disk and host == socket.gethostname().lower():
        return True
    for body in _bodies(reading, _COMPOSE_FILES) if "." not in host else ():
        for name, service in _mapping(_mapping(body).get("services")).items():
            if host in (name, _mapping(service).get("container_name"), _mapping(service).get("hostname")):
                return True
    return False


def _cluster(reading: Reading, words: Sequence[str]) -> tuple[str, list[str]]:
    """The context's name, and its server's host if that can be found."""
    if server := _option(words, "--server", "--kube-apiserver"):
        return "", _hosts(server.rpartition("://")[2], "HOST")
    switched = [step.words[-1] for step in reading.steps if "use-context" in step.words or step.program == "kubectx"]
    inherited = reading.locator.disk.ask(_environment).get("KUBECONFIG") if reading.locator.disk else ""
    files = _option(words, "--kubeconfig") or reading.variables.get("KUBECONFIG") or inherited or "~/.kube/config"
    configs = [_mapping(reading.body_of(file)) for file in files.split(":")[:8]]

    def entry(kind: str, name: Any) -> dict[Any, Any]:
        listed = (one for config in configs if isinstance(ones := config.get(f"{kind}s"), list) for one in ones)
        return next((_mapping(one.get(kind)) for one in map(_mapping, listed) if one.get("name") == name), {})

    names = [
        _option(words, "--context", "--kube-context"),
        *switched[-1:],
        *(c.get("current-context") for c in configs),
    ]
    context = next((name for name in names if name and isinstance(name, str)), "")
    address = entry("cluster", entry("context", context).get("cluster")).get("server")
    hosts = _hosts(address.rpartition("://")[2].rpartition("@")[2], "HOST") if isinstance(address, str) else []
    if context in ("minikube", "docker-desktop", "rancher-desktop", "colima", "orbstack") and not hosts:
        return context, ["localhost"]
    return context, hosts or [context][: bool(context)]
