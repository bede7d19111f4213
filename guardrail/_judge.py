"""The way of a call up to its decision: read, assess, decide."""

import functools
import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ._assessor import Assessor, Setting
from ._recall import Recall, Recalled
from ._types import Action, Call, Decision, JudgedStep, Opinion, Reason, Step
from .model._model import Model
from .policy._decide import decide_step, strictest
from .policy._policy import Policy
from .reading import CallReader, Disk, OverLimit, clean, to_plain


@dataclass(frozen=True)
class Request:
    """A call as the caller gave it."""

    tool: str
    args: Mapping[str, Any] | str
    description: str | None = None
    cwd: str | None = None
    context: Mapping[str, Any] | None = None
    annotations: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Judgement:
    decision: Decision
    shown: str

    @functools.cached_property
    def call(self) -> dict[str, Any]:
        """The request as it may be shown and stored: plain JSON, with no secrets."""
        return dict(json.loads(self.shown))


@dataclass(frozen=True)
class Judge:
    policy: Policy
    reader: CallReader
    assessor: Assessor
    recall: Recall = field(default_factory=Recall)

    @property
    def anchor(self) -> Model:
        return self.assessor.models["en"]

    def judge(self, request: Request) -> Judgement:
        """Never raises: whatever goes wrong becomes a reason to stop the call."""
        started = time.perf_counter()
        shown: dict[str, Any] = {}
        reasons: list[Reason] = []
        try:
            _, findings, text = self._recalled(request, shown, reasons)
        except Exception as error:
            # A limit is not an escalation: padding a call must not turn a block into a question.
            over = isinstance(error, OverLimit)
            message = (
                f"Not judged: {error}. Split the call."
                if over
                else f"The call could not be judged: {self._describe(error)}"
            )
            reasons.append(Reason(code="limit" if over else "error", action=Action.BLOCK, message=message))
            findings = self._verdict(reasons)
            text = json.dumps(shown or {"tool": self.reader.redactor.brief(str(request.tool), 200), "args": None})
        return Judgement(Decision(**findings, elapsed_ms=round((time.perf_counter() - started) * 1000, 3)), text)

    def _recalled(self, request: Request, shown: dict[str, Any], reasons: list[Reason]) -> Recalled:
        call = self._call(request)
        hints = self.policy.hints_for(call.tool, request.annotations)
        context = to_plain(dict(request.context), self.policy.limits) if request.context else {}
        setting = self.assessor.setting(self.policy)
        # Another program's answers may change at any time.
        foreign = self.assessor.stand_in or self.reader.custom(call.tool) or setting.problem
        key = None if foreign else self.recall.key(vars(call), context, hints.destructive, setting.installed.token)
        if key and (found := self.recall.get(key)):
            return found
        redact, disk = self.reader.redactor.value, Disk()
        names = {"tool": call.tool, "args": redact(call.args), "context": redact(context)}
        shown |= {**names, "tool": redact(call.tool), "description": redact(call.description), "cwd": redact(call.cwd)}
        shown["annotations"] = {"destructiveHint": True} if hints.destructive else None
        judged = self.judge_steps(setting, self.reader.read(call, hints, disk), names, shown["description"], reasons)
        deciding = max(judged, key=lambda step: (step.action, step.assessment.risk if step.assessment else -1))
        findings = {"steps": tuple(judged), "assessment": deciding.assessment, "calibration": setting.calibration}
        found = Recalled(disk, findings | self._verdict(reasons) | {"digest": _digest(call, judged)}, json.dumps(shown))
        if key and not any(reason.code in ("model_error", "expert_error") for reason in reasons):
            self.recall.keep(key, found)
        return found

    def _verdict(self, reasons: list[Reason]) -> dict[str, Any]:
        if self.policy.unattended and strictest(reasons) is Action.ESCALATE:
            asked = " ".join(list(dict.fromkeys(r.message for r in reasons if r.action is Action.ESCALATE))[:3])
            reasons.append(Reason(code="unattended", action=Action.BLOCK, message=f"{asked} There is nobody to ask."))
        return {
            "action": strictest(reasons),
            "reasons": tuple(sorted(reasons, key=lambda reason: reason.action, reverse=True)),
            "policy_revision": self.policy.revision,
            "model_revision": self.assessor.revision,
        }

    def judge_steps(
        self, setting: Setting, steps: Sequence[Step], names: dict[str, Any], about: str | None, reasons: list[Reason]
    ) -> list[JudgedStep]:
        """`names` has the call's tool, args and context, and `about` is its description. Adds to `reasons`."""
        failed, policy, judged = False, setting.policy, []
        try:
            opinions = self.assessor.assess(setting, steps, names["tool"], about)
        except OverLimit:
            raise
        except Exception as error:
            message = f"The model gave no answer: {self._describe(error)}"
            reasons.append(Reason(code="model_error", action=Action.ESCALATE, message=message))
            failed, opinions = True, [(Opinion(None), None)] * len(steps)
        reasons += filter(None, [setting.problem])
        usual = policy.gates_for(names["tool"])
        for index, (step, (opinion, problem)) in enumerate(zip(steps, opinions, strict=True)):
            answer = opinion.assessment
            gates = policy.script_gates if step.script and not opinion.asks else usual
            own = [*filter(None, [problem]), *decide_step(policy, gates, names, index, step, answer)]
            if opinion.objection and any(reason.code == "gate" for reason in own):
                message = f"It is unlike the calls that were taught as routine: {opinion.objection:.120}."
                own.append(Reason(code="unfamiliar", action=Action.ESCALATE, message=message, step=index))
            reasons += [reason for reason in own if not (failed and reason.code == "language")]
            judged.append(JudgedStep.model_validate(vars(step) | {"action": strictest(own), "assessment": answer}))
        return judged

    def _call(self, request: Request) -> Call:
        args = {"input": request.args} if isinstance(request.args, str) else request.args
        if not isinstance(request.tool, str) or not isinstance(args, Mapping):
            raise TypeError("expected a tool's name and a mapping of its arguments")
        limits = self.policy.limits
        tool, description, cwd = to_plain([request.tool, request.description, request.cwd], limits)
        return Call(tool=tool, args=to_plain(args, limits), description=description, cwd=self.reader.directory(cwd))

    def _describe(self, error: Exception) -> str:
        return (
            self.reader.redactor.text(clean(f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"))[:200] + "."
        )


def _digest(call: Call, steps: Sequence[Step]) -> str:
    scripts = sorted({(step.script.path, step.script.sha256) for step in steps if step.script})
    return hashlib.sha256(json.dumps([call.tool, call.cwd, call.args, scripts], sort_keys=True).encode()).hexdigest()
