"""From an exported model back to the torch network, so that a release can be trained further without its checkpoint."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import safetensors.torch
import torch
from torch import Tensor

from ..._types import InputError
from ...model import LOWER, TAIL, UPPER, LocalModel
from ._network import MarkerModel


def restore(model: MarkerModel, folder: Path) -> Tensor:
    """Load the folder's weights, as its int8 rounding left them, and return its n-gram table."""
    LocalModel(folder)  # It checks the files.
    tail = safetensors.torch.load_file(folder / TAIL)
    last = f"upper.blocks.{len(model.upper.blocks) - 1}."
    saved = {(last if name.startswith("norm.") else "") + name: tensor.t() for name, tensor in tail.items()}
    saved |= {"types": tail["types"], **dict(_graph_weights(folder / UPPER, ""))}
    saved |= dict(_graph_weights(folder / LOWER, "lower."))
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    blocks = [
        {name.split(".")[0] + name.split(".")[2] for name in names if ".blocks." in name} for names in (saved, trained)
    ]
    if blocks[0] != blocks[1] or any(
        name not in saved or saved[name].shape != weight.shape for name, weight in trained.items()
    ):
        raise InputError(f"{folder}: made from another base, other layers or by an earlier release.")
    model.load_state_dict({name: saved[name] for name in trained}, strict=False)
    return tail["ngrams"].float()


def _graph_weights(path: Path, prefix: str) -> Iterator[tuple[str, Tensor]]:
    graph = onnx.load(path).graph
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    # The exporter stores equal tensors once.
    stored |= {n.output[0]: stored[n.input[0]] for n in graph.node if n.op_type == "Identity" and n.input[0] in stored}
    yield from ((prefix + name, tensor) for name, tensor in stored.items())
    # A matrix loses its name in the export, but its node is named after the layer.
    block, seen = 0, set[str]()
    for node in graph.node:
        if node.op_type == "MatMulInteger" and (matrix := node.input[1]) in stored:
            layer = node.name.split("/")[-2].partition("_")[0]
            if layer in seen:
                block, seen = block + 1, set()
            seen.add(layer)
            scale = stored[matrix.removesuffix("quantized") + "scale"]
            yield f"{prefix or 'upper.'}blocks.{block}.{layer}.weight", (stored[matrix] * scale).t()
