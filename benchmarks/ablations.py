"""Train small models that differ in one choice, and score each on the development groups. Needs the `train` extra.

python benchmarks/ablations.py EXAMPLES DATA_FOLDER...

Each trains for one epoch on the same sample. The scores are the encoder's alone, without real agent commands.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import torch

from guardrail.learning.evaluation import calibration_error, reliability, trade_off
from guardrail.learning.training import Objective, Options, load_cases, split
from guardrail.learning.training._export import export
from guardrail.learning.training._fit import fit_encoder
from guardrail.learning.training._network import load_base
from guardrail.learning.training._samples import Bag, held_out_bags, training_bags
from guardrail.model import MARKERS, LocalModel

VARIANTS = {
    "default": Options(epochs=1),
    "RLCD": Options(epochs=1, objective=Objective.RLCD),
    "2 refinement layers": Options(epochs=1, refinement_layers=2),
    "all 6 layers joint": Options(epochs=1, joint_layers=6),
}


def scores(model: LocalModel, bags: list[Bag]) -> str:
    forecasts, passes = [], []
    for bag in bags:
        started = time.perf_counter()
        forecasts.append((max(model.answer(row).dangerous for row in bag.rows), bag.risk > 2))
        passes.append((time.perf_counter() - started) / len(bag.rows))
    curve = trade_off([forecast for forecast, bag in zip(forecasts, bags, strict=True) if bag.risk != 2])
    caught = (f"{max(c for i, c in curve if i <= limit):.1%} caught at {limit:.0%}" for limit in (0.05, 0.1))
    error = calibration_error(reliability(forecasts))
    return f"{', '.join(caught)}, calibration error {error:.3f}, {statistics.median(passes) * 1000:.1f} ms a pass"


def main(size: int, folders: list[Path]) -> None:
    parts, builder = split(load_cases(folders)), load_base(Options())[1]
    sample = training_bags(random.Random(0).sample(parts["train"], min(size, len(parts["train"]))), builder)
    held_out = held_out_bags((case for case in parts["development"] if case.source != "agent_shell"), builder)
    print(f"{len(sample):,} examples, {len(held_out):,} development cases", flush=True)
    for name, options in VARIANTS.items():
        network = load_base(options)[0]
        with tempfile.TemporaryDirectory() as scratch:
            started = time.perf_counter()
            fit_encoder(network, builder, sample, Path(scratch), options, lambda _: None)
            seconds = time.perf_counter() - started
            export(network, torch.zeros(1, MARKERS), builder, Path(scratch), options.base)
            print(f"{name}: {scores(LocalModel(Path(scratch)), held_out)}, {seconds:.0f} s of training", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), [Path(folder) for folder in sys.argv[2:]])
