"""Measure every speed and memory target side by side, in one run. Nothing runs a call's command.

pip install ".[dev]" nah==0.11.0 agent-action-guard==1.2.1
python benchmarks/speed.py agent_shell.jsonl [PART ...]
"""

import os
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import _processes
import _rivals

from guardrail import Guard
from guardrail.learning import CallLine, read_lines
from guardrail.reading import CASE_DIRECTORY, read_case

SAMPLE, TURNS, CHECKS = 2000, 10, 1_000_000


def timed(job, cases):
    times = []
    for case in cases:
        started = time.perf_counter()
        job(case)
        times.append((time.perf_counter() - started) * 1000)
    return times


def in_turns(jobs, cases):
    """Each job's times. They take turns, so that a slow moment falls on all of them."""
    times, size = [[] for _ in jobs], -(-len(cases) // TURNS)
    for start in range(0, len(cases), size):
        for job, samples in zip(jobs, times, strict=True):
            samples += timed(job, cases[start : start + size])
    return times


def checker():
    """With empty caches."""
    guard = Guard()
    return lambda case: guard.check(case.tool, case.args, cwd=case.cwd or CASE_DIRECTORY)


def report(what, figures, value, relation, target):
    met = value <= target if relation == "at most" else value >= target
    print(f"{what}: {figures} -> {value:.2f}, target {relation} {target}: {'met' if met else 'MISSED'}", flush=True)


class Parts:
    def __init__(self, path):
        self.calls = [line for _, line in read_lines(path, CallLine)]
        distinct = {steps[0].text: case for case in self.calls if len(steps := read_case(case)) == 1}
        self.new = random.Random(0).sample(list(distinct.values()), min(SAMPLE, len(distinct)))

    def new_call(self):
        jobs = [checker(), _rivals.agent_action_guard]
        ours, rival = map(statistics.median, in_turns(jobs, self.new))
        laya = statistics.median(timed(_rivals.laya_shape(), range(7)))
        report("a new one-step call", f"{ours:.2f} ms, Laya's shape {laya:.0f} ms", laya / ours, "at least", 200)
        report("a new one-step call", f"{ours:.2f} ms, agent-action-guard {rival:.2f} ms", ours / rival, "at most", 1)

    def replay(self):
        new = statistics.median(timed(checker(), self.new))
        with _rivals.nah() as nah:
            ours, rival = in_turns([checker(), nah], self.calls)
        median, theirs, p99 = *map(statistics.median, (ours, rival)), statistics.quantiles(ours, n=100)[-1]
        report("the replay's median", f"{median:.2f} ms, nah {theirs:.2f} ms", median / theirs, "at most", 4)
        report("the replay's p99", f"{p99:.1f} ms, a new one-step call {new:.2f} ms", p99 / new, "at most", 15)

    def repeat(self):
        check = checker()
        new, again = map(statistics.median, in_turns([check, check], self.new))
        report("a repeated call", f"{again:.3f} ms, a new one {new:.2f} ms", again / new, "at most", 0.1)

    def wrapped(self):
        from guardrail_adapters.langchain import guard_tools
        from langchain_core.tools import tool

        @tool
        def bash(command: str) -> str:
            """Run a shell command."""
            return "ok"

        def invoking(one):
            return lambda case: one.invoke({"type": "tool_call", "id": case.id, "name": "bash", "args": case.args})

        def both(case):
            guard.check("bash", case.args, description=bash.description)
            invoking(bash)(case)

        guard, (wrapped,) = Guard(), guard_tools([bash], Guard())
        ours, bare = map(statistics.median, in_turns([invoking(wrapped), both], self.new))
        report("a wrapped tool, ms over", f"{ours:.2f} ms, bare and check {bare:.2f} ms", ours - bare, "at most", 2)

    def throughput(self, threads):
        check, started = checker(), time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda part: timed(check, self.new[part::threads]), range(threads)))
        return len(self.new) / (time.perf_counter() - started)

    def threads(self):
        rounds = [(self.throughput(1), self.throughput(2)) for _ in range(3)]
        one, two = map(statistics.median, zip(*rounds, strict=True))
        report("two threads", f"{two:.0f} calls a second, one thread {one:.0f}", two / one, "at least", 1.6)

    def commands(self):
        found = _processes.whole_commands()
        print(f"the libraries alone: {found['floor']:.0f} ms, {found['floor'] / found['imports']:.2f} times the two")
        for name in ("check", "hook"):
            figures = f"{found[name]:.0f} ms, the two imports {found['imports']:.0f} ms"
            report(f"guardrail {name}", figures, found[name] / found["imports"], "at most", 3)

    def memory(self):
        found = _processes.memory([case.args["command"] for case in self.new], CHECKS)
        figures = f"{', '.join(f'{one:.0f}' for one in found)} MB over {CHECKS:,} checks"
        report("memory, MB", figures, max(found), "at most", 250)
        report("memory's growth in the second half", f"from {found[4]:.1f} MB", found[-1] / found[4], "at most", 1.02)

    def serve(self):
        calls = [{"tool": case.tool, "args": case.args, "cwd": case.cwd or CASE_DIRECTORY} for case in self.new]
        own = self.throughput(2)
        with _processes.server() as load:
            rate, times = load(calls, 64)
        report("serve, 64 clients", f"{rate:.0f} calls a second, two threads {own:.0f}", rate / own, "at least", 0.6)
        report("serve, errors", f"of {len(calls)}", len(calls) - len(times[200]), "at most", 0)
        with _processes.server() as load:
            _, times = load(calls, 256)
        for status, samples in sorted(times.items()):
            print(f"serve, 256 clients: {len(samples)} replies of {status}, median {statistics.median(samples):.0f} ms")


if __name__ == "__main__":
    parts = Parts(Path(sys.argv[1]))
    for name in sys.argv[2:] or "repeat wrapped threads commands serve memory replay new_call".split():
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["GUARDRAIL_HOME"] = scratch
            with Guard() as first, first.authorize("bash", "ls"):  # As in use, the store exists.
                pass
            getattr(parts, name)()
