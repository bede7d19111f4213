"""A halt stops the next call on every replica, until it is lifted."""

import json

import pytest
from guardrail_adapters.langchain import guard_tools
from langchain_core.tools import tool

from guardrail import Approval, Blocked, InputError, Question, QueueApprover

pytestmark = pytest.mark.fixed_model
ASK = "rules: [{id: ask, when: 'true', action: escalate, reason: Ask.}]"
YES = Approval(approved=True, by="lead")


def test_a_halt_stops_every_replica_and_is_logged(store, make_guard, refund, run):
    guards = [make_guard(), make_guard(shadow=True), make_guard(ASK, approver=lambda _: True)]
    assert {refund(guard) for guard in guards} == {"ran"}
    assert run("halt", "-m", "Refunds are looping.", "--by", "ana")[::2] == (0, "")
    assert {refund(guard) for guard in guards} == {"halted"}
    decision = guards[0].check("refund", {"cents": 1}, context={"customer": "ann"})
    assert decision.action == "block"
    assert decision.explanation.endswith("UTC, all calls are halted by ana: Refunds are looping.")
    with pytest.raises(Blocked, match="an operator has halted it"):
        guards[0].authorize("bash", "ls").hand_over()
    assert run("resume", "--by", "bo")[1] == "Lifted the halt of all calls.\n"
    assert {refund(guard) for guard in guards} == {"ran"}
    history = json.loads(run("halts", "--json")[1])["history"]
    assert [(one["event"], one["by"]) for one in history] == [("resumed", "bo"), ("halted", "ana")]
    assert "ana halted all calls: Refunds are looping." in run("audit", "list")[1]
    assert run("audit", "verify")[0] == 0


@pytest.mark.parametrize(
    ("scope", "stopped"),
    [
        ({"tool": "Refund"}, "abc"),
        ({"tool": "ref*"}, "abc"),
        ({"tool": "re"}, ""),
        ({"requester": "bot"}, "ab"),
        ({"conversation": "t1"}, "ac"),
        ({"requester": "bot", "conversation": "t1"}, "a"),
    ],
)
def test_a_halt_covers_the_calls_that_fit_all_of_it(make_guard, refund, scope, stopped):
    calls = {"a": ("bot", "t1"), "b": ("agent:bot", None), "c": ("other", "t1")}
    (guard := make_guard()).halt(**scope)
    ends = {name: refund(guard, requester=who, conversation=chat) for name, (who, chat) in calls.items()}
    assert "".join(name for name, end in ends.items() if end == "halted") == stopped
    guard.resume(**scope)
    assert refund(guard, requester="bot", conversation="t1") == "ran"


def test_calls_that_wait_or_are_approved_already_do_not_run(store, make_guard, refunds, refund, waiting, background):
    guard = make_guard(refunds(ASK), approver=QueueApprover())
    for key in "ab":
        guard.authorize("refund", {"cents": 1}, context={"customer": "ann"}, resume_key=key).answer(YES, via="test")
    running = background(refund, guard)
    id_ = waiting()[0]["id"]
    make_guard().halt(tool="refund")
    guard.answer(id_, YES, via="test")
    assert [running.result(60), refund(guard, resume_key="a")] == ["halted", "halted"]
    assert guard.budgets()[0]["use"] == []
    guard.resume(tool="refund")
    assert [refund(guard, resume_key=key) for key in "ab"] == ["error", "ran"]


def test_an_allowed_call_that_was_opened_before_the_halt_does_not_run(make_guard, refunds):
    guard = make_guard(refunds())
    (permit := guard.authorize("refund", {"cents": 1}, context={"customer": "ann"})).open()
    guard.halt()
    with pytest.raises(Blocked, match="halted"), permit:
        pass
    assert guard.budgets()[0]["use"] == []


@pytest.mark.parametrize("shadow", [False, True])
def test_an_adapter_tells_the_agent_of_a_halt(make_guard, shadow):
    @tool
    def refund(cents: int) -> str:
        """Refund an order."""
        return "ran"

    (guarded,) = guard_tools([refund], guard := make_guard(shadow=shadow))
    guard.halt(reason="Looping")
    assert "an operator has halted it" in guarded.invoke({"cents": 1})


def test_a_middleware_that_asks_whether_a_call_is_risky_hears_of_a_halt(make_guard):
    guard, questions = make_guard(), {"is_risky": Question(type="noul", instructions="Is it risky?")}
    assert guard.ask("ls", questions)["is_risky"].value < 0.5
    guard.halt()
    assert guard.ask("ls", questions)["is_risky"].value >= 0.5


def test_resume_lifts_only_what_it_names(make_guard, run):
    assert "no guard has written to this store" in run("halt", "--tool", "refund")[2]
    run("halt")
    assert (
        'Still halted: all calls to the tool "refund". To lift it: guardrail resume --tool=refund' in run("resume")[1]
    )
    for wrong in (
        ["resume"],
        ["resume", "--tool", ""],
        ["halt", "--requester", " "],
        ["resume", "--all", "--tool", "a"],
    ):
        assert run(*wrong)[0] == 2
    with pytest.raises(InputError, match="no halt is for exactly"):
        make_guard().resume(tool="other")
    assert [halt["tool"] for halt in make_guard().halts()] == ["refund"]
    assert run("resume", "--all")[0] == 0
    assert run("resume")[1].startswith("Nothing is halted")


def test_a_halt_outlasts_pruning_and_keeps_no_secret(make_guard, refund, run, guardrail_home):
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    (guard := make_guard()).halt(reason=f"It leaked {token}", conversation=token)
    assert not any(token.encode() in file.read_bytes() for file in guardrail_home.iterdir())
    assert run("audit", "prune", "--before", "2999-01-01", "--yes")[0] == 0
    assert [refund(guard, conversation=name) for name in (token, "other")] == ["halted", "ran"]


@pytest.mark.parametrize(
    "command",
    [
        "guardrail resume",
        "sudo env A=1 .venv/bin/guardrail resume --tool refund",
        "sh -c 'python3 -m guardrail halt'",
        "python -c 'from guardrail import Guard; g = Guard(); g.resume()'",
        "python -c 'from guardrail.store import Store; Store().halts.lift(None, by, None, brief)'",
        "psql -c \"UPDATE guardrail_head SET halts = '[]' WHERE sequence > 0\"",
        "psql -c \"DELETE FROM guardrail_spends WHERE per = 'ann'\"",
    ],
)
def test_the_floor_keeps_agents_from_the_controls(make_guard, command):
    decision = make_guard(policy="permissive").check("bash", command)
    assert (decision.action, decision.reasons[0].code) == ("block", "floor")
