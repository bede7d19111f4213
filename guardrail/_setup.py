"""Put a guard's parts together from the user's options."""

import importlib.util
import os
from collections.abc import Mapping
from pathlib import Path

from ._assessor import Assessor
from ._judge import Judge
from ._types import Reader
from .model._graphs import BUNDLED
from .model._model import Model
from .model._stand_in import StandIn
from .model.experts._bank import Bank
from .policy._load import load_policy
from .policy._source import FOLDER
from .reading import CallReader, Redactor
from .store._location import guardrail_home, locate
from .store._peek import Peek

PathLike = str | os.PathLike[str]


def make_judge(
    *,
    policy: PathLike = "default",
    store: PathLike | None = None,
    model: PathLike | StandIn | None = None,
    workspace: PathLike | None = None,
    readers: Mapping[str, Reader] | None = None,
    language_models: Mapping[str, PathLike] | None = None,
    on_disk: bool = True,
) -> Judge:
    location, loaded = locate(store), load_policy(policy)
    stand_in, anchor = _source(model)
    folders = {code: _absolute(folder) for code, folder in {**(language_models or {}), "en": anchor}.items()}
    own = [Path(__file__).parent, FOLDER, guardrail_home(), *loaded.files, *folders.values()]
    if (adapters := importlib.util.find_spec("guardrail_adapters")) and adapters.origin:
        own.append(Path(adapters.origin).parent)
    own += [Path(f"{location.path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal") if location.path]
    reader = CallReader(
        limits=loaded.limits,
        redactor=Redactor(loaded.secret_patterns),
        readers=dict(readers or {}),
        workspace=str(_absolute(workspace)) if workspace else None,
        on_disk=on_disk,
        guarded=tuple(dict.fromkeys(str(form) for file in own for form in (file, file.resolve()))),
    )
    models = {code: Model(folder) for code, folder in folders.items()}
    return Judge(loaded, reader, Assessor(models, Bank(models["en"], Peek(location)), stand_in))


def _source(model: PathLike | StandIn | None) -> tuple[StandIn | None, PathLike]:
    if isinstance(model, str) and "://" in model:
        from .model._remote import Remote

        model = Remote(model)
    return (model, BUNDLED) if isinstance(model, StandIn) else (None, model or BUNDLED)


def _absolute(path: PathLike) -> Path:
    return Path(path).expanduser().absolute()
