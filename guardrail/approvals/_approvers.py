"""The approvers that come with the package, and how any approver, sync or async, is asked before the deadline."""

import inspect
import json
import select
import sys
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from datetime import UTC, datetime
from typing import Any

from .._display import printable, user_name
from .._threads import in_background
from .._types import Action, Approval, ApprovalRequest, Approver, Lesson, Reply
from ..grants import ALLOWS, Offer
from ..reading import Redactor
from ..store import same_args, wanted
from ._answers import Verdict, blocked_edit, usable_edit
from ._edit import BadEdit, retyped

_one_prompt_at_a_time = threading.Lock()
_LESSONS: dict[tuple[bool, str], Lesson | None] = {
    (True, ""): None,
    (False, ""): None,
    (True, "ask"): "always_ask",
    (False, "ask"): "always_ask",
    (True, "known"): None,
    (True, "trust"): "no_need_to_ask",
}
_TO_TEACH = 'For a later `guardrail teach --from-audit`: "y ask" or "n ask" (always ask), "y trust" (no need to ask).'
_QUESTION = "Run it? [y/N, e to edit, or type a reason to reject] "
EditJudge = Callable[[dict[str, Any]], Verdict]


class Expired(Exception):
    """Nobody answered before the request's deadline."""


def seconds_left(request: ApprovalRequest) -> float:
    return max(0.0, (request.expires_at - datetime.now(UTC)).total_seconds())


def ask(approver: Approver, request: ApprovalRequest) -> Approval | None:
    try:
        return _approval(_start(approver, request, resolve=True).result(seconds_left(request)), request)
    except TimeoutError:
        raise Expired from None


async def ask_async(approver: Approver, request: ApprovalRequest) -> Approval | None:
    import asyncio

    try:
        async with asyncio.timeout(seconds_left(request)):
            answer = await asyncio.wrap_future(_start(approver, request, resolve=False))
            return _approval(await answer if inspect.isawaitable(answer) else answer, request)
    except TimeoutError:
        raise Expired from None


def _start(approver: Approver, request: ApprovalRequest, *, resolve: bool) -> Future[object]:
    import asyncio

    def run() -> object:
        answer = approver(request)
        return asyncio.run(_awaited(answer)) if resolve and inspect.isawaitable(answer) else answer

    return in_background(run, "guardrail-approver")


async def _awaited(answer: Awaitable[Reply]) -> Reply:
    return await answer


def _approval(answer: object, request: ApprovalRequest) -> Approval | None:
    if not seconds_left(request):
        raise Expired
    if isinstance(answer, bool):
        return Approval(approved=answer)
    if answer is None or isinstance(answer, Approval):
        return answer
    # "no" is truthy.
    raise TypeError(f"expected True, False or an Approval, not {type(answer).__name__}")


class QueueApprover:
    """Waits for an answer from `guardrail approvals` or the inbox. The request outlives this process."""


class TerminalApprover:
    """Shows the whole call on stderr and approves on "y" or "yes". With no terminal there is nobody to ask."""

    def __call__(
        self, request: ApprovalRequest, judge: EditJudge | None = None, offers: Sequence[Offer] = ()
    ) -> Approval | None:
        if sys.stdin is None or not sys.stdin.isatty():
            return None
        if request.decision.needs:  # A "y" could not count.
            lines = ["", *described(request, request.args), f"It is in the queue as {request.id}."]
            print("\n".join(map(printable, lines)), file=sys.stderr)
            return None
        with _one_prompt_at_a_time:
            try:
                return _converse(request, judge, offers) if seconds_left(request) else None
            except Expired:
                print("expired", file=sys.stderr)
                return None


def _converse(request: ApprovalRequest, judge: EditJudge | None, offers: Sequence[Offer]) -> Approval:
    args, verdict = request.args, list[str]()
    prompt = [_TO_TEACH, _QUESTION]
    if unknown := ", ".join(request.decision.unknown_programs):
        prompt.insert(
            0, f'"y known" also makes {unknown} known: from then on the model judges it, as any other program.'
        )
    prompt[:0] = [f'"y {one.grant}" also allows {ALLOWS[one.grant]}.' for one in offers if not one.why_not]
    while True:
        reply = _read(request, ["", *described(request, args), *verdict, *prompt])
        word, _, rest = " ".join(reply.lower().split()).partition(" ")
        if word in ("y", "yes") and rest in ALLOWS:
            if offer := _agreed(request, args, next((one for one in offers if one.grant == rest), None)):
                return Approval(approved=True, by=user_name(), grant=offer.grant)
            continue
        if reply.lower() not in ("e", "edit"):
            break
        try:
            edited = usable_edit(request, _edit(request, args), Redactor())
            args, verdict = edited, _warning(judge(edited)) if judge else []
        except BadEdit as error:
            print(printable(str(error)), file=sys.stderr)
    approved = word in ("y", "yes")
    if word not in ("y", "yes", "n", "no", "") or (approved, rest) not in _LESSONS:
        return Approval(approved=False, by=user_name(), note=reply)
    if approved and json.dumps(args) != json.dumps(request.args):
        lesson: Lesson | None = "always_ask" if rest == "ask" else None
        return Approval(approved=True, by=user_name(), args=args, teach=lesson, known=rest == "known")
    return Approval(approved=approved, by=user_name(), teach=_LESSONS[approved, rest], known=rest == "known")


def _agreed(request: ApprovalRequest, args: dict[str, Any], offer: Offer | None) -> Offer | None:
    """The offer, once the person has seen what it covers and said yes."""
    if not offer or not same_args(args, request.args):
        lines = ["An edited call is approved once, with no grant." if offer else "No grant can be made here."]
    elif offer.why_not:
        lines = offer.lines()
    else:
        return offer if _read(request, ["", *offer.lines(), "Allow that? [y/N] "]).lower() in ("y", "yes") else None
    print("\n".join(map(printable, lines)), file=sys.stderr)
    return None


def _warning(verdict: Verdict) -> list[str]:
    if verdict.blocked:
        return [blocked_edit(verdict)]
    return [f"The edit is graver than the call. {verdict.decision.explanation}"] if verdict.graver else []


def _edit(request: ApprovalRequest, args: dict[str, Any]) -> dict[str, Any]:
    typed = {name: _read(request, [f"  {name} (Enter keeps it): "]) for name in args}
    return {name: retyped(name, typed[name], value) if typed[name] else value for name, value in args.items()}


def _read(request: ApprovalRequest, lines: list[str]) -> str:
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # A "y" meant for an earlier call must not approve this one.
    print("\n".join(map(printable, lines)), end="", file=sys.stderr, flush=True)
    if sys.platform != "win32" and not select.select([sys.stdin], [], [], seconds_left(request))[0]:
        raise Expired
    return sys.stdin.readline().strip()


def described(request: ApprovalRequest, args: dict[str, Any]) -> list[str]:
    """The whole call, and why it is asked about. Each line has yet to be made printable."""
    lines = [f"The agent wants to call {request.tool}{f' in {request.cwd}' if request.cwd else ''}"]
    for name, value in args.items():
        first, *rest = (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)).split("\n")
        lines += [f"  {name}: {first}", *(f"  | {line}" for line in rest)]
    reasons = [reason for reason in request.decision.reasons if reason.action is not Action.ALLOW]
    lines += dict.fromkeys(reason.message for reason in reasons)
    lines += [f"It needs {wanted(request.decision.needs)}."] if request.decision.needs else []
    return [*lines, *dict.fromkeys(f"To change this: {reason.remedy}" for reason in reasons if reason.remedy)]
