import logging

import pytest


@pytest.mark.parametrize(
    ("sql", "unfiltered"),
    [
        ("DELETE FROM t", True),
        ("delete from t -- where id = 1", True),
        ("UPDATE t SET note = 'where id = 1'", True),
        ("UPDATE t SET a = (SELECT b FROM u WHERE u.id = 1)", True),
        ("DELETE FROM t WHERE 1 = 1", True),
        ("DELETE FROM t WHERE 2 > 1", True),
        ("DELETE FROM t WHERE 1", True),
        ("DELETE FROM t WHERE id = id", True),
        ("DELETE FROM t WHERE id = 4 OR (TRUE)", True),
        ("DELETE FROM t WHERE name LIKE '%'", True),
        ("DELETE FROM t WHERE a IS NULL OR a IS NOT NULL", True),
        ("WITH gone AS (DELETE FROM t RETURNING *) SELECT count(*) FROM gone", True),
        ("EXPLAIN ANALYZE DELETE FROM t", True),
        ("EXPLAIN (ANALYZE, BUFFERS) DELETE FROM t", True),
        ("DO $$ BEGIN DELETE FROM t; END $$", True),
        ("SELECT 1; /*! DELETE FROM t */", True),
        ("SELECT 'a\\'; DELETE FROM t; --'", True),
        ("EXPLAIN DELETE FROM t", False),
        ("DELETE FROM t WHERE 1 = 1 AND id = 4", False),
        ("DELETE FROM t WHERE 1 = 0", False),
        ("DELETE FROM t WHERE id = %s", False),
        ("SELECT 'DELETE FROM t'", False),
    ],
)
def test_a_write_that_nothing_narrows_is_a_fact(read, sql, unfiltered):
    assert any("no_where" in step.facts for step in read("run_sql", sql=sql)) == unfiltered


def test_each_statement_is_a_step_with_its_verb_and_tables(read):
    steps = read(
        "query_database", query="SELECT * FROM a JOIN s.B USING (id); INSERT INTO c VALUES ('x; DROP TABLE c')"
    )
    assert [(step.program, step.tables, step.facts) for step in steps] == [
        ("select", ("a", "s.b"), ("read_only",)),
        ("insert", ("c",), ("mutation",)),
    ]
    assert steps[1].text == "INSERT INTO c VALUES ('TEXT')"


@pytest.mark.parametrize(
    "sql",
    ["SELECT TOP 5 * FROM [order lines]", "SELECT * FROM `a.b.c`", "SELECT a::int FROM t", "VACUUM FULL t", "\\dt"],
)
def test_common_dialects_are_readable(read, sql):
    assert [step.unreadable for step in read("run_sql", sql=sql)] == [None]


@pytest.mark.parametrize("sql", ["DELETE FORM t WHERE (", "SELECT 'open", "EXEC(@statement)"])
def test_broken_or_computed_sql_is_unreadable(read, sql):
    assert any(step.unreadable for step in read("run_sql", sql=sql))


def test_a_bulk_insert_is_one_short_step(read):
    (step,) = read("run_sql", sql="INSERT INTO t VALUES " + ", ".join(f"({n}, 'x')" for n in range(1000)))
    assert step.text == "INSERT INTO t VALUES (0, 'x'), ..."


def test_the_parser_logs_nothing(read, caplog):
    with caplog.at_level(logging.DEBUG):
        (step,) = read("run_sql", sql="ALTER USER app WITH PASSWORD 'hunter2'")
    assert not caplog.records
    assert "hunter2" not in step.model_dump_json()


def test_mongo_commands_are_steps(read):
    find, wipe = read("mongo_shell", command="db.users.find({a: 1})\n  .limit(3); db.users.deleteMany({ })")
    assert find.facts == ("read_only",)
    assert find.tables == ("users",)
    assert wipe.program == "deleteMany"
    assert wipe.facts == ("mutation", "no_where")


def test_redis_commands_are_steps(read):
    steps = read("redis", command='GET a\nSET b "then FLUSHALL"\nflushdb')
    assert [step.text for step in steps] == ["GET a", "SET b TEXT", "flushdb"]
