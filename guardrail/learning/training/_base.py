"""Make a marker model from a published encoder."""

import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer

from ..._types import GuardrailError
from ...model import RowBuilder, SpecialTokens
from ._network import ARCHITECTURES, MarkerModel
from ._options import Options


def load_base(options: Options) -> tuple[MarkerModel, RowBuilder]:
    base = options.base
    try:
        config = AutoConfig.from_pretrained(base)
        activation = getattr(config, "hidden_act", None) or getattr(config, "hidden_activation", None)
        if config.model_type not in ARCHITECTURES or activation != "gelu":
            raise GuardrailError(
                f"{base}: expected a BERT or ModernBERT encoder with gelu, not {config.model_type} with {activation}."
            )
        published = AutoTokenizer.from_pretrained(base)
        encoder = AutoModel.from_pretrained(base, dtype=torch.float32)
    except (OSError, ValueError) as error:
        raise GuardrailError(f"{base}: cannot load the base model: {str(error).splitlines()[0]}") from None
    special = published.cls_token_id, published.mask_token_id, published.sep_token_id
    if None in special:
        raise GuardrailError(f"{base}: its tokenizer names no start, mask or separator token.")
    if options.joint_layers > config.num_hidden_layers:
        raise GuardrailError(f"--joint-layers: {base} has only {config.num_hidden_layers} layers.")
    torch.manual_seed(0)
    model = MarkerModel(encoder, joint_layers=options.joint_layers, refinement_layers=options.refinement_layers)
    return model, RowBuilder(Tokenizer.from_str(published.backend_tokenizer.to_str()), SpecialTokens(*special))
