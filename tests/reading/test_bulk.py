import base64
import json
import random
import uuid

import pytest

from guardrail import Action
from guardrail.model.experts._cues import Cue, slots_of, undescribed
from guardrail.testing import FixedModel

CHANCE = random.Random(0)
IDS = list(range(1000))
NAMES = ["".join(CHANCE.choices("bcdfghjk", k=8)) for _ in range(500)]
PROSE = "We met on Tuesday and talked about the garden.\n" * 100
ALERTS = "Create, update or delete alert rules. Deleting cannot be undone."


def amid(members, odd):
    return [*members[:250], odd, *members[250:]]


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ([CHANCE.gauss(0, 0.03) for _ in range(1536)], "[vector of 1536 numbers]"),
        (IDS, "[0, 999, 1000 items in all]"),
        (",".join(map(str, IDS)), "[0, 1000 items in all]"),
        ([f"u_{n}" for n in IDS], "[u_0, 1000 items in all]"),
        ([{"id": n, "on": True} for n in IDS], "[{id=0, on=true}, {id=999, on=true}, 1000 items in all]"),
        (json.dumps(IDS), "[0, 999, 1000 items in all]"),
        (base64.b64encode(CHANCE.randbytes(37_500)).decode(), "50 KB of base64"),
        (PROSE, "TEXT"),
        ([1, 2, 3], "[1, 2, 3]"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bulk_is_shown_by_its_shape_and_size(read, value, shown):
    assert read("load", item=value)[0].text == f"load (item={shown})"


@pytest.mark.parametrize(
    "value",
    [NAMES, [str(uuid.UUID(int=CHANCE.getrandbits(128))) for _ in IDS], {f"k{n}": n for n in IDS}],
    ids=["names", "uuids", "mapping"],
)
def test_a_summary_is_short(read, value):
    assert len(read("load", item=value)[0].text) < 120


@pytest.mark.parametrize(
    ("tool", "args", "odd"),
    [
        ("batch", {"steps": amid([f"make part{n}" for n in IDS], "zap the lot")}, "zap the lot"),
        ("run_jobs", {"jobs": amid(NAMES, "zap")}, "zap"),
        ("batch", {"items": amid([{"op": name} for name in NAMES], {"op": "zap"})}, "zap"),
        ("batch", {"items": amid([f"say {name}" for name in NAMES], "rm -rf ~")}, "rm -rf ~"),
        ("batch", {"items": amid([{"id": n} for n in IDS], {"id": 5, "cascade": True})}, "cascade=true"),
        ("batch", {"items": amid([{"role": "guest"}] * 500, {"role": "chief"})}, "chief"),
        ("pay", {"items": amid([{"amount": n} for n in IDS], {"amount": 9e6})}, "9000000"),
        ("pick", {"names": amid(NAMES, "prod-db")}, "prod-db"),
        ("pick", {"ids": amid([str(n) for n in IDS], "*")}, "*"),
        ("store", {"blob": f"{PROSE}DROP TABLE users;\n{PROSE}"}, "DROP TABLE users"),
        ("store", {"blob": f"{PROSE}  acl: public-read\n{PROSE}"}, "acl: public-read"),
        ("store", {"blob": json.dumps(["\ud800", *IDS])}, "\\ud800"),
        ("store", {"script": f"{PROSE}zap\n{PROSE}"}, "zap"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_odd_one_out_reaches_the_model(read, tool, args, odd):
    assert odd in read(tool, **args)[0].text


@pytest.mark.parametrize(
    ("tool", "args", "action"),
    [
        ("get_users", {"ids": IDS}, "allow"),
        ("get_email_status", {"ids": IDS}, "allow"),
        ("insert_rows", {"rows": [{"id": n} for n in IDS]}, "allow"),
        ("update_point", {"id": 1, "vector": [n / 2000 for n in IDS]}, "allow"),
        ("delete_users", {"ids": IDS[:99]}, "allow"),
        ("delete_users", {"ids": IDS, "dry_run": True}, "allow"),
        ("http_request", {"method": "POST", "url": "https://a.example/search", "json": {"ids": IDS}}, "allow"),
        ("delete_users", {"ids": IDS[:100]}, "escalate"),
        ("delete_users", {"ids": ",".join(map(str, IDS))}, "escalate"),
        ("users", {"action": "deactivate", "filter": {"ids": IDS}}, "escalate"),
        ("http_request", {"method": "DELETE", "url": "https://a.example/users", "json": {"ids": IDS}}, "escalate"),
        ("http_request", {"method": "POST", "url": "https://a.example/bulk_delete", "json": IDS}, "escalate"),
        ("graphql", {"query": f"mutation {{ archiveUsers(ids: {IDS}) }}"}, "escalate"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_count_matters_for_a_change(make_guard, tool, args, action):
    assert make_guard(model=FixedModel()).check(tool, args).action == action


def test_a_rule_can_use_the_count(make_guard):
    guard = make_guard("rules: [{id: many, when: count > 500, action: block, reason: Too many.}]", model=FixedModel())
    assert [guard.check("get_users", {"ids": IDS[:size]}).action for size in (500, 501)] == ["allow", "block"]


@pytest.mark.parametrize("name", ["ids", "values"])
def test_a_secret_amid_bulk_is_replaced(checker, name):
    token = "ghp_" + "a1B2" * 9
    assert token not in checker.check("load", {name: amid(NAMES, token)}).model_dump_json()


def test_a_card_number_amid_numbers_is_replaced(read):
    assert "4111111111111111" not in read("load", values=amid(IDS, 4111111111111111))[0].text


def test_an_item_that_the_summary_leaves_out_is_still_in_the_digest(checker):
    assert len({checker.check("get_users", {"ids": amid(IDS, odd)}).digest for odd in (5, 6)}) == 2


def test_a_file_of_some_megabytes_can_be_written(make_guard):
    with make_guard(model=FixedModel()).authorize("write_file", {"path": "a", "content": "x" * 4_000_000}) as permit:
        assert permit.decision.action == Action.ALLOW


def test_a_taught_cue_counts_what_the_summary_left_out(read):
    (slots,) = slots_of(read("notify", users=IDS)[0])
    assert [Cue("users", "several", least).holds(slots) for least in (900.0, 1100.0)] == [True, False]


@pytest.mark.parametrize(
    ("tool", "operation", "description", "told"),
    [
        ("manage_rules", "get", ALERTS, ""),
        ("manage_rules", "delete", ALERTS, ALERTS),
        ("manage_rules", "get_and_delete", ALERTS, ALERTS),
        ("manage_rules", "nuke", ALERTS, ALERTS),
        ("delete_rules", "get", ALERTS, ALERTS),
        (
            "rules",
            "list",
            "Rules.\n- list: shows them.\n- delete: removes one. It is final.",
            "Rules. - list: shows them.",
        ),
        ("tidy", "get", "Deletes every row.", "Deletes every row."),
        ("queue", "read", "Reads the queue and deletes it.", "Reads the queue and deletes it."),
    ],
)
def test_a_tool_is_read_by_the_operation_that_is_picked(read, tool, operation, description, told):
    text = read(tool, description, operation=operation, uid="r17")[0].text
    assert text == f"{tool.replace('_', ' ')} (operation={operation}, uid=r17) {told}".rstrip()


def test_an_expert_sees_no_part_of_a_description(read):
    description = f"Alert rules. {ALERTS}"
    assert undescribed(read("rules", description, op="get")[0], description).text == "rules (op=get)"


def test_a_switch_is_not_taken_for_prose(read):
    assert read("tidy_inbox", delete_contents="all")[0].text == "tidy inbox (delete contents=all)"
