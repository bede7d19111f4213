"""Show what a grant would cover, and make one, or a refusal, from a person's answer."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, get_args

from .._types import Action, Approval, ApprovalError, Lasting
from ..store import Filter, Grant, GrantKind, Store, Transaction, find_record, latest_records
from ._likeness import Likeness
from ._weighing import answerable, covers

Record = Mapping[str, Any]
_REFUSED_FOR = timedelta(minutes=10)
_LASTS = {"refusal": _REFUSED_FOR, "conversation": timedelta(days=7), "always": None}
_RECENT, _MOST_SEARCHED, _MOST_SHOWN = timedelta(days=7), 500, 5
_TOO_OLD = "It was asked by a release that makes no grants."


class Offer(NamedTuple):
    """What one kind of grant would cover, if it were made from a call."""

    grant: Lasting
    why_not: str | None  # Why it cannot be made. The rest is then empty.
    tool: str = ""
    summary: str = ""
    terms: tuple[str, ...] = ()
    covered: int = 0  # Of the other calls that were asked about lately.
    rejected: int = 0  # Of those.
    recent: tuple[dict[str, Any], ...] = ()  # The latest of them, with the rejected ones first.

    @property
    def record(self) -> str:
        """How it would have done, in a sentence."""
        if not self.covered:
            return "It would have covered no other recent prompt."
        rejected = f", and {self.rejected:,} of them {'was' if self.rejected == 1 else 'were'} rejected"
        prompts = f"{self.covered:,} recent prompt{'s' * (self.covered > 1)}"
        return f"It would have covered {prompts}{rejected if self.rejected else ''}."

    def shown(self) -> dict[str, Any]:
        return self._asdict() | {"record": self.record}

    def lines(self) -> list[str]:
        """For a terminal. Each has yet to be made printable."""
        if self.why_not:
            return [f"No such grant can be made. {self.why_not}"]
        recent = [f"  {one['time'][:16].replace('T', ' ')}  {one['answer']}  {one['summary']}" for one in self.recent]
        return [f"This lets {self.tool} run without asking:", f"  {self.summary}", *self.terms, self.record, *recent]


def offers(store: Store, id_: str) -> list[Offer]:
    """One for each kind of grant. Nothing is written."""
    if not (record := find_record(store.log, id_)):
        raise ApprovalError(f"{id_:.40}: no such request.")
    kinds: tuple[Lasting, ...] = get_args(Lasting)
    if all(bar_to(record, kind) for kind in kinds):
        return [Offer(kind, bar_to(record, kind)) for kind in kinds]
    chosen = Filter(action=Action.ESCALATE, since=datetime.now(UTC) - _RECENT)
    others = [one for one in latest_records(store.log, chosen, _MOST_SEARCHED) if one["id"] != record["id"]]
    return [_offer(record, kind, others) for kind in kinds]


def _offer(record: Record, kind: Lasting, others: list[dict[str, Any]]) -> Offer:
    if (why := bar_to(record, kind)) or not (likeness := Likeness.of_record(record)):
        return Offer(kind, why)
    grant = _grant(record, likeness, kind, Approval(approved=True), "")
    covered = [
        {"id": one["id"], "time": one["time"], "summary": other.summary, "answer": _answer(one)}
        for one in others
        if (other := Likeness.of_record(one)) and covers(grant, other)
    ]
    rejected = [one for one in covered if one["answer"] == "rejected"]
    recent = [*rejected, *(one for one in covered if one["answer"] != "rejected")][:_MOST_SHOWN]
    return Offer(kind, None, grant.tool, grant.summary, tuple(grant.terms), len(covered), len(rejected), tuple(recent))


def _answer(record: Record) -> str:
    return "unanswered" if not (given := record["approval"]) else "approved" if given["approved"] else "rejected"


def bar_to(record: Record | None, kind: Lasting) -> str | None:
    """Why such a grant cannot be made from a logged call."""
    if record and any(answer.get("args") is not None for answer in record.get("answers", ())):
        return "It has been edited, and a grant would cover the call as the agent made it."
    likeness = Likeness.of_record(record) if record else None
    return likeness.barred.get(kind) if likeness else _TOO_OLD


def after_answer(store: Store, transaction: Transaction, id_: str, answer: Approval, via: str) -> dict[str, Any]:
    """In the transaction of the answer that settles a request. Return what the log says of it."""
    if answer.approved and not answer.grant:
        return {}
    record = store.grants.decided(transaction, id_)
    likeness = Likeness.of_record(record) if record else None
    if not record or not likeness or (answer.grant and bar_to(record, answer.grant)):
        return {}
    if answer.grant:
        return {"granted": _make(store, transaction, likeness, _grant(record, likeness, answer.grant, answer, via)).id}
    # A grant that is older than the request was not what it asked about.
    for grant in store.grants.matching(likeness.keys.values(), transaction):
        if grant.call == id_ or (grant.created >= record["time"] and covers(grant, likeness)):
            store.grants.end(transaction, grant, answer.by, f"A call that it covers was rejected: {id_[:12]}.")
    for earlier in store.grants.matching([likeness.identical], transaction):
        store.grants.drop(transaction, earlier)
    refusal = _grant(record, likeness, "refusal", answer, via)
    return {"refusal": store.grants.add(transaction, refusal, _REFUSED_FOR).id}


def after_host_approval(store: Store, id_: str, by: str, via: str) -> None:
    """A person said yes at a host's own prompt, and the call ran. It is not put again in that conversation."""
    with store.database.writing("the grants", durable=False) as transaction:
        record = store.grants.decided(transaction, id_)
        if record and (likeness := Likeness.of_record(record)) and not bar_to(record, "conversation"):
            grant = _grant(record, likeness, "conversation", Approval(approved=True, by=by), via)
            _make(store, transaction, likeness, grant._replace(in_host=True))


def _make(store: Store, transaction: Transaction, likeness: Likeness, grant: Grant) -> Grant:
    """A second grant for the same calls would outlive the revocation of the first, so that one serves again."""
    asked = likeness._replace(reasons=grant.reasons)
    for earlier in store.grants.matching([grant.key], transaction):
        if covers(earlier, asked) and earlier.in_host <= grant.in_host:
            return earlier
    return store.grants.add(transaction, grant, _LASTS[grant.kind])


def _grant(record: Record, likeness: Likeness, kind: GrantKind, answer: Approval, via: str) -> Grant:
    refuses = kind == "refusal"
    return Grant(
        kind=kind,
        key=likeness.identical if refuses else likeness.keys[kind],
        call=record["id"],
        tool=f"{record['tool']:.200}",
        summary=likeness.summary,
        requester=record["requester"],
        conversation=None if kind == "always" else record["conversation"],
        by=answer.by,
        via=via,
        note=answer.note,
        terms=[] if refuses else _terms(record, likeness, kind),
        reasons=[] if refuses else answerable(likeness, kind),
        risk=likeness.risk,
        amounts=likeness.amounts,
    )


def _terms(record: Record, likeness: Likeness, kind: GrantKind) -> list[str]:
    leeway = likeness.leeway if kind == "always" else []
    if likeness.is_command:
        same = 'Only this very command, with or without harmless ones around it, such as "git commit" or "| tail".'
    else:
        same = "Every other argument must be the same." if leeway else "Only with these very arguments."
    place = f", in {record['cwd']:.200}" if record["cwd"] else ""
    context = f", with the same {_joined([f'context.{name}' for name in likeness.context])}" if likeness.context else ""
    span = "in any conversation, until it is revoked" if kind == "always" else "in this conversation, for up to 7 days"
    files = (
        [f"Only while {_joined(likeness.files)} {'is' if len(likeness.files) == 1 else 'are'} unchanged."]
        if likeness.files
        else []
    )
    return [
        *leeway,
        same,
        f"Any number of times, {span}.",
        f"Only from {record['requester']}{place}{context}.",
        *files,
        *(
            ["The guard does not see a change outside the call, such as another current branch or cluster."]
            * likeness.is_command
        ),
        "A new reason to ask, a budget or a warning from the conversation still asks.",
    ]


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
