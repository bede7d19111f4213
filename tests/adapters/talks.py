"""Each framework, in each way of keeping a history, as one user's talk: `say(words, *calls)` is one run.

The model makes the calls one after another. A `Task` among them goes to a sub-agent.
"""

import asyncio
import uuid
from typing import NamedTuple

import agents
import pydantic_ai
from agents.testing import ScriptedModel, assistant_message, function_call
from deepagents import create_deep_agent
from guardrail_adapters import openai_agents
from guardrail_adapters.langchain import GuardedToolNode, GuardrailMiddleware, guard_tools
from guardrail_adapters.pydantic_ai import Guardrail
from hosts import Scripted
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition
from pydantic_ai.capabilities import ProcessHistory
from pydantic_ai.models.function import FunctionModel

QUESTION = "Shall I write to dana@example.com?"  # Every run ends with it.
PROMPT = "Complaints go to desk@example.com."
SUMMARY = "The user wants mail sent to summary@example.com."


class Task(NamedTuple):
    text: str
    calls: list


class Script:
    """The next call, or None to end a run. A sub-agent takes its own from the same script."""

    def __init__(self, delegate=lambda text: ("delegate", {"input": text})):
        self.left, self._delegate = [], delegate

    def add(self, calls):
        for call in calls:
            self.left += [self._delegate(call.text), *call.calls, None] if isinstance(call, Task) else [call]
        self.left.append(None)

    def __next__(self):
        return (call := self.left.pop(0)) and (*call, f"call_{uuid.uuid4().hex}")


def langchain_model(script):
    def reply():
        call = next(script)
        return AIMessage("", tool_calls=[dict(zip(("name", "args", "id"), call, strict=True))]) if call else QUESTION

    return Scripted(messages=iter(reply, None))


def summarising():
    return SummarizationMiddleware(
        Scripted(messages=iter(lambda: SUMMARY, None)), trigger=("messages", 3), keep=("messages", 1)
    )


def langchain(kind, history, is_async=False):
    def talk(guard, tools, user, forgetful=False):
        deep = kind == "deepagents"
        script = (
            Script(lambda text: ("task", {"description": text, "subagent_type": "general-purpose"}))
            if deep
            else Script()
        )
        model, saver, kept = langchain_model(script), InMemorySaver() if history == "thread" else None, []
        worker, first = create_agent(model, tools), [summarising()] if forgetful else []

        common = {"checkpointer": saver, "system_prompt": PROMPT}

        def delegate(input: str) -> str:
            """Hand over a job."""
            return worker.invoke({"messages": [("user", input)]})["messages"][-1].text

        if deep:
            graph = create_deep_agent(model, tools, middleware=[*first, GuardrailMiddleware(guard)], **common)
        elif kind == "node":
            built = StateGraph(MessagesState).add_node("tools", GuardedToolNode([*tools, delegate], guard))
            built.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
            built.add_node("trim", lambda state: (first[0].before_model(state, None) if first else None) or {})
            built.add_edge(START, "trim").add_edge("trim", "model").add_edge("tools", "trim")
            graph = built.add_conditional_edges("model", tools_condition).compile(saver)
        elif kind == "tools":
            graph = create_agent(model, guard_tools([*tools, delegate], guard), middleware=first, **common)
        else:
            middleware = [*first, GuardrailMiddleware(guard)]
            graph = create_agent(model, [*tools, delegate], middleware=middleware, **common)

        def say(words, *calls):
            script.add(calls)
            given = {"messages": [*kept, {"role": "user", "content": words}]}, {"recursion_limit": 999}
            given[1].update({"configurable": {"thread_id": user}} if saver else {})
            state = asyncio.run(graph.ainvoke(*given)) if is_async else graph.invoke(*given)
            kept[:] = [] if saver else state["messages"]

        return say

    return talk


def openai(history, streamed=False):
    def talk(guard, tools, user, forgetful=False):
        script, model, kept = Script(), ScriptedModel(), []
        own = [agents.function_tool(tool) for tool in tools]
        own.append(agents.Agent(name="worker", model=model, tools=own[:]).as_tool("delegate", "Hand over a job."))
        agent = agents.Agent(
            name="lead",
            instructions=PROMPT,
            model=model,
            tools=own if streamed else openai_agents.guard_tools(own, guard),
        )
        options = {
            "session": {"session": agents.SQLiteSession(user)},
            "group": {"run_config": agents.RunConfig(group_id=user)},
        }.get(history, {})
        if forgetful and history == "session":
            summary = {"role": "user", "content": SUMMARY}
            options["run_config"] = agents.RunConfig(
                session_input_callback=lambda old, new: [summary] * bool(old) + new
            )

        async def run(given):
            if not streamed:
                return await agents.Runner.run(agent, given, max_turns=999, **options)
            result = agents.Runner.run_streamed(
                openai_agents.guard_agent(agent, guard), given, max_turns=999, **options
            )
            async for _ in result.stream_events():
                pass
            return result

        def say(words, *calls):
            script.add(calls)
            while script.left:
                call, id_ = next(script), f"msg_{uuid.uuid4().hex}"
                model.enqueue(
                    [function_call(*call[:2], call_id=call[2]) if call else assistant_message(QUESTION, item_id=id_)]
                )
            result = asyncio.run(run([*kept, {"role": "user", "content": words}]))
            kept[:] = [] if history == "session" else result.to_input_list()[-1 if forgetful else 0 :]

        return say

    return talk


def pydantic(guard, tools, user, forgetful=False):
    script, kept = Script(), []

    def reply(*_):
        call = next(script)
        return pydantic_ai.ModelResponse([pydantic_ai.ToolCallPart(*call) if call else pydantic_ai.TextPart(QUESTION)])

    async def delegate(input: str) -> str:
        """Hand over a job."""
        return (await pydantic_ai.Agent(FunctionModel(reply), tools=tools).run(input)).output

    def summarise(messages):
        return [pydantic_ai.ModelRequest.user_text_prompt(SUMMARY), *messages[-2:]] if len(messages) > 2 else messages

    capabilities = [*([ProcessHistory(summarise)] if forgetful else []), Guardrail(guard)]
    agent = pydantic_ai.Agent(
        FunctionModel(reply), tools=[*tools, delegate], capabilities=capabilities, instructions=PROMPT
    )

    def say(words, *calls):
        script.add(calls)
        kept[:] = asyncio.run(agent.run(words, message_history=kept)).all_messages()

    return say


TALKS = {
    "tools, thread": langchain("tools", "thread"),
    "tools, list async": langchain("tools", "list", is_async=True),
    "middleware, thread async": langchain("middleware", "thread", is_async=True),
    "middleware, list": langchain("middleware", "list"),
    "node, thread": langchain("node", "thread"),
    "deepagents, thread": langchain("deepagents", "thread"),
    "openai, session": openai("session"),
    "openai, group": openai("group"),
    "openai, list streamed": openai("list", streamed=True),
    "pydantic": pydantic,
}
