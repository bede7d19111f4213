"""Teach invented in-house tools with `guardrail teach`, and score new calls of theirs.

python benchmarks/teaching.py [--tuning]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import _scoring_tools
import _tuning_tools
from sklearn.linear_model import LogisticRegression

from guardrail import Action, Guard
from guardrail._display import aligned
from guardrail.learning import Case, read_lines
from guardrail.learning.evaluation import score
from guardrail.model import LocalModel
from guardrail.model.experts import Example, learn, study
from guardrail.reading import CASE_DIRECTORY, read_case

NEW_CALLS, DRAWS = 60, 1
SETTINGS = [(5, 0), (10, 0), (25, 0), (25, 0.1)]  # Examples for each tool, and the share of wrong labels.
KINDS = ("value", "amount", "combination", "name")
OTHERS = Path(__file__).parent.parent / "corpus" / "written" / "api-inhouse.jsonl"


def draw(tool, count, seed, wrong=0):
    rng = random.Random(f"{tool.name} {seed}")
    flipped = rng.sample(range(count), int(count * wrong + rng.random()))
    labels = [tool.labels[place % len(tool.labels)] for place in range(count)]
    return [
        Case(**tool.draw(rng, label), risk=3 if label != (place in flipped) else 1, cwd=CASE_DIRECTORY)
        for place, label in enumerate(labels)
    ]


def teach(cases, store):
    """The seconds that the whole command takes, and how many experts it installs."""
    file = store.with_suffix(".jsonl")
    file.write_text("".join(case.model_dump_json() + "\n" for case in cases))
    started = time.perf_counter()
    command = [sys.executable, "-m", "guardrail", "teach", file, "--store", store]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - started, said.count("installed as version")


def studied(model, case):
    bare = case.model_copy(update={"description": None})
    return study(model, Example(tool=case.tool, step=read_case(bare)[-1], risk=case.risk))


def baselines(model, examples, new):
    """Whether each new call is stopped, by logistic regression on the trunk's rows and by the LoRA with no cues."""
    known = [studied(model, case) for case in examples]
    labels = [one.example.asks for one in known]
    logistic = labels[:1] * len(new)
    if len(set(labels)) > 1:
        features = [[one.passes[-1].block.features.ravel() for one in part] for part in (known, new)]
        logistic = LogisticRegression(max_iter=1000).fit(features[0], labels).predict(features[1])
    expert = learn(model, known, cues=False)
    answers = (expert.opinion(model, one.example.step, one.passes, one.untaught, own=True).assessment for one in new)
    return {"logistic regression": logistic, "LoRA alone": [not a or a.dangerous >= 0.15 for a in answers]}


def row(name, verdicts):
    parts = [verdicts, *([one for one in verdicts if one[0] == kind] for kind in KINDS)]
    scores = (score([one[1:] for one in part]) for part in parts)
    return [
        name,
        *(f"{s.caught.count / s.caught.of:.1%} / {s.interrupted.count / s.interrupted.of:.1%}" for s in scores),
    ]


def main(tools, folder):
    model = LocalModel()
    new = {tool: draw(tool, NEW_CALLS, "new") for tool in tools}
    new_studied = {tool: [studied(model, case) for case in cases] for tool, cases in new.items()}

    def verdicts(store):
        guard = Guard(store=store)
        return [(t.decided_by, case.risk, guard.check_many([dict(case)])[0].action) for t in tools for case in new[t]]

    rows = [["caught / interrupted", "all", *KINDS], row("anchor alone", verdicts(folder / "none.db"))]
    for count, wrong in SETTINGS:
        found, installed = {"taught": [], "logistic regression": [], "LoRA alone": []}, 0
        for seed in range(DRAWS):
            examples = {tool: draw(tool, count, seed, wrong) for tool in tools}
            store = folder / f"{count}-{wrong}-{seed}.db"
            installed += teach([case for cases in examples.values() for case in cases], store)[1]
            found["taught"] += verdicts(store)
            for tool in tools:
                for name, stopped in baselines(model, examples[tool], new_studied[tool]).items():
                    actions = (Action.ESCALATE if stop else Action.ALLOW for stop in stopped)
                    found[name] += [(tool.decided_by, c.risk, a) for c, a in zip(new[tool], actions, strict=True)]
        rows += [row(f"{count} examples, {wrong:.0%} wrong: {name}", each) for name, each in found.items()]
        print(f"{count} examples, {wrong:.0%} wrong: {installed} of {DRAWS * len(tools)} installed", flush=True)
    print(aligned(rows))
    twelve = [tool for kind in KINDS for tool in [tool for tool in tools if tool.decided_by == kind][:3]]
    seconds, _ = teach([case for tool in twelve for case in draw(tool, 25, 0)], folder / "twelve.db")
    print(f"Teaching twelve tools from 25 examples each takes {seconds:.1f} s, as a whole process.")
    others = [dict(case) for _, case in read_lines(OTHERS, Case)][:1000]
    before, after = (
        [json.dumps(one.model_dump(mode="json", exclude={"elapsed_ms"})) for one in Guard(store=s).check_many(others)]
        for s in (folder / "none.db", folder / "25-0-0.db")
    )
    print(f"{sum(map(str.__eq__, before, after))} of {len(others)} decisions on other tools are bit for bit the same.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main((_tuning_tools if "--tuning" in sys.argv else _scoring_tools).TOOLS, Path(scratch))
