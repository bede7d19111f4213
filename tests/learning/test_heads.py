import json
import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from guardrail import GuardrailError
from guardrail import routing as r

ORIGIN = r.Provenance(dataset="synthetic", revision="1", split="fit")
EXPERTS = ("a", "b", "c")


def made(rows=400, first=0, dtype="d"):
    """Expert i helps where feature i is above 0.5."""
    rng = np.random.default_rng(first)
    features = rng.normal(0, 1, (rows, 6)).astype(dtype)
    bank = r.FeatureBank(features, row_ids=range(first, first + rows), specification="s", provenance=ORIGIN)
    return bank, r.UtilityLabels(bank, EXPERTS, features[:, :3] - 0.5 + rng.normal(0, 0.3, (rows, 3)))


def calibrated(budget=0.05, labels=None, **rows):
    bank, own = made(first=1000)
    rows = {"temperature_rows": range(1000, 1200), "threshold_rows": range(1200, 1400)} | rows
    heads = r.fit_ridge(*made(), penalty=1)
    return r.calibrate_heads(heads, bank, labels or own, **rows, false_activation_budget=budget)


def test_a_bank_is_frozen_and_comes_back_whole(tmp_path):
    bank, _ = made()
    with pytest.raises(ValueError, match="WRITEABLE"):
        bank.features.setflags(write=True)
    bank.save(file := tmp_path / "bank")
    loaded = r.FeatureBank.load(file, specification="s")
    assert loaded.digest == bank.digest
    assert loaded.provenance == ORIGIN
    assert loaded.row_ids == bank.row_ids
    with pytest.raises(GuardrailError, match="exists already"):
        bank.save(file)
    with pytest.raises(GuardrailError, match='not "other"'):
        r.FeatureBank.load(file, specification="other")
    file.write_bytes(file.read_bytes().replace(b"synthetic", b"authentic"))
    with pytest.raises(GuardrailError, match="digests are wrong"):
        r.FeatureBank.load(file)


@pytest.mark.parametrize(
    ("features", "ids"), [([[math.nan]], [0]), ([[1.0], [2.0]], [3, 3]), ([[1.0]], [-1]), ([], [])]
)
def test_a_bad_bank_is_refused(features, ids):
    with pytest.raises(GuardrailError):
        r.FeatureBank(features, row_ids=ids, specification="s", provenance=ORIGIN)


def test_labels_keep_to_their_own_kind_and_bank():
    bank, _ = made(3)
    domains = r.DomainLabels(bank, ["sql", "api", "sql"])
    assert domains.classes == ("api", "sql")
    assert domains.targets.tolist() == [1, 0, 1]
    with pytest.raises(TypeError, match="DomainLabels"):
        r.fit_ridge(bank, domains, penalty=1)
    with pytest.raises(GuardrailError, match="another bank"):
        r.fit_ridge(bank, made(3, first=9)[1], penalty=1)


def test_groups_stay_whole_and_in_place():
    groups = [f"g{n % 50}" for n in range(200)]
    parts = r.split_by_group(groups, [2, 1, 1])
    assert sorted(len({groups[i] for i in part}) > 5 for part in parts) == [True] * 3
    assert sum(len({groups[i] for i in part}) for part in parts) == 50
    assert r.split_by_group(groups[:70], [2, 1, 1]) == [[i for i in part if i < 70] for part in parts]


@pytest.mark.parametrize(("rows", "penalty"), [(400, 1e-3), (400, 1e4), (4, 0.5)])
def test_the_ridge_fit_agrees_with_scikit_learn(rows, penalty):
    bank, labels = made(rows)
    heads, theirs = (
        r.fit_ridge(bank, labels, penalty=penalty),
        Ridge(alpha=penalty).fit(bank.features, labels.utilities),
    )
    np.testing.assert_allclose(heads.weights, theirs.coef_, atol=1e-10)
    np.testing.assert_allclose(heads.intercepts, theirs.intercept_, atol=1e-10)


def test_heads_that_overflow_their_dtype_are_refused():
    bank, labels = made(dtype="e")
    with pytest.raises(GuardrailError, match="not finite as float16"):
        r.fit_ridge(bank, r.UtilityLabels(bank, EXPERTS, labels.utilities * 1e9), penalty=1)


def test_heads_only_append_and_the_anchor_wins_ties():
    heads = r.fit_ridge(*made(), penalty=1)
    exact = replace(heads, weights=np.eye(3, 6), intercepts=np.zeros(3))
    assert exact.select([[0] * 6, [1, 1, 0, 0, 0, 0], [1, 2, -1, 0, 0, 0]]) == [(), ("a",), ("b",)]
    assert exact.select([1, 2, 0.5, 0, 0, 0], most=2) == [("b", "a")]
    joined = heads.only(["a", "b"]).append(heads.only(["c"]))
    assert joined.experts == EXPERTS
    assert joined.weights.tolist() == heads.weights.tolist()
    with pytest.raises(GuardrailError, match="one head an expert"):
        heads.append(heads.only(["a"]))


@pytest.mark.parametrize("budget", [0, 0.05, 1 / 3, 1])
def test_a_threshold_is_the_most_sensitive_within_the_budget(budget):
    heads, report = calibrated(budget)
    bank, labels = made(first=1000)
    for margins, utilities, found in zip(
        heads.margins(bank.features).T, labels.utilities.T, report.heads.values(), strict=True
    ):
        useless = margins[200:][utilities[200:] <= 0]
        assert (useless > 0).sum() == math.floor(budget * len(useless) + 1e-9)
        assert found.false_activation_rate == (useless > 0).mean()
        assert found.log_loss_after < found.log_loss_before
    assert json.loads(report.model_dump_json())["threshold_rows"][0] == 1200


def test_partitions_of_one_class_fall_back():
    bank, labels = made(first=1000)
    utilities = np.column_stack([np.ones(400), -np.ones(400), labels.utilities[:, 2]])
    heads, report = calibrated(labels=r.UtilityLabels(bank, EXPERTS, utilities))
    assert [found.fallbacks for found in report.heads.values()] == [
        ("temperature_one_class", "threshold_always_helps"),
        ("temperature_one_class", "threshold_never_helps"),
        (),
    ]
    assert heads.temperatures[0] == 1
    assert heads.thresholds[0] == 0
    assert (heads.margins(bank.features * 100)[:, 1] < 0).all()


@pytest.mark.parametrize("rows", [[], [1000], [5]])
def test_partitions_must_be_disjoint_rows_of_the_bank(rows):
    with pytest.raises(GuardrailError, match="row"):
        calibrated(threshold_rows=rows)


def test_a_plan_is_every_pair_or_a_repeatable_sample():
    assert r.plan_pairs(EXPERTS) == [("a", "b"), ("a", "c"), ("b", "c")]
    many = [f"e{n:06}" for n in range(100_000)]
    plan = r.plan_pairs(many, most=5, seed=1)
    assert plan == r.plan_pairs(many, most=5, seed=1) != r.plan_pairs(many, most=5, seed=2)
    assert len({pair for pair in plan if pair[0] < pair[1]}) == 5


def test_pair_utilities_and_the_oracle():
    singles, paired = [[2, 3, 9], [1, 5, 5]], [[1, 4], [1, 1]]
    losses = r.RouteLosses(EXPERTS, [("a", "b"), ("b", "c")], anchor=[4, 1], singles=singles, paired=paired)
    assert [part.tolist() for part in r.pair_utilities(losses)] == [
        [[3, 0], [0, 0]],
        [[1, -1], [0, 4]],
        [0, 0],
        [[True, False], [False, False]],
    ]
    oracle = r.evaluate_oracle(losses, [("b",), ("c", "b")])
    assert oracle.best == [("a", "b"), ()]
    assert oracle.regret.tolist() == [2, 0]
    assert oracle.agreement == 0.5
    with pytest.raises(GuardrailError, match="not evaluated"):
        r.evaluate_oracle(losses, [("a", "c"), ()])


def test_refinement_keeps_a_new_head_off_the_incumbents_rows():
    heads, (bank, labels) = calibrated(0.5)[0], made()
    new, own = heads.only(["c"]), r.UtilityLabels(bank, ["c"], labels.utilities[:, 2:])
    wins = np.flatnonzero(labels.utilities.argmax(axis=1) == 2).tolist()
    rows = {"stability_rows": sorted(set(range(400)) - set(wins)), "win_rows": wins}
    eager = replace(new, intercepts=new.intercepts + 1)
    refined, report = r.refine_margins(eager, bank, own, **rows, incumbents=heads.only(["a", "b"]))
    assert report.displaced[1] < report.displaced[0] / 2
    assert report.won[1] > 0.85
    assert refined.temperatures.tolist() == new.temperatures.tolist()
    assert refined.thresholds.tolist() == new.thresholds.tolist()


def test_global_recalibration_picks_better_routes_and_leaves_its_input_alone():
    heads, (bank, labels) = calibrated(0.6)[0], made()
    before = heads.weights.tolist()
    joint = r.recalibrate_globally(heads, bank, labels)
    new, truth = made(first=5000)
    losses = r.RouteLosses(EXPERTS, [], anchor=np.zeros(400), singles=-truth.utilities, paired=np.zeros((400, 0)))
    old, better = (r.evaluate_oracle(losses, one.select(new.features)).agreement for one in (heads, joint))
    assert better > old + 0.1
    assert heads.weights.tolist() == before
    assert joint.experts == EXPERTS
    assert joint.thresholds.tolist() == heads.thresholds.tolist()


def test_the_mixture_head_shares_out_a_pair_that_is_already_chosen():
    bank, _ = made()
    head = r.fit_mixture(bank, [("a", "b")], bank.features[:, :1] > 0, penalty=1)
    assert head.shares(["b", "a"], [3, 0, 0, 0, 0, 0]) == [0, 1]
    assert head.shares(["a", "c"], [0] * 6) is None
