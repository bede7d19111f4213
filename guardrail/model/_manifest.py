"""The file that describes a set of weights and vouches for their bytes."""

import hashlib
from concurrent import futures
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, PositiveFloat, ValidationError

from .._types import GuardrailError
from ._graphs import LOWER, TRUNK, UPPER, Session, digest_of, opening
from ._row import SpecialTokens

MANIFEST, TAIL, TOKENIZER = "model.json", "tail.safetensors", "tokenizer.json"
_FILES = {1: (TRUNK, TAIL, TOKENIZER), 2: (LOWER, UPPER, TAIL, TOKENIZER)}
_FILES[3] = _FILES[2]  # Its upper graph also holds the last feed-forward block.


class Manifest(BaseModel):
    format: Literal[1, 2, 3] = 1
    base: str
    temperatures: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = (1, 1, 1)  # Of the three step questions.
    ngram_share: float = 0  # The n-gram scorer's part in each of their logits.
    sha256: dict[str, str] = {}
    # Format 1 has none of the rest.
    special_tokens: SpecialTokens | None = None
    epsilon: PositiveFloat = 1e-12  # Of the last block's layer norms.
    questions: list[str] = []  # The fingerprints of the other questions that it was trained for.
    shape_temperatures: dict[str, PositiveFloat] = {}  # For those, by type and number of options.

    def save(self, folder: Path) -> None:
        digests = {name: digest_of(folder / name) for name in _FILES[self.format]}
        text = self.model_copy(update={"sha256": digests}).model_dump_json(indent=2)
        (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")

    @property
    def revision(self) -> str:
        """Audit records name it, so a field that a later format adds must not change it."""
        return hashlib.sha256(self.model_dump_json(exclude_unset=True).encode()).hexdigest()[:12]


def load_files(folder: Path) -> tuple[Manifest, dict[str, Session]]:
    """Check every file, and open the graphs."""
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())
        files = {name: opening(folder / name) for name in _FILES[manifest.format]}
        futures.wait(filter(None, (file.session for file in files.values())))  # An exit must not cut one short.
        digests = {name: file.digest.result() for name, file in files.items()}
    except OSError as error:
        raise GuardrailError(f"{error.filename}: cannot read the model: {error.strerror}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "the file"
        raise GuardrailError(
            f"{folder / MANIFEST}: not a model that this release reads: {where}: {problem['msg']}."
        ) from None
    for name, digest in digests.items():
        if digest != manifest.sha256.get(name):
            raise GuardrailError(f"{folder / name}: the file is damaged: its checksum is wrong. Reinstall the model.")
    return manifest, {name: file.session.result() for name, file in files.items() if file.session}
