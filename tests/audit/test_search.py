"""Filters and search, on both stores."""

import contextlib
import itertools
import json
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from guardrail import Action, Approval, Blocked, QueueApprover
from guardrail.store import Filter, Status, Store, _index, all_records, page_of, prune_log

POLICY = """
rules:
  - {id: ask, when: 'tool == "refund"', action: escalate, reason: Finance checks refunds.}
  - {id: never, when: 'tool == "wipe"', action: block, reason: Never.}
"""
STATUSES = {
    "waiting": "waiting",
    "approved": "approved",
    "rejected": "withdrawn refused declined",
    "expired": "late lapsed",
    "halted": "halted",
    "stopped": "lapsed refused blocked declined halted",
    "paused": "paused",
    "handed-over": "handed",
    "succeeded": "plain edited trial",
    "failed": "failed reported",
    "unknown": "running",
}
SEARCHES = {
    **dict.fromkeys(
        ("shadow", "args", "false", "null", "risk", "run_id", "reasons", "0.0", "%", "a_b", "\0", "\ud800"), ""
    ),
    **dict.fromkeys(("creme BRULEE", "brûlée cre\u0300me", "lodz strasse", '"Łódź"', "ΑΘΗΝΑ", "東京"), "plain"),
    **dict.fromkeys(("c:\\menu", "/srv/a.txt", "4250", "gold", "chat-7"), "plain"),
    "brulee disk": "",
    "full disk": "failed",
    "corrected finance zoe": "edited",  # From the edit, the decision and the answer.
    "twice": "refused",
    "expired": "late lapsed",
}


@pytest.fixture
def log(store, make_guard, clock):
    """A call of each kind, with that kind as its id."""
    guard = make_guard(POLICY, approver=QueueApprover(), approval_timeout_s=600, requester="agent:shop")

    def asked(name, *answers):
        (permit := guard.authorize("refund", {"order": name}, call_id=name)).open()
        for answer in answers:
            guard.store.requests.answer(permit.id, answer, "inbox")
        return permit

    def attempt(permit, work=lambda permit: None):
        with contextlib.suppress(Blocked), permit:
            work(permit)

    def allowed(name, by=guard):
        return by.authorize("look", {}, call_id=name)

    menu = {"dish": "Crème brûlée", "city": ["Łódź", "Straße", "Αθήνα", "東京都"], "at": "C:\\menu", "cents": 4250}
    ids = {"call_id": "plain", "conversation": "chat-7", "run_id": "r1", "context": {"tier": "gold"}}
    attempt(guard.authorize("look", menu | {"files": {"/srv/a.txt": 1}}, **ids))
    _, lapsed = asked("late"), asked("lapsed")
    clock.skip(601)
    attempt(lapsed)
    asked("waiting")
    asked("approved", Approval(approved=True, by="Ann Lee"))
    asked("withdrawn", Approval(approved=True, by="Ann"), Approval(approved=False, by="Bo"))
    attempt(asked("refused", Approval(approved=False, by="Bo", note="Paid twice.")))
    attempt(asked("edited", Approval(approved=True, by="Zoë", args={"order": "corrected"})))
    attempt(guard.authorize("wipe", {}, call_id="blocked"))
    attempt(allowed("failed"), lambda permit: permit.fail("The disk is full."))
    attempt(allowed("paused"), lambda permit: permit.pause())
    attempt(allowed("trial", make_guard(shadow=True, requester="Ann")))
    allowed("running").start()
    later = {"handed": (), "declined": ["stopped"], "reported": ["stopped", "failed"]}
    for name, outcomes in later.items():
        (permit := allowed(name)).hand_over()
        for status in outcomes:
            guard.store.log.outcome(permit.id, status, {"cause": "rejected"} if status == "stopped" else {})
    guard.halt()
    attempt(allowed("halted"))
    return guard.store.log


def found(log, **chosen):
    return " ".join(record["call_id"] for record in all_records(log, Filter(**chosen)))


def test_each_status_and_filter_finds_its_calls(log, run):
    assert {status: found(log, status=status) for status in Status} == STATUSES
    people = {name: found(log, approver=name) for name in ("ann", "BO", "zoë", "Zoe", "%")}
    assert people == {"ann": "withdrawn", "BO": "withdrawn refused", "zoë": "edited", "Zoe": "", "%": ""}
    assert found(log, requester="ann") == "trial"
    assert found(log, requester="shop") == found(log, requester="agent:shop") == found(log).replace(" trial", "")
    for options, calls in (
        (("--status", "Rejected", "--approver", "bo", "--search", "paid"), ["refused"]),
        (("--conversation", "chat-7", "--requester", "shop", "--outcome", "succeeded"), ["plain"]),
    ):
        assert [json.loads(line)["call_id"] for line in run("audit", "export", *options)[1].splitlines()] == calls
        assert run("audit", "list", *options)[1].count("\n") == 2


def test_search_reads_values_in_any_order_case_or_accent_and_finds_the_ids_that_are_printed(log, run):
    assert {text: found(log, search=text) for text in SEARCHES} == SEARCHES
    lines = dict(zip(found(log).split(), run("audit", "list")[1].splitlines()[1:], strict=False))
    for record in all_records(log, Filter()):
        assert f" {record['id'][:8]} " in lines[record["call_id"]]
        assert found(log, search=record["id"][:8].upper()) == record["call_id"]
    assert "succeeded (edited)" in lines["edited"]
    assert lines["edited"].endswith('{"order": "corrected"}')
    assert "(shadow)" in lines["trial"]
    assert run("audit", "list", "--status", "rejected", "--last", 2)[2].startswith("The latest 2 of 3 calls.")
    assert run("audit", "list", "--search", "x" * 201)[0] == 2


def test_pages_have_a_count_and_stay_where_they_are(log):
    for chosen in (Filter(), Filter(search="shop", since=datetime(2020, 1, 1, tzinfo=UTC))):
        every = [record["sequence"] for record in all_records(log, chosen)][::-1]
        pages = [page_of(log, chosen, 6, before) for before in (None, every[5], every[11])]
        assert [record["sequence"] for page in pages for record in page.records] == every
        assert [page[1:] for page in pages] == [
            (len(every), 0, None),
            (len(every), 6, None),
            (len(every), 12, every[5]),
        ]
    assert page_of(log, Filter(search="nothing"), 6) == ([], 0, 0, None)


def test_the_index_is_made_again_as_it_was_and_verify_notices_a_change_to_it(log, query, run, monkeypatch):
    whole = query(rows := "SELECT * FROM guardrail_calls ORDER BY sequence")
    assert run("audit", "verify")[0] == 0
    for change, number in (("UPDATE guardrail_calls SET words = ''", 1), ("DELETE FROM guardrail_calls", 3)):
        query(f"{change} WHERE sequence = {number}")
        code, out, _ = run("audit", "verify")
        assert code == 1
        assert f"the index of record {number} was changed" in out
    query("DELETE FROM guardrail_calls")
    monkeypatch.setattr(_index, "_BATCH", 5)
    assert found(log, search="brulee") == "plain"
    assert query(rows) == whole


def test_a_call_that_ends_while_it_is_being_indexed_gets_its_outcome(store, make_guard, query, monkeypatch):
    guard, entries = make_guard(), _index._entries
    (permit := guard.authorize("look", {}, call_id="slow")).start()
    query("DELETE FROM guardrail_calls")

    def interrupted(*given):
        guard.store.log.outcome(permit.id, "failed", {}, once=True)
        return entries(*given)

    monkeypatch.setattr(_index, "_entries", interrupted)
    assert found(guard.store.log, status=Status.FAILED) == "slow"


def test_an_auditor_who_cannot_write_still_searches_the_whole_log(write, store, query, monkeypatch):
    write(3)
    query("DELETE FROM guardrail_calls WHERE sequence < 5")
    with Store() as opened:
        refuse = "BEGIN READ ONLY" if "://" in store else "PRAGMA query_only=ON"
        monkeypatch.setattr(opened.database._engine, "lock", lambda transaction, **_: transaction.run(refuse))
        assert [page_of(opened.log, Filter(search=text), 9).total for text in ("cat", "0.txt")] == [3, 1]
    assert query("SELECT count(*) FROM guardrail_calls") == [(1,)]


def test_pruning_takes_a_calls_words_with_it(write, query):
    write(3, days_ago=9)
    write(1)
    with Store() as opened:
        prune_log(opened.log, datetime.now(UTC) - timedelta(days=1))
        assert page_of(opened.log, Filter(search="cat"), 9).total == 1
    assert query("SELECT sequence FROM guardrail_calls") == [(7,)]


def test_no_pair_of_filters_takes_more_steps_for_each_call_in_a_longer_log(tmp_path, monkeypatch):
    """SQLite counts its own steps, which no clock can disturb."""
    filters = {"tool": "bash", "action": Action.ALLOW, "status": Status.FAILED, "requester": "a", "approver": "b"}
    filters |= {"conversation": "c", "run_id": "r", "since": datetime(2020, 1, 1, tzinfo=UTC), "search": "bash"}
    body, ticks, connect = {"tool": "bash", "requester": "a", "conversation": "c", "run_id": "r"}, [], sqlite3.connect

    def counting(*given, **options):
        (connection := connect(*given, **options)).set_progress_handler(lambda: ticks.append(1), 10)
        return connection

    def steps(count):
        with Store(str(tmp_path / f"{count}.db")) as opened:
            with opened.database.writing("the log") as transaction:
                for call in (f"{number:032x}" for number in range(count)):
                    opened.log.append(transaction, call, "decision", "allow", body)
                    opened.log.append(transaction, call, "approval", "approved", {"by": "b"})
                    opened.log.append(transaction, call, "outcome", "failed", {"status": "failed"})
            for pair in itertools.combinations(filters.items(), 2):
                ticks.clear()
                assert page_of(opened.log, Filter(**dict(pair)), 5).total == count
                yield len(ticks)

    monkeypatch.setattr(sqlite3, "connect", counting)
    assert all(few < many <= 8 * few for few, many in zip(steps(50), steps(400), strict=True))
