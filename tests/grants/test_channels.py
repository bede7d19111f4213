"""Grants on the command line, and the prompts that keep coming back."""

import json
import pickle

import pytest

from guardrail import Approval, QueueApprover
from guardrail.cli._replay import logged_action
from guardrail.grants import Prompts
from guardrail.testing import FixedModel

PUSH = {"command": "git push --force origin topic"}


def test_the_command_line_shows_a_grant_before_it_makes_one(make_guard, model, run):
    guard = make_guard(model=model, approver=QueueApprover())
    id_ = (permit := guard.authorize("bash", PUSH)).open().id
    assert "No such grant can be made. It belongs to no conversation." in run("grants", "preview", id_[:8])[1]
    assert run("approvals", "approve", id_, "--grant", "conversation")[0] == 2
    code, out, err = run("approvals", "approve", id_, "--grant", "always")
    assert (code, "add --yes" in err, guard.grants(), permit.answered) == (2, True, [], False)
    assert out.startswith(f"This lets bash run without asking:\n  {PUSH['command']}\nOnly this very command")
    assert run("approvals", "approve", id_, "--grant", "always", "--yes", "--by", "ana")[1].startswith(out)
    with guard.authorize("bash", PUSH):
        (grant,) = json.loads(run("grants", "list", "--json")[1])["grants"]
    assert run("grants", "list")[1].startswith(f"{grant['id']}  for good, by ana, used 1 time\n  bash: git push")
    assert run("grants", "revoke", grant["id"], "--by", "bo", "-m", "Too wide.")[1].startswith("Revoked")
    assert f"bo revoked {grant['id']}, for good: bash {PUSH['command']} (Too wide.)" in run("grants", "list")[1]
    assert run("grants", "revoke", grant["id"])[0] == run("grants", "revoke", "%")[0] == 2


def test_looking_creates_no_store(run, guardrail_home):
    assert "No grant or refusal is in force" in run("grants", "list")[1]
    assert run("grants", "revoke", "4f1c")[0] == run("prompts")[0] == 2
    assert not guardrail_home.exists()


def test_the_most_frequent_prompts_come_with_their_answers_and_advice(store, ask, run):
    for number in range(4):
        ask(f"git push --force origin topic-{number}")
    for number in range(3):
        ask(f"kubectl delete pod web-{number}", reply=False)
    for number in range(2):
        ask({"order": f"A{number}"}, "refund", reply=bool(number), conversation=None)
    ask("psql -c 'DELETE FROM users'", reply=None)
    ask("ls")
    found = json.loads(run("prompts", "--json")[1])
    assert [(one["name"], one["count"], one["approval_rate"]) for one in found["prompts"]] == [
        ("git push --force", 4, 1),
        ("kubectl delete pod", 3, 0),
        ("refund", 2, 0.5),
        ("delete users", 1, None),
    ]
    firsts = [one["advice"][0]["text"] for one in found["prompts"]]
    assert all(map(str.__contains__, firsts, ["allow calls like it", "always rejected", "both ways", "The floor"]))
    assert run("prompts")[1].startswith("10 prompts in the last 7 days.\n\n4 x git push --force: 100% of the answers")


@pytest.mark.parametrize(
    ("calls", "approved", "settled"),
    [
        ([f"git push --force origin {name}" for name in "abcdefg"], True, "allow"),
        (['git push origin "it\'s"'] * 2, True, "allow"),
        (["psql -c 'UPDATE sessions SET open = 0 WHERE id = 4'"] * 2, True, "allow"),
        (["cat .env", "cat .env.local"], True, "allow"),
        ([("refund", {"cents": 5}), ("refund", {"cents": 6})], True, "allow"),
        (["kubectl delete pod a", "kubectl delete pod b"], False, "block"),
    ],
)
def test_the_rule_that_is_advised_settles_its_prompts(make_guard, model, calls, approved, settled):
    calls = [call if isinstance(call, tuple) else ("bash", {"command": call}) for call in calls]
    guard, prompts = make_guard(model=model), Prompts()
    for call in calls:  # As several processes would count them.
        (part := Prompts()).add(guard.policy, call[0], guard.check(*call), approved)
        prompts.merge(pickle.loads(pickle.dumps(part)))
    rules = "\n".join(prompt.advice[-1].rule for prompt in prompts.most_frequent())
    advised = make_guard(f"rules:\n{rules}", model=model)
    assert (prompts.total, [advised.check(*call).action for call in calls]) == (len(calls), [settled] * len(calls))
    assert {advised.check("bash", other).action for other in ("kubectl apply -k web", "cat ~/.ssh/id_rsa")} == {
        "escalate"
    }


def test_a_replay_compares_policies_and_leaves_grants_and_refusals_out(new_desk, logged):
    ask = new_desk(model=FixedModel(3))
    ask.grant("always", "make it")
    assert [ask("make it"), ask("ls -R", reply=Approval(approved=False)), ask("ls -R")] == ["ran", "asked", "rejected"]
    assert [logged_action(record) for record in logged()] == ["escalate"] * 4


def test_no_rule_or_grant_is_advised_for_erasing_a_table(make_guard, model):
    guard, prompts = make_guard(model=model), Prompts()
    prompts.add(guard.policy, "bash", guard.check("bash", {"command": "psql -c 'TRUNCATE sessions'"}), True)
    ((advice,),) = (prompt.advice for prompt in prompts.most_frequent())
    assert "worth asking each time" in advice.text
