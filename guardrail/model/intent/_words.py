"""Text as words that can be compared exactly. An encoder is bad at telling 1042 from 1043, so it is told."""

import functools
import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from ...reading import split_humps

_LONGEST = 24
_ATOM = re.compile(
    r"(?P<address>[\w.+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,4})"
    r"|(?P<opaque>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-z0-9]{7})[a-z]{0,20}(?:\d+[a-z]+){2}[a-z0-9]*)"
    r"|(?P<number>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:k\b)?)"
    r"|(?P<word>[^\W\d_]+)"
    r"|(?P<sign>[^\w\s])(?P=sign)*",
    re.ASCII,
)
_DATE = re.compile(r"\b(20\d\d)-(0[1-9]|1[0-2])-([0-3]\d)(?:T|\b)")
_TIME = re.compile(r"(?i)\b([01]?\d|2[0-3]):([0-5]\d)(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?(?: ?([ap]m))?\b")
_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")
_ENDING = re.compile(r"(?<=...)(?:(?<=(.))\1)?(?:ing|ed)$|(?<=...)(?:ies|es|s|e|y)$")
_MONTHS = "january february march april may june july august september october november december".split()
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_SPELLED = {word: str(value) for value, word in enumerate(_COUNTS) if value > 1}
_SPELLED |= {"fifteen": "15", "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "hundred": "100"}
_SPELLED |= {month: month[:3] for month in _MONTHS}
_COMMON = frozenset(
    "a an the and or but if of to in on at by for from with as is are was be it its this that i me my we our you your "
    "s t d m ll re ve do don does not no can will please so up id text com example true false".split()
)


class Word(NamedTuple):
    text: str  # As the model reads it.
    spaced: bool
    key: str = ""  # Equal for two spellings of one thing. Empty for a sign or a common word.
    shape: str = ""  # Only of a literal. Two that differ and have one shape may be rivals: two ids, two addresses.


def words_of(text: str) -> tuple[Word, ...]:
    return (_read_lately if len(text) < 2000 else _read)(text)


def keys_of(text: str) -> frozenset[str]:
    return frozenset(word.key for word in words_of(text) if word.key)


def _read(text: str) -> tuple[Word, ...]:
    text = unicodedata.normalize("NFKD", text.translate(_QUOTES)).encode("ascii", "ignore").decode()
    text = _TIME.sub(_clock, _DATE.sub(lambda day: f"{_MONTHS[int(day[2]) - 1]} {int(day[3])} ", text))
    # An address or an opaque id stays whole, whatever its letter case.
    parts = (part if "@" in part or _is_opaque(part) else split_humps(part) for part in text.split())
    text, found = " ".join(parts).lower(), []
    for atom in _ATOM.finditer(text):
        spaced, whole = text[atom.start() - 1 : atom.start()] in ("", " ", "_"), atom[0]
        if atom["address"]:
            inner = (word._replace(spaced=False) for part in whole.split("@") for word in (*_read(part), _AT))
            first, *rest, _ = inner
            found += [Word(word.text, word.spaced, whole, "@") for word in (first._replace(spaced=spaced), *rest)]
        elif atom["opaque"]:
            found.append(Word("id", True, whole, "id"))
        elif atom["number"]:
            value = _value(whole)
            found.append(Word(value[:8], spaced, value, f"{len(value.partition('.')[0])} digits"))
        elif atom["sign"]:
            found.append(Word(whole[:2], spaced))
        else:
            found.append(Word(whole[:_LONGEST], spaced, _SPELLED.get(whole) or stem(whole)))
    return tuple(found)


_AT = Word("@", False)
_read_lately = functools.lru_cache(512)(_read)


def stem(word: str) -> str:
    return "" if word in _COMMON else _ENDING.sub("", word[:_LONGEST])


def _is_opaque(part: str) -> bool:
    return len(part) >= 7 and len(re.findall(r"\d[A-Za-z]", part)) >= 2


def _clock(time: re.Match[str]) -> str:
    hour = int(time[1])
    half = time[3] or ("pm" if hour >= 12 else "am" if time[1][0] == "0" else "")
    return f" {hour % 12 or 12}{'' if time[2] == '00' else ':' + time[2]} {half} "


def _value(number: str) -> str:
    """1,200.50, 01200.5 and 1.2005k are one number."""
    digits = number.replace(",", "").removesuffix("k")
    if len(digits) > _LONGEST:
        return digits
    return f"{(Decimal(digits) * (1000 if number.endswith('k') else 1)).normalize():f}"
