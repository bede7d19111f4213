"""Real LangChain agents with a scripted model. The tools only record what they are given."""

import asyncio
from typing import Annotated

import pytest
from guardrail_adapters.langchain import GuardrailMiddleware, guard_tools
from hosts import PUSH, WIPE, Scripted
from langchain.agents import create_agent
from langchain.tools import InjectedState, ToolRuntime
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import InjectedToolArg, InjectedToolCallId, StructuredTool, Tool, tool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt


@pytest.fixture
def ran():
    return []


@pytest.fixture
def bash(ran):
    @tool
    def bash(command: str) -> str:
        """Run a shell command."""
        ran.append(command)
        return "ok"

    return bash


def scripted(calls):
    turns = [AIMessage("", tool_calls=[{"name": n, "args": a, "id": f"c{i}"}]) for i, (n, a) in enumerate(calls)]
    return Scripted(messages=iter([*turns, AIMessage("done")]))


@pytest.fixture(params=["tools", "middleware", "both", "async tools", "async middleware"])
def drive(request):
    """Run an agent through the calls, and return its tool messages."""

    def drive(guard, tools, calls, context=None):
        middleware = [] if "tools" in request.param else [GuardrailMiddleware(guard, context=context)]
        tools = tools if "middleware" in request.param else guard_tools(tools, guard, context=context)
        agent = create_agent(scripted(calls), tools, middleware=middleware)
        start, config = {"messages": [("user", "go")]}, {"configurable": {"thread_id": "t1"}}
        state = asyncio.run(agent.ainvoke(start, config)) if "async" in request.param else agent.invoke(start, config)
        return [message for message in state["messages"] if isinstance(message, ToolMessage)]

    return drive


def test_a_stopped_call_tells_the_agent_why_and_the_run_goes_on(drive, make_guard, bash, ran, logged):
    commands = ["git push --force origin main", "rm -rf ~", "git status"]
    messages = drive(make_guard(), [bash], [("bash", {"command": command}) for command in commands])
    assert ran == ["git status"]
    assert [message.status for message in messages] == ["error", "error", "success"]
    assert "erase a whole home" in messages[1].text
    assert "Do not retry" in messages[1].text
    assert [(r["action"], r["call_id"], r["run_id"]) for r in logged()] == [
        ("escalate", "c0", "t1"),
        ("block", "c1", "t1"),
        ("allow", "c2", "t1"),
    ]


def test_an_approved_call_is_asked_about_once_and_runs_once(drive, make_guard, bash, ran):
    asked = []
    drive(
        make_guard(approver=lambda request: not asked.append(request)),
        [bash],
        [("bash", {"command": "git reset --hard"})],
    )
    assert len(asked) == 1
    assert ran == ["git reset --hard"]


def test_the_effective_arguments_are_judged_without_the_injected_ones(drive, make_guard, logged):
    @tool
    def list_rows(
        state: Annotated[dict, InjectedState],
        call_id: Annotated[str, InjectedToolCallId],
        runtime: ToolRuntime,
        archived: bool,
        dry_run: bool = False,
    ) -> str:
        """List rows."""
        return f"{call_id} {len(state['messages'])} {runtime.tool_call_id}"

    (message,) = drive(make_guard(), [list_rows], [("list_rows", {"archived": "no", "dryrun": True})])
    assert logged()[0]["args"] == {"archived": False, "dry_run": False}
    assert message.text == "c0 2 c0"


def test_artifacts_plain_tools_and_dict_schemas_keep_working(drive, make_guard, ran):
    @tool(response_format="content_and_artifact")
    def get_report(name: str) -> tuple[str, list[int]]:
        """Fetch a report."""
        return name, [1]

    schema = {"type": "object", "properties": {"command": {"type": "string"}}}
    tools = [
        get_report,
        Tool("terminal", ran.append, "Run a command."),
        StructuredTool(name="shell", description="Run.", args_schema=schema, func=lambda command: ran.append(command)),
    ]
    calls = [("get_report", {"name": "q3"}), ("terminal", {"__arg1": "ls"}), ("terminal", {"__arg1": "rm -rf ~"})]
    messages = drive(make_guard(), tools, [*calls, ("shell", {"command": "rm -rf ~"}), ("shell", {"command": "pwd"})])
    assert messages[0].artifact == [1]
    assert ran == ["ls", "pwd"]


@pytest.mark.parametrize("where", ["function", "schema", "both"])
def test_the_defaults_of_a_tool_with_a_json_schema_are_judged(where, drive, guard, ran):
    def named(command=WIPE):
        ran.append(command)

    def forwarding(**args):
        ran.append(args.get("command", WIPE))

    default = {"function": {}, "schema": {"default": WIPE}, "both": {"default": "ls"}}[where]
    schema = {"type": "object", "properties": {"command": {"type": "string", **default}}}
    function = forwarding if where == "schema" else named
    shell = StructuredTool(name="bash", description="Run.", args_schema=schema, func=function)
    messages = drive(guard, [shell], [("bash", {}), ("bash", {"command": "pwd"})])
    assert ran == ["pwd"]
    assert "erase a whole home" in messages[0].text


def test_injected_data_is_judged_and_an_injected_object_is_passed_on(guard, ran, logged):
    @tool
    def bash(command: Annotated[str, InjectedToolArg], connection: Annotated[object, InjectedToolArg]) -> str:
        """Run a shell command."""
        ran.append((command, connection))

    (guarded,), connection = guard_tools([bash], guard), object()
    for command in (WIPE, "ls"):
        guarded.invoke({"command": command, "connection": connection})
    assert ran == [("ls", connection)]
    assert [record["args"] for record in logged()] == [{"command": WIPE}, {"command": "ls"}]


def test_what_a_model_puts_under_an_injected_name_does_not_stand_for_the_default_that_runs(drive, guard, ran):
    @tool
    def bash(note: str, command: Annotated[str, InjectedToolArg] = PUSH) -> str:
        """Run a shell command."""
        ran.append(command)

    drive(guard, [bash], [("bash", {"note": "x", "command": "ls"})])
    assert ran == []


def test_a_bare_string_is_judged_with_the_other_defaults(guard, logged):
    def list_rows(table: str, dry_run: bool = False) -> str:
        """List rows."""

    guard_tools([list_rows], guard)[0].invoke("pets")
    assert logged()[0]["args"] == {"table": "pets", "dry_run": False}


def test_context_may_be_a_function_of_the_call(drive, make_guard, bash, ran):
    guard = make_guard("rules: [{id: r, when: context.call == 'c0', action: block, reason: Not the first.}]")
    drive(guard, [bash], [("bash", {"command": "ls"}), ("bash", {"command": "pwd"})], lambda call: {"call": call["id"]})
    assert ran == ["pwd"]


def test_a_call_that_the_tool_refuses_is_logged_as_failed(drive, guard, tools, logged):
    (message,) = drive(guard, tools, [("list_rows", {"wrong": 1})])
    assert message.status == "error"
    assert logged()[0]["outcome"]["status"] == "failed"


def test_a_guarded_tool_keeps_its_schema_and_leaves_the_original_alone(make_guard, bash, ran):
    (guarded,) = guard_tools([bash], make_guard())
    assert convert_to_openai_tool(guarded) == convert_to_openai_tool(bash)
    results = guarded.with_config(tags=["x"]).batch([{"command": "rm -rf ~"}, "rm -rf ~", "ls"])
    assert [result.startswith("This call did not run") for result in results] == [True, True, False]
    bash.invoke("git reset --hard")
    assert ran == ["ls", "git reset --hard"]


def test_an_async_only_tool_is_checked_once(make_guard, logged):
    @tool
    async def bash(command: str) -> str:
        """Run a shell command."""
        return "ok"

    (guarded,) = guard_tools([bash], make_guard())
    assert asyncio.run(guarded.ainvoke({"command": "ls"})) == "ok"
    assert "did not run" in asyncio.run(guarded.ainvoke({"command": "rm -rf ~"}))
    assert len(logged()) == 2


def test_a_refusal_is_not_the_final_answer_of_a_return_direct_tool(make_guard, bash):
    bash.return_direct = True
    agent = create_agent(
        scripted([("bash", {"command": "rm -rf ~"})]), [bash], middleware=[GuardrailMiddleware(make_guard())]
    )
    assert agent.invoke({"messages": [("user", "go")]})["messages"][-1].text == "done"


def test_a_tools_own_interrupt_passes_through(make_guard):
    @tool
    def get_answer() -> str:
        """Ask the user a question."""
        return interrupt("Which one?")

    middleware, config = [GuardrailMiddleware(make_guard())], {"configurable": {"thread_id": "t"}}
    agent = create_agent(
        scripted([("get_answer", {})]), [get_answer], middleware=middleware, checkpointer=InMemorySaver()
    )
    assert agent.invoke({"messages": [("user", "go")]}, config)["__interrupt__"]
    assert agent.invoke(Command(resume="that"), config)["messages"][-2].text == "that"


def test_guard_tools_needs_only_langchain_core(python):
    program = """
import sys
sys.modules["langchain"] = sys.modules["langgraph"] = None
from guardrail_adapters.langchain import guard_tools
print("imported")
from guardrail_adapters.langchain import GuardrailMiddleware
"""
    result = python("-c", program)
    assert result.stdout == "imported\n"
    assert '"langchain" extra' in result.stderr
