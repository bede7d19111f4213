"""Take a person's answer: judge its edit, replace its secrets, and store it. Every channel comes through here."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .._types import Action, Approval, ApprovalRequest, Decision
from ..grants import after_answer, bar_to
from ..reading import REDACTED, Limits, OverLimit, Redactor, to_plain, unplaced
from ..store import Edit, RequestStatus, Sender, Store, Transaction, Unanswerable, find_record, same_args
from ._edit import BadEdit, check_edit, retyped
from ._shapes import Problem, infinite, misfits

Judge = Callable[..., Decision]  # With the parameters of `Guard.check`.

_MISTYPED = re.compile(r"does not parse|never closed|is missing")  # Of the reasons why a step cannot be read.
_GRAVER_BY = 0.5  # Of a level of risk.


class Verdict(NamedTuple):
    """On an edit that can be used."""

    edit: Edit
    decision: Decision
    changed: bool
    graver: bool  # Than the call as it stands.
    blocked: bool  # For certain: the call's own guard may have another policy.


def give_answer(
    store: Store,
    id_: str,
    approval: Approval,
    via: str,
    sender: Sender,
    redactor: Redactor,
    judge: Judge,
    *,
    confirmed: bool = True,
) -> RequestStatus:
    """Return the request as it then stands, or raise `Unanswerable`.

    An edit that is graver than the call is refused unless it is `confirmed`.
    """
    texts = {name: redactor.brief(getattr(approval, name)) for name in ("by", "note")}
    approval, edit = approval.model_copy(update=texts), None
    if approval.args is not None:
        found = store.requests.get(id_)
        if found.state == "pending" and not found.review.sent(approval.by, sender.key):
            found.expect_revision(sender.revision)
            verdict = judge_edit(found, approval.args, redactor, judge)
            if sender.outside and verdict.blocked:  # A permit's own approver cannot be asked again.
                raise Unanswerable(blocked_edit(verdict), "blocked")
            if not confirmed and verdict.graver:
                raise Unanswerable(
                    f"The edit is graver than the call. {verdict.decision.explanation}".strip(), "graver"
                )
            edit = verdict.edit if verdict.changed else None
            approval = approval.model_copy(update={"args": edit.args if edit else None})
    refused = {}
    if approval.grant and (why := bar_to(find_record(store.log, id_), approval.grant)):
        if sender.outside and store.requests.get(id_).state == "pending":
            raise Unanswerable(f"No such grant can be made, so nothing was recorded. {why}", "no_grant")
        # An approver function cannot be asked again, so its call runs, and only the grant is left out.
        approval, refused = approval.model_copy(update={"grant": None}), {"not_granted": why}
    making_known = _making_known(store, id_) if approval.known else None

    def also(transaction: Transaction, agreed: Approval) -> dict[str, Any]:
        known = making_known(transaction, agreed) if making_known else {}
        return known | refused | after_answer(store, transaction, id_, agreed, via)

    return store.requests.answer(id_, approval, via, sender, edit, also)


def judge_edit(found: RequestStatus, args: Mapping[str, Any], redactor: Redactor, judge: Judge) -> Verdict:
    """Raise `BadEdit` for one that the tool could not run. Nothing is written."""
    if not (request := found.request):
        raise Unanswerable(f"{found.id}: no such request is waiting for a reviewer.")
    edited, standing = usable_edit(request, args, redactor), found.review.standing(request).args
    about = request.model_dump(include={"description", "context", "annotations", "requester", "conversation"})

    def judged(arguments: dict[str, Any]) -> Decision:
        return judge(request.tool, arguments, cwd=unplaced(request.cwd), **about)

    # Both by the same judge, which may see less of the disk than the call's own guard did.
    before, after = judged(standing), judged(edited)
    changed = [name for name, value in edited.items() if name not in standing or not same_args(standing[name], value)]
    blank = [name for name in changed if isinstance(edited[name], str) and not edited[name].strip()]
    needed = [name for name in blank[:10] if _aim(judged(standing | {name: edited[name]})) != _aim(before)]
    problems = [Problem(name, "it cannot be empty. To run nothing, reject the call.") for name in needed]
    if problems := problems or _mistyped(before, after, changed[0] if len(changed) == 1 else None):
        raise BadEdit(*problems)
    certain = after.policy_revision == request.decision.policy_revision or any(
        reason.code == "floor" and reason.action is Action.BLOCK for reason in after.reasons
    )
    blocked = after.action is Action.BLOCK and certain
    edit = Edit(args=edited, decision=after)
    return Verdict(edit, after, not same_args(standing, edited), _is_graver(after, before), blocked)


def usable_edit(request: ApprovalRequest, args: Mapping[str, Any], redactor: Redactor) -> dict[str, Any]:
    """As plain values, or `BadEdit`."""
    if problems := infinite(args):
        raise BadEdit(*problems)
    try:
        edited: dict[str, Any] = to_plain(args, Limits())
    except OverLimit as error:
        raise BadEdit(f"The edit cannot be used: {error}.") from None
    if redactor.value(edited) != edited:
        raise BadEdit("The edit holds a secret, which would be stored. Leave REDACTED where it stands.")
    check_edit(request.args, edited)
    if problems := misfits(request.args, edited, request.input_schema):
        raise BadEdit(*problems)
    return edited


def typed_over(args: Mapping[str, Any], typed: Mapping[str, str]) -> dict[str, Any]:
    """The arguments, with the text that a person typed in place of some."""
    edited, problems = dict(args), list[Problem]()
    for name, text in typed.items():
        try:
            if name not in args:
                raise BadEdit(Problem(name, f"the call has no such argument. It has {', '.join(args):.200}."))
            edited[name] = retyped(name, text, args[name])
        except BadEdit as error:
            problems += error.problems
    if problems:
        raise BadEdit(*problems)
    return edited


def blocked_edit(verdict: Verdict) -> str:
    return f"The edit would be blocked. {verdict.decision.explanation}"


def _mistyped(before: Decision, after: Decision, name: str | None) -> list[Problem]:
    """Code that has stopped parsing, or has no command left."""
    if _does_nothing(after) and not _does_nothing(before):
        return [Problem(name, "there is nothing left to run. Reject the call instead.")]
    faults = {step.unreadable for step in after.steps if not step.script} - {step.unreadable for step in before.steps}
    return [Problem(name, f"{why}.") for why in sorted(filter(None, faults)) if _MISTYPED.search(why)]


def _does_nothing(decision: Decision) -> bool:
    """Code with no command in it is read as `true`."""
    return [(step.kind, step.text) for step in decision.steps] == [("shell", "true")]


def _aim(decision: Decision) -> object:
    """It changes when a command, a path or an address is emptied, and not when a note or a file's body is."""
    steps = (step for step in decision.steps if step.kind in ("file", "http"))
    return _does_nothing(decision), {(step.host, *(use.path for use in step.paths)) for step in steps}


def _is_graver(after: Decision, before: Decision) -> bool:
    def objections(decision: Decision) -> Counter[object]:
        return Counter((one.code, one.rule, one.action) for one in decision.reasons if one.action is not Action.ALLOW)

    def risk(decision: Decision) -> float:
        return max((step.assessment.risk for step in decision.steps if step.assessment), default=0)

    riskier = after.action is not Action.ALLOW and risk(after) >= risk(before) + _GRAVER_BY
    return riskier or bool(objections(after) - objections(before))


def _making_known(store: Store, id_: str) -> Callable[[Transaction, Approval], dict[str, Any]]:
    from ..model.experts import Registry  # Late, as it loads ONNX Runtime.

    registry, request = Registry(store.packages), store.requests.get(id_).request
    programs = request.decision.unknown_programs if request else []
    packages = registry.marks_of_knowing(name for name in programs if REDACTED not in name)

    def install(transaction: Transaction, agreed: Approval) -> dict[str, Any]:
        return {"installed": registry.install_absent(packages, transaction)} if agreed.known else {}

    return install
