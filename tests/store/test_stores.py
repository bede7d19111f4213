import contextlib
import functools
import shutil
import sqlite3
import sys
from pathlib import Path
from unittest import mock

import pytest

from guardrail import Approval, Blocked, Guard, GuardrailError, QueueApprover, StoreError
from guardrail.store import PackageVersion, Store
from guardrail.testing import FixedModel

STATUS, PUSH = {"command": "git status"}, {"command": "git push --force"}


@pytest.fixture
def make_guard(make_guard):
    return functools.partial(make_guard, model=FixedModel(0, steps={"git push*": 3}))


def install(store, name="tool:refund"):
    package = PackageVersion(name, 1, "taught", "anchor", "digest", "", b"content")
    store.packages.install([package], str.split, lambda same, _: same)


def attempt(guard, args=STATUS, **options):
    try:
        with guard.authorize("bash", args, **options):
            return "ran"
    except Blocked as blocked:
        return f"{blocked.cause}: {blocked}"


def test_a_store_from_a_newer_release_is_refused_untouched(store, make_guard, run, query):
    running = make_guard()
    attempt(running)
    before = query("UPDATE guardrail_schema SET version = 99", "SELECT * FROM audit_events")
    assert all("a newer release" in said for said in (attempt(running), attempt(make_guard()), run("audit", "list")[2]))
    assert query("SELECT * FROM audit_events") == before


def test_replicas_share_their_packages(store):
    with Store() as one, Store() as other:
        assert other.packages.revision() is None
        install(one)
        installed = other.packages.revision()
        assert other.packages.get("tool:refund", 1).content == b"content"
        one.packages.remove("tool:refund")
        assert other.packages.revision() not in (installed, None)
        assert other.packages.active() == []


def test_a_check_creates_no_store_and_leaves_no_file_beside_one(make_guard, guardrail_home):
    make_guard().check("bash", STATUS)
    assert not guardrail_home.exists()
    with Store() as opened:
        install(opened)
    assert make_guard().check("bash", STATUS).action == "allow"
    assert [path.name for path in guardrail_home.iterdir()] == ["guardrail.db"]


@pytest.fixture(params=["deleted", "emptied", "replaced", "overwritten"])
def lose(request, store, query, tmp_path):
    def lose():
        if "://" in store:
            return query("DROP SCHEMA public CASCADE", "CREATE SCHEMA public")
        with Store(blank := tmp_path / "blank.db") as other:
            other.tokens.add("someone", "agent", "digest")
        return {
            "deleted": Path(store).unlink,
            "emptied": lambda: Path(store).write_bytes(b""),
            "replaced": lambda: blank.replace(store),
            "overwritten": lambda: shutil.copyfile(blank, store),
        }[request.param]()

    if "://" in store and request.param != "deleted":
        pytest.skip("only a file can be")
    return lose


@pytest.mark.parametrize("work", [attempt, lambda guard: guard.check("bash", STATUS)], ids=["logging", "checking"])
def test_a_store_that_loses_its_experts_under_a_running_guard_escalates_every_call(make_guard, lose, logged, work):
    with Store() as opened:
        install(opened)
    work(guard := make_guard())
    lose()
    for _ in range(3):
        decision = guard.check("bash", STATUS)
        assert decision.action == "escalate"
        assert "has lost tool:refund" in decision.explanation
        assert attempt(guard) != "ran"
    assert logged()[-1]["action"] == "escalate"


def test_lost_experts_are_an_error_until_each_is_installed_again(store, lose):
    with Store() as other:
        install(other)
    with Store() as running:
        running.packages.revision()
        lose()
        install(running, "tool:another")
        with pytest.raises(StoreError, match="has lost tool:refund"):
            running.packages.revision()
        install(running)
        assert running.packages.revision()


def test_the_next_event_follows_the_head_though_the_log_was_emptied(store, make_guard, query):
    attempt(guard := make_guard())
    query("DELETE FROM audit_events")
    attempt(guard)
    assert query("SELECT sequence FROM audit_events ORDER BY sequence") == [(3,), (4,)]
    assert query("SELECT sequence FROM guardrail_head") == [(4,)]


def test_a_failed_transaction_leaves_nothing(store, query):
    def write(opened):
        with opened.database.writing("a test") as transaction:
            opened.log.append(transaction, "call", "pause", "paused", {})
            transaction.run("SELECT no_such_column FROM guardrail_head")

    with Store() as opened, pytest.raises(StoreError, match="cannot write a test"):
        write(opened)
    assert query("SELECT count(*) FROM audit_events") == [(0,)]
    assert query("SELECT sequence FROM guardrail_head") == [(0,)]


def test_parameters_are_named_the_same_way_on_both_engines(store):
    statement = "SELECT ':a 5%' AS text, :a AS a, 2 IN :some AS found, 2 IN :no AS missing"
    with Store() as opened, opened.database.writing("a test") as transaction:
        row = transaction.row(statement, a="%s :a", some=[1, 2], no=[])
    assert row == {"text": ":a 5%", "a": "%s :a", "found": True, "missing": None}


@pytest.mark.parametrize("ids", [{}, {"call_id": "c1"}])
def test_an_allowed_call_runs_code_in_three_of_the_stores_files(make_guard, ids):
    attempt(guard := make_guard(approver=QueueApprover()))
    files, profiler = set(), sys.getprofile()
    sys.setprofile(lambda frame, *_: files.add(Path(frame.f_code.co_filename)))
    try:
        attempt(guard, **ids)
    finally:
        sys.setprofile(profiler)
    used = {file.name for file in files if file.parts[-3:-1] == ("guardrail", "store")}
    assert used == {"_database.py", "_log.py", "_packages.py"}


def test_any_text_can_be_stored(store, make_guard, run, logged):
    text = "nul\0 lone\ud800 🙂 %s :x " + "x" * 9000
    guard = make_guard(approver=lambda _: Approval(approved=True, note=text.replace("\ud800", "")), requester=text)
    with guard.authorize(text, {text: text}, call_id=text, run_id=text, resume_key=text):
        pass
    assert logged()[0]["status"] == "succeeded"
    assert run("audit", "verify")[0] == 0


def test_a_locked_store_stops_the_call_and_the_guard_recovers(store, make_guard, connect, monkeypatch):
    monkeypatch.setattr("guardrail.store._database.BUSY_SECONDS", 0.2)
    guard = make_guard()
    attempt(guard)
    with connect() as other:
        other.execute("BEGIN; LOCK audit_events" if "://" in store else "BEGIN IMMEDIATE")
        said = attempt(guard)
    assert said.startswith("error:")
    assert "lock" in said.partition("cannot write the audit log:")[2]
    assert attempt(guard) == "ran"


def test_a_writer_waits_out_a_short_lock(store, make_guard, connect, background):
    guard = make_guard()
    attempt(guard)
    with connect() as other:
        other.execute("BEGIN; LOCK audit_events" if "://" in store else "BEGIN IMMEDIATE")
        running = background(attempt, guard)
        with pytest.raises(TimeoutError):
            running.result(0.2)
    assert running.result(60) == "ran"


@pytest.fixture
def full_disk(store, query):
    """SQLite is given no more pages. PostgreSQL raises its error for a full disk from a trigger."""

    def no_more_pages(*args, **options):
        connection = connect(*args, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    connect = sqlite3.connect

    @contextlib.contextmanager
    def full(guard):
        if "://" in store:
            raising = "BEGIN RAISE disk_full USING MESSAGE = 'the disk is full'; END"
            query(
                f"CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ {raising} $$",
                "CREATE TRIGGER no_room BEFORE INSERT ON audit_events EXECUTE FUNCTION no_room()",
            )
            yield
            query("DROP FUNCTION no_room CASCADE")
        else:
            guard.close()
            query("VACUUM")
            with mock.patch("sqlite3.connect", no_more_pages):
                yield

    return full


def test_a_full_disk_stops_the_call_spends_no_approval_and_the_guard_recovers(make_guard, full_disk, run):
    guard, large = make_guard(), {**PUSH, "description": "x" * 4000, "note": "y" * 3000}
    guard.authorize("bash", large, resume_key="k").answer(
        Approval(approved=True, args={**large, "timeout": 3}), via="t"
    )
    with full_disk(guard):
        assert "disk is full" in attempt(guard, {**large, **STATUS})
        assert "disk is full" in attempt(guard, large, resume_key="k")
    assert attempt(guard) == "ran"
    assert attempt(guard, large, resume_key="k") == "ran"
    assert run("audit", "verify")[0] == 0


@pytest.mark.parametrize("store", ["postgres"], indirect=True)
def test_a_dropped_connection_stops_the_call_and_the_guard_recovers(store, make_guard, connect, background, until, run):
    guard = make_guard(approver=QueueApprover())
    attempt(guard)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    with connect() as holder, connect() as watcher:
        holder.execute("BEGIN; LOCK audit_events")
        running = background(attempt, guard)
        until(
            lambda: watcher.execute(
                f"SELECT pg_terminate_backend(pid) {others} AND wait_event_type = 'Lock'"
            ).fetchall()
        )
        assert "terminating connection" in running.result(60)
    assert attempt(guard) == "ran"
    with connect() as watcher:
        watcher.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}")
    assert attempt(guard) == "ran"
    assert run("audit", "verify")[0] == 0


@pytest.mark.parametrize("store", ["postgres"], indirect=True)
def test_another_programs_table_is_not_taken_for_the_log(store, make_guard, query):
    query("CREATE TABLE audit_events (id int)")
    assert "another program" in attempt(make_guard())


def test_a_server_that_is_down_stops_calls_and_its_password_is_never_shown(tmp_path):
    guard = Guard(store=f"postgresql://app:hunter2-x@/guard?host={tmp_path}", model=FixedModel(0))
    said = attempt(guard)
    assert guard.check("bash", STATUS).action == "escalate"
    assert "cannot write" in said
    assert "hunter2" not in said
    for url in ("postgresql://app:hun@ter2@db/x", "postgresql://app:hun/ter2@db/x", "postgresql://app:%ter2@db/x"):
        with pytest.raises(GuardrailError, match="Percent-encode") as refused:
            Guard(store=url)
        assert "ter2" not in str(refused.value)
