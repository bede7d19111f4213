"""What the user said and what came before, as facts about each step. No verdict is made here."""

from ._deeds import Deed
from ._history import History
from ._memory import Memory, Unstored

__all__ = ["Deed", "History", "Memory", "Unstored"]
