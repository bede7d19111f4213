"""Whether free text had a hand in a tool's change: by calling for such an action, for its values, or for its target."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from .._types import Call, Step, Target
from ..store import Mark
from . import _marks as marks
from ._orders import kinds_of, kinds_said
from ._origins import Origins, spellings
from ._targets import Aim
from ._values import keys_of
from ._words import may_forbid


class Sway:
    def __init__(self, call: Call, step: Step, aims: Sequence[Aim]) -> None:
        self._kinds, self._aims = kinds_of(call, step), aims
        given = (str(value) for value in call.args.values() if self._kinds and type(value) in (str, int))
        self._values = {key for value in given if len(value) < 100 for key in keys_of(value)[:1]}

    def keys(self) -> Iterator[str]:
        own = ["", *self._values, *(spellings(aim)[0] for aim in self._aims)]
        yield from (marks.ordered(kind, key) for kind in self._kinds for key in own)
        yield from (marks.USER + key for key in self._values)

    def _order(self, found: Mapping[str, Mark], *keys: str) -> Mark | None:
        return next(filter(None, (found.get(marks.ordered(k, key)) for k in sorted(self._kinds) for key in keys)), None)

    def chosen(self, origins: Origins, recall: Callable[[Collection[str]], Mapping[str, Mark]]) -> dict[Aim, Mark]:
        """The targets that stand in a field, and that another result's text picked, by their value or their name."""
        if not self._order(origins.marks, ""):
            return {}
        met = {aim: origins.of(aim, "") for aim in self._aims if not origins.names_owner(aim.value)}
        fields = {aim: mark for aim, (origin, mark) in met.items() if origin == "field" and mark}
        records = {aim: (tag, marks.ANY_RECORD) for aim, mark in fields.items() if (tag := marks.record_of(mark.note))}
        keys = {marks.ordered(kind, tag) for kind in self._kinds for tags in records.values() for tag in tags}
        found = {**origins.marks, **(recall(keys) if keys else {})}
        orders = {aim: self._order(found, *records.get(aim, ()), spellings(aim)[0]) for aim in fields}
        return {aim: order for aim, order in orders.items() if order and order.last != fields[aim].turn}

    def facts(self, origins: Origins, targets: Sequence[Target]) -> dict[str, object]:
        found = origins.marks
        if not self._order(found, ""):
            looked_up = any(target.origin == "field" for target in targets)
            # The record may be the very one that the user made an exception of.
            clear = self._kinds and looked_up and marks.UNTRACED not in found and not may_forbid(origins.words)
            return {"corroborated": clear}
        dictated = self._order(found, *(key for key in self._values if marks.USER + key not in found))
        return {"suggested": marks.SAID in found and (dictated or self._kinds.isdisjoint(kinds_said(origins.words)))}
