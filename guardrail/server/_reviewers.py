"""The routes for reviewers: the waiting calls, and their answers."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query
from pydantic import Field, StrictBool

from .._relay import READ_BY_HOOK
from .._types import Approval, ApprovalRequest, Decision, Frozen
from ..approvals import BadEdit, blocked_edit, give_answer, judge_edit, receipt, told, typed_over
from ..reading import REMOTE, as_stated
from ..store import RequestStatus, Sender, Unanswerable
from ._agents import CallId
from ._context import Context, Json
from ._tokens import Caller, Role
from ._views import fields, needs, row, whole

_SHOWN, _WATCHED = 100, 200
REFUSALS = {"not_yours": 403, "blocked": 422, "no_grant": 422}  # The status of any other is 409.
_SEEN = "The request's `revision` as the reviewer saw it."
_Typed = Annotated[dict[str, str], Field(description="An edit: the text typed for arguments, or JSON if not text.")]


class Reply(Approval):
    by: None = Field(default=None, description="Who answers is the token's name, so it cannot be given.")


class Answer(Reply):
    revision: int = Field(default=0, description=_SEEN)
    key: str | None = Field(default=None, pattern=r"^[\w.:-]{1,100}$", description="Makes it safe to send again.")
    typed: _Typed | None = None
    confirmed: StrictBool = Field(default=False, description="For an edit that is graver than the call.")


class Draft(Frozen):
    revision: int = Field(default=0, description=_SEEN)
    typed: _Typed


def reviewer_routes(context: Context) -> APIRouter:
    reviewer = context.needs(Role.REVIEWER)
    router = APIRouter(prefix="/v1", tags=["reviewers"], dependencies=[Depends(reviewer)])
    Reviewer = Annotated[Caller, Depends(reviewer)]
    guard, requests = context.guard, context.store.requests

    def queue(caller: Caller, listed: list[RequestStatus], shown: list[dict[str, Any]]) -> Json:
        waiting = sum(one.state == "pending" for one in listed)
        total = requests.count_pending() if waiting >= _SHOWN else waiting
        about = {"reviewer": caller.name, "groups": caller.groups, "now": datetime.now(UTC).isoformat()}
        return Json(about | {"total": total, "requests": shown})

    def find(id_: str) -> tuple[RequestStatus, ApprovalRequest]:
        for found in requests.listed(0, [id_]):
            if found.request:
                return found, found.request
        raise HTTPException(404, "There is no such request.")

    def judge(tool: str, args: dict[str, Any], *, cwd: str, **about: Any) -> Decision:
        """An edit. The files of a hook's call are never this machine's, even with `--local-files`."""
        elsewhere = READ_BY_HOOK in (about["annotations"] or {})
        return guard.check(tool, args, cwd=f"{REMOTE}{as_stated(cwd) or ''}" if elsewhere else cwd, **about)

    def give(id_: str, approval: Approval, via: str, sender: Sender, confirmed: bool = True) -> RequestStatus:
        redactor = guard.pipeline.redactor
        return give_answer(context.store, id_, approval, via, sender, redactor, judge, confirmed=confirmed)

    def count(approval: Approval) -> None:
        kind = "edited" if approval.args is not None else "approved" if approval.approved else "rejected"
        context.metrics.answers.labels(kind).inc()

    def refusal(id_: str, caller: Caller, error: Unanswerable | BadEdit) -> Json:
        found, request = find(id_)
        reply = {"recorded": False, "request": row(found, request, caller)}
        if isinstance(error, BadEdit):
            return Json(reply | {"code": "bad_edit", "detail": brief(error), "problems": problems(error)}, 422)
        detail = (error.code == "ended" and told(found)) or brief(error)
        return Json(reply | {"code": error.code, "detail": detail}, REFUSALS.get(error.code, 409))

    def brief(text: object) -> str | None:
        return guard.pipeline.redactor.brief(str(text))

    def problems(error: BadEdit) -> list[dict[str, Any]]:
        return [{"field": one.field, "message": brief(one.message)} for one in error.problems]

    @router.get("/requests")
    def listing(caller: Reviewer, also: Annotated[str, Query(description="Ids to give in any state.")] = "") -> Json:
        """A short row for each of the oldest 100 calls that are waiting."""
        if len(ids := re.findall("[0-9a-f]{32}", also)) > _WATCHED:
            raise HTTPException(422, f"also: expected at most {_WATCHED} ids.")
        listed = requests.listed(_SHOWN, ids)
        return queue(caller, listed, [row(one, one.request, caller) for one in listed if one.request])

    @router.get("/requests/{id}")
    def detail(id: CallId, caller: Reviewer) -> Json:
        """One call in full, with what the user said and the calls before it."""
        return Json(whole(context.store, *find(id), caller))

    @router.post("/requests/{id}/edit")
    def try_edit(id: CallId, draft: Draft, caller: Reviewer) -> Json:
        """Judge an edit. Nothing is recorded."""
        found, request = find(id)
        reply: dict[str, Any] = dict.fromkeys(("fields", "action", "reason", "decision", "needs", "why_not"))
        reply |= {"problems": [], "changed": False, "graver": False, "may_approve": False}
        try:
            if found.state != "pending":
                raise Unanswerable("It no longer waits.")
            found.expect_revision(draft.revision)
            args = typed_over(found.review.standing(request).args, draft.typed)
            verdict = judge_edit(found, args, guard.pipeline.redactor, judge)
        except Unanswerable as error:
            return refusal(id, caller, error)
        except BadEdit as error:
            return Json(reply | {"problems": problems(error)})
        edit, decision = verdict.edit if verdict.changed else None, verdict.decision
        objection = found.review.objection(request, caller.name, caller.sender(), edit)
        why_not = str(objection) if objection else blocked_edit(verdict) if verdict.blocked else None
        review = found.review.model_copy(update={"edit": edit, "votes": ()}) if edit else found.review
        reply |= {"changed": verdict.changed, "graver": verdict.graver, "fields": fields(verdict.edit.args)}
        reply |= {"action": decision.action, "reason": decision.explanation, "needs": needs(review, request)}
        return Json(
            reply | {"decision": decision.model_dump(mode="json"), "may_approve": not why_not, "why_not": why_not}
        )

    @router.post("/requests/{id}/answer")
    def answer(id: CallId, given: Answer, caller: Reviewer, via: Literal["api", "inbox"] = "inbox") -> Json:
        """Answer the call as it was seen. The reply says whether that was recorded, and how the request stands."""
        found, request = find(id)
        repeated, approval = found.review.sent(brief(caller.name), given.key), _approval(given, caller)
        try:
            if given.typed and not repeated:
                if not given.approved or given.args is not None or given.teach == "no_need_to_ask" or given.grant:
                    raise BadEdit("typed goes only with an approval, and with none of args, grant and no_need_to_ask.")
                args = typed_over(found.review.standing(request).args, given.typed)
                approval = approval.model_copy(update={"args": args})
            found = give(id, approval, via, caller.sender(given.key, given.revision), given.confirmed)
        except (Unanswerable, BadEdit) as error:
            return refusal(id, caller, error)
        if not repeated:
            count(approval)
        vote = found.review.sent(brief(caller.name), given.key) or found.review.votes[-1]
        return Json({"recorded": True, "message": receipt(found, vote), "request": row(found, request, caller)})

    @router.get("/approvals")
    def pending(caller: Reviewer, known: Annotated[str, Query(description="Ids to give by id alone.")] = "") -> Json:
        """The oldest 100 calls that are waiting, each in full. One that has been edited is given though it is known."""
        listed = requests.listed(_SHOWN)
        shown = [
            {"id": call.id}
            if call.id in known and not call.revision
            else {**call.model_dump(mode="json"), "fields": fields(call.args), "revision": call.revision}
            for call in (one.review.standing(one.request) for one in listed if one.request)
        ]
        return queue(caller, listed, shown)

    @router.post("/approvals/{id}", status_code=204)
    def reply(
        id: CallId,
        given: Reply,
        caller: Reviewer,
        via: Literal["api", "inbox"] = "api",
        revision: Annotated[int, Query(description=_SEEN)] = 0,
    ) -> None:
        """Approve, reject, or approve with `args` as an edit. `known` makes the call's unknown programs known."""
        give(id, approval := _approval(given, caller), via, caller.sender(revision=revision))
        count(approval)

    return router


def _approval(given: Reply, caller: Caller) -> Approval:
    return Approval.model_validate({name: getattr(given, name) for name in Approval.model_fields} | {"by": caller.name})
