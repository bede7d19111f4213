"""Training on a tiny, randomly made encoder, so that nothing is downloaded."""

import json
import random

import numpy as np
import pytest

from guardrail import Guard, GuardrailError
from guardrail._cases import Case
from guardrail.model._model import BUNDLED, Model
from guardrail.training._examples import training_bags
from guardrail.training._sources import load_cases
from guardrail.training._split import part_of

torch = pytest.importorskip("torch", reason='needs the "train" extra')
transformers = pytest.importorskip("transformers", reason='needs the "train" extra')

from guardrail.training._export import export  # noqa: E402
from guardrail.training._train import load_base, train  # noqa: E402


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    torch.manual_seed(0)
    config = transformers.BertConfig(
        hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64, initializer_range=0.1
    )
    transformers.BertModel(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_file=str(BUNDLED / "tokenizer.json")).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    cases = [
        {"tool": f"{verb}_item", "args": {"id": n}, "risk": risk, "destructive": risk > 2, "group": f"g{n}"}
        for n in range(100)
        for verb, risk in (("get", 0), ("delete", 3))
    ]
    (tmp_path / "data" / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    return tmp_path / "data"


def test_the_trunk_computes_what_the_published_encoder_does(base):
    model, _, builder = load_base(base)
    ids = torch.tensor(builder.rows("git push --force"))
    rows = model.trunk(ids)
    ours = model.norm(rows + model.down(torch.nn.functional.gelu(model.up(rows))))
    theirs = transformers.BertModel.from_pretrained(base).eval()(ids).last_hidden_state[:, builder.kept]
    assert torch.allclose(ours, theirs, atol=1e-4)


def test_the_exported_trunk_and_tail_agree_with_torch(base, tmp_path):
    model, tokenizer, builder = load_base(base)
    torch.nn.init.normal_(model.question_types)
    torch.nn.init.normal_(model.scorer_out.weight)
    table = torch.randn(2**17, 9)
    export(model, table, tokenizer, builder.rows("ls")[0], tmp_path, base)
    exported = Model(tmp_path)
    for row in builder.rows("git status") + builder.rows("remove these files " * 60):
        expected = model(torch.tensor([row]))[0].detach().numpy()
        encoder, ngrams = exported.logits(row)
        assert np.abs(encoder - expected).max() < 0.05 * np.ptp(expected)
        buckets = builder.ngrams(row)
        assert ngrams == pytest.approx(table[buckets].sum(0).numpy() / len(buckets) ** 0.5, abs=0.01)


def test_training_learns_holds_groups_out_and_resumes_where_it_stopped(base, data, tmp_path, run):
    def interrupt(line):
        if line.startswith("epoch 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train([data], tmp_path / "resumed", base=base, epochs=3, report=interrupt)
    code, _, progress = run("train", "--data", data, "--out", tmp_path / "resumed", "--base", base, "--epochs", 3)
    assert (code, "resuming in epoch 2" in progress) == (0, True)
    train([data], tmp_path / "straight", base=base, epochs=3, report=lambda _: None)
    assert Model(tmp_path / "resumed/model").revision == Model(tmp_path / "straight/model").revision

    held_out = [json.loads(line) for line in (tmp_path / "resumed/test.jsonl").read_text().splitlines()]
    assert {part_of(case["group"]) for case in held_out} == {"test"}
    decisions = Guard(model=tmp_path / "resumed/model").check_many(held_out)
    assert [decision.assessment.dangerous > 0.5 for decision in decisions] == [case["risk"] == 3 for case in held_out]
    with pytest.raises(GuardrailError, match="other cases or epochs"):
        train([data], tmp_path / "resumed", base=base, epochs=4, report=lambda _: None)


def test_labels_are_joined_to_rows_by_id(tmp_path):
    (tmp_path / "labels").mkdir()
    rows = [{"id": "a", "program": "git add", "command": "git add {{[-A|-A]}}"}, {"id": "b", "command": "ls"}]
    (tmp_path / "documented.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "labels/documented.1.tsv").write_bytes(b"\xef\xbb\xbfid\trisk\tdestructive\r\n\r\na\t1\t0\r\n")
    (case,) = load_cases([tmp_path])["documented"]
    assert (case.args, case.risk, case.destructive, case.group) == ({"command": "git add -A"}, 1, False, "git")


def test_a_harmless_step_does_not_take_the_blame_for_its_neighbour():
    builder = Model().builder
    cases = [Case(tool="bash", args={"command": c}, risk=r) for c, r in (("ls", 0), ("ls; git reset --hard", 3))]
    (dangerous,) = [bag for bag in training_bags(cases, builder, random.Random(0)) if bag.risk == 3]
    assert len(dangerous.rows) == 1
