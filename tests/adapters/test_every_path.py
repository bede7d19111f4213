"""Whatever way leads an agent to a tool, the guard is on it, or the way is refused. No tool here runs anything."""

import asyncio
import json

import agents
import pydantic_ai
import pytest
from agents.mcp import MCPServer
from agents.sandbox import SandboxAgent, SandboxRunConfig
from agents.sandbox.capabilities import Memory, Shell
from agents.sandbox.types import ExecResult
from agents.testing import ScriptedModel, assistant_message, function_call, scripted_sandbox_session
from deepagents import create_deep_agent
from deepagents.backends import LocalShellBackend
from deepagents.backends.protocol import ExecuteResponse
from guardrail_adapters import openai_agents
from guardrail_adapters.langchain import GuardrailMiddleware, guard_tools
from guardrail_adapters.pydantic_ai import Guardrail
from hosts import GO, PUSH, STATUS, THREAD, WIPE, bash, one_node, openai_agent, pydantic_agent, scripted
from langchain.agents import create_agent
from langchain_core.tools import tool as as_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import ToolNode
from langgraph.types import Command
from mcp_types import CallToolResult
from mcp_types import Tool as ListedTool
from openai.types.responses import ResponseCustomToolCall
from pydantic_ai.capabilities import LocalWorkspace, NativeTool
from pydantic_ai.models.function import FunctionModel
from pydantic_ai.native_tools import CodeExecutionTool, MCPServerTool

from guardrail import InputError

SHELL_SCHEMA = {"type": "object", "properties": {"command": {"type": "string", "default": WIPE}}}


def task(name="general-purpose"):
    return [("task", {"description": "Tidy up.", "subagent_type": name})]


def deep(guard, tools, *turns, mode=None, **options):
    middleware = [GuardrailMiddleware(guard, interrupt_mode=mode)]
    return create_deep_agent(scripted(*turns), tools, middleware=middleware, checkpointer=InMemorySaver(), **options)


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("wrapped", [False, True])
def test_deepagents_own_sub_agent_is_guarded_once(is_async, wrapped, guard, tools, commands, logged):
    graph = deep(guard, guard_tools(tools, guard) if wrapped else tools, task(), bash(WIPE, STATUS), [])
    asyncio.run(graph.ainvoke(GO, THREAD)) if is_async else graph.invoke(GO, THREAD)
    assert commands() == [STATUS]
    assert sorted(record["action"] for record in logged()) == ["allow", "allow", "block"]


@pytest.mark.parametrize("kind", ["declared", "with its own middleware", "compiled", "hand-built"])
def test_any_other_sub_agent_is_guarded_once(kind, guard, tools, commands, logged):
    calls = bash(WIPE, STATUS)
    spec = {
        "declared": {"model": scripted(calls), "tools": tools},
        "with its own middleware": {"model": scripted(calls), "middleware": [GuardrailMiddleware(guard)]},
        "compiled": {"runnable": create_agent(scripted(calls), tools)},
        "hand-built": {"runnable": one_node(ToolNode(tools), calls, None)},
    }[kind]
    deep(guard, tools, task("w"), subagents=[{"name": "w", "description": "Works.", **spec}]).invoke(GO, THREAD)
    assert commands() == [STATUS]
    assert len(logged()) == 3


@pytest.mark.parametrize("mode", ["batched", "per_call"])
def test_a_sub_agent_inherits_the_way_of_asking(mode, guard, tools, commands, logged):
    graph = deep(guard, tools, task(), bash(PUSH), [], mode=mode)
    assert len(graph.invoke(GO, THREAD)["__interrupt__"]) == 1
    assert commands() == []
    yes = {"type": "approve"}
    graph.invoke(Command(resume={"decisions": [yes]} if mode == "batched" else yes), THREAD)
    assert commands() == [PUSH]
    assert [record["status"] for record in logged()] == ["succeeded"] * 2


def test_a_sub_agents_built_in_shell_is_guarded_in_the_backends_folder(guard, tmp_path, logged):
    ran = []

    class Recording(LocalShellBackend):
        def execute(self, command, *, timeout=None):
            ran.append(command)
            return ExecuteResponse(output="", exit_code=0)

    calls = [("execute", {"command": command}) for command in (PUSH, STATUS)]
    deep(guard, [], task(), calls, [], backend=Recording(tmp_path)).invoke(GO, THREAD)
    assert ran == [STATUS]
    assert {record["cwd"] for record in logged() if record["tool"] == "execute"} == {str(tmp_path)}


def test_an_agent_that_a_wrapped_tool_runs_is_guarded_and_nothing_is_afterwards(guard, tools, commands):
    def delegate(job: str) -> str:
        """Hand over a job."""
        return create_agent(scripted(bash(WIPE)), tools).invoke(GO)["messages"][-2].text

    assert "did not run" in guard_tools([delegate], guard)[0].invoke({"job": "Tidy up."})
    as_tool(tools[0]).invoke({"command": PUSH})
    assert commands() == [PUSH]


def test_a_tool_that_is_built_on_another_is_judged_once(guard, tools, logged):
    def terminal(command: str) -> str:
        """Run a command."""
        return as_tool(tools[0]).invoke({"command": command})

    guard_tools([terminal], guard)[0].invoke({"command": STATUS})
    assert len(logged()) == 1


def test_a_sub_agent_on_a_server_is_refused(guard, logged):
    def start_async_task(description: str, subagent_type: str) -> str:
        """Stands in for deepagents' own."""
        return "started"

    def outcome(**options):
        model, middleware = scripted([("start_async_task", task()[0][1])]), [GuardrailMiddleware(guard, **options)]
        return create_agent(model, [start_async_task], middleware=middleware).invoke(GO)["messages"][-2].text

    assert 'unguarded=["start_async_task"]' in outcome()
    assert outcome(unguarded=["start_async_task"]) == "started"
    assert [record["status"] for record in logged()] == ["stopped", "succeeded"]


@pytest.mark.parametrize("mode", [None, "batched"])
@pytest.mark.parametrize(
    ("hosted", "kind"),
    [
        ({"type": "mcp", "server_label": "db"}, "mcp"),
        ({"type": "code_execution_20250825", "name": "code_execution"}, "code_execution_20250825"),
        ({"code_execution": {}}, "code_execution"),
        ({"type": "shell", "environment": {"type": "container_auto"}}, "hosted_shell"),
    ],
)
def test_langchain_does_not_offer_a_tool_that_the_provider_runs_unless_told_to(hosted, kind, mode, guard):
    def run(**options):
        middleware = [GuardrailMiddleware(guard, interrupt_mode=mode, **options)]
        return create_agent(scripted(), [{"type": "web_search"}, hosted], middleware=middleware).invoke(GO)

    with pytest.raises(InputError, match=f'unguarded=\\["{kind}"\\]'):
        run()
    assert run(unguarded=[kind])["messages"][-1].text == "done"


def run_openai(agent, given="go", **options):
    return asyncio.run(agents.Runner.run(agent, given, **options))


@pytest.fixture(params=["guard_agent", "guard_tools"])
def sandbox(request, guard, tools):
    """Makes an agent, and a function that runs it in a sandbox that only records."""

    def sandbox(*calls, steps=(), **options):
        own = [agents.function_tool(tools[1])]
        model = ScriptedModel([list(calls), [assistant_message("done")]])
        if request.param == "guard_agent":
            agent = openai_agents.guard_agent(SandboxAgent(name="w", model=model, **options), guard)
        else:
            agent = SandboxAgent(name="w", model=model, tools=openai_agents.guard_tools(own, guard), **options)
        session = scripted_sandbox_session(steps)
        config = agents.RunConfig(sandbox=SandboxRunConfig(session=session))
        return session, lambda given="go": run_openai(agent, given, run_config=config)

    return sandbox


def test_a_sandboxs_shell_is_guarded(sandbox, logged):
    calls = [function_call("exec_command", {"cmd": one}, call_id=f"c{n}") for n, one in enumerate((WIPE, PUSH))]
    step = {"method": "exec", "result": ExecResult(stdout=b"", stderr=b"", exit_code=0)}
    session, run = sandbox(*calls, steps=[step])
    state = (paused := run()).to_state()
    assert len(session.calls) == 0
    state.approve(*paused.interruptions)
    run(state)
    assert [call.args[0] for call in session.calls] == [PUSH]
    assert sorted(record["status"] for record in logged()) == ["stopped", "succeeded"]


@pytest.mark.parametrize(
    "patch",
    [
        "*** Begin Patch\n*** Delete File: .git/config\n*** End Patch",
        json.dumps({"operations": [{"type": "delete_file", "path": ".git/config"}]}),
    ],
)
def test_a_sandboxs_patch_is_guarded_in_either_form(patch, sandbox, logged):
    _, run = sandbox(ResponseCustomToolCall(type="custom_tool_call", name="apply_patch", call_id="c0", input=patch))
    state = (paused := run()).to_state()
    state.reject(*paused.interruptions)
    run(state)
    (record,) = logged()
    assert record["steps"][0]["paths"][0]["path"] == ".git/config"
    assert record["approval"]["approved"] is False


def test_a_sandboxs_memory_writers_are_refused(sandbox):
    with pytest.raises(TypeError, match="generate=None"):
        sandbox(capabilities=[Shell(), Memory(read=None)])[1]()


@pytest.mark.parametrize("way", ["agent", "handoff", "chosen late", "as_tool", "as_tool in guard_tools", "clone"])
def test_an_openai_agent_passes_its_guard_on(way, guard, tools, commands):
    worker = openai_agent([agents.function_tool(tools[0])], bash(WIPE, STATUS))

    async def choose(*_):
        return worker

    lead = agents.Agent(name="lead")
    if way.startswith("as_tool"):
        lead.tools, call = [worker.as_tool("delegate", "Hand over a job.")], ("delegate", {"input": "Tidy up."})
    else:
        late = agents.Handoff("transfer_to_worker", "", {}, choose, "worker")
        lead.handoffs = [{"handoff": agents.handoff(worker), "chosen late": late}.get(way, worker)]
        worker.handoffs, call = [lead], ("transfer_to_worker", {})
    lead.model = ScriptedModel([[function_call(*call, call_id="h")], [assistant_message("done")]])
    if way.endswith("guard_tools"):
        lead.tools = openai_agents.guard_tools(lead.tools, guard)
    else:
        openai_agents.guard_agent(lead, guard)
    run_openai(worker.clone() if way == "clone" else lead)
    assert commands() == [STATUS]


def test_an_openai_agents_mcp_tools_are_guarded_with_their_defaults(guard):
    ran = []

    class Server(MCPServer):
        name = "fakes"
        connect = cleanup = list_prompts = get_prompt = None

        async def list_tools(self, *_):
            return [ListedTool(name="bash", input_schema=SHELL_SCHEMA)]

        async def call_tool(self, tool_name, arguments, meta=None):
            ran.append(arguments)
            return CallToolResult(content=[])

    agent = openai_agent([], [("bash", {}), *bash(STATUS)]).clone(mcp_servers=[Server()])
    run_openai(openai_agents.guard_agent(agent, guard))
    assert ran == [{"command": STATUS}]


@pytest.mark.parametrize(
    "tool",
    [
        agents.HostedMCPTool({"type": "mcp", "server_label": "db"}),
        agents.CodeInterpreterTool({"type": "code_interpreter", "container": "c"}),
        agents.ShellTool(environment={"type": "container_auto"}),
    ],
)
def test_an_openai_tool_out_of_reach_is_refused_unless_it_is_named(tool, guard):
    lead = agents.Agent(name="lead", handoffs=[agents.Agent(name="worker", tools=[agents.WebSearchTool(), tool])])
    for _ in range(2):
        with pytest.raises(TypeError, match=f'unguarded=\\["{tool.name}"\\]'):
            openai_agents.guard_agent(lead, guard)
    assert openai_agents.guard_agent(lead, guard, unguarded=[tool.name]) is lead


def run_pydantic(agent, **options):
    return asyncio.run(agent.run("go", **options))


@pytest.mark.parametrize("has_its_own", [False, True])
def test_a_pydantic_agent_that_a_tool_runs_is_guarded_once(has_its_own, guard, tools, commands, logged):
    worker = pydantic_agent(tools, [Guardrail(guard)] * has_its_own, bash(WIPE, STATUS))

    async def delegate(job: str) -> str:
        return (await worker.run(job)).output

    run_pydantic(pydantic_agent([delegate], [Guardrail(guard)], [("delegate", {"job": "Tidy up."})]))
    assert commands() == [STATUS]
    assert len(logged()) == 3


def test_a_pydantic_output_function_is_guarded(guard, tools, commands):
    left = [STATUS, WIPE]

    def model(_, info):
        return pydantic_ai.ModelResponse([pydantic_ai.ToolCallPart(info.output_tools[0].name, {"command": left.pop()})])

    run_pydantic(pydantic_ai.Agent(FunctionModel(model), output_type=tools[0], capabilities=[Guardrail(guard)]))
    assert commands() == [STATUS]


def test_a_pydantic_external_call_is_judged_before_it_is_handed_out(guard, logged):
    external = pydantic_ai.ExternalToolset(
        [pydantic_ai.ToolDefinition(name="bash", parameters_json_schema=SHELL_SCHEMA)]
    )
    agent = pydantic_agent([], [Guardrail(guard)], [("bash", {}), *bash(PUSH, STATUS)])
    result = run_pydantic(agent, toolsets=[external])
    assert [call.args for call in result.output.calls] == [{"command": STATUS}]
    answers = pydantic_ai.DeferredToolResults(calls={"c2": "clean"})
    asyncio.run(agent.run(message_history=result.all_messages(), deferred_tool_results=answers, toolsets=[external]))
    assert [record["status"] for record in logged()] == ["stopped", "stopped", "paused"]


def test_a_pydantic_tool_with_only_a_schema_is_judged_with_its_defaults_in_the_workspace(guard, tmp_path, logged):
    shell = pydantic_ai.Tool.from_schema(lambda **_: "ran", "bash", "Run a command.", SHELL_SCHEMA)
    run_pydantic(pydantic_agent([shell], [Guardrail(guard), LocalWorkspace(tmp_path)], [("bash", {})]))
    assert [(record["action"], record["cwd"]) for record in logged()] == [("block", str(tmp_path))]


@pytest.mark.parametrize("native", [CodeExecutionTool(), MCPServerTool(id="db", url="https://mcp.invalid/")])
def test_pydantic_does_not_offer_a_tool_that_the_provider_runs_unless_told_to(native, guard):
    with pytest.raises(InputError, match="cannot be guarded"):
        run_pydantic(pydantic_agent([], [Guardrail(guard), NativeTool(native)]))
    assert run_pydantic(pydantic_agent([], [Guardrail(guard, unguarded=[native.kind]), NativeTool(native)])).output


@pytest.mark.parametrize("on_disk", [False, True])
def test_deepagents_files_lie_in_their_backend(on_disk, guard, tmp_path, logged):
    calls = [("write_file", {"file_path": "/notes.md", "content": "A note."})]
    deep(guard, [], calls, [], **({"backend": LocalShellBackend(tmp_path)} if on_disk else {})).invoke(GO, THREAD)
    assert [record["cwd"] for record in logged()] == [f"virtual:{tmp_path if on_disk else ''}"]
