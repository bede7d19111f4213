"""What the user said of a step. It has weights of its own, which are loaded when they are first needed."""

from ._model import GRAPH, INPUTS, PIECES, TENSORS, UNSURE, IntentManifest, IntentModel, shared_intent
from ._passages import digest, recent
from ._rows import SEPARATOR, START, Likeness, Planned, Role, Row, RowMaker, planned
from ._words import keys_of, words_of

__all__ = [
    "GRAPH", "INPUTS", "PIECES", "SEPARATOR", "START", "TENSORS", "UNSURE", "IntentManifest", "IntentModel",
    "Likeness", "Planned", "Role", "Row", "RowMaker", "digest", "keys_of", "planned", "recent", "shared_intent",
    "words_of",
]  # fmt: skip
