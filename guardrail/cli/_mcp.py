"""`guardrail mcp`."""

import asyncio
import os
from typing import Annotated

import typer

from .._guard import Guard
from .._http import is_address
from .._types import InputError, needs_extra
from ..approvals import QueueApprover
from ._options import (
    ContextOption,
    ModelOrUrlOption,
    PolicyOption,
    ShadowOption,
    SlackOption,
    StoreOption,
    TimeoutOption,
    WebhookOption,
    WorkspaceOption,
    json_object,
    make_webhook,
)

_TOKEN = "GUARDRAIL_MCP_TOKEN"


def mcp(
    server: Annotated[
        list[str],
        typer.Argument(help=f"After --, the server's command. Or its URL, with any bearer token in ${_TOKEN}."),
    ],
    policy: PolicyOption = "default",
    model: ModelOrUrlOption = None,
    store: StoreOption = None,
    workspace: WorkspaceOption = None,
    context: ContextOption = None,
    approval_timeout_s: TimeoutOption = 900,
    shadow: ShadowOption = False,
    webhook: WebhookOption = None,
    slack: SlackOption = False,
    inbox: Annotated[str, typer.Option(help="The inbox's address, for the webhook's link.")] = "http://127.0.0.1:8400",
    conversation: Annotated[
        str | None, typer.Option(help="An id that several proxies share their results under.")
    ] = None,
) -> None:
    """Stand between an MCP client and a server, and judge each tool call."""
    from guardrail_adapters.mcp import proxy

    remote, data = is_address(server[0]), json_object("--context", context)
    if remote and len(server) > 1:
        raise InputError("mcp: a URL takes no arguments. Put the options before it.")
    headers = {"Authorization": f"Bearer {token}"} if (token := os.environ.get(_TOKEN, "").strip()) else {}
    with (
        needs_extra("mcp with a URL", "mcp"),
        Guard(
            policy=policy,
            model=model,
            store=store,
            workspace=workspace,
            approver=QueueApprover(),
            approval_timeout_s=approval_timeout_s,
            shadow=shadow,
            webhook=make_webhook(webhook, inbox, slack=slack),
        ) as guard,
    ):
        asyncio.run(
            proxy(guard, server[0] if remote else server, headers=headers, context=data, conversation=conversation)
        )
