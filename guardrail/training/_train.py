"""From folders of labelled cases to a calibrated model."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoTokenizer, BertModel

from .._cases import Case
from .._errors import GuardrailError
from ..model._model import Model
from ..model._row import RowBuilder
from ._calibrate import calibrate
from ._examples import bag_of, training_bags
from ._export import export
from ._fit import Report, fit_encoder, fit_ngrams
from ._network import MarkerModel
from ._sources import load_cases
from ._split import Part, part_of


def load_base(base: str) -> tuple[MarkerModel, Tokenizer, RowBuilder]:
    try:
        tokenizer = Tokenizer.from_str(AutoTokenizer.from_pretrained(base).backend_tokenizer.to_str())
        encoder = BertModel.from_pretrained(base, add_pooling_layer=False)
    except (OSError, ValueError) as error:
        raise GuardrailError(f"{base}: cannot load the base model: {str(error).splitlines()[0]}") from None
    builder = RowBuilder(tokenizer)
    torch.manual_seed(0)
    return MarkerModel(encoder, builder.kept), tokenizer, builder


def train(data: Sequence[Path], out: Path, *, base: str, epochs: int, report: Report) -> None:
    """Write the model to `out/model`, and the cases that were held out beside it."""
    parts: dict[Part, list[tuple[str, Case]]] = {"train": [], "calibration": [], "test": []}
    for source, cases in load_cases(data).items():
        for case in cases:
            parts[part_of(case.group)].append((source, case))
    report(", ".join(f"{len(cases):,} cases for {part}" for part, cases in parts.items()))
    model, tokenizer, builder = load_base(base)
    bags = training_bags((case for _, case in parts["train"]), builder, random.Random(0))
    held_out = [bag for _, case in parts["calibration"] if (bag := bag_of(case, builder))]
    if not bags or not held_out:
        raise GuardrailError(f"{data[0]}: too few groups to hold any out. Give the cases more varied `group` names.")
    out.mkdir(parents=True, exist_ok=True)
    for part in ("calibration", "test"):
        lines = (json.dumps({**case.model_dump(exclude_none=True), "source": source}) for source, case in parts[part])
        (out / f"{part}.jsonl").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    report(f"{len(bags):,} distinct examples, {sum(len(row) for bag in bags for row in bag.rows):,} tokens")
    fit_encoder(model, bags, epochs, out / "checkpoint.pt", report)
    export(model, fit_ngrams(bags, builder), tokenizer, bags[0].rows[0], out / "model", base)
    manifest = calibrate(Model(out / "model"), held_out)
    manifest.save(out / "model")
    report(f"temperatures {manifest.temperatures}, n-gram share {manifest.ngram_share}")
