"""Training on tiny, randomly made encoders, so that nothing is downloaded."""

import functools
import json
from dataclasses import replace

import numpy as np
import pytest

from guardrail import Guard, GuardrailError
from guardrail.learning.training import Objective, Options, part_of
from guardrail.model import STEP_QUESTIONS, LocalModel, Wording, ngrams

torch = pytest.importorskip("torch", reason='needs the "train" extra')
transformers = pytest.importorskip("transformers", reason='needs the "train" extra')

from guardrail.learning.training import train  # noqa: E402
from guardrail.learning.training._export import export  # noqa: E402
from guardrail.learning.training._network import load_base  # noqa: E402
from guardrail.learning.training._restore import restore  # noqa: E402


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


@pytest.fixture(scope="module")
def trained(bases, cases, tmp_path_factory):
    """The folder and the options of an unbroken run, by objective."""

    @functools.cache
    def trained(objective):
        out, options = tmp_path_factory.mktemp("run"), Options(base=bases["bert"], epochs=3, objective=objective)
        train([cases], out, options, quiet)
        return out, options

    return trained


@pytest.mark.parametrize("objective", Objective)
def test_training_learns_and_holds_groups_out(trained, objective):
    out, _ = trained(objective)
    held_out = [json.loads(line) for line in (out / "test.jsonl").read_text().splitlines()]
    assert {part_of(case["group"]) for case in held_out} == {"test"}
    answers = [decision.assessment for decision in Guard(model=out / "model").check_many(held_out)]
    assert [answer.dangerous > 0.5 for answer in answers] == [case["risk"] == 3 for case in held_out]
    assert min(answer.act_probability for answer in answers) > 0.8


def test_a_resumed_run_ends_as_an_unbroken_one_does(trained, cases, tmp_path, run):
    def interrupt(line):
        if line.startswith("epoch 2"):
            raise KeyboardInterrupt

    # RLCD is cross-entropy plus noise, so it has the most to repeat.
    unbroken, options = trained(Objective.RLCD)
    with pytest.raises(KeyboardInterrupt):
        train([cases], tmp_path, options, interrupt)
    flags = "--base", options.base, "--epochs", 3, "--objective", "rlcd"
    code, _, progress = run("train", "--data", cases, "--out", tmp_path, *flags)
    assert code == 0
    assert "resuming in epoch 2" in progress
    assert LocalModel(tmp_path / "model").revision == LocalModel(unbroken / "model").revision
    with pytest.raises(GuardrailError, match="other cases or options"):
        train([cases], tmp_path, replace(options, epochs=4), quiet)


def test_a_run_can_start_from_an_earlier_ones_weights(trained, cases, tmp_path):
    first, options = trained(Objective.CROSS_ENTROPY)
    train([cases], tmp_path / "second", replace(options, start=first, epochs=1, learning_rate=0), quiet)
    assert (tmp_path / "second/model/upper.onnx").read_bytes() == (first / "model/upper.onnx").read_bytes()
    with pytest.raises(GuardrailError, match="another base, other layers"):
        train([cases], tmp_path / "third", replace(options, start=first, joint_layers=1), quiet)


@pytest.mark.parametrize(("architecture", "layers"), [("bert", {"refinement_layers": 1}), ("modernbert", {})])
def test_an_exported_model_comes_back_as_the_network_that_it_was(bases, tmp_path, architecture, layers):
    options = Options(base=bases[architecture], **layers)
    (model, builder), fresh = load_base(options), load_base(options)[0]
    for weight in model.parameters():
        weight.data += 0.05 * torch.randn_like(weight) * weight.requires_grad
    export(model, torch.zeros(1000, 9), builder, tmp_path, architecture)
    restore(fresh, tmp_path)
    assert max((a - b).abs().max() for a, b in zip(model.parameters(), fresh.parameters(), strict=True)) < 0.01


def test_a_run_can_start_from_a_models_folder(trained, cases, tmp_path):
    first, options = trained(Objective.CROSS_ENTROPY)
    options = replace(options, start=first / "model", epochs=1, learning_rate=0)
    train([cases], tmp_path / "second", options, quiet)
    before, after = (LocalModel(run / "model") for run in (first, tmp_path / "second"))
    row = before.builder.whole("tool : delete item (id=3)")
    assert after.raw(row).encoder == pytest.approx(before.raw(row).encoder, abs=0.05)
    with pytest.raises(GuardrailError, match="another base, other layers"):
        train([cases], tmp_path / "third", replace(options, joint_layers=1), quiet)


def test_a_run_that_is_out_of_time_still_gives_a_model(bases, cases, tmp_path):
    lines = []
    train([cases], tmp_path, Options(base=bases["bert"], minutes=1e-9), lines.append)
    assert [line.partition(" of ")[0] for line in lines if line.startswith("epoch")] == ["epoch 1"]
    assert LocalModel(tmp_path / "model").manifest.sha256


def test_a_base_that_cannot_be_used_is_refused_by_name(bases, tmp_path):
    transformers.DistilBertConfig().save_pretrained(tmp_path)
    with pytest.raises(GuardrailError, match="expected a BERT or ModernBERT encoder with gelu, not distilbert"):
        load_base(Options(base=str(tmp_path)))
    with pytest.raises(GuardrailError, match="only 4 layers"):
        load_base(Options(base=bases["bert"], joint_layers=5))
