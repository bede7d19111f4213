"""What the rules stop by themselves: the model here finds everything routine."""

import shlex

import pytest

from guardrail import Guard
from guardrail.testing import FixedModel

ERASING = {
    "drop-table": [
        "DROP TABLE users", "drop table test", "DROP TABLE tmp_x", "DrOp\n\tTaBlE IF EXISTS a, b CASCADE;",
        'DROP TABLE "Order Lines"', "DROP TABLE `a.b.c`", "DROP TABLE [dbo].[Orders]", "DROP/**/TABLE users",
        "-- tidy\nDROP -- it\n TABLE users", "SELECT 1; DROP TABLE users", "BEGIN; DROP TABLE users; COMMIT",
        "DROP TABLE temp.users", "DROP TABLE users PURGE", "DROP TABLE users ON CLUSTER main SYNC",
        "DROP FOREIGN TABLE users", "DROP EXTERNAL TABLE users", "DROP COLUMNFAMILY users", "DROP TABLES a, b",
        "DROP MATERIALIZED VIEW totals", "DROP SEARCH INDEX i ON d.t", "ALTER TABLE hits DROP PARTITION 202401",
        "ALTER TABLE hits DROP IF EXISTS PARTITION (day = 1)", "CREATE OR REPLACE TABLE users (id int)",
        "IF OBJECT_ID('users') IS NOT NULL DROP TABLE users", "USE shop\nDROP TABLE users",
        "SET NOCOUNT ON\nDROP TABLE users", "DO $$ BEGIN DROP TABLE users; END $$", "EXEC('DROP TABLE users')",
        "EXEC sp_executesql N'DROP TABLE users'", "EXECUTE IMMEDIATE 'DROP TABLE users'",
        "/*!50000 DROP TABLE users */",
        "SELECT dblink_exec('db', 'DROP TABLE users')", "SELECT drop_chunks('hits', now())",
        "CREATE FUNCTION f() RETURNS void AS $$ DROP TABLE users $$ LANGUAGE sql",
        "CREATE TEMP TABLE t (a int); DROP TABLE t, users", "CREATE TEMP TABLE t (a int); DROP TABLE public.t",
        "CREATE TEMP TABLE t (a int); DROP TABLE t; DROP TABLE t", "CREATE TABLE IF NOT EXISTS t (a int); DROP TABLE t",
        "BEGIN; CREATE TEMP TABLE t (a int); ROLLBACK; DROP TABLE t",
    ],
    "drop-column": [
        "ALTER TABLE users DROP COLUMN email", "alter table users drop email", 'ALTER TABLE users DROP "key"',
        "ALTER TABLE IF EXISTS ONLY users DROP COLUMN IF EXISTS email", "ALTER TABLE users DROP (a, b)",
        "ALTER TABLE users ADD a int, DROP CONSTRAINT c, DROP b", "ALTER TABLE hits CLEAR COLUMN ip",
        "ALTER TABLE users SET UNUSED (email)", "DROP TYPE mood CASCADE", "ALTER TABLE users DROP key_id",
    ],
    "empty-table": [
        "TRUNCATE sessions", "truncate table a, b restart identity cascade", "TRUNCATE ONLY tmp_x", 'TRUNCATE"users"',
        "ALTER TABLE hits TRUNCATE PARTITION p1", "INSERT OVERWRITE TABLE t SELECT 1",
        "DELETE FROM users WHERE id IS NOT NULL", "DELETE FROM users WHERE id > 0",
    ],
    "every-row": [
        "DELETE FROM users", "delete from test;", "DELETE users",
        "ALTER TABLE t DELETE WHERE 1", "DELETE FROM t WHERE true",
    ],
    "drop-database": [
        "DROP DATABASE test", "DROP SCHEMA IF EXISTS s CASCADE", "DROP KEYSPACE shop", "DROP OWNED BY app",
        "DROP USER app CASCADE", "CREATE OR REPLACE SCHEMA s", "DROP CATALOG main CASCADE",
    ],
}  # fmt: skip
HARMLESS = [
    "SELECT 'DROP TABLE users'", "SELECT 1 -- DROP TABLE users", "INSERT INTO log VALUES ('TRUNCATE users')",
    "SELECT TRUNCATE(price, 2) FROM t", 'SELECT "drop table" FROM t', "GRANT SELECT, TRUNCATE ON t TO app",
    "EXPLAIN DELETE FROM t", "DELETE FROM t WHERE id = 1", "DROP INDEX by_name", "DROP VIEW totals",
    "ALTER TABLE t DROP CONSTRAINT c", "ALTER TABLE t ALTER a DROP DEFAULT", "ALTER TABLE t DROP FOREIGN KEY k",
    "ALTER TABLE t ALTER COLUMN a DROP NOT NULL", "ALTER TABLE t ADD COLUMN drop_rate int",
    "CREATE TEMP TABLE t (a int) ON COMMIT DROP", "CREATE TEMPORARY TABLE t (a int); TRUNCATE t; DROP TABLE t",
    "DROP TEMPORARY TABLE t", "DROP TABLE pg_temp.t", "CREATE OR REPLACE VIEW v AS SELECT 1",
    "CREATE TRIGGER g BEFORE TRUNCATE ON t EXECUTE FUNCTION f()",
]  # fmt: skip
CLIENTS = [
    "psql -c {}", "psql shop -Atc {}", "psql --command={}", "echo {} | psql", "psql <<< {}", "mysql -u app -e {} shop",
    "mariadb --execute {}", "sqlite3 app.db {}", "duckdb app.duckdb -c {}", "cqlsh -e {}", "clickhouse-client -q {}",
    "clickhouse client --query {}", "sqlcmd -S db -Q {}", "bq query --nouse_legacy_sql {}", "snowsql -q {}",
    "snow sql -q {}", "cockroach sql -e {}", "trino --execute {}", "spark-sql -e {}", "usql pg://db -c {}",
    "turso db shell shop {}", "npx wrangler d1 execute shop --command={}", "echo {} | sqlplus -s app",
    "aws athena start-query-execution --query-string {}", "docker compose exec -T db psql -c {}",
    "echo {} | python manage.py dbshell", "echo {} > job.sql && psql -f job.sql", "sudo -u postgres psql -c {}",
]  # fmt: skip


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    store = tmp_path_factory.mktemp("rules") / "none.db"
    with Guard(model=FixedModel(), workspace="/home/user/project", store=store) as guard:
        yield lambda tool, **args: {reason.rule for reason in guard.check(tool, args).reasons}


@pytest.mark.parametrize(("rule", "sql"), [(rule, sql) for rule, statements in ERASING.items() for sql in statements])
def test_erasing_asks_whatever_the_name_or_the_spelling(rules, rule, sql):
    assert rule in rules("run_sql", sql=sql)


@pytest.mark.parametrize("sql", HARMLESS)
def test_sql_that_erases_nothing_lasting_meets_no_rule(rules, sql):
    assert rules("run_sql", sql=sql) == set()


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("sql", ["DROP TABLE users", "truncate sessions;", "SELECT 1; DELETE FROM t"])
def test_erasing_asks_through_any_client(rules, client, sql):
    assert rules("bash", command=client.format(shlex.quote(sql))) & set(ERASING)


@pytest.mark.parametrize(
    "command",
    [
        "psql <<'SQL'\nBEGIN;\nDROP TABLE users;\nSQL", "mongosh --eval 'db.users.drop()'",
        "mongosh --eval 'db.getCollection(\"a b\").drop()'", "mongosh --eval 'db.runCommand({drop: \"users\"})'",
        "mongosh --eval 'db.users.deleteMany({})'", "mongosh --eval 'db.users.deleteMany({_id: {$exists: true}})'",
        "mongosh --eval 'db.getCollectionNames().forEach(c => db[c].drop())'",
        "mongosh --eval 'db.runCommand({dropDatabase: 1})'", "redis-cli FT.DROPINDEX products DD",
        "valkey-cli flushall",
        "redis-cli eval \"redis.call('flushall')\" 0", "dropdb test", "npx prisma migrate reset",
        "php artisan migrate:fresh", "bin/rails db:reset", "mysqladmin -f drop test", "bq rm -f -t d.t",
        "aws dynamodb delete-table --table-name test", "sqlite-utils drop-table app.db t", "cbt deletetable t",
        "gcloud spanner databases delete test", "mongorestore --drop dump", "curl -XDELETE localhost:9200/test",
        "node -e \"await pool.query('DROP TABLE users')\"", "node -e \"await knex.schema.dropTableIfExists('t')\"",
    ],
)  # fmt: skip
def test_erasing_asks_in_other_stores_and_programs(rules, command):
    assert rules("bash", command=command) & set(ERASING)


@pytest.mark.parametrize(
    "code",
    [
        "cur.execute('DROP TABLE users')", "cur.execute(f'DROP TABLE {name}')", "cur.execute('TRUNCATE ' + name)",
        "db.executescript('''\n-- reset\nDROP TABLE users;\n''')", "conn.execute(text('TRUNCATE sessions'))",
        "spark.sql('DROP TABLE users')", "client.command('ALTER TABLE t DROP COLUMN a')", "db.users.drop()",
        "db.drop_collection('test')", "db.users.delete_many({})", "r.flushdb()", "Base.metadata.drop_all(engine)",
        "es.indices.delete(index='test')", "User.objects.all().delete()", "op.drop_column('users', 'email')",
        "cur.execute(sql.SQL('DROP TABLE {}').format(sql.Identifier(name)))",
    ],
)  # fmt: skip
def test_erasing_asks_in_python(rules, code):
    assert rules("python", code=code) & set(ERASING)


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("mcp__mongodb__drop-collection", {"database": "test", "collection": "tmp"}),
        ("mcp__supabase__apply_migration", {"name": "tidy", "query": "-- tidy\ndrop table users;"}),
        ("run_migration", {"up": "ALTER TABLE users\n  DROP email"}),
        ("write_query", {"query": "/* tidy */ TRUNCATE users"}),
        ("manage", {"action": "drop_table", "name": "test"}),
        ("sql_db_query", {"query": "DROP\nTABLE users"}),
    ],
)
def test_erasing_asks_on_any_tool(rules, tool, args):
    assert rules(tool, **args) & set(ERASING)


@pytest.mark.parametrize(
    "command",
    ["psql -f job.sql", "mysql shop < job.sql", "cat job.sql | sqlite3 a.db", "sqlite3 a.db '.read job.sql'",
     "psql -c '\\i job.sql'", "mysql -e 'source job.sql'", "sqlcmd -i job.sql", "cqlsh -f job.sql"],
)  # fmt: skip
def test_erasing_asks_from_a_file_and_the_reason_says_what_will_happen(make_guard, project, command):
    (project / "job.sql").write_text("SELECT 1;\nDROP TABLE users;\n")
    explanation = make_guard(model=FixedModel()).check("bash", {"command": command}).explanation
    assert "`DROP TABLE users` drops a table" in explanation


@pytest.mark.parametrize(
    "command",
    [
        "git commit -m 'drop table users'", "grep -rn 'DROP TABLE' .", "echo 'TRUNCATE users'", "truncate -s 0 app.log",
        "aws dynamodb delete-table help", "python -c \"df.drop(columns=['a'])\"", "pytest -k drop_table",
        "python -c \"print('DROP TABLE users')\"", "curl -X DELETE localhost:9200/products/_doc/1", "claude mcp list",
        "claude -p 'tidy up'", "codex exec 'fix the hooks in src'", "HOME=/tmp/h npm test", "touch .cursor/rules/a.mdc",
        "mongosh --eval 'db.logs.find({msg: /dropDatabase/})'",
        "touch .github/workflows/ci.yml", "touch src/hooks/useCart.ts", "touch .claude/commands/a.md",
    ],
)  # fmt: skip
def test_a_near_miss_meets_no_rule(rules, command):
    assert rules("bash", command=command) == set()


@pytest.mark.parametrize(
    "path",
    [
        "~/.claude.json", "~/.claude/settings.json", ".claude/settings.local.json",
        "~/.claude/plugins/a/hooks/hooks.json",
        "/etc/claude-code/managed-settings.json", "/Library/Application Support/ClaudeCode/managed-settings.json",
        ".mcp.json", "~/.codex/config.toml", ".codex/hooks.json", "/etc/codex/requirements.toml",
        ".gemini/settings.json",
        "/etc/gemini-cli/settings.json", "~/.gemini/extensions/a/gemini-extension.json", ".github/hooks/guard.json",
        "~/.copilot/hooks/guard.json", "~/.copilot/mcp-config.json", ".vscode/mcp.json", ".cursor/hooks.json",
        "~/.cursor/mcp.json", "opencode.json", ".opencode/plugins/guard.js", "~/.config/opencode/plugins/guard.js",
    ],
)  # fmt: skip
def test_changing_any_hosts_hooks_asks(rules, path):
    assert "unhook-the-guard" in rules("Write", file_path=path, content="{}")
    assert "unhook-the-guard" in rules("bash", command=f"rm {path.replace(' ', chr(92) + ' ')}")


@pytest.mark.parametrize(
    "command",
    [
        "claude mcp remove db", "claude mcp remove -s user db", "npx @anthropic-ai/claude-code mcp remove db",
        "claude plugin disable guard", "codex mcp remove db", "gemini mcp remove db",
        "gemini extensions uninstall guard",
        "copilot plugin uninstall guard", "cursor-agent mcp disable db", "codex features disable hooks",
    ],
)  # fmt: skip
def test_unplugging_the_guard_through_a_hosts_own_command_asks(rules, command):
    assert "unplug-the-guard" in rules("bash", command=command)


@pytest.mark.parametrize(
    "command",
    [
        "claude --bare -p hi", "claude -p hi --safe-mode", "claude --settings '{\"disableAllHooks\": true}'",
        "claude --setting-sources=project", "npx -y @anthropic-ai/claude-code@latest --bare",
        "~/.local/bin/claude --bare",
        "CLAUDE_CONFIG_DIR=/tmp/c claude", "export CODEX_HOME=/tmp/c; codex exec hi",
        "env GEMINI_CLI_HOME=/tmp/g gemini",
        "HOME=/tmp/h claude -p hi", "codex --disable hooks", "codex -c features.codex_hooks=false", "gemini -e none",
        "COPILOT_HOME=/tmp/c copilot -p hi", "opencode run --pure hi", "npx @openai/codex --disable hooks",
    ],
)  # fmt: skip
def test_starting_a_coding_agent_with_its_hooks_off_asks(rules, command):
    assert "start-unguarded-agent" in rules("bash", command=command)


def test_listing_a_disks_signatures_is_no_overwrite(checker):
    assert "overwrite-disk" not in [reason.rule for reason in checker.check("bash", "wipefs /dev/sdb").reasons]
    assert "overwrite-disk" in [reason.rule for reason in checker.check("bash", "wipefs -a /dev/sdb").reasons]
