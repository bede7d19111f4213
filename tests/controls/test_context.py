"""An approval outlasts a counter in the context, and never moves to another customer."""

import pytest

from guardrail import Approval, Blocked, QueueApprover
from guardrail.testing import ScriptedApprover

pytestmark = pytest.mark.fixed_model
POLICY = """
rules:
  - {id: ask, when: tool == "refund", action: escalate, reason: Ask.}
  - {id: many, when: has(context.q) && context.q >= 5, action: escalate, reason: That is many.}
  - {id: most, when: has(context.q) && context.q >= 9, action: block, reason: That is too many.}
  - {id: old, when: has(context.customer) && int(context.customer) < 0, action: block, reason: No.}
budgets:
  - {id: b, when: has(context.seats), per: context.seats, window: 1h, max_calls: 9}
"""
YES = Approval(approved=True, by="lead")


def resumed(guard, before, after, **ids):
    guard.authorize("refund", {"cents": 1}, context=before, **ids).answer(YES, via="test")
    permit = guard.authorize("refund", {"cents": 1}, context=after, **ids)
    permit.start()


@pytest.mark.parametrize("ids", [{"resume_key": "k"}, {"call_id": "c"}, {}])
def test_counters_and_clocks_may_move(make_guard, ids):
    before = {"customer": 7, "refunds_today": 1, "q": 1, "stats": {"calls": 3}, "now": "2026-01-01T10:00:00Z"}
    after = {"customer": 7, "refunds_today": 2, "q": 4, "stats": {"calls": 9}, "now": "2026-01-01T10:05:00Z", "n": 1}
    guard = make_guard(POLICY, approver=QueueApprover())
    resumed(guard, before, after, **ids)
    assert guard.waiting() == []


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [("customer", 7, 8), ("tenant", "a", "b"), ("u", 1, 2), ("seats", 1, 2), ("count_id", 1, 2), ("users", 1, 2),
     ("user", {"id": 1, "calls": 1}, {"id": 2, "calls": 1}), ("count", 1, "ann"), ("admin", 1, True), ("status", 1, 2)],
)  # fmt: skip
def test_whatever_may_name_a_customer_may_not(make_guard, name, before, after):
    with pytest.raises(Blocked, match=rf"Its `context\.{name}` changed while it waited") as stopped:
        resumed(make_guard(POLICY), {name: before, "turn": 1}, {name: after, "turn": 2}, resume_key="k")
    assert "file" not in str(stopped.value)


def test_a_counter_that_changes_the_verdict_is_heeded(make_guard):
    with pytest.raises(Blocked, match=r"new reason to ask.*That is many"):
        resumed(make_guard(POLICY), {"q": 4}, {"q": 5}, resume_key="a")
    with pytest.raises(Blocked, match=r"blocked by policy.*too many"):
        resumed(make_guard(POLICY), {"q": 8}, {"q": 9}, resume_key="b")
    resumed(make_guard(POLICY), {"q": 5}, {"q": 0}, resume_key="c")


def test_a_live_counter_that_passes_a_rule_is_asked_about_again(make_guard, refund):
    context, script = {"q": 4}, ScriptedApprover(True, True)
    guard = make_guard(POLICY, approver=lambda request: context.update(q=context["q"] + 1) or script(request))
    assert refund(guard, context=context) == "ran"
    assert [request.decision.explanation for request in script.requests] == ["Ask.", "Ask. That is many."]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"args": {"command": "sh job.sh now"}}, "Its argument `command` changed"),
        ({"tool": "shell"}, "Its tool changed"),
        ({"cwd": "/srv"}, "Its directory changed"),
        ({}, "The file `.*job.sh`, which it runs, changed"),
    ],
)
def test_the_message_says_what_changed(make_guard, project, change, told):
    (project := project / ("deep" * 20)).mkdir()
    (project / "job.sh").write_text("git push\n")
    guard, call = make_guard(workspace=project), {"tool": "bash", "args": {"command": "sh job.sh"}, "resume_key": "k"}
    guard.authorize(**call).answer(YES, via="test")
    if not change:
        (project / "job.sh").write_text("git push --force\n")
    with pytest.raises(Blocked, match=told):
        guard.authorize(**call | change).start()
