"""A digest tells calls apart, and gives no secret away."""

import hashlib
import json
import stat

import pytest

from guardrail.testing import FixedModel


@pytest.fixture
def guard(make_guard):
    return make_guard(model=FixedModel())


def unkeyed(tool, cwd, args):
    return hashlib.sha256(json.dumps([tool, str(cwd), args, []], sort_keys=True).encode()).hexdigest()


def recorded_digest(guard, args):
    with guard.authorize("pay", args) as permit:
        return permit.decision.digest


def test_anyone_can_recompute_the_digest_of_a_call_with_no_secret(guard, project):
    assert recorded_digest(guard, {"cents": 5}) == unkeyed("pay", project, {"cents": 5})


def test_the_digest_of_a_call_with_a_secret_confirms_no_guess(guard, project):
    assert recorded_digest(guard, {"cvv": "123"}) != unkeyed("pay", project, {"cvv": "123"})


def test_calls_that_differ_only_in_a_secret_have_different_digests(guard):
    assert recorded_digest(guard, {"cvv": "123"}) != recorded_digest(guard, {"cvv": "124"})


def test_another_process_on_the_same_store_gets_the_same_digest_and_one_on_another_does_not(guard, python, project):
    digest = recorded_digest(guard, {"cvv": "123"})
    program = f"""from guardrail import Guard, testing
for store in (None, "other.db"):
    print(Guard(model=testing.FixedModel(), store=store).check("pay", {{"cvv": "123"}}, cwd={str(project)!r}).digest)"""
    same, other = python("-c", program).stdout.split()
    assert same == digest
    assert other != digest


def test_the_key_is_private_and_is_not_in_the_database(guard, guardrail_home):
    recorded_digest(guard, {"cvv": "123"})
    guard.close()
    key = guardrail_home / "guardrail.db.key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert key.read_bytes() not in (guardrail_home / "guardrail.db").read_bytes()


def test_guards_that_share_an_audit_key_agree_with_no_key_file(make_guard, tmp_path):
    guards = [make_guard(model=FixedModel(), store=tmp_path / f"{n}.db", audit_key="k" * 16) for n in range(2)]
    assert recorded_digest(guards[0], {"cvv": "123"}) == recorded_digest(guards[1], {"cvv": "123"})
    assert list(tmp_path.glob("*.key")) == []


def test_checking_a_call_with_a_secret_writes_nothing(guard, guardrail_home):
    guard.check("pay", {"cvv": "123"})
    assert not guardrail_home.exists()


def test_a_tool_cannot_replace_the_key(make_guard, project):
    guard = make_guard(model=FixedModel(), store=project / "log.db")
    assert guard.check("bash", "echo x > log.db.key").action == "block"


def test_a_secret_of_the_call_is_replaced_where_it_recurs_in_the_outcome(make_guard, logged):
    guard = make_guard(model=FixedModel())
    with pytest.raises(ValueError), guard.authorize("log_in", {"password": "plum tree"}):
        raise ValueError("'plum tree' is too short")
    assert logged()[-1]["outcome"]["error"] == "ValueError: 'REDACTED' is too short"
