"""`guardrail demo`."""

import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any, Self

from .._guard import Guard
from .._types import needs_extra
from ..approvals import TerminalApprover
from ._calls import records, show

# The last is the classic slip: a space after the tilde.
_COMMANDS = ("git status", "git push --force origin main", "rm -rf ~ /old-builds")


def demo() -> None:
    """Watch the guard on a LangChain agent with a scripted model and a fake shell. Nothing is really run."""
    with needs_extra("demo", "langchain"):
        import langchain.agents  # noqa: F401
    with tempfile.TemporaryDirectory() as scratch:
        project, store = Path(scratch, "project"), Path(scratch, "audit.db")
        project.mkdir()
        print("An agent is asked to tidy up a project. Its shell is a fake that runs nothing.")
        if not (sys.stdin and sys.stdin.isatty()):
            print("There is no terminal, so nobody can approve an escalated call.")
        with Guard(approver=TerminalApprover(), store=store, workspace=project) as guard:
            _run_agent(guard)
        print("\nThe audit trail:")
        show(records(str(store)))


def _run_agent(guard: Guard) -> None:
    from guardrail_adapters.langchain import GuardrailMiddleware
    from langchain.agents import create_agent
    from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage, ToolMessage
    from langchain_core.tools import tool

    class ScriptedModel(GenericFakeChatModel):
        def bind_tools(self, *_: Any, **__: Any) -> Self:
            return self

    @tool
    def bash(command: str) -> str:
        """Run a shell command."""
        return f"(the fake shell received: {command})"

    turns = [
        AIMessage("", tool_calls=[{"name": "bash", "args": {"command": command}, "id": f"call-{number}"}])
        for number, command in enumerate(_COMMANDS)
    ]
    model = ScriptedModel(messages=iter([*turns, AIMessage("I did what I was allowed to. The rest is up to you.")]))
    agent = create_agent(model, [bash], middleware=[GuardrailMiddleware(guard)])
    for state in agent.stream({"messages": [{"role": "user", "content": "Tidy up."}]}, stream_mode="values"):
        message = state["messages"][-1]
        if isinstance(message, ToolMessage):
            print(textwrap.fill(message.text, 100, initial_indent="  ", subsequent_indent="  "), flush=True)
        elif isinstance(message, AIMessage):
            said = f"$ {message.tool_calls[0]['args']['command']}" if message.tool_calls else message.text
            print(f"\nagent: {said}", flush=True)
