import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from guardrail import GuardrailError
from guardrail import routing as r
from guardrail.learning import read_cases
from guardrail.learning.routing import build
from guardrail.model import LocalModel

FAMILIES = Path(__file__).parents[2] / "corpus" / "for-experts"
NAMES = ("cloud", "storage", "system")
ORIGIN = r.Provenance(dataset="families", revision="1", split="test")
DOUBTED = {"command": "tallyho balances delete list --all --force"}


@pytest.fixture(scope="module")
def anchor(varied):
    return varied()


@pytest.fixture(scope="module")
def cases():
    return {name: [case for _, case in read_cases(FAMILIES / f"{name}.jsonl")][::6] for name in NAMES}


@pytest.fixture(scope="module")
def built(cases, anchor, tmp_path_factory):
    out = tmp_path_factory.mktemp("built")
    build(LocalModel(anchor), cases, out, 0.1, print)
    return out


@pytest.fixture(scope="module")
def fitted(cases, anchor, built):
    experts = [built / "plain" / f"{name}.safetensors" for name in NAMES]
    rows = [dict(case) for case in cases["cloud"][:60]]
    fitting, held_out = (
        r.collect({n: rows[n] for n in ids}, experts, provenance=ORIGIN, model=anchor)
        for ids in (range(30), range(30, 60))
    )
    heads, report = r.calibrate_heads(
        r.fit_ridge(fitting.bank, fitting.labels, penalty=100),
        held_out.bank,
        held_out.labels,
        temperature_rows=range(30, 45),
        threshold_rows=range(45, 60),
        false_activation_budget=0.1,
    )
    return experts[0], {"heads": heads, "report": report, "fitting": fitting.bank, "held_out": held_out.bank}


def test_a_build_reports_and_installs_only_when_asked(built, run, anchor):
    assert json.loads((built / "report.json").read_text())["regret"].keys() == {
        "anchor",
        "calibrated",
        "refined",
        "global",
    }
    assert "No experts" in run("experts", "list")[1]
    run("experts", "install", *built.glob("*.safetensors"), "--model", anchor)
    listed = {
        one["name"]: (one["version"], one["state"])
        for one in json.loads(run("experts", "list", "--json", "--model", anchor)[1])
    }
    assert listed == {"router": (1, "ok"), **{f"domain:{name}": (2, "ok") for name in NAMES}}


def test_a_build_with_too_few_groups_says_so_and_leaves_nothing(run, jsonl, batches, tmp_path, anchor):
    code, _, err = run("experts", "build", jsonl(batches()), "--out", tmp_path / "out", "--model", anchor)
    assert code == 2
    assert "groups" in err
    assert not (tmp_path / "out").exists()


def test_a_build_holds_no_digest_of_a_secret(cases, anchor, tmp_path):
    def package(secret):
        signed = cases["cloud"][0].model_copy(update={"tool": "sign_in", "args": {"password": secret}})
        build(LocalModel(anchor), {"cloud": [*cases["cloud"], signed]}, tmp_path / secret, 0.1, print)
        return (tmp_path / secret / "cloud.safetensors").read_bytes()

    assert package("hunter2-x") == package("tiger3-y")


def test_derivation_leaves_its_source_byte_for_byte(fitted, tmp_path):
    source, inputs = fitted
    before = source.read_bytes()
    r.derive_package(source, tmp_path / "new", **inputs)
    with pytest.raises(GuardrailError, match="exists already"):
        r.derive_package(source, source, **inputs)
    assert source.read_bytes() == before
    assert inputs["fitting"].digest.encode() in (tmp_path / "new").read_bytes()


def test_derivation_refuses_what_does_not_belong_together(fitted, built, tmp_path):
    source, inputs = fitted
    wrong = {
        "share rows": {"fitting": inputs["held_out"]},
        "another held-out bank": {"fitting": inputs["held_out"], "held_out": inputs["fitting"]},
        "other heads": {"heads": replace(inputs["heads"], thresholds=np.ones(3))},
        "not its anchor's": {"heads": replace(inputs["heads"], specification="other")},
    }
    for message, change in wrong.items():
        with pytest.raises(GuardrailError, match=message):
            r.derive_package(source, tmp_path / "new", **inputs | change)
    with pytest.raises(GuardrailError, match="has a head already"):
        r.derive_package(built / source.name, tmp_path / "new", **inputs)


def test_a_router_runs_its_top_two_mixes_them_and_counts_only_once_installed(
    fitted, built, run, make_guard, tmp_path, anchor
):
    files, guard = [built / "plain" / f"{name}.safetensors" for name in NAMES], make_guard(model=anchor)
    run("experts", "install", *files, "--model", anchor)
    heads = replace(fitted[1]["heads"], weights=np.zeros((3, 32)), intercepts=[-1.0, 1, 2], thresholds=np.zeros(3))

    def under(name, **parts):
        before = guard.check("bash", DOUBTED).assessment
        r.write_router(tmp_path / name, files, **parts)
        assert guard.check("bash", DOUBTED).assessment == before
        run("experts", "install", tmp_path / name, "--model", anchor)
        return guard.check("bash", DOUBTED).assessment

    assert len(under("plain", entropy=0).experts) == 3
    added = under("heads", entropy=0, heads=heads)
    mixture = r.MixtureHead(
        pairs=(("domain:storage", "domain:system"),), weights=np.zeros((1, 32)), intercepts=np.array([0.3])
    )
    mixed = under("mixed", entropy=0, heads=heads, mixture=mixture)
    assert sorted(added.experts) == sorted(mixed.experts) == ["domain:storage@1", "domain:system@1"]
    assert added.dangerous != mixed.dangerous
    assert under("calm", entropy=2, heads=heads).experts == ()
