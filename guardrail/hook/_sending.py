"""Reading a call on this machine under a server's terms, and answering all that the server may ask of the disk."""

import contextlib
from typing import Any

from .._guard import own_files
from .._once import file_digest
from .._pipeline import Read, as_given, plain_call, read_call, unread_call
from .._relay import Sent, Terms
from ..conversation import Deed, History, Unstored
from ..grants import foreseen
from ..reading import CallReader, Disk, Redactor, Survey, clean
from ..store import DigestKey


class Sender:
    def __init__(self, terms: Terms, workspace: str | None, key: DigestKey) -> None:
        self.revision, self.redactor = terms.revision, Redactor(terms.secret_patterns)
        self._policy, self._reads_arguments, self._key = terms.policy, terms.reads_arguments, key
        self._reader = CallReader(
            limits=terms.limits, redactor=self.redactor, workspace=workspace, guarded=own_files(None)
        )

    def read(self, tool: str, args: dict[str, Any] | str, cwd: str | None) -> Read:
        """Never raises: the server records a call that could not be read, and stops it."""
        given, plain = as_given(tool, args, cwd=cwd), None
        try:
            plain = plain_call(self._reader, given)
            return read_call(self._policy, self._reader, *plain, Disk())
        except Exception as error:
            return unread_call(self.redactor, given, plain, error)

    def sent(self, read: Read) -> Sent:
        """Beside the rest of a call, a bare hash would let the server test a guess at a secret."""
        differs = self._reads_arguments and read.ruled.args != read.shown.args
        return Sent(
            call=read.shown,
            ruled=read.ruled.args if differs else None,
            steps=tuple(read.steps),
            digest=self._signed(read.digest) if read.has_secrets else read.digest,
            has_secrets=read.has_secrets,
            has_args=read.has_args,
            files=tuple((read.redactor.text(clean(path)), self._signed(digest)) for path, digest in read.files),
            refusal=read.refusal,
        )

    def for_grants(self, read: Read) -> tuple[Sent | None, dict[str, str]]:
        """The call as a grant would shorten it, and the digests of the files that a grant would be bound to."""
        call = read.shown
        args, paths = foreseen(call, read.steps)
        shortened = self.sent(self.read(call.tool, args, call.cwd)) if args and not read.has_secrets else None
        return shortened, {path: file_digest(path, lambda digest, _: self._signed(digest)) for path in paths}

    def survey(self, read: Read) -> dict[str, Any]:
        """A conversation asks most of the disk when it knows nothing, and takes every step for a change."""
        answers: dict[str, Any] = {}
        deed = Deed(
            read.shown, read.steps, [None] * len(read.steps), Survey(answers, read.footprint, read.redactor.text)
        )
        with contextlib.suppress(OSError):  # What is left unanswered counts against the call.
            before = History("", Unstored()).before(deed)
            before.keys()
            before.findings({})
            before.refused(range(len(read.steps)), "rejected", detour=False)
            before.begin(counted=True, approved=True)
        return answers

    def _signed(self, digest: str) -> str:
        return self._key.sign(digest, keep=True)
