"""Write a trained model as two int8 ONNX graphs and a safetensors tail, and calibrate it on held-out groups."""

import copy
import logging
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..._types import bands
from ...model import (
    LOWER,
    TAIL,
    TOKENIZER,
    UPPER,
    Block,
    Floats,
    LocalModel,
    Manifest,
    Raw,
    RowBuilder,
    Scored,
    action_input,
    quiet_runtime,
    score_options,
    softmax,
)
from ._losses import event_logits, owners_and_targets, worst_rows
from ._network import MarkerModel, Upper
from ._options import Progress
from ._samples import Asked, Bag, held_out_scores, is_right

_ACTION_WIDTH = 64
_ACTION_STEPS = 400
# Held-out answers are few, so the hundreds of state inputs are damped and the four summaries lead.
_STATE_SCALE, _SUMMARIES = 0.05, 4
_SHARES = [step / 20 for step in range(15)]
_TEMPERATURES = [round(0.4 * 1.05**step, 3) for step in range(55)]
_EVENTS_OF_QUESTION = (slice(0, 1), slice(1, 2), slice(2, 6))


class _UpperForExperts(nn.Module):
    """Its outputs are those of the runtime's `Block`."""

    def __init__(self, upper: Upper) -> None:
        super().__init__()
        self.upper = upper

    def forward(self, hidden: Tensor, kept: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        inner = self.upper.last.inner(features := self.upper(hidden, kept))
        return features, inner, features + self.upper.last.down(inner)


def export(model: MarkerModel, ngrams: Tensor, builder: RowBuilder, folder: Path, base: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_graph(model.lower, {"ids": torch.tensor([[*builder.special] * 3])}, ["states"], folder / LOWER)
    inputs = {"hidden": torch.zeros(1, 9, model.width), "kept": torch.arange(3)}
    write_graph(_UpperForExperts(model.upper), inputs, Block._fields, folder / UPPER)
    layers = {"norm": model.upper.last.norm}
    layers |= {name: getattr(model, name) for name in ("scorer_norm", "scorer_in", "scorer_out")}
    (folder / TAIL).unlink(missing_ok=True)
    add_to_tail(folder, {"types": model.types, "ngrams": ngrams, **weights_of(layers)})
    (folder / TOKENIZER).write_text(builder.tokenizer.to_str(), encoding="utf-8")
    Manifest(format=3, base=base, special_tokens=builder.special, epsilon=model.epsilon).save(folder)


def weights_of(layers: Mapping[str, nn.Module]) -> dict[str, Tensor]:
    """As the tail takes them: transposed, to multiply from the right."""
    return {
        f"{name}.{part}": tensor.t() for name, layer in layers.items() for part, tensor in layer.state_dict().items()
    }


def add_to_tail(folder: Path, weights: Mapping[str, Tensor]) -> None:
    arrays = safetensors.numpy.load((folder / TAIL).read_bytes()) if (folder / TAIL).exists() else {}
    arrays |= {name: tensor.detach().contiguous().half().numpy() for name, tensor in weights.items()}
    (folder / TAIL).write_bytes(safetensors.numpy.save(arrays))


def write_graph(part: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], path: Path) -> None:
    quiet_runtime()
    from onnxruntime.quantization import QuantType, quantize_dynamic

    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact = str(Path(scratch) / path.name)
        torch.onnx.export(
            part,
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {0: "kept"} if name == "kept" else {1: "tokens"} for name in inputs},
            opset_version=17,
            dynamo=False,
        )
        logging.disable(logging.WARNING)  # The quantiser advises on the root logger.
        try:
            # Seven-bit weights cannot overflow on CPUs without VNNI, so every machine gives the same answers.
            quantize_dynamic(exact, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
        finally:
            logging.disable(logging.NOTSET)


def fit_action_head(inputs: Sequence[Floats], right: Sequence[bool]) -> dict[str, Tensor]:
    """Give it held-out answers: on its training cases a model is nearly always right. The last quarter stops it."""
    torch.manual_seed(0)
    features, targets = torch.from_numpy(np.array(inputs)), torch.tensor(right, dtype=torch.float32)
    scale = torch.ones(features.shape[1])
    scale[:-_SUMMARIES] = _STATE_SCALE
    first, last = nn.Linear(features.shape[1], _ACTION_WIDTH), nn.Linear(_ACTION_WIDTH, 1)
    head = nn.Sequential(first, nn.GELU(), last)
    optimizer = torch.optim.AdamW(head.parameters(), 0.01, weight_decay=0.1)
    cut, best, lowest = max(1, len(targets) * 3 // 4), copy.deepcopy(head.state_dict()), torch.inf
    for _ in range(_ACTION_STEPS):
        losses = functional.binary_cross_entropy_with_logits(head(features * scale)[:, 0], targets, reduction="none")
        if (checked := losses[cut:].sum().item()) <= lowest:
            best, lowest = copy.deepcopy(head.state_dict()), checked
        optimizer.zero_grad()
        losses[:cut].mean().backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    head.load_state_dict(best)
    first.weight.data *= scale
    return weights_of({"act_in": first, "act_out": last})


def calibrate(
    folder: Path, bags: Sequence[Bag], asked: Sequence[Asked], questions: list[str], report: Progress
) -> None:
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
