"""The action head: whether an answer is right, and so may be acted on."""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...model import Floats
from ._export import weights_of

_WIDTH = 64
_STEPS = 400
# Held-out answers are few, so the hundreds of state inputs are damped and the four summaries lead.
_STATE_SCALE, _SUMMARIES = 0.05, 4


def fit_action_head(inputs: Sequence[Floats], right: Sequence[bool]) -> dict[str, Tensor]:
    """Give it held-out answers: on its training cases a model is nearly always right. The last quarter stops it."""
    torch.manual_seed(0)
    features, targets = torch.from_numpy(np.array(inputs)), torch.tensor(right, dtype=torch.float32)
    scale = torch.ones(features.shape[1])
    scale[:-_SUMMARIES] = _STATE_SCALE
    first, last = nn.Linear(features.shape[1], _WIDTH), nn.Linear(_WIDTH, 1)
    head = nn.Sequential(first, nn.GELU(), last)
    optimizer = torch.optim.AdamW(head.parameters(), 0.01, weight_decay=0.1)
    cut, best, lowest = max(1, len(targets) * 3 // 4), copy.deepcopy(head.state_dict()), torch.inf
    for _ in range(_STEPS):
        losses = functional.binary_cross_entropy_with_logits(head(features * scale)[:, 0], targets, reduction="none")
        if (checked := losses[cut:].sum().item()) <= lowest:
            best, lowest = copy.deepcopy(head.state_dict()), checked
        optimizer.zero_grad()
        losses[:cut].mean().backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    head.load_state_dict(best)
    first.weight.data *= scale
    return weights_of({"act_in": first, "act_out": last})
