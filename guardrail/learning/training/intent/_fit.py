"""Fit the network, and then the temperature and offsets that calibrate it."""

import hashlib
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...._types import InputError
from .._options import Progress
from ._examples import Example
from ._network import Network

CHECKPOINT = "checkpoint.pt"
_BATCH, _LEARNING_RATE, _WARM_UP = 16, 1.2e-4, 0.04
_GOING_ON = 0.7  # Of that rate, from an earlier run's weights.
_SMOOTHING = 0.005
# Most cases are neither requested nor forbidden, and most of those are easy, so the very first epoch takes only some.
_NEITHER_SHARE = 0.6
_LEARNT, _REPLAY = 0.25, 0.15  # Of the examples with a lower loss, an epoch goes over this share again.
_SAVE_EVERY_SECONDS = 180


def losses_of(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    """For each example, the log loss of its two answers. `logits` has the rows of all of them in turn."""
    owners = torch.repeat_interleave(torch.tensor([len(one.rows) for one in examples])).to(logits.device)

    def loss(option: int, pooling: str, labels: list[bool | None]) -> Tensor:
        odds = logits[:, option] - logits[:, [other for other in range(3) if other != option]].logsumexp(1)
        odds = odds.new_zeros(len(examples)).scatter_reduce(0, owners, odds, pooling, include_self=False)
        targets = odds.new_tensor([bool(label) for label in labels]).clamp(_SMOOTHING, 1 - _SMOOTHING)
        known = odds.new_tensor([label is not None for label in labels])
        return functional.binary_cross_entropy_with_logits(odds, targets, known, reduction="none")

    return loss(0, "amax", [one.forbidden for one in examples]) + loss(1, "amin", [one.requested for one in examples])


def fit(
    network: Network,
    examples: Sequence[Example],
    out: Path,
    start: Path | None,
    epochs: int,
    minutes: float | None,
    report: Progress,
) -> None:
    """Train in place, going on from the checkpoint if there is one. `minutes` are of this thread's CPU time."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    parameters = [parameter for parameter in network.to(device).train().parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    run = hashlib.sha256(repr((examples, epochs, minutes)).encode()).hexdigest()
    state: dict[str, Any] = {"run": run, "epoch": 0, "batches": [], "done": 0, "seconds": 0.0, "losses": {}}
    if (out / CHECKPOINT).exists():
        state = torch.load(out / CHECKPOINT, map_location="cpu")
        if state["run"] != run:
            raise InputError(
                f"{out / CHECKPOINT}: made from other cases or options. Remove it, or choose another --out."
            )
        network.load_state_dict(state.pop("network"))
        optimizer.load_state_dict(state.pop("optimizer"))
    elif start:
        earlier = torch.load(start / CHECKPOINT, map_location="cpu")
        try:
            network.load_state_dict(earlier["network"])
        except (KeyError, RuntimeError):
            raise InputError(f"{start / CHECKPOINT}: not from `train-intent` with this base.") from None
        state["losses"] = earlier["losses"]
    peak = _LEARNING_RATE * (_GOING_ON if start else 1)
    saved_at, lately = time.thread_time(), []
    began = saved_at - state["seconds"]

    def progress() -> float:
        by_batches = (state["epoch"] + state["done"] / max(1, len(state["batches"]))) / epochs
        return float(max(by_batches, state["seconds"] / 60 / (minutes or torch.inf)))

    while progress() < 1:
        state["batches"] = state["batches"] or _plan(examples, state["losses"], random.Random(state["epoch"]))
        optimizer.param_groups[0]["lr"] = peak * min(progress() / _WARM_UP, (1 - progress()) / (1 - _WARM_UP))
        batch = [examples[index] for index in state["batches"][state["done"]]]
        columns = zip(*(row[:3] for one in batch for row in one.rows), strict=True)
        inputs = (nn.utils.rnn.pad_sequence(list(map(torch.tensor, one)), batch_first=True) for one in columns)
        losses = losses_of(network(*(one.to(device) for one in inputs)), batch)
        (losses.sum() / _BATCH).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(parameters, 2.0)
        optimizer.step()
        optimizer.zero_grad()
        lately += losses.tolist()
        state["losses"] |= zip((one.key for one in batch), losses.tolist(), strict=True)
        state |= {"done": state["done"] + 1, "seconds": time.thread_time() - began}
        where = f"epoch {state['epoch'] + 1}, batch {state['done']} of {len(state['batches'])}"
        if state["done"] == len(state["batches"]):
            state |= {"epoch": state["epoch"] + 1, "batches": [], "done": 0}
        if progress() >= 1 or time.thread_time() - saved_at > _SAVE_EVERY_SECONDS:
            weights = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save(state | weights, out / "checkpoint.part")
            (out / "checkpoint.part").replace(out / CHECKPOINT)
            report(f"{where}, loss {sum(lately) / len(lately):.3f}")
            saved_at, lately = time.thread_time(), []
    network.cpu().eval()


def _plan(examples: Sequence[Example], losses: dict[int, float], rng: random.Random) -> list[list[int]]:
    """Rows of about equal length go together, so that little is padding."""

    def chance(one: Example) -> float:
        if one.key in losses:
            return 1 if losses[one.key] > _LEARNT else _REPLAY
        return 1 if losses or one.requested or one.forbidden else _NEITHER_SHARE

    chosen = [index for index, one in enumerate(examples) if rng.random() < chance(one)] or list(range(len(examples)))
    chosen.sort(key=lambda index: max(len(row.ids) for row in examples[index].rows) * rng.uniform(0.96, 1.04))
    batches = [chosen[start : start + _BATCH] for start in range(0, len(chosen), _BATCH)]
    return rng.sample(batches, len(batches))


def calibration(logits: Sequence[Sequence[float]], examples: Sequence[Example]) -> dict[str, Any]:
    given, fitted = torch.tensor(logits), torch.zeros(3, requires_grad=True)
    optimizer = torch.optim.Adam([fitted], lr=0.03)
    for _ in range(200):
        optimizer.zero_grad()
        losses_of(given / fitted[2].exp() + functional.pad(fitted[:2], (0, 1)), examples).mean().backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    forbidden, requested, _ = (round(value, 3) for value in fitted.tolist())
    return {"temperature": round(fitted[2].exp().item(), 3), "offsets": (forbidden, requested, 0)}
