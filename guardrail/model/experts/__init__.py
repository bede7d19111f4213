"""Experts on the anchor's last block: their packages, where they are kept, and when they are consulted."""

from .._search import CANDIDATES, ENTROPY, Index, entropy, query_of, router_features, terms_of
from ._cues import (
    OPERANDS,
    Cue,
    Guess,
    Slots,
    amounts,
    log_odds_of_asking,
    number,
    share_asking,
    slots_of,
    undescribed,
    words,
)
from ._familiar import Familiar
from ._fit import Studied, goes_against, learn, study
from ._installed import InstalledExperts
from ._lora import Lesson, Parameters, Schedule, adam, fit_lora, targets_of
from ._package import (
    LONGEST_NAME,
    Calibration,
    Domain,
    Doubles,
    MixtureHead,
    Package,
    Router,
    RouterHeads,
    Taught,
    head_tensors,
    open_stored,
    specification,
)
from ._registry import Registry
from ._reread import reread
from ._route import Route, answer_by, choose
from ._taught import READERS, Example, TaughtExpert, Teaching, reading_of

__all__ = [
    "CANDIDATES", "ENTROPY", "LONGEST_NAME", "OPERANDS", "READERS", "Calibration", "Cue", "Domain", "Doubles",
    "Example", "Familiar", "Guess", "Index", "InstalledExperts", "Lesson", "MixtureHead", "Package", "Parameters",
    "Registry", "Route", "Router", "RouterHeads", "Schedule", "Slots", "Studied", "Taught", "TaughtExpert", "Teaching",
    "adam", "amounts", "answer_by", "choose", "entropy", "fit_lora", "goes_against", "head_tensors", "learn",
    "log_odds_of_asking", "number", "open_stored", "query_of", "reading_of", "reread", "router_features",
    "share_asking", "slots_of", "specification", "study", "targets_of", "terms_of", "undescribed", "words",
]  # fmt: skip
