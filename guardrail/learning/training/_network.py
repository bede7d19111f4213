"""The marker model in torch, cut where the exported one is: at the join, and after the last attention."""

from collections.abc import Sequence
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...model import TYPES, Head, Row, option_means
from ._blocks import Block, from_bert, from_modernbert, refinement

ARCHITECTURES = {"bert": from_bert, "modernbert": from_modernbert}


class Lower(nn.Module):
    """Reads a head or a row by itself."""

    def __init__(self, embeddings: nn.Module, blocks: Sequence[Block]) -> None:
        super().__init__()
        self.embeddings, self.blocks = embeddings.requires_grad_(False), nn.ModuleList(blocks)

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> Tensor:
        hidden: Tensor = self.embeddings(ids)
        for block in self.blocks:
            hidden = block(hidden, mask)
        return hidden


class Upper(nn.Module):
    """Reads the two together, and the last attention only for the positions that are kept."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(blocks)
        for block in blocks:
            block.reach = None  # A marker must see the whole row.

    @property
    def last(self) -> Block:
        return cast(Block, self.blocks[-1])

    def forward(self, hidden: Tensor, kept: Tensor, mask: Tensor | None = None) -> Tensor:
        for block in list(self.blocks)[:-1]:
            hidden = block(hidden, mask)
        return self.last.attend(hidden, mask, kept)


class MarkerModel(nn.Module):
    def __init__(self, encoder: Any, *, joint_layers: int, refinement_layers: int) -> None:
        super().__init__()
        config = encoder.config
        embeddings, blocks = ARCHITECTURES[config.model_type](encoder)
        self.width: int = config.hidden_size
        self.epsilon: float = config.layer_norm_eps if config.model_type == "bert" else config.norm_eps
        added = [refinement(self.width, config.num_attention_heads, self.epsilon) for _ in range(refinement_layers)]
        self.lower, self.upper = Lower(embeddings, blocks[:-joint_layers]), Upper(blocks[-joint_layers:] + added)
        self.types = nn.Parameter(torch.zeros(len(TYPES), self.width))
        self.scorer_norm = nn.LayerNorm(self.width)
        self.scorer_in = nn.Linear(self.width, self.width)
        self.scorer_out = nn.Linear(self.width, 1)

    def forward(self, head: Head, rows: Sequence[Row]) -> Tensor:
        """Each marker's logit for each row."""
        device = self.types.device
        ids = nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(device)
        lengths = torch.tensor([len(head.ids) + len(row) for row in rows], device=device)
        mask = torch.arange(len(head.ids) + ids.shape[1], device=device) < lengths[:, None]
        kept = torch.tensor(head.markers, device=device)
        asked = self.lower(torch.tensor([head.ids], device=device)).float()
        means = torch.from_numpy(option_means(head)).to(device) @ asked
        asked = asked.index_add(1, kept, self.types[list(head.types)] + means)
        hidden = torch.cat([asked.expand(len(rows), -1, -1), self.lower(ids, mask[:, len(head.ids) :])], dim=1)
        markers = self.upper.last.feed(self.upper(hidden, kept, mask))
        scores: Tensor = self.scorer_out(functional.gelu(self.scorer_in(self.scorer_norm(markers))))
        return scores[..., 0].float()
