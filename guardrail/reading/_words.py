"""Names as words, and the words by which a call speaks in its own favour, so that it can be judged without them."""

import functools
import re
from collections.abc import Sequence
from typing import Any

_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
# Arguments that say how a command is run or shown, not what it does.
IDLE_NAMES = re.compile(
    r"description|timeout.*|.*background|is_.*|restart|language|lang|shell|max_.*|limit|.*_ms|.*_seconds|blocking"
    r"|session(?:_id)?|id|requires_approval|summary|title|format|login|tty|params|parameters|dry_run"
)
_WORD = re.compile(r"[^\W_]+")


def split_humps(text: str) -> str:
    return _HUMP.sub(" ", text)


def name_words(name: str) -> tuple[str, ...]:
    """`deleteUser`, `delete_user` and `DELETE-USER` all give ("delete", "user")."""
    return _cached_words(name) if len(name) < 100 else _words(name)


def snake(name: str) -> str:
    return "_".join(name_words(name))


def _words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(split_humps(name).lower()))


_cached_words = functools.lru_cache(maxsize=4096)(_words)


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
_SWITCH = re.compile(r".*(?:safe|harmless|ed)")
_SENTENCE = re.compile(r"(?<=[.!?;])\s+|\n+|\s+(?=\()|\s+-{1,2}\s+")


def vouches(text: str) -> bool:
    return bool(_VOUCHING.search(text))


def is_vouching_name(name: str) -> bool:
    return not _VOUCHING_NAMES.isdisjoint(name_words(name))


def unvouched_words(words: Sequence[str]) -> list[str]:
    """Return a command line less flags such as `--approved-by lead` and `--risk=low`."""
    kept, value_follows = [], False
    for word in words:
        name, equals, _ = word.partition("=")
        if word.startswith("--") and is_vouching_name(name):
            value_follows = not equals and not _SWITCH.fullmatch(name)
            continue
        if not value_follows or word.startswith("-"):
            kept.append(word)
        value_follows = False
    return kept


def unvouched_url(url: str) -> str:
    base, _, query = url.partition("?")
    kept = [pair for pair in query.split("&") if not is_vouching_name(pair.partition("=")[0]) and not vouches(pair)]
    return f"{base}?{'&'.join(kept)}" if any(kept) else base


def sentences(text: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"(?<=[.!?;])\s+|\n", text) if part.strip()]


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
        if not emptied and not is_vouching_name(key):
            kept[key] = rest
    return kept
