"""Replace secrets, by the name they go under and by their shape."""

import copy
import html
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, quote_plus, unquote

from .._types import Call
from ._values import clean
from ._words import name_words

# A bare word, so that a stored command or statement still parses as it did.
REDACTED = "REDACTED"

Span = tuple[int, int]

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
_SHORTEST_KNOWN, _MOST_KNOWN = 6, 300
_ELLIPSIS = re.compile(r"\.\.\.|\u2026")
_COULD_ACT = re.compile(
    r"[\s;|<>`]|\$\(|&&|^[-/~.]|^[A-Za-z_./:@*=-]+$|^[a-z\d]{,7}$"
    r"|^(?:[a-z]*+\d*+[_./:@*=-])*+[a-z]*+\d*+$|^(?:[A-Z]*+\d*+[_./:@*=-])*+[A-Z]*+\d*+$"
)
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


def _cannot_be_an_action(secret: str) -> bool:
    """Whether a secret is too unlike a command, a path or a name for its replacement to hide one."""
    return len(secret) >= _SHORTEST_KNOWN and (_looks_random(secret) or not _COULD_ACT.search(secret))


def _spellings(secret: str) -> set[str]:
    """How programs write a value when they quote it."""
    forms = {secret, unquote(secret), re.sub(r"\\(.)", r"\1", secret), secret.replace("''", "'")}
    forms |= {form.replace("'", escaped) for form in forms for escaped in ("'\"'\"'", "'\\''", "''")}
    for _ in range(2):  # An error often quotes another.
        forms |= {
            escaped
            for form in forms
            for escaped in (
                repr(form)[1:-1],
                repr(form + "'\"")[1:-4],
                repr(form.encode())[2:-1],
                json.dumps(form)[1:-1],
                json.dumps(form, ensure_ascii=False)[1:-1],
            )
        }
    return forms | {quote(secret), quote(secret, safe=""), quote_plus(secret), html.escape(secret)}


def _recurrences(text: str, secrets: Iterable[str]) -> Iterator[Span]:
    for secret in secrets:
        start = text.find(secret)
        while start >= 0:
            end = start + len(secret)
            # A PIN of 1234 is not in order 912345.
            if len(secret) >= _SHORTEST_KNOWN or not (
                text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
            ):
                yield start, end
            start = text.find(secret, end)


def _cut_short(text: str, secrets: Iterable[str]) -> Iterator[Span]:
    """The ends of a secret that are left on either side of an ellipsis, as in pydantic's `'abc...xyz'`."""
    for cut in itertools.islice(_ELLIPSIS.finditer(text), 50):
        for secret in secrets:
            sizes = range(min(len(secret), 200), 1, -1)
            if head := next((size for size in sizes if text.endswith(secret[:size], 0, cut.start())), 0):
                yield cut.start() - head, cut.start()
            if tail := next((size for size in sizes if text.startswith(secret[-size:], cut.end())), 0):
                yield cut.end(), cut.end() + tail


class Redactor:
    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self._patterns = (_SHAPES, *(re.compile(pattern) for pattern in patterns))
        self._known: frozenset[str] = frozenset()  # Every spelling of the call's own secrets.
        self._opaque: frozenset[str] = frozenset()  # Those that may be replaced even in what is judged.
        self._found: list[str] | None = None

    def knowing(self, name: str, value: str) -> "Redactor":
        """A redactor that also knows a variable's value if it is secret, since it may turn up under no name."""
        return self._knowing([value]) if _is_secret(name, value) else self

    def knowing_call(self, call: Call) -> "Redactor":
        """A redactor that also replaces the call's own secrets where they recur, or this one if it has none.

        `brief` replaces them all. The other methods leave one that could be a command or a target, such as `rm`.
        """
        finder = copy.copy(self)
        found = finder._found = list[str]()
        finder.value([call.args, call.context])
        return self._knowing(found)

    def _knowing(self, secrets: Iterable[str]) -> "Redactor":
        new = [secret for secret in dict.fromkeys(secrets) if len(secret) > 2 and secret not in self._known]
        if not new or len(self._known) >= _MOST_KNOWN:
            return self
        wiser = copy.copy(self)
        for secret in new:
            if len(wiser._known) < _MOST_KNOWN and secret != REDACTED:
                forms = _spellings(secret) if len(secret) < 10_000 else {secret}
                wiser._known |= forms
                wiser._opaque |= forms if _cannot_be_an_action(secret) else set()
        return wiser

    def holds_secret(self, text: str) -> bool:
        """Whether the text has a secret that is known by its shape alone."""
        return any(pattern.search(text) for pattern in self._patterns)

    def text(self, text: str) -> str:
        return self._replace(text, _recurrences(text, self._opaque))

    def brief(self, text: str | None, length: int = 1000) -> str | None:
        """Any text from outside, made fit to store."""
        if text is None:
            return None
        text = clean(str(text)[:100_000])
        return self._replace(text, [*_recurrences(text, self._known), *_cut_short(text, self._known)])[:length]

    def _replace(self, text: str, known: Iterable[Span]) -> str:
        lowered = text.lower()
        spans = [m.span() for pattern in self._patterns for m in pattern.finditer(text)]
        spans += [m.span("value") for hint, pattern in _PLACED if hint in lowered for m in pattern.finditer(text)]
        if _NAME_HINT.search(lowered):
            spans += _named_spans(text)
        if self._found is not None:
            self._found += (text[start:end] for start, end in spans)
        pieces, done = [], 0
        for start, end in sorted([*spans, *known]):
            if start >= done:
                pieces += [text[done:start], REDACTED]
            done = max(done, end)
        return "".join(pieces) + text[done:]

    def _hide(self, secret: object) -> str:
        if self._found is not None:
            self._found.append(str(secret))
        return REDACTED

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
                redacted.append(self._hide(word))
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
            return self._hide(value) if _is_secret(name, value) else self.text(value)
        if isinstance(value, int) and not isinstance(value, bool) and names_a_secret(name):
            return self._hide(value)
        return value
