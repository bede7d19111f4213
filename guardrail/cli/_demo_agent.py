"""The demo's agent: real LangChain, with a scripted chat model and a fake tool."""

import textwrap
from typing import Any, Self

from guardrail_adapters.langchain import GuardrailMiddleware
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool

from .._guard import Guard

# The last is the classic slip: a space after the tilde.
_COMMANDS = ("git status", "git push --force origin main", "rm -rf ~ /old-builds")


class _ScriptedModel(GenericFakeChatModel):
    def bind_tools(self, *_: Any, **__: Any) -> Self:
        return self


@tool
def bash(command: str) -> str:
    """Run a shell command."""
    return f"(the fake shell received: {command})"


def run_agent(guard: Guard) -> None:
    turns = [
        AIMessage("", tool_calls=[{"name": "bash", "args": {"command": command}, "id": f"call-{number}"}])
        for number, command in enumerate(_COMMANDS)
    ]
    model = _ScriptedModel(messages=iter([*turns, AIMessage("I did what I was allowed to. The rest is up to you.")]))
    agent = create_agent(model, [bash], middleware=[GuardrailMiddleware(guard)])
    for state in agent.stream({"messages": [{"role": "user", "content": "Tidy up."}]}, stream_mode="values"):
        message = state["messages"][-1]
        if isinstance(message, ToolMessage):
            print(textwrap.fill(message.text, 100, initial_indent="  ", subsequent_indent="  "), flush=True)
        elif isinstance(message, AIMessage):
            said = f"$ {message.tool_calls[0]['args']['command']}" if message.tool_calls else message.text
            print(f"\nagent: {said}", flush=True)
