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

_BRANCH = "guardrail_branch"  # In a message's metadata, which is saved with it and never sent to the model.
_claiming = threading.Lock()


class Run:
    """`outermost` is the context of the run that a person began: this one, or the one whose tool this runs in."""

    def __init__(self, guard: Guard, outermost: RunContext[Any], *, id_given: bool) -> None:
        self._guard, self._id, self._lock = guard, str(outermost.run_id), threading.Lock()
        self._trunk = named(guard, outermost.conversation_id or outermost.run_id)
        earlier = [
            one
            for one in outermost.messages
            if one.conversation_id == outermost.conversation_id and one.run_id != self._id
        ]
        self._branch = next(filter(None, ((one.metadata or {}).get(_BRANCH) for one in reversed(earlier))), None)
        # The run that this one goes on from, unless it is sure to be the same person's.
        self._after = str(earlier[-1].run_id) if earlier and not id_given and not _is_paused(earlier) else None
        # A copy, since a history processor may trim the run's own before a failed attempt is made again.
        prompt = _text(outermost.prompt or "")
        history = _transcript([one for one in outermost.messages if not prompt or one.run_id != self._id], words=True)
        with_prompt = Transcript(
            history.length + 1,
            lambda place: history.read(place) if place < history.length else Message(self._id, prompt),
        )
        self._unheard: Transcript | None = with_prompt if prompt else history

    @property
    def _name(self) -> str:
        return f"{self._trunk}#{self._branch!s:.12}" if self._branch else self._trunk

    def tell(self, ctx: RunContext[Any]) -> str:
        with self._lock:
            if self._after:
                self._branch_off_if_second()
                self._after = None
            chat = self._guard.conversation(self._name)
            if self._unheard and not chat.has(self._id):
                hear(chat, self._unheard, self._id, 1)
                chat.mark(self._id)
            self._unheard = None
        catch_up(chat, _transcript(ctx.messages, words=False))
        return self._name

    def _branch_off_if_second(self) -> None:
        """Pydantic AI takes the id from the history, which several users may start from. The first keeps it."""
        chat, taken = self._guard.conversation(self._name), f"after {self._after}"
        with _claiming:
            if not chat.has(taken):
                chat.mark(taken, f"{taken} {self._id}")
        if chat.has(f"{taken} {self._id}"):
            return
        self._branch = digest(self._id)[:12]
        if history := self._unheard:  # What the first did not take for a person's words may be a summary.

            def read(place: int) -> Message:
                one = history.read(place)
                is_heard = not one.said or one.id == self._id or chat.has(one.id or history.fingerprint(place))
                return one if is_heard else one._replace(said="")

            self._unheard = history._replace(read=read)

    def stamp(self, message: ModelMessage) -> None:
        """So that a later run on this history finds its branch, in any process."""
        if self._branch:
            message.metadata = {**(message.metadata or {}), _BRANCH: self._branch}

    def trust(self, ctx: RunContext[Any], instructions: Sequence[InstructionPart] | None) -> None:
        """Only literal text: a function's may hold what it retrieved."""
        fixed = [
            *getattr(ctx.agent, "_system_prompts", ()),
            *(one.content for one in instructions or () if not one.dynamic),
        ]
        trust(self._guard.conversation(self._name), "\n".join(fixed))


def _is_paused(messages: Sequence[ModelMessage]) -> bool:
    """Whether calls still wait for their answers, which belong to the conversation that they were asked in."""
    answered = set[str]()
    for message in reversed(messages):
        if not isinstance(message, ModelRequest):
            return any(call.tool_call_id not in answered for call in message.tool_calls)
        answered.update(getattr(part, "tool_call_id", "") for part in message.parts)
    return False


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
