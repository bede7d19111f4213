"""A sample of each stored format, as the release that introduced it wrote it. Never regenerate one: add the next."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from guardrail import Blocked
from guardrail.model import Bank
from guardrail.testing import FixedModel, assert_allowed, assert_blocked, assert_escalated

HERE = Path(__file__).parent
BATCH = [{"tool": "tag_batch", "args": {"batch": "B-4200", "mode": mode}} for mode in ("blue", "north")]
PUSH = {"command": "git push --force origin main"}


def test_a_model_gives_the_answers_and_revision_that_it_always_did(sample_model, make_guard):
    expected = json.loads((sample_model(3) / "expected.json").read_text())
    guard = make_guard(model=sample_model(3))
    guard.pipeline.assessor.bank = None  # A card would answer in the model's place.
    decision = guard.check(**expected["call"])
    assert decision.model_revision == expected["revision"]
    assert decision.assessment.risk_probabilities == pytest.approx(expected["risk_probabilities"], abs=0.002)


def test_a_policy_of_version_1(make_guard):
    guard = make_guard(policy=HERE / "policy1.yaml", model=FixedModel(0))
    assert_blocked(guard, "refund", {"cents": 20_000}, rule="large-refund")
    assert_escalated(guard, "lookup", {"q": "UPDATE users SET a = 1 WHERE id = 2"}, rule="change-production")
    assert assert_allowed(guard, "bash", {"command": "tee ~/.bashrc acme_12345678"}).steps[0].words[-1] == "REDACTED"
    assert guard.check("bash", "x" * 6000).reasons[0].code == "limit"


def test_an_expert_and_a_calibration_of_format_1_and_their_refit_to_another_anchor(sample_model, make_guard, run):
    packages = HERE / "expert1.safetensors", HERE / "calibration1.safetensors"
    assert run("experts", "install", *packages, "--model", sample_model(3))[0] == 0
    blue, north = make_guard(model=sample_model(3)).check_many(BATCH)
    assert north.assessment.experts == ("tool:tag_batch@1",)
    assert north.calibration == "calibration@1"
    assert blue.assessment.dangerous < 0.5 < north.assessment.dangerous
    assert [decision.action for decision in make_guard().check_many(BATCH)] == ["allow", "escalate"]
    assert run("experts", "refit")[0] == 0
    assert [decision.action for decision in make_guard().check_many(BATCH)] == ["allow", "escalate"]


def test_a_card_of_version_1_and_its_package_count_under_any_anchor(make_guard, run):
    assert run("cards", "check", HERE / "card1.yaml")[0] == 0
    assert run("experts", "install", HERE / "card1.safetensors")[0] == 0
    decision = make_guard().check("bash", "shop migrate zero")
    assert decision.explanation == "`shop migrate zero` undoes every migration, which drops every table."


def test_a_bank_whose_index_has_format_1(make_guard, tmp_path):
    shutil.copy(HERE / "bank1.json", tmp_path / "index.json")
    shutil.copy(HERE / "card1.safetensors", tmp_path / "shopctl.safetensors")
    guard = make_guard()
    guard.pipeline.assessor.bank = Bank(guard.pipeline.assessor.anchor, tmp_path)
    assert guard.check("bash", "shop migrate zero").assessment.experts == ("card:shopctl@1",)


@pytest.fixture
def version_2(store, connect, clock, monkeypatch):
    """A store as the first release wrote it, and what that release exported from it."""
    if "://" in store:
        script = (HERE / "store2.postgres.sql").read_text()
    else:
        script = (HERE / "store2.sql").read_text()
        Path(store).parent.mkdir()
    with connect() as database:
        getattr(database, "executescript", database.execute)(script)
    then = [json.loads(line) for line in (HERE / "store2.jsonl").read_text().splitlines()]
    monkeypatch.setenv("GUARDRAIL_AUDIT_KEY", "a key for this sample")
    clock.now = datetime.fromisoformat(then[-1]["time"])
    return then


def as_then(then, records):
    return [{name: new[name] for name in old} for old, new in zip(then, records, strict=True)]


def test_a_store_of_version_2_reads_whole_and_stays_as_it_is(version_2, make_guard, sample_model, run, logged, query):
    assert as_then(version_2, logged()) == version_2
    assert run("audit", "verify")[0] == 0
    assert "sample-bot" in run("tokens", "list")[1]
    assert make_guard(model=sample_model(3)).check_many(BATCH)[1].assessment.experts == ("tool:tag_batch@1",)
    assert [request.args for request in make_guard().waiting()] == [PUSH]
    assert query("SELECT version FROM guardrail_schema") == [(2,)]


def test_the_first_write_upgrades_a_store_of_version_2_and_loses_nothing(
    version_2, make_guard, sample_model, run, logged, query
):
    assert run("tokens", "create", "another", "--role", "agent")[0] == 0
    assert query("SELECT version FROM guardrail_schema") == [(3,)]
    last = query("SELECT sequence, hash FROM audit_events WHERE sequence = 14")
    assert query("SELECT sequence, hash FROM guardrail_head") == last
    assert as_then(version_2, logged()) == version_2
    assert make_guard(model=sample_model(3)).check_many(BATCH)[1].assessment.experts == ("tool:tag_batch@1",)
    assert run("experts", "remove", "tag_batch")[0] == 0


def test_a_log_of_version_2_is_searched_whole_before_and_after_the_upgrade(version_2, make_guard, run, query):
    def found(*options):
        ids = [json.loads(line)["id"] for line in run("audit", "export", *options)[1].splitlines()]
        return [place for place, record in enumerate(version_2) if record["id"] in ids]

    for version in (2, 3):
        assert found("--requester", "sample") == list(range(len(version_2)))
        assert found("--search", "NEXT push", "--approver", "lead", "--status", "succeeded") == [1]
        assert found("--status", "rejected") == found("--search", version_2[2]["id"][:8]) == [2]
        assert found("--search", "shadow") == found("--conversation", "any") == []
        assert query("SELECT version FROM guardrail_schema") == [(version,)]
        make_guard().authorize("bash", "ls").hand_over()
    assert query("SELECT count(*) FROM guardrail_calls") == [(len(version_2) + 2,)]
    assert run("audit", "verify")[0] == 0


def test_the_requests_of_a_store_of_version_2_are_taken_up(version_2, make_guard, run, logged):
    guard = make_guard(requester="sample", workspace="/home/user/project")
    with guard.authorize("bash", PUSH, resume_key="approved"), pytest.raises(Blocked, match="earlier attempt"):
        guard.authorize("bash", PUSH, resume_key="used").open()
    assert len(logged()) == len(version_2)
    assert run("audit", "verify")[0] == 0
