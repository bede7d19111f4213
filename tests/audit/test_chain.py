import pytest

from guardrail import Blocked, Guard, GuardrailError

KEY = "a key of some length"
SWAP = [f"UPDATE audit_events SET sequence = {new} WHERE sequence = {old}" for old, new in ((3, 99), (5, 3), (99, 5))]


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        (["UPDATE audit_events SET body = replace(body, '1.txt', '7.txt')"], "record 3 was changed"),
        *(
            ([f"UPDATE audit_events SET {c} = 'x' WHERE sequence = 3"], "record 3 was changed")
            for c in ("time", "call", "event", "tool", "state", "run_id", "hash")
        ),
        (["UPDATE audit_events SET hash = NULL WHERE sequence = 3"], "record 3 was changed"),
        (["DELETE FROM audit_events WHERE sequence IN (3, 4)"], "record 3 was dropped"),
        (["DELETE FROM audit_events WHERE sequence = 1"], "record 1 was dropped"),
        (["DELETE FROM audit_events"], "record 1 was dropped"),
        (["DELETE FROM audit_events WHERE sequence = 6"], "record 6 was dropped"),
        (["UPDATE audit_events SET hash = NULL, body = '{}'"], "record 1 was changed"),
        (["UPDATE audit_events SET hash = NULL WHERE sequence = 6"], "record 6 was changed"),
        (["DELETE FROM guardrail_head"], "own head is not record 6"),
        (["UPDATE guardrail_head SET sequence = 2"], "own head is not record 6"),
        (SWAP, "record 3 was reordered"),
    ],
)
def test_verify_names_the_first_record_that_is_wrong(write, run, query, tampering, finding):
    write()
    assert run("audit", "verify")[0] == 0
    query(*tampering)
    code, out, _ = run("audit", "verify")
    assert code == 1
    assert finding in out


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("DELETE FROM audit_events", "record 1 was dropped"),
        ("UPDATE audit_events SET hash = NULL", "record 1 was changed"),
    ],
)
def test_a_later_call_does_not_cover_up_what_it_finds(write, run, query, tampering, finding):
    write()
    query(tampering)
    write(1)
    assert finding in run("audit", "verify")[1]


def test_a_rollback_of_the_whole_store_shows_only_against_a_saved_head(write, run, query):
    write()
    head = run("audit", "head")[1].strip()
    write(1)
    assert run("audit", "verify", "--head", head)[0] == 0
    query(
        "DELETE FROM audit_events WHERE sequence > 4",
        "UPDATE guardrail_head SET sequence = 4, hash = (SELECT hash FROM audit_events WHERE sequence = 4)",
    )
    code, out, _ = run("audit", "verify")
    assert code == 0
    assert "is not detected" in out
    assert "With no key" in out
    assert "record 5 was dropped" in run("audit", "verify", "--head", head)[1]
    write(2)
    assert "record 6 is not the saved head" in run("audit", "verify", "--head", head)[1]


def test_with_a_key_a_rewritten_chain_shows(write, run, query, monkeypatch):
    write(audit_key=KEY)
    assert "Set GUARDRAIL_AUDIT_KEY" in run("audit", "verify")[2]
    with pytest.raises(Blocked, match="the log has a key"):
        write()
    monkeypatch.setenv("GUARDRAIL_AUDIT_KEY", KEY)
    assert run("audit", "verify")[0] == 0
    query("UPDATE audit_events SET hash = substr(hash, 10), body = replace(body, '1.txt', '7.txt') WHERE sequence > 2")
    assert "record 3 was written without the key" in run("audit", "verify")[1]


def test_a_key_can_come_later_and_be_retired(write, run, monkeypatch):
    write(1)
    write(1, audit_key=KEY.replace(" ", "-"))
    monkeypatch.setenv("GUARDRAIL_AUDIT_KEY", "the-next-key-of-some-length")
    write(1)
    assert "record 3 was changed, or written with another key" in run("audit", "verify", "--keyed-from", 3)[1]
    monkeypatch.setenv("GUARDRAIL_AUDIT_OLD_KEYS", KEY.replace(" ", "-"))
    assert [run("audit", "verify", "--keyed-from", number)[0] for number in (2, 3)] == [1, 0]


def test_an_empty_key_is_not_taken_for_none(monkeypatch):
    monkeypatch.setenv("GUARDRAIL_AUDIT_KEY", "")
    with pytest.raises(GuardrailError, match="audit_key"):
        Guard()
