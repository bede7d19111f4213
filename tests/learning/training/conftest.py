import json

import pytest

from guardrail.model import BUNDLED


@pytest.fixture(scope="session")
def bases(tmp_path_factory):
    """Tiny, randomly made encoders, by architecture."""
    torch = pytest.importorskip("torch", reason='needs the "train" extra')
    transformers = pytest.importorskip("transformers", reason='needs the "train" extra')
    size = {"hidden_size": 32, "num_hidden_layers": 4, "num_attention_heads": 2, "intermediate_size": 64}
    size |= {"vocab_size": 30522, "initializer_range": 0.1, "pad_token_id": 0}
    ids = {"cls_token_id": 101, "bos_token_id": 101, "sep_token_id": 102, "eos_token_id": 102}
    configs = transformers.BertConfig(**size), transformers.ModernBertConfig(**size, **ids, local_attention=8)
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(BUNDLED / "tokenizer.json"), cls_token="[CLS]", mask_token="[MASK]", sep_token="[SEP]"
    )
    folders = {config.model_type: str(tmp_path_factory.mktemp(config.model_type)) for config in configs}
    for config in configs:
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config).save_pretrained(folders[config.model_type])
        tokenizer.save_pretrained(folders[config.model_type])
    return folders


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    """A folder that no test changes."""
    folder = tmp_path_factory.mktemp("cases")
    lines = [
        {"tool": f"{verb}_item", "args": {"id": n}, "risk": risk, "destructive": risk > 2, "group": f"g{n}"}
        for n in range(100)
        for verb, risk in (("get", 0), ("delete", 3))
    ]
    (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return folder
