import asyncio
import itertools
import subprocess
import sys
import time

import pytest

from guardrail import Approval, Blocked, QueueApprover

pytestmark = pytest.mark.usefixtures("store")
PUSH = {"command": "git push --force origin main"}
YES = Approval(approved=True, by="ops")
AGENT = f"""
import guardrail, os, sys
guard = guardrail.Guard(approver=guardrail.QueueApprover(), workspace=sys.argv[1])
with guard.authorize("bash", {PUSH}, call_id="c1"):
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def guard(make_guard):
    return make_guard(approver=QueueApprover(), approval_timeout_s=60)


def attempt(guard, args=PUSH, **options):
    """The arguments that ran, or the exception."""
    try:
        with guard.authorize("bash", args, **options) as permit:
            return permit.args
    except Blocked as blocked:
        return blocked


def test_an_approval_from_the_command_line_runs_the_call_and_says_who_gave_it(guard, run, waiting, background, logged):
    running = background(attempt, guard)
    (request,) = waiting()
    assert "  command: git push --force origin main\n" in run("approvals", "list")[1]
    assert run("approvals", "approve", request["id"][:8].upper(), "--by", "ops")[0] == 0
    assert running.result(60) == PUSH
    (record,) = logged()
    assert (record["approval"]["by"], record["approval"]["via"], record["status"]) == ("ops", "cli", "succeeded")
    assert record["time"] <= record["approval"]["time"] <= record["claim"]["time"] <= record["outcome"]["time"]
    assert "was approved by ops, and has run" in run("approvals", "reject", request["id"])[2]


def test_the_agent_reads_a_rejection(guard, run, waiting, background):
    running = background(attempt, guard)
    run("approvals", "reject", waiting()[0]["id"], "-m", "Use a new branch.")
    assert (running.result(60).cause, "Use a new branch." in str(running.result())) == ("rejected", True)


def test_an_edit_keeps_the_secret_and_a_block_still_blocks(guard, run, waiting, background, logged):
    command = "psql postgres://app:hunter2-x@db -c 'DROP TABLE {}'"
    running = background(attempt, guard, {"command": command.format("users")})
    edit = command.format("users_old").replace("hunter2-x", "REDACTED")
    assert "holds a secret" in run("approvals", "approve", waiting()[0]["id"], "--set", f"command={command}")[2]
    run("approvals", "approve", waiting()[0]["id"], "--set", f"command={edit}")
    assert running.result(60) == {"command": command.format("users_old")}
    assert logged()[0]["claim"]["args"] == {"command": edit}
    running = background(attempt, guard)
    run("approvals", "approve", waiting()[0]["id"], "--set", "command=rm -rf ~")
    assert (running.result(60).cause, running.result().decision.action) == ("policy", "block")


def test_a_request_survives_a_restart_and_a_crash_after_the_claim_is_never_run_again(
    guard, run, waiting, logged, project, background
):
    command = [sys.executable, "-c", AGENT, project]
    with subprocess.Popen(command) as first:
        (request,) = waiting()
        first.kill()
    run("approvals", "approve", request["id"])
    assert subprocess.run(command, timeout=120).returncode == -9
    assert [(record["id"], record["status"]) for record in logged()] == [(request["id"], "outcome unknown")]
    assert request["id"][:8] in run("audit", "list", "--outcome", "unknown")[1]
    again = background(attempt, guard, call_id="c1")
    second = waiting()[0]["id"]
    assert second != request["id"]
    run("approvals", "reject", second)
    assert again.result(60).cause == "rejected"


@pytest.mark.parametrize(
    ("args", "options", "requester"),
    [
        ({"command": "git push --force origin dev"}, {}, "a"),
        (PUSH, {"cwd": "/srv"}, "a"),
        (PUSH, {"context": {"u": 2}}, "a"),
        (PUSH, {}, "b"),
    ],
)
def test_an_approval_is_for_one_requester_directory_and_set_of_arguments(make_guard, args, options, requester):
    guard = make_guard(approver=QueueApprover(), requester="a")
    guard.authorize("bash", PUSH).answer(YES, via="test")
    other = make_guard(approver=QueueApprover(), requester=requester).authorize("bash", args, **options)
    assert (other.open() is not None, other.answered) == (True, False)
    assert attempt(guard) == PUSH


def test_a_deadline_refuses_the_call_and_a_late_answer_even_after_an_approval(make_guard, run, logged):
    guard = make_guard(approver=QueueApprover(), approval_timeout_s=0.2)
    unanswered = guard.authorize("bash", PUSH, call_id="1").open()
    assert attempt(guard).cause == "expired"
    assert "has expired" in run("approvals", "approve", unanswered.id)[2]
    assert "Nothing is waiting" in run("approvals", "list")[1]
    slow = make_guard(approval_timeout_s=1.5)
    slow.authorize("bash", PUSH, resume_key="k").answer(YES, via="test")
    time.sleep(1.5)
    assert attempt(slow, resume_key="k").cause == "expired"
    assert [record["status"] for record in logged()] == ["expired", "stopped", "stopped"]


def test_a_replayed_call_is_recorded_once_and_runs_once(make_guard, logged):
    guard = make_guard()
    assert len({guard.authorize("bash", PUSH, resume_key="k").open().id for _ in range(3)}) == 1
    guard.authorize("bash", PUSH, resume_key="k").answer(YES, via="host")
    assert attempt(guard, resume_key="k") == PUSH
    assert "used by an earlier attempt" in str(attempt(guard, resume_key="k"))
    assert [(record["approval"]["via"], record["status"]) for record in logged()] == [("host", "succeeded")]


def test_a_replay_cannot_change_the_call_or_slip_past_a_rejection(make_guard):
    guard = make_guard()
    guard.authorize("bash", PUSH, resume_key="a").answer(YES, via="host")
    assert "changed while it waited" in str(attempt(guard, {"command": "ls"}, resume_key="a"))
    assert attempt(guard, resume_key="a").cause == "error"
    permit = guard.authorize("bash", PUSH, resume_key="b")
    for approval in (YES, Approval(approved=False), YES):
        permit.answer(approval, via="host")
    loosened = make_guard("rules: [{id: all, when: 'true', action: allow, reason: Anything.}]")
    assert attempt(loosened, resume_key="b").cause == "rejected"


def test_a_call_that_the_policy_blocks_by_now_is_not_run_on_an_old_approval(make_guard):
    make_guard().authorize("bash", PUSH, resume_key="k").answer(YES, via="host")
    assert attempt(make_guard(policy="unattended"), resume_key="k").cause == "policy"


def test_attempts_that_wait_on_one_request_run_once_between_them(guard, run, logged):
    permits = [guard.authorize("bash", PUSH, call_id="c1") for _ in range(3)]
    (request,) = {permit.open().id for permit in permits}
    run("approvals", "approve", request)
    with permits[0]:
        for permit in permits[1:]:
            with pytest.raises(Blocked, match="used by an earlier attempt"), permit:
                pass
    assert [record["status"] for record in logged()] == ["succeeded"]


def test_parallel_async_calls_get_their_own_answers_and_leave_the_loop_free(guard, run, waiting):
    async def push(branch):
        async with guard.authorize("bash", {"command": f"git push --force origin {branch}"}):
            return branch

    async def review():
        # It runs on the same loop, so it can answer only if the waiting calls yield.
        for request, verb in zip(await asyncio.to_thread(waiting, 40), itertools.cycle(["approve", "reject"])):
            run("approvals", verb, request["id"])
            yield request["args"]["command"].split()[-1], verb

    async def main():
        pushes = asyncio.gather(*(push(f"b{n}") for n in range(40)), return_exceptions=True)
        return {branch async for branch, verb in review() if verb == "approve"}, await pushes

    approved, results = asyncio.run(main())
    assert (len(approved), {result for result in results if isinstance(result, str)}) == (20, approved)


def test_a_request_put_to_a_callback_is_not_offered_to_reviewers(make_guard, run):
    said = []
    guard = make_guard(approver=lambda request: bool(said.append(run("approvals", "approve", request.id)[2])))
    assert (attempt(guard).cause, "no such request is waiting" in said[0]) == ("rejected", True)
