import ast
import graphlib
import sys
from pathlib import Path

import pytest

import guardrail.reading
from guardrail import Action, Call, Step
from guardrail.reading import BUILT_IN

FOLDER = Path(guardrail.reading.__file__).parent


@pytest.mark.parametrize("reader", BUILT_IN)
def test_a_policy_can_name_each_reader(make_guard, reader):
    decision = make_guard(f"tools: {{ask: {{reader: {reader}}}}}").check("ask", {"code": "x", "url": "example.com"})
    assert decision.steps


def test_a_reader_is_imported_when_a_call_first_needs_it(python):
    program = (
        "import sys; from guardrail import Call; from guardrail.reading import read_case\n"
        "for tool in ('get_weather', 'python'):\n"
        "    read_case(Call(tool=tool, args={'code': 'x'})); print('guardrail.reading._python' in sys.modules)"
    )
    assert python("-c", program).stdout.split() == ["False", "True"]


def test_the_readers_import_no_circle_and_only_the_types_from_outside():
    graph = {}
    for path in FOLDER.rglob("*.py"):
        imports = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom))
        name = path.parent if path.stem == "__init__" else path.with_suffix("")
        graph[name] = {path.parents[node.level - 1] / node.module for node in imports if node.level}
    assert set(graphlib.TopologicalSorter(graph).static_order()) - set(graph) == {FOLDER.parent / "_types"}


@pytest.mark.parametrize("tool", ["bash", "run_command"])
def test_a_routine_command_runs_code_in_at_most_nine_files_of_reading(checker, tool):
    checker.check(tool, {"command": "git log"})
    files = set()
    sys.setprofile(lambda frame, *_: files.add(Path(frame.f_code.co_filename)))
    try:
        checker.check(tool, {"command": "git status"}, context={"new": "so that it is not cached"})
    finally:
        sys.setprofile(None)
    assert 0 < sum(FOLDER in file.parents for file in files) <= 9


@pytest.fixture
def handing(make_guard):
    """Check a call whose reader gives these parts."""
    return lambda *parts: make_guard(readers={"job": lambda _: parts}).check("job", {})


@pytest.mark.parametrize(
    ("tool", "args", "kind"),
    [
        ("shell", {"command": "cd / && sudo rm -rf *"}, "shell"),
        ("shell", {"command": ("rm", "-rf", Path("/"))}, "shell"),
        ("postgres", {"code": "DELETE FROM users"}, "sql"),
        ("python", {"code": "import os; os.system('rm -rf ~')"}, "shell"),
        ("file", {"operation": "read", "path": "~/.ssh/id_rsa"}, "file"),
        ("write_file", {"path": "~/.zshrc"}, "file"),
        ("http", {"method": "DELETE", "url": "https://api.example.com/customers"}, "http"),
        ("shell", {"command": 5}, "tool"),
    ],
)
def test_a_users_reader_can_hand_a_call_to_a_built_in_one(handing, tool, args, kind):
    decision = handing(Call(tool=tool, args=args))
    assert [step.kind for step in decision.steps] == [kind]
    assert decision.action != Action.ALLOW


def test_steps_and_calls_mix_and_each_call_has_its_own_directory(handing):
    touch = {"command": "touch a"}
    decision = handing(
        Step(kind="tool", text="start"), Call(tool="shell", args=touch, cwd="src"), Call(tool="shell", args=touch)
    )
    assert [step.text for step in decision.steps] == ["start", "touch src/a", "touch a"]


def test_a_call_that_is_handed_on_does_not_come_back_to_the_users_reader(handing):
    assert [step.text for step in handing(Call(tool="job", args={"id": 1})).steps] == ["job (id=1)"]
