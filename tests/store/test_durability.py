"""GUARDRAIL_TEST_LONG=1 runs these at full length."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from guardrail import Approval
from guardrail.testing import FixedModel

WORKER = Path(__file__).parent / "worker.py"
RACES, KILLS, FORKS = (1000, 200, 200) if os.environ.get("GUARDRAIL_TEST_LONG") else (15, 15, 15)


@pytest.fixture
def workers(store, tmp_path):
    with contextlib.ExitStack() as stack:

        def start(job, count):
            command = [sys.executable, WORKER, job, tmp_path / "ran"]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
            return [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(count)]

        yield start


def tell(processes, line):
    for process in processes:
        process.stdin.write(f"{line}\n")


def test_32_threads_in_4_processes_race_for_an_approval_and_it_runs_once(workers, make_guard, logged, run, tmp_path):
    racers, approved = workers("race", 4), []
    guard = make_guard(model=FixedModel(3), workspace="/home/user/project", requester="worker")
    for number in range(RACES):
        permit = guard.authorize("bash", {"command": "git push --force"}, resume_key=number)
        permit.answer(Approval(approved=True), via="test")
        approved.append(permit.id)
        tell(racers, number)
        assert [racer.stdout.readline() for racer in racers] == ["done\n"] * 4
    assert (tmp_path / "ran").read_text().split() == approved
    assert [record["status"] for record in logged()] == ["succeeded"] * RACES
    assert run("audit", "verify")[0] == 0


def test_many_processes_create_and_write_one_store_at_once(workers, logged, run):
    writers = workers("create", 6)
    assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * 6
    tell(writers, "go")
    assert [writer.wait() for writer in writers] == [0] * 6
    assert [record["status"] for record in logged()] == ["succeeded"] * 60
    assert run("audit", "verify")[0] == 0


def test_after_kills_at_random_points_the_log_verifies_and_holds_every_call_that_ran(
    store, python, logged, run, tmp_path
):
    result = python(WORKER, "kill", tmp_path / "ran", KILLS)
    assert result.returncode == 0, result.stderr
    assert run("audit", "verify")[0] == 0
    ran, records = (tmp_path / "ran").read_text().split(), {record["id"]: record for record in logged()}
    assert len(set(ran)) == len(ran) > KILLS
    assert all(records[id_]["action"] == "allow" or records[id_]["claim"] for id_ in ran)
    assert {id_ for id_, record in records.items() if record["status"] == "succeeded"} <= set(ran)
    print(len(ran), "ran;", sum(record["status"] == "outcome unknown" for record in records.values()), "unknown")


def test_children_forked_while_threads_use_the_store_call_and_wait(store, python, run, tmp_path):
    result = python(WORKER, "fork", tmp_path / "ran", FORKS)
    assert result.returncode == 0, result.stderr
    assert run("audit", "verify")[0] == 0
