"""From folders of labelled cases to a calibrated model."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..._types import GuardrailError
from ...model import fingerprint
from ._base import load_base
from ._calibrate import calibrate
from ._examples import held_out_bags, training_bags
from ._export import export
from ._fit import fit_encoder
from ._ngrams import fit_ngrams
from ._options import Options, Report
from ._own_questions import load_asked, split_asked
from ._sources import load_cases
from ._split import split, withheld_groups


def train(data: Sequence[Path], out: Path, options: Options, report: Report) -> None:
    """Write the model to `out/model`, and the cases that were held out beside it."""
    if not (found := load_cases(data)):
        raise GuardrailError(f"{', '.join(map(str, data))}: no labelled cases in any .jsonl file.")
    parts = split(found)
    report(", ".join(f"{len(cases):,} cases for {part}" for part, cases in parts.items() if cases))
    model, builder = load_base(options)
    asked, held_out_asked = split_asked(load_asked(data, builder))
    bags = training_bags(parts["train"], builder, withheld_groups(found))
    held_out = held_out_bags(parts["calibration"], builder)
    if not bags or not held_out:
        raise GuardrailError(f"{data[0]}: too few groups to hold any out. Give the cases more varied `group` names.")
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
