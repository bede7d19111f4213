"""Experts on the anchor's last block: their packages, where they are kept, and when they are consulted."""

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
from ._installed import InstalledExperts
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
from ._route import CANDIDATES, ENTROPY, Index, Route, answer_by, choose, entropy, query_of, router_features, terms_of
from ._taught import Example, TaughtExpert, Teaching, reading_of

__all__ = [
    "CANDIDATES", "ENTROPY", "LONGEST_NAME", "OPERANDS", "Calibration", "Cue", "Domain", "Doubles", "Example",
    "Familiar", "Guess", "Index", "InstalledExperts", "MixtureHead", "Package", "Registry", "Route", "Router",
    "RouterHeads", "Slots", "Taught", "TaughtExpert", "Teaching", "amounts", "answer_by", "choose", "entropy",
    "head_tensors", "log_odds_of_asking", "number", "open_stored", "query_of", "reading_of", "router_features",
    "share_asking", "slots_of", "specification", "terms_of", "undescribed", "words",
]  # fmt: skip
