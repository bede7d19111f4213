"""Train, export and calibrate the `requested` and `forbidden` questions."""

from ._scenes import load_cases
from ._train import BASE, EPOCHS, train_intent

__all__ = ["BASE", "EPOCHS", "load_cases", "train_intent"]
