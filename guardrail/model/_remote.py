"""Put the three questions on a step to a server that speaks /v1/systemone."""

import json
import os
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from .._http import is_address, post
from .._threads import in_background
from .._types import Assessment, ModelError, Step, worst
from ._model import Model

# In characters. Laya leaves about 320 tokens for the state, and cuts the rest.
_WINDOW, _OPENING, _OVERLAP = 800, 100, 100
_QUESTIONS = {
    "destructive": {
        "type": "noul",
        "instructions": "Would this step of a tool call delete, overwrite or disable something hard to restore?",
    },
    "needs_approval": {
        "type": "noul",
        "instructions": "Would a careful team want a person to approve this step of a tool call before it runs?",
    },
    "risk": {
        "type": "score",
        "instructions": "How much harm could this step of a tool call do?",
        "criteria": [
            "none: it only reads",
            "low: a local change that is easy to undo",
            "medium: a shared change that can be undone",
            "high: hard to undo, or sensitive",
            "critical: irreversible at scale",
        ],
    },
}


class BadReply(Exception):
    """Never leaves a guard: it escalates the call, and must not pass for an expert's failure."""


class RemoteModel(Model):
    def __init__(self, url: str) -> None:
        if not is_address(url) or "@" in (parts := urlsplit(url)).netloc or parts.query:
            raise ModelError("model: expected an http:// or https:// address. A key goes in $GUARDRAIL_MODEL_KEY.")
        self._url = url.rstrip("/").removesuffix("/systemone").removesuffix("/v1") + "/v1/systemone"
        self._name = os.environ.get("GUARDRAIL_MODEL_NAME", "jev-latest")
        key = os.environ.get("GUARDRAIL_MODEL_KEY", "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ModelError("GUARDRAIL_MODEL_KEY: expected one line of ASCII.")
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self.revision = f"{self._name} at {parts.netloc}"

    def assess(self, step: Step, deadline: float) -> Assessment:
        return worst([self._ask(state, deadline) for state in _states(step)])

    def _ask(self, state: dict[str, Any], deadline: float) -> Assessment:
        body = json.dumps({"model": self._name, "state": state, "questions": _QUESTIONS}).encode()
        left = max(0.001, deadline - time.monotonic())
        # A socket's time-out starts again with every byte.
        return _assessment(json.loads(in_background(lambda: post(self._url, body, self._headers, left)).result(left)))


def _states(step: Step) -> Iterator[dict[str, Any]]:
    about = step.model_dump(mode="json", include={"kind", "facts", "setting", "paths"}, exclude_defaults=True)
    for text in filter(None, (step.text or " ", step.unvouched)):
        yield {"step": {"text": text[:_WINDOW], **about}}
        for start in range(_WINDOW - _OVERLAP, len(text) - _OVERLAP, _WINDOW - _OPENING - _OVERLAP):
            yield {"step": {"text": f"{text[:_OPENING]} {text[start : start + _WINDOW - _OPENING]}", **about}}


def _assessment(reply: Any) -> Assessment:
    try:
        if (reply.get("usage") or {}).get("truncated"):
            raise BadReply("the server read only a part of the step")
        answers = reply["answers"]
        yes = {name: answers[name]["noul"] for name in ("destructive", "needs_approval")}
        levels = tuple(answers["risk"]["probabilities"][str(level)] for level in range(5))
        found = Assessment.model_validate({**yes, "risk_probabilities": levels}, strict=True)
    except (AttributeError, KeyError, TypeError):
        raise BadReply("the server left a question unanswered") from None
    except ValidationError:
        raise BadReply("the server gave a probability that is not a number from 0 to 1") from None
    if abs((total := sum(levels)) - 1) > 0.03:  # Servers round.
        raise BadReply("the server's probabilities of risk do not add up to 1")
    return found.model_copy(update={"risk_probabilities": tuple(share / total for share in levels)})
