"""Tell another service that a call is waiting."""

import atexit
import base64
import contextlib
import hmac
import json
import logging
import os
import threading
import time
from collections.abc import Callable
from typing import Any, Literal

from .._display import printable
from .._events import emit
from .._http import is_address, post
from .._threads import in_background
from .._types import ApprovalRequest, GuardrailError, InputError
from ._approvers import seconds_left

_PAUSES_S = (1, 4, 15, 60, 240)
_TIMEOUT_S = 10
_SHORTEST_SECRET = 16
_SLACK_TEXT = 2800
_PATIENCE_AT_EXIT_S = 3

# The deliveries whose first try has not ended, each with its request's id. They are not a forked child's.
_untried: dict[threading.Event, str] = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_untried.clear)


class Webhook:
    """Announces each request that a reviewer can answer. It never answers one.

    secret: signs each message as the Standard Webhooks specification does.
    inbox: the address of `guardrail serve`, for the link.
    """

    def __init__(
        self,
        url: str,
        *,
        secret: str | bytes,
        inbox: str = "http://127.0.0.1:8400",
        shape: Literal["json", "slack"] = "json",
    ) -> None:
        for name, address in (("url", url), ("inbox", inbox)):
            if not isinstance(address, str) or not is_address(address):
                raise InputError(f"webhook: expected its {name} to be an http:// or https:// address.")
        if shape not in ("json", "slack"):
            raise InputError('webhook: expected the shape "json" or "slack".')
        self._url, self._keys, self._inbox, self._shape = url, _keys(secret), inbox.rstrip("/"), shape

    def _deliver(self, request: ApprovalRequest, delivered: Callable[[], None], tried: threading.Event) -> None:
        link = f"{self._inbox}/#call={request.id}"
        body = json.dumps((_for_slack if self._shape == "slack" else _plain)(request, link)).encode()
        for usual in (*_PAUSES_S, float("inf")):
            try:
                self._post(request.id, body)
                delivered()
                return
            except Exception as error:
                status, pause = getattr(error, "code", None), max(usual, _retry_after_s(error))
                final = isinstance(error, GuardrailError) or (status and status < 500 and status not in (408, 429))
                again = not final and pause < seconds_left(request)
                # Not its text, which may hold the URL: for Slack, that is the secret.
                cause = status or type(error.__context__ or error).__name__
                emit(logging.WARNING, "guardrail.webhook_failed", id=request.id, error=cause, will_retry=again)
            finally:
                _untried.pop(tried, None)
                tried.set()
            if not again:
                return
            time.sleep(pause)

    def _post(self, id_: str, body: bytes) -> None:
        now = str(int(time.time()))
        digests = (hmac.digest(key, f"{id_}.{now}.".encode() + body, "sha256") for key in self._keys)
        signatures = " ".join(f"v1,{base64.b64encode(digest).decode()}" for digest in digests)
        post(
            self._url, body, {"webhook-id": id_, "webhook-timestamp": now, "webhook-signature": signatures}, _TIMEOUT_S
        )


def announce(webhook: Webhook, request: ApprovalRequest, delivered: Callable[[], None]) -> None:
    """In the background: the request is in the store whether or not this gets through."""
    _untried[tried := threading.Event()] = request.id
    in_background(lambda: webhook._deliver(request, delivered, tried), "guardrail-webhook")


@atexit.register
def _finish_first_tries() -> None:
    """A program that files a request and exits would otherwise tell nobody, and say nothing of it."""
    deadline = time.monotonic() + _PATIENCE_AT_EXIT_S
    for tried, id_ in list(_untried.items()):
        if not tried.wait(deadline - time.monotonic()):
            emit(logging.WARNING, "guardrail.webhook_failed", id=id_, error="no answer before exit", will_retry=False)


def _keys(secret: str | bytes) -> list[bytes]:
    """Each key that a receiver may make of the secret. A message is signed with all of them."""
    text = secret.removeprefix("whsec_") if isinstance(secret, str) else secret
    if not isinstance(text, str | bytes) or len(text.strip()) < _SHORTEST_SECRET:
        raise InputError(f"webhook: expected a secret of {_SHORTEST_SECRET} characters or more, not counting whsec_.")
    if isinstance(text, bytes):
        return [text]
    # Without the prefix it may be meant as plain text. The official library reads base64 in either case, and leniently.
    keys = [os.fsencode(text)] if text == secret else []
    with contextlib.suppress(ValueError):
        keys += filter(None, [base64.b64decode(text + "==")])
    if not keys:
        raise InputError("webhook: what follows whsec_ in its secret is not base64.")
    return keys


def _retry_after_s(error: Exception) -> float:
    """How long the receiver asked to be left alone, as seconds or as a date. 0 if it did not say."""
    import email.utils  # Late, as it is slow to import.

    asked = (getattr(error, "headers", None) or {}).get("Retry-After", "").strip()
    with contextlib.suppress(ValueError, OverflowError):
        if asked.isdecimal():
            return float(asked)
        if date := email.utils.parsedate_tz(asked):
            return email.utils.mktime_tz(date) - time.time()
    return 0


def _plain(request: ApprovalRequest, link: str) -> dict[str, Any]:
    fields = request.model_dump(mode="json", exclude={"decision", "context", "annotations"})
    return {"type": "approval.requested", "data": {**fields, "reason": request.decision.explanation, "link": link}}


def _for_slack(request: ApprovalRequest, link: str) -> dict[str, Any]:
    def section(text: str) -> dict[str, Any]:
        """Plain text, in which an agent can neither mention a channel nor forge a link."""
        text = printable(text)
        text = text if len(text) <= _SLACK_TEXT else f"{text[:_SLACK_TEXT]}... (cut; the inbox has all of it)"
        return {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}}

    button = {"type": "button", "text": {"type": "plain_text", "text": "Review"}, "url": link}
    return {
        "text": "A tool call is waiting for approval.",
        "blocks": [
            section(
                f"{request.requester} wants to call {request.tool}. Answer by {request.expires_at:%d %b %H:%M} UTC."
            ),
            section(json.dumps(request.args, ensure_ascii=False)),
            section(request.decision.explanation or "The policy asks for approval."),
            {"type": "actions", "elements": [button]},
        ],
    }
