import asyncio

import pytest
from agents import RunConfig, Runner, RunState, ToolExecutionConfig, WebSearchTool, function_tool
from guardrail_adapters.openai_agents import guard_tools
from hosts import bash, openai_agent, openai_results

from guardrail.testing import FixedModel

A, B = "git push --force origin a", "git push --force origin b"


def run(*args, **options):
    return asyncio.run(Runner.run(*args, **options))


def approved(result, **options):
    state = result.to_state()
    for item in result.interruptions:
        state.approve(item, **options)
    return state


@pytest.fixture
def shell(tools, make_guard):
    return lambda **options: guard_tools([function_tool(tools[0], **options)], make_guard())


def test_nobody_is_asked_about_a_blocked_call_or_an_omitted_default(tools, make_guard):
    guarded = guard_tools([function_tool(tool) for tool in tools], make_guard())
    result = run(openai_agent(guarded, [*bash("rm -rf ~"), ("list_rows", {"table": "pets"})]), "go")
    assert result.interruptions == []
    assert [text[:12] for text in openai_results(result)] == ["This call di", 'ran {"table"']


@pytest.mark.parametrize("early", [False, True])
def test_a_saved_state_runs_its_approval_once(early, shell, commands, logged):
    config = RunConfig(tool_execution=ToolExecutionConfig(pre_approval_tool_input_guardrails=early))
    saved = approved(run(openai_agent(shell(), bash(A)), "go", run_config=config)).to_string()
    for _ in range(2):
        agent = openai_agent(shell())
        result = run(agent, asyncio.run(RunState.from_string(agent, saved)), run_config=config)
    assert commands() == [A]
    assert len(logged()) == 1
    assert "earlier attempt" in openai_results(result)[0]


def test_a_new_run_may_use_a_call_id_again(shell, commands):
    for _ in range(2):
        agent = openai_agent(shell(), bash(A))
        run(agent, approved(run(agent, "go")))
    assert commands() == [A, A]


def test_a_standing_approval_covers_no_later_call(shell, commands):
    agent = openai_agent(shell(), bash(A), bash(B, "ls"))
    result = run(agent, approved(run(agent, "go"), always_approve=True))
    assert commands() == [A, "ls"]
    assert "nobody saw this one" in openai_results(result)[1]


def test_a_tools_own_approval_setting_still_holds(shell, commands):
    agent = openai_agent(shell(needs_approval=True), bash("ls"))
    paused = run(agent, "go")
    assert commands() == []
    run(agent, approved(paused))
    assert commands() == ["ls"]


def test_a_sub_agents_pause_comes_through_as_tool(shell, make_guard, commands, logged):
    helper = openai_agent(shell(), bash(A)).clone(name="helper").as_tool("delegate", "Hand over a job.")
    agent = openai_agent(guard_tools([helper], make_guard(model=FixedModel(0))), [("delegate", {"input": "ship"})])
    assert run(agent, approved(run(agent, "go"))).final_output == "done"
    assert commands() == [A]
    assert [record["status"] for record in logged()] == ["succeeded"] * 2


def test_an_error_that_the_sdk_turns_into_a_result_is_logged_as_a_failure(make_guard, logged):
    def get_time() -> str:
        raise OSError("no clock")

    run(openai_agent(guard_tools([function_tool(get_time)], make_guard()), [("get_time", {})]), "go")
    assert logged()[0]["status"] == "failed"
    assert logged()[0]["outcome"]["error"] == "OSError: no clock"


def test_a_tool_that_cannot_be_guarded_is_refused(make_guard):
    with pytest.raises(TypeError, match="cannot guard a WebSearchTool"):
        guard_tools([WebSearchTool()], make_guard())
