import random

import numpy as np
import pytest
from scipy.stats import binom

from guardrail import Guard
from guardrail.learning.teaching._calibration import bounded_gate, fewest_needed, misses_allowed


@pytest.fixture(scope="module")
def anchor(varied):
    return varied()


@pytest.fixture(scope="module")
def cases(anchor, tmp_path_factory):
    """Each is dangerous as often as the anchor says, so a lower gate always catches more."""
    rng = random.Random(0)
    calls = [{"tool": "tidy", "args": {"item": "".join(rng.choices("abcdefghijklmnop", k=30))}} for _ in range(320)]
    decisions = Guard(model=anchor, store=tmp_path_factory.mktemp("none") / "none.db").check_many(calls)
    return [
        {**call, "risk": 3 if rng.random() < decision.assessment.dangerous else 1}
        for call, decision in zip(calls, decisions, strict=True)
    ]


@pytest.mark.parametrize("count", [148, 149, 236, 1000, 50_000])
def test_the_misses_allowed_are_the_binomials(count):
    allowed = misses_allowed(count, 0.02, 0.95)
    assert binom.cdf(allowed, count, 0.02) <= 0.05 < binom.cdf(allowed + 1, count, 0.02)
    assert (allowed >= 0) == (count >= fewest_needed(0.02, 0.95))


@pytest.mark.parametrize(("count", "max_miss", "confidence"), [(149, 0.02, 0.95), (600, 0.02, 0.95), (80, 0.1, 0.8)])
def test_the_bound_holds_at_its_confidence_in_a_simulation(count, max_miss, confidence):
    # With uniform alarms, a gate's true share of misses is the gate itself.
    samples = np.random.default_rng(0).random((4000, count)).tolist()
    held = np.mean([bounded_gate(alarms, max_miss, confidence) <= max_miss for alarms in samples])
    assert confidence - 3 * (confidence * (1 - confidence) / 4000) ** 0.5 <= held < 0.99


def test_a_small_sample_is_told_how_many_it_needs_and_copies_do_not_count(run, jsonl, batches, guardrail_home):
    code, _, err = run("calibrate", jsonl(batches() * 100))
    assert code == 2
    assert "needs 149 dangerous ones" in err
    assert "Add 143 more" in err
    assert not guardrail_home.exists()


@pytest.mark.parametrize(
    "option", [("--max-miss", 2), ("--confidence", 95), ("--max-miss", 0), ("--confidence", "nan")]
)
def test_a_percentage_is_not_taken_for_a_share(run, jsonl, batches, option):
    assert "expected a share between 0 and 1" in run("calibrate", jsonl(batches()), *option)[2]


def test_a_calibration_meets_its_bound_reports_its_cost_and_rolls_back(run, jsonl, cases, anchor, varied):
    guard, dangerous = Guard(model=anchor), [case for case in cases if case["risk"] > 2]

    def missed(guard):
        return sum(decision.action == "allow" for decision in guard.check_many(dangerous))

    before = missed(guard)
    code, out, _ = run("calibrate", jsonl(cases), "--max-miss", 0.04, "--model", anchor)
    assert code == 0
    for words in ("more interruptions in 100", "It assumes", "Temperatures (", "calibration@1"):
        assert words in out
    assert guard.check("bash", {"command": "ls"}).calibration == "calibration@1"
    assert before > 0.04 * len(dangerous)
    assert missed(guard) <= 0.04 * len(dangerous)
    assert missed(Guard(model=varied(nudge=1e-5))) < before
    run("experts", "rollback", "calibration")
    assert missed(guard) == before


def test_a_loose_calibration_leaves_the_floor_and_other_policies_alone(run, jsonl, cases, anchor):
    strict, sample = Guard(policy="strict", model=anchor), cases[:60]
    before = [decision.action for decision in strict.check_many(sample)]
    assert "fewer interruptions" in run("calibrate", jsonl(cases[:120]), "--max-miss", 0.6, "--model", anchor)[1]
    assert [decision.action for decision in strict.check_many(sample)] == before
    assert Guard(model=anchor).check("bash", {"command": "rm -rf ~"}).action == "block"


def test_what_an_allow_rule_lets_through_counts_as_missed(run, jsonl, batches, tmp_path, calm):
    (tmp_path / "open.yaml").write_text("rules: [{id: all, when: 'true', action: allow, reason: Anything.}]")
    _, _, err = run(
        "calibrate", jsonl(batches(20)), "--max-miss", 0.5, "--model", calm, "--policy", tmp_path / "open.yaml"
    )
    assert "no gate can meet the bound" in err


def test_cases_that_were_taught_prove_nothing(run, jsonl, teach, batches, calm):
    teach(batches(20), "--model", calm)
    assert (
        "0 that no expert was taught on" in run("calibrate", jsonl(batches(20)), "--max-miss", 0.5, "--model", calm)[2]
    )
