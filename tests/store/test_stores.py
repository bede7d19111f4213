import contextlib
import sqlite3
from unittest import mock

import pytest

from guardrail import Approval, Blocked, Guard, GuardrailError, QueueApprover

STATUS, PUSH = {"command": "git status"}, {"command": "git push --force"}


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


def test_replicas_share_their_experts(store, make_guard, run, teach, batches):
    guard, call = make_guard(), batches()[1]
    assert guard.check_many([call])[0].action == "allow"
    teach(batches())
    assert guard.check_many([call])[0].assessment.experts == ("tool:tag_batch@1",)
    assert "ok" in run("experts", "list")[1]
    run("experts", "rollback", "tag_batch")
    assert guard.check_many([call])[0].action == "allow"


def test_any_text_can_be_stored(store, make_guard, run, logged):
    text = "nul\0 lone\ud800 🙂 %s :x " + "x" * 9000
    guard = make_guard(approver=lambda _: Approval(approved=True, note=text.replace("\ud800", "")), requester=text)
    with guard.authorize(text, {text: text}, call_id=text, run_id=text, resume_key=text):
        pass
    assert (logged()[0]["status"], run("audit", "verify")[0]) == ("succeeded", 0)


def test_a_locked_store_stops_the_call_and_the_guard_recovers(store, make_guard, connect, monkeypatch):
    monkeypatch.setattr("guardrail.store._database.BUSY_SECONDS", 0.2)
    guard = make_guard()
    attempt(guard)
    with connect() as other:
        other.execute("BEGIN; LOCK audit_events" if "://" in store else "BEGIN IMMEDIATE")
        said = attempt(guard)
    assert (said.startswith("error:"), "lock" in said.partition("cannot write the audit log:")[2]) == (True, True)
    assert attempt(guard) == "ran"


def test_a_writer_waits_out_a_short_lock(store, make_guard, connect, background):
    guard = make_guard()
    attempt(guard)
    with connect() as other:
        other.execute("BEGIN; LOCK audit_events" if "://" in store else "BEGIN IMMEDIATE")
        running = background(attempt, guard)
        with pytest.raises(TimeoutError):
            running.result(0.5)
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
            with mock.patch("sqlite3.connect", no_more_pages):
                yield

    return full


def test_a_full_disk_stops_the_call_spends_no_approval_and_the_guard_recovers(make_guard, full_disk, run):
    guard, large = make_guard(), {**PUSH, "description": "x" * 20_000}
    guard.authorize("bash", large, resume_key="k").answer(
        Approval(approved=True, args={**large, "timeout": 3}), via="t"
    )
    with full_disk(guard):
        assert "disk is full" in attempt(guard, {**large, **STATUS})
        assert "disk is full" in attempt(guard, large, resume_key="k")
    assert (attempt(guard), attempt(guard, large, resume_key="k"), run("audit", "verify")[0]) == ("ran", "ran", 0)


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
    assert (attempt(guard), run("audit", "verify")[0]) == ("ran", 0)


@pytest.mark.parametrize("store", ["postgres"], indirect=True)
def test_another_programs_table_is_not_taken_for_the_log(store, make_guard, query):
    query("CREATE TABLE audit_events (id int)")
    assert "another program" in attempt(make_guard())


def test_a_server_that_is_down_stops_calls_and_its_password_is_never_shown(tmp_path):
    guard = Guard(store=f"postgresql://app:hunter2-x@/guard?host={tmp_path}")
    said = attempt(guard)
    assert (guard.check("bash", STATUS).action, "cannot write" in said, "hunter2" in said) == ("escalate", True, False)
    for url in ("postgresql://app:hun@ter2@db/x", "postgresql://app:hun/ter2@db/x", "postgresql://app:%ter2@db/x"):
        with pytest.raises(GuardrailError, match="Percent-encode") as refused:
            Guard(store=url)
        assert "ter2" not in str(refused.value)
