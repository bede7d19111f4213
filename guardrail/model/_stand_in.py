"""What can answer the three questions in the anchor's place."""

import abc

from .._types import Assessment, Step


class StandIn(abc.ABC):
    revision: str

    @abc.abstractmethod
    def assess(self, step: Step, deadline: float) -> Assessment:
        """`deadline` is the whole call's, on the monotonic clock. Any exception escalates the call."""
