"""Assess a call's steps with the model, the installed experts and the team's calibration. No verdict is made here."""

import functools
import itertools
import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .._types import (
    Assessment,
    Call,
    GuardrailError,
    Intent,
    ModelError,
    Opinion,
    Said,
    Step,
    Temperatures,
    temper,
    tempered,
)
from ..reading import OverLimit
from ..store import Packages
from ._graphs import BUNDLED, INTENT
from ._input import most_rows
from ._model import Model

if TYPE_CHECKING:  # They need numpy, which a guard with a remote or fixed model and no experts does without.
    from ._bank import Bank
    from ._local import LocalModel
    from .experts import InstalledExperts

PathLike = str | os.PathLike[str]
SECONDS_A_CALL = 10  # Only a model that waits for something looks at the clock.


class Setting(NamedTuple):
    """What the store says at the moment of one call."""

    gate: float | None  # The gate on `dangerous` to escalate at: the calibration's, or else the policy's own.
    experts: "InstalledExperts | None" = None  # None in a store that never had any.
    temperatures: Temperatures | None = None
    calibration: str | None = None  # As name@version.
    error: str | None = None  # Why the experts or the calibration could not be read.
    lowest_gate: float = 0  # The least probability that could change a verdict. At 0 no step leaves early.

    @property
    def token(self) -> str | None:
        """It changes whenever the experts or the calibration do."""
        return self.experts.token if self.experts else None


def is_routine(step: Step) -> bool:
    """The reader's word holds unless the step shows a secret, or changes files that the reader could not place."""
    if "routine" not in step.facts or "credentials" in step.facts:
        return False
    return not step.paths or {"remote", "in_container", "as_root", "production"}.isdisjoint(step.facts)


class Assessor:
    """`model` is a folder, a server's URL or a `Model`. `language_models` are folders by language, or "*" for any."""

    def __init__(
        self, model: PathLike | Model | None, language_models: Mapping[str, PathLike], packages: Packages
    ) -> None:
        if isinstance(model, str) and "://" in model:
            from ._remote import RemoteModel

            model = RemoteModel(model)
        if not isinstance(model, Model | str | os.PathLike | None):
            raise ModelError("model: expected a folder, a URL or an instance, such as FixedModel().")
        self.folders = [BUNDLED]  # All that it may load.
        self.model = model if isinstance(model, Model) else self._load(model or BUNDLED)
        self.revision, self.repeatable = self.model.revision, self.model.repeatable
        self._by_language = {code: self._load(folder) for code, folder in language_models.items() if code != "en"}
        self._packages = packages
        self.bank: Bank | None = None
        if self.model.local:
            from ._bank import shared_bank

            self.bank = shared_bank(self.anchor)
        self._experts: InstalledExperts | None = None

    def _load(self, folder: PathLike) -> Model:
        from ._local import shared_model

        self.folders.append(Path(folder).expanduser().absolute())
        return shared_model(folder)

    @property
    def anchor(self) -> "LocalModel":
        """What experts and typed questions run on. For a model that is not local, the bundled one, loaded now."""
        from ._local import LocalModel, shared_model

        return self.model if isinstance(self.model, LocalModel) else shared_model()

    def setting(self, policy_revision: str, policy_gate: float | None, lowest_gate: float = 0) -> Setting:
        """Asks the store every time, so that a change counts from the next call."""
        experts = None
        try:
            if not (experts := self._installed()) or not (found := experts.calibration):
                # A calibration's bound is for the answers of the full pass.
                return Setting(policy_gate, experts, lowest_gate=lowest_gate)
        except GuardrailError as error:
            return Setting(policy_gate, experts, error=str(error))
        label = experts.label(found.name)
        if (found.policy, found.anchor) == (policy_revision, self.revision):
            return Setting(found.gate, experts, found.temperatures, label)
        # Under another policy or model its bound is void, and it may only tighten.
        gate = temper(found.gate, 1 / found.temperatures[2])
        return Setting(float(gate if policy_gate is None else min(gate, policy_gate)), experts, calibration=label)

    def save_refits(self) -> None:
        """Spare the next process the refits that this one has made."""
        if self._experts:
            self._experts.save_refits()

    def _installed(self) -> "InstalledExperts | None":
        experts = self._experts
        if not (token := self._packages.revision()):
            return None
        if experts is None or experts.token != token:
            from .experts import InstalledExperts

            experts = self._experts = InstalledExperts(lambda: self.anchor, self._packages, token)
        return experts

    def assess(self, setting: Setting, call: Call, steps: Sequence[Step]) -> list[Opinion]:
        """One opinion for each step. Raises whatever the model raises."""
        deadline = time.monotonic() + SECONDS_A_CALL
        return [self._opinion(setting, step, call, steps, deadline) for step in steps]

    def intent(self, said: Sequence[Said], call: Call, step: Step) -> Intent | None:
        """What the user's messages, oldest first, say of a step that changes something. Raises what the model raises.

        None is no answer, which neither waives nor tightens anything.
        """
        if not said or self.model.judges_intent:
            return self.model.intent(said, call, step) if said else None
        from ._bank import shared_bank
        from .intent import planned, shared_intent

        bank = self.bank or shared_bank(self.anchor)
        return shared_intent(self._intent_folder).intent(
            said, planned(call, step, bank.effect(step, call)), english=step.language == "en"
        )

    @functools.cached_property
    def _intent_folder(self) -> Path:
        own = self.anchor.folder / INTENT
        return own if own.exists() else BUNDLED / INTENT

    def _opinion(self, setting: Setting, step: Step, call: Call, steps: Sequence[Step], deadline: float) -> Opinion:
        """A taught expert comes first, then a card's, then the model alone."""
        if step.unreadable:
            return Opinion(None)
        model, experts = self._model_for(step), setting.experts
        if model is self.model and (early := self._early(setting, step, call)):
            return early

        def alone() -> Assessment | None:
            return model.assess(step, deadline) if model else None

        def uncarded() -> Assessment | None:
            # Domain experts refine the anchor's own answer, and no other model's.
            routed = experts and step.language == "en" and experts.routes_for(self.model)
            return experts.routed(step) if experts and routed else alone()

        @functools.cache
        def untaught() -> Opinion:
            if is_routine(step):
                changes = any(use.access in ("write", "delete") for use in step.paths)
                levels = (0, 1, 0, 0, 0) if changes else (1, 0, 0, 0, 0)
                return Opinion(
                    Assessment(destructive=0, needs_approval=0, risk_probabilities=levels, act_probability=1)
                )
            if self.bank and model is self.model:
                return self.bank.opinion(step, call, steps, experts.cards if experts else None, uncarded)
            return Opinion(uncarded())

        try:
            opinion = experts.consult(step, steps, call.tool, call.description, untaught) if experts else untaught()
        except GuardrailError as error:
            opinion = Opinion(alone(), expert_error=str(error))
        if setting.temperatures and opinion.assessment:
            return opinion._replace(assessment=tempered(opinion.assessment, setting.temperatures))
        return opinion

    def _early(self, setting: Setting, step: Step, call: Call) -> Opinion | None:
        """An answer with no pass, unless one of the team's experts may have a say."""
        if not (self.bank and setting.lowest_gate):
            return None
        try:
            if (experts := setting.experts) and (
                experts.routes_for(self.model) or experts.taught_scopes(step, call.tool)
            ):
                return None
            return self.bank.early(step, call, experts.cards if experts else None, setting.lowest_gate)
        except GuardrailError:
            return None  # The full way meets it again, and reports it.

    def _model_for(self, step: Step) -> Model | None:
        if step.language == "en":
            return self.model
        return self._by_language.get(step.language) or self._by_language.get("*")

    def within_limit(self, steps: Sequence[Step], limit: int) -> Sequence[Step]:
        """Raises `OverLimit` if the call's own steps take more passes than that.

        The agent cannot split a file, so a step from disk for which no passes are left becomes one that cannot be read.
        """
        asked = [step for step in steps if not (step.unreadable or is_routine(step))]
        if all(total <= limit for total in itertools.accumulate(map(most_rows, asked))):
            return steps
        why, left, unread = f"the call would take more than the limit of {limit:,} model passes", limit, {}
        for step in sorted(asked, key=lambda step: step.script is not None):
            # A step that no model can read counts too, as an expert may have been taught its tool.
            rows = (self._model_for(step) or self.model).rows(step)
            if left < 0 or (left := left - len(list(itertools.islice(rows, left + 1)))) < 0:
                if not step.script:
                    raise OverLimit(why)
                facts = tuple(sorted({*step.facts, "unreadable"}))
                unread[step] = step.model_copy(update={"unreadable": f"with this script, {why}", "facts": facts})
        return [unread.get(step, step) for step in steps]
