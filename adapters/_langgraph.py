"""Ask a person through LangGraph's `interrupt`, in the stock human-in-the-loop formats."""

import contextlib
import json
from collections.abc import Callable
from typing import Annotated, Any, Literal, NotRequired, TypeVar

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.errors import GraphInterrupt
from langgraph.types import interrupt
from pydantic import Discriminator, Field, create_model
from typing_extensions import TypedDict

from guardrail import Approval, ApprovalRequest, Guard, GuardrailError, Permit

from ._shared import UNSEEN, as_json, why

_VIA = "langgraph"
Result = TypeVar("Result")


class _Signed(TypedDict):
    by: NotRequired[str]  # Ours: the stock formats do not say who answered.


class _Action(TypedDict):
    name: str
    args: dict[str, Any]


class Approve(_Signed):
    type: Literal["approve"]


class Edit(_Signed):
    type: Literal["edit"]
    edited_action: _Action


class Reject(_Signed):
    type: Literal["reject"]
    message: NotRequired[str | None]


class Respond(_Signed):
    type: Literal["respond"]
    message: str


Choice = Approve | Edit | Reject | Respond
_ANSWER: Any = Annotated[Choice, Discriminator("type")]


class InTheQueue(TypedDict):
    """No person's answer: the run went on because the call's request no longer waited. The store knows why."""

    type: Literal["queue"]


class Asked(TypedDict):
    """A call that was put to a person together with its siblings. It is kept in the graph's state."""

    key: str
    request_id: str
    call: dict[str, Any]  # As the model made it.
    shown: dict[str, Any]
    answer: Choice | InTheQueue | None


def shown(name: str, request: ApprovalRequest) -> dict[str, Any]:
    return {"name": name, "args": request.args, "description": why(request)}


def ask_together(actions: list[dict[str, Any]]) -> list[Choice]:
    allowed = ["approve", "edit", "reject", "respond"]
    configs = [{"action_name": action["name"], "allowed_decisions": allowed} for action in actions]
    # With a schema a bad answer is refused, and can be given again. Without one it is saved, and fails for ever.
    count = Field(min_length=len(actions), max_length=len(actions))
    schema: Any = create_model("Decisions", decisions=(list[_ANSWER], count))
    return list(interrupt({"action_requests": actions, "review_configs": configs}, response_schema=schema).decisions)


def no_longer_waiting(guard: Guard, asked: list[Asked]) -> bool:
    with contextlib.suppress(GuardrailError):
        return {one.id for one in guard.waiting()}.isdisjoint(one["request_id"] for one in asked)
    return False


def unless_settled(ask: Callable[[], Result], settled: Callable[[], bool]) -> Result | None:
    """What the run was resumed with. With nothing, it pauses unless the question is settled."""
    try:
        return ask()
    except GraphInterrupt:
        if not settled():
            raise
    return None


def _resume_values(change: Callable[[list[Any]], object]) -> None:
    """A task's interrupts take these by their order. A gap or a spare would hand one the answer to another."""
    place = ensure_config()["configurable"]
    change(values := place["__pregel_scratchpad"].resume)
    place["__pregel_send"]([("__resume__", values)])


def has_checkpointer(config: RunnableConfig) -> bool:
    return config.get("configurable", {}).get("__pregel_checkpointer") is not None


class Pause:
    key: str | None = None  # None where the run cannot pause, and then the guard's own approver is asked.
    obstacle: str | None = None
    response: str | None = None  # What a person gave in place of the tool's result.

    def __init__(
        self, guard: Guard, mode: str, name: str, args: Any, call_id: str, asked: list[Asked], depth: int
    ) -> None:
        self._guard, self._mode, self._name, self._id = guard, mode, name, call_id
        self._earlier = [one for one in asked if one["call"]["id"] == call_id and one["answer"]]
        same = (one for one in self._earlier if as_json([name, args]) == [one["call"]["name"], one["call"]["args"]])
        self._asked = next(same, None)
        config = ensure_config()
        if self._asked:
            self.key = self._asked["key"]
        elif not has_checkpointer(config):
            self.obstacle = "it has no checkpointer. Pass checkpointer= to create_agent or compile, and a thread_id."
        elif _shares_its_task(config):
            self.obstacle = (
                "its node runs several calls as one task, which mixes up their answers. Use GuardedToolNode."
            )
        else:
            # The namespace names the task, and a task has one call at each depth.
            self.key = json.dumps(
                [_VIA, depth, *(str(config["configurable"][n]) for n in ("thread_id", "checkpoint_ns"))]
            )

    def ask(self, permit: Permit) -> None:
        """Raises, to pause, unless the call needs no answer or has one."""
        if not self._asked:
            self._settle_earlier(permit)
        if self.key is None or not (request := permit.open()):
            return
        if self._asked and (answer := self._asked["answer"]):
            if answer["type"] != "queue":
                self._give(permit, answer)
            if not request.decision.needs or answer["type"] == "queue":
                return
        if given := unless_settled(lambda: self._interrupt(request), lambda: permit.answered):
            self._give(permit, given)
            if not permit.answered:  # It did not count. The run pauses as it was, for those whose answer does.
                _resume_values(list.pop)
                ensure_config()["configurable"]["__pregel_scratchpad"].get_null_resume(True)
                self._interrupt(request)
        else:
            approve = Approve(type="approve")  # Only for a request that has its answer, which this cannot change.
            _resume_values(lambda kept: kept.append({"decisions": [approve]} if self._mode == "batched" else approve))

    def _give(self, permit: Permit, answer: Choice) -> None:
        if not permit.resumed:
            permit.refuse(UNSEEN)
        if answer["type"] == "edit" and answer["edited_action"]["name"] != self._name:
            permit.refuse("The reviewer's edit names another tool, and only the arguments can be edited.")
        self.response = answer["message"] if answer["type"] == "respond" else None
        permit.answer(_approval(answer), via=_VIA)

    def _settle_earlier(self, permit: Permit) -> None:
        """The call was rewritten after a person saw it. Their yes does not cover it, but their no does."""
        for one in self._earlier:
            if (answer := one["answer"]) and answer["type"] != "approve" and answer["type"] != "queue":
                with contextlib.suppress(GuardrailError):
                    rejection = Approval(approved=False, by=answer.get("by"), note=_approval(answer).note)
                    self._guard.answer(one["request_id"], rejection, via=_VIA)
            elif self._unopposed(one["request_id"]):
                continue
            permit.refuse("A person rejected or edited it, and then it was changed.")

    def _unopposed(self, request_id: str) -> bool:
        with contextlib.suppress(GuardrailError):
            return not (stored := self._guard.answer_to(request_id)) or (stored.approved and stored.args is None)
        return False

    def _interrupt(self, request: ApprovalRequest) -> Choice:
        action = shown(self._name, request)
        if self._mode == "batched":
            return ask_together([action])[0]
        answer: Choice = interrupt(
            {"type": "tool_approval", "tool_call_id": self._id, **action}, response_schema=_ANSWER
        )
        return answer


def _approval(answer: Choice) -> Approval:
    if answer["type"] == "reject" or answer["type"] == "respond":
        return Approval(approved=False, by=answer.get("by"), note=answer.get("message"))
    args = answer["edited_action"]["args"] if answer["type"] == "edit" else None
    return Approval(approved=True, by=answer.get("by"), args=args)


def _shares_its_task(config: RunnableConfig) -> bool:
    """A task that was sent has a call to itself. Any other runs all the calls of the last message."""
    if config["metadata"]["langgraph_path"][0] == "__pregel_push":
        return False
    try:
        messages = config["configurable"]["__pregel_read"]("messages")
        return len(next(one for one in reversed(messages) if isinstance(one, AIMessage)).tool_calls) != 1
    except (KeyError, TypeError, StopIteration):
        return True
