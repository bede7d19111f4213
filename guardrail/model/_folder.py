"""A model's folder, and the manifest that describes its files and vouches for their bytes."""

import functools
import hashlib
from collections.abc import Sequence
from concurrent import futures
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, PositiveFloat, ValidationError

from .._types import ModelError
from ._graphs import BUNDLED, LOWER, UPPER, Session, digest_of_file, opening
from ._input import RowBuilder, SpecialTokens

MANIFEST, TAIL, TOKENIZER = "model.json", "tail.safetensors", "tokenizer.json"
_FILES = (LOWER, UPPER, TAIL, TOKENIZER)
_Manifest = TypeVar("_Manifest", bound=BaseModel)


class Manifest(BaseModel, allow_inf_nan=False):
    format: Literal[3]
    base: str
    temperatures: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = (1, 1, 1)  # Of the three step questions.
    ngram_share: float = 0  # The n-gram scorer's part in each of their logits.
    sha256: dict[str, str] = {}
    special_tokens: SpecialTokens
    epsilon: PositiveFloat = 1e-12  # Of the last block's layer norms.
    questions: list[str] = []  # The fingerprints of the other questions that it was trained for.
    shape_temperatures: dict[str, PositiveFloat] = {}  # For those, by type and number of options.

    def save(self, folder: Path) -> None:
        save_manifest(self, folder, _FILES)

    @property
    def revision(self) -> str:
        """Audit records name it, so a field that a later format adds must not change it."""
        return hashlib.sha256(self.model_dump_json(exclude_unset=True).encode()).hexdigest()[:12]


def save_manifest(manifest: BaseModel, folder: Path, names: Sequence[str]) -> None:
    digests = {name: digest_of_file(folder / name) for name in names}
    text = manifest.model_copy(update={"sha256": digests}).model_dump_json(indent=2)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


def open_folder(folder: Path) -> tuple[Manifest, dict[str, Session]]:
    return open_files(folder, Manifest, _FILES)


def open_files(folder: Path, shape: type[_Manifest], names: Sequence[str]) -> tuple[_Manifest, dict[str, Session]]:
    """Check every file against the manifest's `sha256`, and open the graphs."""
    try:
        manifest = shape.model_validate_json((folder / MANIFEST).read_bytes())
        files = {name: opening(folder / name) for name in names}
        futures.wait(filter(None, (file.session for file in files.values())))  # An exit must not cut one short.
        digests = {name: file.digest.result() for name, file in files.items()}
    except OSError as error:
        raise _unreadable(error) from None
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "the file"
        raise ModelError(
            f"{folder / MANIFEST}: not a model that this release reads: {where}: {problem['msg']}."
        ) from None
    for name, digest in digests.items():
        if digest != vars(manifest)["sha256"].get(name):
            raise ModelError(f"{folder / name}: the file is damaged: its checksum is wrong. Reinstall the model.")
    return manifest, {name: file.session.result() for name, file in files.items() if file.session}


def stamp_of(folder: Path) -> tuple[object, ...]:
    """It differs after any of the files was written or replaced."""
    try:
        found = [(folder / name).stat() for name in (MANIFEST, *_FILES)]
    except OSError as error:
        raise _unreadable(error) from None
    return tuple((one.st_ino, one.st_size, one.st_mtime_ns, one.st_ctime_ns) for one in found)


def _unreadable(error: OSError) -> ModelError:
    return ModelError(f"{error.filename}: cannot read the model: {error.strerror}.")


def builder_of(folder: Path, manifest: Manifest) -> RowBuilder:
    from tokenizers import Tokenizer  # Late: a guard whose model is not local seldom needs it.

    return RowBuilder(Tokenizer.from_file(str(folder / TOKENIZER)), manifest.special_tokens)


@functools.cache
def bundled_builder() -> RowBuilder:
    return builder_of(BUNDLED, Manifest.model_validate_json((BUNDLED / MANIFEST).read_bytes()))
