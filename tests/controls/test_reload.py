"""A running guard takes up a changed policy, and keeps the last good one when the change is broken."""

import os

import pytest

from guardrail import Approval, Blocked, _reload

pytestmark = pytest.mark.fixed_model


def rule(tool, action="block"):
    return f"rules:\n  - id: no-{tool}\n    when: tool == '{tool}'\n    action: {action}\n    reason: Not this tool.\n"


def stopped(guard):
    return "".join(tool for tool in "abc" if guard.check(tool, {}).action != "allow")


@pytest.fixture(autouse=True)
def _no_settling(monkeypatch):
    monkeypatch.setattr(_reload, "_SETTLE_S", 0)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "team.yaml").write_text(rule("a"))
    return tmp_path / "team.yaml"


def test_a_change_counts_at_the_next_call_though_size_and_time_are_the_same(make_guard, file, monkeypatch):
    monkeypatch.chdir(file.parent)
    guard, was = make_guard(policy=file.name), file.stat()
    monkeypatch.chdir("/")
    assert stopped(guard) == "a"
    file.write_text(rule("b"))
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert stopped(guard) == "b"
    assert guard.policy.revision == make_guard(policy=file).policy.revision


def test_the_files_that_it_extends_are_followed_and_guarded(make_guard, file, project):
    guard, base = make_guard(policy=file), project / "base.yaml"
    assert guard.check("bash", "touch base.yaml").action == "allow"
    file.write_text(f"extends: {base}\n{rule('c')}")
    assert (stopped(guard), "no such policy file" in guard.policy_error) == ("a", True)
    assert guard.check("bash", "touch base.yaml").action == "block"
    for tool in "ab":
        base.write_text(rule(tool))
        assert (stopped(guard), guard.policy_error) == (f"{tool}c", None)
    assert guard.check("bash", "touch base.yaml").action == "block"


def test_secret_patterns_limits_and_budgets_follow(make_guard, file, logged, refund, refunds):
    guard = make_guard(policy=file)
    protected = guard.protect(lambda note: note)
    file.write_text(refunds("secret_patterns: ['acme-[0-9]+']", "limits: {argument_bytes: 500}"))
    protected("acme-12345")
    assert logged()[0]["args"] == {"note": "REDACTED"}
    assert guard.check("a", {"text": "x" * 600}).reasons[0].code == "limit"
    assert refund(guard, 900) == "ran"
    file.write_text(refunds().replace("1000", "950").replace("24h", "7d"))
    assert refund(guard, 51) == "no_approver"


@pytest.mark.parametrize(
    "broken", [None, b"", b"rules: [", b"\xff\xfe", b"rulez: []", rule("a").encode()[:-8], b"rules:"]
)
def test_a_broken_file_leaves_the_last_good_policy_and_says_so_once(make_guard, file, caplog, broken):
    file.write_text(rule("a").replace("rules:", "rules: # Ours."))
    guard = make_guard(policy=file)
    if broken is None:
        file.unlink()
    else:
        file.write_bytes(broken.replace(b"rules:\n", b"rules: # Ours.\n"))
    assert stopped(guard) == "a"
    assert guard.policy_error.startswith(str(file))
    (told,) = (record for record in caplog.records if record.levelname == "ERROR")
    assert f"revision {guard.policy.revision}, stays in force" in told.message
    file.write_text(rule("b"))
    assert (stopped(guard), guard.policy_error) == ("b", None)


def test_a_file_is_not_taken_up_while_it_is_being_written(make_guard, file):
    guard = make_guard(policy=file)
    with file.open("w") as writing:
        if not _reload._is_open_for_writing(file):
            pytest.skip("this system does not tell")
        print("extends: default", file=writing, flush=True)
        assert (stopped(guard), "still writing" in guard.policy_error) == ("a", True)
    assert (stopped(guard), guard.policy_error) == ("", None)


def test_a_file_has_to_lie_still(make_guard, file, monkeypatch):
    guard = make_guard(policy=file)
    monkeypatch.setattr(_reload, "_SETTLE_S", 60)
    file.write_text("extends: default\n")
    monkeypatch.setattr(_reload.time, "sleep", lambda seconds: seconds > 50 and file.write_text(rule("b")))
    assert guard.check("a", {}).action == "block"
    assert (stopped(guard), guard.policy_error) == ("b", None)


@pytest.mark.parametrize(("action", "told"), [("block", "blocked by policy"), ("escalate", "new reason to ask")])
def test_an_approved_call_meets_the_new_policy(make_guard, file, action, told):
    guard = make_guard(policy=file)
    guard.authorize("bash", "git push", resume_key="k").answer(Approval(approved=True), via="test")
    file.write_text(rule("bash", action))
    with pytest.raises(Blocked, match=told):
        guard.authorize("bash", "git push", resume_key="k").start()
