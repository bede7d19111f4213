"""The way of a call up to its decision: read, assess, decide. A cache wraps it."""

import contextlib
import hashlib
import json
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from ._types import Background, Call, Charge, Decision, Opinion, Situation, Step, changed, worded
from .conversation import Deed
from .model import Assessor, Setting
from .policy import Policy, charges_of, decide, refuse
from .reading import CallReader, Disk, Footprint, OverLimit, Redactor, Remainder, to_plain
from .store import DigestKey

# What a call's conversation says of each of its steps. The last argument asks it of reads too.
Past = Callable[[Deed, Assessor, bool], Sequence[Background | None]]


class Read(NamedTuple):
    """All that needs a call's secrets or its disk. The fields that it shares with `Judgement` mean the same."""

    shown: Call
    ruled: Call  # As rules see it.
    redactor: Redactor
    steps: Sequence[Step] = ()
    digest: str = ""
    has_secrets: bool = False
    has_args: bool = True
    files: Sequence[tuple[str, str]] = ()
    footprint: Footprint | None = None
    refusal: tuple[Literal["limit", "error"], str] | None = None  # Why it could not be read.


class Assessed(NamedTuple):
    """All that a decision rests on, but for the call's situation and its past."""

    setting: Setting
    call: Call  # As rules see it.
    steps: Sequence[Step]
    opinions: Sequence[Opinion]
    model_error: str | None


class Judgement(NamedTuple):
    call: Call  # As it may be shown and stored: plain JSON, with its secrets replaced.
    decision: Decision
    redactor: Redactor  # For any later text about this call.
    has_secrets: bool = False
    has_args: bool = True  # False when they were past a limit, and so were never read.
    assessed: Assessed | None = None  # None when it was refused unread.
    charges: tuple[Charge, ...] = ()  # What it would spend. The decision does not yet say whether there is room.
    files: Sequence[tuple[str, str]] = ()  # Those that were read, each with its true SHA-256, which is never shown.
    done: Deed | None = None  # Kept, so that what is worked out about it is cached too.

    @property
    def deed(self) -> Deed:
        """As its conversation takes it."""
        return self.done or Deed(self.call, (), (), Footprint())


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    policy: Policy
    reader: CallReader
    assessor: Assessor
    digest_key: DigestKey
    cache: "Cache" = field(default_factory=lambda: Cache())
    inputs: Mapping[str, str] | None = None  # The digests of files on another machine, for grants.

    @property
    def redactor(self) -> Redactor:
        return self.reader.redactor

    def judge(
        self, given: Call, situation: Situation | None = None, past: Past | None = None, *, for_the_record: bool = False
    ) -> Judgement:
        """Never raises: whatever goes wrong becomes a reason to stop the call. `given` may hold any Python values.

        A digest `for_the_record` must come out the same in another process, so its key is stored.
        """
        started, plain = time.perf_counter(), None
        try:
            judgement = self._cached(*(plain := self._plain(given)))
            if past or self.policy.reads_the_situation:
                judgement = self._situated(judgement, situation, past)
            if self.policy.budgets:
                judgement = self._charged(judgement, situation or Situation())
        except Exception as error:
            judgement = self.refused(given, plain, error)
        if for_the_record:  # A check writes nothing.
            self.assessor.save_refits()
        digest = judgement.decision.digest
        finish = {
            # Beside the rest of the call, a bare hash would let anyone test a guess at the secret.
            "digest": self.digest_key.sign(digest, keep=for_the_record) if judgement.has_secrets else digest,
            "model_revision": self.assessor.revision,
            "elapsed_ms": round((time.perf_counter() - started) * 1000, 3),
        }
        return judgement._replace(decision=judgement.decision.model_copy(update=finish))

    def replay(self, record: Mapping[str, Any]) -> Judgement:
        """Judge a logged call again, in the situation that it had and with what its conversation said then."""
        logged = [(step["text"], step.get("background")) for step in record["steps"]]

        def past(deed: Deed, *_: object) -> list[Background | None]:
            steps = deed.steps
            # Another policy or another disk may read the call into other steps.
            kept = (
                [one for _, one in logged] if len(logged) == len(steps) else [dict(logged).get(s.text) for s in steps]
            )
            return [Background.model_validate(one) if one else None for one in kept]

        given = as_given(**{name: record.get(name) for name in Call.model_fields})
        who = record.get("requester") or "", record.get("conversation") or ""
        return self.judge(given, Situation(*who, datetime.fromisoformat(record["time"])), past)

    def _situated(self, judgement: Judgement, situation: Situation | None, past: Past | None) -> Judgement:
        """Decide again, by what may differ between two calls that are alike. The cache holds none of that."""
        if not (assessed := judgement.assessed):
            return judgement
        backgrounds: Sequence[Background | None] = ()
        failure = None
        try:
            if past:
                told = past(judgement.deed, self.assessor, self.policy.watches_reads)
                backgrounds = [_without_secret_names(one, judgement.redactor) for one in told]
        except Exception as error:
            failure = judgement.redactor.brief(_first_line(error), 200)
        if not (any(backgrounds) or failure or self.policy.reads_the_situation):
            return judgement
        decision = self._decide(assessed, situation=situation, backgrounds=backgrounds, conversation_error=failure)
        return judgement._replace(decision=changed(decision, digest=judgement.decision.digest))

    def _charged(self, judgement: Judgement, situation: Situation) -> Judgement:
        if not judgement.assessed:
            return judgement
        call = judgement.assessed.call
        names = {"tool": call.tool, "args": call.args, "context": call.context, **situation._asdict()}
        return judgement._replace(charges=charges_of(self.policy, names, judgement.decision.steps, judgement.redactor))

    def _judge(self, call: Call, remainder: Remainder, setting: Setting, disk: Disk) -> Judgement:
        return self._judged(read_call(self.policy, self.reader, call, remainder, disk), setting)

    def _judged(self, read: Read, setting: Setting) -> Judgement:
        if read.refusal:
            return self._refused(read, *read.refusal)
        try:
            decision = self._decide(assessed := self._assess(setting, read.ruled, read.steps))
        except OverLimit as error:
            return self._refused(read, "limit", str(error))
        decision = decision.model_copy(update={"digest": read.digest})
        answers = [opinion.assessment for opinion in assessed.opinions]
        deed = Deed(read.shown, assessed.steps, answers, read.footprint or Footprint())
        return Judgement(
            read.shown, decision, read.redactor, read.has_secrets, assessed=assessed, files=read.files, done=deed
        )

    def _refused(self, read: Read, code: Literal["limit", "error"], cause: str) -> Judgement:
        return Judgement(read.shown, refuse(self.policy, code, cause), read.redactor, has_args=read.has_args)

    def setting(self) -> Setting:
        return self.assessor.setting(
            self.policy.revision, self.policy.gates.escalate.dangerous, self.policy.lowest_gate
        )

    def decide(self, setting: Setting, call: Call, steps: Sequence[Step]) -> Decision:
        """Assess steps that have been read already, and put them to the policy."""
        return self._decide(self._assess(setting, call, steps))

    def _assess(self, setting: Setting, call: Call, steps: Sequence[Step]) -> Assessed:
        failure = None
        try:
            steps = self.assessor.within_limit(steps, self.policy.limits.model_passes)
            opinions = self.assessor.assess(setting, call, steps)
        except OverLimit:
            raise
        except Exception as error:
            opinions, failure = [Opinion(None)] * len(steps), self.redactor.brief(_first_line(error), 200)
        return Assessed(setting, call, steps, opinions, failure)

    def _decide(self, assessed: Assessed, **circumstances: Any) -> Decision:
        setting, call, steps, opinions, failure = assessed
        policy = self.policy.with_gate(setting.gate)
        decision = decide(
            policy, call, steps, opinions, model_error=failure, expert_error=setting.error, **circumstances
        )
        return changed(decision, calibration=setting.calibration)

    def _cached(self, call: Call, remainder: Remainder) -> Judgement:
        setting, disk = self.setting(), Disk()
        # Another program's answers may change at any time.
        if not self.assessor.repeatable or self.reader.custom(call.tool) or setting.error:
            return self._judge(call, remainder, setting, disk)
        key = self.cache.key(call, remainder, setting.token)
        return self.cache.get(key) or self.cache.keep(key, self._judge(call, remainder, setting, disk), disk)

    def _plain(self, given: Call) -> tuple[Call, Remainder]:
        return plain_call(self.reader, given)

    def refused(self, given: Call, plain: tuple[Call, Remainder] | None, error: Exception) -> Judgement:
        read = unread_call(self.redactor, given, plain, error)
        assert read.refusal
        return self._refused(read, *read.refusal)


def as_given(tool: Any, args: Any, **fields: Any) -> Call:
    """A call as its caller made it. Nothing is checked here, since `judge` turns what is wrong into a decision."""
    if fields.get("cwd") is not None:
        fields["cwd"] = str(fields["cwd"])
    return Call.model_construct(tool=tool, args=args, **fields)


def plain_call(reader: CallReader, given: Call) -> tuple[Call, Remainder]:
    args = {"input": given.args} if isinstance(given.args, str) else given.args
    if not isinstance(given.tool, str) or not isinstance(args, Mapping):
        raise TypeError("expected a tool's name and a mapping of its arguments")
    limits, remainder = reader.limits, Remainder()
    tool, description, cwd = to_plain([given.tool, given.description, given.cwd], limits)
    # A server may lie about its tools, so only the annotation that raises a verdict is heard.
    destructive = given.annotations and given.annotations.get("destructiveHint") is True
    call = Call(
        tool=tool,
        args=to_plain(args, limits, remainder),
        description=description,
        cwd=reader.directory(cwd),
        context=to_plain(dict(given.context), limits) if given.context else {},
        annotations={"destructiveHint": True} if destructive else None,
    )
    return call, remainder


def read_call(policy: Policy, reader: CallReader, call: Call, remainder: Remainder, disk: Disk) -> Read:
    general = reader.redactor
    redactor = general.knowing_call(call, remainder.secrets)
    reader = reader if redactor is general else replace(reader, redactor=redactor)
    shown = _without_secrets(call, redactor, searched=redactor is general)
    # Giving a target's id as a password too must not hide the target from a rule.
    ruled = changed(shown if redactor is general else _without_secrets(call, general), tool=call.tool)
    try:
        steps = reader.read(call, policy.hints_for(call.tool, call.annotations), disk, footprint := Footprint())
    except OverLimit as error:  # Caught here, so that a long call is searched for secrets only once.
        return Read(shown, shown, redactor, refusal=("limit", str(error)))
    # What could not be read is a step like any other that cannot, and so a person decides.
    steps += tuple(_unread(call.tool, why, redactor) for why in dict.fromkeys(remainder.unread[:3]))
    has_secrets = bool(remainder.exact) or (shown.tool, shown.cwd, shown.args) != (call.tool, call.cwd, call.args)
    # A script that holds a secret is shown with another hash than its own.
    files = disk.digests()
    has_secrets |= bool(set(files) - {(s.script.path, s.script.sha256) for s in steps if s.script})
    digest = _digest(call, remainder, files)
    return Read(shown, ruled, redactor, steps, digest, has_secrets, files=files, footprint=footprint)


def unread_call(general: Redactor, given: Call, plain: tuple[Call, Remainder] | None, error: Exception) -> Read:
    redactor = general
    shown, has_args = Call(tool=redactor.brief(str(given.tool), 200) or "", args={}), False
    if plain:
        with contextlib.suppress(Exception):
            redactor = redactor.knowing_call(plain[0], plain[1].secrets)
            shown, has_args = _without_secrets(plain[0], redactor, searched=redactor is general), True
    read = Read(shown, shown, redactor, has_args=has_args)
    if isinstance(error, OverLimit):
        return read._replace(refusal=("limit", str(error)))
    return read._replace(refusal=("error", redactor.brief(_first_line(error), 200) or ""))


def _first_line(error: Exception) -> str:
    """To stand in a sentence, which has its own full stop. It is never empty, which would read as no failure."""
    return worded(error).partition("\n")[0].removesuffix(".") or type(error).__name__


def _without_secrets(call: Call, redactor: Redactor, *, searched: bool = False) -> Call:
    """`searched` says that the arguments were found to hold none, which spares a long file a second search."""
    fields = {name: value for name, value in vars(call).items() if value and not (searched and name == "args")}
    return changed(
        call, **{name: (redactor.context if name == "context" else redactor.value)(one) for name, one in fields.items()}
    )


def _unread(tool: str, why: str, redactor: Redactor) -> Step:
    return Step(kind="tool", text=redactor.text(tool), facts=("unreadable",), unreadable=redactor.text(why))


def _digest(call: Call, remainder: Remainder, files: Sequence[tuple[str, str]]) -> str:
    bound = [call.tool, call.cwd, call.args, files, *remainder.exact]
    return hashlib.sha256(json.dumps(bound, sort_keys=True).encode()).hexdigest()


def _without_secret_names(background: Background | None, redactor: Redactor) -> Background | None:
    """The names of unread files come from the disk, so nothing has searched them yet."""
    return background and changed(background, unread=tuple(map(redactor.text, background.unread)))


class Cache:
    """The latest judgements under one policy and model. One is used again only while all it rested on is unchanged.

    Each operation on the dictionary is atomic, so there is no lock for a fork to leave held.
    """

    MOST_CALLS, MOST_CHARACTERS, MOST_STEPS = 512, 8000, 16

    def __init__(self) -> None:
        self._kept: OrderedDict[bytes | None, tuple[Judgement, Disk]] = OrderedDict()
        self.clear = self._kept.clear

    def __len__(self) -> int:
        return len(self._kept)

    def key(self, call: Call, remainder: Remainder, experts: str | None) -> bytes | None:
        """None for a call that is too long to keep."""
        text = json.dumps([vars(call), vars(remainder), experts])
        return hashlib.sha256(text.encode()).digest() if len(text) <= self.MOST_CHARACTERS else None

    def get(self, key: bytes | None) -> Judgement | None:
        if (found := self._kept.pop(key, None)) and found[1].unchanged():
            self._kept[key] = found
            return found[0]
        return None

    def keep(self, key: bytes | None, judgement: Judgement, disk: Disk) -> Judgement:
        steps, reasons = judgement.decision.steps, judgement.decision.reasons
        small = len(steps) <= self.MOST_STEPS and sum(len(step.text) for step in steps) <= self.MOST_CHARACTERS
        if key and small and not any(reason.code in ("model_error", "expert_error") for reason in reasons):
            self._kept[key] = judgement, disk
            while len(self._kept) > self.MOST_CALLS:
                self._kept.popitem(last=False)
        return judgement
