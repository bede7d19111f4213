"""The encoder's training loop."""

import hashlib
import os
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ..._types import GuardrailError
from ...model import RowBuilder
from ._batches import BATCH_ROWS, Labelled, batch_losses, batches_of, key_of
from ._network import MarkerModel
from ._options import Objective, Options, Report

CHECKPOINT = "checkpoint.pt"
_WARM_UP = 0.04
# Most examples that the model already gets right are skipped.
_LEARNT, _REVISITED = 0.2, 0.3
_FIRST_NOISE, _LAST_NOISE = 0.4, 0.1
_SAVE_EVERY_SECONDS = 120


def load_checkpoint(model: MarkerModel, run: Path) -> dict[str, Any]:
    saved: dict[str, Any] = torch.load(run / CHECKPOINT, map_location="cpu")
    try:
        model.load_state_dict(saved["model"])
    except RuntimeError:
        raise GuardrailError(
            f"{run / CHECKPOINT}: made from another base, other layers or by an earlier release."
        ) from None
    return saved


def fit_encoder(
    model: MarkerModel, builder: RowBuilder, examples: Sequence[Labelled], out: Path, options: Options, report: Report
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
    first_epoch, batches, done, known = 0, [], 0, dict[int, float]()
    if (out / CHECKPOINT).exists():
        saved = load_checkpoint(model, out)
        if saved["run"] != run:
            raise GuardrailError(
                f"{out / CHECKPOINT}: made from other cases or options. Remove it, or choose another --out."
            )
        optimizer.load_state_dict(saved["optimizer"])
        (first_epoch, batches, done), known = saved["position"], saved["losses"]
        report(f"resuming in epoch {first_epoch + 1}, after batch {done}")
    elif options.start:
        known = load_checkpoint(model, options.start)["losses"]
    last_loss = torch.tensor([known.get(key, torch.inf) for key in keys])
    saved_at = time.monotonic()
    for epoch in range(first_epoch, options.epochs):
        batches = batches or _plan(examples, last_loss, random.Random(run + str(epoch)))
        while done < len(batches):
            progress = (epoch + (done + 0.5) / len(batches)) / options.epochs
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
            done += 1
            if done == len(batches) or time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                state: dict[str, Any] = {"run": run, "model": model.state_dict(), "optimizer": optimizer.state_dict()}
                state["losses"] = dict(zip(keys, last_loss.tolist(), strict=True))
                torch.save({**state, "position": (epoch, batches, done)}, out / "checkpoint.part")
                (out / "checkpoint.part").replace(out / CHECKPOINT)
                saved_at = time.monotonic()
                loss = last_loss[last_loss.isfinite()].mean()
                report(f"epoch {epoch + 1} of {options.epochs}, batch {done} of {len(batches)}, loss {loss:.3f}")
        batches, done = [], 0
    model.cpu()


def _plan(examples: Sequence[Labelled], last_loss: Tensor, rng: random.Random) -> list[list[int]]:
    chosen = [index for index, loss in enumerate(last_loss.tolist()) if loss > _LEARNT or rng.random() < _REVISITED]
    return batches_of(examples, chosen or list(range(len(examples))), rng)
