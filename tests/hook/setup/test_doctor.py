"""`guardrail doctor`."""

import json
import shlex
import sys

import pytest

from guardrail import Guard, StoreError, hook
from guardrail.hook.setup import examine_hosts
from guardrail.store import Store, check_writable


def examine(name):
    (finding,) = examine_hosts([name], None)
    return finding


@pytest.fixture
def no_probe(monkeypatch):
    """For what is read from the settings alone, which needs no resident guard."""
    monkeypatch.setattr("guardrail.hook.setup._doctor.probe", lambda *_: "")


def edit(file, change):
    settings = json.loads(file.read_text()) if file.exists() else {}
    change(settings)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(settings))


def test_the_installed_commands_are_run_and_nothing_is_logged(run, home, project, guardrail_home, monkeypatch):
    code, out, _ = run("doctor")
    assert (code, out.count(": not found"), out.count(": ok")) == (0, 7, 3)
    monkeypatch.setenv("GEMINI_CLI_TRUST_WORKSPACE", "true")
    (home / ".vscode").mkdir(parents=True)
    (policy := project / "team.yaml").write_text("extends: default\n")
    for name in hook.HOSTS:
        run("hook", "install", "--host", name, "--policy", policy, "--deadline-s", 120)
    code, out, _ = run("doctor", "--json")
    found = {one["name"]: one for one in json.loads(out)}
    assert code == 1
    assert [name for name, one in found.items() if one["state"] not in ("guarded", "ok")] == ["codex"]
    assert ["/hooks" in problem for problem in found["codex"]["problems"]] == [True]
    assert all(str(policy) in found[name]["details"][1] for name in hook.HOSTS)
    assert not list(guardrail_home.glob("guardrail.db*"))
    assert run("doctor", "--host", "Claude")[0] == 0

    policy.write_text("disable: [reach-the-hook]\nextends: permissive\nunknown_programs: allow\n")
    assert "lets an agent remove the hook" in examine("claude").problems[0]
    policy.write_text("extends: nothing\n")
    assert "team.yaml:1" in examine("cursor").problems[0]
    run("hook", "install", "--policy", "default", "--store", project)
    assert "no file can have this path" in examine("claude").problems[0]


def test_the_releases_command_guards_and_is_told_to_be_outdated(settings_of):
    old = f"{shlex.quote(sys.executable)} -P -m guardrail hook --deadline-s 120 || exit 2"
    settings_of("claude", json.dumps({"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": old}]}]}}))
    finding = examine("claude")
    assert (finding.state, "lacks PostToolUse" in finding.warnings[0]) == ("guarded", True)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("./python -I -S {client} || exit 2", "another installation"),
        ("{python} -I -S guardrail/hook/_client.py || exit 2", "another installation"),
        ("./guardrail/guardrail hook || exit 2", "another installation"),
        ("/gone/python -I -S {client} || exit 2", "/gone/python is gone"),
        ("{python} -I -S {client}; ./python", "of your own"),
        ("{python} -I -S {client} --policy $(./python) || exit 2", "of your own"),
        ("{python} -I -S {client} --help || exit 2", "judges no call"),
        ("{python} -I -S {client} --model https://model.example || exit 2", "was not tried"),
        ("./python", "not in its settings"),
    ],
    ids=range(9),
)
def test_nothing_but_our_own_client_is_run(command, cause, project, monkeypatch):
    (project / "guardrail" / "hook").mkdir(parents=True)
    for name in ("python", "guardrail/guardrail", "guardrail/hook/_client.py"):
        (project / name).touch(0o755)
    python, *_, client = map(shlex.quote, hook.command_words(hook.options([])))
    entry = {"hooks": [{"type": "command", "command": command.format(python=python, client=client)}]}
    edit(project / ".claude" / "settings.json", lambda settings: settings.update(hooks={"PreToolUse": [entry]}))
    monkeypatch.setattr("subprocess.run", lambda *words, **_: pytest.fail(f"it ran {words}"))
    finding = examine("claude")
    assert (finding.state, cause in finding.problems[0]) == ("not guarded", True)


@pytest.mark.parametrize(
    ("name", "file", "content", "cause"),
    [
        ("claude", "project/.claude/settings.local.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("claude", "system/managed-settings.json", {"allowManagedHooksOnly": True}, "allowManagedHooksOnly"),
        ("gemini", "project/.gemini/settings.json", {"hooksConfig": {"enabled": False}}, "hooksConfig.enabled"),
        ("gemini", "system/settings.json", {"hooksConfig": {"disabled": ["guardrail"]}}, "hooksConfig.disabled"),
        ("gemini", "home/.gemini/trustedFolders.json", {"PROJECT": "DO_NOT_TRUST"}, "not trusted"),
        ("copilot", "home/.copilot/settings.json", {"disableAllHooks": True}, "disableAllHooks"),
        ("vscode", "project/.vscode/settings.json", {"chat.useHooks": False}, "chat.useHooks"),
        ("cursor", "home/.cursor/hooks.json", {"version": None}, '"version": 1'),
    ],
    ids=range(8),
)
def test_a_setting_that_switches_the_hook_off_is_named(name, file, content, cause, run, tmp_path, project, no_probe):
    edit(
        tmp_path / "home/.gemini/trustedFolders.json", lambda rules: rules.update({str(tmp_path / "a"): "TRUST_PARENT"})
    )
    run("hook", "install", "--host", name)
    assert examine(name).state == "guarded"
    content = {key.replace("PROJECT", str(project)): value for key, value in content.items()}
    edit(tmp_path / file, lambda settings: settings.update(content))
    assert [cause in problem for problem in examine(name).problems] == [True]


@pytest.mark.parametrize(
    ("group", "change", "cause"),
    [
        ({"matcher": "Bash"}, {}, "some tools only"),
        ({}, {"async": True}, "does not wait"),
        ({}, {"timeout": 5}, "time-out"),
        ({}, {"type": "prompt"}, "not in the form"),
        ({}, {"command": "guardrail hook"}, "cannot start"),
        ({}, {"command": "guardrail hook --shadow"}, "shadow mode"),
    ],
    ids=range(6),
)
def test_an_entry_that_lets_calls_by_is_named_and_install_mends_it(group, change, cause, run, settings_of, no_probe):
    settings = hook.settings(hook.options([]))
    settings["hooks"]["PreToolUse"][0].update(group)
    settings["hooks"]["PreToolUse"][0]["hooks"][0].update(change)
    settings_of("claude", json.dumps(settings))
    assert [cause in problem for problem in examine("claude").problems] == [True]
    run("hook", "install")
    assert examine("claude").state == "guarded"


def test_an_edited_plugin_is_not_vouched_for(run, settings_of, no_probe):
    run("hook", "install", "--host", "opencode")
    settings_of("opencode", settings_of("opencode").read_text().replace("throw error", "return"))
    assert "not as this release writes it" in examine("opencode").problems[0]


def test_codex_needs_trust_in_this_very_command_and_in_the_project(home, project, no_probe):
    command = {"type": "command", "command": "guardrail hook --host codex || exit 2", "timeout": 30}
    file, config = project / ".codex" / "hooks.json", home / ".codex" / "config.toml"
    edit(file, lambda settings: settings.update(hooks={"PreToolUse": [{"matcher": "*", "hooks": [command]}]}))
    assert ["trust the project" in problem for problem in examine("codex").problems] == [True, False]
    config.parent.mkdir(parents=True)
    trust = f"""[projects."{project}"]\ntrust_level = "trusted"\n[hooks.state."{file}:pre_tool_use:0:0"]
trusted_hash = "sha256:c086eb21b5454296c280fe6d06cac740edb813a992510ff2d3656d3743d2c16b"\n"""  # As Codex gave it.
    config.write_text(trust)
    assert examine("codex").state == "guarded"
    for more, cause in (("enabled = false", "switched off"), ("[features]\nhooks = false", "features"), ("[", "TOML")):
        config.write_text(trust + more)
        assert cause in examine("codex").problems[0]
    config.write_text(trust)
    file.write_text("\ufeff" + file.read_text().replace("30", "40"))
    assert [problem.split()[1] for problem in examine("codex").problems] == ["skips", "has"]


def test_the_policy_store_and_model_are_each_checked(run, project):
    (project / "log.db").write_text("This is no database. " * 100)
    code, out, _ = run("doctor", "--policy", "nope.yaml", "--store", "log.db", "--model", "nowhere")
    assert (code, out.count(": failed"), out.count("Problem: ")) == (1, 3, 3)
    code, _, err = run("doctor", "--host", "codx")
    assert (code, 'Did you mean "codex"' in err) == (2, True)


def test_a_store_is_checked_without_a_write_and_its_halts_are_told(store, run, query):
    with Store(store) as opened:
        assert not check_writable(opened.log)
    with Guard(audit_key="k" * 20) as guard:
        guard.halt(tool="refund")
        assert check_writable(guard.store.log)
    with Store(store) as opened, pytest.raises(StoreError, match="the log has a key"):
        check_writable(opened.log)
    query("UPDATE guardrail_head SET hash = ''")
    assert 'a halt on all calls to the tool "refund"' in run("doctor")[1]
    assert query("SELECT count(*) FROM audit_events") == [(1,)]
