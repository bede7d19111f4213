"""Whether the files that a long-lived process was made from are still the same."""

import importlib.util
import os
from collections.abc import Iterable
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_NEVER_LOADED = {"cli", "learning", "server", "setup"}


class Files:
    """As they are when this is made."""

    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._paths = list(map(str, paths))
        self._stamps = self._look()

    def has_changed(self) -> bool:
        return self._look() != self._stamps

    def _look(self) -> list[object]:
        return list(map(_stamp, self._paths))


class Installation(Files):
    """Our code, model and cards, and the folder of the libraries, which changes when one is installed or removed."""

    def __init__(self) -> None:
        code = [file for file in _PACKAGE.rglob("*.py") if _NEVER_LOADED.isdisjoint(file.relative_to(_PACKAGE).parts)]
        library = importlib.util.find_spec("onnxruntime")
        libraries = [Path(library.origin).parent.parent] if library and library.origin else []
        super().__init__([*code, *_PACKAGE.glob("model/*/*.json"), *libraries])


def _stamp(path: str) -> object:
    try:
        status = os.stat(path)  # noqa: PTH116 - on the way of every call
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
