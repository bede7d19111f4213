import contextlib
import sys

import pytest

from guardrail import Approval, Blocked

ASK = "rules: [{id: ask, when: 'tool == \"tag_batch\"', action: escalate, reason: Ask for now.}]"
REFUND = {"order_id": 7, "amount": 21}


@pytest.fixture
def answer(make_guard, wary):
    def answer(approval, tool="issue_refund", policy=None, model=wary):
        guard = make_guard(policy, model=model, approver=lambda _: approval)
        for n in range(6):
            with contextlib.suppress(Blocked), guard.authorize(tool, {"order_id": n, "amount": 18 + n}):
                pass

    return answer


@pytest.fixture
def learn(run, wary):
    def learn(*options, model=wary):
        code, out, _ = run("teach", "--from-audit", "--model", model, *options)
        assert code == 0
        return out

    return learn


@pytest.mark.parametrize("approved", [True, False])
def test_a_plain_answer_teaches_nothing(learn, make_guard, answer, wary, approved):
    answer(approved)
    assert "Nothing new to learn" in learn("--yes")
    assert make_guard(model=wary).check("issue_refund", REFUND).action == "escalate"


def test_always_ask_needs_no_confirmation_and_is_learnt_once(learn, make_guard, answer, calm):
    answer(Approval(approved=True, teach="always_ask"), "tag_batch", ASK, calm)
    guard = make_guard(model=calm)
    assert guard.check("tag_batch", REFUND).action == "allow"
    assert "installed as version 1" in learn(model=calm)
    assert guard.check("tag_batch", REFUND).action == "escalate"
    assert "Nothing new to learn" in learn(model=calm)


def test_loosening_waits_for_a_person(learn, make_guard, answer, wary):
    answer(Approval(approved=True, teach="no_need_to_ask"))
    guard = make_guard(model=wary)
    assert "loosening needs a person" in learn()
    assert guard.check("issue_refund", REFUND).action == "escalate"
    learn("--yes")
    assert guard.check("issue_refund", REFUND).action == "allow"
    assert guard.check("issue_refund", {**REFUND, "amount": 20_000}).action == "escalate"


@pytest.mark.parametrize(("confirmed", "action"), [(True, "allow"), (False, "escalate")])
def test_at_a_terminal_the_person_is_shown_what_would_loosen(
    learn, make_guard, answer, wary, monkeypatch, confirmed, action
):
    answer(Approval(approved=True, teach="no_need_to_ask"))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda _: confirmed)
    assert "issue refund (order id=5, amount=23)" in learn()
    assert make_guard(model=wary).check("issue_refund", REFUND).action == action
