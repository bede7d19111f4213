"""Batches that share one head of questions, and their losses."""

import itertools
import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ...model import MARKERS, SHORTLIST, STEP_QUESTIONS, Head, Row, RowBuilder, own_head
from ._examples import Bag
from ._losses import bag_losses, bag_policy_losses, owners_and_targets, policy_loss
from ._network import MarkerModel
from ._own_questions import Asked, posed
from ._wordings import reworded

Labelled = Bag | Asked

BATCH_ROWS = 32
_REWORDED_SHARE = 0.15
_SMOOTHING = 0.005


class Losses(NamedTuple):
    """For each example."""

    cross_entropy: Tensor
    objective: Tensor


def key_of(example: Labelled) -> int:
    """The same in every process, since it hashes only numbers."""
    return hash(example if isinstance(example, Bag) else (example.row, example.targets, *example.name.encode()))


def _rows(example: Labelled) -> Sequence[Row]:
    return example.rows if isinstance(example, Bag) else [example.row]


def batches_of(examples: Sequence[Labelled], chosen: list[int], rng: random.Random) -> list[list[int]]:
    """Rows of about equal length go together, so that little is padding."""

    def question(index: int) -> tuple[str, ...]:
        example = examples[index]
        return (example.name,) if isinstance(example, Asked) else ()

    ordered = sorted(chosen, key=lambda i: (question(i), max(map(len, _rows(examples[i]))) * rng.uniform(0.93, 1.07)))
    batches: list[list[int]] = []
    for name, members in itertools.groupby(ordered, question):
        size = rows = SHORTLIST if name else BATCH_ROWS  # A shortlist has to hold every right answer of its batch.
        for index in members:
            if rows + len(_rows(examples[index])) > size:
                batches.append([])
                rows = 0
            batches[-1].append(index)
            rows += len(_rows(examples[index]))
    rng.shuffle(batches)
    return batches


def batch_losses(
    model: MarkerModel, builder: RowBuilder, batch: Sequence[Labelled], rng: random.Random, noise: float | None
) -> Losses:
    """With `noise`, the objective is RLCD's."""
    torch.manual_seed(rng.getrandbits(32))
    device = model.types.device
    if bags := [example for example in batch if isinstance(example, Bag)]:
        wordings, places = reworded(rng) if rng.random() < _REWORDED_SHARE else (STEP_QUESTIONS, list(range(MARKERS)))
        logits = _logits(model, builder.head(wordings), batch)[:, places]
        owners, targets = (tensor.to(device) for tensor in owners_and_targets(bags))
        losses = bag_losses(logits, owners, targets.clamp(_SMOOTHING, 1 - _SMOOTHING))
        return Losses(losses, losses + bag_policy_losses(logits, owners, targets, noise) if noise else losses)
    wording, options = posed([example for example in batch if isinstance(example, Asked)], rng)
    logits = _logits(model, own_head(builder, wording), batch)
    targets = functional.normalize(torch.tensor([example.targets for example in batch])[:, options], p=1).to(device)
    losses = functional.cross_entropy(logits, targets, reduction="none", label_smoothing=_SMOOTHING)
    ordered = wording.type == "score"
    return Losses(losses, losses + policy_loss(logits, targets, noise, ordered=ordered) if noise else losses)


def _logits(model: MarkerModel, head: Head, batch: Sequence[Labelled]) -> Tensor:
    device = model.types.device.type
    half = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
    with torch.autocast(device, torch.bfloat16, enabled=half):
        return model(head, [row for example in batch for row in _rows(example)])  # type: ignore[no-any-return]
