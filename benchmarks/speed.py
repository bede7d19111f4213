"""Measure every speed and memory target side by side, in one run. Nothing runs a call's command.

pip install ".[dev]" nah==0.11.0 agent-action-guard==1.2.1
python benchmarks/speed.py agent_shell.jsonl [--cases LABELLED.jsonl] [--sample N] [PART ...]
"""

import argparse
import functools
import os
import random
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import _processes
import _rivals

from guardrail import Action, Guard
from guardrail.learning import CallLine, Case, read_lines
from guardrail.model import shared_model
from guardrail.reading import CASE_DIRECTORY, read_case

TURNS, RUN, CHECKS = 10, 100, 1_000_000
PARTS = "repeat wrapped threads commands serve memory new_call replay early".split()
PRESETS = ("default", "strict", "read-only")


def timed(job, cases, clock=time.perf_counter):
    times = []
    for case in cases:
        started = clock()
        job(case)
        times.append((clock() - started) * 1000)
    return times


def in_turns(jobs, cases, clock=time.perf_counter):
    """Each job's times. They take turns, so that a slow moment falls on all of them."""
    times, size = [[] for _ in jobs], -(-len(cases) // TURNS)
    for start in range(0, len(cases), size):
        for job, samples in zip(jobs, times, strict=True):
            samples += timed(job, cases[start : start + size], clock)
    return times


def checker(policy="default"):
    """With empty caches."""
    guard = Guard(policy=policy)
    guard.pipeline.assessor.anchor.forget()
    return lambda case: guard.check(case.tool, case.args, description=case.description, cwd=case.cwd or CASE_DIRECTORY)


def every_pass(preset):
    """The preset with a gate that never closes, but that needs the action head, so that no step leaves early."""
    file = Path(os.environ["GUARDRAIL_HOME"], f"{preset}.yaml")
    file.write_text(f"extends: {preset}\ngates: {{escalate: {{act_probability: 0}}}}", encoding="utf-8")
    return file


def compare_with_full_pass(what, cases):
    anchor, early, differing = shared_model(), Counter(), {preset: [] for preset in PRESETS}
    pairs = {preset: (checker(preset), checker(every_pass(preset))) for preset in PRESETS}
    for case in cases:
        anchor.forget()
        verdicts = {}
        for preset, (check, _) in sorted(pairs.items()):  # `strict` takes the most passes, so it comes last.
            verdicts[preset] = check(case).action
            early[preset] += not anchor.recent.cache_info().misses
        for preset, (_, full) in pairs.items():
            if verdicts[preset] != (decision := full(case)).action:
                critical = getattr(case, "risk", None) == 4 or Action.BLOCK in (decision.action, verdicts[preset])
                differing[preset].append(critical and preset != "read-only")
                print(f"  {preset}: {verdicts[preset]} in place of {decision.action}: {case.id or case.args}")
    for preset, found in differing.items():
        figures = f"{early[preset] / len(cases):.1%} of {len(cases):,} took no pass, {len(found)} verdicts differ"
        report(f"{what} under {preset}, %", figures, 100 * len(found) / len(cases), "at most", 0.1)
    critical = sum(map(sum, differing.values()))
    report(f"{what}, critical", "verdicts that differ on a level 4 or on a block", critical, "at most", 0)


def report(what, figures, value, relation, target):
    met = value <= target if relation == "at most" else value >= target
    print(f"{what}: {figures} -> {value:.2f}, target {relation} {target}: {'met' if met else 'MISSED'}", flush=True)


class Parts:
    def __init__(self, path, labelled, sample):
        self.every = [line for _, line in read_lines(path, CallLine)]
        self.labelled, self.sample = labelled, sample
        # Runs of calls from all over the file, each in the order in which its agent made them, and no call twice.
        starts = range(0, len(self.every), max(RUN, len(self.every) * RUN // sample))
        runs = (case for start in starts for case in self.every[start : start + RUN])
        self.calls = list({(case.tool, str(case.args), case.cwd): case for case in runs}.values())[:sample]

    @functools.cached_property
    def new(self):
        """One-step calls whose steps all differ."""
        distinct = {}
        for case in random.Random(0).sample(self.every, len(self.every)):
            if len(distinct) < self.sample and len(steps := read_case(case)) == 1:
                distinct[steps[0].text] = case
        return list(distinct.values())

    def new_call(self):
        jobs = [checker(), _rivals.agent_action_guard]
        ours, rival = map(statistics.median, in_turns(jobs, self.new))
        laya = statistics.median(timed(_rivals.laya_shape(), range(7)))
        report("a new one-step call", f"{ours:.2f} ms, Laya's shape {laya:.0f} ms", laya / ours, "at least", 200)
        report("a new one-step call", f"{ours:.2f} ms, agent-action-guard {rival:.2f} ms", ours / rival, "at most", 1)

    def replay(self):
        one_pass = statistics.median(timed(checker(every_pass("default")), self.new[:200], time.process_time))
        with _rivals.nah() as nah:
            ours, rival = in_turns([checker(), nah], self.calls, time.process_time)
        median, theirs, p99 = *map(statistics.median, (ours, rival)), statistics.quantiles(ours, n=100)[-1]
        report("the replay's median", f"{median:.2f} ms, nah {theirs:.2f} ms", median / theirs, "at most", 1.5)
        report("the replay's p99", f"{p99:.1f} ms, a step with a pass {one_pass:.2f} ms", p99 / one_pass, "at most", 15)

    def early(self):
        compare_with_full_pass("real calls", self.calls)
        if self.labelled:
            compare_with_full_pass("labelled cases", [case for _, case in read_lines(self.labelled, Case)])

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
        figures = f"{found['check']:.0f} ms, the two imports {found['imports']:.0f} ms"
        report("guardrail check", figures, found["check"] / found["imports"], "at most", 3)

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
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("calls", type=Path, help="real calls, one a line")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--cases", type=Path, help="labelled cases, on which `early` compares verdicts too")
    parser.add_argument("--sample", type=int, default=2000, help="how many of the real calls to use")
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    parts = Parts(options.calls, options.cases, options.sample)
    for name in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["GUARDRAIL_HOME"] = scratch
            with Guard() as first, first.authorize("bash", "ls"):  # As in use, the store exists.
                pass
            getattr(parts, name)()
