import re
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_wrap_tools(python, logged):
    assert python(EXAMPLES / "wrap_tools.py").stdout.endswith("The tool received: ['git status']\n")
    assert len(logged()) == 3


def test_approve_refunds(python):
    lines = python(EXAMPLES / "approve_refunds.py").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["refunded", "refunded", "rejected:"]


def test_the_support_agent_refunds_what_its_user_asks_for_within_the_budget(python):
    steered, *requested, one_too_many = re.findall("refund_order: (.*)", python(EXAMPLES / "support_agent.py").stdout)
    assert "came from free text that `get_ticket` returned" in steered
    assert requested == ["Refunded A-1042.", "Refunded A-1043."]
    assert 'over the budget "refunds-a-day"' in one_too_many


def test_the_sheet_of_cases_teaches_what_the_manual_shows(run):
    out = run("teach", EXAMPLES / "goodwill.csv")[1]
    assert out in (EXAMPLES.parent / "docs" / "teaching.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "received"),
    [
        ("pause_langgraph", "git push origin next"),
        ("guard_openai_agent", "git push --force origin main"),
        ("guard_pydantic_agent", "git push --force origin main"),
        ("proxy_mcp_server", "git push --force origin main"),
    ],
)
def test_an_agent_pauses_and_then_runs_its_call(python, logged, name, received):
    paused, ran = python(EXAMPLES / f"{name}.py").stdout.splitlines()
    assert paused.split()[0] == "Paused:"
    assert ran == f"The tool received: {received}"
    assert [record["status"] for record in logged()] == ["succeeded"]


def test_try_hook(python):
    assert [line.split()[-1] for line in python(EXAMPLES / "try_hook.py").stdout.splitlines()] == [
        "silence",
        "ask",
        "deny",
    ]


def test_ask_systemone(python):
    assert re.fullmatch(r"destructive: [01]\.\d\n", python(EXAMPLES / "ask_systemone.py").stdout)
