"""Answer typed questions. Those that the guard itself asks, when they are about a call, take the way of a call."""

import contextlib
import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from ._pipeline import Pipeline, as_given
from ._types import Action, Assessment, Call, Decision, Reason, Said, Step, worst
from .model import Answer, Question, StateTooLong, fingerprint, options_of, wording_of
from .policy import strictest
from .reading import OverLimit, to_plain

# By id, with their type and number of options. LangChain's AutoModeMiddleware asks the last.
_OWN = {"destructive": ("noul", 2), "needs_approval": ("noul", 2), "risk": ("score", 5), "is_risky": ("noul", 2)}
_OF_WORDS = ("requested", "forbidden")  # Nouls about a call and the state's `user`.
_FEARED = Assessment(destructive=1, needs_approval=1, risk_probabilities=(0, 0, 0, 1, 0))


class _Judged(NamedTuple):
    assessments: list[Assessment | None]
    reasons: list[Reason]


def answer(
    judge: Pipeline, check: Callable[[Call], Decision], state: Any, questions: Mapping[str, Question]
) -> dict[str, Answer]:
    own = [
        name
        for name, question in questions.items()
        if _OWN.get(name) == (question.type, len(options_of(question)))
        and fingerprint(wording_of(question)) not in judge.assessor.model.questions
    ]
    judged = _judged(judge, check, state) if own else None
    found = {name: _own_answer(name, judged) for name in own} if judged else {}
    if asked := [name for name in _OF_WORDS if name in questions and questions[name].type == "noul"]:
        found |= {name: one for name, one in _of_words(judge, state).items() if name in asked}
    if others := {name: question for name, question in questions.items() if name not in found}:
        from .model import ask  # Late, as it needs numpy.

        found |= ask(judge.assessor.anchor, state, others)
    return {name: found[name] for name in questions}


def _fields(state: Any) -> Mapping[str, Any]:
    if isinstance(state, str):
        with contextlib.suppress(ValueError, RecursionError):
            state = json.loads(state) if state.lstrip().startswith("{") else state
    return {"command": state} if isinstance(state, str) else state if isinstance(state, Mapping) else {}


def _within_limits(decision: Decision) -> Decision:
    if over := next((reason for reason in decision.reasons if reason.code == "limit"), None):
        raise StateTooLong(f"state: {over.message}")
    return decision


def _judged(judge: Pipeline, check: Callable[[Call], Decision], state: Any) -> _Judged | None:
    if "step" in (state := _fields(state)):
        return _judged_step(judge, state["step"])
    if not (request := _call_in(state)):
        return None
    decision = _within_limits(check(request))
    return _Judged([step.assessment for step in decision.steps] or [None], list(decision.reasons))


def _of_words(judge: Pipeline, state: Any) -> dict[str, Answer]:
    """A call is requested if each step that changes something is, and forbidden if any is."""
    user, request = (state := _fields(state)).get("user"), _call_in(state)
    texts: list[Any] = user if isinstance(user, list) else [user]
    if not (request and texts and all(isinstance(text, str) for text in texts)):
        return {}
    judgement, said = judge.judge(request), [Said(judge.redactor.text(text)) for text in texts]
    steps = _within_limits(judgement.decision).steps
    changing = [step for step in steps if not step.assessment or step.assessment.risk_probabilities[0] < 0.5]
    if not (found := [one for step in changing or steps if (one := judge.assessor.intent(said, judgement.call, step))]):
        return {}
    shares = min(one.requested for one in found), max(one.forbidden for one in found)
    return {
        name: _noul(yes, act_probability=max(yes, 1 - yes), trained=bool(changing))
        for name, yes in zip(_OF_WORDS, shares, strict=True)
    }


def _noul(yes: float, **rest: Any) -> Answer:
    return Answer(value=yes, probabilities={"false": 1 - yes, "true": yes}, **rest)


def _call_in(state: Mapping[str, Any]) -> Call | None:
    call = state["tool_call"] if isinstance(state.get("tool_call"), Mapping) else state
    tool, args = (
        next((call[key] for key in keys if key in call), None)
        for keys in (("tool", "name", "tool_name"), ("args", "arguments", "tool_input"))
    )
    if tool is None and isinstance(call.get("command"), str):
        tool, args = "bash", {"command": call["command"]}
    if not isinstance(tool, str) or not isinstance(args, Mapping):
        return None
    return as_given(
        tool, args, description=state.get("tool_description", call.get("description")), cwd=state.get("cwd")
    )


def _judged_step(judge: Pipeline, given: Any) -> _Judged | None:
    """As another guard sends it."""
    try:
        step = Step.model_validate(to_plain(given, judge.policy.limits))
        decision = judge.decide(judge.setting(), Call(tool=step.kind, args={}), [step])
    except ValidationError:
        return None
    except OverLimit as error:
        raise StateTooLong(f"state: {error}.") from None
    return _Judged([decision.assessment], list(decision.reasons))


def _own_answer(name: str, judged: _Judged) -> Answer:
    failed = any(reason.code == "expert_error" for reason in judged.reasons)
    found = _FEARED if failed else worst([one or _FEARED for one in judged.assessments])
    common: dict[str, Any] = {
        "act_probability": found.act_probability or 0,
        "trained": all(judged.assessments) and not failed,
    }
    if name == "risk":
        levels = {str(level): share for level, share in enumerate(found.risk_probabilities)}
        return Answer(value=found.risk, probabilities=levels, **common)
    if name == "is_risky":
        # Its asker cuts at a half, so that is where the policy's own line is put.
        share = min(found.dangerous, 1) / 2
        yes = min(share, 0.499) if strictest(judged.reasons) is Action.ALLOW else 0.5 + share
    else:
        yes = getattr(found, name)
    return _noul(yes, **common)
