"""Soft cross-entropy on whole calls, and RLCD's policy gradient."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ...model import APPROVAL, DESTRUCTIVE, RISK
from ._samples import Bag

_SPHERICAL, _RANKED = 0.75, 1.0
_GROUP = 4
# The line between routine and dangerous is the one that the gates draw.
EVENT_WEIGHTS = (0.5, 0.5, 0.4, 0.8, 1.0, 0.6)


def owners_and_targets(bags: Sequence[Bag]) -> tuple[Tensor, Tensor]:
    owners = torch.tensor([index for index, bag in enumerate(bags) for _ in bag.rows])
    return owners, torch.tensor([bag.targets for bag in bags], dtype=torch.float32)


def event_logits(logits: Tensor) -> Tensor:
    """The log-odds of each event in `Bag.targets`, for each row."""
    risk = logits[:, RISK]
    at_least = [risk[:, level:].logsumexp(1) - risk[:, :level].logsumexp(1) for level in range(1, 5)]
    return torch.stack([*(logits[:, options].diff()[:, 0] for options in (DESTRUCTIVE, APPROVAL)), *at_least], dim=1)


def worst_rows(events: Tensor, owners: Tensor, bags: int) -> Tensor:
    """Each bag's highest log-odds for each event, as the guard takes them."""
    index = owners[:, None].expand_as(events)
    return events.new_zeros(bags, events.shape[1]).scatter_reduce(0, index, events, "amax", include_self=False)


def bag_losses(logits: Tensor, owners: Tensor, targets: Tensor) -> Tensor:
    """The cross-entropy of each event. A yes needs one row of the bag; a no binds them all."""
    events = event_logits(logits)
    yes = functional.softplus(-worst_rows(events, owners, len(targets)))
    no = torch.zeros_like(targets).index_add(0, owners, functional.softplus(events))
    return ((targets * yes + (1 - targets) * no) * targets.new_tensor(EVENT_WEIGHTS)).sum(1)


def proper_reward(logits: Tensor, targets: Tensor, *, ordered: bool) -> Tensor:
    """The log and spherical scores, less the ranked probability score for levels. The targets earn the most."""
    shares = logits.softmax(-1)
    reward = (targets * logits.log_softmax(-1)).sum(-1) + _SPHERICAL * (targets * shares).sum(-1) / shares.norm(dim=-1)
    ranked = (shares - targets).cumsum(-1).square().sum(-1) / (targets.shape[-1] - 1)
    return reward - _RANKED * ranked if ordered else reward  # type: ignore[no-any-return]


def policy_loss(logits: Tensor, targets: Tensor, noise: float, *, ordered: bool) -> Tensor:
    """Try a group of noisy copies of each row's logits, and move towards those that beat the group's mean reward."""
    offsets = noise * torch.randn(_GROUP, *logits.shape, device=logits.device)
    tried = logits.detach() + offsets - offsets.mean(-1, keepdim=True)
    reward = proper_reward(tried, targets, ordered=ordered)
    advantage = (reward - reward.mean(0)) / (reward.std(0) + 1e-6)
    log_probability = -(tried - logits).square().sum(-1) / (2 * noise**2)
    return -(advantage * log_probability).mean(0)


def bag_policy_losses(logits: Tensor, owners: Tensor, targets: Tensor, noise: float) -> Tensor:
    """For each question, on the row that decides it."""
    events = event_logits(logits.detach())
    owned = owners == torch.arange(len(targets), device=owners.device)[:, None]
    deciding = events.expand(len(targets), -1, -1).masked_fill(~owned[..., None], -torch.inf).argmax(1)
    levels = -functional.pad(functional.pad(targets[:, 2:], (1, 0), value=1), (0, 1)).diff()
    total = policy_loss(logits[deciding[:, 4], RISK], levels, noise, ordered=True)
    for event, options in enumerate((DESTRUCTIVE, APPROVAL)):
        no_yes = torch.stack([1 - targets[:, event], targets[:, event]], dim=1)
        total = total + policy_loss(logits[deciding[:, event], options], no_yes, noise, ordered=False)
    return total
