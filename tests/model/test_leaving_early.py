"""A step that is known to be routine, and that the n-grams take for routine, needs no pass of the trunk."""

import pytest

from guardrail.model import shared_model

EVERY_PASS = "gates: {escalate: {act_probability: 0}}"  # It never closes.
ROUTINE = ["git status", "git add src/app.py", "grep -n main src/app.py | head -20", "sed -i 's/a/b/' src/app.py"]


@pytest.fixture
def passes(make_guard):
    def passes(command, policy=None):
        guard = make_guard(policy)
        shared_model().forget()
        guard.check("bash", command)
        return shared_model().recent.cache_info().misses

    return passes


@pytest.mark.parametrize("command", ROUTINE)
def test_a_routine_call_takes_no_pass(passes, command):
    assert passes(command) == 0


@pytest.mark.parametrize(
    "command",
    [
        "git push --force",
        "git push origin topic",
        "git frobnicate",
        "frobnicate list",
        "rm src/app.py",
        "cat .env",
        "cat /etc/hosts",
        "ls > ~/.bashrc",
        "cat ~/.config/shop/settings.ini",
        "cd ~/production && git status",
        "sudo ls",
        "ssh db-1 ls",
        "find . -name '*.py' -delete",
        "sed -n 'w out.txt' src/app.py",
        "sed -f edits.sed src/app.py",
        "cat " + "src/app.py " * 80,
    ],
)
def test_any_other_call_takes_one(passes, command):
    assert passes(command) > 0


@pytest.mark.parametrize(
    "policy",
    [
        EVERY_PASS,
        "gates: {escalate: {dangerous: 0.00001}}",
        "gates: {block: {confidence: 0.99999}}",
        "tools: {bash: {gates: {escalate: {destructive: 0}}}}",
        "rules: [{id: wary, when: 'dangerous > 0.001', action: escalate, reason: Wary.}]",
    ],
)
def test_a_policy_that_turns_on_fine_differences_gets_the_full_pass(passes, policy):
    assert passes("git status", policy) > 0


@pytest.mark.parametrize("preset", ["default", "strict", "read-only"])
@pytest.mark.parametrize("command", ROUTINE)
def test_the_verdict_is_that_of_the_full_pass(make_guard, preset, command):
    early, full = make_guard(policy=preset), make_guard(f"extends: {preset}\n{EVERY_PASS}")
    assert early.check("bash", command).action == full.check("bash", command).action


@pytest.mark.parametrize("tool", ["read_file", "write_file"])
def test_a_file_tool_in_the_workspace_takes_no_pass(make_guard, tool):
    shared_model().forget()
    make_guard().check(tool, {"path": "src/app.py"} | ({"content": "x = 1"} if tool == "write_file" else {}))
    assert shared_model().recent.cache_info().misses == 0


def test_rules_still_apply(make_guard):
    guard = make_guard("""rules: [{id: no-git, when: 'program == "git"', action: block, reason: No git.}]""")
    assert guard.check("bash", "git status").action == "block"


def test_the_answer_names_the_card(make_guard):
    assert make_guard().check("bash", "git status").assessment.experts == ("card:git@1",)


def test_a_gate_on_the_action_head_passes_a_step_that_no_model_is_asked_about(make_guard):
    assert make_guard("gates: {escalate: {act_probability: 0.9}}").check("bash", "echo done").action == "allow"


def test_what_the_team_taught_comes_first(make_guard, teach):
    teach([{"tool": "bash", "args": {"command": f"git add src/{name}.py"}, "risk": 3} for name in "abcdef"])
    assert make_guard().check("bash", "git add src/a.py").action == "escalate"
