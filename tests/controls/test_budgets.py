"""A budget is exact, and only what runs spends it."""

import json
import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from guardrail import Approval, Blocked, PolicyError, QueueApprover
from guardrail._controls import Rehearsal
from guardrail.store import close_declined, close_handed
from guardrail.testing import ScriptedApprover

pytestmark = pytest.mark.fixed_model
ANN = {"context": {"customer": "ann"}}
YES = Approval(approved=True, by="lead")
BLOCK = "    action: block"
ASK = "rules: [{id: ask, when: 'tool == \"refund\"', action: escalate, reason: Ask.}]"


def used(guard):
    return {use["per"]: (use["calls"], use["sum"]) for use in guard.budgets()[0]["use"]}


def test_twelve_parallel_refunds_on_two_replicas_run_five(store, make_guard, refunds, refund, logged):
    replicas, start = [make_guard(refunds()), make_guard(refunds())], threading.Barrier(12)
    with ThreadPoolExecutor(12) as pool:
        ends = list(pool.map(lambda n: (start.wait(), refund(replicas[n % 2]))[1], range(12)))
    assert sorted(ends) == ["no_approver"] * 7 + ["ran"] * 5
    assert used(replicas[0]) == {"ann": (5, 5)}
    assert [record["action"] for record in logged()] == ["allow"] * 5 + ["escalate"] * 7
    assert refund(replicas[0], customer="bo") == "ran"


def test_processes_share_a_sum(store, make_guard, refunds, refund, logged):
    guard, forks = make_guard(refunds()), multiprocessing.get_context("fork")
    children = [forks.Process(target=lambda: [refund(guard, 300) for _ in range(3)]) for _ in range(4)]
    for step in ("start", "join"):
        for child in children:
            getattr(child, step)()
    assert [record["status"] for record in logged()] == ["succeeded"] * 3 + ["stopped"] * 9


def test_the_window_slides(store, make_guard, refunds, refund, clock, query):
    guard = make_guard(refunds())
    assert refund(guard, 600) == "ran"
    clock.skip(12 * 3600)
    assert [refund(guard, 400), refund(guard, 1)] == ["ran", "no_approver"]
    clock.skip(12 * 3600)
    assert [refund(guard, 601), refund(guard, 600)] == ["no_approver", "ran"]
    clock.skip(-3600)  # A clock that is set back gives no room.
    assert refund(guard, 1) == "no_approver"
    clock.skip(40 * 86_400)
    assert refund(guard, 1000) == "ran"
    assert query("SELECT count(*) FROM guardrail_spends") == [(1,)]


def test_check_shows_a_spent_budget_and_writes_nothing(store, make_guard, refunds, refund, logged):
    guard = make_guard(refunds("    reason: Finance decides.", "    approvers: [finance]"))
    assert {guard.check("refund", {"cents": 900}, **ANN).action for _ in range(7)} == {"allow"}
    assert refund(guard, 900) == "ran"
    decision = guard.check("refund", {"cents": 900}, **ANN)
    assert decision.explanation == (
        'This would go over the budget "refunds" for "ann": 900 of 1,000 was spent in the last 24h, and this adds 900. '
        "Finance decides."
    )
    assert (decision.reasons[0].code, decision.reasons[0].approvers) == ("budget", ("finance",))
    assert [record["budgets"] for record in logged()] == [[{"id": "refunds", "per": "ann", "calls": 1, "sum": 900}]]


def test_a_call_that_never_ran_spends_nothing(store, make_guard, refunds, refund, clock):
    guard = make_guard(refunds(ASK), approver=ScriptedApprover(False, None))
    assert [refund(guard, 2), refund(guard)] == ["rejected", "no_approver"]
    guard.authorize("refund", {"cents": 1}, resume_key="k", **ANN).answer(YES, via="test")
    clock.skip(1000)
    assert refund(guard, resume_key="k") == "expired"
    assert used(guard) == {}

    guard = make_guard(refunds())
    (refused := guard.authorize("refund", {"cents": 500}, **ANN)).open()
    assert refund(guard, 400) == "ran"
    with pytest.raises(Blocked):
        refused.refuse("The client cancelled it.")
    assert used(guard) == {"ann": (1, 400)}


def test_a_call_that_failed_has_spent(make_guard, refunds):
    with pytest.raises(TimeoutError), (guard := make_guard(refunds())).authorize("refund", {"cents": 7}, **ANN):
        raise TimeoutError
    assert used(guard) == {"ann": (1, 7)}


def test_an_approved_call_spends_its_edited_amount_once(store, make_guard, refunds, refund):
    guard = make_guard(refunds(), approver=ScriptedApprover(Approval(approved=True, args={"cents": 800}), True))
    assert [refund(guard, 5000, resume_key="k") for _ in range(2)] == ["ran", "error"]
    assert used(guard) == {"ann": (1, 800)}
    assert refund(guard, 300) == "ran"
    assert used(guard) == {"ann": (2, 1100)}


def test_no_approval_or_edit_gets_past_a_budget_that_blocks(make_guard, refunds, refund):
    guard = make_guard(refunds(BLOCK, ASK))
    for key in "ab":
        guard.authorize("refund", {"cents": 600}, resume_key=key, **ANN).answer(YES, via="test")
    assert [refund(guard, 600, resume_key=key) for key in "ab"] == ["ran", "policy"]
    editing = make_guard(refunds(BLOCK, ASK), approver=lambda _: Approval(approved=True, args={"cents": 401}))
    assert refund(editing) == "policy"
    assert used(guard) == {"ann": (1, 600)}


@pytest.mark.parametrize("key", [None, "k"])
@pytest.mark.parametrize("awaited", [False, True])
async def test_a_budget_that_fills_during_the_wait_is_asked_about(make_guard, refunds, refund, logged, key, awaited):
    other, asked = make_guard(refunds()), []

    def approver(request):
        asked.append([reason.rule for reason in request.decision.reasons])
        return len(asked) > 1 or refund(other, 900) == "ran"

    permit = make_guard(refunds(ASK), approver=approver).authorize("refund", {"cents": 200}, resume_key=key, **ANN)
    if awaited:
        async with permit:
            pass
    else:
        with permit:
            pass
    assert asked == [["ask"], ["refunds", "ask"]]
    assert [record["status"] for record in logged()] == ["stopped", "succeeded", "succeeded"]
    assert used(other) == {"ann": (2, 1100)}


def test_a_host_that_cannot_be_asked_again_is_told_why(make_guard, refunds, refund):
    guard = make_guard(refunds(ASK))
    for key in "ab":
        guard.authorize("refund", {"cents": 600}, resume_key=key, **ANN).answer(YES, via="test")
    assert refund(guard, 600, resume_key="a") == "ran"
    with pytest.raises(Blocked, match=r"new reason to ask.*600 of 1,000 was spent"):
        guard.authorize("refund", {"cents": 600}, resume_key="b", **ANN).start()


@pytest.mark.parametrize("more", [[], [ASK]])
def test_a_paused_call_spends_once(store, make_guard, refunds, refund, more):
    guard = make_guard(refunds(BLOCK, *more), approver=lambda _: True)
    with guard.authorize("refund", {"cents": 900}, resume_key="k", context={"customer": "ann", "turn": 1}) as permit:
        permit.pause()
    assert refund(guard, 900, resume_key="k", context={"customer": "ann", "turn": 2}) == "ran"
    assert used(guard) == {"ann": (1, 900)}


def test_preparing_asks_about_a_spent_budget_and_spends_nothing(make_guard, refunds, logged):
    guard = make_guard(refunds(), approver=QueueApprover())
    assert guard.authorize("refund", {"cents": 1000}, resume_key="a", **ANN).prepare() is None
    assert guard.authorize("refund", {"cents": 1001}, resume_key="b", **ANN).prepare() is not None
    assert (used(guard), len(logged())) == ({}, 1)


def test_a_call_that_is_handed_over_spends_unless_its_host_declines(store, make_guard, refunds):
    guard = make_guard(refunds())
    for ticket, cents in (("a1:", 900), ("b2:", 500), ("c3:", 30)):
        guard.authorize("refund", {"cents": cents}, run_id="r", **ANN).hand_over(ticket)
    assert used(guard) == {"ann": (3, 1430)}
    close_declined(guard.store.log, "r")
    assert used(guard) == {"ann": (1, 900)}
    close_handed(guard.store.log, "r", "b2:", "succeeded", {}, by="me", via="hook")
    assert used(guard) == {"ann": (2, 1400)}


@pytest.mark.parametrize(
    ("cents", "spends"),
    [(-500, 0), ("-5", 0), ("90", 90), ("lots", 0), (float("nan"), 0), ("inf", 0), (None, 0), (True, 0), ([5], 0)],
)
def test_an_odd_amount_asks_and_gains_no_room(make_guard, refunds, refund, cents, spends):
    guard = make_guard(refunds(), approver=(approver := ScriptedApprover(True)))
    assert [refund(guard, 900), refund(guard, cents)] == ["ran", "ran"]
    assert [reason.code for reason in approver.requests[0].decision.reasons] == ["budget_error"]
    assert used(guard) == {"ann": (2, 900 + spends)}


def test_what_cannot_be_counted_is_stopped(make_guard, refunds, refund):
    guard = make_guard(refunds(BLOCK))
    assert "`sum` fails" in guard.check("refund", {}, **ANN).explanation
    assert [refund(guard, context={}), refund(guard, customer=None), refund(guard, 10**30)] == ["policy"] * 3
    assert refund(make_guard(refunds("unattended: true")), 1001) == "policy"


def test_amounts_add_up_exactly_and_spellings_share_an_account(make_guard, refunds, refund):
    guard = make_guard(refunds().replace("1000", "0.3"))
    assert [refund(guard, 0.1, 7), refund(guard, Decimal("0.2"), " 7"), refund(guard, 1e-9, 7.0)] == [
        *("ran", "ran", "no_approver")
    ]
    assert [refund(guard, 0.3, name) for name in ("bo@example.com", "Bo@Example.com")] == ["ran", "no_approver"]


def test_each_matching_step_counts_and_a_call_counts_once(make_guard):
    guard = make_guard("""
budgets:
  - {id: tags, when: 'program == "git" && "tag" in words', per: conversation, window: 1h, max_calls: 2}
  - {id: calls, when: tool == "bash", per: requester, window: 1h, max_calls: 9}
""")
    with guard.authorize("bash", "git tag a && ls && sh -c 'git tag b'", conversation="c", requester="me"):
        pass
    assert [[(use["per"], use["calls"]) for use in one["use"]] for one in guard.budgets()] == [[("c", 2)], [("me", 1)]]
    assert [guard.check("bash", "git tag c", conversation=name).action for name in "cd"] == ["escalate", "allow"]


def test_a_budget_sees_what_the_conversation_says_of_a_step(make_guard):
    guard = make_guard(
        """budgets: [{id: b, when: "targets.exists(t, t.origin == 'user')", window: 1h, max_calls: 0}]"""
    )
    (chat := guard.conversation("c")).user("Write to bo@example.com.")
    reasons = guard.check("send_email", {"to": "bo@example.com"}, conversation=chat).reasons
    assert [reason.code for reason in reasons] == ["budget"]


def test_an_edit_past_a_budget_needs_the_budgets_approvers(make_guard, refunds, refund):
    guard = make_guard(
        refunds("    approvers: finance", ASK), approver=lambda _: Approval(approved=True, args={"cents": 1001})
    )
    assert (refund(guard), used(guard)) == ("no_approver", {})


def test_shadow_mode_counts_apart_and_stops_nothing(make_guard, refunds, refund, logged):
    shadow = make_guard(refunds(), shadow=True)
    assert {refund(shadow) for _ in range(7)} == {"ran"}
    assert [record["action"] for record in logged()] == ["allow"] * 5 + ["escalate"] * 2
    assert (used(shadow), used(make_guard(refunds()))) == ({"ann": (7, 7)}, {})


def test_a_secret_in_per_is_not_stored(make_guard, refunds, logged):
    secret = "hunter2-correct-horse"
    with (guard := make_guard(refunds())).authorize(
        "refund", {"cents": 1, "password": secret}, context={"customer": secret}
    ):
        pass
    assert used(guard) == {"REDACTED": (1, 1)}
    assert logged()[0]["budgets"][0]["per"] == "REDACTED"


def test_a_rehearsal_counts_in_memory_what_is_said_to_have_run(make_guard, refunds, refund):
    guard = make_guard(refunds())
    assert refund(guard, 1000) == "ran"
    guard.halt()
    guard.rehearsal, actions = Rehearsal(), []
    for _ in range(6):
        actions += {guard.check("refund", {"cents": 1}, **ANN).action for _ in range(2)}
        guard.rehearsal.ran()
    assert actions == ["allow"] * 5 + ["escalate"]


def test_replay_counts_by_the_times_in_the_log(make_guard, refunds, refund, clock, run, tmp_path):
    guard = make_guard()
    for hours in (0, 1, 1, 23):
        clock.skip(hours * 3600)
        assert refund(guard, 400) == "ran"
    guard.halt()
    assert refund(guard, 1) == "halted"
    (policy := tmp_path / "new.yaml").write_text(refunds(ASK.replace("escalate", "allow")))
    changes = [json.loads(line) for line in run("policy", "replay", policy, "--json")[1].splitlines()]
    assert [(one["before"], one["after"], one["reasons"][0]["rule"]) for one in changes] == [
        ("allow", "escalate", "refunds")
    ]


def test_the_command_shows_the_use(make_guard, refunds, refund, run):
    refund(guard := make_guard(refunds()), 1000, "a\x1b[2J")
    assert run("budgets", "--policy", guard.policy.files[-1])[1].splitlines()[1].split() == [
        *("refunds", "24h", "a\\x1b[2J", "1", "of", "5", "1,000", "of", "1,000", "spent")
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("24h", "1M", r":6: .*such as 30s"),
        ("24h", "60", r":6: .*such as 30s"),
        ("max_calls: 5", "max_call: 5", 'Did you mean "max_calls"'),
        ("max_calls: 5", "max_calls: -1", ":7: "),
        ("max_sum: 1000", "max_sum: .nan", ":9: "),
        ("    max_sum: 1000", "", "go together"),
        ("args.cents", "tool", "gives a number"),
        ("context.customer", "customer", 'per: unknown name "customer"'),
        ("max_calls: 5", "action: allow", "'escalate' or 'block'"),
        ("max_calls: 5", "action: block\n    approvals: 2", "only an escalation"),
    ],
)
def test_a_wrong_budget_does_not_load(make_guard, refunds, old, new, message):
    with pytest.raises(PolicyError, match=message):
        make_guard(refunds().replace(old, new))


def test_budgets_are_inherited_and_can_be_disabled(make_guard, refunds, tmp_path, run):
    (tmp_path / "base.yaml").write_text(refunds().replace('tool == "refund"', 'program == "git push"'))
    assert [len(make_guard(f"extends: base.yaml\ndisable: [{off}]").budgets()) for off in ("", "refunds")] == [1, 0]
    with pytest.raises(PolicyError, match="has that id already"):
        make_guard(refunds("extends: base.yaml"))
    _, out, err = run("policy", "check", tmp_path / "base.yaml")
    assert "1 budget." in out
    assert 'budget "refunds" can never count a call' in err
