"""A published DeBERTa that tells entailment from contradiction, made small and given the marks as a further input.

Its three answers start as those of `requested` and `forbidden`: contradiction, entailment and neutral.
"""

import json
from collections.abc import Collection
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from ...._types import ModelError
from ....model.intent import SEPARATOR, START, Likeness, Role

_REACH = 64  # Tokens further apart count as this far.
_FROZEN = 4  # The lowest layers are not trained, and the marks come in above them.
_COMMONEST = 16_000  # Pieces of the vocabulary to keep, beside those that the cases use.
_LEVELS = 63
_MARK_SCALE = 8  # The marks start from nothing, so they must learn faster than the rest.
_SPECIAL = 4


class Rounded(nn.Module):
    """A fixed table, kept in seven bits."""

    rows: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", table.detach().abs().amax(1, keepdim=True).clamp(min=1e-9) / _LEVELS)
        self.register_buffer("rows", (table.detach() / self.scales).round().to(torch.int8))

    def forward(self, index: Tensor) -> Tensor:
        return self.rows[index].float() * self.scales[index]


class Layer(nn.Module):
    def __init__(self, published: Any, distances: Tensor) -> None:
        super().__init__()
        attention = published.attention
        self.heads: int = attention.self.num_attention_heads
        self.query, self.key, self.value = attention.self.query_proj, attention.self.key_proj, attention.self.value_proj
        self.far_query, self.far_key = Rounded(self.query(distances)), Rounded(self.key(distances))
        self.out, self.after_attention = attention.output.dense, attention.output.LayerNorm
        self.up, self.down, self.norm = published.intermediate.dense, published.output.dense, published.output.LayerNorm

    def forward(self, hidden: Tensor, asking: Tensor, distances: Tensor, places: Tensor, bias: Tensor | None) -> Tensor:
        """`asking` is the first rows of `hidden`, or all. `places` says which of `distances` parts two tokens."""
        width = self.out.in_features

        def split(rows: Tensor) -> Tensor:
            return rows.reshape(rows.shape[0], -1, self.heads, width // self.heads).transpose(1, 2)

        def placed(rows: Tensor, table: Rounded, index: Tensor) -> Tensor:
            scores = rows @ split(table(distances)).transpose(2, 3)
            return scores.gather(3, index.expand(scores.shape[0], self.heads, -1, -1))

        query, key, places = split(self.query(asking)), split(self.key(hidden)), places[: asking.shape[1]]
        scores = query @ key.transpose(2, 3) + placed(query, self.far_key, places)
        scores = (scores + placed(key, self.far_query, places.t()).transpose(2, 3)) * (3 * width // self.heads) ** -0.5
        mixed = (scores if bias is None else scores + bias).softmax(-1) @ split(self.value(hidden))
        rows = self.after_attention(asking + self.out(mixed.transpose(1, 2).reshape(hidden.shape[0], -1, width)))
        return self.norm(rows + self.down(functional.gelu(self.up(rows))))  # type: ignore[no-any-return]


class Network(nn.Module):
    def __init__(self, published: Any, kept: list[int]) -> None:
        super().__init__()
        body, width = published.deberta, published.config.hidden_size
        self.table = Rounded(body.embeddings.word_embeddings.weight[kept])
        self.first_norm = body.embeddings.LayerNorm.requires_grad_(False)
        distances = body.encoder.get_rel_embedding()
        distances = distances[len(distances) // 2 - _REACH :][: 2 * _REACH + 1]
        self.layers = nn.ModuleList(Layer(layer, distances) for layer in body.encoder.layer)
        self.layers[:_FROZEN].requires_grad_(False)
        self.roles, self.likenesses = (nn.Parameter(torch.zeros(len(kind), width)) for kind in (Role, Likeness))
        self.pool, self.score = published.pooler.dense, published.classifier

    def forward(self, ids: Tensor, roles: Tensor, likenesses: Tensor) -> Tensor:
        hidden = self.first_norm(self.table(ids))
        order = torch.arange(ids.shape[1], device=ids.device)
        apart = (order[:, None] - order).clamp(-_REACH, _REACH)
        reach = apart.max()
        distances = torch.arange(_REACH - reach, _REACH + reach + 1, device=ids.device)[None]  # type: ignore[call-overload]
        bias = torch.where(ids == 0, -torch.inf, 0.0)[:, None, None] if self.training else None  # For the padding.
        for depth, layer in enumerate(self.layers, 1):
            asking = hidden[:, :1] if depth == len(self.layers) else hidden
            hidden = layer(hidden, asking, distances, apart + reach, bias)
            if depth == _FROZEN:
                hidden = hidden + _MARK_SCALE * (self.roles[roles] + self.likenesses[likenesses])
        return self.score(functional.gelu(self.pool(hidden[:, 0])))  # type: ignore[no-any-return]


def load_base(base: str, words: Collection[str], pieces: Collection[str] = ()) -> tuple[Network, dict[str, float]]:
    """The vocabulary keeps the commonest pieces, and those of `words`. Given `pieces`, it keeps just those."""
    try:
        published = AutoModelForSequenceClassification.from_pretrained(base, dtype=torch.float32)
        whole = json.loads(AutoTokenizer.from_pretrained(base).backend_tokenizer.to_str())["model"]["vocab"]
    except (OSError, ValueError) as error:
        raise ModelError(f"{base}: cannot load the base model: {str(error).splitlines()[0]}") from None
    config = published.config
    labels = [config.id2label[index].lower() for index in range(config.num_labels)]
    if config.model_type != "deberta-v2" or labels != ["contradiction", "entailment", "neutral"]:
        raise ModelError(f"{base}: expected a DeBERTa-v3 with the labels contradiction, entailment and neutral.")
    assert (whole[START][0], whole[SEPARATOR][0]) == ("[CLS]", "[SEP]")
    # All is read in lower case, so each piece stands for its commonest spelling: "friday" for "Friday".
    spellings: dict[str, int] = {}
    for index, (piece, score) in enumerate(whole):
        if score and piece.removeprefix("▁").isascii():
            spellings.setdefault(piece.lower(), index)
    kept = {piece: index for index, (piece, _) in enumerate(whole[:_SPECIAL])}
    for rank, (piece, index) in enumerate(spellings.items()):
        wanted = rank < _COMMONEST or len(piece) < 3 or piece.removeprefix("▁") in words
        if piece in pieces if pieces else wanted:
            kept[piece] = index
    return Network(published, list(kept.values())), {piece: round(whole[index][1], 4) for piece, index in kept.items()}
