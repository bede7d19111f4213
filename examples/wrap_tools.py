"""Wrap a LangChain tool. The tool is a fake that only records what it is given."""

from guardrail_adapters.langchain import guard_tools
from langchain_core.tools import tool

from guardrail import Guard

received: list[str] = []


@tool
def bash(command: str) -> str:
    """Run a shell command."""
    received.append(command)
    return "ok"


with Guard() as guard:
    (guarded,) = guard_tools([bash], guard)
    for command in ("git status", "git push --force origin main", "rm -rf ~"):
        print(f"{command}\n  {guarded.invoke({'command': command})}")

print("The tool received:", received)
