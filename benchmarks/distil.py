"""Distil the bundled model's four lower layers into fewer, to see what that costs. The rest stays as it is.

python benchmarks/distil.py OUT 0,3 PUBLIC_TEXT corpus
guardrail eval development.jsonl --model OUT
"""

import copy
import random
import shutil
import sys
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch.nn import functional

from guardrail.learning.training._base import load_base
from guardrail.learning.training._examples import training_bags
from guardrail.learning.training._export import _write_graph
from guardrail.learning.training._options import Options
from guardrail.learning.training._sources import load_cases
from guardrail.learning.training._split import split, withheld_groups
from guardrail.learning.training._wordings import reworded
from guardrail.model._graphs import BUNDLED, LOWER, UPPER
from guardrail.model._model import Model
from guardrail.model._questions import STEP_QUESTIONS

# The share of the rows, the peak rate, and the weight of the logits beside the lower layers' states.
PHASES, BATCH = ((1.0, 6e-4, 0), (0.6, 2e-4, 0.1)), 32


def dequantised(path):
    """Each matrix is known by the bias that is added to its product."""
    graph = onnx.load(path).graph
    arrays = {one.name: torch.tensor(to_array(one)) for one in graph.initializer}
    reader = {name: node for node in graph.node for name in node.input}
    for node in (node for node in graph.node if node.op_type == "MatMulInteger"):
        matrix = node.input[1].removesuffix("_quantized")
        while node.op_type != "Add":
            node = reader[node.output[0]]
        (bias,) = (name for name in node.input if name.endswith(".bias"))
        arrays[bias.removesuffix("bias") + "weight"] = (arrays[f"{matrix}_quantized"] * arrays[f"{matrix}_scale"]).t()
    return arrays


def teacher_of(model):
    teacher, _ = load_base(Options())
    tail = {name: torch.tensor(array) for name, array in model.tail.weights.items()}
    tail = {name: array if name == "types" else array.t() for name, array in tail.items()}
    lower = {f"lower.{name}": array for name, array in dequantised(BUNDLED / LOWER).items()}
    last = {f"upper.blocks.1.{name}": array for name, array in tail.items()}
    missing, _ = teacher.load_state_dict(lower | dequantised(BUNDLED / UPPER) | last | tail, strict=False)
    assert all("embeddings" in name for name in missing), missing  # Those are the base's own.
    return teacher.requires_grad_(False)


def distil(rows, kept, out):
    model, rng = Model(), random.Random(0)
    teacher = teacher_of(model)
    student = copy.deepcopy(teacher)
    student.lower.blocks = torch.nn.ModuleList(student.lower.blocks[index] for index in kept).requires_grad_(True)
    optimizer = torch.optim.AdamW(student.lower.blocks.parameters(), weight_decay=0, fused=True)
    states = {student: [], teacher: []}
    for network, seen in states.items():
        network.lower.register_forward_hook(lambda _, __, output, seen=seen: seen.append(output.float()))
    for share, rate, weight in PHASES:
        rng.shuffle(rows)
        ordered = sorted(rows, key=len)
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        batches = rng.sample(batches, int(len(batches) * share))
        for done, batch in enumerate(batches):
            optimizer.param_groups[0]["lr"] = rate * min((done + 1) / 50, 1 - done / len(batches))
            batch = [(*row[: len(batch[0]) - 1], row[-1]) for row in batch]  # Nearly all are of one length already.
            head = model.builder.head(reworded(rng)[0] if rng.random() < 0.15 else STEP_QUESTIONS)
            with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
                if weight:
                    loss = weight * functional.smooth_l1_loss(student(head, batch), teacher(head, batch))
                else:
                    loss = 0
                    for network in states:
                        network.lower(torch.tensor([head.ids])), network.lower(torch.tensor(batch))
            for part, ours, theirs in zip((0.1, 1), states[student], states[teacher], strict=True):
                loss = loss + part * functional.mse_loss(ours, theirs)
            for seen in states.values():
                seen.clear()
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
            if done % 200 == 0:
                print(f"batch {done} of {len(batches)}, loss {loss.item():.4f}", flush=True)
        shutil.copytree(BUNDLED, out, dirs_exist_ok=True)
        _write_graph(student.lower, {"ids": torch.tensor([[*model.builder.special] * 3])}, ["states"], out / LOWER)
        states[student].clear()
        model.manifest.save(out)


if __name__ == "__main__":
    found = load_cases([Path(name) for name in sys.argv[3:]])
    bags = training_bags(split(found)["train"], Model().builder, withheld_groups(found))
    distil(sorted({row for bag in bags for row in bag.rows}), map(int, sys.argv[2].split(",")), Path(sys.argv[1]))
