"""Time every combination of the log's filters and search, at two sizes. `.ci/with-postgres` measures PostgreSQL.

python benchmarks/search.py

Times are CPU times, with those of PostgreSQL's process for the connection, which are read from Linux's /proc.
"""

import contextlib
import itertools
import os
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from store import new_store

from guardrail import Action, Approval, Blocked, Guard
from guardrail.store import Filter, Status, page_of, stamp
from guardrail.testing import FixedModel

SIZES, SAMPLE, PAGE = (10_000, 100_000), 100, 50
START = datetime(2026, 1, 1, tzinfo=UTC)
COPY = """INSERT INTO audit_events (sequence, format, time, call, event, body, tool, run_id, state, conversation)
SELECT sequence + :shift, format, :time, :start || substr(call, 9), event, body, tool, run_id, state, conversation
FROM audit_events WHERE sequence <= :events"""
# Some calls fit them all, so no combination is empty.
FILTERS = {
    "tool": {"tool": "bash"},
    "action": {"action": Action.ESCALATE},
    "status": {"status": Status.SUCCEEDED},
    "requester": {"requester": "agent"},
    "approver": {"approver": "Zoë"},
    "conversation": {"conversation": "chat-0"},
    "run": {"run_id": "run-0"},
    "date": {"since": START + timedelta(days=7), "until": START + timedelta(days=21)},
    "search": {"search": "ORIGIN git"},
}
SEARCHES = ("origin git", "nowhere")


def sample(guard):
    """One call in five is escalated, and half of those are rejected."""
    for number in range(SAMPLE):
        command = f"git push origin fix-{number}" if number % 5 == 0 else f"grep -rn TODO src/part_{number} | head"
        ids = {"run_id": f"run-{number // 20}", "conversation": f"chat-{number // 10}"}
        with contextlib.suppress(Blocked), guard.authorize("bash", {"command": command}, **ids):
            pass


def grow(database, events, copies):
    """Copies of the sample's events over four weeks. They have no hashes, and the first search indexes them."""
    with database.writing("the log") as transaction:
        transaction.run("DELETE FROM guardrail_calls")
        for copy in copies:
            when = stamp(START + timedelta(days=28) * (copy - copies.start) / len(copies))
            transaction.run(COPY, shift=copy * events, time=when, start=os.urandom(4).hex(), events=events)


def cpu_ms(log, chosen):
    with log.database.reading("the log") as view:
        server = view.postgres and Path(f"/proc/{view.value('SELECT pg_backend_pid()')}/schedstat")

    def spent():
        return time.process_time() * 1e3 + (int(server.read_text().split()[0]) / 1e6 if server else 0)

    started = spent()
    page_of(log, chosen, PAGE)
    return spent() - started


def measure(log):
    if not log.database.location.path:
        with log.database.writing("the log") as transaction:  # As autovacuum would.
            transaction.run("ANALYZE")
    subsets = [names for count in range(len(FILTERS) + 1) for names in itertools.combinations(FILTERS, count)]
    chosen = {" ".join(names): {k: v for name in names for k, v in FILTERS[name].items()} for names in subsets}
    chosen |= {f"{status} {text!r}": {"status": status, "search": text} for status in Status for text in SEARCHES}
    return {name: cpu_ms(log, Filter(**values)) for name, values in chosen.items()}


def main(folder):
    def approver(request):
        return Approval(approved=request.args["command"].endswith("0"), by="Zoë")

    store, model, found, have = new_store(folder, "search"), FixedModel(0, steps={"git push*": 3}), [], SAMPLE
    store += "&options=-cmax_parallel_workers_per_gather%3D0" * ("://" in store)
    with Guard(store=store, model=model, approver=approver, requester="agent") as guard:
        sample(guard)
        log = guard.store.log
        events = log.database.query("the log", "SELECT sequence FROM guardrail_head")[0]["sequence"]
        for size in SIZES:
            grow(log.database, events, range(have // SAMPLE, size // SAMPLE))
            indexing = cpu_ms(log, Filter(search="git")) / size
            found.append(times := measure(log))
            slowest, have = max(times, key=times.get), size
            middle = f"median {statistics.median(times.values()):.0f} ms, slowest {times[slowest]:.0f} ms ({slowest})"
            print(f"{size:>7,} calls, {len(times)} queries: {middle}. Indexing: {indexing:.2f} ms a call", flush=True)
    growth = {name: found[1][name] / found[0][name] for name in found[0]}
    worst, bound = max(growth, key=growth.get), SIZES[1] / SIZES[0]
    print(f"Growth: median x{statistics.median(growth.values()):.1f}, most x{growth[worst]:.1f} ({worst})")
    print(f"All together x{sum(found[1].values()) / sum(found[0].values()):.1f}, with x{bound:.0f} the calls")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
