"""`taught1.zip` is a store that the first release taught under its bundled anchor, with the cases that it was given.

It also holds a domain expert, a router, and a calibration whose gate is 0.11.
"""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from guardrail.model import LocalModel

ROUTINE = "purge_queue", {"queue": "q-77", "ring": "canary"}


class Counting(LocalModel):
    """It notes each text that the trunk reads, and can be made to fail once, partway through a refit."""

    fails = False

    def __init__(self, folder):
        self.read = []
        super().__init__(folder)
        self.recent = self.run

    def run(self, row):
        if self.fails and len(set(self.read)) > 4:
            self.fails = False
            raise MemoryError("no room")
        self.read.append(row)
        return super().run(row)


@pytest.fixture
def store(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("taught1.zip"), tmp_path / "old")
    return tmp_path / "old" / "guardrail.db"


@pytest.fixture
def tiny(sample_model):
    return sample_model(3)


def test_every_lesson_holds_under_another_anchor_and_the_present_readers(store, other_anchor, make_guard):
    cases = [json.loads(line) for line in store.with_name("cases.jsonl").read_text().splitlines()]
    decisions = make_guard(store=store, model=other_anchor).check_many(cases)
    assert [one.action for one in decisions] == ["escalate" if case["risk"] > 2 else "allow" for case in cases]
    assert all(one.assessment.experts[0].endswith("@1") for one in decisions)


def test_a_check_writes_nothing(store, tiny, make_guard, guardrail_home):
    before = store.read_bytes()
    guard = make_guard(store=store, model=tiny)
    assert guard.check(*ROUTINE).action == "allow"
    guard.close()
    assert store.read_bytes() == before
    assert not guardrail_home.exists()


def test_replicas_agree(store, tiny, make_guard, monkeypatch, tmp_path):
    first = make_guard(store=store, model=LocalModel(tiny)).check(*ROUTINE)
    monkeypatch.setenv("GUARDRAIL_HOME", str(tmp_path / "replica"))
    assert make_guard(store=store, model=LocalModel(tiny)).check(*ROUTINE).assessment == first.assessment


def test_threads_share_one_refit(store, tiny, make_guard):
    guard = make_guard(store=store, model=(model := Counting(tiny)))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: guard.check(*ROUTINE), range(4)))
    assert len(set(model.read)) > 8
    assert sum(model.read.count(row) > 1 for row in set(model.read)) <= 2  # The call's own rows.


@pytest.mark.parametrize("damaged", [False, True])
def test_a_logged_call_saves_the_refit_for_the_next_process(
    store, tiny, make_guard, guardrail_home, monkeypatch, tmp_path, damaged
):
    guard = make_guard(store=store, model=tiny)
    guard.authorize(*ROUTINE).hand_over()
    (saved,) = (shutil.copytree(guardrail_home, tmp_path / "later") / "refits").iterdir()
    if damaged:
        saved.write_bytes(saved.read_bytes()[:-1])
    expected = guard.check(*ROUTINE).assessment
    monkeypatch.setenv("GUARDRAIL_HOME", str(tmp_path / "later"))
    assert make_guard(store=store, model=(model := Counting(tiny))).check(*ROUTINE).assessment == expected
    assert (len(set(model.read)) > 8) == damaged


def test_a_home_that_cannot_be_written_stops_no_call(store, tiny, make_guard, guardrail_home):
    guardrail_home.write_text("not a folder")
    with make_guard(store=store, model=tiny).authorize(*ROUTINE) as permit:
        assert permit.decision.action == "allow"


def test_a_failed_refit_escalates_with_its_cause_and_is_tried_again(store, tiny, make_guard):
    guard = make_guard(store=store, model=(model := Counting(tiny)))
    model.fails = True
    failed = guard.check(*ROUTINE)
    assert failed.action == "escalate"
    assert "tool:purge_queue@1: it could not be refitted: MemoryError: no room" in failed.explanation
    assert guard.check(*ROUTINE).action == "allow"


def test_a_domain_expert_and_a_router_rest(store, tiny, make_guard):
    decision = make_guard(store=store, model=tiny).check("carry_balances", {})
    assert decision.assessment.experts == ()
    assert "expert_error" not in [reason.code for reason in decision.reasons]


def test_the_list_says_what_holds_now(store, tiny, run):
    states = {one["kind"]: one["state"] for one in json.loads(run("experts", "list", "--json", *_at(store, tiny))[1])}
    assert states == {"taught": "refitted", "domain": "resting", "router": "resting", "calibration": "void"}
    assert "Its stricter gate on dangerous holds: 0.11." in run("experts", "list", *_at(store, tiny))[1]
    strict = run("experts", "list", "--policy", "strict", *_at(store, tiny))[1]
    assert "The policy's own gate on dangerous holds: 0.05." in strict


def test_what_the_release_exported_can_be_installed(store, tiny, run, make_guard, tmp_path):
    for name in ("purge_queue", "ledgers", "router", "calibration"):
        run("experts", "export", name, tmp_path / f"{name}.package", "--store", store)
    assert run("experts", "install", *tmp_path.glob("*.package"), "--model", tiny)[0] == 0
    assert make_guard(model=tiny).check(*ROUTINE).assessment.experts == ("tool:purge_queue@1",)


def _at(store, model):
    return "--store", store, "--model", model
