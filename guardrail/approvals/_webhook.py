"""Tell another service that a call is waiting."""

import base64
import hmac
import json
import logging
import time
from collections.abc import Callable
from typing import Any, Literal

from .._display import printable
from .._events import emit
from .._http import is_address, post
from .._threads import in_background
from .._types import ApprovalRequest, GuardrailError
from ._ask import seconds_left

_PAUSES = (1, 4, 15, 60, 240)
_TIMEOUT_S = 10
_SLACK_TEXT = 2800


class Webhook:
    """Announces each request that a reviewer can answer. It never answers one.

    secret: signs each message as the Standard Webhooks specification does.
    inbox: the address of `guardrail serve`, for the link.
    """

    def __init__(
        self, url: str, *, secret: str, inbox: str = "http://127.0.0.1:8400", shape: Literal["json", "slack"] = "json"
    ) -> None:
        for name, address in (("url", url), ("inbox", inbox)):
            if not is_address(address):
                raise GuardrailError(f"webhook: expected its {name} to be an http:// or https:// address.")
        if shape not in ("json", "slack"):
            raise GuardrailError('webhook: expected the shape "json" or "slack".')
        try:
            self._key = base64.b64decode(secret[6:], validate=True) if secret.startswith("whsec_") else secret.encode()
        except ValueError:
            raise GuardrailError("webhook: what follows whsec_ in its secret is not base64.") from None
        if len(self._key) < 16:
            raise GuardrailError("webhook: expected a secret of 16 characters or more.")
        self._url, self._inbox, self._shape = url, inbox.rstrip("/"), shape

    def _announce(self, request: ApprovalRequest, delivered: Callable[[], None]) -> None:
        """In the background: the request is in the store whether or not this gets through."""
        in_background(lambda: self._deliver(request, delivered), "guardrail-webhook")

    def _deliver(self, request: ApprovalRequest, delivered: Callable[[], None]) -> None:
        link = f"{self._inbox}/#call={request.id}"
        body = json.dumps((_for_slack if self._shape == "slack" else _plain)(request, link)).encode()
        for pause in (*_PAUSES, None):
            try:
                self._post(request.id, body)
                delivered()
                return
            except Exception as error:
                # Not its text, which may hold the URL: for Slack, that is the secret.
                status = getattr(error, "code", None)
                emit(logging.WARNING, "guardrail.webhook_failed", id=request.id, error=status or type(error).__name__)
                final = isinstance(error, GuardrailError) or (status and status < 500 and status not in (408, 429))
                if final or pause is None or pause > seconds_left(request):
                    return
                time.sleep(pause)

    def _post(self, id_: str, body: bytes) -> None:
        now = str(int(time.time()))
        signature = base64.b64encode(hmac.digest(self._key, f"{id_}.{now}.".encode() + body, "sha256")).decode()
        headers = {"webhook-id": id_, "webhook-timestamp": now, "webhook-signature": f"v1,{signature}"}
        post(self._url, body, headers, _TIMEOUT_S)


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
