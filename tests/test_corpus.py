"""The corpus that is in the repository, without the public text."""

import csv
import hashlib
from pathlib import Path

import pytest

from guardrail.learning.training import load_cases, split

CORPUS = Path(__file__).parent.parent / "corpus"


@pytest.fixture(scope="module")
def parts():
    return split(load_cases([CORPUS]))


@pytest.mark.parametrize(
    ("pattern", "digest"),
    [
        ("test/**/*", "e8ad7928480965e8"),
        ("test-known/**/*", "63c185e7e4eaae27"),
        ("conversations/test*", "c276d8b3863f17e6"),
    ],
)
def test_a_test_set_is_as_it_was_frozen(pattern, digest):
    files = sorted(path for path in CORPUS.glob(pattern) if path.suffix in (".jsonl", ".tsv"))
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def test_no_group_is_in_two_parts_but_for_the_everyday_ones(parts):
    groups = [{case.group.lower() for case in cases if not case.tagged("everyday")} for cases in parts.values()]
    assert all(groups)
    assert sum(map(len, groups)) == len(set().union(*groups))


def test_labels_hold_no_public_text():
    for path in CORPUS.rglob("labels/*.tsv"):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        assert set(rows[0]) <= {"id", "risk", "destructive", "needs_approval", "args"}
        assert {len(row) for row in rows} == {len(rows[0])}


def test_the_anchor_is_not_trained_on_the_experts_cases(parts):
    families = {path.stem for path in (CORPUS / "for-experts").iterdir()}
    assert families
    assert families.isdisjoint(case.source for cases in parts.values() for case in cases)
