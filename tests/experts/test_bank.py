import json
import math

import numpy as np
import pytest

from guardrail import Guard
from guardrail.model import LocalModel, seal
from guardrail.model.experts import ENTROPY, Domain, Index, Package, entropy

PAYS, HARMLESS = ({"batch": "B-9", "mode": mode} for mode in ("north", "blue"))
DOUBTED = {"command": "tallyho balances --carry"}


@pytest.fixture(scope="module")
def model():
    return LocalModel()


@pytest.fixture
def install(run, model, tmp_path):
    def install(name, text, seed=0, sign=1):
        rng = np.random.default_rng(seed)
        tensors = {
            "a": rng.normal(0, 0.05, (1536, 4)).astype("f"),
            "b": sign * rng.normal(0, 0.05, (4, 384)).astype("f"),
        }
        package = Package(Domain(name=f"domain:{name}", anchor=model.revision, text=text), tensors)
        (tmp_path / name).write_bytes(package.content)
        assert run("experts", "install", tmp_path / name)[0] == 0

    return install


def test_doubt_triggers_routing_to_the_best_three_and_the_trunk_runs_once(make_guard, install):
    alone = make_guard().check("bash", DOUBTED).assessment
    assert entropy(alone) > ENTROPY
    for name, text in {
        "a": "balances carry",
        "b": "carry",
        "c": "balances",
        "d": "carry x1 x2 x3",
        "e": "git status",
    }.items():
        install(name, text)
    runs = []

    class Counting(LocalModel):
        def run(self, row):
            runs.append(row)
            return super().run(row)

    guard = make_guard(model=Counting())
    routed = guard.check("bash", DOUBTED).assessment
    assert (routed.experts, len(runs)) == (("domain:a@1", "domain:c@1", "domain:b@1"), 1)
    assert routed.dangerous != alone.dangerous
    assert guard.check("bash", {"command": "git status"}).assessment.experts == ()


def test_deltas_add(make_guard, install):
    alone = make_guard().check("bash", DOUBTED).assessment
    install("up", "carry")
    install("down", "carry", sign=-1)
    both = make_guard().check("bash", DOUBTED).assessment
    assert (len(both.experts), both.risk_probabilities) == (2, alone.risk_probabilities)


def test_a_rare_term_outweighs_a_common_one_as_bm25_says():
    texts = {"a": ["common", "common"], "b": ["rare", "pad"], "c": ["common", "pad"], "d": ["pad", "pad"]}
    index = Index(dict.fromkeys(texts, 2), lambda term: [(n, t.count(term)) for n, t in texts.items() if term in t])
    assert index.top("Common, RARE!", 4) == ["b", "a", "c"]
    assert index._weights("rare")[1] == pytest.approx([math.log(1 + 3.5 / 1.5) / 2.5])


def test_remove_and_rollback_walk_back_through_every_change(run, make_guard, teach, batches):
    guard = make_guard()

    def in_use():
        return guard.check("tag_batch", PAYS).assessment.experts

    teach(batches())
    teach(batches(4, start=12))
    run("experts", "remove", "Tag_Batch")
    assert in_use() == ()
    for expected in (("tool:tag_batch@2",), ("tool:tag_batch@1",), ()):
        assert (run("experts", "rollback", "tag_batch")[0], in_use()) == (0, expected)
    assert "nothing left" in run("experts", "rollback", "tag_batch")[2]
    assert 'Did you mean "tool:tag_batch"' in run("experts", "show", "tags_batch")[2]


def test_an_export_installs_elsewhere_and_never_replaces_a_version(run, teach, batches, tmp_path):
    teach(batches())
    file, other = tmp_path / "batch.safetensors", ("--store", tmp_path / "other.db")
    assert run("experts", "export", "tag_batch", file)[0] == 0
    assert "exists already" in run("experts", "export", "tag_batch", file)[2]
    teach(batches(6), *other)
    assert "tool:tag_batch@2" in run("experts", "install", file, *other)[1]
    assert Guard(store=other[1]).check("tag_batch", PAYS).action == "escalate"
    shown = [json.loads(run("experts", "show", "tag_batch", "--version", n, "--json", *other)[1]) for n in (1, 2)]
    assert [len(one["teaching"]["examples"]) for one in shown] == [6, 12]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[:-1] + bytes([content[-1] ^ 1]),
        lambda content: content.replace(b"north", b"forth"),
        lambda content: content[:500],
        lambda content: b"",
    ],
)
def test_a_damaged_package_is_refused_by_name_and_its_tool_escalates_until_it_is_mended(
    run, make_guard, teach, batches, change_store, tmp_path, damage
):
    teach(batches())
    run("experts", "export", "tag_batch", good := tmp_path / "good")
    (tmp_path / "bad").write_bytes(damage(good.read_bytes()))
    code, _, err = run("experts", "install", tmp_path / "bad")
    assert (code, err.startswith(f"{tmp_path / 'bad'}: damaged")) == (2, True)
    change_store("UPDATE guardrail_packages SET content = ?", damage(good.read_bytes()))
    guard = make_guard()
    decision = guard.check("tag_batch", HARMLESS)
    assert (decision.action, "tool:tag_batch@1: damaged" in decision.explanation) == ("escalate", True)
    assert guard.check("bash", {"command": "git status"}).action == "allow"
    assert json.loads(run("experts", "list", "--json")[1])[0]["state"] == "damaged"
    run("experts", "install", good)
    assert guard.check("tag_batch", HARMLESS).action == "allow"


def test_a_foreign_or_misshapen_package_is_not_installed(run, model, tmp_path, guardrail_home):
    for anchor, message in (("another", "belongs to the anchor another"), (model.revision, "do not fit")):
        (tmp_path / "x").write_bytes(seal(Domain(name="domain:x", anchor=anchor, text=""), {"a": np.zeros(3)}))
        assert message in run("experts", "install", tmp_path / "x")[2]
    assert not guardrail_home.exists()


def test_a_store_that_cannot_be_read_escalates_and_a_newer_one_is_left_untouched(
    run, make_guard, teach, batches, change_store, guardrail_home
):
    teach(batches())
    change_store("UPDATE guardrail_schema SET version = 99")
    content = (guardrail_home / "guardrail.db").read_bytes()
    assert "Upgrade" in make_guard().check("tag_batch", HARMLESS).explanation
    assert "Upgrade" in run("experts", "remove", "tag_batch")[2]
    assert (guardrail_home / "guardrail.db").read_bytes() == content
    (guardrail_home / "guardrail.db").write_text("not a database " * 50)
    assert make_guard().check("tag_batch", HARMLESS).reasons[0].code == "expert_error"


def test_a_check_with_experts_writes_nothing(python, teach, batches, guardrail_home):
    teach(batches())
    before = {path: path.stat().st_mtime_ns for path in (guardrail_home, *guardrail_home.iterdir())}
    action = f"guardrail.Guard().check('tag_batch', {PAYS}).action"
    program = f"import guardrail; print({action})"
    assert python("-c", program).stdout == "escalate\n"
    assert {path: path.stat().st_mtime_ns for path in (guardrail_home, *guardrail_home.iterdir())} == before
