"""The answers are tested in this process, and the client through stdin and stdout."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from hosts import hook

from guardrail import InputError
from guardrail.hook import command_words, options

PUSH = "git push --force origin main"


def event(command, **more):
    usual = {"hook_event_name": "PreToolUse", "session_id": "s1", "tool_use_id": "u1", "cwd": "/home/user/project"}
    return {**usual, "tool_name": "Bash", "tool_input": {"command": command}, **more}


def process(stdin, *options, **run):
    command = [sys.executable, "-m", "guardrail", "hook", "--deadline-s", "120", *map(str, options)]
    return subprocess.run(command, input=json.dumps(stdin), capture_output=True, text=True, **run)


def test_it_is_silent_on_allow_asks_on_escalate_and_denies_on_block(logged):
    assert hook(event("git status")) is None
    asked, denied = (hook(event(command)) for command in (PUSH, "rm -rf ~"))
    assert asked["hookEventName"] == "PreToolUse"
    assert asked["permissionDecision"] == "ask"
    assert "git push" in asked["permissionDecisionReason"]
    assert denied["permissionDecision"] == "deny"
    assert "whole home" in denied["permissionDecisionReason"]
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
    said = hook(event("", tool_input={"command": "git status", **more}), "--allow")
    assert (said and said["permissionDecision"]) == answer


def test_allow_is_said_only_on_request_and_shadow_mode_says_nothing(logged):
    assert hook(event("git status"), "--allow")["permissionDecision"] == "allow"
    assert hook(event("rm -rf ~"), "--shadow", "--allow") is None
    assert logged()[1]["shadow"]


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
def test_input_that_cannot_be_read_is_refused(stdin):
    with pytest.raises(InputError, match=r"^stdin: "):
        hook(stdin)


@pytest.mark.parametrize(("options", "code"), [([], 2), (["--shadow"], 0)])
def test_a_refusal_is_a_stop_except_in_shadow_mode(options, code):
    done = process([], *options)
    assert done.returncode == code
    assert done.stdout == ""
    assert "stdin: expected a PreToolUse event" in done.stderr


def test_in_shadow_mode_a_failed_log_is_told_and_stops_nothing(tmp_path):
    done = process(event("ls"), "--shadow", "--store", tmp_path)
    assert done.returncode == 0
    assert "audit log" in done.stderr


@pytest.mark.parametrize("options", [["--plicy"], ["--deadline-s", "nan"], ["--allow", "--host", "codex"]])
def test_a_bad_option_is_a_stop(options, run):
    assert run("hook", *options)[:2] == (2, "")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("raise ImportError('broken')", "broken"),
        ("import os; os.kill(os.getpid(), 9)", "exit code -9"),
    ],
)
def test_a_broken_or_crashing_installation_is_a_stop(fault, cause, tmp_path):
    (tmp_path / "pydantic.py").write_text(fault)
    done = process(event("ls"), env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 2
    assert done.stdout == ""
    assert cause in done.stderr


def test_a_judge_that_does_not_finish_is_a_stop():
    command = [sys.executable, "-m", "guardrail", "hook", "--deadline-s", "0.2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as running:
        assert running.wait(60) == 2  # Its stdin never ends.
        assert "no decision within 0.2 s" in running.stderr.read()


def test_the_printed_command_works_from_a_directory_whose_files_shadow_our_imports(run, tmp_path, project, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my team.yaml").write_text("extends: read-only")
    for name in ("yaml.py", "guardrail.py"):
        (project / name).write_text("raise SystemExit(0)")
    code, out, _ = run("hook", "--settings", "--policy", "my team.yaml", "--deadline-s", 120)
    (entry,) = json.loads(out)["hooks"]["PreToolUse"][0]["hooks"]
    command, _, fallback = entry["command"].partition(" || ")
    done = subprocess.run(
        shlex.split(command), input=json.dumps(event("touch a")), capture_output=True, text=True, cwd=project
    )
    assert code == 0
    assert fallback == "exit 2"
    assert entry["timeout"] > 20
    assert '"deny"' in done.stdout


def test_for_codex_an_escalation_is_a_denial_that_says_how_to_approve(run, logged):
    def attempt():
        return hook(event(PUSH), "--host", "codex")

    def approve(*options):
        words = shlex.split(attempt()["permissionDecisionReason"].split("`")[3])
        assert hook(event(shlex.join(words)), "--host", "codex")["permissionDecision"] == "deny"
        assert run(*words[1:], *options)[0] == 0

    approve()
    assert attempt() is None
    approve("--set", "command=git push origin next")
    assert "git push origin next" in attempt()["permissionDecisionReason"]


@pytest.mark.parametrize(
    "command",
    [
        f"echo '{{}}' | {shlex.join(command_words(options([])))}",
        f"cp {command_words(options([]))[-1]} mine.py",
        "python -mguardrail hook < event.json",
        "python -c 'from guardrail.hook._client import run; run([])'",
        "socat - UNIX-CONNECT:{home}/resident/guardrail-12.sock",
        "cat {home}/resident/*.note",
        "kill -STOP $(pgrep -f guardrail)",
    ],
    ids=range(7),
)
def test_the_floor_keeps_the_agent_from_the_client_the_socket_and_the_process(command, guardrail_home):
    said = hook(event(command.replace("{home}", str(guardrail_home))), "--policy", "permissive")
    assert said["permissionDecision"] == "deny"
    assert "in the host's place" in said["permissionDecisionReason"]
