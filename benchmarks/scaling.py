"""Compare the time and Python memory of a check at one size and at ten times that size. In line with size is 10.

python benchmarks/scaling.py
"""

import time
import tracemalloc
from collections.abc import Callable
from typing import Any

from guardrail import Guard

Shape = Callable[[int], tuple[str, dict[str, Any]]]

SHAPES: dict[str, tuple[int, Shape]] = {
    "shell steps": (45, lambda n: ("bash", {"command": "\n".join(f"touch f{i}" for i in range(n))})),
    "shell words": (500, lambda n: ("bash", {"command": "git add " + " ".join(f"src/f{i}.py" for i in range(n))})),
    "heredoc bytes": (90_000, lambda n: ("bash", {"command": "cat > a.txt <<EOF\n" + "some key\n" * (n // 9) + "EOF"})),
    "file bytes": (90_000, lambda n: ("write_file", {"path": "a.py", "content": "key = 1 \n" * (n // 9)})),
    "SQL statements": (45, lambda n: ("run_sql", {"sql": ";".join(f"SELECT a{i} FROM t" for i in range(n))})),
    "SQL rows": (1000, lambda n: ("run_sql", {"sql": "INSERT INTO t VALUES " + ",".join(["(1, 'a')"] * n)})),
    "Python lines": (500, lambda n: ("python", {"code": "\n".join(f"x{i} = len('a') + {i}" for i in range(n))})),
    "list items": (500, lambda n: ("tag_users", {"ids": list(range(n))})),
}


def measure(guard: Guard, tool: str, args: dict[str, Any]) -> tuple[float, int]:
    seconds = []
    for _ in range(3):
        guard.pipeline.assessor.anchor.forget()
        guard.pipeline.cache.clear()
        started = time.perf_counter()
        decision = guard.check(tool, args)
        seconds.append(time.perf_counter() - started)
    if not decision.steps:
        raise SystemExit(f"{tool} was refused, so its time says nothing: {decision.explanation}")
    guard.pipeline.cache.clear()
    tracemalloc.start()
    guard.check(tool, args)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


def main() -> None:
    guard = Guard()
    for name, (size, shape) in SHAPES.items():
        (seconds, peak), (seconds_ten, peak_ten) = (measure(guard, *shape(n)) for n in (size, size * 10))
        print(
            f"{name:<15} {size * 10:>7,}: {seconds_ten:6.2f} s, "
            f"time x{seconds_ten / seconds:.1f}, memory x{peak_ten / peak:.1f}"
        )


if __name__ == "__main__":
    main()
