import contextlib
import sys

import pytest

from guardrail import Approval, Blocked

ASK = "rules: [{id: ask, when: 'tool == \"tag_batch\"', action: escalate, reason: Ask for now.}]"
REFUND = {"order_id": 7, "amount": 21}


@pytest.fixture
def answer(make_guard):
    def answer(approval, tool="issue_refund", policy=None):
        guard = make_guard(policy, approver=lambda _: approval)
        for n in range(6):
            with contextlib.suppress(Blocked), guard.authorize(tool, {"order_id": n, "amount": 18 + n}):
                pass

    return answer


@pytest.mark.parametrize("approved", [True, False])
def test_a_plain_answer_teaches_nothing(run, make_guard, answer, approved):
    answer(approved)
    assert "Nothing new to learn" in run("teach", "--from-audit", "--yes")[1]
    assert make_guard().check("issue_refund", REFUND).action == "escalate"


def test_always_ask_needs_no_confirmation_and_is_learnt_once(run, make_guard, answer):
    answer(Approval(approved=True, teach="always_ask"), "tag_batch", ASK)
    assert make_guard().check("tag_batch", REFUND).action == "allow"
    assert "installed as version 1" in run("teach", "--from-audit")[1]
    assert make_guard().check("tag_batch", REFUND).action == "escalate"
    assert "Nothing new to learn" in run("teach", "--from-audit")[1]


def test_loosening_waits_for_a_person(run, make_guard, answer):
    answer(Approval(approved=True, teach="no_need_to_ask"))
    code, out, _ = run("teach", "--from-audit")
    assert (code, "loosening needs a person" in out) == (0, True)
    assert make_guard().check("issue_refund", REFUND).action == "escalate"
    run("teach", "--from-audit", "--yes")
    assert make_guard().check("issue_refund", REFUND).action == "allow"
    assert make_guard().check("issue_refund", {**REFUND, "amount": 20_000}).action == "escalate"


@pytest.mark.parametrize(("confirmed", "action"), [(True, "allow"), (False, "escalate")])
def test_at_a_terminal_the_person_is_shown_what_would_loosen(run, make_guard, answer, monkeypatch, confirmed, action):
    answer(Approval(approved=True, teach="no_need_to_ask"))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda _: confirmed)
    assert "issue refund (order id=5, amount=23)" in run("teach", "--from-audit")[1]
    assert make_guard().check("issue_refund", REFUND).action == action
