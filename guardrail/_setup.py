"""Put a judge together from the user's options."""

import importlib.util
import os
from collections.abc import Mapping
from pathlib import Path

from ._assessor import Assessor
from ._judge import Judge
from .experts._bank import Bank
from .model._model import BUNDLED, Model
from .policy._load import FOLDER, load_policy
from .reading._reader import CallReader
from .reading._secrets import Redactor
from .reading._step import Reader
from .store._location import guardrail_home, store_path
from .store._peek import Peek

PathLike = str | os.PathLike[str]


def make_judge(
    *,
    policy: PathLike = "default",
    store: PathLike | None = None,
    model: PathLike | None = None,
    workspace: PathLike | None = None,
    readers: Mapping[str, Reader] | None = None,
    language_models: Mapping[str, PathLike] | None = None,
) -> Judge:
    path, loaded = store_path(store), load_policy(policy)
    folders = {code: _absolute(folder) for code, folder in {**(language_models or {}), "en": model or BUNDLED}.items()}
    own = [Path(__file__).parent, FOLDER, guardrail_home(), *loaded.files, *folders.values()]
    if (adapters := importlib.util.find_spec("guardrail_adapters")) and adapters.origin:
        own.append(Path(adapters.origin).parent)
    own += [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    reader = CallReader(
        limits=loaded.limits,
        redactor=Redactor(loaded.secret_patterns),
        readers=dict(readers or {}),
        workspace=str(_absolute(workspace)) if workspace else None,
        guarded=tuple(dict.fromkeys(str(form) for file in own for form in (file, file.resolve()))),
    )
    models = {code: Model(folder) for code, folder in folders.items()}
    peek = Peek(path, chosen=bool(store or os.environ.get("GUARDRAIL_HOME")))
    return Judge(loaded, reader, Assessor(models, Bank(models["en"], peek)))


def _absolute(path: PathLike) -> Path:
    return Path(path).expanduser().absolute()
