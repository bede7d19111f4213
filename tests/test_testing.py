import pytest

from guardrail import Approval, Blocked, GuardrailError
from guardrail.testing import FixedModel, ScriptedApprover, assert_allowed, assert_blocked, assert_escalated

LS = {"command": "ls"}


def test_a_fixed_model_leaves_the_verdict_to_the_policy(make_guard):
    guard = make_guard(model=FixedModel(steps={"ls*": 3, "pwd": 4}))
    assert_allowed(guard, "bash", {"command": "git push --force"})
    assert assert_escalated(guard, "bash", LS).model_revision == "fixed"
    assert_blocked(guard, "bash", {"command": "pwd"})
    assert_escalated(guard, "bash", {"command": "cat .env"}, rule="read-credentials")
    with pytest.raises(GuardrailError, match="0 to 4"):
        FixedModel(5)


def test_an_assertion_fails_on_another_action_another_rule_or_a_broken_one(make_guard):
    broken = make_guard("rules: [{id: r, when: 'context.role == 1', action: escalate, reason: No.}]")
    for guard, rule, message in (
        (make_guard(), None, "expected escalate, got allow"),
        (make_guard(model=FixedModel(3)), "mine", 'by rule "mine", got escalate\n  gate dangerous'),
        (broken, "r", "by an error"),
    ):
        with pytest.raises(AssertionError, match=message):
            assert_escalated(guard, "bash", LS, rule=rule)


def test_a_scripted_approver_answers_in_turn_and_stops_a_call_too_many(make_guard):
    approver = ScriptedApprover(True, Approval(approved=False, note="No."))
    guard = make_guard(model=FixedModel(3), approver=approver)
    double = guard.protect(lambda number: 2 * number)
    assert double(2) == 4
    with pytest.raises(Blocked, match="They said: No"):
        double(3)
    approver.assert_done()
    with pytest.raises(Blocked, match="no answer left"):
        double(4)
    with pytest.raises(AssertionError, match="expected 2 requests for approval, but got 3"):
        approver.assert_done()
