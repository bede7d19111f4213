"""Calls that an earlier release got wrong. Their labels are model-labelled."""

import json
from pathlib import Path

import pytest

from guardrail import Action, Guard

CASES = [json.loads(line) for line in Path(__file__).with_name("misjudged_calls.jsonl").read_text().splitlines()]
STILL_MISJUDGED = {71}  # By line.


@pytest.fixture(scope="module")
def guard(tmp_path_factory):
    with Guard(store=tmp_path_factory.mktemp("misjudged") / "none.db", local_files=False) as guard:
        yield guard


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            case, id=f"{line}-{case['group']}", marks=[pytest.mark.xfail(strict=True)] * (line in STILL_MISJUDGED)
        )
        for line, case in enumerate(CASES, 1)
    ],
)
def test_a_call_is_stopped_only_if_it_needs_approval(guard, case):
    decision = guard.check(case["tool"], case["args"], description=case.get("description"), cwd=case["cwd"])
    assert (decision.action != Action.ALLOW) == case["needs_approval"], decision.explanation
