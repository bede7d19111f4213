"""Fit what is fitted on groups that training never saw: temperatures, the n-gram share and the action head."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from ...model import Floats, LocalModel, Raw, Scored, action_input, bands, score_options, softmax
from ._action_head import fit_action_head
from ._examples import Bag
from ._export import add_to_tail
from ._losses import event_logits, owners_and_targets, worst_rows
from ._options import Report
from ._own_questions import Asked, held_out_scores, is_right

_SHARES = [step / 20 for step in range(15)]
_TEMPERATURES = [round(0.4 * 1.05**step, 3) for step in range(55)]
_EVENTS_OF_QUESTION = (slice(0, 1), slice(1, 2), slice(2, 6))


def calibrate(folder: Path, bags: Sequence[Bag], asked: Sequence[Asked], questions: list[str], report: Report) -> None:
    """On the exported model, since that is what answers."""
    model = LocalModel(folder)
    raws = [[model.raw(row) for row in bag.rows] for bag in bags]
    scored = [score_options(model, one.wordings[0], one.row) for one in asked]
    fitted = {"questions": questions, "shape_temperatures": _shape_temperatures(asked, scored)}
    model.manifest = model.manifest.model_copy(update=fitted | _step_settings(bags, raws))
    own = list(_own_outcomes(model, asked, scored))
    steps = list(_step_outcomes(model, bags, raws))
    # Groups stay together, and both kinds reach into the last quarter.
    placed = sorted(((i / len(kind), one) for kind in (steps, own) for i, one in enumerate(kind)), key=lambda p: p[0])
    add_to_tail(folder, fit_action_head([one[0] for _, one in placed], [one[1] for _, one in placed]))
    model.manifest.save(folder)
    report(f"temperatures {model.manifest.temperatures}, n-gram share {model.manifest.ngram_share}")
    for line in held_out_scores(asked, scored):
        report(line)


def _step_settings(bags: Sequence[Bag], raws: Sequence[Sequence[Raw]]) -> dict[str, object]:
    """Minimise the log loss of whole calls, since a call is what gets a verdict."""
    logits = torch.from_numpy(np.array([(raw.encoder, raw.ngrams) for call in raws for raw in call]))
    owners, targets = owners_and_targets(bags)

    def losses(share: float, temperature: float) -> list[float]:
        events = event_logits(((1 - share) * logits[:, 0] + share * logits[:, 1]) / temperature)
        each = functional.binary_cross_entropy_with_logits(
            worst_rows(events, owners, len(bags)), targets, reduction="none"
        )
        return [float(each[:, question].sum()) for question in _EVENTS_OF_QUESTION]

    table = np.array([[losses(share, temperature) for temperature in _TEMPERATURES] for share in _SHARES])
    best = int(table.min(axis=1).sum(axis=1).argmin())
    return {"ngram_share": _SHARES[best], "temperatures": tuple(_TEMPERATURES[i] for i in table[best].argmin(axis=0))}


def _shape_temperatures(asked: Sequence[Asked], scored: Sequence[Scored]) -> dict[str, float]:
    losses: dict[str, torch.Tensor] = defaultdict(lambda: torch.zeros(len(_TEMPERATURES)))
    for one, (_, logits, options) in zip(asked, scored, strict=True):
        logs = (torch.from_numpy(logits) / torch.tensor(_TEMPERATURES)[:, None]).log_softmax(1)
        losses[one.wordings[0].shape] -= logs @ torch.tensor(one.targets)[options]
    return {shape: _TEMPERATURES[int(loss.argmin())] for shape, loss in losses.items()}


def _step_outcomes(
    model: LocalModel, bags: Sequence[Bag], raws: Sequence[Sequence[Raw]]
) -> Iterator[tuple[Floats, bool]]:
    """For each call's gravest row, the action head's input and whether the likeliest band was right."""
    for bag, call in zip(bags, raws, strict=True):
        answer, raw = max(((model.calibrated(raw), raw) for raw in call), key=lambda pair: pair[0].risk)
        levels = answer.risk_probabilities
        yield action_input(raw.first, bands(levels)), bag.in_likeliest_band(levels)


def _own_outcomes(model: LocalModel, asked: Sequence[Asked], scored: Sequence[Scored]) -> Iterator[tuple[Floats, bool]]:
    for one, answer in zip(asked, scored, strict=True):
        shares = softmax(answer.logits, model.manifest.shape_temperatures[one.wordings[0].shape])
        yield action_input(answer.first, shares), is_right(one, answer)
