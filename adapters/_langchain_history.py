"""The conversation of a LangGraph run.

A person's words are those that the application gave the outermost graph. What a node writes as a `HumanMessage`, such
as a summary, a handoff or a sub-agent's task, never passes that way.
"""

import contextlib
import functools
import inspect
import sys
import threading
import uuid
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage, convert_to_messages
from langchain_core.runnables import ensure_config

from guardrail import Conversation, Guard

from ._history import NEARBY, Message, Nameless, Transcript, catch_up, digest, hear, named, trust

_RUN = "__pregel_guardrail_run"  # LangGraph keeps names with this prefix out of streams and checkpoints.
_ROLES = ("user", "human", "assistant", "ai", "system", "tool")


class _Input:
    """What the application gave a graph."""

    def __init__(self, given: Any, id_: str) -> None:
        self.key, messages = _messages_in(given)
        self.messages = _transcript(messages)
        self.id = (self.messages.read(len(messages) - 1).id if messages else None) or id_
        # A node may turn these into a message: a question in the input, or the answer to an `interrupt`.
        self.typed = set(_texts({name: value for name, value in _fields(given).items() if name != self.key}))


class _Run:
    """One invocation of an outermost graph."""

    def __init__(self, graph: Any, given: Any, thread: object, saver: Any) -> None:
        self._graph = graph
        self._given, self._thread = given, thread
        self._saver: Any = saver if hasattr(saver, "list") and thread else None
        self._id, self._lock, self._told = uuid.uuid4().hex, threading.Lock(), set[Guard]()
        self._name: str | None = None
        self._nameless: Nameless | None = None

    @functools.cached_property
    def _input(self) -> _Input:
        return _Input(self._given, self._id)

    @functools.cached_property
    def _given_ids(self) -> list[str | None]:
        return [message.id for message in self._input.messages.latest()]

    def tell(self, guard: Guard, place: Mapping[str, Any], judged: Sequence[str]) -> str:
        state = _state(place, self._input.key)
        with self._lock:
            self._name = self._name or self._choose_a_name(guard)
            chat = guard.conversation(self._name)
            if guard not in self._told:
                self._hear(chat, state)
                trust(chat, _system_prompt(self._graph))
                self._told.add(guard)
        catch_up(chat, _transcript(state, only=self._input.typed), *judged)
        self.ends_with([one for one in state[-1:] if getattr(one, "tool_calls", None)])
        return chat.id

    def ends_with(self, messages: Sequence[Any]) -> None:
        if self._nameless:
            self._nameless.ends_with(one.id for one in messages if one.id not in self._given_ids)

    def _choose_a_name(self, guard: Guard) -> str:
        if not self._thread:
            self._nameless = Nameless.after(self._given_ids)
            return self._nameless.name
        memory = sys.modules.get("langgraph.checkpoint.memory")
        fleeting = memory and type(self._saver) is memory.InMemorySaver
        return named(guard, self._thread, self._saver if fleeting else None)

    def _hear(self, chat: Conversation, state: Sequence[Any]) -> None:
        given, held = self._input.messages, _transcript(state)
        last = given.read(given.length - 1).said if given.length else ""
        nearby = reversed(range(max(0, held.length - NEARBY), held.length))
        place = next((one for one in nearby if held.read(one).said == last), None) if last else None
        unsaved = self._saver and not self._hear_earlier(chat, None if place is None else held.read(place).id)
        if unsaved and place and given.length == 1:  # The thread was filled in another way, or keeps no inputs.
            hear(chat, held._replace(length=place), self._id, 0)
        if place is not None and given.length == 1:  # The state has its id, and the question that it answers.
            question = held.read(place - 1).reply if place else ""
            given = Transcript(2, [Message(reply=question), held.read(place)].__getitem__)
        hear(chat, given, self._id, given.length, may_be_rewritten=False)

    def _hear_earlier(self, chat: Conversation, own_id: str | None) -> bool:
        """Turns in which the guard saw nothing may have been summarised since. False if no earlier input is kept."""
        for limit in (2, NEARBY):
            inputs = [_Input(values.get("__start__"), id_) for id_, values in self._saved(limit)]
            earlier = [one for one in inputs if one.id != own_id]
            known = next((place for place, one in enumerate(earlier) if chat.has(one.id)), None)
            if known is not None or len(inputs) < limit:
                break
        for one in reversed(earlier[:known]):
            hear(chat, one.messages, one.id, one.messages.length, may_be_rewritten=False)
            chat.mark(one.id)
        self._input.typed.update(*(one.typed for one in earlier))
        if self._given is None:  # The way to go on after `update_state`.
            for id_, values in self._saved(1, "update"):
                if (given := _transcript(values.get("messages") or ())).length:
                    last = given.read(given.length - 1)
                    chat.user(last.said, id=last.id or id_)
        return bool(earlier)

    def _saved(self, limit: int, source: str = "input") -> list[tuple[str, dict[str, Any]]]:
        thread = {"configurable": {"thread_id": str(self._thread), "checkpoint_ns": ""}}
        with contextlib.suppress(NotImplementedError):
            saved = self._saver.list(thread, filter={"source": source}, limit=limit)
            return [(one.checkpoint["id"], one.checkpoint["channel_values"]) for one in saved]
        return []


def tell(guard: Guard, place: Mapping[str, Any], *judged: str) -> str | None:
    """Bring the conversation of this place up to date, and return its id."""
    if run := place.get(_RUN):
        return str(run.tell(guard, place, judged))
    return named(guard, thread) if (thread := place.get("thread_id")) else None


def tell_within(guard: Guard, conversation: str | None, place: Mapping[str, Any], *judged: str) -> str | None:
    """For a sub-agent, whose messages hold no words of a person's."""
    if conversation:
        catch_up(guard.conversation(conversation), _transcript(_state(place), only=set()), *judged)
    return conversation


def note_reply(place: Mapping[str, Any], messages: Sequence[BaseMessage]) -> None:
    if run := place.get(_RUN):
        run.ends_with(messages)


def results_in(result: Any) -> Iterator[Any]:
    """What the model will read of a tool's result."""
    if isinstance(result, BaseMessage):
        yield result.content
    elif _is_command(result):
        messages = _messages_in(result)[1]
        yield from (one.content for one in map(_converted, messages[-NEARBY:]) if isinstance(one, ToolMessage))
    elif (
        isinstance(result, list) and result and all(_is_command(one) or isinstance(one, BaseMessage) for one in result)
    ):
        for one in result:
            yield from results_in(one)
    else:
        yield result


@functools.cache
def watch_graphs() -> None:
    """Make every outermost graph note its input in its config, where guarded calls find it. Nothing is stored here."""
    try:
        from langgraph.pregel import Pregel
    except ImportError:
        return

    def noting(plain: Any) -> Any:
        @functools.wraps(plain)
        def stream(self: Any, input: Any, config: Any = None, *args: Any, **options: Any) -> Any:
            own, around = (config or {}).get("configurable") or {}, ensure_config().get("configurable", {})
            place = {**around, **((self.config or {}).get("configurable") or {}), **own}
            thread = (config or {}).get("thread_id") or place.get("thread_id")
            run = place.get(_RUN) or _Run(self, input, thread, place.get("__pregel_checkpointer") or self.checkpointer)
            if own or _RUN not in around:
                config = {**(config or {}), "configurable": {**own, _RUN: run}}
            return plain(self, input, config, *args, **options)

        return stream

    for name in ("stream", "astream"):
        setattr(Pregel, name, noting(getattr(Pregel, name)))


def _system_prompt(graph: Any) -> str:
    """The one given to `create_agent`. What the model gets may have retrieved text or the agent's own notes in it."""
    node = getattr(getattr(graph.nodes.get("model"), "bound", None), "func", None)
    if not inspect.isfunction(node) or node.__module__ != "langchain.agents.factory":
        return ""
    return getattr(inspect.getclosurevars(node).nonlocals.get("system_message"), "text", "")


def _state(place: Mapping[str, Any], key: str = "messages") -> Sequence[Any]:
    for name in (key, "messages"):
        with contextlib.suppress(KeyError):
            return messages if isinstance(messages := place["__pregel_read"](name), list | tuple) else ()
    return ()


def _is_command(value: Any) -> bool:
    return (types := sys.modules.get("langgraph.types")) is not None and isinstance(value, types.Command)


def _fields(given: Any) -> Mapping[str, Any]:
    if _is_command(given):
        return {**_fields(given.update), "__resume__": given.resume}
    if isinstance(given, Mapping):
        return given
    return {"input": given} if isinstance(given, BaseMessage) else getattr(given, "__dict__", {"input": given})


def _messages_in(given: Any) -> tuple[str, Sequence[Any]]:
    """The name of an input's messages, and those."""
    fields = _fields(given)
    if value := fields.get("messages"):
        return "messages", value if isinstance(value, list) else [value]
    for name, value in fields.items():
        last = value[-1] if isinstance(value, list) and value else value
        role = last.get("role") if isinstance(last, dict) else last[0] if isinstance(last, tuple) and last else None
        if isinstance(last, BaseMessage) or (isinstance(role, str) and role in _ROLES):
            return name, value if isinstance(value, list) else [value]
    return "messages", ()


def _texts(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping) and depth < 3:
        for member in value.values():
            yield from _texts(member, depth + 1)


def _converted(message: Any) -> BaseMessage | None:
    with contextlib.suppress(ValueError, TypeError, NotImplementedError, KeyError):  # A graph may keep anything there.
        return convert_to_messages([message])[0]
    return None


def _transcript(messages: Sequence[Any], only: set[str] | None = None) -> Transcript:
    """With `only`, those texts alone are a person's."""
    speaker = getattr(_converted(messages[-1]), "name", None) if messages else None

    @functools.cache
    def read(place: int) -> Message:
        message = _converted(messages[place])
        if isinstance(message, AIMessage):
            calls = [(call["id"] or "", call["name"], call["args"]) for call in message.tool_calls]
            return Message(message.id or (digest(calls) if calls else None), reply=message.text, calls=calls)
        if isinstance(message, ToolMessage):
            return Message(results=[(message.tool_call_id, message.content)] if message.status != "error" else ())
        if not message or not (isinstance(message, HumanMessage) or getattr(message, "role", None) in _ROLES[:2]):
            return Message()
        if only is not None:
            return Message(message.id or digest(message.text), message.text) if message.text in only else Message()
        # A history that is handed back has the harness's messages in it, and those that agents signed.
        made = "lc_source" in message.additional_kwargs or message.name not in (None, speaker)
        return Message() if made else Message(message.id, message.text)

    return Transcript(len(messages), read)
