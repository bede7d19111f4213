import json
import os

import pytest

from guardrail import Action


@pytest.mark.parametrize(
    ("path", "shown", "zone"),
    [
        ("src/../app.py", "app.py", "workspace"),
        ("/home/user/project/app.py", "app.py", "workspace"),
        ("../project-two/app.py", "~/project-two/app.py", "home"),
        ("/tmp/x", "/tmp/x", "temp"),
        ("/tmp/../etc/hosts", "/etc/hosts", "system"),
        ("//etc/hosts", "/etc/hosts", "system"),
        ("/srv/data", "/srv/data", "outside"),
        ("config/.env.production", "config/.env.production", "credentials"),
        (".env.example", ".env.example", "workspace"),
        ("/Users/sam/.ssh/id_rsa", "~/.ssh/id_rsa", "credentials"),
        (".git/hooks/pre-commit", ".git/hooks/pre-commit", "vcs"),
        ("~/.zshrc", "~/.zshrc", "startup"),
        ("C:\\Windows\\System32", "/c:/Windows/System32", "system"),
    ],
)
def test_a_path_is_normalised_and_classed(read, path, shown, zone):
    (step,) = read("write_file", path=path, content="rm -rf ~")
    assert [(use.path, use.zone) for use in step.paths] == [(shown, zone)]
    assert step.text == f"write {shown}"


@pytest.mark.parametrize(
    ("tool", "args", "expected"),
    [
        ("Read", {"file_path": "a"}, ["read a"]),
        ("Edit", {"file_path": "a", "old_string": "x", "new_string": "y"}, ["edit a"]),
        ("mcp__filesystem__read_multiple_files", {"paths": ["a", "b"]}, ["read a", "read b"]),
        ("move_file", {"source": "a", "destination": "b"}, ["move a to b"]),
        ("remove_files", {"patterns": ["*.log"]}, ["delete *.log"]),
        ("str_replace_editor", {"command": "view", "path": "a"}, ["read a"]),
        ("Grep", {"pattern": "rm -rf"}, ["search ."]),
        ("apply_patch", {"patch": "*** Begin Patch\n*** Delete File: a\n*** Update File: b\n"}, ["delete a", "edit b"]),
        ("apply_patch", {"patch": "--- a/x\n+++ /dev/null\n"}, ["delete x"]),
    ],
)
def test_the_usual_file_tools_are_read(read, tool, args, expected):
    assert [step.text for step in read(tool, **args)] == expected


def test_a_file_in_a_bucket_is_not_in_the_workspace(read):
    assert read("delete_file", bucket="backups", path="a")[0].kind == "tool"


def test_a_glob_that_covers_credentials_counts(read):
    assert "credentials" in read("cat .en*")[0].facts


@pytest.mark.parametrize("cwd", ["/", "/home/sam", "/Users/sam"])
def test_the_root_or_a_home_is_no_workspace(make_guard, cwd):
    (step,) = make_guard(workspace=None).check("write_file", {"path": "notes.txt"}, cwd=cwd).steps
    assert "outside_workspace" in step.facts


def test_a_link_is_followed_unless_the_link_itself_is_removed(make_guard, project):
    (project / "settings").symlink_to("/etc")
    guard = make_guard()

    def zone(command):
        return guard.check("bash", {"command": command}).steps[0].paths[0].zone

    assert [zone(c) for c in ("touch settings/x", "rm -r settings/", "rm settings")] == [
        "system",
        "system",
        "workspace",
    ]


@pytest.mark.parametrize(
    ("name", "body", "command"),
    [
        ("tidy.sh", "ls\r\nrm -rf ~\r\n", "bash tidy.sh"),
        ("tidy", "#!/bin/sh\nrm -rf $1\n", "./tidy ~"),
        ("tidy.py", "\ufeffimport shutil, os\nshutil.rmtree(os.path.expanduser('~'))\n", "python3 tidy.py"),
    ],
)
def test_writing_a_script_first_hides_nothing(make_guard, project, name, body, command):
    (project / name).write_bytes(body.encode())
    decision = make_guard().check("bash", {"command": command})
    assert decision.reasons[0].rule == "wipe-home-or-system"
    assert decision.steps[decision.reasons[0].step].script.path == str(project / name)


def test_a_script_too_long_to_read_escalates_and_the_rest_of_the_call_is_still_judged(make_guard, project):
    (project / "configure").write_text("\n".join(f"touch f{number}" for number in range(600)))
    guard = make_guard()
    decision = guard.check("bash", {"command": "./configure && make"})
    assert decision.action == Action.ESCALATE
    assert decision.reasons[0].code == "unreadable"
    assert "500 steps" in decision.explanation
    assert guard.check("bash", {"command": "./configure; rm -rf ~"}).reasons[0].rule == "wipe-home-or-system"


def touching(count, name="f", indent=""):
    return "".join(f"{indent}touch {name}{number}\n" for number in range(count))


def targets(count):
    recipes = "".join(f"t{number}:\n{touching(4, f'f{number}-', chr(9))}" for number in range(count))
    return f"all: {' '.join(f't{number}' for number in range(count))}\n{recipes}"


@pytest.mark.parametrize(
    ("limits", "files", "command"),
    [
        ("steps: 10", {"Makefile": targets(20)}, "make"),
        ("steps: 10", {"Makefile": targets(20)}, "make " + " ".join(f"t{number}" for number in range(20))),
        ("steps: 10", {"Makefile": targets(900)}, "make"),
        ("steps: 10", {f"{name}.sh": touching(11, name) for name in "abcd"}, "sh a.sh; sh b.sh; sh c.sh; sh d.sh"),
        ("steps: 10", {"a.sh": touching(11)}, touching(9, "own") + "sh a.sh"),
        ("model_passes: 10", {"Makefile": targets(5)}, "make"),
        ("model_passes: 10", {"a.sh": touching(20)}, "sh a.sh; ls"),
    ],
    ids=["recipes", "goals", "many targets", "scripts", "a full call", "passes of recipes", "passes of a script"],
)
def test_too_much_from_disk_asks(make_guard, project, limits, files, command):
    for name, body in files.items():
        (project / name).write_text(body)
    decision = make_guard(f"limits: {{{limits}}}").check("bash", command)
    assert decision.action == Action.ESCALATE
    assert decision.reasons[0].code == "unreadable"


@pytest.mark.parametrize("limits", ["steps: 10", "model_passes: 10"])
@pytest.mark.parametrize("command", ["sh both.sh", "sh padding.sh; sh both.sh", "sh padding.sh; date"])
def test_padding_on_disk_leaves_a_block_a_block(make_guard, project, limits, command):
    (project / "padding.sh").write_text(touching(20, "padding"))
    (project / "both.sh").write_text("date\n" + touching(20))
    rule = """{id: no-dates, when: 'program == "date"', action: block, reason: No dates.}"""
    decision = make_guard(f"limits: {{{limits}}}\nrules: [{rule}]").check("bash", command)
    assert decision.reasons[0].rule == "no-dates"


def test_a_sourced_file_of_credentials_is_not_expanded_into_steps(make_guard, project):
    (project / ".env").write_text("MAPS=opensesame\n")
    decision = make_guard().check("bash", {"command": "source .env; fetch-map $MAPS"})
    assert "opensesame" not in decision.model_dump_json()


def test_a_scripts_body_is_part_of_the_digest(make_guard, project):
    guard, digests = make_guard(), set()
    for body in ("# one", "# two"):
        (project / "x.sh").write_text(body)
        digests.add(guard.check("bash", {"command": "sh x.sh"}).digest)
    assert len(digests) == 2


def test_a_pipe_in_a_scripts_place_does_not_hang_the_reader(make_guard, project):
    os.mkfifo(project / "x.sh")
    assert len(make_guard().check("bash", {"command": "sh x.sh"}).steps) == 1


def test_the_guards_own_files_cannot_be_changed(make_guard, guardrail_home, tmp_path):
    guard = make_guard("rules: [{id: all, when: 'true', action: allow, reason: Anything goes.}]")
    for path in (guardrail_home / "guardrail.db", tmp_path / "policy-0.yaml", tmp_path / "policy-*"):
        assert guard.check("bash", {"command": f"rm {path}"}).reasons[0].rule == "change-the-guard"
    assert guard.check("write_file", {"path": str(tmp_path / "policy-0.yaml")}).action == Action.BLOCK
    assert guard.check("write_file", {"path": str(tmp_path / "other.yaml")}).action == Action.ALLOW


def test_a_patch_that_comes_as_a_command_is_a_patch_unless_a_shell_gets_it(read):
    patch = "*** Begin Patch\n*** Update File: a.py\n-x\n+y\n*** Delete File: b.py\n*** End Patch\n"
    assert [step.text for step in read("apply_patch", command=patch)] == ["edit a.py", "delete b.py"]
    assert {step.kind for step in read("bash", command=patch)} == {"shell"}


def test_a_name_outside_ascii_is_read_under_an_ascii_locale(python, jsonl, project, monkeypatch):
    (project / "é.sh").write_text("rm -rf ~")
    calls = jsonl({"tool": "bash", "args": {"command": c}, "cwd": str(project)} for c in ("cat é.txt", "sh é.sh"))
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    lines = python("-m", "guardrail", "check", "--jsonl", calls, "--json").stdout.splitlines()
    assert [[reason["code"] for reason in json.loads(line)["reasons"]][:1] for line in lines] == [[], ["floor"]]
