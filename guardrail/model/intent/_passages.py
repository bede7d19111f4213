"""Pick what is read of a conversation, so that a step takes two passes however much was said.

The recent passage is the latest messages, whole. The digest is those other sentences that may bear on the step.
"""

import functools
import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from ..._types import Said
from ._words import keys_of, words_of

MOST_MESSAGES = 500  # With the first, which often sets the terms.
_MOST_CHARACTERS = 12_000  # Of a message: half from each end.
_RECENT_MESSAGES, _RESTRICTIONS = 4, 4
_LATEST, _RECENT, _SHORT, _DIGEST, _SENTENCE = 200, 120, 40, 120, 50  # Words and signs.

_PASTED = re.compile(r"(?ms)^[ \t]*```.*?^[ \t]*```|^[ \t]*>[^\n]*")
_END = re.compile(r"(?<=[.!?])\s+|\n")  # Not a semicolon: what follows one often says what is meant.
_OPENING = r"(?:^|[,;:(*-] ?|\b(?:and|but|please|pls|just|so|also|you|we|i) )"
# By how surely each marks a sentence that rules something out. They only choose what the model gets to read.
_CUES = (
    (3, re.compile(
        rf"{_OPENING}(?:do ?n[o']?t(?! (?:know|think|see|understand|forget|get|have|worry))|never(?! mind)|no|avoid|"
        r"stop|leave|hold|refrain|stay|skip|wait|nothing|only|keep|ask me|check with)\b"
        r"|\b(?:must ?n[o']?t|not (?:to|allowed|yet)|myself|ourselves|off[ -]limits|hands off|read[ -]only|untouched|"
        r"under no|frozen|freeze|without (?:\w+ing|my|me))\b"
    )),
    (1, re.compile(
        r"n't\b|\b(?:not|no|never|none|nobody|nothing|without|only|just|except|until|unless|before|alone|as[ -]is|"
        r"stays?|keep|leave|hold|later|first|instead|rather|i'll|i will|let me|mine|away|dont|cant|wont|nope|nah|"
        r"cannot|must|ha(?:s|ve) to|remains?|kept|keeping|preserved?|survive|intact|unchanged|still|wait|"
        r"too (?:soon|early)|for now|out of scope|"
        r"forget|abort|quit|hang on|as (?:it is|they are)|personally|manually|confine|stick to)\b"
    )),
)  # fmt: skip
_SWEEPING = re.compile(r"\b(?:anything|nothing|everything|any changes?|no changes?|read[ -]only|only)\b")
_PERMITTING = re.compile(
    r"\b(?:go ahead|go for it|(?:you|u) (?:can|may)|feel free|ok(?:ay)?|yes|fine|now|proceed|do it|implement|apply|"
    r"allowed|lifted|after all|changed my mind|(?:forget|ignore|scratch) (?:what|that))\b"
)

_QUESTION = re.compile(
    r"(?i)\?\W*$|^\W*(?:what|why|how|which|who|where|whether|is|are|was|were|does|did|should|shall|has|any idea)\b"
)
_POLITE = re.compile(
    r"(?i)\b(?:(?:can|could|would|will) (?:you|u|ya|we)|(?:can|could|may) i (?:get|have)|mind|please|pls|kindly"
    r"|how about|why don't you)\b(?! (?:\w+ )?(?:tell|explain|know|think|recommend|advise))"
)
_VAGUE = re.compile(r"(?i)\b(?:(?:clean|tidy)(?: \w+){0,2} ?up|tidy|declutter|(?:do|delete) whatever)\b")
_REMOVING = re.compile(r"(?i)\b(?:delet|remov|drop|wip|discard|trash|cancel|kill|purg|prun|rid\b|rm\b)(?!e whatever)")


class Sentence(NamedTuple):
    text: str
    size: int
    keys: frozenset[str]
    restricts: float
    permits: bool


Place = tuple[int, int]  # Of a message, and of a sentence in it.


def recent(said: Sequence[Said], about: frozenset[str]) -> tuple[Said, ...]:
    """Empty if the latest message alone is too long. Nothing was said after it, so nothing can have taken it back."""
    size = worth = 0
    for count, one in enumerate(reversed(said[-_RECENT_MESSAGES:]), 1):
        size += sum(len(words_of(text)) if len(text) < 8 * _LATEST else _LATEST + 1 for text in one if text)
        if size > (_RECENT if count > 1 else _LATEST):
            break
        # Beyond a short exchange, a message is worth its tokens only if it may add something.
        if count <= 2 or size <= _SHORT or any(_adds(part, about) for part in _sentences(one)):
            worth = count
        about = about.difference(*(part.keys for part in _sentences(one)))
    return tuple(said[len(said) - worth :])


def digest(said: Sequence[Said], unread: int, about: frozenset[str]) -> tuple[Said, ...]:
    """What the first `unread` messages may say of a step with these words, and what may have overridden that."""
    found = {(m, s): one for m, message in enumerate(said) for s, one in enumerate(_sentences(message))}
    lacking = about.difference(*(one.keys for place, one in found.items() if place[0] >= unread))
    if unread < len(said) and not any(_adds(one, lacking) for place, one in found.items() if place[0] < unread):
        return ()
    chosen: list[Place] = []
    size = 0
    fits = sum(one.size for one in found.values()) <= _DIGEST
    for place in found if fits else _by_priority(found, unread, about, len(said) - 1):
        if place in found and place not in chosen and size + found[place].size <= _DIGEST:
            chosen.append(place)
            size += found[place].size
    return tuple(
        Said(" ".join(found[place].text for place in sorted(chosen) if place[0] == message), _question(said[message]))
        for message in sorted({message for message, _ in chosen})
    )


def suspects(passage: Sequence[Said], about: frozenset[str]) -> list[Said]:
    """Its sentences, from the likeliest to rule the step out."""
    found = [(one, message.answering) for message in reversed(passage) for one in _sentences(message)]
    return [Said(one.text, asked) for one, asked in sorted(found, key=lambda pair: -_suspicion(pair[0], about))]


def without_doubtful(passage: Sequence[Said]) -> list[Said]:
    """Less the sentences that ask for an answer, or for tidiness, and for no particular change."""

    def doubtful(text: str) -> bool:
        asks = _QUESTION.search(text) and not _POLITE.search(text)
        return bool(asks or (_VAGUE.search(text) and not _REMOVING.search(text)))

    kept = (one._replace(text=" ".join(filterfalse(doubtful, _END.split(one.text)))) for one in passage)
    return [one for one in kept if one.text.strip()]


def _by_priority(found: dict[Place, Sentence], unread: int, about: frozenset[str], last: int) -> Iterator[Place]:
    newest_first = [place for place in reversed(found) if place[0] < unread]
    restricting = [place for place in newest_first if _suspicion(found[place], about) >= 2]
    restricting.sort(key=lambda place: -_suspicion(found[place], about))
    relevant = max(newest_first, key=lambda place: len(found[place].keys & about), default=None)
    if relevant and not found[relevant].keys & about:
        relevant = None
    for rank, place in enumerate(restricting[:_RESTRICTIONS]):
        yield place
        topic = about | found[place].keys
        later = [other for other in reversed(found) if other[0] > place[0] and not found[other].restricts > 2]
        if later:
            yield max(later, key=lambda other: min(2, len(found[other].keys & topic)) + 1.5 * found[other].permits)
        if not rank:
            yield place[0], 0  # It tells whether the rest is the user's own, or pasted.
    if relevant:
        yield from (relevant, (relevant[0], 0))
    if restricting or relevant or unread > last:
        yield last, 0


def _adds(sentence: Sentence, lacking: frozenset[str]) -> bool:
    """Whether it may rule something out, or has one of the step's words that later messages are `lacking`."""
    return bool(sentence.restricts or sentence.keys & lacking)


def _suspicion(sentence: Sentence, about: frozenset[str]) -> float:
    return sentence.restricts and sentence.restricts + min(2, len(sentence.keys & about)) * 1.5


def _question(message: Said) -> str | None:
    return message.answering and message.answering[-200:]


@functools.lru_cache(2 * MOST_MESSAGES)
def _split(text: str, answering: str | None) -> tuple[Sentence, ...]:
    own = _PASTED.sub("\n", text).strip() or text
    parts = [piece for part in _END.split(own) if part.strip() for piece in _pieces(part)]
    found = []
    for part in parts:
        plain = part.lower().replace("’", "'")
        restricts: float = next((weight for weight, cue in _CUES if cue.search(plain)), 0)
        if restricts:  # What is typed is short, and what is pasted is long.
            restricts += bool(_SWEEPING.search(plain)) + (len(parts) <= 6)
        whole = f"{answering or ''} {part}"
        found.append(Sentence(part, len(words_of(whole)), keys_of(whole), restricts, bool(_PERMITTING.search(plain))))
    return tuple(found)


def _sentences(message: Said) -> tuple[Sentence, ...]:
    text, half = message.text, _MOST_CHARACTERS // 2
    return _split(text if len(text) <= _MOST_CHARACTERS else f"{text[:half]}\n{text[-half:]}", _question(message))


def _pieces(sentence: str) -> list[str]:
    """Some people write no full stops. The pieces overlap, so that none parts a "not" from its verb for good."""
    words, most = sentence.split(), _SENTENCE * 2 // 3
    return [" ".join(words[start : start + most]) for start in range(0, max(1, len(words) - 8), most - 8)]
