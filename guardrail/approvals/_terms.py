"""How a call's request is kept, and how it stands."""

import hashlib
import json
from typing import Literal, NamedTuple

from .._types import Approval, ApprovalError, ApprovalRequest

# The last two are never stored: the deadline makes one, and the other is an allowed call going on after a pause.
State = Literal["pending", "approved", "paused", "rejected", "claimed", "closed", "expired", "resumed"]


class Unanswerable(ApprovalError):
    """There is no such request, or it is no longer open."""


class Stored(NamedTuple):
    id: str
    state: State
    binding: str
    request: ApprovalRequest | None  # None once it is pruned, and for an allowed call that has paused.
    answer: Approval | None
    announced: bool


class Terms(NamedTuple):
    """How a call's request is kept."""

    binding: str  # Of the requester and all that was judged.
    key: str | None  # Under which another attempt at the same call finds it.
    resumable: bool  # The key outlives the request, so that a replay is refused.
    queued: bool  # It is offered to reviewers.
    timeout_s: float
    anew: bool = False  # An ended request under the key is an earlier call's.


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
