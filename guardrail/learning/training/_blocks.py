"""One transformer block that can be a BERT's, a ModernBERT's or a new refinement layer. None has dropout."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


class Block(nn.Module):
    def __init__(self, heads: int, *, theta: float | None = None, reach: int | None = None, **parts: nn.Module) -> None:
        """`theta` is the base of rotary positions, and `reach` how far a token sees. Norms may be left out."""
        super().__init__()
        self.heads, self.theta, self.reach = heads, theta, reach
        self.query, self.key, self.value, self.out = (parts[name] for name in ("query", "key", "value", "out"))
        self.up, self.down = parts["up"], parts["down"]
        self.before_attention, self.after_attention, self.pre_norm, self.norm = (
            parts.get(name, nn.Identity()) for name in ("before_attention", "after_attention", "pre_norm", "norm")
        )
        self.gated = self.up.weight.shape[0] != self.down.weight.shape[1]  # type: ignore[index]

    def forward(self, hidden: Tensor, mask: Tensor | None) -> Tensor:
        return self.feed(self.attend(hidden, mask))

    def attend(self, hidden: Tensor, mask: Tensor | None, kept: Tensor | None = None) -> Tensor:
        """With `kept`, only for those positions."""

        def pick(rows: Tensor, axis: int) -> Tensor:
            return rows if kept is None else rows.index_select(axis, kept)

        def split(rows: Tensor) -> Tensor:
            return rows.reshape(rows.shape[0], -1, self.heads, width // self.heads).transpose(1, 2)

        width = int(hidden.shape[2])
        read, positions = self.before_attention(hidden), torch.arange(hidden.shape[1], device=hidden.device)
        query, key, value = split(self.query(pick(read, 1))), split(self.key(read)), split(self.value(read))
        if self.theta:
            query, key = _rotate(query, pick(positions, 0), self.theta), _rotate(key, positions, self.theta)
        seen = None if mask is None else mask[:, None, None]
        if self.reach:
            distance = (pick(positions, 0)[:, None] - positions).abs()
            # Padding sees itself, so that no row of the attention is empty.
            seen = distance <= self.reach if seen is None else (seen & (distance <= self.reach)) | (distance == 0)
        # Written out, since on a CPU the fused kernel's backward pass is slow for rows this short.
        scores = (query * (width // self.heads) ** -0.5) @ key.transpose(2, 3)
        if seen is not None:
            scores = scores + torch.where(seen, 0.0, -torch.inf).to(scores.dtype)
        mixed = scores.softmax(-1) @ value
        mixed = mixed.transpose(1, 2).reshape(hidden.shape[0], -1, width)
        return self.after_attention(pick(hidden, 1) + self.out(mixed))  # type: ignore[no-any-return]

    def feed(self, rows: Tensor) -> Tensor:
        return self.norm(rows + self.down(self.inner(rows)))  # type: ignore[no-any-return]

    def inner(self, rows: Tensor) -> Tensor:
        inner = self.up(self.pre_norm(rows))
        if self.gated:
            inner, gate = inner.chunk(2, dim=-1)
            return functional.gelu(inner) * gate  # type: ignore[no-any-return]
        return functional.gelu(inner)


def _rotate(rows: Tensor, positions: Tensor, theta: float) -> Tensor:
    half = int(rows.shape[-1]) // 2
    angles = positions[:, None].float() * theta ** (-torch.arange(half, device=rows.device) / half)
    first, second, cos, sin = rows[..., :half], rows[..., half:], angles.cos(), angles.sin()
    return torch.cat([first * cos - second * sin, second * cos + first * sin], dim=-1).to(rows.dtype)


class _BertEmbeddings(nn.Module):
    def __init__(self, published: Any) -> None:
        super().__init__()
        self.published = published

    def forward(self, ids: Tensor) -> Tensor:
        own = self.published
        places = own.position_embeddings.weight[: ids.shape[1]] + own.token_type_embeddings.weight[0]
        return own.LayerNorm(own.word_embeddings(ids) + places)  # type: ignore[no-any-return]


def from_bert(encoder: Any) -> tuple[nn.Module, list[Block]]:
    return _BertEmbeddings(encoder.embeddings), [
        Block(
            encoder.config.num_attention_heads,
            query=layer.attention.self.query,
            key=layer.attention.self.key,
            value=layer.attention.self.value,
            out=layer.attention.output.dense,
            after_attention=layer.attention.output.LayerNorm,
            up=layer.intermediate.dense,
            down=layer.output.dense,
            norm=layer.output.LayerNorm,
        )
        for layer in encoder.encoder.layer
    ]


def from_modernbert(encoder: Any) -> tuple[nn.Module, list[Block]]:
    config = encoder.config
    blocks = [
        Block(
            config.num_attention_heads,
            theta=config.rope_parameters[layer.attention_type]["rope_theta"],
            reach=config.sliding_window if layer.attention_type == "sliding_attention" else None,
            before_attention=layer.attn_norm,
            **{name: _third(layer.attn.Wqkv, index) for index, name in enumerate(("query", "key", "value"))},
            out=layer.attn.Wo,
            pre_norm=layer.mlp_norm,
            up=layer.mlp.Wi,
            down=layer.mlp.Wo,
        )
        for layer in encoder.layers
    ]
    blocks[-1].norm = encoder.final_norm
    return nn.Sequential(encoder.embeddings.tok_embeddings, encoder.embeddings.norm), blocks


def _third(joined: nn.Linear, index: int) -> nn.Linear:
    part = nn.Linear(joined.in_features, joined.in_features, bias=joined.bias is not None)
    part.load_state_dict({name: tensor.chunk(3)[index] for name, tensor in joined.state_dict().items()})
    return part


def refinement(width: int, heads: int, epsilon: float) -> Block:
    """A pre-norm layer that starts by changing nothing."""
    out, down = nn.Linear(width, width), nn.Linear(4 * width, width)
    for parameter in (*out.parameters(), *down.parameters()):
        nn.init.zeros_(parameter)
    return Block(
        heads,
        **{name: nn.Linear(width, width) for name in ("query", "key", "value")},  # type: ignore[arg-type]
        before_attention=nn.LayerNorm(width, epsilon),
        out=out,
        pre_norm=nn.LayerNorm(width, epsilon),
        up=nn.Linear(width, 4 * width),
        down=down,
    )
