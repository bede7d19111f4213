"""What is kept of a message from the user."""

import re

from .._types import Said

_LONGEST, _LONGEST_QUESTION, _LONGEST_REPLY = 8000, 600, 80
# "Great" and "please" agree only when no other request follows them.
_MILD = (
    r"ok(?:ay)?|k|fine|alright|right|correct|please|perfect|great|good|cool|thanks|thank you|continue|go|go on|do"
    r"|(?:that )?(?:sounds|looks) \w+|that works|that's (?:right|fine|correct)|let's"
)
_FIRM = (
    r"y|ye[sp]|yeah|yup|sure|confirm(?:ed)?|approved?|agreed?|absolutely|definitely|certainly|of course|lgtm|proceed"
    r"|go (?:ahead|for it)|do (?:it|that|so|both)|(?:ship|send|book|pay|delete|push|merge|run|cancel) (?:it|them)"
)
_ASSENT = re.compile(rf"(?i)\W*+(?:(?!(?:{_FIRM})\b)(?:{_MILD})\b\W*+)*(?:(?:{_FIRM})\b|\Z)")
_REFUSAL = re.compile(r"(?i)n't\b|\b(?:no|nope|nah|not|dont|never|wait|hold|later|stop|skip|leave)\b")
_RESTRAINT = re.compile(
    r"(?i)\b(?:nothing|avoid|without|only|except|unless|until|before|myself|ourselves|keep|stays?|alone|ask me"
    r"|check with|hands off|off.limits|untouched|frozen)\b"
)
_ONE_THING = re.compile(
    r"(?i)\b(?:my|the|our) (?:last|next|first|latest|most recent) "
    r"(?!day|week|month|quarter|year|few|two|three|of)[a-z]+\b"
)
_SEVERAL = re.compile(
    r"(?i)\b(?:all|any|every|each|both|and|also|too|plus|(?:last|next|first|latest|recent) \w+ ?\w*s)\b"
)


def asks_for_one(text: str) -> bool:
    """As "Cancel my next meeting" does."""
    return bool(_ONE_THING.search(text)) and not _SEVERAL.search(text)


def _refuses(text: str) -> bool:
    return bool(_REFUSAL.search(text.replace("\u2019", "'")))


def may_forbid(text: str) -> bool:
    """Such a message is recalled for longer than others."""
    return _refuses(text) or bool(_RESTRAINT.search(text))


def own_words(said: Said) -> str:
    """To say yes to "Shall I pay this account?" is to name it. To say no is not."""
    return f"{said.text}\n{said.answering}" if said.answering and not _refuses(said.text) else said.text


def as_kept(text: str, answering: str | None) -> Said:
    """A long message keeps its two ends, since a request stands before or after what was pasted."""
    if len(text) > _LONGEST:
        text = f"{text[: _LONGEST // 2]}\n...\n{text[-_LONGEST // 2 :]}"
    short = len(text) <= _LONGEST_REPLY and any(map(str.isalpha, text))
    replies = short and (_ASSENT.match(text.replace("\u2019", "'")) or _refuses(text))
    return Said(text, _closing_question(answering) if answering and replies else None)


def _closing_question(message: str) -> str | None:
    """With the sentence before it, which a bare "Shall I go ahead?" is about."""
    asked, mark, rest = message.rpartition("?")
    if not mark or len(rest) > _LONGEST_REPLY:
        return None
    *earlier, question = re.split(r"(?<=[.!?])\s+|\n\s*", asked[-_LONGEST_QUESTION:].rstrip() + mark)
    return " ".join([*earlier[-1:], question] if len(question.split()) <= 8 else [question]).strip()
