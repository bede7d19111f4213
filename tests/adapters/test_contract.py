"""What every adapter promises, whatever its host."""

import json
import re

import pytest
from fake_tools import what_ran
from hosts import HOSTS

from guardrail import Approval

STATUS, WIPE = {"command": "git status"}, {"command": "rm -rf ~"}
POLICY = """
rules:
  - id: real
    when: tool == "list_rows" && has(args.dry_run) && args.dry_run == false
    action: block
    reason: It is real.
"""
# What a host cannot express. Its page says so too.
CANNOT = {"codex": ("edit", "expiry", "effective")}


def push(branch):
    return {"command": f"git push --force origin {branch}"}


@pytest.fixture(params=HOSTS)
def host(request, tmp_path, guardrail_home, project):
    def drive(calls, answer=None, *, needs=None, **options):
        if needs in CANNOT.get(request.param, ()):
            pytest.skip(f"this host has no {needs}")
        (tmp_path / "policy.yaml").write_text(POLICY)
        usual = {"store": guardrail_home / "guardrail.db", "policy": tmp_path / "policy.yaml", "workspace": project}
        calls = [call if isinstance(call, tuple) else ("bash", call) for call in calls]
        return HOSTS[request.param](usual | options, tmp_path / "ran", calls, answer), what_ran(tmp_path / "ran")

    return drive


def test_parallel_calls_each_get_their_own_verdict_and_answer_and_one_record(host, logged):
    calls, asked = [push("a"), STATUS, push("b"), WIPE, push("c")], []

    def answer(args):
        asked.append(args)
        return Approval(approved=False, note="Not on b.") if args == push("b") else Approval(approved=True)

    results, ran = host(calls, answer)
    assert sorted(ran, key=str) == [push("a"), push("c"), STATUS]
    assert sorted(asked, key=str) == [push("a"), push("b"), push("c")]
    assert [results[place] for place in (0, 1, 4)] == [f"ran {json.dumps(calls[place])}" for place in (0, 1, 4)]
    assert "Not on b." in results[2]
    assert "erase a whole home" in results[3]
    records = sorted(logged(), key=lambda record: calls.index(record["args"]))
    assert [record["action"] for record in records] == ["escalate", "allow", "escalate", "block", "escalate"]
    answers = [record["approval"] and (record["approval"]["approved"], bool(record["claim"])) for record in records]
    assert answers == [(True, True), None, (False, False), None, (True, True)]
    assert {records[place]["status"] for place in (0, 1, 4)} in ({"succeeded"}, {"handed over"})


def test_an_edit_is_judged_again_and_keeps_its_secret(host, logged):
    secret = {"command": "git push --force https://ci:hunter2-x@git.example.com/shop main"}

    def answer(args):
        assert "hunter2" not in str(args)
        return Approval(approved=True, args=WIPE if args == push("a") else {"command": args["command"] + "-copy"})

    results, ran = host([push("a"), secret], answer, needs="edit")
    assert ran == [{"command": secret["command"] + "-copy"}]
    assert "erase a whole home" in results[0]
    assert "A reviewer changed this call" in results[1]
    assert len(logged()) == 2
    assert "hunter2" not in str(logged())


def test_an_approval_after_the_deadline_runs_nothing(host, logged, until):
    def answer(_):
        until(lambda: logged()[0]["status"] != "waiting")
        return Approval(approved=True)

    (result,), ran = host([push("a")], answer, needs="expiry", approval_timeout_s=0.2)
    assert ran == []
    assert "nobody approved it in time" in result


def test_what_is_judged_is_the_effective_arguments(host):
    given = [{"dryrun": True}, {"dry_run": "no"}, {}, {"dry_run": True}]
    results, ran = host([("list_rows", {"table": "pets", **args}) for args in given], needs="effective")
    assert ran == [{"table": "pets", "dry_run": True}]
    # Pydantic AI refuses the unknown key by itself.
    assert re.search("It is real.|Extra inputs", str(results[0]))
    assert "It is real." in results[1]
    assert "It is real." in results[2]
    assert "It is real." not in results[3]


def test_a_failure_in_the_guard_stops_the_call(host, tmp_path):
    (tmp_path / "a-folder").mkdir()
    results, ran = host([STATUS, push("a")], store=tmp_path / "a-folder")
    assert ran == []
    assert "cannot write the audit log" in results[0]
    assert "cannot write the audit log" in results[1]
