"""The training loops."""

import hashlib
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from .._errors import GuardrailError
from ..model._row import MARKERS, NGRAM_BUCKETS, RowBuilder
from ._examples import Bag
from ._network import MarkerModel, bag_losses

Report = Callable[[str], None]

_BATCH_ROWS = 32
_LEARNING_RATE = 2e-4
_WARM_UP = 0.04
_SMOOTHING = 0.005
# After the first epoch, most bags that the model already gets right are skipped.
_LEARNT, _REVISITED = 0.2, 0.3
_SAVE_EVERY_SECONDS = 120


def owners_and_targets(bags: Sequence[Bag]) -> tuple[Tensor, Tensor]:
    owners = torch.tensor([index for index, bag in enumerate(bags) for _ in bag.rows])
    return owners, torch.tensor([bag.targets for bag in bags])


def _batches(bags: Sequence[Bag], chosen: list[int], rng: random.Random) -> list[list[int]]:
    """Batches of about equal length, so that little is padding."""
    batches: list[list[int]] = [[]]
    rows = 0
    for index in sorted(chosen, key=lambda index: max(map(len, bags[index].rows)) * rng.uniform(0.93, 1.07)):
        if rows >= _BATCH_ROWS:
            batches.append([])
            rows = 0
        batches[-1].append(index)
        rows += len(bags[index].rows)
    rng.shuffle(batches)
    return batches


def _losses(model: MarkerModel, bags: Sequence[Bag], device: torch.device) -> Tensor:
    rows = [torch.tensor(row) for bag in bags for row in bag.rows]
    ids = nn.utils.rnn.pad_sequence(rows, batch_first=True).to(device)
    half = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    with torch.autocast(device.type, torch.bfloat16, enabled=half):
        logits = model(ids, ids != 0)
    owners, targets = owners_and_targets(bags)
    return bag_losses(logits, owners.to(device), targets.clamp(_SMOOTHING, 1 - _SMOOTHING).to(device))


def fit_encoder(model: MarkerModel, bags: Sequence[Bag], epochs: int, checkpoint: Path, report: Report) -> None:
    """Train in place, going on from the checkpoint if there is one."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model.to(device)
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, _LEARNING_RATE, weight_decay=0.01, fused=True)
    run = hashlib.sha256(repr((bags, epochs)).encode()).hexdigest()
    first_epoch, batches, done, last_loss = 0, [], 0, torch.full([len(bags)], torch.inf)
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu")
        if saved["run"] != run:
            raise GuardrailError(f"{checkpoint}: made from other cases or epochs. Remove it, or choose another --out.")
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
        first_epoch, batches, done, last_loss = saved["position"]
        report(f"resuming in epoch {first_epoch + 1}, after batch {done}")
    saved_at = time.monotonic()
    for epoch in range(first_epoch, epochs):
        if not batches:
            rng = random.Random(epoch)
            chosen = [i for i, loss in enumerate(last_loss.tolist()) if loss > _LEARNT or rng.random() < _REVISITED]
            batches = _batches(bags, chosen or list(range(len(bags))), rng)
        while done < len(batches):
            progress = (epoch + (done + 0.5) / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            losses = _losses(model, [bags[index] for index in batches[done]], device)
            (losses.sum() / _BATCH_ROWS).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(parameters, 2.0)
            optimizer.step()
            optimizer.zero_grad()
            last_loss[batches[done]] = losses.detach().cpu()
            done += 1
            if done == len(batches) or time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                state = {"run": run, "model": model.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save({**state, "position": (epoch, batches, done, last_loss)}, checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)
                saved_at = time.monotonic()
                loss = last_loss[last_loss.isfinite()].mean()
                report(f"epoch {epoch + 1} of {epochs}, batch {done} of {len(batches)}, loss {loss:.3f}")
        batches, done = [], 0
    model.cpu()


def fit_ngrams(bags: Sequence[Bag], builder: RowBuilder) -> Tensor:
    """Train the n-gram scorer apart from the encoder, so that their mistakes differ."""
    buckets = [torch.from_numpy(builder.ngrams(row)) for bag in bags for row in bag.rows]
    sizes = torch.tensor([len(row) for row in buckets])
    flat, offsets = torch.cat(buckets), sizes.cumsum(0) - sizes
    owners, targets = owners_and_targets(bags)
    table = torch.zeros(NGRAM_BUCKETS, MARKERS, requires_grad=True)
    optimizer = torch.optim.Adam([table], lr=0.15)
    for _ in range(120):
        logits = nn.functional.embedding_bag(flat, table, offsets, mode="sum") / sizes[:, None].sqrt()
        optimizer.zero_grad()
        (bag_losses(logits, owners, targets).sum() + 0.03 * table.square().sum()).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    return table.detach()
