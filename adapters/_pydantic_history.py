"""The conversation of a Pydantic AI run."""

import threading
from collections.abc import Sequence
from typing import Any

from pydantic_ai import RunContext
from pydantic_ai.messages import (
    BaseToolCallPart,
    BaseToolReturnPart,
    InstructionPart,
    ModelMessage,
    ModelRequest,
    SpeechPart,
    TextContent,
    ToolReturn,
    ToolReturnPart,
    UserPromptPart,
)

from guardrail import Guard

from ._history import Message, Transcript, catch_up, digest, hear, named, trust
from ._shared import parsed


class Run:
    """`outermost` is the context of the run that a person began: this one, or the one whose tool this runs in."""

    def __init__(self, guard: Guard, outermost: RunContext[Any]) -> None:
        self._guard, self._id, self._lock = guard, str(outermost.run_id), threading.Lock()
        self._name = named(guard, outermost.conversation_id or outermost.run_id)
        # A copy, since a history processor may trim the run's own before a failed attempt is made again.
        prompt = _text(outermost.prompt or "")
        history = _transcript([one for one in outermost.messages if not prompt or one.run_id != self._id], words=True)
        with_prompt = Transcript(
            history.length + 1,
            lambda place: history.read(place) if place < history.length else Message(self._id, prompt),
        )
        self._unheard: Transcript | None = with_prompt if prompt else history

    def tell(self, ctx: RunContext[Any]) -> str:
        chat = self._guard.conversation(self._name)
        with self._lock:
            if self._unheard and not chat.has(self._id):
                hear(chat, self._unheard, self._id, 1)
                chat.mark(self._id)
            self._unheard = None
        catch_up(chat, _transcript(ctx.messages, words=False))
        return self._name

    def trust(self, ctx: RunContext[Any], instructions: Sequence[InstructionPart] | None) -> None:
        """Only literal text: a function's may hold what it retrieved."""
        fixed = [
            *getattr(ctx.agent, "_system_prompts", ()),
            *(one.content for one in instructions or () if not one.dynamic),
        ]
        trust(self._guard.conversation(self._name), "\n".join(fixed))


def results_in(result: Any) -> list[Any]:
    """What the model will read of it."""
    return [result.return_value, _text(result.content or "")] if isinstance(result, ToolReturn) else [result]


def _transcript(messages: Sequence[ModelMessage], *, words: bool) -> Transcript:
    def read(place: int) -> Message:
        message = messages[place]
        if not isinstance(message, ModelRequest):
            parts = [part for part in message.parts if isinstance(part, BaseToolCallPart)]
            calls = [(part.tool_call_id, part.tool_name, parsed(part.args or {})) for part in parts]
            id_ = digest(message.timestamp, [part.tool_call_id for part in parts])
            return Message(id_, reply=message.text or "", calls=calls)
        returns = [part for part in message.parts if isinstance(part, BaseToolReturnPart)]
        results = [(part.tool_call_id, part.content) for part in returns if part.outcome == "success"]
        # A tool's further content, and what it enqueues, are user prompts too. They never open a run.
        opens = not place or not message.run_id or messages[place - 1].run_id != message.run_id
        if not (words and opens) or any(isinstance(part, ToolReturnPart) for part in message.parts):
            return Message(results=results)
        said = [_text(part.content) for part in message.parts if isinstance(part, UserPromptPart)]
        said += [part.transcript or "" for part in message.parts if isinstance(part, SpeechPart)]
        return Message(message.run_id, "\n\n".join(filter(None, said)))

    return Transcript(len(messages), read)


def _text(content: str | Sequence[Any]) -> str:
    """Without files, or data that the application attached."""
    if isinstance(content, str):
        return content
    return "\n".join(one if isinstance(one, str) else one.content for one in content if type(one) in (str, TextContent))
