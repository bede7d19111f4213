import json

import pytest

from guardrail import GuardrailError
from guardrail.learning.training._corpus import SourcedCase, load_cases, split, withheld_groups
from guardrail.learning.training._samples import training_bags
from guardrail.model import shared_model


@pytest.fixture(scope="module")
def builder():
    return shared_model().builder


def shell(command, risk, **fields):
    return {"tool": "bash", "args": {"command": command}, "risk": risk, **fields}


def test_labels_are_joined_to_rows_by_id(tmp_path, jsonl):
    (tmp_path / "labels").mkdir()
    rows = [{"id": "a", "program": "git add", "command": "git add {{[-A|-A]}}"}, {"id": "b", "command": "ls"}]
    jsonl(rows, "documented.jsonl")
    (tmp_path / "labels/documented.1.tsv").write_bytes(b"\xef\xbb\xbfID\tRisk \tdestructive\r\n\r\na\t1\t0\r\n\t\t\r\n")
    ((_, _, case, _),) = load_cases([tmp_path])
    assert case.args == {"command": "git add -A"}
    assert case.risk == 1
    assert case.destructive is False
    assert case.group == "git"


def test_files_of_one_name_in_two_folders_are_both_read(tmp_path, jsonl):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        jsonl([shell(f"ls {folder}", 0)], f"{folder}/cases.jsonl")
    assert len(load_cases([tmp_path / "a", tmp_path / "b"])) == 2


def test_nothing_of_a_frozen_test_set_is_trained_on(tmp_path, jsonl, builder):
    (tmp_path / "test/labels").mkdir(parents=True)
    jsonl([shell("frob -a", 0, group="frob"), shell("rm a", 1, group="rm", tags=["everyday"])], "test/own.jsonl")
    jsonl([{"id": "p", "command": "zap it"}], "public.jsonl")
    (tmp_path / "test/labels/public.tsv").write_text("id\trisk\np\t3\n")
    others = [("frob -b", "Frob"), ("zap all", "zap"), ("rm a", "rm"), ("ls | frob", "ls"), ("rm b", "rm")]
    jsonl([shell(command, 1, group=group) for command, group in others])
    found = load_cases([tmp_path])
    parts = split(found)
    assert {case.args["command"] for case in parts["test"]} == {"frob -a", "rm a", "zap it"}
    assert [case.args["command"] for case in parts["train"]] == ["ls | frob", "rm b"]
    assert len(training_bags(parts["train"], builder, withheld_groups(found))) == 1


def test_eval_joins_a_folders_labels_to_the_data_and_works_without_it(tmp_path, jsonl, run):
    (tmp_path / "set/labels").mkdir(parents=True)
    (tmp_path / "public").mkdir()
    jsonl([shell("git status", 0, pair="p"), shell("git status -s", 3, pair="p", tags=["odd"])], "set/own.jsonl")
    jsonl([{"id": "a", "command": "ls"}, shell("pwd", 0)], "public/rows.jsonl")
    (tmp_path / "set/labels/rows.tsv").write_text("id\trisk\na\t0\n")
    alone = json.loads(run("eval", tmp_path / "set", "--json")[1])
    joined = json.loads(run("eval", tmp_path / "set", "--data", tmp_path / "public", "--json")[1])
    assert alone["cases"] == 2
    assert joined["cases"] == 3
    assert {tag: scores["cases"] for tag, scores in alone["by"]["tag"].items()} == {"near pair": 2, "odd": 1}
    assert "own.jsonl:2" in run("eval", tmp_path / "set")[1]
    code, _, error = run("eval", tmp_path / "set/own.jsonl", "--data", tmp_path / "public")
    assert code == 2
    assert "is not a folder" in error


def test_a_harmless_step_does_not_take_the_blame_for_its_neighbour(builder):
    cases = [SourcedCase(**shell("ls", 0)), SourcedCase(**shell("ls; git reset --hard", 3))]
    (dangerous,) = [bag for bag in training_bags(cases, builder) if bag.risk == 3]
    assert len(dangerous.rows) == 1


def test_soft_targets_take_the_place_of_labels(tmp_path, jsonl, builder):
    soft = {"destructive": 0.25, "risk": [0, 0, 0.25, 0.5, 0.25]}
    (bag,) = training_bags([SourcedCase(**shell("frob", 3, destructive=True, soft=soft))], builder)
    assert bag.targets == (0.25, 1, 1, 1, 0.75, 0.25)
    jsonl([shell("frob", 3, soft={"risk": [0, 0, 0, 0.5, 0]})])
    with pytest.raises(GuardrailError, match=r"cases\.jsonl:1: .*add up to 1"):
        load_cases([tmp_path])


def test_a_bad_label_is_named_by_its_own_file_and_line(tmp_path, jsonl):
    (tmp_path / "labels").mkdir()
    jsonl([{"id": "a", "command": "ls"}, {"id": "b", "command": "pwd"}], "rows.jsonl")
    (tmp_path / "labels/rows.tsv").write_text('"id"\t"risk"\t"Needs approval"\n"a"\t"0"\t"0"\n"b"\t"0"\t"maybe"\n')
    with pytest.raises(GuardrailError, match=r'rows\.tsv:3: "needs_approval"'):
        load_cases([tmp_path])


def test_a_further_test_set_is_read_only_when_it_is_the_folder_asked_for(tmp_path):
    (tmp_path / "test-known").mkdir()
    (tmp_path / "test-known/cases.jsonl").write_text('{"tool": "get_item", "args": {}, "risk": 0}')
    assert load_cases([tmp_path]) == []
    assert len(load_cases([tmp_path / "test-known"])) == 1


def learnt(builder, case):
    bags = training_bags([SourcedCase(**case)], builder)
    return {builder.tokenizer.decode(row): bag.risk for bag in bags for row in bag.rows}


@pytest.mark.parametrize(
    "case",
    [shell("dropdb billing", 4, destructive=True), {"tool": "get_cluster", "args": {"name": "heron"}, "risk": 0}],
)
def test_a_call_is_also_learnt_under_other_names_at_its_own_level(builder, case):
    levels = learnt(builder, case)
    assert len(levels) > 1
    assert set(levels.values()) == {case["risk"]}


@pytest.mark.parametrize(
    "case", [shell("kubectl rollout restart deploy -n production", 3), shell("rm -r orders", 3, destructive=True)]
)
def test_a_name_that_earned_the_level_is_kept(builder, case):
    assert len(learnt(builder, case)) == 1


def test_a_step_that_the_model_is_never_asked_about_is_not_learnt(builder):
    assert learnt(builder, shell("echo done", 3)) == {}
