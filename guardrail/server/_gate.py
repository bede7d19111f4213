"""What every request must pass before it is parsed: its host, its origin, the load and its size.

The gate also notices a client that leaves.
"""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

import zstandard
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 8 * 1024 * 1024
_TOO_LARGE = f"The body is over the limit of {MOST_BYTES:,} bytes."
BUSY = "Too many calls are waiting to be judged."
_JUDGING = ("/v1/check", "/v1/authorize", "/v1/hook/call", "/v1/systemone")
_FOR_THE_CLIENT_ALONE = {("POST", path) for path in _JUDGING}  # As is every GET. An answer or an outcome still counts.
_BODY_SECONDS = 30
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class _Refused(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.response = JSONResponse({"detail": detail}, status, {"Retry-After": "1"} if status == 503 else None)


def _parts(address: str) -> tuple[str | None, str]:
    try:
        return urlsplit(address).hostname, urlsplit(address).netloc.lower()
    except ValueError:
        return None, ""


@dataclass
class Gate:
    """No cookie is ever set, so another site's page has no credentials to ride on. It is refused all the same."""

    app: ASGIApp
    hosts: Collection[str]
    origins: Collection[str]
    busy: Callable[[], bool]
    abandoned: Callable[[], None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "http":
            return
        try:
            self._check(headers := Headers(scope=scope), probe=scope["path"] == "/healthz")
            if scope["path"] in _JUDGING and self.busy():
                raise _Refused(503, BUSY)
            body = _decoded(await _body(headers, receive), headers.get("content-encoding", "identity").lower())
            unread: list[Message] = [{"type": "http.request", "body": body}]
        except _Refused as refusal:
            await refusal.response(scope, receive, send_with_headers)
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await asyncio.shield(leaving)

        serving = asyncio.ensure_future(self.app(scope, receive_again, send_with_headers))
        leaving = asyncio.ensure_future(receive())  # After the body, the only message is that the client has gone.

        def drop(_: object) -> None:
            if not answered and not leaving.cancelled() and serving.cancel():
                self.abandoned()

        if scope["method"] == "GET" or (scope["method"], scope["path"]) in _FOR_THE_CLIENT_ALONE:
            leaving.add_done_callback(drop)
        try:
            await asyncio.wait([serving])
        finally:
            leaving.cancel()
            serving.cancel()
        if not serving.cancelled():
            serving.result()

    def _check(self, headers: Headers, *, probe: bool) -> None:
        name, own = _parts(f"//{headers.get('host', '')}")
        # A health probe comes by the machine's own address, and learns nothing.
        if not probe and (name not in self.hosts or "@" in own):
            raise _Refused(400, "This Host is not allowed. Start the server with --url to add it.")
        if "origin" in headers and _parts(headers["origin"])[1] not in (own, *self.origins):
            raise _Refused(403, "Requests from another site's pages are refused.")


async def _body(headers: Headers, receive: Receive) -> bytes:
    if int(headers.get("content-length", 0)) > MOST_BYTES:
        raise _Refused(413, _TOO_LARGE)
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while True:
                body += (message := await receive()).get("body", b"")
                if message["type"] == "http.disconnect":
                    raise _Refused(400, "The body was cut short.")
                if len(body) > MOST_BYTES:
                    raise _Refused(413, _TOO_LARGE)
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise _Refused(408, "The body took too long to arrive.") from None


def _decoded(body: bytes, encoding: str) -> bytes:
    """The TypeSafe SDK compresses whenever it can."""
    if encoding == "identity":
        return body
    if encoding != "zstd":
        raise _Refused(415, "Content-Encoding: expected zstd, or none.")
    try:
        body = zstandard.ZstdDecompressor().stream_reader(body, read_across_frames=True).read(MOST_BYTES + 1)
    except zstandard.ZstdError:
        raise _Refused(400, "The body is not valid zstd.") from None
    if len(body) > MOST_BYTES:
        raise _Refused(413, _TOO_LARGE)
    return body
