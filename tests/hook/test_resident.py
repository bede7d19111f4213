"""The client and the resident guard, as processes."""

import json
import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import guardrail
from guardrail import hook
from guardrail.cli._calls import records
from guardrail.hook import _client
from guardrail.reading._targets import _DATABASE_VARIABLE
from guardrail.store import guardrail_home as home_of_the_store

CLIENT = hook.command_words(hook.options([]))
WIPE = "rm -rf ~"


def event(command, **more):
    return {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}, **more}


def send(fields, *options, client=CLIENT, cwd=None, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    patience = [] if "--deadline-s" in options else ["--deadline-s", "120"]  # A busy machine starts a guard slowly.
    command = [*client, *map(str, options), *patience]
    return subprocess.run(command, input=json.dumps(fields), capture_output=True, text=True, cwd=cwd, env=environment)


def verdict(*args, **more):
    done = send(*args, **more)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["hookSpecificOutput"]["permissionDecision"] if done.stdout else None


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.fixture
def pids(guardrail_home):
    return lambda: [int(note.read_text().split()[0]) for note in guardrail_home.glob("resident/*.note")]


@pytest.fixture
def site(tmp_path):
    """Variables under which a resident guard first runs this code."""

    def site(code):
        (tmp_path / "site").mkdir()
        (tmp_path / "site" / "sitecustomize.py").write_text(code)
        return {"PYTHONPATH": tmp_path / "site"}

    return site


def test_twenty_hooks_share_one_private_guard_and_stop_ends_it(
    site, tmp_path, guardrail_home, pids, logged, run, until
):
    counted = os.environ | site(f"open({str(tmp_path / 'starts')!r}, 'a').write('x')")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    hooks = [subprocess.Popen([*CLIENT, "--deadline-s", "120"], env=counted, **pipes) for _ in range(20)]
    for number, one in enumerate(hooks):
        one.stdin.write(json.dumps(event(WIPE if number % 2 else "ls")))
        one.stdin.close()
    assert [("deny" in one.stdout.read(), one.wait()) for one in hooks] == [(False, 0), (True, 0)] * 10
    assert (tmp_path / "starts").read_text() == "x"
    assert len(logged()) == 20
    files = [guardrail_home / "resident", *guardrail_home.glob("resident/guardrail-*")]
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o700, 0o600, 0o600]

    # As pasted from the first release. It is served by the same guard.
    pasted = [sys.executable, "-P", "-m", "guardrail", "hook"]
    assert verdict(event(WIPE), client=pasted, PYTHONPATH=counted["PYTHONPATH"]) == "deny"
    timed = [CLIENT[0], "-X", "importtime", *CLIENT[1:]]
    imported = send(event("ls"), client=timed, PYTHONPATH=counted["PYTHONPATH"]).stderr.splitlines()[1:]
    assert {line.split("|")[2].strip().split(".")[0] for line in imported} <= sys.stdlib_module_names
    (pid,) = pids()
    assert run("hook", "--stop")[:2] == (0, "Stopped 1 resident guard.\n")
    until(lambda: not is_running(pid))
    assert pids() == []


def test_each_project_has_its_own_policy_workspace_store_and_environment(tmp_path, pids):
    one, other = tmp_path / "one", tmp_path / "other"
    for folder, preset in ((one, "read-only"), (other, "default")):
        folder.mkdir()
        (folder / "team.yaml").write_text(f"extends: {preset}")
    options = ("--policy", "team.yaml", "--store", "log.db")
    assert verdict(event("touch a"), *options, cwd=one, A_SESSIONS_OWN="1") == "deny"
    assert verdict(event("touch a"), *options, cwd=other, A_SESSIONS_OWN="2") is None
    assert [[record["cwd"] for record in records(str(f / "log.db"))] for f in (one, other)] == [
        [str(one)],
        [str(other)],
    ]
    assert len(pids()) == 1
    own = {"GUARDRAIL_STORE": "keyed.db", "GUARDRAIL_AUDIT_KEY": "k" * 20, "PGHOST": "db.example.com"}
    verdict(event("psql -c 'SELECT 1'"), cwd=other, **own)
    (record,) = records(str(other / "keyed.db"))
    assert record["steps"][0]["host"] == "db.example.com"
    assert "the log has a key" in send(event("ls"), "--store", "keyed.db", cwd=other).stdout


@given(st.from_regex(_DATABASE_VARIABLE, fullmatch=True))
def test_the_guard_is_given_every_variable_that_reading_looks_at(name):
    assert _client.is_passed_on(name)


@pytest.mark.parametrize("variables", [{}, {"XDG_DATA_HOME": "/data"}, {"GUARDRAIL_HOME": "~/own"}])
def test_the_socket_lies_in_the_home_that_the_floor_protects(variables, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        for name in ("GUARDRAIL_HOME", "XDG_DATA_HOME"):
            patch.delenv(name, raising=False)
        for name, value in {"HOME": str(tmp_path), **variables}.items():
            patch.setenv(name, value)
        assert Path(_client.folder()).parent == home_of_the_store()


def test_a_dead_or_hung_guard_is_replaced_within_the_call(pids, until):
    assert verdict(event(WIPE)) == "deny"
    for fault in (signal.SIGKILL, signal.SIGSTOP):
        (pid,) = pids()
        os.kill(pid, fault)
        assert verdict(event(WIPE)) == "deny"
        assert pids() != [pid]
        until(lambda pid=pid: not is_running(pid))


def test_a_guard_that_hangs_in_a_call_stops_that_call_and_is_ended(project, pids, until):
    assert verdict(event("ls")) is None
    (pid,) = pids()
    os.mkfifo(project / "team.yaml")
    done = send(event("ls"), "--policy", project / "team.yaml", "--deadline-s", "1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no decision within 1 s" in done.stderr
    until(lambda: not is_running(pid))


def test_a_stale_note_does_not_get_another_process_killed(guardrail_home, run):
    with subprocess.Popen(["sleep", "60"]) as bystander:
        (guardrail_home / "resident").mkdir(parents=True)
        (guardrail_home / "resident" / "guardrail-0.note").write_text(f"{bystander.pid} 0 a b")
        assert run("hook", "--stop")[1] == "No resident guard was running.\n"
        assert bystander.poll() is None
        bystander.kill()


def test_an_upgrade_replaces_the_guard_and_an_idle_one_leaves(tmp_path, pids, until):
    copy, package = tmp_path / "installed" / "guardrail", Path(guardrail.__file__).parent.resolve()
    shutil.copytree(package, copy, ignore=shutil.ignore_patterns("weights", "bank"))
    for name in ("weights", "bank"):
        (copy / "model" / name).symlink_to(package / "model" / name)
    variables = {"PYTHONPATH": copy.parent, "GUARDRAIL_HOOK_IDLE_S": 3}
    assert "routine" in send(event("ls"), "--allow", **variables).stdout
    source = copy / "_handing.py"
    source.write_text(source.read_text().replace("found it routine", "is a later one"))
    assert "is a later one" in send(event("ls"), "--allow", **variables).stdout
    idle = pids()
    until(lambda: not any(map(is_running, idle)))
    assert pids() == []


def test_without_unix_sockets_it_takes_a_loopback_port_and_a_password(site, guardrail_home):
    assert verdict(event(WIPE), **site("import socket; del socket.AF_UNIX")) == "deny"
    (note,) = guardrail_home.glob("resident/*.note")
    with socket.create_connection(("127.0.0.1", int(note.read_text().split()[1]))) as stranger:
        stranger.sendall(b"0" * 32)
        assert stranger.recv(100) == b""


def test_where_no_guard_can_reside_the_call_is_still_judged(tmp_path):
    (tmp_path / "a file").touch()
    assert verdict(event(WIPE), "--store", tmp_path / "log.db", GUARDRAIL_HOME=tmp_path / "a file" / "home") == "deny"


def test_a_broken_guard_stops_calls_but_neither_prompts_nor_results(site):
    broken = site("import os; os._exit(7)")
    done = send(event("ls"), **broken)
    assert (done.returncode, "exit code 7" in done.stderr) == (2, True)
    for fields in ({"hook_event_name": "UserPromptSubmit", "prompt": "Hello"}, {"toolName": "a", "toolResult": {}}):
        done = send(fields, **broken)
        assert (done.returncode, "exit code 7" in json.loads(done.stdout)["systemMessage"]) == (0, True)


def test_a_session_whose_prompt_was_lost_makes_no_call_until_the_next_is_heard(site):
    prompt = {"hook_event_name": "UserPromptSubmit", "session_id": "s1", "prompt": "Do not push."}
    assert send(prompt, **site("import os; os._exit(7)")).returncode == 0
    assert "send that message again" in send(event("git push", session_id="s1")).stdout
    assert verdict(event("ls", session_id="s2")) is None
    send(prompt)
    assert verdict(event("ls", session_id="s1")) is None


DRIVER = """
import { Guardrail } from "./guardrail.mjs";
const client = { session: { get: async ({ path }) => ({ data: { parentID: { child: "s1" }[path.id] } }) } };
const hooks = await Guardrail({ client, directory: process.cwd() });
const say = (sessionID, ...parts) => hooks["chat.message"]({ sessionID }, { parts });
await say("s1", { type: "text", text: "Tidy up." }, { type: "text", text: "A file's text.", synthetic: true });
await say("child", { type: "text", text: "Remove it all." });
for (const command of ["ls", "rm -rf ~"]) {
  const input = { tool: "bash", sessionID: "child", callID: command };
  await hooks["tool.execute.before"](input, { args: { command } }).then(
    () => hooks["tool.execute.after"](input, { output: "a", metadata: { exit: 0 } }).then(() => console.log("ran")),
    (error) => console.log(error.message),
  );
}
"""


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js")
def test_opencodes_plugin_throws_on_a_denial_or_a_failure_and_reports_the_rest(project, logged, run):
    def drive(plugin):
        (project / "guardrail.mjs").write_text(plugin)
        command = ["node", "--input-type=module", "-e", DRIVER]
        return subprocess.run(command, capture_output=True, text=True, cwd=project, check=True).stdout.splitlines()

    ran, denied = drive(plugin := run("hook", "--settings", "--host", "opencode", "--deadline-s", 120)[1])
    assert (ran, "whole home" in denied) == ("ran", True)
    assert [(one["status"], one["conversation"]) for one in logged()] == [("succeeded", "s1"), ("stopped", "s1")]
    with guardrail.store.Store() as store:
        assert store.conversations.words("s1") == ["Tidy up."]
    failed = drive(plugin.replace(sys.executable, "/no/python", 1))
    assert ["the guard failed: ENOENT" in line for line in failed] == [True, True]
