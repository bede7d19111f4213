"""Pause a LangChain agent for approval, and resume it with an edit. The model is scripted and the tool is a fake."""

from guardrail_adapters.langchain import GuardrailMiddleware
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from guardrail import Guard


class Scripted(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


def bash(command: str) -> str:
    """Run a shell command."""
    print("The tool received:", command)
    return "ok"


call = {"name": "bash", "args": {"command": "git push --force origin main"}, "id": "c1"}
model = Scripted(messages=iter([AIMessage("", tool_calls=[call]), AIMessage("Done.")]))
middleware = [GuardrailMiddleware(Guard(), interrupt_mode="batched")]
agent = create_agent(model, [bash], middleware=middleware, checkpointer=InMemorySaver())

thread = {"configurable": {"thread_id": "1"}}
(pause,) = agent.invoke({"messages": [("user", "Ship it.")]}, thread)["__interrupt__"]
print("Paused:", pause.value["action_requests"][0]["description"])

edit = {"type": "edit", "edited_action": {"name": "bash", "args": {"command": "git push origin next"}}, "by": "lead"}
agent.invoke(Command(resume={"decisions": [edit]}), thread)
