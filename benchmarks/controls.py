"""Compare the CPU time of a call under a policy file, and under a budget as its window fills, with that under a preset.

python benchmarks/controls.py
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from guardrail import Guard
from guardrail._pipeline import as_given
from guardrail.testing import FixedModel

BUDGET = "budgets: [{id: b, when: tool == 'refund', window: 24h, max_calls: 1000000, sum: args.cents, max_sum: 1.0e+9}]"
ARGS, TIMES, EARLIER = {"cents": 900}, 300, 10_000


def authorize(guard: Guard) -> None:
    with guard.authorize("refund", ARGS):
        pass


def check(guard: Guard) -> None:
    guard.check("refund", ARGS)


def seconds(work: Callable[[Guard], None], guard: Guard) -> float:
    started = time.process_time()
    for _ in range(TIMES):
        work(guard)
    return (time.process_time() - started) / TIMES


def fill(guard: Guard) -> None:
    charges = guard.pipeline.judge(as_given("refund", ARGS)).charges
    with guard.store.database.writing("the budgets") as transaction:
        for number in range(EARLIER):
            guard.store.budgets.spend(transaction, f"{number:032x}", charges, shadow=False)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        plain, budget = Path(home, "plain.yaml"), Path(home, "budget.yaml")
        plain.write_text("extends: default\n")
        budget.write_text(BUDGET)
        policies = {"preset": "default", "file": plain, "budget": budget, f"budget, {EARLIER:,} earlier": budget}
        guards = {
            name: Guard(policy=one, store=Path(home, name), model=FixedModel(0)) for name, one in policies.items()
        }
        fill([*guards.values()][-1])
        for work in (authorize, check):
            rounds = [{name: seconds(work, guard) for name, guard in guards.items()} for _ in range(3)]
            best = {name: min(one[name] for one in rounds) for name in guards}
            for name, took in best.items():
                print(f"{work.__name__:<10} {name:<24} {took * 1000:6.3f} ms  x{took / best['preset']:.2f}")


if __name__ == "__main__":
    main()
