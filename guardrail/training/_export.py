"""Write a trained model as an int8 ONNX trunk and a safetensors tail."""

import logging
import tempfile
import warnings
from pathlib import Path

import safetensors.numpy
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor

from ..model._manifest import TAIL, TOKENIZER, TRUNK, Manifest
from ..model._row import Row
from ._network import MarkerModel


def export(model: MarkerModel, ngrams: Tensor, tokenizer: Tokenizer, sample: Row, folder: Path, base: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact = str(Path(scratch) / TRUNK)
        torch.onnx.export(
            model.trunk.eval(),
            (torch.tensor([sample]),),
            exact,
            input_names=["ids"],
            output_names=["features"],
            dynamic_axes={"ids": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        logging.disable(logging.WARNING)  # The quantiser advises on the root logger.
        try:
            # Seven-bit weights cannot overflow on CPUs without VNNI, so every machine gives the same answers.
            quantize_dynamic(exact, folder / TRUNK, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
        finally:
            logging.disable(logging.NOTSET)
    weights = {"question": model.question, "ngrams": ngrams}
    for name in ("up", "down", "norm", "scorer_norm", "scorer_in", "scorer_out"):
        layer = getattr(model, name)
        weights |= {f"{name}.weight": layer.weight.t(), f"{name}.bias": layer.bias}
    arrays = {name: tensor.detach().contiguous().half().numpy() for name, tensor in weights.items()}
    (folder / TAIL).write_bytes(safetensors.numpy.save(arrays))
    (folder / TOKENIZER).write_text(tokenizer.to_str(), encoding="utf-8")
    Manifest.describe(folder, base).save(folder)
