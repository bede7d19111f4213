"""One safetensors file that describes itself and vouches for its own bytes."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import BaseModel, TypeAdapter

from .._types import InputError, ModelError

FORMAT = 1
MOST_BYTES = 1 << 30

Tensors = Mapping[str, NDArray[Any]]
About = TypeVar("About", bound=BaseModel)


class Opened(NamedTuple, Generic[About]):
    about: About
    tensors: Tensors
    digest: str


def frozen(values: Any, dtype: Any = None) -> NDArray[Any]:
    """A copy that nobody can make writable again."""
    array = np.asarray(values, dtype=dtype)
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


def _contents(about: Any, tensors: Tensors) -> dict[str, Any]:
    digests = {
        name: [str(tensor.dtype), list(tensor.shape), hashlib.sha256(tensor.tobytes()).hexdigest()]
        for name, tensor in tensors.items()
    }
    return {"format": FORMAT, "about": about, "tensors": digests}


def _hash(contents: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


def digest_of(about: BaseModel, tensors: Tensors) -> str:
    return _hash(_contents(about.model_dump(mode="json"), tensors))


def seal(about: BaseModel, tensors: Tensors) -> bytes:
    contents = _contents(about.model_dump(mode="json"), tensors)
    # One key, since safetensors writes several in any order.
    metadata = {"guardrail": json.dumps({**contents, "sha256": _hash(contents)}, sort_keys=True)}
    return safetensors.numpy.save({name: np.ascontiguousarray(t) for name, t in tensors.items()}, metadata)


def unseal(content: bytes, shape: TypeAdapter[About], name: str) -> Opened[About]:
    try:
        tensors = {key: frozen(tensor) for key, tensor in safetensors.numpy.load(content).items()}
        header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
        stated = json.loads(header["__metadata__"]["guardrail"])
        newer, about, digest = stated["format"] > FORMAT, stated["about"], stated.pop("sha256")
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError, RecursionError):
        raise ModelError(f"{name}: damaged, or not written by guardrail: it cannot be read.") from None
    if newer:
        raise ModelError(f"{name}: it has format {stated['format']}. Upgrade to read it.")
    if not digest == _hash(stated) == _hash(_contents(about, tensors)):
        raise ModelError(f"{name}: damaged: its digests are wrong.")
    if not all(np.isfinite(tensor).all() for tensor in tensors.values()):
        raise ModelError(f"{name}: damaged: it holds numbers that are not finite.")
    try:
        return Opened(shape.validate_python(about), tensors, digest)
    except ValueError:
        raise ModelError(f"{name}: another kind of file, or one that this release does not read.") from None


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        if Path(path).stat().st_size > MOST_BYTES:
            raise ModelError(f"{path}: over the limit of {MOST_BYTES:,} bytes.")
        return Path(path).read_bytes()
    except OSError as error:
        raise ModelError(f"{path}: cannot read the file: {error.strerror}.") from None


def write_new(path: str | os.PathLike[str], content: bytes) -> None:
    """Never over a file that exists, and never through a link."""
    try:
        with Path(path).open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(f"{path}: the file exists already. Choose another name.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror}.") from None
