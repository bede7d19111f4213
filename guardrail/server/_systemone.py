"""/v1/systemone, as Jev and Laya clients speak it."""

import uuid
from typing import Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field, ValidationError

from .._types import InputError
from ..model import Answer, Question, QuestionType
from ._context import Context, Json
from ._tokens import Role

_NAME, _RELEASED = "moe-guardrail", "2026-12-29"


class Asked(BaseModel):
    type: QuestionType
    instructions: Any = Field(default=None, description="Without them, the question's id is read.")
    criteria: dict[str, Any] | list[Any] | None = None


class Classify(BaseModel):
    model: str | None = Field(default=None, description="Any name: the server has one model.")
    state: str | dict[str, Any] | list[Any]
    questions: dict[str, Asked] = Field(min_length=1, max_length=64)
    assets: Any = Field(default=None, description="Images are refused.")


def systemone_routes(context: Context) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["systemone"], dependencies=[Depends(context.needs(Role.AGENT))])
    guard = context.guard

    @router.post("/systemone")
    async def classify(request: Classify) -> Json:
        """Answer typed questions. `trained` is false on an answer that means little."""
        if request.assets:
            raise InputError("assets: this model reads no images.")
        questions = {name: _question(name, asked) for name, asked in request.questions.items()}
        answers = await context.work(lambda: guard.ask(request.state, questions))
        # Clients drop fields that they do not know, but all of them keep the model's name.
        mark = "" if all(one.trained for one in answers.values()) else "+untrained"
        reply = {name: _reply(request.questions[name], one) for name, one in answers.items()}
        return _stamped({"model": f"{_NAME}-{guard.pipeline.assessor.revision}{mark}", "answers": reply, "usage": {}})

    @router.get("/models")
    def models() -> Json:
        about = "Says whether a tool call is destructive, whether it needs approval, and how risky it is."
        return _stamped({"models": [{"name": _NAME, "description": about, "release_date": _RELEASED}]})

    return router


def _stamped(content: dict[str, Any]) -> Json:
    return Json(content, headers={"x-typesafe-request-id": uuid.uuid4().hex})


def _question(name: str, asked: Asked) -> Question:
    try:
        return Question.of(asked.type, asked.instructions or name, asked.criteria)
    except ValidationError as error:
        problem = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError(f"questions.{name:.60}: {problem}.") from None


def _reply(asked: Asked, found: Answer) -> dict[str, Any]:
    reply: dict[str, Any] = {"type": asked.type, asked.type: found.value, "trained": found.trained}
    if asked.type != "noul":
        reply |= {"probabilities": found.probabilities, "confidence": min(1, max(found.probabilities.values()))}
    if asked.type == "score":
        reply["legend"] = dict(zip(found.probabilities, asked.criteria or (), strict=True))
    return reply
