"""The installed experts, as a running guard sees them."""

from typing import TYPE_CHECKING

from ..._types import Assessment
from ...store._peek import Peek
from .._model import Model
from .._row import Row

if TYPE_CHECKING:
    from ._package import Calibration
    from ._taught import TaughtExpert


class Installed:
    """One state of the bank. This is the empty one, which needs none of the experts' code."""

    token: str | None = None

    def __init__(self, model: Model) -> None:
        self._model = model
        self._versions: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._versions

    def label(self, name: str) -> str:
        return f"{name}@{self._versions[name]}"

    def taught(self, scope: str) -> "TaughtExpert":
        raise KeyError(scope)

    @property
    def calibration(self) -> "Calibration | None":
        return None

    def answer(self, row: Row) -> Assessment:
        return self._model.answer(row)


class Bank:
    def __init__(self, model: Model, peek: Peek) -> None:
        self._model, self._peek = model, peek
        self.empty = self._installed = Installed(model)

    def close(self) -> None:
        self._peek.close()

    def now(self) -> Installed:
        """Asks the store every time, so that a change counts from the next call."""
        installed = self._installed
        if (token := self._peek.token()) != installed.token:
            from ._stocked import Stocked

            installed = self._installed = Stocked(self._model, self._peek, token) if token else self.empty
        return installed
