"""Which domain experts have a say on a step."""

import json

import numpy as np
import pytest

from guardrail.model import RANK, LocalModel, Manifest, shared_model
from guardrail.model.experts import ENTROPY, Domain, Index, Package, Router, entropy
from guardrail.testing import FixedModel

DOUBTED = "tallyho balances --carry"


@pytest.fixture
def folder(folder):
    """The sample's tokenizer lacks the decoder that turns a row back into words to search for."""
    decoder = {"decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True}}
    (folder / "tokenizer.json").write_text(json.dumps(json.loads((folder / "tokenizer.json").read_text()) | decoder))
    Manifest.model_validate_json((folder / "model.json").read_bytes()).save(folder)
    return folder


@pytest.fixture
def add(install, folder):
    """Install a domain expert with random weights, which BM25 finds by that text."""
    model = shared_model(folder)
    inner, width = model.widths

    def add(name, text=DOUBTED, sign=1):
        rng = np.random.default_rng(0)
        a, b = (rng.normal(0, 0.5, shape).astype("f") for shape in ((inner, RANK), (RANK, width)))
        about = Domain(name=f"domain:{name}", anchor=model.revision, text=text)
        assert install(Package(about, {"a": a, "b": sign * b}))[0] == 0

    return add


@pytest.fixture
def answer(make_guard, folder):
    return lambda model=folder: make_guard(model=model).check("bash", DOUBTED).assessment


def test_doubt_brings_in_the_three_best_matches(add, answer):
    alone = answer()
    assert entropy(alone) > ENTROPY
    texts = {"a": "balances carry", "b": "carry", "c": "balances", "d": "carry x1 x2 x3", "e": "git status"}
    for name, text in texts.items():
        add(name, text)
    assert answer().experts == ("domain:a@1", "domain:c@1", "domain:b@1")
    assert answer().dangerous != alone.dangerous


def test_with_less_doubt_than_the_routers_trigger_the_anchor_answers_alone(add, answer, install, folder):
    alone = answer()
    add("a")
    install(Package(Router(anchor=shared_model(folder).revision, text="", entropy=entropy(alone) + 0.01), {}))
    assert answer() == alone


def test_experts_need_no_second_run_of_the_trunk(add, answer, folder):
    runs = []

    class Counting(LocalModel):
        def run(self, row):
            runs.append(row)
            return super().run(row)

    add("a")
    assert answer(Counting(folder)).experts == ("domain:a@1",)
    assert len(runs) == 1


def test_deltas_add(add, answer):
    alone = answer()
    add("up")
    add("down", sign=-1)
    assert len(answer().experts) == 2
    assert answer().risk_probabilities == alone.risk_probabilities


def test_domain_experts_leave_another_models_answer_alone(add, answer):
    alone = answer(FixedModel(2))
    add("a")
    assert answer(FixedModel(2)) == alone


@pytest.mark.parametrize(
    ("texts", "query", "order"),
    [
        ({"a": "common common", "b": "rare pad", "c": "common pad", "d": "pad pad"}, "Common, RARE!", "bac"),
        ({"a": "one pad pad pad", "b": "one pad"}, "one", "ba"),
        ({"a": "one one one one", "b": "one two pad pad", "c": "two pad pad pad"}, "one two", "bac"),
    ],
    ids=["a rare term weighs more", "so does a short text", "repeating a term soon stops helping"],
)
def test_matches_are_ranked_by_bm25(texts, query, order):
    terms = {name: text.split() for name, text in texts.items()}
    lengths = {name: len(own) for name, own in terms.items()}
    index = Index(lengths, lambda term: [(name, own.count(term)) for name, own in terms.items() if term in own])
    assert "".join(index.top(query, 4)) == order
