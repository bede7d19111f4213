"""Compare the time and Python memory of a check at one size and at ten times that size. In line with size is 10.

Then compare calls that carry bulk data with a small one, through `authorize`, and time some refusals.

python benchmarks/scaling.py [bulk]
"""

import base64
import contextlib
import random
import statistics
import sys
import tempfile
import time
import tracemalloc
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from guardrail import Blocked, Guard

Shape = Callable[[int], tuple[str, dict[str, Any]]]

SHAPES: dict[str, tuple[int, Shape]] = {
    "shell steps": (45, lambda n: ("bash", {"command": "\n".join(f"touch f{i}" for i in range(n))})),
    "shell words": (100, lambda n: ("bash", {"command": "git add " + " ".join(f"src/f{i}.py" for i in range(n))})),
    "heredoc bytes": (90_000, lambda n: ("bash", {"command": "cat > a.txt <<EOF\n" + "some key\n" * (n // 9) + "EOF"})),
    "file bytes": (90_000, lambda n: ("write_file", {"path": "a.py", "content": "key = 1 \n" * (n // 9)})),
    "SQL statements": (45, lambda n: ("run_sql", {"sql": ";".join(f"SELECT a{i} FROM t" for i in range(n))})),
    "SQL rows": (1000, lambda n: ("run_sql", {"sql": "INSERT INTO t VALUES " + ",".join(["(1, 'a')"] * n)})),
    "Python lines": (500, lambda n: ("python", {"code": "\n".join(f"x{i} = len('a') + {i}" for i in range(n))})),
    "list items": (500, lambda n: ("tag_users", {"ids": list(range(n))})),
}


def measure(guard: Guard, tool: str, args: dict[str, Any]) -> tuple[float, int]:
    seconds = []
    for _ in range(2):
        guard.pipeline.assessor.anchor.forget()
        guard.pipeline.cache.clear()
        started = time.process_time()
        decision = guard.check(tool, args)
        seconds.append(time.process_time() - started)
    if not decision.steps:
        raise SystemExit(f"{tool} was refused, so its time says nothing: {decision.explanation}")
    guard.pipeline.cache.clear()
    tracemalloc.start()
    guard.check(tool, args)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


def bulk_calls() -> dict[str, tuple[str, dict[str, Any]]]:
    chance = random.Random(0)
    source = Path(__file__).read_text(encoding="utf-8")
    return {
        "small call": ("get_users", {"ids": [1, 2, 3]}),
        "1,536 floats": ("search_vectors", {"vector": [chance.gauss(0, 0.03) for _ in range(1536)], "top_k": 5}),
        "10,000 numeric ids": ("get_users", {"ids": chance.sample(range(10**8), 10_000)}),
        "10,000 named ids": ("get_users", {"ids": [f"user_{number}" for number in range(10_000)]}),
        "10,000 UUIDs": ("get_users", {"ids": [str(uuid.UUID(int=chance.getrandbits(128))) for _ in range(10_000)]}),
        "50 KB of base64": ("describe_image", {"image": base64.b64encode(chance.randbytes(37_500)).decode()}),
        "1,000 records": ("add_rows", {"rows": [{"id": n, "name": f"item {n}", "price": n / 4} for n in range(1000)]}),
        "a file of 3 MB": ("write_file", {"path": "a.py", "content": source * (3_000_000 // len(source))}),
        "refused: 6 MB": ("write_file", {"path": "a.py", "content": "x = 1\n" * 1_000_000}),
        "refused: values": ("add_rows", {"rows": [{"id": n} for n in range(200_000)]}),
        "refused: code": ("bash", {"command": "echo " + "word " * 400_000}),
        "refused: steps": ("bash", {"command": "\n".join(f"touch f{n}" for n in range(50_000))}),
        "refused: passes": ("run_jobs", {"jobs": [f"tidy up shelf {n}" for n in range(40_000)]}),
        "refused: words": ("bash", {"command": "git add " + " ".join(f"f{n}.py" for n in range(100_000))}),
    }


def authorizing(guard: Guard, tool: str, args: dict[str, Any]) -> float:
    guard.pipeline.assessor.anchor.forget()
    guard.pipeline.cache.clear()
    started = time.process_time()
    with contextlib.suppress(Blocked), guard.authorize(tool, args):
        pass
    return time.process_time() - started


def compare_bulk(guard: Guard) -> None:
    calls = bulk_calls()
    for name, call in calls.items():
        slow = name.startswith(("refused", "a file"))
        pairs = [(authorizing(guard, *calls["small call"]), authorizing(guard, *call)) for _ in range(1 if slow else 9)]
        small, seconds = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name:<20} {seconds * 1000:7.1f} ms, x{seconds / small:.1f} a small call")


def compare_sizes(guard: Guard) -> None:
    for name, (size, shape) in SHAPES.items():
        (seconds, peak), (seconds_ten, peak_ten) = (measure(guard, *shape(n)) for n in (size, size * 10))
        print(
            f"{name:<15} {size * 10:>7,}: {seconds_ten:6.2f} s, "
            f"time x{seconds_ten / seconds:.1f}, memory x{peak_ten / peak:.1f}"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Guard(store=Path(home, "db"), approver=lambda _: None) as guard:
        if sys.argv[1:] != ["bulk"]:
            compare_sizes(guard)
        compare_bulk(guard)


if __name__ == "__main__":
    main()
