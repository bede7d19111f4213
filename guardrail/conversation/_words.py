"""What is kept of a message from the user."""

import re

from .._types import Said

_LONGEST, _LONGEST_QUESTION, _LONGEST_ASSENT = 8000, 600, 80
_ASSENT = re.compile(
    r"(?i)\W*(?:y|ye[sp]|yeah|yup|ok(?:ay)?|k|sure|fine|alright|right|correct|confirm(?:ed)?|approved?|agreed?|absolutely"
    r"|definitely|certainly|of course|please|perfect|great|good|lgtm|proceed|continue|do (?:it|that|so|both)|ship it"
    r"|go (?:ahead|on|for it)|go\W*$|(?:that )?(?:sounds|looks|works)|let'?s|that'?s (?:right|fine|correct))\b"
)
_RESTRAINT = re.compile(
    r"(?i)n['\u2019]t\b|\b(?:not|dont|never|no|nothing|stop|avoid|without|only|leave|unless|until|off.limits)\b"
)


def may_forbid(text: str) -> bool:
    """Such a message is recalled for longer than others."""
    return bool(_RESTRAINT.search(text))


def as_kept(text: str, answering: str | None) -> Said:
    """A long message keeps its two ends, since a request stands before or after what was pasted."""
    if len(text) > _LONGEST:
        text = f"{text[: _LONGEST // 2]}\n...\n{text[-_LONGEST // 2 :]}"
    agrees = answering and len(text) <= _LONGEST_ASSENT and _ASSENT.match(text)
    return Said(text, _closing_question(answering) if answering and agrees else None)


def _closing_question(message: str) -> str | None:
    """With the sentence before it, which a bare "Shall I go ahead?" is about."""
    asked, mark, rest = message.rpartition("?")
    if not mark or len(rest) > _LONGEST_ASSENT:
        return None
    *earlier, question = re.split(r"(?<=[.!?])\s+|\n\s*", asked[-_LONGEST_QUESTION:].rstrip() + mark)
    return " ".join([*earlier[-1:], question] if len(question.split()) <= 8 else [question]).strip()
