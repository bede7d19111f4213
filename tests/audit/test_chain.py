import contextlib
import csv
import io
import json
import time
from datetime import UTC, datetime

import pytest

from guardrail import Approval, Blocked, Guard, GuardrailError, QueueApprover

KEY = "a key of some length"
PUSH = {"command": "git push --force"}


@pytest.fixture
def write(store, make_guard):
    """Each call is two records."""

    def write(count=3, **options):
        guard = make_guard(**options)
        for number in range(count):
            with guard.authorize("bash", {"command": f"cat {number}.txt"}):
                pass

    return write


SWAP = [f"UPDATE audit_events SET sequence = {new} WHERE sequence = {old}" for old, new in ((3, 99), (5, 3), (99, 5))]


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        (["UPDATE audit_events SET body = replace(body, '1.txt', '7.txt')"], "record 3 was changed"),
        *(
            ([f"UPDATE audit_events SET {c} = 'x' WHERE sequence = 3"], "record 3 was changed")
            for c in ("time", "call", "event", "tool", "state", "run_id", "hash")
        ),
        (["UPDATE audit_events SET hash = NULL WHERE sequence = 3"], "record 3 was changed"),
        (["DELETE FROM audit_events WHERE sequence IN (3, 4)"], "record 3 was dropped"),
        (["DELETE FROM audit_events WHERE sequence = 1"], "record 1 was dropped"),
        (SWAP, "record 3 was reordered"),
    ],
)
def test_verify_names_the_first_record_that_is_wrong(write, run, query, tampering, finding):
    write()
    assert run("audit", "verify")[:1] == (0,)
    query(*tampering)
    code, out, _ = run("audit", "verify")
    assert (code, finding in out) == (1, True), out


def test_a_lost_end_or_a_rewritten_chain_shows_only_against_a_saved_head(write, run, query):
    write()
    head = run("audit", "head")[1].strip()
    write(1)
    assert run("audit", "verify", "--head", head)[0] == 0
    query("DELETE FROM audit_events WHERE sequence > 4")
    code, out, _ = run("audit", "verify")
    assert (code, "cannot be detected" in out, "With no key" in out) == (0, True, True)
    assert "record 5 was dropped" in run("audit", "verify", "--head", head)[1]
    write(2)
    assert "record 6 is not the saved head" in run("audit", "verify", "--head", head)[1]


def test_with_a_key_a_rewritten_chain_shows(write, run, query, monkeypatch):
    write(audit_key=KEY)
    assert "Set GUARDRAIL_AUDIT_KEY" in run("audit", "verify")[2]
    with pytest.raises(Blocked, match="the log has a key"):
        write()
    monkeypatch.setenv("GUARDRAIL_AUDIT_KEY", KEY)
    assert run("audit", "verify")[0] == 0
    # The next honest writer must not vouch for what it finds.
    query("UPDATE audit_events SET hash = NULL, body = replace(body, '1.txt', '7.txt') WHERE sequence > 2")
    write(1)
    assert "record 3 was written without the key" in run("audit", "verify")[1]


def test_a_key_can_come_later_and_be_retired(write, run, monkeypatch):
    write(1)
    write(1, audit_key=KEY.replace(" ", "-"))
    monkeypatch.setenv("GUARDRAIL_AUDIT_KEY", "the-next-key-of-some-length")
    write(1)
    assert "record 3 was changed, or written with another key" in run("audit", "verify", "--keyed-from", 3)[1]
    monkeypatch.setenv("GUARDRAIL_AUDIT_OLD_KEYS", KEY.replace(" ", "-"))
    assert [run("audit", "verify", "--keyed-from", number)[0] for number in (2, 3)] == [1, 0]


def test_an_empty_key_is_not_taken_for_none(monkeypatch):
    monkeypatch.setenv("GUARDRAIL_AUDIT_KEY", "")
    with pytest.raises(GuardrailError, match="audit_key"):
        Guard()


def now():
    time.sleep(0.003)
    moment = datetime.now(UTC).isoformat()
    time.sleep(0.003)
    return moment


def test_after_a_prune_the_rest_verifies_and_tampering_still_shows(write, run, query, logged, monkeypatch):
    monkeypatch.setattr("guardrail.store._verify._PRUNED_AT_ONCE", 4)
    write()
    cut = now()
    write(2)
    assert "Deleted 6 records" in run("audit", "prune", "--before", cut)[1]
    assert "Deleted 0 records" in run("audit", "prune", "--before", "30d")[1]
    assert (len(logged()), run("audit", "verify")[1].startswith("Records 7 to 12 verify")) == (2, True)
    query("DELETE FROM audit_events WHERE sequence = 7")
    assert "record 7 was dropped" in run("audit", "verify")[1]
    assert "not pruned" in run("audit", "prune", "--before", now())[2]


def test_a_prune_keeps_a_waiting_call_and_frees_no_approval(store, make_guard, run, logged):
    guard = make_guard(approver=QueueApprover())
    permit = guard.authorize("bash", PUSH, resume_key="k")
    permit.answer(Approval(approved=True), via="host")
    with permit:
        guard.authorize("bash", PUSH).open()
    run("audit", "prune", "--before", now())
    assert ([record["status"] for record in logged()], run("audit", "verify")[0]) == (["waiting"], 0)
    with pytest.raises(Blocked, match="used by an earlier attempt"):
        guard.authorize("bash", PUSH, resume_key="k").open()


@pytest.fixture
def history(store, make_guard):
    guard = make_guard(approver=lambda request: Approval(approved="push" in request.args["command"], by="Zoë"))
    calls = [("bash", "ls 100%"), ("bash", PUSH["command"]), ("sh", "git reset --hard"), ("bash", "rm -rf ~")]
    for number, (tool, command) in enumerate(calls):
        with (
            contextlib.suppress(Blocked),
            guard.authorize(tool, {"command": command}, call_id=number, run_id=number // 2),
        ):
            pass


@pytest.mark.parametrize(
    ("options", "calls"),
    [
        (("--tool", "sh"), "2"),
        (("--action", "Escalate"), "12"),
        (("--outcome", "stopped", "--tool", "bash"), "3"),
        (("--run", 0), "01"),
        (("--search", "zoë"), "12"),
        (("--search", "s 100%"), "0"),
        (("--search", "' OR 1=1 --"), ""),
        (("--since", "1h", "--until", "2999-01-01"), "0123"),
        (("--until", "2020-01-01T00:00+02:00"), ""),
    ],
)
def test_filters(history, run, options, calls):
    exported = [json.loads(line) for line in run("audit", "export", *options)[1].splitlines()]
    assert "".join(record["call_id"] for record in exported) == calls
    assert run("audit", "list", *options)[1].count("\n") == 1 + len(exported)


def test_show_and_stats(history, run, logged):
    record = logged()[1]
    assert json.loads(run("audit", "show", record["id"][:8])[1]) == record
    assert run("audit", "show", "nothing")[0] == run("audit", "list", "--since", "yesterday")[0] == 2
    found = json.loads(run("audit", "stats", "--json")[1])
    assert found["decisions"] == {"allow": 1, "escalate": 2, "block": 1}
    assert found["approvals"] == {"approved": 1, "rejected": 1}
    assert found["tools"][0] == {"tool": "bash", "allow": 1, "escalate": 1, "block": 1}
    assert "2 escalate" in run("audit", "stats")[1]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "a;=1", 'a",=1', "a\n=1"])
def test_no_csv_cell_becomes_a_formula(make_guard, run, text):
    with contextlib.suppress(Blocked), make_guard(requester=text).authorize(text, {text: text}, call_id=text):
        pass
    out = run("audit", "export", "--format", "csv")[1]
    assert len(list(csv.DictReader(io.StringIO(out)))) == 1
    cells = [cell for separator in ",;\t" for row in csv.reader(io.StringIO(out), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


def test_no_secret_reaches_the_stores_bytes_an_error_or_a_log_line(store, make_guard, query, guardrail_home, caplog):
    secret, told = "ghp_" + "S3cr3t" * 5, []
    caplog.set_level("DEBUG")

    def failing(_):
        raise OSError(f"bad {secret}")

    answers = [Approval(approved=approved, by=secret, note=secret) for approved in (True, False)]
    answers.append(Approval(approved=True, args={"command": secret}))
    for approver in (failing, *(lambda _, answer=answer: answer for answer in answers)):
        guard = make_guard(approver=approver, requester=secret)
        named = dict.fromkeys(("description", "call_id", "run_id"), secret) | {
            "cwd": f"/srv/{secret}",
            "context": {secret: secret},
        }
        for tool, args in (
            ("bash", {"command": f"git push --force https://u:{secret}@h && rm -r a/{secret}"}),
            (secret, {"password": secret, secret: [secret]}),
        ):
            try:
                with guard.authorize(tool, args, **named):
                    raise ValueError(secret)
            except Blocked as blocked:
                told += [str(blocked), repr(blocked.decision), repr(blocked.__cause__)]
            except ValueError:
                pass
    tables = ("audit_events", "guardrail_requests")
    stored = repr([query(f"SELECT * FROM {table}") for table in tables]).encode()
    stored += b"".join(path.read_bytes() for path in guardrail_home.glob("*"))
    assert (b"REDACTED" in stored, len(told) > 0) == (True, True)
    assert "s3cr3t" not in (stored.decode("latin-1") + caplog.text + "".join(told)).lower().replace(" ", "")
