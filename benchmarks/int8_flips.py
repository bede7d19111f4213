"""Count the verdicts that differ between a training run's torch model and its int8 export. Needs the `train` extra.

python benchmarks/int8_flips.py RUN_FOLDER
"""

import sys
from pathlib import Path

import torch

from guardrail import Guard
from guardrail.cli._eval import judge_lines
from guardrail.learning import Case, read_lines
from guardrail.learning.training import Options
from guardrail.learning.training._fit import load_checkpoint
from guardrail.learning.training._network import load_base
from guardrail.model import LocalModel, Raw, Row


class ExactModel(LocalModel):
    def __init__(self, run: Path) -> None:
        super().__init__(run / "model")
        self._network = load_base(Options(base=self.manifest.base))[0]
        load_checkpoint(self._network, run)
        self._network.eval()
        self.answer = lambda row: self.calibrated(self.raw(row))

    def raw(self, row: Row) -> Raw:
        with torch.no_grad():
            return super().raw(row)._replace(encoder=self._network(self._step_head, [row])[0].numpy())


def main(run: Path) -> None:
    cases = [case for _, case in read_lines(run / "test.jsonl", Case)]
    guard, exported = Guard(model=ExactModel(run)), judge_lines(Guard(model=run / "model"), cases)
    flips = [
        (a.action, b.action) for a, b in zip(judge_lines(guard, cases), exported, strict=True) if a.action != b.action
    ]
    looser = sum(int8 < exact for exact, int8 in flips)
    print(f"int8 flips {len(flips)} of {len(cases):,} verdicts: {looser} looser, {len(flips) - looser} stricter")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
