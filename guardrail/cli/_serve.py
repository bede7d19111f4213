"""`guardrail serve` and `guardrail tokens`."""

from typing import Annotated

import typer

from .._display import aligned, printable
from .._guard import Guard
from .._types import InputError
from ..reading import clean
from ..server import Caller, Role, Tokens
from ..store import Store
from ._options import (
    ModelOrUrlOption,
    PolicyOption,
    ShadowOption,
    SlackOption,
    StoreOption,
    TimeoutOption,
    WebhookOption,
    WorkspaceOption,
    make_webhook,
)

tokens = typer.Typer(help="Manage the tokens that the server accepts.", no_args_is_help=True)
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8400,
    url: Annotated[
        list[str] | None, typer.Option(help="An address that people or agents reach it by. May be repeated.")
    ] = None,
    policy: PolicyOption = "default",
    model: ModelOrUrlOption = None,
    store: StoreOption = None,
    workspace: WorkspaceOption = None,
    approval_timeout_s: TimeoutOption = 900,
    shadow: ShadowOption = False,
    local_files: Annotated[
        bool, typer.Option("--local-files", help="Read scripts and links here. Only if the agents run here too.")
    ] = False,
    webhook: WebhookOption = None,
    slack: SlackOption = False,
) -> None:
    """Serve the HTTP API and the reviewers' inbox."""
    from ..server import create_app, host_names, listen, run  # Late, as they need the extra.

    if host not in _LOOPBACK and not url:
        raise InputError("--host: also give --url, the address that it is reached by. Any other Host is refused.")
    names = host_names(url or [])
    with listen(host, port) as socket:
        address = (
            url[0].rstrip("/") if url else f"http://{f'[{host}]' if ':' in host else host}:{socket.getsockname()[1]}"
        )
        guard = Guard(
            policy=policy,
            model=model,
            store=store,
            workspace=workspace,
            local_files=local_files,
            webhook=make_webhook(webhook, address, slack=slack),
            approval_timeout_s=approval_timeout_s,
            shadow=shadow,
        )
        # A store that cannot be written should fail now, not at the first call.
        with guard.store.database.writing("the audit log"):
            access = Tokens(guard.store.tokens)
        if guard.store.tokens.listed():
            print(f"Inbox: {address}/", flush=True)
        else:
            reviewer, agent = (access.lend(Caller(f"local-{role}", role)) for role in (Role.REVIEWER, Role.AGENT))
            print(f"Inbox: {address}/#token={reviewer}\nAgent token: {agent}")
            print("These two last until the server stops. `guardrail tokens create` makes lasting ones.", flush=True)
        with guard:
            run(create_app(guard, access, names), socket)


@tokens.command()
def create(
    name: Annotated[str, typer.Argument(help="Whose it is. The log records this name.")],
    role: Annotated[Role, typer.Option(case_sensitive=False)],
    group: Annotated[
        list[str] | None, typer.Option(help="A group that a policy names under `approvers`. May be repeated.")
    ] = None,
    owner: Annotated[
        str | None, typer.Option(help="The person that it acts for, who then cannot approve its calls or count twice.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Print a new token. It cannot be shown again."""
    with Store(store) as opened:
        print(Tokens(opened.tokens).create(Caller(name, role, tuple(group or ()), owner)))


@tokens.command("list")
def list_tokens(store: StoreOption = None) -> None:
    """Show who has a token."""
    with Store(store) as opened:
        listed = [
            row | {"groups": ", ".join(row["groups"]), "owner": row["owner"] or ""} for row in opened.tokens.listed()
        ]
    rows = [list(map(printable, row.values())) for row in listed]
    print(aligned([["name", "role", "created", "groups", "owner"], *rows]) if rows else "There are no tokens.")


@tokens.command()
def revoke(name: str, store: StoreOption = None) -> None:
    """Refuse a token from its next request on."""
    with Store(store) as opened:
        opened.tokens.revoke(clean(name))
    print(printable(f"Revoked {name}."))
