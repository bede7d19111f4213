"""The messages that tell another service of a request and of its end, and how they are signed."""

import base64
import contextlib
import hashlib
import hmac
import json
import os
import time
from typing import Any, Literal

from .._display import printable
from .._http import is_address, post
from .._types import InputError
from ..store import Delivery, wanted

_TIMEOUT_S = 10
_SHORTEST_SECRET = 16
_SLACK_TEXT = 2800
_IDS = {"id", "tool", "requester", "call_id", "run_id", "conversation", "expires_at"}


class Webhook:
    """Announces each request that a reviewer can answer, and then its answer or its expiry. It never answers one.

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


def receiver_of(webhook: Webhook) -> str:
    """Its name in the store, which must not hold the address."""
    return hashlib.sha256(json.dumps([webhook._url, webhook._shape]).encode()).hexdigest()


def send(webhook: Webhook, delivery: Delivery) -> None:
    """One try. Every try at a message has the same id."""
    request, kind = delivery.request, delivery.kind
    message = (_for_slack if webhook._shape == "slack" else _plain)(delivery, f"{webhook._inbox}/#call={request.id}")
    id_, body = request.id if kind == "requested" else f"{request.id}-{kind}", json.dumps(message).encode()
    now = str(int(time.time()))
    digests = (hmac.digest(key, f"{id_}.{now}.".encode() + body, "sha256") for key in webhook._keys)
    signatures = " ".join(f"v1,{base64.b64encode(digest).decode()}" for digest in digests)
    post(webhook._url, body, {"webhook-id": id_, "webhook-timestamp": now, "webhook-signature": signatures}, _TIMEOUT_S)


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


def _plain(delivery: Delivery, link: str) -> dict[str, Any]:
    request, kind = delivery.request, delivery.kind
    if kind == "requested":
        data = request.model_dump(mode="json", exclude={"decision", "context", "annotations", "input_schema"})
        data |= {"reason": request.decision.explanation, "needs": [need._asdict() for need in request.decision.needs]}
    else:
        data = request.model_dump(mode="json", include=_IDS) | delivery.details
    event = kind if kind in ("requested", "expired") else "answered"
    return {"type": f"approval.{event}", "data": {**data, "link": link}}


def _for_slack(delivery: Delivery, link: str) -> dict[str, Any]:
    def section(text: str) -> dict[str, Any]:
        """Plain text, in which an agent can neither mention a channel nor forge a link."""
        text = printable(text)
        text = text if len(text) <= _SLACK_TEXT else f"{text[:_SLACK_TEXT]}... (cut; the inbox has all of it)"
        return {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}}

    def button(label: str) -> dict[str, Any]:
        element = {"type": "button", "text": {"type": "plain_text", "text": label}, "url": link}
        return {"type": "actions", "elements": [element]}

    request, kind = delivery.request, delivery.kind
    if kind != "requested":
        names = ", ".join(filter(None, delivery.details.get("approvers") or [delivery.details.get("by")]))
        end = "expired, and did not run" if kind == "expired" else f"was {kind}{names and f' by {names}'}"
        news = section(f"The call to {request.tool} from {request.requester} {end}.")
        return {"text": f"A request for approval is {kind}.", "blocks": [news, button("See it")]}
    needs = f" It needs {wanted(request.decision.needs)}." if request.decision.needs else ""
    deadline = f"Answer by {request.expires_at:%d %b %H:%M} UTC."
    return {
        "text": "A tool call is waiting for approval.",
        "blocks": [
            section(f"{request.requester} wants to call {request.tool}.{needs} {deadline}"),
            section(json.dumps(request.args, ensure_ascii=False)),
            section(request.decision.explanation or "The policy asks for approval."),
            button("Review"),
        ],
    }
