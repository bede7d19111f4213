"""The key for the digests of calls that hold a secret. It is kept outside the database, which holds those digests."""

import contextlib
import hmac
import os
import tempfile
from pathlib import Path

_FRESH = os.urandom(32)  # Serves until there is a file, and becomes its content.


class DigestKey:
    """The audit key if there is one, and else a random key in a file that only this user can read."""

    def __init__(self, file: Path, audit_key: bytes | None) -> None:
        self.file = file
        self._lasting = audit_key and hmac.digest(audit_key, b"digests", "sha256")

    def sign(self, digest: str, *, keep: bool) -> str:
        """Only `keep` writes the file. Where that fails, the digest holds in this process alone."""
        with contextlib.suppress(OSError):
            if keep and not self._lasting and not self.file.exists():
                self._write()
            self._lasting = self._lasting or self.file.read_bytes()
        return hmac.new(self._lasting or _FRESH, digest.encode(), "sha256").hexdigest()

    def _write(self) -> None:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self.file.parent, buffering=0) as draft:
            draft.write(_FRESH)
            os.fsync(draft.fileno())
            # The file appears whole, and of processes that start together the first one wins.
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, self.file)
