"""Measure the store. Put `.ci/with-postgres` before a command to measure PostgreSQL.

python benchmarks/store.py size       # A log of a million calls against one of a thousand
python benchmarks/store.py waiters    # An allowed call beside 1,000 async calls that wait, against none
"""

import asyncio
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid

from guardrail import Guard, QueueApprover
from guardrail.store import Filter, Store, latest_records
from guardrail.store._log import link
from guardrail.testing import FixedModel

SIZES, BATCH, ROUNDS = (1000, 1_000_000), 1000, 500
WAITERS, CALLS_A_SECOND = 1000, 20
# Linux counts a parent's memory in its child's peak, but not in this figure.
PEAK = """import atexit, re, sys, guardrail.cli
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr))
guardrail.cli.main()"""


def call(guard):
    with guard.authorize("bash", {"command": "git status"}):
        pass


def fill(database, count):
    """Copies of the first call's two events, chained as the guard would chain them."""
    with database.writing("the log") as transaction:
        first = transaction.rows("SELECT * FROM audit_events ORDER BY sequence")
        transaction.run("DELETE FROM guardrail_calls")  # The copies are not indexed, and the index may have no gap.
    last = first[-1]
    for start in range(1, count, BATCH):
        rows = []
        for id_ in (uuid.uuid4().hex for _ in range(min(BATCH, count - start))):
            for event in first:
                row = {**event, "sequence": last["sequence"] + 1, "call": id_}
                rows.append(last := {**row, "hash": link(last["hash"], row, None)})
        with database.writing("the log") as transaction:
            transaction.insert("audit_events", *rows)
            transaction.run("UPDATE guardrail_head SET sequence = :sequence, hash = :hash", **last)


def medians(jobs):
    """In turns, so that a slow moment falls on both."""
    times = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, samples in zip(jobs, times, strict=True):
            started = time.perf_counter()
            job()
            samples.append((time.perf_counter() - started) * 1000)
    return [statistics.median(samples) for samples in times]


def peak_megabytes(store, command):
    line = [sys.executable, "-c", PEAK, "audit", command, "--store", store]
    return int(subprocess.run(line, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE).stderr) / 1024


def new_store(folder, name):
    if not (server := os.environ.get("GUARDRAIL_TEST_POSTGRES")):
        return f"{folder}/{name}.db"
    import psycopg

    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE log_{name}")
    return server.replace("/postgres?", f"/log_{name}?")


def size(folder, stack):
    stores = [new_store(folder, count) for count in SIZES]
    guards = [stack.enter_context(Guard(store=store)) for store in stores]
    logs = [stack.enter_context(Store(store)).log for store in stores]
    for guard, log, count in zip(guards, logs, SIZES, strict=True):
        call(guard)
        fill(log.database, count)
    found = {
        "first page of 50, ms": medians([lambda one=one: latest_records(one, Filter(), 50) for one in logs]),
        "a call's two appends, ms": medians([lambda guard=guard: call(guard) for guard in guards]),
        **{f"{name}, MB": [peak_megabytes(store, name) for store in stores] for name in ("verify", "export")},
    }
    for name, (few, many) in found.items():
        print(f"{name:<26} {few:8.2f} with {SIZES[0]:,} {many:8.2f} with {SIZES[1]:,}   x{many / few:.2f}")


async def cpu_ms(guard, pause_s):
    """The whole process's CPU time for each allowed call, with the watcher's and that of the pauses between calls."""
    started, count = time.process_time(), 100 if pause_s else ROUNDS
    for _ in range(count):
        async with guard.authorize("bash", {"command": "git status"}):
            pass
        await asyncio.sleep(pause_s)
    return (time.process_time() - started) * 1000 / count


async def with_and_without_waiters(guard):
    async def wait(number):
        async with guard.authorize("bash", {"command": f"git push --force origin b{number}"}):
            pass

    pauses = {"back to back": 0, f"{CALLS_A_SECOND} a second": 1 / CALLS_A_SECOND}
    await cpu_ms(guard, 0)
    alone = [await cpu_ms(guard, pause) for pause in pauses.values()]
    waiting = [asyncio.create_task(wait(number)) for number in range(WAITERS)]
    while len(await asyncio.to_thread(guard.waiting)) < WAITERS:
        await asyncio.sleep(1)
    await asyncio.sleep(2)
    beside = [await cpu_ms(guard, pause) for pause in pauses.values()]
    for name, none, many in zip(pauses, alone, beside, strict=True):
        print(f"CPU ms a call, {name:<13} {none:6.2f} with no waiter {many:6.2f} with {WAITERS:,}   x{many / none:.2f}")
    for task in waiting:
        task.cancel()
    await asyncio.wait(waiting)


def waiters(folder, stack):
    model = FixedModel(0, steps={"git push*": 3})
    guard = stack.enter_context(Guard(store=new_store(folder, "waiters"), model=model, approver=QueueApprover()))
    asyncio.run(with_and_without_waiters(guard))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as exits:
        {"size": size, "waiters": waiters}[sys.argv[1]](scratch, exits)
