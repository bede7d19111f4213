"""Replace secrets, by the name they go under and by their shape."""

import copy
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ._limits import clean
from ._names import name_words

# A bare word, so that a stored command or statement still parses as it did.
REDACTED = "REDACTED"

_SECRET_ENDINGS = tuple(
    "password passwd passphrase pwd secret apikey accesskey secretkey privatekey accountkey signingkey encryptionkey "
    "accesstoken authtoken apitoken refreshtoken sessiontoken bottoken idtoken bearertoken privatetoken "
    "authorization cookie cvv cvc cardnumber secretstring secretvalue".split()
)
_VAGUE_WORDS = frozenset("key token auth credential credentials pass session signature sig secret jwt bearer".split())

_SHAPES = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[A-Za-z0-9+/=\s]|\\n)*+(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?"
    r"|(?<![\w-])(?:(?:AKIA|ASIA)[A-Z0-9]{16}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}"
    r"|xox[abeprs]-[\w-]{10,}|[sr]k_(?:live|test)_\w{8,}|(?:whsec|grt)_\w{16,}"
    r"|sk-(?=[\w-]{0,60}\d)[\w-]{20,}|AIza[\w-]{30,}"
    r"|(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-[\w-]{40,}|hvs\.[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}"
    r"|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)"
)
# No value may hold a substitution or run past a shell operator: replacing it would hide an action from the log.
_BARE = r"""[^\s'"`$;&|<>(){}\\,]++"""
_VALUE = rf"""(?P<value>(?<=')[^'\n]++(?=')|(?<=")(?:[^"`$\n\\]|\$(?![({{A-Z_]))++(?=\\?")|{_BARE})"""
_PLACED = tuple(
    (hint, re.compile(pattern))
    for hint, pattern in (
        ("://", r"://[^\s/:@'\"]{0,200}+:(?P<value>[^\s/'\"`$]{1,500})@"),
        ("hooks.slack.com", r"hooks\.slack\.com/services/(?P<value>[\w/]+)"),
        ("bearer ", r"(?i)\bbearer (?P<value>(?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{6,})"),
        ("authorization", rf"(?i)authorization['\"]?: ?['\"]?(?:bearer|basic|token) (?P<value>{_BARE})"),
        ("identified by", rf"(?i)identified by ['\"]{_VALUE}"),
        ("password '", rf"(?i)password '{_VALUE}"),
        ("curl", rf"\s(?:-u|--user)[ =]?['\"]?[\w.@-]{{0,100}}+:(?P<value>{_BARE})"),
        ("mysql", rf"\bmysql\w*+ [^\n;|&]{{0,200}}?(?<= )-p['\"]?{_VALUE}"),
        ("sshpass", rf"\bsshpass -p ?['\"]?{_VALUE}"),
        ("login", rf"\blogin [^\n;|&]{{0,200}}?(?<= )-p ['\"]?{_VALUE}"),
        ("auth ", rf"(?im)^auth (?:\S+ (?=\S))?['\"]?{_VALUE}['\"]?$"),
        ("requirepass ", rf"(?i)\bset requirepass ['\"]?{_VALUE}"),
        (" set ", rf"(?i) set [\w.-]{{0,60}}(?:password|secret_access_key|_token|authtoken) ['\"]?{_VALUE}"),
        ("redis-cli", rf"\bredis-cli [^\n;|&]{{0,200}}?(?<= )-a ['\"]?{_VALUE}"),
    )
)
_NAME_HINT = re.compile(r"pass|pwd|secret|key|token|auth|cookie|cred|sig|cv[vc]|card|session|jwt")
_NAMED = re.compile(
    r"""(?<![\w.-])(?:(?P<flag>--[\w-]{2,60}+)[ ](?!-)|(?P<name>[\w.-]{2,60}+)(?:\\?['"])?(?:[ ]?=[ ]?|:[ ]?))"""
    r"""(?:\\?['"])?"""
)
_NAMED_VALUE = re.compile(_VALUE)
_TOKEN_SHAPE = re.compile(r"[\w+/=.~-]{16,}")
_LETTER_THEN_DIGIT = re.compile(r"[A-Za-z]\d")
_GLANCE = 256
_SHORTEST_KNOWN, _MOST_KNOWN = 6, 100
_REFERENCE = re.compile(r"(?i)\$\{?\w+\}?|true|false|null|none|bearer|basic|token|")


def names_a_secret(name: str) -> bool:
    words = name_words(name)
    return "".join(words).endswith(_SECRET_ENDINGS) and name not in ("PWD", "OLDPWD")


def may_name_a_secret(name: str) -> bool:
    words = name_words(name)
    return bool(words) and (words[-1] in _VAGUE_WORDS or names_a_secret(name))


def _is_secret(name: str, value: str) -> bool:
    if _REFERENCE.fullmatch(value):
        return False
    if name_words(name) == ("secret",):
        # As often the secret's name as its value: `--secret prod/db`.
        return not re.fullmatch(r"[a-z]+(?:[/_-][a-z]+)+", value)
    return names_a_secret(name) or (may_name_a_secret(name) and _looks_random(value))


def _looks_random(value: str) -> bool:
    """Tell a token from a name such as `backups/2024/db.sql`, whose letters and digits keep apart."""
    return bool(_TOKEN_SHAPE.fullmatch(value)) and len(_LETTER_THEN_DIGIT.findall(value)) >= 3


def _named_spans(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    while named := _NAMED.search(text, position):
        name, position = named["flag"] or named["name"], named.end()
        if not may_name_a_secret(name):
            continue
        # A value that is no secret is searched again for names, so only so much of it is looked at.
        reach = len(text) if names_a_secret(name) and name_words(name) != ("secret",) else position + _GLANCE
        if (value := _NAMED_VALUE.match(text, position, reach)) and _is_secret(name, value[0]):
            value = _NAMED_VALUE.match(text, position) or value
            yield value.span()
            position = value.end()


class Redactor:
    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self._patterns = (_SHAPES, *(re.compile(pattern) for pattern in patterns))
        self._known: tuple[str, ...] = ()

    def knowing(self, name: str, value: str) -> "Redactor":
        """A redactor that also knows a variable's value if it is secret, since it may turn up under no name."""
        if len(value) < _SHORTEST_KNOWN or len(self._known) >= _MOST_KNOWN or not _is_secret(name, value):
            return self
        wiser = copy.copy(self)
        wiser._known = (*self._known, value)
        return wiser

    def holds_secret(self, text: str) -> bool:
        """Whether the text has a secret that is known by its shape alone."""
        return any(pattern.search(text) for pattern in self._patterns)

    def text(self, text: str) -> str:
        for known in self._known:
            text = text.replace(known, REDACTED)
        for pattern in self._patterns:
            text = pattern.sub(REDACTED, text)
        lowered = text.lower()
        spans = [m.span("value") for hint, pattern in _PLACED if hint in lowered for m in pattern.finditer(text)]
        if _NAME_HINT.search(lowered):
            spans += _named_spans(text)
        pieces, done = [], 0
        for start, end in sorted(spans):
            if start >= done:
                pieces += [text[done:start], REDACTED]
            done = max(done, end)
        return "".join(pieces) + text[done:]

    def brief(self, text: str | None, length: int = 1000) -> str | None:
        """Any text from outside, made fit to store."""
        return None if text is None else self.text(clean(str(text)[:100_000]))[:length]

    def words(self, words: Iterable[str]) -> list[str]:
        """Redact a command line that is already split, where a flag names the word after it."""
        words = list(words)
        line = " ".join(words)
        if self.text(line) == line:
            return words
        redacted = []
        for index, word in enumerate(words):
            before = words[index - 1] if index else ""
            if before.startswith("--") and not word.startswith("-") and _is_secret(before, word):
                redacted.append(REDACTED)
                continue
            # A flag's meaning may depend on the program and its subcommand, so those lead as well.
            lead = self.text(" ".join([*words[: min(index, 3)], before if index > 3 else "", ""]).replace("  ", " "))
            together = self.text(lead + word)
            redacted.append(together[len(lead) :] if together.startswith(lead) else self.text(word))
        return redacted

    def value(self, value: Any, name: str = "") -> Any:
        """Return a copy of a JSON value with its secrets replaced."""
        if isinstance(value, dict):
            # Lists of {"name": "DB_PASSWORD", "value": ...} are how most APIs take variables.
            label = next((value[key] for key in ("name", "key", "Name", "Key") if isinstance(value.get(key), str)), "")
            # All that lies under `password` is secret, but a `secret` object also has a name and labels.
            sealed = name if names_a_secret(name) and name_words(name)[-1] != "secret" else ""
            return {
                self.text(key): self.value(member, sealed or (label if key.lower() == "value" else "") or key)
                for key, member in value.items()
            }
        if isinstance(value, list):
            if value and all(isinstance(member, str) for member in value) and not may_name_a_secret(name):
                return self.words(value)
            return [self.value(member, name) for member in value]
        if isinstance(value, str):
            return REDACTED if _is_secret(name, value) else self.text(value)
        if isinstance(value, int) and not isinstance(value, bool) and names_a_secret(name):
            return REDACTED
        return value
