"""What is said of one step."""

from typing import NamedTuple

from ..model._assessment import Assessment


class Opinion(NamedTuple):
    assessment: Assessment | None
    asks: bool = False  # The expert itself would ask a person.
    objection: str | None = None  # Why it was not allowed to loosen, when it would have.
