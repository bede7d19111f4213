"""A paused or waiting run, and the reviewers in the inbox."""

import asyncio

import agents
import pydantic_ai
import pytest
from guardrail_adapters import openai_agents
from guardrail_adapters.langchain import GuardedToolNode, GuardrailMiddleware, guard_tools
from guardrail_adapters.pydantic_ai import Guardrail
from hosts import GO, THREAD, bash, one_node, openai_agent, openai_results, scripted
from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt
from pydantic_ai.models.test import TestModel as CallsEveryTool

from guardrail import Approval, ApprovalError
from guardrail.server import Caller, Role, Tokens

A, B = "git push --force origin a", "git push --force origin b"
OPS = """rules: [{id: ops, when: 'tool == "bash"', action: escalate, reason: For ops., approvers: [ops]}]"""
YES, NO = Approval(approved=True, by="ana"), Approval(approved=False, by="ana", note="Not today.")
every_pause = pytest.mark.parametrize("kind", ["batched", "per_call", "node", "async"])


@pytest.fixture
def paused(make_guard, tools):
    class Run:
        def __init__(self, kind, *commands, policy=None, tools=tools):
            self.guard, self.kind, saver = make_guard(policy), kind, InMemorySaver()
            self.mode = "batched" if kind in ("batched", "async") else "per_call"
            if kind == "node":
                node = GuardedToolNode(tools, self.guard, interrupt_mode=self.mode)
                self.graph = one_node(node, bash(*commands), saver)
            else:
                middleware = [GuardrailMiddleware(self.guard, interrupt_mode=self.mode)]
                self.graph = create_agent(scripted(bash(*commands)), tools, middleware=middleware, checkpointer=saver)
            assert self.go(GO)

        def go(self, given=None):
            """Return the pauses."""
            run = (lambda *a: asyncio.run(self.graph.ainvoke(*a))) if self.kind == "async" else self.graph.invoke
            self.state = run(given, THREAD)
            return self.state.get("__interrupt__")

        def send(self, decision):
            return self.go(
                Command(resume={"decisions": [{"type": decision}]} if self.mode == "batched" else {"type": decision})
            )

        def answer(self, command, approval=YES, token=None):
            (request,) = (one for one in self.guard.waiting() if one.args["command"] == command)
            self.guard.answer(request.id, approval, via="inbox", token=token)

    return Run


def ops_token(guard):
    return Tokens(guard.store.tokens).create(Caller("ana", Role.REVIEWER, ("ops",)))


@every_pause
def test_a_bare_resume_runs_what_was_answered_and_nothing_else(paused, kind, commands, logged):
    run = paused(kind, A, B)
    assert run.go()
    assert commands() == []
    run.answer(A, Approval(approved=True, args={"command": f"{A}2"}))
    assert run.go()
    assert B not in commands()
    run.answer(B, NO)
    assert not run.go()
    assert commands() == [f"{A}2"]
    assert "Not today." in str(run.state["messages"])
    assert [len(record["answers"]) for record in logged()] == [1, 1]


@every_pause
def test_a_bare_resume_after_the_deadline_says_that_it_has_expired(paused, kind, commands, clock):
    run = paused(kind, A)
    clock.skip(1000)
    assert not run.go()
    assert commands() == []
    assert "has expired" in str(run.state["messages"])


@every_pause
@pytest.mark.parametrize("policy", [None, OPS])
def test_a_rejection_with_the_resume_still_wins(paused, kind, policy, commands):
    run = paused(kind, A, policy=policy)
    if policy:
        assert run.send("approve")
    run.answer(A, token=ops_token(run.guard))
    assert not run.send("reject")
    assert commands() == []


@every_pause
def test_a_resume_does_not_get_round_a_group(paused, kind, commands, logged):
    run = paused(kind, A, policy=OPS)
    for _ in range(3):
        (pause,) = run.send("approve")
    assert "Only ops can approve it" in str(pause.value)
    assert run.go()
    assert commands() == []
    run.answer(A, token=ops_token(run.guard))
    assert not run.go()
    assert commands() == [A]
    assert [one["by"] for one in logged()[0]["answers"]] == ["ana"]


@every_pause
@pytest.mark.parametrize("policy", [None, OPS])
def test_a_tools_own_question_gets_its_own_answer_afterwards(paused, kind, policy):
    heard = []

    @tool("bash")
    def asking(command: str) -> str:
        """Run a command."""
        heard.append(interrupt("Which remote?"))
        return "done"

    run = paused(kind, A, policy=policy, tools=[asking])
    if policy:
        run.send("approve")
    run.answer(A, token=ops_token(run.guard))
    assert [pause.value for pause in run.go()] == ["Which remote?"]
    assert not run.go(Command(resume="origin"))
    assert heard == ["origin"]


def test_a_waiting_call_is_told_on_both_streams(make_guard, tools):
    def agent():
        guarded = guard_tools(tools, make_guard(approver=lambda _: True))
        model = scripted(bash("git status", f"{A} --password hunter2-x"))
        return create_agent(model.model_copy(update={"disable_streaming": True}), guarded)

    async def events():
        return [one["data"] async for one in agent().astream_events(GO) if one["name"] == "approval_waiting"]

    for (event,) in (list(agent().stream(GO, stream_mode="custom")), asyncio.run(events())):
        assert (event["type"], event["tool_call_id"]) == ("approval_waiting", "c1")
        assert event["args"] == {"command": f"{A} --password REDACTED"}


def test_an_edit_is_held_to_the_tools_schema(make_guard):
    @tool("bash")
    def limited(command: str, seconds: float = 5, tries: int | None = 1) -> str:
        """Run a command."""
        return "done"

    guard = make_guard()
    middleware = [GuardrailMiddleware(guard, interrupt_mode="per_call")]
    create_agent(scripted(bash(A)), [limited], middleware=middleware, checkpointer=InMemorySaver()).invoke(GO, THREAD)
    (request,) = guard.waiting()
    with pytest.raises(ApprovalError, match="tries: expected a whole number or null"):
        guard.answer(request.id, Approval(approved=True, args=request.args | {"tries": 1.5}), via="test")
    guard.answer(request.id, Approval(approved=True, args=request.args | {"seconds": 0.5, "tries": None}), via="test")


def test_a_call_that_was_rejected_in_the_inbox_does_not_run_rewritten(make_guard, tools, commands):
    @wrap_tool_call
    def milder(request, handler):
        return handler(request.override(tool_call=request.tool_call | {"args": {"command": "git status"}}))

    middleware = [milder, GuardrailMiddleware(guard := make_guard(), interrupt_mode="batched")]
    graph = create_agent(scripted(bash(A)), tools, middleware=middleware, checkpointer=InMemorySaver())
    graph.invoke(GO, THREAD)
    guard.answer(guard.waiting()[0].id, NO, via="inbox")
    assert "rejected or edited" in str(graph.invoke(None, THREAD)["messages"])
    assert commands() == []


def test_an_openai_approval_does_not_get_round_a_group(make_guard, tools, commands):
    guard = make_guard(OPS)
    agent = openai_agent(openai_agents.guard_tools([agents.function_tool(tools[0])], guard), bash(A))
    result = asyncio.run(agents.Runner.run(agent, "go"))
    (state := result.to_state()).approve(result.interruptions[0])
    assert "1 approval from ops" in openai_results(asyncio.run(agents.Runner.run(agent, state)))[0]
    assert commands() == []


@pytest.mark.parametrize("answer", [YES, NO, None])
def test_an_openai_approval_after_the_inbox_only_resumes(answer, make_guard, tools, commands, clock):
    guard = make_guard()
    agent = openai_agent(openai_agents.guard_tools([agents.function_tool(tools[0])], guard), bash(A))
    result = asyncio.run(agents.Runner.run(agent, "go"))
    if answer:
        guard.answer(guard.waiting()[0].id, answer, via="inbox")
    else:
        clock.skip(1000)
    (state := result.to_state()).approve(result.interruptions[0])
    asyncio.run(agents.Runner.run(agent, state))
    assert commands() == [A] * (answer is YES)


def test_pydantic_ai_defers_again_until_the_group_has_answered(make_guard):
    guard, ran = make_guard(OPS), []
    outputs = [str, pydantic_ai.DeferredToolRequests]
    agent = pydantic_ai.Agent(CallsEveryTool(), capabilities=[Guardrail(guard)], output_type=outputs)

    @agent.tool_plain(name="bash")
    def shell(command: str) -> str:
        ran.append(command)
        return "done"

    def resumed(result):
        results = pydantic_ai.DeferredToolResults(approvals={result.output.approvals[0].tool_call_id: True})
        return agent.run_sync(message_history=result.all_messages(), deferred_tool_results=results)

    result = resumed(agent.run_sync("go"))
    assert ran == []
    (request,) = guard.waiting()
    assert request.input_schema["properties"] == {"command": {"type": "string"}}
    guard.answer(request.id, YES, via="test", token=ops_token(guard))
    resumed(result)
    assert len(ran) == 1
