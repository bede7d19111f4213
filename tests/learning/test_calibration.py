import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binom

from guardrail import Guard
from guardrail.learning.teaching._bound import bounded_gate, fewest_needed, misses_allowed

WRITTEN = Path(__file__).parents[2] / "corpus" / "for-experts" / "storage.jsonl"


@pytest.fixture(scope="module")
def cases():
    return [json.loads(line) for line in WRITTEN.read_text(encoding="utf-8").splitlines()[:260]]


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
    assert (code, "needs 149 dangerous ones" in err, "Add 143 more" in err) == (2, True, True)
    assert not guardrail_home.exists()


@pytest.mark.parametrize(
    "option", [("--max-miss", 2), ("--confidence", 95), ("--max-miss", 0), ("--confidence", "nan")]
)
def test_a_percentage_is_not_taken_for_a_share(run, jsonl, batches, option):
    assert "expected a share between 0 and 1" in run("calibrate", jsonl(batches()), *option)[2]


def test_a_calibration_meets_its_bound_reports_its_cost_and_rolls_back(run, jsonl, cases, other_anchor):
    guard, dangerous = Guard(workspace="/home/user/project"), [case for case in cases if case["risk"] > 2]

    def missed(guard):
        return sum(decision.action == "allow" for decision in guard.check_many(dangerous))

    before = missed(guard)
    code, out, _ = run("calibrate", jsonl(cases), "--max-miss", 0.04)
    assert code == 0
    assert all(words in out for words in ("more interruptions in 100", "It assumes", "Temperatures (", "calibration@1"))
    assert guard.check("bash", {"command": "ls"}).calibration == "calibration@1"
    assert missed(guard) <= 0.04 * len(dangerous) < before
    assert missed(Guard(workspace="/home/user/project", model=other_anchor)) < before
    run("experts", "rollback", "calibration")
    assert missed(guard) == before


def test_a_loose_calibration_leaves_the_floor_and_other_policies_alone(run, jsonl, cases):
    strict, sample = Guard(policy="strict"), cases[:60]
    before = [decision.action for decision in strict.check_many(sample)]
    assert "fewer interruptions" in run("calibrate", jsonl(cases[:120]), "--max-miss", 0.6)[1]
    assert [decision.action for decision in strict.check_many(sample)] == before
    assert Guard().check("bash", {"command": "rm -rf ~"}).action == "block"


def test_what_an_allow_rule_lets_through_counts_as_missed(run, jsonl, batches, tmp_path):
    (tmp_path / "open.yaml").write_text("rules: [{id: all, when: 'true', action: allow, reason: Anything.}]")
    _, _, err = run("calibrate", jsonl(batches(20)), "--max-miss", 0.5, "--policy", tmp_path / "open.yaml")
    assert "no gate can meet the bound" in err


def test_cases_that_were_taught_prove_nothing(run, jsonl, teach, batches):
    teach(batches(20))
    assert "0 that no expert was taught on" in run("calibrate", jsonl(batches(20)), "--max-miss", 0.5)[2]
