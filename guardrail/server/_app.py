"""Put the routes, the inbox and the gate together, and serve them."""

import importlib.metadata
import logging
import socket
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import uvicorn
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from .._events import emit
from .._guard import Guard
from .._types import ApprovalError, GuardrailError, InputError, StoreError
from ..approvals import BadEdit
from ..model import StateTooLong
from ..store import Unanswerable
from ._agents import agent_routes
from ._audit import audit_routes
from ._context import Context, Json
from ._controls import control_routes
from ._gate import Gate
from ._grants import grant_routes
from ._hooks import hook_routes
from ._reviewers import REFUSALS, reviewer_routes
from ._systemone import systemone_routes
from ._tokens import Role, Tokens

_INBOX = Path(__file__).parent / "inbox"
# The nearest class counts. A store's failure is 503, and its cause is not the client's to know.
_STATUSES = {StateTooLong: 413, BadEdit: 422, ApprovalError: 409, GuardrailError: 422}


class HostNames(NamedTuple):
    hosts: frozenset[str]
    origins: frozenset[str]


def host_names(urls: Sequence[str]) -> HostNames:
    try:
        parts = [urlsplit(url) for url in urls]
    except ValueError:
        parts = [urlsplit("")]
    if not all(one.scheme in ("http", "https") and one.hostname for one in parts):
        raise InputError("--url: expected an address such as https://guard.example.com.")
    hosts = {"127.0.0.1", "localhost", "::1", *(str(one.hostname) for one in parts)}
    return HostNames(frozenset(hosts), frozenset(one.netloc.lower() for one in parts))


def create_app(guard: Guard, tokens: Tokens, names: HostNames, *, most_queued: int = 128) -> FastAPI:
    context = Context(guard, tokens, most_queued)
    # The stock documentation pages load their scripts from another site.
    app = FastAPI(
        title="moe-guardrail", version=importlib.metadata.version("moe-guardrail"), docs_url=None, redoc_url=None
    )
    app.include_router(agent_routes(context))
    app.include_router(hook_routes(context))
    app.include_router(reviewer_routes(context))
    app.include_router(audit_routes(context))
    app.include_router(control_routes(context))
    app.include_router(grant_routes(context))
    app.include_router(systemone_routes(context))
    app.mount("/inbox", StaticFiles(directory=_INBOX))
    app.add_middleware(
        Gate, hosts=names.hosts, origins=names.origins, busy=context.busy, abandoned=context.metrics.abandoned.inc
    )

    @app.get("/", include_in_schema=False)
    def inbox() -> FileResponse:
        return FileResponse(_INBOX / "index.html")

    @app.get("/healthz", tags=["operations"])
    def health() -> dict[str, str]:
        """200 while the store can be read, else 503. It needs no token.

        The status is "degraded" while a changed policy file does not load. `GET /v1/policy` then says why.
        """
        context.store.requests.count_pending()
        if guard.policy_error:  # Still 200: every replica would fail together, though each goes on judging.
            return {"status": "degraded", "policy": "Its file does not load, so the last good one is in force."}
        return {"status": "ok"}

    @app.get("/metrics", tags=["operations"], dependencies=[Depends(context.needs(Role.MONITOR, Role.REVIEWER))])
    def metrics() -> Response:
        """In Prometheus's text format."""
        return Response(generate_latest(context.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @app.exception_handler(GuardrailError)
    def refused(_: Request, error: GuardrailError) -> Json:
        status = next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)
        status = REFUSALS.get(error.code, status) if isinstance(error, Unanswerable) else status
        return Json({"detail": guard.pipeline.redactor.brief(str(error))}, status)

    @app.exception_handler(StoreError)
    def store_failed(_: Request, error: StoreError) -> Json:
        context.metrics.store_errors.inc()
        emit(logging.ERROR, "guardrail.store_failed", error=str(error))
        return Json({"detail": "The store cannot be used. The server's log has the cause."}, 503, {"Retry-After": "1"})

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Json:
        """The stock answer repeats the input, secrets and all."""
        problem = error.errors()[0]
        where, what = ".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")
        return refused(request, InputError(f"{where:.100}: {what}."))

    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        raise InputError(f"{host}:{port}: cannot listen there: {error.strerror}.") from None


def run(app: FastAPI, listening: socket.socket) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # No access log: it would hold what reviewers search for.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, lifespan="off", ws="none", timeout_graceful_shutdown=3
    )
    uvicorn.Server(config).run([listening])
