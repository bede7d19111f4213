from datetime import UTC, datetime, timedelta

import pytest

from guardrail import Approval, Blocked, QueueApprover

PUSH = {"command": "git push --force"}


def test_after_a_prune_the_rest_verifies_and_tampering_still_shows(write, run, query, logged):
    write(3, days_ago=100)
    write(2)
    assert "Deleted 6 records" in run("audit", "prune", "--before", "90d")[1]
    assert "Deleted 0 records" in run("audit", "prune", "--before", "24h")[1]
    assert len(logged()) == 2
    assert run("audit", "verify")[1].startswith("Records 7 to 11 verify")
    query("DELETE FROM audit_events WHERE sequence = 7")
    assert "record 7 was dropped" in run("audit", "verify")[1]
    assert "not pruned" in run("audit", "prune", "--before", "1d")[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["6M"], "Write 6min, or 180d"),
        (["6m"], "minutes or months"),
        (["6M", "--yes"], "minutes or months"),
        (["6mo"], "is not a time"),
        (["0d"], "add --yes"),
        (["23h"], "less than a day ago"),
        (["6min"], "less than a day ago"),
        (["2999-01-01"], "in the future"),
    ],
)
def test_a_cut_off_that_may_be_a_slip_deletes_nothing(write, run, logged, options, message):
    write(1, days_ago=2)
    code, _, error = run("audit", "prune", "--before", *options)
    assert code == 2
    assert message in error
    assert len(logged()) == 1


def test_yes_allows_a_young_cut_off_and_a_log_that_was_all_pruned_goes_on(write, run, logged):
    write(2, days_ago=0.5)
    assert "Deleted 4 records" in run("audit", "prune", "--before", "1h", "--yes")[1]
    assert logged() == []
    write(1)
    assert run("audit", "verify")[1].startswith("Records 5 to 7 verify")


def test_a_dry_run_counts_what_a_prune_deletes_and_changes_nothing(write, run, query):
    write(1, days_ago=100)
    write(2, days_ago=50)
    write(1)
    run("audit", "prune", "--before", "90d")
    events = query("SELECT * FROM audit_events ORDER BY sequence")
    assert "Would delete 4 records" in run("audit", "prune", "--before", "1h", "--dry-run")[1]
    assert query("SELECT * FROM audit_events ORDER BY sequence") == events
    assert "Deleted 4 records" in run("audit", "prune", "--before", "1h", "--yes")[1]


def test_an_event_dated_in_the_future_goes_with_the_old_ones_after_it(write, run, logged):
    for days_ago in (100, -3650, 100, 0):
        write(1, days_ago)
    assert "Deleted 6 records" in run("audit", "prune", "--before", "90d")[1]
    assert len(logged()) == 1
    assert run("audit", "verify")[0] == 0


@pytest.mark.parametrize(
    ("ages", "note"),
    [
        ((100, -3650, 0), "Record 3 is dated in the future"),
        ((100, 5, 9000), "2 older records stay, because record 3 has to: it is dated after the cut-off"),
    ],
)
def test_a_wrong_clock_deletes_nothing_young_and_what_stays_is_named(write, run, ages, note):
    for days_ago in ages:
        write(1, days_ago)
    out = run("audit", "prune", "--before", "90d")[1]
    assert "Deleted 2 records" in out
    assert note in out


def test_a_prune_keeps_a_waiting_call_and_frees_no_approval(store, make_guard, run, logged):
    guard = make_guard(approver=QueueApprover())
    permit = guard.authorize("bash", PUSH, resume_key="k")
    permit.answer(Approval(approved=True), via="host")
    with permit:
        guard.authorize("bash", PUSH, call_id="c1").open()
    out = run("audit", "prune", "--before", (datetime.now(UTC) + timedelta(hours=1)).isoformat(), "--yes")[1]
    assert "its call may still run" in out
    assert [record["status"] for record in logged()] == ["waiting"]
    assert run("audit", "verify")[0] == 0
    with pytest.raises(Blocked, match="used by an earlier attempt"):
        guard.authorize("bash", PUSH, resume_key="k").open()
