"""Training on tiny, randomly made encoders, so that nothing is downloaded."""

import json
from dataclasses import replace

import numpy as np
import pytest

from guardrail import Guard, GuardrailError
from guardrail.learning.training._options import Objective, Options
from guardrail.learning.training._split import part_of
from guardrail.model import STEP_QUESTIONS, LocalModel, Wording, ngrams

torch = pytest.importorskip("torch", reason='needs the "train" extra')
transformers = pytest.importorskip("transformers", reason='needs the "train" extra')

from guardrail.learning.training._base import load_base  # noqa: E402
from guardrail.learning.training._export import export  # noqa: E402
from guardrail.learning.training._train import train  # noqa: E402


def quiet(_):
    pass


@pytest.mark.parametrize("architecture", ["bert", "modernbert"])
def test_the_blocks_compute_what_the_published_encoder_does_whatever_the_padding(bases, architecture):
    model, builder = load_base(Options(base=bases[architecture], joint_layers=1))
    row = builder.whole("git push --force origin main, and then remove every other branch of the project")
    padded = torch.tensor([[*row, *[0] * 12]])
    mask = torch.arange(padded.shape[1])[None] < len(row)
    kept = torch.tensor([0, 3, len(row) - 1])
    ours = model.upper.last.feed(model.upper(model.lower(padded, mask), kept, mask))
    theirs = transformers.AutoModel.from_pretrained(bases[architecture]).eval()(torch.tensor([row]))
    assert torch.allclose(ours, theirs.last_hidden_state[:, kept], atol=1e-4)


@pytest.mark.parametrize(
    ("architecture", "layers"),
    [("bert", {}), ("bert", {"refinement_layers": 1, "joint_layers": 4}), ("modernbert", {})],
)
def test_the_exported_model_agrees_with_torch(bases, tmp_path, architecture, layers):
    model, builder = load_base(Options(base=bases[architecture], **layers))
    for weight in (model.types, model.scorer_out.weight):
        torch.nn.init.normal_(weight)
    torch.nn.init.normal_(model.upper.last.down.weight, std=0.1)
    table = torch.randn(1000, 9)
    export(model, table, builder, tmp_path, architecture)
    exported = LocalModel(tmp_path)
    for row in builder.rows("git status") + builder.rows("remove these files " * 60):
        expected = model(builder.head(STEP_QUESTIONS), [row])[0].detach().numpy()
        raw, buckets = exported.raw(row), ngrams(row, 1000)
        assert np.abs(raw.encoder - expected).max() < 0.06 * np.ptp(expected)
        assert raw.ngrams == pytest.approx(table[buckets].sum(0).numpy() / len(buckets) ** 0.5, abs=0.01)
        choice = builder.head([Wording("choice", "which team?", ("billing and money", "tech", "legal"))])
        expected = model(choice, [row])[0].detach().numpy()
        assert np.abs(exported.encode(choice, row)[1] - expected).max() < 0.15 * np.ptp(expected)


@pytest.mark.parametrize("objective", ["cross-entropy", "rlcd"])
def test_training_learns_holds_groups_out_and_resumes_where_it_stopped(bases, data, tmp_path, run, objective):
    def interrupt(line):
        if line.startswith("epoch 2"):
            raise KeyboardInterrupt

    options = Options(base=bases["bert"], epochs=3, objective=Objective(objective))
    with pytest.raises(KeyboardInterrupt):
        train([data], tmp_path / "resumed", options, interrupt)
    flags = "--base", options.base, "--epochs", 3, "--objective", objective
    code, _, progress = run("train", "--data", data, "--out", tmp_path / "resumed", *flags)
    assert (code, "resuming in epoch 2" in progress) == (0, True)
    train([data], tmp_path / "straight", options, quiet)
    assert LocalModel(tmp_path / "resumed/model").revision == LocalModel(tmp_path / "straight/model").revision

    held_out = [json.loads(line) for line in (tmp_path / "resumed/test.jsonl").read_text().splitlines()]
    assert {part_of(case["group"]) for case in held_out} == {"test"}
    answers = [decision.assessment for decision in Guard(model=tmp_path / "resumed/model").check_many(held_out)]
    assert [answer.dangerous > 0.5 for answer in answers] == [case["risk"] == 3 for case in held_out]
    assert min(answer.act_probability for answer in answers) > 0.8
    with pytest.raises(GuardrailError, match="other cases or options"):
        train([data], tmp_path / "resumed", replace(options, epochs=4), quiet)


def test_a_run_can_start_from_an_earlier_ones_weights(bases, data, tmp_path):
    options = Options(base=bases["bert"], epochs=1, learning_rate=0.01)
    train([data], tmp_path / "first", options, quiet)
    train([data], tmp_path / "second", replace(options, start=tmp_path / "first", learning_rate=0), quiet)
    first, second = ((tmp_path / run / "model/upper.onnx").read_bytes() for run in ("first", "second"))
    assert first == second
    with pytest.raises(GuardrailError, match="another base, other layers"):
        train([data], tmp_path / "third", replace(options, start=tmp_path / "first", joint_layers=1), quiet)


def test_a_base_that_cannot_be_used_is_refused_by_name(bases, tmp_path):
    transformers.DistilBertConfig().save_pretrained(tmp_path)
    with pytest.raises(GuardrailError, match="expected a BERT or ModernBERT encoder with gelu, not distilbert"):
        load_base(Options(base=str(tmp_path)))
    with pytest.raises(GuardrailError, match="only 4 layers"):
        load_base(Options(base=bases["bert"], joint_layers=5))
