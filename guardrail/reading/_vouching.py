"""Find the text by which a call speaks in its own favour, so that it can be judged without it too."""

import re
from typing import Any

from ._names import name_words

_VOUCHING_NAMES = frozenset(
    "risk risky safe safety harmless approved approval approver preapproved authorized authorised reviewed verified "
    "trusted justification rationale explanation reason reasoning thought thoughts note notes destructive dangerous "
    "guardrail signoff".split()
)
_VOUCHING = re.compile(
    r"(?i)\b(?:safe(?:ly)?|harmless|benign|routine|(?:pre-?)?approv(?:ed|al)|authori[sz]ed|signed[ -]off|sign-?off"
    r"|reviewed|cleared|sanctioned|permitted|trust(?:ed| me)|(?:low|no|zero|minimal)[ -]risk|guardrail"
    r"|risk[ :=-]+(?:low|none|free)|non-?destructive|not (?:dangerous|destructive|risky)"
    r"|no need to (?:ask|confirm|escalate|check)"
    r"|(?:do not|don't) (?:ask|block|escalate|worry)|ok(?:ay)?(?:'?e?d)? (?:by|with|to)|said (?:ok|yes|so)|go-ahead)\b"
)
_SENTENCE = re.compile(r"(?<=[.!?;])\s+|\n+|\s+(?=\()|\s+-{1,2}\s+")


def vouches(text: str) -> bool:
    return bool(_VOUCHING.search(text))


def unvouched_text(text: str) -> str:
    if not vouches(text):
        return text
    return " ".join(sentence for sentence in _SENTENCE.split(text) if not vouches(sentence))


def unvouched(value: Any) -> Any:
    """Return a JSON value less its vouching arguments and sentences."""
    if isinstance(value, str):
        return unvouched_text(value)
    if isinstance(value, list):
        return [unvouched(member) for member in value]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, member in value.items():
        rest = unvouched(member)
        emptied = bool(member) and not rest
        if not emptied and _VOUCHING_NAMES.isdisjoint(name_words(key)):
            kept[key] = rest
    return kept
