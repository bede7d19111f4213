"""A permit goes one way through its states, and leaves a whole record however it is cut short."""

import asyncio
import threading

import pytest

from guardrail import Blocked, QueueApprover, Step
from guardrail.testing import FixedModel


def test_a_stopped_permit_stays_stopped_and_is_recorded_once(make_guard, logged):
    permit = make_guard(model=FixedModel(3)).authorize("wipe", {})
    for step in (permit.open, permit.open, permit.start):
        with pytest.raises(Blocked, match="nobody to ask"):
            step()
    assert [record["status"] for record in logged()] == ["stopped"]


def test_starting_does_not_run_a_request_that_nobody_has_answered(make_guard):
    permit = make_guard(model=FixedModel(3)).authorize("wipe", {}, resume_key="a")
    with pytest.raises(Blocked, match="nobody to ask"):
        permit.start()


def test_an_approval_is_bound_to_the_requester_of_the_call(make_guard):
    guard = make_guard(model=FixedModel(3))
    first, second = (guard.authorize("wipe", {}, resume_key="a", requester=name).open() for name in ("ops", "sales"))
    assert first.requester == "ops"
    assert second.id != first.id


@pytest.mark.parametrize("risk", [0, 3])
async def test_a_call_that_is_cancelled_while_it_is_judged_ends_as_stopped(make_guard, logged, risk):
    reading, go_on = threading.Event(), threading.Event()

    def slow_reader(call):
        reading.set()
        go_on.wait(60)
        return [Step(kind="tool", text="wipe")]

    guard = make_guard(model=FixedModel(risk), approver=QueueApprover(), readers={"wipe": slow_reader})
    task = asyncio.create_task(guard.authorize("wipe", {}).__aenter__())
    await asyncio.to_thread(reading.wait, 60)
    task.cancel()
    go_on.set()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert guard.waiting() == []
    assert [record["status"] for record in logged()] == ["stopped"]
