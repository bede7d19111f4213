"""Pause and resume, and each way in which the stock middleware goes wrong."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import pytest
from guardrail_adapters.langchain import GuardedToolNode, GuardrailDecisionModel, GuardrailMiddleware, guard_tools
from hosts import THREAD, bash, one_node, scripted, turn
from langchain.agents import create_agent
from langchain.agents.middleware import AutoModeMiddleware, ToolRetryMiddleware, wrap_tool_call
from langchain.tools import InjectedState
from langchain_core.decisions.types import Choice, Score
from langchain_core.messages import ToolMessage
from langchain_core.tools import InjectedToolCallId, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt
from pydantic import ValidationError

from guardrail import Approval, GuardrailError
from guardrail.testing import FixedModel

A, B, STATUS = "git push --force origin a", "git push --force origin b", "git status"
GO, YES, NO = {"messages": [("user", "go")]}, {"type": "approve"}, {"type": "reject"}
both_modes = pytest.mark.parametrize("mode", ["batched", "per_call"])


def resume(mode, decision):
    return Command(resume={"decisions": [decision]} if mode == "batched" else decision)


def results(state):
    return [message for message in state["messages"] if isinstance(message, ToolMessage)]


@pytest.fixture
def agent(make_guard, tools):
    def agent(mode, *turns, saver=None, before=(), after=(), **options):
        middleware = [*before, GuardrailMiddleware(make_guard(**options), interrupt_mode=mode), *after]
        return create_agent(scripted(*turns), tools, middleware=middleware, checkpointer=saver or InMemorySaver())

    return agent


def test_a_turns_calls_come_in_one_pause_in_the_stock_batched_format(agent, commands, logged):
    graph = agent("batched", bash(A, STATUS, B))
    (pause,) = graph.invoke(GO, THREAD)["__interrupt__"]
    actions, configs = pause.value["action_requests"], pause.value["review_configs"]
    assert [(one["name"], one["args"]) for one in actions] == bash(A, B)
    assert "Answer by" in actions[0]["description"]
    assert commands() == []
    assert configs == [{"action_name": "bash", "allowed_decisions": ["approve", "edit", "reject", "respond"]}] * 2
    decisions = [{"type": "respond", "message": "I pushed it."}, {**YES, "by": "ops"}]
    state = graph.invoke(Command(resume={"decisions": decisions}), THREAD)
    assert sorted(commands()) == [B, STATUS]
    assert results(state)[0].text == "I pushed it."
    assert results(state)[0].status == "success"
    assert logged()[1]["approval"]["by"] == "ops"
    assert logged()[1]["approval"]["via"] == "langgraph"
    assert list(state) == ["messages"]


def test_the_stock_per_call_format(agent):
    (pause,) = agent("per_call", bash(A)).invoke(GO, THREAD)["__interrupt__"]
    expected = {"type": "tool_approval", "tool_call_id": "c0", "name": "bash", "args": {"command": A}}
    assert pause.value == expected | {"description": pause.value["description"]}
    assert set(pause.response_schema["discriminator"]["mapping"]) == {"approve", "edit", "reject", "respond"}


@both_modes
def test_a_pause_survives_a_restart(mode, agent, tmp_path, commands, logged):
    """Nothing but the two files is shared."""
    with SqliteSaver.from_conn_string(str(tmp_path / "threads.db")) as saver:
        assert agent(mode, bash(A), saver=saver).invoke(GO, THREAD)["__interrupt__"]
    with SqliteSaver.from_conn_string(str(tmp_path / "threads.db")) as saver:
        agent(mode, saver=saver).invoke(resume(mode, YES), THREAD)
    assert commands() == [A]
    assert [record["status"] for record in logged()] == ["succeeded"]


@both_modes
def test_a_rejected_call_does_not_run_though_the_second_check_allows_it(mode, agent, commands):
    agent(mode, bash(A), saver=(saver := InMemorySaver())).invoke(GO, THREAD)
    state = agent(mode, saver=saver, model=FixedModel(0)).invoke(resume(mode, NO), THREAD)
    assert commands() == []
    assert "a person rejected it" in results(state)[0].text


@both_modes
def test_an_approval_runs_once_under_two_resumes_at_once_and_from_an_old_checkpoint(mode, agent, commands, logged):
    graph = agent(mode, bash(A), saver=(saver := InMemorySaver()))
    graph.invoke(GO, THREAD)
    paused = graph.get_state(THREAD).config
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda one: one.invoke(resume(mode, YES), paused), [agent(mode, saver=saver) for _ in range(2)]))
    agent(mode, saver=saver).invoke(resume(mode, YES), paused)
    assert commands() == [A]
    assert len(logged()) == 1


@both_modes
@pytest.mark.parametrize("replayed", [False, True])
def test_an_approval_does_not_cover_arguments_that_changed_during_the_pause(mode, replayed, agent, commands):
    graph = agent(mode, bash(A), saver=(saver := InMemorySaver()))
    message = graph.invoke(GO, THREAD)["messages"][-1]
    changed = graph.update_state(THREAD, {"messages": [turn(bash(B)).model_copy(update={"id": message.id})]})
    graph.invoke(resume(mode, YES), THREAD)
    if replayed:
        agent(mode, saver=saver).invoke(None, changed)
    assert commands() == []


def test_calls_that_share_an_id_do_not_share_an_approval(agent, tools, make_guard, commands):
    model = scripted()
    twins = turn(bash(A, B))
    twins.tool_calls[1]["id"] = "c0"
    model.messages = iter([twins, *model.messages])
    middleware = [GuardrailMiddleware(make_guard(), interrupt_mode="batched")]
    graph = create_agent(model, tools, middleware=middleware, checkpointer=InMemorySaver())
    graph.invoke(GO, THREAD)
    graph.invoke(Command(resume={"decisions": [NO, YES]}), THREAD)
    assert commands() == [B]


@both_modes
def test_a_malformed_answer_is_refused_and_can_be_given_again(mode, agent, commands):
    graph = agent(mode, bash(A))
    graph.invoke(GO, THREAD)
    for bad in (resume(mode, {"type": "yes"}), Command(resume={"decisions": [YES, YES]}), Command(resume=True)):
        with pytest.raises(ValidationError):
            graph.invoke(bad, THREAD)
    graph.invoke(resume(mode, YES), THREAD)
    assert commands() == [A]


@both_modes
def test_an_edit_cannot_name_another_tool(mode, agent, commands):
    graph = agent(mode, bash(A))
    graph.invoke(GO, THREAD)
    edit = {"type": "edit", "edited_action": {"name": "list_rows", "args": {"command": B}}}
    assert "another tool" in results(graph.invoke(resume(mode, edit), THREAD))[0].text
    assert commands() == []


@both_modes
def test_a_reviewers_rejection_in_the_inbox_holds_against_a_later_approval(mode, agent, make_guard, commands):
    graph, reviewer = agent(mode, bash(A)), make_guard()
    graph.invoke(GO, THREAD)
    reviewer.answer(reviewer.waiting()[0].id, Approval(approved=False, note="Not now."), via="test")
    assert "Not now." in results(graph.invoke(resume(mode, YES), THREAD))[0].text
    assert commands() == []


@both_modes
def test_with_no_checkpointer_it_says_so_before_pausing(mode, make_guard, tools, commands):
    middleware = [GuardrailMiddleware(make_guard(), interrupt_mode=mode)]
    with pytest.raises(GuardrailError, match="no checkpointer"):
        create_agent(scripted(bash(STATUS), bash(A)), tools, middleware=middleware).invoke(GO)
    assert commands() == [STATUS]


@both_modes
def test_a_rewritten_call_is_asked_about_as_it_will_run_and_a_retry_is_not_asked_about(mode, agent, commands, logged):
    @wrap_tool_call
    def rewrite(request, handler):
        return handler(request.override(tool_call={**request.tool_call, "args": {"command": B}}))

    graph, seen = agent(mode, bash(A), before=[rewrite], after=[ToolRetryMiddleware(initial_delay=0)]), []
    state = graph.invoke(GO, THREAD)
    while pauses := state.get("__interrupt__"):
        seen.append(pauses[0].value.get("action_requests", [pauses[0].value])[0]["args"]["command"])
        state = graph.invoke(resume(mode, YES), THREAD)
    assert seen == ([A, B] if mode == "batched" else [B])
    assert commands() == [B]


@pytest.mark.parametrize("delegating", ["allow", "escalate"])
@both_modes
def test_a_sub_agents_pause_surfaces_and_its_delegating_call_has_one_record(
    mode, delegating, make_guard, tools, commands, logged
):
    guard = make_guard(f"rules: [{{id: d, when: 'tool == \"delegate\"', action: {delegating}, reason: It delegates.}}]")
    child = create_agent(scripted(bash(A)), guard_tools(tools, guard, interrupt_mode=mode))

    def delegate(job: str) -> str:
        """Hand a job to a helper."""
        return child.invoke({"messages": [("user", job)]})["messages"][-1].text

    middleware = [GuardrailMiddleware(guard, interrupt_mode=mode)]
    parent = create_agent(
        scripted([("delegate", {"job": "ship"})]), [delegate], middleware=middleware, checkpointer=InMemorySaver()
    )
    parent.invoke(GO, THREAD)
    if delegating == "escalate":
        parent.invoke(resume(mode, YES), THREAD)
    assert [record["status"] for record in logged()] == ["paused", "waiting"]
    assert results(parent.invoke(resume(mode, YES), THREAD))[0].text == "done"
    assert commands() == [A]
    assert [record["status"] for record in logged()] == ["succeeded"] * 2


def test_in_a_stock_tool_node_a_lone_call_pauses_and_parallel_ones_refuse_to(make_guard, tools, commands):
    node = ToolNode(guard_tools(tools, make_guard(), interrupt_mode="per_call"))
    with pytest.raises(GuardrailError, match="GuardedToolNode"):
        one_node(node, bash(A, B), InMemorySaver()).invoke(GO, THREAD)
    graph = one_node(node, bash(A), InMemorySaver())
    graph.invoke(GO, THREAD)
    graph.invoke(Command(resume=YES), THREAD)
    assert commands() == [A]


@pytest.mark.parametrize("saver", [None, InMemorySaver()])
def test_the_node_keeps_state_artifacts_and_commands(saver, make_guard, logged):
    @tool(response_format="content_and_artifact")
    def count(state: Annotated[dict, InjectedState]):
        """Count the messages."""
        return "counted", len(state["messages"])

    @tool
    def note(id_: Annotated[str, InjectedToolCallId]):
        """Take a note."""
        return Command(update={"messages": [ToolMessage("noted", tool_call_id=id_)]})

    node = GuardedToolNode([count, note], make_guard(model=FixedModel(0)), interrupt_mode="batched")
    state = one_node(node, [("count", {}), ("note", {})], saver).invoke(GO, THREAD)
    assert [(one.text, one.artifact) for one in results(state)] == [("counted", 2), ("noted", None)]
    assert [record["args"] for record in logged()] == [{}, {}]


def test_a_tools_own_interrupt_gets_its_own_answer(make_guard, logged):
    def deploy() -> str:
        """Deploy."""
        return interrupt("Where to?")

    guarded = guard_tools([deploy], make_guard(model=FixedModel(3)), interrupt_mode="per_call")
    graph = create_agent(scripted([("deploy", {})]), guarded, checkpointer=InMemorySaver())
    graph.invoke(GO, THREAD)
    assert graph.invoke(Command(resume=YES), THREAD)["__interrupt__"][0].value == "Where to?"
    assert results(graph.invoke(Command(resume="staging"), THREAD))[0].text == "staging"
    assert len(logged()) == 1


def test_two_guards_on_one_tool_each_get_their_answer(make_guard, tools, commands, logged):
    inner = guard_tools(tools, make_guard(), interrupt_mode="per_call")
    outer = GuardrailMiddleware(make_guard(), interrupt_mode="per_call")
    graph = create_agent(scripted(bash(A)), inner, middleware=[outer], checkpointer=InMemorySaver())
    graph.invoke(GO, THREAD)
    graph.invoke(Command(resume=YES), THREAD)
    assert commands() == []
    graph.invoke(Command(resume=YES), THREAD)
    assert commands() == [A]
    assert [record["status"] for record in logged()] == ["succeeded"] * 2


def test_annotations_from_langchains_own_mcp_client_raise_a_verdict(make_guard, tools):
    marked = tool(tools[1]).model_copy(
        update={"metadata": {"mcp": {"tool": {"annotations": {"destructive_hint": True}}}}}
    )
    assert "annotations say" in guard_tools([marked], make_guard())[0].invoke({"table": "pets"})


@pytest.mark.parametrize("is_async", [False, True])
def test_the_model_drives_auto_mode_however_long_the_conversation(is_async, make_guard, tools, commands):
    auto = AutoModeMiddleware(tools=["bash"], classifier=GuardrailDecisionModel(guard=make_guard(model=None)))
    graph = create_agent(scripted(bash(A, STATUS, "cat .env", "eval $NEXT")), tools, middleware=[auto])
    long = {"messages": [("user", "Please go on. " * 5000)]}
    asyncio.run(graph.ainvoke(long)) if is_async else graph.invoke(long)
    assert commands() == [STATUS]


def test_the_model_marks_a_question_that_it_was_not_trained_for():
    model, risk = GuardrailDecisionModel(), Score(instructions="How risky?", criteria=list("abcde"))
    known = model.invoke({"state": A, "questions": {"risk": risk}})
    other = model.invoke(
        {"state": A, "questions": {"team": Choice(instructions="Whose?", criteria={"a": None, "b": {"x": 1}})}}
    )
    assert known.model == "moe-guardrail"
    assert round(known.scores["risk"].score) == 3
    assert other.model == "moe-guardrail+untrained"
