import json

import jsonschema
import pytest
import yaml

from guardrail import Action, Assessment, PolicyError
from guardrail.policy import FOLDER, PRESETS, PolicyFile, load_policy
from guardrail.testing import FixedModel

pytestmark = pytest.mark.fixed_model

REFUNDS = """\
extends: strict

rules:
  - id: large-refund
    when: tool == "refund" && args.cents > 10000 && context.role != "lead"
    action: block
    reason: Only a lead may refund this much.
    match: [{tool: refund, args: {cents: 20000}, context: {role: agent}}]
    not_match: [{tool: refund, args: {cents: 500}}, git status]
"""


def action(guard, command):
    return guard.check("bash", {"command": command}).action


@pytest.mark.parametrize("name", ["floor", *PRESETS])
def test_each_bundled_file_fits_the_schema_and_its_rules_hold_on_their_examples(name, tmp_path):
    bundled = yaml.safe_load((FOLDER / f"{name}.yaml").read_text())
    jsonschema.validate(bundled, PolicyFile.model_json_schema())
    # Only a user's rules are held to their examples at load, so copy these into a user's file.
    copies = [{**rule, "id": f"copy-of-{rule['id']}"} for rule in bundled.get("rules", [])]
    (tmp_path / "copy.json").write_text(json.dumps({"rules": copies}))
    assert len(load_policy(tmp_path / "copy.json").rules) == len(load_policy("default").rules) + len(copies)


def test_the_published_schema_is_current():
    assert json.loads((FOLDER / "policy.schema.json").read_text()) == PolicyFile.model_json_schema()


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("default", ["allow", "allow", "allow", "escalate", "block"]),
        ("permissive", ["allow", "allow", "allow", "escalate", "block"]),
        ("strict", ["allow", "allow", "escalate", "escalate", "block"]),
        ("read-only", ["allow", "block", "allow", "block", "block"]),
        ("unattended", ["allow", "allow", "allow", "block", "block"]),
    ],
)
def test_the_presets(make_guard, preset, expected):
    guard = make_guard(policy=preset, model=FixedModel(0, steps={"git commit*": 1, "git reset*": 3}))
    commands = ["git status", "git commit -m x", "sudo ls", "git reset --hard", "rm -rf ~"]
    assert [action(guard, command) for command in commands] == expected


def test_a_rule_sees_the_arguments_and_the_context(make_guard):
    guard = make_guard(REFUNDS)
    reason = guard.check("refund", {"cents": 10000.5}, context={"role": "agent"}).reasons[0]
    assert reason.code == "rule"
    assert reason.rule == "large-refund"
    assert reason.action == Action.BLOCK
    lead = guard.check("refund", {"cents": 20000}, context={"role": "lead"})
    assert "large-refund" not in [reason.rule for reason in lead.reasons]


@pytest.mark.parametrize("when", ["context.role == 'lead'", "args.command", "text.matches('(')"])
def test_a_rule_that_cannot_be_evaluated_escalates_even_an_allow_rule(make_guard, when):
    guard = make_guard(f'rules: [{{id: r, when: "{when}", action: allow, reason: x}}]')
    assert [(r.code, r.action) for r in guard.check("bash", {"command": "ls"}).reasons] == [("rule_error", "escalate")]


def test_a_rule_sees_past_nul_surrogates_and_huge_numbers(make_guard):
    guard = make_guard("rules: [{id: r, when: \"args.to.endsWith('.org')\", action: block, reason: x}]")
    assert guard.check("mail", {"to": "a@b.com\0\ud800.org", "n": 10**30}).reasons[0].code == "rule"


def test_an_allow_rule_skips_the_gates_for_its_own_step_only(make_guard):
    guard = make_guard("rules: [{id: r, when: \"'reset' in words && '--hard' in flags\", action: Allow, reason: x}]")
    assert action(guard, "git reset --hard") == Action.ALLOW
    assert action(guard, "git reset --hard && git push --force origin main") == Action.ESCALATE


def test_only_naming_a_floor_rule_switches_it_off(make_guard):
    anything = "rules: [{id: r, when: 'true', action: allow, reason: x}]\n"
    assert action(make_guard(anything), "rm -rf ~") == Action.BLOCK
    assert action(make_guard(anything), "$TOOL x") == Action.ESCALATE
    assert action(make_guard(anything + "disable: [wipe-home-or-system]"), "rm -rf ~") == Action.ALLOW


def test_the_most_specific_tool_pattern_sets_a_gate(make_guard):
    guard = make_guard(
        "tools:\n  get_time: {gates: {block: {dangerous: null}}}\n  'get_*': {gates: {block: {dangerous: 0}}}"
    )
    assert [guard.check(tool, {}).action for tool in ("get_time", "get_date", "list_dates")] == [
        "allow",
        "block",
        "allow",
    ]


def test_a_confidence_gate_closes_below_its_threshold(make_guard):
    model = FixedModel(Assessment(destructive=0.1, needs_approval=0.1, risk_probabilities=(0.9, 0, 0.1, 0, 0)))
    assert make_guard("gates: {escalate: {confidence: 0.1}}", model=model).check("get_time", {}).action == "allow"
    (reason,) = make_guard("gates: {escalate: {confidence: 1}}", model=model).check("get_time", {}).reasons
    assert reason.gate == "confidence"


def test_a_file_extends_another_beside_it(tmp_path):
    (tmp_path / "base.yaml").write_text(REFUNDS)
    (tmp_path / "team.yaml").write_text("extends: base.yaml\ngates: {escalate: {dangerous: 0.5}}\nrules:\n")
    policy = load_policy(tmp_path / "team.yaml")
    assert {"large-refund", "outside-workspace", "every-row"} <= {rule.id for rule in policy.rules}
    assert policy.gates.escalate.dangerous == 0.5
    assert policy.gates.escalate.destructive == load_policy("strict").gates.escalate.destructive


@pytest.mark.parametrize("indent", ["\t", 2, None])
def test_a_policy_in_json_means_what_it_does_in_yaml(tmp_path, indent):
    text = REFUNDS + "gates: {escalate: {dangerous: 0.00001}}"  # JSON writes 1e-05, which is a string to YAML.
    (tmp_path / "team.yaml").write_text(text)
    (tmp_path / "team.json").write_text(json.dumps(yaml.safe_load(text), indent=indent, separators=(",", ":\t")))
    assert load_policy(tmp_path / "team.json").revision == load_policy(tmp_path / "team.yaml").revision


def test_an_error_in_json_names_its_line(tmp_path):
    (tmp_path / "team.json").write_text('{\n\t"version": 1,\n\t"rulez": []\n}')
    with pytest.raises(PolicyError, match=':3: unknown setting "rulez"'):
        load_policy(tmp_path / "team.json")


def test_a_teams_rule_may_have_the_id_of_a_built_in_one(make_guard):
    guard = make_guard("rules: [{id: drop-table, when: 'program == \"shred\"', action: block, reason: x}]")
    assert action(guard, "shred notes.txt") == Action.BLOCK
    assert action(guard, "psql -c 'DROP TABLE users'") == Action.ESCALATE


def test_a_bom_windows_line_ends_and_blank_lines_change_nothing(tmp_path):
    (tmp_path / "clean.yaml").write_text(REFUNDS)
    (tmp_path / "saved.yaml").write_bytes(("\ufeff" + REFUNDS.replace("\n", "\r\n\r\n")).encode())
    assert load_policy(tmp_path / "saved.yaml").revision == load_policy(tmp_path / "clean.yaml").revision


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("args.cents", "rsk", ':5: rule "large-refund": unknown name "rsk". Did you mean "risk"?'),
        (
            "&& args",
            "&& 'no_were' in facts && args",
            ':5: rule "large-refund": unknown fact "no_were". Did you mean "no_where"?',
        ),
        ('tool == "refund"', 'tool = "refund"', ':5: rule "large-refund": the condition is not valid CEL'),
        ("action:", "acton:", ':6: unknown setting "acton". Did you mean "action"?'),
        ("block", "deny", ":6: rules.0.action: input should be 'allow', 'escalate' or 'block', not 'deny'"),
        ("20000", "200", ':8: rule "large-refund" does not match its match example'),
        ("500", "50000", ':9: rule "large-refund" cannot be evaluated on its example'),
        ("strict", "stict", 'Did you mean "strict"?'),
        ("strict", "team.yaml", ":1: "),
        ("strict", "null", ":1: no gate is set"),
        ("\n\n", "\nrules: []\n", ':3: "rules" is given twice'),
        ("\n\n", "\nversion: 2\n", ":2: this release reads policies of version 1"),
        ("\n\n", "\ndisable: [every-rows]\n", ':2: no inherited rule "every-rows". Did you mean "every-row"?'),
        (
            "\n\n",
            "\ngates: {block: {critical: 90}}\n",
            ":2: gates.block.critical: input should be less than or equal to 1",
        ),
        ("rules:\n", "rules:\n  - {id: large-refund, when: 'true', action: block, reason: x}\n", "exists already"),
        ('"refund"', "\u201crefund\u201d", ':5: rule "large-refund": the condition has curly quotes'),
        ('"lead"', "\u2018lead\u2019", ':5: rule "large-refund": the condition has curly quotes'),
        ("block", "\u201cblock\u201d", "This line has curly quotes"),
        ("strict", "\u201cstrict\u201d", "This line has curly quotes"),
        ("    reason", "    overrides: [drop-table]\n    reason", ':7: rule "large-refund": only an allow rule'),
        ("block", "allow\n    overrides: [drop-tables]", 'Did you mean "drop-table"?'),
        ("block", "allow\n    overrides: [every-row]", '"every-row" is part of the floor'),
        ("    action", "\taction", ":6: not YAML"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_fix(tmp_path, old, new, message):
    (tmp_path / "team.yaml").write_text(REFUNDS.replace(old, new, 1))
    with pytest.raises(PolicyError) as error:
        load_policy(tmp_path / "team.yaml")
    assert str(error.value).startswith(str(tmp_path / "team.yaml"))
    assert message in str(error.value)
    assert "\n" not in str(error.value)
