"""Who may approve: groups, several people, and nobody for their own call, through every channel."""

import pytest

from guardrail import Approval, ApprovalError, Blocked, PolicyError, QueueApprover
from guardrail._display import user_name
from guardrail.server import Caller, Role, Tokens
from guardrail.store import Store
from guardrail.testing import FixedModel

POLICY = """
rules:
  - {id: any-refund, when: 'tool == "refund"', action: escalate, reason: A person sees refunds.}
  - id: large-refund
    when: tool == "refund" && args.cents > 20000
    action: escalate
    reason: Finance approves large refunds.
    approvers: [Finance]
    approvals: 2
  - {id: abroad, when: 'tool == "refund" && args.land != "de"', action: escalate, reason: Abroad., approvers: legal}
"""
SMALL, LARGE = {"cents": 100, "land": "de"}, {"cents": 30000, "land": "de"}
PEOPLE = {"ana": ("finance",), "ANA": ("finance",), "bo": ("finance",), "cy": ("legal",), "di": ()}
YES, NO = Approval(approved=True), Approval(approved=False)


@pytest.fixture
def make_guard(make_guard):
    return lambda policy=POLICY, **options: make_guard(policy, **{"model": FixedModel(0), **options})


@pytest.fixture
def tokens():
    with Store() as store:
        return {name: Tokens(store.tokens).create(Caller(name, Role.REVIEWER, PEOPLE[name])) for name in PEOPLE}


@pytest.fixture
def held(make_guard, tokens):
    class Held:
        """A paused refund."""

        def __init__(self, args=LARGE, judged_by=POLICY, **options):
            self.guard, self.desk, self.args = make_guard(**options), make_guard(judged_by), args
            self.id = self.permit().open().id

        def permit(self):
            return self.guard.authorize("refund", self.args, resume_key="k")

        def answer(self, name, approval=YES, revision=0, **edit):
            approval = Approval(approved=True, args=self.args | edit) if edit else approval
            self.desk.answer(self.id, approval, via="test", token=tokens[name], revision=revision)

        def run(self):
            return attempt(self.permit())

    return Held


def attempt(permit):
    try:
        with permit:
            return permit.args
    except Blocked as blocked:
        return blocked.cause


def test_it_takes_two_different_members_and_the_record_names_them(store, held, logged):
    call = held()
    with pytest.raises(ApprovalError, match="2 approvals from finance"):
        call.answer("di")
    call.answer("ana")
    for again in ("ana", "ANA"):
        with pytest.raises(ApprovalError, match="already"):
            call.answer(again)
    assert call.run() == "waiting"
    assert logged()[0]["status"] == "waiting"
    call.answer("bo")
    assert call.run() == LARGE
    (record,) = logged()
    assert record["approval"]["approvers"] == [one["by"] for one in record["answers"]] == ["ana", "bo"]
    assert record["withdrawn"] is None


def test_each_rule_needs_its_own_group(held):
    call = held(args := LARGE | {"land": "fr"})
    call.answer("ana")
    call.answer("bo")
    assert call.run() == "waiting"
    call.answer("cy")
    assert call.run() == args


def test_anyones_rejection_ends_it(held):
    (call := held()).answer("ana")
    call.answer("di", NO)
    with pytest.raises(ApprovalError, match="rejected by di"):
        call.answer("bo")
    assert call.run() == "rejected"


def test_an_edit_starts_the_count_again_and_cannot_leave_the_rule(held):
    call = held()
    with pytest.raises(ApprovalError, match="finance"):
        call.answer("di", cents=5)
    call.answer("ana")
    call.answer("bo", cents=5)
    assert call.run() == "waiting"
    (edited,) = call.guard.waiting()
    assert edited.args["cents"] == 5
    with pytest.raises(ApprovalError, match="has been edited"):
        call.answer("ana")
    call.answer("ana", revision=edited.revision)
    assert call.run() == LARGE | {"cents": 5}


def test_an_edit_into_another_groups_rule_waits_for_that_group(held):
    (call := held(SMALL)).answer("di", land="fr")
    assert call.run() == "waiting"
    call.answer("cy", revision=1)
    assert call.run() == SMALL | {"land": "fr"}


def test_an_approval_of_an_edit_grants_nothing_to_the_call_that_was_edited(held):
    (call := held(SMALL)).answer("di", land="fr")
    assert all("edited" in offer["why_not"] for offer in call.guard.preview_grants(call.id))
    with pytest.raises(ApprovalError, match="No such grant"):
        call.answer("cy", Approval(approved=True, grant="always"), revision=1)
    assert call.guard.grants() == []


def test_the_command_line_says_that_a_rejection_can_withdraw_an_approval_and_that_it_did(held, run):
    call = held(SMALL)
    assert "a rejection withdraws it" in run("approvals", "approve", call.id, "--by", "ana")[1]
    assert "withdrew the approval of ana" in run("approvals", "reject", call.id, "--by", "bo")[1]


def test_an_edit_does_not_get_in_where_the_reviewers_side_has_another_policy(held):
    (call := held(SMALL, judged_by="extends: default")).answer("di", cents=90000)
    assert call.run() != SMALL | {"cents": 90000}
    assert call.guard.waiting() == []


def test_an_edit_with_no_token_cannot_enter_a_groups_rule(make_guard):
    guard = make_guard(approver=lambda _: Approval(approved=True, args=LARGE))
    with pytest.raises(Blocked, match="As edited, it needs 2 approvals from finance"), guard.authorize("refund", SMALL):
        pytest.fail("it ran")


def test_what_loosens_later_calls_takes_every_approver(held, logged):
    (call := held()).answer("ana")
    call.answer("bo", Approval(approved=True, teach="no_need_to_ask", known=True))
    assert logged()[0]["approval"]["teach"] is None
    assert "installed" not in logged()[0]["approval"]


def test_a_name_alone_speaks_for_no_group(held, run):
    call = held(SMALL | {"land": "fr"})
    with pytest.raises(ApprovalError, match="token"):
        call.guard.answer(call.id, Approval(approved=True, by="cy"), via="test")
    code, _, error = run("approvals", "approve", call.id, "--by", "cy")
    assert code != 0
    assert "1 approval from legal" in error
    (permit := call.permit()).answer(Approval(approved=True, by="cy"), via="host")
    assert not permit.answered
    assert call.run() == "waiting"


def test_the_command_line_with_a_token(held, tokens, run, monkeypatch):
    call = held()
    monkeypatch.setenv("GUARDRAIL_REVIEWER_TOKEN", tokens["ana"])
    assert "still needs 1 approval from finance" in run("approvals", "approve", call.id, "--set", "cents=900")[1]
    assert "already" in run("approvals", "approve", call.id, "--by", "bo", "--revision", 1)[2]
    assert "--revision" in run("approvals", "approve", call.id, "--token", tokens["bo"])[2]
    listed = run("approvals", "list")[1]
    assert "cents: 900" in listed
    assert "Edited and approved by ana." in listed
    assert "not a reviewer's token" in run("approvals", "approve", call.id, "--token", "grt_0")[2]
    assert run("approvals", "approve", call.id, "--token", tokens["bo"], "--revision", 1)[0] == 0
    assert call.run() == LARGE | {"cents": 900}


@pytest.mark.parametrize("channel", ["callback", "hand_over"])
def test_a_channel_that_cannot_speak_for_the_group_leaves_the_call_for_its_retry(make_guard, tokens, channel):
    guard = make_guard(approver=(lambda _: Approval(approved=True, by="cy")) if channel == "callback" else None)

    def call(call_id):
        permit = guard.authorize("refund", SMALL | {"land": "fr"}, call_id=call_id)
        permit.hand_over() if channel == "hand_over" else permit.__enter__()
        return permit

    for call_id in "ab":
        with pytest.raises(Blocked, match="1 approval from legal") as stopped:
            call(call_id)
        assert stopped.value.cause == "waiting"
    (request,) = guard.waiting()
    guard.answer(request.id, YES, via="test", token=tokens["cy"])
    assert call("c").id == request.id
    with pytest.raises(Blocked):
        call("d")


BUDGET = """
rules: [{id: any-refund, when: 'tool == "refund" && args.cents < 500', action: escalate, reason: A person sees it.}]
budgets:
  - {id: day, when: 'tool == "refund"', window: 24h, sum: args.cents, max_sum: 1000, action: escalate,
     approvers: [legal]}
"""


def test_a_budget_names_its_approvers_too(make_guard, tokens):
    guard = make_guard(BUDGET)
    with pytest.raises(Blocked, match="1 approval from legal"):
        guard.authorize("refund", LARGE, call_id="a").hand_over()
    guard.answer(guard.waiting()[0].id, YES, via="test", token=tokens["cy"])
    guard.authorize("refund", LARGE, call_id="b").hand_over()
    assert guard.budgets()[0]["use"][0]["sum"] == LARGE["cents"]


def test_an_edit_cannot_overdraw_such_a_budget(make_guard):
    guard = make_guard(BUDGET, approver=lambda _: Approval(approved=True, args=LARGE))
    with pytest.raises(Blocked, match="As edited, it needs 1 approval from legal"), guard.authorize("refund", SMALL):
        pytest.fail("it ran")


def test_a_waiting_call_runs_at_the_last_approval(make_guard, tokens, background, waiting):
    guard = make_guard(approver=QueueApprover())
    result = background(attempt, guard.authorize("refund", LARGE))
    for name in ("ana", "bo"):
        guard.answer(waiting()[0]["id"], YES, via="test", token=tokens[name])
    assert result.result(30) == LARGE


@pytest.mark.parametrize("requester", ["di", "Di", "agent:di"])
def test_nobody_approves_their_own_call(held, requester):
    call = held(SMALL, requester=requester)
    with pytest.raises(ApprovalError, match="your own call"):
        call.answer("di")
    with pytest.raises(ApprovalError, match="your own call"):
        call.guard.answer(call.id, Approval(approved=True, by="di"), via="test")
    call.answer("di", NO)
    assert call.run() == "rejected"


def test_nor_through_a_callback(make_guard):
    guard = make_guard(requester="di", approver=lambda _: Approval(approved=True, by="di"))
    with pytest.raises(Blocked, match="your own call"), guard.authorize("refund", SMALL):
        pytest.fail("it ran")


def test_a_lone_developer_answers_their_own_agent(held, run, logged):
    call = held(SMALL)
    assert run("approvals", "approve", call.id)[0] == 0
    assert call.run() == SMALL
    assert logged()[0]["requester"] == logged()[0]["approval"]["by"] == user_name()


def test_a_rule_that_cannot_be_evaluated_keeps_its_people(make_guard):
    assert make_guard().check("refund", {"land": "de"}).needs == [(("finance",), 2)]


@pytest.mark.parametrize("command", ["git push", "git push 'main", "./push.sh", "frobnicate9 now"])
def test_a_gates_group_also_gets_what_the_model_cannot_judge(make_guard, project, command):
    (project / "push.sh").write_text("git push\n")
    policy = "gates: {escalate: {approvers: [ops]}}\nscript_gates: {block: {critical: 0.99}}"
    guard = make_guard(policy, model=None if "frob" in command else FixedModel(0, steps={"git push": 3}))
    assert guard.check("bash", command).needs == [(("ops",), 1)]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("action: block, approvers: [a]", "only an escalation"),
        ("action: escalate, approvals: 0", "approvals"),
        ("action: escalate, approvals: true", "approvals"),
        ("action: escalate, approvers: 'a, b'", "group's name"),
        ("action: escalate, approver: [a]", 'Did you mean "approvers"'),
    ],
)
def test_a_wrong_setting_is_named(make_guard, setting, said):
    with pytest.raises(PolicyError, match=said):
        make_guard(f"rules: [{{id: a, when: 'true', reason: No., {setting}}}]")


def test_tokens_have_groups(run):
    assert run("tokens", "create", "ana", "--role", "reviewer", "--group", "Finance", "--group", "legal")[0] == 0
    assert "finance, legal" in run("tokens", "list")[1]
    assert "only a reviewer" in run("tokens", "create", "bot", "--role", "agent", "--group", "finance")[2]
    assert "Repeat the option" in run("tokens", "create", "bo", "--role", "reviewer", "--group", "a,b")[2]


def test_a_tokens_owner_cannot_approve_its_calls_though_it_is_revoked(held, tokens, run):
    run("tokens", "create", "laptop", "--role", "agent", "--owner", "Di")
    tokens["phone"] = run("tokens", "create", "phone", "--role", "reviewer", "--owner", "di")[1]
    assert "Di" in run("tokens", "list")[1]
    call = held(SMALL, requester="agent:laptop")
    run("tokens", "revoke", "laptop")
    for name in ("di", "phone"):
        with pytest.raises(ApprovalError, match="your own call"):
            call.answer(name)
    assert "your own call" in run("approvals", "approve", call.id, "--token", tokens["phone"])[2]
    call.answer("bo")
    assert call.run() == SMALL


def test_an_owner_is_not_let_off_for_being_at_the_stores_terminal(held, run):
    run("tokens", "create", "laptop", "--role", "agent", "--owner", user_name())
    assert "your own call" in run("approvals", "approve", held(SMALL, requester="agent:laptop").id)[2]


def test_one_persons_tokens_count_once(held, tokens, run, logged):
    for name in ("phone", "tablet"):
        tokens[name] = run("tokens", "create", name, "--role", "reviewer", "--group", "finance", "--owner", "ana")[1]
    (call := held()).answer("phone")
    for name in ("tablet", "ana"):
        with pytest.raises(ApprovalError, match="already"):
            call.answer(name)
    call.answer("bo")
    assert call.run() == LARGE
    assert [one.get("owner") for one in logged()[0]["answers"]] == ["ana", None]


def test_a_blank_owner_is_refused(run):
    code, token, error = run("tokens", "create", "laptop", "--role", "agent", "--owner", "")
    assert (code, token, error.partition(":")[0]) == (2, "", "--owner")
