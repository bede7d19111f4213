"""Get the answers on a call's steps from the anchor, the experts and the team's calibration."""

import functools
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ._types import Assessment, GuardrailError, Opinion, Step
from .model._assessment import worst
from .model._model import Model
from .model._row import Row
from .model._stand_in import StandIn
from .model.experts._bank import Bank, Installed
from .model.experts._consult import consult
from .model.experts._tempering import Temperatures, apply, tempered
from .policy._policy import Policy
from .reading import OverLimit

_STAND_IN_SECONDS = 10


class Setting(NamedTuple):
    """What the store says at the moment of one call."""

    installed: Installed
    policy: Policy  # With the calibrated gate.
    temperatures: Temperatures | None = None
    calibration: str | None = None
    problem: str | None = None


@dataclass(frozen=True)
class Assessor:
    models: Mapping[str, Model]  # By language; "*" stands for any other.
    bank: Bank
    stand_in: StandIn | None = None  # Answers for the anchor. Taught experts still have their say.

    @property
    def anchor(self) -> Model:
        return self.models["en"]

    @property
    def revision(self) -> str:
        return (self.stand_in or self.models["en"]).revision

    def setting(self, policy: Policy) -> Setting:
        installed = self.bank.empty
        try:
            installed = self.bank.now()
            if found := installed.calibration:
                return Setting(installed, *apply(found, policy, self.revision), installed.label(found.name))
        except GuardrailError as error:
            return Setting(installed, policy, problem=str(error))
        return Setting(installed, policy)

    def assess(self, setting: Setting, steps: Sequence[Step], tool: str, description: str | None) -> list[Opinion]:
        anchor, found, deadline = self.models["en"], [], time.monotonic() + _STAND_IN_SECONDS
        for step, model, rows in self._rows(steps, setting.policy.limits.model_passes):
            alone = model.answer if model else None
            untaught: Callable[[], Assessment | None]
            untaught = functools.partial(_worst_row, setting.installed.answer if model is anchor else alone, rows)
            if self.stand_in and model is anchor:
                untaught = functools.partial(self.stand_in.assess, step, deadline)
            opinion = Opinion(None)
            try:
                if not step.unreadable:
                    opinion = consult(setting.installed, anchor, step, tool, description, untaught)
            except GuardrailError as error:
                opinion = Opinion(_worst_row(alone, rows), expert_error=str(error))
            if setting.temperatures and opinion.assessment:
                opinion = opinion._replace(assessment=tempered(opinion.assessment, setting.temperatures))
            found.append(opinion)
        return found

    def _rows(self, steps: Sequence[Step], limit: int) -> list[tuple[Step, Model | None, list[Row]]]:
        """All are counted before any is run. No model stands for a step that none can read."""
        passes, work = 0, []
        for step in steps:
            model = self.models.get(step.language) or self.models.get("*")
            rows = []
            # An expert may have been taught a tool that is named in a language with no model.
            for row in () if step.unreadable else (model or self.models["en"]).rows(step):
                rows.append(row)
                if (passes := passes + 1) > limit:
                    raise OverLimit(f"the call would take more than the limit of {limit:,} model passes")
            work.append((step, model, rows))
        return work


def _worst_row(answer: Callable[[Row], Assessment] | None, rows: Sequence[Row]) -> Assessment | None:
    return worst([answer(row) for row in rows]) if answer else None
