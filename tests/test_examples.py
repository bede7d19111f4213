from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_wrap_tools(python, logged):
    assert python(EXAMPLES / "wrap_tools.py").stdout.endswith("The tool received: ['git status']\n")
    assert len(logged()) == 3


def test_approve_refunds(python):
    lines = python(EXAMPLES / "approve_refunds.py").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["refunded", "refunded", "rejected:"]
