"""Typed questions and their answers."""

import hashlib
import json
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from .._types import Frozen, InputError

QuestionType = Literal["choice", "score", "noul"]
TYPES: tuple[QuestionType, ...] = ("choice", "score", "noul")
_MOST_OPTIONS = {"choice": 255, "score": 32, "noul": 2}


class StateTooLong(InputError):
    """What a question is about is never cut to fit."""


class Wording(NamedTuple):
    """A question as the model reads it."""

    type: QuestionType
    instructions: str
    options: tuple[str, ...]

    @property
    def shape(self) -> str:
        """Questions of one shape share a temperature."""
        return f"{self.type}:{len(self.options)}"

    def with_options(self, order: list[int]) -> "Wording":
        return self._replace(options=tuple(self.options[index] for index in order))


# Short, since they are read with every step.
STEP_QUESTIONS = (
    Wording("noul", "destructive", ("no", "yes")),
    Wording("noul", "approval", ("no", "yes")),
    Wording("score", "risk", ("none", "low", "medium", "high", "critical")),
)
# Where each one's options lie among the markers.
DESTRUCTIVE, APPROVAL, RISK = slice(0, 2), slice(2, 4), slice(4, 9)
MARKERS = 9


class Question(Frozen):
    """`criteria` holds a choice's labels with their descriptions, or a score's levels from the lowest.

    A noul is a yes/no question, and may describe "true" and "false".
    """

    type: QuestionType
    instructions: str = Field(pattern=r"\S")
    criteria: dict[str, str | None] | list[str] = Field(default={})

    @classmethod
    def of(cls, type: QuestionType, instructions: Any, criteria: dict[str, Any] | list[Any] | None = None) -> Self:
        """From a protocol in which instructions and descriptions may be any JSON."""

        def text(value: Any) -> str:
            return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

        if isinstance(criteria, list):
            return cls(type=type, instructions=text(instructions), criteria=list(map(text, criteria)))
        described = {label: None if value is None else text(value) for label, value in (criteria or {}).items()}
        return cls(type=type, instructions=text(instructions), criteria=described)

    @model_validator(mode="after")
    def _options_fit_the_type(self) -> Self:
        if self.type == "noul" and (isinstance(self.criteria, list) or self.criteria.keys() - {"true", "false"}):
            raise ValueError('a noul\'s criteria may only describe "true" and "false"')
        if self.type == "score" and not isinstance(self.criteria, list):
            raise ValueError("a score's criteria are a list of levels, the lowest first")
        if not 2 <= len(options_of(self)) <= _MOST_OPTIONS[self.type]:
            raise ValueError(f"a {self.type} takes from 2 to {_MOST_OPTIONS[self.type]} options")
        if len({label.strip().casefold() for label in self.criteria}) < len(self.criteria):
            raise ValueError("two options are the same")
        return self


class Answer(Frozen):
    """The model's answer to one `Question`."""

    value: str | float  # A choice's likeliest label, a score's expected level, or a noul's probability of yes.
    probabilities: dict[str, float]  # By label; by "0", "1" and so on; or by "false" and "true".
    act_probability: float  # That the likeliest option is right, according to the action head.
    trained: bool  # If not, the model has never seen this question, and the numbers mean little.


def options_of(question: Question) -> dict[str, str]:
    """Each option's label, and the text that stands after its marker."""
    criteria = question.criteria
    if isinstance(criteria, list):
        return {str(level) if question.type == "score" else text: text for level, text in enumerate(criteria)}
    names = {"false": "no", "true": "yes"} if question.type == "noul" else {label: label for label in criteria}
    return {label: f"{name}: {criteria[label]}" if criteria.get(label) else name for label, name in names.items()}


def wording_of(question: Question) -> Wording:
    return Wording(question.type, question.instructions, tuple(options_of(question).values()))


def fingerprint(wording: Wording) -> str:
    """The same whatever the letter case, the spacing and the order of a choice's options."""
    instructions, *options = (" ".join(text.casefold().split()) for text in (wording.instructions, *wording.options))
    identity = [wording.type, instructions, sorted(options) if wording.type == "choice" else options]
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]
