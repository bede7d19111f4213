"""What can answer the three questions in the anchor's place."""

import abc

from ..reading._step import Step
from ._assessment import Assessment


class StandIn(abc.ABC):
    revision: str

    @abc.abstractmethod
    def assess(self, step: Step, deadline: float) -> Assessment:
        """`deadline` is the whole call's, on the monotonic clock. Any exception escalates the call."""
