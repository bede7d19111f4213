"""The file that describes a set of weights and vouches for their bytes."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, PositiveFloat, ValidationError

from .._errors import GuardrailError

MANIFEST, TRUNK, TAIL, TOKENIZER = "model.json", "trunk.onnx", "tail.safetensors", "tokenizer.json"


class Manifest(BaseModel):
    format: Literal[1] = 1
    base: str
    temperatures: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = (1, 1, 1)  # In the order of the questions.
    ngram_share: float = 0  # The n-gram scorer's part in each logit.
    sha256: dict[str, str]

    @classmethod
    def describe(cls, folder: Path, base: str) -> "Manifest":
        return cls(base=base, sha256={name: _digest((folder / name).read_bytes()) for name in (TRUNK, TAIL, TOKENIZER)})

    def save(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")

    @property
    def revision(self) -> str:
        return _digest(self.model_dump_json().encode())[:12]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def load_files(folder: Path) -> tuple[Manifest, dict[str, bytes]]:
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())
        files = {name: (folder / name).read_bytes() for name in (TRUNK, TAIL, TOKENIZER)}
    except OSError as error:
        raise GuardrailError(f"{error.filename}: cannot read the model: {error.strerror}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "the file"
        raise GuardrailError(
            f"{folder / MANIFEST}: not a model that this release reads: {where}: {problem['msg']}."
        ) from None
    for name, content in files.items():
        if _digest(content) != manifest.sha256.get(name):
            raise GuardrailError(f"{folder / name}: the file is damaged: its checksum is wrong. Reinstall the model.")
    return manifest, files
