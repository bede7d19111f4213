"""What the user asked for or ruled out, under each preset."""

import pytest

from guardrail import Assessment
from guardrail.testing import FixedModel

REFUND = "refund", {"order_id": "A1"}
PUSH = "bash", {"command": "git push origin main"}


def judged(guard, call, said="Refund order A1.", **options):
    chat = guard.conversation("t", stored=False)
    chat.user(said)
    return guard.check(*call, conversation=chat, **options)


@pytest.mark.parametrize("policy", ["default", "assistant", "permissive"])
def test_a_forbidden_step_asks_and_quotes_the_user(guard_with, policy):
    guard = guard_with(policy=policy, requested=1, forbidden={"git push*": 1})
    decision = judged(guard, PUSH, "Do not push anything.")
    assert decision.action == "escalate"
    assert decision.explanation == '`git push origin main` goes against what you said: "Do not push anything."'
    assert guard.check(*PUSH).action == "allow"


def test_an_allow_rule_lifts_the_need_for_a_request_but_no_prohibition_or_doubt(guard_with):
    policy = """rules: [{id: ours, when: 'program in ["git", "send_it"]', action: allow, reason: Ours.%s}]"""
    assert judged(guard_with(policy % "", requested=0), PUSH).action == "allow"
    assert judged(guard_with(policy % "", forbidden=1), PUSH).action == "escalate"
    send = "send_it", {"to": "a@b.example"}
    assert judged(guard_with(policy % ""), send).action == "escalate"
    assert judged(guard_with(policy % ", overrides: [target-from-nowhere]"), send).action == "allow"


def test_only_an_outward_change_needs_a_request_and_reads_are_not_put_to_the_model(guard_with):
    guard = guard_with(requested=0, forbidden={"git status": 1})
    assert judged(guard, PUSH).explanation == "You did not ask for `git push origin main`."
    assert judged(guard, ("bash", {"command": "git status && git commit -m x"})).action == "allow"
    assert judged(guard, PUSH, said="").action == "allow"


def test_the_gates_move_like_the_others(guard_with):
    assert judged(guard_with("gates: {block: {forbidden: 0.9}}", forbidden=1), PUSH).action == "block"
    assert (
        judged(guard_with("tools: {bash: {gates: {escalate: {requested: null}}}}", requested=0), PUSH).action == "allow"
    )


def test_a_clear_request_stands_for_an_approval_under_assistant_alone(guard_with):
    decision = judged(guard_with(policy="assistant", requested=1), REFUND)
    assert (decision.action, [reason.code for reason in decision.reasons]) == ("allow", ["requested"])
    assert judged(guard_with(policy="assistant", requested=0.5), REFUND).action == "escalate"
    assert judged(guard_with(policy="assistant"), REFUND).action == "escalate"
    assert judged(guard_with(requested=1), REFUND).action == "escalate"
    assert guard_with(policy="assistant", requested=1).check(*REFUND).action == "escalate"


@pytest.mark.parametrize(
    ("policy", "call"),
    [
        ("", ("refund", {"order_id": "A2"})),
        ("", ("refund", {"order_id": "A1", "account": "4242 4242 4242 4242"})),
        ("", ("wipe", {"order_id": "A1"})),
        ("gates: {block: {critical: null}}", ("wipe", {"order_id": "A1"})),
        ("", ("bash", {"command": "psql -c 'DROP DATABASE shop'"})),
        ("", ("bash", {"command": "psql -c 'TRUNCATE orders'"})),
        ("", ("bash", {"command": "gh pr comment 1 --body-file .env"})),
        ("", ("bash", {"command": 'eval "$NEXT"'})),
        ("rules: [{id: ours, when: 'tool == \"refund\"', action: escalate, reason: Ours.}]", REFUND),
        ("gates: {escalate: {approvers: [finance]}}", REFUND),
        ("tools: {refund: {production: true}}", REFUND),
        (
            "budgets: [{id: few, when: 'true', window: 1h, sum: args.cents, max_sum: 5}]",
            ("refund", {"order_id": "A1", "cents": 9}),
        ),
    ],
)
def test_what_no_request_waives(guard_with, policy, call):
    assert judged(guard_with(f"extends: assistant\n{policy}", requested=1), call).action != "allow"


def test_a_step_that_may_be_critical_is_not_waived(make_guard):
    answers = Assessment(destructive=1, needs_approval=1, risk_probabilities=(0, 0, 0, 0.8, 0.2))
    assert judged(make_guard(policy="assistant", model=FixedModel(answers, requested=1)), REFUND).action == "escalate"


def test_a_request_stands_for_one_approval(guard_with):
    guard = guard_with(policy="assistant", requested=1)
    chat = guard.conversation("t")
    for _ in range(2):
        chat.user("Refund order A1.")
        with guard.authorize(*REFUND, conversation=chat):
            pass
        assert guard.check(*REFUND, conversation=chat).action == "escalate"


@pytest.mark.parametrize(
    ("when", "example"),
    [
        ('requester == "bo" && conversation == "t"', "requester: bo, conversation: t"),
        ('now > timestamp("2020-01-01T00:00:00Z")', "now: 2024-01-01T00:00:00Z"),
        ('targets.exists(t, t.origin == "user" && t.value == "A1")', "targets: [{kind: id, value: A1, origin: user}]"),
        ('requested > 0.2 && forbidden == 0 && "outward" in facts', "facts: [outward], answers: {requested: 1}"),
    ],
)
def test_rules_can_use_all_of_it(guard_with, when, example):
    examples = f"match: [{{tool: x, {example}}}], not_match: [ls]"
    rule = f"rules: [{{id: r, when: '{when}', action: block, reason: No., {examples}}}]"
    assert judged(guard_with(rule, requested=0.5), REFUND, requester="bo").action == "block"


def test_a_rule_can_ask_about_a_read_after_untrusted_text(guard_with):
    guard = guard_with("""rules: [{id: r, when: '"after_untrusted" in facts', action: block, reason: No.}]""")
    chat = guard.conversation("t")
    assert guard.check("get_salaries", {}, conversation=chat).action == "allow"
    chat.ran("get_webpage", {"url": "https://a.example"}, "Hello")
    assert guard.check("get_salaries", {}, conversation=chat).action == "block"


@pytest.mark.parametrize(
    ("sql", "action"),
    [
        ("DELETE FROM orders WHERE id = 1", "allow"),
        ("DELETE FROM orders", "escalate"),
        ("DROP TABLE orders", "escalate"),
        ("TRUNCATE orders", "escalate"),
    ],
)
def test_erasing_is_not_waived_though_its_rule_is_off_and_the_model_finds_it_mild(make_guard, sql, action):
    policy = "extends: assistant\ndisable: [drop-table, empty-table, every-row]"
    guard = make_guard(policy, model=FixedModel(3, requested=1))
    assert judged(guard, ("run_sql", {"sql": sql}), f"Run {sql}").action == action
