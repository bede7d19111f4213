"""Each host, driven alike: one turn of parallel calls, with `answer` in the place of the person.

`answer` gets the arguments as they are shown, and returns an Approval. A host returns what its agent reads.
"""

import asyncio
import functools
import itertools
import json
import sys
import uuid
from pathlib import Path

import agents
import mcp
import mcp_types
import pydantic_ai
from agents.testing import ScriptedModel, assistant_message, function_call
from deepagents import create_deep_agent
from fake_tools import fixed_model, make_tools
from guardrail_adapters import openai_agents
from guardrail_adapters.langchain import GuardedToolNode, GuardrailMiddleware, guard_tools
from guardrail_adapters.pydantic_ai import Guardrail
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command
from pydantic_ai.models.function import FunctionModel

import guardrail.hook
from guardrail import Approval, ApprovalError, Guard

SERVER = Path(__file__).parent / "fake_tools.py"
THREAD = {"configurable": {"thread_id": "t1"}}
GO = {"messages": [("user", "go")]}
STATUS, PUSH, WIPE = "git status", "git push --force origin a", "rm -rf ~"
MODEL = fixed_model()
agents.set_tracing_disabled(True)


class Scripted(GenericFakeChatModel):
    def bind_tools(self, tools, **_):
        return self


def bash(*commands):
    return [("bash", {"command": command}) for command in commands]


def turn(calls):
    return AIMessage("", tool_calls=[{"name": n, "args": a, "id": f"c{i}"} for i, (n, a) in enumerate(calls)])


def scripted(*turns):
    return Scripted(messages=iter([*map(turn, turns), AIMessage("done")]))


def one_node(node, calls, checkpointer):
    graph = StateGraph(MessagesState).add_node("model", lambda _: {"messages": [turn(calls)]}).add_node("tools", node)
    return graph.add_edge(START, "model").add_edge("model", "tools").compile(checkpointer)


def _decision(action, approval):
    if approval.args is not None:
        return {"type": "edit", "edited_action": {"name": action["name"], "args": approval.args}}
    return {"type": "approve"} if approval.approved else {"type": "reject", "message": approval.note}


def _answer_in_the_queue(guard, request, approval):
    """The queue refuses an edit that would be blocked, so its reviewer rejects the call and says why."""
    try:
        guard.answer(request.id, approval, via="test")
    except ApprovalError as refusal:
        if "The edit would be blocked" not in str(refusal):
            raise
        guard.answer(request.id, Approval(approved=False, note=str(refusal)), via="test")


def langchain(kind, mode, is_async=False):
    def drive(options, ran, calls, answer):
        guard = Guard(**options, model=MODEL, approver=None if mode else lambda request: answer(request.args))
        tools, saver = make_tools(ran), InMemorySaver()
        if kind == "node":
            graph = one_node(GuardedToolNode(tools, guard, interrupt_mode=mode), calls, saver)
        elif kind == "deepagents":
            middleware = [GuardrailMiddleware(guard, interrupt_mode=mode)]
            graph = create_deep_agent(scripted(calls), tools, middleware=middleware, checkpointer=saver)
        else:
            middleware = [] if kind == "tools" else [GuardrailMiddleware(guard, interrupt_mode=mode)]
            tools = (
                tools
                if kind == "middleware"
                else guard_tools(tools, guard, interrupt_mode=mode if kind == "tools" else None)
            )
            graph = create_agent(scripted(calls), tools, middleware=middleware, checkpointer=saver)
        invoke = (
            (lambda given: asyncio.run(graph.ainvoke(given, THREAD)))
            if is_async
            else (lambda given: graph.invoke(given, THREAD))
        )
        state = invoke({"messages": [("user", "go")]})
        while pauses := state.get("__interrupt__"):
            pause = pauses[-1]  # One at a time, so that the others are replayed.
            actions = pause.value["action_requests"] if mode == "batched" else [pause.value]
            decisions = [_decision(action, answer(action["args"])) for action in actions]
            state = invoke(Command(resume={pause.id: {"decisions": decisions} if mode == "batched" else decisions[0]}))
        results = {one.tool_call_id: one.text for one in state["messages"] if isinstance(one, ToolMessage)}
        return [results[f"c{number}"] for number in range(len(calls))]

    return drive


def openai_agent(tools, *turns):
    ids = (f"c{number}" for number in itertools.count())
    steps = [[function_call(*call, call_id=next(ids)) for call in calls] for calls in turns]
    return agents.Agent(name="worker", model=ScriptedModel([*steps, [assistant_message("done")]]), tools=tools)


def openai_results(result):
    items = (item for item in result.to_input_list() if item.get("type") == "function_call_output")
    return [item["output"] for item in sorted(items, key=lambda item: item["call_id"])]


def openai(pauses):
    async def drive(options, ran, calls, answer):
        guard = Guard(**options, model=MODEL, approver=None if pauses else lambda request: answer(request.args))
        tools = [agents.function_tool(tool, strict_mode=False) for tool in make_tools(ran)]
        agent = openai_agent(openai_agents.guard_tools(tools, guard), calls)
        result = await agents.Runner.run(agent, "go")
        while result.interruptions:
            state = await agents.RunState.from_string(agent, result.to_state().to_string())
            item = state.get_interruptions()[-1]
            request = next((one for one in guard.waiting() if one.call_id == item.call_id), None)
            if (approval := answer(request and request.args)).args is not None:
                _answer_in_the_queue(guard, request, approval)
            state.approve(item) if approval.approved else state.reject(item, rejection_message=approval.note)
            result = await agents.Runner.run(agent, state)
        return openai_results(result)

    return lambda *args: asyncio.run(drive(*args))


def pydantic_agent(tools, capabilities, *turns):
    def model(messages, _):
        done = sum(isinstance(message, pydantic_ai.ModelResponse) for message in messages)
        calls = [pydantic_ai.ToolCallPart(n, a, f"c{i}") for i, (n, a) in enumerate((*turns, ())[done])]
        return pydantic_ai.ModelResponse(calls or [pydantic_ai.TextPart("done")])

    outputs = [str, pydantic_ai.DeferredToolRequests]
    return pydantic_ai.Agent(FunctionModel(model), tools=tools, capabilities=capabilities, output_type=outputs)


def pydantic_resume(agent, result, approvals, **more):
    history = pydantic_ai.ModelMessagesTypeAdapter.validate_json(result.all_messages_json())
    answers = pydantic_ai.DeferredToolResults(approvals=approvals, **more)
    return asyncio.run(agent.run(message_history=history, deferred_tool_results=answers))


def pydantic_results(result):
    parts = [p for message in result.all_messages() for p in message.parts if isinstance(p, pydantic_ai.ToolReturnPart)]
    return [part.content for part in sorted(parts, key=lambda part: part.tool_call_id)]


def pydantic(pauses):
    def drive(options, ran, calls, answer):
        guard = Guard(**options, model=MODEL, approver=None if pauses else lambda request: answer(request.args))
        agent = pydantic_agent(make_tools(ran), [Guardrail(guard)], calls)
        result = asyncio.run(agent.run("go"))
        while isinstance(result.output, pydantic_ai.DeferredToolRequests):
            answers = {id_: answer(shown["args"]) for id_, shown in result.output.metadata.items()}
            approvals = {
                id_: pydantic_ai.ToolApproved(override_args=one.args)
                if one.approved
                else pydantic_ai.ToolDenied(one.note)
                for id_, one in answers.items()
            }
            result = pydantic_resume(agent, result, approvals)
        return pydantic_results(result)

    return drive


def flags(options):
    return [word for name, value in options.items() for word in (f"--{name.replace('_', '-')}", str(value))]


def proxied(options, *server):
    words = [SERVER, "proxy", json.dumps(options, default=str), *server]
    return mcp.StdioServerParameters(command=sys.executable, args=list(map(str, words)))


def proxy(mode, elicits):
    async def drive(options, ran, calls, answer):
        async def elicit(_, params):
            shown, _ = json.JSONDecoder().raw_decode(params.message.partition(" with ")[2])
            approval = await asyncio.to_thread(answer, shown)
            edit = {} if approval.args is None else {"arguments": json.dumps(approval.args)}
            content = {"approve": approval.approved, "message": approval.note or "", **edit}
            return mcp_types.ElicitResult(action="accept", content=content)

        server = proxied(options, sys.executable, SERVER, "bare", ran)
        async with mcp.Client(server, mode=mode, elicitation_callback=elicit if elicits else None) as client:
            results = asyncio.gather(*(client.call_tool(*call) for call in calls))
            while not (await asyncio.wait([results], timeout=0.05))[0]:
                if not elicits:
                    await asyncio.to_thread(_review, options["store"], answer)
            return ["\n\n".join(block.text for block in result.content) for result in results.result()]

    return lambda *args: asyncio.run(drive(*args))


_reviewer = functools.lru_cache(1)(lambda store: Guard(store=store, model=MODEL))


def _review(store, answer):
    guard = _reviewer(store)
    for request in guard.waiting() if not Path(store).is_dir() else ():
        approval = answer(request.args)
        if any(one.id == request.id for one in guard.waiting()):
            _answer_in_the_queue(guard, request, approval)


def hook(event, *flags):
    """What the hook says, from its judging part in this process."""
    chosen = guardrail.hook.options(list(map(str, flags)))
    chosen.model = MODEL
    said = guardrail.hook.answer(event if isinstance(event, bytes) else json.dumps(event).encode(), chosen)
    return said and said["hookSpecificOutput"]


def codex(options, ran, calls, answer):
    """The host's part is played here: it runs a call unless the hook stops it, and the agent tries once more."""
    tools = {tool.__name__: tool for tool in make_tools(ran)}

    def attempt(name, args):
        event = {"tool_name": name, "tool_input": args, "tool_use_id": uuid.uuid4().hex, "session_id": "s1"}
        said = hook(event, "--host", "codex", *flags(options))
        return said["permissionDecisionReason"] if said else tools[name](**args)

    results = [attempt(*call) for call in calls]
    _review(options["store"], answer)
    return [attempt(*call) if "same call again" in said else said for call, said in zip(calls, results, strict=True)]


HOSTS = {
    **{
        f"{kind} {mode or 'approver'}{' async' * is_async}": langchain(kind, mode, is_async)
        for kind, modes in (
            ("tools", (None, "per_call", "batched")),
            ("middleware", (None, "per_call", "batched")),
            ("both", ("batched",)),
            ("node", ("per_call",)),
        )
        for mode in modes
        for is_async in (False, True)
    },
    "deepagents approver": langchain("deepagents", None),
    "deepagents batched async": langchain("deepagents", "batched", is_async=True),
    "openai": openai(pauses=True),
    "openai approver": openai(pauses=False),
    "pydantic": pydantic(pauses=True),
    "pydantic approver": pydantic(pauses=False),
    "mcp 2025": proxy("legacy", elicits=True),
    "mcp 2026": proxy("auto", elicits=True),
    "mcp queue": proxy("auto", elicits=False),
    "codex": codex,
}
