"""Compare a store of 27,000 domain experts with one of 10: start-up, the median check and memory.

python benchmarks/many_experts.py CALLS.jsonl
"""

import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES, CALLS, ROUNDS = (10, 27_000), 1500, 3


def sample(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in random.Random(0).sample(lines, min(CALLS, len(lines)))]


def fill(store, count, calls):
    """Their weights are random, and their texts are made of the calls' own words, so that many of them match."""
    import numpy as np

    from guardrail.model import LocalModel
    from guardrail.model.experts import Domain, Package, Registry, terms_of
    from guardrail.store import Store

    model, rng = LocalModel(), np.random.default_rng(0)
    inner, width = model.widths
    words = np.array([term for call in calls for term in terms_of(f"{call['tool']} {call['args']}")[:30]])

    def package(number):
        about = Domain(name=f"domain:e{number}", anchor=model.revision, text=" ".join(rng.choice(words, 40)))
        shapes = {"a": (inner, 4), "b": (4, width)}
        return Package(about, {name: rng.normal(0, 0.002, shape).astype("f") for name, shape in shapes.items()})

    opened = Store(store)
    for start in range(0, count, 1000):
        Registry(opened.packages).install(map(package, range(start, min(count, start + 1000))))
    opened.close()


def measure(store, calls):
    started = time.perf_counter()
    from guardrail import Guard

    guard, times, ready = Guard(store=store), [], None
    for call in calls:
        (decision,) = guard.check_many([call])
        times.append(decision.elapsed_ms)
        assert not any(reason.code == "expert_error" for reason in decision.reasons), decision
        if ready is None and any(step.assessment and step.assessment.experts for step in decision.steps):
            ready = time.perf_counter() - started
    return {
        "seconds to the first routed answer": ready,
        "median check, ms": statistics.median(times),
        "95th percentile, ms": statistics.quantiles(times, n=20)[-1],
        "peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


def main(path, folder):
    def child(*args):
        return subprocess.run([sys.executable, __file__, path, *args], check=True, stdout=subprocess.PIPE).stdout

    for size in SIZES:
        child("fill", folder / f"{size}.db", str(size))
    rounds = [[json.loads(child("measure", folder / f"{size}.db")) for size in SIZES] for _ in range(ROUNDS)]
    for name in rounds[0][0]:
        few, many = (statistics.median(found[place][name] for found in rounds) for place in range(2))
        print(f"{name:<36} {few:8.2f} with 10 {many:8.2f} with 27,000   x{many / few:.2f}  {many - few:+.2f}")


if __name__ == "__main__":
    match sys.argv[2:]:
        case ["fill", store, count]:
            fill(Path(store), int(count), sample(Path(sys.argv[1])))
        case ["measure", store]:
            print(json.dumps(measure(store, sample(Path(sys.argv[1])))))
        case _:
            with tempfile.TemporaryDirectory() as scratch:
                main(sys.argv[1], Path(scratch))
