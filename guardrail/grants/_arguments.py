"""How a tool's arguments may differ in a call that is like it. Whatever is not recognised here must be the same."""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..reading import name_words

_PAYS = frozenset("refund pay payment payout transfer charge credit reimburse withdraw buy purchase money".split())
_SETS = frozenset("set update change adjust edit modify limit reduce".split())  # Less is not milder for these.
_AMOUNTS = frozenset("amount cents dollars euros usd eur gbp quantity qty".split())
# One piece of work among many. An account, a project, a cluster or a user may be another environment.
_RECORDS = frozenset(
    "order ticket issue invoice booking reservation appointment message comment task event pr pull job run case "
    "charge payment transaction shipment".split()
)
_ID_WORDS = frozenset("id number no ref".split())
_REMARKS = frozenset("reason note notes memo justification explanation".split())
_UUID = r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class Leeway(NamedTuple):
    fixed: dict[str, Any]  # The arguments that must be the same.
    forms: dict[str, str]  # What each of the others must look like.
    amounts: dict[str, float]
    told: list[str]  # A sentence on each of those.


def leeway(tool: str, args: Mapping[str, Any]) -> Leeway:
    verbs = set(name_words(re.split(r"__|\.", tool)[-1]))
    pays = bool(verbs & _PAYS)
    amounts = {name: value for name, value in args.items() if pays and not verbs & _SETS and _is_amount(name, value)}
    forms = dict.fromkeys(amounts, "amount")
    told = [f'"{name:.60}" may be any amount above 0, up to {value:,}.' for name, value in amounts.items()]
    for name, value in args.items():
        # With no amount in the call, another order may be worth more.
        if (amounts or not pays) and _names_a_record(name, verbs) and (form := _form(value)):
            forms[name] = form
            told.append(f'"{name:.60}" may be any {form}.')
        elif name.lower() in _REMARKS and isinstance(value, str) and " " in value.strip():
            forms[name] = "remark"
            told.append(f'"{name:.60}" may be any remark of several words.')
    return Leeway({name: value for name, value in args.items() if name not in forms}, forms, amounts, told)


def _is_amount(name: str, value: object) -> bool:
    words = name_words(name)
    named = bool(words) and words[-1] in _AMOUNTS and {"min", "minimum", "keep", "fee"}.isdisjoint(words)
    return named and isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < math.inf


def _names_a_record(name: str, verbs: set[str]) -> bool:
    """As `order`, `order_id` and the `id` of `cancel_order` do."""
    if nouns := [word for word in name_words(name) if word not in _ID_WORDS]:
        return _RECORDS.issuperset(nouns)
    return bool(name_words(name)) and len(verbs) <= 2 and bool(verbs & _RECORDS)


def _form(value: object) -> str | None:
    """Letters stay as they are, since they may name an environment."""
    if isinstance(value, int) and not isinstance(value, bool):
        return "whole number above 0" if value > 0 else None
    if not isinstance(value, str) or not re.fullmatch(r"#?[A-Za-z\d_-]{1,64}", value):
        return None
    if re.fullmatch(_UUID, value):
        return "UUID"
    if opaque := re.fullmatch(r"((?:[a-z]+_)+)(?=.*\d)(?=.*[A-Z])[A-Za-z\d]{14,}", value):
        return f'id that starts with "{opaque[1]}"'
    numbered = re.fullmatch(r"(.*?)0*[1-9]\d*", value)
    return numbered and (f'id made of "{numbered[1]}" and a number' if numbered[1] else "number above 0, as text")
