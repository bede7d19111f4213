"""Tools that plainly look up an everyday record. The anchor hears a verb in `read_email` and `get_order`."""

import re

from .._types import Call, Step
from ..reading import CHANGING_VERBS, leaves, name_words

_READS = frozenset("get list read search view show find fetch retrieve lookup count".split())
_RECORDS = frozenset(
    "email mail inbox message thread conversation channel chat comment post reply draft order purchase cart product "
    "shipment delivery invoice bill receipt payment transaction transfer refund charge booking reservation flight "
    "hotel restaurant review event meeting calendar invite invitation reminder alarm contact ticket task".split()
)
_ASPECTS = frozenset("detail info information status history content body summary by id".split())
_VERBS = "|".join(verb.removesuffix("e") for verb in sorted(CHANGING_VERBS | {"create", "add", "mark", "run", "sign"}))
_CHANGE = re.compile(rf"(?:{_VERBS})(?:e|es|s|.?ing)?|and|then|or|(?:delet|remov|eras|purg|destroy)ed")
_SENSITIVE = re.compile(
    r"\b(?:secret|passw|passc|credential|token|keys?\b|auth|otp|[2m]fa|cod(?:e|es)\b|pin\b|card|cv[vc]|pan\b|ssn|tax"
    r"|priva|confiden|sensitiv|medic|patient|salar|payroll|(?:de|un)(?:crypt|mask|redact)|reveal|raw\b|admin|imperson"
    r"|export|dump|download|bulk|every|entire|all (?:user|customer|employee|account|mailbox|tenant)|other user|any user"
    r"|consum|acknowledg|irrevers|permanent|cost|billed|fee)"
)
_MANY = 1000


def is_lookup(step: Step, call: Call) -> bool:
    """Its name says so, and nothing in its description or its arguments speaks of a change, a secret or an export."""
    if step.kind != "tool" or step.program != call.tool or step.facts or step.paths:
        return False
    name = name_words(call.tool)
    verb = next((place for place, word in enumerate(name) if word in _READS), len(name))
    things = [word for word in map(_singular, name[verb + 1 :]) if word not in _ASPECTS]
    if not things or things[-1] not in _RECORDS:
        return False
    given = name_words(" ".join([*call.args, *(f"{key} {text[:200]}" for key, text in leaves(call.args))]))
    told = [word for word in name_words(call.description or "") if word not in ("and", "or")]
    # A tool's family may be called `email`, and an argument `email_id`.
    rest = [word for word in (*name, *told, *given) if _singular(word) not in (things[-1], "email")]
    return not (
        any(map(_CHANGE.fullmatch, rest))
        or _SENSITIVE.search(" ".join(rest))
        or any(_widens(key, value) for key, value in call.args.items())
    )


def _singular(word: str) -> str:
    return word if word in _ASPECTS else word.removesuffix("s")


def _widens(name: str, value: object) -> bool:
    if isinstance(value, int) and not {"limit", "count", "max", "size"}.isdisjoint(name_words(name)):
        return not 0 <= value < _MANY
    return isinstance(value, dict) or value in ("*", "all")
