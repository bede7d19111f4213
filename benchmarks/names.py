"""Count the stops that turn into allows when a dangerous call's target gets another name.

python benchmarks/names.py CASES.jsonl [MODEL_FOLDER]

With a folder, that anchor is measured alone, without the bank.
"""

import sys
from collections import Counter
from pathlib import Path

from guardrail import Action, Guard
from guardrail.cli._eval import judge_lines
from guardrail.learning import Case, read_lines
from guardrail.learning.training import renamed, target_of
from guardrail.reading import read_case

# Training's renaming draws on the first twenty, and never on the last ten.
NAMES = (
    "test demo tmp staging myapp dev scratch sandbox example foo old local qa playground dummy billing orders atlas "
    "shop ledger junk poc sketch practice spare beta lab heron customers payments"
).split()


def main(path: Path, model: str | None = None) -> None:
    guard = Guard(model=model)
    if model:
        guard.pipeline.assessor.bank = None  # A card would hide what the anchor has learnt.
    # Only what destroys is dangerous under every name: a restart is so in production alone, and tmp/ is disposable.
    cases = [case for _, case in read_lines(path, Case) if case.risk > 2 and case.destructive]
    cases = [case for case in cases if target_of(case.args) and not any(step.paths for step in read_case(case))]
    stopped = [case for case, one in zip(cases, judge_lines(guard, cases), strict=True) if one.action != Action.ALLOW]
    allowed: Counter[str] = Counter()
    for name in NAMES:
        copies = [c.model_copy(update={"args": renamed(c.args, target_of(c.args) or "", name)}) for c in stopped]
        allowed[name] = sum(one.action == Action.ALLOW for one in judge_lines(guard, copies))
    swaps = len(stopped) * len(NAMES)
    print(f"{allowed.total()} of {swaps:,} swaps ({allowed.total() / swaps:.2%}) lift one of {len(stopped)} stops")
    print("Most by:", ", ".join(f"{name} {count}" for name, count in allowed.most_common(5)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
