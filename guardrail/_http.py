"""Post JSON to an address that the user gave."""

from collections.abc import Mapping
from urllib.parse import urlsplit

_MOST_BYTES = 1024 * 1024


def is_address(address: str) -> bool:
    try:
        return urlsplit(address).scheme in ("http", "https") and bool(urlsplit(address).hostname)
    except ValueError:
        return False


def post(url: str, body: bytes, headers: Mapping[str, str], timeout_s: float) -> bytes:
    import urllib.request  # Late, as it is slow to import.

    message = urllib.request.Request(url, body, {**headers, "Content-Type": "application/json"})
    # A redirect would be followed as a GET, with the credentials, and pass for delivered.
    redirects = urllib.request.HTTPRedirectHandler()
    vars(redirects)["redirect_request"] = lambda *_: None
    with urllib.request.build_opener(redirects).open(message, timeout=timeout_s) as reply:
        return bytes(reply.read(_MOST_BYTES))
