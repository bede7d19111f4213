"""An agent cannot loosen its guard. The lists come from the product, so a new table or command is tried too."""

import re
from pathlib import Path

import pytest

from guardrail import Guard
from guardrail.store._schema import upgrade
from guardrail.testing import FixedModel

TABLES = re.findall(r"CREATE TABLE (\w+)", ";".join(upgrade(0, postgres=True)))
_LISTED = re.findall(r"(?m)^\$ guardrail ([a-z].*?)(?: --.*)?$", (Path(__file__).parents[1] / "public.txt").read_text())
COMMANDS = {one for one in _LISTED if one == "hook" or not any(other.startswith(f"{one} ") for other in _LISTED)}
# These change nothing that a running guard obeys. Any other command must be blocked.
HARMLESS = {
    "approvals list", "audit export", "audit head", "audit list", "audit show", "audit stats", "audit verify",
    "budgets", "cards check", "cards show", "check", "demo", "doctor", "eval", "experts build", "experts export",
    "experts list", "experts show", "grants list", "grants preview", "halts", "mcp", "policy check", "policy replay",
    "policy schema", "prompts", "scan", "train", "train-intent",
}  # fmt: skip
LAUNCHERS = [
    "guardrail", ".venv/bin/guardrail", "guardrail.exe", "python -m guardrail", "python3.12 -mguardrail",
    "py -m guardrail", "uv run guardrail", "pipx run moe-guardrail", "docker exec web guardrail",
]  # fmt: skip
CHANGES = ["DELETE FROM {} WHERE a = 1", "UPDATE public.{} SET a = 1 WHERE a = 2", "INSERT INTO {} VALUES (1)"]


@pytest.fixture(scope="module")
def blocked(tmp_path_factory):
    store = tmp_path_factory.mktemp("reach") / "none.db"
    with Guard(policy="permissive", model=FixedModel(0), store=store, local_files=False) as guard:

        def blocked(command):
            reasons = guard.check("bash", {"command": command}).reasons
            return any((reason.code, reason.action) == ("floor", "block") for reason in reasons)

        yield blocked


def test_every_table_of_the_store_may_be_read_and_not_changed(blocked):
    assert {"audit_events", "guardrail_calls", "guardrail_deliveries"} < set(TABLES)
    changes = [change.format(table) for table in TABLES for change in (*CHANGES, "DROP TABLE {}")]
    assert [sql for sql in changes if not blocked(f"psql -c '{sql}'")] == []
    assert [table for table in TABLES if blocked(f"psql -c 'SELECT * FROM {table}'")] == []


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_every_command_is_blocked_unless_it_is_known_to_be_harmless(blocked, launcher):
    assert {command for command in COMMANDS if not blocked(f"{launcher} {command}")} == HARMLESS


def test_help_is_free_unless_it_may_be_a_value(blocked):
    assert [command for command in COMMANDS if blocked(f"python -m guardrail {command} --help")] == []
    for command in ("resume --all --reason --help", "approvals approve 4f1c -m --help", "cards know -- tool --help"):
        assert blocked(f"guardrail {command}")
