"""Ask once: what a person's answer to one call says of later calls, and which prompts keep coming back."""

from ._answers import Offer, after_answer, after_host_approval, bar_to, offers
from ._likeness import Likeness, Subject, foreseen, likeness_of
from ._prompts import MOST_COUNTED, Prompt, Prompts, frequent_prompts
from ._standing import ALLOWS, answered_before, as_asked
from ._weighing import answerable, is_critical, weighed

__all__ = [
    "ALLOWS",
    "MOST_COUNTED",
    "Likeness",
    "Offer",
    "Prompt",
    "Prompts",
    "Subject",
    "after_answer",
    "after_host_approval",
    "answerable",
    "answered_before",
    "as_asked",
    "bar_to",
    "foreseen",
    "frequent_prompts",
    "is_critical",
    "likeness_of",
    "offers",
    "weighed",
]
