"""Which part of a call's context an approval is bound to.

A context says whose call it is, and also holds counters and clocks, which move while a person thinks. Only what is
recognised as one of those may move. Whatever else it holds might name a customer.
"""

import re
from collections.abc import Mapping
from typing import Any

from ..reading import name_words
from ._policy import Policy

_COUNTERS = frozenset(
    "n num count counts counter counters total totals sum tally today far left remaining used spent balance usage "
    "attempt retry turn step iteration tick elapsed uptime".split()
)
_CLOCKS = frozenset("now time timestamp ts at clock".split())
_NAMES = frozenset(
    "id ids no nr number key code ref user users customer client account tenant org owner member order".split()
)
_TRACES = frozenset("trace_id span_id traceparent tracestate".split())
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z-]*")
_PLURAL = re.compile(r"\w{2,}[^su]s")
_PATH = r"""context((?:\.\w+|\[["'][^"']+["']\])+)"""
_ORDERED = re.compile(rf"{_PATH}\)?\s*(?:[-+*/]\s*[\w.]+\s*)?[<>]|[<>]=?\s*(?:\w+\()?{_PATH}")
Place = tuple[str, ...]


def steady(policy: Policy, context: Mapping[str, Any]) -> dict[str, Any]:
    """The context without the values that may move."""
    conditions = [rule.condition for rule in policy.rules if not rule.built_in] + [one.when for one in policy.budgets]
    ordered = {_place(a or b) for one in conditions for a, b in _ORDERED.findall(one.source)}
    accounts = {_place(path) for one in policy.budgets if one.per for path in re.findall(_PATH, one.per.source)}

    def kept(members: Mapping[str, Any], above: Place) -> dict[str, Any]:
        found = {}
        for name, value in members.items():
            if (place := (*above, name)) in accounts:
                found[name] = value
            elif isinstance(value, Mapping):
                found[name] = kept(value, place)
            elif not _moves(place, value, ordered=place in ordered):
                found[name] = value
        return found

    return kept(context, ())


def _moves(place: Place, value: object, *, ordered: bool) -> bool:
    """`ordered` says that the policy compares it with `<` or `>`, which nobody does with a name."""
    *_, last = own = name_words(place[-1]) or ("",)
    if isinstance(value, str):
        return "_".join(own) in _TRACES or (last in _CLOCKS and bool(_MOMENT.fullmatch(value)))
    if isinstance(value, bool) or not isinstance(value, int | float) or last in _NAMES:
        return False
    words = {word for name in place for word in name_words(name)}
    return ordered or last in _CLOCKS or bool(words & _COUNTERS) or bool(_PLURAL.fullmatch(last))


def _place(path: str) -> Place:
    return tuple(dotted or quoted for dotted, quoted in re.findall(r"""\.(\w+)|\[["']([^"']+)""", path))
