"""An approver that asks at the terminal."""

import getpass
import json
import select
import sys
import threading

from .._decision import Action
from .._display import printable
from ._ask import seconds_left
from ._request import Approval, ApprovalRequest

_one_prompt_at_a_time = threading.Lock()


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
        note = None if reply.lower() in ("y", "yes", "n", "no", "") else reply
        return Approval(approved=reply.lower() in ("y", "yes"), by=getpass.getuser(), note=note)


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
    lines += [*dict.fromkeys(reasons), "Run it? [y/N, or type a reason to reject] "]
    return "\n".join(map(printable, lines))
