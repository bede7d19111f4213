"""The marker model in torch, made from a published encoder.

It is cut where the exported one is: at the join, and after the last attention. No block has dropout.
"""

from collections.abc import Sequence
from typing import Any, cast

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel, AutoTokenizer

from ..._types import InputError, ModelError
from ...model import TYPES, Head, Row, RowBuilder, SpecialTokens, option_means
from ._options import Options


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


def load_base(options: Options) -> tuple[MarkerModel, RowBuilder]:
    base = options.base
    try:
        config = AutoConfig.from_pretrained(base)
        activation = getattr(config, "hidden_act", None) or getattr(config, "hidden_activation", None)
        if config.model_type not in ARCHITECTURES or activation != "gelu":
            raise ModelError(
                f"{base}: expected a BERT or ModernBERT encoder with gelu, not {config.model_type} with {activation}."
            )
        published = AutoTokenizer.from_pretrained(base)
        encoder = AutoModel.from_pretrained(base, dtype=torch.float32)
    except (OSError, ValueError) as error:
        raise ModelError(f"{base}: cannot load the base model: {str(error).splitlines()[0]}") from None
    special = published.cls_token_id, published.mask_token_id, published.sep_token_id
    if None in special:
        raise ModelError(f"{base}: its tokenizer names no start, mask or separator token.")
    if options.joint_layers > config.num_hidden_layers:
        raise InputError(f"--joint-layers: {base} has only {config.num_hidden_layers} layers.")
    torch.manual_seed(0)
    model = MarkerModel(encoder, joint_layers=options.joint_layers, refinement_layers=options.refinement_layers)
    return model, RowBuilder(Tokenizer.from_str(published.backend_tokenizer.to_str()), SpecialTokens(*special))
