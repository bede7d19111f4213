"""What has become of a request, in words for a reviewer."""

from collections.abc import Iterable
from typing import Literal

from ..grants import ALLOWS
from ..store import RequestStatus, Vote, wanted

Standing = Literal["waiting", "approved", "ran", "rejected", "expired", "closed"]


def standing(found: RequestStatus) -> Standing:
    if found.answer and not found.answer.approved:
        return "rejected"
    if found.state == "expired" or found.review.cause == "expired":
        return "expired"
    if found.state in ("claimed", "paused"):
        return "ran"
    return "waiting" if found.state == "pending" else "approved" if found.state == "approved" else "closed"


def told(found: RequestStatus) -> str:
    """Who did what. Empty while nobody has answered."""
    votes, state = found.review.votes, standing(found)
    if state == "rejected":
        return f"Rejected by {_names(votes[-1:])}{_withdrawal(found)}."
    counted, said = [vote for vote in votes if vote.counts], []
    if counted:
        editors = [vote for vote in counted if vote.edited]
        edited = "Edited and approved" if editors == counted else "Approved, as edited," if editors else "Approved"
        also = f", who also allowed {ALLOWS[found.answer.grant]}" if found.answer and found.answer.grant else ""
        said.append(f"{edited} by {_names(counted)}{also}.")
    if state == "waiting" and counted:
        said.append(f"It still needs {wanted(found.lacking)}.")
    elif state == "expired":
        said.append("It expired before it ran." if counted else "It expired with no answer.")
    elif state == "closed":
        said += filter(None, ["It was stopped, and did not run.", found.review.error])
    return " ".join(said)


def receipt(found: RequestStatus, vote: Vote) -> str:
    """For the person who gave that answer, and true as the request now stands."""
    if not vote.approved:
        return f"You rejected it{_withdrawal(found)}."
    done, state = "You edited and approved it" if vote.edited else "You approved it", standing(found)
    if state == "rejected":
        return f"{done}, but {_names(found.review.votes[-1:])} then rejected it. It will not run."
    if not vote.counts:
        return f"{done}, but it was edited afterwards, so your approval no longer counts."
    if state == "waiting":
        return f"{done}. It still needs {wanted(found.lacking)}."
    if state in ("expired", "closed"):
        return f"{done}, but it {'expired' if state == 'expired' else 'was stopped'}, and did not run."
    return f"{done}. Its agent has gone, so it runs only if that comes back in time." if found.gone else f"{done}."


def _withdrawal(found: RequestStatus) -> str:
    """The approvals that counted until the rejection: those since the last edit."""
    earlier = found.review.votes[:-1]
    start = max((place for place, vote in enumerate(earlier) if vote.edited), default=0)
    return f", which withdrew the approval of {_names(earlier[start:])}" if earlier else ""


def _names(votes: Iterable[Vote]) -> str:
    *first, last = [vote.by or "someone unnamed" for vote in votes]
    return f"{', '.join(first)} and {last}" if first else last
