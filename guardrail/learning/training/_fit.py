"""Fit the encoder, in batches that share one head of questions, and the n-gram scorer."""

import hashlib
import itertools
import os
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..._types import InputError
from ...model import MARKERS, SHORTLIST, STEP_QUESTIONS, Head, Row, RowBuilder, ngrams, own_head
from ._losses import EVENT_WEIGHTS, bag_losses, bag_policy_losses, owners_and_targets, policy_loss
from ._network import MarkerModel
from ._options import Objective, Options, Progress
from ._restore import restore
from ._samples import Asked, Bag, posed, reworded

Sample = Bag | Asked

BATCH_ROWS = 32
_REWORDED_SHARE = 0.15
_SMOOTHING = 0.005
CHECKPOINT = "checkpoint.pt"
_WARM_UP = 0.04
_LEARNT = 0.2  # Most examples with a lower loss are skipped.
_FIRST_NOISE, _LAST_NOISE = 0.4, 0.1
_SAVE_EVERY_SECONDS = 120
BUCKETS = 2**18
_NGRAM_PENALTY = 0.06


class Losses(NamedTuple):
    """For each example."""

    cross_entropy: Tensor
    objective: Tensor


def key_of(example: Sample) -> int:
    """The same in every process, since it hashes only numbers."""
    return hash(example if isinstance(example, Bag) else (example.row, example.targets, *example.name.encode()))


def _rows(example: Sample) -> Sequence[Row]:
    return example.rows if isinstance(example, Bag) else [example.row]


def batches_of(examples: Sequence[Sample], chosen: list[int], rng: random.Random) -> list[list[int]]:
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
    model: MarkerModel, builder: RowBuilder, batch: Sequence[Sample], rng: random.Random, noise: float | None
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


def _logits(model: MarkerModel, head: Head, batch: Sequence[Sample]) -> Tensor:
    device = model.types.device.type
    half = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
    with torch.autocast(device, torch.bfloat16, enabled=half):
        return model(head, [row for example in batch for row in _rows(example)])  # type: ignore[no-any-return]


def load_checkpoint(model: MarkerModel, run: Path) -> dict[str, Any]:
    saved: dict[str, Any] = torch.load(run / CHECKPOINT, map_location="cpu")
    try:
        model.load_state_dict(saved["model"])
    except RuntimeError:
        raise InputError(
            f"{run / CHECKPOINT}: made from another base, other layers or by an earlier release."
        ) from None
    return saved


def fit_encoder(
    model: MarkerModel, builder: RowBuilder, examples: Sequence[Sample], out: Path, options: Options, report: Progress
) -> None:
    """Train in place, going on from the checkpoint if there is one."""
    # oneDNN compiles a kernel for each shape of batch, and by default forgets them before they come round again.
    for cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "16384")
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, weight_decay=0.01, fused=True)
    run = hashlib.sha256(repr((examples, replace(options, start=None))).encode()).hexdigest()
    keys = [key_of(example) for example in examples]
    first_epoch, batches, done, known, spent = 0, [], 0, dict[int, float](), 0.0
    if (out / CHECKPOINT).exists():
        saved = load_checkpoint(model, out)
        if saved["run"] != run:
            raise InputError(
                f"{out / CHECKPOINT}: made from other cases or options. Remove it, or choose another --out."
            )
        optimizer.load_state_dict(saved["optimizer"])
        (first_epoch, batches, done), known, spent = saved["position"], saved["losses"], saved.get("seconds", 0.0)
        report(f"resuming in epoch {first_epoch + 1}, after batch {done}")
    elif options.start and (options.start / CHECKPOINT).exists():
        known = load_checkpoint(model, options.start)["losses"]
    elif options.start:
        # Its n-grams show what is new or hard for it, in a fraction of the time that its encoder would take.
        bags = [example for example in examples if isinstance(example, Bag)]
        known = dict(zip(map(key_of, bags), _ngram_losses(restore(model, options.start), bags), strict=True))
    last_loss = torch.tensor([known.get(key, torch.inf) for key in keys])
    saved_at = time.monotonic()
    began, allowed = saved_at - spent, 60 * (options.minutes or torch.inf)
    for epoch in range(first_epoch, options.epochs):
        batches = batches or _plan(examples, last_loss, options.replay, random.Random(run + str(epoch)))
        while done < len(batches) and spent < allowed:
            progress = max((epoch + (done + 0.5) / len(batches)) / options.epochs, spent / allowed)
            rate = min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            optimizer.param_groups[0]["lr"] = options.learning_rate * rate
            noise = _FIRST_NOISE + (_LAST_NOISE - _FIRST_NOISE) * progress
            batch = [examples[index] for index in batches[done]]
            rng = random.Random(f"{epoch} {done}")  # A resumed run draws what an unbroken one would.
            losses = batch_losses(model, builder, batch, rng, noise if options.objective is Objective.RLCD else None)
            (losses.objective.sum() / BATCH_ROWS).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(parameters, 2.0)
            optimizer.step()
            optimizer.zero_grad()
            last_loss[batches[done]] = losses.cross_entropy.detach().cpu()
            done, spent = done + 1, time.monotonic() - began
            if done == len(batches) or spent >= allowed or time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                state: dict[str, Any] = {"run": run, "model": model.state_dict(), "optimizer": optimizer.state_dict()}
                state["losses"] = dict(zip(keys, last_loss.tolist(), strict=True))
                torch.save({**state, "position": (epoch, batches, done), "seconds": spent}, out / "checkpoint.part")
                (out / "checkpoint.part").replace(out / CHECKPOINT)
                saved_at = time.monotonic()
                loss = last_loss[last_loss.isfinite()].mean()
                report(f"epoch {epoch + 1} of {options.epochs}, batch {done} of {len(batches)}, loss {loss:.3f}")
        batches, done = [], 0
    model.cpu()


def _plan(examples: Sequence[Sample], last_loss: Tensor, replay: float, rng: random.Random) -> list[list[int]]:
    chosen = [index for index, loss in enumerate(last_loss.tolist()) if loss > _LEARNT or rng.random() < replay]
    return batches_of(examples, chosen or list(range(len(examples))), rng)


def _ngram_losses(table: Tensor, bags: Sequence[Bag]) -> list[float]:
    buckets = [torch.from_numpy(ngrams(row, len(table))) for bag in bags for row in bag.rows]
    sizes = torch.tensor([len(row) for row in buckets])
    logits = _sums(table, torch.cat(buckets), sizes) * sizes[:, None].rsqrt()
    owners, targets = owners_and_targets(bags)
    # A soft target has a loss that no model can get below.
    doubt = (torch.special.entr(targets) + torch.special.entr(1 - targets)) @ torch.tensor(EVENT_WEIGHTS)
    return list((bag_losses(logits, owners, targets) - doubt).tolist())


def fit_ngrams(bags: Sequence[Bag]) -> Tensor:
    buckets = [torch.from_numpy(ngrams(row, BUCKETS)) for bag in bags for row in bag.rows]
    sizes = torch.tensor([len(row) for row in buckets])
    # A bucket that no row falls into stays at zero, so only the others are fitted.
    used, flat, counts = torch.cat(buckets).unique(return_inverse=True, return_counts=True)  # type: ignore[no-untyped-call]
    scale = sizes[:, None].rsqrt()
    # The gradient is the same kind of sum, by bucket. Autograd would sort for it at every step.
    rows_by_bucket = torch.repeat_interleave(sizes)[flat.argsort(stable=True)]
    owners, targets = owners_and_targets(bags)
    table = torch.zeros(len(used), MARKERS)
    optimizer = torch.optim.Adam([table], lr=0.15, weight_decay=_NGRAM_PENALTY, fused=True)
    for _ in range(120):
        sums = _sums(table, flat, sizes).requires_grad_()
        (gradient,) = torch.autograd.grad(bag_losses(sums * scale, owners, targets).sum(), sums)
        table.grad = _sums(gradient, rows_by_bucket, counts)
        optimizer.step()
    return torch.zeros(BUCKETS, MARKERS).index_copy(0, used, table)


def _sums(table: Tensor, members: Tensor, sizes: Tensor) -> Tensor:
    return functional.embedding_bag(members, table, sizes.cumsum(0) - sizes, mode="sum")
