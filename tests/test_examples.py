from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_wrap_tools(python, logged):
    assert python(EXAMPLES / "wrap_tools.py").stdout.endswith("The tool received: ['git status']\n")
    assert len(logged()) == 3


def test_approve_refunds(python):
    lines = python(EXAMPLES / "approve_refunds.py").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["refunded", "refunded", "rejected:"]


def test_the_sheet_of_cases_teaches_what_the_manual_shows(run):
    out = run("teach", EXAMPLES / "goodwill.csv")[1]
    assert out in (EXAMPLES.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
