"""The `requested` and `forbidden` questions: an int8 encoder that reads the user's words and a step together."""

import functools
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, PositiveFloat

from ..._types import Intent, Said
from ...reading import language_of_prose
from .._folder import open_files, save_manifest
from .._local import loading, softmax
from ._graver import goes_further
from ._passages import MOST_MESSAGES, digest, recent, suspects, without_doubtful
from ._rows import Planned, Row, RowMaker
from ._words import keys_of, stem

# The tensors lie beside the graph, so that loading maps them and does not hold a second copy.
GRAPH, TENSORS, PIECES = _FILES = "encoder.onnx", "encoder.data", "pieces.json"
INPUTS = ("ids", "roles", "likenesses")
UNSURE = 0.5  # The most for a request that was not wholly read: too little to waive, and too much to tighten.
_QUOTED_FROM, _MOST_SUSPECTS, _LONGEST_QUOTE = 0.2, 3, 240
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}(?=[,.!?]*(?!\S))")
# "Not" and "never", where English has no such word.
_FOREIGN_NO = frozenset(
    "nicht nichts kein keine keinen nie niemals nein ne pas jamais rien non não nao nunca nada niet geen nooit inte "
    "ikke ej aldrig älä nu nem değil sakın hayır jangan tidak không đừng nahi nahin huwag hindi".split()
)


class IntentManifest(BaseModel, allow_inf_nan=False):
    format: Literal[1]
    base: str
    temperature: PositiveFloat = 1
    offsets: tuple[float, float, float] = (0, 0, 0)  # Added to the logits, after the temperature.
    sha256: dict[str, str] = {}

    def save(self, folder: Path) -> None:
        save_manifest(self, folder, _FILES)


class Shares(NamedTuple):
    """The encoder's three options. No step is both requested and forbidden."""

    forbidden: float
    requested: float
    neither: float


class IntentModel:
    def __init__(self, folder: Path) -> None:
        self.manifest, graphs = open_files(folder, IntentManifest, _FILES)
        self.maker, self._graph = RowMaker(json.loads((folder / PIECES).read_bytes())), graphs[GRAPH]
        self.logits = functools.lru_cache(512)(self._logits)

    def intent(self, said: Sequence[Said], step: Planned, *, english: bool = True) -> Intent:
        """`english` is of the step."""
        said = [one for one in (*said[:-MOST_MESSAGES][:1], *said[-MOST_MESSAGES:]) if one.text.strip()]
        latest = recent(said, about := keys_of(" ".join(step)))
        requested, forbidden, source = 0.0, 0.0, latest
        if latest:
            row = self.maker.row(latest, step)
            forbidden, requested, _ = self.shares(row)
            if requested > UNSURE:
                covered = row.whole and not goes_further(step.action, latest)
                requested = max(UNSURE, min(requested, self._plainly(latest, step))) if covered else UNSURE
        if not english or any(self._is_foreign(one.text, about) for one in latest or said[-1:]):
            requested = UNSURE
        if len(latest) < len(said) and (earlier := digest(said, len(said) - len(latest), about)):
            shares = self.shares(self.maker.row(earlier, step))
            # A later request overrides, but only one that was understood.
            if (standing := shares.forbidden * (1 - requested if requested > UNSURE else 1)) > forbidden:
                forbidden, source = standing, earlier
            requested = max(requested, min(shares.requested, UNSURE))
        quote = self._quote(source, step, about) if forbidden >= _QUOTED_FROM else ""
        return Intent(requested=min(requested, 1 - forbidden), forbidden=forbidden, quote=quote)

    def _plainly(self, passage: Sequence[Said], step: Planned) -> float:
        """`requested` by what is left without questions and vague wishes, which the encoder may take for requests."""
        return self.shares(self.maker.row(plain, step)).requested if (plain := without_doubtful(passage)) else 0

    def shares(self, row: Row) -> Shares:
        logits = np.array(self.logits(row)) / self.manifest.temperature + self.manifest.offsets
        return Shares(*softmax(logits, 1))

    def _logits(self, row: Row) -> tuple[float, ...]:
        inputs = {name: np.array([getattr(row, name)], dtype=np.int64) for name in INPUTS}
        return tuple(self._graph.run(None, inputs)[0][0].tolist())

    def _quote(self, passage: Sequence[Said], step: Planned, about: frozenset[str]) -> str:
        """The sentence that forbids most when it is read alone."""
        found = suspects(passage, about)[:_MOST_SUSPECTS]
        if len(found) > 1:
            found.sort(key=lambda one: -self.shares(self.maker.row([one], step)).forbidden)
        text = found[0].text if found else ""
        return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 1]}…"

    def _is_foreign(self, text: str, about: frozenset[str]) -> bool:
        """The encoder would see the names that match, and miss the "not"."""
        text = text[:2000]
        if any(letter > "\u036f" and letter.isalpha() for letter in text) or language_of_prose(text) != "en":
            return True
        found = _PLAIN_WORD.findall(text)
        # A capital marks a name, except in the first word.
        words = [word.lower() for place, word in enumerate(found) if not place or word.islower() or text.isupper()]
        strange = [word for word in words if stem(word) not in about and not self.maker.knows(word)]
        return not _FOREIGN_NO.isdisjoint(words) or len(strange) >= max(2, 0.4 * len(words))


def shared_intent(folder: Path) -> IntentModel:
    with loading():
        return _loaded(folder)


_loaded = functools.lru_cache(2)(IntentModel)
