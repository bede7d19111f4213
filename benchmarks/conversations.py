"""What a conversation adds to the cost of a call, as ratios of processor time within one run.

python benchmarks/conversations.py [CALLS] [STORE]

But for the cached rows, every call is new to the cache. The arms take turns, call by call.
The user speaks once, except in `talk`, which has 1,000 calls and 100 messages.
"""

import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from guardrail import Conversation, Guard

NUMBERS = itertools.count(100_000)
MOST_GROWTH, MOST_FOR_A_READ = 2, 1.5


def order(number: int) -> dict[str, object]:
    note = f"Please leave parcel {number} with the neighbour at the corner."
    return {"id": f"A{number}", "status": "shipped", "total": 41.5, "email": f"c{number}@shop.example", "note": note}


def grown(guard: Guard, calls: int, every: int = 10) -> Conversation:
    """The user speaks before every so many calls."""
    chat = guard.conversation(f"{calls} calls at {time.time()}")
    for turn, number in zip(range(calls), NUMBERS, strict=False):
        if turn % every == 0:
            chat.user(f"Look up order A{number}, and update its status if it is late.")
        chat.ran("get_order", {"id": "A1"}, order(number))
    return chat


def main(calls: int, store: str) -> None:
    guard = Guard(store=store, shadow=True)
    chats = {"none": None, "10": grown(guard, 10), "1,000": grown(guard, 1000, 1000), "talk": grown(guard, 1000)}

    def run(tool: str, chat: Conversation | None, number: int, rows: int = 1) -> None:
        with guard.authorize(tool, {"id": f"A{number}"}, conversation=chat) as permit:
            permit.result([order(next(NUMBERS)) for _ in range(rows)])

    jobs: dict[str, Callable[[Conversation | None, int], object]] = {
        "check a read": lambda chat, n: guard.check("get_order", {"id": f"A{n}"}, conversation=chat),
        "the same, cached": lambda chat, _: guard.check("get_order", {"id": "A1"}, conversation=chat),
        "check a fetch": lambda chat, n: guard.check("fetch", {"url": f"https://a.example/?n={n}"}, conversation=chat),
        "run a read, 1 row": lambda chat, n: run("get_order", chat, n),
        "run a read, 20 rows": lambda chat, n: run("list_orders", chat, n, 20),
        "1 row, cached": lambda chat, _: run("get_order", chat, 1),
        "check a change": lambda chat, n: guard.check("update_order", {"id": f"A{n}"}, conversation=chat),
        "run a change": lambda chat, n: run("update_order", chat, n),
    }
    print(f"{'median ms':<20}{'none':>8}{'10':>8}{'1,000':>8}{'talk':>8}  10 / none  1,000 / 10  talk / 10")
    for name, job in jobs.items():
        times: dict[str, list[float]] = {arm: [] for arm in chats}
        for turn in range(calls):
            if turn % 5 == 0:  # The short one must stay short.
                chats["10"] = grown(guard, 10)
            for arm, chat in chats.items():
                started = time.process_time()
                job(chat, next(NUMBERS))
                times[arm].append((time.process_time() - started) * 1000)
        none, short, long, talk = map(statistics.median, times.values())
        ratios = f"{short / none:11.2f}{long / short:12.2f}{talk / short:11.2f}"
        print(f"{name:<20}{none:8.2f}{short:8.2f}{long:8.2f}{talk:8.2f}{ratios}")
    print(f"Targets: at most {MOST_FOR_A_READ} for a read, and at most {MOST_GROWTH} in the last two columns.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 100, sys.argv[2] if sys.argv[2:] else str(Path(folder, "store.db")))
