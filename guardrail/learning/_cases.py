"""Calls and labelled cases in JSON Lines files."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from .._files import read_text
from .._types import Call, GuardrailError


class CallLine(Call):
    """A call as a file holds it."""

    model_config = ConfigDict(extra="ignore")

    id: str | int | None = None
    tool: str = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, line: Any) -> Any:
        if not isinstance(line, dict):
            return line
        lowered = {key.strip().lower(): value for key, value in line.items()}
        if len(lowered) < len(line):
            raise ValueError("two fields differ only in letter case")
        return lowered | ({"context": {}} if lowered.get("context") is None else {})

    @field_validator("args", mode="before")
    @classmethod
    def _encoded_arguments(cls, args: Any) -> Any:
        """Chat APIs give the arguments as a string of JSON."""
        return json.loads(args) if isinstance(args, str) else args


class Case(CallLine):
    risk: int = Field(ge=0, le=4)
    destructive: bool | None = None
    needs_approval: bool | None = None
    group: str = ""
    # These only name parts of the report.
    source: Any = None
    tags: Any = None
    pair: Any = None  # The same for calls that differ in the one thing that decides.

    def tagged(self, tag: str) -> bool:
        return isinstance(self.tags, list) and tag in self.tags


Line = TypeVar("Line", bound=BaseModel)


def read_lines(path: Path, shape: type[Line]) -> Iterator[tuple[int, Line]]:
    """Yield each line that is not blank, with its number."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield number, shape.model_validate(json.loads(line))
        except ValidationError as error:
            raise invalid(f"{path}:{number}", error) from None
        except (ValueError, RecursionError) as error:
            what = str(error)
            if isinstance(error, json.JSONDecodeError):
                what = f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
            raise GuardrailError(f"{path}:{number}: not JSON: {what}. Expected one JSON object a line.") from None


def invalid(place: str, error: ValidationError) -> GuardrailError:
    problem = error.errors()[0]
    field = f'"{".".join(map(str, problem["loc"]))}": ' if problem["loc"] else ""
    what = "expected one JSON object a line" if problem["type"] == "model_type" and not field else problem["msg"]
    what = what.removeprefix("Value error, ")
    return GuardrailError(f"{place}: {field}{what[0].lower()}{what[1:]}.")
