"""What a resident guard keeps in memory between two events."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class Recent(Generic[_Value]):
    """The latest few. Each operation on the dictionary is atomic."""

    def __init__(self, most: int = 1000) -> None:
        self._kept: OrderedDict[Hashable, _Value] = OrderedDict()
        self.get, self.pop, self._most = self._kept.get, self._kept.pop, most

    def keep(self, key: Hashable, value: _Value) -> None:
        self._kept[key] = value
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
