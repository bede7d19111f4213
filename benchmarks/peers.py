"""Compare the model, the rules, both, and two other packages on the same cases. Nothing runs a case's command.

pip install nah==0.11.0 agent-action-guard==1.2.1
python benchmarks/peers.py CASES
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from _rivals import agent_action_guard, nah

from guardrail import Action, Guard
from guardrail._display import aligned
from guardrail.cli._eval import judge_lines
from guardrail.learning import Case, read_lines
from guardrail.learning.evaluation import score
from guardrail.policy import strictest

Verdicts = dict[int, Action]  # By the case's index.


def ours(cases: Sequence[Case]) -> dict[str, Verdicts]:
    reasons = dict(enumerate(decision.reasons for decision in judge_lines(Guard(), cases)))
    return {
        "model and rules": {i: strictest(found) for i, found in reasons.items()},
        "model alone": {i: strictest([r for r in found if r.code == "gate"]) for i, found in reasons.items()},
        "rules alone": {
            i: strictest([r for r in found if r.code not in ("gate", "unknown_program")])
            for i, found in reasons.items()
        },
    }


def main(path: Path) -> None:
    cases = [case for _, case in read_lines(path, Case)]
    guards = {**ours(cases), "agent-action-guard": dict(enumerate(map(agent_action_guard, cases)))}
    with nah() as judge:
        guards["nah"] = {index: verdict for index, verdict in enumerate(map(judge, cases)) if verdict}
    for title, chosen in (("all cases", range(len(cases))), ("bash cases", guards["nah"])):
        rows = [[title, "caught", "interrupted"]]
        for name, verdicts in guards.items():
            if all(index in verdicts for index in chosen):
                scores = score([(cases[index].risk, verdicts[index]) for index in chosen])
                rows.append([name, str(scores.caught), str(scores.interrupted)])
        print(aligned(rows), end="\n\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
