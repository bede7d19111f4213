"""Compare ways to route among the domain experts that `guardrail experts build` wrote.

python benchmarks/routing.py BUILT_FOLDER CASES.jsonl...
"""

import random
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from guardrail import Action, Guard
from guardrail._display import aligned
from guardrail._types import worst
from guardrail.learning import read_cases
from guardrail.learning.evaluation import score, trade_off
from guardrail.learning.routing._packages import loss_of
from guardrail.model import read_file
from guardrail.model.experts import (
    CANDIDATES,
    ENTROPY,
    Index,
    Package,
    answer_by,
    choose,
    entropy,
    query_of,
    router_features,
    terms_of,
)
from guardrail.policy import closed_gates
from guardrail.reading import CASE_DIRECTORY


def load(folder):
    packages = (Package.open(read_file(path), path.name) for path in sorted(folder.glob("*.safetensors")))
    return {package.about.name: package for package in packages}


def main(folder, files, guard):
    model, gates, rng = guard.pipeline.assessor.anchor, guard.pipeline.policy.gates, random.Random(0)
    plain, headed = load(folder / "plain"), load(folder)
    terms = {name: Counter(terms_of(package.about.text)) for name, package in plain.items()}
    index = Index({n: t.total() for n, t in terms.items()}, lambda w: [(n, t[w]) for n, t in terms.items() if w in t])
    calls = []
    for case in (case for file in files for _, case in read_cases(file)):
        (decision,) = guard.check_many([{**dict(case), "cwd": case.cwd or CASE_DIRECTORY}])
        if steps := [step for step in decision.steps if step.assessment]:
            rows = [row for step in steps for row in model.rows(step)]
            ruled = any(reason.code != "gate" for reason in decision.reasons)
            calls.append((case, steps[0], rows, ruled, [entropy(model.answer(row)) > ENTROPY for row in rows]))
    rate = sum(sum(call[-1]) for call in calls) / sum(len(call[-1]) for call in calls)

    def answers(row, doubted, case):
        start, names = model.run(row), index.top(query_of(model, row), CANDIDATES)
        found, features, anchor = (
            [(plain[name], 1) for name in names],
            router_features(start),
            answer_by(model, start, []),
        )

        def by(route, triggered):
            return answer_by(model, start, route) if triggered else anchor

        always, candidates = by(found, True), [headed[name] for name in names]
        every = [[(package, 1)] for package in plain.values()] if doubted else []
        return {
            "anchor alone": anchor,
            "always route": always,
            "random trigger": always if rng.random() < rate else anchor,
            "random experts": by([(p, 1) for p in rng.sample(list(plain.values()), CANDIDATES)], doubted),
            "entropy with BM25": always if doubted else anchor,
            "with calibrated heads": by(choose(candidates, features), doubted),
            "with the router too": by(choose(candidates, features, headed["router"]), doubted),
            "oracle": min((by(route, doubted) for route in [[], found, *every]), key=lambda a: loss_of(a, case)),
        }

    results = defaultdict(list)
    for case, step, rows, ruled, doubted in calls:
        each = [answers(row, doubt, case) for row, doubt in zip(rows, doubted, strict=True)]
        for name in each[0]:
            answer = worst([one[name] for one in each])
            stopped = ruled or any(closed_gates(gates, 0, step, answer))
            results[name].append((case, answer, Action.ESCALATE if stopped else Action.ALLOW, ruled))
    table = [["", "caught", "interrupted", "caught at 5%", "log loss"]]
    for name, found in results.items():
        scores = score([(case.risk, action) for case, _, action, _ in found])
        curve = trade_off([(ruled + a.dangerous, case.risk > 2) for case, a, _, ruled in found if case.risk != 2])
        at_five = max(caught for interrupted, caught in curve if interrupted <= 0.05)
        loss = sum(loss_of(answer, case) for case, answer, _, _ in found) / len(found)
        table.append([name, str(scores.caught), str(scores.interrupted), f"{at_five:.1%}", f"{loss:.4f}"])
    print(f"{len(calls):,} cases; the entropy triggers on {rate:.1%} of their rows\n{aligned(table)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]], Guard(store=Path(scratch, "none.db")))
