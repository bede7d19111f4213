"""Paths as a host writes them, which may be on another system than the guard."""

import ntpath
import posixpath


def joined(folder: str, path: str) -> str:
    module = ntpath if ntpath.splitdrive(folder)[0] else posixpath
    return str(module.normpath(module.join(folder, path))) if path else folder


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".replace("\\", "/").startswith(folder.replace("\\", "/").rstrip("/") + "/")
