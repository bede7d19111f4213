"""What every model offers."""

import abc
from collections.abc import Collection, Iterator, Sequence

from .._types import Assessment, Call, Intent, Said, Step
from ._folder import bundled_builder
from ._input import Row


class Model(abc.ABC):
    """Answers the three questions on a step: `LocalModel`, `RemoteModel` or `testing.FixedModel`."""

    revision: str  # Decisions and audit records name it.
    repeatable = False  # Whether a step always gets the same answer, so that a decision may be used again.
    local = False  # Whether it is a `LocalModel`. Only then does the bank have a say.
    judges_intent = False  # Whether `intent` answers. Otherwise the weights for that do, beside any model.
    questions: Collection[str] = ()  # The fingerprints of the other questions that it was trained for.

    @abc.abstractmethod
    def assess(self, step: Step, deadline: float) -> Assessment:
        """`deadline` is the whole call's, on the monotonic clock. Any exception escalates the call."""

    def intent(self, said: Sequence[Said], call: Call, step: Step) -> Intent | None:
        """`requested` and `forbidden`. None is no answer."""
        return None

    def rows(self, step: Step) -> Iterator[Row]:
        """Each counts as a pass. A model that has no tokens of its own is held to the bundled model's limit."""
        return bundled_builder().step_rows(step)
