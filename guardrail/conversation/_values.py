"""Values that could be targets: how they are found in a text, and the keys under which two spellings are one."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from ..reading import REDACTED

LONGEST = 2000
_OPEN = r"""[^\s<>"'`,;()\[\]{}|\\*\u201c\u201d\u2018\u2019]"""
# Not `md`, `py`, `sh` and the like, with which a name is far more often a file's.
_DOMAINS = (
    "com|org|net|edu|gov|int|info|biz|io|co|ai|app|dev|me|us|uk|de|fr|nl|es|it|ch|at|be|se|no|dk|fi|eu|ru|cn|jp|kr|br|"
    "ca|au|nz|ly|tv|gg|to|tk|xyz|top|site|online|shop|store|link|click|cloud|tech|club|live|page|example|test|invalid"
)
EMAIL = re.compile(r"(?<![\w.%+-])[\w.%+-][\w.%+'-]{0,99}+@[^\s@<>\"'`,;:()\[\]{}|\\/*?&=]{1,200}\.[^\W\d_]{2,24}")
LINK = re.compile(
    rf"(?i)(?:\b[a-z][a-z0-9+]{{1,15}}://|(?<![\w@./-])www\.){_OPEN}++"
    rf"|(?<![\w@./%+-])(?:[\w-]{{1,63}}+\.){{1,6}}(?:{_DOMAINS})(?![\w@(-]|\.\w)(?:[:/?]{_OPEN}*+)?"
)
IBAN = re.compile(
    r"(?i)\b[a-z]{2}\d\d(?:[a-z]{0,4}\d[a-z\d]{7,28}|[ -][a-z\d]{4}(?:[ -](?=[a-z]{0,3}\d)[a-z\d]{1,4}){2,7})\b"
)
WALLET = re.compile(r"\b(?:0x[\da-fA-F]{40}|bc1[a-z\d]{25,60})\b")
_SPACED_NUMBER = re.compile(r"(?<![\w.:/-])(?:\+|\()?\d[\d ().-]{5,28}\d(?![\w:])")
_NUMBER = re.compile(r"\+?[\d ().-]{7,30}")
_NO_TARGET = re.compile(  # Dates, times and amounts.
    r"(?i)\d{4}-\d\d(?:-\d\d)?(?:[t ][\d:.+z-]*)?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?:\d\d[\d:.]*(?:[ap]m)?|-?\d+\.\d{1,6}"
)
_IP = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
_URL = re.compile(
    r"(?is)(?:[a-z][a-z0-9+]*://(?:[^/\\?#]*@)?(\[[\da-f:]+\]|[^/\\?#:]*)|([\w-]+(?:\.[\w-]+)+))(:\d+)?([/\\?#].*)?"
)
# A word with a digit or a joint in it. Plain words are too many to keep, and would spell out the text.
_COMPOUND = re.compile(rf"(?<!{_OPEN})(?=[^\W\d_]*+(?:[\d_]|[./@#:~+-]++\w)){_OPEN}++")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]++(?: [A-Z][a-z]++){0,3}|\b[A-Z][a-z]++(?: [A-Z][a-z]++){1,3}")
_QUOTED = re.compile(r"""(?<!\w)['"`\u2018\u201c]([^\n'"`\u2019\u201d]{2,60})['"`\u2019\u201d](?!\w)""")
_STREET = re.compile(r"\b\d{1,5}[a-zA-Z]?,? [A-Z][a-z]++|\b[A-Z]\w{2,30}(?:stra\w+|weg|straat|gatan) \d{1,5}")
_ESCAPED_SPACE = re.compile(r"\\+[nrt]")
_EDGES = ".:!?=&#@$~+-/_"


def key_of(value: str) -> str:
    """Only what cannot make it another target is levelled: case, the spacing of a number, the form of a URL."""
    value = " ".join(value.split())
    if value.isalnum():
        return value.lower()
    if (_NUMBER.fullmatch(value) and not _IP.fullmatch(value)) or IBAN.fullmatch(value):
        return re.sub(r"\W", "", value).lower()
    if url := _URL.fullmatch(value):
        port, rest = url[3] or "", unquote((url[4] or "").partition("#")[0]).rstrip("/")
        return f"{_host(url)}{'' if port in (':80', ':443') else port}{rest}"
    return value.lower().removeprefix("mailto:").removeprefix("./").lstrip("#@").rstrip("/")


def host_of(value: str) -> str:
    """Empty for what is no URL."""
    return _host(url) if (url := _URL.fullmatch(value.strip())) else ""


def _host(url: re.Match[str]) -> str:
    return (url[1] or url[2] or "").lower().rstrip(".").removeprefix("www.")


def is_local(host: str) -> bool:
    return bool(re.fullmatch(r"(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]", host))


def keys_of(value: str) -> list[str]:
    """Its own key, and those of the looser matches that it allows. None for what cannot be a target."""
    if not 0 < len(value) <= LONGEST or _NO_TARGET.fullmatch(value) or value == REDACTED:
        return []
    keys = [key := key_of(value)]
    if key.isdigit():
        keys += [phone_key(key)] if 9 <= len(key) <= 15 else []
    elif "." in key and (LINK.fullmatch(value) or _IP.match(value)):
        keys += [key.partition("?")[0], f"host {host_of(value)}"]
    elif " " in key and (street := street_key(value)):
        keys.append(street)
    return keys if key else []


def phone_key(digits: str) -> str:
    """The same with a country's code or without."""
    return f"phone {digits[-9:]}"


def street_key(address: str) -> str:
    """The number and the street's first word, which outlast the many ways to write the rest."""
    return f"street {found[0].lower().replace(',', '')}" if (found := _STREET.search(address)) else ""


def emails_in(text: str) -> list[str]:
    return EMAIL.findall(text) if "@" in text else []


def links_in(text: str) -> list[str]:
    return [link.rstrip(".:!?") for link in LINK.findall(unescaped(text))] if "." in text or "://" in text else []


def unescaped(text: str) -> str:
    """Tools often return line breaks still escaped, which would join two words."""
    return _ESCAPED_SPACE.sub(" ", text) if "\\" in text else text


def addresses_in(text: str) -> Iterator[str]:
    """What names a party wherever it stands."""
    for word in dict.fromkeys(word for word in unescaped(text).split() if "." in word[:-1]):
        yield from emails_in(word)
        yield from links_in(word)
        yield from _IP.findall(word)
    yield from IBAN.findall(text)


def values_in(text: str, *, names: bool = True) -> Iterator[str]:
    """All that could be a target, the likeliest first."""
    yield from addresses_in(text := unescaped(text))
    for word in dict.fromkeys(_COMPOUND.findall(text)):
        yield word.rstrip(_EDGES).lstrip(":=&#@$+-")
        if "://" not in word and not _NO_TARGET.fullmatch(word) and re.search("[=:#]", word[1:-1]):
            yield from (part.rstrip(_EDGES) for part in re.split("[=:#&]", word)[1:])  # As in `id=7` and `repo#12`.
    yield from _SPACED_NUMBER.findall(text)
    if names:
        yield from _STREET.findall(text)
        yield from _QUOTED.findall(text)
        yield from _NAME.findall(text)


def keys_in(text: str, *, names: bool = True) -> Iterator[str]:
    return (key for value in dict.fromkeys(values_in(text, names=names)) for key in keys_of(value))


def is_party(value: str) -> bool:
    """Whether its shape alone makes it an address, a link or an account."""
    return any(shape.fullmatch(value) for shape in (EMAIL, LINK, IBAN, WALLET, _SPACED_NUMBER))
