"""The marker model in torch, cut where the exported one is: after the last attention."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..model._row import APPROVAL, DESTRUCTIVE, MARKERS, RISK


class Trunk(nn.Module):
    """Runs a BERT encoder's own layers, without dropout, and the last one only for the rows that are kept."""

    def __init__(self, encoder: Any, kept: Sequence[int]) -> None:
        super().__init__()
        self.embeddings = encoder.embeddings.requires_grad_(False)
        self.layers = encoder.encoder.layer
        self.heads: int = encoder.config.num_attention_heads
        self.width: int = encoder.config.hidden_size
        self.kept = list(kept)

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Tensor:
        embed = self.embeddings
        positions = embed.position_embeddings.weight[: ids.shape[1]] + embed.token_type_embeddings.weight[0]
        hidden = embed.LayerNorm(embed.word_embeddings(ids) + positions)
        for layer in self.layers[:-1]:
            hidden = self._attend(layer.attention, hidden, hidden, mask)
            hidden = layer.output.LayerNorm(
                hidden + layer.output.dense(functional.gelu(layer.intermediate.dense(hidden)))
            )
        return self._attend(self.layers[-1].attention, hidden[:, self.kept], hidden, mask)

    def _attend(self, attention: Any, asking: Tensor, hidden: Tensor, mask: Tensor | None) -> Tensor:
        def split(rows: Tensor) -> Tensor:
            return rows.reshape(rows.shape[0], -1, self.heads, self.width // self.heads).transpose(1, 2)

        own = attention.self
        query, key, value = split(own.query(asking)), split(own.key(hidden)), split(own.value(hidden))
        mixed = functional.scaled_dot_product_attention(
            query, key, value, None if mask is None else mask[:, None, None]
        )
        mixed = mixed.transpose(1, 2).reshape(asking.shape[0], -1, self.width)
        return attention.output.LayerNorm(asking + attention.output.dense(mixed))  # type: ignore[no-any-return]


class MarkerModel(nn.Module):
    def __init__(self, encoder: Any, kept: Sequence[int]) -> None:
        super().__init__()
        width, last = encoder.config.hidden_size, encoder.encoder.layer[-1]
        self.trunk = Trunk(encoder, kept)
        self.up, self.down, self.norm = last.intermediate.dense, last.output.dense, last.output.LayerNorm
        self.question_types = nn.Parameter(torch.zeros(2, width))  # Yes/no, and score.
        self.scorer_norm = nn.LayerNorm(width)
        self.scorer_in = nn.Linear(width, width)
        self.scorer_out = nn.Linear(width, 1)

    @property
    def question(self) -> Tensor:
        return self.question_types[[int(marker >= RISK.start) for marker in range(MARKERS)]]

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Tensor:
        rows = self.trunk(ids, mask)[:, 1:]
        rows = self.norm(rows + self.down(functional.gelu(self.up(rows))))
        scores: Tensor = self.scorer_out(functional.gelu(self.scorer_in(self.scorer_norm(rows + self.question))))
        return scores[..., 0].float()


def event_logits(logits: Tensor, temperatures: Sequence[float] | Tensor = (1, 1, 1)) -> Tensor:
    """The log-odds of each event in `Bag.targets`, for each row."""
    risk = logits[:, RISK] / temperatures[2]
    at_least = [risk[:, level:].logsumexp(1) - risk[:, :level].logsumexp(1) for level in range(1, 5)]
    yes = [logits[:, options].diff()[:, 0] / temperatures[i] for i, options in enumerate((DESTRUCTIVE, APPROVAL))]
    return torch.stack([*yes, *at_least], dim=1)


def worst_rows(events: Tensor, owners: Tensor, bags: int) -> Tensor:
    """Each bag's highest log-odds for each event, as the guard takes them."""
    index = owners[:, None].expand_as(events)
    return events.new_zeros(bags, events.shape[1]).scatter_reduce(0, index, events, "amax", include_self=False)


def bag_losses(logits: Tensor, owners: Tensor, targets: Tensor) -> Tensor:
    """The log score of each event, a proper rule. A yes needs one row of the bag; a no binds them all."""
    events = event_logits(logits)
    yes = functional.softplus(-worst_rows(events, owners, len(targets)))
    no = torch.zeros_like(targets).index_add(0, owners, functional.softplus(events))
    # The line between routine and dangerous is the one that the gates draw.
    weights = targets.new_tensor([0.5, 0.5, 0.4, 0.8, 1.0, 0.6])
    return ((targets * yes + (1 - targets) * no) * weights).sum(1)
