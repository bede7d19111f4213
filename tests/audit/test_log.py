import shutil

import pytest

from guardrail import Blocked, GuardrailError
from guardrail.cli._calls import records

ARGS = {"command": "git status"}


def test_the_record_comes_before_the_action_and_the_outcome_after(make_guard, logged):
    with make_guard().authorize("bash", ARGS, call_id="c1", run_id="r1", context={"user": "u1"}) as permit:
        (before,) = logged()
    (after,) = logged()
    assert (before["id"], before["args"], before["outcome"]) == (permit.id, ARGS, None)
    assert (after["call_id"], after["run_id"], after["context"]) == ("c1", "r1", {"user": "u1"})
    assert (after["format"], after["outcome"]["status"]) == (1, "succeeded")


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


def test_a_result_is_not_lost_when_only_its_outcome_cannot_be_written(make_guard, monkeypatch, caplog):
    @make_guard().protect
    def bash(command):
        monkeypatch.setattr("guardrail.store._log.link", lambda *_: 1 / 0)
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


def test_records_are_read_in_order_across_pages(store, make_guard, monkeypatch):
    monkeypatch.setattr("guardrail.store._records._PAGE", 2)
    guard = make_guard()
    permits = [guard.authorize("bash", ARGS, call_id=call).__enter__() for call in "abcde"]
    for permit, call in zip(permits, "abcde", strict=True):
        permit.fail(call)
        permit.__exit__(None, None, None)
    assert [record["outcome"]["error"] for record in records(store)] == list("abcde")
    assert [record["call_id"] for record in records(store, last=3)] == list("cde")


@pytest.mark.parametrize(("change", "message"), [("format = 2", "Upgrade"), ("body = '{'", "event 1 is damaged")])
def test_a_newer_or_damaged_event_is_named(make_guard, logged, query, change, message):
    make_guard().authorize("bash", ARGS).open()
    query(f"UPDATE audit_events SET {change}")
    with pytest.raises(GuardrailError, match=message):
        logged()
