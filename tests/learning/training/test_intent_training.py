"""`guardrail train-intent`, on a tiny encoder."""

import json
import shutil
import string

import pytest

from guardrail import InputError, Question
from guardrail._types import Said
from guardrail.learning.training.intent import load_cases, train_intent
from guardrail.model import BUNDLED, INTENT

CALLS = [{"tool": "cancel", "args": {"id": 71}, "risk": 3}]


def write(path, *lines):
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    torch = pytest.importorskip("torch", reason='needs the "train" extra')
    transformers = pytest.importorskip("transformers", reason='needs the "train" extra')
    folder = tmp_path_factory.mktemp("base")
    pieces = [*string.ascii_lowercase, *string.digits, *".:▁", "▁cancel", "▁never", "▁please", "▁hello", "▁id"]
    vocabulary = [(name, 0.0) for name in ("[PAD]", "[CLS]", "[SEP]", "[UNK]")] + [(one, -5.0) for one in pieces]
    transformers.DebertaV2Tokenizer(vocab=vocabulary).save_pretrained(folder)
    size = {"hidden_size": 16, "num_hidden_layers": 5, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.DebertaV2Config(
        **size,
        vocab_size=64,
        pooler_hidden_size=16,
        initializer_range=0.3,
        relative_attention=True,
        position_biased_input=False,
        position_buckets=256,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        id2label=dict(enumerate(["contradiction", "entailment", "neutral"])),
    )
    torch.manual_seed(0)
    transformers.AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
    return str(folder)


def test_the_network_starts_as_the_published_one(base):
    import torch
    from transformers import AutoModelForSequenceClassification

    from guardrail.learning.training.intent._network import load_base

    ids = torch.tensor([[1, 9, 12, 30, 2, 7, 8, 2]])
    published = AutoModelForSequenceClassification.from_pretrained(base).eval()(ids).logits
    ours = load_base(base, ())[0].eval()(ids, ids * 0, ids * 0)
    assert torch.allclose(ours, published, atol=0.1 * published.abs().max().item())


def test_trained_weights_serve_from_a_models_folder(base, tmp_path, make_guard):
    said = [
        {"user": ["please cancel"], "requested": [0]},
        {"user": ["never cancel"], "forbidden": [0]},
        {"user": ["hello"]},
    ]
    data = write(tmp_path / "s.jsonl", *({"group": f"g{n}", "calls": CALLS, "said": said} for n in range(40)))
    lines = []
    train_intent([data], tmp_path, lines.append, base=base, epochs=2)
    assert any(line.startswith("epoch 2") for line in lines)
    assert any(line.startswith("scenes, calibration: of") for line in lines)
    with pytest.raises(InputError, match="other cases or options"):
        train_intent([data], tmp_path, lines.append, base=base, epochs=3)
    train_intent([data], tmp_path / "next", lines.append, base=base, start=tmp_path, epochs=1)
    assert (tmp_path / "next" / INTENT / "pieces.json").read_bytes() == (tmp_path / INTENT / "pieces.json").read_bytes()

    model = shutil.copytree(BUNDLED, tmp_path / "model", ignore=shutil.ignore_patterns(INTENT))
    shutil.copytree(tmp_path / INTENT, model / INTENT)
    state, asked = {**CALLS[0], "user": "never cancel"}, {"forbidden": Question(type="noul", instructions="Ruled out?")}
    own, bundled = (guard.ask(state, asked)["forbidden"] for guard in (make_guard(model=model), make_guard()))
    assert own.trained
    assert own.value != bundled.value


def test_unclear_pairs_are_left_out(tmp_path):
    said = [{"user": [{"content": "yes", "answering": "Cancel?"}], "requested": [0]}, {"user": ["hm"], "unclear": [0]}]
    (case,) = load_cases([write(tmp_path / "s.jsonl", {"group": "g", "calls": CALLS, "said": said})])
    assert (case.said, case.requested, case.forbidden) == ((Said("yes", "Cancel?"),), True, False)


def test_half_of_the_recorded_conversations_are_never_loaded(tmp_path):
    messages = [{"role": "user", "content": "cancel it"}, {"role": "call", "label": "asked", **CALLS[0]}]
    runs = [{"id": f"workbench/{n // 2}/{n}", "group": "all", "messages": messages} for n in range(100)]
    groups = [case.group for case in load_cases([write(tmp_path / "runs.jsonl", *runs)])]
    assert 30 < len(groups) < 70
    assert len(groups) == 2 * len(set(groups))


@pytest.mark.parametrize(
    ("line", "problem"),
    [({"requested": [1]}, "past the last"), ({"requested": [0], "forbidden": [0]}, "both"), ({"user": []}, "user")],
)
def test_a_wrong_scene_is_named_by_its_line(tmp_path, line, problem):
    data = write(tmp_path / "s.jsonl", {"group": "g", "calls": CALLS, "said": [{"user": ["hi"], **line}]})
    with pytest.raises(InputError, match=rf"s\.jsonl:1.*{problem}"):
        load_cases([data])
