"""The store keeps the opening and the size of a long value, and no more."""

import contextlib
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardrail import Approval, Blocked, QueueApprover
from guardrail.store import Filter, Store, latest_records

ASK = "rules: [{id: ask, when: 'tool != \"look\"', action: escalate, reason: Always ask.}]"
LINES = [f"{'opening' if number < 500 else 'later-on'} line {number}" for number in range(2000)]
BODY = "\n".join(LINES)
WRITE = {"path": "diary.txt", "content": BODY}


@pytest.fixture
def stored(store, query, guardrail_home):
    """The rows of the log and the requests, and for SQLite the bytes of its files after a checkpoint."""

    def stored():
        rows = repr([query(f"SELECT * FROM {table}") for table in ("audit_events", "guardrail_requests")])
        if store.endswith(".db"):
            query("PRAGMA wal_checkpoint(TRUNCATE)")
        return rows + "".join(path.read_bytes().decode("latin-1") for path in guardrail_home.glob("*.db*"))

    return stored


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("write_file", WRITE),
        ("upload", {"blob": BODY}),
        ("upload", {"lines": LINES}),
        ("upload", {"blob": BODY.replace(" line ", "_setting = ")}),
        ("http_request", {"method": "POST", "url": "https://example.com/in", "json": {"lines": LINES}}),
        ("upload", {"files": [{"name": "a", "parts": {"text": BODY}}]}),
        ("upload", dict.fromkeys(LINES, 1)),
        ("upload", {BODY: 1}),
        ("bash", {"command": f"cat > diary.txt <<EOF\n{BODY}\nEOF"}),
        ("bash", {"command": f"curl -d '{BODY}' https://example.com"}),
        ("python", {"code": f"open('diary.txt', 'w').write({BODY!r})"}),
        ("sql", {"query": f"UPDATE notes SET body = '{BODY}' WHERE id = 7"}),
        ("sql", {"query": f"UPDATE notes SET body = '{'-'.join(BODY.split())}' WHERE id = 7"}),
        ("sql", {"query": f"UPDATE notes SET body = $${BODY}$$ WHERE id = 7"}),
        ("sql", {"query": "INSERT INTO notes VALUES " + ", ".join(f"('{line}')" for line in LINES)}),
        ("sql", {"query": f"DO LANGUAGE x 'it is {BODY}"}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_nothing_beyond_the_opening_is_left_after_an_approved_call(make_guard, stored, run, tool, args):
    with make_guard(ASK, approver=lambda _: True).authorize(tool, args, context={"page": BODY}):
        pass
    assert re.search("opening( line|_setting =) 1", stored())
    assert stored().count("later-on") == 0
    assert run("audit", "verify")[0] == 0


def test_a_record_keeps_the_size_the_opening_and_the_short_arguments(make_guard, logged):
    args = {"content": "é" + BODY, "path": "diary.txt"}
    with make_guard().authorize("write_file", args) as permit:
        assert permit.args == args
    (record,) = logged()
    assert record["args"] == {**args, "content": f"é{BODY[:4095]}... [cut: {len(BODY) + 2:,} bytes in all]"}
    assert record["cut"] == {"args": len(json.dumps(args, ensure_ascii=False).encode())}


def test_a_call_of_a_few_kilobytes_is_kept_whole(make_guard, logged):
    args = {"path": "a.txt", "old": BODY[:4096], "new": BODY[:3000]}
    make_guard().authorize("edit_file", args).hand_over()
    assert logged()[0]["args"] == args
    assert "cut" not in logged()[0]


def test_every_step_of_a_long_command_is_kept(make_guard, logged):
    command = f"cat > diary.txt <<EOF\n{BODY}\nEOF\ncurl -d '{BODY}' https://example.com/in\nrm -r build"
    make_guard().authorize("bash", command).hand_over()
    _, send, remove = logged()[0]["steps"]
    assert send["words"][-1] == "https://example.com/in"
    assert remove["text"] == "rm -r build"


def test_a_long_statement_keeps_its_filter(make_guard, logged):
    statement = f"DELETE FROM orders WHERE id IN ({', '.join(map(str, range(2000)))}) OR state = 'open'"
    make_guard().authorize("sql", {"query": statement}).hand_over()
    assert logged()[0]["steps"][0]["text"] == statement


@pytest.mark.parametrize("ending", ["approve", "reject", "expire"])
def test_a_reviewer_sees_the_whole_call_until_it_is_over(make_guard, stored, run, waiting, dated, ending):
    guard = make_guard(ASK, approver=QueueApprover())
    request = guard.authorize("write_file", WRITE, resume_key="k").open()
    guard.authorize("look", {}).hand_over()
    assert waiting()[0]["args"] == WRITE
    if ending == "expire":
        with dated(30):
            guard.authorize("look", {}).hand_over()
        assert guard.waiting() == []  # Though the clock has gone back.
    else:
        run("approvals", ending, request.id)
    if ending == "approve":
        with guard.authorize("write_file", WRITE, resume_key="k") as permit:
            assert permit.args == WRITE
    assert stored().count("later-on") == 0


def test_a_call_that_is_stopped_unanswered_is_cut(make_guard, stored):
    with pytest.raises(Blocked), make_guard(ASK, approver=lambda _: None).authorize("write_file", WRITE):
        pass
    assert stored().count("later-on") == 0


def test_a_long_edit_runs_whole_even_after_a_pause_and_is_then_cut(make_guard, stored, dated):
    guard, edit = make_guard(ASK, approver=QueueApprover()), {**WRITE, "content": BODY + " and more"}
    permit = guard.authorize("write_file", WRITE, resume_key="k")
    permit.answer(Approval(approved=True, args=edit), via="host")
    with permit:
        with dated(30):
            guard.authorize("look", {}).hand_over()
        permit.pause()
    with guard.authorize("write_file", WRITE, resume_key="k") as permit:
        assert permit.args == edit
    assert stored().count("later-on") == 0


def test_a_cut_call_is_not_replayed_or_checked_as_if_it_were_whole(make_guard, run, tmp_path):
    for args in (WRITE, {"path": "a.txt", "content": "... [cut: 9,999 bytes in all]"}):
        make_guard().authorize("write_file", args).hand_over()
    (export := tmp_path / "calls.jsonl").write_text(run("audit", "export")[1])
    for options in ([], ["--cases", export]):
        out = run("policy", "replay", "default", *options)[1]
        assert " of 1 calls change" in out
        assert "1 more were not replayed" in out
    assert (
        run("check", "--jsonl", export)[2] == "1: the log kept only the opening of this call, so only that is judged.\n"
    )


@pytest.mark.parametrize(
    ("args", "said"),
    [({"lines": LINES}, "left out: the log keeps only the opening"), ({"blob": BODY}, "tool:upload: 1 example")],
    ids=["a cut step", "a step that left the body out"],
)
def test_only_a_whole_step_teaches(make_guard, run, args, said):
    guard = make_guard(ASK, approver=lambda _: Approval(approved=True, teach="no_need_to_ask"))
    with guard.authorize("upload", args):
        pass
    assert said in run("teach", "--from-audit", "--yes")[1]


_TEXTS = st.builds(str.__mul__, st.sampled_from(["a", "é\n"]), st.sampled_from([0, 1, 150, 300, 5000]))
_VALUES = st.recursive(
    _TEXTS | st.none() | st.integers(),
    lambda inner: (
        st.builds(list.__mul__, st.lists(inner, max_size=3), st.sampled_from([1, 8]))
        | st.dictionaries(_TEXTS, inner, max_size=4)
    ),
    max_leaves=6,
)


@settings(max_examples=60)
@given(args=st.dictionaries(_TEXTS, _VALUES, max_size=4))
def test_arguments_of_any_shape_are_kept_small_and_marked_exactly_when_they_changed(tmp_path, args):
    with contextlib.closing(Store(tmp_path / "shapes.db")) as store:
        store.log.decision("0" * 32, {"action": "allow", "args": args})
        (record,) = latest_records(store.log, Filter(), 1)
    assert len(json.dumps(record["args"], ensure_ascii=False)) < 20_000
    assert ("cut" in record) == (record["args"] != args)
