import asyncio
import contextlib
import functools
import itertools
import subprocess
import sys
import threading

import pytest

from guardrail import Approval, Blocked, QueueApprover
from guardrail.store import Store
from guardrail.testing import FixedModel

pytestmark = pytest.mark.usefixtures("store")
PUSH = {"command": "git push --force origin main"}
YES = Approval(approved=True, by="ops")
AGENT = f"""
import guardrail, guardrail.testing, os, sys
model = guardrail.testing.FixedModel(3)
guard = guardrail.Guard(approver=guardrail.QueueApprover(), model=model, workspace=sys.argv[1])
with guard.authorize("bash", {PUSH}, call_id=sys.argv[2] or None):
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def make_guard(make_guard):
    return functools.partial(make_guard, model=FixedModel(3, steps={"ls": 0}))


@pytest.fixture
def guard(make_guard):
    return make_guard(approver=QueueApprover(), approval_timeout_s=60)


@pytest.fixture
def agent(project):
    """Start a process that makes the call, and dies as it runs."""
    with contextlib.ExitStack() as stack:

        def start(call_id=""):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", AGENT, project, call_id]))
            stack.callback(process.kill)
            return process

        yield start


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
    assert record["approval"]["by"] == "ops"
    assert record["approval"]["via"] == "cli"
    assert record["status"] == "succeeded"
    assert record["time"] <= record["approval"]["time"] <= record["claim"]["time"] <= record["outcome"]["time"]
    assert "was approved by ops, and has run" in run("approvals", "reject", request["id"])[2]


def test_the_agent_reads_a_rejection(guard, run, waiting, background):
    running = background(attempt, guard)
    run("approvals", "reject", waiting()[0]["id"], "-m", "Use a new branch.")
    assert running.result(60).cause == "rejected"
    assert "Use a new branch." in str(running.result())


def test_an_edit_keeps_the_secret_and_a_block_still_blocks(guard, run, waiting, background, logged):
    command = "psql postgres://app:hunter2-x@db -c 'DROP TABLE {}'"
    running = background(attempt, guard, {"command": command.format("users")})
    edit = command.format("users_old").replace("hunter2-x", "REDACTED")
    assert "holds a secret" in run("approvals", "approve", waiting()[0]["id"], "--set", f"command={command}")[2]
    run("approvals", "approve", waiting()[0]["id"], "--set", f"command={edit}")
    assert running.result(60) == {"command": command.format("users_old")}
    assert logged()[0]["claim"]["args"] == {"command": edit}
    running = background(attempt, guard)
    code, out, error = run("approvals", "approve", waiting()[0]["id"], "--set", "command=rm -rf ~")
    assert (bool(code), out, "The edit would be blocked" in error) == (True, "", True)
    run("approvals", "approve", waiting()[0]["id"], "--set", "command=ls")
    assert running.result(60) == {"command": "ls"}


@pytest.mark.parametrize("call_id", ["c1", ""])
def test_a_request_survives_a_restart_and_a_crash_after_the_claim_is_never_run_again(
    guard, run, waiting, logged, agent, background, call_id
):
    first = agent(call_id)
    (request,) = waiting()
    first.kill()
    first.wait()
    run("approvals", "approve", request["id"])
    assert agent(call_id).wait(120) == -9
    assert [(record["id"], record["status"]) for record in logged()] == [(request["id"], "outcome unknown")]
    assert request["id"][:8] in run("audit", "list", "--outcome", "unknown")[1]
    again = background(attempt, guard, call_id=call_id or None)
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
    assert other.open() is not None
    assert not other.answered
    assert attempt(guard) == PUSH


def test_a_deadline_ends_the_wait(guard, clock, waiting, background, logged):
    running = background(attempt, guard)
    waiting()
    clock.skip(60)
    assert running.result(60).cause == "expired"
    assert [record["status"] for record in logged()] == ["stopped"]


def test_a_late_answer_is_refused(guard, clock, run, logged):
    unanswered = guard.authorize("bash", PUSH, call_id="1").open()
    clock.skip(60)
    assert "has expired" in run("approvals", "approve", unanswered.id)[2]
    assert "Nothing is waiting" in run("approvals", "list")[1]
    assert [record["status"] for record in logged()] == ["expired"]


def test_an_approval_does_not_outlast_the_deadline(guard, clock):
    guard.authorize("bash", PUSH, resume_key="k").answer(YES, via="test")
    clock.skip(60)
    assert attempt(guard, resume_key="k").cause == "expired"


def test_identical_calls_at_once_are_two_requests_with_an_answer_each(guard, waiting, background, logged):
    running = [background(attempt, guard) for _ in range(2)]
    first, second = waiting(2)
    guard.answer(first["id"], YES, via="test")
    guard.answer(second["id"], Approval(approved=False), via="test")
    assert [call.result(60) for call in running].count(PUSH) == 1
    assert sorted(record["status"] for record in logged()) == ["stopped", "succeeded"]


def test_a_call_does_not_take_up_the_request_of_an_identical_one_in_another_process(guard, agent, waiting):
    agent()
    (theirs,) = waiting()
    assert guard.authorize("bash", PUSH).open().id != theirs["id"]


def test_the_request_of_a_call_on_another_machine_is_taken_up_only_when_its_lease_has_run_out(guard, clock, query):
    theirs = guard.authorize("bash", PUSH).open()
    query("UPDATE guardrail_requests SET holder = 'elsewhere:1'")
    early = guard.authorize("bash", PUSH)
    assert early.open().id != theirs.id
    clock.skip(20)
    assert guard.authorize("bash", PUSH).open().id == theirs.id


def test_the_lease_of_a_waiting_call_is_renewed(guard, clock, query, until):
    permit = guard.authorize("bash", PUSH)
    permit.open()
    clock.skip(20)
    assert until(lambda: query(f"SELECT id FROM guardrail_requests WHERE held_until > '{clock.now.isoformat()}'"))


async def push(guard, **ids):
    async with guard.authorize("bash", PUSH, **ids):
        pass


@pytest.mark.parametrize("ids", [{}, {"call_id": "c1"}])
@pytest.mark.parametrize("approved", [False, True])
async def test_a_cancelled_call_leaves_the_queue_and_no_approval_behind(guard, waiting, logged, until, ids, approved):
    task = asyncio.create_task(push(guard, **ids))
    (request,) = await asyncio.to_thread(waiting)
    if approved:
        guard.answer(request["id"], YES, via="test")
    task.cancel()
    await asyncio.wait([task])
    await asyncio.to_thread(until, lambda: logged()[0]["status"] == "stopped")
    assert guard.waiting() == []
    following = guard.authorize("bash", PUSH, **ids)
    assert following.open().id != request["id"]
    assert not following.answered


async def test_a_call_that_is_cancelled_while_it_is_judged_leaves_no_request(make_guard, logged):
    judging, cancelled = threading.Event(), threading.Event()

    class Slow(FixedModel):
        def assess(self, *args):
            judging.set()
            cancelled.wait(60)
            return super().assess(*args)

    guard = make_guard(approver=QueueApprover(), model=Slow(3))
    task = asyncio.create_task(push(guard))
    await asyncio.to_thread(judging.wait, 60)
    task.cancel()
    cancelled.set()
    await asyncio.wait([task])
    assert guard.waiting() == []
    assert [record["status"] for record in logged()] == ["stopped"]


def test_an_interrupted_call_leaves_the_queue(guard, logged, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt  # Not by a signal, which a job in the background ignores.

    monkeypatch.setattr(guard.store.requests, "wait", interrupted)
    with pytest.raises(KeyboardInterrupt):
        attempt(guard)
    assert guard.waiting() == []
    assert [record["status"] for record in logged()] == ["stopped"]


def test_a_wait_that_times_out_leaves_the_request_open(guard):
    request = guard.authorize("bash", PUSH, resume_key="k").open()
    assert guard.store.requests.wait(request.id, 0.01).state == "pending"
    assert asyncio.run(guard.store.requests.wait_async(request.id, 0.01)).state == "pending"
    assert guard.waiting() == [request]


async def test_waiters_share_one_thread_and_wake_on_an_answer_from_elsewhere(guard):
    def watchers():
        return {thread for thread in threading.enumerate() if thread.name == "guardrail-watcher"}

    before, ids = watchers(), [guard.authorize("bash", PUSH, call_id=n).open().id for n in range(20)]
    waits = [asyncio.create_task(guard.store.requests.wait_async(id_)) for id_ in ids]
    with Store() as other:
        other.requests.answer(ids[7], YES, "test")
        assert (await waits[7]).state == "approved"
        assert sum(wait.done() for wait in waits) == 1
        assert len(watchers() - before) <= 1
        for id_ in ids:
            other.requests.answer(id_, Approval(approved=False), "test")
    assert {status.state for status in await asyncio.gather(*waits[8:])} == {"rejected"}


def test_a_waiting_call_is_stopped_when_the_store_fails(guard, waiting, background, query):
    running = background(attempt, guard)
    waiting()
    query("DROP TABLE guardrail_requests")
    assert running.result(60).cause == "error"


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
    assert len(approved) == 20
    assert {result for result in results if isinstance(result, str)} == approved


def test_a_request_put_to_a_callback_is_not_offered_to_reviewers(make_guard, run):
    said = []
    guard = make_guard(approver=lambda request: bool(said.append(run("approvals", "approve", request.id)[2])))
    assert attempt(guard).cause == "rejected"
    assert "no such request is waiting" in said[0]


@pytest.mark.parametrize(("said", "runs"), [(None, True), ("Do not push.", False)])
def test_an_approval_does_not_answer_what_another_conversation_objects(make_guard, said, runs):
    guard = make_guard(model=FixedModel(3, requested=1, forbidden=1))
    if said:
        guard.conversation("other").user(said)
    request = guard.authorize("bash", "git push", resume_key="1", conversation="seen").open()
    guard.answer(request.id, Approval(approved=True), via="test")
    again = guard.authorize("bash", "git push", resume_key="1", conversation="other")
    with contextlib.nullcontext() if runs else pytest.raises(Blocked, match="goes against what you said"):
        again.start()
