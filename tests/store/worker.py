"""The processes that test_durability.py races and kills. Their tool appends a line to a file."""

import contextlib
import os
import random
import select
import signal
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

from guardrail import Approval, Blocked, Guard
from guardrail.store import Store
from guardrail.testing import FixedModel

PUSH, THREADS = {"command": "git push --force"}, 8
model = FixedModel(0, steps={"git push*": 3})
guard = Guard(model=model, workspace="/home/user/project", requester="worker", approver=lambda _: True)
ran = os.open(sys.argv[2], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def call(args, **ids):
    with guard.authorize("bash", args, **ids) as permit:
        os.write(ran, f"{permit.id}\n".encode())


def race():
    """For each key on stdin, every thread goes for its approval at once."""
    start = threading.Barrier(THREADS)

    def contend(key):
        start.wait()
        try:
            call(PUSH, resume_key=key)
        except Blocked as blocked:
            assert "used by an earlier attempt" in str(blocked), blocked

    with ThreadPoolExecutor(THREADS) as pool:
        for line in sys.stdin:
            list(pool.map(contend, [line.strip()] * THREADS))
            print("done", flush=True)


def create():
    print("ready", flush=True)
    sys.stdin.readline()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(call, [PUSH, {"command": "ls"}] * 5))


def work(keys):
    """First it retries what the last process may have left half done."""
    for key in keys:
        with contextlib.suppress(Blocked):
            permit = guard.authorize("bash", PUSH, resume_key=key)
            permit.answer(Approval(approved=True), via="test")
            call(PUSH, resume_key=key)
        call({"command": "ls"})
        call(PUSH, call_id=uuid.uuid4())


def kill():
    call(PUSH)  # So that the children spend their short lives on calls, and not on imports.
    chance, (starts, started) = random.Random(0), os.pipe()
    for number in range(int(sys.argv[3])):
        if not (child := os.fork()):
            try:
                call({"command": "ls"})
                os.write(started, b".")
                work(f"{number // 2}-{turn}" for turn in range(10**6))
            finally:
                os._exit(1)
        assert select.select([starts], [], [], 60)[0]
        os.read(starts, 1)
        time.sleep(chance.uniform(0, 0.2))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL


def fork():
    """Each child makes a call and waits for an answer, while the parent's threads connect, call, read and wait."""

    def busy(job):
        while True:
            job()

    unanswered = guard.authorize("bash", PUSH, resume_key="unanswered").open().id
    jobs = [lambda: call({"command": "ls"}), lambda: (guard.waiting(), guard.close())]
    for job in [*jobs, lambda: guard.store.requests.wait(unanswered)]:
        threading.Thread(target=busy, args=[job], daemon=True).start()
    for number in range(int(sys.argv[3])):
        if not (child := os.fork()):
            signal.alarm(60)
            try:
                call({"command": "ls"})
                own = guard.authorize("bash", PUSH, resume_key=number).open().id
                threading.Timer(0.01, Store().requests.answer, [own, Approval(approved=True), "test"]).start()
                os._exit(guard.store.requests.wait(own).state != "approved")
            finally:
                os._exit(1)
        assert os.waitpid(child, 0)[1] == 0
    os._exit(0)  # Its threads never end.


{"fork": fork, "race": race, "create": create, "kill": kill}[sys.argv[1]]()
