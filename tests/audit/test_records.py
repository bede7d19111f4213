import contextlib
import csv
import io
import json

import pytest

from guardrail import Approval, Blocked, QueueApprover

PUSH = {"command": "git push --force"}


def table(run, *options):
    return list(csv.DictReader(io.StringIO(run("audit", "export", "--format", "csv", *options)[1])))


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
        (("--search", "100% ls"), "0"),
        (("--search", "' OR 1=1 --"), ""),
        (("--since", "1h", "--until", "2999-01-01"), "0123"),
        (("--since", "30m"), "0123"),
        (("--search", "l_ 100"), ""),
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
    assert run("audit", "show", "nothing")[0] == 2
    found = json.loads(run("audit", "stats", "--json")[1])
    assert found["decisions"] == {"allow": 1, "escalate": 2, "block": 1}
    assert found["approvals"] == {"approved": 1, "rejected": 1}
    assert found["tools"][0] == {"tool": "bash", "allow": 1, "escalate": 1, "block": 1}
    assert "2 escalate" in run("audit", "stats")[1]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "a;=1", 'a;"=1', "a;-b", 'a",=1', "a\n=1"]
)
def test_no_csv_cell_becomes_a_formula(make_guard, run, text):
    with contextlib.suppress(Blocked), make_guard(requester=text).authorize(text, {text: text}, call_id=text):
        pass
    out = run("audit", "export", "--format", "csv")[1]
    assert len(table(run)) == 1
    cells = [cell for separator in ",;\t" for row in csv.reader(io.StringIO(out), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize("text", ["a; -b", "a; =b", "cd x; ls -l", "Zoë"])
def test_text_that_starts_no_formula_is_exported_unchanged(make_guard, run, text):
    make_guard().authorize("note", {"text": text}, call_id=text).hand_over()
    (row,) = table(run)
    assert row["call_id"] == text
    assert text in row["args"]


@pytest.mark.parametrize("text", ["a;-b", "a;=1;@x", "=1", "a\x7f\u202eb\U000e0100", 'a;"-b'])
def test_the_arguments_in_a_csv_export_read_back_as_they_were(make_guard, run, text):
    make_guard().authorize("note", {"text": text}).hand_over()
    assert json.loads(table(run)[0]["args"]) == {"text": text}


def test_an_empty_csv_export_has_its_header(write, run):
    write(1)
    header = run("audit", "export", "--format", "csv")[1].splitlines()[0]
    assert run("audit", "export", "--format", "csv", "--tool", "none")[1] == header + "\n"


def test_an_export_that_fails_prints_nothing(run):
    assert run("audit", "export", "--format", "csv")[:2] == (2, "")


@pytest.mark.parametrize("when", ["yesterday", "6M", "3y", "90", "", "-5d", "9" * 30 + "d", "2026-13-01"])
def test_a_time_that_is_unclear_is_refused(write, run, when):
    write(1)
    assert run("audit", "list", f"--since={when}")[0] == 2


def test_the_outcome_is_unknown_only_for_a_call_that_started_and_did_not_end(store, make_guard, run):
    guard = make_guard(approver=QueueApprover())
    running = guard.authorize("coupon", {"expires_at": "2030-01-01"}, call_id="running")
    approved = guard.authorize("bash", PUSH, call_id="approved", resume_key="k")
    approved.answer(Approval(approved=True), via="host")
    with running, approved:
        guard.authorize("bash", PUSH, call_id="waiting").open()
        guard.authorize("bash", "ls", call_id="ended").hand_over()
        assert [row["call_id"] for row in table(run, "--outcome", "unknown")] == ["approved", "running"]
        assert running.id[:8] in run("audit", "list", "--outcome", "unknown", "--last", 1)[1]


def test_a_withdrawn_approval_is_in_the_record_and_both_exports(store, make_guard, run):
    request = make_guard(approver=QueueApprover()).authorize("bash", PUSH, call_id="c1").open()
    run("approvals", "approve", request.id, "--by", "Ann", "-m", "fine")
    assert json.loads(run("audit", "export")[1])["withdrawn"] is None
    run("approvals", "reject", request.id, "--by", "Bo")
    record, (row,) = json.loads(run("audit", "export")[1]), table(run)
    assert record["status"] == "rejected"
    assert record["approval"]["by"] == "Bo"
    assert record["withdrawn"].items() >= {"approved": True, "by": "Ann", "note": "fine"}.items()
    assert row.items() >= {"approval.by": "Bo", "withdrawn.by": "Ann", "withdrawn.note": "fine"}.items()
    assert "rejected (withdrawn)" in run("audit", "list")[1]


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
    assert b"REDACTED" in stored
    assert told
    assert "s3cr3t" not in (stored.decode("latin-1") + caplog.text + "".join(told)).lower().replace(" ", "")
