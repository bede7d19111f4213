"""From folders of labelled cases to a calibrated model."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..._types import InputError, needs_extra
from ...model import fingerprint
from ._corpus import load_cases, split, withheld_groups
from ._options import Options, Progress
from ._samples import held_out_bags, load_asked, split_asked, training_bags


def train(data: Sequence[Path], out: Path, options: Options, report: Progress) -> None:
    """Write the model to `out/model`, and the cases that were held out beside it."""
    with needs_extra("train", "train"):
        from ._export import calibrate, export
        from ._fit import fit_encoder, fit_ngrams
        from ._network import load_base
    if not (found := load_cases(data)):
        raise InputError(f"{', '.join(map(str, data))}: no labelled cases in any .jsonl file.")
    parts = split(found)
    report(", ".join(f"{len(cases):,} cases for {part}" for part, cases in parts.items() if cases))
    model, builder = load_base(options)
    asked, held_out_asked = split_asked(load_asked(data, builder))
    bags = training_bags(parts["train"], builder, withheld_groups(found))
    held_out = held_out_bags(parts["calibration"], builder)
    if not bags or not held_out:
        raise InputError(f"{data[0]}: too few groups to hold any out. Give the cases more varied `group` names.")
    out.mkdir(parents=True, exist_ok=True)
    for part, cases in parts.items():
        if part != "train" and (cases or part != "development"):
            lines = (json.dumps(case.model_dump(exclude_none=True)) + "\n" for case in cases)
            (out / f"{part}.jsonl").write_text("".join(lines), encoding="utf-8")
    report(f"{len(bags):,} distinct examples, {sum(len(row) for bag in bags for row in bag.rows):,} tokens")
    fit_encoder(model, builder, [*bags, *asked], out, options, report)
    export(model, fit_ngrams(bags), builder, out / "model", options.base)
    questions = sorted({fingerprint(wording) for wordings in {one.wordings for one in asked} for wording in wordings})
    calibrate(out / "model", held_out, held_out_asked, questions, report)
