"""Compare a log of a million calls with one of a thousand: an append, the first page, and the memory to read it all.

python benchmarks/store.py                                          # SQLite
.ci/with-postgres python benchmarks/store.py                        # PostgreSQL
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid

from guardrail import Guard
from guardrail.store import Filter, Store, latest_records
from guardrail.store._log import link

SIZES, BATCH, ROUNDS = (1000, 1_000_000), 1000, 500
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


def new_store(folder, size):
    if not (server := os.environ.get("GUARDRAIL_TEST_POSTGRES")):
        return f"{folder}/{size}.db"
    import psycopg

    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE log_{size}")
    return server.replace("/postgres?", f"/log_{size}?")


def main(folder, stack):
    stores = [new_store(folder, size) for size in SIZES]
    guards = [stack.enter_context(Guard(store=store)) for store in stores]
    logs = [stack.enter_context(Store(store)).log for store in stores]
    for guard, log, size in zip(guards, logs, SIZES, strict=True):
        call(guard)
        fill(log.database, size)
    found = {
        "first page of 50, ms": medians([lambda one=one: latest_records(one, Filter(), 50) for one in logs]),
        "a call's two appends, ms": medians([lambda guard=guard: call(guard) for guard in guards]),
        **{f"{name}, MB": [peak_megabytes(store, name) for store in stores] for name in ("verify", "export")},
    }
    for name, (few, many) in found.items():
        print(f"{name:<26} {few:8.2f} with {SIZES[0]:,} {many:8.2f} with {SIZES[1]:,}   x{many / few:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as exits:
        main(scratch, exits)
