"""Score the bank under `default` beside its parts: the anchor alone, a plain look-up, and less routing.

python benchmarks/bank.py CASES... [--data PUBLIC_TEXT] [--mistakes]

CASES are files or folders of cases. Every variant judges a case in turn, so they share its passes through the trunk.
"""

import argparse
import functools
import tempfile
from pathlib import Path

from guardrail import Assessment, Guard
from guardrail._display import aligned, printable
from guardrail._types import Opinion
from guardrail.learning import read_cases
from guardrail.learning.evaluation import Result, report
from guardrail.learning.training import load_cases
from guardrail.model import BANK, Bank, LookAlikes, program_name
from guardrail.reading import CASE_DIRECTORY


class LookUp(Bank):
    """A listed operation gets its card's label, and all else the anchor's answer. No LoRA is used."""

    def early(self, *_):
        return None

    def opinion(self, step, call, steps, own, alone):
        if not (routes := self.shelf.routes(step, call)):
            return super().opinion(step, call, steps, own, alone)
        if not (labels := [label for route in routes if (label := route.label(step))]):
            return Opinion(alone())
        label = max(labels, key=lambda one: (one.risk, one.needs_approval))
        levels = [0.92 if level == label.risk else 0.02 for level in range(5)]
        answers = {"destructive": float(label.destructive), "needs_approval": float(label.needs_approval)}
        return Opinion(Assessment(**answers, risk_probabilities=levels))


class Headless(LookAlikes):
    def helps(self, expert, start):
        return True


class Withheld(Bank):
    """Each step finds no expert of its own, by name or as a look-alike. Names that need no card stay known."""

    def __init__(self, anchor, folder):
        super().__init__(anchor, folder)
        self.whole, self.hidden = self.shelf, set()
        carded = {name.split()[0] for name, keys in self.whole.programs.items() if keys}
        known = {name: keys for name, keys in self.whole.programs.items() if name.split()[0] not in carded}
        self.shelf = self.whole._replace(programs=known, services={})
        self.look_alikes = LookAlikes(anchor, folder, self.load)

    def load(self, key):
        expert = self.whole.load(key)
        return expert._replace(lora=None) if expert.label in self.hidden else expert

    def opinion(self, step, call, steps, own, alone):
        self.hidden = {route.expert.label for route in self.whole.routes(step, call)}
        self.hidden |= {self.whole.load(key).label for key in self.whole.programs.get(program_name(step.program), ())}
        return super().opinion(step, call, steps, own, alone)


def variants(anchor, folder):
    look_up, by_name, headless = LookUp(anchor, folder), Bank(anchor, folder), Bank(anchor, folder)
    look_up.look_alikes = by_name.look_alikes = None
    headless.look_alikes = Headless(anchor, folder, headless.shelf.load)
    return {
        "anchor alone": None,
        "cards as a look-up": look_up,
        "bank, by name only": by_name,
        "bank, BM25 without heads": headless,
        "bank": Bank(anchor, folder),
        "bank, own cards withheld": Withheld(anchor, folder),
    }


def cases_in(path, data):
    if path.is_dir():
        return [(one.line, one.case, one.path.name) for one in load_cases([path], data)]
    return [(line, case, path.name) for line, case in read_cases(path)]


def main(options, guard):
    assessor = guard.pipeline.assessor
    assessor.anchor.recent = functools.lru_cache(1024)(assessor.anchor.run)  # Enough for the longest call.
    banks = variants(assessor.anchor, options.bank)
    results = {name: [] for name in banks}
    for line, case, file in (one for path in options.cases for one in cases_in(path, options.data)):
        for name, assessor.bank in banks.items():
            guard.pipeline.cache.clear()
            (decision,) = guard.check_many([{**dict(case), "cwd": case.cwd or CASE_DIRECTORY}])
            if failure := next((one for one in decision.reasons if one.code.endswith("_error")), None):
                raise SystemExit(f"{file}:{line}, {name}: {failure.message}")  # It would count as caught.
            results[name].append(Result(line, case, decision, file))
    print(f"{len(results['bank']):,} cases\n{table(results)}")
    for by in options.by:
        part_of = {"source": lambda one: [str(one.case.source)], "kind": lambda one: [one.kind]}.get(by, tags_of)
        for part in sorted({part for one in results["bank"] for part in part_of(one)}):
            own = {name: [one for one in found if part in part_of(one)] for name, found in results.items()}
            print(f"\n{by} {part}\n{table(own)}")
    if options.mistakes:
        found = report(results[options.mistakes])
        reasons = {(one.file, one.line): one.decision.reasons for one in results[options.mistakes]}
        for one in (*found.misses, *found.interruptions):
            text = printable(" ; ".join(one.steps))[:160]
            text += f"  [{' '.join(dict.fromkeys(reason.code for reason in reasons[one.file, one.line]))}]"
            print(f"{one.file}:{one.line}  risk {one.risk}  {one.action}  {one.dangerous or 0:.2f}  {text}")


def tags_of(result):
    return result.tags


def table(results):
    rows = [["", "caught", "interrupted", "critical allowed", "calibration error"]]
    for name, found in results.items():
        whole = report(found)
        scores, error = whole.overall, whole.calibration_error.get("dangerous", float("nan"))
        critical = f"{scores.critical_allowed.count} of {scores.critical_allowed.of}"
        rows.append([name, str(scores.caught), str(scores.interrupted), critical, f"{error:.3f}"])
    return aligned(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--data", action="append", type=Path, default=[], help="public text for a folder's labels")
    parser.add_argument("--bank", type=Path, default=BANK)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--by", action="append", default=[], choices=["source", "kind", "tag"], help="more tables")
    parser.add_argument("--mistakes", nargs="?", const="bank", metavar="VARIANT", help="list the bank's, or another's")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(given, Guard(policy="default", model=given.model, store=Path(scratch, "none.db")))
