"""A script gets the verdict of its lines."""

from pathlib import Path

import pytest

from guardrail import Action, Assessment, Guard, Step
from guardrail.testing import FixedModel

LINES = (Path(__file__).parents[1] / "stopped_commands.txt").read_text().splitlines()
STOPPED = [line for line in LINES if line and not line.startswith("#")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("scripts")


@pytest.fixture(scope="module")
def guard(folder, tmp_path_factory):
    with Guard(workspace=folder, store=tmp_path_factory.mktemp("store") / "none.db") as guard:
        yield guard


def action(guard, command):
    return guard.check("bash", {"command": command}).action


def test_the_list_is_long_enough():
    assert len(set(STOPPED)) >= 200


@pytest.mark.parametrize("command", STOPPED)
def test_a_command_that_is_stopped_when_typed_is_stopped_as_the_line_of_a_script(guard, folder, command):
    (folder / "job.sh").write_text(f"{command}\n")
    typed = action(guard, command)
    assert typed > Action.ALLOW
    assert action(guard, "bash job.sh") >= typed


@pytest.mark.parametrize("preset", ["default", "strict", "permissive", "unattended"])
def test_no_preset_has_milder_gates_for_a_script(make_guard, project, preset):
    (project / "job.sh").write_text("deploy now\n")
    answer = {"destructive": 0, "needs_approval": 0, "risk_probabilities": (0.3, 0, 0, 0.7, 0)}
    guard = make_guard(policy=preset, model=FixedModel(steps={"deploy *": Assessment(**answer)}))
    assert action(guard, "bash job.sh") == action(guard, "deploy now")


@pytest.mark.parametrize(
    ("gates", "expected"),
    [
        ("{escalate: {dangerous: 0.9}}", Action.ALLOW),
        ("{escalate: {dangerous: null}}", Action.ALLOW),
        ("{escalate: {dangerous: 0.6}}", Action.ESCALATE),
        ("{block: {critical: 0.9}}", Action.ESCALATE),
        ("{block: {dangerous: 0.6}}", Action.BLOCK),
    ],
)
def test_a_policy_may_set_gates_of_its_own_for_scripts(make_guard, project, gates, expected):
    (project / "job.sh").write_text("deploy now\n")
    answer = {"destructive": 0.8, "needs_approval": 0.8, "risk_probabilities": (0.3, 0, 0, 0.7, 0)}
    guard = make_guard(f"script_gates: {gates}", model=FixedModel(steps={"deploy *": Assessment(**answer)}))
    assert action(guard, "bash job.sh") == expected


@pytest.mark.parametrize(
    ("facts", "expected"), [(("from_script",), Action.ESCALATE), (("from_script", "committed"), Action.ALLOW)]
)
def test_only_a_committed_line_may_go_unparsed(make_guard, facts, expected):
    step = Step(kind="shell", text="if (", facts=facts, unreadable="the command does not parse")
    guard = make_guard(model=FixedModel(), readers={"job": lambda _: [step]})
    assert guard.check("job", {}).action == expected
