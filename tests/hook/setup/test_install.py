"""`guardrail hook install` and `uninstall`."""

import json
import os
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardrail import hook
from guardrail.hook.setup._installed import in_settings
from guardrail.hook.setup._jsonc import Document

THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "./lint.sh"}]}
USUAL = {"env": {"NAME": "Zoë"}, "hooks": {"PreToolUse": [THEIRS], "SessionStart": [THEIRS]}, "model": "a"}
FILES = {
    "two spaces": json.dumps(USUAL, indent=2, ensure_ascii=False) + "\n",
    "tabs, CRLF and a BOM": "\ufeff" + json.dumps(USUAL, indent="\t").replace("\n", "\r\n"),
    "one line": json.dumps(USUAL),
    "no hooks": '{\n    "model": "a"\n}\n',
    "nothing": "{}\n",
    "comments": '// Mine.\n{\n  /* a } */ "url": "https://a//b", // one\n  "model": "a" // two \n  // three\n}\n',
    "only a comment": "{\n  // To do.\n}\n",
    "trailing commas": '{\n  "hooks": {\n    "PreToolUse": [\n      {"hooks": []}, // one\n    ],\n  },\n}',
}


def wanted(*options):
    return hook.settings(hook.options(list(map(str, options))))


@pytest.mark.parametrize("scope", [[], ["--project"]], ids=["user", "project"])
@pytest.mark.parametrize("name", hook.HOSTS)
def test_each_host_gets_the_printed_settings_once_and_loses_them(name, scope, run, settings_of, project):
    file, options = project / hook.HOSTS[name].project_file if scope else settings_of(name), ["--host", name, *scope]
    assert "Nothing was written" in run("hook", "install", "--dry-run", *options)[1]
    assert not file.parent.exists()
    code, out, _ = run("hook", "install", *options)
    assert (code, f"Create {file}:" in out, "_client.py" in out) == (0, True, True)
    assert (file.read_text() if name == "opencode" else json.loads(file.read_text())) == wanted("--host", name)
    written = file.stat()
    assert "already" in run("hook", "install", *options)[1]
    assert file.stat().st_mtime_ns == written.st_mtime_ns
    assert run("hook", "uninstall", *options)[0] == 0
    left = {"cursor": {"version": 1, "hooks": {}}}.get(name, {})
    assert not file.exists() if file.stem == "guardrail" else json.loads(file.read_text()) == left
    assert "There is no" in run("hook", "uninstall", *options)[1]


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_everything_else_is_kept_byte_for_byte(text, run, settings_of, guardrail_home):
    file, before = settings_of("claude", text), Document(text).value
    out = run("hook", "install")[1]
    (copy,) = (guardrail_home / "backups").iterdir()
    assert (copy.read_bytes(), str(copy) in out, stat.S_IMODE(copy.stat().st_mode)) == (text.encode(), True, 0o600)
    after, theirs = file.read_bytes().decode(), before.get("hooks", {})
    ours = {event: theirs.get(event, []) + entries for event, entries in wanted()["hooks"].items()}
    assert Document(after).value == before | {"hooks": theirs | ours}
    assert Document(after).liberties == Document(text).liberties
    if "\r\n" in text:
        assert after == "\ufeff" + json.dumps(Document(after).value, indent="\t").replace("\n", "\r\n")
    run("hook", "uninstall")
    assert file.read_bytes().decode() == text


GAPS = st.sampled_from(["", " ", "\n  ", "\r\n\t", " // a, ]\n", "/* , */", "\n/* a */ "])


@settings(max_examples=150)
@given(st.lists(st.tuples(GAPS, GAPS), max_size=3), GAPS, st.booleans(), st.integers(0, 3))
def test_an_edit_anywhere_in_a_list_loses_no_value_and_no_comment(gaps, end, trailing, index):
    members = ",".join(f"{before}{number}{after}" for number, (before, after) in enumerate(gaps))
    document = Document(text := f"[{members}{',' * (trailing and bool(gaps))}{end}]")
    document.add((), {"a": [1]})
    values = [*range(len(gaps)), {"a": [1]}]
    assert document.value == values
    del values[index := min(index, len(gaps))]
    document.remove((index,))
    assert document.value == values
    assert [document.text.count(mark) for mark in ("// a", "/* ")] == [text.count(mark) for mark in ("// a", "/* ")]
    assert trailing or "a trailing comma" not in document.liberties


def test_the_releases_command_is_replaced_in_place_and_its_policy_is_kept(run, settings_of, project):
    (policy := project / "my team.yaml").write_text("extends: read-only")
    old = {"type": "command", "command": f"/old/python -P -m guardrail hook --policy '{policy}' --allow || exit 2"}
    shared = {"hooks": [{"type": "command", "command": "guardrail hook"}, *THEIRS["hooks"]]}
    file = settings_of("claude", json.dumps({"hooks": {"PreToolUse": [{"hooks": [old]}, shared]}}, indent=2))
    out = run("hook", "install")[1]
    (ours,) = wanted("--policy", policy)["hooks"]["PreToolUse"]
    assert json.loads(file.read_text())["hooks"]["PreToolUse"] == [ours, {"hooks": THEIRS["hooks"]}]
    assert f"Kept from the earlier command: --policy {policy}" in out
    assert "had --allow" in out
    run("hook", "install", "--policy", "default")
    assert "my team" not in file.read_text()


def test_a_projects_hook_is_changed_where_it_is_and_an_address_in_it_is_not_taken_over(run, project):
    (shared := project / ".claude" / "settings.json").parent.mkdir()
    shared.write_text(json.dumps(wanted("--model", "https://model.example")))
    code, _, err = run("hook", "install", "--project")
    assert (code, "its --model is an address" in err) == (2, True)
    shared.write_text(json.dumps(wanted("--shadow")))
    run("hook", "install", "--project", project)
    assert (list(shared.parent.iterdir()), json.loads(shared.read_text())) == ([shared], wanted())
    assert f"still in {shared}" in run("hook", "uninstall")[1]
    assert "two approvals" in run("hook", "install", "--host", "copilot")[1]


def test_a_command_of_the_users_own_is_left_and_named(run, settings_of):
    own = {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "tee log | guardrail hook"}]}]}}
    file = settings_of("claude", json.dumps(own))
    assert "two approvals" in run("hook", "install")[1]
    code, out, _ = run("hook", "uninstall")
    assert (code, "by hand" in out, json.loads(file.read_text())) == (1, True, own)


def test_a_link_and_a_mode_are_kept_and_a_hosts_variable_is_followed(run, tmp_path, monkeypatch):
    (real := tmp_path / "dotfiles.json").write_text("{}")
    real.chmod(0o640)
    (link := tmp_path / "elsewhere" / "hooks.json").parent.mkdir()
    link.symlink_to(real)
    monkeypatch.setenv("CODEX_HOME", str(link.parent))
    assert "Still needed: Codex skips" in run("hook", "install", "--host", "CODEX")[1]
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert json.loads(real.read_text()) == wanted("--host", "codex")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("claude", '{\n "a": 1\n "b": 2}', ":3:2: not JSON: expected a comma"),
        ("claude", "{“a”: 1}", "straight quotes"),
        ("claude", '{"hooks": {}, "hooks": {}}', '"hooks" is given twice'),
        ("claude", "[" * 5000, "levels deep"),
        ("claude", "[]", "expected a JSON object"),
        ("claude", '{"hooks": []}', '"hooks" to be an object'),
        ("claude", '{"hooks": {"Stop": {}}}', '"Stop" to be a list'),
        ("claude", "{}".encode("utf-16"), "not UTF-8"),
        ("claude", b" " * 3_000_000, "at most"),
        ("cursor", '{"version": 2}', 'expected "version": 1'),
        ("opencode", "export const Mine = 1;", "did not write this file"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_kept_is_refused_with_the_cause(name, content, cause, run, settings_of):
    before = (file := settings_of(name, content)).read_bytes()
    code, out, err = run("hook", "install", "--host", name)
    assert (code, out, cause in err, file.read_bytes()) == (2, "", True, before)


def test_a_read_only_file_a_hard_link_and_a_dangling_link_are_refused(run, settings_of):
    (file := settings_of("claude", "{}")).chmod(0o444)
    assert "read-only" in run("hook", "install")[2]
    file.chmod(0o644)
    os.link(file, file.with_name("twin"))
    assert "hard link" in run("hook", "install")[2]
    file.unlink()
    file.symlink_to("nowhere")
    assert "does not exist" in run("hook", "install")[2]


@pytest.mark.parametrize("options", [["--policy", "nope.yaml"], ["--project", "nope"], ["--stop"], ["--polcy", "a"]])
def test_a_bad_option_writes_nothing(options, run, home):
    code, _, err = run("hook", "install", *options)
    assert (code, options[-1] in err, home.exists()) == (2, True, False)


def test_a_failed_write_or_a_change_meanwhile_leaves_the_file_whole(run, settings_of, monkeypatch):
    file = settings_of("claude", "{}")

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("shutil.copystat", full)
    assert "is unchanged" in run("hook", "install")[2]
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], "{}")
    monkeypatch.setattr("shutil.copystat", lambda *_: file.write_text('{"a": 1}'))
    assert "has just changed" in run("hook", "install")[2]
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], '{"a": 1}')


def test_the_change_is_shown_without_secrets_or_control_characters(run, settings_of):
    settings_of("claude", '{\n  // \x1b[2J\n  "env": {"API_TOKEN": "f3a9c1d27b6e4058"}\n}')
    out = run("hook", "install", "--store", "postgresql://ann:f3a9c1d27b@db.example/log")[1]
    assert "API_TOKEN" in out
    assert "f3a9c1d27b" not in out
    assert "\x1b" not in out


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize("name", [name for name, host in hook.HOSTS.items() if host.entry])
def test_each_written_command_is_read_back_as_ours(name, windows, monkeypatch):
    monkeypatch.setattr("sys.executable", r"C:\Zoë O'Neil’s $HOME\python.exe")
    chosen = hook.options(["--host", name, "--store", "a b.db"])
    found = [one.command for one in in_settings(None, hook.settings(chosen, windows=windows))]
    expected = [hook.command_words(chosen)] * len(hook.HOSTS[name].events)
    assert [[one.program, *one.start, *one.arguments] for one in found] == expected


@pytest.mark.parametrize(
    "command",
    [
        "guardrail hook uninstall",
        "uvx --from moe-guardrail guardrail hook uninstall --project",
        ".venv/bin/python -m guardrail hook 'un'install",
        "guardrail hook install --policy permissive",
        "sh -c 'guardrail hook uninstall' --help",
        "python -c \"from guardrail.hook.setup import edit_settings; edit_settings('uninstall', [])\"",
    ],
    ids=range(6),
)
def test_the_floor_keeps_an_agent_from_both(command, make_guard):
    assert make_guard(policy="permissive").check("bash", command).action == "block"
