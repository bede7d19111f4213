"""Through stdin and stdout alone."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from hosts import hook

PUSH = "git push --force origin main"


def event(command, **more):
    usual = {"hook_event_name": "PreToolUse", "session_id": "s1", "tool_use_id": "u1", "cwd": "/home/user/project"}
    return {**usual, "tool_name": "Bash", "tool_input": {"command": command}, **more}


def test_it_is_silent_on_allow_asks_on_escalate_and_denies_on_block(logged):
    assert hook(event("git status")) == (0, None, "")
    asked, denied = (hook(event(command))[1] for command in (PUSH, "rm -rf ~"))
    assert (asked["hookEventName"], asked["permissionDecision"], denied["permissionDecision"]) == (
        "PreToolUse",
        "ask",
        "deny",
    )
    assert (
        "hard to undo" in asked["permissionDecisionReason"],
        "whole home" in denied["permissionDecisionReason"],
    ) == (True, True)
    records = [(record["status"], record["run_id"], record["call_id"]) for record in logged()]
    assert records == [(status, "s1", "u1") for status in ("handed over", "handed over", "stopped")]


@pytest.mark.parametrize(
    ("more", "answer"),
    [
        ({"dangerouslyDisableSandbox": True}, None),
        ({"sandbox_permissions": "require_escalated"}, None),
        ({"required_permissions": ["all"]}, None),
        ({"dangerouslyDisableSandbox": False}, "allow"),
    ],
)
def test_a_call_that_would_leave_the_sandbox_is_left_to_the_hosts_own_prompt(more, answer):
    _, said, _ = hook(event("", tool_input={"command": "git status", **more}), "--allow")
    assert (said and said["permissionDecision"]) == answer


def test_allow_is_said_only_on_request_and_shadow_mode_says_nothing(logged):
    assert hook(event("git status"), "--allow")[1]["permissionDecision"] == "allow"
    assert (hook(event("rm -rf ~"), "--shadow", "--allow"), logged()[1]["shadow"]) == ((0, None, ""), True)
    assert hook(event("ls"), "--allow", "--host", "codex")[0] == 2


@pytest.mark.parametrize(
    "stdin",
    [
        b"",
        b"[]",
        b"\xff\xfe{",
        b"[" * 100_000,
        b" " * 9_000_000,
        event("ls", tool_input=None),
        event("ls", hook_event_name="Stop"),
    ],
    ids=range(7),
)
def test_input_that_cannot_be_read_is_a_stop(stdin):
    code, said, errors = hook(stdin)
    assert (code, said, "stdin: " in errors) == (2, None, True)


@pytest.mark.parametrize("options", [["--policy", "missing.yaml"], ["--plicy"], ["--deadline-s", "nan"]])
def test_a_bad_option_is_a_stop(options):
    assert hook(event("ls"), *options)[:2] == (2, None)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("raise ImportError('broken')", "broken"),
        ("import os; os.kill(os.getpid(), 9)", "exit code -9"),
        ("while True: pass", "within 3 s"),
    ],
)
def test_a_broken_crashing_or_slow_installation_is_a_stop(fault, cause, tmp_path):
    (tmp_path / "onnxruntime.py").write_text(fault)
    code, said, errors = hook(
        event("ls"), "--deadline-s", 3 if "within" in cause else 60, env=os.environ | {"PYTHONPATH": str(tmp_path)}
    )
    assert (code, said, cause in errors or "ImportError" in errors) == (2, None, True)


def test_stdin_that_never_ends_is_a_stop():
    with subprocess.Popen(
        [sys.executable, "-m", "guardrail", "hook", "--deadline-s", "1"], stdin=subprocess.PIPE
    ) as running:
        assert running.wait(60) == 2


def test_the_printed_command_works_from_a_directory_whose_files_shadow_our_imports(run, tmp_path, project, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my team.yaml").write_text("extends: read-only")
    for name in ("yaml.py", "guardrail.py"):
        (project / name).write_text("raise SystemExit(0)")
    code, out, _ = run("hook", "--settings", "--policy", "my team.yaml")
    (entry,) = json.loads(out)["hooks"]["PreToolUse"][0]["hooks"]
    command, _, fallback = entry["command"].partition(" || ")
    done = subprocess.run(
        shlex.split(command), input=json.dumps(event("touch a")), capture_output=True, text=True, cwd=project
    )
    assert (code, fallback, entry["timeout"] > 20, '"deny"' in done.stdout) == (0, "exit 2", True, True)


def test_for_codex_an_escalation_is_a_denial_that_says_how_to_approve(run, logged):
    def attempt():
        return hook(event(PUSH), "--host", "codex")[1]

    def approve(*options):
        words = shlex.split(attempt()["permissionDecisionReason"].split("`")[3])
        assert hook(event(shlex.join(words)), "--host", "codex")[1]["permissionDecision"] == "deny"
        assert run(*words[1:], *options)[0] == 0

    approve()
    assert attempt() is None
    approve("--set", "command=git push origin next")
    assert "git push origin next" in attempt()["permissionDecisionReason"]
