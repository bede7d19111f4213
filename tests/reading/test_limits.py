import pytest

from guardrail import Action


def nested(depth):
    value = "x"
    for _ in range(depth):
        value = {"a": value}
    return value


def cyclic():
    value = {}
    value["self"] = value
    return value


@pytest.mark.parametrize(
    ("tool", "args", "cause"),
    [
        ("write_file", {"path": "a", "content": "x" * 5_000_001}, "5,000,000 bytes"),
        ("write_file", {"path": "a", "content": "é" * 2_500_001}, "5,000,000 bytes"),
        ("bash", {"command": "#" * 1_000_001}, "1,000,000 bytes"),
        ("bash", {"command": "touch" + " a" * 10_000}, "10,000 words"),
        ("tool", {"ids": ["a"] * 100_001}, "100,000 values"),
        ("tool", {"ids": [1] * 700_000}, "5,000,000 bytes"),
        ("bash", {"command": "\n".join(f"touch f{n}" for n in range(501))}, "500 steps"),
        ("tool", nested(65), "limit of 64"),
        ("tool", cyclic(), "limit of 64"),
        ("bash", {"command": "echo " + "$(echo " * 70 + ")" * 70}, "limit of 64"),
        ("bash", {"command": "sudo " * 70 + "ls"}, "limit of 64"),
        ("bash", {"command": "A=x; " + "A=$A$A; " * 60}, "expands"),
        ("bash", {"command": "echo " + "{a,b}" * 40}, "expands"),
        ("bash", {"command": "for i in 1 2 3 4 5 6 7 8; do " * 9 + "ls" + "; done" * 9}, "repeats"),
        ("bash", {"command": "ls|" * 300_000}, "pipe characters"),
        ("python", {"code": "a = 'x'\n" + "a = a + a\n" * 60}, "expands"),
        ("run_jobs", {"jobs": [f"job {n}" for n in range(40_000)]}, "model passes"),
        ("run_jobs", {"jobs": "a/" * 140_000}, "model passes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_call_past_a_limit_is_blocked_with_the_cause(checker, tool, args, cause):
    decision = checker.check(tool, args)
    assert decision.action == Action.BLOCK
    assert decision.reasons[0].code == "limit"
    assert cause in decision.explanation


def test_a_call_just_inside_the_limits_is_read(checker):
    assert checker.check("tool", nested(64)).steps
    assert checker.check("write_file", {"path": "a", "content": "x" * 999_000}).action == Action.ALLOW


def test_the_limits_can_be_set(make_guard):
    guard = make_guard("limits: {steps: 2}")
    assert [guard.check("bash", {"command": c}).action for c in ("ls; pwd", "ls; pwd; date")] == ["allow", "block"]
