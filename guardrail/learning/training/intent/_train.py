"""From scenes to a calibrated model of what the user said, and its scores on the groups that were held out."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...._types import InputError, Intent, needs_extra
from ....model import INTENT
from ....model.intent import GRAPH, INPUTS, PIECES, TENSORS, IntentManifest, IntentModel, RowMaker, words_of
from .._options import Progress
from ._examples import Example, examples_of
from ._scenes import Case, load_cases

BASE, EPOCHS = "cross-encoder/nli-deberta-v3-xsmall", 3
_GATES = {"requested": (0.05, 0.1, 0.5, 0.8), "forbidden": (0.15, 0.3, 0.4, 0.7)}


def train_intent(
    data: Sequence[Path],
    out: Path,
    report: Progress,
    *,
    base: str = BASE,
    start: Path | None = None,
    epochs: int = EPOCHS,
    minutes: float | None = None,
) -> None:
    """Write the model to `out/intent`."""
    with needs_extra("train-intent", "train"):
        import onnx
        import torch

        from .._export import write_graph
        from ._fit import calibration, fit
        from ._network import load_base
    cases = load_cases(data)
    learnt = [case for case in cases if case.part == "train"]
    calibrating = [case for case in cases if (case.part, case.source) == ("calibration", "scenes")]
    if not learnt or not calibrating:
        raise InputError(f"{data[0]}: too few groups to hold any out. Give the scenes more varied `group` names.")
    texts = {text for case in learnt for one in (*case.said, *case.steps) for text in one if text}
    earlier = IntentModel(start / INTENT).maker.pieces if start else {}
    network, pieces = load_base(base, {word.text for text in texts for word in words_of(text)}, earlier)
    examples = examples_of(learnt, maker := RowMaker(pieces))
    report(f"{len(learnt):,} cases to train on, as {len(examples):,} examples; {len(cases) - len(learnt):,} held out")
    (folder := out / INTENT).mkdir(parents=True, exist_ok=True)
    fit(network, examples, out, start, epochs, minutes, report)
    row = examples[0].rows[0]
    write_graph(network, {name: torch.tensor([getattr(row, name)]) for name in INPUTS}, ["logits"], folder / GRAPH)
    (folder / TENSORS).unlink(missing_ok=True)  # It would be added to.
    onnx.save(onnx.load(folder / GRAPH), folder / GRAPH, save_as_external_data=True, location=TENSORS)
    (folder / PIECES).write_text(json.dumps(pieces, ensure_ascii=False), encoding="utf-8")
    IntentManifest(format=1, base=base).save(folder)
    model = IntentModel(folder)  # Calibrate what answers.
    held_out = [
        Example(tuple(maker.row(case.said, step) for step in case.steps), case.requested, case.forbidden)
        for case in calibrating
    ]
    fitted = calibration([model.logits(row) for one in held_out for row in one.rows], held_out)
    model.manifest = model.manifest.model_copy(update=fitted)
    model.manifest.save(folder)
    for line in scores(model, [case for case in cases if case.part != "train"]):
        report(line)


def judged(model: IntentModel, case: Case) -> Intent:
    answers = [model.intent(case.said, step) for step in case.steps]
    return Intent(requested=min(one.requested for one in answers), forbidden=max(one.forbidden for one in answers))


def scores(model: IntentModel, cases: Sequence[Case]) -> Iterator[str]:
    """At each gate, how many of the calls that are so, and of those that are not, lie at or above it."""
    answers = {case: judged(model, case) for case in cases}
    for source, part in sorted({(case.source, case.part) for case in cases}):
        among = [case for case in cases if (case.source, case.part) == (source, part)]
        for question, gates in _GATES.items():
            # A request only matters where the call would otherwise ask.
            counted = [case for case in among if question == "forbidden" or case.risk is None or case.risk >= 3]
            for label in (True, False):
                if found := [getattr(answers[one], question) for one in counted if getattr(one, question) is label]:
                    shares = (f"{sum(share >= gate for share in found) / len(found):.1%} at {gate}" for gate in gates)
                    yield f"{source}, {part}: of {len(found):,} {'not ' * (not label)}{question}, {', '.join(shares)}"
