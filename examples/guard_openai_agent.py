"""Approve an OpenAI agent's call in the SDK's own way. The model is scripted and the tool is a fake."""

from agents import Agent, Runner, function_tool, set_tracing_disabled
from agents.testing import ScriptedModel, assistant_message, function_call
from guardrail_adapters.openai_agents import guard_tools

from guardrail import Guard


@function_tool
def bash(command: str) -> str:
    """Run a shell command."""
    print("The tool received:", command)
    return "ok"


set_tracing_disabled(True)
call = function_call("bash", {"command": "git push --force origin main"}, call_id="c1")
model = ScriptedModel([[call], [assistant_message("Done.")]])
agent = Agent(name="release", model=model, tools=guard_tools([bash], Guard()))

result = Runner.run_sync(agent, "Ship it.")
state = result.to_state()
for item in result.interruptions:
    print("Paused:", item.arguments)
    state.approve(item)
Runner.run_sync(agent, state)
