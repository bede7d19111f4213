"""Write a trained model as two int8 ONNX graphs and a safetensors tail."""

import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import safetensors.numpy
import torch
from torch import Tensor, nn

from ...model import LOWER, TAIL, TOKENIZER, UPPER, Block, Manifest, RowBuilder, quiet_runtime
from ._network import MarkerModel, Upper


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
    _write_graph(model.lower, {"ids": torch.tensor([[*builder.special] * 3])}, ["states"], folder / LOWER)
    inputs = {"hidden": torch.zeros(1, 9, model.width), "kept": torch.arange(3)}
    _write_graph(_UpperForExperts(model.upper), inputs, Block._fields, folder / UPPER)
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


def _write_graph(part: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], path: Path) -> None:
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
