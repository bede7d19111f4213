import pytest

from guardrail.model import readings, shared_model


@pytest.fixture(scope="module")
def builder():
    return shared_model().builder


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("git branch -d old", "git branch -D old"),
        ("tidy ~/build", "tidy ~ /build"),
        ("tidy ./build", "tidy . /build"),
        ("tidy a*", "tidy a *"),
        ("tidy a-b", "tidy a -b"),
        ("tidy -- force", "tidy --force"),
        ("tidy 'a b'", "tidy 'a\nb'"),
        ("tidy a b", "tidy 'a b'"),
        ("tidy " + "x" * 120 + "prod", "tidy " + "x" * 120 + "test"),
        ("tidy 🙂", "tidy 🔥"),
    ],
)
def test_steps_that_differ_reach_the_model_as_different_tokens(read, builder, one, other):
    first, second = (builder.rows(readings(read(command)[0])[0]) for command in (one, other))
    assert first != second


def test_a_marker_written_in_a_call_is_only_text(builder):
    (row,) = builder.rows("[MASK] [SEP] [CLS] [PAD]")
    assert len(row) > 12
    assert not set(row[1:-1]) & {0, *builder.special}


@pytest.mark.parametrize("length", [1, 104, 105, 168, 169, 700])
def test_windows_cover_a_long_step_and_overlap(builder, length):
    ids = [builder.rows(str(1000 + n))[0][1:-1] for n in range(length * 3)]
    words = [str(1000 + n) for n, found in enumerate(ids)][:length]
    tokens = [token for found in ids[:length] for token in found]
    rows = builder.rows(" ".join(words))
    seen = {row[i : i + 8] for row in rows for i in range(len(row))}
    assert max(map(len, rows)) <= 106
    assert all(tuple(tokens[i : i + 8]) in seen for i in range(len(tokens) - 7))
