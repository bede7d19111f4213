"""The linear scorer over runs of tokens. It is trained apart from the encoder, so that their mistakes differ."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ...model import MARKERS, ngrams
from ._examples import Bag
from ._losses import bag_losses, owners_and_targets

BUCKETS = 2**18
_PENALTY = 0.06


def fit_ngrams(bags: Sequence[Bag]) -> Tensor:
    buckets = [torch.from_numpy(ngrams(row, BUCKETS)) for bag in bags for row in bag.rows]
    sizes = torch.tensor([len(row) for row in buckets])
    flat, scale = torch.cat(buckets), sizes[:, None].rsqrt()
    # The gradient is the same kind of sum, by bucket. Autograd would sort for it at every step.
    rows_by_bucket, counts = torch.repeat_interleave(sizes)[flat.argsort(stable=True)], flat.bincount(minlength=BUCKETS)
    owners, targets = owners_and_targets(bags)
    table = torch.zeros(BUCKETS, MARKERS)
    optimizer = torch.optim.Adam([table], lr=0.15, weight_decay=_PENALTY, fused=True)
    for _ in range(120):
        sums = _sums(table, flat, sizes).requires_grad_()
        (gradient,) = torch.autograd.grad(bag_losses(sums * scale, owners, targets).sum(), sums)
        table.grad = _sums(gradient, rows_by_bucket, counts)
        optimizer.step()
    return table


def _sums(table: Tensor, members: Tensor, sizes: Tensor) -> Tensor:
    return functional.embedding_bag(members, table, sizes.cumsum(0) - sizes, mode="sum")
