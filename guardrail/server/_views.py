"""A request as a reviewer's screen gets it: a short row for the list, and the whole for the call that is open."""

import json
from typing import Any

from .._types import ApprovalRequest, Need
from ..approvals import standing, told
from ..store import RequestStatus, Review, Store, calls_before, edit_of
from ._tokens import Caller

Json = dict[str, Any]
_SUMMARY, _REASON, _NOTE = 200, 300, 300
_SAID, _BEFORE = 20, 10
PROSE = ("tool", "http", "file")  # The kinds of step whose arguments are not code.


def fields(args: Json | None) -> list[Json]:
    """As text, since a browser would round a long number and then show, or send back, another one."""
    return [
        {
            "name": name,
            "json": json.dumps(value),
            "text": value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False),
            "is_text": isinstance(value, str),
        }
        for name, value in (args or {}).items()
    ]


def needs(review: Review, request: ApprovalRequest) -> list[Json]:
    if not (wanted := review.standing(request).decision.needs):
        return [{**Need()._asdict(), "by": review.approvers}]
    return [{**need._asdict(), "by": review.counted(need)} for need in wanted]


def row(found: RequestStatus, request: ApprovalRequest, caller: Caller) -> Json:
    review, state = found.review, standing(found)
    call = review.standing(request)
    objection = review.objection(request, caller.name, caller.sender()) if state == "waiting" else None
    votes = [vote.model_dump(exclude={"groups", "owner", "teach", "known"}) for vote in review.votes]
    return {
        **call.model_dump(mode="json", include={"id", "requester", "conversation", "expires_at"}),
        "tool": short(call.tool, _SUMMARY),
        "created_at": found.created,
        "summary": summary(call.args),
        "is_code": any(step.kind not in PROSE for step in call.decision.steps),
        "reason": short(call.decision.explanation or request.decision.explanation, _REASON),
        "risk": call.decision.assessment and call.decision.assessment.risk,
        "state": state,
        "told": told(found),
        "revision": review.revision,
        "gone": found.gone,
        "needs": needs(review, request),
        "may_approve": state == "waiting" and not objection,
        "why_not": objection and str(objection),
        "answers": [vote | {"note": vote["note"] and short(vote["note"], _NOTE)} for vote in votes],
    }


def whole(store: Store, found: RequestStatus, request: ApprovalRequest, caller: Caller) -> Json:
    call = found.review.standing(request)
    earlier = calls_before(store.log, request.id, _BEFORE)
    return {
        **row(found, request, caller),
        **call.model_dump(mode="json"),
        "fields": fields(call.args),
        "original": fields(request.args) if found.review.edit else None,
        "unknown_programs": request.decision.unknown_programs,
        "schema": request.input_schema,
        "said": store.conversations.words(request.conversation)[-_SAID:] if request.conversation else [],
        "before": [
            {name: one[name] for name in ("id", "tool", "status", "time")}
            | {"summary": summary(edit_of(one) or one["args"] or {})}
            for one in earlier
        ],
        "cut": found.cut,
    }


def summary(args: Json) -> str:
    """Each argument has a share of the line, so that a long one cannot push the others off it."""
    texts = {name: one if isinstance(one, str) else json.dumps(one, ensure_ascii=False) for name, one in args.items()}
    if len(texts) == 1 and isinstance(only := next(iter(args.values())), str):
        return short(only, _SUMMARY)
    share = max(40, _SUMMARY // max(1, len(texts)))
    return short(", ".join(f"{name}={short(text, share)}" for name, text in texts.items()), _SUMMARY)


def short(text: str, most: int) -> str:
    line = text[: most + 1].replace("\r\n", "\n").replace("\n", " ⏎ ")
    return line if len(line) <= most and len(text) <= most else f"{line[: most - 1]}…"
