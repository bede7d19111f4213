"""A change to one of the user's files: shown, copied first, and made whole or not at all."""

import contextlib
import difflib
import os
import shutil
import stat
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from ..._display import printable
from ..._types import InputError
from ...reading import Redactor
from ...store import guardrail_home
from ._places import read


class Change(NamedTuple):
    file: Path
    old: str | None  # None where there is no file.
    new: str | None

    def shown(self) -> str:
        """Settings often hold keys."""
        old, new = ((text or "").lstrip("\ufeff").expandtabs(4).splitlines() for text in (self.old, self.new))
        lines = list(difflib.unified_diff(old, new, lineterm="", n=2))[2:]
        verb = "Create" if self.old is None else "Remove" if self.new is None else "Change"
        return "\n".join(map(printable, [f"{verb} {self.file}:", *map(Redactor().text, lines)]))

    def check(self) -> None:
        """Refuse what could not be kept as it is."""
        if self.old is None:
            if self.file.is_symlink():
                raise InputError(f"{self.file}: it links to a file that does not exist. Mend or remove the link.")
            return
        status = self.file.stat()
        if not status.st_mode & 0o222 or not os.access(self.file, os.W_OK):
            raise InputError(f"{self.file}: the file is read-only. Change that, or edit it by hand.")
        if status.st_nlink > 1:
            raise InputError(f"{self.file}: it has a hard link, which would keep the old text. Edit it by hand.")

    def make(self) -> Path | None:
        """Returns the copy of the old file."""
        try:
            copy = None if self.old is None else _keep(self.file, self.old)
            if self.new is None:
                self.file.unlink()
            else:
                self._write(self.file.resolve(), self.new)
        except OSError as error:
            where = error.filename or self.file
            raise InputError(f"{self.file} is unchanged: cannot write {where}: {error.strerror}.") from None
        return copy

    def _write(self, target: Path, text: str) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(".draft", ".guardrail-", target.parent)  # Private: it may hold a password.
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(descriptor)
            if self.old is not None:
                _take_after(draft, target)
            if read(target) != self.old:
                raise InputError(f"{self.file}: another program has just changed the file. Run this again.")
            draft.replace(target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def _take_after(draft: Path, original: Path) -> None:
    status, own = original.stat(), draft.stat()
    if (status.st_uid, status.st_gid) != (own.st_uid, own.st_gid):
        shutil.chown(draft, status.st_uid, status.st_gid)
    shutil.copystat(original, draft)
    os.utime(draft)


def _keep(file: Path, text: str) -> Path:
    """In the guard's home. Beside the file, a copy could be committed with its keys, or loaded by the host."""
    guardrail_home().mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    (folder := guardrail_home() / "backups").mkdir(stat.S_IRWXU, exist_ok=True)
    prefix = f"{time.strftime('%Y%m%d-%H%M%S')}-{file.parent.name.lstrip('.')}-"
    with tempfile.NamedTemporaryFile(prefix=prefix, suffix=f"-{file.name}", dir=folder, delete=False) as copy:
        copy.write(text.encode())
        copy.flush()
        os.fsync(copy.fileno())
    return Path(copy.name)
