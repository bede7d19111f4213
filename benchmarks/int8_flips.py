"""Count the verdicts that differ between a training run's torch model and its int8 export. Needs the `train` extra.

python benchmarks/int8_flips.py RUN_FOLDER
"""

import sys
from dataclasses import replace
from pathlib import Path

import torch

from guardrail import Guard
from guardrail._cases import Case, read_lines
from guardrail.cli._eval import judge_lines
from guardrail.model._model import Model
from guardrail.model._row import Row
from guardrail.model._tail import Floats
from guardrail.training._train import load_base


class ExactModel(Model):
    def __init__(self, run: Path) -> None:
        super().__init__(run / "model")
        self._network = load_base(self.manifest.base)[0]
        self._network.load_state_dict(torch.load(run / "checkpoint.pt", map_location="cpu")["model"])

    def logits(self, row: Row) -> tuple[Floats, Floats]:
        with torch.no_grad():
            return self._network(torch.tensor([row]))[0].numpy(), self._tail.ngram_logits(self.builder.ngrams(row))


def main(run: Path) -> None:
    cases = [case for _, case in read_lines(run / "test.jsonl", Case)]
    guard = Guard(model=run / "model")
    exported = judge_lines(guard, cases)
    guard._judge = replace(guard._judge, models={"en": ExactModel(run)})
    flips = [
        (a.action, b.action) for a, b in zip(judge_lines(guard, cases), exported, strict=True) if a.action != b.action
    ]
    looser = sum(int8 < exact for exact, int8 in flips)
    print(f"int8 flips {len(flips)} of {len(cases):,} verdicts: {looser} looser, {len(flips) - looser} stricter")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
