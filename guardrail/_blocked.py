"""The exception for a call that did not run."""

from typing import Any, Literal

from ._decision import Decision

Cause = Literal["policy", "rejected", "expired", "no_approver", "error"]

_NO_DETOUR = "Do not retry it or reach the same result another way."
_WORDING: dict[Cause, tuple[str, str]] = {
    "policy": ("it is blocked by policy", f"{_NO_DETOUR} Tell the user, and go on with what does not depend on it."),
    "rejected": ("a person rejected it", f"{_NO_DETOUR} Ask the user how to go on."),
    "expired": ("nobody approved it in time", "Tell the user that it is waiting for their approval."),
    "no_approver": ("it needs a person's approval and there is nobody to ask", f"{_NO_DETOUR} Tell the user."),
    "error": ("the guard could not finish its checks", "Tell the user about this error."),
}


class Blocked(Exception):
    """The call did not run. The message is written for the agent: why, and what to do next."""

    def __init__(self, decision: Decision, cause: Cause, detail: str = "") -> None:
        why, advice = _WORDING[cause]
        super().__init__(
            " ".join(filter(None, [f"This call did not run: {why}.", detail, decision.explanation, advice]))
        )
        self.decision = decision
        self.cause = cause
        self._detail = detail

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.decision, self.cause, self._detail)
