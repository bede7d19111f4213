"""The answers that a request has had, and whose it still needs. Pure values: `Requests` stores them."""

import json
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from .._display import user_name
from .._types import Approval, ApprovalError, ApprovalRequest, Decision, Frozen, Lesson, Need, needs_of

Refusal = Literal["ended", "changed", "repeated", "not_yours", "graver", "blocked", "bad_edit", "no_grant"]
AGENT_PREFIX = "agent:"  # Before a token's name, as a requester.


class Unanswerable(ApprovalError):
    """An answer is refused, and nothing of it is recorded."""

    def __init__(self, message: str, code: Refusal = "ended") -> None:
        super().__init__(message)
        self.code = code


class Sender(NamedTuple):
    """What comes with an answer."""

    groups: tuple[str, ...] | None = None  # Its token's. With no token, nothing vouches for the name that it gives.
    key: str | None = None  # Under which it may be sent again, and is recorded once.
    revision: int = 0  # Of the call as the person saw it.
    outside: bool = True  # It is not from the call's own permit, so the request must be in the queue.
    owner: str | None = None  # The person that its token acts for.


class Vote(Frozen):
    by: str | None
    approved: bool
    edited: bool = False
    note: str | None = None
    via: str | None = None
    time: str | None = None
    key: str | None = None
    counts: bool = True  # Until a rejection withdraws it, or an edit starts the count again.
    groups: tuple[str, ...] | None = None
    owner: str | None = None
    teach: Lesson | None = None
    known: bool = False


class Edit(Frozen):
    args: dict[str, Any]
    decision: Decision  # As it was judged where it was given.


class Review(Frozen):
    version: int = 1
    owner: str | None = None  # Of the token that made the call. Kept here, since that may be revoked meanwhile.
    votes: tuple[Vote, ...] = ()
    revision: int = 0  # Counts the edits.
    edit: Edit | None = None  # The latest.
    cause: str | None = None  # Why the call was stopped, if it was.
    error: str | None = None

    def standing(self, request: ApprovalRequest) -> ApprovalRequest:
        """The call as it would now run. An edit keeps the reasons for which the call was held, and so their people."""
        if not self.edit:
            return request
        held, judged = request.decision, self.edit.decision
        said = {(one.message, one.approvers, one.approvals) for one in judged.reasons if needs_of([one])}
        kept = [
            one.model_copy(update={"step": None})
            for one in held.reasons
            if needs_of([one]) and (one.message, one.approvers, one.approvals) not in said
        ]
        changes = {"action": max(judged.action, held.action), "reasons": (*judged.reasons, *kept)}
        decision = judged.model_copy(update=changes)
        return request.model_copy(update={"args": self.edit.args, "decision": decision, "revision": self.revision})

    @property
    def approvers(self) -> list[str | None]:
        return [vote.by for vote in self.votes if vote.approved and vote.counts]

    def counted(self, need: Need) -> list[str]:
        """Those whose approval counts towards it."""
        return [str(vote.by) for vote in self.votes if vote.approved and vote.counts and _meets(need, vote.groups)]

    def lacking(self, needs: Iterable[Need]) -> list[Need]:
        """What is left of each need that is not yet met."""
        left = (need._replace(approvals=need.approvals - len(self.counted(need))) for need in needs)
        return [need for need in left if need.approvals > 0]

    def sent(self, by: str | None, key: str | None) -> Vote | None:
        return next((vote for vote in self.votes if key and (vote.by, vote.key) == (by, key)), None)

    def objection(
        self, request: ApprovalRequest, by: str | None, sender: Sender, edit: Edit | None = None
    ) -> Unanswerable | None:
        """Why this person may not approve the call as it stands, or with that edit."""
        groups, names = sender.groups, _names(by, sender.owner)
        if by and names & self._askers(request, by, vouched=groups is not None):
            return Unanswerable("It is your own call, so someone else must approve it.", "not_yours")
        if (needs := self.standing(request).decision.needs) and not any(_meets(need, groups) for need in needs):
            return Unanswerable(_only(needs, groups), "not_yours")
        if edit and groups is None and (needs := edit.decision.needs):
            return Unanswerable(f"As edited, {_only(needs, groups).replace('It', 'it', 1)}", "not_yours")
        if not edit and any(vote.counts and names & _names(vote.by, vote.owner) for vote in self.votes):
            return Unanswerable("You have approved it already.", "repeated")
        return None

    def _askers(self, request: ApprovalRequest, by: str, *, vouched: bool) -> set[str]:
        """An agent has its user's name by default. That user, at their own machine, answers it and not themself."""
        if not vouched and by == user_name() and not self.owner:
            return set()
        return _names(request.requester.removeprefix(AGENT_PREFIX), self.owner)

    def with_vote(self, vote: Vote, edit: Edit | None) -> "Review":
        restarts = edit or not vote.approved
        votes = [one.model_copy(update={"counts": False}) if restarts else one for one in self.votes]
        changes = {"edit": edit, "revision": self.revision + 1} if edit else {}
        return self.model_copy(update={"votes": (*votes, vote), **changes})

    def agreed(self, last: Approval) -> Approval:
        """The one answer that the approvals make. What loosens later calls takes them all."""
        votes = [vote for vote in self.votes if vote.counts]
        lessons, args = {vote.teach for vote in votes}, self.edit.args if self.edit else last.args
        trusted = "no_need_to_ask" if lessons == {"no_need_to_ask"} and args is None else None
        teach = "always_ask" if "always_ask" in lessons else trusted
        grant = last.grant if args is None else None  # It would cover the call as the agent made it.
        known = all(vote.known for vote in votes)
        return last.model_copy(update={"args": args, "teach": teach, "grant": grant, "known": known})


def wanted(needs: Iterable[Need]) -> str:
    """As in "2 approvals from finance or legal, and 1 approval from security"."""
    return ", and ".join(
        f"{count} approval{'s' * (count > 1)} from {' or '.join(groups) or 'any reviewer'}" for groups, count in needs
    )


def same_args(one: object, other: object) -> bool:
    return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)  # 1 is not true.


def _only(needs: Iterable[Need], groups: tuple[str, ...] | None) -> str:
    return f"It needs {wanted(needs)}{', given with a reviewer token' if groups is None else ''}."


def _meets(need: Need, groups: tuple[str, ...] | None) -> bool:
    """Without a token, one person could give any number of names."""
    return groups is not None and (not need.groups or not set(need.groups).isdisjoint(groups))


def _names(name: str | None, owner: str | None) -> set[str]:
    """Two that share one of these are one person."""
    return {" ".join(one.casefold().split()) for one in (name or "", *filter(None, [owner]))}
