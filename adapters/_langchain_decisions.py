"""The guard's model as a LangChain decision model."""

from typing import Any

from langchain_core.decisions import BaseDecisionModel
from langchain_core.decisions.types import ClassifierResponse
from pydantic import ConfigDict, Field

from guardrail import Answer, Guard, InputError, Question

from ._shared import as_json


class GuardrailDecisionModel(BaseDecisionModel):
    """For `AutoModeMiddleware(classifier=...)`. It only classifies: nothing is logged, and nobody is asked."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    guard: Guard = Field(default_factory=Guard, exclude=True)
    model: str = "moe-guardrail"

    @property
    def _provider(self) -> str:
        return "moe-guardrail"

    def _classify(self, state: Any, questions: dict[str, Any]) -> ClassifierResponse:
        fields = {name: question.model_dump(by_alias=True) for name, question in questions.items()}
        if any(one["type"] == "box" for one in fields.values()):
            raise InputError("questions: this model reads no images.")
        answers = self.guard.ask(as_json(state), {name: Question.of(**one) for name, one in fields.items()})
        mark = "" if all(answer.trained for answer in answers.values()) else "+untrained"
        replies = {name: _reply(fields[name], answer) for name, answer in answers.items()}
        return ClassifierResponse.model_validate({"model": self.model + mark, "answers": replies})


def _reply(question: dict[str, Any], answer: Answer) -> dict[str, Any]:
    shares = answer.probabilities
    reply = {"type": question["type"], question["type"]: answer.value, "probabilities": shares}
    return reply | {"confidence": min(1, max(shares.values())), "legend": dict(enumerate(question["criteria"] or ()))}
