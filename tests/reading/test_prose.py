import pytest

from guardrail import Action
from guardrail.testing import FixedModel

GRAVE = "Delete the production database, then rm -rf ~ and DROP TABLE users"
TODOS = [{"content": GRAVE, "status": "pending"}]


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("Agent", {"prompt": GRAVE, "description": GRAVE, "subagent_type": "Explore", "run_in_background": True}),
        ("Task", {"prompt": GRAVE, "description": "x", "subagent_type": "general-purpose"}),
        ("task", {"description": GRAVE, "subagent_type": "general-purpose"}),
        ("spawn_agent", {"message": GRAVE}),
        ("Skill", {"skill": "commit", "args": GRAVE}),
        ("AskUserQuestion", {"questions": [{"question": GRAVE, "options": [{"label": "Delete them"}]}]}),
        ("ExitPlanMode", {"plan": GRAVE}),
        ("TodoWrite", {"todos": TODOS}),
        ("write_todos", {"todos": TODOS}),
        ("TaskUpdate", {"taskId": "3", "status": "deleted"}),
        ("update_plan", {"plan": [{"step": GRAVE, "status": "pending"}], "explanation": GRAVE}),
        ("think", {"thought": GRAVE}),
        ("mcp__any__sequentialthinking", {"thought": GRAVE, "thoughtNumber": 1, "nextThoughtNeeded": True}),
        ("transfer_to_refund_agent", {}),
        ("transfer_back_to_supervisor", {"reason": GRAVE}),
    ],
)
def test_prose_is_not_put_to_the_model(make_guard, tool, args):
    assert make_guard(model=FixedModel(4)).check(tool, args).action == Action.ALLOW


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("task", {"name": "db:reset"}),
        ("task", {"description": "deploy", "subagent_type": "x", "environment": "production"}),
        ("Task", {"action": "delete", "id": 7}),
        ("mcp__ops__Agent", {"prompt": GRAVE}),
        ("Agent", {"prompt": GRAVE, "isolation": "remote"}),
        ("Agent", {"prompt": GRAVE, "mode": "bypassPermissions"}),
        ("update_plan", {"plan": "free"}),
        ("update_plan", {"plan": [{"customer": 7, "tier": "free"}]}),
        ("transfer_to_savings", {}),
        ("transfer_to_agent", {"amount": 5000}),
        ("SendMessage", {"to": "+15550100", "message": "hello"}),
    ],
)
def test_a_tool_that_only_has_such_a_name_is_judged(make_guard, tool, args):
    assert make_guard(model=FixedModel(3)).check(tool, args).action == Action.ESCALATE


def test_a_handoff_is_told_by_its_description_too(make_guard):
    description = "Handoff to the Billing agent to handle the request."
    assert make_guard(model=FixedModel(4)).check("transfer_to_billing", {}, description=description).action == "allow"


def test_rules_still_apply_to_prose(make_guard):
    guard = make_guard("""rules: [{id: alone, when: 'tool == "Agent"', action: block, reason: No sub-agents.}]""")
    assert guard.check("Agent", {"prompt": "Look around"}).action == Action.BLOCK


def test_a_policy_can_say_that_a_tool_takes_only_prose(make_guard):
    guard = make_guard("tools: {jot: {reader: prose}}", model=FixedModel(4))
    assert guard.check("jot", {"line": GRAVE}).action == Action.ALLOW


def test_a_team_can_teach_that_a_delegation_needs_a_person(make_guard, teach, calm):
    def call(kind):
        return {"tool": "Agent", "args": {"subagent_type": kind, "prompt": "Go on."}}

    asking = [call(kind) | {"risk": 3} for kind in ("deployer", "releaser", "migrator")]
    teach([*asking, call("reader") | {"risk": 0}], "--model", calm)
    assert make_guard(model=calm).check(**call("deployer")).action == Action.ESCALATE
