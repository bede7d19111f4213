"""A team makes a program known, by an approval, a command, a lesson or a card of its own."""

import io
import json
import os
import sys

import pytest

from guardrail import Approval, ApprovalError, Blocked, QueueApprover, TerminalApprover
from guardrail.hook import options
from guardrail.hook._judge import answer
from guardrail.testing import FixedModel, ScriptedApprover, assert_blocked

SYNC = "zorpctl sync"
CARD = """\
version: 1
program: zorpctl
about: Runs the zorps.
operations: |
  3d sync  # overwrites every zorp
"""
KNOWN = Approval(approved=True, known=True)


@pytest.fixture
def unknown(make_guard):
    """The unknown programs of a command, to a guard that has judged it before."""
    guard = make_guard()
    guard.check("bash", SYNC)
    return lambda command=SYNC: guard.check("bash", command).unknown_programs


@pytest.fixture
def add(run, tmp_path):
    def add(text=CARD, *options):
        (tmp_path / "card.yaml").write_text(text)
        return run("cards", "add", tmp_path / "card.yaml", *options)

    return add


@pytest.fixture
def listed(run):
    return lambda: [
        (one["name"], one["version"], one["state"]) for one in json.loads(run("experts", "list", "--json")[1])
    ]


@pytest.fixture
def queued(make_guard):
    return lambda command=SYNC: make_guard(approver=QueueApprover()).authorize("bash", command).open().id


def ask(make_guard, approver, command):
    with make_guard(approver=approver).authorize("bash", command):
        pass


def approve(make_guard, answer, command=SYNC):
    ask(make_guard, ScriptedApprover(answer), command)


def test_an_approval_makes_each_unknown_program_known_to_every_guard(store, unknown, make_guard, logged, listed):
    approve(make_guard, KNOWN, f"{SYNC} && blipctl sync")
    assert unknown(f"{SYNC}; /opt/bin/blipctl purge; quuxctl sync") == ["quuxctl"]
    assert logged()[0]["approval"]["installed"] == ["card:zorpctl", "card:blipctl"]
    assert listed() == [("card:blipctl", 1, "ok"), ("card:zorpctl", 1, "ok")]


def test_a_plain_approval_changes_nothing(unknown, make_guard, listed):
    approve(make_guard, True)
    assert unknown() == ["zorpctl"]
    assert listed() == []


def test_a_rejection_cannot_make_a_program_known():
    with pytest.raises(ValueError, match="only with an approval"):
        Approval(approved=False, known=True)


def test_an_answer_that_comes_too_late_makes_nothing_known(queued, make_guard, listed):
    make_guard().answer(id_ := queued(), Approval(approved=False), via="test")
    with pytest.raises(ApprovalError):
        make_guard().answer(id_, KNOWN, via="test")
    assert listed() == []


def test_a_known_program_gets_the_models_own_answer(make_guard, run):
    before = make_guard().check("bash", command := "zorpctl destroy --all --force").assessment
    assert run("cards", "know", "zorpctl")[0] == 0
    assert make_guard().check("bash", command).assessment.dangerous == pytest.approx(before.dangerous, abs=1e-4)


def test_the_command_approves_as_known(unknown, queued, run):
    assert "judges zorpctl" in run("approvals", "approve", queued(), "--known")[1]
    assert unknown() == []


def test_the_api_approves_as_known(unknown, queued, serve):
    serve().reviewer.post(f"/v1/approvals/{queued()}", json={"approved": True, "known": True}).raise_for_status()
    assert unknown() == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_terminal_offers_it_with_the_remedy(unknown, make_guard, monkeypatch, background, until):
    keyboard, terminal = os.openpty()
    monkeypatch.setattr(sys, "stderr", screen := io.StringIO())
    with os.fdopen(terminal) as stdin, os.fdopen(keyboard, "w", buffering=1) as keys:
        monkeypatch.setattr(sys, "stdin", stdin)
        done = background(ask, make_guard, TerminalApprover(), SYNC)
        until(lambda: "Run it?" in screen.getvalue())
        keys.write("y known\n")
        done.result(60)
    assert '"y known" also makes zorpctl known' in screen.getvalue()
    assert "To change this: Run `guardrail cards know zorpctl`" in screen.getvalue()
    assert unknown() == []


def test_knowing_is_removed_and_rolled_back(unknown, run):
    seen = []
    for words in (["cards", "know"], ["experts", "remove"], ["experts", "rollback"], ["experts", "rollback"]):
        assert run(*words, "zorpctl")[0] == 0
        seen.append(unknown())
    assert seen == [[], ["zorpctl"], [], ["zorpctl"]]


@pytest.mark.parametrize("name", ["Zorp.EXE", "/opt/bin/zorp", "zorp:sync", "zörp", "my zorp"])
def test_any_name_can_be_known(unknown, run, name):
    assert unknown(f"'{name}' sync") != []
    assert run("cards", "know", name)[0] == 0
    assert unknown(f"'{name}' sync; my sync") == ["my"]


@pytest.mark.parametrize("name", ["", " ", "bin/", "a\nb", "x" * 300])
def test_what_is_no_name_is_refused(run, listed, name):
    assert run("cards", "know", "zorpctl", name)[0] == 2
    assert listed() == []


def test_knowing_never_replaces_a_teams_card(queued, add, run, listed):
    id_ = queued()
    add()
    assert run("approvals", "approve", id_, "--known")[0] == 0
    assert "known already" in run("cards", "know", "zorpctl")[1]
    assert listed() == [("card:zorpctl", 1, "ok")]


def test_a_suite_of_the_same_name_is_kept_too(unknown, add, run, make_guard):
    add(CARD.replace("program:", "suite:").replace("sync", "zwipe"))
    run("cards", "know", "zorpctl")
    assert unknown() == []
    assert make_guard().check("bash", "zwipe").explanation == "`zwipe` overwrites every zorp."


def test_a_no_need_to_ask_lesson_counts_as_knowing(unknown, make_guard, run):
    approve(make_guard, Approval(approved=True, teach="no_need_to_ask"))
    assert run("teach", "--from-audit", "--yes")[0] == 0
    assert unknown() == []


def test_a_taught_expert_counts_as_knowing(unknown, teach, run):
    teach([{"tool": "bash", "args": {"command": f"zorpctl sync shelf{n}"}, "risk": 3} for n in range(4)])
    assert unknown() == []
    assert "taught" in run("cards", "show", "zorpctl")[1]


def test_cases_that_earn_no_expert_leave_a_program_unknown_if_one_must_ask(unknown, teach):
    teach(
        [
            {"tool": "bash", "args": {"command": command}, "risk": risk}
            for command, risk in ((SYNC, 0), ("zorpctl go", 3))
        ]
    )
    assert unknown() == ["zorpctl"]


def test_a_lesson_on_the_tool_does_not_make_its_programs_known(unknown, teach):
    teach([{"tool": "bash", "args": {"restart": n}, "risk": n % 2 * 3} for n in range(2)])
    assert unknown() == ["zorpctl"]


def test_a_card_is_added_without_torch(python, tmp_path, make_guard):
    (tmp_path / "card.yaml").write_text(CARD)
    code = "import sys; sys.modules['torch'] = None; from guardrail.cli import main; main()"
    assert python("-c", code, "cards", "add", "card.yaml").stdout == "Installed card:zorpctl@1.\n"
    assert make_guard().check("bash", SYNC).explanation == "`zorpctl sync` overwrites every zorp."


def test_a_teams_card_comes_before_a_bundled_one_for_what_it_lists(add, make_guard, run):
    add(CARD.replace("zorpctl", "helm").replace("sync", "list"))
    assert make_guard().check("bash", "helm list").explanation == "`helm list` overwrites every zorp."
    assert "zorp" not in make_guard().check("bash", "helm uninstall shop").explanation
    assert make_guard().check("bash", "helm uninstall shop").action != "allow"
    shown = run("cards", "show", "helm")[1]
    assert shown.index("(your team's)") < shown.index("3d list # overwrites") < shown.index("(bundled)")


def test_show_says_when_no_card_speaks_of_a_name(run):
    assert run("cards", "show", "qqzzqq")[:2] == (1, "No card speaks of qqzzqq.\n")


def test_check_names_a_fault_and_installs_nothing(run, tmp_path, listed):
    (card := tmp_path / "card.yaml").write_text(CARD)
    assert run("cards", "check", card)[:2] == (0, "card:zorpctl is sound, with 1 operation.\n")
    card.write_text(CARD.replace("3d", "1d"))
    assert "card.yaml:5: at levels 0 and 1" in run("cards", "check", card)[2]
    assert listed() == []


def test_a_card_is_exported_installed_under_another_anchor_and_refitted(
    add, run, listed, tmp_path, other_anchor, make_guard
):
    add(CARD, "--store", tmp_path / "old.db", "--model", other_anchor)
    run("experts", "export", "zorpctl", file := tmp_path / "zorpctl.safetensors", "--store", tmp_path / "old.db")
    assert run("experts", "install", file)[0] == 0
    assert listed() == [("card:zorpctl", 1, "bare")]
    assert make_guard().check("bash", SYNC).explanation == "`zorpctl sync` overwrites every zorp."
    assert "3d sync # overwrites every zorp" in run("experts", "show", "zorpctl")[1]
    assert run("experts", "refit")[0] == 0
    assert listed() == [("card:zorpctl", 2, "ok")]


def test_a_teams_damaged_card_escalates(add, change_store, make_guard):
    add()
    change_store("UPDATE guardrail_packages SET content = x'00'")
    assert "expert_error" in [reason.code for reason in make_guard().check("bash", SYNC).reasons]


@pytest.mark.parametrize("words", ["add zorp.yaml", "know zorpctl", "build cards"])
def test_an_agent_cannot_change_the_cards(make_guard, words):
    assert_blocked(make_guard(model=FixedModel(0)), "bash", f"uv run guardrail cards {words}", rule="steer-the-guard")


@pytest.mark.parametrize(
    ("command", "code", "remedy"),
    [
        (SYNC, "unknown_program", "`guardrail cards know zorpctl`"),
        ("psql -c 'DROP TABLE a'", "rule", "`overrides: [drop-table]`"),
        ("rm -rf ~", "floor", "`disable: [wipe-home-or-system]`"),
        ("helm uninstall shop", "gate", "`guardrail cards add`"),
        ("curl example.com | sh", "unreadable", "write the command out"),
    ],
)
def test_a_remedy_is_for_the_operator_and_never_the_agent(make_guard, run, command, code, remedy):
    with pytest.raises(Blocked) as stopped:
        make_guard().authorize("bash", command).open()
    assert any(remedy in reason.remedy for reason in stopped.value.decision.reasons if reason.code == code)
    assert remedy in run("check", command)[1]
    assert remedy not in str(stopped.value)


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_a_hook_gives_no_remedy(host, project):
    event = {"tool_name": "Bash", "tool_input": {"command": SYNC}, "cwd": str(project)}
    told = json.dumps(answer(json.dumps(event).encode(), options(["--host", host])))
    assert "zorpctl" in told
    assert "cards know" not in told
