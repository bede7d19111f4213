import shutil
from datetime import UTC, datetime, timedelta

import pytest

from guardrail import Blocked, GuardrailError
from guardrail.store import Filter, Store, latest_records, prune_log
from guardrail.testing import FixedModel, ScriptedApprover

ARGS = {"command": "git status"}


def test_the_record_comes_before_the_action_and_the_outcome_after(make_guard, logged):
    with make_guard().authorize("bash", ARGS, call_id="c1", run_id="r1", context={"user": "u1"}) as permit:
        (before,) = logged()
    (after,) = logged()
    assert before.items() >= {"id": permit.id, "args": ARGS, "outcome": None}.items()
    assert after.items() >= {"format": 1, "call_id": "c1", "run_id": "r1", "context": {"user": "u1"}}.items()
    assert after["outcome"]["status"] == "succeeded"


def test_a_tools_error_is_raised_and_logged_without_its_secrets(make_guard, logged):
    with pytest.raises(OSError, match="hunter2"), make_guard().authorize("bash", ARGS):
        raise OSError("cannot reach postgres://app:hunter2@db")
    assert logged()[0]["outcome"]["error"] == "OSError: cannot reach postgres://app:REDACTED@db"


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt/audit.db"])
def test_the_tool_does_not_run_when_the_log_is_unwritable(make_guard, tmp_path, name):
    ran = []
    (tmp_path / "notes.txt").write_text("not a database " * 50)
    with pytest.raises(Blocked, match="audit log"), make_guard(store=tmp_path / name).authorize("bash", ARGS):
        ran.append(1)
    assert ran == []
    assert (tmp_path / "notes.txt").read_text() == "not a database " * 50


def test_a_result_is_not_lost_when_only_its_outcome_cannot_be_written(make_guard, change_store, caplog):
    @make_guard().protect
    def bash(command):
        change_store("DROP TABLE audit_events")
        return "result"

    assert bash("git status") == "result"
    assert "guardrail.audit_failed" in caplog.text


def test_a_removed_log_is_started_again(make_guard, logged, guardrail_home):
    guard = make_guard()
    with guard.authorize("bash", ARGS):
        pass
    shutil.rmtree(guardrail_home)
    with guard.authorize("bash", ARGS) as permit:
        assert [record["id"] for record in logged()] == [permit.id]
    assert (guardrail_home / "guardrail.db").stat().st_mode & 0o077 == 0


def test_a_log_of_many_pages_is_read_in_order_and_pruned(store, dated, logged, run):
    calls = [f"{number:032x}" for number in range(503)]
    with dated(-10), Store() as opened, opened.database.writing("the log") as transaction:
        for call in calls:
            opened.log.append(transaction, call, "decision", "allow", {})
        for call in calls:
            opened.log.append(transaction, call, "outcome", "failed", {"status": call})
    assert [record["status"] for record in logged()] == calls
    assert [record["id"] for record in latest_records(opened.log, Filter(), 502)] == calls[:0:-1]
    assert run("audit", "verify")[1].startswith("Records 1 to 1006 verify")
    assert prune_log(opened.log, datetime.now(UTC) - timedelta(days=1), batch=400).deleted == 1006
    assert run("audit", "verify")[1].startswith("Records 1007 to 1009 verify")
    opened.close()


@pytest.mark.parametrize(("change", "message"), [("format = 2", "Upgrade"), ("body = '{'", "event 1 is damaged")])
def test_a_newer_or_damaged_event_is_named(make_guard, logged, query, change, message):
    make_guard().authorize("bash", ARGS).open()
    query(f"UPDATE audit_events SET {change}")
    with pytest.raises(GuardrailError, match=message):
        logged()


@pytest.mark.parametrize("password", ["hunter2", "correct-horse", "Force2024!", "s3cr", 481516])
def test_a_password_that_is_also_in_the_context_is_stored_nowhere(make_guard, guardrail_home, password):
    policy = """rules: [{id: ask, when: 'context.form.typed[0] != "REDACTED"', action: escalate, reason: Ask.}]"""
    context = {"form": {"typed": [password]}, "note": f"ana typed {password}.", "user": "ana"}
    guard = make_guard(policy, model=FixedModel(0), approver=(approver := ScriptedApprover(True)))
    with guard.authorize("log_in", {"user": "ana", "password": password}, context=context):
        pass
    guard.close()
    assert approver.requests[0].context == {
        "form": {"typed": ["REDACTED"]},
        "note": "ana typed REDACTED.",
        "user": "ana",
    }
    assert not any(str(password).encode() in file.read_bytes() for file in guardrail_home.glob("guardrail.db*"))
