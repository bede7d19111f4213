"""Installing, exporting and rolling back packages, and what a guard does when one cannot be read."""

import json
from pathlib import Path

import numpy as np
import pytest

from guardrail.model import seal
from guardrail.model.experts import Domain, Package

SAMPLE = (Path(__file__).parents[1] / "formats" / "expert1.safetensors").read_bytes()
TAUGHT = Package.open(SAMPLE, "sample")
CALL = "tag_batch", {"batch": "B-9", "mode": "blue"}
DAMAGED = pytest.mark.parametrize(
    "damaged",
    [SAMPLE[:-1] + bytes([SAMPLE[-1] ^ 1]), SAMPLE.replace(b"north", b"forth"), SAMPLE[:500], b""],
    ids=["a weight", "an example", "cut short", "empty"],
)


@pytest.fixture
def guard(make_guard, folder):
    """Its one gate is so high that the sample model's random answers stop nothing."""
    return make_guard("extends: null\ngates: {escalate: {critical: 0.99}}", model=folder)


def test_remove_and_rollback_walk_back_through_every_change(run, install, guard):
    install(SAMPLE)
    install(TAUGHT.derive(2))
    run("experts", "remove", "Tag_Batch")
    assert guard.check(*CALL).assessment.experts == ()
    for expected in (("tool:tag_batch@2",), ("tool:tag_batch@1",), ()):
        assert run("experts", "rollback", "tag_batch")[0] == 0
        assert guard.check(*CALL).assessment.experts == expected
    assert "nothing left" in run("experts", "rollback", "tag_batch")[2]


def test_a_misspelt_name_gets_a_suggestion(run, install):
    install(SAMPLE)
    assert 'Did you mean "tool:tag_batch"' in run("experts", "show", "tags_batch")[2]


def test_an_export_is_the_same_package_and_never_replaces_a_file(run, install, tmp_path):
    install(TAUGHT.derive(2))
    assert run("experts", "export", "tag_batch", tmp_path / "out")[0] == 0
    assert (tmp_path / "out").read_bytes() == TAUGHT.derive(2).content
    assert "exists already" in run("experts", "export", "tag_batch", tmp_path / "out")[2]


def test_other_content_never_replaces_a_version(run, install, guard):
    install(TAUGHT.derive(1, text="Taught elsewhere."))
    assert "tool:tag_batch@2" in install(SAMPLE)[1]
    assert guard.check(*CALL).assessment.experts == ("tool:tag_batch@2",)
    shown = [json.loads(run("experts", "show", "tag_batch", "--version", n, "--json")[1]) for n in (1, 2)]
    assert [one["text"] for one in shown] == ["Taught elsewhere.", TAUGHT.about.text]


@DAMAGED
def test_a_damaged_file_is_refused_by_name(install, tmp_path, damaged):
    code, _, error = install(damaged)
    assert code == 2
    assert error.startswith(f"{tmp_path / 'package'}: damaged")


@DAMAGED
def test_a_damaged_expert_escalates_its_own_tool_until_it_is_mended(run, install, guard, folder, change_store, damaged):
    install(SAMPLE)
    change_store("UPDATE guardrail_packages SET content = ?", damaged)
    decision = guard.check(*CALL)
    assert decision.action == "escalate"
    assert "tool:tag_batch@1: damaged" in decision.explanation
    assert guard.check("bash", "git status").action == "allow"
    assert json.loads(run("experts", "list", "--json", "--model", folder)[1])[0]["state"] == "damaged"
    install(SAMPLE)
    assert guard.check(*CALL).action == "allow"


@pytest.mark.parametrize(
    ("anchor", "message"), [("another", "belongs to the anchor another"), (TAUGHT.about.anchor, "do not fit")]
)
def test_a_foreign_or_misshapen_package_is_not_installed(install, guardrail_home, anchor, message):
    assert message in install(seal(Domain(name="domain:x", anchor=anchor, text=""), {"a": np.zeros(3)}))[2]
    assert not guardrail_home.exists()


def test_a_newer_store_escalates_and_is_left_untouched(run, install, guard, change_store, guardrail_home):
    install(SAMPLE)
    change_store("UPDATE guardrail_schema SET version = 99")
    content = (guardrail_home / "guardrail.db").read_bytes()
    assert "Upgrade" in guard.check(*CALL).explanation
    assert "Upgrade" in run("experts", "remove", "tag_batch")[2]
    assert (guardrail_home / "guardrail.db").read_bytes() == content


def test_a_store_that_cannot_be_read_escalates(guard, guardrail_home):
    guardrail_home.mkdir()
    (guardrail_home / "guardrail.db").write_text("not a database " * 50)
    assert [reason.code for reason in guard.check(*CALL).reasons] == ["expert_error"]


def test_a_check_with_experts_writes_nothing(python, install, folder, guardrail_home):
    def times():
        return {path: path.stat().st_mtime_ns for path in (guardrail_home, *guardrail_home.iterdir())}

    install(SAMPLE)
    before = times()
    program = f"import guardrail; print(*guardrail.Guard(model={str(folder)!r}).check(*{CALL}).assessment.experts)"
    assert python("-c", program).stdout == "tool:tag_batch@1\n"
    assert times() == before
