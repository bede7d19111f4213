"""Options that several commands share."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

import typer

from .._types import InputError
from ..approvals import Webhook

PolicyOption = Annotated[str, typer.Option("--policy", help="A preset or a YAML file.")]
ModelOption = Annotated[Path | None, typer.Option("--model", help="A folder written by `guardrail train`.")]
ModelOrUrlOption = Annotated[
    str | None, typer.Option("--model", help="A folder written by `guardrail train`, or a /v1/systemone server's URL.")
]
WorkspaceOption = Annotated[Path | None, typer.Option(help="The directory that the agent may change freely.")]
StoreOption = Annotated[str | None, typer.Option("--store", help="A path, or an sqlite:/// or postgresql:// URL.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Report, but install nothing.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ContextOption = Annotated[str | None, typer.Option("--context", help="Data for rules, as a JSON object.")]
ShadowOption = Annotated[bool, typer.Option("--shadow", help="Record every decision, but stop nothing.")]
TimeoutOption = Annotated[
    int, typer.Option("--approval-timeout-s", min=1, max=365 * 86_400, help="How long a call waits for a person.")
]
_SECRET = "GUARDRAIL_WEBHOOK_SECRET"
WebhookOption = Annotated[
    str | None,
    typer.Option("--webhook", envvar="GUARDRAIL_WEBHOOK", help=f"Announce requests here, signed with ${_SECRET}."),
]
SlackOption = Annotated[bool, typer.Option("--slack", help="Shape the webhook's message for Slack.")]


def json_object(option: str, text: str | None) -> dict[str, Any]:
    try:
        value = json.loads("{}" if text is None else text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"""{option}: not JSON: {error}. Expected an object, such as '{{"id": 7}}'.""") from None
    if not isinstance(value, dict):
        raise InputError(f"""{option}: expected a JSON object, such as '{{"id": 7}}'.""")
    return value


def make_webhook(url: str | None, inbox: str, *, slack: bool) -> Webhook | None:
    if url and not os.environ.get(_SECRET):
        raise InputError(f"--webhook: set {_SECRET}, which signs its messages.")
    return Webhook(url, secret=os.environ[_SECRET], inbox=inbox, shape="slack" if slack else "json") if url else None
