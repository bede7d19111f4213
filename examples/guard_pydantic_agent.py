"""Approve a Pydantic AI agent's deferred call. The model is scripted and the tool is a fake."""

from guardrail_adapters.pydantic_ai import Guardrail
from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from guardrail import Guard


def bash(command: str) -> str:
    """Run a shell command."""
    print("The tool received:", command)
    return "ok"


turns = iter([ToolCallPart("bash", {"command": "git push --force origin main"}, "c1"), TextPart("Done.")])
model = FunctionModel(lambda messages, info: ModelResponse([next(turns)]))
agent = Agent(model, tools=[bash], capabilities=[Guardrail(Guard())], output_type=[str, DeferredToolRequests])

result = agent.run_sync("Ship it.")
print("Paused:", result.output.metadata["c1"]["reason"])
answers = DeferredToolResults(approvals={"c1": True}, metadata={"c1": {"by": "lead"}})
agent.run_sync(message_history=result.all_messages(), deferred_tool_results=answers)
