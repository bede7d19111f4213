"""The line to a team's server, and the token that is kept for it."""

import contextlib
import hashlib
import http.client
import json
import re
import ssl
import tempfile
import urllib.request
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from .._display import printable
from .._relay import OUTDATED, VERSION, VERSION_HEADER
from .._types import GuardrailError, InputError
from ._client import folder
from ._options import is_loopback

Answer = TypeVar("Answer")
_MOST_BYTES = 64 * 1024 * 1024


class ServerError(GuardrailError):
    """The server gave no answer that can be used."""


class Unreachable(ServerError):
    """It may do better later."""


class Outdated(ServerError):
    """Its terms have changed."""


def token_file(server: str) -> Path:
    """One for each address, so that settings which name another server get no token. The floor guards this folder."""
    return Path(folder(), "tokens", hashlib.sha256(server.encode()).hexdigest()[:24])


def checked_token(text: str, source: str) -> str:
    if not re.fullmatch(r"[\w-]{8,200}", token := text.lstrip("\ufeff").strip(), re.ASCII):
        raise InputError(f"{source}: expected one token, as `guardrail tokens create NAME --role agent` prints it.")
    return token


def keep_token(server: str, token: str) -> None:
    file = token_file(server)
    for place in (file.parents[2], file.parents[1], file.parent):
        place.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=file.parent, delete=False) as draft:  # Private.
        draft.write(token)
    Path(draft.name).replace(file)


class Line:
    def __init__(self, server: str, timeout_s: float, token: str | None = None) -> None:
        self._server, self._timeout_s, self._token = server, timeout_s, token
        self._login = f"`guardrail hook login --server {server}`"
        # With these handlers alone, no redirect is followed and no proxy is shown the token.
        self._opener = urllib.request.OpenerDirector()
        if server.startswith("https:"):
            self._opener.add_handler(urllib.request.HTTPSHandler(context=ssl.create_default_context()))
        else:
            self._opener.add_handler(urllib.request.HTTPHandler())
        if not is_loopback(server):
            self._opener.add_handler(urllib.request.ProxyHandler())

    def ask(self, path: str, body: BaseModel | dict[str, Any] | None, form: TypeAdapter[Answer]) -> Answer:
        try:
            return form.validate_json(self.send(path, body))
        except ValidationError:
            raise ServerError(f"{self._server} did not answer as a guardrail server of version {VERSION}.") from None

    def send(self, path: str, body: BaseModel | dict[str, Any] | None) -> bytes:
        """With no body, as a GET."""
        text = body.model_dump_json() if isinstance(body, BaseModel) else body and json.dumps(body)
        headers = {"Authorization": f"Bearer {self._token or self._kept_token()}", VERSION_HEADER: VERSION}
        request = urllib.request.Request(
            f"{self._server}/v1/{path}", text.encode() if text else None, headers | {"Content-Type": "application/json"}
        )
        try:
            with self._opener.open(request, timeout=self._timeout_s) as reply:
                status, content = reply.status, bytes(reply.read(_MOST_BYTES))
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            why = f"no answer within {self._timeout_s:g} s" if isinstance(cause, TimeoutError) else _told(cause)
            raise Unreachable(f"the server {self._server} cannot be reached: {why}.") from None
        if status not in (200, 204):
            raise self._refusal(status, content)
        return content

    def _kept_token(self) -> str:
        """Read each time, so that a new one counts at once."""
        try:
            text = token_file(self._server).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            raise ServerError(f"there is no token for {self._server}. The user has to run {self._login}.") from None
        except OSError as error:
            raise ServerError(f"the token for {self._server} cannot be read: {_told(error)}.") from None
        return checked_token(text, str(token_file(self._server)))

    def _refusal(self, status: int, content: bytes) -> ServerError:
        detail = ""
        with contextlib.suppress(ValueError, LookupError, TypeError):
            detail = printable(str(json.loads(content)["detail"])[:400])
        if 300 <= status < 400:
            detail = "It redirects, and the token is sent nowhere else. Give --server the final address."
        elif status == 401:
            detail = f"It does not know this token, which may have been revoked. The user has to run {self._login}."
        elif status in (404, 405):
            detail = f"It is no guardrail server, or one from before this hook's version, {VERSION}."
        kind = Outdated if status == OUTDATED else Unreachable if status >= 500 or status in (408, 429) else ServerError
        return kind(f"the server {self._server} refused, with status {status}. {detail}".rstrip())


def _told(cause: object) -> str:
    return printable(str(getattr(cause, "strerror", None) or cause)[:200]).removesuffix(".")
