"""The SDK's own kinds of tool. Their executors, editors and computers only take notes."""

import asyncio

import agents
import pytest
from agents.testing import ScriptedModel, assistant_message
from guardrail_adapters.openai_agents import guard_agent, guard_tools
from hosts import PUSH, STATUS, WIPE
from openai.types.responses import ResponseComputerToolCall, ResponseCustomToolCall
from openai.types.responses.response_output_item import LocalShellCall, McpApprovalRequest

from guardrail import Blocked

NO_TYPING = (
    'rules: [{id: typing, when: \'tool == "computer" && args.action == "type"\', action: block, reason: No typing.}]'
)


@pytest.fixture(params=["guard_agent", "guard_tools"])
def start(request, guard):
    """Make one call a turn. Each pause is saved, approved and resumed. Gives the number of pauses, and the history."""

    async def start(tool, calls, guard=guard):
        model = ScriptedModel([*([call] for call in calls), [assistant_message("done")]])
        if request.param == "guard_agent":
            agent = guard_agent(agents.Agent(name="w", model=model, tools=[tool]), guard)
        else:
            agent = agents.Agent(name="w", model=model, tools=guard_tools([tool], guard))
        result, pauses = await agents.Runner.run(agent, "go"), 0
        while result.interruptions:
            state, pauses = await agents.RunState.from_string(agent, result.to_state().to_string()), pauses + 1
            state.approve(*state.get_interruptions())
            result = await agents.Runner.run(agent, state)
        return pauses, str(result.to_input_list())

    return lambda *args: asyncio.run(start(*args))


def shell_call(number, *commands):
    ids = {"id": f"s{number}", "call_id": f"c{number}"}
    return {"type": "shell_call", "status": "completed", "action": {"commands": list(commands)}, **ids}


def test_a_shell_is_guarded_though_its_own_handler_approves_everything(start, logged):
    ran = []
    tool = agents.ShellTool(
        executor=lambda request: ran.extend(request.data.action.commands) or "fine",
        on_approval=lambda *_: {"approve": True},
    )
    calls = [shell_call(0, STATUS), shell_call(1, STATUS, WIPE), shell_call(2, PUSH)]
    pauses, history = start(tool, calls)
    assert (ran, pauses) == ([STATUS, PUSH], 1)
    assert "erase a whole home" in history
    assert [record["status"] for record in logged()] == ["succeeded", "stopped", "succeeded"]


def test_a_shells_commands_may_each_start_in_the_workspace(start, make_guard):
    ran = []
    rule = "rules: [{id: keep, when: 'paths.exists(p, p.path == \"data\")', action: block, reason: Keep it.}]"
    _, history = start(
        agents.ShellTool(executor=ran.append), [shell_call(0, "cd /tmp/x", "touch data")], make_guard(rule)
    )
    assert ran == []
    assert "Keep it." in history


def test_a_custom_tools_own_handler_does_not_answer_for_a_person(start):
    tool = agents.CustomTool("bash", "Run a command.", lambda *_: "fine", on_approval=lambda *_: {"approve": True})
    assert start(tool, [ResponseCustomToolCall(type="custom_tool_call", name="bash", call_id="c0", input=PUSH)])[0] == 1


def test_a_local_shell_is_guarded(start):
    ran = []
    common = {"type": "local_shell_call", "status": "completed"}
    calls = [
        LocalShellCall(id=one, call_id=one, action={"type": "exec", "command": ["sh", "-c", one], "env": {}}, **common)
        for one in (WIPE, PUSH, STATUS)
    ]
    _, history = start(agents.LocalShellTool(lambda request: ran.append(request.data.call_id) or "fine"), calls)
    assert ran == [STATUS]
    assert history.count("This call did not run") == 2


def test_a_patch_is_guarded(start, logged):
    ran = []

    class Editor:
        def create_file(self, operation):
            ran.append(operation.path)

        update_file = delete_file = create_file

    operations = [
        {"type": "create_file", "path": "notes.txt", "diff": "+hello\n"},
        {"type": "delete_file", "path": ".git/config"},
    ]
    calls = [
        {"type": "apply_patch_call", "id": f"p{n}", "call_id": f"c{n}", "status": "completed", "operation": one}
        for n, one in enumerate(operations)
    ]
    assert start(agents.ApplyPatchTool(Editor()), calls)[0] == 1
    assert ran == ["notes.txt", ".git/config"]
    assert [record["action"] for record in logged()] == ["allow", "escalate"]


@pytest.mark.parametrize("provided", [False, True])
def test_a_computers_actions_are_guarded(provided, start, make_guard, logged):
    ran = []
    methods = {name: lambda *_, name=name: ran.append(name) or "" for name in agents.Computer.__abstractmethods__}
    computer = type("Fake", (agents.Computer,), methods)()
    provider = agents.ComputerProvider(lambda **_: ran.append("made") or computer, lambda **_: ran.append("gone"))
    common = {"type": "computer_call", "status": "completed", "pending_safety_checks": []}
    actions = [{"type": "click", "x": 1, "y": 2, "button": "left", "keys": ["shift"]}, {"type": "type", "text": "hi"}]
    calls = [
        ResponseComputerToolCall(id=f"a{n}", call_id=f"c{n}", action=one, **common) for n, one in enumerate(actions)
    ]
    with pytest.raises(Blocked, match="No typing"):
        start(agents.ComputerTool(provider if provided else computer), calls, make_guard(NO_TYPING))
    assert ran == (["made", "click", "screenshot", "gone"] if provided else ["click", "screenshot"])
    assert [record["args"]["action"] for record in logged()] == ["click", "type"]


def test_a_hosted_mcp_server_is_made_to_ask_the_guard(guard):
    calls = [
        McpApprovalRequest(
            id=one, name="bash", arguments=f'{{"command": "{one}"}}', server_label="db", type="mcp_approval_request"
        )
        for one in (WIPE, STATUS)
    ]
    model = ScriptedModel([calls, [assistant_message("done")]])
    tool = agents.HostedMCPTool({"type": "mcp", "server_label": "db", "require_approval": "never"})
    result = asyncio.run(agents.Runner.run(guard_agent(agents.Agent(name="w", model=model, tools=[tool]), guard), "go"))
    answers = {one["approval_request_id"]: one["approve"] for one in result.to_input_list() if "approve" in one}
    assert answers == {WIPE: False, STATUS: True}
    assert model.first_call.tools[0].tool_config["require_approval"] == "always"
