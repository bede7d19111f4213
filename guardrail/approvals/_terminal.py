"""An approver that asks at the terminal."""

import getpass
import json
import select
import sys
import threading

from .._decision import Action
from .._display import printable
from ._ask import seconds_left
from ._request import Approval, ApprovalRequest, Lesson

_one_prompt_at_a_time = threading.Lock()
_LESSONS: dict[tuple[bool, str], Lesson | None] = {
    (True, ""): None,
    (False, ""): None,
    (True, "ask"): "always_ask",
    (False, "ask"): "always_ask",
    (True, "trust"): "no_need_to_ask",
}
_TO_TEACH = 'To teach: "y ask" or "n ask" (always ask about calls like this), "y trust" (no need to ask).'


class TerminalApprover:
    """Shows the whole call on stderr and approves on "y" or "yes". With no terminal there is nobody to ask."""

    def __call__(self, request: ApprovalRequest) -> Approval | None:
        if sys.stdin is None or not sys.stdin.isatty():
            return None
        with _one_prompt_at_a_time:
            if not seconds_left(request):
                return None
            _discard_typed_ahead()
            print(_prompt(request), end="", file=sys.stderr, flush=True)
            if sys.platform != "win32" and not select.select([sys.stdin], [], [], seconds_left(request))[0]:
                print("expired", file=sys.stderr)
                return None
            reply = sys.stdin.readline().strip()
        word, _, lesson = " ".join(reply.lower().split()).partition(" ")
        approved = word in ("y", "yes")
        if word in ("y", "yes", "n", "no", "") and (approved, lesson) in _LESSONS:
            return Approval(approved=approved, by=getpass.getuser(), teach=_LESSONS[approved, lesson])
        return Approval(approved=False, by=getpass.getuser(), note=reply)


def _discard_typed_ahead() -> None:
    """A "y" meant for an earlier call must not approve this one."""
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _prompt(request: ApprovalRequest) -> str:
    lines = ["", f"The agent wants to call {request.tool} in {request.cwd}"]
    for name, value in request.args.items():
        first, *rest = (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)).split("\n")
        lines += [f"  {name}: {first}", *(f"  | {line}" for line in rest)]
    reasons = (reason.message for reason in request.decision.reasons if reason.action is not Action.ALLOW)
    lines += [*dict.fromkeys(reasons), _TO_TEACH, "Run it? [y/N, or type a reason to reject] "]
    return "\n".join(map(printable, lines))
