"""What the user said and what came before, as facts about each step. No verdict is made here."""

from ._history import History
from ._memory import Memory, Unstored

__all__ = ["History", "Memory", "Unstored"]
