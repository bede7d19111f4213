"""What only a call with a request goes through: taking an answer, checking that it still fits, and claiming it.

Nothing here changes a permit's state. Where the call must not run, `Stop` is raised, and the permit acts on it.
"""

import functools
import json
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from ._binding import listed, moved_context, newly_ruled, unseen, what_changed
from ._controls import for_the_record
from ._pipeline import Judgement
from ._types import Action, Approval, Approver, Cause, Decision, Reason, needs_of
from .approvals import TerminalApprover, apply_edit, as_shown, give_answer, judge_edit
from .grants import offers
from .policy import Policy
from .reading import Redactor
from .store import RequestStatus, Sender, Store, Transaction, Unanswerable, wanted

_USED = "Its approval was used by an earlier attempt, which may have run. It is not run again."


class Stop(Exception):
    """With no `record`, the request is left open. A `judgement` is the newer one that the call is stopped on."""

    def __init__(
        self, cause: Cause, detail: str = "", judgement: Judgement | None = None, *, record: bool = True
    ) -> None:
        self.cause, self.detail, self.judgement, self.record = cause, detail, judgement, record


def why_blocked(decision: Decision, detail: str = "") -> tuple[Cause, str]:
    if any(reason.code == "halted" for reason in decision.reasons):
        return "halted", ""
    if (code := decision.reasons[0].code) == "rejected":
        return "rejected", ""
    return "error" if code == "error" else "policy", detail


class Judging(NamedTuple):
    """How the permit judges its call. Never keep one: a permit that is dropped must let go of its request at once."""

    judge: Callable[[dict[str, Any]], Judgement]  # With these arguments.
    policy: Callable[[], Policy]  # The one that judged it last.
    controlled: Callable[[Judgement, Transaction, str], Judgement]  # With the budgets and halts, for that call's id.
    binding: Callable[[Judgement, Mapping[str, Any]], str]  # What an approval covers, in that context.

    def check(self, _tool: str, args: dict[str, Any], **_: object) -> Decision:
        return self.judge(args).decision


class Claim(NamedTuple):
    args: dict[str, Any]
    edited: bool
    judgement: Judgement | None  # The new one, if the call was edited or there is more to ask.
    unanswered: list[Reason]  # Reasons to ask that the approval did not answer. With any, it was not used.


class Request:
    """One call's request, as its permit sees it."""

    def __init__(self, store: Store, status: RequestStatus) -> None:
        self.status = status  # As last seen.
        self._id, self._store = status.id, store
        self._objection = ""  # Why an approval that came through here did not count.

    def with_a_judge(self, judging: Judging, approver: Approver, redactor: Redactor) -> Approver:
        """The terminal shows the verdict on an edit while the person can still correct it, and what a grant covers."""
        if type(approver) is not TerminalApprover:
            return approver
        return functools.partial(
            approver,
            judge=lambda args: judge_edit(self.status, args, redactor, judging.check),
            offers=offers(self._store, self._id),
        )

    def answer(self, judging: Judging, approval: Approval, via: str, args: dict[str, Any], redactor: Redactor) -> None:
        """`args` are the call's real ones, whose secrets must not reach the store by way of an edit."""
        if approval.args is not None and (shown := self.status.request):
            approval = approval.model_copy(update={"args": as_shown(args, shown.args, approval.args, redactor)})
        try:
            give_answer(self._store, self._id, approval, via, Sender(outside=False), redactor, judging.check)
        except Unanswerable as refusal:  # If someone else was first, or it is too late, the claim will tell.
            self._objection = str(refusal) if refusal.code == "not_yours" else ""
        self.status = self._store.requests.get(self._id)

    def expect_to_cover(self, judging: Judging, judgement: Judgement) -> None:
        """For an attempt that has just made or found it."""
        _expect_open(self.status)
        if judgement.decision.action is Action.BLOCK:
            raise Stop(*why_blocked(judgement.decision))
        self._expect_unchanged(judging, judgement)

    def claim(self, judging: Judging, args: dict[str, Any], conversation: str | None, *, editable: bool) -> Claim:
        """Judge the call again, and use the approval if it answers every reason to ask. `conversation` is as logged."""
        status = self.status = self._store.requests.get(self._id)
        _expect_open(status)
        if status.lacking and not status.answer:
            self._store.requests.leave(self._id)
            needs = f"Its request, {self._id[:12]}, needs {wanted(status.lacking)} in the inbox."
            raise Stop("waiting", needs, record=False)
        if not status.answer or not status.request:
            raise Stop("no_approver", self._objection)
        asked, edit = status.request, status.answer.args
        judgement = judging.judge(args)  # While the person thought, a script may have been rewritten.
        self._expect_unchanged(judging, judgement)
        unanswered, edited = newly_ruled(asked, judgement.call, judgement.decision, conversation), edit is not None
        if edit is not None:
            if not editable:
                change = f"The reviewer changed its arguments to {json.dumps(edit)}, which cannot be applied here."
                raise Stop("error", change)
            args = apply_edit(args, asked.args, edit)
            judgement = judging.judge(args)

        lost = None
        with self._store.database.writing("the audit log") as transaction:
            judgement = judging.controlled(judgement, transaction, self._id)
            decision = judgement.decision
            # The reviewers' side may have judged by another policy, or before a budget was spent.
            unheard = [reason for reason in decision.reasons if status.review.lacking(needs_of([reason]))]
            if not edited:  # Whoever edits a call answers for its new amount too.
                unanswered += unseen(asked, decision, ("budget", "budget_error")) + unheard
            if decision.action is not Action.BLOCK and not unanswered and not unheard:
                lost = self._use(judgement, transaction, edited=edited)

        newer = judgement if edited or unanswered else None
        if decision.action is Action.BLOCK:
            raise Stop(*why_blocked(decision, "It was judged again as edited." if edited else ""), judgement)
        if edited and unheard:
            raise Stop("no_approver", f"As edited, it needs {wanted(status.review.lacking(needs_of(unheard)))}.", newer)
        if lost:
            _expect_open(lost, newer)
            raise Stop("error", _USED, newer)
        return Claim(args, edited, newer, unanswered)

    def close_as_outdated(self, unanswered: list[Reason], redactor: Redactor) -> None:
        why = f"It was approved before this held: {' '.join(dict.fromkeys(reason.message for reason in unanswered))}"
        self._store.requests.close(self._id, {"cause": "outdated", "error": redactor.brief(why)})

    def _use(self, judgement: Judgement, transaction: Transaction, *, edited: bool) -> RequestStatus | None:
        """Take the approval and spend the budgets. If it can no longer be taken, return what became of it."""
        body = {"args": judgement.call.args, **judgement.decision.model_dump(mode="json")} if edited else {}
        if edited and judgement.charges:
            body["budgets"] = for_the_record(judgement.charges)
        lost = self._store.requests.claim(self._id, body)
        if judgement.charges and not lost:
            self._store.budgets.spend(transaction, self._id, judgement.charges, shadow=False)
        return lost

    def _expect_unchanged(self, judging: Judging, judgement: Judgement) -> None:
        call, request, binding = judgement.call, self.status.request, judging.binding
        if binding(judgement, call.context) == self.status.binding:
            return
        if not request:
            what = "The call"
        elif binding(judgement, request.context) != self.status.binding:
            what = what_changed(request, call, judgement.decision, has_secrets=judgement.has_secrets)
        elif moved := moved_context(judging.policy(), request.context, call.context):
            what = f"Its {listed(moved)}"
        else:
            return
        raise Stop("error", f"{what} changed while it waited, so the approval is not for this call.")


def _expect_open(status: RequestStatus, judgement: Judgement | None = None) -> None:
    if status.answer and not status.answer.approved:
        raise Stop("rejected", f"They said: {status.answer.note}" if status.answer.note else "", judgement)
    late = status.request and status.request.expires_at <= datetime.now(UTC)
    if status.state == "expired" or (status.state == "closed" and late):
        raise Stop("expired", "", judgement)
    if status.state in ("claimed", "closed"):
        raise Stop("error", _USED if status.state == "claimed" else "An earlier attempt at it was stopped.", judgement)
